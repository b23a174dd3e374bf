//! The legal positions by their numbers of black and of white stones, from a generating function in two variables.
//!
//! For a component of n free points that polynomial has (n + 1)(n + 2) / 2 coefficients. The transfer matrix evaluates
//! it at as many arguments, modulo each prime, or at half of them if exchanging the colours changes nothing.

use itertools::iproduct;
use num_bigint::BigUint;

use super::method::{Method, Preference, choose_and_announce};
use super::ranks::on_all_ranks;
use crate::go::modular::{Basis, Interpolation, Prime, primes_for_points};
use crate::go::problem::{Component, Components, Letter, Question, threads_for};
use crate::go::transfer::{Modulus, Schedule, SweepPlan};
use crate::go::{Board, Point};
use crate::runtime::Job;
use crate::{Control, Result};

/// The work of interpolation, for each residue and free point.
const INTERPOLATION_WORK: u64 = 40;
/// A coefficient takes four bytes for each prime in each of four forms: as values, as residues, whole, and in a
/// product. Each whole one also has a header, in the table and in a product.
const BYTES_PER_RESIDUE: u64 = 16;
const BYTES_PER_COEFFICIENT: u64 = 128;

/// At `[b][w]`, the positions in which b of the free points are black and w are white.
type Triangle = Vec<Vec<BigUint>>;

/// The exact number of legal positions with each number of black stones and each number of white ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourCounts {
    /// The numbers of black and of white stones that are fixed.
    fixed: [usize; 2],
    counts: Triangle,
    total: BigUint,
}

impl ColourCounts {
    /// The legal positions that have so many `black` and `white` stones, fixed ones included.
    pub fn get(&self, black: usize, white: usize) -> &BigUint {
        static ZERO: BigUint = BigUint::ZERO;
        let count = || self.counts.get(black.checked_sub(self.fixed[0])?)?.get(white.checked_sub(self.fixed[1])?);
        count().unwrap_or(&ZERO)
    }

    /// Each count that is not 0, as `(black, white, count)`, by black stones and then by white ones.
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize, &BigUint)> {
        let rows = (self.fixed[0]..).zip(&self.counts);
        let all =
            rows.flat_map(|(black, row)| (self.fixed[1]..).zip(row).map(move |(white, count)| (black, white, count)));
        all.filter(|(.., count)| **count != BigUint::ZERO)
    }

    /// The sum of the counts.
    pub fn total(&self) -> &BigUint {
        &self.total
    }
}

/// Counts the legal positions of `board` by their numbers of black and of white stones.
///
/// It sweeps the board about once for each pair of those numbers.
///
/// ```
/// use boardcount::{Control, Size, go};
/// let table = go::count_by_colours(&go::Board::new(Size::new(2, 2))?, &Control::new())?;
/// assert_eq!([table.get(1, 1), table.get(2, 1), table.get(2, 2)], [&12u8.into(), &8u8.into(), &0u8.into()]);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn count_by_colours(board: &Board, control: &Control) -> Result<ColourCounts> {
    let job = &Job::new(control);
    on_all_ranks(job, board, || {
        let counts = if board.is_legal() { by_colours(job, board, Preference::Fastest)? } else { Vec::new() };
        let fixed =
            [Point::Black, Point::White].map(|colour| board.points().iter().filter(|point| **point == colour).count());
        Ok(ColourCounts { fixed, total: counts.iter().flatten().sum(), counts })
    })
}

pub(super) fn by_colours(job: &Job, board: &Board, preference: Preference) -> Result<Triangle> {
    let points = board.free_points() as u64;
    let bytes_per_coefficient =
        primes_for_points(board.free_points()) as u64 * BYTES_PER_RESIDUE + BYTES_PER_COEFFICIENT;
    let _memory = job.reserve_heap((points + 1) * (points + 2) / 2 * bytes_per_coefficient, "the table of counts")?;
    let components = Components::new(job, board)?;
    let moduli = |component: &Component| arguments(component).count() * primes_for_points(component.free_points());
    let methods = choose_and_announce(job, &components, Question::ByColours, preference, moduli)?;
    let polynomials = methods.iter().map(|method| match method {
        Method::TransferMatrix(plan) => evaluate_and_interpolate(job, plan),
        Method::FrontierSearch(search) => search.count_by_colours(),
    });
    let polynomials: Vec<_> = polynomials.collect::<Result<_>>()?;
    let mut factors = components.placements.iter().map(|placement| &polynomials[placement.component()]);
    factors.try_fold(vec![vec![BigUint::from(1u8)]], |product, factor| multiply(job, &product, factor))
}

/// The places in the triangle of values that have to be evaluated.
fn arguments(component: &Component) -> impl Iterator<Item = [usize; 2]> + use<> {
    let (points, is_symmetric) = (component.free_points(), component.is_colour_symmetric());
    let all = (0..=points).flat_map(move |black| (0..=points - black).map(move |white| [black, white]));
    all.filter(move |[black, white]| !is_symmetric || black <= white)
}

fn triangle<T: Clone>(degree: usize, zero: T) -> Vec<Vec<T>> {
    (0..=degree).map(|black| vec![zero.clone(); degree + 1 - black]).collect()
}

/// The polynomial of one component, by the transfer matrix.
fn evaluate_and_interpolate(job: &Job, plan: &SweepPlan) -> Result<Triangle> {
    let (component, points) = (plan.component, plan.component.free_points());
    let primes: Vec<_> = Prime::all().take(primes_for_points(points)).collect();
    let arguments: Vec<_> = arguments(component).collect();
    // A stone gets the square of its colour's weight, so these are the values at 1, 4, 9, ...
    let weights = |argument: [usize; 2]| argument.map(|index| index as u32 + 1);
    let modulus =
        |index: usize| Modulus::weighted(primes[index / arguments.len()], weights(arguments[index % arguments.len()]));
    let values = Schedule::new(job, plan, primes.len() * arguments.len())?.totals(modulus)?;

    // The component's fixed stones were weighed too.
    let fixed = [Letter::Black, Letter::White].map(|letter| {
        component.alphabets.iter().filter(|alphabet| !alphabet.is_free() && alphabet.contains(letter)).count() as u32
    });
    let is_symmetric = component.is_colour_symmetric();
    let interpolate = |(&prime, values): (&Prime, &[u32])| {
        let mut rows = triangle(points, 0);
        for (&argument @ [black, white], &value) in arguments.iter().zip(values) {
            let [of_black, of_white] = [0, 1].map(|colour| prime.power(weights(argument)[colour], 2 * fixed[colour]));
            rows[black][white] = prime.mul(value, prime.invert(prime.mul(of_black, of_white)));
            if is_symmetric {
                rows[white][black] = value;
            }
        }
        Interpolation::new(prime, points).in_two_variables(&mut rows);
        Ok(rows)
    };
    let threads = threads_for(job, values.len() as u64 * points as u64 * INTERPOLATION_WORK);
    let by_prime = job.map_tasks(threads, primes.iter().zip(values.chunks(arguments.len())), interpolate)?;
    let basis = Basis::new(job, &primes)?;
    let count = |black: usize, white: usize| basis.combine(job, by_prime.iter().map(|rows| rows[black][white]));
    (0..=points).map(|black| (0..=points - black).map(|white| count(black, white)).collect()).collect()
}

/// The product of two polynomials.
fn multiply(job: &Job, first: &Triangle, second: &Triangle) -> Result<Triangle> {
    let mut product = triangle(first.len() + second.len() - 2, BigUint::ZERO);
    for ((black, first_row), (more_black, second_row)) in iproduct!(first.iter().enumerate(), second.iter().enumerate())
    {
        job.check()?;
        for (white, factor) in second_row.iter().enumerate().filter(|(_, factor)| **factor != BigUint::ZERO) {
            product[black + more_black][white..]
                .iter_mut()
                .zip(first_row)
                .for_each(|(sum, term)| *sum += factor * term);
        }
    }
    Ok(product)
}
