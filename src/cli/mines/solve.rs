//! `mines solve`.

use std::path::PathBuf;

use boardcount::mines::{self, MineCounts, Point, Points, Solution};
use boardcount::{BigUint, Result, Size};
use itertools::Itertools;
use serde::Serialize;

use super::grid::Grid;
use super::position::Position;
use super::report::{flag_warnings, layouts_within_budget, listed};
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
    let (layouts, counts) = (layouts.as_deref(), counts.as_ref());
    session.report(|| solution_json(&solution, layouts, counts), || solution_text(&solution, layouts, counts))
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    width: usize,
    height: usize,
    mines: usize,
    layouts: Option<&'a str>,
    log10_layouts: f64,
    safe: Vec<Point>,
    wrong_flags: Vec<Point>,
    unproven_flags: Vec<Point>,
    /// JSON has `null` for the NaN of a revealed cell.
    probabilities: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<CountsJson<'a>>,
}

#[derive(Serialize)]
struct CountsJson<'a> {
    values: Vec<String>,
    cells: &'a [Option<u32>],
}

fn solution_json<'a>(
    solution: &Solution,
    layouts: Option<&'a str>,
    counts: Option<&'a MineCounts>,
) -> SolutionJson<'a> {
    let Size { width, height } = solution.board().size();
    let decimal = |counts: &MineCounts| counts.values.iter().map(BigUint::to_string).collect();
    SolutionJson {
        width,
        height,
        mines: solution.board().mines(),
        layouts,
        log10_layouts: solution.log10_layouts(),
        safe: solution.safe_cells(),
        wrong_flags: solution.wrong_flags(),
        unproven_flags: solution.unproven_flags(),
        probabilities: solution.probability_array(),
        counts: counts.map(|counts| CountsJson { values: decimal(counts), cells: &counts.cells }),
    }
}

fn solution_text(solution: &Solution, layouts: Option<&str>, counts: Option<&MineCounts>) -> String {
    let mut lines = vec![Grid { solution, chosen: None }.to_string()];
    lines.push(match layouts {
        Some(layouts) => format!("Layouts: {layouts}"),
        None => format!("Layouts: about 10^{:.2}", solution.log10_layouts()),
    });
    lines.extend(listed("Safe", &solution.safe_cells()));
    lines.extend(flag_warnings(solution));
    lines.extend(counts.into_iter().flat_map(|counts| count_lines(solution, counts)));
    lines.join("\n")
}

fn count_lines(solution: &Solution, counts: &MineCounts) -> Vec<String> {
    let mut cells = vec![Vec::new(); counts.values.len()];
    for (point, place) in solution.board().points().zip(&counts.cells) {
        place.inspect(|&place| cells[place as usize].push(point));
    }
    let lines = counts.values.iter().zip(cells).sorted().map(|(count, cells)| format!("  {count}: {}", Points(&cells)));
    ["Layouts with a mine on each cell:".into()].into_iter().chain(lines).collect()
}
