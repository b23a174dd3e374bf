//! The exact number of legal positions, which is the product of the counts of the board's components.

use std::path::PathBuf;

use itertools::Itertools;
use num_bigint::BigUint;

use super::forecast::{Forecast, announce};
use super::method::{Method, Preference};
use super::ranks::on_all_ranks;
use super::scientific::Scientific;
use crate::go::Board;
use crate::go::checkpoint::Journal;
use crate::go::classic::LongBoard;
use crate::go::modular::{PrimeSize, PrimeSupply, primes_for_points};
use crate::go::problem::{Component, Components, Cost, Question};
use crate::go::transfer::{Schedule, rough_least_cost, rough_work};
use crate::runtime::Job;
use crate::{Control, ErrorKind, Result};

/// Up to this much work, a check uses the transfer matrix even if the count did not, since a second method is the
/// stronger check.
const AFFORDABLE_CHECK_WORK: f64 = 1e9;

/// The exact numbers of legal and illegal positions of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The positions in which every group has a liberty.
    pub legal: BigUint,
    /// The other positions.
    pub illegal: BigUint,
}

impl Count {
    /// The share of the positions that are legal.
    pub fn fraction(&self) -> Scientific {
        Scientific::ratio(&self.legal, &(&self.legal + &self.illegal))
    }
}

/// What a large count may ask for besides its [`Control`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// A folder in which the count saves its state, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
    /// Whether to confirm the count by another sweep, modulo a further prime.
    pub verify: bool,
}

/// Counts the legal positions of `board` exactly.
///
/// A count that does not fit the memory budget in one sweep makes several. One that cannot fit is refused at once.
///
/// ```
/// use boardcount::{Control, Size, go};
/// let count = go::count(&go::Board::new(Size::new(5, 5))?, &Control::new())?;
/// assert_eq!(count.legal.to_string(), "414295148741");
/// assert_eq!(format!("{:.3}", count.fraction()), "4.890e-1");
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn count(board: &Board, control: &Control) -> Result<Count> {
    count_with(board, &CountOptions::default(), control)
}

/// [`count`], with checkpoints or a second check.
pub fn count_with(board: &Board, options: &CountOptions, control: &Control) -> Result<Count> {
    let job = &Job::new(control);
    let legal = on_all_ranks(job, (board, options.verify, options.checkpoint.is_some()), || {
        if !board.is_legal() {
            return Ok(BigUint::ZERO);
        }
        let components = Components::new(job, board)?;
        let tasks = TaskList::new(job, &components, options.verify)?;
        let mut journal = Journal::open(job, board, &components, options.checkpoint.as_deref())?;
        announce(job, &tasks.costs)?;
        tasks.run(&mut journal)?;
        tasks.combine(journal.close()?)
    })?;
    Ok(Count { illegal: BigUint::from(3u8).pow(board.free_points() as u32) - &legal, legal })
}

/// What [`count_with`] would take, or the error with which it would be refused.
pub fn forecast(board: &Board, options: &CountOptions, control: &Control) -> Result<Forecast> {
    let job = &Job::new(control);
    on_all_ranks(job, (board, options.verify), || {
        if !board.is_legal() {
            return Ok(Forecast::of(job, &[]));
        }
        let components = Components::new(job, board)?;
        Ok(Forecast::of(job, &TaskList::new(job, &components, options.verify)?.costs))
    })
}

/// As [`forecast`], but also for a count that does not fit the memory budget.
///
/// ```
/// use boardcount::{Bytes, Control, Size, go};
/// let (board, control) = (go::Board::new(Size::new(25, 25))?, Control::new().with_memory(Bytes(1 << 30)));
/// let forecast = go::dry_run(&board, &go::CountOptions::default(), &control)?;
/// assert!(!forecast.fits && forecast.memory > Bytes(1 << 50));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn dry_run(board: &Board, options: &CountOptions, control: &Control) -> Result<Forecast> {
    let job = &Job::new(control);
    on_all_ranks(job, (board, options.verify), || {
        if !board.is_legal() {
            return Ok(Forecast::of(job, &[]));
        }
        let components = Components::new(job, board)?;
        let (mut costs, mut fits) = (Vec::new(), true);
        // The tasks stay, because a count holds the plans of all at once.
        let mut tasks = Vec::new();
        for goal in Goal::list(&components, options.verify) {
            let task = if_it_fits(Task::new(job, goal))?;
            let cost = task.as_ref().map_or(Ok(None), |task| if_it_fits(task.cost(job)))?;
            fits &= cost.is_some();
            let least_cost = || task.as_ref().map_or_else(|| goal.rough_cost(job), |task| task.least_cost(job));
            costs.push(cost.unwrap_or_else(least_cost));
            tasks.push(task);
        }
        Ok(Forecast { fits, ..Forecast::of(job, &with_check_sweeps(costs, options.verify)) })
    })
}

/// Turns a refusal for want of memory into `None`.
fn if_it_fits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(None),
        other => other.map(Some),
    }
}

/// Adds the sweeps of each component's check, if `costs` end with those, to the sweeps of its count.
fn with_check_sweeps(mut costs: Vec<Cost>, has_checks: bool) -> Vec<Cost> {
    let components = if has_checks { costs.len() / 2 } else { costs.len() };
    let (counts, checks) = costs.split_at_mut(components);
    counts.iter_mut().zip(checks).for_each(|(count, check)| count.sweeps += check.sweeps);
    costs
}

/// The count of one component, or its check.
#[derive(Clone, Copy)]
struct Goal<'a> {
    component: &'a Component,
    is_check: bool,
    /// The primes for the transfer matrix. The other methods find the whole count.
    supply: PrimeSupply,
}

impl<'a> Goal<'a> {
    /// The count of each distinct component and then, to `verify`, the check of each.
    fn list(components: &'a Components, verify: bool) -> Vec<Self> {
        let count = |component: &'a Component| Self {
            component,
            is_check: false,
            supply: PrimeSupply::for_count(component.free_points()),
        };
        let mut goals: Vec<_> = components.distinct.iter().map(count).collect();
        if let Some(most_points) = components.distinct.iter().map(Component::free_points).max().filter(|_| verify) {
            let supply = PrimeSupply::for_check(most_points);
            goals.extend(components.distinct.iter().map(|component| Self { component, is_check: true, supply }));
        }
        goals
    }

    /// The cost of a component that is too large even to plan.
    fn rough_cost(self, job: &Job) -> Cost {
        let short_primes = self.supply.needed(PrimeSize::Short, [0; 2]);
        let primes = short_primes.unwrap_or_else(|| 2 * primes_for_points(self.component.free_points()));
        rough_least_cost(self.component, primes, job.control().threads(), job.control().cluster().ranks())
    }
}

/// A goal with the way to reach it.
enum Task<'a> {
    ByMethod(Method<'a>, Goal<'a>),
    Recurrence(LongBoard),
}

impl<'a> Task<'a> {
    fn new(job: &'a Job<'a>, goal: Goal<'a>) -> Result<Self> {
        if let Some(board) = LongBoard::new(goal.component).filter(|_| !goal.is_check) {
            return Ok(Self::Recurrence(board));
        }
        let is_affordable_check = goal.is_check && rough_work(goal.component, Question::Total) <= AFFORDABLE_CHECK_WORK;
        let preference = if is_affordable_check { Preference::TransferMatrix } else { Preference::Fastest };
        Ok(Self::ByMethod(Method::choose(job, goal.component, Question::Total, preference)?, goal))
    }

    /// What the task takes, or its refusal.
    fn cost(&self, job: &'a Job<'a>) -> Result<Cost> {
        match self {
            Self::ByMethod(Method::TransferMatrix(plan), goal) => {
                Ok(Schedule::for_supply(job, plan, goal.supply, [0; 2])?.cost())
            }
            Self::ByMethod(Method::FrontierSearch(search), _) => search.require_memory().map(|()| search.cost),
            Self::Recurrence(board) => board.reserve(job).map(|_| board.cost()),
        }
    }

    /// What the task takes with the least memory, whatever the budget.
    fn least_cost(&self, job: &'a Job<'a>) -> Cost {
        match self {
            Self::ByMethod(Method::TransferMatrix(plan), goal) => Schedule::least(job, plan, goal.supply).cost(),
            Self::ByMethod(Method::FrontierSearch(search), _) => search.cost,
            Self::Recurrence(board) => board.cost(),
        }
    }

    fn run(&self, job: &'a Job<'a>, cost: Cost, journal: &mut Journal) -> Result<BigUint> {
        match self {
            Self::ByMethod(Method::TransferMatrix(plan), goal) => journal.sweep(plan, goal.supply, cost.work),
            Self::ByMethod(Method::FrontierSearch(search), _) => search.count(),
            Self::Recurrence(board) => board.count(job),
        }
    }
}

/// All that a count has to do.
struct TaskList<'a> {
    job: &'a Job<'a>,
    components: &'a Components<'a>,
    goals: Vec<Goal<'a>>,
    /// By goal.
    tasks: Vec<Task<'a>>,
    costs: Vec<Cost>,
}

impl<'a> TaskList<'a> {
    fn new(job: &'a Job<'a>, components: &'a Components<'a>, verify: bool) -> Result<Self> {
        let goals = Goal::list(components, verify);
        let tasks: Vec<_> = goals.iter().map(|goal| Task::new(job, *goal)).collect::<Result<_>>()?;
        let costs = with_check_sweeps(tasks.iter().map(|task| task.cost(job)).collect::<Result<_>>()?, verify);
        Ok(Self { job, components, goals, tasks, costs })
    }

    /// Runs the tasks whose results the journal does not have yet.
    fn run(&self, journal: &mut Journal) -> Result<()> {
        self.job.advance(self.costs.iter().take(journal.len()).map(|cost| cost.work).sum::<f64>() as u64)?;
        for (task, cost) in self.tasks.iter().zip(&self.costs).skip(journal.len()) {
            let result = task.run(self.job, *cost, journal)?;
            journal.record(result)?;
        }
        Ok(())
    }

    /// The board's count from the `results` of the tasks, if the counts agree with their checks.
    fn combine(&self, results: Vec<BigUint>) -> Result<BigUint> {
        let (counts, checks) = results.split_at(self.components.distinct.len());
        for ((count, check), goal) in counts.iter().zip(checks).zip(&self.goals[counts.len()..]) {
            goal.supply.confirm(count, check)?;
        }
        let factors = counts.iter().zip(self.components.multiplicities()).map(|(count, times)| count.pow(times));
        // Factors of about equal length multiply in less than quadratic time.
        Ok(factors.tree_reduce(|a, b| a * b).unwrap_or_else(|| 1u8.into()))
    }
}
