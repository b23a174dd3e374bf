//! Go: the library against known counts and brute force, and the commands.

mod border_states;
mod brute_force;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod budgets;
#[cfg(feature = "capi")]
mod capi;
#[cfg(feature = "cli")]
mod checkpoints;
mod colours;
#[cfg(feature = "cli")]
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod diagrams;
mod fixed_points;
mod known_counts;
mod long_boards;
#[cfg(all(feature = "cli", feature = "mpi", unix))]
mod mpi;
mod other_formats;
mod released_checkpoints;
mod sampling;
mod sgf;
mod short_primes;
mod tables;

use boardcount::Size;
use boardcount::go::Board;

fn open_board(width: usize, height: usize) -> Board {
    Board::new(Size::new(width, height)).unwrap()
}

/// Every size and count in the data files. Their last columns name the sources.
fn known_counts() -> impl Iterator<Item = (Size, String)> {
    ["go/legal-published.tsv", "go/legal-generated.tsv"]
        .into_iter()
        .flat_map(common::table)
        .map(|row| (Size::new(row["width"].parse().unwrap(), row["height"].parse().unwrap()), row["legal"].clone()))
}

fn known_count(width: usize, height: usize) -> String {
    known_counts().find(|(size, _)| *size == Size::new(width, height)).unwrap().1
}
