//! Keeps one thread's counting within its time and memory.

use std::time::{Duration, Instant};

use crate::error::{bail, error};
use crate::runtime::Job;
use crate::{Bytes, Control, Error, Result, Size};

/// How long one position may take when the caller sets no time limit.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

/// A unit of work is about a nanosecond.
const WORK_PER_CHECK: u64 = 1 << 20;
/// Requests below this size are not worth asking the system for its memory.
const PETTY_BYTES: usize = 1 << 16;

const BYTES_PER_CELL: usize = 48;

pub(crate) struct Meter<'a> {
    job: &'a Job<'a>,
    /// The threads that share the memory budget.
    threads: u64,
    /// The work done so far. It does not depend on the machine, so choices may depend on it.
    pub spent: u64,
    next_check: u64,
    /// Set at the first check, which small positions never reach.
    started: Option<Instant>,
    /// The bytes in buffers that grew through this meter.
    pub held: usize,
}

impl<'a> Meter<'a> {
    /// Runs `work` as a job of its own on this thread, with `held` bytes in use already.
    pub fn run<T>(
        control: &Control,
        stage: &str,
        held: usize,
        work: impl FnOnce(&mut Meter) -> Result<T>,
    ) -> Result<T> {
        let job = Job::new(control);
        job.stage(stage, 0);
        job.check()?;
        work(&mut Meter { held, ..Meter::shared(&job, 1) })
    }

    pub fn shared(job: &'a Job<'a>, threads: usize) -> Self {
        Self { job, threads: threads as u64, spent: 0, next_check: WORK_PER_CHECK, started: None, held: 0 }
    }

    /// Gives the next position the whole default time limit.
    pub fn restart_clock(&mut self) {
        self.started = None;
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.spent += work as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        self.next_check = self.spent + WORK_PER_CHECK;
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        if self.job.control().time_limit().is_none() && elapsed > DEFAULT_TIME_LIMIT {
            bail!(OutOfTime, "not finished within the default time limit of {DEFAULT_TIME_LIMIT:?}");
        }
        self.job.check()
    }

    /// Refuses at once `work` that would pass the time limit.
    pub fn foresee(&self, work: f64) -> Result<()> {
        let limit = self.job.control().time_limit().unwrap_or(DEFAULT_TIME_LIMIT);
        if work > limit.as_nanos() as f64 {
            bail!(OutOfTime, "the count would take longer than the time limit of {limit:?}");
        }
        Ok(())
    }

    /// Checks that `bytes` more would fit in the budget.
    pub fn afford(&self, bytes: usize) -> Result<()> {
        let needed = self.held.saturating_add(bytes);
        if needed < PETTY_BYTES {
            return Ok(());
        }
        let (needed, budget) = (Bytes((needed as u64).saturating_mul(self.threads)), self.job.control().memory());
        if needed > budget {
            bail!(OutOfMemory, "the position needs at least {needed} of memory, but the budget is {budget}");
        }
        Ok(())
    }

    /// Charges the arrays that have an entry for each cell of a board.
    pub fn hold_board(&mut self, size: Size) -> Result<()> {
        let bytes = size.area().saturating_mul(BYTES_PER_CELL);
        self.afford(bytes)?;
        self.held += bytes;
        Ok(())
    }

    /// Makes room for `additional` items in a buffer that the solver keeps.
    #[inline]
    pub fn reserve<T>(&mut self, buffer: &mut Vec<T>, additional: usize) -> Result<()> {
        if buffer.capacity() - buffer.len() >= additional { Ok(()) } else { self.grow(buffer, additional) }
    }

    #[cold]
    fn grow<T>(&mut self, buffer: &mut Vec<T>, additional: usize) -> Result<()> {
        let capacity =
            buffer.len().saturating_add(additional).max(buffer.capacity() / 2 * 3).max(1024 / size_of::<T>());
        let bytes = (capacity - buffer.capacity()).saturating_mul(size_of::<T>());
        self.afford(bytes)?;
        buffer.try_reserve_exact(capacity - buffer.len()).map_err(|_| refused(bytes))?;
        self.held += bytes;
        Ok(())
    }

    /// A short-lived array.
    pub fn zeros<T: Clone + Default>(&self, len: usize) -> Result<Vec<T>> {
        let bytes = len.saturating_mul(size_of::<T>());
        self.afford(bytes)?;
        let mut zeros = Vec::new();
        zeros.try_reserve_exact(len).map_err(|_| refused(bytes))?;
        zeros.resize(len, T::default());
        Ok(zeros)
    }

    /// The failure of a region that no budget would let the solver count.
    pub fn too_tangled(&self) -> Error {
        error!(OutOfMemory, "the numbers are too tangled to count within any memory budget")
    }
}

fn refused(bytes: usize) -> Error {
    error!(OutOfMemory, "the system refused {} of memory", Bytes(bytes as u64))
}
