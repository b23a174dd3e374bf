//! Playing the short captures of men in lanes, by following each of their chains back from its end.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::chains::{Chains, Effort, MOST_ROUNDS, Round, Tally, Ways};
use super::queue::Queue;
use super::sorted::Sorted;
use super::survey::Squares;
use crate::Result;
use crate::draughts::bits::{Lanes, Vector, both_ways};
use crate::draughts::spec::Spec;

/// Expands the positions in which only men can capture, as far as chains settle them.
pub(super) fn expand_man_captures<const N: usize, S: Simd, const AXES: usize>(
    simd: S,
    spec: &Spec<N>,
    sorted: &mut Sorted<N>,
    next: &mut Queue<N>,
) -> Result<()> {
    // On wider boards the ply above the last holds too few of the positions to be worth the code.
    if const { N * AXES <= 4 } {
        expand_chains::<N, S, AXES>(
            simd,
            spec,
            Effort::SingleJumps,
            [&mut sorted.man_captures, &mut sorted.longer],
            next,
        )?;
        expand_chains::<N, S, AXES>(simd, spec, Effort::AllRounds, [&mut sorted.longer, &mut sorted.doubtful], next)?;
    }
    Ok(())
}

/// Empties the first queue: expands its positions, but for those that are left in doubt, which go to the second.
#[simd]
#[inline(never)]
fn expand_chains<const N: usize, S: Simd, const AXES: usize>(
    simd: S,
    spec: &Spec<N>,
    effort: Effort,
    queues: [&mut Queue<N>; 2],
    next: &mut Queue<N>,
) -> Result<()> {
    let [queue, doubtful] = queues;
    let mut doubtful = doubtful.writer();
    for index in queue.top(usize::MAX).step_by(Vector::<S>::LANES) {
        let positions = queue.load(simd, index);
        let mut tally = Tally::new(simd);
        let rounds = Chains::<N, S, AXES, false>::new(spec, &positions).tally(effort, &mut tally);
        let mut is_settled = tally.doubt.is_zero();
        if spec.values.king != spec.values.man {
            // Only a capture that takes men alone has its round's rank.
            is_settled = is_settled.and(takes_no_king(spec, &rounds, positions.kings));
        }
        doubtful.push_lanes(positions, positions.own.folded().without(is_settled).occupied());
        next.reserve(tally.count.0.reduce_sum() as usize)?;
        let mut next = next.writer();
        for last in 0..MOST_ROUNDS {
            let Some(round) = &rounds[last] else { break };
            let mut ends = round.ends;
            let mut is_open = is_settled.and(tally.rank.equals(tally.rank.splat(round.rank.into())));
            loop {
                let (heads, to) = take_one_end(&mut ends, is_open);
                is_open = to.folded().is_not_zero();
                if !is_open.any() {
                    break;
                }
                let (from, captured) = retrace(spec, heads, &rounds[..last]);
                let king = to.within(&spec.crowning_rows[positions.mover as usize]);
                next.push_lanes(
                    spec.successor(&positions, [from, to], captured, king, is_open.splat(0)),
                    is_open.occupied(),
                );
            }
        }
    }
    queue.truncate(0);
    Ok(())
}

#[inline(always)]
fn takes_no_king<const N: usize, S: Simd, const AXES: usize>(
    spec: &Spec<N>,
    rounds: &[Option<Round<N, S, AXES>>],
    kings: Squares<N, S>,
) -> Vector<S> {
    let mut victims = kings.cleared();
    for round in rounds.iter().flatten() {
        for axis in 0..AXES {
            both_ways!(down => {
                victims |= round.behind[axis][down as usize].shifted(spec.shifts[axis], !down);
            });
        }
    }
    (victims & kings).folded().is_zero()
}

/// Removes one square from `ends` in each open lane that has any. Returns it under its direction, and alone.
#[inline(always)]
fn take_one_end<const N: usize, S: Simd, const AXES: usize>(
    ends: &mut Ways<N, S, AXES>,
    is_open: Vector<S>,
) -> (Ways<N, S, AXES>, Squares<N, S>) {
    let (mut heads, mut to, mut is_open) = (*ends, ends[0][0].cleared(), is_open);
    for (head, end) in heads.as_flattened_mut().iter_mut().zip(ends.as_flattened_mut()) {
        *head = end.lowest().only_if(is_open);
        is_open = is_open.and(end.folded().is_zero());
        *end ^= *head;
        to |= *head;
    }
    (heads, to)
}

/// The start and the victims of the capture that ends on `heads` after the `earlier` rounds.
#[inline(always)]
fn retrace<const N: usize, S: Simd, const AXES: usize>(
    spec: &Spec<N>,
    mut heads: Ways<N, S, AXES>,
    mut earlier: &[Option<Round<N, S, AXES>>],
) -> (Squares<N, S>, Squares<N, S>) {
    let mut captured = heads[0][0].cleared();
    loop {
        let mut from = captured.cleared();
        for (heads, shift) in heads.iter_mut().zip(spec.shifts) {
            both_ways!(down => {
                let victim = heads[down as usize].shifted(shift, !down);
                heads[down as usize] = victim.shifted(shift, !down);
                captured |= victim;
                from |= heads[down as usize];
            });
        }
        let [before @ .., Some(round)] = earlier else { return (from, captured) };
        // Only one chain goes on from a square, or the lane is in doubt. None turns straight back.
        for (heads, [up, down]) in heads.iter_mut().zip(round.behind) {
            *heads = [(from - heads[1]) & up, (from - heads[0]) & down];
        }
        earlier = before;
    }
}
