//! The exact counter: a border sweeps over the board, carrying a number for each state that it can be in.
//!
//! `docs/go-method.md` explains the method and gives the order in which to read these files.

mod array;
mod checkpoint;
mod extension;
mod glue;
mod graph;
mod half;
mod interner;
mod kernel;
mod lanes;
mod layout;
mod letter;
mod modular;
mod partition;
mod pass;
mod piece;
mod plan;
mod polynomial;
mod prepared;
mod program;
mod region;
mod route;
mod rows;
mod runner;
mod schedule;
mod scratch;
mod seam;
mod shares;
mod tables;
mod tally;
mod total;
mod transfer;
mod walk;
mod word;
mod workers;

pub(super) use polynomial::count_by_empty_points;
pub(super) use shares::occupancy;
pub(super) use total::{count, forecast};
