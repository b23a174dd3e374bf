//! The accumulator: the sums over all pieces that the evaluation reads, updated incrementally by each move.
//!
//! It is one vector of 16-bit lanes, so adding or removing a piece is a few SIMD instructions. A pattern's index is
//! such a sum too, because each man adds its own digit to it.

use super::weights::Patterns;
use crate::Coordinates;
use crate::draughts::{Colour, Grid, Piece, Square};

/// The lanes of an [`Accumulator`]. A *pair* is White's lane followed by Black's. A *lead* is White's sum less Black's.
pub(super) mod lane {
    /// The pattern's index for each rectangle as White sees the board, then as Black does.
    pub const RECTANGLES: usize = 0;
    pub const MEN_PAIR: usize = 16;
    pub const KINGS_PAIR: usize = 18;
    /// The sum of the men's distances to the right of the centre, in half columns.
    pub const SKEW_PAIR: usize = 20;
    /// The rows that all men still have to go.
    pub const ROWS_TO_GO: usize = 22;
    /// How far the men have come.
    pub const ADVANCE_LEAD: usize = 23;
    /// How near the men are to the central columns.
    pub const CENTRE_LEAD: usize = 24;
    /// How near the kings are to the centre.
    pub const KING_CENTRE_LEAD: usize = 25;
    pub const KING_ON_EDGE_LEAD: usize = 26;
}

/// Advance and nearness to the centre run from 0 to this on every board, so that one weight suits all sizes.
const SPAN: usize = 8;
const RECTANGLE_WIDTH: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Accumulator(pub(super) [i16; 32]);

impl Accumulator {
    /// Adds `sign` times `other`. Rectangle indices are unsigned, so the lanes wrap.
    #[inline(always)]
    pub(super) fn add(&mut self, sign: i16, other: &Self) {
        for (lane, other) in self.0.iter_mut().zip(other.0) {
            *lane = lane.wrapping_add(other.wrapping_mul(sign));
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> i32 {
        self.0[lane].into()
    }

    #[inline(always)]
    pub(super) fn pair(&self, lane: usize) -> [i32; 2] {
        [self.get(lane), self.get(lane + 1)]
    }

    /// The number of pieces on the board.
    #[inline(always)]
    pub(crate) fn pieces(&self) -> u32 {
        self.0[lane::MEN_PAIR..lane::KINGS_PAIR + 2].iter().sum::<i16>() as u32
    }

    /// What a piece on `square` contributes.
    pub(super) fn of(grid: &Grid, patterns: Patterns, square: Square, Piece { colour, is_king }: Piece) -> Self {
        let (size, (x, y)) = (grid.size(), grid.coordinates(square));
        let (side, sign) = (colour as usize, if colour == Colour::White { 1 } else { -1 });
        let rescaled = |line: usize, last: usize| ((2 * line * SPAN + last) / (2 * last)) as i16;
        let centrality = |line: usize, length: usize| rescaled(2 * line.min(length - 1 - line), length - 1);
        let mut lanes = [0; 32];
        if is_king {
            let centralities = [centrality(x, size.width), centrality(y, size.height)];
            lanes[lane::KINGS_PAIR + side] = 1;
            lanes[lane::KING_CENTRE_LEAD] = sign * (centralities[0] + centralities[1]);
            lanes[lane::KING_ON_EDGE_LEAD] = sign * i16::from(centralities.contains(&0));
            return Self(lanes);
        }
        lanes[lane::MEN_PAIR + side] = 1;
        lanes[lane::SKEW_PAIR + side] = (2 * x + 1) as i16 - size.width as i16;
        lanes[lane::ROWS_TO_GO] = grid.advance(colour.opponent(), square) as i16;
        lanes[lane::ADVANCE_LEAD] = sign * rescaled(grid.advance(colour, square), size.height - 1);
        lanes[lane::CENTRE_LEAD] = sign * centrality(x, size.width);
        if patterns != Patterns::Neighbours {
            for (viewer, seen_at) in as_each_side_sees(grid, square).into_iter().enumerate() {
                for table in 0..Patterns::RECTANGLE_TABLES {
                    let digit = if viewer == side { 1 } else { 2 };
                    lanes[lane::RECTANGLES + viewer * Patterns::RECTANGLE_TABLES + table] =
                        (digit * digit_weight(size.width, patterns, table, seen_at)) as i16;
                }
            }
        }
        Self(lanes)
    }
}

/// Where White and Black see `square`, each from its own side of the board.
pub(super) fn as_each_side_sees(grid: &Grid, square: Square) -> [Coordinates; 2] {
    let (size, (x, y)) = (grid.size(), grid.coordinates(square));
    // The tables are for boards whose bottom-left square is played. The others are their mirror images.
    let x = if grid.square_at((0, size.height - 1)).is_some() { x } else { size.width - 1 - x };
    [(x, y), (size.width - 1 - x, size.height - 1 - y)]
}

/// The power of three that a square has in the index of a table's rectangle, or 0 if it lies outside.
///
/// The rectangles overlap and cover the far half of the board as one side sees it. The other side's cover the rest.
fn digit_weight(width: usize, patterns: Patterns, table: usize, (x, y): Coordinates) -> u16 {
    let in_a_row = width / 2 - 1;
    let (left, top) = (table % in_a_row * 2, table / in_a_row * if width == 8 { 1 } else { 2 });
    let rows = if patterns == Patterns::TallRectangles { 5 } else { 4 };
    let is_inside = (left..left + RECTANGLE_WIDTH).contains(&x) && (top..top + rows).contains(&y);
    if is_inside { 3u16.pow((((y - top) * RECTANGLE_WIDTH + x - left) / 2) as u32) } else { 0 }
}
