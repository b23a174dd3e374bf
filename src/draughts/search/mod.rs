//! Choosing a move: alpha-beta search with a trained evaluation, for every variant and board.
//!
//! Start from an [`Engine`]. [`Weights`] and [`Evaluation`] serve those who train their own.

mod alphabeta;
mod deepening;
mod engine;
mod evaluation;
mod history;
mod limits;
mod quiescence;
mod score;
mod table;
mod worker;

pub use engine::{Analysis, Engine};
pub use evaluation::{Evaluation, Shape, Terms, Weights};
pub use limits::{Clock, Limits, Ponder};
pub use score::Score;
