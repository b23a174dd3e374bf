//! Fitting a plan's channels into the memory budget.

use super::cost::{Cost, with_reserved};
use super::prepared::Sweep;
use super::runner::{Glued, Runner};
use crate::Result;
use crate::error::bail;
use crate::go::sweep::arithmetic::Channel;
use crate::go::sweep::plan::{Lap, Plan};
use crate::go::workers::threads_for;
use crate::runtime::Job;

/// More planes in a lap save time only until the lanes are full and a pass is long enough to hide its setting up.
const PLANES_FOR_LANES: usize = 16;
const BYTES_FOR_SETUP: f64 = 32e6;

/// How some channels go through a plan.
pub struct Schedule<'a> {
    job: &'a Job<'a>,
    pub plan: &'a Plan<'a>,
    pub channels: usize,
    /// The largest lap.
    lap: Lap,
    threads: usize,
}

impl<'a> Schedule<'a> {
    /// The fastest schedule within the budget. It gives up planes before threads.
    pub fn new(job: &'a Job<'a>, plan: &'a Plan<'a>, channels: usize) -> Result<Self> {
        let (fastest, fallbacks) = candidate_laps(plan, channels);
        let mut threads = threads_for(job, plan.lap_work(fastest) as u64);
        while threads > 0 {
            let fits = |lap: &Lap| plan.memory(*lap, threads) <= job.memory_left() as f64;
            if let Some(lap) = std::iter::once(fastest).chain(fallbacks.clone()).find(fits) {
                return Ok(Self { job, plan, channels, lap: smallest_of_all_ranks(plan, lap)?, threads });
            }
            threads /= 2;
        }
        let [least, most] = [modular_lap(1), fastest].map(|lap| with_reserved(job, plan.memory(lap, 1)));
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

    pub fn cost(&self) -> Cost {
        Cost {
            bytes: self.plan.memory(self.lap, self.threads),
            work: self.work_after(0),
            workers: self.threads * self.plan.cluster.ranks(),
            sweeps: self.channels.div_ceil(self.lap.channels),
        }
    }

    /// Takes the schedule's memory from the budget and builds its tables.
    pub(super) fn prepare(&self) -> Result<Sweep<'a>> {
        Sweep::new(self.job, self.plan, self.lap, self.threads)
    }

    /// Runs all laps. `found` gets each gluing's results, with the number of the first channel that they are for.
    pub fn run(&self, channel: impl Fn(usize) -> Channel, mut found: impl FnMut(usize, Glued)) -> Result<()> {
        let sweep = self.prepare()?;
        for first in (0..self.channels).step_by(self.lap.channels) {
            let lap = self.lap_after(first);
            let channels: Vec<_> = (first..first + lap.channels).map(&channel).collect();
            let mut runner = Runner::new(&sweep, &channels, lap.planes);
            while !runner.is_finished() {
                if let Some(glued) = runner.step()? {
                    found(first, glued);
                }
            }
        }
        Ok(())
    }

    /// Runs all laps of a plan that has one gluing, and returns each channel's total.
    pub fn totals(&self, channel: impl Fn(usize) -> Channel) -> Result<Vec<u32>> {
        let mut totals = Vec::with_capacity(self.channels);
        self.run(channel, |_, glued| totals.extend(glued.totals.into_iter().flatten()))?;
        Ok(totals)
    }
}

/// A lap that derives no channel from the others.
fn modular_lap(planes: usize) -> Lap {
    Lap { channels: planes, planes }
}

/// The fastest lap, and the ever smaller ones to fall back on.
fn candidate_laps(plan: &Plan, channels: usize) -> (Lap, impl Iterator<Item = Lap> + Clone + use<>) {
    let (fastest, most_planes) = match plan.exact_planes() {
        Some(planes) => (Lap { channels, planes: planes.min(channels) }, planes),
        None => {
            let planes = PLANES_FOR_LANES.max((BYTES_FOR_SETUP / plan.plane_bytes()) as usize);
            (modular_lap(planes.min(channels)), planes)
        }
    };
    // The fewest planes that need no more laps.
    let evened_out = move |planes| modular_lap(channels.div_ceil(channels.div_ceil(planes)));
    (fastest, (1..=most_planes.min(channels)).rev().map(evened_out))
}

/// The ranks of a cluster go by the one with the least memory.
fn smallest_of_all_ranks(plan: &Plan, lap: Lap) -> Result<Lap> {
    let laps = plan.cluster.gather(&[lap.channels as u32, lap.planes as u32])?;
    Ok(laps.iter().min().map_or(lap, |lap| Lap { channels: lap[0] as usize, planes: lap[1] as usize }))
}
