//! Makes many boards that need no guess, each with its grade.

use super::generate::{Puzzle, explain_timeout, find_puzzle};
use super::grade::grade_within;
use super::hidden_board::HiddenBoard;
use super::rules::Game;
use crate::mines::board::{Cell, check_size};
use crate::mines::budget::ALLOCATION_OVERHEAD;
use crate::mines::proof::Difficulty;
use crate::random::Rng;
use crate::runtime::{Job, Meter};
use crate::{Control, Coordinates, Result};

/// Which boards to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GenerateOptions {
    /// Where the player clicks first; by default in the middle.
    pub first_click: Option<Coordinates>,
    /// The hardest reasoning that each board must need; by default any.
    pub difficulty: Option<Difficulty>,
    /// How many boards; by default 1.
    pub boards: usize,
    /// The seed of the first board, from which those of the others follow.
    pub seed: u64,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self { first_click: None, difficulty: None, boards: 1, seed: 0 }
    }
}

/// One board of a series.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedPuzzle {
    /// The layout and its first click.
    pub puzzle: Puzzle,
    /// The hardest reasoning that it needs, as [`grade`](super::grade) gives it.
    pub difficulty: Difficulty,
    /// The seed with which it is the first board of a series.
    pub seed: u64,
}

/// Makes boards that need no guess. With no difficulty, each is what [`generate`](super::generate) makes from its seed.
///
/// If the search finds no board of exactly the difficulty that is asked for, it fails with
/// [`Failed`](crate::ErrorKind::Failed). The result does not depend on the number of threads.
///
/// ```
/// use boardcount::{Control, mines::{self, Difficulty, GenerateOptions}};
/// let options = GenerateOptions { difficulty: Some(Difficulty::Chain), boards: 3, ..GenerateOptions::default() };
/// let boards = mines::generate_series(&"intermediate".parse()?, &options, &Control::new())?;
/// assert!(boards.len() == 3 && boards.iter().all(|board| board.difficulty == Difficulty::Chain));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn generate_series(game: &Game, options: &GenerateOptions, control: &Control) -> Result<Vec<GradedPuzzle>> {
    check_size(game.size)?;
    let job = Job::new(control);
    job.stage("making boards", options.boards as u64);
    // The list of results is copied while it is gathered from the threads.
    let bytes = 4 * size_of::<GradedPuzzle>() + ALLOCATION_OVERHEAD + size_of::<Cell>() * game.size.area();
    let mut results = Meter::new(&job, "the series of boards");
    results.hold(bytes.saturating_mul(options.boards))?;
    job.map_tasks(HiddenBoard::affordable_threads(game, &job), 0..options.boards as u64, |index| {
        let (meter, seed) = (&mut Meter::new(&job, "the board"), seed_of(options.seed, index));
        let puzzle = find_puzzle(game, options.first_click, options.difficulty, seed, meter);
        // The time limit is the fault of the search only if it has not found even the first board.
        let puzzle = puzzle
            .map_err(|error| if index == 0 { explain_timeout(error, game, options.difficulty) } else { error })?;
        meter.release(meter.held());
        let difficulty = match options.difficulty {
            Some(difficulty) => difficulty,
            None => grade_within(&puzzle.layout, puzzle.first_click, meter)?.difficulty,
        };
        job.advance(1).map(|()| GradedPuzzle { puzzle, difficulty, seed })
    })
}

/// The seed of board `index`. Later seeds are drawn at random, so that series with neighbouring seeds share no board,
/// and fit in a double, so that any reader of JSON keeps them.
fn seed_of(first_seed: u64, index: u64) -> u64 {
    if index == 0 {
        first_seed
    } else {
        Rng::for_item(first_seed, index).next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS)
    }
}
