//! The first look at a vector of positions: who can capture, and how many quiet moves there are if nobody can.

use fearless_simd::prelude::*;

use super::queue::{Positions, Writer};
use crate::draughts::bits::{Bitboard, Lanes, Vector, both_ways};
use crate::draughts::spec::{QUIET_AXES, Reach, Spec, direction};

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
                    let exposed = self.exposed(&self.kings, positions.opponent, empty, way);
                    attacked |= launches.shifted(self.shifts[axis], down) & exposed;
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

    /// The squares, empty or not, from which a piece has a jump one way.
    #[inline(always)]
    pub(super) fn launches<L: Lanes>(
        &self,
        reach: &Reach<N>,
        flies: bool,
        prey: Bitboard<N, L>,
        empty: Bitboard<N, L>,
        (axis, down): (usize, bool),
    ) -> Bitboard<N, L> {
        let near = self.exposed(reach, prey, empty, (axis, down)).shifted(self.shifts[axis], !down);
        if !flies {
            return near;
        }
        let run_up = self.spread(near & empty, empty, (axis, !down));
        near | run_up.shifted(self.shifts[axis], !down).within(&self.kings.steps[direction(axis, !down)])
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
