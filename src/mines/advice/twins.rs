//! 50/50s that have not formed yet.
//!
//! Two cells side by side are told apart only by the three cells beyond each end, and the diagonals of a 2x2 block
//! only by the four cells off its corners. Where all those are mines, a swap within the pair or block can never be
//! seen. Part of such a cell's risk is then owed whatever the player does, so opening it costs less than it seems.

use smallvec::SmallVec;

use crate::Result;
use crate::mines::count::{Census, Pin};
use crate::mines::field::{BORDER, Field, MINE, Spot, UNKNOWN};
use crate::mines::meter::Meter;

/// A 50/50 that looks less likely than this is not counted.
const LEAST_CHANCE: f64 = 0.002;

/// Cells among which mines can be swapped unseen, if all `walls` are mines.
struct Swap {
    /// One of its two patterns.
    cells: SmallVec<[Pin; 4]>,
    walls: SmallVec<[Spot; 6]>,
}

/// The swaps whose top left cell is `spot`, and that no number sees through.
fn swaps_at(field: &Field, spot: Spot) -> impl Iterator<Item = Swap> {
    let (right, below) = (spot + 1, spot + field.stride);
    type Onlooker = (Spot, usize);
    let shapes: [(&[Pin], &[Onlooker]); 3] = [
        (&[(spot, true), (right, false)], &[(spot, 0), (spot, 3), (spot, 5), (right, 2), (right, 4), (right, 7)]),
        (&[(spot, true), (below, false)], &[(spot, 0), (spot, 1), (spot, 2), (below, 5), (below, 6), (below, 7)]),
        (
            &[(spot, true), (right, false), (below, false), (below + 1, true)],
            &[(spot, 0), (right, 2), (below, 5), (below + 1, 7)],
        ),
    ];
    let swaps = shapes.map(|(cells, onlookers)| {
        if cells.iter().any(|cell| field.marks[cell.0] != UNKNOWN) {
            return None;
        }
        let mut walls = SmallVec::new();
        for onlooker in onlookers.iter().map(|&(cell, direction)| field.step(cell, direction)) {
            match field.marks[onlooker] {
                UNKNOWN => walls.push(onlooker),
                MINE | BORDER => {}
                _ => return None,
            }
        }
        Some(Swap { cells: cells.into(), walls })
    });
    swaps.into_iter().flatten()
}

/// Two cells that nothing tells apart and that are never both mines. Opening one now is as good as any move.
pub(super) fn forced_pair(census: &mut Census, field: &Field, meter: &mut Meter) -> Result<Option<[Spot; 2]>> {
    for index in 0..census.frontier.all_cells().len() {
        for swap in swaps_at(field, census.frontier.all_cells()[index]) {
            if let ([(a, _), (b, _)], []) = (&swap.cells[..], &swap.walls[..])
                && census.numbers_rule_out(&[(*a, true), (*b, true)], meter)?
            {
                return Ok(Some([*a, *b]));
            }
        }
    }
    Ok(None)
}

/// The chance that each cell is a mine that completes a 50/50, for the cells where that is worth counting.
pub(super) fn owed_risks(
    census: &mut Census,
    field: &Field,
    work_limit: u64,
    meter: &mut Meter,
) -> Result<Vec<(Spot, f64)>> {
    let mut owed = Vec::new();
    for spot in field.unknown_spots() {
        if field.room(spot) == 8 && field.room(spot + field.stride + 1) == 8 {
            continue;
        }
        for swap in swaps_at(field, spot) {
            let pins: SmallVec<[Pin; 8]> =
                swap.cells.iter().copied().chain(swap.walls.iter().map(|&wall| (wall, true))).collect();
            let rough: f64 = pins.iter().filter(|pin| pin.1).map(|pin| census.odds_at(field, pin.0).mine).product();
            if rough < LEAST_CHANCE || meter.spent > work_limit {
                continue;
            }
            let chance = (census.layouts_with(&pins, meter)? / census.layouts).to_f64();
            if chance > 0.0 {
                owed.extend(swap.cells.iter().map(|cell| (cell.0, chance)));
                owed.extend(swap.walls.iter().map(|&wall| (wall, chance)));
            }
        }
    }
    owed.sort_by_key(|risk| risk.0);
    owed.dedup_by(|next, first| {
        first.1 += if next.0 == first.0 { next.1 } else { 0.0 };
        next.0 == first.0
    });
    Ok(owed)
}
