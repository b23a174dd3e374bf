//! What all threads of a search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::budget::Budget;
use super::evaluation::Evaluation;
use super::score::MAX_EVALUATION;
use super::table::Table;
use crate::draughts::endgame::Prober;
use crate::draughts::movegen::Watch;
use crate::draughts::position::Position;
use crate::runtime::Job;
use crate::{Error, ErrorKind, Result};

/// The search was told to stop, so the score of the current line is unknown.
pub(super) struct Stopped;

/// Seeded errors of judgement, which weaken the play.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    amplitude: i32,
    seed: u64,
}

impl Noise {
    /// The noise of an engine that is `handicap` levels below full skill.
    pub(super) fn new(handicap: u32, seed: u64) -> Self {
        Self { amplitude: (handicap.pow(2) / 2) as i32, seed }
    }

    /// `score` with the error that belongs to `position`.
    #[inline(always)]
    pub(super) fn added_to<const N: usize>(self, score: i32, position: &Position<N>) -> i32 {
        let Self { amplitude, seed } = self;
        if amplitude == 0 {
            return score;
        }
        let random = (position.key() ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
        (score + random as i32 % (2 * amplitude + 1) - amplitude).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

pub(super) struct Shared<'a> {
    pub job: &'a Job<'a>,
    pub table: &'a Table,
    pub evaluation: &'a Evaluation,
    pub prober: Option<Prober>,
    pub noise: Noise,
    pub budget: Budget,
    pub node_limit: u64,
    pub nodes: AtomicU64,
    pub is_over: AtomicBool,
    /// What went wrong, if the search did not merely reach a limit.
    pub failure: Mutex<Option<Error>>,
}

impl Shared<'_> {
    pub(super) fn check(&self) -> Result<()> {
        if self.is_over.load(Relaxed) || self.budget.is_spent() {
            return Err(Error::cancelled());
        }
        self.job.check()
    }

    #[cold]
    pub(super) fn stop(&self, cause: Error) -> Stopped {
        if !matches!(cause.kind(), ErrorKind::Cancelled | ErrorKind::OutOfTime) {
            self.failure.lock().get_or_insert(cause);
        }
        self.is_over.store(true, Relaxed);
        Stopped
    }
}

impl Watch for Shared<'_> {
    fn permit(&self, bytes: u64) -> Result<()> {
        self.check()?;
        self.job.permit(bytes)
    }
}
