//! Fits a network by backpropagation and AdamW.
//!
//! A trial's *error* is the network's output for the shown outcome, less the trial's surplus. The mean error of the
//! position is taken off, since the luck that its trials share says nothing about the choice. The error then moves all
//! outcomes of the guess, by their chances: the choice depends only on their mean, so the network spends nothing on the
//! differences between them.

use std::array::from_fn;

use itertools::Itertools;
use smallvec::SmallVec;

use super::samples::{Samples, Trial, trials};
use crate::adamw::AdamW;
use crate::mines::advice::inputs::{GUESS_INPUTS, INPUT_UNIT, OutcomeInputs};
use crate::mines::advice::lookahead::LONGEST_SHORTLIST;
use crate::mines::advice::network::{BIASES, Network, OUTPUT, ROWS, Row, UNITS, add_multiple};
use crate::random::Rng;
use crate::runtime::{Job, dispatch_wide};
use crate::{Control, Result};

const BATCH: usize = 256;
/// The rate rises to this over the first steps, and then falls to nothing.
const LEARNING_RATE: f32 = 0.004;
const WARM_UP_STEPS: f32 = 100.0;
const WEIGHT_DECAY: f32 = 0.025;
/// The largest first weight of an input, and of a unit in the output.
const FIRST_WEIGHTS: [f32; 2] = [0.25, 0.05];

/// Fits a new network in `epochs` passes over `samples`, and returns the bytes of `src/mines/advice/network.bin`. The
/// same samples give the same bytes on every machine.
pub fn fit(samples: &[Samples], epochs: usize, control: &Control) -> Result<Vec<u8>> {
    let (job, mut rng) = (Job::new(control), Rng::new(0));
    let mut positions = samples.iter().flat_map(Samples::positions).collect_vec();
    let mut fitter = Fitter::new(&positions, epochs * positions.len().div_ceil(BATCH), &mut rng);
    job.stage("fitting", fitter.steps as u64);
    for _ in 0..epochs {
        (1..positions.len()).rev().for_each(|last| positions.swap(last, rng.index(last + 1)));
        for batch in positions.chunks(BATCH) {
            let mut gradient = vec![[0.0; UNITS]; ROWS];
            dispatch_wide!(control.simd().token(), _simd => add_gradient(&fitter.network, batch, &mut gradient));
            fitter.step(gradient);
            job.advance(1)?;
        }
    }
    Ok(fitter.network.to_bytes())
}

#[inline(always)]
fn add_gradient(network: &Network, batch: &[&[i16]], gradient: &mut [Row]) {
    for position in batch {
        let mut errors = SmallVec::<[(Row, f32); LONGEST_SHORTLIST]>::new();
        for trial in trials(position) {
            let sums = network.guess_sums(trial.inputs);
            errors.push((
                sums,
                network.output(&network.outcome_sums(sums, &trial.outcomes[trial.shown])) - trial.surplus,
            ));
        }
        let mean = errors.iter().map(|(_, error)| error).sum::<f32>() / errors.len() as f32;
        for (trial, (sums, error)) in trials(position).zip(errors) {
            backpropagate(network, &trial, sums, error - mean, gradient);
        }
    }
}

#[inline(always)]
fn backpropagate(network: &Network, trial: &Trial, guess_sums: Row, error: f32, gradient: &mut [Row]) {
    let mut guess_slopes = [0.0; UNITS];
    for outcome in trial.outcomes {
        let (sums, error) = (network.outcome_sums(guess_sums, outcome), error * chance(outcome));
        let slopes = from_fn(|unit| if sums[unit] > 0.0 { error * network.rows[OUTPUT][unit] } else { 0.0 });
        add_multiple(&mut gradient[OUTPUT], &from_fn(|unit| sums[unit].max(0.0)), error);
        add_multiple(&mut guess_slopes, &slopes, 1.0);
        add_to_rows(&mut gradient[GUESS_INPUTS..], outcome, &slopes);
    }
    add_to_rows(gradient, trial.inputs, &guess_slopes);
    add_multiple(&mut gradient[BIASES], &guess_slopes, 1.0);
}

#[inline(always)]
fn chance(outcome: &OutcomeInputs) -> f32 {
    f32::from(outcome[0]) * INPUT_UNIT
}

#[inline(always)]
fn add_to_rows(rows: &mut [Row], inputs: &[i16], slopes: &Row) {
    for (row, &input) in rows.iter_mut().zip(inputs) {
        add_multiple(row, slopes, f32::from(input) * INPUT_UNIT);
    }
}

/// A fit in progress. It works on the network whose inputs have their means taken off, which converges much faster.
struct Fitter {
    centred: Network,
    /// The same function of the plain inputs.
    network: Network,
    means: Vec<f32>,
    optimiser: AdamW,
    steps_done: usize,
    steps: usize,
}

impl Fitter {
    fn new(positions: &[&[i16]], steps: usize, rng: &mut Rng) -> Self {
        let (mut sums, mut count) = ([0; BIASES], 0);
        for trial in positions.iter().flat_map(|position| trials(position)) {
            let inputs = trial.inputs.iter().chain(&trial.outcomes[trial.shown]);
            sums.iter_mut().zip(inputs).for_each(|(sum, &input)| *sum += i64::from(input));
            count += 1;
        }
        let means = sums.iter().map(|sum| (sum / count.max(1)) as f32 * INPUT_UNIT).collect_vec();
        let row = |row| from_fn(|_| (2.0 * rng.fraction() - 1.0) as f32 * FIRST_WEIGHTS[usize::from(row == OUTPUT)]);
        let centred = Network { rows: (0..ROWS).map(row).collect() };
        let (network, optimiser) = (uncentred(&centred, &means), AdamW::new(ROWS * UNITS, WEIGHT_DECAY));
        Self { centred, network, means, optimiser, steps_done: 0, steps }
    }

    fn step(&mut self, mut gradient: Vec<Row>) {
        let of_biases = gradient[BIASES];
        gradient.iter_mut().zip(&self.means).for_each(|(row, mean)| add_multiple(row, &of_biases, -mean));
        let to_come = 1.0 - self.steps_done as f32 / self.steps as f32;
        self.steps_done += 1;
        let rate = LEARNING_RATE * to_come * (self.steps_done as f32 / WARM_UP_STEPS).min(1.0);
        self.optimiser.step(self.centred.rows.as_flattened_mut(), gradient.as_flattened(), rate);
        self.network = uncentred(&self.centred, &self.means);
    }
}

fn uncentred(centred: &Network, means: &[f32]) -> Network {
    let mut network = centred.clone();
    centred.rows.iter().zip(means).for_each(|(row, mean)| add_multiple(&mut network.rows[BIASES], row, -mean));
    network
}
