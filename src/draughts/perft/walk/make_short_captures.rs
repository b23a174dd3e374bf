//! Playing the short captures of men in lanes.
//!
//! `short_captures` finds only the squares on which captures end. Each capture is traced back from there through the
//! rounds, which gives its victims and its start.

use fearless_simd::prelude::*;

use super::buckets::Buckets;
use super::node::{LaneSquares, NodeStack};
use crate::Result;
use crate::draughts::bits::{Lanes, Vector, both_ways};
use crate::draughts::movegen::Spec;
use crate::draughts::movegen::constants::{Constants, may_have_axes};
use crate::draughts::movegen::short_captures::{BestCaptures, ByDirection, Jumps, MOST_ROUNDS, Round, ShortCaptures};
use crate::runtime::vectorized;

/// Expands the nodes in which only men can capture, as far as their captures are short.
pub(super) fn expand_man_captures<const N: usize, S: Simd, C: Constants, const AXES: usize>(
    simd: S,
    spec: &Spec<N>,
    buckets: &mut Buckets<'_, N>,
    next: &mut NodeStack<'_, N>,
) -> Result<()> {
    // On wider boards the ply above the last holds too few of the positions to be worth the code.
    if const { N * AXES <= 4 && may_have_axes::<C>(AXES) } {
        let Buckets { long_man_captures, unsettled, .. } = buckets;
        vectorized!(simd, expand_bucket::<N, S, C, AXES>(simd, spec, long_man_captures, unsettled, next))?;
    }
    Ok(())
}

/// Empties `bucket`: expands the nodes whose captures are short enough, and moves the others to `unsettled`.
#[inline(always)]
fn expand_bucket<const N: usize, S: Simd, C: Constants, const AXES: usize>(
    simd: S,
    spec: &Spec<N>,
    bucket: &mut NodeStack<'_, N>,
    unsettled: &mut NodeStack<'_, N>,
    next: &mut NodeStack<'_, N>,
) -> Result<()> {
    let (spec, mut unsettled) = (C::spec(spec), unsettled.writer());
    for index in bucket.vectors::<S>() {
        let nodes = bucket.load_nodes::<S, C>(simd, index);
        let positions = nodes.position;
        let mut best = BestCaptures::new(Vector::new(simd, 0));
        let rounds =
            ShortCaptures::<N, Vector<S>, AXES, false>::new(spec, &positions).count(Jumps::Multiple, &mut best);
        let mut is_settled = best.unsettled.is_zero();
        if spec.values.king != spec.values.man {
            // Only a capture that takes men alone has its round's rank.
            is_settled = is_settled.and(takes_no_king(spec, &rounds, positions.kings));
        }
        unsettled.push_lanes(nodes, positions.own.folded().without(is_settled).occupied());
        next.reserve(best.count.0.reduce_sum() as usize)?;
        let mut next = next.writer();
        for last in 0..MOST_ROUNDS {
            let Some(round) = &rounds[last] else { break };
            let mut ends = round.ends;
            // The lanes that still have a legal capture that ends in this round.
            let mut is_open = is_settled.and(best.rank.equals(best.rank.splat(round.rank.into())));
            loop {
                let (arrivals, to) = take_one_end(&mut ends, is_open);
                is_open = to.folded().is_not_zero();
                if !is_open.any() {
                    break;
                }
                let (from, captured) = trace_back(spec, arrivals, &rounds[..last]);
                let king = to.within(&spec.crowning_rows[positions.mover as usize]);
                next.push_lanes(
                    nodes.with_position(spec.successor(&positions, [from, to], captured, king, is_open.splat(0))),
                    is_open.occupied(),
                );
            }
        }
    }
    bucket.clear();
    Ok(())
}

/// Tests whether no jump of the `rounds` goes over one of the `kings`.
#[inline(always)]
fn takes_no_king<const N: usize, S: Simd, const AXES: usize>(
    spec: &Spec<N>,
    rounds: &[Option<Round<N, Vector<S>, AXES>>],
    kings: LaneSquares<N, S>,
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

/// Removes one square from `ends` in each lane that `is_open` and has any. Returns it twice: under the direction of
/// its last jump, and as a plain set.
#[inline(always)]
fn take_one_end<const N: usize, S: Simd, const AXES: usize>(
    ends: &mut ByDirection<N, Vector<S>, AXES>,
    is_open: Vector<S>,
) -> (ByDirection<N, Vector<S>, AXES>, LaneSquares<N, S>) {
    let (mut arrivals, mut to, mut is_open) = (*ends, ends[0][0].cleared(), is_open);
    for (arrival, end) in arrivals.as_flattened_mut().iter_mut().zip(ends.as_flattened_mut()) {
        *arrival = end.lowest().only_if(is_open);
        is_open = is_open.and(end.folded().is_zero());
        *end ^= *arrival;
        to |= *arrival;
    }
    (arrivals, to)
}

/// The start and the victims of the capture that ends on `arrivals` after the `earlier` rounds.
#[inline(always)]
fn trace_back<const N: usize, S: Simd, const AXES: usize>(
    spec: &Spec<N>,
    mut arrivals: ByDirection<N, Vector<S>, AXES>,
    mut earlier: &[Option<Round<N, Vector<S>, AXES>>],
) -> (LaneSquares<N, S>, LaneSquares<N, S>) {
    let mut captured = arrivals[0][0].cleared();
    loop {
        let mut from = captured.cleared();
        for (arrivals, shift) in arrivals.iter_mut().zip(spec.shifts) {
            both_ways!(down => {
                let victim = arrivals[down as usize].shifted(shift, !down);
                arrivals[down as usize] = victim.shifted(shift, !down);
                captured |= victim;
                from |= arrivals[down as usize];
            });
        }
        let [before @ .., Some(round)] = earlier else { return (from, captured) };
        // In a settled lane only one route goes on from a square, and none turns straight back.
        for (arrivals, [up, down]) in arrivals.iter_mut().zip(round.behind) {
            *arrivals = [(from - arrivals[1]) & up, (from - arrivals[0]) & down];
        }
        earlier = before;
    }
}
