//! Making the successors of a block of positions.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::endings::Ending;
use super::queue::{Positions, Queue, Writer};
use super::retrace::expand_man_captures;
use super::sorted::{Settled, Sorted};
use crate::Result;
use crate::draughts::bits::{Lanes, Vector, both_ways};
use crate::draughts::movegen::Generator;
use crate::draughts::position::BitMove;
use crate::draughts::spec::{MAX_AXES, QUIET_AXES, Spec};

/// Appends the successors of the `block` of `queue` to `next`. Each keeps its parent's tag.
pub(super) fn expand<const N: usize, S: Simd>(
    simd: S,
    generator: &Generator<'_, N>,
    (queue, block): (&Queue<N>, Range<usize>),
    next: &mut Queue<N>,
    sorted: &mut Sorted<N>,
) -> Result<()> {
    let spec = generator.spec;
    sorted.restart(queue.mover, block.len())?;
    next.mover = queue.mover.opponent();
    expand_quiet(simd, spec, queue, block, next, sorted)?;
    match spec.capture_axes().len() {
        QUIET_AXES => expand_man_captures::<N, S, QUIET_AXES>(simd, spec, sorted, next),
        _ => expand_man_captures::<N, S, MAX_AXES>(simd, spec, sorted, next),
    }?;
    sorted.settle_the_rest(simd, generator, &mut |settled| play_captures(generator, settled, next))
}

fn play_captures<const N: usize>(
    generator: &Generator<'_, N>,
    settled: Settled<'_, N>,
    next: &mut Queue<N>,
) -> Result<()> {
    /// More successors than ordinary positions ever queue up.
    const UNUSUALLY_MANY: usize = 1 << 16;
    let spec = generator.spec;
    let count = match settled {
        Settled::Block(_, endings) => endings.legal().map(|ending| ending.count as usize).sum(),
        Settled::One(_, captures) => captures.len(),
    };
    if next.len() + count > UNUSUALLY_MANY {
        generator.watch.permit((3 * (next.len() + count) * Queue::<N>::BYTES_PER_POSITION) as u64)?;
    }
    next.reserve(count)?;
    let mut next = next.writer();
    match settled {
        Settled::Block(parents, endings) => {
            for &Ending { parent, from, was_crowned, captured, landings, .. } in endings.legal() {
                let position = parents.get(parent);
                let crowning_row = spec.crowning_rows[position.mover as usize];
                for to in landings.bits() {
                    let crowns = was_crowned | (crowning_row.has(to) & !position.kings.has(from));
                    next.push(spec.play(&position, &BitMove { captured, from, to, crowns }));
                }
            }
        }
        Settled::One(position, captures) => captures.iter().for_each(|capture| next.push(spec.play(position, capture))),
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
    sorted: &mut Sorted<N>,
) -> Result<()> {
    let (mut man_captures, mut king_captures) = (sorted.man_captures.writer(), sorted.king_captures.writer());
    let (mut quiet, mut moves) = (sorted.quiet.writer(), Vector::new(simd, 0));
    for index in block.step_by(Vector::<S>::LANES) {
        let positions = spec.in_play(queue.load(simd, index));
        let survey = spec.survey(&positions);
        let can_capture = survey.man_captures.or(survey.king_captures);
        survey.sort(positions, &mut man_captures, &mut king_captures);
        quiet.push_lanes(positions, can_capture.is_zero().occupied());
        moves = moves.plus(survey.quiet_moves);
    }
    drop(quiet);
    next.reserve(moves.0.reduce_sum() as usize)?;
    let mut next = next.writer();
    for index in sorted.quiet.top(usize::MAX).step_by(Vector::<S>::LANES) {
        let positions = sorted.quiet.load(simd, index);
        move_men(spec, &positions, &mut next);
        move_kings(spec, &positions, &mut next);
    }
    Ok(())
}

#[inline(always)]
fn move_men<const N: usize, S: Simd>(spec: &Spec<N>, positions: &Positions<N, S>, next: &mut Writer<'_, N>) {
    let side = positions.mover as usize;
    let (men, empty) = (positions.own_men(), spec.empty_squares(positions));
    let (none, no_streak) = (empty.cleared(), positions.streaks.splat(0));
    for axis in 0..QUIET_AXES {
        both_ways!(down => {
            let mut destinations = spec.step(&spec.men[side], men, empty, (axis, down));
            while destinations.any() {
                let to = destinations.lowest();
                let (from, king) = (to.shifted(spec.shifts[axis], !down), to.within(&spec.crowning_rows[side]));
                let successors = spec.successor(positions, [from, to], none, king, no_streak);
                next.push_lanes(successors, destinations.folded().occupied());
                destinations ^= to;
            }
        });
    }
}

#[inline(always)]
fn move_kings<const N: usize, S: Simd>(spec: &Spec<N>, positions: &Positions<N, S>, next: &mut Writer<'_, N>) {
    let (mut kings, empty) = (spec.free_kings(positions), spec.empty_squares(positions));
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
