//! The accumulator: the sums over all pieces that the evaluation reads, updated incrementally by each move.
//!
//! It is one vector of 16-bit lanes, so adding or removing a piece is a few SIMD instructions. A pattern's index is
//! such a sum too, because each man adds its own digit to it.

use super::rectangles;
use super::weights::Patterns;
use crate::Coordinates;
use crate::draughts::{Colour, Grid, Piece, Square};

/// The lanes of an [`Accumulator`]. A *pair* is White's lane followed by Black's. A *lead* is White's sum less Black's.
pub(super) mod lane {
    /// A pair for each rectangle: its pattern's index as each side sees the board.
    pub const RECTANGLE_PAIRS: usize = 0;
    pub const MEN_PAIR: usize = 20;
    pub const KINGS_PAIR: usize = 22;
    /// The sum of the men's distances to the right of the centre, in half columns.
    pub const SKEW_PAIR: usize = 24;
    /// The rows that all men still have to go.
    pub const ROWS_TO_GO: usize = 26;
    /// How far the men have come.
    pub const ADVANCE_LEAD: usize = 27;
    /// How near the men are to the central columns.
    pub const CENTRE_LEAD: usize = 28;
    /// How near the kings are to the centre.
    pub const KING_CENTRE_LEAD: usize = 29;
    pub const KING_ON_EDGE_LEAD: usize = 30;
}

/// Advance and nearness to the centre run from 0 to this on every board, so that one weight suits all sizes.
const SPAN: usize = 8;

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
                for (rectangle, corner) in rectangles::corners(size.width).iter().enumerate() {
                    let digit = if viewer == side { 1 } else { 2 };
                    lanes[lane::RECTANGLE_PAIRS + 2 * rectangle + viewer] =
                        (digit * rectangles::digit_weight(patterns, *corner, seen_at)) as i16;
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
