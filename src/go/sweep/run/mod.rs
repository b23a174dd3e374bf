//! Carrying out a plan: within the memory budget, lap by lap and step by step.

mod checkpoint;
mod cost;
mod journal;
mod prepared;
mod runner;
mod schedule;

pub use cost::{Cost, add_up, announce};
pub use journal::Journal;
pub use runner::Glued;
pub use schedule::Schedule;
