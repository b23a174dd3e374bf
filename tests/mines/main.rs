//! Minesweeper tests.

#[path = "../common/mod.rs"]
mod common;
mod corpus;
