//! What a caller can say about a position's text.

use std::str::FromStr;

use super::line::{is_separator, visible};
use crate::error::{bail, error, quoted};
use crate::mines::board::{Board, Cell};
use crate::{Error, Result};

/// Every cell is looked up among the named symbols, so these limits keep reading linear.
const MOST_SYMBOLS: usize = 64;
const LONGEST_SYMBOL: usize = 16;

/// How to read a position. The default recognises the format, and takes the mine total from the text if it has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The format, for a text that leaves it in doubt.
    pub format: Option<Format>,
    /// The writer's own symbols.
    pub symbols: Symbols,
    /// The mine total, flagged mines included. It overrides the text's.
    pub mines: Option<usize>,
    /// In place of `mines`, the game's counter: the total less the flags.
    pub mines_left: Option<isize>,
}

impl ReadOptions {
    /// `board`, with the mine total of these options if they give one.
    pub fn with_total(&self, mut board: Board) -> Result<Board> {
        match (self.mines, self.mines_left) {
            (None, None) => {}
            (Some(mines), None) => board.set_mines(mines),
            (None, Some(counter)) => board.set_mines_left(counter)?,
            (Some(_), Some(_)) => bail!(InvalidArgument, "give the mine total or the mines left, not both"),
        }
        Ok(board)
    }
}

impl From<&ReadOptions> for ReadOptions {
    fn from(options: &ReadOptions) -> Self {
        options.clone()
    }
}

/// The default options with a mine total.
impl From<Option<usize>> for ReadOptions {
    fn from(mines: Option<usize>) -> Self {
        Self { mines, ..Self::default() }
    }
}

/// A text format. It is read from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The `.mine` text of David Hill's solvers: a header `WxHxM`, and rows without separators.
    Mine,
    /// minesweepr's text: no header, `x` for a covered cell, `.` or `0` for a zero, and `*` for a known mine.
    Minesweepr,
    /// One grid as people type it. Every line of symbols is a row, and empty lines are skipped.
    Grid,
    /// The grid of chances that this library prints.
    Printed,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.trim().to_ascii_lowercase().as_str() {
            "mine" => Self::Mine,
            "minesweepr" => Self::Minesweepr,
            "grid" => Self::Grid,
            "printed" => Self::Printed,
            _ => bail!(Parse, "{} is not a format: write mine, minesweepr, grid or printed", quoted(text)),
        })
    }
}

/// Symbols that the writer of a grid has chosen. They override the usual meanings.
///
/// They are read from a list like `.=covered,x=flag,_=0`. A meaning is `covered`, `flag`, `mine` (one that is taken on
/// trust) or a number from 0 to 8. The symbol `blank` stands for an empty cell. Where the cells of a row are separated,
/// a symbol may have several characters, like `-1`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols(Vec<(String, Cell)>);

impl Symbols {
    /// Gives `symbol` a meaning. The empty symbol is an empty cell.
    pub fn name(&mut self, symbol: &str, meaning: Cell) -> Result<()> {
        let symbol: String = visible(symbol).collect();
        if symbol.contains(is_separator) {
            bail!(InvalidArgument, "{} cannot be a symbol, since it holds a separator of cells", quoted(&symbol));
        }
        if self.0.len() == MOST_SYMBOLS || symbol.chars().count() > LONGEST_SYMBOL {
            bail!(InvalidArgument, "at most {MOST_SYMBOLS} symbols of {LONGEST_SYMBOL} characters can be named");
        }
        if self.meaning(&symbol).is_some_and(|earlier| earlier != meaning) {
            bail!(InvalidArgument, "the symbol {} is given two meanings", quoted(&symbol));
        }
        self.0.push((symbol, meaning));
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn meaning(&self, symbol: &str) -> Option<Cell> {
        self.0.iter().find(|(named, _)| named == symbol).map(|&(_, meaning)| meaning)
    }

    /// Whether some symbol has this `meaning`.
    pub(super) fn has(&self, meaning: Cell) -> bool {
        self.0.iter().any(|&(_, cell)| cell == meaning)
    }

    /// Whether an empty cell has a meaning.
    pub(super) fn has_blank(&self) -> bool {
        self.meaning("").is_some()
    }

    /// The characters of the longest symbol, named or not.
    pub(super) fn longest(&self) -> usize {
        self.0.iter().map(|(symbol, _)| symbol.chars().count()).fold(1, usize::max)
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut symbols = Self::default();
        for entry in text.split(',').filter(|entry| !entry.trim().is_empty()) {
            let unreadable = || {
                error!(Parse, "{} does not name a symbol: write SYMBOL=covered, flag, mine or 0 to 8", quoted(entry))
            };
            let (symbol, meaning) = entry.rsplit_once('=').ok_or_else(unreadable)?;
            let meaning = match meaning.trim().to_ascii_lowercase().as_str() {
                "covered" => Cell::Covered,
                "flag" => Cell::Flag,
                "mine" => Cell::Mine,
                "zero" => Cell::Revealed(0),
                number => Cell::Revealed(number.parse().ok().filter(|&number| number <= 8).ok_or_else(unreadable)?),
            };
            symbols.name(if symbol.trim() == "blank" { "" } else { symbol.trim() }, meaning)?;
        }
        Ok(symbols)
    }
}
