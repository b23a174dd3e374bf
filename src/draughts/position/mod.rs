//! Positions, pieces and moves as plain values, in terms of square numbers.

mod bitboards;
pub(super) mod key;
mod moves;

use super::geometry::{Square, SquareSet};
use super::variant::Colour;
use crate::Result;
use crate::error::bail;
pub use bitboards::{BitboardMove, Bitboards};
pub use moves::Move;

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub colour: Colour,
    /// Whether it is a king.
    pub is_king: bool,
}

/// The quiet moves that one king has made in a row, where [the rules](super::Rules::king_move_limit) limit them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct KingMoveCount {
    /// Where that king stands.
    pub king: Square,
    /// From 1 to 3.
    pub moves: u8,
}

impl KingMoveCount {
    /// The quiet moves in a row that one king may make.
    pub(crate) const LIMIT: u8 = 3;

    /// The count of the king on the square `king`.
    pub const fn new(king: Square, moves: u8) -> Self {
        Self { king, moves }
    }
}

/// All that decides the legal moves under given rules: the pieces, the side to move and any king move counts.
///
/// It is a value to copy, compare and hash, and holds no variant, history or count toward a draw.
///
/// ```
/// use boardcount::draughts::{Board, Variant};
/// let (mut one, mut other) = (Board::new(Variant::default())?, Board::new(Variant::default())?);
/// one.play_text("32-28 17-21 31-27")?;
/// other.play_text("31-27 17-21 32-28")?;
/// assert_eq!(one.position(), other.position());
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The squares of each colour's pieces.
    sides: [SquareSet; 2],
    kings: SquareSet,
    mover: Colour,
    /// By colour.
    king_moves: [Option<KingMoveCount>; 2],
}

impl Position {
    /// A position without pieces.
    pub fn empty(mover: Colour) -> Self {
        Self { sides: Default::default(), kings: SquareSet::default(), mover, king_moves: [None; 2] }
    }

    /// A position from its parts, which must agree with each other. The arrays are by colour.
    pub(crate) fn from_parts(
        sides: [SquareSet; 2],
        kings: SquareSet,
        mover: Colour,
        king_moves: [Option<KingMoveCount>; 2],
    ) -> Self {
        Self { sides, kings, mover, king_moves }
    }

    /// The side to move.
    pub fn mover(&self) -> Colour {
        self.mover
    }

    /// Gives the move to `mover`.
    pub fn set_mover(&mut self, mover: Colour) {
        self.mover = mover;
    }

    /// The piece on `square`, if there is one.
    pub fn get(&self, square: Square) -> Option<Piece> {
        let colour = Colour::BOTH.into_iter().find(|side| self.squares(*side).contains(square))?;
        Some(Piece { colour, is_king: self.kings.contains(square) })
    }

    /// Puts `piece` on `square`, or empties it. That ends any king move count.
    ///
    /// Whether the position is possible is checked by [`Board::set_position`](super::Board::set_position).
    pub fn set(&mut self, square: Square, piece: Option<Piece>) -> Result<()> {
        if !(1..SquareSet::CAPACITY).contains(&square.number()) {
            bail!(Illegal, "no board has a square {square}");
        }
        for side in Colour::BOTH {
            self.sides[side as usize].set(square, piece.is_some_and(|piece| piece.colour == side));
        }
        self.kings.set(square, piece.is_some_and(|piece| piece.is_king));
        self.king_moves = [None; 2];
        Ok(())
    }

    /// Every piece with its square: White's, then Black's, each in the order of the squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Colour::BOTH.into_iter().flat_map(move |colour| {
            self.squares(colour)
                .iter()
                .map(move |square| (square, Piece { colour, is_king: self.kings.contains(square) }))
        })
    }

    /// The squares of the men and kings of `side`.
    pub fn squares(&self, side: Colour) -> SquareSet {
        self.sides[side as usize]
    }

    /// The squares of the kings of both sides.
    pub fn kings(&self) -> SquareSet {
        self.kings
    }

    /// The count of `side` under the king move limit, if one runs.
    pub fn king_moves(&self, side: Colour) -> Option<KingMoveCount> {
        self.king_moves[side as usize]
    }

    /// A 64-bit hash of the position. It depends only on the square numbers, so it is the same in every bit layout
    /// and on every machine.
    pub fn key(&self) -> u64 {
        let pieces = self.pieces().map(|(square, piece)| key::of_piece(square, piece));
        pieces.chain(self.king_moves.map(key::of_king_moves)).fold(key::of_mover(self.mover), |key, word| key ^ word)
    }
}
