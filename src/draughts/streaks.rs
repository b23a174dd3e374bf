//! The counts of the king move limit, packed into one word of a position.
//!
//! A side's *streak* has 16 bits: the bit of the king that moved last, times 4, plus its quiet moves in a row. The
//! mover's comes lowest, then the opponent's. The upper half of the word is a tag, which passes to successors unchanged.

use super::bits::{Bit, Lanes};

/// The quiet moves in a row that one king may make.
pub(crate) const KING_MOVE_LIMIT: u8 = 3;
pub(crate) const TAG_SHIFT: u32 = 2 * STREAK_BITS;

const STREAK_BITS: u32 = 16;
const STREAK_MASK: u64 = (1 << STREAK_BITS) - 1;
const MOVES_BITS: u32 = 2;
const MOVES_MASK: u64 = (1 << MOVES_BITS) - 1;

/// The quiet moves in a row of one king.
#[derive(Clone, Copy)]
pub(crate) struct Streak {
    pub king: Bit,
    /// From 1 to [`KING_MOVE_LIMIT`].
    pub moves: u8,
}

impl Streak {
    /// The mover's streak, if it has one.
    pub(super) fn read(streaks: u64) -> Option<Self> {
        Some(Self { king: king(streaks) as Bit, moves: moves(streaks) as u8 }).filter(|streak| streak.moves > 0)
    }

    pub(super) fn word(self) -> u64 {
        u64::from(self.king) << MOVES_BITS | u64::from(self.moves)
    }
}

/// The bit of the king whose streak the mover has.
#[inline(always)]
pub(super) fn king<L: Lanes>(streaks: L) -> L {
    streaks.and(streaks.splat(STREAK_MASK)).down(MOVES_BITS)
}

#[inline(always)]
fn moves<L: Lanes>(streaks: L) -> L {
    streaks.and(streaks.splat(MOVES_MASK))
}

/// Tests whether the mover's streak has reached the limit.
#[inline(always)]
pub(super) fn is_spent<L: Lanes>(streaks: L) -> L {
    moves(streaks).equals(streaks.splat(KING_MOVE_LIMIT.into()))
}

/// The mover's streak after a king has gone `from` one bit `to` another.
#[inline(always)]
pub(super) fn extended<L: Lanes>(streaks: L, from: L, to: L) -> L {
    let earlier_moves = moves(streaks).and(king(streaks).equals(from));
    to.up(MOVES_BITS).or(earlier_moves.plus(streaks.splat(1)))
}

/// The word of the next position, after a move that leaves the mover with `streak`.
#[inline(always)]
pub(super) fn after_move<L: Lanes>(streaks: L, streak: L) -> L {
    let opponents = streaks.down(STREAK_BITS).and(streaks.splat(STREAK_MASK));
    streaks.and(streaks.splat(!0 << TAG_SHIFT)).or(streak.up(STREAK_BITS)).or(opponents)
}

/// The word with the sides exchanged, and no tag.
#[inline(always)]
pub(super) fn passed(streaks: u64) -> u64 {
    (streaks as u32).rotate_left(STREAK_BITS).into()
}
