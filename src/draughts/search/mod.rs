//! Choosing a move: alpha-beta search with a trained evaluation, for every variant and board.
//!
//! Start from an [`Engine`]. [`Weights`] and [`Evaluation`] serve those who train their own.

mod alphabeta;
mod analysis;
mod budget;
mod deepening;
mod engine;
mod evaluation;
mod history;
mod limits;
mod ordering;
mod quiescence;
mod request;
mod score;
mod shared;
mod table;
mod worker;

pub use analysis::Analysis;
pub use engine::Engine;
pub use evaluation::{Evaluation, Shape, Terms, Weights};
pub use limits::{Clock, Limits, Ponder};
pub use score::Score;
