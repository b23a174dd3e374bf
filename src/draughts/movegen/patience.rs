//! Keeping a capture search within its job's budgets.
//!
//! On a large board a lattice of men gives a king more routes than can ever be listed. Ordinary searches end long
//! before anything here runs.

use std::cell::OnceCell;
use std::time::Duration;

use crate::runtime::Job;
use crate::{Control, Result};

/// Decides whether a long capture search may go on.
pub(crate) trait Watch {
    /// Fails if the search, which is about to hold `bytes`, should stop.
    fn permit(&self, bytes: u64) -> Result<()>;
}

impl Watch for Job<'_> {
    fn permit(&self, bytes: u64) -> Result<()> {
        self.check()?;
        self.reserve(bytes, "listing the captures of one position").map(drop)
    }
}

/// The job of one short call, made only if that call turns out long. It always has a time limit.
pub(crate) struct LazyJob<'a> {
    control: &'a Control<'a>,
    longest: Option<Duration>,
    job: OnceCell<Job<'a>>,
}

impl<'a> LazyJob<'a> {
    const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

    #[inline]
    pub(crate) fn new(control: &'a Control<'a>) -> Self {
        Self { control, longest: None, job: OnceCell::new() }
    }

    /// Gives up after `longest`, if that comes before the time limit.
    pub(crate) fn at_most(self, longest: Option<Duration>) -> Self {
        Self { longest, ..self }
    }
}

impl Watch for LazyJob<'_> {
    fn permit(&self, bytes: u64) -> Result<()> {
        let job = self.job.get_or_init(|| {
            let limit = self.control.time_limit().unwrap_or(Self::DEFAULT_TIME_LIMIT);
            let job = Job::with_time_limit(self.control, Some(limit.min(self.longest.unwrap_or(limit))));
            job.stage("listing captures", 0);
            job
        });
        job.permit(bytes).map_err(|error| error.at("this position has too many capture routes"))
    }
}
