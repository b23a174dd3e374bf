//! The generator and every fast path of perft, against the plain generator.

use std::ops::ControlFlow;

use boardcount::draughts::{Board, Duplicates, PerftOptions, Variant};
use boardcount::{BigUint, Bytes, Control, ErrorKind, SimdLevel, Size};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::seeded;
use crate::generated::{self, describe};
use crate::oracle::Oracle;
use crate::{board, plain_perft};

const BOTH: [Duplicates; 2] = [Duplicates::Drop, Duplicates::Keep];

/// The first depth from `shallowest` to 9 with more than `leaves` leaves, unless a position's captures explode by then.
fn depth_for(board: &Board, duplicates: Duplicates, shallowest: u32, leaves: u32) -> Option<u32> {
    // Only a search of thousands of jumps asks for memory.
    let control = Control::new().with_threads(1).with_memory(Bytes(100_000));
    let count = |depth| match board.perft(
        depth,
        &PerftOptions { duplicates, table: Some(Bytes(0)), checkpoint: None },
        &control,
    ) {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => None,
        counted => Some(counted.unwrap()),
    };
    for depth in shallowest..9 {
        if count(depth)? > leaves.into() {
            return Some(depth);
        }
    }
    count(9).map(|_| 9)
}

/// The count by the scalar generator alone.
fn listed_perft(board: &Board, depth: u32, duplicates: Duplicates) -> BigUint {
    let mut listed = 0;
    let count = |leaf: &Board| {
        listed += leaf.with_moves(duplicates, |moves| moves.len()).unwrap();
        ControlFlow::Continue(())
    };
    board.for_each_leaf(depth - 1, duplicates, &Control::new(), count, |_| ControlFlow::Continue(())).unwrap();
    listed.into()
}

#[test]
fn moves_agree_throughout_random_games() {
    let random = &mut seeded(1);
    for _ in 0..2000 {
        let mut board = generated::board(24, random);
        let (start, mut oracle) = (describe(&board), Oracle::new(&board));
        for _ in 0..12 {
            for duplicates in BOTH {
                let ours = board.with_moves(duplicates, |moves| moves.sorted().collect_vec()).unwrap();
                let plain =
                    oracle.paths(duplicates).iter().map(|path| path.as_move(board.grid())).sorted().collect_vec();
                assert_eq!(ours, plain, "{duplicates:?} at {} from {start}", board.fen());
            }
            let paths = oracle.paths(Duplicates::Drop);
            let Some(path) = paths.choose(random) else { break };
            board.play(&path.as_move(board.grid())).unwrap();
            oracle = oracle.after(path);
        }
        while board.undo().is_some() {}
        assert_eq!(describe(&board), start);
    }
}

#[test]
fn perft_agrees_at_every_simd_level() {
    let random = &mut seeded(2);
    let mut cases = 0;
    for _ in 0..1200 {
        let board = generated::board(20, random);
        let duplicates = *BOTH.choose(random).unwrap();
        let oracle = Oracle::new(&board);
        let Some(depth) = depth_for(&board, duplicates, 1, 300) else { continue };
        cases += 1;
        let expected = BigUint::from(oracle.perft(depth, duplicates));
        for level in SimdLevel::available() {
            let options =
                PerftOptions { duplicates, table: random.random::<bool>().then_some(Bytes(0)), checkpoint: None };
            let leaves = board.perft(depth, &options, &Control::new().with_simd(level)).unwrap();
            assert_eq!(leaves, expected, "depth {depth}, {level}, {options:?}: {}", describe(&board));
        }
    }
    assert!(cases >= 960, "only {cases} positions were counted");
}

/// The lanes leave long captures to the generator, which the other tests pin to the oracle. This reaches far more.
#[test]
fn counting_in_lanes_agrees_with_listing() {
    let random = &mut seeded(3);
    let mut cases = 0;
    for _ in 0..1000 {
        let board = generated::board(26, random);
        let duplicates = *BOTH.choose(random).unwrap();
        let Some(depth) = depth_for(&board, duplicates, 2, 20_000) else { continue };
        cases += 1;
        let listed = listed_perft(&board, depth, duplicates);
        assert_eq!(plain_perft(&board, depth, duplicates), listed, "depth {depth}: {}", describe(&board));
    }
    assert!(cases >= 800, "only {cases} positions were counted");
}

/// Random rules and sizes seldom meet the kernels that are compiled for one variant.
#[test]
fn each_named_variant_agrees_with_listing_at_every_simd_level() {
    let random = &mut seeded(6);
    for variant in (0..30).flat_map(|_| Variant::all()) {
        let (board, duplicates) = (generated::position(variant, 26, random), *BOTH.choose(random).unwrap());
        let Some(depth) = depth_for(&board, duplicates, 2, 10_000) else { continue };
        let (listed, options) =
            (listed_perft(&board, depth, duplicates), PerftOptions { duplicates, ..Default::default() });
        for level in SimdLevel::available() {
            let leaves = board.perft(depth, &options, &Control::new().with_simd(level)).unwrap();
            assert_eq!(leaves, listed, "depth {depth}, {level}, {duplicates:?}: {}", describe(&board));
        }
    }
}

#[test]
fn the_branches_of_a_divide_add_up_to_the_perft() {
    let random = &mut seeded(5);
    for depth in (0..4).cycle().take(100) {
        let (board, mut branches) = (generated::board(10, random), Vec::new());
        let total = board.divide(depth, &PerftOptions::default(), &Control::new(), |branch| {
            branches.push(branch.clone());
            ControlFlow::Continue(())
        });
        assert_eq!(total.unwrap(), plain_perft(&board, depth, Duplicates::Drop), "{}", describe(&board));
        assert_eq!(branches.len(), if depth == 0 { 0 } else { board.legal_moves().unwrap().len() });
        for branch in branches {
            let mut after = board.clone();
            after.play(&branch.first).unwrap();
            assert_eq!(branch.leaves, plain_perft(&after, depth - 1, Duplicates::Drop), "{}", describe(&board));
        }
    }
}

#[test]
fn tables_and_threads_change_no_count() {
    let random = &mut seeded(4);
    let mut cases = 0;
    for _ in 0..40 {
        let board = generated::board(10, random);
        let Some(depth) = depth_for(&board, Duplicates::Drop, 5, 1_000_000) else { continue };
        cases += 1;
        let expected = plain_perft(&board, depth, Duplicates::Drop);
        for (table, threads) in [(0, 3), (2000, 1), (1 << 20, 1), (5 << 20, 3), (64 << 20, 2)] {
            let options = PerftOptions { table: Some(Bytes(table)), ..Default::default() };
            let leaves = board.perft(depth, &options, &Control::new().with_threads(threads)).unwrap();
            assert_eq!(leaves, expected, "depth {depth}, table {table}, {threads} threads: {}", describe(&board));
        }
    }
    assert!(cases >= 32, "only {cases} positions were counted");
}

#[test]
fn ghost_columns_change_no_count() {
    for variant in Variant::all() {
        let expected = plain_perft(&Board::new(variant).unwrap(), 6, Duplicates::Drop);
        for ghosts in [1, 2, 8, 15] {
            assert_eq!(plain_perft(&Board::with_ghosts(variant, ghosts).unwrap(), 6, Duplicates::Drop), expected);
        }
    }
    assert_eq!(Board::with_ghosts(Variant::default(), 8).unwrap().bits(), 90);
    assert!(Board::with_ghosts(Variant::default(), 90).unwrap_err().to_string().contains("the limits are"));
}

#[test]
fn a_king_ending_at_depth_60_is_exact() {
    let small = Variant::default().with_size(Size::new(6, 6));
    for board in [board("international", "W:WK46:BK1"), Board::from_fen(small, "W:WK16,K17:BK1").unwrap()] {
        // The same sum, position by position, in big integers.
        let mut ways = std::collections::HashMap::from([(board.plain_fen(), BigUint::from(1u8))]);
        let mut scratch = board.clone();
        for _ in 0..60 {
            for (fen, weight) in std::mem::take(&mut ways) {
                scratch.set_fen(&fen).unwrap();
                for legal in scratch.legal_moves().unwrap() {
                    scratch.play(&legal).unwrap();
                    *ways.entry(scratch.plain_fen()).or_default() += &weight;
                    scratch.undo();
                }
            }
        }
        let expected: BigUint = ways.values().sum();
        assert!(expected.bits() > 128);
        assert_eq!(board.perft(60, &PerftOptions::default(), &Control::new()).unwrap(), expected);
    }
}
