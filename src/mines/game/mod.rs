//! Whole games: their rules, playing them by hand, by the advice or by logic, and making boards that need no guess.

mod generate;
mod grade;
mod hidden_board;
pub(super) mod layout;
mod logic;
mod minefield;
mod plant;
mod play;
mod repair;
mod rules;
mod series;

pub use generate::{Puzzle, generate};
pub use grade::{ForcedGuess, Grade, grade};
pub(super) use hidden_board::HiddenBoard;
pub use minefield::{Minefield, State};
pub use play::{Record, play};
pub use rules::{Game, Start};
pub use series::{GenerateOptions, GradedPuzzle, generate_series};
