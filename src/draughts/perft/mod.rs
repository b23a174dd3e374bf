//! Perft: the number of move sequences of a given length.
//!
//! `descent` goes down the top of the tree a ply at a time, merging equal positions. `walker` takes the last plies in
//! SIMD lanes: `expand` makes successors, and `last_ply` counts moves without making them. `split` runs a
//! descent in parts, for checkpoints and clusters.

mod chains;
mod checkpoint;
mod descent;
mod endings;
mod expand;
mod frontier;
mod last_ply;
mod leaves;
mod ledger;
mod pursuit;
mod queue;
mod retrace;
mod shard;
mod sorted;
mod split;
mod survey;
mod walker;
mod worklist;

use std::ops::ControlFlow;
use std::path::Path;

use num_bigint::BigUint;

use super::game::with_spec;
use super::position::Position;
use super::spec::Spec;
use super::{Board, Duplicates, Move};
use crate::error::bail;
use crate::runtime::Job;
use crate::{Bytes, Control, Error, Result};
use descent::{Descent, WHOLE_PROGRESS};
use frontier::Frontier;
use split::Split;
use walker::{Walker, tagged};

/// The greatest depth of a perft.
pub const MAX_PERFT_DEPTH: u32 = 1000;
/// A count this shallow takes less time than setting up a table or a thread.
const SHALLOW_DEPTH: u32 = 4;

/// How to count.
#[derive(Clone, Copy, Debug, Default)]
pub struct PerftOptions {
    /// Whether captures that differ only in their route count once.
    pub duplicates: Duplicates,
    /// The most memory for merging equal positions, taken only as it is needed. Zero turns merging off.
    /// The default is a quarter of the memory budget. The count is exact at any size.
    pub table: Option<Bytes>,
}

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
    /// The number of sequences of exactly `depth` legal moves. Draw rules are ignored.
    ///
    /// ```
    /// use boardcount::Control;
    /// use boardcount::draughts::{Board, PerftOptions, Variant};
    /// let board = Board::new(Variant::default())?;
    /// assert_eq!(board.perft(6, &PerftOptions::default(), &Control::new())?, 167_140u32.into());
    /// # Ok::<(), boardcount::Error>(())
    /// ```
    pub fn perft(&self, depth: u32, options: &PerftOptions, control: &Control<'_>) -> Result<BigUint> {
        self.perft_with_checkpoint(depth, options, None, control)
    }

    /// [`perft`](Self::perft), journalled in the folder `checkpoint`, from which a later call with the same position,
    /// depth and rules resumes. Both share the work among the ranks of the control's cluster.
    pub fn perft_with_checkpoint(
        &self,
        depth: u32,
        options: &PerftOptions,
        checkpoint: Option<&Path>,
        control: &Control<'_>,
    ) -> Result<BigUint> {
        let job = &control.cluster().together(|| start(depth, control))?;
        if depth > 0 && (checkpoint.is_some() || control.cluster().ranks() > 1) {
            return Split { board: self, options, checkpoint, job }.count(depth);
        }
        with_spec!(self.game, spec => count(spec, &self.position(spec), depth, options, job, WHOLE_PROGRESS))
    }

    /// The perft of each legal move, in the order of [`with_moves`](Self::with_moves). At depth 0 there are none.
    ///
    /// `on_branch` sees each as soon as it is known, and can cancel the rest.
    pub fn divide(
        &self,
        depth: u32,
        options: &PerftOptions,
        control: &Control<'_>,
        mut on_branch: impl FnMut(&Branch) -> ControlFlow<()>,
    ) -> Result<Vec<Branch>> {
        let job = &start(depth, control)?;
        let moves = if depth == 0 { Vec::new() } else { self.under(control).named_moves(options.duplicates)? };
        let progress = WHOLE_PROGRESS / moves.len().max(1) as u64;
        let branch = |(first, text)| {
            let leaves = self.leaves_after(&first, depth - 1, options, job, progress)?;
            let branch = Branch { first, text, leaves };
            if on_branch(&branch).is_break() { Err(Error::cancelled()) } else { Ok(branch) }
        };
        moves.into_iter().map(branch).collect()
    }

    fn leaves_after(
        &self,
        legal: &Move,
        depth: u32,
        options: &PerftOptions,
        job: &Job<'_>,
        progress: u64,
    ) -> Result<BigUint> {
        with_spec!(self.game, spec => {
            let legal = self.game.bit_move(legal).expect("a legal move is on the board");
            count(spec, &spec.play(&self.position(spec), &legal), depth, options, job, progress)
        })
    }
}

fn start<'a>(depth: u32, control: &'a Control<'a>) -> Result<Job<'a>> {
    if depth > MAX_PERFT_DEPTH {
        bail!(InvalidArgument, "the depth is at most {MAX_PERFT_DEPTH}, not {depth}");
    }
    let job = Job::new(control);
    job.stage(format_args!("perft {depth}"), WHOLE_PROGRESS);
    job.check()?;
    Ok(job)
}

fn count<const N: usize>(
    spec: &Spec<N>,
    position: &Position<N>,
    depth: u32,
    options: &PerftOptions,
    job: &Job<'_>,
    progress: u64,
) -> Result<BigUint> {
    if depth > SHALLOW_DEPTH {
        return Descent::new(spec, options, job)?.count(&Frontier::root(position)?, depth as usize, progress);
    }
    let root = std::iter::once(tagged(position, 1));
    let leaves = if depth == 0 { 1 } else { Walker::new(spec, options.duplicates, job).count(root, depth as usize)? };
    job.advance(progress)?;
    Ok(leaves.into())
}
