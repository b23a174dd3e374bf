//! Counting the short captures of a vector of positions without listing them.
//!
//! All pieces of one kind jump at once, one jump a round. A short capture cannot come back to its first line, so where
//! it can go on depends only on where it stands: no route needs remembering, and none is a duplicate. The count is the
//! number of landing squares. A lane is left in doubt when a capture is longer than that, when two routes run together,
//! or when a rule looks further back than the last jump. Kings get one round: beyond it a pursuit is faster.

use fearless_simd::prelude::*;

use super::queue::Positions;
use super::survey::Squares;
use crate::draughts::bits::{Lanes, Vector, both_ways};
use crate::draughts::rules::{Crowning, Kings, Removal};
use crate::draughts::spec::{QUIET_AXES, Reach, Spec, direction};

/// The captures of the highest rank so far.
pub(super) struct Tally<S: Simd> {
    pub rank: Vector<S>,
    pub count: Vector<S>,
    /// Not zero where `count` cannot be trusted.
    pub doubt: Vector<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = Vector::new(simd, 0);
        Self { rank: zero, count: zero, doubt: zero }
    }

    #[inline(always)]
    fn offer(&mut self, rank: u32, count: Vector<S>) {
        let rank = count.splat(rank.into()).without(count.is_zero());
        let (is_better, is_worse) = (rank.exceeds(self.rank), self.rank.exceeds(rank));
        self.count = self.count.without(is_better).plus(count.without(is_worse));
        self.rank = is_better.choose(rank, self.rank);
    }
}

/// One set of squares for each direction: by axis, then up and down.
pub(super) type Ways<const N: usize, S, const AXES: usize> = [[Squares<N, S>; 2]; AXES];

/// What one round found, by the direction of its jumps.
#[derive(Clone, Copy)]
pub(super) struct Round<const N: usize, S: Simd, const AXES: usize> {
    /// The squares right behind the victims.
    pub behind: Ways<N, S, AXES>,
    /// The squares on which captures end, if `rank` is the highest.
    pub ends: Ways<N, S, AXES>,
    pub rank: u32,
}

pub(super) const MOST_ROUNDS: usize = 3;

/// Most captures are single jumps. A cheap pass settles those, and a full one gets the rest in full vectors. Stopping
/// when no lane goes on would instead cost a mispredicted branch for each vector.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    SingleJumps,
    AllRounds,
}

/// Whether chains are compiled for this kind of capture. For the widest boards that would be megabytes of code.
pub(super) const fn has_chains(limbs: usize, axes: usize, by_kings: bool) -> bool {
    limbs == 1 || (axes == QUIET_AXES && (limbs == 2 || !by_kings))
}

/// The captures of the men, or of the kings, of a vector of positions.
pub(super) struct Chains<'a, const N: usize, S: Simd, const AXES: usize, const KINGS: bool> {
    spec: &'a Spec<N>,
    positions: &'a Positions<N, S>,
    reach: &'a Reach<N>,
    prey: Squares<N, S>,
    empty: Squares<N, S>,
}

impl<'a, const N: usize, S: Simd, const AXES: usize, const KINGS: bool> Chains<'a, N, S, AXES, KINGS> {
    /// The jumps that cannot meet the first line again: a way back takes four on two axes, and three on more.
    const ROUNDS: u32 = if AXES == QUIET_AXES { MOST_ROUNDS as u32 } else { 2 };

    #[inline(always)]
    pub(super) fn new(spec: &'a Spec<N>, positions: &'a Positions<N, S>) -> Self {
        let (reach, prey) = match KINGS {
            true => (&spec.kings, positions.opponent),
            false => (&spec.men[positions.mover as usize], spec.prey_of_men(positions)),
        };
        Self { spec, positions, reach, prey, empty: spec.empty_squares(positions) }
    }

    #[inline(always)]
    fn flies(&self) -> bool {
        KINGS && self.spec.kings_fly()
    }

    #[inline(always)]
    fn lands_anywhere(&self) -> bool {
        KINGS && self.spec.kings_land_anywhere()
    }

    /// Where a piece may land, of those that go one `way` and have jumped to `first`.
    #[inline(always)]
    fn landings(&self, first: Squares<N, S>, way: (usize, bool)) -> Squares<N, S> {
        if self.lands_anywhere() { self.spec.spread(first, self.empty, way) } else { first }
    }

    /// Adds these pieces' captures to `tally`, and returns the rounds that were played.
    #[inline(always)]
    pub(super) fn tally(&self, effort: Effort, tally: &mut Tally<S>) -> [Option<Round<N, S, AXES>>; MOST_ROUNDS] {
        let mut rounds = [None; MOST_ROUNDS];
        let (spec, none) = (self.spec, self.empty.cleared());
        let pieces = if KINGS { self.positions.own_kings() } else { self.positions.own_men() };
        let mut launches = self.launches(self.empty);
        let mut starts = [[none; 2]; AXES];
        let (mut vacated, mut doubt) = (none, none);
        for axis in 0..AXES {
            both_ways!(down => {
                starts[axis][down as usize] = pieces & launches[axis][down as usize];
                vacated |= starts[axis][down as usize];
            });
        }
        let last_round = if KINGS || effort == Effort::SingleJumps { 1 } else { Self::ROUNDS };
        for round in 1..last_round + 1 {
            let (mut behind, mut landings, mut victims) = (starts, starts, none);
            for axis in 0..AXES {
                if self.flies() && spec.rules.removal == Removal::AtOnceWithReversal {
                    doubt |= starts[axis][0] & starts[axis][1];
                }
                both_ways!(down => {
                    let (way, shift) = ((axis, down), spec.shifts[axis]);
                    let mut from = starts[axis][down as usize];
                    if self.flies() {
                        from |= spec.king_reach(from, self.empty, way);
                    }
                    let jumped = from.shifted(shift, down) - self.empty;
                    let first = jumped.shifted(shift, down);
                    victims |= jumped;
                    behind[axis][down as usize] = first;
                    landings[axis][down as usize] = self.landings(first, way);
                });
            }
            if spec.rules.removal != Removal::AfterMove {
                vacated |= victims;
            }
            if !KINGS && spec.rules.crowning == Crowning::AtOnce {
                doubt |= self.crowned_with_a_jump(&behind, self.empty | vacated);
            }
            if round == Self::ROUNDS {
                // One more jump could pass a square that this capture has emptied.
                launches = self.launches(self.empty | vacated);
            }
            let goes_on = self.go_on(&behind, &landings, &launches, &mut starts, &mut doubt);
            rounds[round as usize - 1] = Some(self.offer_endings(round, &behind, &landings, &launches, tally));
            if round == last_round {
                doubt |= goes_on;
            } else if spec.values.king != spec.values.man {
                doubt |= goes_on.only_if((victims & self.positions.kings).folded().is_not_zero());
            }
        }
        tally.doubt = tally.doubt.or(doubt.folded());
        rounds
    }

    /// The squares, empty or not, from which a jump starts.
    #[inline(always)]
    fn launches(&self, empty: Squares<N, S>) -> Ways<N, S, AXES> {
        let spec = self.spec;
        let mut launches = [[empty; 2]; AXES];
        for (axis, launches) in launches.iter_mut().enumerate() {
            both_ways!(down => {
                let mut squares = spec.launches(self.reach, self.flies(), self.prey, empty, (axis, down));
                if !KINGS && spec.rules.crowning == Crowning::EndsMove {
                    squares = squares - squares.splat(&spec.crowning_rows[self.positions.mover as usize]);
                }
                launches[down as usize] = squares;
            });
        }
        launches
    }

    /// The `landings` on which a man is crowned and, if at most the `empty` squares are free, may go on as a king.
    #[inline(always)]
    fn crowned_with_a_jump(&self, landings: &Ways<N, S, AXES>, empty: Squares<N, S>) -> Squares<N, S> {
        let (spec, mut found) = (self.spec, empty.cleared());
        let mut crowned = *landings;
        for squares in crowned.as_flattened_mut() {
            *squares = squares.within(&spec.crowning_rows[self.positions.mover as usize]);
            found |= *squares;
        }
        if !found.any() || spec.rules.removal == Removal::AtOnceWithReversal {
            return found;
        }
        found = found.cleared();
        for axis in 0..AXES {
            both_ways!(down => {
                let launches = spec.launches(&spec.kings, spec.kings_fly(), self.positions.opponent, empty, (axis, down));
                for (arrival, squares) in crowned.as_flattened().iter().enumerate() {
                    if arrival != direction(axis, !down) {
                        found |= *squares & launches;
                    }
                }
            });
        }
        found
    }

    /// Sets `starts` to the landing squares from which another jump starts, and returns them all.
    #[inline(always)]
    fn go_on(
        &self,
        behind: &Ways<N, S, AXES>,
        landings: &Ways<N, S, AXES>,
        launches: &Ways<N, S, AXES>,
        starts: &mut Ways<N, S, AXES>,
        doubt: &mut Squares<N, S>,
    ) -> Squares<N, S> {
        let none = self.empty.cleared();
        let mut all = none;
        for axis in 0..AXES {
            let (mut turning, mut twice) = (none, none);
            for (other, &[up, down]) in landings.iter().enumerate() {
                if other != axis {
                    twice |= (up & down) | (turning & (up | down));
                    turning |= up | down;
                }
            }
            for way in 0..2 {
                // Going straight on counts once, from the square right behind the victim.
                let (straight, launch) = (behind[axis][way], launches[axis][way]);
                *doubt |= (twice | (turning & straight)) & launch;
                starts[axis][way] = (turning | straight) & launch;
                all |= starts[axis][way];
            }
        }
        all
    }

    /// Offers the captures that end in this round.
    #[inline(always)]
    fn offer_endings(
        &self,
        round: u32,
        behind: &Ways<N, S, AXES>,
        landings: &Ways<N, S, AXES>,
        launches: &Ways<N, S, AXES>,
        tally: &mut Tally<S>,
    ) -> Round<N, S, AXES> {
        let mut all_ends = *landings;
        let (spec, values) = (self.spec, self.spec.values);
        // Where more pieces rank higher, a capture that must go on is outranked by its own continuation.
        let is_free = values.man == 0;
        let halts_behind_kings = KINGS && spec.rules.kings == Kings::Killer;
        let kings_differ =
            (values.king != values.man || halts_behind_kings) && (self.prey & self.positions.kings).any();
        let (mut behind_men, mut behind_kings) = (tally.count.splat(0), tally.count.splat(0));
        for axis in 0..AXES {
            let mut turns = self.empty.cleared();
            for (other, &[up, down]) in launches.iter().enumerate() {
                if is_free && other != axis {
                    turns |= up | down;
                }
            }
            both_ways!(down => {
                let way = (axis, down);
                let (mut first, mut ends) = (behind[axis][down as usize], landings[axis][down as usize]);
                if is_free {
                    let mut goes_on = (ends & turns) | (first & launches[axis][down as usize]);
                    if self.lands_anywhere() {
                        goes_on = spec.spread(goes_on, self.empty, (axis, !down));
                    }
                    first = first - goes_on;
                    ends = self.landings(first, way);
                }
                all_ends[axis][down as usize] = ends;
                if kings_differ {
                    let first = first & self.positions.kings.shifted(spec.shifts[axis], down);
                    let all = self.landings(first, way);
                    behind_kings = behind_kings.plus(if halts_behind_kings { first } else { all }.count());
                    ends = ends - all;
                }
                behind_men = behind_men.plus(ends.count());
            });
        }
        let earlier = (round - 1) * values.man + if KINGS { values.by_king } else { 0 };
        tally.offer(earlier + values.man, behind_men);
        if kings_differ {
            tally.offer(earlier + values.king, behind_kings);
        }
        Round { behind: *behind, ends: all_ends, rank: earlier + values.man }
    }
}
