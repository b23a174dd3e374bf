//! Choosing the move when the distance tables have the position on the board.
//!
//! In a won or lost position the prover takes the place of the alpha-beta search. It works in rounds, each of which
//! tests the moves against one limit on the true distance. The limit grows until the attacker is proved to win, and
//! then closes in on the exact distance by bisection.

use std::cmp::Reverse;

use super::interior::{proved_score, unproved_score};
use super::prover::{Bounds, GaveUp, NEVER, Successor, TablePosition, WinProver};
use crate::draughts::endgame::Value;
use crate::draughts::movegen::BitMove;
use crate::draughts::search::deepening::{Deepening, Listener};
use crate::draughts::search::limits::Limits;
use crate::draughts::search::result::SearchResult;

/// The probes for a move that is the only one, while the clock runs. They serve only to find a score.
const PROBES_FOR_A_FORCED_MOVE: u64 = 1 << 14;

/// A move of the root, with the bounds on the true distance after it.
#[derive(Clone, Copy)]
struct Candidate<const N: usize> {
    successor: Successor<N>,
    bounds: Bounds,
}

/// The moves of a position that the tables say is won or lost.
struct Candidates<const N: usize> {
    root: TablePosition<N>,
    /// In the order of [`WinProver::sort`]. The attacker has only the moves that keep the table's win.
    moves: Vec<Candidate<N>>,
    /// Every move has been tested against the limits below this, so lower bounds up to it can be compared.
    tested_below: u16,
}

impl<const N: usize> Candidates<N> {
    /// The bounds of the best move.
    fn bounds(&self) -> Bounds {
        let better = if self.root.attacker_moves() { u16::min } else { u16::max };
        let combine =
            |a: Bounds, b: Bounds| Bounds { lower: better(a.lower, b.lower), upper: better(a.upper, b.upper) };
        self.moves.iter().map(|candidate| candidate.bounds).reduce(combine).unwrap_or(Bounds::exactly(NEVER))
    }

    /// Runs one round, and tells whether it had anything left to find out.
    fn run_round(&mut self, prover: &mut WinProver<'_, N>) -> Result<bool, GaveUp> {
        let Bounds { lower, upper } = self.bounds();
        if lower >= upper {
            return Ok(false);
        }
        let limit = match upper {
            NEVER => lower.saturating_add(lower.saturating_sub(self.root.distance()) / 2).min(NEVER - 1),
            _ => lower.midpoint(upper - 1),
        };
        let attacker_moves = self.root.attacker_moves();
        for Candidate { successor: (_, next), bounds } in self.moves.iter_mut().filter(|it| !it.bounds.settle(limit)) {
            let found = prover.test(next, limit)?;
            *bounds = Bounds { lower: bounds.lower.max(found.lower), upper: bounds.upper.min(found.upper) };
            if if attacker_moves { bounds.upper <= limit } else { bounds.lower == NEVER } {
                return Ok(true);
            }
        }
        self.tested_below = self.tested_below.max(limit + 1);
        Ok(true)
    }

    /// The best move by what has been proved, and by the tables where that leaves a choice.
    fn best(&self, prover: &WinProver<'_, N>) -> Option<BitMove<N>> {
        let rank = |Candidate { bounds, .. }: &Candidate<N>| {
            (bounds.upper, if bounds.lower == NEVER { NEVER } else { bounds.lower.min(self.tested_below) })
        };
        let best = match self.root.attacker_moves() {
            // An attacker that cannot force the win plays on, because the defender may still go wrong.
            true => self.moves.iter().min_by_key(|it| (rank(it), prover.is_drawn(&it.successor.1))),
            false => self.moves.iter().min_by_key(|it| Reverse(rank(it))),
        };
        best.map(|candidate| candidate.successor.0)
    }

    /// The score of the root, whose evaluation without tables is `evaluation`.
    fn score(&self, evaluation: i32) -> i32 {
        match self.bounds() {
            Bounds { lower: NEVER, .. } => 0,
            Bounds { upper: NEVER, .. } => unproved_score(self.root.attacker_moves(), evaluation),
            Bounds { upper, .. } => proved_score(&self.root, i32::from(upper) + 1),
        }
    }
}

impl<const N: usize> Deepening<'_, N> {
    /// The result of the search, if the distance tables have the root and all of its successors.
    pub(super) fn play_by_distances(&mut self, limits: &Limits, listener: &mut Listener<'_>) -> Option<SearchResult> {
        let prover = self.worker.prover.as_mut()?;
        let root = prover.look_up(self.root.position, self.root.clock).ok()?;
        let mut successors =
            self.moves.iter().map(|played| prover.play(&root, *played).ok()).collect::<Option<Vec<_>>>()?;
        // Only the moves that keep the table's result matter. For the defender, those are all of its moves.
        successors.retain(|(_, next)| next.value.before_move().result() == root.value.result());
        if successors.is_empty() {
            // Only a table that contradicts itself has no such move.
            return None;
        }
        if root.value == Value::Draw {
            self.moves = successors.iter().map(|(played, _)| *played).collect();
            return Some(self.hold_draw(listener));
        }

        WinProver::sort(&mut successors, root.attacker_moves());
        let candidate = |successor: Successor<N>| Candidate { successor, bounds: prover.known_bounds(&successor.1) };
        let moves = successors.into_iter().map(candidate).collect();
        let candidates = Candidates { root, moves, tested_below: 0 };
        let probes = if self.is_forced(limits) { PROBES_FOR_A_FORCED_MOVE } else { limits.root_probes() };
        self.prove(candidates, probes, listener)
    }

    /// Runs rounds until the true distance is known, or the prover gives up. `listener` hears of each change of mind.
    fn prove(
        &mut self,
        mut moves: Candidates<N>,
        mut probes: u64,
        listener: &mut Listener<'_>,
    ) -> Option<SearchResult> {
        let (evaluation, mut reported) = (self.worker.evaluate(&self.root), None);
        loop {
            let prover = self.worker.prover.as_mut()?;
            prover.allow(probes);
            let goes_on = moves.run_round(prover).unwrap_or(false);
            probes = prover.probes_left;
            let choice = (moves.best(prover)?, moves.score(evaluation));
            let is_news = reported.replace(choice) != Some(choice);
            let is_stopped = is_news && listener(&self.conclude(choice.0, choice.1)).is_break();
            if is_stopped || !goes_on {
                return Some(self.conclude(choice.0, choice.1));
            }
        }
    }
}
