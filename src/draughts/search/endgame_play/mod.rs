//! Playing from endgame tables.
//!
//! Tables of results and of conversion distances know the draw rules, and come first (`by_results`).
//!
//! Distance tables do not. A draw rule can only turn a win into a draw, or make it take longer. So a table's draw is
//! certain, and its distance to win is a lower bound. The engine trusts a table's win only once `prover` has shown that
//! it can be forced under the rules. `root` chooses the move when the tables have the position on the board, and
//! `interior` scores the positions that a search reaches.

mod by_results;
mod interior;
mod prover;
mod records;
mod root;

pub(super) use prover::WinProver;
pub(super) use records::ProofRecords;
