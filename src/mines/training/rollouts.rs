//! Plays games by the advice, and at each guess plays out all of the shortlist.
//!
//! The guesses differ by well under one game in a hundred, so two things cut the noise. All are played on the same
//! layout, and the luck of the later guesses is taken out of each result.

use rustc_hash::FxHashMap;

use super::Samples;
use crate::mines::advice::lookahead::{Lookahead, best_prospect};
use crate::mines::advice::{Adviser, Prospect, Rationale};
use crate::mines::game::{Game, HiddenBoard};
use crate::mines::view::CellIndex;
use crate::random::Rng;
use crate::runtime::{Job, Meter};
use crate::{Control, Result};

/// About the chance of winning after a guess that was no mine. Any value leaves the results unbiased.
const USUAL_WIN_CHANCE: f64 = 0.55;
/// With fewer layouts the advice comes from a search, and the network has no say.
const FEWEST_LAYOUTS: f64 = 800.0;
/// This share of the guesses is either of the best two by their first looks, so that the games vary.
const EXPLORATION: f64 = 0.15;
/// Games begin much alike, so a position with fewer decided cells than this is sampled less often.
const OPENING_CELLS: f64 = 10.0;

impl Samples {
    /// The samples of `games` seeded games, on one thread.
    pub fn play(game: &Game, games: u64, seed: u64, control: &Control) -> Result<Self> {
        let job = Job::new(control);
        job.stage("playing out guesses", games);
        let mut meter = Meter::new(&job, "the game");
        let hidden = HiddenBoard::new(game, game.first_click(), &mut meter)?;
        let mut sampler = Sampler { hidden, adviser: Adviser::default(), results: FxHashMap::default(), meter };
        let (mut samples, mut lookahead) = (Self::default(), Lookahead::default());
        for index in 0..games {
            sampler.play(&mut lookahead, Rng::for_item(seed, index), &mut samples)?;
            job.advance(1)?;
        }
        Ok(samples)
    }
}

struct Sampler<'a> {
    hidden: HiddenBoard,
    adviser: Adviser,
    /// The results of the positions that have been played out on this layout, by their marks. Many rollouts converge.
    results: FxHashMap<Vec<u8>, f64>,
    meter: Meter<'a>,
}

impl Sampler<'_> {
    fn play(&mut self, lookahead: &mut Lookahead, mut rng: Rng, samples: &mut Samples) -> Result<()> {
        self.hidden.deal(&mut rng);
        self.hidden.begin();
        self.results.clear();
        while !self.hidden.open_safe_cells(&mut self.meter)? && self.hidden.counter.layouts.to_f64() >= FEWEST_LAYOUTS {
            let (HiddenBoard { view, counter, .. }, meter) = (&mut self.hidden, &mut self.meter);
            let mut guess = self.adviser.quick_guess(counter, view, meter)?;
            if let Rationale::Lookahead(_) = guess.rationale {
                let shortlist = lookahead.shortlist(counter, view, meter)?;
                let prospects = lookahead.prospects(&shortlist, counter, view, meter)?;
                let decided = view.width * view.height - view.unknown;
                if let Some(best) = best_prospect(&prospects) {
                    guess.cell = if rng.chance(EXPLORATION) { shortlist[rng.index(2)].cell } else { best.cell };
                    if rng.chance(decided as f64 / OPENING_CELLS) {
                        self.try_each(&prospects, samples)?;
                    }
                }
            }
            if !self.hidden.click(guess.cell) {
                break;
            }
        }
        Ok(())
    }

    /// Adds the position at hand to `samples`, and leaves its view as it was.
    fn try_each(&mut self, prospects: &[Prospect], samples: &mut Samples) -> Result<()> {
        let (view, mut trials) = (self.hidden.view.clone(), Vec::new());
        for prospect in prospects {
            let number = self.hidden.number(prospect.guess.cell);
            let shown = prospect.outcomes.iter().position(|outcome| outcome.number == number);
            let result = self.result_after(prospect.guess.cell)?.unwrap_or(0.0) / USUAL_WIN_CHANCE;
            trials.push((prospect, shown.expect("the layout shows a possible outcome"), result));
            self.hidden.view.clone_from(&view);
        }
        samples.push(&trials);
        Ok(())
    }

    /// Opens `cell`, and plays on by quick guesses. Returns an unbiased estimate of the chance of winning, or `None` if
    /// the cell is a mine.
    fn result_after(&mut self, cell: CellIndex) -> Result<Option<f64>> {
        if !self.hidden.click(cell) {
            return Ok(None);
        }
        if self.hidden.open_safe_cells(&mut self.meter)? {
            return Ok(Some(1.0));
        }
        let HiddenBoard { view, counter, .. } = &mut self.hidden;
        if let Some(&result) = self.results.get(&view.marks) {
            return Ok(Some(result));
        }
        let (marks, guess) = (view.marks.clone(), self.adviser.quick_guess(counter, view, &mut self.meter)?);
        let result = if let Rationale::Endgame(best_play) = guess.rationale {
            best_play.win_chance()
        } else {
            let expected = counter.odds_at(view, guess.cell).safe * USUAL_WIN_CHANCE;
            expected + self.result_after(guess.cell)?.map_or(0.0, |result| result - USUAL_WIN_CHANCE)
        };
        self.results.insert(marks, result);
        Ok(Some(result))
    }
}
