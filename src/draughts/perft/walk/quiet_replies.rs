//! Counting the replies to quiet moves without making those moves.
//!
//! Suppose that the mover passed. If the opponent then has no capture, most quiet moves leave it none, and change its
//! number of moves only by the steps into the two squares that they empty and fill. So the leaves below all such moves
//! of one direction come from a few counts of bits. The other moves are made as usual.

use fearless_simd::prelude::*;

use super::node::{LanePositions, LaneSquares};
use crate::draughts::bits::{Lanes, Vector, both_ways, each_axis};
use crate::draughts::movegen::{QUIET_AXES, Spec, direction};

/// The destinations of quiet moves: by axis, then up and down.
pub(super) type Destinations<const N: usize, S> = [[LaneSquares<N, S>; 2]; QUIET_AXES];

/// What the opponent could do if the mover passed.
struct Replies<const N: usize, S: Simd> {
    /// The number of quiet moves.
    count: Vector<S>,
    /// The squares, empty or not, that a man or a short king steps to. Filling or emptying one changes `count` by one.
    steps: LaneSquares<N, S>,
    /// The squares that a piece cannot leave without another change, such as a capture that it allows.
    bad_starts: LaneSquares<N, S>,
    /// The same for arriving, by the direction of the move.
    bad_ends: Destinations<N, S>,
}

impl<const N: usize, S: Simd> Replies<N, S> {
    #[inline(always)]
    fn after_a_pass(spec: &Spec<N>, positions: &LanePositions<N, S>) -> Self {
        let (empty, none) = (spec.empty_squares(positions), positions.own.cleared());
        let passed = &spec.successor(positions, [none, none], none, none, positions.king_moves.splat(0));
        let (men, kings, reach) = (passed.own_men(), passed.own_kings(), &spec.men[passed.mover as usize]);
        let (has_kings, flies) = (kings.any(), spec.rules.kings.fly());
        let (mut count, mut steps, mut bad_ends) = (passed.king_moves.splat(0), none, [[none; 2]; QUIET_AXES]);
        // `contested` squares are seen by a flying king, or stepped to from two sides.
        let (mut contested, mut landings, mut exposed) = (none, none, none);
        each_axis!(axis < spec.capture_axes().len() => {
            both_ways!(down => {
                let (way, shift) = ((axis, down), spec.shifts[axis]);
                let index = direction(axis, down);
                let ahead = men.shifted(shift, down);
                let mut attacked = ahead.within(&reach.jumps[index]);
                let mut stepped = ahead.within(&reach.steps[index]);
                let mut slides = none;
                if has_kings {
                    slides = if flies { spec.king_reach(kings, empty, way) } else { none };
                    let seen = (kings | slides).shifted(shift, down).within(&spec.kings.steps[index]);
                    attacked |= seen.within(&spec.kings.jumps[index]);
                    if flies { contested |= seen } else { stepped |= seen };
                }
                landings |= (attacked & positions.own).shifted(shift, down);
                exposed |= attacked & empty.shifted(shift, !down);
                if axis < QUIET_AXES {
                    // A piece that steps up to an attacker leaves an empty square behind itself.
                    bad_ends[axis][!down as usize] = attacked;
                    if has_kings || reach.steps[index].any() {
                        count = count.plus(((stepped & empty) | slides).count());
                        contested |= steps & stepped;
                        steps |= stepped;
                    }
                }
            });
        });
        let mut exceptions = landings & empty;
        if has_kings && spec.rules.king_move_limit {
            exceptions |= kings - spec.movable_kings(passed);
        }
        if spec.rules.goal.ends_at_first_king() {
            exposed |= exposed.splat(&spec.crowning_rows[positions.mover as usize]);
        }
        for ends in bad_ends.as_flattened_mut() {
            *ends |= exposed | contested;
        }
        let bad_starts = landings | contested | positions.own.only_if(exceptions.folded().is_not_zero());
        Self { count, steps, bad_starts, bad_ends }
    }
}

/// Chooses quiet moves of `positions`, which have no capture. Returns them, and the sum of their numbers of replies.
#[inline(always)]
pub(super) fn count_replies<const N: usize, S: Simd>(
    spec: &Spec<N>,
    positions: &LanePositions<N, S>,
) -> (Destinations<N, S>, Vector<S>) {
    let (replies, empty) = (Replies::after_a_pass(spec, positions), spec.empty_squares(positions));
    let (reach, men) = (&spec.men[positions.mover as usize], positions.own_men() - replies.bad_starts);
    let (mut kings, has_kings) = (empty.cleared(), positions.own_kings().any());
    if has_kings {
        kings = spec.movable_kings(positions) - replies.bad_starts;
        if spec.rules.kings.fly() {
            // The destination of a flying king does not tell where it started.
            kings = kings - replies.steps;
        }
    }
    let zero = replies.count.splat(0);
    let (mut chosen, mut moves, mut gained, mut lost) = ([[empty.cleared(); 2]; QUIET_AXES], zero, zero, zero);
    for (axis, chosen) in chosen.iter_mut().enumerate() {
        both_ways!(down => {
            if has_kings || reach.steps[direction(axis, down)].any() {
                let mut ends = spec.step(reach, men, empty, (axis, down));
                if has_kings {
                    ends |= spec.king_reach(kings, empty, (axis, down));
                }
                ends = ends - replies.bad_ends[axis][down as usize];
                chosen[down as usize] = ends;
                moves = moves.plus(ends.count());
                gained = gained.plus((ends & (replies.steps & positions.own).shifted(spec.shifts[axis], down)).count());
                lost = lost.plus((ends & replies.steps).count());
            }
        });
    }
    (chosen, Vector(moves.times(replies.count).plus(gained).0 - lost.0))
}
