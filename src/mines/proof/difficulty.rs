//! The kinds of reasoning, from the easiest to the hardest.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;

use crate::error::{error, quoted};
use crate::{Error, Result};

/// A kind of reasoning. A proof or a board is as difficult as its hardest step. It reads and prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// One number has all its mines, or needs all its cells.
    Single,
    /// Two overlapping numbers decide the cells that they do not share.
    Pair,
    /// A cell is safe, because a mine on it would break a number after at most two rounds of single numbers.
    Chain,
    /// Any other reasoning from the numbers alone: supposing a cell safe, a longer supposition, or one within another.
    Cases,
    /// Reasoning that needs the mine total.
    Total,
}

impl Difficulty {
    /// All kinds, the easiest first.
    pub const ALL: [Self; 5] = [Self::Single, Self::Pair, Self::Chain, Self::Cases, Self::Total];

    /// What it takes, in a few words.
    pub fn description(self) -> &'static str {
        match self {
            Self::Single => "one number at a time",
            Self::Pair => "two overlapping numbers",
            Self::Chain => "a short chain",
            Self::Cases => "longer suppositions",
            Self::Total => "the mine total",
        }
    }
}

impl Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Single => "single",
            Self::Pair => "pair",
            Self::Chain => "chain",
            Self::Cases => "cases",
            Self::Total => "total",
        })
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::ALL.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            error!(Parse, "{} is not a difficulty: write one of {}", quoted(text), Self::ALL.iter().format(", "))
        })
    }
}
