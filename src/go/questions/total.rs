//! The exact number of legal positions, which is the product of the counts of the board's components.

use std::path::PathBuf;

use itertools::Itertools;
use num_bigint::BigUint;

use super::forecast::{Forecast, announce};
use super::method::Method;
use super::ranks::on_all_ranks;
use super::scientific::Scientific;
use super::task::{Goal, Task, dry_run_of, tasks_with_costs};
use crate::go::Board;
use crate::go::checkpoint::Journal;
use crate::go::problem::{Components, Cost, Question};
use crate::runtime::Job;
use crate::{Control, Result};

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
        let (components, doublings) = components_of(job, board, options)?;
        let tasks = TaskList::new(job, &components, options.verify)?;
        let mut journal = Journal::open(job, board, &components, options.checkpoint.as_deref())?;
        announce(job, &tasks.costs)?;
        tasks.run(&mut journal)?;
        Ok(tasks.combine(journal.close()?)? >> doublings)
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
        let (components, _) = components_of(job, board, options)?;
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
        dry_run_of(job, &goals_of(&components_of(job, board, options)?.0, options.verify))
    })
}

/// The components to count, and how often their product is to be halved. A checkpoint holds the counts of the
/// components as they are on the board.
fn components_of<'a>(job: &'a Job<'a>, board: &Board, options: &CountOptions) -> Result<(Components<'a>, u32)> {
    let mut components = Components::new(job, board)?;
    let doublings = if options.checkpoint.is_none() { components.free_lone_stones() } else { 0 };
    Ok((components, doublings))
}

fn goals_of<'a>(components: &'a Components, verify: bool) -> Vec<Goal<'a>> {
    Goal::list(components.distinct.iter().map(|component| (component, Question::Total)), verify)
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
        let goals = goals_of(components, verify);
        let (tasks, costs) = tasks_with_costs(job, &goals)?;
        Ok(Self { job, components, goals, tasks, costs })
    }

    /// Runs the tasks whose results the journal does not have yet.
    fn run(&self, journal: &mut Journal) -> Result<()> {
        self.job.advance(self.costs.iter().take(journal.len()).map(|cost| cost.work).sum::<f64>() as u64)?;
        for (task, cost) in self.tasks.iter().zip(&self.costs).skip(journal.len()) {
            let result = match task {
                Task::ByMethod(Method::TransferMatrix(plan), supply) => journal.sweep(plan, *supply, cost.work)?,
                Task::ByMethod(Method::FrontierSearch(search), _) => search.count()?,
                Task::Recurrence(board) => board.counts(self.job)?.swap_remove(0),
            };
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
