//! Letters, sets of letters, and rows of letters.

use super::word::Word;
use crate::go::Point;

/// What the sweep puts on a point. A marked stone belongs to a group that is claimed to have no liberty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Letter {
    Empty,
    Black,
    White,
    MarkedBlack,
    MarkedWhite,
    Off,
}

use Letter::{Black, Empty, MarkedBlack, MarkedWhite, Off, White};

impl Letter {
    pub const ALL: [Self; 6] = [Empty, Black, White, MarkedBlack, MarkedWhite, Off];

    pub fn is_marked(self) -> bool {
        matches!(self, MarkedBlack | MarkedWhite)
    }

    pub fn is_white(self) -> bool {
        matches!(self, White | MarkedWhite)
    }

    pub fn is_stone(self) -> bool {
        !matches!(self, Empty | Off)
    }

    /// The letter's place in [`Point::COLOURS`], unless it is off the board.
    pub fn colour(self) -> Option<usize> {
        (self != Off).then(|| usize::from(self.is_stone()) + usize::from(self.is_white()))
    }

    /// The same letter in the other colour.
    pub fn swapped(self) -> Self {
        [Empty, White, Black, MarkedWhite, MarkedBlack, Off][self as usize]
    }

    /// The only rule: a marked stone touches neither an empty point nor an unmarked stone of its own colour.
    pub fn may_touch(self, other: Self) -> bool {
        let forbids = |a, b| matches!((a, b), (MarkedBlack, Empty | Black) | (MarkedWhite, Empty | White));
        !forbids(self, other) && !forbids(other, self)
    }
}

/// The letters that one point may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alphabet(u8);

impl FromIterator<Letter> for Alphabet {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        Self(letters.into_iter().fold(0, |set, letter| set | 1 << letter as u8))
    }
}

impl Alphabet {
    pub const OFF: Self = Self(1 << Off as u8);

    pub fn of(point: Point) -> Self {
        match point {
            Point::Free => Self::from_iter([Empty, Black, White, MarkedBlack, MarkedWhite]),
            Point::Empty => Self::from_iter([Empty]),
            Point::Black => Self::from_iter([Black, MarkedBlack]),
            Point::White => Self::from_iter([White, MarkedWhite]),
            Point::Off => Self::OFF,
        }
    }

    pub fn contains(self, letter: Letter) -> bool {
        self.0 >> letter as u8 & 1 == 1
    }

    pub fn letters(self) -> impl Iterator<Item = Letter> {
        Letter::ALL.into_iter().filter(move |letter| self.contains(*letter))
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the point can be any of empty, black and white.
    pub fn is_free(self) -> bool {
        self.contains(Empty) && self.contains(Black)
    }

    pub fn is_colour_blind(self) -> bool {
        self.letters().all(|letter| self.contains(letter.swapped()))
    }

    /// Whether some letter cannot stand next to some letter of `neighbour`.
    pub fn constrains(self, neighbour: Self) -> bool {
        self.letters().any(|letter| neighbour.letters().any(|other| !letter.may_touch(other)))
    }

    /// The letters that can stand next to some letter of `neighbour`.
    pub fn next_to(self, neighbour: Self) -> Self {
        self.letters().filter(|letter| neighbour.letters().any(|other| letter.may_touch(other))).collect()
    }
}

/// A row of letters, the first in the lowest bits. Its length is known from the context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pattern(u64);

impl Pattern {
    const LETTER_BITS: usize = 3;
    const LETTER_MASK: u64 = (1 << Self::LETTER_BITS) - 1;
    pub const LONGEST: usize = u64::BITS as usize / Self::LETTER_BITS;

    pub fn get(self, column: usize) -> Letter {
        Letter::ALL[(self.0 >> (Self::LETTER_BITS * column) & Self::LETTER_MASK) as usize]
    }

    pub fn with(self, column: usize, letter: Letter) -> Self {
        let shift = Self::LETTER_BITS * column;
        Self(self.0 & !(Self::LETTER_MASK << shift) | (letter as u64) << shift)
    }

    /// The pattern with `first` put in front.
    pub fn after(self, first: Letter) -> Self {
        Self(self.0 << Self::LETTER_BITS | first as u64)
    }

    /// The first `length` letters in the other colour.
    pub fn swapped(self, length: usize) -> Self {
        (0..length).fold(self, |pattern, column| pattern.with(column, self.get(column).swapped()))
    }

    /// One node for each run of a marked letter in `columns`.
    pub fn word(self, columns: std::ops::Range<usize>) -> Word {
        let (mut word, mut previous) = (Word::EMPTY, Off);
        for letter in columns.rev().map(|column| self.get(column)) {
            if letter.is_marked() && letter != previous {
                word = word.insert(0, letter.is_white());
            }
            previous = letter;
        }
        word
    }
}
