//! Counting a small or ragged component by frontier-based search (Kawahara, Inoue, Iwashita and Minato, 2017).
//!
//! The points are added one at a time, in an order that suits the component's shape. What that method calls the
//! frontier is the border of `go::classic`, and each of its states holds the number of paths that reach it. A state
//! costs hundreds of times as much as in the transfer matrix. But there the border must cross the whole bounding box,
//! while here it can follow corridors and pass between fixed points.

mod cost;
mod graph;
mod order;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::layer::{Layer, StateSet};
use super::state::{Choice, ColourSwaps, Transition};
use crate::Result;
use crate::go::problem::{Alphabet, Component, Cost, Question};
use crate::runtime::{Job, Reservation};
use cost::{StateCosts, bits_for};
use order::{MOST_VERTICES, best_order};

/// The estimate of a border's states is too low where the border has several parts, so its memory gets this factor.
const MEMORY_MARGIN: f64 = 2.0;
/// A ratio is taken of this many leading bits of two counts, which are then within the range of a double.
const RATIO_BITS: u64 = 1000;
const MEMORY_USE: &str = "counting point by point";

/// A search that is ready to answer one question about one component.
pub struct FrontierSearch<'a> {
    job: &'a Job<'a>,
    /// For each point in the order of the search, its index in the component and the transition that adds it.
    transitions: Vec<(usize, Transition)>,
    free_points: usize,
    state_costs: StateCosts,
    /// An estimate, since the states are not known until they are listed.
    pub cost: Cost,
    /// The memory of the transitions. The searches of all components of a board exist at once.
    _memory: Reservation<'a>,
}

impl<'a> FrontierSearch<'a> {
    /// A search that answers `question` in less than `work_to_beat`, if an order for that is quickly found.
    pub fn find(
        job: &'a Job<'a>,
        component: &Component,
        question: Question,
        work_to_beat: impl FnOnce() -> f64,
    ) -> Result<Option<Self>> {
        if component.alphabets.iter().filter(|alphabet| **alphabet != Alphabet::OFF).count() > MOST_VERTICES {
            return Ok(None);
        }
        let (vertices, free_points) = (graph::vertices(component), component.free_points());
        let state_costs = StateCosts::new(question, free_points);
        let Some(order) = best_order(job, &vertices, state_costs.work_per_state(), work_to_beat())? else {
            return Ok(None);
        };
        let transitions = graph::transitions(&vertices, order.vertices.iter().map(|vertex| usize::from(*vertex)));
        let _memory = job.reserve(size_of_val(&*transitions) as u64, MEMORY_USE)?;
        let bytes = MEMORY_MARGIN * state_costs.bytes(order.most_states, order.total_states);
        let cost = Cost::serial(bytes, order.total_states * state_costs.work_per_state());
        Ok(Some(Self { job, transitions, free_points, state_costs, cost, _memory }))
    }

    /// Refuses if the estimated memory is not there.
    pub fn require_memory(&self) -> Result<()> {
        self.job.reserve_heap(self.cost.bytes as u64, MEMORY_USE).map(drop)
    }

    pub fn count(&self) -> Result<BigUint> {
        self.weighted_count([0; 3])
    }

    /// The counts for 0, 1, 2, ... empty points.
    pub fn count_by_empty_points(&self) -> Result<Vec<BigUint>> {
        self.coefficients([1, 0, 0], self.free_points + 1)
    }

    /// At `[b][w]`, the count in which b of the free points are black and w are white.
    pub fn count_by_colours(&self) -> Result<Vec<Vec<BigUint>>> {
        let terms = self.free_points + 1;
        let square = self.coefficients([0, terms, 1], terms * terms)?;
        Ok(square.chunks(terms).enumerate().map(|(black, row)| row[..terms - black].to_vec()).collect())
    }

    /// The first `terms` of the generating function in which a free point of each colour has one of `degrees`.
    ///
    /// This is Kronecker substitution: the function is evaluated at a power of two that is so large that each
    /// coefficient has bits of its own in the result.
    fn coefficients(&self, degrees: [usize; 3], terms: usize) -> Result<Vec<BigUint>> {
        let coefficient_bits = bits_for(self.free_points);
        let digits = self.weighted_count(degrees.map(|degree| degree * coefficient_bits))?.to_u32_digits();
        let coefficients = digits.chunks(coefficient_bits / u32::BITS as usize);
        let mut counts: Vec<_> = coefficients.map(BigUint::from_slice).collect();
        counts.resize(terms, BigUint::ZERO);
        Ok(counts)
    }

    /// Gives `found` each point's index and its probabilities by colour, by the forward-backward algorithm.
    /// The component must have a legal position.
    pub fn probabilities(&self, mut found: impl FnMut(usize, [f64; 3])) -> Result<()> {
        let (job, mut layers, mut from_start) = (self.job, Vec::new(), one_path());
        self.for_each_layer(|layer, _| {
            let next = layer.forward(job, &from_start, [0; 3])?;
            layers.push((layer, std::mem::replace(&mut from_start, next)));
            Ok(())
        })?;
        let (total, mut to_end) = (&from_start[0], one_path());
        let leading = |count: &BigUint| (count >> total.bits().saturating_sub(RATIO_BITS)).to_f64().expect("a double");
        for ((point, _), (layer, from_start)) in self.transitions.iter().zip(layers).rev() {
            found(*point, layer.by_colour(job, &from_start, &to_end)?.map(|count| leading(&count) / leading(total)));
            to_end = layer.backward(job, &to_end)?;
        }
        Ok(())
    }

    /// The count in which each free point gives a factor of 2 to the power of one of `shifts`, by its colour.
    fn weighted_count(&self, shifts: [usize; 3]) -> Result<BigUint> {
        let mut paths = one_path();
        self.for_each_layer(|layer, transition| {
            let is_free = transition.choices.iter().all(|choice| !matches!(choice, Choice::Forbidden));
            layer.forward(self.job, &paths, if is_free { shifts } else { [0; 3] }).map(|next| paths = next)
        })?;
        Ok(paths.into_iter().sum())
    }

    fn for_each_layer(&self, mut visit: impl FnMut(Layer, &Transition) -> Result<()>) -> Result<()> {
        let (mut states, mut total_states) = (StateSet::new(self.job, ColourSwaps::Distinct), 0.0);
        for (_, transition) in &self.transitions {
            let old_states = states.len() as f64;
            let layer = states.advance(transition, |done, new_states| {
                self.job.advance((done as f64 * self.state_costs.work_per_state()) as u64)?;
                // The estimate may have been too low, so the real states are held to the budget too.
                let new_states = new_states as f64;
                let bytes = self.state_costs.bytes((old_states + new_states) / 2.0, total_states + new_states);
                self.job.require_memory(bytes as u64, format_args!("{MEMORY_USE}, even up to here,"))
            })?;
            total_states += states.len() as f64;
            visit(layer, transition)?;
        }
        Ok(())
    }
}

/// The paths through the only state of a border with no point.
fn one_path() -> Vec<BigUint> {
    vec![BigUint::from(1u8)]
}
