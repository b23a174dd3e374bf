//! The sides on which a board may go on.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;

use crate::error::{bail, quoted};
use crate::mines::board::Board;
use crate::{Error, Result};

const SIDE_NAMES: [&str; 4] = ["left", "top", "right", "bottom"];

/// Which edges of a position are *open*: cut out of a larger board, so that the numbers on them may count unseen mines.
///
/// It reads and prints as `open`, `closed`, or a list of the open sides like `left,top`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edges {
    /// Whether the board may go on to the left.
    pub left: bool,
    /// Whether it may go on above.
    pub top: bool,
    /// Whether it may go on to the right.
    pub right: bool,
    /// Whether it may go on below.
    pub bottom: bool,
}

impl Edges {
    /// The board may go on in every direction.
    pub const OPEN: Self = Self { left: true, top: true, right: true, bottom: true };
    /// This is the whole board.
    pub const CLOSED: Self = Self { left: false, top: false, right: false, bottom: false };

    /// The edges of `board`, if they were `given` or its mine total says that it is whole.
    pub(in crate::mines) fn stated_for(board: &Board, given: Option<Self>) -> Option<Self> {
        given.or(board.mines().map(|_| Self::CLOSED))
    }
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let list = match text.trim().to_ascii_lowercase() {
            word if word == "open" => return Ok(Self::OPEN),
            word if word == "closed" => return Ok(Self::CLOSED),
            list => list,
        };
        let sides = || list.split(',').map(str::trim);
        if let Some(side) = sides().find(|side| !SIDE_NAMES.contains(side)) {
            bail!(Parse, "{} is not a side: write open, closed, or some of left,top,right,bottom", quoted(side));
        }
        let [left, top, right, bottom] = SIDE_NAMES.map(|name| sides().contains(&name));
        Ok(Self { left, top, right, bottom })
    }
}

impl Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = SIDE_NAMES.iter().zip([self.left, self.top, self.right, self.bottom]);
        match *self {
            Self::OPEN => f.write_str("open"),
            Self::CLOSED => f.write_str("closed"),
            _ => write!(f, "{}", sides.filter_map(|(name, is_open)| is_open.then_some(name)).format(",")),
        }
    }
}
