//! Positions and moves as bitboards, and playing one on the other.

use super::bits::{Bit, Bitboard, Lanes};
use super::rules::{Colour, Goal};
use super::spec::Spec;
use super::streaks::{self, Streak};

/// A position as its mover sees it, or one in each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<const N: usize, L = u64> {
    pub own: Bitboard<N, L>,
    pub opponent: Bitboard<N, L>,
    /// Of both sides.
    pub kings: Bitboard<N, L>,
    /// The counts of the king move limit, and a tag: see [`streaks`](super::streaks).
    pub streaks: L,
    pub mover: Colour,
}

/// A move in terms of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitMove<const N: usize> {
    pub captured: Bitboard<N>,
    pub from: Bit,
    pub to: Bit,
    /// Whether a man becomes a king.
    pub crowns: bool,
}

impl<const N: usize, L: Lanes> Position<N, L> {
    #[inline(always)]
    pub(crate) fn own_men(&self) -> Bitboard<N, L> {
        self.own - self.kings
    }

    #[inline(always)]
    pub(crate) fn own_kings(&self) -> Bitboard<N, L> {
        self.own & self.kings
    }
}

impl<const N: usize> Position<N> {
    pub(crate) fn empty(mover: Colour) -> Self {
        Self { own: Bitboard::EMPTY, opponent: Bitboard::EMPTY, kings: Bitboard::EMPTY, streaks: 0, mover }
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, side: Colour) -> Bitboard<N> {
        if side == self.mover { self.own } else { self.opponent }
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        let streaks = streaks::passed(self.streaks);
        Self { own: self.opponent, opponent: self.own, kings: self.kings, streaks, mover: self.mover.opponent() }
    }

    /// Whether the positions count as the same for the rule of repetition.
    #[inline(always)]
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        (self.own, self.opponent, self.kings, self.mover) == (other.own, other.opponent, other.kings, other.mover)
    }

    /// A hash of all that decides the moves from here on.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        fn mix(state: u64, word: u64) -> u64 {
            let product = u128::from(state ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product as u64 ^ (product >> 64) as u64).wrapping_add(0x2545_F491_4F6C_DD1D)
        }
        let mut key = mix(0xD6E8_FEB8_6659_FD93, self.streaks << streaks::TAG_SHIFT | (self.mover as u64) << 63);
        for limb in 0..N {
            key = mix(mix(mix(key, self.own.0[limb]), self.opponent.0[limb]), self.kings.0[limb]);
        }
        mix(key, 0)
    }

    /// The streak of `side` under the king move limit.
    pub(crate) fn streak(&self, side: Colour) -> Option<Streak> {
        Streak::read(if side == self.mover { self.streaks } else { streaks::passed(self.streaks) })
    }

    /// Gives a streak to `side`, which has none.
    pub(crate) fn add_streak(&mut self, side: Colour, streak: Streak) {
        self.streaks |= if side == self.mover { streak.word() } else { streaks::passed(streak.word()) };
    }

    /// The position with a number attached, which its successors inherit.
    #[inline(always)]
    pub(crate) fn tagged(&self, tag: u32) -> Self {
        Self { streaks: u64::from(self.streaks as u32) | u64::from(tag) << streaks::TAG_SHIFT, ..*self }
    }

    #[inline(always)]
    pub(crate) fn tag(&self) -> u32 {
        (self.streaks >> streaks::TAG_SHIFT) as u32
    }

    /// The same position in `M` limbs, which must be enough for it.
    #[inline(always)]
    pub(crate) fn resized<const M: usize>(&self) -> Position<M> {
        let Self { own, opponent, kings, streaks, mover } = self;
        Position {
            own: own.resized(),
            opponent: opponent.resized(),
            kings: kings.resized(),
            streaks: *streaks,
            mover: *mover,
        }
    }
}

impl<const N: usize> Spec<N> {
    #[inline(always)]
    pub(crate) fn empty_squares<L: Lanes>(&self, position: &Position<N, L>) -> Bitboard<N, L> {
        position.own.splat(&self.squares) - (position.own | position.opponent)
    }

    /// The position with no pieces of the mover if a king has ended the game, so that it has no moves.
    #[inline(always)]
    pub(crate) fn in_play<L: Lanes>(&self, mut position: Position<N, L>) -> Position<N, L> {
        if self.rules.goal == Goal::FirstKing {
            position.own = position.own.only_if(position.kings.folded().is_zero());
        }
        position
    }

    /// The mover's kings that may make a quiet move.
    #[inline(always)]
    pub(crate) fn free_kings<L: Lanes>(&self, position: &Position<N, L>) -> Bitboard<N, L> {
        if !self.rules.king_move_limit {
            return position.own_kings();
        }
        let is_held = streaks::is_spent(position.streaks).without(position.own_men().folded().is_zero());
        position.own_kings() - Bitboard::single_at(streaks::king(position.streaks)).only_if(is_held)
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(crate) fn play(&self, position: &Position<N>, played: &BitMove<N>) -> Position<N> {
        let (from, to) = (Bitboard::single(played.from), Bitboard::single(played.to));
        let is_king = position.kings.has(played.from);
        let king = to.when(is_king | played.crowns);
        let streak = if is_king && !played.captured.any() { self.streak_after(position, from, to) } else { 0 };
        self.successor(position, [from, to], played.captured, king, streak)
    }

    /// The position after a piece has gone `from` one square `to` another. `king` is `to` if a king then stands there.
    #[inline(always)]
    pub(crate) fn successor<L: Lanes>(
        &self,
        position: &Position<N, L>,
        [from, to]: [Bitboard<N, L>; 2],
        captured: Bitboard<N, L>,
        king: Bitboard<N, L>,
        streak: L,
    ) -> Position<N, L> {
        let streaks =
            if self.rules.king_move_limit { streaks::after_move(position.streaks, streak) } else { position.streaks };
        Position {
            own: position.opponent ^ captured,
            opponent: position.own ^ from ^ to,
            kings: (position.kings - (from | captured)) | king,
            streaks,
            mover: position.mover.opponent(),
        }
    }

    /// The mover's streak after a king's quiet move.
    #[inline(always)]
    pub(crate) fn streak_after<L: Lanes>(
        &self,
        position: &Position<N, L>,
        from: Bitboard<N, L>,
        to: Bitboard<N, L>,
    ) -> L {
        if !self.rules.king_move_limit {
            return position.streaks.splat(0);
        }
        let streak = streaks::extended(position.streaks, from.bit_of_single(), to.bit_of_single());
        streak.without(position.own_men().folded().is_zero())
    }
}
