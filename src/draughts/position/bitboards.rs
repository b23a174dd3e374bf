//! A position as a few words, for programs that have a board of their own.

use super::{KingMoveCount, Position};
use crate::draughts::geometry::SquareSet;
use crate::draughts::variant::Colour;

/// A position on a board of up to 64 played squares. Bit 0 of each set is square 1, bit 1 square 2, and so on.
///
/// ```
/// use boardcount::draughts::{Bitboards, Board, Colour, Variant};
/// let board = Board::from_fen(Variant::default(), "W:WK3:B1")?;
/// assert_eq!(board.position().bitboards(), Some(Bitboards::new(0b100, 0b001, 0b100, Colour::White)));
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboards {
    /// White's men and kings.
    pub white: u64,
    /// Black's men and kings.
    pub black: u64,
    /// The kings of both sides.
    pub kings: u64,
    /// The side to move.
    pub mover: Colour,
    /// By colour, its count under the king move limit.
    pub king_moves: [Option<KingMoveCount>; 2],
}

impl Bitboards {
    /// The most played squares of a board.
    pub const MAX_SQUARES: usize = u64::BITS as usize;

    /// A position without king move counts.
    pub const fn new(white: u64, black: u64, kings: u64, mover: Colour) -> Self {
        Self { white, black, kings, mover, king_moves: [None; 2] }
    }
}

impl Position {
    /// The same position as bitboards, unless a piece stands beyond square 64.
    pub fn bitboards(&self) -> Option<Bitboards> {
        let word = |squares: SquareSet| {
            squares.iter().try_fold(0, |word, square| Some(word | 1u64.checked_shl(square.index() as u32)?))
        };
        let (white, black) = (word(self.sides[0])?, word(self.sides[1])?);
        Some(Bitboards { white, black, kings: word(self.kings)?, mover: self.mover, king_moves: self.king_moves })
    }
}
