//! Reading and writing boards as text.
//!
//! A format is either named or recognised by a mark that no other has, and is then read strictly by its own rules.
//! A line that could be part of the board is never dropped: it is read, or refused by its number. A refusal names the
//! option that would settle the doubt, in words that suit every interface. Every reader takes time linear in the text.

mod lines;
mod options;
mod plain;
mod programs;
mod sensei;
mod sgf;

pub use options::{Format, ReadOptions};

use std::str::FromStr;

use super::Board;
use crate::error::{bail, error};
use crate::{Bytes, Error, Result};
use lines::{line_at, lines, require_move};
use plain::Commas;
use programs::Program;

const LONGEST_TEXT: Bytes = Bytes(64 << 20);
/// This is more than twice what the largest board takes in a spreadsheet that quotes each cell.
const LONGEST_DIAGRAMS: Bytes = Bytes(16 << 20);

impl Board {
    /// Reads a board in any [`Format`]. SGF may be in any encoding that extends ASCII, and a diagram must be UTF-8.
    ///
    /// ```
    /// use boardcount::go::{Board, ReadOptions};
    /// let game = "(;SZ[2];B[aa];W[ba];B[];W[ab])";
    /// assert_eq!(game.parse::<Board>()?.to_string(), ". O\nO .");
    /// let mut options = ReadOptions::default();
    /// options.move_number = Some(2);
    /// assert_eq!(Board::parse(game, &options)?.to_string(), "X O\n. .");
    /// # Ok::<(), boardcount::Error>(())
    /// ```
    pub fn parse(text: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Self> {
        read(text.as_ref(), options)
    }
}

/// Reads a board with the default [`ReadOptions`].
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &ReadOptions::default())
    }
}

fn read(bytes: &[u8], options: &ReadOptions) -> Result<Board> {
    if bytes.len() as u64 > LONGEST_TEXT.0 {
        bail!(InvalidArgument, "the text of a Go board has at most {LONGEST_TEXT}");
    }
    if options.game == Some(0) {
        bail!(InvalidArgument, "the game number counts from 1");
    }
    if options.format.map_or_else(|| sgf::has_mark(bytes), |format| format == Format::Sgf) {
        return sgf::read(bytes, options);
    }
    let (text, game) = (diagram_text(bytes)?, options.game);
    let board = match options.format.or_else(|| recognise_diagram(text)) {
        Some(Format::Sgf) => unreachable!("SGF is no diagram"),
        Some(Format::Sensei) => return sensei::read(text, options),
        Some(Format::GnuGo) => programs::read(text, Program::GnuGo, game),
        Some(Format::LeelaZero) => programs::read(text, Program::LeelaZero, game),
        Some(Format::KataGo) => programs::read(text, Program::KataGo, game),
        Some(Format::Sgfmill) => programs::read(text, Program::Sgfmill, game),
        Some(Format::Plain) => plain::read(text, Some(Commas::AreStarPoints), game),
        Some(Format::Csv) => plain::read(text, Some(Commas::Separate), game),
        None => plain::read(text, None, game),
    }?;
    require_move(options.move_number, 0).map(|()| board)
}

/// The format whose mark comes first in `text`. Our own diagrams have no mark.
fn recognise_diagram(text: &str) -> Option<Format> {
    lines(text).find_map(|line| if sensei::has_mark(line) { Some(Format::Sensei) } else { programs::mark_in(line) })
}

/// The text of a file of diagrams, unless it is too long or is not UTF-8.
fn diagram_text(bytes: &[u8]) -> Result<&str> {
    if bytes.len() as u64 > LONGEST_DIAGRAMS.0 {
        let most_points = Board::MAX_POINTS;
        bail!(
            InvalidArgument,
            "a text of diagrams has at most {LONGEST_DIAGRAMS}, and a Go board {most_points} points"
        );
    }
    str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}')).map_err(|cause| {
        let (offset, line) = (cause.valid_up_to(), line_at(bytes, cause.valid_up_to()));
        let error = error!(Parse, "line {line} is not UTF-8: save the file as plain text or CSV, in UTF-8");
        error.with_line(line).with_offset(offset)
    })
}
