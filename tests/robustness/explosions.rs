//! Positions built to have more captures than can be listed.

use boardcount::draughts::{Board, Claim, Duplicates, Variant, VerifyOptions};
use boardcount::{Control, Size};
use itertools::Itertools;

use crate::run_capped;

/// A white king in the corner, and black men on every other square of every other row.
pub fn lattice(side: u8) -> String {
    let men = (1..side - 1).step_by(2).cartesian_product((2..side - 1).step_by(2));
    format!("W:WKa1:B{}", men.map(|(x, y)| format!("{}{}", char::from(b'a' + x), side - y)).join(","))
}

#[test]
fn every_command_keeps_to_the_time_limit() {
    let commands = ["moves", "perft 1", "perft 2 --divide", "search --depth 5", "verify 1 --engine cat"];
    let after_a_move = ["show", "moves", "verify 1 --engine cat", "endgame probe"];
    let commands =
        commands.map(String::from).into_iter().chain(after_a_move.map(|name| format!("{name} --moves a1xy25")));
    for (command, variant) in commands.cartesian_product(["international", "frisian"]) {
        let position = format!("--variant {variant} --size 26 --fen {}", lattice(26));
        let run = run_capped(&format!("draughts {command} {position} --time-limit 0.05"), "");
        assert!(run.status == 1 && run.stderr.contains("time limit of 50ms"), "{command}: {run:?}");
    }
}

#[test]
fn a_generator_may_name_many_captures_alike() {
    let board = Board::from_fen(Variant::default().with_size(Size::new(12, 12)), &lattice(12)).unwrap();
    let options = VerifyOptions { depth: 1, duplicates: Duplicates::Keep, generated: 0, seed: 0 };
    let ends_only = |board: &Board| {
        board.with_moves(Duplicates::Keep, |moves| {
            moves.map(|legal| Claim::Text(format!("{}x{}", legal.from, legal.to))).collect()
        })
    };
    assert!(board.verify(&options, &Control::new(), ends_only).unwrap().finding.is_none());
}

#[test]
fn a_generator_may_name_many_captures_by_their_paths() {
    let board = Board::from_fen(Variant::default().with_size(Size::new(12, 12)), &lattice(12)).unwrap();
    let options = VerifyOptions { depth: 1, duplicates: Duplicates::Keep, generated: 0, seed: 0 };
    let paths = |board: &Board| Ok(board.move_texts(Duplicates::Keep)?.into_iter().map(Claim::Text).collect());
    assert!(board.verify(&options, &Control::new(), paths).unwrap().finding.is_none());
}
