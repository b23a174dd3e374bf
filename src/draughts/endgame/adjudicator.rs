//! Results and best moves under the draw rules, from whichever tables there are.

use std::cmp::Reverse;

use super::clock_search::{ClockSearch, Lookup};
use super::move_limits::MoveLimits;
use super::prober::{legal_moves, value_without_table};
use super::{GameResult, Material, Prober, TableKind, Value, Wdl};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::game::DrawClock;
use crate::draughts::movegen::{BitMove, BitPosition, Spec};
use crate::runtime::Job;

/// A legal move, with the position and the clock that it leads to.
pub(crate) type Successor<const N: usize> = (BitMove<N>, BitPosition<N>, DrawClock);

pub(crate) struct Adjudicator<'a, const N: usize> {
    job: &'a Job<'a>,
    pub(super) spec: &'a Spec<N>,
    prober: &'a Prober,
    search: ClockSearch<'a, N>,
}

impl<'a, const N: usize> Adjudicator<'a, N> {
    /// `lookup` gives the prober's [`prospect`](Prober::prospect), or a game's. Searches may make so many `probes` in
    /// all.
    pub(crate) fn new(
        (job, spec): (&'a Job<'a>, &'a Spec<N>),
        prober: &'a Prober,
        lookup: Lookup<'a, N>,
        probes: u64,
    ) -> Self {
        Self { job, spec, prober, search: ClockSearch::new(job, spec, lookup, probes) }
    }

    pub(super) fn successors(&self, position: &BitPosition<N>, clock: DrawClock) -> Result<Vec<Successor<N>>> {
        let moves = legal_moves(self.job, self.spec, position)?;
        let play = |played: BitMove<N>| {
            let next = self.spec.play(position, &played);
            (played, next, clock.after(self.spec, &played, &next))
        };
        Ok(moves.into_iter().map(play).collect())
    }

    /// The result of a `position` that a move has led to, or `None` if the tables and the probes do not suffice.
    pub(crate) fn result(&mut self, position: &BitPosition<N>, clock: DrawClock) -> Result<Option<GameResult>> {
        let wins = self.search.wins(position, clock, position.mover)?;
        let loses = if wins == Some(true) {
            Some(false)
        } else {
            self.search.wins(position, clock, position.mover.opponent())?
        };
        Ok(wins.zip(loses).map(|(wins, loses)| {
            if wins {
                GameResult::Win
            } else if loses {
                GameResult::Loss
            } else {
                GameResult::Draw
            }
        }))
    }

    /// The result of any `position`. It is found from the moves, because a game that starts there can have used less of
    /// a count than any move leaves.
    pub(super) fn result_of_root(&mut self, position: &BitPosition<N>, clock: DrawClock) -> Result<Option<GameResult>> {
        let successors = self.successors(position, clock)?;
        if successors.is_empty() {
            return Ok(value_without_table(self.spec, position).map(Value::game_result));
        }
        if clock.draw(self.spec).is_some() {
            return Ok(Some(GameResult::Draw));
        }
        let (mut best, mut is_certain) = (GameResult::Loss, true);
        for (_, next, next_clock) in successors {
            match self.result(&next, next_clock)? {
                Some(GameResult::Loss) => return Ok(Some(GameResult::Win)),
                Some(reply) => best = best.max(-reply),
                None => is_certain = false,
            }
        }
        if is_certain { Ok(Some(best)) } else { self.result_by_results(position, clock) }
    }

    /// The result of any `position`, if a table of results gives it without a look at the moves.
    pub(super) fn result_by_results(&self, position: &BitPosition<N>, clock: DrawClock) -> Result<Option<GameResult>> {
        let fresh = DrawClock::after_capture(self.spec, position);
        let is_certain = |wdl: &Wdl| match wdl {
            Wdl::Draw => true,
            Wdl::Win | Wdl::Loss => clock.is_no_later_than(fresh),
            Wdl::CursedWin | Wdl::BlessedLoss => fresh.is_no_later_than(clock),
        };
        Ok(self.prober.wdl(self.job, self.spec, position)?.filter(is_certain).map(Wdl::result))
    }

    /// How far off the end is by the tables of `kind`, in a won or lost `position` that a move has led to: first by the
    /// count that runs, and then by what follows it. `None` if there is no such table.
    pub(crate) fn remoteness(
        &self,
        position: &BitPosition<N>,
        clock: DrawClock,
        kind: TableKind,
    ) -> Result<Option<[u32; 3]>> {
        let (job, spec) = (self.job, self.spec);
        if !spec.has_move(position) {
            return Ok(Some([0; 3]));
        }
        if kind == TableKind::Distance {
            return Ok(self.prober.value(job, spec, position)?.map(|value| [value.plies().unwrap_or(u32::MAX), 0, 0]));
        }
        let plies = match spec.capturers(position).any() || !position.opponent.any() {
            true => Some(1),
            false => self.prober.conversion_plies(job, &MoveLimits::new(spec, Material::of(position)), position)?,
        };
        let (has_restarted, pieces) = (
            clock.is_no_later_than(DrawClock::after_capture(spec, position)),
            (position.own | position.opponent).count(),
        );
        Ok(plies.map(u32::from).map(|plies| [if has_restarted { 0 } else { plies }, pieces as u32, plies]))
    }

    /// In a `position` that `winner` wins: its quickest winning move by the tables of `kind`, or the loser's slowest
    /// move.
    pub(super) fn best_move(
        &mut self,
        position: &BitPosition<N>,
        clock: DrawClock,
        (winner, kind): (Colour, TableKind),
    ) -> Result<Option<Successor<N>>> {
        let mut moves = Vec::new();
        for successor in self.successors(position, clock)? {
            let Some(remoteness) = self.remoteness(&successor.1, successor.2, kind)? else { return Ok(None) };
            moves.push((remoteness, successor));
        }
        if position.mover != winner {
            return Ok(moves
                .into_iter()
                .min_by_key(|(remoteness, _)| Reverse(*remoteness))
                .map(|(_, slowest)| slowest));
        }
        moves.sort_by_key(|(remoteness, _)| *remoteness);
        for (_, successor) in moves {
            if self.search.wins(&successor.1, successor.2, winner)? == Some(true) {
                return Ok(Some(successor));
            }
        }
        Ok(None)
    }
}
