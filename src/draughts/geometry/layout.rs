//! The numbering of squares as bits, such that each direction is one constant shift.
//!
//! Rows follow each other at a fixed pitch, which unused "ghost" columns make wider than the board. On a board of one
//! colour the pitch is odd, and the square in column x of row y gets bit (x + pitch * y) / 2. The method is that of
//! Rein Halbersma's library DCTL.

use std::fmt::{self, Display};

use super::{Grid, Orientation, Square};
use crate::Result;
use crate::error::bail;

/// The bit that each square of a board has.
///
/// ```
/// use boardcount::Size;
/// use boardcount::draughts::{Grid, Layout, Variant};
/// let grid = Grid::new(&Variant::default().with_size(Size::new(12, 10)))?;
/// assert_eq!(Layout::narrowest(&grid, 1, false)?.bits(), 64);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    grid: &'a Grid,
    orientation: Orientation,
    ghosts: usize,
    pitch: usize,
    /// 2 where only the squares of one colour are played, and else 1.
    columns_per_bit: usize,
    /// The bits of the first and the last square, before the first is shifted to 0.
    range: (usize, usize),
}

impl<'a> Layout<'a> {
    /// The most ghost columns.
    pub const MAX_GHOSTS: usize = 100;

    /// The layout of `grid` with `ghosts` ghost columns, laid down in `orientation`.
    pub fn new(grid: &'a Grid, ghosts: usize, orientation: Orientation) -> Result<Self> {
        if ghosts > Self::MAX_GHOSTS {
            bail!(InvalidArgument, "a layout has at most {} ghost columns, not {ghosts}", Self::MAX_GHOSTS);
        }
        let size = orientation.size(grid.size());
        let all_played = grid.squares().len() == size.area();
        let (pitch, columns_per_bit) =
            if all_played { (size.width + ghosts, 1) } else { ((size.width + ghosts) | 1, 2) };
        let is_played = |place| grid.square_at(orientation.inverse().coordinates(size, place)).is_some();
        let (right, bottom) = (size.width - 1, size.height - 1);
        let first = usize::from(!is_played((0, 0)));
        let last = right - usize::from(!is_played((right, bottom))) + pitch * bottom;
        Ok(Self {
            grid,
            orientation,
            ghosts,
            pitch,
            columns_per_bit,
            range: (first / columns_per_bit, last / columns_per_bit),
        })
    }

    /// The layout with the fewest bits among the four rotations, and their mirror images if `may_mirror`.
    pub fn narrowest(grid: &'a Grid, ghosts: usize, may_mirror: bool) -> Result<Self> {
        let mut best = Self::new(grid, ghosts, Orientation::default())?;
        for orientation in Orientation::all().filter(|orientation| may_mirror || !orientation.is_mirrored()) {
            best = std::cmp::min_by_key(best, Self::new(grid, ghosts, orientation)?, Self::bits);
        }
        Ok(best)
    }

    /// The number of bits that a set of squares needs.
    pub fn bits(&self) -> usize {
        self.range.1 - self.range.0 + 1
    }

    /// How the board is laid down.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The number of ghost columns.
    pub fn ghosts(&self) -> usize {
        self.ghosts
    }

    /// The distance from one row to the next, in columns.
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// The bit of `square`. Panics as [`Grid::coordinates`] does.
    pub fn bit(&self, square: Square) -> usize {
        let (x, y) = self.orientation.coordinates(self.grid.size(), self.grid.coordinates(square));
        (x + self.pitch * y) / self.columns_per_bit - self.range.0
    }
}

/// The board as it is laid down, with each square's bit.
impl Display for Layout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.orientation.size(self.grid.size());
        let digits = (self.bits() - 1).to_string().len();
        for y in 0..size.height {
            for x in 0..size.width {
                match self.grid.square_at(self.orientation.inverse().coordinates(size, (x, y))) {
                    Some(square) => write!(f, " {:>digits$}", self.bit(square))?,
                    None => write!(f, " {:>digits$}", ".")?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
