//! Draughts endgame tables.

#[cfg(feature = "capi")]
mod capi;
#[cfg(feature = "cli")]
mod cli;
#[path = "../common/mod.rs"]
mod common;
mod compressed;
mod draw_rules;
mod files;
mod known;
mod limits;
mod oracle;
mod released;
mod successors;

use std::fs;
use std::path::Path;

use boardcount::Control;
use boardcount::draughts::endgame::{Material, Report, Tables, Value};
use boardcount::draughts::{Board, Colour, Outcome, Piece, Variant};
use itertools::Itertools;

fn variant(name: &str, size: &str) -> Variant {
    name.parse::<Variant>().unwrap().with_size(size.parse().unwrap())
}

fn build(tables: &Tables, variant: Variant, material: &str) -> Report {
    tables.build(variant, material.parse().unwrap(), &Control::new()).unwrap()
}

/// The value of `fen`, with its tables built on demand.
fn value(tables: &Tables, variant: Variant, fen: &str) -> Value {
    tables.probe(&Board::from_fen(variant, fen).unwrap(), &Control::new()).unwrap().value
}

/// The name and the bytes of each file, sorted by name.
fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).sorted().collect()
}

fn pieces_of(material: Material) -> Vec<Piece> {
    let kinds = itertools::iproduct!([Colour::White, Colour::Black], [false, true]);
    let count = |colour, is_king| if is_king { material.kings(colour) } else { material.men(colour) };
    kinds.flat_map(|(colour, is_king)| vec![Piece { colour, is_king }; count(colour, is_king)]).collect()
}

/// The value of a position without moves.
fn final_value(board: &Board) -> Value {
    if board.outcome() == Some(Outcome::Win(board.mover())) { Value::Win(0) } else { Value::Loss(0) }
}
