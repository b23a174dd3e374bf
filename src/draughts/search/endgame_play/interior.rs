//! Scoring the positions inside a search that the endgame tables have.

use super::by_results::score_by_results;
use super::prover::{NEVER, TablePosition};
use crate::draughts::search::score::{MAN, WIN, delayed};
use crate::draughts::search::worker::{Node, Worker};

/// The least that a table's win is worth while it is not proved. At worst it is a draw, and it may well be more.
const LEAST_UNPROVED_LEAD: i32 = MAN / 2;

/// The score of a win that is `plies` from the root, for the side to move at `at`.
pub(super) fn proved_score<const N: usize>(at: &TablePosition<N>, plies: i32) -> i32 {
    delayed(if at.attacker_moves() { WIN } else { -WIN }, plies)
}

/// The score of a win that is not proved, for the side to move, whose own evaluation is `evaluation`.
pub(super) fn unproved_score(mover_wins: bool, evaluation: i32) -> i32 {
    if mover_wins { evaluation.max(LEAST_UNPROVED_LEAD) } else { evaluation.min(-LEAST_UNPROVED_LEAD) }
}

impl<const N: usize> Worker<'_, N> {
    /// The score of `node` by the tables, or `None` if it must be searched as it would be without them.
    #[inline(never)]
    pub(crate) fn score_by_tables(&mut self, node: &Node<N>, depth: i32) -> Option<i32> {
        let by_distances = self.score_by_distances(node);
        let found = match (by_distances, &self.shared.prober) {
            (Some(Ok(score)), _) => return Some(score),
            (_, Some(prober)) if prober.has_results() => {
                // A lookup that decodes a block takes as long as thousands of nodes.
                self.check_at_next_node();
                let by_results = score_by_results((self.shared, self.spec), prober, node);
                by_results.map_err(|error| self.shared.stop(error)).ok()?.or(by_distances)?
            }
            _ => by_distances?,
        };
        match found {
            Ok(score) => Some(score),
            Err(_) if depth > 0 || self.spec.capturers(&node.position).any() => None,
            Err(mover_wins) => Some(unproved_score(mover_wins, self.evaluate(node))),
        }
    }

    /// As [`score_by_results`], by the distance tables.
    fn score_by_distances(&mut self, node: &Node<N>) -> Option<Result<i32, bool>> {
        let prover = self.prover.as_mut()?;
        let at = prover.look_up(node.position, node.clock).ok()?;
        // Positions near the root matter most and are few, so they get the largest share.
        let allowance = prover.credit / (2 * node.ply.pow(2)) as u64;
        prover.allow(allowance);
        let bounds = prover.test(&at, at.distance());
        prover.credit -= allowance - prover.probes_left;
        Some(match bounds {
            Ok(bounds) if bounds.lower == NEVER => Ok(0),
            Ok(bounds) if bounds.upper != NEVER => Ok(proved_score(&at, node.ply as i32 + i32::from(bounds.upper))),
            _ => Err(at.attacker_moves()),
        })
    }
}
