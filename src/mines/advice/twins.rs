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

/// A step `(x, y)` from the top left cell of a shape.
type Offset = (isize, isize);

struct Shape {
    /// With the mines of one of its two patterns.
    cells: &'static [(Offset, bool)],
    /// The cells whose numbers would tell the patterns apart.
    onlookers: &'static [Offset],
}

const SHAPES: [Shape; 3] = [
    Shape {
        cells: &[((0, 0), true), ((1, 0), false)],
        onlookers: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Shape {
        cells: &[((0, 0), true), ((0, 1), false)],
        onlookers: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Shape {
        cells: &[((0, 0), true), ((1, 0), false), ((0, 1), false), ((1, 1), true)],
        onlookers: &[(-1, -1), (2, -1), (-1, 2), (2, 2)],
    },
];

impl Shape {
    /// The swap of this shape whose top left cell is `spot`, unless a cell of it is known or a number sees through it.
    #[inline]
    fn swap_at(&self, field: &Field, spot: Spot) -> Option<Swap> {
        let at = |(x, y): Offset| spot.wrapping_add_signed(x + y * field.stride as isize);
        if self.cells.iter().any(|&(offset, _)| field.marks[at(offset)] != UNKNOWN) {
            return None;
        }
        let mut walls = SmallVec::new();
        for onlooker in self.onlookers.iter().copied().map(at) {
            match field.marks[onlooker] {
                UNKNOWN => walls.push(onlooker),
                MINE | BORDER => {}
                _ => return None,
            }
        }
        Some(Swap { cells: self.cells.iter().map(|&(offset, mine)| (at(offset), mine)).collect(), walls })
    }
}

fn swaps_at(field: &Field, spot: Spot) -> impl Iterator<Item = Swap> {
    SHAPES.iter().filter_map(move |shape| shape.swap_at(field, spot))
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

/// By spot, the chance that a cell is part of a 50/50 or of its walls, as far as that is worth counting.
pub(super) fn owed_risks(census: &mut Census, field: &Field, work_limit: u64, meter: &mut Meter) -> Result<Vec<f64>> {
    let mut owed = meter.zeros(field.marks.len())?;
    for spot in field.unknown_spots() {
        let is_in_the_open = field.room(spot) == 8 && field.room(spot + field.stride + 1) == 8;
        if is_in_the_open {
            continue;
        }
        for Swap { cells, walls } in swaps_at(field, spot) {
            let pins: SmallVec<[Pin; 8]> =
                cells.into_iter().chain(walls.into_iter().map(|wall| (wall, true))).collect();
            let mines = pins.iter().filter(|(_, mine)| *mine);
            let rough_chance: f64 = mines.map(|&(spot, _)| census.odds_at(field, spot).mine).product();
            if rough_chance < LEAST_CHANCE || meter.spent() > work_limit {
                continue;
            }
            let chance = (census.layouts_with(&pins, meter)? / census.layouts).to_f64();
            pins.iter().for_each(|&(spot, _)| owed[spot] += chance);
        }
    }
    Ok(owed)
}
