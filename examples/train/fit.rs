//! Fitting the weights to all games of a run. Positions are labelled by TD(lambda), after Sutton, 1988.

use boardcount::draughts::search::{Evaluation, Features, Trainer, Weights};
use boardcount::draughts::{Board, Colour, Piece};
use boardcount::{Error, ErrorKind, Result};
use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::Random;
use crate::folder::Batch;
use crate::games::{Game, sorted_moves, start_random_game};
use crate::run::Run;

/// The lambda of TD(lambda): how much of a position's label comes from the searches after its own.
const LAMBDA: f32 = 0.75;
/// The learning rate of each pass over the games.
const LEARNING_RATES: [f32; 3] = [0.025, 0.025, 0.008];
/// The positions of so many batches are in memory at a time, and are shuffled together.
const SHUFFLED_BATCHES: usize = 50;
/// So many batches of a round are enough to tell what its scores mean.
const CALIBRATING_BATCHES: usize = 10;

/// A quiet position, and White's expected score in it, from 0 to 1.
struct Sample {
    features: Features,
    label: f32,
}

fn expectation(lead: i16, logits_per_man: f32) -> f32 {
    Trainer::expected_score(f32::from(lead) / 100.0 * logits_per_man)
}

impl Run<'_> {
    /// New weights, from those that the run started with and the games of every round up to `last_round`.
    pub fn fit(&self, first_weights: &Weights, last_round: usize) -> Result<Weights> {
        let units = (1..=last_round).map(|round| self.logits_per_man(round)).collect::<Result<Vec<_>>>()?;
        let mut trainer = Trainer::starting_from(first_weights, self.patterns, units[0])?;
        let (evaluation, mut random) = (Evaluation::new(self.variant, trainer.weights(1.0))?, Random::seed_from_u64(0));
        let mut batches: Vec<_> = (1..=last_round).flat_map(|round| self.folder.batches(round)).collect();
        for rate in LEARNING_RATES {
            batches.shuffle(&mut random);
            for group in batches.chunks(SHUFFLED_BATCHES) {
                let by_batch = self.map(group, |batch| self.samples(*batch, &evaluation, units[batch.round - 1]))?;
                let mut samples: Vec<_> = by_batch.iter().flatten().collect();
                samples.shuffle(&mut random);
                samples.into_iter().for_each(|sample| trainer.learn(&sample.features, sample.label, rate));
            }
            trainer.decay_gradients(0.5);
        }
        Ok(trainer.weights(worth_of_a_man(&trainer, &evaluation, &mut Board::new(self.variant)?)?))
    }

    /// The logits that a lead of one man was worth in `round`: the value with which its scores best foretell its results.
    fn logits_per_man(&self, round: usize) -> Result<f32> {
        let mut outcomes = Vec::new();
        for batch in self.folder.batches(round).take(CALIBRATING_BATCHES) {
            for game in self.folder.games(batch)?.iter().filter(|game| game.is_played_out) {
                // A score says nothing of a result that a later random move has brought about.
                let leads = game.turns.iter().rev().take_while(|turn| !turn.is_random).filter_map(|turn| turn.lead);
                outcomes.extend(leads.filter_map(|lead| Some((lead, f32::from(game.result?) / 2.0))));
            }
        }
        let error = |unit: f32| {
            outcomes.iter().map(|(lead, result)| f64::from(expectation(*lead, unit) - result).powi(2)).sum::<f64>()
        };
        let errors = (5..=50).map(|tenths| tenths as f32 / 10.0).map(|unit| (error(unit), unit));
        Ok(errors.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(1.0, |(_, unit)| unit))
    }

    /// The quiet positions of a batch, each labelled with a blend of the later scores and the result.
    fn samples(&self, batch: Batch, evaluation: &Evaluation, logits_per_man: f32) -> Result<Vec<Sample>> {
        let (mut board, mut samples) = (Board::new(self.variant)?, Vec::new());
        for game in self.folder.games(batch)? {
            let mut label = game.result.map(|half_points| f32::from(half_points) / 2.0);
            for (features, turn) in replay(&game, &mut board, evaluation)?.into_iter().zip(&game.turns).rev() {
                let Some(own) = turn.lead.map(|lead| expectation(lead, logits_per_man)) else { continue };
                let later = label.filter(|_| !turn.is_random).unwrap_or(own);
                let label = *label.insert(LAMBDA * later + (1.0 - LAMBDA) * own);
                samples.extend(features.map(|features| Sample { features, label }));
            }
        }
        Ok(samples)
    }
}

/// For each turn of `game`, the features of the position before it, if that is quiet and was searched.
fn replay(game: &Game, board: &mut Board, evaluation: &Evaluation) -> Result<Vec<Option<Features>>> {
    board.reset();
    let mut all = Vec::new();
    for turn in &game.turns {
        let played = sorted_moves(board)?.get(usize::from(turn.choice)).copied();
        let played =
            played.ok_or_else(|| Error::new(ErrorKind::CorruptFile, "a stored game is not of this variant"))?;
        all.push((turn.lead.is_some() && !played.is_capture()).then(|| evaluation.features(board)).transpose()?);
        board.play(&played)?;
    }
    Ok(all)
}

/// The logits that losing a man costs early in a game, on average. It sets the unit of the scores.
fn worth_of_a_man(trainer: &Trainer, evaluation: &Evaluation, board: &mut Board) -> Result<f32> {
    const TRIALS: usize = 200;
    let (mut random, mut sum) = (Random::seed_from_u64(0), 0.0);
    for _ in 0..TRIALS {
        start_random_game(board, 2 * board.grid().size().height, &mut random)?;
        let men = board.pieces().filter(|(_, piece)| *piece == Piece { colour: Colour::White, is_king: false });
        if let Some((square, _)) = men.choose(&mut random) {
            sum += trainer.logit(&evaluation.features(board)?);
            board.set(square, None)?;
            sum -= trainer.logit(&evaluation.features(board)?);
        }
    }
    // Where the aim is to lose pieces, a man is worth next to nothing.
    Ok((sum / TRIALS as f32).max(0.5))
}
