//! Telling beforehand what a job will take, from the costs of its components.

use std::fmt::{self, Display};

use crate::go::problem::{Cost, with_reserved};
use crate::runtime::Job;
use crate::{Bytes, Result, SimdLevel};

/// The share of its own speed that each thread after the first adds.
const THREAD_EFFICIENCY: f64 = 0.9;
/// A job that is expected to take longer than this says so first.
const LONG_JOB_SECONDS: f64 = 5.0;

/// What a count will take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The most memory that it uses. Above 16 EiB it [is saturated](Bytes::is_saturated).
    pub memory: Bytes,
    /// Its time on a recent desktop CPU: a rough figure.
    pub seconds: f64,
    /// How many times it sweeps the board: more than once if memory is short, or to verify.
    pub sweeps: usize,
    /// Whether it fits the memory budget. If not, these are the figures for the least budget that keeps all threads busy.
    pub fits: bool,
}

/// One thread's time for one unit of work, as measured on AMD's Zen 3, and for AVX-512 on Zen 5.
fn seconds_per_work(level: SimdLevel) -> f64 {
    match level {
        SimdLevel::Avx512 => 0.125e-9,
        SimdLevel::Avx2 => 0.2e-9,
        SimdLevel::Baseline | SimdLevel::Sse4 => 0.34e-9,
    }
}

impl Forecast {
    /// The forecast for tasks with these `costs`, which run one after the other.
    pub(super) fn of(job: &Job, costs: &[Cost]) -> Self {
        let work_per_thread = |cost: &Cost| cost.work / (1.0 + (cost.threads - 1) as f64 * THREAD_EFFICIENCY);
        Self {
            memory: with_reserved(job, costs.iter().map(|cost| cost.bytes).fold(0.0, f64::max)),
            seconds: costs.iter().map(work_per_thread).fold(0.0, |sum, work| sum + work)
                * seconds_per_work(job.control().simd()),
            sweeps: costs.iter().map(|cost| cost.sweeps).max().unwrap_or(1),
            fits: true,
        }
    }
}

/// Starts the progress of a job whose tasks have these `costs`. If it is a long one, tells the user what it will take.
pub(super) fn announce(job: &Job, costs: &[Cost]) -> Result<()> {
    job.stage("sweeping", costs.iter().map(|cost| cost.work).sum::<f64>() as u64);
    let forecast = Forecast::of(job, costs);
    if forecast.seconds < LONG_JOB_SECONDS { Ok(()) } else { job.note(format_args!("this takes {forecast}")) }
}

impl Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units =
            [("years", 31_557_600.0), ("days", 86400.0), ("hours", 3600.0), ("minutes", 60.0), ("seconds", 1.0)];
        write!(f, "{} of memory and ", self.memory)?;
        match units.into_iter().find(|(_, seconds)| self.seconds >= 2.0 * seconds) {
            Some((unit, seconds)) => write!(f, "roughly {:.0} {unit}", self.seconds / seconds)?,
            None => write!(f, "a second or so")?,
        }
        if self.sweeps > 1 {
            write!(f, ", in {} sweeps", self.sweeps)?;
        }
        if self.fits { Ok(()) } else { f.write_str("; that does not fit the memory budget") }
    }
}
