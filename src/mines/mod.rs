//! Minesweeper: exact probabilities, the reasons behind them, and the best move.
//!
//! A *layout* places all the board's mines on covered cells so that every number is right. All layouts are equally
//! likely, and every answer here is a count of them. Cells are `(x, y)`, from 0 at the top left.
//!
//! ```
//! use boardcount::{Control, mines};
//!
//! let board: mines::Board = "4x2x2\nH2HH\nHHHH".parse()?;
//! let solution = mines::solve(&board, &Control::new())?;
//! assert_eq!(solution.layouts(&Control::new())?, 10u32.into());
//! assert_eq!(solution.probability((3, 0)), Some(0.0));
//! assert_eq!(mines::advise(&board, &Control::new())?.safe_cells, [(3, 0), (3, 1)]);
//! # Ok::<(), boardcount::Error>(())
//! ```
//!
//! Counting is hard in general. Each call that takes a [`Control`](crate::Control) fails when it passes the memory
//! budget or the time limit, which is [`DEFAULT_TIME_LIMIT`] unless one is set. It never approximates.

mod advice;
mod board;
mod conflict;
mod count;
mod explain;
mod field;
mod game;
mod generate;
mod heat_map;
mod meter;
mod patterns;
mod play;
mod solution;
mod symbols;
mod text;
mod wording;

pub use advice::{Advice, Ground, advise};
pub use board::{Board, Cell, Point};
pub use explain::{CellOdds, Combination, Configuration, Explanation, MineCountRow, RegionReport};
pub use game::{Game, Start};
pub use generate::{Puzzle, generate};
pub use heat_map::{Shade, cell_label};
pub use meter::DEFAULT_TIME_LIMIT;
pub use patterns::{LinkedSet, Links};
pub use play::{Record, play};
pub use solution::{Claim, MineCounts, Solution, solve};
pub use wording::{Percent, Points};
