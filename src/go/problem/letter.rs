//! The rule about liberties as a rule between neighbours, by inclusion-exclusion.
//!
//! Take any position, choose some of its groups that have no liberty, and call their stones *marked*. Give the choice
//! the sign (-1)^(marked groups). The signs of all choices add up to 1 for a legal position and to 0 for any other, so
//! their sum over all positions is the number of legal ones.
//!
//! A *letter* is what a point holds in such a marked position. A grid of letters is a marked position exactly when
//! every two neighbours [may touch](Letter::may_touch). A *pattern* is a row of letters that obeys this rule.

use crate::go::Point;

/// What a point holds in a marked position.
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

    /// The index of the letter's colour in [`Point::COLOURS`], unless it is off the board.
    pub fn colour(self) -> Option<usize> {
        (self != Off).then(|| usize::from(self.is_stone()) + usize::from(self.is_white()))
    }

    /// The letter with black and white exchanged.
    pub fn swapped(self) -> Self {
        [Empty, White, Black, MarkedWhite, MarkedBlack, Off][self as usize]
    }

    /// The only rule: a marked stone touches neither an empty point nor an unmarked stone of its own colour.
    pub fn may_touch(self, other: Self) -> bool {
        let forbids = |a, b| matches!((a, b), (MarkedBlack, Empty | Black) | (MarkedWhite, Empty | White));
        !forbids(self, other) && !forbids(other, self)
    }
}

/// The set of letters that one point may take, with a bit for each.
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

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn contains(self, letter: Letter) -> bool {
        self.0 >> letter as u8 & 1 == 1
    }

    pub fn letters(self) -> impl Iterator<Item = Letter> {
        Letter::ALL.into_iter().filter(move |letter| self.contains(*letter))
    }

    /// Whether the point has a choice of letters. That is a free point, or a fixed stone that might have no liberty.
    pub fn is_undecided(self) -> bool {
        self.0.count_ones() > 1
    }

    /// Whether the point has a choice of colours. It then multiplies the positions by at most three.
    pub fn is_free(self) -> bool {
        self.contains(Black) && self.contains(White)
    }

    /// The letters, each in both colours.
    pub fn in_either_colour(self) -> Self {
        self.letters().flat_map(|letter| [letter, letter.swapped()]).collect()
    }

    /// Whether exchanging black and white leaves the set as it is.
    pub fn is_colour_symmetric(self) -> bool {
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

/// The number of patterns of a row whose points have `alphabets`, found without listing them.
pub fn count_patterns(alphabets: &[Alphabet]) -> f64 {
    let start = Letter::ALL.map(|letter| f64::from(letter == Off));
    let by_last_letter = alphabets.iter().fold(start, |before, alphabet| {
        Letter::ALL.map(|letter| {
            let fits = |other: &Letter| alphabet.contains(letter) && letter.may_touch(*other);
            Letter::ALL.into_iter().filter(fits).map(|other| before[other as usize]).sum()
        })
    });
    by_last_letter.iter().sum()
}
