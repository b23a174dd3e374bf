//! Published and independently generated perft figures. Each row names its source.

use std::collections::HashMap;

use boardcount::draughts::{Board, Duplicates, PerftOptions, Variant};
use boardcount::{BigUint, Control, Size};

use crate::common::table;
use crate::{board, plain_perft};

struct Row {
    id: String,
    board: Board,
    depth: u32,
    duplicates: Duplicates,
    leaves: BigUint,
}

fn rows(leaves: std::ops::Range<u64>) -> impl Iterator<Item = Row> {
    let read = |row: HashMap<String, String>| {
        let size = Size::new(row["width"].parse().unwrap(), row["height"].parse().unwrap());
        let mut board = Board::new(row["variant"].parse::<Variant>().unwrap().with_size(size)).unwrap();
        if row["fen"] != "start" {
            board.set_fen(&row["fen"]).unwrap();
        }
        let duplicates = if row["duplicates"] == "keep" { Duplicates::Keep } else { Duplicates::Drop };
        Row {
            id: row["id"].clone(),
            board,
            depth: row["depth"].parse().unwrap(),
            duplicates,
            leaves: row["leaves"].parse().unwrap(),
        }
    };
    let all = ["draughts/perft-published.tsv", "draughts/perft-generated.tsv"].into_iter().flat_map(table).map(read);
    all.filter(move |row| u64::try_from(&row.leaves).is_ok_and(|count| leaves.contains(&count)))
}

fn check_with_a_table(leaves: std::ops::Range<u64>) {
    for row in rows(leaves) {
        let options = PerftOptions { duplicates: row.duplicates, table: None, checkpoint: None };
        assert_eq!(row.board.perft(row.depth, &options, &Control::new()).unwrap(), row.leaves, "{}", row.id);
    }
}

const QUICK: u64 = 500_000_000;

#[test]
fn rows_with_no_table() {
    let mut checked = 0;
    for row in rows(0..30_000_000) {
        assert_eq!(plain_perft(&row.board, row.depth, row.duplicates), row.leaves, "{}", row.id);
        checked += 1;
    }
    assert!(checked > 800);
}

#[test]
fn rows_with_a_table() {
    check_with_a_table(0..QUICK);
}

#[test]
#[ignore = "takes minutes"]
fn deep_rows() {
    check_with_a_table(QUICK..2_000_000_000_000);
}

#[test]
fn positions_that_other_programs_got_wrong() {
    for row in table("draughts/tricky.tsv") {
        let moves = board(&row["variant"], &row["fen"]).legal_moves().unwrap();
        assert_eq!(moves.len().to_string(), row["legal_moves"], "{}", row["what_it_checks"]);
    }
}
