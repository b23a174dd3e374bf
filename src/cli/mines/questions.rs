//! `mines odds` and `mines cell`.

use boardcount::Result;
use boardcount::mines::{self, Claim, Percent, Point};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::grid::Grid;
use super::position::{Position, parse_point};
use super::report::{layouts_within_budget, listed};
use crate::cli::session::Session;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("claims").required(true).multiple(true))]
pub struct Odds {
    #[command(flatten)]
    position: Position,
    /// Ask for the chance that this cell is a mine, along with the other --mine and --safe cells
    #[arg(long, group = "claims", value_name = "X,Y", value_parser = parse_point)]
    mine: Vec<Point>,
    /// Ask for the chance that this cell is safe, likewise
    #[arg(long, group = "claims", value_name = "X,Y", value_parser = parse_point)]
    safe: Vec<Point>,
    /// Assume that this cell is a mine. With nothing to ask, show every cell's odds
    #[arg(long, group = "claims", value_name = "X,Y", value_parser = parse_point)]
    if_mine: Vec<Point>,
    /// Assume that this cell is safe, likewise
    #[arg(long, group = "claims", value_name = "X,Y", value_parser = parse_point)]
    if_safe: Vec<Point>,
}

#[derive(Serialize)]
struct AssumedJson {
    layouts: Option<String>,
    probabilities: Vec<f64>,
}

fn claims(mines: &[Point], safe: &[Point]) -> Vec<Claim> {
    mines.iter().copied().map(Claim::Mine).chain(safe.iter().copied().map(Claim::Safe)).collect()
}

pub fn odds(arguments: &Odds, session: &Session) -> Result<()> {
    let control = session.control();
    let mut solution = mines::solve(&arguments.position.read()?, &control)?;
    let (asked, given) = (claims(&arguments.mine, &arguments.safe), claims(&arguments.if_mine, &arguments.if_safe));
    if !given.is_empty() {
        solution = solution.assume(&given, &control)?;
    }
    let all = layouts_within_budget(&solution, session)?;
    if asked.is_empty() {
        let json = || AssumedJson { layouts: all, probabilities: solution.probability_array() };
        return session.report(json, || Grid { solution: &solution, chosen: None });
    }
    let chance = solution.chance(&asked, &[], &control)?;
    let matching = match chance {
        0.0 => Some("0".into()),
        _ => layouts_within_budget(&solution.assume(&asked, &control)?, session)?,
    };
    session.report(
        || json!({ "probability": chance, "matching": matching, "layouts": all }),
        || match (&matching, &all) {
            (Some(matching), Some(all)) => format!("{}: {matching} of {all} layouts", Percent(chance)),
            _ => Percent(chance).to_string(),
        },
    )
}

#[derive(clap::Args)]
pub struct OneCell {
    #[command(flatten)]
    position: Position,
    /// A covered cell, counted from 0,0 at the top left
    #[arg(value_name = "X,Y", value_parser = parse_point)]
    cell: Point,
}

pub fn cell(&OneCell { ref position, cell }: &OneCell, session: &Session) -> Result<()> {
    let control = session.control();
    let mut solution = mines::solve(&position.read()?, &control)?;
    let numbers = solution.numbers(cell, &control)?;
    let links = solution.links(cell, &control)?;
    let risk = solution.probability(cell);
    let json = || {
        json!({
            "probability": risk,
            "numbers": numbers,
            "together": links.together,
            "opposite": links.opposite,
            "excluded": links.excluded,
        })
    };
    session.report(json, || {
        let shown = numbers.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
        let lines = risk.map(|risk| format!("Mine:    {:>9}", Percent(risk))).into_iter();
        lines
            .chain(shown.map(|(number, &chance)| format!("Shows {number}: {:>9}", Percent(chance))))
            .chain(listed("Mines exactly when it is one", &links.together))
            .chain(listed("Mines exactly when it is not", &links.opposite))
            .chain(listed("Other cells that are safe when it is a mine", &links.excluded))
            .join("\n")
    })
}
