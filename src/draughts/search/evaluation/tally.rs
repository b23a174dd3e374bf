//! The sums over all pieces that an evaluation reads. A move updates them with a few vector additions.

use super::weights::Shape;
use crate::draughts::{Cell, Colour, Grid, Piece, Square};

/// The lanes of a [`Tally`]. A pair has White's lane, then Black's; a lead is White's sum less Black's.
pub(super) mod lane {
    /// A table index for each window as White sees the board, then as Black does.
    pub const WINDOWS: usize = 0;
    pub const MEN_PAIR: usize = 16;
    pub const KINGS_PAIR: usize = 18;
    /// How far the men stand to the right, on the whole.
    pub const SKEW_PAIR: usize = 20;
    /// The rows that all men still have to go.
    pub const ROWS_TO_GO: usize = 22;
    pub const ADVANCE_LEAD: usize = 23;
    pub const CENTRE_LEAD: usize = 24;
    pub const KING_CENTRE_LEAD: usize = 25;
    pub const KING_ON_EDGE_LEAD: usize = 26;
}

/// Measures of place run from 0 to this on every board, so that one weight suits all sizes.
const SPAN: usize = 8;
const WINDOW_WIDTH: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Tally(pub(super) [i16; 32]);

impl Tally {
    /// Adds `sign` times `other`. Window indices are unsigned, so the lanes wrap.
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

    /// What `piece` on `square` contributes.
    pub(super) fn of(grid: &Grid, shape: Shape, square: Square, Piece { colour, is_king }: Piece) -> Self {
        let (size, (x, y)) = (grid.size(), grid.cell(square));
        let (side, sign) = (colour as usize, if colour == Colour::White { 1 } else { -1 });
        let spanned = |place: usize, last: usize| ((2 * place * SPAN + last) / (2 * last)) as i16;
        let centrality = |place: usize, length: usize| spanned(2 * place.min(length - 1 - place), length - 1);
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
        lanes[lane::ADVANCE_LEAD] = sign * spanned(grid.advance(colour, square), size.height - 1);
        lanes[lane::CENTRE_LEAD] = sign * centrality(x, size.width);
        if shape != Shape::Neighbours {
            // The tables are for boards whose bottom-left square is played. The others are their mirror images.
            let x = if grid.square_at((0, size.height - 1)).is_some() { x } else { size.width - 1 - x };
            for (viewer, cell) in [(x, y), (size.width - 1 - x, size.height - 1 - y)].into_iter().enumerate() {
                for table in 0..Shape::WINDOW_TABLES {
                    let digit = if viewer == side { 1 } else { 2 };
                    lanes[lane::WINDOWS + viewer * Shape::WINDOW_TABLES + table] =
                        (digit * place_value(size.width, shape, table, cell)) as i16;
                }
            }
        }
        Self(lanes)
    }
}

/// The power of three that a cell has in a table's window, or 0 if it lies outside.
/// The windows overlap and cover the viewer's far half of the board; the other viewer's cover the rest.
fn place_value(width: usize, shape: Shape, table: usize, (x, y): Cell) -> u16 {
    let in_a_row = width / 2 - 1;
    let (left, top) = (table % in_a_row * 2, table / in_a_row * if width == 8 { 1 } else { 2 });
    let rows = if shape == Shape::TallWindows { 5 } else { 4 };
    let is_inside = (left..left + WINDOW_WIDTH).contains(&x) && (top..top + rows).contains(&y);
    if is_inside { 3u16.pow((((y - top) * WINDOW_WIDTH + x - left) / 2) as u32) } else { 0 }
}
