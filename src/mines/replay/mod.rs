//! Recorded games and whole boards: reading them, writing boards, and reviewing the clicks.
//!
//! Each binary format has a reader, which finds the layout and feeds its events to a [`mouse::Mouse`]. That plays them,
//! and keeps the moves that changed the board.

mod avf;
mod bytes;
mod evf;
mod export;
mod mbf;
mod mouse;
mod mvf;
mod review;
mod review_text;
mod rmv;
mod tatham;

use super::board::{Board, Cell};
use super::game::{Minefield, State, layout};
use super::text::{ReadOptions, read_layout};
use crate::error::{bail, error};
use crate::{Coordinates, Result};
pub use export::LayoutFormat;
pub use review::{Review, ReviewOptions, ReviewedClick, Verdict, review};

/// Every binary format has a byte up to this one, which no text has, among its first few.
const LAST_BINARY_BYTE: u8 = 8;
const BINARY_WITHIN: usize = 6;
const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Open,
    Chord,
    /// Puts a flag on, or takes it off.
    Flag,
}

/// A move that changed the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    action: Action,
    place: Coordinates,
    milliseconds: u64,
}

impl Move {
    fn is_click(&self) -> bool {
        self.action != Action::Flag
    }

    fn make(self, field: &mut Minefield) -> Result<()> {
        match self.action {
            Action::Open => field.open(self.place).map(drop),
            Action::Chord => field.chord(self.place).map(drop),
            Action::Flag => field.flag(self.place),
        }
    }
}

/// A layout, and the moves that were made on it, if its file has any.
///
/// A *click* is a left click or a chord that opened something, or hit a mine. Clicks count from 1.
///
/// ```
/// use boardcount::mines::Replay;
/// let replay = Replay::read(b"3x3:0,2,ua00")?;
/// assert_eq!((replay.clicks(), replay.first_click()), (1, Some((0, 2))));
/// assert_eq!(replay.position(None)?.to_string(), "3x3x2\nHHH\n121\n000\n");
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    layout: Board,
    moves: Vec<Move>,
    warnings: Vec<String>,
}

impl Replay {
    /// Reads a replay (AVF, RMV, MVF or EVF), an MBF board, a game ID of Simon Tatham's Mines, or a grid that shows
    /// every mine. The format is recognised from the bytes.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::read_with(bytes, &ReadOptions::default())
    }

    /// As [`read`](Self::read), with `options` for a grid.
    pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        if is_binary(bytes) {
            return read_binary(bytes);
        }
        let text = str::from_utf8(bytes).map_err(|cause| {
            error!(Parse, "the file is no replay or board, and is not UTF-8 text").with_offset(cause.valid_up_to())
        })?;
        if tatham::is_game_id(text) { tatham::read(text) } else { Self::of_grid(&read_layout(text, options)?) }
    }

    /// Whether `bytes` are a replay, an MBF board or a game ID, if perhaps a damaged one, and not a grid of text.
    pub fn recognises(bytes: &[u8]) -> bool {
        is_binary(bytes) || str::from_utf8(bytes).is_ok_and(tatham::is_game_id)
    }

    /// A board with no moves but a `first_click`.
    fn of_layout(layout: Board, first_click: Option<Coordinates>) -> Self {
        let moves = first_click.map(|place| Move { action: Action::Open, place, milliseconds: 0 });
        Self { layout, moves: moves.into_iter().collect(), warnings: Vec::new() }
    }

    /// A grid has a first click if it shows just one cell, or just what one click opens.
    fn of_grid(grid: &Board) -> Result<Self> {
        let layout = layout::numbered(grid)?;
        let shown = || grid.places().zip(grid.cells()).filter(|(_, cell)| matches!(cell, Cell::Revealed(_)));
        let first_click = shown().min_by_key(|(_, cell)| **cell != Cell::Revealed(0)).map(|(place, _)| place);
        let shows_all = |first_click: &Coordinates| {
            let opened = layout::opened_at(&layout, *first_click);
            shown().all(|(place, &cell)| opened.get(place) == Some(cell))
        };
        let first_click = first_click.filter(shows_all);
        Ok(Self::of_layout(layout, first_click))
    }

    /// Where the mines are: each cell is a [`Cell::Mine`] or shows its number.
    pub fn layout(&self) -> &Board {
        &self.layout
    }

    /// How many clicks it has.
    pub fn clicks(&self) -> usize {
        self.moves.iter().filter(|made| made.is_click()).count()
    }

    /// Where the first click was, if the file tells.
    pub fn first_click(&self) -> Option<Coordinates> {
        self.moves.iter().find(|made| made.is_click()).map(|made| made.place)
    }

    /// Reasons to doubt what is computed from it, such as a mode of play in which not all layouts are equally likely.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What the player saw just before `click`. By default it is the last position: the one before a losing click, or
    /// else the one after all clicks, which is also that before the click after the last.
    pub fn position(&self, click: Option<usize>) -> Result<Board> {
        let (mut field, clicks) = (Minefield::with_layout(&self.layout)?, self.clicks());
        let mut clicks_to_make = click.map_or(Some(clicks), |click| click.checked_sub(1)).unwrap_or(usize::MAX);
        for made in &self.moves {
            if made.is_click() && clicks_to_make == 0 {
                break;
            }
            made.make(&mut field)?;
            clicks_to_make -= usize::from(made.is_click());
        }
        let is_after_loss = click.is_some() && field.state() == State::Lost;
        if clicks_to_make > 0 || is_after_loss {
            bail!(InvalidArgument, "there is no click {}: the game has {clicks}, counted from 1", click.unwrap_or(0));
        }
        Ok(field.board().clone())
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    let has_binary_byte = bytes.iter().take(BINARY_WITHIN).any(|&byte| byte <= LAST_BINARY_BYTE);
    let has_mark = [rmv::MARK, mvf::MARK].iter().any(|mark| bytes.starts_with(mark));
    has_mark || has_binary_byte && !UTF16_MARKS.iter().any(|mark| bytes.starts_with(mark))
}

/// The formats with the surest marks are tried first.
fn read_binary(bytes: &[u8]) -> Result<Replay> {
    if bytes.starts_with(rmv::MARK) {
        rmv::read(bytes)
    } else if mbf::has_its_length(bytes) && !bytes.starts_with(mvf::MARK) {
        mbf::read(bytes)
    } else if mvf::is_marked(bytes) {
        mvf::read(bytes)
    } else if evf::is_marked(bytes) {
        evf::read(bytes)
    } else if avf::is_marked(bytes) {
        avf::read(bytes)
    } else {
        Err(error!(Parse, "the file is no AVF, RMV, MVF or EVF replay, and {}", mbf::why_not(bytes)).with_offset(0))
    }
}
