//! Makes layouts that can be cleared without a guess.
//!
//! The method is local search, as in the Mines of Simon Tatham's Portable Puzzle Collection. A random deal is played by
//! logic alone. Wherever that gets stuck a mine is moved ([`super::repair`]), and play goes on. A move can undermine an
//! earlier deduction, so the game is played again from the first click until it needs no repair.
//!
//! For a given difficulty, play stops short of harder reasoning, and a deal that turns out easier is thrown away. The
//! rarest kinds of reasoning are put in on purpose ([`super::plant`]).

use std::fmt::{self, Display};

use super::hidden_board::HiddenBoard;
use super::logic::Logic;
use super::plant::plant_opening;
use super::repair::{Repairer, Spread};
use super::rules::Game;
use crate::error::error;
use crate::mines::board::{Board, Cell};
use crate::mines::budget::run_job;
use crate::mines::proof::Difficulty;
use crate::mines::text::write_grid;
use crate::random::Rng;
use crate::runtime::Meter;
use crate::{Control, Coordinates, Error, ErrorKind, Result};

/// The work after which the search gives up, unless the caller set a time limit. It takes a few seconds.
const WORK_LIMIT: u64 = 2_000_000_000;
/// Large boards get this much more work for each cell, or they would get too few repairs.
const WORK_LIMIT_PER_CELL: u64 = 5000;
/// The work of a round of repairs, apart from the counting and a pass over the board.
const ROUND_WORK: usize = 4000;
/// A deal is given up after this many rounds of repairs for each cell.
const ROUNDS_PER_CELL: usize = 20;
/// After this many deals, only one in this many gets a planted opening, for which the board may have no room.
const PLANTED_DEALS: usize = 32;
/// Repairs spare a planted opening for only this many rounds, since it may itself be what needs a guess.
const SPARING_ROUNDS: usize = 16;
/// After this many deals, or most of its work, the search stops insisting on an even spread, which may not exist.
const EVEN_DEALS: usize = 8;
/// On more crowded boards, an even spread takes too long to find, and the mines are left to gather at the far edges.
const HIGHEST_EVEN_DENSITY: f64 = 0.375;
/// On a narrower board, a mine is either a wall or a 50/50, so all mines must lie at the ends.
const NARROWEST_EVEN_SIDE: usize = 3;

/// A layout that logic alone clears from its first click.
///
/// It prints as `.mine` text with only that click revealed, in the letters with which Hill's Java solver saves a game:
/// `m` for a hidden mine and `h` for any other covered cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Where to click first.
    pub first_click: Coordinates,
    /// The whole layout: each cell is a [`Cell::Mine`] or shows its number.
    pub layout: Board,
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, &self.layout, |place, cell| match cell {
            Cell::Revealed(number) if place == self.first_click => char::from(b'0' + number),
            Cell::Mine => 'm',
            _ => 'h',
        })
    }
}

/// Finds a layout that needs no guess after `first_click`, which defaults to the middle of the board.
///
/// Up to a density of 3 in 8, each row and column gets its fair share of the mines on average. Each result has been
/// played through from the start. If the search finds none, it fails with [`Failed`](ErrorKind::Failed).
pub fn generate(game: &Game, first_click: Option<Coordinates>, seed: u64, control: &Control) -> Result<Puzzle> {
    run_job(control, "looking for a board", 0, |meter| find_puzzle(game, first_click, None, seed, meter))
        .map_err(|error| explain_timeout(error, game, None))
}

/// [`generate`] as part of a larger job, for a board of exactly `difficulty` if that is given.
pub(super) fn find_puzzle(
    game: &Game,
    first_click: Option<Coordinates>,
    difficulty: Option<Difficulty>,
    seed: u64,
    meter: &mut Meter,
) -> Result<Puzzle> {
    let first_click = first_click.unwrap_or((game.size.width / 2, game.size.height / 2));
    let work_limit = if meter.job().control().time_limit().is_some() { u64::MAX } else { default_work_limit(game) };
    let mut search = Search {
        hidden: HiddenBoard::new(game, first_click, meter)?,
        repairer: Repairer::new(game.size, first_click, meter)?,
        rng: Rng::for_item(seed, 0),
        logic: Logic::default(),
        difficulty,
    };
    if !search.run(game, work_limit, meter)? {
        return Err(not_found(game, difficulty));
    }
    let cells = search.hidden.view.cells().map(|cell| search.hidden.number(cell).map_or(Cell::Mine, Cell::Revealed));
    Ok(Puzzle { first_click, layout: Board::from_cells(game.size, game.mines, cells.collect())? })
}

fn not_found(game: &Game, difficulty: Option<Difficulty>) -> Error {
    match difficulty {
        None => error!(Failed, "found no {game} board that needs no guess: allow more time or fewer mines"),
        Some(level) => error!(
            Failed,
            "found no {game} board of difficulty {level} that needs no guess: allow more time, or change the board"
        ),
    }
}

/// `error`, unless it only says that the search ran out of time.
pub(super) fn explain_timeout(error: Error, game: &Game, difficulty: Option<Difficulty>) -> Error {
    if error.kind() == ErrorKind::OutOfTime { not_found(game, difficulty) } else { error }
}

fn default_work_limit(game: &Game) -> u64 {
    WORK_LIMIT + WORK_LIMIT_PER_CELL * game.size.area().min(Board::MAX_CELLS) as u64
}

/// How the repairs of one deal ended.
enum Outcome {
    Found,
    /// The layout needs no guess, but also no reasoning of the difficulty that is asked for.
    TooEasy,
    GivenUp,
}

struct Search {
    hidden: HiddenBoard,
    repairer: Repairer,
    rng: Rng,
    logic: Logic,
    difficulty: Option<Difficulty>,
}

impl Search {
    /// Returns whether it found a layout, which is then the hidden one.
    fn run(&mut self, game: &Game, work_limit: u64, meter: &mut Meter) -> Result<bool> {
        let can_be_even = game.mines as f64 <= HIGHEST_EVEN_DENSITY * game.size.area() as f64
            && game.size.width.min(game.size.height) >= NARROWEST_EVEN_SIDE;
        let (mut deals, mut given_up, even_work_limit) = (0, 0, default_work_limit(game) / 4 * 3);
        while meter.spent() < work_limit {
            let is_even = can_be_even && given_up < EVEN_DEALS && meter.spent() < even_work_limit;
            let (spread, deal_work_limit) =
                if is_even { (Spread::Even, even_work_limit) } else { (Spread::Any, work_limit) };
            self.hidden.deal(&mut self.rng);
            self.repairer.start_deal(spread);
            deals += 1;
            if let Some(wanted @ (Difficulty::Chain | Difficulty::Cases)) = self.difficulty
                && (deals <= PLANTED_DEALS || deals % PLANTED_DEALS == 0)
            {
                plant_opening(wanted, &mut self.hidden, &mut self.repairer, &mut self.logic, &mut self.rng, meter)?;
            }
            match self.repair_deal(deal_work_limit, meter)? {
                Outcome::Found => return Ok(true),
                Outcome::TooEasy => {}
                Outcome::GivenUp => given_up += 1,
            }
        }
        Ok(false)
    }

    /// Repairs the hidden layout until it needs no guess, and no reasoning above the difficulty.
    fn repair_deal(&mut self, work_limit: u64, meter: &mut Meter) -> Result<Outcome> {
        let Self { hidden, repairer, rng, logic, difficulty } = self;
        let area = hidden.view.width * hidden.view.height;
        let mut was_repaired = false;
        logic.begin(hidden);
        for round in 0..ROUNDS_PER_CELL * area {
            repairer.spared.take_if(|_| round == SPARING_ROUNDS);
            if meter.spent() >= work_limit {
                break;
            }
            meter.spend(ROUND_WORK + area)?;
            let is_won = match *difficulty {
                None => hidden.open_safe_cells(meter)?,
                Some(limit) => logic.play(hidden, limit, meter)?,
            };
            let lacking = difficulty.filter(|&wanted| logic.hardest() < wanted);
            if !is_won {
                was_repaired = true;
                repairer.unblock(hidden, difficulty.is_none_or(|limit| limit == Difficulty::Total), rng, meter)?;
            } else if lacking.is_some() {
                return Ok(Outcome::TooEasy);
            } else if repairer.even_out_narrow_board(hidden, rng, meter)? || was_repaired {
                logic.begin(hidden);
                was_repaired = false;
            } else {
                return Ok(Outcome::Found);
            }
        }
        Ok(Outcome::GivenUp)
    }
}
