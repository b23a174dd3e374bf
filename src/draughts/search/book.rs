//! The opening books that ship in the library. `examples/train` grows them.
//!
//! A book has a line for each position: its [key](Board::key) in hexadecimal, and then each move that is fit to play,
//! with its score in hundredths of a man.

use itertools::Itertools;

use super::result::Line;
use super::score::Score;
use crate::draughts::{Board, Variant};
use crate::random::Rng;

static BOOKS: [(&str, &str); 2] =
    [("international", include_str!("books/international.txt")), ("english", include_str!("books/english.txt"))];

/// One of the book's moves in the position of `board`, if it has any.
pub(super) fn choose(board: &Board, random: &mut Rng) -> Option<Line> {
    let named = Variant::all().find(|named| named == board.variant())?;
    let (_, book) = BOOKS.iter().find(|(name, _)| *name == named.name)?;
    let key = format!("{:016x} ", board.key());
    let choices = book.lines().find_map(|line| line.strip_prefix(&key))?.split(' ').tuples().collect_vec();
    let (text, score) = random.choose(&choices)?;
    Some(Line { moves: vec![board.parse_move(text).ok()?], score: Score(score.parse().ok()?) })
}
