//! Dividing the moduli of a count into batches that fit the memory budget. Each batch takes one sweep.

use std::iter::{once, successors};

use super::prepared::PreparedSweep;
use super::running::{RowTotals, RunningSweep};
use crate::Result;
use crate::error::bail;
use crate::go::modular::{PrimeSize, PrimeSupply};
use crate::go::problem::{Cost, threads_for, with_reserved};
use crate::go::transfer::arithmetic::Modulus;
use crate::go::transfer::plan::{ModulusBatch, SweepPlan};
use crate::runtime::Job;

// More planes in a batch save time only until there are enough to fill the SIMD lanes, and until the arrays are large
// enough for a pass to take much longer than its setting up.
const PLANES_TO_FILL_LANES: usize = 16;
const BYTES_TO_HIDE_SETUP: f64 = 32e6;

const SHORT_BATCH: ModulusBatch = ModulusBatch { moduli: 1, planes: 1, size: PrimeSize::Short };

/// The batches and the threads with which some moduli go through a plan.
#[derive(Clone, Copy)]
pub struct Schedule<'a> {
    job: &'a Job<'a>,
    pub plan: &'a SweepPlan<'a>,
    /// The number of moduli in all.
    pub moduli: usize,
    /// Every batch is like this, but the last may be smaller.
    batch: ModulusBatch,
    threads: usize,
}

impl<'a> Schedule<'a> {
    /// The fastest schedule within the budget for so many `moduli` with long primes.
    pub fn new(job: &'a Job<'a>, plan: &'a SweepPlan<'a>, moduli: usize) -> Result<Self> {
        Self::fastest(job, plan, moduli, || None)
    }

    /// The fastest schedule within the budget for the primes that `supply` needs, after those `known` of each size.
    pub fn for_supply(
        job: &'a Job<'a>,
        plan: &'a SweepPlan<'a>,
        supply: PrimeSupply,
        known: [usize; 2],
    ) -> Result<Self> {
        let long = supply.needed(PrimeSize::Long, known).expect("enough long primes");
        Self::fastest(job, plan, long, || supply.needed(PrimeSize::Short, known).filter(|_| plan.depth == 1))
    }

    /// A schedule makes more sweeps before it uses fewer threads. It takes `short` primes in the place of the `long`
    /// ones only if that is the only way, or lets it use over twice as many threads.
    fn fastest(
        job: &'a Job<'a>,
        plan: &'a SweepPlan<'a>,
        long: usize,
        short: impl Fn() -> Option<usize>,
    ) -> Result<Self> {
        let (fastest, smaller) = candidate_batches(plan, long);
        let most_threads = threads_for(job, plan.sweep_work(fastest) as u64);
        let fitting = |batches: &mut dyn FnMut(usize) -> Option<ModulusBatch>| {
            halvings(most_threads).find_map(|threads| Some((batches(threads)?, threads)))
        };
        let fits = |batch: &ModulusBatch, threads| plan.memory(*batch, threads) <= job.memory_left() as f64;
        let with_long = fitting(&mut |threads| once(fastest).chain(smaller.clone()).find(|batch| fits(batch, threads)));
        let long_threads = with_long.map_or(0, |(_, threads)| threads);
        let with_short = fitting(&mut |threads| Some(SHORT_BATCH).filter(|batch| fits(batch, threads)))
            .filter(|(_, threads)| *threads > 2 * long_threads && short().is_some());
        let Some((batch, threads)) = with_short.or(with_long) else {
            let least = if short().is_some() { SHORT_BATCH } else { plane_for_each(1) };
            let [least, most] = [least, fastest].map(|batch| with_reserved(job, plan.memory(batch, 1)));
            let budget = job.control().memory();
            bail!(
                OutOfMemory,
                "this needs at least {least} of memory ({most} for full speed), but the budget is {budget}"
            )
        };
        let batch = smallest_of_all_ranks(job, batch)?;
        let moduli = if batch.size == PrimeSize::Long { long } else { short().expect("as on the rank that chose it") };
        Ok(Self { job, plan, moduli, batch, threads })
    }

    /// The schedule for `supply` that needs the least memory on all threads, whatever the budget.
    pub fn least(job: &'a Job<'a>, plan: &'a SweepPlan<'a>, supply: PrimeSupply) -> Self {
        let with_batch = |batch: ModulusBatch| Some((batch, supply.needed(batch.size, [0; 2])?));
        let (batch, moduli) = with_batch(SHORT_BATCH)
            .filter(|_| plan.depth == 1)
            .or(with_batch(plane_for_each(1)))
            .expect("enough long primes");
        Self { job, plan, moduli, batch, threads: threads_for(job, plan.sweep_work(batch) as u64) }
    }

    /// The schedule of one sweep for `batch`, on as many threads as fit. `None` if some rank has no room for it.
    pub fn of_batch(job: &'a Job<'a>, plan: &'a SweepPlan<'a>, batch: ModulusBatch) -> Result<Option<Self>> {
        let fits = |threads: &usize| plan.memory(batch, *threads) <= job.memory_left() as f64;
        let threads = halvings(threads_for(job, plan.sweep_work(batch) as u64)).find(fits);
        let fits_by_rank = job.control().cluster().gather(&[threads.is_some().into()])?;
        let threads = threads.filter(|_| !fits_by_rank.concat().contains(&0));
        Ok(threads.map(|threads| Self { job, plan, moduli: batch.moduli, batch, threads }))
    }

    pub fn prime_size(&self) -> PrimeSize {
        self.batch.size
    }

    /// The batch that follows the first `moduli_done`.
    pub fn batch_after(&self, moduli_done: usize) -> ModulusBatch {
        let moduli = self.batch.moduli.min(self.moduli - moduli_done);
        ModulusBatch { moduli, planes: self.batch.planes.min(moduli), ..self.batch }
    }

    fn work(&self) -> f64 {
        let (whole_sweeps, left) = (self.moduli / self.batch.moduli, self.moduli % self.batch.moduli);
        let last_sweep = if left > 0 { self.plan.sweep_work(self.batch_after(self.moduli - left)) } else { 0.0 };
        self.plan.preparing_work() + whole_sweeps as f64 * self.plan.sweep_work(self.batch) + last_sweep
    }

    pub fn cost(&self) -> Cost {
        Cost {
            bytes: self.plan.memory(self.batch, self.threads),
            work: self.work(),
            threads: self.threads * self.job.control().cluster().ranks(),
            sweeps: self.moduli.div_ceil(self.batch.moduli),
        }
    }

    /// Takes the schedule's memory from the budget, and builds what its sweeps share.
    pub fn prepare(&self) -> Result<PreparedSweep<'a>> {
        PreparedSweep::new(self.job, self.plan, self.batch, self.threads)
    }

    /// Makes all sweeps, for the moduli that `modulus` gives by number.
    /// `found` gets the totals of each join, with the number of the first modulus that they are for.
    pub fn run(&self, modulus: impl Fn(usize) -> Modulus, mut found: impl FnMut(usize, RowTotals)) -> Result<()> {
        let prepared = self.prepare()?;
        for first in (0..self.moduli).step_by(self.batch.moduli) {
            let batch = self.batch_after(first);
            let moduli: Vec<_> = (first..first + batch.moduli).map(&modulus).collect();
            let mut sweep = RunningSweep::new(&prepared, &moduli, batch.planes);
            while !sweep.is_finished() {
                if let Some(totals) = sweep.step()? {
                    found(first, totals);
                }
            }
        }
        Ok(())
    }

    /// Makes all sweeps of a plan that has one join, and returns the total under each modulus.
    pub fn totals(&self, modulus: impl Fn(usize) -> Modulus) -> Result<Vec<u32>> {
        let mut totals = Vec::with_capacity(self.moduli);
        self.run(modulus, |_, found| totals.extend(found.by_modulus.into_iter().flatten()))?;
        Ok(totals)
    }
}

/// `threads`, half as many, and so on down to one.
fn halvings(threads: usize) -> impl Iterator<Item = usize> {
    successors(Some(threads), |threads| (*threads > 1).then_some(threads / 2))
}

/// The batch in which each of so many `moduli` has a plane, so that none is derived from the others.
fn plane_for_each(moduli: usize) -> ModulusBatch {
    ModulusBatch { moduli, planes: moduli, size: PrimeSize::Long }
}

/// The fastest batch for `moduli`, and the ever smaller ones to fall back on.
fn candidate_batches(
    plan: &SweepPlan,
    moduli: usize,
) -> (ModulusBatch, impl Iterator<Item = ModulusBatch> + Clone + use<>) {
    let (fastest, most_planes) = match plan.planes_for_base_extension() {
        Some(planes) => (ModulusBatch { moduli, planes: planes.min(moduli), size: PrimeSize::Long }, planes),
        None => {
            let planes = PLANES_TO_FILL_LANES.max((BYTES_TO_HIDE_SETUP / plan.plane_bytes()) as usize);
            (plane_for_each(planes.next_multiple_of(plan.depth).min(moduli)), planes)
        }
    };
    // Of the batches that need equally many sweeps, the smallest is the best.
    let (depth, whole_planes) = (plan.depth, moduli.div_ceil(plan.depth));
    let smallest_as_good =
        move |planes| plane_for_each(moduli.min(depth * whole_planes.div_ceil(whole_planes.div_ceil(planes))));
    (fastest, (1..=most_planes.min(moduli).div_ceil(depth)).rev().map(smallest_as_good))
}

/// All ranks must make the same sweeps, so they take the batch of the one with the least memory.
fn smallest_of_all_ranks(job: &Job, batch: ModulusBatch) -> Result<ModulusBatch> {
    let by_rank = job.control().cluster().gather(&[batch.size as u32, batch.moduli as u32, batch.planes as u32])?;
    Ok(by_rank.iter().min().map_or(batch, |least| ModulusBatch {
        size: PrimeSize::ALL[least[0] as usize],
        moduli: least[1] as usize,
        planes: least[2] as usize,
    }))
}
