//! Making the successors of a block of nodes.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::buckets::{Buckets, Captures, push_captures};
use super::make_short_captures::expand_man_captures;
use super::node::{LaneNodes, LaneSquares, Node, NodeStack};
use super::quiet_replies::{Destinations, count_replies};
use super::ranking::CaptureGroup;
use super::stack::Writer;
use crate::Result;
use crate::draughts::bits::{Lanes, Vector, both_ways};
use crate::draughts::movegen::constants::Constants;
use crate::draughts::movegen::{BitMove, Generator, MAX_AXES, QUIET_AXES, Spec};
use crate::runtime::vectorized;

/// What becomes of the successors of a block.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Successors {
    /// All are made.
    Made,
    /// Only their moves will be counted, which for some needs no making.
    Counted,
}

/// Appends the successors of the `block` of `stack` to `next`. Each keeps its parent's weight.
///
/// Returns the weighted moves of those successors that were counted instead.
pub(super) fn expand<'a, const N: usize, S: Simd, C: Constants>(
    simd: S,
    generator: &Generator<'_, N>,
    (stack, block): (&NodeStack<'a, N>, Range<usize>),
    (next, successors): (&mut NodeStack<'a, N>, Successors),
    buckets: &mut Buckets<'a, N>,
) -> Result<u64> {
    let spec = generator.spec;
    buckets.restart(stack.mover, block.len())?;
    next.mover = stack.mover.opponent();
    let leaves = vectorized!(simd, expand_simple::<N, S, C>(simd, spec, (stack, block), (next, successors), buckets))?;
    match spec.capture_axes().len() {
        QUIET_AXES => expand_man_captures::<N, S, C, QUIET_AXES>(simd, spec, buckets, next),
        _ => expand_man_captures::<N, S, C, MAX_AXES>(simd, spec, buckets, next),
    }?;
    buckets
        .settle_the_rest::<S, C::ForEitherSide>(simd, generator, &mut |captures| play_captures(spec, captures, next))?;
    Ok(leaves)
}

fn play_captures<const N: usize>(spec: &Spec<N>, captures: Captures<'_, N>, next: &mut NodeStack<'_, N>) -> Result<()> {
    next.reserve(match captures {
        Captures::OfBlock(_, ranking) => ranking.legal().map(|group| group.count as usize).sum(),
        Captures::OfNode(_, captures) => captures.len(),
    })?;
    let mut next = next.writer();
    match captures {
        Captures::OfBlock(parents, ranking) => {
            for &CaptureGroup { parent, from, was_crowned, captured, landings, .. } in ranking.legal() {
                let node = parents.get(parent);
                let crowning_row = spec.crowning_rows[node.position.mover as usize];
                for to in landings.bits() {
                    let crowns = was_crowned | (crowning_row.has(to) & !node.position.kings.has(from));
                    next.push(node.with_position(spec.play(&node.position, &BitMove { captured, from, to, crowns })));
                }
            }
        }
        Captures::OfNode(node, captures) => {
            captures.iter().for_each(|capture| next.push(node.with_position(spec.play(&node.position, capture))));
        }
    }
    Ok(())
}

/// Expands the nodes that have only quiet moves or single jumps by men, and puts the others into their buckets.
#[inline(always)]
fn expand_simple<const N: usize, S: Simd, C: Constants>(
    simd: S,
    spec: &Spec<N>,
    (stack, block): (&NodeStack<'_, N>, Range<usize>),
    (next, successors): (&mut NodeStack<'_, N>, Successors),
    buckets: &mut Buckets<'_, N>,
) -> Result<u64> {
    let spec = C::spec(spec);
    let (mut man_captures, mut king_captures) = (buckets.man_captures.writer(), buckets.king_captures.writer());
    let (mut quiet, mut moves) = (buckets.quiet.writer(), Vector::new(simd, 0));
    for index in block.step_by(Vector::<S>::LANES) {
        let mut nodes = stack.load_nodes::<S, C>(simd, index);
        nodes.position = spec.in_play(nodes.position);
        let kinds = spec.classify(&nodes.position);
        push_captures(nodes, (kinds.man_captures, &mut man_captures), (kinds.king_captures, &mut king_captures));
        quiet.push_lanes(nodes, kinds.man_captures.or(kinds.king_captures).is_zero().occupied());
        moves = moves.plus(kinds.moves);
    }
    drop((quiet, man_captures));
    next.reserve(moves.0.reduce_sum() as usize)?;
    let (mut next, mut leaves) = (next.writer(), Vector::new(simd, 0));
    for index in buckets.quiet.vectors::<S>() {
        let nodes = buckets.quiet.load_nodes::<S, C>(simd, index);
        let mut counted = [[nodes.position.own.cleared(); 2]; QUIET_AXES];
        if successors == Successors::Counted {
            let replies;
            (counted, replies) = count_replies(spec, &nodes.position);
            leaves = leaves.plus(nodes.weighted(replies));
        }
        move_men(spec, &nodes, &counted, &mut next);
        move_kings(spec, &nodes, &counted, &mut next);
    }
    let mut long_man_captures = buckets.long_man_captures.writer();
    for index in buckets.man_captures.vectors::<S>() {
        let nodes = buckets.man_captures.load_nodes::<S, C>(simd, index);
        let jumps = spec.first_jumps(&nodes.position);
        long_man_captures.push_lanes(nodes, jumps.need_search.occupied());
        for axis in spec.capture_axes() {
            jump_once(spec, &nodes, jumps.victims[axis].only_if(jumps.need_search.is_zero()), axis, &mut next);
        }
    }
    Ok(leaves.0.reduce_sum())
}

/// Makes the men's single jumps over `victims` along `axis`.
#[inline(always)]
fn jump_once<const N: usize, S: Simd>(
    spec: &Spec<N>,
    nodes: &LaneNodes<N, S>,
    mut victims: LaneSquares<N, S>,
    axis: usize,
    next: &mut Writer<'_, N, Node<N>>,
) {
    let (positions, shift) = (&nodes.position, spec.shifts[axis]);
    // Pushing nothing is cheaper than a branch that guesses whether there is a first jump.
    loop {
        let victim = victims.lowest();
        let ends = victim.shifted(shift, false) | victim.shifted(shift, true);
        let (from, to) = (ends & positions.own, ends - positions.own);
        let king = to.within(&spec.crowning_rows[positions.mover as usize]);
        let successors = spec.successor(positions, [from, to], victim, king, positions.king_moves.splat(0));
        next.push_lanes(nodes.with_position(successors), victims.folded().occupied());
        victims ^= victim;
        if !victims.any() {
            break;
        }
    }
}

#[inline(always)]
fn move_men<const N: usize, S: Simd>(
    spec: &Spec<N>,
    nodes: &LaneNodes<N, S>,
    counted: &Destinations<N, S>,
    next: &mut Writer<'_, N, Node<N>>,
) {
    let positions = &nodes.position;
    let side = positions.mover as usize;
    let (men, empty) = (positions.own_men(), spec.empty_squares(positions));
    let (none, no_king_moves) = (empty.cleared(), positions.king_moves.splat(0));
    for (axis, counted) in counted.iter().enumerate() {
        both_ways!(down => {
            let mut destinations = spec.step(&spec.men[side], men, empty, (axis, down)) - counted[down as usize];
            while destinations.any() {
                let to = destinations.lowest();
                let (from, king) = (to.shifted(spec.shifts[axis], !down), to.within(&spec.crowning_rows[side]));
                let successors = spec.successor(positions, [from, to], none, king, no_king_moves);
                next.push_lanes(nodes.with_position(successors), destinations.folded().occupied());
                destinations ^= to;
            }
        });
    }
}

#[inline(always)]
fn move_kings<const N: usize, S: Simd>(
    spec: &Spec<N>,
    nodes: &LaneNodes<N, S>,
    counted: &Destinations<N, S>,
    next: &mut Writer<'_, N, Node<N>>,
) {
    let positions = &nodes.position;
    let (mut kings, empty) = (spec.movable_kings(positions), spec.empty_squares(positions));
    while kings.any() {
        let from = kings.lowest();
        kings ^= from;
        let mut destinations = empty.cleared();
        for (axis, counted) in counted.iter().enumerate() {
            both_ways!(down => {
                destinations |= spec.king_reach(from, empty, (axis, down)) - counted[down as usize];
            });
        }
        while destinations.any() {
            let to = destinations.lowest();
            let successors = spec.successor(
                positions,
                [from, to],
                empty.cleared(),
                to,
                spec.king_move_count_after(positions, from, to),
            );
            next.push_lanes(nodes.with_position(successors), destinations.folded().occupied());
            destinations ^= to;
        }
    }
}
