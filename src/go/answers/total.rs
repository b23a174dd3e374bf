//! The exact count: the product of the regions' counts, each by the fastest method, with checkpoints in between.

use itertools::Itertools;
use num_bigint::BigUint;

use super::method::Method;
use super::ranks::on_all_ranks;
use super::shortcut::{faster_frontier, no_frontier, sweep_work};
use crate::Result;
use crate::error::bail;
use crate::go::classic::LongBoard;
use crate::go::modular::{Prime, primes_for_points};
use crate::go::question::Question;
use crate::go::sweep::{Cost, Division, Journal, Placement, Region, Schedule, add_up, announce};
use crate::go::{Board, CountOptions, Forecast};
use crate::runtime::Job;

/// Up to this many steps, a check is a sweep even where the count was not: another method is the stronger check.
const AFFORDABLE_CHECK: f64 = 1e9;

pub fn forecast(job: &Job, board: &Board, options: &CountOptions) -> Result<Forecast> {
    on_all_ranks(job, (board, options.verify), || {
        let division = Division::new(job, board)?;
        Ok(add_up(job, &Agenda::new(job, &division, options.verify)?.costs))
    })
}

pub fn count(job: &Job, board: &Board, options: &CountOptions) -> Result<BigUint> {
    on_all_ranks(job, (board, options.verify, options.checkpoint.is_some()), || {
        if !board.is_legal() {
            return Ok(BigUint::ZERO);
        }
        let division = Division::new(job, board)?;
        let agenda = Agenda::new(job, &division, options.verify)?;
        let mut journal = Journal::open(job, board, options)?;
        announce(job, &agenda.costs)?;
        agenda.work_through(&mut journal)?;
        agenda.conclude(journal)
    })
}

/// The way to a region's count, or to its check.
enum Task<'a> {
    /// If it is a sweep, it has this many primes.
    Count(Method<'a>, usize),
    Recurrence(LongBoard),
}

impl<'a> Task<'a> {
    fn count(job: &'a Job<'a>, region: &'a Region) -> Result<Self> {
        if let Some(board) = region.open_width().and_then(|width| LongBoard::new(width, region.rows())) {
            return Ok(Self::Recurrence(board));
        }
        let method = Method::new(job, region, Question::Total, faster_frontier)?;
        Ok(Self::Count(method, primes_for_points(region.free_points())))
    }

    fn check(job: &'a Job<'a>, region: &'a Region) -> Result<Self> {
        let shortcut =
            if sweep_work(region, Question::Total) <= AFFORDABLE_CHECK { no_frontier } else { faster_frontier };
        Ok(Self::Count(Method::new(job, region, Question::Total, shortcut)?, 1))
    }

    /// What the task takes, or its refusal.
    fn cost(&self, job: &'a Job<'a>) -> Result<Cost> {
        match self {
            Self::Count(method, primes) => method.cost(job, *primes),
            Self::Recurrence(board) => board.reserve(job).map(|_| Cost::serial(board.bytes(), board.work())),
        }
    }

    fn primes(&self) -> usize {
        if let Self::Count(Method::Sweep(_), primes) = self { *primes } else { 0 }
    }

    /// A sweep gives the count modulo the first of `primes`; the other methods give all of it.
    fn run(&self, job: &'a Job<'a>, primes: &[Prime], journal: &mut Journal) -> Result<BigUint> {
        match self {
            Self::Count(Method::Sweep(plan), used) => {
                journal.sweep(&Schedule::new(job, plan, *used)?, &primes[..*used])
            }
            Self::Count(Method::Frontier(frontier), _) => frontier.count(),
            Self::Recurrence(board) => board.count(job),
        }
    }
}

/// All that a count has to do.
struct Agenda<'a> {
    job: &'a Job<'a>,
    division: &'a Division,
    /// Each region's count and then, if asked for, each region's check.
    tasks: Vec<Task<'a>>,
    /// By task.
    costs: Vec<Cost>,
}

impl<'a> Agenda<'a> {
    fn new(job: &'a Job<'a>, division: &'a Division, verify: bool) -> Result<Self> {
        let counts = division.regions.iter().map(|region| Task::count(job, region));
        let checks = division.regions.iter().filter(|_| verify).map(|region| Task::check(job, region));
        let tasks: Vec<_> = counts.chain(checks).collect::<Result<_>>()?;
        let with_check = |cost: Cost| Cost { sweeps: cost.sweeps + usize::from(verify), ..cost };
        let costs = tasks.iter().map(|task| task.cost(job).map(with_check)).collect::<Result<_>>()?;
        Ok(Self { job, division, tasks, costs })
    }

    fn is_verified(&self) -> bool {
        self.tasks.len() > self.division.regions.len()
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
        let primes: Vec<_> = Prime::all().take(self.tasks.iter().map(Task::primes).max().unwrap_or(0)).collect();
        let check_prime = self.check_prime();
        let mut first_entries = vec![None; self.tasks.len()];
        for (entry, task) in self.entries().enumerate() {
            let first_entry = *first_entries[task].get_or_insert(entry);
            if entry < journal.results().len() {
                self.job.advance(if entry == first_entry { self.costs[task].work as u64 } else { 0 })?;
                continue;
            }
            let result = if first_entry < entry {
                journal.results()[first_entry].clone()
            } else {
                let is_check = task >= self.division.regions.len();
                self.tasks[task].run(self.job, if is_check { check_prime.as_slice() } else { &primes }, journal)?
            };
            journal.record(result)?;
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
