//! The linear recurrence that the counts of one width follow.
//!
//! Each row applies the same transfer matrix, so the counts by length follow a recurrence whose order is at most the
//! number of states (Tromp and Farnebäck, "Combinatorics of Go"). Modulo one prime, twice that many counts give the
//! order. Modulo each further prime, twice the order is enough. The coefficients are far shorter than those counts, so
//! primes are added only until several in a row change no coefficient.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::forecast::announce;
use super::ranks::on_all_ranks;
use crate::error::bail;
use crate::go::Point;
use crate::go::modular::{LiftedFactors, Prime, growth_constant, primes_for_bits, shortest_recurrence};
use crate::go::problem::{Alphabet, Component, Cost, Question, threads_for};
use crate::go::transfer::{Modulus, Schedule, SweepPlan};
use crate::runtime::Job;
use crate::{Control, Result};

/// These primes go through a sweep together, which fills the SIMD lanes.
const PRIMES_PER_ROUND: usize = 16;
/// So many primes in a row must confirm every coefficient. A wrong one would pass with a chance of about 2^-93.
const CONFIRMING_PRIMES: usize = 3;
/// Terms beyond twice the order, which would reveal a longer recurrence.
const SPARE_TERMS: usize = 16;
// These two are measured, and serve only to tell the cost.
const ORDER_PER_STATE: f64 = 0.3;
const BITS_PER_ORDER: f64 = 0.92;
/// The work of Berlekamp-Massey, for each term and each unit of the order.
const WORK_PER_FACTOR: f64 = 5.0;
/// A coefficient is held as a number, and then as text, which is 2.4 times as long.
const BYTES_PER_BIT: f64 = 3.5 / 8.0;
/// For each term and prime: its residue, and the lists of Berlekamp-Massey.
const BYTES_PER_RESIDUE: usize = 20;
/// The numbers that Newton's method and the division hold at once, each with under half a byte for a digit.
const BYTES_PER_DIGIT: u64 = 16;
const MEMORY_USE: &str = "the recurrence";

/// What is wanted of a [`Recurrence`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecurrenceOptions {
    /// The digits of the growth constants after the point, up to [`Self::MAX_DIGITS`]. The default is 30.
    pub digits: usize,
}

impl RecurrenceOptions {
    /// The most digits that can be asked for.
    pub const MAX_DIGITS: usize = 1_000_000;
}

impl Default for RecurrenceOptions {
    fn default() -> Self {
        Self { digits: 30 }
    }
}

/// The shortest linear recurrence for the numbers L(n) of legal positions of the open boards of one width.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recurrence {
    /// The c_1, c_2, ... for which L(n) = c_1 L(n-1) + c_2 L(n-2) + ..., for every n above their number.
    pub coefficients: Vec<BigInt>,
    /// The limit of L(n) / L(n-1), as a decimal number that is cut off, not rounded.
    pub growth: String,
    /// The growth for each point of a row: the root of `growth` whose degree is the width.
    pub growth_per_point: String,
}

impl Recurrence {
    /// The number of coefficients.
    pub fn order(&self) -> usize {
        self.coefficients.len()
    }
}

/// Finds the recurrence of the boards that have `width`, and its growth constant.
///
/// ```
/// use boardcount::{Control, go};
/// let recurrence = go::recurrence(1, &go::RecurrenceOptions::default(), &Control::new())?;
/// assert_eq!(recurrence.coefficients, [3, -1, 1].map(Into::into));
/// assert!(recurrence.growth.starts_with("2.769292354238631"));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn recurrence(width: usize, options: &RecurrenceOptions, control: &Control) -> Result<Recurrence> {
    let (job, digits) = (&Job::new(control), options.digits);
    on_all_ranks(job, (width, digits), || {
        if !(1..=Component::WIDEST).contains(&width) {
            bail!(InvalidArgument, "a recurrence needs a width from 1 to {}, not {width}", Component::WIDEST);
        }
        if digits > RecurrenceOptions::MAX_DIGITS {
            bail!(InvalidArgument, "a growth constant can have {} digits, not {digits}", RecurrenceOptions::MAX_DIGITS);
        }
        let states = SweepPlan::new(job, &open_component(width, 4), Question::Total)?.most_states();
        let expected_order = states * ORDER_PER_STATE;
        let coefficient_bytes = (expected_order.powi(2) * BITS_PER_ORDER * BYTES_PER_BIT) as u64;
        let _memory =
            job.reserve_heap(coefficient_bytes.saturating_add(digits as u64 * BYTES_PER_DIGIT), MEMORY_USE)?;
        let most_order = states as usize;
        announce(job, &costs(job, width, most_order, expected_order)?)?;

        let mut factors = find_factors(job, width, most_order)?;
        job.stage("finding the growth constant", 0);
        let growth = growth_constant(job, &factors, 1, 3u64.pow(width as u32), digits)?;
        let growth_per_point = growth_constant(job, &factors, width as u32, 3, digits)?;
        factors.reverse();
        Ok(Recurrence { coefficients: factors, growth, growth_per_point })
    })
}

fn open_component(width: usize, length: usize) -> Component {
    Component::new(width, length, |_, _| Alphabet::of(Point::Free))
}

/// The costs of finding the order and of finding the coefficients, or a refusal.
fn costs(job: &Job, width: usize, most_order: usize, expected_order: f64) -> Result<[Cost; 2]> {
    let cost = |order: usize, primes: usize, rounds: usize| {
        with_schedule(job, width, order, primes, |schedule| {
            let (sweeps, solving) = (schedule.cost(), (2 * order * primes) as f64 * expected_order * WORK_PER_FACTOR);
            Ok(Cost { work: (sweeps.work + solving) * rounds as f64, sweeps: sweeps.sweeps * rounds, ..sweeps })
        })
    };
    let rounds = (primes_for_bits(expected_order * BITS_PER_ORDER) + CONFIRMING_PRIMES).div_ceil(PRIMES_PER_ROUND);
    Ok([cost(most_order, 1, 1)?, cost(expected_order as usize, PRIMES_PER_ROUND, rounds)?])
}

/// The factors of the recurrence, oldest first. Its order is at most `most_order`.
fn find_factors(job: &Job, width: usize, most_order: usize) -> Result<Vec<BigInt>> {
    let mut primes = Prime::all();
    // Modulo a few primes the order may be too low. Such a prime is left out, or if it is the first, replaced.
    'first_prime: while let Some(first) = primes.next() {
        let residues = recurrences_modulo(job, width, most_order, &[first])?.concat();
        let (order, mut confirmations) = (residues.len(), 0);
        let mut lifted = LiftedFactors::new(order);
        lifted.add(job, first, &residues)?;
        while confirmations < CONFIRMING_PRIMES {
            let round: Vec<_> = primes.by_ref().take(PRIMES_PER_ROUND).collect();
            for (prime, residues) in round.iter().zip(recurrences_modulo(job, width, order, &round)?) {
                match residues.len().cmp(&order) {
                    Ordering::Less => {}
                    Ordering::Equal if lifted.add(job, *prime, &residues)? => confirmations += 1,
                    Ordering::Equal => confirmations = 0,
                    Ordering::Greater => continue 'first_prime,
                }
            }
        }
        return Ok(lifted.factors);
    }
    unreachable!("few of the primes can give too low an order")
}

/// The factors of the shortest recurrence modulo each of `primes`, if its order is at most `order`.
fn recurrences_modulo(job: &Job, width: usize, order: usize, primes: &[Prime]) -> Result<Vec<Vec<u32>>> {
    let mut terms = vec![Vec::new(); primes.len()];
    with_schedule(job, width, order, primes.len(), |schedule| {
        schedule.run(
            |index| Modulus::new(primes[index]),
            |first, found| terms[first..].iter_mut().zip(found.by_modulus).for_each(|(terms, new)| terms.extend(new)),
        )?;
        let solve = |(prime, terms): (&Prime, &Vec<u32>)| {
            let factors = shortest_recurrence(job, *prime, terms)?;
            job.advance(((terms.len() * factors.len()) as f64 * WORK_PER_FACTOR) as u64).map(|()| factors)
        };
        let work = order as f64 * (order * primes.len()) as f64 * WORK_PER_FACTOR;
        job.map_tasks(threads_for(job, work as u64), primes.iter().zip(&terms), solve)
    })
}

/// Lends `work` the schedule that finds enough counts for a recurrence of `order`, modulo so many `primes`.
fn with_schedule<T>(
    job: &Job,
    width: usize,
    order: usize,
    primes: usize,
    work: impl FnOnce(Schedule) -> Result<T>,
) -> Result<T> {
    let length = 2 * order + SPARE_TERMS;
    let _memory = job.reserve_heap(length as u64 * (width + primes * BYTES_PER_RESIDUE) as u64, MEMORY_USE)?;
    let component = open_component(width, length);
    let plan = SweepPlan::new(job, &component, Question::ResiduesByLength)?;
    work(Schedule::new(job, &plan, primes)?)
}
