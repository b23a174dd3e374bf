//! The history heuristic (Schaeffer, 1989) with countermove history: how often each move has lately been the best.
//!
//! Each rate is an exponential moving average, so it forgets old results by itself.

use crate::Result;
use crate::draughts::Colour;
use crate::draughts::movegen::BitMove;
use crate::runtime::Pages;

/// The rate of a move that is always best. One that never is has the negative.
pub(super) const FULL_RATE: i32 = 1 << 14;
/// The number of rates for pairs of a move and its reply. They are hashed, so this does not grow with the board.
const PAIRS: usize = 1 << 15;

/// A side and the two ends of its move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MoveKey(u32);

/// One thread's success rates: of each move, and of each move as the reply to another.
pub(super) struct History {
    /// The number of bits in the board's layout.
    width: u32,
    /// The rates of the pairs, followed by those of the single moves.
    rates: Pages<i16>,
}

impl History {
    /// The memory of a history for a board of so many bits.
    pub(super) fn bytes_for(width: usize) -> usize {
        (PAIRS + 2 * width * width) * size_of::<i16>()
    }

    pub(super) fn new(width: usize) -> Result<Self> {
        Ok(Self { width: width as u32, rates: Pages::zeroed(Self::bytes_for(width) / size_of::<i16>())? })
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&*self.rates) as u64
    }

    pub(super) fn clear(&mut self) {
        self.rates.fill(0);
    }

    #[inline(always)]
    pub(super) fn key<const N: usize>(&self, side: Colour, played: &BitMove<N>) -> MoveKey {
        MoveKey((u32::from(played.from) * self.width + u32::from(played.to)) * 2 + side as u32)
    }

    #[inline(always)]
    fn pair_index(previous: MoveKey, played: MoveKey) -> usize {
        ((previous.0.wrapping_mul(0x9E37_79B9) >> 17) + played.0) as usize % PAIRS
    }

    /// The sum of the two rates of `played` as a reply to `previous`.
    #[inline(always)]
    pub(super) fn rate(&self, previous: MoveKey, played: MoveKey) -> i32 {
        i32::from(self.rates[PAIRS + played.0 as usize]) + i32::from(self.rates[Self::pair_index(previous, played)])
    }

    /// Moves both rates a small step towards the new result.
    #[inline(always)]
    pub(super) fn record(&mut self, previous: MoveKey, played: MoveKey, succeeded: bool) {
        let goal = if succeeded { FULL_RATE } else { -FULL_RATE };
        let approach = |rate: &mut i16, shift: u32| *rate += ((goal - i32::from(*rate)) >> shift) as i16;
        approach(&mut self.rates[PAIRS + played.0 as usize], 5);
        approach(&mut self.rates[Self::pair_index(previous, played)], 4);
    }
}
