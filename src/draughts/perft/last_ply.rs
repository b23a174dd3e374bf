//! Counting the moves of the positions one ply above the leaves.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::chains::{Chains, Tally};
use super::queue::Queue;
use crate::Result;
use crate::draughts::bits::{Lanes, Vector};
use crate::draughts::movegen::{Generator, MoveList};
use crate::draughts::position::STREAK_BITS;
use crate::draughts::spec::{MAX_AXES, QUIET_AXES, Spec};

/// Sorts positions by how hard they are to count, so that each vector holds positions of one kind.
pub(super) struct LastPly<const N: usize> {
    man_captures: Queue<N>,
    king_captures: Queue<N>,
    doubtful: Queue<N>,
}

/// `counts` times the weights of the positions that have these `streaks`. Both are below 2^32.
#[inline(always)]
fn weighted<S: Simd>(counts: Vector<S>, streaks: Vector<S>) -> Vector<S> {
    Vector(counts.and(counts.splat(u32::MAX.into())).0 * streaks.down(STREAK_BITS).0)
}

impl<const N: usize> LastPly<N> {
    pub(super) fn new() -> Self {
        Self { man_captures: Queue::new(), king_captures: Queue::new(), doubtful: Queue::new() }
    }

    /// The weighted sum of the move counts of a `block` of at most a few thousand positions.
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        generator: &Generator<'_, N>,
        queue: &Queue<N>,
        block: Range<usize>,
        moves: &mut MoveList<N>,
    ) -> Result<u128> {
        let (spec, Self { man_captures, king_captures, doubtful }) = (generator.spec, self);
        for sorted in [&mut *man_captures, king_captures, doubtful] {
            sorted.truncate(0);
            sorted.reserve(block.len())?;
            sorted.mover = queue.mover;
        }
        let mut total = u128::from(count_quiet(simd, spec, queue, block, man_captures, king_captures));
        total += u128::from(match spec.capture_axes().len() {
            QUIET_AXES => {
                count_captures::<N, S, QUIET_AXES, false>(simd, spec, man_captures, doubtful)
                    + count_captures::<N, S, QUIET_AXES, true>(simd, spec, king_captures, doubtful)
            }
            _ => {
                count_captures::<N, S, MAX_AXES, false>(simd, spec, man_captures, doubtful)
                    + count_captures::<N, S, MAX_AXES, true>(simd, spec, king_captures, doubtful)
            }
        });
        for position in (0..doubtful.len()).map(|index| doubtful.get(index)) {
            moves.clear();
            generator.generate(&position, moves)?;
            total += moves.len() as u128 * u128::from(position.streaks >> STREAK_BITS);
        }
        Ok(total)
    }
}

/// Counts the positions without a capture, and queues the others.
#[simd]
#[inline(never)]
fn count_quiet<const N: usize, S: Simd>(
    simd: S,
    spec: &Spec<N>,
    queue: &Queue<N>,
    block: Range<usize>,
    man_captures: &mut Queue<N>,
    king_captures: &mut Queue<N>,
) -> u64 {
    let (mut man_captures, mut king_captures) = (man_captures.writer(), king_captures.writer());
    let mut total = Vector::new(simd, 0);
    for index in block.step_by(Vector::<S>::LANES) {
        let positions = spec.in_play(queue.load(simd, index));
        let survey = spec.survey(&positions);
        let (by_man, by_king) = (survey.man_captures.occupied(), survey.king_captures.occupied());
        let is_quiet = survey.man_captures.or(survey.king_captures).is_zero();
        total = total.plus(weighted(survey.quiet_moves.and(is_quiet), positions.streaks));
        man_captures.push_lanes(positions, by_man & !by_king);
        if positions.own_kings().any() {
            king_captures.push_lanes(positions, by_king);
        }
    }
    total.0.reduce_sum()
}

/// Counts the positions with a capture, and queues those that are left in doubt.
#[simd]
#[inline(never)]
fn count_captures<const N: usize, S: Simd, const AXES: usize, const BY_KINGS: bool>(
    simd: S,
    spec: &Spec<N>,
    queue: &mut Queue<N>,
    doubtful: &mut Queue<N>,
) -> u64 {
    let mut doubtful = doubtful.writer();
    let mut total = Vector::new(simd, 0);
    for index in queue.top(usize::MAX).step_by(Vector::<S>::LANES) {
        let positions = queue.load(simd, index);
        let mut tally = Tally::new(simd);
        if positions.own_men().any() {
            Chains::<N, S, AXES, false>::new(spec, &positions).tally(&mut tally);
        }
        if BY_KINGS {
            Chains::<N, S, AXES, true>::new(spec, &positions).tally(&mut tally);
        }
        total = total.plus(weighted(tally.count.and(tally.doubt.is_zero()), positions.streaks));
        doubtful.push_lanes(positions, tally.doubt.occupied());
    }
    total.0.reduce_sum()
}
