//! Sampling point by point, guided by the number of ways to finish from each border state.
//!
//! The weights are those numbers scaled to 60 bits and rounded up. A draw that falls into the rounding starts again,
//! which hardly ever happens and leaves every legal position with exactly the same chance.
//! Time and memory are those of listing the states after every point; a draw then takes one step for each point.

use super::dice::Dice;
use crate::Result;
use crate::go::classic::{Site, State};
use crate::go::interner::Interner;
use crate::go::{Board, Point};
use crate::runtime::Job;

/// Three weights of one more bit still add up within 64.
const WEIGHT_BITS: u32 = 60;
const NO_STATE: u32 = u32::MAX;
/// A state's place in its layer, and in the two hash maps at the front.
const BYTES_PER_STATE: u64 = 96;
const STATES_PER_CHECK: usize = 1 << 14;

/// The states before one point is chosen.
struct Layer {
    /// The board's index of the point, if it is free.
    free_point: Option<usize>,
    /// For each state and each choice, the state in the next layer.
    next: Vec<[u32; 3]>,
    /// The weights of the states in the next layer.
    next_weights: Vec<u64>,
    /// A state's weight is the sum of its choices' weights over 2 to this power.
    shift: u32,
}

impl Layer {
    fn weights(&self, state: usize) -> [u64; 3] {
        self.next[state].map(|next| self.next_weights.get(next as usize).copied().unwrap_or(0))
    }

    fn weight(&self, state: usize) -> u64 {
        self.weights(state).iter().sum::<u64>().div_ceil(1 << self.shift)
    }

    /// Takes the weights of the next layer's states, and returns those of this one's.
    fn weigh(&mut self, next_weights: Vec<u64>) -> Vec<u64> {
        self.next_weights = next_weights;
        let largest = (0..self.next.len()).map(|state| self.weight(state)).max().unwrap_or(0);
        self.shift = (largest >> WEIGHT_BITS).checked_ilog2().unwrap_or(0);
        (0..self.next.len()).map(|state| self.weight(state)).collect()
    }

    /// One of a state's choices, by weight, or `None` if the draw falls into the rounding.
    fn choose(&self, state: usize, dice: &mut Dice) -> Option<usize> {
        let (draw, mut sum) = (dice.below(self.weight(state) << self.shift), 0);
        self.weights(state).into_iter().position(|weight| {
            sum += weight;
            draw < sum
        })
    }
}

pub(super) struct Guide {
    layers: Vec<Layer>,
}

impl Guide {
    /// `None` if the board has more than `most_states` states in all, or more than fit in memory.
    pub fn new(job: &Job, board: &Board, most_states: usize) -> Result<Option<Self>> {
        if board.size().width.min(board.size().height) > State::WIDEST {
            return Ok(None);
        }
        let mut states_left = most_states.min((job.memory_left() / BYTES_PER_STATE).min(NO_STATE.into()) as usize);
        let (mut layers, mut states) = (Vec::new(), vec![State::default()]);
        for (index, site) in sites(board) {
            let point = board.points()[index];
            let (mut reached, mut next) = (Interner::default(), Vec::with_capacity(states.len()));
            for chunk in states.chunks(STATES_PER_CHECK) {
                let mut number = |state: Option<State>| state.map_or(NO_STATE, |state| reached.id(state) as u32);
                next.extend(chunk.iter().map(|state| choices(*state, site, point).map(&mut number)));
                job.check()?;
                if reached.len() > states_left {
                    return Ok(None);
                }
            }
            states = reached.into_values();
            states_left -= states.len();
            let free_point = (point == Point::Free).then_some(index);
            layers.push(Layer { free_point, next, next_weights: Vec::new(), shift: 0 });
        }

        let mut weights: Vec<_> = states.iter().map(|state| u64::from(state.is_legal()) << WEIGHT_BITS).collect();
        for layer in layers.iter_mut().rev() {
            weights = layer.weigh(weights);
            job.check()?;
        }
        Ok(Some(Self { layers }))
    }

    /// Colours the free points in `position`.
    pub fn draw(&self, dice: &mut Dice, position: &mut Board) {
        while self.attempt(dice, position).is_none() {}
    }

    fn attempt(&self, dice: &mut Dice, position: &mut Board) -> Option<()> {
        let mut state = 0;
        for layer in &self.layers {
            let choice = layer.choose(state, dice)?;
            if let Some(index) = layer.free_point {
                position.points_mut()[index] = Point::COLOURS[choice];
            }
            state = layer.next[state][choice] as usize;
        }
        Some(())
    }
}

/// The index and the site of each point, in rows along the shorter side.
fn sites(board: &Board) -> impl Iterator<Item = (usize, Site)> {
    let size = board.size();
    let (columns, column_stride, row_stride) =
        if size.width <= size.height { (size.width, 1, size.width) } else { (size.height, size.width, 1) };
    (0..size.area()).map(move |step| {
        let (column, row) = (step % columns, step / columns);
        let index = column * column_stride + row * row_stride;
        let is_on_board = |back: usize| board.points()[index - back] != Point::Off;
        let (has_above, has_before) = (row > 0 && is_on_board(row_stride), column > 0 && is_on_board(column_stride));
        (index, Site { column, has_above, has_before })
    })
}

/// The state after each colour that `point` can take.
fn choices(state: State, site: Site, point: Point) -> [Option<State>; 3] {
    if point == Point::Free { state.successors(site) } else { [state.after(site, point), None, None] }
}

/// Only large boards defeat the other method, so the public API cannot reach this one on a board that can be listed.
#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;
    use crate::{Control, go};

    #[test]
    fn every_legal_position_is_equally_likely() {
        const MEAN: f64 = 20.0;
        let (control, mut dice) = (Control::new(), Dice::new(1));
        for diagram in ["???\n???", "?X?X\nO#?O\n?X.?", "X?X\n?O?\nX?X\n#?#", "??#??O?"] {
            let mut board: Board = diagram.parse().unwrap();
            let positions = u32::try_from(go::count(&board, &control).unwrap().legal).unwrap() as f64;
            let guide = Guide::new(&Job::new(&control), &board, 1000).unwrap().unwrap();
            let mut seen = FxHashMap::<_, f64>::default();
            for _ in 0..(positions * MEAN) as usize {
                guide.draw(&mut dice, &mut board);
                *seen.entry(board.clone()).or_default() += 1.0;
            }
            assert!(seen.len() as f64 == positions && seen.keys().all(Board::is_legal), "{diagram}");
            let chi_square: f64 = seen.values().map(|seen| (seen - MEAN).powi(2) / MEAN).sum();
            assert!((chi_square - positions).abs() < 5.0 * (2.0 * positions).sqrt(), "{diagram}");
        }
    }
}
