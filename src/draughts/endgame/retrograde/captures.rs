//! The captures of a whole row of positions at once.
//!
//! It is a search over jumps, like the move generator's, in which each jump carries the set of positions that have it.
//! The free piece is the capturer, or a victim, or takes part only by being out of the way. Wherever a capture ends,
//! one row of a subtable holds all that it can lead to. The few positions in which a man reaches its crowning row, or
//! in which the order of the victims matters, are left to the generator.

use super::Solver;
use super::exits::BestExits;
use super::planes::{KeyPlanes, extreme, number_at};
use super::quiet_moves::Row;
use super::subtables::{Conversion, KeyRows};
use crate::draughts::Piece;
use crate::draughts::bits::{Bit, Bitboard, both_ways};
use crate::draughts::endgame::material::{Kind, kings_of, men_of, piece_of};
use crate::draughts::endgame::numbering::rank;
use crate::draughts::endgame::row_captures::{capturers_and_victims, jump_origins};
use crate::draughts::movegen::{BitPosition, Direction, MAX_AXES, Spec, direction};

/// The part that the free piece has in a capture so far.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Capturer,
    Bystander,
    LastVictim,
    EarlierVictim,
}

/// A capture up to its latest jump.
#[derive(Clone, Copy)]
struct Jump<const N: usize> {
    /// The squares of the free piece for which it is possible.
    positions: Bitboard<N>,
    /// Where the capturer can land in some of those positions.
    landings: Bitboard<N>,
    /// The row's pieces that have been jumped.
    taken: Bitboard<N>,
    /// Its rank under the priority rule.
    rank: u32,
    /// A square before the landings on their line: the victim's, or where a jump over the free piece starts.
    start: Bit,
    heading: u8,
    role: Role,
}

/// The lists of one thread, which keep their memory from row to row.
#[derive(Default)]
pub(super) struct CaptureLists<const N: usize> {
    /// The jumps that are still to be followed.
    jumps: Vec<Jump<N>>,
    /// For each rank, the positions that have a capture of it.
    by_rank: Vec<(u32, Bitboard<N>)>,
}

/// The piece whose captures are being followed.
#[derive(Clone, Copy)]
struct Capturer<const N: usize> {
    /// Its square, or nothing for the free piece.
    from: Bitboard<N>,
    is_king: bool,
    flies: bool,
    lands_anywhere: bool,
    may_jump_free_piece: bool,
    /// The row's pieces that it may jump.
    victims: Bitboard<N>,
}

/// What the jumps that have taken the same pieces share.
#[derive(Clone, Copy)]
struct Aftermath<'a, const N: usize> {
    taken: (Bitboard<N>, bool),
    empty: Bitboard<N>,
    /// The squares from which a piece of the row can be jumped next, or on which a man is crowned.
    onward: Bitboard<N>,
    rows: &'a KeyRows,
    /// The start in `rows` of the row without the victims and the capturer.
    start: usize,
}

pub(super) struct RowCaptures<'a, const N: usize, const BITS: usize> {
    pub solver: &'a Solver<'a, N>,
    pub spec: &'a Spec<N>,
    pub row: &'a Row<N>,
    /// The row's pieces as a position.
    pub others: &'a BitPosition<N>,
    pub best: &'a mut BestExits<N, BITS>,
    /// Room for the keys of one move.
    pub keys: &'a mut KeyPlanes<N>,
    pub lists: &'a mut CaptureLists<N>,
}

impl<'a, const N: usize, const BITS: usize> RowCaptures<'a, N, BITS> {
    /// Offers the captures of `positions`, which are those that have one, and returns the ones left to the generator.
    #[inline(always)]
    pub(super) fn offer(mut self, positions: Bitboard<N>) -> Bitboard<N> {
        let (free, mut left_over) = (self.free(), Bitboard::EMPTY);
        self.lists.by_rank.clear();
        let free_is_own = free.colour == self.others.mover;
        let mut fixed =
            if free_is_own { self.spec.capturers(self.others) } else { self.others.own }.when(positions.any());
        let mut has_free_capturer = free_is_own && positions.any();
        while fixed.any() || has_free_capturer {
            let from = fixed.lowest();
            let capturer =
                &self.capturer(from, if from.any() { (from & self.others.kings).any() } else { free.is_king });
            let rank = self.spec.values.by_king * u32::from(capturer.is_king);
            if from.any() {
                let standing = Jump {
                    positions,
                    landings: from,
                    taken: Bitboard::EMPTY,
                    rank,
                    start: 0,
                    heading: 0,
                    role: Role::Bystander,
                };
                self.push_jumps(capturer, &standing, (from.first(), self.row.empty | from), [2 * MAX_AXES; 2]);
            } else {
                self.push_jumps_of_free_piece(capturer, positions, rank);
            }
            (fixed, has_free_capturer) = (fixed ^ from, has_free_capturer && from.any());
            let mut shared: Option<Aftermath<'a, N>> = None;
            while let Some(jump) = &self.lists.jumps.pop() {
                let taken = (jump.taken, matches!(jump.role, Role::LastVictim | Role::EarlierVictim));
                let aftermath = &match shared {
                    Some(aftermath) if aftermath.taken == taken => aftermath,
                    _ => *shared.insert(self.aftermath(capturer, taken)),
                };
                left_over |= self.follow(capturer, jump, aftermath);
            }
        }
        left_over
    }

    #[inline(always)]
    fn free(&self) -> Piece {
        piece_of(self.solver.index.free)
    }

    #[inline(always)]
    fn capturer(&self, from: Bitboard<N>, is_king: bool) -> Capturer<N> {
        let (rules, free) = (&self.spec.rules, self.free());
        Capturer {
            from,
            is_king,
            flies: is_king & rules.kings.fly(),
            lands_anywhere: is_king & rules.kings.land_anywhere(),
            may_jump_free_piece: (free.colour != self.others.mover)
                & (is_king | !free.is_king | rules.men_capture_kings),
            victims: capturers_and_victims(self.spec, self.others, is_king).1,
        }
    }

    #[inline(always)]
    fn kind_of(&self, capturer: &Capturer<N>) -> Kind {
        men_of(self.others.mover) + usize::from(capturer.is_king)
    }

    #[inline(always)]
    fn value_of(&self, victim_is_king: bool) -> u32 {
        if victim_is_king { self.spec.values.king } else { self.spec.values.man }
    }

    /// The rank of the row's pieces of `kind`, with `changed` taken away or added.
    #[inline(always)]
    fn rank_with(&self, kind: Kind, changed: Bitboard<N>) -> usize {
        rank(self.row.pieces[kind] ^ changed, self.solver.geometry.for_rows.of(kind))
    }

    #[inline(always)]
    fn aftermath(&self, capturer: &Capturer<N>, (taken, has_free_piece): (Bitboard<N>, bool)) -> Aftermath<'a, N> {
        let (spec, mover, free) = (self.spec, self.others.mover, self.free());
        let empty = self.row.empty | capturer.from | taken.when(spec.rules.removal.empties_square());
        let mut onward = spec.crowning_rows[mover as usize].when(!capturer.is_king);
        if (capturer.victims - taken).any() {
            onward |= jump_origins(spec, self.others, capturer.is_king, capturer.victims - taken, empty);
        }
        let (men, kings) = (taken - self.others.kings, taken & self.others.kings);
        let conversion = Conversion {
            men: men.count() as u16 + u16::from(has_free_piece & !free.is_king),
            kings: kings.count() as u16 + u16::from(has_free_piece & free.is_king),
            crowns: false,
        };
        // Once the free piece is gone, the capturer takes its place.
        let free_there = if has_free_piece { self.kind_of(capturer) } else { self.solver.index.free };
        let rows = self.solver.rows_after(mover, conversion, free_there).expect("captures that do not crown have rows");
        let mut start = rows.start(&self.row.ranks);
        for (kind, gone) in [
            (men_of(mover.opponent()), men),
            (kings_of(mover.opponent()), kings),
            (self.kind_of(capturer), capturer.from),
        ] {
            if gone.any() {
                start = rows.changed(start, kind, [self.row.ranks[kind], self.rank_with(kind, gone)]);
            }
        }
        Aftermath { taken: (taken, has_free_piece), empty, onward, rows, start }
    }

    /// The first jumps of the free piece.
    #[inline(always)]
    fn push_jumps_of_free_piece(&mut self, capturer: &Capturer<N>, positions: Bitboard<N>, rank: u32) {
        let (spec, empty, masks) = (self.spec, self.row.empty, self.spec.masks_of(self.others.mover, capturer.is_king));
        for victim in capturer.victims.bits() {
            let (taken, rank) = (Bitboard::single(victim), rank + self.value_of(self.others.kings.has(victim)));
            for axis in spec.capture_axes() {
                both_ways!(down => {
                    let (heading, shift) = (direction(axis, down), spec.shifts[axis]);
                    let (before, behind) = (taken.shifted(shift, !down), taken.shifted(shift, down));
                    let origins = if capturer.flies { spec.slide(victim, heading ^ 1, empty) } else { before };
                    let landings = if capturer.lands_anywhere { spec.slide(victim, heading, empty) } else { behind };
                    let positions = (positions & origins).when(spec.exposed(masks, taken, empty, (axis, down)).any());
                    let (heading, role) = (heading as u8, Role::Capturer);
                    self.push(Jump { positions, landings, taken, rank, start: victim, heading, role });
                });
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, jump: Jump<N>) {
        // Taking it off again needs no branch.
        self.lists.jumps.push(jump);
        self.lists.jumps.truncate(self.lists.jumps.len() - usize::from(!jump.positions.any()));
    }

    /// The jumps that continue `earlier` from the square `at`, other than in the `barred` directions. Returns the
    /// positions that have one.
    #[inline(always)]
    fn push_jumps(
        &mut self,
        capturer: &Capturer<N>,
        earlier: &Jump<N>,
        (at, empty): (Bit, Bitboard<N>),
        barred: [Direction; 2],
    ) -> Bitboard<N> {
        let (spec, masks, mut with_jump) =
            (self.spec, self.spec.masks_of(self.others.mover, capturer.is_king), Bitboard::EMPTY);
        let role = if earlier.role == Role::LastVictim { Role::EarlierVictim } else { earlier.role };
        for axis in spec.capture_axes() {
            both_ways!(down => {
                let (way, heading, shift) = ((axis, down), direction(axis, down), spec.shifts[axis]);
                let positions = earlier.positions.when((heading != barred[0]) & (heading != barred[1]));
                let run = if capturer.flies { spec.slide(at, heading, empty) } else { Bitboard::EMPTY };
                let ahead = (run | Bitboard::single(at)).shifted(shift, down);
                let victim = ahead & spec.exposed(masks, capturer.victims - earlier.taken, empty, way);
                if victim.any() {
                    let (behind, start) = (victim.shifted(shift, down), victim.first());
                    let jump = Jump {
                        positions: positions - (run | behind).when(self.is_in_the_way(role)),
                        landings: if capturer.lands_anywhere { spec.slide(start, heading, empty) } else { behind },
                        taken: earlier.taken | victim,
                        rank: earlier.rank + self.value_of((victim & self.others.kings).any()),
                        start,
                        heading: heading as u8,
                        role,
                    };
                    with_jump |= jump.positions;
                    self.push(jump);
                }
                if capturer.may_jump_free_piece && role == Role::Bystander {
                    let positions = positions & spec.exposed(masks, ahead & empty, empty, way);
                    let behind = positions.shifted(shift, down);
                    let landings = if capturer.lands_anywhere { run & run.shifted(shift, down) } else { behind };
                    let rank = earlier.rank + self.value_of(self.free().is_king);
                    with_jump |= positions;
                    let (heading, role) = (heading as u8, Role::LastVictim);
                    self.push(Jump { positions, landings, taken: earlier.taken, rank, start: at, heading, role });
                }
            });
        }
        with_jump
    }

    /// Whether the free piece blocks the capturer's way.
    #[inline(always)]
    fn is_in_the_way(&self, role: Role) -> bool {
        (role == Role::Bystander) | (role == Role::EarlierVictim) & !self.spec.rules.removal.empties_square()
    }

    /// The squares one step before `squares` on the line of `jump`.
    #[inline(always)]
    fn before(&self, jump: &Jump<N>, squares: Bitboard<N>) -> Bitboard<N> {
        let (shift, is_down) = (self.spec.shifts[usize::from(jump.heading / 2) % MAX_AXES], jump.heading % 2 == 1);
        squares.shifted(shift, false).when(is_down) | squares.shifted(shift, true).when(!is_down)
    }

    /// The positions in which `jump` can land on `to`.
    #[inline(always)]
    fn landing_on(&self, capturer: &Capturer<N>, jump: &Jump<N>, to: Bit) -> Bitboard<N> {
        let path = self.solver.quiet_moves.path(jump.start, to);
        match jump.role {
            Role::LastVictim if capturer.lands_anywhere => jump.positions & (path - Bitboard::single(to)),
            Role::LastVictim => jump.positions & self.before(jump, Bitboard::single(to)),
            role => jump.positions - path.when(self.is_in_the_way(role)),
        }
    }

    /// Continues `jump` where it can go on, and offers it where it cannot. Returns the positions left to the generator.
    #[inline(always)]
    fn follow(&mut self, capturer: &Capturer<N>, jump: &Jump<N>, aftermath: &Aftermath<'_, N>) -> Bitboard<N> {
        let (spec, heading, mut ends) = (self.spec, usize::from(jump.heading), jump.positions);
        let (may_jump_free_piece, mut left_over) =
            (capturer.may_jump_free_piece && jump.role == Role::Bystander, Bitboard::EMPTY);
        if spec.rules.priority.ranks_by_order() && aftermath.taken.0.count() + u64::from(aftermath.taken.1) > 1 {
            return jump.positions;
        }
        for to in (jump.landings & (aftermath.onward | Bitboard::FULL.when(may_jump_free_piece))).bits() {
            let positions = self.landing_on(capturer, jump, to);
            if !capturer.is_king && spec.crowning_rows[self.others.mover as usize].has(to) {
                (left_over, ends) = (left_over | positions, ends - positions);
                continue;
            }
            // Going straight on counts once: from the first landing, or from the last behind the free piece.
            let beyond = spec.rays[usize::from(to)][if jump.role == Role::LastVictim { heading } else { heading ^ 1 }];
            let is_repeated = capturer.lands_anywhere && (beyond & jump.landings).any();
            let barred = [(heading, is_repeated), (heading ^ 1, !spec.rules.removal.allows_reversal())];
            let barred = barred.map(|(direction, is_barred)| if is_barred { direction } else { 2 * MAX_AXES });
            ends = ends - self.push_jumps(capturer, &Jump { positions, ..*jump }, (to, aftermath.empty), barred);
        }
        let ends = self.with_no_higher_rank(ends, jump.rank);
        if ends.any() {
            self.offer_ends(capturer, &Jump { positions: ends, ..*jump }, aftermath);
        }
        left_over
    }

    /// Those of `positions` that have no capture above `rank` so far. Their captures of lower ranks are forgotten.
    #[inline(always)]
    fn with_no_higher_rank(&mut self, mut positions: Bitboard<N>, rank: u32) -> Bitboard<N> {
        // All captures have rank 0 if there is no priority rule.
        if rank == 0 && self.spec.values.by_king == 0 {
            return positions;
        }
        let (by_rank, mut own) = (&mut self.lists.by_rank, None);
        for (number, (other, with_other)) in by_rank.iter().enumerate() {
            positions = positions - with_other.when(*other > rank);
            own = if *other == rank { Some(number) } else { own };
        }
        let own = own.unwrap_or_else(|| {
            by_rank.push((rank, Bitboard::EMPTY));
            by_rank.len() - 1
        });
        self.best.forget(positions - by_rank[own].1);
        by_rank[own].1 |= positions;
        positions
    }

    /// Offers the moves that end with `jump`.
    #[inline(always)]
    fn offer_ends(&mut self, capturer: &Capturer<N>, jump: &Jump<N>, Aftermath { rows, start, .. }: &Aftermath<'_, N>) {
        let (spec, heading, len) = (self.spec, usize::from(jump.heading), self.best.format().len());
        let victim_is_king =
            if jump.role == Role::LastVictim { self.free().is_king } else { self.others.kings.has(jump.start) };
        let has_choice = capturer.lands_anywhere && !(victim_is_king && spec.rules.kings.halt_behind_last_king());
        let mut stops = jump.landings;
        if capturer.lands_anywhere && !has_choice {
            stops = Bitboard::single(if heading % 2 == 1 { stops.last() } else { stops.first() });
        }
        if jump.role == Role::Bystander {
            let kind = self.kind_of(capturer);
            let without = self.rank_with(kind, capturer.from);
            for to in stops.bits() {
                let start =
                    rows.changed(*start, kind, [without, self.rank_with(kind, capturer.from ^ Bitboard::single(to))]);
                self.best.offer(rows.planes(start), self.landing_on(capturer, jump, to));
            }
            return;
        }
        // In this row the free piece is the capturer, on its landing square.
        let keys = &rows.planes(*start)[..len];
        if jump.role != Role::LastVictim {
            let blocking = (jump.positions & stops).when(self.is_in_the_way(jump.role));
            self.best.offer_key(extreme(keys, stops, false).0, jump.positions - blocking);
            for to in stops.when(blocking.any()).bits() {
                self.best.offer_key(number_at(keys, to), self.landing_on(capturer, jump, to));
            }
        } else if !has_choice {
            for (plane, key) in keys.iter().enumerate() {
                self.keys[plane] = self.before(jump, *key);
            }
            self.best.offer(self.keys, jump.positions);
        } else {
            // The farthest of the best landings serves every victim before it.
            let (mut victims, is_down) = (jump.positions, heading % 2 == 1);
            while victims.any() {
                let nearest = if is_down { victims.last() } else { victims.first() };
                let (key, best) = extreme(keys, stops & spec.rays[usize::from(nearest)][heading], false);
                let farthest = if is_down { best.first() } else { best.last() };
                let served = victims - spec.rays[usize::from(farthest)][heading] - Bitboard::single(farthest);
                self.best.offer_key(key, served);
                victims ^= served;
            }
        }
    }
}
