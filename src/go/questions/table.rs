//! The counts of many open boards at once.
//!
//! The sizes are divided into *strips*, each with one short side and a range of lengths. One sweep to the middle of
//! the longest board of a strip passes the middle of every shorter one, so it gives all their counts.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::forecast::{Forecast, announce};
use super::method::Method;
use super::ranks::on_all_ranks;
use super::sizes::Sizes;
use super::task::{Goal, Task, dry_run_of, if_it_fits, tasks_with_costs};
use super::total::CountOptions;
use crate::error::bail;
use crate::go::Board;
use crate::go::modular::{Basis, Prime, PrimeSupply, primes_for_points};
use crate::go::problem::{Components, Question};
use crate::go::transfer::{Modulus, Schedule, SweepPlan};
use crate::runtime::Job;
use crate::{Control, Result, Size};

/// A count takes four bytes for each prime as residues, and four as a number. Lists have spare room.
const BYTES_PER_PRIME: f64 = 12.0;
const BYTES_PER_ENTRY: f64 = 200.0;

/// One board of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableEntry {
    /// The board's size.
    pub size: Size,
    /// The number of its legal positions.
    pub legal: BigUint,
}

/// Counts the legal positions of the open board of each of `sizes`, in the order of [`Sizes::iter`].
///
/// All lengths of one width take at most about three times as long as the longest alone. A table has no checkpoints.
///
/// ```
/// use boardcount::{Control, go};
/// let table = go::count_table(&"2x1..3".parse()?, &go::CountOptions::default(), &Control::new())?;
/// assert_eq!(table.iter().map(|entry| entry.legal.to_string()).collect::<Vec<_>>(), ["5", "57", "489"]);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn count_table(sizes: &Sizes, options: &CountOptions, control: &Control) -> Result<Vec<TableEntry>> {
    let job = &Job::new(control);
    on_all_ranks(job, (sizes, options.verify), || {
        let table = Table::new(job, sizes, options)?;
        let _memory = job.reserve_heap(table.bytes(), "the table of counts")?;
        let goals = table.goals(options.verify);
        let (tasks, costs) = tasks_with_costs(job, &goals)?;
        announce(job, &costs)?;

        let results = tasks.iter().zip(table.strips.iter().cycle()).map(|(task, strip)| strip.run(job, task));
        let mut by_strip: Vec<_> = results.collect::<Result<_>>()?;
        let checks = by_strip.split_off(table.strips.len());
        for ((counts, checks), goal) in by_strip.iter().zip(checks).zip(&goals[by_strip.len()..]) {
            counts.iter().zip(&checks).try_for_each(|(count, check)| goal.supply.confirm(count, check))?;
        }
        let entry = |size: Size| {
            let (width, height) = (size.width - sizes.widths.start(), size.height - sizes.heights.start());
            let (strip, length) = if table.is_by_width { (width, height) } else { (height, width) };
            TableEntry { size, legal: std::mem::take(&mut by_strip[strip][length]) }
        };
        Ok(sizes.iter().map(entry).collect())
    })
}

/// What [`count_table`] would take, whether or not that fits the memory budget.
pub fn dry_run_table(sizes: &Sizes, options: &CountOptions, control: &Control) -> Result<Forecast> {
    let job = &Job::new(control);
    on_all_ranks(job, (sizes, options.verify), || {
        let table = Table::new(job, sizes, options)?;
        let memory = if_it_fits(job, || job.reserve(table.bytes(), "the table of counts"))?;
        let mut forecast = dry_run_of(job, &table.goals(options.verify))?;
        if memory.is_none() {
            (forecast.memory.0, forecast.fits) = (forecast.memory.0.saturating_add(table.bytes()), false);
        }
        Ok(forecast)
    })
}

struct Table<'a> {
    strips: Vec<Strip<'a>>,
    /// Whether each strip has one of the widths. If not, it has one of the heights.
    is_by_width: bool,
}

/// The boards that have one `side`, and one of some `lengths` of which the last is at least as long.
struct Strip<'a> {
    side: usize,
    lengths: RangeInclusive<usize>,
    /// The one component of the longest board.
    longest: Components<'a>,
}

impl<'a> Table<'a> {
    fn new(job: &'a Job<'a>, sizes: &Sizes, options: &CountOptions) -> Result<Self> {
        let Sizes { widths, heights } = sizes;
        if [widths, heights].iter().any(|range| range.is_empty() || *range.start() == 0) {
            bail!(InvalidArgument, "{sizes} is not a range of sizes: each side must go up, from at least 1");
        }
        if options.checkpoint.is_some() {
            bail!(InvalidArgument, "a table has no checkpoints: count each large board on its own");
        }
        // Of two sides that end alike, the one that starts lower makes more strips, of which fewer are wide and long.
        let is_by_width = (widths.end(), widths.start()) <= (heights.end(), heights.start());
        let (sides, lengths) = if is_by_width { (widths, heights) } else { (heights, widths) };
        let strip = |side| {
            let longest = Components::new(job, &Board::new(Size::new(side, *lengths.end()))?)?;
            Ok(Strip { side, lengths: lengths.clone(), longest })
        };
        // A size that is too large is refused first.
        let mut strips: Vec<_> = sides.clone().rev().map(strip).collect::<Result<_>>()?;
        strips.reverse();
        Ok(Self { strips, is_by_width })
    }

    fn bytes(&self) -> u64 {
        let bytes = |Strip { side, lengths, .. }: &Strip| {
            let mean_primes = primes_for_points(side * usize::midpoint(*lengths.start(), *lengths.end())) as f64;
            lengths.clone().count() as f64 * (mean_primes * BYTES_PER_PRIME + BYTES_PER_ENTRY)
        };
        self.strips.iter().map(bytes).sum::<f64>() as u64
    }

    fn goals(&self, verify: bool) -> Vec<Goal<'_>> {
        let questions = self.strips.iter().map(|Strip { lengths, longest, .. }| {
            let (&shortest, is_single) = (lengths.start(), lengths.start() == lengths.end());
            (&longest.distinct[0], if is_single { Question::Total } else { Question::ByLength { shortest } })
        });
        Goal::list(questions, verify)
    }
}

impl Strip<'_> {
    /// The result of `task` for each length.
    fn run(&self, job: &Job, task: &Task) -> Result<Vec<BigUint>> {
        match task {
            Task::ByMethod(Method::TransferMatrix(plan), supply) => self.sweep(job, plan, *supply),
            Task::ByMethod(Method::FrontierSearch(search), _) => Ok(vec![search.count()?]),
            Task::Recurrence(board) => board.counts(job),
        }
    }

    fn sweep(&self, job: &Job, plan: &SweepPlan, supply: PrimeSupply) -> Result<Vec<BigUint>> {
        let schedule = Schedule::for_supply(job, plan, supply, [0; 2])?;
        let primes: Vec<Prime> = supply.primes(schedule.prime_size()).take(schedule.moduli).collect();
        let mut by_length = vec![Vec::new(); self.lengths.clone().count()];
        schedule.run(
            |index| Modulus::new(primes[index]),
            |first_modulus, found| {
                for (index, length) in plan.lengths_joined_at(found.row).enumerate() {
                    // A short board needs only the first primes, and may have got all of them from an earlier sweep.
                    if self.lengths.contains(&length)
                        && let residues = &mut by_length[length - self.lengths.start()]
                        && residues.len() == first_modulus
                    {
                        residues.extend(found.by_modulus.iter().map(|totals| totals[index]));
                    }
                }
            },
        )?;
        let mut basis = Basis::default();
        let combine = |residues: Vec<u32>| {
            basis.grow_to(job, &primes[..residues.len()])?;
            basis.combine(job, residues)
        };
        by_length.into_iter().map(combine).collect()
    }
}
