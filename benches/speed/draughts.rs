//! Perft, and the calls of an engine's inner loop.

use std::mem::MaybeUninit;
use std::process::Command;
use std::ptr::null;

use boardcount::capi::draughts::{board as c_board, moves as c_moves, perft as c_perft};
use boardcount::capi::results::boardcount_count_free;
use boardcount::draughts::{Board, Duplicates, PerftOptions, Variant};
use boardcount::{BigUint, Bytes};
use rand::SeedableRng;

use crate::bench::{Bench, duration, fastest, heading, row, time, time_command, versus};
use crate::inputs::{Random, depth_with, middle_game};
use crate::wide::build_c_program;

/// Name, variant, size, FEN ("" for the start), depth and duplicates.
const KNOWN: [(&str, &str, &str, &str, u32, Duplicates); 8] = [
    ("start", "international", "10x10", "", 11, Duplicates::Drop),
    ("start", "english", "8x8", "", 13, Duplicates::Keep),
    ("start", "international", "12x12", "", 10, Duplicates::Drop),
    ("start", "international", "14x14", "", 9, Duplicates::Drop),
    ("start", "turkish", "8x8", "", 9, Duplicates::Drop),
    ("start", "frisian", "10x10", "", 11, Duplicates::Drop),
    ("random178", "international", "10x10", "B:W6,9-11,20-23,30,K31,33,37,41-44,46:BK17,K24", 9, Duplicates::Drop),
    (
        "Woldouby",
        "international",
        "10x10",
        "W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26",
        15,
        Duplicates::Drop,
    ),
];
const UNSEEN: [&str; 7] = ["international", "killer", "frisian", "russian", "english", "italian", "turkish"];
const PEERS: [&str; 3] = ["mobydam", "dctl", "kish"];

pub fn run(bench: &Bench) {
    heading("Perft, one thread, no table", &["variant", "position", "depth", "leaves", "time", "fastest peer"]);
    for (name, board, depth, duplicates) in known() {
        race(bench, name, &board, depth, duplicates);
    }
    let mut random = Random::seed_from_u64(bench.seed);
    for (variant, (name, kings)) in itertools::iproduct!(UNSEEN, [("middle game", 0), ("many kings", 4)]) {
        let board = middle_game(variant.parse().unwrap(), kings, &mut random);
        race(bench, name, &board, depth_with(&board, 5_000_000) + 1, Duplicates::Drop);
    }
    tables_and_threads(bench);
    plain_values(bench);
    short_calls();
}

fn known() -> impl Iterator<Item = (&'static str, Board, u32, Duplicates)> {
    KNOWN.into_iter().map(|(name, variant, size, fen, depth, duplicates)| {
        let variant = variant.parse::<Variant>().unwrap().with_size(size.parse().unwrap());
        let board = if fen.is_empty() { Board::new(variant) } else { Board::from_fen(variant, fen) };
        (name, board.unwrap(), depth, duplicates)
    })
}

/// A C program's own recursion, one ply short of the depths above.
fn plain_values(bench: &Bench) {
    heading("Plain recursive perft in C", &["variant", "position", "depth", "leaves", "time", "fastest peer"]);
    let folder = tempfile::tempdir().unwrap();
    let program = build_c_program("benches/speed/plain_perft.c", folder.path());
    for (name, board, depth, duplicates) in known().filter(|(_, board, ..)| board.grid().squares().len() <= 64) {
        let (keep, depth) = (u8::from(duplicates == Duplicates::Keep), depth - 1);
        let mut command = Command::new(&program);
        // The path that cargo sets may lead to the library of an earlier build.
        command.env_remove("LD_LIBRARY_PATH");
        let (leaves, ours) =
            time_command(command.args([board.variant().name, &board.fen(), &depth.to_string(), &keep.to_string()]));
        compare(bench, name, &board, (depth, duplicates), leaves.trim(), ours);
    }
}

fn count(bench: &Bench, board: &Board, depth: u32, duplicates: Duplicates, table: u64, threads: usize) -> BigUint {
    board
        .perft(
            depth,
            &PerftOptions { duplicates, table: Some(Bytes(table)), checkpoint: None },
            &bench.control(threads),
        )
        .unwrap()
}

fn race(bench: &Bench, name: &str, board: &Board, depth: u32, duplicates: Duplicates) {
    let (leaves, ours) = time(|| count(bench, board, depth, duplicates, 0, 1));
    compare(bench, name, board, (depth, duplicates), &leaves.to_string(), ours);
}

/// Times the peers on a perft in which we counted `leaves`, and prints the row.
fn compare(bench: &Bench, name: &str, board: &Board, (depth, duplicates): (u32, Duplicates), leaves: &str, ours: f64) {
    let (variant, fen) = (board.variant(), board.fen());
    let keep = u8::from(duplicates == Duplicates::Keep);
    let time_peer = |peer| {
        let placeholders: [(_, &dyn std::fmt::Display); _] =
            [("variant", &variant.name), ("size", &variant.size), ("fen", &fen), ("depth", &depth), ("keep", &keep)];
        let (output, seconds) = time_command(&mut bench.peer(peer, &placeholders)?);
        // A peer prints nothing for a game that it does not play.
        let suffix = if output.contains(leaves) { "" } else { ", another count" };
        (!output.trim().is_empty()).then(|| (seconds, format!("{peer}{suffix}")))
    };
    let peer = PEERS.into_iter().filter_map(time_peer).min_by(|a, b| a.0.total_cmp(&b.0));
    let peer = peer.map_or("-".into(), |(seconds, peer)| format!("{} {peer}", versus(Some(seconds), ours)));
    row(&[&format_args!("{} {}", variant.name, variant.size), &name, &depth, &leaves, &duration(ours), &peer]);
}

fn tables_and_threads(bench: &Bench) {
    heading("Perft from the 10x10 start", &["depth", "table", "one thread", "two threads"]);
    let board = Board::new(Variant::default()).unwrap();
    for (depth, table) in [(11, 0), (13, 256 << 20)] {
        let [one, two] = [1, 2].map(|threads| time(|| count(bench, &board, depth, Duplicates::Drop, table, threads)).1);
        row(&[&depth, &Bytes(table), &duration(one), &format_args!("{} ({:.2}x)", duration(two), one / two)]);
    }
}

fn short_calls() {
    const CALLS: u32 = 1000;
    heading("Short draughts calls", &["call", "time"]);
    let report = |name: &str, call: &mut dyn FnMut()| {
        row(&[&name, &duration(fastest(|| (0..CALLS).for_each(|_| call())) / f64::from(CALLS))]);
    };
    let (mut handle, mut leaves, mut length) = (MaybeUninit::uninit(), MaybeUninit::uninit(), MaybeUninit::uninit());
    let mut moves = [c_moves::boardcount_draughts_move::default(); 64];
    // SAFETY: the calls follow the header's rules, and each output is read only after its call has succeeded.
    unsafe {
        assert_eq!(c_board::boardcount_draughts_board_new(None, null(), Some(&mut handle)), 0);
        let mut board = Box::from_raw(handle.assume_init());
        report("C: perft(4)", &mut || {
            assert_eq!(c_perft::boardcount_draughts_board_perft(&*board, 4, null(), null(), Some(&mut leaves)), 0);
            boardcount_count_free(Some(Box::from_raw(leaves.assume_init())));
        });
        report("C: list 9 moves", &mut || {
            c_moves::boardcount_draughts_board_moves(&*board, 0, moves.as_mut_ptr(), 64, Some(&mut length));
        });
        report("C: play, hash and undo", &mut || {
            assert_eq!(c_moves::boardcount_draughts_board_play(&mut *board, Some(&moves[0])), 0);
            std::hint::black_box(c_board::boardcount_draughts_board_key(Some(&board)));
            c_moves::boardcount_draughts_board_undo(&mut *board);
        });
    }
    for size in ["10x10", "26x26"] {
        let variant = Variant::default().with_size(size.parse().unwrap());
        report(&format!("Rust: a new {size} board"), &mut || drop(Board::new(variant)));
    }
}
