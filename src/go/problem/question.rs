//! The questions that the exact methods answer.

use super::letter::Letter;

/// What is to be found out about the legal positions of a component.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Their number.
    Total,
    /// Their generating function: the polynomial whose kth coefficient counts the positions with k empty points.
    ByEmptyPoints,
    /// Their generating function in two variables, by the numbers of black and of white stones.
    ByColours,
    /// The number for each length of an open component, from the `shortest` to its own.
    ByLength { shortest: usize },
    /// The same from length 1, but only modulo some primes.
    ResiduesByLength,
    /// For each point, the number in which it is empty, black and white.
    Occupancy,
}

impl Question {
    /// Which of the two weights of a modulus multiplies a point that holds `letter`, if either does.
    pub fn weight_of(self, letter: Letter) -> Option<u8> {
        match self {
            Self::ByEmptyPoints => (letter == Letter::Empty).then_some(0),
            Self::ByColours => letter.is_stone().then(|| letter.is_white().into()),
            Self::Total | Self::ByLength { .. } | Self::ResiduesByLength | Self::Occupancy => None,
        }
    }
}
