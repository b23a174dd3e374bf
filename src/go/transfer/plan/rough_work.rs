//! Quick estimates of the transfer matrix's cost, for choosing a method and for a count that is too large to plan.
//!
//! They look only at the numbers of patterns in the component's rows, because making a plan can take longer than another
//! method's whole count. The work is about one unit for each pattern of a row, point and prime. The constants below
//! are measured.

use super::work::slowing_at;
use crate::go::modular::{PrimeSize, primes_for_points};
use crate::go::problem::{Component, Cost, Question, count_patterns};

/// The work of a count, however small it is.
const START_WORK: f64 = 4e5;
/// The work of preparing a distinct row, for each pattern of one of its halves.
const PREPARING_WORK: f64 = 2e4;
/// Each row has a fixed cost, which is that of this many more patterns.
const FIXED_COST_IN_PATTERNS: f64 = 40.0;
// These questions take so many times the work of a total.
const BY_LENGTH_FACTOR: f64 = 3.0;
const OCCUPANCY_FACTOR: f64 = 10.0;

pub fn rough_work(component: &Component, question: Question) -> f64 {
    let factor = match question {
        Question::Total => 1.0,
        Question::ByLength { .. } | Question::ResiduesByLength => BY_LENGTH_FACTOR,
        Question::ByColours => 2.0 * ((component.free_points() + 1) as f64).powi(2),
        // There is one count for each coefficient, and each needs all primes from the first row on.
        Question::ByEmptyPoints => 2.0 * (component.free_points() + 1) as f64,
        Question::Occupancy => OCCUPANCY_FACTOR,
    };
    let half_patterns: f64 = component.distinct_rows().into_iter().map(|row| count_patterns(row).sqrt()).sum();
    let rows = component.alphabets.chunks(component.columns);
    let patterns: f64 = rows.map(|row| count_patterns(row) + FIXED_COST_IN_PATTERNS).sum();
    let per_pattern = (component.columns * primes_for_points(component.free_points())) as f64 * factor;
    START_WORK + half_patterns * PREPARING_WORK + patterns * per_pattern
}

/// The stored states of an open board are this factor times this power of the patterns of its row.
const STATES_FACTOR: f64 = 0.128;
const STATES_EXPONENT: f64 = 1.19;
/// A sweep for a short prime takes this many times the memory of its arrays, and this work for each state and point.
const TABLES_FACTOR: f64 = 1.08;
const SHORT_SWEEP_WORK: f64 = 1.6;

/// The cost of finding a total with the least memory, modulo so many short `primes`.
pub fn rough_least_cost(component: &Component, primes: usize, threads: usize, ranks: usize) -> Cost {
    let colours = if component.is_colour_symmetric() { 1.0 } else { 2.0 };
    let states = colours * STATES_FACTOR * component.most_patterns().powf(STATES_EXPONENT);
    let (is_reflected, is_even) = (component.is_same_upside_down(), component.rows().is_multiple_of(2));
    let is_rotated = is_even && component.columns.is_multiple_of(2) && component.is_same_rotated();
    let (arrays, parts) =
        if is_rotated || is_reflected { (1 + u8::from(is_even && !is_rotated), 1.0) } else { (2, 2.0) };
    let points = parts * ((component.rows() - 1) * component.columns) as f64 / 2.0;
    Cost {
        bytes: f64::from(arrays) * states * PrimeSize::Short.bytes() as f64 * TABLES_FACTOR / ranks as f64,
        work: primes as f64 * states * points * SHORT_SWEEP_WORK * slowing_at(states),
        threads: threads * ranks,
        sweeps: primes,
    }
}
