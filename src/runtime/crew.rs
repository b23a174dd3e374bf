//! Running one job on several threads.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use parking_lot::{Condvar, Mutex};

use super::job::{Job, REPORT_INTERVAL};
use super::require_room;
use crate::{Error, Result};

/// Four times what the deepest recursion of any job needs, and small enough for many threads under a cap on addresses.
const WORKER_STACK: usize = 2 << 20;
/// What a thread maps beside its stack as it starts, where a refusal would end the process.
const WORKER_EXTRAS: usize = 256 << 10;

impl Job<'_> {
    /// Runs `work(0)` on this thread and `work(1..threads)` on new ones, which have all ended on return.
    ///
    /// The first error stops the others at their next [`check`](Self::check), and fails the whole job.
    pub(crate) fn parallel<T: Send>(&self, threads: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        let results: Vec<_> = (0..threads.max(1)).map(|_| Mutex::new(None)).collect();
        self.run_workers(results.len(), &|worker| {
            let result = work(worker)?;
            *results[worker].lock() = Some(result);
            Ok(())
        })?;
        Ok(results.into_iter().filter_map(Mutex::into_inner).collect())
    }

    fn run_workers(&self, threads: usize, work: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
        require_room((threads - 1) * (WORKER_STACK + WORKER_EXTRAS)).map_err(Error::no_thread)?;
        let crew = Crew { job: self, finished: Mutex::new(0), changed: Condvar::new() };
        let run = |worker| {
            let _attendance = Attendance(&crew);
            if let Err(error) = work(worker) {
                self.fail(error);
            }
        };
        // `thread::scope` would leave an allocation behind in a C host's main thread, which valgrind reports.
        let mut handles = Vec::with_capacity(threads - 1);
        let mut ending = catch_unwind(AssertUnwindSafe(|| {
            for worker in 1..threads {
                // SAFETY: the thread is joined below, before what it borrows ends, even if this closure panics.
                match unsafe { thread::Builder::new().stack_size(WORKER_STACK).spawn_unchecked(move || run(worker)) } {
                    Ok(handle) => handles.push(handle),
                    Err(cause) => return drop(self.fail(Error::no_thread(cause))),
                }
            }
            run(0);
            crew.wait_for(threads);
        }));
        for handle in handles {
            ending = ending.and(handle.join());
        }
        ending.unwrap_or_else(|panic| resume_unwind(panic));
        self.outcome()
    }
}

/// The threads of one [`Job::parallel`] call.
struct Crew<'a> {
    job: &'a Job<'a>,
    finished: Mutex<usize>,
    changed: Condvar,
}

impl Crew<'_> {
    /// Keeps reporting progress while the other threads finish.
    fn wait_for(&self, threads: usize) {
        loop {
            let mut finished = self.finished.lock();
            if !self.changed.wait_while_for(&mut finished, |count| *count < threads, REPORT_INTERVAL).timed_out() {
                return;
            }
            drop(finished);
            if self.job.check().is_err() {
                return;
            }
        }
    }
}

/// Counts a worker as finished however it ends, and stops the others if it panicked.
struct Attendance<'a>(&'a Crew<'a>);

impl Drop for Attendance<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.job.fail(Error::cancelled());
        }
        *self.0.finished.lock() += 1;
        self.0.changed.notify_all();
    }
}
