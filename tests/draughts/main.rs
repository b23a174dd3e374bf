//! Draughts: rules, notation, layouts, perft and the bug finder.

#[path = "../common/mod.rs"]
mod common;

mod batches;
mod bitboards;
mod checkpoints;
mod cli;
mod generated;
mod known_counts;
mod layouts;
mod limits;
#[cfg(all(feature = "mpi", target_os = "linux"))]
mod mpi;
mod notation;
mod oracle;
mod outcomes;
mod pdn_reading;
mod pdn_writing;
mod positions;
mod properties;
mod verify;

use boardcount::draughts::{Board, Duplicates, PerftOptions};
use boardcount::{BigUint, Bytes, Control};

fn board(variant: &str, fen: &str) -> Board {
    Board::from_fen(variant.parse().unwrap(), fen).unwrap()
}

/// The count with no table, on one thread.
fn plain_perft(board: &Board, depth: u32, duplicates: Duplicates) -> BigUint {
    board
        .perft(
            depth,
            &PerftOptions { duplicates, table: Some(Bytes(0)), checkpoint: None },
            &Control::new().with_threads(1),
        )
        .unwrap()
}
