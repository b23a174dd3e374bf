//! `mines explain`.

use boardcount::Result;
use boardcount::mines::{self, CellOdds, Combination, RegionReport};
use serde::Serialize;

use super::hint::proof_json;
use super::position::PositionArguments;
use super::{print_lines, question_control};
use crate::cli::json::{Decimal, List, object};
use crate::cli::session::Session;

pub fn explain(position: &PositionArguments, session: &Session) -> Result<()> {
    let (board, control) = (position.read(session)?, question_control(session));
    let explanation = mines::solve(&board, &control)?.explain(&control)?;
    if !session.wants_json() {
        return print_lines(session, explanation);
    }
    session.print_json(&object! {
        layouts: Decimal(&explanation.layouts),
        safe: &explanation.safe_cells,
        certain_mines: &explanation.certain_mines,
        proofs: List(|| explanation.proofs.iter().map(|proof| proof_json(Some(proof), &proof.steps, |place| place, |place| place))),
        mines_left: explanation.mines_left,
        free_cells: explanation.free_cells,
        free_probability: explanation.free_probability,
        regions: List(|| explanation.regions.iter().map(region_json)),
        combinations: List(|| explanation.combinations.iter().map(combination_json)),
        cells: List(|| explanation.cells.iter().map(cell_json)),
    })
}

fn region_json(region: &RegionReport) -> impl Serialize {
    let rows = region.rows.iter().map(|row| {
        object! { mines: row.mines, ways: Decimal(&row.ways), weight: Decimal(&row.weight) }
    });
    let configurations = region.configurations.iter().map(|row| {
        object! { mines: &row.mines, ways: Decimal(&row.ways), layouts: Decimal(&row.layouts) }
    });
    object! {
        groups: &region.groups,
        rows: List(move || rows.clone()),
        configurations: List(move || configurations.clone()),
    }
}

fn combination_json(combination: &Combination) -> impl Serialize {
    object! {
        configurations: &combination.configurations,
        ways: Decimal(&combination.ways),
        free_mines: combination.free_mines,
        free_ways: Decimal(&combination.free_ways),
    }
}

fn cell_json(odds: &CellOdds) -> impl Serialize {
    let numbers = || odds.numbers_alone.iter().map(|(at, mines, cells)| object! { at: at, mines: mines, cells: cells });
    object! {
        cell: odds.cell,
        probability: odds.probability,
        region_alone: odds.region_alone,
        numbers_alone: List(numbers),
    }
}
