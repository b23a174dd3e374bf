//! One running job: what its threads share.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Bytes, CancelToken, Control, Progress};
use crate::error::{bail, error};
use crate::{Error, Result};

pub(super) const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The running side of a [`Control`]. Making one is cheap and allocates nothing.
///
/// Any thread may call any method. The progress callback runs only when the thread that made the job does.
pub(crate) struct Job<'a> {
    control: &'a Control<'a>,
    owner: usize,
    /// Set only if a time limit or a progress callback needs the clock.
    started: Option<Instant>,
    time_limit: Option<Duration>,
    report: Mutex<Report>,
    done: AtomicU64,
    reserved: AtomicU64,
    has_failed: AtomicBool,
    failure: Mutex<Option<Error>>,
}

struct Report {
    stage: String,
    total: u64,
    due: Duration,
}

/// Part of the memory budget, which is given back on drop.
#[must_use]
pub(crate) struct Reservation<'a> {
    reserved: &'a AtomicU64,
    bytes: u64,
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

/// Identifies the current thread. `thread::current` would leave an allocation behind in a C host's threads.
fn thread_mark() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

impl<'a> Job<'a> {
    pub(crate) fn new(control: &'a Control<'a>) -> Self {
        Self::with_time_limit(control, control.time_limit())
    }

    /// A job whose time limit replaces the control's: for work that must end even if the caller set none.
    pub(crate) fn with_time_limit(control: &'a Control<'a>, time_limit: Option<Duration>) -> Self {
        Self {
            control,
            owner: thread_mark(),
            started: (time_limit.is_some() || control.progress.is_some()).then(Instant::now),
            time_limit,
            report: Mutex::new(Report { stage: String::new(), total: 0, due: REPORT_INTERVAL }),
            done: AtomicU64::new(0),
            reserved: AtomicU64::new(0),
            has_failed: AtomicBool::new(false),
            failure: Mutex::new(None),
        }
    }

    pub(crate) fn control(&self) -> &'a Control<'a> {
        self.control
    }

    /// Starts a stage of `total` units of work, 0 if unknown.
    pub(crate) fn stage(&self, name: impl Display, total: u64) {
        if self.control.progress.is_some() {
            let mut report = self.report.lock();
            (report.stage, report.total) = (name.to_string(), total);
            self.done.store(0, Relaxed);
        }
    }

    /// Records `units` of finished work, then [`check`](Self::check)s.
    pub(crate) fn advance(&self, units: u64) -> Result<()> {
        self.done.fetch_add(units, Relaxed);
        self.check()
    }

    /// Fails if the job should stop, and reports progress when that is due. Call it every millisecond or so.
    pub(crate) fn check(&self) -> Result<()> {
        if self.has_failed.load(Relaxed) || self.control.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(self.fail(Error::cancelled()));
        }
        let Some(elapsed) = self.started.map(|started| started.elapsed()) else { return Ok(()) };
        if let Some(limit) = self.time_limit.filter(|limit| elapsed > *limit) {
            return Err(self.fail(error!(OutOfTime, "not finished within the time limit of {limit:?}")));
        }
        if thread_mark() == self.owner && elapsed >= self.report.lock().due {
            self.report.lock().due = elapsed + REPORT_INTERVAL;
            self.publish(None)?;
        }
        Ok(())
    }

    /// Tells the user something once. Only the thread that made the job can.
    pub(crate) fn note(&self, text: impl Display) -> Result<()> {
        if self.control.progress.is_none() || thread_mark() != self.owner {
            return Ok(());
        }
        self.publish(Some(&text.to_string()))
    }

    fn publish(&self, note: Option<&str>) -> Result<()> {
        let Some(callback) = &self.control.progress else { return Ok(()) };
        let (stage, total) = {
            let report = self.report.lock();
            (report.stage.clone(), report.total)
        };
        if callback(&Progress { stage: &stage, done: self.done.load(Relaxed), total, note }).is_break() {
            return Err(self.fail(Error::cancelled()));
        }
        Ok(())
    }

    /// Stops every thread of the job, and returns the job's first failure.
    pub(crate) fn fail(&self, error: Error) -> Error {
        let first = self.failure.lock().get_or_insert(error).clone();
        self.has_failed.store(true, Relaxed);
        first
    }

    /// The job's first failure, if it has one.
    pub(super) fn outcome(&self) -> Result<()> {
        self.failure.lock().clone().map_or(Ok(()), Err)
    }

    /// The part of the memory budget that is not reserved.
    pub(crate) fn memory_left(&self) -> u64 {
        self.control.memory().0.saturating_sub(self.reserved.load(Relaxed))
    }

    /// Charges `bytes` to the memory budget, or refuses with "`what` needs ...".
    pub(crate) fn reserve(&self, bytes: u64, what: impl Display) -> Result<Reservation<'_>> {
        let budget = self.control.memory();
        let add = |reserved: u64| reserved.checked_add(bytes).filter(|sum| *sum <= budget.0);
        if let Err(reserved) = self.reserved.fetch_update(Relaxed, Relaxed, add) {
            let needed = Bytes(reserved.saturating_add(bytes));
            bail!(OutOfMemory, "{what} needs {needed} of memory, but the budget is {budget}");
        }
        Ok(Reservation { reserved: &self.reserved, bytes })
    }
}
