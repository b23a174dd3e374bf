//! Choosing a move: alpha-beta search with a trained evaluation, for every variant and board.
//!
//! Start from an [`Engine`], or from [`annotate`] for a game and [`solve`] for a problem. [`Weights`], [`Evaluation`],
//! [`Trainer`] and [`NetworkTrainer`] serve those who train their own weights.

// The design, from the outside in: `engine` prepares a search and `lazy_smp` runs it on its threads. Each thread is a
// `worker` that runs `deepening` at the root, `alphabeta` below it and `quiescence` beyond the horizon. `ordering`
// sorts moves by their `history`, `selectivity` shortens unpromising lines, `transposition` remembers results, and
// `endgame_play` brings in the endgame tables. Between its iterations, the first thread looks for a forced win by
// `proof_numbers`.
mod alphabeta;
mod annotation;
mod book;
mod deepening;
mod endgame_play;
mod engine;
mod evaluation;
mod history;
mod lazy_smp;
mod limits;
mod noise;
mod ordering;
mod proof_numbers;
mod quiescence;
mod repetition;
mod result;
mod root_lines;
mod score;
mod selectivity;
mod shared;
mod solver;
mod time_manager;
mod transposition;
mod worker;

pub use annotation::{AnnotateOptions, annotate, find_mistakes};
pub use engine::Engine;
pub use evaluation::{Evaluation, Features, NetworkInput, NetworkTrainer, Patterns, Trainer, Weights};
pub use limits::{Clock, Limits, Ponder};
pub use result::{Line, SearchResult};
pub use score::Score;
pub use solver::{MAX_SOLVE_PLIES, solve};
