//! Proving that a table's win can be forced before a draw rule ends the game.
//!
//! The method is IDA* (Korf, "Depth-first iterative-deepening", 1985) on the game's AND/OR tree, with the table's
//! distance to win as the heuristic that never overestimates. We call the side that the table favours the *attacker*,
//! and the length of its fastest win under the draw rules the *true distance*. [`WinProver::test`] asks whether that is
//! within a limit. The attacker needs one move that wins in time, and the defender must lose in time after all moves.
//!
//! What is learnt about a position holds for other draw clocks too: a win stands if less of each count is used up, and
//! a failure stands if more is. For the same reason the fastest win never returns to a position. So the prover ignores
//! repetitions within a line, and only avoids the positions of the game that would draw if they occurred again.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::records::ProofRecords;
use crate::draughts::endgame::{Prober, Value};
use crate::draughts::game::{DrawClock, repetition_key};
use crate::draughts::movegen::{BitMove, BitPosition, MoveList, Spec};
use crate::draughts::search::shared::Shared;

/// The true distance of a position in which the attacker cannot force a win.
pub(super) const NEVER: u16 = u16::MAX;
/// The prover recurses once for each ply, and must fit in a small stack.
const LONGEST_LINE: u16 = 400;
const PROBES_BETWEEN_CHECKS: u64 = 2048;

/// The prover has no answer: its probes or the search's time ran out, or it lacks a table.
pub(super) struct GaveUp;

/// A position that the tables have, with its draw clock.
#[derive(Clone, Copy)]
pub(super) struct TablePosition<const N: usize> {
    pub position: BitPosition<N>,
    pub clock: DrawClock,
    /// The table's value, for the side to move.
    pub value: Value,
}

impl<const N: usize> TablePosition<N> {
    /// The table's distance to win.
    pub(super) fn distance(&self) -> u16 {
        self.value.plies().map_or(NEVER, |plies| plies.min(u32::from(NEVER - 1)) as u16)
    }

    pub(super) fn attacker_moves(&self) -> bool {
        self.value > Value::Draw
    }
}

/// A legal move, and what it leads to.
pub(super) type Successor<const N: usize> = (BitMove<N>, TablePosition<N>);

/// What is known of a true distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bounds {
    pub lower: u16,
    /// [`NEVER`] until a win has been proved.
    pub upper: u16,
}

impl Bounds {
    pub(super) fn exactly(distance: u16) -> Self {
        Self { lower: distance, upper: distance }
    }

    /// Whether these bounds tell if the distance is within `limit`.
    pub(super) fn settle(self, limit: u16) -> bool {
        self.upper <= limit || self.lower > limit
    }
}

/// One thread's prover, for one search.
pub(crate) struct WinProver<'a, const N: usize> {
    shared: &'a Shared<'a>,
    spec: &'a Spec<N>,
    prober: &'a Prober,
    /// The keys of the positions that the attacker must avoid.
    drawing_keys: FxHashSet<u64>,
    /// The least distance in the tables of any of those. A line that follows the tables from no higher misses them all.
    least_drawing_distance: u16,
    records: &'a mut ProofRecords,
    /// The successors of each position of the current line, end to end.
    successors: Vec<Successor<N>>,
    moves: MoveList<N>,
    /// How many more positions it may look up.
    pub(super) probes_left: u64,
    /// The search's limits are checked when `probes_left` falls below this.
    next_check: u64,
    /// The probes that positions inside the search may still use. It grows as the search does.
    pub(crate) credit: u64,
}

impl<'a, const N: usize> WinProver<'a, N> {
    /// A prover for the search of `root`.
    pub(crate) fn new(
        shared: &'a Shared<'a>,
        spec: &'a Spec<N>,
        prober: &'a Prober,
        root: BitPosition<N>,
        records: &'a mut ProofRecords,
    ) -> Self {
        let mut prover = Self {
            shared,
            spec,
            prober,
            drawing_keys: FxHashSet::default(),
            least_drawing_distance: NEVER,
            records,
            successors: Vec::new(),
            moves: MoveList::new(),
            probes_left: 0,
            next_check: 0,
            credit: shared.first_proof_credit,
        };
        // A win that passed through the root again would never make progress, so the root counts as a draw too.
        for position in shared.positions_that_draw.iter().map(|position| position.resized()).chain([root]) {
            prover.drawing_keys.insert(repetition_key(&position));
            if let Ok(found) = prover.look_up(position, DrawClock::new(spec, &position)) {
                prover.least_drawing_distance = prover.least_drawing_distance.min(found.distance());
            }
        }
        prover
    }

    /// Lets the prover look up so many more positions. The first few do not depend on the search's limits.
    pub(super) fn allow(&mut self, probes: u64) {
        (self.probes_left, self.next_check) = (probes, probes.saturating_sub(PROBES_BETWEEN_CHECKS));
    }

    /// Looks `position` up in the tables. If one is damaged, the search fails with that error.
    pub(super) fn look_up(&self, position: BitPosition<N>, clock: DrawClock) -> Result<TablePosition<N>, GaveUp> {
        match self.prober.value(self.shared.job, self.spec, &position) {
            Ok(value) => Ok(TablePosition { position, clock, value: value.ok_or(GaveUp)? }),
            Err(error) => {
                self.shared.stop(error);
                Err(GaveUp)
            }
        }
    }

    /// What `played` leads to from `from`.
    pub(super) fn play(&self, from: &TablePosition<N>, played: BitMove<N>) -> Result<Successor<N>, GaveUp> {
        let position = self.spec.play(&from.position, &played);
        Ok((played, self.look_up(position, from.clock.after(self.spec, &played, &position))?))
    }

    /// Sorts `successors` so that the move most likely to succeed comes first: the best by the tables, and among equals
    /// one that restarts the count for the attacker, or lets it run for the defender.
    pub(super) fn sort(successors: &mut [Successor<N>], attacker_moves: bool) {
        match attacker_moves {
            true => successors.sort_by_key(|(_, next)| (next.value, next.clock.idle_plies)),
            false => successors.sort_by_key(|(_, next)| (next.value, Reverse(next.clock.idle_plies))),
        }
    }

    /// Whether the game is drawn at `at` already.
    pub(super) fn is_drawn(&self, at: &TablePosition<N>) -> bool {
        let has_moves = at.distance() > 0;
        has_moves && (at.clock.draw(self.spec).is_some() || self.drawing_keys.contains(&repetition_key(&at.position)))
    }

    /// What is known of the true distance of `at` without trying any move.
    pub(super) fn known_bounds(&self, at: &TablePosition<N>) -> Bounds {
        let distance = at.distance();
        if distance == NEVER || self.is_drawn(at) {
            return Bounds::exactly(NEVER);
        }
        if distance <= at.clock.safe_plies(self.spec).min(self.least_drawing_distance) {
            return Bounds::exactly(distance);
        }
        let Bounds { lower, upper } = self.records.bounds(repetition_key(&at.position), at.clock);
        Bounds { lower: lower.max(distance), upper }
    }

    /// Bounds on the true distance of `at` that [settle](Bounds::settle) `limit`.
    pub(super) fn test(&mut self, at: &TablePosition<N>, limit: u16) -> Result<Bounds, GaveUp> {
        self.successors.clear();
        self.test_below(at, limit.min(NEVER - 1), 0)
    }

    fn test_below(&mut self, at: &TablePosition<N>, limit: u16, ply: u16) -> Result<Bounds, GaveUp> {
        let known = self.known_bounds(at);
        if known.settle(limit) {
            return Ok(known);
        }
        if ply >= LONGEST_LINE {
            return Err(GaveUp);
        }
        let first = self.successors.len();
        self.push_successors(at)?;
        let best = self.best_successor(first, at.attacker_moves(), limit - 1, ply + 1)?;
        self.successors.truncate(first);
        let bounds = Bounds {
            lower: known.lower.max(best.lower.saturating_add(1)),
            upper: known.upper.min(best.upper.saturating_add(1)),
        };
        self.records.add(repetition_key(&at.position), at.clock, bounds, limit);
        Ok(bounds)
    }

    /// Bounds that settle `limit` for the best of the successors from `first` on: the one with the least true distance
    /// for the attacker, or the greatest for the defender.
    fn best_successor(&mut self, first: usize, attacker_moves: bool, limit: u16, ply: u16) -> Result<Bounds, GaveUp> {
        let succeeds = |bounds: &Bounds| if attacker_moves { bounds.upper <= limit } else { bounds.lower > limit };
        // One move that succeeds bounds the best from one side only.
        let one_sided = |bounds: Bounds| match attacker_moves {
            true => Bounds { lower: 0, ..bounds },
            false => Bounds { upper: NEVER, ..bounds },
        };
        let known = self.successors[first..].iter().map(|(_, next)| self.known_bounds(next)).filter(succeeds);
        if let Some(bounds) =
            known.min_by_key(|bounds| if attacker_moves { bounds.upper } else { NEVER - bounds.lower })
        {
            return Ok(one_sided(bounds));
        }
        let better = if attacker_moves { u16::min } else { u16::max };
        let mut best = Bounds::exactly(if attacker_moves { NEVER } else { 0 });
        for index in first..self.successors.len() {
            let next = self.successors[index].1;
            let bounds = self.test_below(&next, limit, ply)?;
            if succeeds(&bounds) {
                return Ok(one_sided(bounds));
            }
            best = Bounds { lower: better(best.lower, bounds.lower), upper: better(best.upper, bounds.upper) };
        }
        Ok(best)
    }

    /// Appends the sorted successors of `at` to `successors`, without the moves by which the attacker gives up its win.
    #[inline(never)]
    fn push_successors(&mut self, at: &TablePosition<N>) -> Result<(), GaveUp> {
        self.moves.clear();
        if let Err(error) = self.shared.generate(self.spec, &at.position, &mut self.moves) {
            self.shared.stop(error);
            return Err(GaveUp);
        }
        self.spend(self.moves.len() as u64)?;
        let first = self.successors.len();
        for index in 0..self.moves.len() {
            let successor = self.play(at, self.moves[index])?;
            if !at.attacker_moves() || successor.1.value < Value::Draw {
                self.successors.push(successor);
            }
        }
        Self::sort(&mut self.successors[first..], at.attacker_moves());
        Ok(())
    }

    fn spend(&mut self, probes: u64) -> Result<(), GaveUp> {
        self.probes_left = self.probes_left.checked_sub(probes).ok_or(GaveUp)?;
        if self.probes_left < self.next_check {
            self.next_check = self.probes_left.saturating_sub(PROBES_BETWEEN_CHECKS);
            if self.shared.check().is_err() || self.shared.time.has_reached_target() {
                return Err(GaveUp);
            }
        }
        Ok(())
    }

    /// A line from `position`, which is proved to be won within `plies`. It ends early if the proof is too hard to
    /// retrace.
    pub(crate) fn line(&mut self, position: BitPosition<N>, clock: DrawClock, mut plies: u16) -> Vec<BitMove<N>> {
        /// This takes some milliseconds at most, so it may go on after the search's time is up.
        const MOST_PROBES: u64 = 1 << 16;
        (self.probes_left, self.next_check) = (MOST_PROBES, 0);
        let (mut line, mut at) = (Vec::new(), self.look_up(position, clock).ok());
        while let Some(from) = at.filter(|at| plies > 0 && at.distance() > 0) {
            plies -= 1;
            let best = self.best_move(&from, plies).ok().flatten();
            line.extend(best.map(|(played, _)| played));
            at = best.map(|(_, next)| next);
        }
        line
    }

    /// The attacker's move that wins within `plies` after it, or the defender's move that lasts longest.
    fn best_move(&mut self, at: &TablePosition<N>, plies: u16) -> Result<Option<Successor<N>>, GaveUp> {
        self.successors.clear();
        self.push_successors(at)?;
        let successors = self.successors.clone();
        if !at.attacker_moves() {
            let proved_bound = |(_, next): &Successor<N>| self.known_bounds(next).upper.min(plies);
            return Ok(successors.into_iter().min_by_key(|successor| Reverse(proved_bound(successor))));
        }
        if let Some(proved) = successors.iter().find(|(_, next)| self.known_bounds(next).upper <= plies) {
            return Ok(Some(*proved));
        }
        for successor in successors {
            if self.test(&successor.1, plies)?.upper <= plies {
                return Ok(Some(successor));
            }
        }
        Ok(None)
    }
}
