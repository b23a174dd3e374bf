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
//! A position with no mine total, or one that is cut out of a larger board, goes to [`deduce`].
//!
//! Counting is hard in general. Each call that takes a [`Control`](crate::Control) fails when it passes the memory
//! budget or the time limit, which is [`DEFAULT_TIME_LIMIT`] unless one is set. It never approximates.

// Each module uses only the modules in the paragraphs above its own.
mod board;
mod budget;

mod text;
mod view;
mod wording;

mod count;

mod proof;

mod solution;

mod advice;
mod deduction;

mod constraints;
mod hint;

mod picture;

mod game;

mod replay;
pub mod training;

pub use advice::{Advice, Candidate, Ground, Ranking, advise, rank};
pub use board::{Board, Cell};
pub use budget::DEFAULT_TIME_LIMIT;
pub use constraints::{ConstraintOdds, Constraints};
pub use deduction::{DeduceOptions, Deduction, Edges, deduce};
pub use game::{
    ForcedGuess, Game, GenerateOptions, Grade, GradedPuzzle, Minefield, Puzzle, Record, Start, State, generate,
    generate_series, grade, play,
};
pub use hint::{Hint, HintOptions, hint};
pub use picture::GridStyle;
pub use proof::{Difficulty, Proof};
pub use replay::{LayoutFormat, Replay, Review, ReviewOptions, ReviewedClick, Verdict, review};
pub use solution::{
    CellOdds, CellReport, Claim, Combination, Configuration, Explanation, Finding, JointOdds, LinkedSet, Links,
    MineCountRow, MineCounts, Patterns, RegionReport, Solution, solve,
};
pub use text::{Format, ReadOptions, Symbols};
