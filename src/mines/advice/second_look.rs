//! The *second look* at a guess: after each number that it could show, it takes a first look at the likeliest replies.
//! The [network](super::network) turns what both looks found into a correction of the guess's score.

use super::evaluation::Evaluation;
use super::first_look::ScoredGuess;
use super::inputs::{GuessInputs, OutcomeInputs, Surroundings};
use super::network::Network;
use crate::Result;
use crate::mines::budget::HighWaterMark;
use crate::mines::count::{ModelCounter, Probe};
use crate::mines::view::{CellIndex, View};
use crate::runtime::Meter;

/// With more safe cells than this, a position needs no look at replies.
const FEW_SAFE_CELLS: usize = 2;
/// Nor does a number that is no likelier than this.
const SLIGHT_CHANCE: f64 = 0.01;

/// One thing that may be under a guess.
pub(crate) struct Outcome {
    /// `None` is a mine.
    pub number: Option<u8>,
    chance: f64,
    /// What the first look makes of it.
    pub value: f64,
    pub inputs: OutcomeInputs,
}

/// A guess after its second look.
pub(crate) struct Prospect {
    pub guess: ScoredGuess,
    pub inputs: GuessInputs,
    pub outcomes: Vec<Outcome>,
}

impl Prospect {
    /// What `network` adds to the score.
    pub fn correction(&self, network: &Network) -> f64 {
        let sums = network.guess_sums(&self.inputs);
        let output = |outcome: &Outcome| network.output(&network.outcome_sums(sums, &outcome.inputs));
        self.outcomes.iter().map(|outcome| outcome.chance * f64::from(output(outcome))).sum()
    }
}

/// The buffers for the position one move ahead.
#[derive(Default)]
pub(super) struct SecondLook {
    counter: ModelCounter,
    view: View,
    view_memory: HighWaterMark,
}

impl SecondLook {
    /// Looks at `guess`. Both it and the `best` guess have had their first look.
    pub fn at(
        &mut self,
        [guess, best]: [ScoredGuess; 2],
        influences: &[f64],
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<Prospect> {
        let surroundings = Surroundings::new(&guess, counter, view);
        let inputs = surroundings.guess_inputs(&guess, &best, influences, counter, view);
        let (chance, value) = (1.0 - guess.safety, guess.mine_value());
        let mut outcomes = vec![Outcome { number: None, chance, value, inputs: surroundings.mine_inputs() }];
        counter.probe(view, guess.cell, meter, |probe, meter| {
            while let Some((number, chance)) = probe.next(meter)? {
                let next = Evaluation::of(probe.counter, probe.view);
                let needs_reply =
                    next.moves[0].is_some() && next.safe_cells <= FEW_SAFE_CELLS && chance > SLIGHT_CHANCE;
                let reply =
                    if needs_reply { self.best_reply(probe, (guess.cell, number), &next, meter)? } else { None };
                let inputs = surroundings.number_inputs((number, chance), &next, reply, probe.counter, probe.view);
                outcomes.push(Outcome {
                    number: Some(number),
                    chance,
                    value: guess.number_value(chance, &next),
                    inputs,
                });
            }
            Ok(())
        })?;
        Ok(Prospect { guess, inputs, outcomes })
    }

    /// The best of the likeliest moves in the position `next`, in which `cell` shows `number`.
    fn best_reply(
        &mut self,
        probe: &Probe,
        (cell, number): (CellIndex, u8),
        next: &Evaluation,
        meter: &mut Meter,
    ) -> Result<Option<ScoredGuess>> {
        let Self { counter, view, view_memory } = self;
        view_memory.raise_to(2 * probe.view.bytes(), meter)?;
        view.clone_from(probe.view);
        view.marks[cell] = number;
        view.active.push(cell);
        counter.count(view, meter)?.expect("a number that the cell can show");
        let mut best: Option<ScoredGuess> = None;
        for cell in next.moves.into_iter().flatten() {
            let (reply, floor) = (ScoredGuess::new(counter, view, cell, 0.0), best.map_or(f64::MIN, |best| best.score));
            if reply.score > floor {
                best = Some(reply.look(floor, counter, view, meter)?).filter(|reply| reply.score > floor).or(best);
            }
        }
        Ok(best)
    }
}
