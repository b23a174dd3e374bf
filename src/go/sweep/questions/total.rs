//! The exact count: the product of the regions' counts, each from its residues, with checkpoints in between.

use itertools::Itertools;
use num_bigint::BigUint;

use super::ranks::on_all_ranks;
use crate::Result;
use crate::error::bail;
use crate::go::classic::LongBoard;
use crate::go::modular::{Prime, primes_for_points};
use crate::go::sweep::plan::{Division, Placement, Plan, Question};
use crate::go::sweep::run::{Cost, Journal, Schedule, add_up, announce};
use crate::go::{Board, CountOptions, Forecast};
use crate::runtime::Job;

pub fn forecast(job: &Job, board: &Board, options: &CountOptions) -> Result<Forecast> {
    on_all_ranks(job, (board, options.verify), || {
        let division = Division::new(job, board)?;
        let plans = Plan::for_each(job, &division.regions, Question::Total)?;
        Ok(add_up(job, &Agenda::new(job, &division, &plans, options.verify)?.costs()))
    })
}

pub fn count(job: &Job, board: &Board, options: &CountOptions) -> Result<BigUint> {
    on_all_ranks(job, (board, options.verify, options.checkpoint.is_some()), || {
        if !board.is_legal() {
            return Ok(BigUint::ZERO);
        }
        let division = Division::new(job, board)?;
        let plans = Plan::for_each(job, &division.regions, Question::Total)?;
        let agenda = Agenda::new(job, &division, &plans, options.verify)?;
        let mut journal = Journal::open(job, board, options)?;
        announce(job, &agenda.costs())?;
        agenda.work_through(&mut journal)?;
        agenda.conclude(journal)
    })
}

/// The way to one result for a region.
enum Task<'a> {
    Sweep(Schedule<'a>),
    Extrapolate(LongBoard),
    /// A sweep modulo a prime that no count uses.
    Check(Schedule<'a>),
}

impl Task<'_> {
    fn cost(&self) -> Cost {
        match self {
            Self::Sweep(schedule) | Self::Check(schedule) => schedule.cost(),
            Self::Extrapolate(board) => Cost { bytes: board.bytes(), work: board.work(), workers: 1, sweeps: 1 },
        }
    }

    fn channels(&self) -> usize {
        match self {
            Self::Sweep(schedule) | Self::Check(schedule) => schedule.channels,
            Self::Extrapolate(_) => 0,
        }
    }
}

/// All that a count has to do.
struct Agenda<'a> {
    job: &'a Job<'a>,
    division: &'a Division,
    /// Each region's count and then, if asked for, each region's check.
    tasks: Vec<Task<'a>>,
}

impl<'a> Agenda<'a> {
    fn new(job: &'a Job<'a>, division: &'a Division, plans: &'a [Plan<'a>], verify: bool) -> Result<Self> {
        let counts = plans.iter().map(|plan| {
            match plan.region.open_width().and_then(|width| LongBoard::new(width, plan.region.rows())) {
                Some(board) => Ok(Task::Extrapolate(board)),
                None => Schedule::new(job, plan, primes_for_points(plan.region.free_points())).map(Task::Sweep),
            }
        });
        let checks = plans.iter().filter(|_| verify).map(|plan| Schedule::new(job, plan, 1).map(Task::Check));
        Ok(Self { job, division, tasks: counts.chain(checks).collect::<Result<_>>()? })
    }

    fn is_verified(&self) -> bool {
        self.tasks.len() > self.division.regions.len()
    }

    fn costs(&self) -> Vec<Cost> {
        let with_check = |cost: Cost| Cost { sweeps: cost.sweeps + usize::from(self.is_verified()), ..cost };
        self.tasks.iter().map(Task::cost).map(with_check).collect()
    }

    /// The task behind each entry of the ledger, which has one for every placement of a region.
    fn entries(&self) -> impl Iterator<Item = usize> {
        let counts = self.division.placements.iter().map(|placement| placement.region);
        let checks = counts.clone().filter(|_| self.is_verified()).map(|region| self.division.regions.len() + region);
        counts.chain(checks)
    }

    /// The first prime that the sweep of no region would use, if there are checks.
    fn check_prime(&self) -> Option<Prime> {
        let used = self.division.regions.iter().map(|region| primes_for_points(region.free_points())).max()?;
        if self.is_verified() { Prime::all().nth(used) } else { None }
    }

    /// Completes the journal's results.
    fn work_through(&self, journal: &mut Journal) -> Result<()> {
        let primes: Vec<_> = Prime::all().take(self.tasks.iter().map(Task::channels).max().unwrap_or(0)).collect();
        let check_prime = self.check_prime();
        let mut first_entries = vec![None; self.tasks.len()];
        for (entry, task) in self.entries().enumerate() {
            let (first_entry, task) = (*first_entries[task].get_or_insert(entry), &self.tasks[task]);
            if entry < journal.results().len() {
                self.job.advance(if entry == first_entry { task.cost().work as u64 } else { 0 })?;
                continue;
            }
            let result = match task {
                _ if first_entry < entry => journal.results()[first_entry].clone(),
                Task::Sweep(schedule) => journal.sweep(schedule, &primes[..schedule.channels])?,
                Task::Check(schedule) => journal.sweep(schedule, check_prime.as_slice())?,
                Task::Extrapolate(board) => board.count(self.job)?,
            };
            journal.record(result);
        }
        Ok(())
    }

    /// The board's count, if the journal's results are credible and agree with their checks.
    fn conclude(&self, journal: Journal) -> Result<BigUint> {
        let Division { regions, placements } = self.division;
        let positions = |placement: &Placement| BigUint::from(3u8).pow(regions[placement.region].free_points() as u32);
        let mut counts = journal.close(placements.iter().map(positions))?;
        let checks = counts.split_off(placements.len());
        if let Some(prime) = self.check_prime()
            && counts.iter().zip(&checks).any(|(count, check)| prime.remainder(count) != prime.remainder(check))
        {
            bail!(Failed, "the count differs from its check modulo {}: suspect this machine's memory", prime.0);
        }
        // Factors of about equal length multiply in less than quadratic time.
        Ok(counts.into_iter().tree_reduce(|a, b| a * b).unwrap_or_else(|| 1u8.into()))
    }
}
