//! `mines solve`, `mines advise` and `mines explain`.

use std::path::PathBuf;

use boardcount::mines::{self, Explanation, MineCounts, Percent, Points, RegionReport, Solution};
use boardcount::{BigUint, ErrorKind, Result};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Position;
use super::grid::Grid;
use crate::cli::files;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    position: Position,
    /// Also draw a heat map into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also give the exact number of layouts with a mine on each cell
    #[arg(long)]
    counts: bool,
}

pub fn solve(arguments: &Solve, session: &Session) -> Result<()> {
    let control = session.control();
    let solution = mines::solve(&arguments.position.read()?, &control)?;
    if files::write_picture(arguments.svg.as_deref(), session, || solution.svg())? {
        return Ok(());
    }
    let layouts = layouts_within_budget(&solution, session)?;
    let counts = arguments.counts.then(|| solution.mine_counts(&control)).transpose()?;
    let json = || {
        let mut json = json!({
            "width": solution.board().size().width,
            "height": solution.board().size().height,
            "mines": solution.board().mines(),
            "layouts": layouts,
            "log10_layouts": solution.log10_layouts(),
            "safe": solution.safe_cells(),
            "wrong_flags": solution.wrong_flags(),
            "unproven_flags": solution.unproven_flags(),
        });
        json["probabilities"] = solution.probabilities().collect();
        if let Some(MineCounts { values, cells }) = &counts {
            json["counts"] = json!({ "values": values.iter().map(BigUint::to_string).collect_vec(), "cells": cells });
        }
        json
    };
    session.report(json, || {
        let about = || format!("about 10^{:.2}", solution.log10_layouts());
        let mut lines = vec![Grid { solution: &solution, chosen: None }.to_string()];
        lines.push(format!("Layouts: {}", layouts.clone().unwrap_or_else(about)));
        lines.extend(listed("Safe", &solution.safe_cells()));
        lines.extend(flag_warnings(&solution));
        lines.extend(counts.iter().flat_map(|counts| count_lines(&solution, counts)));
        lines.join("\n")
    })
}

/// The exact count in decimal, unless it alone is over budget.
pub fn layouts_within_budget(solution: &Solution, session: &Session) -> Result<Option<String>> {
    match solution.layouts(&session.control()) {
        Ok(layouts) => Ok(Some(layouts.to_string())),
        Err(error) if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::OutOfTime) => {
            session.tell(format_args!("note: the exact number of layouts is left out: {error}"));
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// A line that lists `cells`, if there are any.
pub fn listed(title: &str, cells: &[mines::Point]) -> Option<String> {
    (!cells.is_empty()).then(|| format!("{title}: {}", Points(cells)))
}

fn flag_warnings(solution: &Solution) -> impl Iterator<Item = String> {
    let wrong = listed("Wrong flags, on safe cells", &solution.wrong_flags());
    wrong.into_iter().chain(listed("Unproven flags, counted as covered", &solution.unproven_flags()))
}

fn count_lines(solution: &Solution, counts: &MineCounts) -> Vec<String> {
    let mut cells = vec![Vec::new(); counts.values.len()];
    for (point, place) in solution.board().points().zip(&counts.cells) {
        place.inspect(|&place| cells[place as usize].push(point));
    }
    let lines = counts.values.iter().zip(cells).sorted().map(|(count, cells)| format!("  {count}: {}", Points(&cells)));
    ["Layouts with a mine on each cell:".into()].into_iter().chain(lines).collect()
}

pub fn advise(position: &Position, session: &Session) -> Result<()> {
    let (board, control) = (position.read()?, session.control());
    let advice = mines::advise(&board, &control)?;
    if session.wants_json() {
        return session.print(json!({
            "cell": advice.cell,
            "safety": advice.safety,
            "reason": advice.reason,
            "ground": format!("{:?}", advice.ground).to_lowercase(),
            "safe": advice.safe_cells,
            "win_chance": advice.win_chance,
        }));
    }
    let solution = mines::solve(&board, &control)?;
    let is_guess = advice.safe_cells.is_empty();
    let mut lines = vec![Grid { solution: &solution, chosen: is_guess.then_some(advice.cell) }.to_string()];
    lines.extend(flag_warnings(&solution));
    lines.push(match is_guess {
        true => {
            format!("Guess {}, which is {} safe.\n{}", Points(&[advice.cell]), Percent(advice.safety), advice.reason)
        }
        false => format!("Open {}: safe in every layout.", Points(&advice.safe_cells)),
    });
    session.print(lines.join("\n"))
}

pub fn explain(position: &Position, session: &Session) -> Result<()> {
    let control = session.control();
    let explanation = mines::solve(&position.read()?, &control)?.explain(&control)?;
    session.report(|| explanation_json(&explanation), || explanation.to_string().trim_end().to_owned())
}

fn explanation_json(explanation: &Explanation) -> Value {
    let combinations = explanation.combinations.iter().map(|combination| {
        json!({
            "configurations": combination.configurations,
            "ways": combination.ways.to_string(),
            "free_mines": combination.free_mines,
            "free_ways": combination.free_ways.to_string(),
        })
    });
    let cells = explanation.cells.iter().map(|odds| {
        let numbers =
            odds.numbers_alone.iter().map(|(at, mines, cells)| json!({ "at": at, "mines": mines, "cells": cells }));
        json!({
            "cell": odds.cell,
            "probability": odds.probability,
            "region_alone": odds.region_alone,
            "numbers_alone": numbers.collect::<Value>(),
        })
    });
    json!({
        "layouts": explanation.layouts.to_string(),
        "mines_left": explanation.mines_left,
        "free_cells": explanation.free_cells,
        "free_probability": explanation.free_probability,
        "regions": explanation.regions.iter().map(region_json).collect::<Value>(),
        "combinations": combinations.collect::<Value>(),
        "cells": cells.collect::<Value>(),
    })
}

fn region_json(region: &RegionReport) -> Value {
    let rows = region
        .rows
        .iter()
        .map(|row| json!({ "mines": row.mines, "ways": row.ways.to_string(), "weight": row.weight.to_string() }));
    let configurations = region.configurations.iter().map(|configuration| {
        json!({ "mines": configuration.mines, "ways": configuration.ways.to_string(), "layouts": configuration.layouts.to_string() })
    });
    json!({ "groups": region.groups, "rows": rows.collect::<Value>(), "configurations": configurations.collect::<Value>() })
}
