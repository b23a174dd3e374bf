//! A node of the perft tree: a position with a weight.

use fearless_simd::prelude::*;

use super::stack::{Packed, Record, Stack};
use crate::draughts::bits::{Bitboard, Lanes, Vector};
use crate::draughts::movegen::BitPosition;
use crate::draughts::movegen::constants::Constants;
use crate::draughts::variant::Colour;

/// A node's extra word holds the position's king move counters in its low half, and the weight in its high half.
const WEIGHT_SHIFT: u32 = 32;
const COUNTERS_MASK: u64 = (1 << WEIGHT_SHIFT) - 1;

/// A position, or one in each lane, with a 32-bit *weight*: how often each leaf below it counts.
#[derive(Clone, Copy)]
pub(crate) struct Node<const N: usize, L = u64> {
    pub position: BitPosition<N, L>,
    /// The weight stays in the high half, so that packing the node needs no shift.
    shifted_weight: L,
}

/// One set of squares in each lane of a vector.
pub(super) type LaneSquares<const N: usize, S> = Bitboard<N, Vector<S>>;
/// One position in each lane.
pub(super) type LanePositions<const N: usize, S> = BitPosition<N, Vector<S>>;
/// One node in each lane.
pub(super) type LaneNodes<const N: usize, S> = Node<N, Vector<S>>;

pub(super) type NodeStack<'a, const N: usize> = Stack<'a, N, Node<N>>;

impl<const N: usize> Node<N> {
    #[inline(always)]
    pub(crate) fn new(position: BitPosition<N>, weight: u32) -> Self {
        Self { position, shifted_weight: u64::from(weight) << WEIGHT_SHIFT }
    }

    #[inline(always)]
    pub(crate) fn weight(&self) -> u32 {
        (self.shifted_weight >> WEIGHT_SHIFT) as u32
    }
}

impl<const N: usize, L: Lanes> Node<N, L> {
    /// The node of another position with the same weight, such as a successor.
    #[inline(always)]
    pub(super) fn with_position(&self, position: BitPosition<N, L>) -> Self {
        Self { position, shifted_weight: self.shifted_weight }
    }
}

impl<const N: usize, S: Simd> LaneNodes<N, S> {
    /// `counts`, which are below 2^32, times the weights.
    #[inline(always)]
    pub(super) fn weighted(&self, counts: Vector<S>) -> Vector<S> {
        counts.times(self.shifted_weight.down(WEIGHT_SHIFT))
    }
}

impl<const N: usize> NodeStack<'_, N> {
    /// As [`load`](Self::load), with the mover as a constant if `C` has one.
    #[inline(always)]
    pub(super) fn load_nodes<S: Simd, C: Constants>(&self, simd: S, index: usize) -> LaneNodes<N, S> {
        let mut nodes = self.load(simd, index);
        nodes.position.mover = C::mover(self.mover);
        nodes
    }

    /// The weight of each node, by its index.
    #[inline(always)]
    pub(super) fn weights(&self) -> impl Fn(usize) -> u32 {
        let extras = self.extras();
        move |index| (extras[index] >> WEIGHT_SHIFT) as u32
    }
}

impl<const N: usize> Record<N> for Node<N> {
    type In<L: Lanes> = Node<N, L>;

    #[inline(always)]
    fn pack<L: Lanes>(Node { position, shifted_weight }: Node<N, L>) -> Packed<N, L> {
        Packed {
            sets: [position.own, position.opponent, position.kings],
            extra: position.king_moves.or(shifted_weight),
        }
    }

    #[inline(always)]
    fn unpack<L: Lanes>(Packed { sets: [own, opponent, kings], extra }: Packed<N, L>, mover: Colour) -> Node<N, L> {
        let mask = extra.splat(COUNTERS_MASK);
        let position = BitPosition { own, opponent, kings, king_moves: extra.and(mask), mover };
        Node { position, shifted_weight: extra.without(mask) }
    }
}
