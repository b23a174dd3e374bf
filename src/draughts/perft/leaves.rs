//! Visiting every leaf of a perft tree, one at a time.

use std::ops::ControlFlow;

use super::descent::WHOLE_PROGRESS;
use crate::draughts::{Board, Duplicates, Move};
use crate::{Control, Error, Result};

const MOVES_BETWEEN_CHECKS: u64 = 1 << 10;

impl Board {
    /// Shows `visit` the board at the end of every sequence of `depth` legal moves, and returns their number.
    ///
    /// The sequence is the end of that board's [`history`](Self::history). This runs on the calling thread, and is far
    /// slower than [`perft`](Self::perft), which never makes the last move. `visit` can cancel the rest.
    pub fn for_each_leaf(
        &self,
        depth: u32,
        duplicates: Duplicates,
        control: &Control<'_>,
        mut visit: impl FnMut(&Board) -> ControlFlow<()>,
    ) -> Result<u64> {
        let job = super::start(depth, control)?;
        let mut board = self.under(control);
        // The moves still to try, each with the ply at which it is played.
        let mut waiting: Vec<(u32, Move)> = Vec::new();
        let (mut ply, mut leaves, mut played, mut root_moves) = (0, 0, 0u64, 1);
        loop {
            if ply == depth {
                leaves += 1;
                visit(&board).continue_value().ok_or_else(Error::cancelled)?;
            } else {
                let known = waiting.len();
                board.with_moves(duplicates, |moves| waiting.extend(moves.map(|legal| (ply, legal))))?;
                waiting[known..].reverse();
                root_moves = if ply == 0 { waiting.len() as u64 } else { root_moves };
            }
            let Some((from_ply, next)) = waiting.pop() else { return Ok(leaves) };
            (from_ply..ply).for_each(|_| _ = board.undo());
            if from_ply == 0 && played > 0 {
                job.advance(WHOLE_PROGRESS / root_moves)?;
            }
            board.play(&next)?;
            (ply, played) = (from_ply + 1, played + 1);
            if played.is_multiple_of(MOVES_BETWEEN_CHECKS) {
                job.check()?;
            }
        }
    }
}
