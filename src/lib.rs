//! Exact counting on game boards.
//!
//! - [`draughts`]: legal moves, perft, search and endgame values, for every rule variant on any board.
//! - [`go`]: how many positions are legal on a board.
//! - [`mines`]: the probability of a mine in each cell of a Minesweeper position, and what to click.
//!
//! Every long job takes a [`Control`], which sets its threads and budgets, reports its progress and can cancel it.

#![cfg_attr(test, allow(dead_code, unused_imports))]

// The exports reach all of the library. Without them, the build for the few unit tests takes a fraction of the time.
mod adamw;
#[cfg(all(feature = "capi", not(test)))]
pub mod capi;
pub mod draughts;
mod error;
pub mod go;
pub mod mines;
pub mod protocol;
mod random;
mod runtime;
mod size;
mod svg;

pub use error::{Error, ErrorKind, Result};
pub use num_bigint::{BigInt, BigUint};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use runtime::set_clock;
pub use runtime::{Bytes, CancelToken, Cluster, Control, Progress, SimdLevel};
pub use size::{Coordinates, Size};

/// The version of this library.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The manual's Rust example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/install.md")]
struct Manual;
