//! The states of a growing border as a layered graph, and dynamic programming over it.
//!
//! Each added point gives one *layer*: the edges from the states before it to the states after it, one for each colour
//! that it can take. A legal position is a path through all layers.

use fearless_simd::Level;
use num_bigint::BigUint;

use super::state::{ColourSwaps, State, Transition};
use crate::Result;
use crate::go::FxIndexSet;
use crate::runtime::{Job, dispatch_wide};

/// Stands for an edge that does not exist.
const NO_STATE: u32 = u32::MAX;
const STATES_PER_CHUNK: usize = 1 << 12;
/// Passing counts along the edges checks the job more often, because a count can be long.
const COUNTS_PER_CHECK: usize = 64;

/// The states that a border can be in, numbered from 0.
pub struct StateSet {
    states: FxIndexSet<State>,
    swaps: ColourSwaps,
    level: Level,
}

impl StateSet {
    /// The only state of a border with no point.
    pub fn new(job: &Job, swaps: ColourSwaps) -> Self {
        Self { states: FxIndexSet::from_iter([State::default()]), swaps, level: job.control().simd().token() }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// For each state, whether the position is legal if the board ends here.
    pub fn are_legal(&self) -> impl Iterator<Item = bool> {
        self.states.iter().map(State::is_legal)
    }

    /// Becomes the states after one more point, and returns the edges that lead to them.
    ///
    /// After each chunk of old states, `proceed` gets the chunk's length and the number of new states so far.
    pub fn advance<E>(
        &mut self,
        transition: &Transition,
        mut proceed: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<Layer, E> {
        let mut reached = FxIndexSet::with_capacity_and_hasher(self.len(), Default::default());
        let mut edges = vec![[NO_STATE; 3]; self.len()];
        for (first, chunk) in (0..).step_by(STATES_PER_CHUNK).zip(edges.chunks_mut(STATES_PER_CHUNK)) {
            self.find_edges(first, transition, chunk, &mut reached);
            proceed(chunk.len(), reached.len())?;
        }
        assert!(reached.len() < NO_STATE as usize, "a state's number has 32 bits");
        self.states = reached;
        Ok(Layer { edges, next_states: self.len() })
    }

    /// Fills in the `edges` of the states from `first` on.
    fn find_edges(
        &self,
        first: usize,
        transition: &Transition,
        edges: &mut [[u32; 3]],
        reached: &mut FxIndexSet<State>,
    ) {
        use fearless_simd::Simd;
        dispatch_wide!(self.level, simd => simd.vectorize(#[inline(always)] || {
            for (state, edges) in self.states[first..].iter().zip(edges) {
                state.for_each_successor(simd, transition, self.swaps, #[inline(always)] |colour, next| {
                    edges[colour] = reached.insert_full(next).0 as u32;
                });
            }
        }));
    }
}

/// The edges from the states before one point to the states after it.
pub struct Layer {
    /// For each state and colour, the number of the next state, or [`NO_STATE`].
    edges: Vec<[u32; 3]>,
    next_states: usize,
}

impl Layer {
    /// The number of states before the point.
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    /// For each colour, the state that follows `state`, if any does.
    pub fn successors(&self, state: usize) -> [Option<usize>; 3] {
        self.edges[state].map(|next| (next != NO_STATE).then_some(next as usize))
    }

    /// From the number of `paths` that reach each state, the number that reach each next state.
    /// A path counts 2 to the power of one of `shifts` times, by the colour of the point.
    pub fn forward(&self, job: &Job, paths: &[BigUint], shifts: [usize; 3]) -> Result<Vec<BigUint>> {
        let mut next_paths = vec![BigUint::ZERO; self.next_states];
        self.for_each_edge(job, |state, colour, next| match shifts[colour] {
            0 => next_paths[next] += &paths[state],
            shift => next_paths[next] += &paths[state] << shift,
        })?;
        Ok(next_paths)
    }

    /// From the number of paths that lead from each next state to the end, the number that lead from each state.
    pub fn backward(&self, job: &Job, next_paths: &[BigUint]) -> Result<Vec<BigUint>> {
        let mut paths = vec![BigUint::ZERO; self.len()];
        self.for_each_edge(job, |state, _, next| paths[state] += &next_paths[next])?;
        Ok(paths)
    }

    /// The number of whole paths in which the point has each colour, from the paths that reach each state and those
    /// that lead from each next state to the end.
    pub fn by_colour(&self, job: &Job, from_start: &[BigUint], to_end: &[BigUint]) -> Result<[BigUint; 3]> {
        let mut counts = [BigUint::ZERO; 3];
        self.for_each_edge(job, |state, colour, next| counts[colour] += &from_start[state] * &to_end[next])?;
        Ok(counts)
    }

    /// Gives `visit` the state, the colour and the next state of each edge.
    fn for_each_edge(&self, job: &Job, mut visit: impl FnMut(usize, usize, usize)) -> Result<()> {
        for (state, edges) in self.edges.iter().enumerate() {
            if state % COUNTS_PER_CHECK == 0 {
                job.check()?;
            }
            for (colour, next) in edges.iter().enumerate().filter(|(_, next)| **next != NO_STATE) {
                visit(state, colour, *next as usize);
            }
        }
        Ok(())
    }
}
