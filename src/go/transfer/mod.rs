//! The transfer-matrix method, which is the main exact counter. `docs/go-method.md` explains it with examples.
//!
//! A component is filled with [letters](crate::go::problem::Letter) point by point. The *border* is the newest point of
//! each column, and its *state* is its letters together with how its marked stones are connected behind it. Those
//! connections are non-crossing partitions, as in the transfer matrix of the Potts model (Blöte and Nightingale, 1982),
//! and adding a point acts on them by the cups and caps of the Temperley-Lieb algebra. Each state has a *value*: the
//! signed number of ways to fill the points behind the border.
//!
//! Time is the states times the points times the primes, and each column multiplies the states by about 4.4.
//!
//! Each folder uses only those above it, and defines the words beside it.
//!
//! | Folder | Job | Words |
//! |---|---|---|
//! | `states` | The states, and their cups and caps | node, colour word, span, half row, class, bundle, polarity |
//! | `arithmetic` | Residues in SIMD lanes | modulus, pack, base extension |
//! | `memory` | Where the values are kept | plane, tile, deep |
//! | `plan` | The steps for a component, and what they will take | route, pass, kink, join, sweep, modulus batch |
//! | `workspace` | What the steps share | |
//! | `pass` | The step that moves the border on | leg, phase, program, register, lane batch |
//! | `meet_in_the_middle` | The step that joins two parts of a component | traversal |
//! | `run` | Taking the steps within the memory budget | schedule |

mod arithmetic;
mod meet_in_the_middle;
mod memory;
mod pass;
mod plan;
mod run;
mod states;
mod workspace;

pub(super) use arithmetic::Modulus;
pub(super) use memory::StateArray;
pub(super) use plan::{ModulusBatch, SweepPlan, rough_least_cost, rough_work};
pub(super) use run::{PreparedSweep, RowTotals, RunningSweep, Schedule};
