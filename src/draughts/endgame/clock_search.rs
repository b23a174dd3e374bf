//! Deciding whether a win stands under a given draw clock, where the tables alone do not say.
//!
//! It is a depth-first search of the AND/OR tree. The *attacker* needs one move that wins, and must win after every
//! move of the defender. The tables settle most positions at once, and order the others. A win also stands if less of
//! each count is used up, and a failure if more is, so what the search learns about a position serves other clocks too.

use rustc_hash::FxHashMap;

use super::move_limits::MoveLimits;
use crate::Result;
use crate::draughts::game::DrawClock;
use crate::draughts::movegen::{BitPosition, Budget, Generator, MoveList, Spec};
use crate::draughts::{Colour, Goal};
use crate::runtime::{Job, Reservation};

/// The search recurses once for each ply, and must fit in a small stack.
const LONGEST_LINE: usize = 300;
const PROBES_BETWEEN_CHECKS: u64 = 1 << 12;

/// What the tables say about the attacker's win in one position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prospect {
    Won,
    /// It takes a search. The fewer the plies, the likelier is the win.
    Open {
        plies: u32,
    },
    /// A table is missing.
    Unknown,
    NotWon,
}

impl Prospect {
    /// The prospect of a win that has the conversion distance `plies`.
    pub(super) fn of_conversion_distance<const N: usize>(
        spec: &Spec<N>,
        limits: &MoveLimits,
        clock: DrawClock,
        plies: u16,
    ) -> Self {
        match limits.admit(spec, clock, plies) {
            Some(true) => Self::Won,
            Some(false) => Self::NotWon,
            None => Self::Open { plies: plies.into() },
        }
    }
}

/// Gives the prospect of a position that has moves and is not drawn yet, for the attacker of that colour.
pub(crate) type Lookup<'a, const N: usize> = &'a dyn Fn(&BitPosition<N>, DrawClock, Colour) -> Result<Prospect>;

/// Some of the clocks under which a position has failed, and then some under which it is won.
type Record = [[Option<DrawClock>; 2]; 2];

pub(super) struct ClockSearch<'a, const N: usize> {
    job: &'a Job<'a>,
    spec: &'a Spec<N>,
    lookup: Lookup<'a, N>,
    /// Only one side can win a position, so a record need not name the attacker.
    records: FxHashMap<BitPosition<N>, Record>,
    record_memory: Reservation<'a>,
    /// The open successors of each position of the present line, end to end.
    successors: Vec<(Prospect, BitPosition<N>, DrawClock)>,
    moves: Box<MoveList<N>>,
    /// How many more positions it may look up.
    pub probes_left: u64,
}

impl<'a, const N: usize> ClockSearch<'a, N> {
    pub(super) fn new(job: &'a Job<'a>, spec: &'a Spec<N>, lookup: Lookup<'a, N>, probes_left: u64) -> Self {
        let (records, record_memory) = (FxHashMap::default(), job.scratch_reservation());
        Self { job, spec, lookup, records, record_memory, successors: Vec::new(), moves: Box::default(), probes_left }
    }

    /// Whether `attacker` can force a win. `None` if the probes run out or a table is missing.
    pub(super) fn wins(
        &mut self,
        position: &BitPosition<N>,
        clock: DrawClock,
        attacker: Colour,
    ) -> Result<Option<bool>> {
        self.successors.clear();
        let prospect = self.prospect(position, clock, attacker)?;
        self.settle((prospect, *position, clock), attacker, 0)
    }

    fn prospect(&self, position: &BitPosition<N>, clock: DrawClock, attacker: Colour) -> Result<Prospect> {
        let verdict = |is_won| if is_won { Prospect::Won } else { Prospect::NotWon };
        if !self.spec.has_move(position) {
            return Ok(verdict((position.mover == attacker) == (self.spec.rules.goal == Goal::NoMove)));
        }
        if clock.draw(self.spec).is_some() {
            return Ok(Prospect::NotWon);
        }
        (self.lookup)(position, clock, attacker)
    }

    fn settle(
        &mut self,
        (prospect, position, clock): (Prospect, BitPosition<N>, DrawClock),
        attacker: Colour,
        ply: usize,
    ) -> Result<Option<bool>> {
        match prospect {
            Prospect::Won => return Ok(Some(true)),
            Prospect::NotWon => return Ok(Some(false)),
            Prospect::Unknown => return Ok(None),
            Prospect::Open { .. } => {}
        }
        if let Some(is_won) = self.recall(&position, clock) {
            return Ok(Some(is_won));
        }
        let (first, wanted) = (self.successors.len(), position.mover == attacker);
        if ply >= LONGEST_LINE || !self.push_successors(&position, clock, attacker)? {
            return Ok(None);
        }
        let mut is_won = !wanted;
        for index in first..self.successors.len() {
            let Some(found) = self.settle(self.successors[index], attacker, ply + 1)? else { return Ok(None) };
            if found == wanted {
                is_won = wanted;
                break;
            }
        }
        self.successors.truncate(first);
        self.record(position, clock, is_won);
        Ok(Some(is_won))
    }

    /// Appends the successors that could serve the mover, the likeliest first. Tells whether there were probes for
    /// that.
    #[inline(never)]
    fn push_successors(&mut self, position: &BitPosition<N>, clock: DrawClock, attacker: Colour) -> Result<bool> {
        self.moves.clear();
        Generator::new(self.spec, Budget::Job(self.job)).generate(position, &mut self.moves)?;
        let Some(probes_left) = self.probes_left.checked_sub(self.moves.len() as u64) else { return Ok(false) };
        if probes_left / PROBES_BETWEEN_CHECKS != self.probes_left / PROBES_BETWEEN_CHECKS {
            self.job.check()?;
        }
        self.probes_left = probes_left;
        let (first, attacker_moves) = (self.successors.len(), position.mover == attacker);
        let (enough, useless) =
            if attacker_moves { (Prospect::Won, Prospect::NotWon) } else { (Prospect::NotWon, Prospect::Won) };
        for played in self.moves.iter() {
            let next = self.spec.play(position, played);
            let clock = clock.after(self.spec, played, &next);
            let prospect = self.prospect(&next, clock, attacker)?;
            self.successors.extend((prospect != useless).then_some((prospect, next, clock)));
            if prospect == enough {
                break;
            }
        }
        self.successors[first..].sort_by_key(|(prospect, _, clock)| (*prospect, clock.idle_plies));
        if !attacker_moves {
            self.successors[first..].reverse();
        }
        Ok(true)
    }

    fn recall(&self, position: &BitPosition<N>, clock: DrawClock) -> Option<bool> {
        let record = self.records.get(position)?;
        [false, true]
            .into_iter()
            .find(|&is_won| record[usize::from(is_won)].iter().flatten().any(|known| covers(*known, clock, is_won)))
    }

    #[inline(never)]
    fn record(&mut self, position: BitPosition<N>, clock: DrawClock, is_won: bool) {
        if self.records.len() == self.records.capacity() {
            // The map doubles, and holds its old storage beside the new while it does.
            let more = self.records.len().max(1 << 10);
            let bytes = 4 * (more * size_of::<(BitPosition<N>, Record)>()) as u64;
            let growth = bytes.saturating_sub(self.record_memory.bytes());
            if self.record_memory.grow(growth, "a search").is_err() || self.records.try_reserve(more).is_err() {
                self.records.clear();
            }
        }
        let clocks = &mut self.records.entry(position).or_default()[usize::from(is_won)];
        if clocks[0].is_some_and(|latest| !covers(clock, latest, is_won)) {
            clocks[1] = clocks[0];
        }
        clocks[0] = Some(clock);
    }
}

/// Whether a win or a failure under the clock `known` implies the same under `other`.
fn covers(known: DrawClock, other: DrawClock, is_won: bool) -> bool {
    if is_won { other.is_no_later_than(known) } else { known.is_no_later_than(other) }
}
