//! The results of a count as they come in, kept in a checkpoint if there is one.

use num_bigint::BigUint;

use super::checkpoint::{Checkpoint, Ledger};
use super::prepared::Sweep;
use super::runner::Runner;
use super::schedule::Schedule;
use crate::Result;
use crate::go::modular::{Basis, Prime};
use crate::go::sweep::arithmetic::Channel;
use crate::go::sweep::plan::Lap;
use crate::go::{Board, CountOptions};
use crate::runtime::Job;

pub struct Journal<'a> {
    job: &'a Job<'a>,
    ledger: Ledger,
    checkpoint: Option<Checkpoint<'a>>,
}

impl<'a> Journal<'a> {
    /// Starts with what the checkpoint in `options` holds.
    pub fn open(job: &'a Job<'a>, board: &Board, options: &CountOptions) -> Result<Self> {
        let opened = options.checkpoint.as_deref().map(|folder| Checkpoint::open(job, folder, board));
        let (checkpoint, ledger) = opened.transpose()?.unzip();
        Ok(Self { job, ledger: ledger.unwrap_or_default(), checkpoint })
    }

    pub fn results(&self) -> &[BigUint] {
        &self.ledger.results
    }

    /// Adds the next result, and drops what was saved on the way to it.
    pub fn record(&mut self, result: BigUint) -> Result<()> {
        self.ledger.results.push(result);
        self.ledger.residues.clear();
        self.checkpoint.iter_mut().for_each(Checkpoint::skip_lap);
        self.save_if_due(None)
    }

    /// Finds the next result modulo `primes`, from where the checkpoint left off.
    pub fn sweep(&mut self, schedule: &Schedule, primes: &[Prime]) -> Result<BigUint> {
        self.require(self.ledger.residues.len() <= primes.len())?;
        let sweep = schedule.prepare()?;
        let channels: Vec<_> = primes.iter().copied().map(Channel::plain).collect();
        self.job.advance((schedule.work_after(0) - schedule.work_after(self.ledger.residues.len())).max(0.0) as u64)?;
        while let done = self.ledger.residues.len()
            && done < channels.len()
        {
            self.run_lap(&sweep, &channels[done..], schedule.lap_after(done))?;
        }
        Basis::new(self.job, primes)?.combine(self.job, self.ledger.residues.iter().copied())
    }

    /// Adds the residues of the first of `channels`: those of the saved lap, or else of the `planned` one.
    fn run_lap(&mut self, sweep: &Sweep, channels: &[Channel], planned: Lap) -> Result<()> {
        let saved = self.checkpoint.as_mut().map_or(Ok(None), |checkpoint| checkpoint.take_lap(sweep, planned))?;
        let lap = saved.as_ref().map_or(planned, |saved| saved.lap);
        let mut runner = Runner::new(sweep, &channels[..lap.channels], lap.planes);
        if let Some(saved) = saved {
            runner.resume(saved.done, saved.stack)?;
        }
        loop {
            if let Some(glued) = runner.step()? {
                self.ledger.residues.extend(glued.totals.into_iter().flatten());
                return self.save_if_due(None);
            }
            self.save_if_due(Some(&runner))?;
        }
    }

    /// The results. If they may come from a file, the first ones must be within their `bounds`.
    pub fn close(mut self, bounds: impl Iterator<Item = BigUint>) -> Result<Vec<BigUint>> {
        if self.checkpoint.is_some() {
            self.require(self.ledger.results.iter().zip(bounds).all(|(result, bound)| *result <= bound))?;
        }
        self.checkpoint.take().map_or(Ok(()), |checkpoint| checkpoint.finish(&self.ledger))?;
        Ok(self.ledger.results)
    }

    fn save_if_due(&mut self, runner: Option<&Runner>) -> Result<()> {
        self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save_if_due(&self.ledger, runner))
    }

    /// Refuses a checkpoint whose numbers are not plausible.
    fn require(&self, is_plausible: bool) -> Result<()> {
        match &self.checkpoint {
            Some(checkpoint) if !is_plausible => Err(checkpoint.implausible()),
            _ => Ok(()),
        }
    }
}
