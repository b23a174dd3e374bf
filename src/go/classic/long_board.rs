//! Counting a narrow, very long board that has no fixed points.
//!
//! Each row applies the same linear map to the counts of the border states, so the counts by length follow a linear
//! recurrence of at most that many terms. Twice as many first counts reveal it, and it leads to the wanted one in less
//! than quadratic time. A sweep would be quadratic.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::state::{Site, State};
use crate::Result;
use crate::go::budget::claim;
use crate::go::modular::Recurrence;
use crate::runtime::{Job, Reservation};

/// A wider board's recurrence takes about as long to find as most such boards take to sweep.
const WIDEST: usize = 5;
/// A sweep is faster up to about this many rows for each term of the recurrence, and this many more. Measured.
const ROWS_PER_ORDER: f64 = 15.0;
const FEWEST_ROWS: f64 = 100.0;
/// The memory, in numbers as long as the result, for each term of the recurrence.
const RESULTS_PER_ORDER: f64 = 4.0;

/// A board that is better counted by its recurrence than by a sweep.
pub struct LongBoard {
    width: usize,
    length: usize,
}

impl LongBoard {
    pub fn new(width: usize, length: usize) -> Option<Self> {
        let board = Self { width, length };
        (width <= WIDEST && length as f64 >= FEWEST_ROWS + ROWS_PER_ORDER * board.rough_order()).then_some(board)
    }

    pub fn bytes(&self) -> f64 {
        RESULTS_PER_ORDER * self.rough_order() * self.bits() / f64::from(u8::BITS)
    }

    /// In steps.
    pub fn work(&self) -> f64 {
        Recurrence::work(self.rough_order(), self.bits())
    }

    pub fn reserve<'a>(&self, job: &'a Job) -> Result<Reservation<'a>> {
        claim(job, self.bytes(), "the recurrence")
    }

    pub fn count(&self, job: &Job) -> Result<BigUint> {
        let _memory = self.reserve(job)?;
        let colourings_per_row = 3f64.powi(self.width as i32);
        let recurrence = Recurrence::find(job, first_counts(job, self.width)?, colourings_per_row)?;
        Ok(recurrence.term(job, self.length - 1)?.into_parts().1)
    }

    /// A fit to the orders in Tromp and Farnebäck, "Combinatorics of Go", which serves only to tell the cost.
    fn rough_order(&self) -> f64 {
        0.3 * 3.7f64.powi(self.width as i32)
    }

    fn bits(&self) -> f64 {
        (self.width * self.length) as f64 * 3f64.log2()
    }
}

/// The counts for 1, 2, 3, ... rows, until they are twice as many as the states that a row can end in.
fn first_counts(job: &Job, width: usize) -> Result<Vec<BigUint>> {
    let (mut by_state, mut counts) = (FxHashMap::from_iter([(State::default(), BigUint::from(1u8))]), Vec::new());
    // Each row has all the states of the row before, so until they are complete there are at least as many as rows.
    while counts.len() < 2 * by_state.len() {
        for column in 0..width {
            by_state = add_point(&by_state, Site::in_rectangle(column, counts.len()));
        }
        counts.push(by_state.iter().filter(|(state, _)| state.is_legal()).map(|(_, count)| count).sum());
        job.check()?;
    }
    Ok(counts)
}

/// A state's count includes that of its colour swap.
fn add_point(by_state: &FxHashMap<State, BigUint>, site: Site) -> FxHashMap<State, BigUint> {
    let mut next = FxHashMap::with_capacity_and_hasher(by_state.capacity(), Default::default());
    for (state, count) in by_state {
        for successor in state.successors(site).into_iter().flatten() {
            *next.entry(successor.normalised()).or_default() += count;
        }
    }
    next
}
