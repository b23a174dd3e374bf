//! The exact counter for small or ragged regions: points are added one at a time, in an order that suits the region.
//!
//! The frontier is the added points that are still linked to others. Each of its states has the number of ways to reach
//! it, in a hash table. That costs hundreds of times as much for a state as the sweep does. But the sweep's border must
//! cross the whole bounding box, while a frontier can follow corridors and pass between fixed points.

mod cost;
mod graph;
mod layer;
mod order;
mod state;

pub(super) use graph::{Choice, Vertex};
pub(super) use order::MOST_VERTICES;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::budget::claim;
use super::interner::Interner;
use super::question::Question;
use crate::Result;
use crate::runtime::{Job, Reservation};
use cost::{Rates, bits_for};
use layer::{Layer, NO_STATE};
use order::Order;
use state::{State, Step};

/// The steps that the search for an order takes, for each vertex and each place in the beam. Measured.
const SEARCH_STEPS: f64 = 2500.0;
const BEAM_WIDTHS: [usize; 6] = [1, 4, 16, 64, 256, 1024];
/// A wider search may take these parts of the best order's work and of the rival's, to which it may add in vain.
const SHARE_OF_BEST: f64 = 1.0 / 8.0;
const SHARE_OF_RIVAL: f64 = 1.0 / 32.0;
/// A refusal has to wait for the search.
const MOST_SEARCH_STEPS: f64 = 5e8;
/// Estimates of a frontier's states run low where it has several parts.
const MEMORY_MARGIN: f64 = 2.0;
/// Hardly a frontier has fewer states.
const FEWEST_STATES: f64 = 4.0;
const STATES_PER_CHECK: usize = 1 << 12;
/// The leading bits of a count that go into a ratio: within the range of a double.
const RATIO_BITS: u64 = 1000;
const WHAT: &str = "counting point by point";

/// A way to answer one question about one region.
pub(super) struct Frontier<'a> {
    job: &'a Job<'a>,
    steps: Vec<Step>,
    free_points: usize,
    rates: Rates,
    /// The estimated work, in steps.
    pub work: f64,
    /// The estimated memory.
    pub bytes: f64,
    /// The steps of all regions of a board exist at once.
    _memory: Reservation<'a>,
}

impl<'a> Frontier<'a> {
    /// A way to answer `question` in less than `rival_work`, if a short search finds one.
    pub fn find(job: &'a Job<'a>, vertices: &[Vertex], question: Question, rival_work: f64) -> Result<Option<Self>> {
        let free_points = vertices.iter().filter(|vertex| vertex.is_free()).count();
        let rates = Rates::new(question, free_points);
        let Some(order) = best_order(job, vertices, rates.work_per_state(), rival_work)? else { return Ok(None) };
        let steps = state::steps(vertices, order.vertices.iter().map(|vertex| usize::from(*vertex)));
        let _memory = job.reserve((size_of::<Self>() + size_of_val(&*steps)) as u64, WHAT)?;
        let work = order.total_states * rates.work_per_state();
        let bytes = MEMORY_MARGIN * rates.bytes(order.most_states, order.total_states);
        Ok(Some(Self { job, steps, free_points, rates, work, bytes, _memory }))
    }

    /// Refuses if the estimated memory is not there.
    pub fn require_memory(&self) -> Result<()> {
        claim(self.job, self.bytes, WHAT).map(drop)
    }

    pub fn count(&self) -> Result<BigUint> {
        self.weighted_count(0)
    }

    /// The counts for 0, 1, 2, ... empty points. One long number holds them all, each in a field of its own.
    pub fn count_by_empty_points(&self) -> Result<Vec<BigUint>> {
        let field_bits = bits_for(self.free_points);
        let digits = self.weighted_count(field_bits)?.to_u32_digits();
        let mut counts: Vec<_> = digits.chunks(field_bits / u32::BITS as usize).map(BigUint::from_slice).collect();
        counts.resize(self.free_points + 1, BigUint::ZERO);
        Ok(counts)
    }

    /// Gives `found` each vertex's point, and its shares of the legal positions by colour. There must be such positions.
    pub fn shares(&self, mut found: impl FnMut(usize, [f64; 3])) -> Result<()> {
        let (job, mut layers, mut to_reach) = (self.job, Vec::new(), one_way());
        self.for_each_layer(|layer| {
            let next = layer.forward(job, &to_reach, 0)?;
            layers.push((layer, std::mem::replace(&mut to_reach, next)));
            Ok(())
        })?;
        let (total, mut to_finish) = (&to_reach[0], one_way());
        let leading = |count: &BigUint| (count >> total.bits().saturating_sub(RATIO_BITS)).to_f64().expect("a double");
        for (step, (layer, to_reach)) in self.steps.iter().zip(layers).rev() {
            found(
                step.point,
                layer.by_colour(job, &to_reach, &to_finish)?.map(|count| leading(&count) / leading(total)),
            );
            to_finish = layer.backward(job, &to_finish)?;
        }
        Ok(())
    }

    /// The count in which each empty point gives a factor of 2^`empty_shift`.
    fn weighted_count(&self, empty_shift: usize) -> Result<BigUint> {
        let mut ways = one_way();
        self.for_each_layer(|layer| layer.forward(self.job, &ways, empty_shift).map(|next| ways = next))?;
        Ok(ways.into_iter().sum())
    }

    fn for_each_layer(&self, mut visit: impl FnMut(Layer) -> Result<()>) -> Result<()> {
        let (mut states, mut total_states) = (vec![State::default()], 0);
        for step in &self.steps {
            let (mut reached, mut next) = (Interner::default(), Vec::with_capacity(states.len()));
            for chunk in states.chunks(STATES_PER_CHECK) {
                let mut place = |state: Option<State>| state.map_or(NO_STATE, |state| reached.id(state) as u32);
                next.extend(chunk.iter().map(|state| [0, 1, 2].map(|colour| place(state.after(step, colour)))));
                self.job.advance((chunk.len() as f64 * self.rates.work_per_state()) as u64)?;
                // The estimate may have been too low.
                let bytes = self
                    .rates
                    .bytes((states.len() + reached.len()) as f64 / 2.0, (total_states + reached.len()) as f64);
                drop(self.job.reserve(bytes as u64, format_args!("{WHAT}, even up to here,"))?);
            }
            states = reached.into_values();
            total_states += states.len();
            visit(Layer { next, next_states: states.len() })?;
        }
        Ok(())
    }
}

/// The ways to reach the only state of a frontier with no vertex.
fn one_way() -> Vec<BigUint> {
    vec![BigUint::from(1u8)]
}

/// Widens the beam for as long as that is cheap beside the work to come. `None` if no order beats `rival_work`.
fn best_order(job: &Job, vertices: &[Vertex], work_per_state: f64, rival_work: f64) -> Result<Option<Order>> {
    let search_work = |width: usize| (vertices.len() * width) as f64 * SEARCH_STEPS;
    if search_work(1) + vertices.len() as f64 * FEWEST_STATES * work_per_state > rival_work {
        return Ok(None);
    }
    let most_search_work = MOST_SEARCH_STEPS.min(SHARE_OF_RIVAL * rival_work);
    let (mut best, mut least_work) = (None, rival_work);
    for width in BEAM_WIDTHS {
        if width > 1 && search_work(width) > most_search_work.min(SHARE_OF_BEST * least_work) {
            break;
        }
        if let Some(order) = order::search(job, vertices, width)?
            && order.total_states * work_per_state < least_work
        {
            least_work = order.total_states * work_per_state;
            best = Some(order);
        }
    }
    Ok(best)
}
