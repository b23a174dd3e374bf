//! The tasks of a count or a table: each is a goal with the method that reaches it, and tells what it will take.

use super::forecast::Forecast;
use super::method::{Method, Preference};
use crate::go::classic::LongBoard;
use crate::go::modular::{PrimeSize, PrimeSupply, primes_for_points};
use crate::go::problem::{Component, Cost, Question};
use crate::go::transfer::{Schedule, rough_least_cost, rough_work};
use crate::runtime::Job;
use crate::{ErrorKind, Result};

/// Up to this much work, a check uses the transfer matrix even if the count did not, since a second method is the
/// stronger check.
const AFFORDABLE_CHECK_WORK: f64 = 1e9;

/// The count of one component, or its check.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    component: &'a Component,
    question: Question,
    is_check: bool,
    /// The primes for the transfer matrix. The other methods find whole counts.
    pub supply: PrimeSupply,
}

impl<'a> Goal<'a> {
    /// The answer to each of `questions` and then, to `verify`, the check of each.
    pub fn list(questions: impl Iterator<Item = (&'a Component, Question)>, verify: bool) -> Vec<Self> {
        let count = |(component, question): (&'a Component, _)| Self {
            component,
            question,
            is_check: false,
            supply: PrimeSupply::for_count(component.free_points()),
        };
        let mut goals: Vec<_> = questions.map(count).collect();
        if verify && let Some(most_points) = goals.iter().map(|goal| goal.component.free_points()).max() {
            let supply = PrimeSupply::for_check(most_points);
            goals.extend(goals.clone().into_iter().map(|goal| Self { is_check: true, supply, ..goal }));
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

/// The way to reach a goal.
pub(super) enum Task<'a> {
    ByMethod(Method<'a>, PrimeSupply),
    Recurrence(LongBoard),
}

impl<'a> Task<'a> {
    fn new(job: &'a Job<'a>, Goal { component, question, is_check, supply }: Goal<'a>) -> Result<Self> {
        let shortest = if let Question::ByLength { shortest } = question { shortest } else { component.rows() };
        if !is_check && let Some(board) = LongBoard::new(component, shortest) {
            return Ok(Self::Recurrence(board));
        }
        let needs_sweep =
            shortest < component.rows() || is_check && rough_work(component, question) <= AFFORDABLE_CHECK_WORK;
        let preference = if needs_sweep { Preference::TransferMatrix } else { Preference::Fastest };
        Ok(Self::ByMethod(Method::choose(job, component, question, preference)?, supply))
    }

    /// What the task takes, or its refusal.
    fn cost(&self, job: &'a Job<'a>) -> Result<Cost> {
        match self {
            Self::ByMethod(Method::TransferMatrix(plan), supply) => {
                Ok(Schedule::for_supply(job, plan, *supply, [0; 2])?.cost())
            }
            Self::ByMethod(Method::FrontierSearch(search), _) => search.require_memory().map(|()| search.cost),
            Self::Recurrence(board) => board.reserve(job).map(|_| board.cost()),
        }
    }

    /// What the task takes with the least memory, whatever the budget.
    fn least_cost(&self, job: &'a Job<'a>) -> Cost {
        match self {
            Self::ByMethod(Method::TransferMatrix(plan), supply) => Schedule::least(job, plan, *supply).cost(),
            Self::ByMethod(Method::FrontierSearch(search), _) => search.cost,
            Self::Recurrence(board) => board.cost(),
        }
    }
}

/// The task for each of `goals` and its cost, or the refusal of one.
pub(super) fn tasks_with_costs<'a>(job: &'a Job<'a>, goals: &[Goal<'a>]) -> Result<(Vec<Task<'a>>, Vec<Cost>)> {
    let tasks = map_last_first(goals, |goal| Task::new(job, *goal))?;
    let costs = map_last_first(&tasks, |task| task.cost(job))?;
    Ok((tasks, with_check_sweeps(costs, goals)))
}

/// What the tasks for `goals` would take, whether or not that fits the memory budget.
pub(super) fn dry_run_of(job: &Job, goals: &[Goal]) -> Result<Forecast> {
    let tasks = map_last_first(goals, |goal| if_it_fits(job, || Task::new(job, *goal)))?;
    let (mut costs, mut fits) = (Vec::new(), true);
    for (goal, task) in goals.iter().zip(&tasks) {
        let cost = task.as_ref().map_or(Ok(None), |task| if_it_fits(job, || task.cost(job)))?;
        fits &= cost.is_some();
        let least_cost = || task.as_ref().map_or_else(|| goal.rough_cost(job), |task| task.least_cost(job));
        costs.push(cost.unwrap_or_else(least_cost));
    }
    Ok(Forecast { fits, ..Forecast::of(job, &with_check_sweeps(costs, goals)) })
}

/// The results of `step` for `items`, in order. It starts with the last, since a table's refusal should tell what its
/// largest board needs.
fn map_last_first<T, R>(items: &[T], step: impl FnMut(&T) -> Result<R>) -> Result<Vec<R>> {
    let mut results: Vec<_> = items.iter().rev().map(step).collect::<Result<_>>()?;
    results.reverse();
    Ok(results)
}

/// The result of `step`, or `None` if any rank refuses it for want of memory.
///
/// A rank that went on alone after a refusal would miss the collective calls in which the others wait for it.
pub(super) fn if_it_fits<T>(job: &Job, step: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    match job.control().cluster().together(step) {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(None),
        other => other.map(Some),
    }
}

/// Adds the sweeps of each check to those of its count.
fn with_check_sweeps(mut costs: Vec<Cost>, goals: &[Goal]) -> Vec<Cost> {
    let (counts, checks) = costs.split_at_mut(goals.partition_point(|goal| !goal.is_check));
    counts.iter_mut().zip(checks).for_each(|(count, check)| count.sweeps += check.sweeps);
    costs
}
