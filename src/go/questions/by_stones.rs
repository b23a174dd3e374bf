//! The legal positions by number of stones, from their generating function by number of empty points.
//!
//! The transfer matrix evaluates that polynomial at enough arguments, modulo each prime, and interpolation gives its
//! coefficients. A component of n free points needs n + 1 arguments, so it costs about n counts. The polynomial of the
//! board is the product of those of its components.

use std::fmt::{self, Display};

use num_bigint::BigUint;

use super::method::{Method, Preference, choose_and_announce};
use super::ranks::on_all_ranks;
use super::scientific::Scientific;
use crate::go::modular::{Basis, Interpolation, Prime, primes_for_points};
use crate::go::problem::{Component, Components, Question, threads_for};
use crate::go::transfer::{Modulus, Schedule, SweepPlan};
use crate::go::{Board, pictures};
use crate::runtime::Job;
use crate::{Control, Result};

/// The work of one modular product outside the SIMD kernels.
const WORK_PER_PRODUCT: u64 = 20;
/// A coefficient takes four bytes for each prime in each of four forms: as values, as residues, whole, and in a
/// product.
const BYTES_PER_RESIDUE: u64 = 16;
/// A count beside its digits, and its share in a bar chart.
const BYTES_PER_COUNT: u64 = (size_of::<BigUint>() + size_of::<f64>()) as u64;

/// The exact number of legal positions with each number of stones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoneCounts {
    counts: Vec<BigUint>,
    total: BigUint,
}

impl StoneCounts {
    /// The counts for 0, 1, 2, ... stones of either colour, fixed ones included, up to a stone on every free point.
    pub fn counts(&self) -> &[BigUint] {
        &self.counts
    }

    /// The sum of the counts.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// Each count's share of the total.
    pub fn shares(&self) -> impl Iterator<Item = Scientific> {
        self.counts.iter().map(|count| Scientific::ratio(count, &self.total))
    }

    /// A bar chart of the shares, in SVG.
    pub fn svg(&self) -> String {
        self.picture().to_string()
    }

    /// As [`svg`](Self::svg), but drawn while it is written.
    pub fn picture(&self) -> impl Display {
        fmt::from_fn(|f| pictures::bar_chart(f, &self.shares().map(Scientific::to_f64).collect::<Vec<_>>()))
    }
}

/// Counts the legal positions of `board` by their number of stones.
///
/// It sweeps the board once for each free point, so it takes a few hundred times as long as [`count`](super::count()).
///
/// ```
/// use boardcount::{Control, Size, go};
/// let table = go::count_by_stones(&go::Board::new(Size::new(2, 2))?, &Control::new())?;
/// assert_eq!(table.counts(), [1u8, 8, 24, 24, 0].map(Into::into));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn count_by_stones(board: &Board, control: &Control) -> Result<StoneCounts> {
    let job = &Job::new(control);
    on_all_ranks(job, board, || {
        let most_stones = board.free_points() + board.points().iter().filter(|point| point.is_stone()).count();
        let _memory = job.reserve_heap((most_stones as u64 + 1) * BYTES_PER_COUNT, "the table of counts")?;
        let mut counts = if board.is_legal() { by_empty_points(job, board, Preference::Fastest)? } else { Vec::new() };
        // Each free point that is empty means one stone less than the most.
        counts.resize(most_stones + 1, BigUint::ZERO);
        counts.reverse();
        Ok(StoneCounts { total: counts.iter().sum(), counts })
    })
}

/// The number of residues of a polynomial for `free_points`: one for each coefficient and prime.
fn residues_for(free_points: usize) -> u64 {
    (free_points as u64 + 1) * primes_for_points(free_points) as u64
}

/// The numbers of legal positions in which 0, 1, 2, ... of the free points are empty.
pub(super) fn by_empty_points(job: &Job, board: &Board, preference: Preference) -> Result<Vec<BigUint>> {
    let _memory = job.reserve_heap(residues_for(board.free_points()) * BYTES_PER_RESIDUE, "the table of counts")?;
    let components = Components::new(job, board)?;
    let moduli = |component: &Component| residues_for(component.free_points()) as usize;
    let methods = choose_and_announce(job, &components, Question::ByEmptyPoints, preference, moduli)?;
    let polynomials = methods.iter().map(|method| match method {
        Method::TransferMatrix(plan) => evaluate_and_interpolate(job, plan),
        Method::FrontierSearch(search) => search.count_by_empty_points(),
    });
    let polynomials: Vec<_> = polynomials.collect::<Result<_>>()?;
    let mut factors = components.placements.iter().map(|placement| &polynomials[placement.component()]);
    factors.try_fold(vec![BigUint::from(1u8)], |product, factor| multiply(job, &product, factor))
}

/// The polynomial of one component, by the transfer matrix.
fn evaluate_and_interpolate(job: &Job, plan: &SweepPlan) -> Result<Vec<BigUint>> {
    let free_points = plan.component.free_points();
    let (primes, terms) = (Prime::all().take(primes_for_points(free_points)).collect::<Vec<_>>(), free_points + 1);
    let schedule = Schedule::new(job, plan, primes.len() * terms)?;
    // An empty point gets the square of its weight, so these are the values at 1, 4, 9, ...
    let values = schedule.totals(|index| Modulus::weighted(primes[index / terms], [(index % terms) as u32 + 1, 1]))?;

    let threads = threads_for(job, values.len() as u64 * terms as u64 * WORK_PER_PRODUCT);
    let interpolate = |(prime, values): (&Prime, &[u32])| {
        let mut terms = values.to_vec();
        Interpolation::new(*prime, free_points).in_one_variable(&mut terms);
        Ok(terms)
    };
    let by_prime = job.map_tasks(threads, primes.iter().zip(values.chunks(terms)), interpolate)?;
    let basis = Basis::new(job, &primes)?;
    (0..terms).map(|term| basis.combine(job, by_prime.iter().map(|coefficients| coefficients[term]))).collect()
}

/// The product of two polynomials.
fn multiply(job: &Job, first: &[BigUint], second: &[BigUint]) -> Result<Vec<BigUint>> {
    let mut product = vec![BigUint::ZERO; first.len() + second.len() - 1];
    for (degree, factor) in first.iter().enumerate() {
        job.check()?;
        product[degree..].iter_mut().zip(second).for_each(|(sum, term)| *sum += factor * term);
    }
    Ok(product)
}
