//! The parts that moves are made of: single steps, slides and jumps, for many pieces at once where that is possible.
//!
//! A *victim* is a piece that may be jumped. A *short* jump is over a neighbour, as men and short kings make it. A pair
//! `(axis, down)` is a direction: see [`Spec`].

use super::{BitMove, BitPosition, Direction, MoveMasks, QUIET_AXES, Spec, direction};
use crate::draughts::Colour;
use crate::draughts::bits::{Bit, Bitboard, Lanes, both_ways};

impl<const N: usize> Spec<N> {
    /// The `open` squares that `pieces` reach in one step.
    #[inline(always)]
    pub(crate) fn step<L: Lanes>(
        &self,
        masks: &MoveMasks<N>,
        pieces: Bitboard<N, L>,
        open: Bitboard<N, L>,
        (axis, down): (usize, bool),
    ) -> Bitboard<N, L> {
        (pieces.shifted(self.shifts[axis], down) & open).within(&masks.steps[direction(axis, down)])
    }

    /// The `empty` squares that kings on `starts` reach in any number of steps.
    #[inline(always)]
    pub(crate) fn slides(&self, starts: Bitboard<N>, empty: Bitboard<N>, (axis, down): (usize, bool)) -> Bitboard<N> {
        self.fill(self.step(&self.kings, starts, empty, (axis, down)), empty, (axis, down))
    }

    /// The masks of the kings, or of the men of `side`.
    #[inline(always)]
    pub(crate) fn masks_of(&self, side: Colour, is_king: bool) -> &MoveMasks<N> {
        if is_king { &self.kings } else { &self.men[side as usize] }
    }

    /// The `victims` that have an `empty` square behind them.
    #[inline(always)]
    pub(crate) fn exposed<L: Lanes>(
        &self,
        masks: &MoveMasks<N>,
        victims: Bitboard<N, L>,
        empty: Bitboard<N, L>,
        (axis, down): (usize, bool),
    ) -> Bitboard<N, L> {
        (empty.shifted(self.shifts[axis], !down) & victims).within(&masks.jumps[direction(axis, down)])
    }

    /// The opponent's pieces that the mover's men may capture.
    #[inline(always)]
    pub(crate) fn victims_of_men<L: Lanes>(&self, position: &BitPosition<N, L>) -> Bitboard<N, L> {
        if self.rules.men_capture_kings { position.opponent } else { position.opponent - position.kings }
    }

    /// The squares from which a piece can jump a neighbour.
    #[inline(always)]
    pub(crate) fn short_jump_starts<L: Lanes>(
        &self,
        masks: &MoveMasks<N>,
        victims: Bitboard<N, L>,
        empty: Bitboard<N, L>,
    ) -> Bitboard<N, L> {
        let mut starts = empty.cleared();
        for axis in self.capture_axes() {
            both_ways!(down => {
                starts |= self.exposed(masks, victims, empty, (axis, down)).shifted(self.shifts[axis], !down);
            });
        }
        starts
    }

    /// The squares on which the piece at `from` lands by jumping a neighbour.
    #[inline(always)]
    pub(crate) fn short_landings<L: Lanes>(
        &self,
        masks: &MoveMasks<N>,
        from: Bitboard<N, L>,
        victims: Bitboard<N, L>,
        empty: Bitboard<N, L>,
    ) -> Bitboard<N, L> {
        let mut landings = empty.cleared();
        for axis in self.capture_axes() {
            both_ways!(down => {
                let jumped = from.shifted(self.shifts[axis], down) & victims;
                landings |= jumped.within(&masks.jumps[direction(axis, down)]).shifted(self.shifts[axis], down);
            });
        }
        landings & empty
    }

    /// The `open` squares that `pieces` reach in one quiet step, whichever way.
    #[inline(always)]
    pub(crate) fn steps(&self, masks: &MoveMasks<N>, pieces: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        let mut squares = Bitboard::EMPTY;
        for axis in 0..QUIET_AXES {
            both_ways!(down => { squares |= self.step(masks, pieces, open, (axis, down)) });
        }
        squares
    }

    /// The `empty` squares on which one of `pieces` could jump a neighbour.
    #[inline(always)]
    pub(crate) fn covered_by(&self, masks: &MoveMasks<N>, pieces: Bitboard<N>, empty: Bitboard<N>) -> Bitboard<N> {
        let mut squares = Bitboard::EMPTY;
        for axis in self.capture_axes() {
            both_ways!(down => {
                let neighbours = pieces.shifted(self.shifts[axis], down) & empty;
                squares |= self.exposed(masks, neighbours, empty, (axis, down));
            });
        }
        squares
    }

    /// The directions in which a flying king at `from` can capture, one bit each.
    #[inline(always)]
    pub(super) fn flying_attacks(&self, from: Bit, victims: Bitboard<N>, empty: Bitboard<N>) -> u32 {
        let rays = &self.rays[usize::from(from)];
        let mut attacks = 0;
        for axis in self.capture_axes() {
            both_ways!(down => {
                let exposed = self.exposed(&self.kings, victims, empty, (axis, down));
                let direction = direction(axis, down);
                attacks |= u32::from((rays[direction] - empty).starts_in(exposed, down)) << direction;
            });
        }
        attacks
    }

    /// The first square beyond `from` that is not `empty`. There must be one.
    #[inline(always)]
    pub(super) fn blocker(&self, from: Bit, direction: Direction, empty: Bitboard<N>) -> Bit {
        let blockers = self.rays[usize::from(from)][direction] - empty;
        if direction.is_multiple_of(2) { blockers.first() } else { blockers.last() }
    }

    /// The `empty` squares in a row beyond `from`.
    #[inline(always)]
    pub(crate) fn slide(&self, from: Bit, direction: Direction, empty: Bitboard<N>) -> Bitboard<N> {
        let ray = self.rays[usize::from(from)][direction];
        // A blocker at the far end of the word stands in for the edge, which saves a branch. Nothing lies beyond it.
        let blocker = if direction.is_multiple_of(2) {
            ((ray - empty) | Bitboard::single(self.rays.len() as Bit - 1)).first()
        } else {
            (ray - empty).last()
        };
        (ray & empty) - self.rays[usize::from(blocker)][direction]
    }

    /// The squares that the king at `from` reaches by a quiet move.
    #[inline(always)]
    pub(crate) fn king_destinations(&self, from: Bit, empty: Bitboard<N>) -> Bitboard<N> {
        let mut destinations = Bitboard::EMPTY;
        for axis in 0..QUIET_AXES {
            both_ways!(down => {
                destinations |= match self.rules.kings.fly() {
                    true => self.slide(from, direction(axis, down), empty),
                    false => self.step(&self.kings, Bitboard::single(from), empty, (axis, down)),
                };
            });
        }
        destinations
    }

    /// The mover's pieces that can capture, whatever the priority rule then leaves.
    #[inline(always)]
    pub(crate) fn capturers(&self, position: &BitPosition<N>) -> Bitboard<N> {
        let empty = self.empty_squares(position);
        let men = &self.men[position.mover as usize];
        let mut capturers = position.own_men() & self.short_jump_starts(men, self.victims_of_men(position), empty);
        if self.rules.kings.fly() {
            for king in position.own_kings().bits() {
                let can_capture = self.flying_attacks(king, position.opponent, empty) != 0;
                capturers |= Bitboard::single(king).when(can_capture);
            }
        } else if position.own_kings().any() {
            capturers |= position.own_kings() & self.short_jump_starts(&self.kings, position.opponent, empty);
        }
        capturers
    }

    /// Whether the mover has any legal move.
    pub(crate) fn has_move(&self, position: &BitPosition<N>) -> bool {
        let position = &self.in_play(*position);
        let mut found = self.capturers(position).any();
        self.for_each_quiet_move_of(position.own, position, |_| found = true);
        found
    }

    /// The move from `from` to `to`, if it is legal and captures nothing.
    #[inline]
    pub(crate) fn quiet_move(&self, position: &BitPosition<N>, from: Bit, to: Bit) -> Option<BitMove<N>> {
        let (position, mut found) = (&self.in_play(*position), None);
        self.for_each_quiet_move_of(Bitboard::single(from), position, |quiet| {
            found = found.or(Some(quiet).filter(|quiet| quiet.to == to));
        });
        found.filter(|_| !self.capturers(position).any())
    }

    /// Visits each jump of these `men` as a whole move.
    #[inline(always)]
    pub(crate) fn for_each_first_jump_of(
        &self,
        men: Bitboard<N>,
        position: &BitPosition<N>,
        mut visit: impl FnMut(BitMove<N>),
    ) {
        let (victims, empty, side) =
            (self.victims_of_men(position), self.empty_squares(position), position.mover as usize);
        for from in men.bits() {
            for to in self.short_landings(&self.men[side], Bitboard::single(from), victims, empty).bits() {
                let captured = Bitboard::single((from + to) / 2);
                visit(BitMove { captured, from, to, crowns: self.crowning_rows[side].has(to) });
            }
        }
    }

    /// Visits the moves of `pieces` that are legal if there is no capture.
    #[inline(always)]
    pub(crate) fn for_each_quiet_move_of(
        &self,
        pieces: Bitboard<N>,
        position: &BitPosition<N>,
        mut visit: impl FnMut(BitMove<N>),
    ) {
        self.for_each_step_of(pieces & position.own_men(), position, &mut visit);
        self.for_each_king_move_of(pieces, position, &mut visit);
    }

    /// Visits the quiet moves of the mover's `men`.
    #[inline(always)]
    pub(crate) fn for_each_step_of(
        &self,
        men: Bitboard<N>,
        position: &BitPosition<N>,
        visit: &mut impl FnMut(BitMove<N>),
    ) {
        let empty = self.empty_squares(position);
        let side = position.mover as usize;
        for axis in 0..QUIET_AXES {
            let shift = self.shifts[axis] as Bit;
            both_ways!(down => {
                for to in self.step(&self.men[side], men, empty, (axis, down)).bits() {
                    let from = if down { to + shift } else { to - shift };
                    visit(BitMove { captured: Bitboard::EMPTY, from, to, crowns: self.crowning_rows[side].has(to) });
                }
            });
        }
    }

    /// Visits the quiet moves of the kings among `pieces`.
    #[inline(always)]
    pub(crate) fn for_each_king_move_of(
        &self,
        pieces: Bitboard<N>,
        position: &BitPosition<N>,
        visit: &mut impl FnMut(BitMove<N>),
    ) {
        let empty = self.empty_squares(position);
        for from in (pieces & self.movable_kings(position)).bits() {
            for to in self.king_destinations(from, empty).bits() {
                visit(BitMove { captured: Bitboard::EMPTY, from, to, crowns: false });
            }
        }
    }
}
