//! Carrying out a plan: within the memory budget, lap by lap and step by step.

mod checkpoint;
mod journal;
mod prepared;
mod runner;
mod schedule;

pub(super) use journal::Journal;
pub(super) use runner::Glued;
pub(super) use schedule::{Cost, Schedule, add_up, announce};
