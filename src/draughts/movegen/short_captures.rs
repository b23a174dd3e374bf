//! Counting the short captures of a position, or of one in each lane, without listing them.
//!
//! This is set-wise move generation: in each *round*, all pieces of one kind make their next jump at once. A capture is
//! *short* if it has too few jumps to come back to its first line. Where such a capture can go on depends only on
//! where it stands, so no route needs remembering, none is a duplicate, and the count is the number of landing squares.
//!
//! A lane is left *unsettled*, for a search, if a capture is longer than that, if two routes run together, or if
//! a rule looks further back than the last jump. Kings get only one round, since beyond it following routes is faster.

use super::{BitPosition, MoveMasks, QUIET_AXES, Spec, direction};
use crate::draughts::bits::{Bitboard, Lanes, both_ways, each_axis};

/// The number of captures that have the highest rank so far under the priority rule, in each lane.
pub(crate) struct BestCaptures<L: Lanes> {
    pub rank: L,
    pub count: L,
    /// Not zero where `count` cannot be trusted.
    pub unsettled: L,
}

impl<L: Lanes> BestCaptures<L> {
    #[inline(always)]
    pub(crate) fn new(zero: L) -> Self {
        Self { rank: zero, count: zero, unsettled: zero }
    }

    /// Takes account of `count` more captures of one `rank`.
    #[inline(always)]
    fn offer(&mut self, rank: u32, count: L) {
        let rank = count.splat(rank.into()).without(count.is_zero());
        let (is_better, is_worse) = (rank.exceeds(self.rank), self.rank.exceeds(rank));
        self.count = self.count.without(is_better).plus(count.without(is_worse));
        self.rank = is_better.choose(rank, self.rank);
    }
}

/// One set of squares for each direction: by axis, then up and down.
pub(crate) type ByDirection<const N: usize, L, const AXES: usize> = [[Bitboard<N, L>; 2]; AXES];

/// What one round found, by the direction of its jumps.
#[derive(Clone, Copy)]
pub(crate) struct Round<const N: usize, L: Lanes, const AXES: usize> {
    /// The squares right behind the victims.
    pub behind: ByDirection<N, L, AXES>,
    /// The squares on which captures end, if `rank` is the highest.
    pub ends: ByDirection<N, L, AXES>,
    pub rank: u32,
}

pub(crate) const MOST_ROUNDS: usize = 3;

/// How far one pass follows the captures. A vector does not stop when no lane goes on: that would cost a
/// mispredicted branch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Jumps {
    Single,
    Multiple,
}

/// Whether this algorithm is compiled for a kind of capture. For the widest boards that would be megabytes of code,
/// and along four axes too few of the kings' captures are short.
pub(crate) const fn is_compiled(limbs: usize, axes: usize, by_kings: bool) -> bool {
    if axes == QUIET_AXES { limbs <= 2 || !by_kings } else { limbs == 1 && !by_kings }
}

impl<const N: usize> Spec<N> {
    /// Counts the legal captures of a position in which a king can capture, or else in which only men can.
    #[inline(always)]
    pub(crate) fn count_short_captures<L: Lanes, const AXES: usize, const BY_KINGS: bool>(
        &self,
        position: &BitPosition<N, L>,
    ) -> BestCaptures<L> {
        let mut best = BestCaptures::new(position.king_moves.splat(0));
        if !BY_KINGS || position.own_men().any() {
            let jumps = if BY_KINGS { Jumps::Single } else { Jumps::Multiple };
            ShortCaptures::<N, L, AXES, false>::new(self, position).count(jumps, &mut best);
        }
        if BY_KINGS {
            ShortCaptures::<N, L, AXES, true>::new(self, position).count(Jumps::Single, &mut best);
        }
        best
    }
}

/// The captures of the men, or of the kings, of a position in each lane.
pub(crate) struct ShortCaptures<'a, const N: usize, L: Lanes, const AXES: usize, const KINGS: bool> {
    spec: &'a Spec<N>,
    positions: &'a BitPosition<N, L>,
    reach: &'a MoveMasks<N>,
    /// The pieces that these may take.
    capturable: Bitboard<N, L>,
    empty: Bitboard<N, L>,
}

impl<'a, const N: usize, L: Lanes, const AXES: usize, const KINGS: bool> ShortCaptures<'a, N, L, AXES, KINGS> {
    /// The most jumps of a short capture. Coming back to the first line takes four on two axes, and three on more.
    const ROUNDS: u32 = if AXES == QUIET_AXES { MOST_ROUNDS as u32 } else { 2 };

    #[inline(always)]
    pub(crate) fn new(spec: &'a Spec<N>, positions: &'a BitPosition<N, L>) -> Self {
        let (reach, capturable) = match KINGS {
            true => (&spec.kings, positions.opponent),
            false => (&spec.men[positions.mover as usize], spec.victims_of_men(positions)),
        };
        Self { spec, positions, reach, capturable, empty: spec.empty_squares(positions) }
    }

    #[inline(always)]
    fn flies(&self) -> bool {
        KINGS && self.spec.rules.kings.fly()
    }

    #[inline(always)]
    fn lands_anywhere(&self) -> bool {
        KINGS && self.spec.rules.kings.land_anywhere()
    }

    /// Where the pieces may land that have jumped one `way`, given the `first` square behind each victim.
    #[inline(always)]
    fn landings(&self, first: Bitboard<N, L>, way: (usize, bool)) -> Bitboard<N, L> {
        if self.lands_anywhere() { self.spec.fill(first, self.empty, way) } else { first }
    }

    /// Offers these pieces' captures to `best`, and returns the rounds that were played.
    #[inline(always)]
    pub(crate) fn count(&self, jumps: Jumps, best: &mut BestCaptures<L>) -> [Option<Round<N, L, AXES>>; MOST_ROUNDS] {
        let mut rounds = [None; MOST_ROUNDS];
        let (spec, none) = (self.spec, self.empty.cleared());
        let pieces = if KINGS { self.positions.own_kings() } else { self.positions.own_men() };
        let mut jump_starts = self.jump_starts(self.empty);
        // The squares from which a jump of this round is made.
        let mut starts = [[none; 2]; AXES];
        let (mut vacated, mut unsettled) = (none, none);
        for axis in 0..AXES {
            both_ways!(down => {
                starts[axis][down as usize] = pieces & jump_starts[axis][down as usize];
                vacated |= starts[axis][down as usize];
            });
        }
        let last_round = if KINGS || jumps == Jumps::Single { 1 } else { Self::ROUNDS };
        for round in 1..last_round + 1 {
            let (mut behind, mut landings, mut victims) = (starts, starts, none);
            each_axis!(axis < AXES => {
                if self.flies() && spec.rules.removal.allows_reversal() {
                    unsettled |= starts[axis][0] & starts[axis][1];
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
            });
            if spec.rules.removal.empties_square() {
                vacated |= victims;
            }
            if !KINGS && spec.rules.crowning.goes_on_as_king() {
                unsettled |= self.crowned_with_a_jump(&behind, self.empty | vacated);
            }
            if round == Self::ROUNDS {
                // One more jump could pass a square that this capture has emptied.
                jump_starts = self.jump_starts(self.empty | vacated);
            }
            let goes_on = self.continue_routes(&behind, &landings, &jump_starts, &mut starts, &mut unsettled);
            rounds[round as usize - 1] = Some(self.offer_finished(round, &behind, &landings, &jump_starts, best));
            if round == last_round {
                unsettled |= goes_on;
            } else if L::IS_SCALAR && !goes_on.any() {
                break;
            } else if spec.values.king != spec.values.man {
                unsettled |= goes_on.only_if((victims & self.positions.kings).folded().is_not_zero());
            }
        }
        best.unsettled = best.unsettled.or(unsettled.folded());
        rounds
    }

    /// The squares, empty or not, from which a piece would have a jump.
    #[inline(always)]
    fn jump_starts(&self, empty: Bitboard<N, L>) -> ByDirection<N, L, AXES> {
        let spec = self.spec;
        let mut jump_starts = [[empty; 2]; AXES];
        for (axis, jump_starts) in jump_starts.iter_mut().enumerate() {
            both_ways!(down => {
                let mut squares = spec.jump_starts(self.reach, self.flies(), self.capturable, empty, (axis, down));
                if !KINGS && spec.rules.crowning.ends_move() {
                    squares = squares - squares.splat(&spec.crowning_rows[self.positions.mover as usize]);
                }
                jump_starts[down as usize] = squares;
            });
        }
        jump_starts
    }

    /// The `landings` on which a man is crowned and may have a jump as a king. `empty` may hold too many squares.
    #[inline(always)]
    fn crowned_with_a_jump(&self, landings: &ByDirection<N, L, AXES>, empty: Bitboard<N, L>) -> Bitboard<N, L> {
        let (spec, mut found) = (self.spec, empty.cleared());
        let mut crowned = *landings;
        for squares in crowned.as_flattened_mut() {
            *squares = squares.within(&spec.crowning_rows[self.positions.mover as usize]);
            found |= *squares;
        }
        if !found.any() || spec.rules.removal.allows_reversal() {
            return found;
        }
        found = found.cleared();
        for axis in 0..AXES {
            both_ways!(down => {
                let jump_starts = spec.jump_starts(&spec.kings, spec.rules.kings.fly(), self.positions.opponent, empty, (axis, down));
                for (arrival, squares) in crowned.as_flattened().iter().enumerate() {
                    if arrival != direction(axis, !down) {
                        found |= *squares & jump_starts;
                    }
                }
            });
        }
        found
    }

    /// Sets `starts` to the landing squares from which another jump starts, and returns them all. A square from which
    /// two routes would go on together is added to `unsettled`.
    #[inline(always)]
    fn continue_routes(
        &self,
        behind: &ByDirection<N, L, AXES>,
        landings: &ByDirection<N, L, AXES>,
        jump_starts: &ByDirection<N, L, AXES>,
        starts: &mut ByDirection<N, L, AXES>,
        unsettled: &mut Bitboard<N, L>,
    ) -> Bitboard<N, L> {
        let none = self.empty.cleared();
        let mut all = none;
        for axis in 0..AXES {
            // The landing squares from which a piece may turn onto this axis, and those that two routes reach.
            let (mut turning, mut twice) = (none, none);
            for (other, &[up, down]) in landings.iter().enumerate() {
                if other != axis {
                    twice |= (up & down) | (turning & (up | down));
                    turning |= up | down;
                }
            }
            for way in 0..2 {
                // Going straight on counts once, from the square right behind the victim.
                let (straight, can_jump) = (behind[axis][way], jump_starts[axis][way]);
                *unsettled |= (twice | (turning & straight)) & can_jump;
                starts[axis][way] = (turning | straight) & can_jump;
                all |= starts[axis][way];
            }
        }
        all
    }

    /// Offers the captures that end in this round.
    #[inline(always)]
    fn offer_finished(
        &self,
        round: u32,
        behind: &ByDirection<N, L, AXES>,
        landings: &ByDirection<N, L, AXES>,
        jump_starts: &ByDirection<N, L, AXES>,
        best: &mut BestCaptures<L>,
    ) -> Round<N, L, AXES> {
        let mut all_ends = *landings;
        let (spec, values) = (self.spec, self.spec.values);
        // Where more pieces rank higher, a capture that must go on is outranked by its own continuation. Only under
        // free choice must it be taken out.
        let is_free_choice = values.man == 0;
        let halts_behind_kings = KINGS && spec.rules.kings.halt_behind_last_king();
        let kings_differ =
            (values.king != values.man || halts_behind_kings) && (self.capturable & self.positions.kings).any();
        let (mut behind_men, mut behind_kings) = (best.count.splat(0), best.count.splat(0));
        each_axis!(axis < AXES => {
            let mut turns = self.empty.cleared();
            for (other, &[up, down]) in jump_starts.iter().enumerate() {
                if is_free_choice && other != axis {
                    turns |= up | down;
                }
            }
            both_ways!(down => {
                let way = (axis, down);
                let (mut first, mut ends) = (behind[axis][down as usize], landings[axis][down as usize]);
                if is_free_choice {
                    let mut goes_on = (ends & turns) | (first & jump_starts[axis][down as usize]);
                    if self.lands_anywhere() {
                        goes_on = spec.fill(goes_on, self.empty, (axis, !down));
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
        });
        let earlier = (round - 1) * values.man + if KINGS { values.by_king } else { 0 };
        best.offer(earlier + values.man, behind_men);
        if kings_differ {
            best.offer(earlier + values.king, behind_kings);
        }
        Round { behind: *behind, ends: all_ends, rank: earlier + values.man }
    }
}
