//! The main exact counter: a border sweeps over the board, carrying a number for each state that it can be in.
//!
//! Time is the states times the points times the primes, and each column multiplies the states by about 4.4.
//! `docs/go-method.md` explains the method. Each part uses only those above it:
//!
//! | Part | Job |
//! |---|---|
//! | `states` | What a border can be, and what a step does to that |
//! | `arithmetic` | Residues in SIMD lanes |
//! | `memory` | Where the values are |
//! | `plan` | The regions of a board, the route through each, and what it will take |
//! | `workspace` | What the steps of a route share |
//! | `pass`, `glue` | The two kinds of step: moving the border on, and joining two parts of the board |
//! | `run` | Taking the steps within the memory budget, and saving them |

mod arithmetic;
mod glue;
mod memory;
mod pass;
mod plan;
mod run;
mod states;
mod workspace;

pub(super) use arithmetic::Channel;
pub(super) use plan::{Division, Placement, Plan, Region};
pub(super) use run::{Cost, Glued, Journal, Schedule, add_up, announce};
pub(super) use states::{Alphabet, Letter, count_patterns};
