//! Listing whole captures, by depth-first search with backtracking.
//!
//! Each piece that can capture follows every sequence of jumps to its end. The variant's priority rule gives each
//! capture a number, its *rank*, and only those of the highest rank are kept. The time is in proportion to the number of
//! routes, which can grow exponentially with the number of victims. A long search therefore skips the partial captures
//! that it has already followed, and keeps to its [`Budget`].

use rustc_hash::FxHashSet;

use super::{BitMove, BitPosition, Budget, Direction, Generator, MoveList, MoveMasks, Route, Spec};
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::variant::Duplicates;
use crate::runtime::Job;
use crate::{Error, Result};

/// The jumps after which a search counts as long, and between two checks of its budgets.
const JUMPS_PER_CHECK: u64 = 1 << 11;
/// A set of directions has one bit for each.
const EVERY_DIRECTION: u32 = !0;

/// All that decides how a capture can go on, and how it will rank.
#[derive(PartialEq, Eq, Hash)]
struct PartialCapture<const N: usize> {
    so_far: BitMove<N>,
    /// 0 after a short jump, and else 1 more than the direction in which the king flies.
    heading: Direction,
    king_order: Bitboard<N>,
}

/// The search of one position.
pub(super) struct CaptureSearch<'a, const N: usize> {
    spec: &'a Spec<N>,
    generator: &'a Generator<'a, N>,
    position: &'a BitPosition<N>,
    men: &'a MoveMasks<N>,
    victims_of_men: Bitboard<N>,
    crowning_row: Bitboard<N>,

    /// Where the capturing piece started.
    from: Bit,
    /// The opponent's pieces that have not been jumped.
    victims: Bitboard<N>,
    empty: Bitboard<N>,
    /// The number of pieces jumped so far.
    taken: u16,
    /// Under Italian priority, bit i tells whether the i-th victim was a king.
    king_order: Bitboard<N>,
    /// The squares from which the piece has jumped so far, if routes are wanted.
    route: Route,

    moves: &'a mut MoveList<N>,
    /// Where this position's moves start in `moves`.
    first: usize,
    routes: Option<&'a mut Vec<Route>>,
    best_rank: u32,
    best_king_order: Bitboard<N>,
    /// The most pieces that any recorded capture took.
    most_taken: u16,

    /// The jumps tried so far.
    jumps: u64,
    /// The job that a [`Budget::Call`] has become.
    own_job: Option<Box<Job<'a>>>,
    /// Filled only by a long search that drops duplicates, which then need not follow every route.
    visited: FxHashSet<PartialCapture<N>>,
    failure: Option<Error>,
}

impl<'a, const N: usize> CaptureSearch<'a, N> {
    /// Appends the legal captures to `moves`, and their routes to `routes`.
    pub(super) fn run(
        generator: &'a Generator<'a, N>,
        position: &'a BitPosition<N>,
        capturers: Bitboard<N>,
        moves: &'a mut MoveList<N>,
        routes: Option<&'a mut Vec<Route>>,
    ) -> Result<()> {
        let spec = generator.spec;
        let empty = spec.empty_squares(position);
        let mut search = Self {
            spec,
            generator,
            position,
            men: &spec.men[position.mover as usize],
            victims_of_men: spec.victims_of_men(position),
            crowning_row: spec.crowning_rows[position.mover as usize],
            from: 0,
            victims: position.opponent,
            empty,
            taken: 0,
            king_order: Bitboard::EMPTY,
            route: Route::new(),
            first: moves.len(),
            moves,
            routes,
            best_rank: 0,
            best_king_order: Bitboard::EMPTY,
            most_taken: 0,
            jumps: 0,
            own_job: None,
            visited: FxHashSet::default(),
            failure: None,
        };
        for from in capturers.bits() {
            (search.from, search.empty) = (from, empty | Bitboard::single(from));
            if position.kings.has(from) {
                search.go_on_as_king(from, EVERY_DIRECTION, spec.values.by_king);
            } else {
                search.go_on_with_short_jumps::<false>(from, 0);
            }
        }
        if let Some(failure) = search.failure {
            return Err(failure);
        }
        // With fewer victims, no two routes give the same move.
        let fewest = if spec.rules.removal.allows_reversal() { 2 } else { 3 };
        let may_repeat = search.most_taken >= fewest && search.moves.len() > search.first + 1;
        if may_repeat && generator.duplicates == Duplicates::Drop {
            search.drop_duplicates();
        }
        Ok(())
    }

    /// Follows every capture of a king at `at`, or records the move if it has none.
    fn go_on_as_king(&mut self, at: Bit, directions: u32, rank: u32) {
        if !self.spec.rules.kings.fly() {
            return self.go_on_with_short_jumps::<true>(at, rank);
        }
        match self.spec.flying_attacks(at, self.victims, self.empty) & directions {
            0 => self.record(at, true, rank),
            attacks => self.follow_flying_jumps(at, attacks, rank),
        }
    }

    /// Follows every jump of a man or a short king at `at`, or records the move if it has none.
    #[inline(always)]
    fn go_on_with_short_jumps<const IS_KING: bool>(&mut self, at: Bit, rank: u32) {
        let landings = match IS_KING {
            true => self.spec.short_landings(&self.spec.kings, Bitboard::single(at), self.victims, self.empty),
            false => {
                self.spec.short_landings(self.men, Bitboard::single(at), self.victims & self.victims_of_men, self.empty)
            }
        };
        if landings.any() {
            self.follow_short_jumps::<IS_KING>(at, landings, rank);
        } else {
            self.record(at, IS_KING || self.crowning_row.has(at), rank);
        }
    }

    fn follow_short_jumps<const IS_KING: bool>(&mut self, at: Bit, landings: Bitboard<N>, rank: u32) {
        for to in landings.bits() {
            let victim = (at + to) / 2;
            let rank = rank + self.take(at, victim);
            if self.is_worth_following(to, 0, IS_KING) {
                if IS_KING || self.spec.rules.crowning.goes_on_as_man() || !self.crowning_row.has(to) {
                    self.go_on_with_short_jumps::<IS_KING>(to, rank);
                } else {
                    self.crown(victim, to, rank);
                }
            }
            self.put_back(victim);
        }
    }

    /// Goes on with a man that has jumped `victim` and is crowned on `at`.
    #[cold]
    fn crown(&mut self, victim: Bit, at: Bit, rank: u32) {
        if self.spec.rules.crowning.ends_move() {
            return self.record(at, true, rank);
        }
        let rays = &self.spec.rays[usize::from(victim)];
        let heading = rays.iter().position(|ray| ray.has(at)).expect("a jump follows a line");
        self.go_on_as_king(at, self.turns(heading) | 1 << heading, rank);
    }

    /// The directions other than `heading` that a king may take after a jump.
    #[inline(always)]
    fn turns(&self, heading: Direction) -> u32 {
        let may_reverse = self.spec.rules.removal.allows_reversal();
        !(1 << heading | u32::from(!may_reverse) << (heading ^ 1))
    }

    /// Follows the jumps that a flying king at `at` has in the directions `attacks`.
    fn follow_flying_jumps(&mut self, at: Bit, attacks: u32, rank: u32) {
        let spec = self.spec;
        for heading in Bitboard([attacks.into()]).bits().map(usize::from) {
            let victim = spec.blocker(at, heading, self.empty);
            let shift = spec.shifts[heading / 2] as Bit;
            let behind = if heading.is_multiple_of(2) { victim + shift } else { victim - shift };
            let rank = rank + self.take(at, victim);
            if self.is_worth_following(victim, heading + 1, true) {
                let landings = if spec.rules.kings.land_anywhere() {
                    spec.slide(victim, heading, self.empty)
                } else {
                    Bitboard::single(behind)
                };
                let mut goes_on = false;
                for to in landings.bits() {
                    // Going straight on counts once, however many squares there are to pause on.
                    let directions = self.turns(heading) | u32::from(to == behind) << heading;
                    let attacks = spec.flying_attacks(to, self.victims, self.empty) & directions;
                    if attacks != 0 {
                        goes_on = true;
                        self.follow_flying_jumps(to, attacks, rank);
                    }
                }
                if !goes_on && rank >= self.best_rank {
                    let must_halt = spec.rules.kings.halt_behind_last_king() && self.position.kings.has(victim);
                    for to in if must_halt { Bitboard::single(behind) } else { landings }.bits() {
                        self.record(to, true, rank);
                    }
                }
            }
            self.put_back(victim);
        }
    }

    /// Jumps `victim` from `at`, and returns its value.
    #[inline(always)]
    fn take(&mut self, at: Bit, victim: Bit) -> u32 {
        self.toggle(victim);
        self.taken += 1;
        if self.routes.is_some() {
            self.route.truncate(usize::from(self.taken) - 1);
            self.route.push(at);
        }
        if self.position.kings.has(victim) { self.spec.values.king } else { self.spec.values.man }
    }

    #[inline(always)]
    fn put_back(&mut self, victim: Bit) {
        self.taken -= 1;
        self.toggle(victim);
    }

    /// Marks `victim` as jumped, or undoes that.
    #[inline(always)]
    fn toggle(&mut self, victim: Bit) {
        self.victims ^= Bitboard::single(victim);
        if self.spec.rules.removal.empties_square() {
            self.empty ^= Bitboard::single(victim);
        }
        if self.spec.rules.priority.ranks_by_order() && self.position.kings.has(victim) {
            self.king_order ^= Bitboard::single(self.taken);
        }
    }

    /// The capture so far, as a move that ends on `to`.
    #[inline(always)]
    fn move_to(&self, to: Bit, is_king: bool) -> BitMove<N> {
        let crowns = is_king & !self.position.kings.has(self.from);
        BitMove { captured: self.position.opponent ^ self.victims, from: self.from, to, crowns }
    }

    /// Keeps the capture that ends on `to`, unless one of a higher rank is known.
    #[inline(always)]
    fn record(&mut self, to: Bit, is_king: bool, rank: u32) {
        if rank < self.best_rank {
            return;
        }
        // Of two captures of equal rank, the one with a king at the first place where their orders differ is better.
        let first_difference = (self.king_order ^ self.best_king_order).lowest();
        if rank == self.best_rank && (first_difference & self.best_king_order).any() {
            return;
        }
        let is_better = (rank > self.best_rank) | first_difference.any();
        self.moves.truncate(if is_better { self.first } else { self.moves.len() });
        (self.best_rank, self.best_king_order) = (rank, self.king_order);
        self.most_taken = self.most_taken.max(self.taken);
        self.moves.push(self.move_to(to, is_king));
        if self.routes.is_some() {
            self.record_route(to);
        }
    }

    #[cold]
    fn record_route(&mut self, to: Bit) {
        if let Some(routes) = &mut self.routes {
            routes.truncate(self.moves.len() - self.first - 1);
            routes.push([&self.route[1..usize::from(self.taken)], &[to]].concat());
        }
    }

    /// Counts a jump. A long search does not follow it if it has failed, or has been in this state before.
    #[inline(always)]
    fn is_worth_following(&mut self, at: Bit, heading: Direction, is_king: bool) -> bool {
        self.jumps += 1;
        self.jumps < JUMPS_PER_CHECK || self.long_search_goes_on(at, heading, is_king)
    }

    #[cold]
    fn long_search_goes_on(&mut self, at: Bit, heading: Direction, is_king: bool) -> bool {
        if self.failure.is_none() && self.jumps.is_multiple_of(JUMPS_PER_CHECK) {
            self.failure = self.make_room().err();
        }
        let partial = PartialCapture { so_far: self.move_to(at, is_king), heading, king_order: self.king_order };
        self.failure.is_none() && (self.generator.duplicates == Duplicates::Keep || self.visited.insert(partial))
    }

    /// Checks the budgets, and allocates for the next stretch while a refusal can still be reported.
    fn make_room(&mut self) -> Result<()> {
        let new_moves = JUMPS_PER_CHECK as usize * self.spec.longest_slides.into_iter().fold(0, u32::max) as usize;
        let route_bytes = self.routes.as_ref().map_or(0, |_| 2 * size_of::<Route>() + 2 * usize::from(self.most_taken));
        let held = (self.moves.len() + new_moves) * (size_of::<BitMove<N>>() + route_bytes)
            + self.visited.len() * size_of::<PartialCapture<N>>();
        // A growing collection holds its old storage beside the new, and the caller still has to convert the list.
        self.check_budget(4 * held as u64)?;
        if self.moves.try_reserve(new_moves).is_err() || self.visited.try_reserve(JUMPS_PER_CHECK as usize).is_err() {
            return Err(Error::no_memory("the captures of one position"));
        }
        Ok(())
    }

    /// Fails if the search should stop, or may not hold `bytes`.
    fn check_budget(&mut self, bytes: u64) -> Result<()> {
        let check = |job: &Job<'_>| {
            job.check().and_then(|()| job.require_memory(bytes, "listing the captures of one position"))
        };
        match self.generator.budget {
            Budget::Job(job) => check(job),
            Budget::JobAndCheck(job, also) => also().and_then(|()| check(job)),
            Budget::Call(control) => {
                let job = self.own_job.get_or_insert_with(|| {
                    let job = Job::with_default_time_limit(control, Budget::DEFAULT_TIME_LIMIT);
                    job.stage("listing captures", 0);
                    Box::new(job)
                });
                check(job).map_err(|error| error.at("this position has too many capture routes"))
            }
        }
    }

    /// Keeps the first of each group of equal moves, in order.
    fn drop_duplicates(&mut self) {
        const FEW: usize = 32;
        let mut seen = FxHashSet::default();
        let moves = &mut self.moves[self.first..];
        let mut kept = 0;
        for index in 0..moves.len() {
            let capture = moves[index];
            let is_new = if moves.len() <= FEW { !moves[..kept].contains(&capture) } else { seen.insert(capture) };
            if is_new {
                moves[kept] = capture;
                if let Some(routes) = &mut self.routes {
                    routes.swap(kept, index);
                }
                kept += 1;
            }
        }
        self.moves.truncate(self.first + kept);
    }
}
