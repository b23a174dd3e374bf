//! `mines odds` and `mines cell`.

use std::fmt;

use boardcount::mines::{self, Claim};
use boardcount::{Coordinates, Result};

use super::cell_list::write_cells;
use super::position::{PositionArguments, parse_place};
use super::{grid_style, print_lines, question_control};
use crate::cli::json::{Decimal, List, object};
use crate::cli::session::Session;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("claims").required(true).multiple(true))]
pub struct OddsArguments {
    #[command(flatten)]
    position: PositionArguments,
    /// Ask for the chance that this cell is a mine, along with the other --mine and --safe cells
    #[arg(long, group = "claims", value_name = "X,Y", value_parser = parse_place)]
    mine: Vec<Coordinates>,
    /// Ask for the chance that this cell is safe, likewise
    #[arg(long, group = "claims", value_name = "X,Y", value_parser = parse_place)]
    safe: Vec<Coordinates>,
    /// Assume that this cell is a mine. With nothing to ask, show every cell's odds
    #[arg(long, group = "claims", value_name = "X,Y", value_parser = parse_place)]
    if_mine: Vec<Coordinates>,
    /// Assume that this cell is safe, likewise
    #[arg(long, group = "claims", value_name = "X,Y", value_parser = parse_place)]
    if_safe: Vec<Coordinates>,
}

fn claims(mines: &[Coordinates], safe: &[Coordinates]) -> Vec<Claim> {
    mines.iter().copied().map(Claim::Mine).chain(safe.iter().copied().map(Claim::Safe)).collect()
}

pub fn odds(arguments: &OddsArguments, session: &Session) -> Result<()> {
    let (board, control) = (arguments.position.read(session)?, question_control(session));
    let mut solution = mines::solve(&board, &control)?;
    let (asked, given) = (claims(&arguments.mine, &arguments.safe), claims(&arguments.if_mine, &arguments.if_safe));
    if !given.is_empty() {
        solution = solution.assume(&given, &control)?;
    }
    if asked.is_empty() {
        if !session.wants_json() {
            let assumptions = fmt::from_fn(|f| {
                write_cells(f, "These odds assume a mine on", arguments.if_mine.iter().copied())?;
                write_cells(f, "These odds assume no mine on", arguments.if_safe.iter().copied())
            });
            return print_lines(session, format_args!("{}{assumptions}", solution.grid(grid_style())));
        }
        let layouts = solution.layouts_within_budget(&control)?;
        return session.print_json(&object! {
            layouts: layouts.as_ref().map(Decimal),
            probabilities: List(|| solution.probabilities()),
        });
    }
    let odds = solution.joint_odds(&asked, &control)?;
    let [matching, layouts] = [&odds.matching, &odds.layouts].map(|count| count.as_ref().map(Decimal));
    session.report(|| object! { probability: odds.probability, matching: matching, layouts: layouts }, || &odds)
}

#[derive(clap::Args)]
pub struct OneCell {
    #[command(flatten)]
    position: PositionArguments,
    /// A covered cell, counted from 0,0 at the top left
    #[arg(value_name = "X,Y", value_parser = parse_place)]
    cell: Coordinates,
}

pub fn cell(&OneCell { ref position, cell }: &OneCell, session: &Session) -> Result<()> {
    let (board, control) = (position.read(session)?, question_control(session));
    let report = mines::solve(&board, &control)?.cell_report(cell, &control)?;
    if !session.wants_json() {
        return print_lines(session, report);
    }
    session.print_json(&object! {
        probability: report.probability,
        numbers: report.numbers,
        together: &report.links.together,
        opposite: &report.links.opposite,
        excluded: &report.links.excluded,
    })
}
