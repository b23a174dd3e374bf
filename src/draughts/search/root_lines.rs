//! The best lines that a search has found so far, each with a different first move.

use std::cmp::Reverse;

use super::score::is_decided;
use crate::draughts::movegen::BitMove;

/// A line from the root, which has at least one move, and its score.
#[derive(Clone)]
pub(super) struct RootLine<const N: usize> {
    pub moves: Vec<BitMove<N>>,
    pub score: i32,
}

#[derive(Clone)]
pub(super) struct RootLines<const N: usize> {
    /// The best first. There is always one.
    pub lines: Vec<RootLine<N>>,
    /// The most lines that are kept.
    pub wanted: usize,
    /// The iteration in which the latest was found.
    pub depth: i32,
}

impl<const N: usize> RootLines<N> {
    /// One line of one move, with room for `wanted`.
    pub(super) fn new(first: BitMove<N>, score: i32, wanted: usize) -> Self {
        Self { lines: vec![RootLine { moves: vec![first], score }], wanted, depth: 0 }
    }

    pub(super) fn best(&self) -> &RootLine<N> {
        &self.lines[0]
    }

    /// Puts `line` in the place `rank`, from 0, and drops any other with its first move.
    pub(super) fn insert(&mut self, rank: usize, mut line: RootLine<N>) {
        if let Some(index) = self.lines.iter().position(|old| old.moves[0] == line.moves[0]) {
            let old = self.lines.remove(index);
            // A search that fails high names no reply, so the earlier line says more.
            if line.moves.len() == 1 && !is_decided(line.score) && !is_decided(old.score) && line.score > old.score {
                line.moves = old.moves;
            }
        }
        self.lines.insert(rank.min(self.lines.len()), line);
        self.lines.truncate(self.wanted);
    }

    /// Sorts the first `count` lines by their scores, and brings their first moves to the front of `moves`.
    pub(super) fn sort(&mut self, count: usize, moves: &mut [BitMove<N>]) {
        self.lines[..count].sort_by_key(|line| Reverse(line.score));
        for line in self.lines[..count].iter().rev() {
            if let Some(index) = moves.iter().position(|legal| *legal == line.moves[0]) {
                moves[..=index].rotate_right(1);
            }
        }
    }
}
