//! Which quiet moves have been good lately.

use crate::Result;
use crate::draughts::Colour;
use crate::draughts::position::BitMove;
use crate::runtime::Pages;

const LIMIT: i32 = 1 << 14;
/// The table of replies is hashed, so that its size does not grow with the board.
const REPLIES: usize = 1 << 15;

/// A side and the two ends of its move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MoveKey(u32);

/// One thread's success rates: of each move, and of each move as the reply to another.
pub(super) struct History {
    width: u32,
    /// The replies, then the moves.
    rates: Pages<i16>,
}

impl History {
    /// The memory of a history for a board of so many bits.
    pub(super) fn bytes(width: usize) -> usize {
        (REPLIES + 2 * width * width) * size_of::<i16>()
    }

    pub(super) fn new(width: usize) -> Result<Self> {
        Ok(Self { width: width as u32, rates: Pages::zeroed(Self::bytes(width) / size_of::<i16>())? })
    }

    pub(super) fn clear(&mut self) {
        self.rates.fill(0);
    }

    #[inline(always)]
    pub(super) fn key<const N: usize>(&self, side: Colour, played: &BitMove<N>) -> MoveKey {
        MoveKey((u32::from(played.from) * self.width + u32::from(played.to)) * 2 + side as u32)
    }

    #[inline(always)]
    fn reply(previous: MoveKey, played: MoveKey) -> usize {
        ((previous.0.wrapping_mul(0x9E37_79B9) >> 17) + played.0) as usize % REPLIES
    }

    /// From `-2 * LIMIT` for a move that always fails to `2 * LIMIT`.
    #[inline(always)]
    pub(super) fn merit(&self, previous: MoveKey, played: MoveKey) -> i32 {
        i32::from(self.rates[REPLIES + played.0 as usize]) + i32::from(self.rates[Self::reply(previous, played)])
    }

    #[inline(always)]
    pub(super) fn record(&mut self, previous: MoveKey, played: MoveKey, succeeded: bool) {
        let goal = if succeeded { LIMIT } else { -LIMIT };
        let approach = |rate: &mut i16, slowness: u32| *rate += ((goal - i32::from(*rate)) >> slowness) as i16;
        approach(&mut self.rates[REPLIES + played.0 as usize], 5);
        approach(&mut self.rates[Self::reply(previous, played)], 4);
    }
}
