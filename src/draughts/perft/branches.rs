//! A perft that reports each first move, or every leaf.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{PerftOptions, WHOLE_PROGRESS, count, start};
use crate::draughts::game::with_spec;
use crate::draughts::{Board, Duplicates, Move};
use crate::runtime::Job;
use crate::{Control, Error, Result};

const MOVES_BETWEEN_CHECKS: u64 = 1 << 10;

/// The leaves below one legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The move.
    pub first: Move,
    /// Its PDN text.
    pub text: String,
    /// The move sequences that start with it.
    pub leaves: BigUint,
}

impl Board {
    /// [`perft`](Self::perft), which shows `on_branch` the count of each legal move as soon as it is known.
    ///
    /// The moves come in the order of [`with_moves`](Self::with_moves), and at depth 0 there are none. `on_branch` can
    /// cancel the rest.
    pub fn divide(
        &self,
        depth: u32,
        options: &PerftOptions,
        control: &Control<'_>,
        mut on_branch: impl FnMut(&Branch) -> ControlFlow<()>,
    ) -> Result<BigUint> {
        let job = &start(depth, control)?;
        let Some(below) = depth.checked_sub(1) else { return Ok(1u8.into()) };
        self.sum_branches(options.duplicates, job, &mut on_branch, &mut |first, progress| {
            with_spec!(self.game, spec => {
                let first = self.game.bit_move(first).expect("a legal move is on the board");
                count(spec, &spec.play(&self.position(spec), &first), below, options, job, progress)
            })
        })
    }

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
    ) -> Result<BigUint> {
        let (job, mut board) = (&start(depth, control)?, self.under(control));
        let Some(below) = depth.checked_sub(1) else {
            return board.visit_leaves(0, duplicates, job, &mut on_leaf).map(BigUint::from);
        };
        self.sum_branches(duplicates, job, &mut on_branch, &mut |first, progress| {
            board.play_listed(first)?;
            let leaves = board.visit_leaves(below, duplicates, job, &mut on_leaf)?;
            board.undo();
            job.advance(progress).map(|()| leaves.into())
        })
    }

    /// Adds up what `leaves_below` counts for each legal move, given that move's share of the progress.
    fn sum_branches(
        &self,
        duplicates: Duplicates,
        job: &Job<'_>,
        on_branch: &mut dyn FnMut(&Branch) -> ControlFlow<()>,
        leaves_below: &mut dyn FnMut(&Move, u64) -> Result<BigUint>,
    ) -> Result<BigUint> {
        let moves = self.watched_named_moves(duplicates, job)?;
        let (progress, mut total) = (WHOLE_PROGRESS / moves.len().max(1) as u64, BigUint::ZERO);
        for (first, text) in moves {
            let branch = Branch { first, text, leaves: leaves_below(&first, progress)? };
            on_branch(&branch).continue_value().ok_or_else(Error::cancelled)?;
            total += branch.leaves;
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
