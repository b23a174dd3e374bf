//! Making the successors of a block of positions: quiet moves in lanes, captures by the generator.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::queue::{Positions, Queue, Writer};
use crate::Result;
use crate::draughts::bits::{Lanes, Vector, both_ways};
use crate::draughts::movegen::{Generator, MoveList};
use crate::draughts::spec::{QUIET_AXES, Spec};

/// Appends the successors of the `block` of `queue` to `next`. Each keeps its parent's weight.
pub(super) fn expand<const N: usize, S: Simd>(
    simd: S,
    generator: &Generator<'_, N>,
    (queue, block): (&Queue<N>, Range<usize>),
    next: &mut Queue<N>,
    (captures, moves): (&mut Queue<N>, &mut MoveList<N>),
) -> Result<()> {
    captures.truncate(0);
    captures.reserve(block.len())?;
    (captures.mover, next.mover) = (queue.mover, queue.mover.opponent());
    expand_quiet(simd, generator.spec, queue, block, next, captures)?;
    expand_captures(generator, captures, next, moves)
}

#[inline(never)]
fn expand_captures<const N: usize>(
    generator: &Generator<'_, N>,
    captures: &Queue<N>,
    next: &mut Queue<N>,
    moves: &mut MoveList<N>,
) -> Result<()> {
    /// More successors than ordinary positions ever queue up.
    const UNUSUALLY_MANY: usize = 1 << 16;
    for position in (0..captures.len()).map(|index| captures.get(index)) {
        moves.clear();
        generator.generate(&position, moves)?;
        if next.len() + moves.len() > UNUSUALLY_MANY {
            generator.watch.permit((3 * (next.len() + moves.len()) * Queue::<N>::BYTES_PER_POSITION) as u64)?;
        }
        next.reserve(moves.len())?;
        let mut next = next.writer();
        moves.iter().for_each(|capture| next.push(generator.spec.play(&position, capture)));
    }
    Ok(())
}

/// Expands the positions without a capture, and queues the others.
#[simd]
#[inline(never)]
fn expand_quiet<const N: usize, S: Simd>(
    simd: S,
    spec: &Spec<N>,
    queue: &Queue<N>,
    block: Range<usize>,
    next: &mut Queue<N>,
    captures: &mut Queue<N>,
) -> Result<()> {
    let mut captures = captures.writer();
    for index in block.step_by(Vector::<S>::LANES) {
        let positions = spec.in_play(queue.load(simd, index));
        let survey = spec.survey(&positions);
        let can_capture = survey.man_captures.or(survey.king_captures);
        captures.push_lanes(positions, can_capture.occupied());
        next.reserve(survey.quiet_moves.0.reduce_sum() as usize)?;
        let mut next = next.writer();
        move_men(spec, &positions, can_capture.is_zero(), &mut next);
        move_kings(spec, &positions, can_capture.is_zero(), &mut next);
    }
    Ok(())
}

#[inline(always)]
fn move_men<const N: usize, S: Simd>(
    spec: &Spec<N>,
    positions: &Positions<N, S>,
    is_quiet: Vector<S>,
    next: &mut Writer<'_, N>,
) {
    let side = positions.mover as usize;
    let (men, empty) = (positions.own_men().only_if(is_quiet), spec.empty_squares(positions));
    let (none, no_streak) = (empty.cleared(), is_quiet.splat(0));
    for axis in 0..QUIET_AXES {
        both_ways!(down => {
            let mut destinations = spec.step(&spec.men[side], men, empty, (axis, down));
            while destinations.any() {
                let to = destinations.lowest();
                let (from, king) = (to.shifted(spec.shifts[axis], !down), to.within(&spec.crowning_rows[side]));
                next.push_lanes(spec.successor(positions, [from, to], none, king, no_streak), destinations.folded().occupied());
                destinations ^= to;
            }
        });
    }
}

#[inline(always)]
fn move_kings<const N: usize, S: Simd>(
    spec: &Spec<N>,
    positions: &Positions<N, S>,
    is_quiet: Vector<S>,
    next: &mut Writer<'_, N>,
) {
    let (mut kings, empty) = (spec.free_kings(positions).only_if(is_quiet), spec.empty_squares(positions));
    while kings.any() {
        let from = kings.lowest();
        kings ^= from;
        let mut destinations = empty.cleared();
        for axis in 0..QUIET_AXES {
            both_ways!(down => {
                destinations |= spec.king_reach(from, empty, (axis, down));
            });
        }
        while destinations.any() {
            let to = destinations.lowest();
            let successors =
                spec.successor(positions, [from, to], empty.cleared(), to, spec.streak_after(positions, from, to));
            next.push_lanes(successors, destinations.folded().occupied());
            destinations ^= to;
        }
    }
}
