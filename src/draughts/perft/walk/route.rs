//! The route of a capture while `long_captures` follows it, and when it has ended.

use super::stack::{Packed, Record, Stack};
use crate::draughts::bits::{Bit, Bitboard, Lanes};
use crate::draughts::variant::Colour;

/// A capture that may still go on, or one in each lane.
#[derive(Clone, Copy)]
pub(super) struct OpenRoute<const N: usize, L = u64> {
    /// The square right behind the last victim, or the piece's own square before the first jump.
    pub behind: Bitboard<N, L>,
    /// The pieces that it may still take.
    pub capturable: Bitboard<N, L>,
    /// The squares that it may cross and land on.
    pub empty: Bitboard<N, L>,
    pub label: Label<L>,
}

/// A capture that cannot go on, or one in each lane.
#[derive(Clone, Copy)]
pub(super) struct FinishedRoute<const N: usize, L = u64> {
    /// The squares on which it may end. Only a flying king has more than one.
    pub landings: Bitboard<N, L>,
    /// The pieces that it was allowed to take, but did not.
    pub capturable: Bitboard<N, L>,
    /// The square right behind the last victim.
    pub behind: Bitboard<N, L>,
    pub label: Label<L>,
}

pub(super) type OpenRoutes<'a, const N: usize> = Stack<'a, N, OpenRoute<N>>;
pub(super) type FinishedRoutes<'a, const N: usize> = Stack<'a, N, FinishedRoute<N>>;

/// Whose capture a route is, and how long it is, in one word.
///
/// The low 32 bits are the index of its *parent*: the node in which it is played. The other fields follow.
#[derive(Clone, Copy)]
pub(super) struct Label<L = u64>(pub L);

const FROM_SHIFT: u32 = 32;
const BY_KING: u64 = 1 << 48;
const WAS_CROWNED: u64 = 1 << 49;
const JUMPS_SHIFT: u32 = 50;

impl<L: Lanes> Label<L> {
    /// The label of a route with no jump yet, which [`starting_on`](Self::starting_on) completes.
    #[inline(always)]
    pub(super) fn new(parent: L, by_king: bool) -> Self {
        Self(parent.or(parent.splat(if by_king { BY_KING } else { 0 })))
    }

    #[inline(always)]
    pub(super) fn starting_on(self, from: L) -> Self {
        Self(self.0.or(from.up(FROM_SHIFT)))
    }

    #[inline(always)]
    pub(super) fn after_jump(self) -> Self {
        Self(self.0.plus(self.0.splat(1 << JUMPS_SHIFT)))
    }

    #[inline(always)]
    pub(super) fn after_crowning(self) -> Self {
        Self(self.0.or(self.0.splat(WAS_CROWNED)))
    }
}

impl Label {
    #[inline(always)]
    pub(super) fn parent(self) -> usize {
        self.0 as u32 as usize
    }

    /// Where the piece stood.
    #[inline(always)]
    pub(super) fn start(self) -> Bit {
        (self.0 >> FROM_SHIFT) as Bit
    }

    /// Whether the piece was a king at the start.
    #[inline(always)]
    pub(super) fn is_by_king(self) -> bool {
        self.0 & BY_KING != 0
    }

    /// Whether a man was crowned in mid-capture, and went on as a king.
    #[inline(always)]
    pub(super) fn was_crowned(self) -> bool {
        self.0 & WAS_CROWNED != 0
    }

    #[inline(always)]
    pub(super) fn jumps(self) -> u32 {
        (self.0 >> JUMPS_SHIFT) as u32
    }
}

impl<const N: usize> Record<N> for OpenRoute<N> {
    type In<L: Lanes> = OpenRoute<N, L>;

    #[inline(always)]
    fn pack<L: Lanes>(route: OpenRoute<N, L>) -> Packed<N, L> {
        Packed { sets: [route.behind, route.capturable, route.empty], extra: route.label.0 }
    }

    #[inline(always)]
    fn unpack<L: Lanes>(
        Packed { sets: [behind, capturable, empty], extra }: Packed<N, L>,
        _: Colour,
    ) -> OpenRoute<N, L> {
        OpenRoute { behind, capturable, empty, label: Label(extra) }
    }
}

impl<const N: usize> Record<N> for FinishedRoute<N> {
    type In<L: Lanes> = FinishedRoute<N, L>;

    #[inline(always)]
    fn pack<L: Lanes>(route: FinishedRoute<N, L>) -> Packed<N, L> {
        Packed { sets: [route.landings, route.capturable, route.behind], extra: route.label.0 }
    }

    #[inline(always)]
    fn unpack<L: Lanes>(Packed { sets, extra }: Packed<N, L>, _: Colour) -> FinishedRoute<N, L> {
        let [landings, capturable, behind] = sets;
        FinishedRoute { landings, capturable, behind, label: Label(extra) }
    }
}
