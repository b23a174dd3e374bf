//! The king move counters of Frisian draughts, packed into one word of a position.
//!
//! A side that has a man may not make a fourth quiet move in a row with one king.
//!
//! A side's count has 16 bits: the bit of the king that moved last, times 4, plus its quiet moves in a row. The
//! mover's comes lowest, then the opponent's. The upper half of the word is zero.

use crate::draughts::bits::{Bit, Lanes};
use crate::draughts::position::KingMoveCount;

/// The bits that the two counts take.
pub(super) const WORD_BITS: u32 = 2 * COUNT_BITS;

const COUNT_BITS: u32 = 16;
const COUNT_MASK: u64 = (1 << COUNT_BITS) - 1;
const MOVES_BITS: u32 = 2;
const MOVES_MASK: u64 = (1 << MOVES_BITS) - 1;

/// The quiet moves in a row of one king, which stands on the bit `king`.
#[derive(Clone, Copy)]
pub(crate) struct BitKingMoveCount {
    pub king: Bit,
    /// From 1 to [`KingMoveCount::LIMIT`].
    pub moves: u8,
}

impl BitKingMoveCount {
    /// The mover's count, if it has one.
    pub(super) fn read(word: u64) -> Option<Self> {
        Some(Self { king: king(word) as Bit, moves: moves(word) as u8 }).filter(|count| count.moves > 0)
    }

    /// The count as the mover's 16 bits.
    pub(super) fn packed(self) -> u64 {
        u64::from(self.king) << MOVES_BITS | u64::from(self.moves)
    }
}

/// The bit of the king whose count the mover has.
#[inline(always)]
pub(super) fn king<L: Lanes>(word: L) -> L {
    word.and(word.splat(COUNT_MASK)).down(MOVES_BITS)
}

/// The moves of the mover's count.
#[inline(always)]
fn moves<L: Lanes>(word: L) -> L {
    word.and(word.splat(MOVES_MASK))
}

/// Tests whether the mover's count has reached the limit.
#[inline(always)]
pub(super) fn is_at_limit<L: Lanes>(word: L) -> L {
    moves(word).equals(word.splat(KingMoveCount::LIMIT.into()))
}

/// The mover's count after a king has gone `from` one bit `to` another.
#[inline(always)]
pub(super) fn extended<L: Lanes>(word: L, from: L, to: L) -> L {
    let earlier_moves = moves(word).and(king(word).equals(from));
    to.up(MOVES_BITS).or(earlier_moves.plus(word.splat(1)))
}

/// The word of the next position, after a move that leaves the mover with `count`.
#[inline(always)]
pub(super) fn after_move<L: Lanes>(word: L, count: L) -> L {
    word.down(COUNT_BITS).or(count.up(COUNT_BITS))
}

/// The word with the sides exchanged.
#[inline(always)]
pub(super) fn passed(word: u64) -> u64 {
    (word as u32).rotate_left(COUNT_BITS).into()
}
