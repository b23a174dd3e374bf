//! The result of a search.

use std::time::Duration;

use super::score::Score;
use crate::draughts::Move;

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The principal variation, which starts with the best move. It is empty only if there is no legal move.
    pub line: Vec<Move>,
    /// The value of the position for its mover.
    pub score: Score,
    /// The iteration in which the line was found.
    pub depth: u32,
    /// The positions that all threads have visited.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
}

impl Analysis {
    /// The move to play, if there is a legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }
}
