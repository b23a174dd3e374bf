//! Shapes the opening of a deal so that the game goes on only by a chain or by cases, which few random boards need.
//!
//! Along a straight wall of numbers, two neighbours that differ decide cells as a pair. So the opening is made a
//! rectangle, and the mines along each of its sides repeat every three cells, which keeps that side's numbers equal.
//! Only reasoning around the corners is then left. Such openings are drawn until one needs just the kind that is wanted.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::hidden_board::HiddenBoard;
use super::logic::Logic;
use super::repair::{Area, Repairer};
use crate::mines::proof::Difficulty;
use crate::mines::view::CellIndex;
use crate::random::Rng;
use crate::runtime::Meter;
use crate::{Coordinates, Result};

/// A deal is left as it is after this many openings.
const MOST_TRIES: usize = 100;
/// The work of an opening, apart from its reasoning and a pass over the board.
const TRY_WORK: usize = 2000;
/// An opening reaches at most this many cells from the first click.
const MOST_REACH: usize = 3;
/// The chance of a mine diagonally outside a corner.
const CORNER_CHANCE: f64 = 0.4;

/// Gives the hidden layout an opening after which the `wanted` kind of reasoning is the easiest that finds a safe cell, if
/// it finds one and can keep the number of mines.
pub(super) fn plant_opening(
    wanted: Difficulty,
    hidden: &mut HiddenBoard,
    repairer: &mut Repairer,
    logic: &mut Logic,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<()> {
    for _ in 0..MOST_TRIES {
        meter.spend(TRY_WORK + hidden.view.marks.len())?;
        let (area, toggled) = random_opening(wanted, hidden, rng);
        toggled.iter().for_each(|&cell| hidden.toggle_mine(cell));
        if logic.first_step(hidden, wanted, meter)? == Some(wanted)
            && has_way_out(hidden, &area)
            && repairer.restore_total(&toggled, &area, hidden, rng)
        {
            repairer.spared = Some(area);
            break;
        }
        toggled.iter().for_each(|&cell| hidden.toggle_mine(cell));
    }
    Ok(())
}

/// Whether a cell that was just proved safe touches no undecided mine of `area`. Repairs outside it can then let the
/// game go on from that cell.
fn has_way_out(hidden: &HiddenBoard, area: &Area) -> bool {
    let view = &hidden.view;
    let is_in_the_way = |near: CellIndex| hidden.is_mine(near) && area.contains(view.coordinates(near));
    view.cleared.iter().any(|&safe| !view.unknown_around(safe).any(is_in_the_way))
}

/// The area of a random opening with the cells around it, and those of its cells that must change.
fn random_opening(wanted: Difficulty, hidden: &HiddenBoard, rng: &mut Rng) -> (Area, Vec<CellIndex>) {
    let (view, (x, y)) = (&hidden.view, hidden.first_click());
    let mut span =
        |centre: usize| centre.saturating_sub(1 + rng.index(MOST_REACH))..=centre + 1 + rng.index(MOST_REACH);
    let (columns, rows) = (span(x), span(y));
    // A supposed mine completes a 1 but not a 2, so sides of ones lead to chains, and sides of twos to cases.
    let inverted: u8 = if wanted == Difficulty::Chain { 0 } else { 0b111 };
    let [left, right, top, bottom] = [(); 4].map(|()| (1 << rng.index(3)) ^ inverted);
    let mut is_mine = |(x, y): Coordinates| match (columns.contains(&x), rows.contains(&y)) {
        (true, true) => false,
        (true, false) => (if y < *rows.start() { top } else { bottom }) >> (x % 3) & 1 == 1,
        (false, true) => (if x < *columns.start() { left } else { right }) >> (y % 3) & 1 == 1,
        (false, false) => rng.chance(CORNER_CHANCE),
    };
    let with_sides = |span: &RangeInclusive<usize>, len: usize| span.start().saturating_sub(1)..len.min(span.end() + 2);
    let area = Area { columns: with_sides(&columns, view.width), rows: with_sides(&rows, view.height) };
    let places = area.columns.clone().cartesian_product(area.rows.clone());
    let wrong = places.filter(|&place| hidden.is_mine(view.index(place)) != is_mine(place));
    (area, wrong.map(|place| view.index(place)).collect())
}
