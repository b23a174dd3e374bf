//! The links between the states before and after one vertex, and the counts that pass along them.

use num_bigint::BigUint;

use crate::Result;
use crate::runtime::Job;

pub(super) const NO_STATE: u32 = u32::MAX;
/// Few, because a state's number can be long.
const STATES_PER_CHECK: usize = 64;

pub(super) struct Layer {
    /// For each state and colour, the place of the next state, or [`NO_STATE`].
    pub next: Vec<[u32; 3]>,
    pub next_states: usize,
}

impl Layer {
    /// The ways to reach each next state, from the `ways` to reach these. An empty point counts 2^`empty_shift` times.
    pub fn forward(&self, job: &Job, ways: &[BigUint], empty_shift: usize) -> Result<Vec<BigUint>> {
        let mut next_ways = vec![BigUint::ZERO; self.next_states];
        self.for_each_link(job, |state, colour, next| match colour {
            0 if empty_shift > 0 => next_ways[next] += &ways[state] << empty_shift,
            _ => next_ways[next] += &ways[state],
        })?;
        Ok(next_ways)
    }

    /// The ways to finish from each state, from the `next_ways` to finish from the next ones.
    pub fn backward(&self, job: &Job, next_ways: &[BigUint]) -> Result<Vec<BigUint>> {
        let mut ways = vec![BigUint::ZERO; self.next.len()];
        self.for_each_link(job, |state, _, next| ways[state] += &next_ways[next])?;
        Ok(ways)
    }

    /// The positions in which the vertex has each colour.
    pub fn by_colour(&self, job: &Job, to_reach: &[BigUint], to_finish: &[BigUint]) -> Result<[BigUint; 3]> {
        let mut counts = [BigUint::ZERO; 3];
        self.for_each_link(job, |state, colour, next| counts[colour] += &to_reach[state] * &to_finish[next])?;
        Ok(counts)
    }

    /// Gives `visit` the state, the colour and the next state.
    fn for_each_link(&self, job: &Job, mut visit: impl FnMut(usize, usize, usize)) -> Result<()> {
        for (state, next) in self.next.iter().enumerate() {
            if state % STATES_PER_CHECK == 0 {
                job.check()?;
            }
            for (colour, next) in next.iter().enumerate().filter(|(_, next)| **next != NO_STATE) {
                visit(state, colour, *next as usize);
            }
        }
        Ok(())
    }
}
