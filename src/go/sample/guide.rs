//! Sampling point by point, guided by the number of ways to finish from each border state.
//!
//! The weights are those numbers scaled to 60 bits and rounded up. A draw that falls into the rounding starts again,
//! which hardly ever happens and leaves every legal position with exactly the same chance.

use rustc_hash::FxHashMap;

use super::Dice;
use crate::Result;
use crate::go::classic::{Site, State};
use crate::go::{Board, Point};
use crate::runtime::Job;

const WEIGHT_BITS: u32 = 60;
const NO_STATE: u32 = u32::MAX;
/// A state's place in its layer, and in the two hash maps at the front.
const BYTES_PER_STATE: u64 = 96;
const STATES_PER_CHECK: usize = 1 << 14;

/// The states before one point is chosen.
struct Layer {
    point: usize,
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
}

pub(super) struct Guide {
    layers: Vec<Layer>,
    is_free: Vec<bool>,
}

impl Guide {
    /// `None` if the board has more than `most_states` states in all, or more than fit in memory.
    pub fn new(job: &Job, board: &Board, most_states: u64) -> Result<Option<Self>> {
        let size = board.size();
        let (columns, strides) =
            if size.width <= size.height { (size.width, [1, size.width]) } else { (size.height, [size.width, 1]) };
        if columns > State::WIDEST {
            return Ok(None);
        }
        let mut states_left = most_states.min(job.memory_left() / BYTES_PER_STATE).min(NO_STATE.into()) as usize;
        let (mut layers, mut states) = (Vec::new(), vec![State::default()]);
        for step in 0..size.area() {
            let (column, row) = (step % columns, step / columns);
            let point = column * strides[0] + row * strides[1];
            let is_on_board = |stride: usize| board.points()[point - stride] != Point::Off;
            let site = Site {
                column,
                has_above: row > 0 && is_on_board(strides[1]),
                has_before: column > 0 && is_on_board(strides[0]),
            };
            let choices = match board.points()[point] {
                Point::Free => Point::COLOURS.map(Some),
                fixed => [Some(fixed), None, None],
            };
            let (mut ids, mut next) = (FxHashMap::default(), Vec::with_capacity(states.len()));
            for (index, state) in std::mem::take(&mut states).into_iter().enumerate() {
                if index % STATES_PER_CHECK == 0 {
                    job.check()?;
                }
                let mut id = |state| {
                    *ids.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    })
                };
                next.push(
                    choices.map(|choice| choice.and_then(|point| state.after(site, point)).map_or(NO_STATE, &mut id)),
                );
                if states.len() > states_left {
                    return Ok(None);
                }
            }
            states_left -= states.len();
            layers.push(Layer { point, next, next_weights: Vec::new(), shift: 0 });
        }

        let mut weights: Vec<_> = states.iter().map(|state| u64::from(state.is_legal()) << WEIGHT_BITS).collect();
        for layer in layers.iter_mut().rev() {
            layer.next_weights = weights;
            let largest = (0..layer.next.len()).map(|state| layer.weight(state)).max().unwrap_or(0);
            layer.shift = (largest >> WEIGHT_BITS).checked_ilog2().unwrap_or(0);
            weights = (0..layer.next.len()).map(|state| layer.weight(state)).collect();
            job.check()?;
        }
        Ok(Some(Self { layers, is_free: board.points().iter().map(|point| *point == Point::Free).collect() }))
    }

    /// Colours the free points in `position`.
    pub fn draw(&self, dice: &mut Dice, position: &mut Board) {
        let mut attempt = || {
            self.layers.iter().try_fold(0, |state, layer| {
                let mut draw = dice.below(layer.weight(state) << layer.shift);
                let choice = layer.weights(state).into_iter().position(|weight| {
                    let is_chosen = draw < weight;
                    draw = draw.wrapping_sub(weight);
                    is_chosen
                })?;
                if self.is_free[layer.point] {
                    position.points_mut()[layer.point] = Point::COLOURS[choice];
                }
                Some(layer.next[state][choice] as usize)
            })
        };
        while attempt().is_none() {}
    }
}

/// Only large boards defeat the other method, so the public API cannot reach this one on a board that can be listed.
#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::{Control, go};

    #[test]
    fn every_legal_position_is_equally_likely() {
        const MEAN: f64 = 20.0;
        let (control, mut dice) = (Control::new(), Dice(SeedableRng::seed_from_u64(1)));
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
