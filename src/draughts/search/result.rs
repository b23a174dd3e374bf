//! The result of a search.

use std::cmp::Reverse;
use std::time::Duration;

use super::score::Score;
use crate::draughts::Move;

/// One of the best moves, with the play that the search expects after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move and its sequel.
    pub moves: Vec<Move>,
    /// The move's score, for the side that makes it.
    pub score: Score,
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchResult {
    /// The principal variation, which starts with the best move. It is empty only if there is no legal move.
    pub line: Vec<Move>,
    /// The score of the position for the side to move.
    pub score: Score,
    /// The best lines, the one above first: as many as [`multipv`](super::Limits::multipv) asks for, unless there are
    /// fewer moves or the search ended in its first iteration.
    pub lines: Vec<Line>,
    /// The iteration in which the line was found.
    pub depth: u32,
    /// The number of positions that all threads have visited.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
}

impl SearchResult {
    /// This result with the `better` lines in front of its own.
    pub(crate) fn after(mut self, better: &[Line]) -> Self {
        self.lines.splice(..0, better.iter().cloned());
        self.lines.sort_by_key(|line| Reverse(line.score));
        if let Some(Line { moves, score }) = self.lines.first().cloned() {
            (self.line, self.score) = (moves, score);
        }
        self
    }

    /// The move to play, if there is a legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }
}
