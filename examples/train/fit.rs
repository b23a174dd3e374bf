//! Fitting the linear weights or the network to the games of a run.

use boardcount::Result;
use boardcount::draughts::search::{Evaluation, NetworkTrainer, Trainer, Weights};
use boardcount::draughts::{Board, Colour, Piece};
use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::Random;
use crate::folder::Batch;
use crate::games::start_random_game;
use crate::run::Run;

impl Run<'_> {
    /// The batches of every round up to `last_round`, each with the logits that a man was worth in it.
    fn calibrated_batches(&self, last_round: usize) -> Result<Vec<(Batch, f32)>> {
        let mut batches = Vec::new();
        for round in 1..=last_round {
            let logits_per_man = self.logits_per_man(round)?;
            batches.extend(self.folder.batches(round).map(|batch| (batch, logits_per_man)));
        }
        Ok(batches)
    }

    /// New linear weights, from those that the run started with and the games of every round up to `last_round`.
    pub fn fit_patterns(&self, first_weights: &Weights, last_round: usize) -> Result<Weights> {
        /// The learning rate of each pass over the games.
        const LEARNING_RATES: [f32; 3] = [0.025, 0.025, 0.008];
        /// The positions of so many batches are in memory at a time, and are shuffled together.
        const SHUFFLED_BATCHES: usize = 50;
        let mut batches = self.calibrated_batches(last_round)?;
        let mut trainer = Trainer::starting_from(first_weights, batches[0].1);
        let (evaluation, mut random) = (Evaluation::new(self.variant, trainer.weights(1.0))?, Random::seed_from_u64(0));
        for rate in LEARNING_RATES {
            batches.shuffle(&mut random);
            for group in batches.chunks(SHUFFLED_BATCHES) {
                let by_batch =
                    self.map(group, |(batch, unit)| self.samples(*batch, *unit, |board| evaluation.features(board)))?;
                let mut samples: Vec<_> = by_batch.iter().flatten().collect();
                samples.shuffle(&mut random);
                samples.into_iter().for_each(|(features, label)| trainer.learn(features, *label, rate));
            }
            trainer.decay_gradients(0.5);
        }
        Ok(trainer.weights(self.worth_of_a_man(|board| Ok(trainer.logit(&evaluation.features(board)?)))?))
    }

    /// `latest_weights`, which played `last_round`, with a network of `units` that has learnt from the games so far.
    pub fn fit_network(&self, latest_weights: &Weights, units: usize, last_round: usize) -> Result<Weights> {
        /// Each round starts from the last network, which has seen the earlier games already.
        const PASSES: usize = 5;
        const POSITIONS_OF_A_STEP: usize = 1024;
        /// The learning rate falls from this to 0.
        const FIRST_RATE: f32 = 0.005;
        /// Only the latest so many batches count, whose positions take a few gigabytes.
        const MOST_BATCHES: usize = 6000;
        let batches = self.calibrated_batches(last_round)?;
        let latest = &batches[batches.len().saturating_sub(MOST_BATCHES)..];
        let mut trainer = NetworkTrainer::new(self.variant, latest_weights, units, latest[latest.len() - 1].1)?;
        let by_batch = self.map(latest, |(batch, unit)| self.samples(*batch, *unit, |board| trainer.input(board)))?;
        let (mut samples, mut random) = (by_batch.concat(), Random::seed_from_u64(0));
        drop(by_batch);
        samples.shuffle(&mut random);
        let mut steps = samples.chunks(POSITIONS_OF_A_STEP).collect::<Vec<_>>().repeat(PASSES);
        steps.chunks_mut(samples.len().div_ceil(POSITIONS_OF_A_STEP)).for_each(|pass| pass.shuffle(&mut random));
        for (number, step) in steps.iter().enumerate() {
            trainer.learn(step, FIRST_RATE * (1.0 - number as f32 / steps.len() as f32));
        }
        Ok(trainer.weights(self.worth_of_a_man(|board| Ok(trainer.logit(&trainer.input(board)?)))?))
    }

    /// The logits that losing a man costs early in a game, on average. It sets the unit of the scores.
    fn worth_of_a_man(&self, logit: impl Fn(&Board) -> Result<f32>) -> Result<f32> {
        const TRIALS: usize = 200;
        let (board, mut random, mut sum) = (&mut Board::new(self.variant)?, Random::seed_from_u64(0), 0.0);
        for _ in 0..TRIALS {
            start_random_game(board, 2 * board.grid().size().height, &mut random)?;
            let men = board.pieces().filter(|(_, piece)| *piece == Piece { colour: Colour::White, is_king: false });
            if let Some((square, _)) = men.choose(&mut random) {
                sum += logit(board)?;
                board.set(square, None)?;
                sum -= logit(board)?;
            }
        }
        // Where the aim is to lose pieces, a man is worth next to nothing.
        Ok((sum / TRIALS as f32).max(0.5))
    }
}
