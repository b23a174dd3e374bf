//! Visiting every leaf of a perft tree, one at a time.

use std::ops::ControlFlow;

use super::Branch;
use super::descent::WHOLE_PROGRESS;
use crate::draughts::{Board, Duplicates, Move};
use crate::runtime::Job;
use crate::{Control, Error, Result};

const MOVES_BETWEEN_CHECKS: u64 = 1 << 10;

impl Board {
    /// Shows `on_leaf` the board at the end of every sequence of `depth` legal moves, and returns their number.
    ///
    /// The sequence is the end of that board's [`history`](Self::history). `on_branch` sees each first move after its
    /// leaves. Either can cancel the rest. This runs on the calling thread, and is far slower than
    /// [`perft`](Self::perft), which never makes the last move.
    pub fn for_each_leaf(
        &self,
        depth: u32,
        duplicates: Duplicates,
        control: &Control<'_>,
        mut on_leaf: impl FnMut(&Board) -> ControlFlow<()>,
        mut on_branch: impl FnMut(&Branch) -> ControlFlow<()>,
    ) -> Result<u64> {
        let job = super::start(depth, control)?;
        let mut board = self.under(control);
        if depth == 0 {
            return board.visit_leaves(0, duplicates, &job, &mut on_leaf);
        }
        let moves = board.named_moves(duplicates)?;
        let (progress, mut total) = (WHOLE_PROGRESS / moves.len().max(1) as u64, 0);
        for (first, text) in moves {
            board.play_listed(&first)?;
            let leaves = board.visit_leaves(depth - 1, duplicates, &job, &mut on_leaf)?;
            board.undo();
            total += leaves;
            on_branch(&Branch { first, text, leaves: leaves.into() }).continue_value().ok_or_else(Error::cancelled)?;
            job.advance(progress)?;
        }
        Ok(total)
    }

    /// Keeps its stack on the heap, since a caller's thread may have little.
    fn visit_leaves(
        &mut self,
        depth: u32,
        duplicates: Duplicates,
        job: &Job<'_>,
        visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> Result<u64> {
        // The moves still to try, each with the ply at which it is played.
        let mut waiting: Vec<(u32, Move)> = Vec::new();
        let (mut ply, mut leaves, mut played) = (0, 0, 0u64);
        loop {
            if ply == depth {
                leaves += 1;
                visit(self).continue_value().ok_or_else(Error::cancelled)?;
            } else {
                let known = waiting.len();
                self.with_moves(duplicates, |moves| waiting.extend(moves.map(|legal| (ply, legal))))?;
                waiting[known..].reverse();
            }
            let next = waiting.pop();
            (next.map_or(0, |(from_ply, _)| from_ply)..ply).for_each(|_| _ = self.undo());
            let Some((from_ply, next)) = next else { return Ok(leaves) };
            self.play_listed(&next)?;
            (ply, played) = (from_ply + 1, played + 1);
            if played.is_multiple_of(MOVES_BETWEEN_CHECKS) {
                job.check()?;
            }
        }
    }
}
