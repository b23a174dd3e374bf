//! The positions of stored games, each with a label by TD(lambda), after Sutton, 1988.

use boardcount::draughts::Board;
use boardcount::draughts::search::Trainer;
use boardcount::{Error, ErrorKind, Result};

use crate::folder::Batch;
use crate::games::{Game, WINNING_LEAD, sorted_moves};
use crate::run::Run;

/// The lambda of TD(lambda): how much of a position's label comes from the searches after its own.
const LAMBDA: f32 = 0.65;
/// The share of a lead that is left after a ply. It makes a near win worth more than a far one, so that play gets on.
const DISCOUNT: f32 = 0.9975;
/// So many batches of a round are enough to tell what its scores mean.
const CALIBRATING_BATCHES: usize = 30;

/// White's expected score with `lead`, from 0 to 1.
fn expectation(lead: i16, logits_per_man: f32) -> f32 {
    match WINNING_LEAD - lead.abs() {
        plies @ ..1000 => 0.5 + 0.5 * f32::from(lead.signum()) * DISCOUNT.powi(plies.into()),
        _ => Trainer::expected_score(f32::from(lead) / 100.0 * logits_per_man),
    }
}

impl Run<'_> {
    /// The logits that a lead of one man was worth in `round`: the value with which its scores best foretell its results.
    pub fn logits_per_man(&self, round: usize) -> Result<f32> {
        let mut outcomes = Vec::new();
        for batch in self.folder.batches(round).take(CALIBRATING_BATCHES) {
            for game in self.folder.games(batch)?.iter().filter(|game| game.is_played_out) {
                // A score says nothing of a result that a later random move has brought about.
                let searched = game.turns.iter().rev().skip_while(|turn| turn.is_final);
                let leads = searched.take_while(|turn| !turn.is_final).filter_map(|turn| turn.lead);
                outcomes.extend(leads.filter_map(|lead| Some((lead, f32::from(game.result?) / 2.0))));
            }
        }
        let error = |unit: f32| {
            outcomes.iter().map(|(lead, result)| f64::from(expectation(*lead, unit) - result).powi(2)).sum::<f64>()
        };
        let errors = (5..=50).map(|tenths| tenths as f32 / 10.0).map(|unit| (error(unit), unit));
        Ok(errors.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(1.0, |(_, unit)| unit))
    }

    /// What `describe` makes of each quiet position of a batch, with a blend of the later scores and the result.
    pub fn samples<T>(
        &self,
        batch: Batch,
        logits_per_man: f32,
        describe: impl Fn(&Board) -> Result<T>,
    ) -> Result<Vec<(T, f32)>> {
        let (mut board, mut samples) = (Board::new(self.variant)?, Vec::new());
        for game in self.folder.games(batch)? {
            let mut label = game.result.map(|half_points| f32::from(half_points) / 2.0);
            for (described, turn) in replay(&game, &mut board, &describe)?.into_iter().zip(&game.turns).rev() {
                let Some(own) = turn.lead.map(|lead| expectation(lead, logits_per_man)) else { continue };
                let later = label.filter(|_| !turn.is_final).map_or(own, |later| 0.5 + DISCOUNT * (later - 0.5));
                let label = *label.insert(LAMBDA * later + (1.0 - LAMBDA) * own);
                samples.extend(described.map(|described| (described, label)));
            }
        }
        Ok(samples)
    }
}

/// For each turn of `game`, what `describe` makes of the position before it, if that is quiet and has a lead.
fn replay<T>(game: &Game, board: &mut Board, describe: impl Fn(&Board) -> Result<T>) -> Result<Vec<Option<T>>> {
    board.reset();
    let mut all = Vec::new();
    for turn in &game.turns {
        let played = sorted_moves(board)?.get(usize::from(turn.choice)).copied();
        let played =
            played.ok_or_else(|| Error::new(ErrorKind::CorruptFile, "a stored game is not of this variant"))?;
        all.push((turn.lead.is_some() && !played.is_capture()).then(|| describe(board)).transpose()?);
        board.play(&played)?;
    }
    Ok(all)
}
