//! The memory and work that a method expects to take.
//!
//! Work is measured in one unit throughout `go`: what the transfer matrix does to one residue as it adds one point.
//! That takes about a clock cycle.

use crate::Bytes;
use crate::runtime::Job;

/// The work that pays for starting a thread.
const WORK_PER_THREAD: u64 = 1 << 20;

/// What a method takes to answer a question about one component.
#[derive(Clone, Copy)]
pub struct Cost {
    pub bytes: f64,
    pub work: f64,
    /// The threads that share the work, on all ranks together.
    pub threads: usize,
    /// How many times the method crosses the component.
    pub sweeps: usize,
}

impl Cost {
    /// The cost of a method that crosses the component once, on one thread.
    pub fn serial(bytes: f64, work: f64) -> Self {
        Self { bytes, work, threads: 1, sweeps: 1 }
    }
}

/// The number of threads that are worth starting for `work`.
pub fn threads_for(job: &Job, work: u64) -> usize {
    (job.control().threads() as u64).min(1 + work / WORK_PER_THREAD) as usize
}

/// As [`threads_for`], if each thread after the first takes `bytes_per_thread` of what is left of the memory budget.
pub fn threads_within_budget(job: &Job, work: u64, bytes_per_thread: u64) -> usize {
    (threads_for(job, work) as u64).min(1 + job.memory_left() / bytes_per_thread.max(1)) as usize
}

/// The budget that the job needs in order to take `bytes` on top of what it has reserved.
pub fn with_reserved(job: &Job, bytes: f64) -> Bytes {
    Bytes((bytes.ceil() as u64).saturating_add(job.control().memory().0 - job.memory_left()))
}
