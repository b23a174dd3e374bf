//! Handing numbered tasks to threads.
//!
//! Work is measured in steps: what the sweep does to one value at one point, which takes about a clock cycle.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Result;
use crate::runtime::Job;

/// The work that pays for starting a thread, in steps of one value.
const WORK_PER_THREAD: u64 = 1 << 20;

/// The threads worth using for `work`.
pub(super) fn threads_for(job: &Job, work: u64) -> usize {
    (job.control().threads() as u64).min(1 + work / WORK_PER_THREAD) as usize
}

/// Runs `task` on each of `0..tasks`, in rising order, and returns each thread's state.
pub(super) fn share_out<S: Send>(
    job: &Job,
    threads: usize,
    tasks: usize,
    start: impl Fn(usize) -> S + Sync,
    task: impl Fn(&mut S, usize) -> Result<()> + Sync,
) -> Result<Vec<S>> {
    let next = AtomicUsize::new(0);
    let worker = |thread| {
        let mut state = start(thread);
        while let index = next.fetch_add(1, Relaxed)
            && index < tasks
        {
            task(&mut state, index)?;
            job.check()?;
        }
        Ok(state)
    };
    if threads.min(tasks) <= 1 { Ok(vec![worker(0)?]) } else { job.parallel(threads.min(tasks), worker) }
}

/// [`share_out`] for tasks that need no state but the number of their thread.
pub(super) fn for_each_task(
    job: &Job,
    threads: usize,
    tasks: usize,
    task: impl Fn(usize, usize) -> Result<()> + Sync,
) -> Result<()> {
    share_out(job, threads, tasks, |thread| thread, |thread, index| task(*thread, index)).map(drop)
}

/// The results of `task` on `0..tasks`.
pub(super) fn map_in_parallel<T: Send>(
    job: &Job,
    threads: usize,
    tasks: usize,
    task: impl Fn(usize) -> T + Sync,
) -> Result<Vec<T>> {
    let collect = |results: &mut Vec<_>, index| {
        results.push((index, task(index)));
        Ok(())
    };
    let by_thread = share_out(job, threads, tasks, |_| Vec::new(), collect)?;
    let mut results: Vec<_> = by_thread.into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
