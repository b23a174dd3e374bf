//! Choosing the variant in which a game is replayed.

use itertools::Itertools;

use super::record::GameRecord;
use super::tags::{variant_of, with_usual_naming};
use crate::draughts::game::Game;
use crate::draughts::notation::{GameText, Keep, Replay};
use crate::draughts::variant::Variant;
use crate::{Control, Error, Result};

/// The most variants that are kept compiled.
const MOST_KEPT: usize = 40;

/// Replays games in the variant that the caller gave, or that their tags name, or else in international draughts.
pub(super) struct VariantChooser {
    given: Option<Variant>,
    control: Control<'static>,
    /// The start of each variant that was used lately.
    starts: Vec<Game>,
}

impl VariantChooser {
    pub(super) fn new(given: Option<Variant>, control: Control<'static>) -> Self {
        Self { given, control, starts: Vec::new() }
    }

    /// The record of `source`, a game of `text`. It takes the tags out of `source` if it succeeds.
    pub(super) fn replay(&mut self, text: &[u8], source: &mut GameText) -> Result<GameRecord> {
        let mut record = match self.given.map_or_else(|| variant_of(&source.tags), |given| Ok(Some(given)))? {
            Some(variant) => self.replay_in(variant, text, source).or_else(|error| {
                // Some programs write a GameType whose numbering is not the one that their moves use.
                let usual = with_usual_naming(variant);
                let may_retry = self.given.is_none() && usual != variant;
                may_retry.then(|| self.replay_in(usual, text, source).ok()).flatten().ok_or(error)
            }),
            None => {
                self.replay_in(Variant::default(), text, source).map_err(|error| self.suggesting(error, text, source))
            }
        }?;
        record.tags = std::mem::take(&mut source.tags);
        record.keep_conflicting_result();
        Ok(record)
    }

    fn replay_in(&mut self, variant: Variant, text: &[u8], source: &GameText) -> Result<GameRecord> {
        Replay::run(text, source, self.start_of(variant)?, 0, Keep::Items).map(GameRecord::of_replay)
    }

    fn start_of(&mut self, variant: Variant) -> Result<Game> {
        if let Some(start) = self.starts.iter().find(|start| *start.variant() == variant) {
            return Ok(start.clone());
        }
        self.starts.truncate(MOST_KEPT - 1);
        self.starts.insert(0, Game { control: self.control.clone(), ..Game::new(variant, 0)? });
        Ok(self.starts[0].clone())
    }

    /// Adds to the refusal of a game whose tags name no variant the variants in which it is legal.
    fn suggesting(&mut self, error: Error, text: &[u8], source: &GameText) -> Error {
        if error.is_over_budget() || source.fault.is_some() {
            return error;
        }
        let mut fitting = Variant::all().skip(1).filter(|variant| self.replay_in(*variant, text, source).is_ok());
        match fitting.by_ref().map(|variant| variant.name).join(", ").as_str() {
            "" => error,
            names => {
                let advice = format!("no tag names its variant, and it is legal in {names}: give the option `variant`");
                Error::new(error.kind(), format!("{error}; {advice}"))
                    .with_offset(error.offset().unwrap_or(source.range.start))
            }
        }
    }
}
