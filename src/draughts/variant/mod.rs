//! A variant: rules, a board and the conventions for writing about it.

mod catalogue;
mod rules;

use std::str::FromStr;

use crate::error::{bail, quoted};
use crate::{Error, Result, Size};
pub(crate) use catalogue::MOST_PLAYED;
pub(crate) use rules::CaptureValues;
pub use rules::{Colour, Crowning, DrawRules, Duplicates, Endings, Goal, Kings, Lines, Priority, Removal, Rules};

/// A corner of the board, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Corner {
    BottomLeft,
    BottomRight,
    TopLeft,
    TopRight,
}

/// How squares are written. Both kinds are always read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Naming {
    /// The played squares count from 1, row by row from this corner.
    Numbers(Corner),
    /// A file letter and a rank, with a1 in this corner. The squares' numbers run from the top left.
    Letters(Corner),
}

/// Where each side's men start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// From the back row, leaving this many rows in the middle, or one more on an odd height.
    Leaving(u8),
    /// From the second row, leaving two rows in the middle, or three on an odd height.
    BeforeBackRow,
    /// On the back row alone.
    BackRow,
}

/// Which squares are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colouring {
    /// As the variant usually has it.
    #[default]
    Standard,
    /// The other colour's squares.
    Opposite,
}

impl FromStr for Colouring {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "standard" => Ok(Self::Standard),
            "opposite" => Ok(Self::Opposite),
            _ => bail!(Parse, "{} is not a colouring: use standard or opposite", quoted(text)),
        }
    }
}

/// A kind of draughts. Parse one from a name or a PDN GameType, then change any field.
///
/// ```
/// use boardcount::Size;
/// use boardcount::draughts::{Kings, Variant};
/// let mut variant = "checkers".parse::<Variant>()?.with_size(Size::new(10, 10));
/// assert_eq!(variant.name, "english");
/// variant.rules.kings = Kings::Flying;
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The main name of the variant that this one is, or was made from.
    pub name: &'static str,
    /// That variant's PDN GameType number, if it has one.
    pub game_type: Option<u8>,
    /// The rules of play.
    pub rules: Rules,
    /// The board. Sides are 2 to 26, or to 20 when every square is played.
    pub size: Size,
    /// Whether White's bottom-left square is played.
    pub corner_is_played: bool,
    /// The side that starts.
    pub first_mover: Colour,
    /// Where the men start.
    pub start: Start,
    /// How squares are written.
    pub naming: Naming,
    /// What is written between the squares of a capture.
    pub capture_mark: char,
}

impl Variant {
    /// The same game on another board.
    pub fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The same game, on the other colour's squares if `colouring` is `Opposite`.
    pub fn with_colouring(self, colouring: Colouring) -> Self {
        Self { corner_is_played: self.corner_is_played == (colouring == Colouring::Standard), ..self }
    }
}
