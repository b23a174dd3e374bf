//! Occupancy: each point's probability of being empty, black and white, over all legal positions.
//!
//! The transfer matrix joins the two parts of a component at every row, which gives the three counts for each point of
//! that row. That costs a few times as much as one count.
//!
//! A probability needs only the leading digits of the counts, so they are never put together from their residues.
//! A count over the product of the primes is the fractional part of the sum of its digits over their primes (see
//! [`Basis`]), and that sum is added up in 128-bit fixed point, one prime at a time. If there are no more primes than
//! the total needs, over 70 of those bits are significant. So the total is counted first.

use std::fmt::{self, Display};

use itertools::iproduct;

use super::method::{Method, Preference, choose_and_announce};
use super::ranks::on_all_ranks;
use crate::go::modular::{Basis, Prime, primes_for_bits, primes_for_points};
use crate::go::problem::{Component, Components, Question};
use crate::go::transfer::{Modulus, RowTotals, Schedule, SweepPlan};
use crate::go::{Board, Point, pictures};
use crate::runtime::Job;
use crate::{Control, Result};

/// A point's probabilities of being empty, black and white.
type Probabilities = [f64; 3];

/// What is kept for a point of the board, and for a point of a distinct component.
const BYTES_PER_BOARD_POINT: usize = size_of::<Point>() + size_of::<Probabilities>();
const BYTES_PER_COMPONENT_POINT: usize = size_of::<[u128; 3]>() + size_of::<Probabilities>();

/// Each point's probabilities over all legal positions of a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Occupancy {
    board: Board,
    probabilities: Vec<Probabilities>,
}

impl Occupancy {
    /// The board that was asked about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// For each point, row by row: `[empty, black, white]`. All three are 0 off the board.
    pub fn probabilities(&self) -> &[[f64; 3]] {
        &self.probabilities
    }

    /// A heat map for each of empty, black and white, in SVG.
    pub fn svg(&self) -> String {
        self.picture().to_string()
    }

    /// As [`svg`](Self::svg), but drawn while it is written.
    pub fn picture(&self) -> impl Display {
        fmt::from_fn(|f| pictures::heat_maps(f, &self.board, &self.probabilities))
    }
}

/// Finds each point's probabilities as ratios of exact counts. A board with no legal position is refused.
///
/// ```
/// use boardcount::{Control, Size, go};
/// let occupancy = go::occupancy(&go::Board::new(Size::new(2, 1))?, &Control::new())?;
/// let [empty, black, white] = occupancy.probabilities()[0];
/// assert!((empty - 0.6).abs() < 1e-15 && black == white);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn occupancy(board: &Board, control: &Control) -> Result<Occupancy> {
    let job = &Job::new(control);
    on_all_ranks(job, board, || {
        board.require_legal()?;
        Ok(Occupancy { probabilities: probabilities(job, board, Preference::Fastest)?, board: board.clone() })
    })
}

/// The probabilities of every point, row by row, for a board that has a legal position.
pub(super) fn probabilities(job: &Job, board: &Board, preference: Preference) -> Result<Vec<Probabilities>> {
    let components = Components::new(job, board)?;
    let component_points: u64 = components.distinct.iter().map(|component| component.alphabets.len() as u64).sum();
    let bytes =
        (board.size().area() * BYTES_PER_BOARD_POINT) as u64 + component_points * BYTES_PER_COMPONENT_POINT as u64;
    let _memory = job.reserve_heap(bytes, "the table of probabilities")?;
    let methods = choose_and_announce(job, &components, Question::Occupancy, preference, most_primes)?;
    let by_component = methods.iter().zip(&components.distinct).map(|(method, component)| match method {
        Method::TransferMatrix(plan) => join_at_every_row(job, plan),
        Method::FrontierSearch(search) => {
            let mut by_point = vec![[0.0; 3]; component.alphabets.len()];
            search.probabilities(|point, probabilities| by_point[point] = probabilities).map(|()| by_point)
        }
    });
    Ok(spread_over_board(board, &components, &by_component.collect::<Result<Vec<_>>>()?))
}

/// The joins give twice each count. The primes for one more free point leave room for that.
fn most_primes(component: &Component) -> usize {
    primes_for_points(component.free_points() + 1)
}

/// The fewest primes that determine twice the component's total.
fn fewest_primes(job: &Job, component: &Component) -> Result<Vec<Prime>> {
    let plan = SweepPlan::new(job, component, Question::Total)?;
    let mut primes: Vec<_> = Prime::all().take(most_primes(component)).collect();
    let residues = Schedule::new(job, &plan, primes.len())?.totals(|index| Modulus::new(primes[index]))?;
    let doubled_total = Basis::new(job, &primes)?.combine(job, residues)? * 2u8;
    primes.truncate(primes_for_bits(doubled_total.bits() as f64));
    Ok(primes)
}

/// The probabilities of each point of a component, by the transfer matrix.
fn join_at_every_row(job: &Job, plan: &SweepPlan) -> Result<Vec<Probabilities>> {
    let (component, primes) = (plan.component, fewest_primes(job, plan.component)?);
    let basis = Basis::new(job, &primes)?;
    // For each point and colour, its count over the product of the primes.
    let mut fractions = vec![[0; 3]; component.alphabets.len()];
    let add_row = |first_modulus: usize, totals: RowTotals| {
        let row = fractions[totals.row * component.columns..].as_flattened_mut();
        for (modulus, residues) in (first_modulus..).zip(&totals.by_modulus) {
            add_digits(row, residues, primes[modulus], basis.digit_factors[modulus]);
        }
    };
    Schedule::new(job, plan, primes.len())?.run(|index| Modulus::new(primes[index]), add_row)?;

    let has_only_upper_rows = component.is_same_upside_down();
    let probabilities = iproduct!(0..component.rows(), 0..component.columns).map(|(row, column)| {
        let joined_row = if has_only_upper_rows { row.min(component.rows() - 1 - row) } else { row };
        let by_colour = fractions[joined_row * component.columns + column];
        by_colour.map(|fraction| fraction as f64 / by_colour.iter().sum::<u128>() as f64)
    });
    Ok(probabilities.collect())
}

/// Turns each of `residues` into its digit, and adds that over `prime` to its fraction, in units of 2^-128.
fn add_digits(fractions: &mut [u128], residues: &[u32], prime: Prime, digit_factor: u32) {
    // 2^128 is `quotient` times the prime, plus `remainder`.
    let (quotient, remainder) = (u128::MAX / u128::from(prime.0), (u128::MAX % u128::from(prime.0)) as u64 + 1);
    for (fraction, residue) in fractions.iter_mut().zip(residues) {
        let digit = u64::from(prime.mul(*residue, digit_factor));
        let term = u128::from(digit) * quotient + u128::from(digit * remainder / u64::from(prime.0));
        *fraction = fraction.wrapping_add(term);
    }
}

/// The probabilities of the board's points, from those of the points of its distinct components.
fn spread_over_board(
    board: &Board,
    components: &Components,
    by_component: &[Vec<Probabilities>],
) -> Vec<Probabilities> {
    let of_fixed_point = |point: &Point| Point::COLOURS.map(|colour| f64::from(*point == colour));
    let mut probabilities: Vec<_> = board.points().iter().map(of_fixed_point).collect();
    for &placement in &components.placements {
        let (component, by_point) = (&components.distinct[placement.component()], &by_component[placement.component()]);
        for point in (0..by_point.len()).filter(|point| component.alphabets[*point].is_free()) {
            probabilities[components.board_index(placement, point)] = by_point[point];
        }
    }
    probabilities
}
