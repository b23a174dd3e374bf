//! Fitting a plan's channels into the memory budget, and telling what that will take.

use std::hash::Hash;

use itertools::Itertools;

use super::array::Channel;
use super::plan::{Lap, Plan};
use super::prepared::Sweep;
use super::region::regions;
use super::route::Question;
use super::runner::{Glued, Runner};
use super::workers::threads_for;
use crate::error::bail;
use crate::go::{Board, Forecast};
use crate::runtime::{Job, Pages, Reservation};
use crate::{Bytes, Result};

/// One thread's time for one step of one value, measured at widths 13 to 15.
const SECONDS_PER_WORK: f64 = 0.25e-9;
/// A run that is expected to take longer says so first.
const LONG_RUN_SECONDS: f64 = 5.0;
/// The bytes of a sweep that is too brief to spend a system call on.
const ASSUMED_AVAILABLE: f64 = 1e6;
/// More planes in a lap save time only until the lanes are full and a pass is long enough to hide its setting up.
const PLANES_FOR_LANES: usize = 16;
const BYTES_FOR_SETUP: f64 = 32e6;

/// Runs `work` on every rank of the job's cluster, once they have found that they were all asked the same.
pub(super) fn on_all_ranks<T>(job: &Job, question: impl Hash, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let cluster = job.control().cluster();
    cluster.together(|| {
        let mut checksum = crc32fast::Hasher::new();
        (crate::VERSION, question).hash(&mut checksum);
        if !cluster.gather(&[checksum.finalize()])?.iter().all_equal() {
            bail!(InvalidArgument, "the ranks were given different boards or options, or run different releases");
        }
        work()
    })
}

/// The plans for the regions of a board.
pub(super) fn plans(job: &Job, board: &Board, question: Question) -> Result<Vec<Plan>> {
    regions(board)?.into_iter().map(|region| Plan::new(job, region, question, job.control().cluster())).collect()
}

/// How some channels go through a plan.
pub(super) struct Schedule<'a> {
    pub plan: &'a Plan,
    pub channels: usize,
    /// The largest lap.
    pub lap: Lap,
    threads: usize,
}

impl<'a> Schedule<'a> {
    /// The fastest schedule within the budget.
    pub fn new(job: &Job, plan: &'a Plan, channels: usize) -> Result<Self> {
        let modular = |planes| Lap { channels: planes, planes };
        let (best, most_planes) = match plan.exact_planes() {
            Some(planes) => (Lap { channels, planes: planes.min(channels) }, planes - 1),
            None => {
                let planes = PLANES_FOR_LANES.max((BYTES_FOR_SETUP / plan.plane_bytes()) as usize);
                (modular(planes.min(channels)), planes)
            }
        };
        let fallbacks =
            (1..=most_planes.min(channels)).rev().map(|planes| channels.div_ceil(channels.div_ceil(planes)));
        let mut threads = threads_for(job, plan.lap_work(best) as u64);
        while threads > 0 {
            let fits = |lap: &Lap| plan.memory(*lap, threads) <= job.memory_left() as f64;
            if let Some(lap) = std::iter::once(best).chain(fallbacks.clone().map(modular)).find(fits) {
                // The ranks of a cluster go by the one with the least memory.
                let laps = plan.cluster.gather(&[lap.channels as u32, lap.planes as u32])?;
                let lap =
                    laps.iter().min().map_or(lap, |lap| Lap { channels: lap[0] as usize, planes: lap[1] as usize });
                return Ok(Self { plan, channels, lap, threads });
            }
            threads /= 2;
        }
        let [least, most] = [modular(1), best].map(|lap| Bytes(plan.memory(lap, 1) as u64));
        let budget = job.control().memory();
        bail!(OutOfMemory, "this needs at least {least} of memory ({most} for full speed), but the budget is {budget}")
    }

    /// The lap that starts after `done` channels.
    pub fn lap_after(&self, done: usize) -> Lap {
        let channels = self.lap.channels.min(self.channels - done);
        Lap { channels, planes: self.lap.planes.min(channels) }
    }

    /// The work of the laps after `done` channels.
    pub fn work_after(&self, done: usize) -> f64 {
        let (full, rest) = ((self.channels - done) / self.lap.channels, (self.channels - done) % self.lap.channels);
        full as f64 * self.plan.lap_work(self.lap) + self.plan.lap_work(self.lap_after(self.channels - rest))
    }

    /// Takes the schedule's memory from the budget and builds its tables.
    pub fn prepare(&self, job: &'a Job<'a>) -> Result<(Sweep<'a>, Reservation<'a>)> {
        let bytes = self.plan.memory(self.lap, self.threads);
        let reservation = job.reserve(bytes as u64, "the sweep")?;
        // The tables are built from many allocations that cannot fail softly, so ask the system for the whole first.
        if bytes > ASSUMED_AVAILABLE {
            Pages::<u8>::zeroed(bytes as usize)?;
        }
        Ok((Sweep::new(job, self.plan, self.lap.channels, self.threads)?, reservation))
    }

    /// Runs all laps. `found` gets each gluing's results, with the number of the first channel that they are for.
    pub fn run(
        &self,
        job: &'a Job<'a>,
        channel: impl Fn(usize) -> Channel,
        mut found: impl FnMut(usize, Glued),
    ) -> Result<()> {
        let (sweep, _reservation) = self.prepare(job)?;
        for first in (0..self.channels).step_by(self.lap.channels) {
            let lap = self.lap_after(first);
            let channels: Vec<_> = (first..first + lap.channels).map(&channel).collect();
            let mut runner = Runner::new(&sweep, &channels, lap.planes);
            while !runner.is_finished() {
                runner.step()?.into_iter().for_each(|glued| found(first, glued));
            }
        }
        Ok(())
    }
}

pub(super) fn forecast(schedules: &[Schedule]) -> Forecast {
    let memory = schedules.iter().map(|schedule| schedule.plan.memory(schedule.lap, schedule.threads));
    let work = schedules
        .iter()
        .map(|schedule| schedule.work_after(0) / (schedule.threads * schedule.plan.cluster.ranks()) as f64);
    let laps = schedules.iter().map(|schedule| schedule.channels.div_ceil(schedule.lap.channels));
    Forecast {
        memory: Bytes(memory.fold(0.0, f64::max) as u64),
        seconds: work.sum::<f64>() * SECONDS_PER_WORK,
        sweeps: laps.max().unwrap_or(1),
    }
}

/// Starts the job's progress and, before a long run, says what it will take.
pub(super) fn announce(job: &Job, schedules: &[Schedule], forecast: Forecast) -> Result<()> {
    job.stage("sweeping", schedules.iter().map(|schedule| schedule.work_after(0)).sum::<f64>() as u64);
    if forecast.seconds < LONG_RUN_SECONDS { Ok(()) } else { job.note(format_args!("this takes {forecast}")) }
}
