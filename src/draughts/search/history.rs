//! The history heuristic (Schaeffer, 1989): how often each move has lately been the best.
//!
//! A move has three rates: in all positions, as the reply to the move before it (countermove history), and with the same
//! neighbours around its destination. Those decide whether it loses a piece or threatens one.
//! Each rate is an exponential moving average, so it forgets old results by itself.

use super::noise::GOLDEN_RATIO;
use crate::Result;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::movegen::{BitMove, BitPosition, with_spec};
use crate::draughts::{Board, Colour};
use crate::runtime::Pages;

/// The rate of a move that is always best. One that never is has the negative.
pub(super) const FULL_RATE: i32 = 1 << 14;
/// The number of rates that depend on more than the move. They are hashed, so this does not grow with the board.
const HASHED_RATES: usize = 1 << 15;

/// A side and the two ends of its move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MoveKey(u32);

/// The indices of one move's rates.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    alone: usize,
    as_reply: usize,
    among_neighbours: usize,
}

/// One thread's success rates.
pub(super) struct History {
    /// The number of bits in the board's layout.
    width: u32,
    /// For each bit, the limbs of the squares that are one quiet step of a king away.
    neighbours: Vec<u64>,
    /// The hashed rates, followed by those of the moves alone.
    rates: Pages<i16>,
}

impl History {
    /// The memory of a history for a board of so many bits.
    pub(super) fn bytes_for(width: usize) -> usize {
        Self::rate_count(width) * size_of::<i16>() + width * width.div_ceil(64) * size_of::<u64>()
    }

    fn rate_count(width: usize) -> usize {
        HASHED_RATES + 2 * width * width
    }

    pub(super) fn new(board: &Board) -> Result<Self> {
        let width = board.bits();
        let neighbours = with_spec!(board.game.compiled, spec => {
            (0..width).flat_map(|bit| spec.steps(&spec.kings, Bitboard::single(bit as Bit), spec.squares).0).collect()
        });
        Ok(Self { width: width as u32, neighbours, rates: Pages::zeroed(Self::rate_count(width))? })
    }

    pub(super) fn bytes(&self) -> u64 {
        Self::bytes_for(self.width as usize) as u64
    }

    pub(super) fn clear(&mut self) {
        self.rates.fill(0);
    }

    #[inline(always)]
    pub(super) fn key<const N: usize>(&self, side: Colour, played: &BitMove<N>) -> MoveKey {
        MoveKey((u32::from(played.from) * self.width + u32::from(played.to)) * 2 + side as u32)
    }

    /// Where the rates of `played` are, in a `position` that `previous` has led to.
    #[inline(always)]
    pub(super) fn slots<const N: usize>(
        &self,
        (position, previous): (&BitPosition<N>, MoveKey),
        played: &BitMove<N>,
    ) -> Slots {
        let MoveKey(key) = self.key(position.mover, played);
        let around = Bitboard(self.neighbours.as_chunks().0[usize::from(played.to)]);
        let mix = |hash: u64, limb: u64| (hash.rotate_left(23) ^ limb).wrapping_mul(GOLDEN_RATIO);
        let neighbours = (position.own & around).0.into_iter().chain((position.opponent & around).0).fold(0, mix);
        let hashed = |circumstance: u64| ((circumstance >> 49) as usize + key as usize) % HASHED_RATES;
        Slots {
            alone: HASHED_RATES + key as usize,
            as_reply: hashed(mix(1, previous.0.into())),
            among_neighbours: hashed(neighbours),
        }
    }

    /// A weighted sum of a move's rates, of up to 2.5 times [`FULL_RATE`].
    #[inline(always)]
    pub(super) fn rate(&self, slots: Slots) -> i32 {
        let rate = |slot: usize| i32::from(self.rates[slot]);
        (rate(slots.alone) + rate(slots.as_reply) + 3 * rate(slots.among_neighbours)) / 2
    }

    /// Moves each rate a small step towards the new result.
    #[inline(always)]
    pub(super) fn record(&mut self, slots: Slots, succeeded: bool) {
        let goal = if succeeded { FULL_RATE } else { -FULL_RATE };
        for (slot, shift) in [(slots.alone, 5), (slots.as_reply, 4), (slots.among_neighbours, 4)] {
            self.rates[slot] += ((goal - i32::from(self.rates[slot])) >> shift) as i16;
        }
    }
}
