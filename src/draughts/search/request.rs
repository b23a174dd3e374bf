//! Running one search on its threads.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parking_lot::Mutex;

use super::analysis::Analysis;
use super::deepening::{Deepening, Listener};
use super::history::History;
use super::limits::Limits;
use super::score::{Score, WIN};
use super::shared::Shared;
use super::worker::Worker;
use crate::Result;
use crate::draughts::movegen::{Generator, LazyJob, MoveList};
use crate::draughts::spec::Spec;
use crate::draughts::{Board, Outcome};

/// Without the list of legal moves there is no answer at all, so making it may overrun a shorter time than this.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

/// One call's inputs, before the word width is chosen.
pub(super) struct Request<'a> {
    pub board: &'a Board,
    pub limits: &'a Limits,
    pub last_depth: i32,
    /// One for each thread.
    pub histories: &'a [Mutex<History>],
    pub shared: &'a Shared<'a>,
}

impl Request<'_> {
    pub(super) fn run<const N: usize>(&self, spec: &Spec<N>, listener: &mut Listener<'_>) -> Result<Analysis> {
        let Self { board, limits, last_depth, histories, shared } = *self;
        let mut moves = MoveList::new();
        let patience = shared.budget.longest().map(|longest| longest.max(LEAST_PATIENCE));
        Generator::new(spec, &LazyJob::new(shared.job.control()).at_most(patience))
            .generate(&board.position(spec), &mut moves)?;
        if moves.is_empty() {
            let has_won = board.outcome() == Some(Outcome::Win(board.mover()));
            return Ok(Analysis { score: Score(if has_won { WIN } else { -WIN }), ..Analysis::default() });
        }
        let lead = Mutex::new((listener, None));
        let ran = shared.job.parallel(histories.len(), |thread| {
            let history = &mut *histories[thread].lock();
            let deepening = Deepening::new(Worker::new(shared, board, spec, history), board, &moves);
            if thread == 0 {
                let (listener, analysis) = &mut *lead.lock();
                *analysis = Some(deepening.lead(limits, last_depth, listener));
                shared.is_over.store(true, Relaxed);
            } else {
                deepening.help(thread, last_depth);
            }
            Ok(())
        });
        if let Some(failure) = shared.failure.lock().take() {
            return Err(failure);
        }
        // A cancelled job has failed, but its search has an answer.
        match lead.into_inner().1 {
            Some(analysis) => Ok(Analysis { nodes: shared.nodes.load(Relaxed), ..analysis }),
            None => Err(ran.expect_err("the first thread ran unless the job failed")),
        }
    }
}
