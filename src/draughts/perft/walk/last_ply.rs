//! Bulk counting: the moves of the nodes one ply above the leaves are counted, and never made.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::buckets::{Buckets, Captures, push_captures};
use super::node::NodeStack;
use crate::Result;
use crate::draughts::bits::{Lanes, Vector};
use crate::draughts::movegen::constants::{Constants, may_have_axes};
use crate::draughts::movegen::short_captures::is_compiled;
use crate::draughts::movegen::{Generator, MAX_AXES, QUIET_AXES, Spec};
use crate::runtime::vectorized;

/// The weighted sum of the move counts of a `block` of at most a few thousand nodes.
pub(super) fn count_moves<'a, const N: usize, S: Simd, C: Constants>(
    simd: S,
    generator: &Generator<'_, N>,
    (stack, block): (&NodeStack<'a, N>, Range<usize>),
    buckets: &mut Buckets<'a, N>,
) -> Result<u128> {
    buckets.restart(stack.mover, block.len())?;
    let spec = generator.spec;
    let Buckets { long_man_captures, king_captures, unsettled, .. } = buckets;
    let mut total = u128::from(vectorized!(
        simd,
        count_simple::<N, S, C>(simd, spec, stack, block, long_man_captures, king_captures)
    ));
    total += u128::from(match spec.capture_axes().len() {
        QUIET_AXES => {
            count_bucket::<N, S, C, QUIET_AXES, false>(simd, spec, long_man_captures, unsettled)
                + count_bucket::<N, S, C, QUIET_AXES, true>(simd, spec, king_captures, unsettled)
        }
        _ => {
            count_bucket::<N, S, C, MAX_AXES, false>(simd, spec, long_man_captures, unsettled)
                + count_bucket::<N, S, C, MAX_AXES, true>(simd, spec, king_captures, unsettled)
        }
    });
    buckets.settle_the_rest::<S, C::ForEitherSide>(simd, generator, &mut |captures| {
        total += match captures {
            Captures::OfBlock(parents, ranking) => {
                let weight_of = parents.weights();
                ranking.legal().map(|group| u128::from(group.count) * u128::from(weight_of(group.parent))).sum()
            }
            Captures::OfNode(node, captures) => captures.len() as u128 * u128::from(node.weight()),
        };
        Ok(())
    })?;
    Ok(total)
}

/// Counts the nodes that have only quiet moves or single jumps by men, and puts the others into their buckets.
#[inline(always)]
fn count_simple<const N: usize, S: Simd, C: Constants>(
    simd: S,
    spec: &Spec<N>,
    stack: &NodeStack<'_, N>,
    block: Range<usize>,
    long_man_captures: &mut NodeStack<'_, N>,
    king_captures: &mut NodeStack<'_, N>,
) -> u64 {
    let spec = C::spec(spec);
    let (mut long_man_captures, mut king_captures) = (long_man_captures.writer(), king_captures.writer());
    let mut total = Vector::new(simd, 0);
    for index in block.step_by(Vector::<S>::LANES) {
        let mut nodes = stack.load_nodes::<S, C>(simd, index);
        nodes.position = spec.in_play(nodes.position);
        let kinds = spec.classify(&nodes.position);
        let is_simple = kinds.long_man_captures.or(kinds.king_captures).is_zero();
        total = total.plus(nodes.weighted(kinds.moves.and(is_simple)));
        push_captures(
            nodes,
            (kinds.long_man_captures, &mut long_man_captures),
            (kinds.king_captures, &mut king_captures),
        );
    }
    total.0.reduce_sum()
}

/// Counts the nodes in which a king can capture, or those in which only men can, as far as their captures are short.
fn count_bucket<const N: usize, S: Simd, C: Constants, const AXES: usize, const BY_KINGS: bool>(
    simd: S,
    spec: &Spec<N>,
    bucket: &mut NodeStack<'_, N>,
    unsettled: &mut NodeStack<'_, N>,
) -> u64 {
    if const { is_compiled(N, AXES, BY_KINGS) && may_have_axes::<C>(AXES) } {
        vectorized!(simd, count_short_captures::<N, S, C, AXES, BY_KINGS>(simd, spec, bucket, unsettled))
    } else {
        0
    }
}

/// Empties `bucket`: counts the nodes whose captures are short enough, and moves the others to `unsettled`.
#[inline(always)]
fn count_short_captures<const N: usize, S: Simd, C: Constants, const AXES: usize, const BY_KINGS: bool>(
    simd: S,
    spec: &Spec<N>,
    bucket: &mut NodeStack<'_, N>,
    unsettled: &mut NodeStack<'_, N>,
) -> u64 {
    let (spec, mut unsettled) = (C::spec(spec), unsettled.writer());
    let mut total = Vector::new(simd, 0);
    for index in bucket.vectors::<S>() {
        let nodes = bucket.load_nodes::<S, C>(simd, index);
        let best = spec.count_short_captures::<_, AXES, BY_KINGS>(&nodes.position);
        total = total.plus(nodes.weighted(best.count.and(best.unsettled.is_zero())));
        unsettled.push_lanes(nodes, best.unsettled.occupied());
    }
    bucket.clear();
    total.0.reduce_sum()
}
