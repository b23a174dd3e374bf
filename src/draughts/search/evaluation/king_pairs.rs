//! The patterns of kings: each king paired with every piece on the board, itself included.
//!
//! The rectangles hold only men, because five states for a square would make their tables too large. A pair can tell that
//! a king is trapped, has the opposition or has got behind a man, and costs nothing until there is a king.

use super::{Evaluation, SIDES};
use crate::draughts::movegen::BitPosition;

/// The squares of the largest board that has rectangles.
const SQUARES: usize = 50;
/// The other piece is a man or a king, of the king's side or the other.
const KINDS: usize = 4;
/// The weights for the kings of the side to move. As many follow for those of the other.
pub(super) const PAIRS_OF_A_SIDE: usize = SQUARES * KINDS * SQUARES;

impl Evaluation {
    /// Gives `visit` the index of each pair, counted from `first`, and 1 for a white king or -1 for a black one.
    #[inline(always)]
    pub(super) fn for_each_king_pair<const N: usize>(
        &self,
        position: &BitPosition<N>,
        first: usize,
        mut visit: impl FnMut(usize, i32),
    ) {
        for (side, sign) in SIDES {
            let (own, opponents, kings) = (position.pieces(side), position.pieces(side.opponent()), position.kings);
            let seen = |bit| usize::from(self.squares_as_seen[usize::from(bit)][side as usize]);
            for king in (own & kings).bits() {
                let first =
                    first + usize::from(side != position.mover) * PAIRS_OF_A_SIDE + seen(king) * KINDS * SQUARES;
                for (kind, pieces) in
                    [own - kings, own & kings, opponents - kings, opponents & kings].iter().enumerate()
                {
                    pieces.bits().for_each(|piece| visit(first + kind * SQUARES + seen(piece), sign));
                }
            }
        }
    }
}
