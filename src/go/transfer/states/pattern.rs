//! Patterns: rows of letters in which every two neighbours may touch.

use std::ops::Range;

use super::colour_word::ColourWord;
use crate::go::problem::{Alphabet, Letter};

/// A row of letters, with the first in the lowest bits. Its length is known from the context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pattern(u64);

impl Pattern {
    const LETTER_BITS: usize = 3;
    const LETTER_MASK: u64 = (1 << Self::LETTER_BITS) - 1;
    pub const LONGEST: usize = u64::BITS as usize / Self::LETTER_BITS;

    /// All patterns of a row whose points have `alphabets`.
    pub fn list(alphabets: &[Alphabet]) -> Vec<Self> {
        let mut patterns = vec![Self::default()];
        for (column, alphabet) in alphabets.iter().enumerate() {
            let extend = |pattern: Self| {
                let fits = move |letter: &Letter| column == 0 || letter.may_touch(pattern.get(column - 1));
                alphabet.letters().filter(fits).map(move |letter| pattern.with(column, letter))
            };
            patterns = patterns.into_iter().flat_map(extend).collect();
        }
        patterns
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn get(self, column: usize) -> Letter {
        Letter::ALL[(self.0 >> (Self::LETTER_BITS * column) & Self::LETTER_MASK) as usize]
    }

    /// The pattern with `letter` in `column`.
    pub fn with(self, column: usize, letter: Letter) -> Self {
        let shift = Self::LETTER_BITS * column;
        Self(self.0 & !(Self::LETTER_MASK << shift) | (letter as u64) << shift)
    }

    /// The pattern with one more letter in front.
    pub fn prepend(self, first: Letter) -> Self {
        Self(self.0 << Self::LETTER_BITS | first as u64)
    }

    /// The pattern with black and white exchanged in its first `length` letters.
    pub fn swapped(self, length: usize) -> Self {
        (0..length).fold(self, |pattern, column| pattern.with(column, self.get(column).swapped()))
    }

    /// The pattern that has only the marked stones of `columns`, and is empty elsewhere.
    pub fn marks(self, columns: Range<usize>) -> Self {
        let marked = columns.filter(|column| self.get(*column).is_marked());
        marked.fold(Self::default(), |marks, column| marks.with(column, self.get(column)))
    }

    /// The colour word of `columns`, which has one node for each run of a marked letter.
    pub fn word(self, columns: Range<usize>) -> ColourWord {
        let (mut word, mut previous) = (ColourWord::EMPTY, Letter::Off);
        for letter in columns.rev().map(|column| self.get(column)) {
            if letter.is_marked() && letter != previous {
                word = word.insert(0, letter.is_white());
            }
            previous = letter;
        }
        word
    }
}
