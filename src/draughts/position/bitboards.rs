//! A position as a few words, for programs that have a board of their own.

use super::{KingMoveCount, Move, Piece, Position, key};
use crate::Result;
use crate::draughts::bits::Bitboard;
use crate::draughts::geometry::{Square, SquareSet};
use crate::draughts::variant::Colour;
use crate::error::bail;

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

    /// The men and kings of `side`.
    #[inline(always)]
    pub fn pieces(&self, side: Colour) -> u64 {
        if side == Colour::White { self.white } else { self.black }
    }

    #[inline(always)]
    pub(crate) fn has_king_moves(&self) -> bool {
        self.king_moves[0].is_some() | self.king_moves[1].is_some()
    }

    /// The same as [`Position::key`]. It takes a step for each piece.
    pub fn key(&self) -> u64 {
        self.part_of_key(self.white | self.black)
    }

    /// The exclusive or of the keys of two positions. It takes a step only for each square on which they differ.
    #[inline]
    pub fn key_change(&self, other: &Self) -> u64 {
        let changed = (self.white ^ other.white) | (self.black ^ other.black) | (self.kings ^ other.kings);
        self.part_of_key(changed) ^ other.part_of_key(changed)
    }

    /// The key without the pieces that stand outside `squares`.
    #[inline(always)]
    fn part_of_key(&self, squares: u64) -> u64 {
        let pieces = Bitboard([squares & (self.white | self.black)]).bits().map(|index| {
            let colour = if self.black >> index & 1 != 0 { Colour::Black } else { Colour::White };
            key::of_piece(Square::new(index + 1), Piece { colour, is_king: self.kings >> index & 1 != 0 })
        });
        pieces.chain(self.king_moves.map(key::of_king_moves)).fold(key::of_mover(self.mover), |key, word| key ^ word)
    }

    /// The same position in terms of squares, unless the sets contradict each other.
    pub fn position(&self) -> Result<Position> {
        if let faults @ 1.. = self.white & self.black | self.kings & !(self.white | self.black) {
            bail!(Illegal, "square {} has both colours, or a king of neither", faults.trailing_zeros() + 1);
        }
        for (side, count) in Colour::BOTH.into_iter().zip(self.king_moves) {
            count.map_or(Ok(()), |count| self.check_king_moves(side, count, true))?;
        }
        let sides = [self.white, self.black].map(square_set);
        Ok(Position::from_parts(sides, square_set(self.kings), self.mover, self.king_moves))
    }

    /// Refuses a `count` that no king of `side` can have, under rules that may have the king move limit.
    pub(crate) fn check_king_moves(&self, side: Colour, count: KingMoveCount, has_limit: bool) -> Result<()> {
        let is_king = square_set(self.pieces(side) & self.kings).contains(count.king);
        if !(has_limit && is_king && (1..=KingMoveCount::LIMIT).contains(&count.moves)) {
            bail!(Illegal, "no king of {side} on square {} can have a count of {} moves", count.king, count.moves);
        }
        Ok(())
    }
}

fn square_set(word: u64) -> SquareSet {
    Bitboard([word]).bits().map(|index| Square::new(index + 1)).collect()
}

/// A [`Move`] on a board of up to 64 played squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitboardMove {
    /// Where the piece starts.
    pub from: Square,
    /// Where it ends.
    pub to: Square,
    /// The captured pieces, as in [`Bitboards`].
    pub captured: u64,
    /// Whether a man becomes a king.
    pub crowns: bool,
}

impl From<BitboardMove> for Move {
    fn from(BitboardMove { from, to, captured, crowns }: BitboardMove) -> Self {
        Self { from, to, captured: square_set(captured), crowns }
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
