//! The first look at a vector of positions: who can capture, and how many quiet moves there are if nobody can.

use fearless_simd::prelude::*;

use super::queue::{Positions, Queue, Writer};
use crate::Result;
use crate::draughts::bits::{Bitboard, Lanes, Vector, both_ways};
use crate::draughts::movegen::{Generator, MoveList};
use crate::draughts::position::{BitMove, Position};
use crate::draughts::rules::Colour;
use crate::draughts::spec::{QUIET_AXES, Spec, direction};

pub(super) type Squares<const N: usize, S> = Bitboard<N, Vector<S>>;

pub(super) struct Survey<S: Simd> {
    /// Not zero where a man can capture.
    pub man_captures: Vector<S>,
    /// Not zero where a king can capture.
    pub king_captures: Vector<S>,
    pub quiet_moves: Vector<S>,
}

impl<S: Simd> Survey<S> {
    /// Queues the `positions` in which only men can capture, and those in which a king can.
    #[inline(always)]
    pub(super) fn sort<const N: usize>(
        &self,
        positions: Positions<N, S>,
        by_men: &mut Writer<'_, N>,
        by_kings: &mut Writer<'_, N>,
    ) {
        let by_king = self.king_captures.occupied();
        by_men.push_lanes(positions, self.man_captures.occupied() & !by_king);
        if positions.own_kings().any() {
            by_kings.push_lanes(positions, by_king);
        }
    }
}

/// The positions of a block, sorted by how hard they are, so that a vector holds only one kind.
pub(super) struct Sorted<const N: usize> {
    pub quiet: Queue<N>,
    pub man_captures: Queue<N>,
    pub king_captures: Queue<N>,
    /// Between the two passes of the chains.
    pub longer: Queue<N>,
    /// After both.
    pub doubtful: Queue<N>,
    moves: MoveList<N>,
}

impl<const N: usize> Sorted<N> {
    pub(super) fn new() -> Self {
        Self {
            quiet: Queue::new(),
            man_captures: Queue::new(),
            king_captures: Queue::new(),
            longer: Queue::new(),
            doubtful: Queue::new(),
            moves: MoveList::new(),
        }
    }

    /// Empties the queues for a block of `len` positions.
    pub(super) fn restart(&mut self, mover: Colour, len: usize) -> Result<()> {
        for queue in
            [&mut self.quiet, &mut self.man_captures, &mut self.king_captures, &mut self.longer, &mut self.doubtful]
        {
            queue.truncate(0);
            queue.reserve(len)?;
            queue.mover = mover;
        }
        Ok(())
    }

    /// Shows `visit` each position that the lanes have not settled, with its captures.
    #[inline]
    pub(super) fn list_the_rest(
        &mut self,
        generator: &Generator<'_, N>,
        mut visit: impl FnMut(&Position<N>, &[BitMove<N>]) -> Result<()>,
    ) -> Result<()> {
        for queue in [&self.man_captures, &self.king_captures, &self.doubtful] {
            for position in (0..queue.len()).map(|index| queue.get(index)) {
                self.moves.clear();
                generator.generate(&position, &mut self.moves)?;
                visit(&position, &self.moves)?;
            }
        }
        Ok(())
    }
}

impl<const N: usize> Spec<N> {
    /// `seeds`, which are `empty`, and the `empty` squares in a row beyond each.
    #[inline(always)]
    pub(super) fn spread<L: Lanes>(
        &self,
        seeds: Bitboard<N, L>,
        empty: Bitboard<N, L>,
        way: (usize, bool),
    ) -> Bitboard<N, L> {
        let (shift, down) = (self.shifts[way.0], way.1);
        let open = empty.within(&self.kings.steps[direction(way.0, down)]);
        let open_twice = open & open.shifted(shift, down);
        let mut reached = seeds | (seeds.shifted(shift, down) & open);
        // A seed is itself one step from a piece.
        for _ in 0..self.longest_slide.saturating_sub(1) / 2 {
            reached |= reached.shifted(2 * shift, down) & open_twice;
        }
        reached
    }

    #[inline(always)]
    pub(super) fn survey<S: Simd>(&self, positions: &Positions<N, S>) -> Survey<S> {
        let (men, kings, empty) = (positions.own_men(), positions.own_kings(), self.empty_squares(positions));
        let reach = &self.men[positions.mover as usize];
        let man_captures = (men & self.short_launches(reach, self.prey_of_men(positions), empty)).folded();
        let mut quiet_moves = man_captures.splat(0);
        for axis in 0..QUIET_AXES {
            both_ways!(down => {
                if reach.steps[direction(axis, down)].any() {
                    quiet_moves = quiet_moves.plus(self.step(reach, men, empty, (axis, down)).count());
                }
            });
        }
        let mut attacked = empty.cleared();
        if kings.any() {
            let free_kings = self.free_kings(positions);
            let some_are_held = self.rules.king_move_limit && (kings - free_kings).any();
            for axis in self.capture_axes() {
                both_ways!(down => {
                    let way = (axis, down);
                    let mut reached = self.king_reach(kings, empty, way);
                    let launches = if self.kings_fly() { kings | reached } else { kings };
                    attacked |= launches.shifted(self.shifts[axis], down) & self.exposed(&self.kings, positions.opponent, empty, way);
                    if axis < QUIET_AXES {
                        if some_are_held {
                            reached = self.king_reach(free_kings, empty, way);
                        }
                        quiet_moves = quiet_moves.plus(reached.count());
                    }
                });
            }
        }
        Survey { man_captures, king_captures: attacked.folded(), quiet_moves }
    }

    /// Where `kings` can go one way. Each king blocks the others, so no square is reached twice.
    #[inline(always)]
    pub(super) fn king_reach<L: Lanes>(
        &self,
        kings: Bitboard<N, L>,
        empty: Bitboard<N, L>,
        way: (usize, bool),
    ) -> Bitboard<N, L> {
        let first = self.step(&self.kings, kings, empty, way);
        if self.kings_fly() { self.spread(first, empty, way) } else { first }
    }
}
