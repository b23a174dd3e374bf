//! Telling what a job will take, from the costs of its parts.

use crate::go::Forecast;
use crate::runtime::Job;
use crate::{Bytes, Result};

/// One thread's time for one step of one value, measured at widths 13 to 15.
const SECONDS_PER_WORK: f64 = 0.25e-9;
/// A run that is expected to take longer says so first.
const LONG_RUN_SECONDS: f64 = 5.0;

/// `bytes` and what the job holds already.
pub(super) fn with_reserved(job: &Job, bytes: f64) -> Bytes {
    Bytes((bytes as u64).saturating_add(job.control().memory().0 - job.memory_left()))
}

/// What one of the parts of a job takes, which run one after the other.
#[derive(Clone, Copy)]
pub struct Cost {
    pub bytes: f64,
    /// In steps of one value.
    pub work: f64,
    /// The threads of all ranks.
    pub workers: usize,
    pub sweeps: usize,
}

impl Cost {
    /// Work that one thread does in one go.
    pub fn serial(bytes: f64, work: f64) -> Self {
        Self { bytes, work, workers: 1, sweeps: 1 }
    }
}

pub fn add_up(job: &Job, costs: &[Cost]) -> Forecast {
    Forecast {
        memory: with_reserved(job, costs.iter().map(|cost| cost.bytes).fold(0.0, f64::max)),
        seconds: costs.iter().map(|cost| cost.work / cost.workers as f64).sum::<f64>() * SECONDS_PER_WORK,
        sweeps: costs.iter().map(|cost| cost.sweeps).max().unwrap_or(1),
    }
}

/// Starts the job's progress and, before a long run, says what it will take.
pub fn announce(job: &Job, costs: &[Cost]) -> Result<()> {
    job.stage("sweeping", costs.iter().map(|cost| cost.work).sum::<f64>() as u64);
    let forecast = add_up(job, costs);
    if forecast.seconds < LONG_RUN_SECONDS { Ok(()) } else { job.note(format_args!("this takes {forecast}")) }
}
