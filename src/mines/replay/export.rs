//! Writes a board for other programs to play.

use std::fmt;
use std::str::FromStr;

use super::{mbf, tatham};
use crate::error::{bail, quoted};
use crate::mines::board::{Board, Cell};
use crate::mines::game::{Puzzle, layout};
use crate::mines::text::write_grid;
use crate::{Coordinates, Error, Result};

/// A format for a whole layout. It is read from its name in lower case, and [`Replay`](super::Replay) reads them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutFormat {
    /// `.mine` text as Hill's Java solver saves it, which is how a [`Puzzle`] prints.
    Hill,
    /// `.mine` text that JSMinesweeper loads as a game, with the first click made: `M` is a hidden mine.
    JsMinesweeper,
    /// The binary boards of JSMinesweeper, Arbiter and Minesweeper X, up to 255x255. They hold no first click.
    Mbf,
    /// A game ID for Simon Tatham's Mines.
    Tatham,
}

impl FromStr for LayoutFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.trim().to_ascii_lowercase().as_str() {
            "hill" => Self::Hill,
            "jsminesweeper" => Self::JsMinesweeper,
            "mbf" => Self::Mbf,
            "tatham" => Self::Tatham,
            _ => bail!(Parse, "{} is not a format of boards: write hill, jsminesweeper, mbf or tatham", quoted(text)),
        })
    }
}

impl LayoutFormat {
    /// The bytes of a file that holds `layout`, whose mines are the cells that are [`Cell::Mine`].
    pub fn write(self, layout: &Board, first_click: Coordinates) -> Result<Vec<u8>> {
        let layout = layout::with_safe_click(layout, first_click)?;
        Ok(match self {
            Self::Hill => Puzzle { first_click, layout }.to_string().into(),
            Self::JsMinesweeper => {
                let opened = layout::opened_at(&layout, first_click);
                let symbol = |place, cell| match cell {
                    Cell::Revealed(number) => char::from(b'0' + number),
                    _ if layout.get(place) == Some(Cell::Mine) => 'M',
                    _ => 'H',
                };
                fmt::from_fn(|f| write_grid(f, &opened, symbol)).to_string().into()
            }
            Self::Mbf => mbf::write(&layout)?,
            Self::Tatham => tatham::write(&layout, first_click).into(),
        })
    }
}
