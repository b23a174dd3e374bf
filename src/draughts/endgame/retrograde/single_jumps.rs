//! The captures of one piece, for a whole row of positions at once.
//!
//! The free piece takes part in a jump as the capturer, as the victim, or only by being out of the way. In each case
//! one row of a subtable holds all that the jump can lead to. Positions in which a capture might go on, crown or be
//! outranked are left to the move generator, so no rule about those is applied here.

use super::Solver;
use super::exits::BestExits;
use super::planes::{KeyPlanes, extreme};
use super::quiet_moves::Row;
use super::subtables::{Conversion, KeyRows};
use crate::draughts::Piece;
use crate::draughts::bits::{Bit, Bitboard, both_ways};
use crate::draughts::endgame::material::{Kind, men_of, piece_of};
use crate::draughts::endgame::numbering::rank;
use crate::draughts::endgame::row_captures::{capturers_and_victims, jump_origins};
use crate::draughts::movegen::{BitPosition, MAX_AXES, Spec, direction};

/// A direction, as an axis and whether it is followed towards lower bits.
type Way = (usize, bool);

pub(super) struct SingleJumps<'a, const N: usize, const TIERS: usize> {
    solver: &'a Solver<'a, N>,
    spec: &'a Spec<N>,
    row: &'a Row<N>,
    /// The row's pieces as a position.
    others: &'a BitPosition<N>,
    free: Piece,
    best: &'a mut BestExits<N, TIERS>,
    keys: &'a mut KeyPlanes<N>,
    /// The positions that are left to the generator.
    left_over: Bitboard<N>,
    /// The positions that have a jump: by whether a king makes it, and then by whether a king suffers it.
    by_sort: [[Bitboard<N>; 2]; 2],
}

impl<'a, const N: usize, const TIERS: usize> SingleJumps<'a, N, TIERS> {
    #[inline(always)]
    pub(super) fn new(
        solver: &'a Solver<'a, N>,
        row: &'a Row<N>,
        others: &'a BitPosition<N>,
        best: &'a mut BestExits<N, TIERS>,
        keys: &'a mut KeyPlanes<N>,
    ) -> Self {
        let (spec, free) = (solver.spec, piece_of(solver.index.free));
        Self {
            solver,
            spec,
            row,
            others,
            free,
            best,
            keys,
            left_over: Bitboard::EMPTY,
            by_sort: [[Bitboard::EMPTY; 2]; 2],
        }
    }

    /// Offers the jumps of `positions`, which are those with a capture, and returns the ones left to the generator.
    #[inline(always)]
    pub(super) fn offer(mut self, positions: Bitboard<N>) -> Bitboard<N> {
        if !positions.any() {
            return positions;
        }
        for from in self.spec.capturers(self.others).bits() {
            self.offer_past_free_piece(from, positions);
        }
        if self.free.colour == self.others.mover {
            self.offer_by_free_piece(positions);
        } else {
            let capturers = if self.may_jump_free_piece(false) { self.others.own } else { self.others.own_kings() };
            capturers.bits().for_each(|from| self.offer_over_free_piece(from, positions));
        }
        let values = self.spec.values;
        if values.king != values.man || values.by_king != 0 {
            let [[first, second], [third, fourth]] = self.by_sort;
            self.left_over |= (first & second) | (third & fourth) | ((first | second) & (third | fourth));
        }
        self.left_over & positions
    }

    #[inline(always)]
    fn may_jump_free_piece(&self, by_king: bool) -> bool {
        self.free.colour != self.others.mover && (by_king || !self.free.is_king || self.spec.rules.men_capture_kings)
    }

    #[inline(always)]
    fn kind_of(&self, piece: Bit) -> Kind {
        let owner = if self.others.own.has(piece) { self.others.mover } else { self.others.mover.opponent() };
        men_of(owner) + usize::from(self.others.kings.has(piece))
    }

    /// The keys after a man or a king has been taken, with a free piece of the kind `free`.
    #[inline(always)]
    fn rows_after(&self, victim_is_king: bool, free: Kind) -> &'a KeyRows {
        self.solver
            .rows_after(self.others.mover, Conversion::of_one(victim_is_king), free)
            .expect("single jumps have rows")
    }

    /// The start in `rows` of the row that differs from the one at `start` by `piece`, which has gone to `to` or is gone.
    #[inline(always)]
    fn moved(&self, rows: &KeyRows, start: usize, piece: Bit, to: Bitboard<N>) -> usize {
        let kind = self.kind_of(piece);
        let new_rank =
            rank(self.row.pieces[kind] ^ Bitboard::single(piece) ^ to, self.solver.geometry.for_rows.of(kind));
        rows.changed(start, kind, [self.row.ranks[kind], new_rank])
    }

    /// The start in `rows` of this row without `piece`.
    #[inline(always)]
    fn without(&self, rows: &KeyRows, piece: Bit) -> usize {
        self.moved(rows, rows.start(&self.row.ranks), piece, Bitboard::EMPTY)
    }

    /// The `empty` squares beyond `from` that a piece covers in one go: all in a row if it `flies`, and else the first.
    #[inline(always)]
    fn reach(&self, from: Bit, flies: bool, empty: Bitboard<N>, (axis, down): Way) -> Bitboard<N> {
        match flies {
            true => self.spec.slide(from, direction(axis, down), empty),
            false => self.spec.step(&self.spec.kings, Bitboard::single(from), empty, (axis, down)),
        }
    }

    /// Whether a piece can go on to another jump from any square behind its victim, and whether it can stop on any.
    #[inline(always)]
    fn choice_of_landings(&self, by_king: bool, victim_is_king: bool) -> (bool, bool) {
        let kings = self.spec.rules.kings;
        let anywhere = by_king && kings.land_anywhere();
        (anywhere, anywhere && !(victim_is_king && kings.halt_behind_last_king()))
    }

    /// The `empty` squares on which a capture might not simply end, if `victims` are left.
    #[inline(always)]
    fn onward_squares(&self, by_king: bool, victims: Bitboard<N>, empty: Bitboard<N>) -> Bitboard<N> {
        let crowning = self.spec.crowning_rows[self.others.mover as usize].when(!by_king);
        if victims.any() { crowning | jump_origins(self.spec, self.others, by_king, victims, empty) } else { crowning }
    }

    /// The squares on which a king or a man at `from` could jump the free piece in one direction.
    #[inline(always)]
    fn targets(&self, from: Bit, by_king: bool, empty: Bitboard<N>, way: Way) -> Bitboard<N> {
        let line = self.reach(from, by_king && self.spec.rules.kings.fly(), empty, way);
        self.spec.exposed(self.spec.masks_of(self.others.mover, by_king), line, empty, way)
    }

    /// The jumps of the piece at `from` over another of the row.
    #[inline(always)]
    fn offer_past_free_piece(&mut self, from: Bit, positions: Bitboard<N>) {
        let (spec, by_king, empty) = (self.spec, self.others.kings.has(from), self.row.empty);
        let (victims, flies) = (capturers_and_victims(spec, self.others, by_king).1, by_king && spec.rules.kings.fly());
        let (mut jumps, mut count) = ([(0, [Bitboard::EMPTY; 3]); 2 * MAX_AXES], 0);
        for axis in spec.capture_axes() {
            both_ways!(down => {
                let run = if flies { spec.slide(from, direction(axis, down), empty) } else { Bitboard::EMPTY };
                let exposed = spec.exposed(spec.masks_of(self.others.mover, by_king), victims, empty, (axis, down));
                let victim = (run | Bitboard::single(from)).shifted(spec.shifts[axis], down) & exposed;
                if victim.any() {
                    let (may_go_on_anywhere, _) = self.choice_of_landings(by_king, false);
                    let landings = self.reach(victim.first(), may_go_on_anywhere, empty, (axis, down));
                    let behind = victim.shifted(spec.shifts[axis], down);
                    jumps[count] = (victim.first(), [behind, landings, positions - run - behind]);
                    count += 1;
                }
            });
        }
        for &(victim, [behind, landings, positions]) in &jumps[..count] {
            self.offer_landings([from, victim], [behind, landings], positions);
        }
    }

    /// One such jump, which is possible in `positions`. `behind` is the first of its `landings`.
    #[inline(always)]
    fn offer_landings(
        &mut self,
        [from, victim]: [Bit; 2],
        [behind, landings]: [Bitboard<N>; 2],
        positions: Bitboard<N>,
    ) {
        let (by_king, victim_is_king) = (self.others.kings.has(from), self.others.kings.has(victim));
        let empty = self.row.empty | Bitboard::single(from) | Bitboard::single(victim);
        let victims = capturers_and_victims(self.spec, self.others, by_king).1 - Bitboard::single(victim);
        if (landings & self.onward_squares(by_king, victims, empty)).any() {
            self.left_over |= positions;
            return;
        }
        self.by_sort[usize::from(by_king)][usize::from(victim_is_king)] |= positions;
        let stops = if self.choice_of_landings(by_king, victim_is_king).1 { landings } else { behind };
        let rows = self.rows_after(victim_is_king, self.solver.index.free);
        let start = self.without(rows, victim);
        for to in landings.bits() {
            let positions = positions - self.solver.quiet_moves.path(victim, to);
            if self.may_jump_free_piece(by_king) {
                for axis in self.spec.capture_axes() {
                    both_ways!(down => { self.left_over |= positions & self.targets(to, by_king, empty, (axis, down)) });
                }
            }
            if stops.has(to) {
                self.best.offer(rows.planes(self.moved(rows, start, from, Bitboard::single(to))), positions);
            }
        }
    }

    /// The jumps that the free piece makes.
    #[inline(always)]
    fn offer_by_free_piece(&mut self, positions: Bitboard<N>) {
        let (spec, by_king, empty, len) = (self.spec, self.free.is_king, self.row.empty, self.best.format().len());
        let (victims, flies) = (capturers_and_victims(spec, self.others, by_king).1, by_king && spec.rules.kings.fly());
        for victim in victims.bits() {
            let (single, victim_is_king) = (Bitboard::single(victim), self.others.kings.has(victim));
            let (may_go_on_anywhere, may_stop_anywhere) = self.choice_of_landings(by_king, victim_is_king);
            let onward = self.onward_squares(by_king, victims - single, empty | single);
            let rows = self.rows_after(victim_is_king, self.solver.index.free);
            let keys = &rows.planes(self.without(rows, victim))[..len];
            for axis in spec.capture_axes() {
                both_ways!(down => {
                    let is_exposed = spec.exposed(spec.masks_of(self.others.mover, by_king), single, empty, (axis, down)).any();
                    let origins = (self.reach(victim, flies, empty, (axis, !down)) & positions).when(is_exposed);
                    let landings = self.reach(victim, may_go_on_anywhere, empty, (axis, down));
                    let stops = if may_stop_anywhere { landings } else { single.shifted(spec.shifts[axis], down) };
                    self.left_over |= origins.when((landings & onward).any());
                    self.by_sort[usize::from(by_king)][usize::from(victim_is_king)] |= origins;
                    self.best.offer_key(extreme(keys, stops, false).0, origins);
                });
            }
        }
    }

    /// The jumps of the piece at `from` over the free piece.
    #[inline(always)]
    fn offer_over_free_piece(&mut self, from: Bit, positions: Bitboard<N>) {
        let (spec, by_king, empty, len) =
            (self.spec, self.others.kings.has(from), self.row.empty, self.best.format().len());
        let (may_go_on_anywhere, may_stop_anywhere) = self.choice_of_landings(by_king, self.free.is_king);
        let victims = capturers_and_victims(spec, self.others, by_king).1;
        let onward = self.onward_squares(by_king, victims, empty | Bitboard::single(from));
        // The free piece of these rows is the capturer, on its landing square.
        let rows = self.rows_after(self.free.is_king, self.kind_of(from));
        let keys = &rows.planes(self.without(rows, from))[..len];
        for axis in spec.capture_axes() {
            both_ways!(down => {
                let (way, shift) = ((axis, down), spec.shifts[axis]);
                let mut targets = self.targets(from, by_king, empty, way) & positions;
                self.by_sort[usize::from(by_king)][usize::from(self.free.is_king)] |= targets;
                let mut landings = targets.shifted(shift, down);
                let ray_beyond = |squares: Bitboard<N>| {
                    let farthest = if down { squares.first() } else { squares.last() };
                    spec.rays[usize::from(farthest)][direction(axis, down)] | Bitboard::single(farthest)
                };
                if !may_go_on_anywhere {
                    self.left_over |= (landings & onward).shifted(shift, !down);
                } else if targets.any() {
                    landings = spec.slide(from, direction(axis, down), empty);
                    if (landings & onward).any() {
                        self.left_over |= targets - ray_beyond(landings & onward);
                        targets = targets - self.left_over;
                    }
                }
                if !may_stop_anywhere {
                    for (shifted, key) in self.keys[..len].iter_mut().zip(keys) {
                        *shifted = key.shifted(shift, !down);
                    }
                    self.best.offer(self.keys, targets);
                }
                // The farthest of the best landings serves every target before it.
                while may_stop_anywhere && targets.any() {
                    let nearest = if down { targets.last() } else { targets.first() };
                    let (key, best) = extreme(keys, landings & spec.rays[usize::from(nearest)][direction(axis, down)], false);
                    let beyond = ray_beyond(best);
                    self.best.offer_key(key, targets - beyond);
                    targets = targets & beyond;
                }
            });
        }
    }
}
