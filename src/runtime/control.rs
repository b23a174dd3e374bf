//! The caller's settings for a job.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::platform::{machine, threads::HAS_THREADS};
use super::{Bytes, Cluster, Instant, SimdLevel};

/// What a running thread touches of its stack and of the allocator's caches.
const BYTES_PER_THREAD: u64 = 256 << 10;
/// So many threads belong to the constant by which a job may exceed its memory budget. Further ones are charged.
const UNCHARGED_THREADS: usize = 16;

/// A flag with which any thread can stop the jobs that were given a clone of it.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the jobs that hold this token, now and until [`reset`](Self::reset).
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Makes the token usable for another job.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether the token was cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// What the job is doing, in a few words.
    pub stage: &'a str,
    /// The units of work done in this stage.
    pub done: u64,
    /// The units of work in this stage, or 0 if that is unknown.
    pub total: u64,
    /// Something to tell the user once, such as the memory and time that a long run will take.
    pub note: Option<&'a str>,
}

pub(super) type ProgressCallback<'a> = dyn Fn(&Progress<'_>) -> ControlFlow<()> + Send + Sync + 'a;

/// Threads, budgets, progress and cancelling for a job. The default suits most callers.
///
/// ```
/// use boardcount::{Bytes, CancelToken, Control};
/// let stop_button = CancelToken::new();
/// let control = Control::new().with_threads(2).with_memory(Bytes(1 << 30)).with_cancel(stop_button.clone());
/// assert_eq!(control.threads(), 2);
/// ```
#[derive(Clone, Default)]
pub struct Control<'a> {
    threads: usize,
    memory: Option<Bytes>,
    time_limit: Option<Duration>,
    /// Set if all jobs share the time limit.
    pub(super) time_limit_start: Option<Instant>,
    simd: Option<SimdLevel>,
    cluster: Cluster,
    pub(super) cancel: Option<CancelToken>,
    pub(super) progress: Option<Arc<ProgressCallback<'a>>>,
}

impl<'a> Control<'a> {
    /// The most threads that a job uses, however many are asked for.
    pub const MAX_THREADS: usize = 1024;

    /// All cores, three quarters of the memory, no time limit and the best SIMD level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most `threads` threads, the calling one included. 0 means one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Keeps the job's large allocations within `memory`. A job that cannot is refused.
    pub fn with_memory(self, memory: Bytes) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// Fails the job with [`OutOfTime`](crate::ErrorKind::OutOfTime) when it has run for `limit`.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), time_limit_start: None, ..self }
    }

    /// As [`with_time_limit`](Self::with_time_limit), but `limit` counts from now, for all jobs together.
    pub fn with_shared_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), time_limit_start: Some(Instant::now()), ..self }
    }

    /// Uses no instructions beyond `level`.
    pub fn with_simd(self, level: SimdLevel) -> Self {
        Self { simd: Some(level), ..self }
    }

    /// Fails the job with [`Cancelled`](crate::ErrorKind::Cancelled) when `token` is cancelled.
    pub fn with_cancel(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Calls `callback` on the calling thread, about ten times a second. `Break` cancels the job.
    pub fn with_progress(self, callback: impl Fn(&Progress<'_>) -> ControlFlow<()> + Send + Sync + 'a) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// Whether there is a progress callback.
    #[cfg(feature = "capi")]
    pub(crate) fn has_progress(&self) -> bool {
        self.progress.is_some()
    }

    /// The same settings with no progress callback, and so free of what that borrowed.
    pub fn without_progress(&self) -> Control<'static> {
        let Self { threads, memory, time_limit, time_limit_start, simd, .. } = *self;
        let (cluster, cancel) = (self.cluster.clone(), self.cancel.clone());
        Control { threads, memory, time_limit, time_limit_start, simd, cluster, cancel, progress: None }
    }

    /// Shares the jobs that support it among the ranks of `cluster`. Threads and memory are then for each rank,
    /// and by default each is divided among the ranks that share it.
    pub fn with_cluster(self, cluster: &Cluster) -> Self {
        Self { cluster: cluster.clone(), ..self }
    }

    /// The processes that share the job.
    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    /// The number of threads that a job may use: those asked for, as far as an eighth of the memory pays for them.
    pub fn threads(&self) -> usize {
        let wanted = match self.threads {
            _ if !HAS_THREADS => 1,
            0 => machine::cores().div_ceil(self.cluster.ranks_on_cores()),
            chosen => chosen,
        };
        if wanted <= UNCHARGED_THREADS {
            return wanted;
        }
        let affordable = UNCHARGED_THREADS as u64 + self.memory().0 / 8 / BYTES_PER_THREAD;
        affordable.min(wanted.min(Self::MAX_THREADS) as u64) as usize
    }

    /// The part of the memory budget that the threads themselves take.
    pub(crate) fn thread_memory(&self) -> u64 {
        self.threads().saturating_sub(UNCHARGED_THREADS) as u64 * BYTES_PER_THREAD
    }

    /// The memory that a job may use.
    pub fn memory(&self) -> Bytes {
        self.memory.unwrap_or_else(|| Bytes(machine::memory(self.cluster.ranks_on_machine()) / 4 * 3))
    }

    /// The time limit, if the caller set one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The time that a job would have if it started now: what remains of a shared limit, or all of another.
    pub fn time_left(&self) -> Option<Duration> {
        let elapsed = self.time_limit_start.map_or(Duration::ZERO, |start| start.elapsed());
        self.time_limit.map(|limit| limit.saturating_sub(elapsed))
    }

    /// Fails as a job would, if the token is cancelled or no time is left. For the caller's own work between jobs.
    pub fn check(&self) -> crate::Result<()> {
        super::Job::new(self).check()
    }

    /// The SIMD level that a job uses.
    pub fn simd(&self) -> SimdLevel {
        let best = SimdLevel::best();
        self.simd.map_or(best, |level| level.min(best))
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .field("time_limit", &self.time_limit)
            .field("simd", &self.simd)
            .finish_non_exhaustive()
    }
}
