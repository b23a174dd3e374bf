//! Counting a narrow, very long board that has no fixed points, by its linear recurrence.
//!
//! Each row applies the same linear map to the counts of the border states. So the counts by length follow a linear
//! recurrence, whose order is at most the number of states (Tromp and Farnebäck, "Combinatorics of Go"). Twice that
//! many counts reveal the recurrence, and it reaches the wanted length in less than quadratic time. The transfer matrix
//! would take quadratic time, since its numbers grow with each row.

use num_bigint::BigUint;

use super::layer::StateSet;
use super::state::{ColourSwaps, Transition};
use crate::Result;
use crate::go::modular::Sequence;
use crate::go::problem::{Component, Cost};
use crate::runtime::{Job, Reservation};

/// Finding the recurrence of a wider board takes about as long as the transfer matrix takes for most lengths.
const WIDEST: usize = 5;
/// The transfer matrix was measured to be faster up to `FEWEST_ROWS` plus `ROWS_PER_ORDER` times the order.
const ROWS_PER_ORDER: f64 = 15.0;
const FEWEST_ROWS: f64 = 100.0;
/// The memory is that of this many numbers as long as the result, times the order.
const RESULTS_PER_ORDER: f64 = 4.0;

/// An open board that is fastest counted by its recurrence.
pub struct LongBoard {
    width: usize,
    length: usize,
    /// The counts are wanted for all lengths from this one on.
    shortest: usize,
}

impl LongBoard {
    /// `None` if the method does not suit `component`.
    pub fn new(component: &Component, shortest: usize) -> Option<Self> {
        let board = Self { width: component.open_width()?, length: component.rows(), shortest };
        let is_long = board.length as f64 >= FEWEST_ROWS + ROWS_PER_ORDER * board.rough_order();
        (board.width <= WIDEST && is_long).then_some(board)
    }

    pub fn cost(&self) -> Cost {
        let bytes = RESULTS_PER_ORDER * self.rough_order() * self.result_bits() / f64::from(u8::BITS);
        let (order, bits) = (self.rough_order(), self.result_bits());
        let steps = (self.length - self.shortest) as f64 * Sequence::step_work(order, bits / 2.0);
        Cost::serial(bytes, Sequence::work(order, bits) + steps)
    }

    /// The count for each wanted length.
    pub fn counts(&self, job: &Job) -> Result<Vec<BigUint>> {
        let _memory = self.reserve(job)?;
        let colourings_per_row = 3f64.powi(self.width as i32);
        let sequence = Sequence::find(job, first_counts(job, self.width)?, colourings_per_row)?;
        Ok(sequence.terms(job, self.shortest - 1..self.length)?.into_iter().map(|term| term.into_parts().1).collect())
    }

    /// Takes the count's memory from the budget, or refuses.
    pub fn reserve<'a>(&self, job: &'a Job) -> Result<Reservation<'a>> {
        job.reserve_heap(self.cost().bytes as u64, "the recurrence")
    }

    /// A fit to the orders that Tromp and Farnebäck give. It serves only to tell the cost.
    fn rough_order(&self) -> f64 {
        0.3 * 3.7f64.powi(self.width as i32)
    }

    fn result_bits(&self) -> f64 {
        (self.width * self.length) as f64 * 3f64.log2()
    }
}

/// The counts for 1, 2, 3, ... rows, until there are twice as many as the states that a row can end in.
fn first_counts(job: &Job, width: usize) -> Result<Vec<BigUint>> {
    let (mut states, mut paths) = (StateSet::new(job, ColourSwaps::Merged), vec![BigUint::from(1u8)]);
    let mut counts = Vec::new();
    // Each row has all states of the row before. Until no new one appears there are thus more states than rows, so
    // the loop cannot end early.
    while counts.len() < 2 * states.len() {
        for column in 0..width {
            let layer = states.advance(&Transition::in_open_grid(column, counts.len()), |_, _| job.check())?;
            paths = layer.forward(job, &paths, [0; 3])?;
        }
        counts
            .push(paths.iter().zip(states.are_legal()).filter_map(|(paths, is_legal)| is_legal.then_some(paths)).sum());
    }
    Ok(counts)
}
