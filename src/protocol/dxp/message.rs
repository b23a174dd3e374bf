//! The messages of DXP version 01, and their fixed-width text.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use itertools::Itertools;

use crate::Result;
use crate::draughts::{Board, Colour, Move, Square};
use crate::error::{error, quoted};
use crate::protocol::diagram;
use crate::protocol::matches::Termination;

/// The most bytes of a message, without its NUL.
pub(super) const LONGEST_MESSAGE: usize = 127;
pub(super) const VERSION: u32 = 1;
pub(super) const SQUARES: usize = 50;
/// The letters for an empty square, a white man and a black man. `z` is from the Dutch for black.
pub(super) const LETTERS: [char; 3] = ['e', 'w', 'z'];
const NAME_WIDTH: usize = 32;

/// A request for a game.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub version: u32,
    pub name: String,
    /// The colour that the receiver is to play.
    pub follower: Colour,
    /// The time on each side's clock.
    pub minutes: f64,
    /// The most moves of each side, or 0 for no limit.
    pub moves: u32,
    /// The side to move and the squares, unless the game begins at the usual start.
    pub diagram: Option<String>,
}

/// The answer to a request. The values are the protocol's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Acceptance {
    Yes,
    WrongVersion,
    NotThisGame,
    NoGame,
}

/// How the sender of a game's end sees its result. The values are the protocol's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    None,
    Loss,
    Draw,
    Win,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Request(Request),
    Accept {
        name: String,
        code: Acceptance,
    },
    Move {
        seconds: u32,
        from: Square,
        to: Square,
        captured: Vec<Square>,
    },
    /// `is_last` says that the sender wants no more games.
    End {
        claim: Claim,
        is_last: bool,
    },
    Chat(String),
    /// A request to go back to the move with this number, from 1, and this side to move.
    TakeBack {
        number: u32,
        mover: Colour,
    },
    /// The answer to that.
    TakenBack {
        is_done: bool,
    },
}

impl Message {
    /// Reads a message, given without its NUL.
    pub(super) fn parse(message: &[u8]) -> Result<Self> {
        let parsed = Fields { message, offset: 0 }.message();
        parsed.map_err(|error| error.at(format_args!("message {}", quoted(&text_of(message)))))
    }

    /// The message for a move that took `time`.
    pub(super) fn of_move(played: &Move, time: Duration) -> Self {
        let seconds = time.as_secs_f64().round() as u32;
        Self::Move { seconds, from: played.from, to: played.to, captured: played.captured.iter().collect() }
    }
}

impl Claim {
    /// What the player of `side` says when it ends a game by `termination`.
    pub(super) fn of(termination: &Termination, side: Colour) -> Self {
        match termination.winner() {
            Some(winner) if winner == side => Self::Win,
            Some(_) => Self::Loss,
            None if *termination == Termination::MoveLimit => Self::None,
            None => Self::Draw,
        }
    }
}

/// The legal move that a message names, or the reason why there is none.
pub(super) fn find_move(board: &Board, from: Square, to: Square, mut captured: Vec<Square>) -> Result<Move> {
    captured.sort_unstable();
    let is_named =
        |legal: &Move| (legal.from, legal.to) == (from, to) && legal.captured.iter().eq(captured.iter().copied());
    let wrong_captures =
        || error!(Illegal, "move {from}-{to} does not capture the squares [{}]", captured.iter().join(", "));
    let reason = || board.parse_move(&format!("{from}-{to}")).err().unwrap_or_else(wrong_captures);
    board.legal_moves()?.into_iter().find(is_named).ok_or_else(reason)
}

/// The position as a request gives it.
pub(super) fn diagram(board: &Board) -> String {
    diagram::write(board.mover(), board.grid().squares().map(|square| board.get(square)), LETTERS)
}

fn side_letter(side: Colour) -> char {
    LETTERS[1 + side as usize].to_ascii_uppercase()
}

/// The minutes in three characters. Fractions, such as `.05`, go beyond the standard, but some engines read them.
pub(super) fn minutes_field(minutes: f64) -> Result<String> {
    let texts = [format!("{minutes:03.0}"), format!("{minutes:.1}"), format!("{minutes:.2}").replacen("0.", ".", 1)];
    let is_exact = |text: &String| text.len() == 3 && text.parse() == Ok(minutes) && minutes > 0.0;
    texts.into_iter().find(is_exact).ok_or_else(|| {
        error!(InvalidArgument, "DXP cannot express {minutes} minutes: use 1 to 999, 0.1 to 9.9, or 0.01 to 0.99")
    })
}

/// The start of `text` in at most `width` bytes of printable ASCII, which is all that the standard allows us to send.
fn printable_ascii(text: &str, width: usize) -> String {
    text.chars().map(|symbol| if matches!(symbol, ' '..='~') { symbol } else { '?' }).take(width).collect()
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Request(Request { version, name, follower, minutes, moves, diagram }) => {
                let (name, minutes) =
                    (printable_ascii(name, NAME_WIDTH), minutes_field(*minutes).unwrap_or("000".into()));
                write!(f, "R{version:02}{name:NAME_WIDTH$}{}{minutes}{moves:03}", side_letter(*follower))?;
                match diagram {
                    Some(diagram) => write!(f, "B{diagram}"),
                    None => f.write_str("A"),
                }
            }
            Self::Accept { name, code } => {
                write!(f, "A{:NAME_WIDTH$}{}", printable_ascii(name, NAME_WIDTH), *code as u8)
            }
            Self::Move { seconds, from, to, captured } => {
                write!(f, "M{:04}{from:02}{to:02}{:02}", seconds.min(&9999), captured.len())?;
                captured.iter().try_for_each(|square| write!(f, "{square:02}"))
            }
            Self::End { claim, is_last } => write!(f, "E{}{}", *claim as u8, u8::from(*is_last)),
            Self::Chat(text) => write!(f, "C{}", printable_ascii(text, LONGEST_MESSAGE - 1)),
            Self::TakeBack { number, mover } => write!(f, "B{number:03}{}", side_letter(*mover)),
            Self::TakenBack { is_done } => f.write_str(if *is_done { "K0" } else { "K2" }),
        }
    }
}

/// Received bytes as text. Control codes are replaced, to keep them away from terminals and files.
fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().replace(char::is_control, "?")
}

/// A reader of a message's fields. Their widths are in bytes, whatever the encoding of a name.
struct Fields<'a> {
    message: &'a [u8],
    /// Where the next field starts.
    offset: usize,
}

impl Fields<'_> {
    /// The next field, which is called `what`, as `read` understands its text.
    fn field<T>(&mut self, width: usize, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let offset = self.offset;
        let ends_early = || error!(Parse, "it ends before the {what}").with_offset(self.message.len());
        let text = text_of(self.message.get(offset..offset + width).ok_or_else(ends_early)?);
        self.offset += width;
        read(&text).ok_or_else(|| error!(Parse, "the {what} cannot be {text:?}").with_offset(offset))
    }

    /// The rest of the message.
    fn rest(&mut self) -> String {
        text_of(&self.message[std::mem::replace(&mut self.offset, self.message.len())..])
    }

    fn number<T: FromStr>(&mut self, width: usize, what: &str) -> Result<T> {
        self.field(width, what, |text| text.parse().ok())
    }

    fn square(&mut self, what: &str) -> Result<Square> {
        self.number(2, what).map(Square::new)
    }

    /// A field of one byte, which must be among `choices`.
    fn one_of<T: Copy>(&mut self, choices: &[(&str, T)], what: &str) -> Result<T> {
        self.field(1, what, |text| choices.iter().find(|(spelling, _)| *spelling == text).map(|(_, choice)| *choice))
    }

    fn side(&mut self) -> Result<Colour> {
        self.one_of(&[("W", Colour::White), ("Z", Colour::Black)], "colour")
    }

    fn name(&mut self) -> Result<String> {
        self.field(NAME_WIDTH, "name", |text| Some(text.to_owned()))
    }

    fn request(&mut self) -> Result<Request> {
        let (version, name, follower) = (self.number(2, "version")?, self.name()?, self.side()?);
        let minutes =
            self.field(3, "time", |text| text.parse().ok().filter(|minutes| (0.0..=999.0).contains(minutes)))?;
        let moves = self.number(3, "number of moves")?;
        let has_diagram = self.one_of(&[("A", false), ("B", true)], "kind of start")?;
        let diagram = Some(self.rest()).filter(|_| has_diagram);
        Ok(Request { version, name, follower, minutes, moves, diagram })
    }

    fn message(&mut self) -> Result<Message> {
        let message = match self.field(1, "type", |text| Some(text.to_owned()))?.as_str() {
            "R" => Message::Request(self.request()?),
            "A" => {
                use Acceptance::*;
                let codes = [("0", Yes), ("1", WrongVersion), ("2", NotThisGame), ("3", NoGame), ("9", NoGame)];
                Message::Accept { name: self.name()?, code: self.one_of(&codes, "code")? }
            }
            "M" => {
                let (seconds, from, to) = (self.number(4, "time")?, self.square("start")?, self.square("end")?);
                let count: usize = self.number(2, "number of captures")?;
                let captured = (0..count).map(|_| self.square("captured square")).collect::<Result<_>>()?;
                Message::Move { seconds, from, to, captured }
            }
            "E" => Message::End {
                claim: self.one_of(
                    &[("0", Claim::None), ("1", Claim::Loss), ("2", Claim::Draw), ("3", Claim::Win)],
                    "reason",
                )?,
                is_last: self.one_of(&[("0", false), ("1", true)], "stop code")?,
            },
            "C" => Message::Chat(self.rest()),
            "B" => Message::TakeBack { number: self.number(3, "move number")?, mover: self.side()? },
            "K" => Message::TakenBack { is_done: self.one_of(&[("0", true), ("1", false), ("2", false)], "code")? },
            _ => return Err(error!(Parse, "there is no such type").with_offset(0)),
        };
        match (self.offset, self.rest()) {
            (_, rest) if rest.is_empty() => Ok(message),
            (offset, rest) => Err(error!(Parse, "{} is left over", quoted(&rest)).with_offset(offset)),
        }
    }
}
