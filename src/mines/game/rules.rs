//! The rules of a game.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{bail, error, quoted};
use crate::mines::board::check_size;
use crate::mines::text::size_and_mines;
use crate::random::Rng;
use crate::{Coordinates, Error, Result, Size};

/// The cells that an opening in the middle of the board keeps free of mines.
const OPENING_CELLS: usize = 9;
/// An opening is made [`SHORT_INSET`] cells from the edge on a side up to this long, and else [`LONG_INSET`] cells.
const SHORT_SIDE: usize = 9;
const SHORT_INSET: usize = 2;
const LONG_INSET: usize = 3;

/// What a game promises of the first click.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// It is no mine: the classic rule. The player starts in a corner.
    #[default]
    Safe,
    /// It shows a zero. The player starts a few cells in from a corner.
    Opening,
}

impl Start {
    /// Whether the neighbours of the first click are free of mines too.
    #[inline]
    pub(super) fn clears_neighbours(self) -> bool {
        match self {
            Self::Safe => false,
            Self::Opening => true,
        }
    }
}

/// The rules of a game, with no play in it: its size, its mines and its first click. It reads and prints as `WxHxM`;
/// `beginner`, `intermediate` and `expert` are read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// The board.
    pub size: Size,
    /// The mines on it.
    pub mines: usize,
    /// The rule for the first click.
    pub start: Start,
}

impl Game {
    /// Where the player clicks first.
    pub fn first_click(&self) -> Coordinates {
        let inset =
            |side: usize| if side > SHORT_SIDE { LONG_INSET } else { SHORT_INSET.min(side.saturating_sub(1) / 2) };
        // A crowded board may have room only for a corner's opening.
        let has_room = self.mines.saturating_add(OPENING_CELLS) <= self.size.area();
        if self.start.clears_neighbours() && has_room {
            (inset(self.size.width), inset(self.size.height))
        } else {
            (0, 0)
        }
    }

    /// Fails unless the mines fit on the `room` cells that the first click leaves them.
    pub(super) fn check_room(&self, room: usize) -> Result<()> {
        if self.mines > room {
            bail!(InvalidArgument, "{self}: the first click leaves room for only {room} mines");
        }
        Ok(())
    }
}

/// Moves `mines` of `cells`, chosen at random, to its front, and returns them. This is a partial Fisher-Yates shuffle.
#[inline]
pub(super) fn shuffle_mines<'a, T>(cells: &'a mut [T], mines: usize, rng: &mut Rng) -> &'a [T] {
    for placed in 0..mines {
        cells.swap(placed, placed + rng.index(cells.len() - placed));
    }
    &cells[..mines]
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let numbers = match lower.as_str() {
            "beginner" => "9x9x10",
            "intermediate" => "16x16x40",
            "expert" => "30x16x99",
            other => other,
        };
        let (size, mines) = size_and_mines(numbers)
            .ok_or_else(|| error!(Parse, "{} is not a game: write WxHxM, like 30x16x99", quoted(text)))?;
        check_size(size)?;
        Ok(Self { size, mines, start: Start::default() })
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.size, self.mines)
    }
}
