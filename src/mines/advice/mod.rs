//! Chooses a move: a safe cell, else a guess that cannot be avoided, else the guess that best wins the game.
//!
//! The stages and the terms follow David Hill's Java solver. A cell's *risk* is its chance of being a mine, and its
//! *safety* the chance that it is not. A cell is *dead* if it can show only one number, so that opening it teaches
//! nothing, and *living* otherwise. Searches are limited by a count of work, not by time, so the advice is the same on
//! every machine.

mod adviser;
mod endgame;
mod evaluation;
mod first_look;
pub(super) mod inputs;
pub(super) mod lookahead;
pub(super) mod network;
mod pseudo_fifty_fifty;
mod ranking;
mod reason;
mod second_look;

use std::fmt::{self, Display};

use super::board::Board;
use super::budget::run_job;
use super::count::ModelCounter;
use super::solution::Solution;
use super::view::View;
use super::wording::{CellList, Percent};
use crate::error::bail;
use crate::runtime::Meter;
use crate::{Control, Coordinates, Result};
use adviser::Guess;
pub(super) use adviser::{Adviser, Rationale};
use first_look::ScoredGuess;
pub use ranking::{Candidate, Ranking, rank};
pub(super) use second_look::Prospect;

/// What advice rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// The cell is safe.
    Safe,
    /// The risk must be run sooner or later, and no other move does better.
    Unavoidable,
    /// A search of all play over all layouts found no better move.
    Exhaustive,
    /// The best estimate after looking at each number that the likelier cells could show.
    Lookahead,
    /// The safest cell, as the position is too large to look ahead.
    Safest,
}

/// The move to make. It prints as a sentence or two.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The cell to open.
    pub cell: Coordinates,
    /// The chance that it is safe; exactly 1 only if that is certain.
    pub safety: f64,
    /// All safe cells, in reading order. Empty if the move is a guess.
    pub safe_cells: Vec<Coordinates>,
    /// What the choice rests on.
    pub ground: Ground,
    /// The chance of winning the game, where the ground is [`Ground::Exhaustive`].
    pub win_chance: Option<f64>,
    /// The reason, in a sentence or two.
    pub reason: String,
}

impl Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.safe_cells.is_empty() {
            write!(f, "Guess {}, which is {} safe.\n{}", CellList(&[self.cell]), Percent(self.safety), self.reason)
        } else {
            write!(f, "Open {}: safe in every layout.", CellList(&self.safe_cells))
        }
    }
}

/// Finds the best move on `board`. It fails if the position is impossible, or if the game is won.
pub fn advise(board: &Board, control: &Control) -> Result<Advice> {
    run_job(control, "choosing a move", 0, |meter| {
        advice_for(&mut Solution::of(board, meter)?, &mut Adviser::default(), meter)
    })
}

/// [`advise`] as part of a larger job. If the move is a guess, it leaves all certain mines settled in `solution`.
pub(super) fn advice_for(solution: &mut Solution, adviser: &mut Adviser, meter: &mut Meter) -> Result<Advice> {
    let safe_cells = solution.safe_cells();
    if !safe_cells.is_empty() {
        return Ok(safe_advice(safe_cells));
    }
    let Solution { view, counter, .. } = solution;
    if counter.settle_certain(view) {
        counter.count(view, meter)?.expect("certain cells leave the same layouts");
    }
    if view.unknown == 0 {
        bail!(Illegal, "the game is won: every covered cell is a mine");
    }
    let guess = adviser.guess(counter, view, meter)?;
    Ok(guess_advice(&guess, counter, view))
}

fn safe_advice(safe_cells: Vec<Coordinates>) -> Advice {
    let reason = match safe_cells.len() {
        1 => "It is safe in every layout.".into(),
        count => format!("It is one of {count} cells that are safe in every layout."),
    };
    Advice { cell: safe_cells[0], safety: 1.0, safe_cells, ground: Ground::Safe, win_chance: None, reason }
}

fn guess_advice(guess: &Guess, counter: &ModelCounter, view: &View) -> Advice {
    let (ground, win_chance) = match guess.rationale {
        Rationale::FiftyFifty(_) | Rationale::PseudoFiftyFifty(_) | Rationale::Enclosed(_) => {
            (Ground::Unavoidable, None)
        }
        Rationale::Endgame(best_play) => (Ground::Exhaustive, Some(best_play.win_chance())),
        Rationale::SelectiveEndgame(_) | Rationale::Lookahead(ScoredGuess { progress: Some(_), .. }) => {
            (Ground::Lookahead, None)
        }
        Rationale::Lookahead(_) => (Ground::Safest, None),
    };
    Advice {
        cell: view.coordinates(guess.cell),
        safety: counter.odds_at(view, guess.cell).safety(),
        safe_cells: Vec::new(),
        ground,
        win_chance,
        reason: reason::for_guess(guess, counter, view),
    }
}
