//! Keeps one thread's counting within its time and memory.

use std::hash::Hash;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::error::bail;
use crate::runtime::Job;
use crate::{Bytes, Control, Error, Result};

/// How long one position may take when the caller sets no time limit.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

/// A unit of work is about a nanosecond.
const WORK_PER_CHECK: u64 = 1 << 20;
/// Requests below this size are not worth asking the system for its memory.
const PETTY_BYTES: usize = 1 << 16;
/// A buffer that grows at all gets room for this many items, which serves an ordinary position in one allocation;
/// or for as many as fit in the largest block that allocators keep at hand.
const FIRST_ITEMS: usize = 100;
const FIRST_BYTES: usize = 1024;

pub(crate) struct Meter<'a> {
    job: &'a Job<'a>,
    /// The threads that share the memory budget.
    threads: u64,
    spent: u64,
    next_check: u64,
    /// Set at the first check, which small positions never reach.
    started: Option<Instant>,
    held: usize,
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

    /// The meter of one of the `threads` threads of `job`.
    pub fn shared(job: &'a Job<'a>, threads: usize) -> Self {
        Self { job, threads: threads as u64, spent: 0, next_check: WORK_PER_CHECK, started: None, held: 0 }
    }

    /// Gives the next position the whole default time limit.
    pub fn restart_clock(&mut self) {
        self.started = None;
    }

    /// The work done so far. It does not depend on the machine, so choices may depend on it.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The bytes that were charged to this meter.
    pub fn held(&self) -> usize {
        self.held
    }

    /// Records `work`, and fails if the job should stop.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.spent += work as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    /// As [`spend`](Self::spend), for work that the allowances of the advice leave out.
    #[inline]
    pub fn elapse(&mut self, work: usize) -> Result<()> {
        self.next_check = self.next_check.saturating_sub(work as u64);
        self.spend(0)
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

    /// Charges `bytes` until the job ends.
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        self.afford(bytes)?;
        self.held += bytes;
        Ok(())
    }

    /// Makes room for `additional` items in a buffer that the solver keeps.
    #[inline]
    pub fn reserve<T>(&mut self, buffer: &mut Vec<T>, additional: usize) -> Result<()> {
        if buffer.capacity() - buffer.len() >= additional { Ok(()) } else { self.grow(buffer, additional) }
    }

    /// Makes a buffer that the solver keeps `len` copies of `value`.
    #[inline]
    pub fn refill<T: Clone>(&mut self, buffer: &mut Vec<T>, len: usize, value: T) -> Result<()> {
        buffer.clear();
        self.extend_to(buffer, len, value)
    }

    /// Lengthens a buffer that the solver keeps to `len`, with copies of `value`.
    #[inline]
    pub fn extend_to<T: Clone>(&mut self, buffer: &mut Vec<T>, len: usize, value: T) -> Result<()> {
        self.reserve(buffer, len - buffer.len())?;
        buffer.resize(len, value);
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, buffer: &mut Vec<T>, additional: usize) -> Result<()> {
        let needed = buffer.len().saturating_add(additional);
        let capacity = needed.max(buffer.capacity() / 2 * 3).max(FIRST_ITEMS.min(FIRST_BYTES / size_of::<T>()));
        let bytes = (capacity - buffer.capacity()).saturating_mul(size_of::<T>());
        self.afford(bytes)?;
        buffer.try_reserve_exact(capacity - buffer.len()).map_err(|_| refused(bytes))?;
        self.held += bytes;
        Ok(())
    }

    /// Makes room for one more entry in a map that the solver keeps.
    #[inline]
    pub fn reserve_entry<K: Eq + Hash, V>(&mut self, map: &mut FxHashMap<K, V>) -> Result<()> {
        if map.len() == map.capacity() {
            // The map doubles, and holds its old entries too while it moves them.
            let bytes = 2 * map.capacity() * size_of::<(K, V)>();
            self.hold(bytes)?;
            map.try_reserve(1).map_err(|_| refused(bytes))?;
        }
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
}

fn refused(bytes: usize) -> Error {
    Error::no_memory(format_args!("{} of tables", Bytes(bytes as u64)))
}
