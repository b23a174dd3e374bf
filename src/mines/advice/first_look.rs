//! The *first look* at a guess: it probes each number that the cell could show, and takes from its safety the expected
//! loss of the positions that follow ([`Evaluation`]). This extends the "secondary safety" of Hill's solver.

use super::evaluation::Evaluation;
use crate::Result;
use crate::mines::count::{ModelCounter, ROUNDING_TOLERANCE};
use crate::mines::view::{CellIndex, View};
use crate::runtime::Meter;

/// This share of a cell's 50/50 influence is forgiven, since that risk would have to be taken anyway.
const INFLUENCE_WEIGHT: f64 = 0.6;
/// The cost of a guess that teaches nothing, when its risk may yet be avoided.
const DEAD_PENALTY: f64 = 0.02;

/// A guess, with what the looks have found out about it.
#[derive(Clone, Copy)]
pub(crate) struct ScoredGuess {
    pub cell: CellIndex,
    pub safety: f64,
    /// Its 50/50 influence: see [`pseudo_fifty_fifty`](super::pseudo_fifty_fifty).
    pub influence: f64,
    /// Its worth, where a safe move with nothing to fear after it is worth 1. Until it is looked at, an upper bound.
    pub score: f64,
    /// The chance that it is safe and uncovers a useful safe cell; `None` until it is looked at.
    pub progress: Option<f64>,
}

impl ScoredGuess {
    pub fn new(counter: &ModelCounter, view: &View, cell: CellIndex, influence: f64) -> Self {
        let safety = counter.odds_at(view, cell).safe;
        Self { cell, safety, influence, score: safety + INFLUENCE_WEIGHT * influence, progress: None }
    }

    /// The guess after its first look, which stops once the score is below `floor`.
    pub fn look(mut self, floor: f64, counter: &mut ModelCounter, view: &mut View, meter: &mut Meter) -> Result<Self> {
        let mut progress = 0.0;
        counter.probe(view, self.cell, meter, |probe, meter| {
            while self.score >= floor
                && let Some((_, chance)) = probe.next(meter)?
            {
                let next = Evaluation::of(probe.counter, probe.view);
                self.score -= chance * self.loss(chance, &next);
                progress += if next.safe_cells > 0 { chance } else { 0.0 };
            }
            Ok(())
        })?;
        Ok(Self { progress: Some(progress), ..self })
    }

    /// What the guess is worth if it is a mine. The score is the mean of this and the values of the numbers.
    pub fn mine_value(&self) -> f64 {
        INFLUENCE_WEIGHT * self.influence
    }

    /// What the guess is worth if it shows a number that has this `chance`, and that leads to `next`.
    pub(super) fn number_value(&self, chance: f64, next: &Evaluation) -> f64 {
        self.mine_value() + 1.0 - self.loss(chance, next)
    }

    fn loss(&self, chance: f64, next: &Evaluation) -> f64 {
        let is_dead = chance > self.safety * (1.0 - ROUNDING_TOLERANCE);
        next.loss() + if is_dead { DEAD_PENALTY } else { 0.0 }
    }
}
