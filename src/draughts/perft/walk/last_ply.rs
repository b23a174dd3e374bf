//! Counting the moves of the positions one ply above the leaves.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::chains::{Chains, Effort, Tally, has_chains};
use super::queue::Queue;
use super::sorted::{Settled, Sorted};
use crate::Result;
use crate::draughts::bits::{Lanes, Vector};
use crate::draughts::movegen::Generator;
use crate::draughts::spec::{MAX_AXES, QUIET_AXES, Spec};
use crate::draughts::streaks::TAG_SHIFT;

/// `counts` times the weights of the positions that have these `streaks`. Both are below 2^32.
#[inline(always)]
fn weighted<S: Simd>(counts: Vector<S>, streaks: Vector<S>) -> Vector<S> {
    Vector(counts.and(counts.splat(u32::MAX.into())).0 * streaks.down(TAG_SHIFT).0)
}

/// The weighted sum of the move counts of a `block` of at most a few thousand positions.
pub(super) fn count_moves<const N: usize, S: Simd>(
    simd: S,
    generator: &Generator<'_, N>,
    (queue, block): (&Queue<N>, Range<usize>),
    sorted: &mut Sorted<N>,
) -> Result<u128> {
    sorted.restart(queue.mover, block.len())?;
    let spec = generator.spec;
    let mut total =
        u128::from(count_quiet(simd, spec, queue, block, &mut sorted.man_captures, &mut sorted.king_captures));
    total += u128::from(match spec.capture_axes().len() {
        QUIET_AXES => {
            count_kind::<N, S, QUIET_AXES, false>(simd, spec, sorted)
                + count_kind::<N, S, QUIET_AXES, true>(simd, spec, sorted)
        }
        _ => {
            count_kind::<N, S, MAX_AXES, false>(simd, spec, sorted)
                + count_kind::<N, S, MAX_AXES, true>(simd, spec, sorted)
        }
    });
    let weight = |streaks: u64| u128::from(streaks >> TAG_SHIFT);
    sorted.settle_the_rest(simd, generator, &mut |settled| {
        match settled {
            Settled::Block(parents, endings) => {
                let streaks = parents.streaks();
                total += endings
                    .legal()
                    .map(|ending| u128::from(ending.count) * weight(streaks[ending.parent]))
                    .sum::<u128>();
            }
            Settled::One(position, captures) => total += captures.len() as u128 * weight(position.streaks),
        }
        Ok(())
    })?;
    Ok(total)
}

/// Counts the positions in which a king can capture, or those in which only men can, as far as chains settle them.
fn count_kind<const N: usize, S: Simd, const AXES: usize, const BY_KINGS: bool>(
    simd: S,
    spec: &Spec<N>,
    sorted: &mut Sorted<N>,
) -> u64 {
    if const { has_chains(N, AXES, BY_KINGS) } {
        let Sorted { man_captures, king_captures, longer, doubtful, .. } = sorted;
        let count = |effort, queue: &mut _, rest: &mut _| {
            count_captures::<N, S, AXES, BY_KINGS>(simd, spec, effort, queue, rest)
        };
        match BY_KINGS {
            true => count(Effort::SingleJumps, king_captures, doubtful),
            false => count(Effort::SingleJumps, man_captures, longer) + count(Effort::AllRounds, longer, doubtful),
        }
    } else {
        0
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
        let is_quiet = survey.man_captures.or(survey.king_captures).is_zero();
        total = total.plus(weighted(survey.quiet_moves.and(is_quiet), positions.streaks));
        survey.sort(positions, &mut man_captures, &mut king_captures);
    }
    total.0.reduce_sum()
}

/// Empties `queue`: counts its positions, but for those that are left in doubt.
#[simd]
#[inline(never)]
fn count_captures<const N: usize, S: Simd, const AXES: usize, const BY_KINGS: bool>(
    simd: S,
    spec: &Spec<N>,
    effort: Effort,
    queue: &mut Queue<N>,
    doubtful: &mut Queue<N>,
) -> u64 {
    let mut doubtful = doubtful.writer();
    let mut total = Vector::new(simd, 0);
    for index in queue.top(usize::MAX).step_by(Vector::<S>::LANES) {
        let positions = queue.load(simd, index);
        let mut tally = Tally::new(simd);
        if !BY_KINGS || positions.own_men().any() {
            Chains::<N, S, AXES, false>::new(spec, &positions)
                .tally(if BY_KINGS { Effort::SingleJumps } else { effort }, &mut tally);
        }
        if BY_KINGS {
            Chains::<N, S, AXES, true>::new(spec, &positions).tally(effort, &mut tally);
        }
        total = total.plus(weighted(tally.count.and(tally.doubt.is_zero()), positions.streaks));
        doubtful.push_lanes(positions, tally.doubt.occupied());
    }
    queue.truncate(0);
    total.0.reduce_sum()
}
