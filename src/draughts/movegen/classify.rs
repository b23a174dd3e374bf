//! The first look at a position, or at one in each lane: who can capture, and how many moves there are.
//!
//! Nine positions in ten have only quiet moves, or only single jumps by men. Their moves are counted as sets of
//! squares, with no search. A `way` is a direction, given as its axis and whether it shifts down.

use super::{BitPosition, MAX_AXES, MoveMasks, QUIET_AXES, Spec, direction};
use crate::draughts::bits::{Bitboard, Lanes, both_ways, each_axis};

/// The first jumps of the mover's men.
pub(crate) struct FirstJumps<const N: usize, L> {
    /// By axis. A victim has a man on one side and an empty square on the other, so each stands for one jump.
    pub victims: [Bitboard<N, L>; MAX_AXES],
    /// Not zero where a man can capture.
    pub any: L,
    /// Not zero where these jumps may not be the men's legal captures: one may go on, or outrank another.
    pub need_search: L,
}

/// The kinds of move that a position has.
pub(crate) struct MoveKinds<L> {
    /// Not zero where a man can capture.
    pub man_captures: L,
    /// Not zero where the men's captures need a search.
    pub long_man_captures: L,
    /// Not zero where a king can capture.
    pub king_captures: L,
    /// The number of legal moves, if the two before are zero.
    pub moves: L,
}

impl<const N: usize> Spec<N> {
    /// An occluded fill: `seeds`, which are `empty`, and the `empty` squares in a row beyond each.
    #[inline(always)]
    pub(crate) fn fill<L: Lanes>(
        &self,
        seeds: Bitboard<N, L>,
        empty: Bitboard<N, L>,
        (axis, down): (usize, bool),
    ) -> Bitboard<N, L> {
        let shift = self.shifts[axis];
        let open = empty.within(&self.kings.steps[direction(axis, down)]);
        let open_twice = open & open.shifted(shift, down);
        let mut reached = seeds | (seeds.shifted(shift, down) & open);
        // Each pass goes two steps further. A seed is itself one step from a piece.
        for _ in 0..self.longest_slides[axis].saturating_sub(1) / 2 {
            reached |= reached.shifted(2 * shift, down) & open_twice;
        }
        reached
    }

    /// Where `kings` can go one way. Each king blocks the others, so no square is reached twice.
    #[inline(always)]
    pub(crate) fn king_reach<L: Lanes>(
        &self,
        kings: Bitboard<N, L>,
        empty: Bitboard<N, L>,
        way: (usize, bool),
    ) -> Bitboard<N, L> {
        let first = self.step(&self.kings, kings, empty, way);
        if self.rules.kings.fly() { self.fill(first, empty, way) } else { first }
    }

    /// The squares, empty or not, from which a piece has a jump one way.
    #[inline(always)]
    pub(crate) fn jump_starts<L: Lanes>(
        &self,
        reach: &MoveMasks<N>,
        flies: bool,
        capturable: Bitboard<N, L>,
        empty: Bitboard<N, L>,
        (axis, down): (usize, bool),
    ) -> Bitboard<N, L> {
        let near = self.exposed(reach, capturable, empty, (axis, down)).shifted(self.shifts[axis], !down);
        if !flies {
            return near;
        }
        let run_up = self.fill(near & empty, empty, (axis, !down));
        near | run_up.shifted(self.shifts[axis], !down).within(&self.kings.steps[direction(axis, !down)])
    }

    #[inline(always)]
    pub(crate) fn first_jumps<L: Lanes>(&self, position: &BitPosition<N, L>) -> FirstJumps<N, L> {
        let (men, empty, side) = (position.own_men(), self.empty_squares(position), position.mover as usize);
        let (capturable, none) = (self.victims_of_men(position), empty.cleared());
        let (mut victims, mut all_victims, mut landings, mut starts) = ([none; MAX_AXES], none, none, none);
        for axis in self.capture_axes() {
            let shift = self.shifts[axis];
            both_ways!(down => {
                let exposed = self.exposed(&self.men[side], capturable, empty, (axis, down));
                let jumped = men.shifted(shift, down) & exposed;
                victims[axis] |= jumped;
                landings |= jumped.shifted(shift, down);
                starts |= exposed.shifted(shift, !down);
            });
            all_victims |= victims[axis];
        }
        if self.rules.crowning.goes_on_as_king() {
            starts |= starts.splat(&self.crowning_rows[side]);
        }
        let mut need_search = landings & starts;
        if self.values.king != self.values.man {
            need_search |= all_victims & position.kings;
        }
        FirstJumps { victims, any: all_victims.folded(), need_search: need_search.folded() }
    }

    #[inline(always)]
    pub(crate) fn classify<L: Lanes>(&self, position: &BitPosition<N, L>) -> MoveKinds<L> {
        let (men, kings, empty) = (position.own_men(), position.own_kings(), self.empty_squares(position));
        let (reach, jumps) = (&self.men[position.mover as usize], self.first_jumps(position));
        // By direction. No two pieces reach one square from the same side.
        let mut destinations = [[empty; 2]; QUIET_AXES];
        for (axis, destinations) in destinations.iter_mut().enumerate() {
            both_ways!(down => { destinations[down as usize] = self.step(reach, men, empty, (axis, down)) });
        }
        let (mut attacked, has_kings) = (empty.cleared(), kings.any());
        if has_kings {
            let movable_kings = self.movable_kings(position);
            let some_may_not_move = self.rules.king_move_limit && (kings - movable_kings).any();
            each_axis!(axis < self.capture_axes().len() => {
                both_ways!(down => {
                    let way = (axis, down);
                    let mut reached = self.king_reach(kings, empty, way);
                    let starts = if self.rules.kings.fly() { kings | reached } else { kings };
                    let exposed = self.exposed(&self.kings, position.opponent, empty, way);
                    attacked |= starts.shifted(self.shifts[axis], down) & exposed;
                    if axis < QUIET_AXES {
                        if some_may_not_move {
                            reached = self.king_reach(movable_kings, empty, way);
                        }
                        destinations[axis][down as usize] |= reached;
                    }
                });
            });
        }
        // Counting bits is the dearest step, and a lane needs either its steps or its jumps. So the two share a word.
        let (is_quiet, mut moves) = (jumps.any.is_zero(), jumps.any.splat(0));
        for (axis, [up, down]) in destinations.into_iter().enumerate() {
            let (goes_up, goes_down) = (reach.steps[2 * axis].any(), reach.steps[2 * axis + 1].any());
            let (forward, other) = if goes_up { (up, down) } else { (down, up) };
            moves = moves.plus((forward.only_if(is_quiet) | jumps.victims[axis]).count());
            if has_kings || (goes_up && goes_down) {
                moves = moves.plus(other.count().and(is_quiet));
            }
        }
        for axis in self.capture_axes().skip(QUIET_AXES) {
            moves = moves.plus(jumps.victims[axis].count());
        }
        MoveKinds {
            man_captures: jumps.any,
            long_man_captures: jumps.need_search,
            king_captures: attacked.folded(),
            moves,
        }
    }
}
