//! Saving a count as it goes, so that a run which is killed can be resumed.
//!
//! A count is a series of *results*: one for each distinct component, and then perhaps a check of each. The [`Journal`]
//! collects them. With a checkpoint folder it saves them, and also the sweep of the transfer matrix that is under way.

mod file;
mod fingerprint;
mod format;

use std::path::Path;

use num_bigint::BigUint;

use super::Board;
use super::modular::{Basis, PrimeSize, PrimeSupply};
use super::problem::Components;
use super::transfer::{Modulus, RunningSweep, Schedule, SweepPlan};
use crate::Result;
use crate::runtime::Job;
use file::CheckpointFile;
use format::{Finished, Identity, SavedSweep};

/// The results of a count so far.
pub(super) struct Journal<'a> {
    job: &'a Job<'a>,
    components: &'a Components<'a>,
    finished: Finished,
    file: Option<CheckpointFile<'a>>,
    /// The sweep that the file holds, until it is resumed or its result is found in another way.
    saved_sweep: Option<SavedSweep>,
    /// Whether this run has found a result that the file did not have.
    has_new_results: bool,
}

impl<'a> Journal<'a> {
    /// A journal that starts with what the checkpoint in `folder` holds, if there is one.
    pub fn open(
        job: &'a Job<'a>,
        board: &'a Board,
        components: &'a Components<'a>,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let (file, save) = match folder {
            Some(folder) => {
                let fingerprints = [fingerprint::of_this_build()?, fingerprint::of_components(components)];
                let (file, save) = CheckpointFile::open(folder, Identity { job, board, components, fingerprints })?;
                (Some(file), save)
            }
            None => (None, None),
        };
        let (finished, saved_sweep) = save.map(|save| (save.finished, save.sweep)).unwrap_or_default();
        let journal = Self { job, components, finished, file, saved_sweep, has_new_results: false };
        (0..journal.len()).try_for_each(|result| journal.expect_possible(result))?;
        Ok(journal)
    }

    /// The number of finished results.
    pub fn len(&self) -> usize {
        self.finished.results.len()
    }

    /// Adds the next result, and drops what was saved on the way to it.
    pub fn record(&mut self, result: BigUint) -> Result<()> {
        self.finished.results.push(result);
        self.expect_possible(self.len() - 1)?;
        self.finished.residues = Default::default();
        (self.saved_sweep, self.has_new_results) = (None, true);
        self.save_if_due(None)
    }

    /// Finds the next result with the transfer matrix, from where the checkpoint left off.
    /// It is a remainder modulo primes of `supply`, and `work` is its share of the job's progress.
    pub fn sweep(&mut self, plan: &SweepPlan, supply: PrimeSupply, work: f64) -> Result<BigUint> {
        let job = self.job;
        self.expect_intact(supply.can_give(self.finished.known()))?;
        job.advance((work * supply.share_known(self.finished.known())) as u64)?;
        let plan_fingerprint = if self.file.is_some() { fingerprint::of_plan(job, plan)? } else { 0 };
        if let Some(saved) = self.saved_sweep.take() {
            saved.expect_plan(plan_fingerprint)?;
            self.resume(saved, plan, plan_fingerprint, supply)?;
        }
        if supply.needed(PrimeSize::Long, self.finished.known()) != Some(0) {
            let schedule = Schedule::for_supply(job, plan, supply, self.finished.known())?;
            let (prepared, moduli) =
                (schedule.prepare()?, self.next_moduli(supply, schedule.prime_size(), schedule.moduli));
            let largest = schedule.batch_after(0);
            for moduli in moduli.chunks(largest.moduli) {
                let sweep = RunningSweep::new(&prepared, moduli, largest.planes.min(moduli.len()));
                self.finish_sweep(sweep, plan_fingerprint)?;
            }
        }
        let by_size = PrimeSize::ALL.into_iter().zip(self.finished.known());
        let primes: Vec<_> = by_size.flat_map(|(size, known)| supply.primes(size).take(known)).collect();
        Basis::new(job, &primes)?.combine(job, self.finished.residues.concat())
    }

    /// Finishes the sweep that the file holds, if there is room for it.
    fn resume(
        &mut self,
        saved: SavedSweep,
        plan: &SweepPlan,
        plan_fingerprint: u32,
        supply: PrimeSupply,
    ) -> Result<()> {
        let (job, batch) = (self.job, saved.batch);
        let needed = supply.needed(batch.size, self.finished.known());
        self.expect_intact(plan.is_valid(batch) && needed.is_some_and(|needed| batch.moduli <= needed))?;
        let Some(schedule) = Schedule::of_batch(job, plan, batch)? else {
            return job.note("the saved sweep needs more memory than this run has, and starts again");
        };
        let (prepared, moduli) = (schedule.prepare()?, self.next_moduli(supply, batch.size, batch.moduli));
        let mut sweep = RunningSweep::new(&prepared, &moduli, batch.planes);
        sweep.resume(saved.steps_done, saved.read_arrays(job, &prepared)?)?;
        self.finish_sweep(sweep, plan_fingerprint)
    }

    /// The next `count` moduli of one `size`.
    fn next_moduli(&self, supply: PrimeSupply, size: PrimeSize, count: usize) -> Vec<Modulus> {
        supply.primes(size).skip(self.finished.known()[size as usize]).take(count).map(Modulus::new).collect()
    }

    /// Takes the remaining steps of `sweep`, and records its residues.
    fn finish_sweep(&mut self, mut sweep: RunningSweep, plan_fingerprint: u32) -> Result<()> {
        loop {
            if let Some(totals) = sweep.step()? {
                self.finished.residues[sweep.batch.size as usize].extend(totals.by_modulus.into_iter().flatten());
                return self.save_if_due(None);
            }
            self.save_if_due(Some((&sweep, plan_fingerprint)))?;
        }
    }

    /// Returns the results, and leaves a small file from which a rerun gets them at once.
    pub fn close(mut self) -> Result<Vec<BigUint>> {
        // A run that has added nothing leaves the file alone, because it may hold a check that is under way.
        if let Some(file) = self.file.as_mut().filter(|_| self.has_new_results) {
            file.save(&self.finished, None)?;
        }
        Ok(self.finished.results)
    }

    fn save_if_due(&mut self, sweep: Option<(&RunningSweep, u32)>) -> Result<()> {
        self.file.as_mut().map_or(Ok(()), |file| file.save_if_due(&self.finished, sweep))
    }

    /// Refuses a file that leads to a `result` in which a component has more legal positions than it has positions.
    fn expect_possible(&self, result: usize) -> Result<()> {
        let Some(component) = self.file.as_ref().and(self.components.distinct.get(result)) else { return Ok(()) };
        self.expect_intact(self.finished.results[result] <= BigUint::from(3u8).pow(component.free_points() as u32))
    }

    /// Refuses the file as damaged unless `is_possible`.
    fn expect_intact(&self, is_possible: bool) -> Result<()> {
        match &self.file {
            Some(file) if !is_possible => Err(file.damaged()),
            _ => Ok(()),
        }
    }
}
