//! Forced wins: the exhaustive solver, and the proofs of the ordinary search.

use boardcount::draughts::search::{Engine, Limits, solve};
use boardcount::draughts::{Board, Colour, Move, Outcome, Variant};
use boardcount::{Bytes, Control, Size};
use itertools::Itertools;

use crate::common::{run, seeded};
use crate::{board, one_thread, random_board};

/// Whether `attacker` can force a win within `plies`, by trying everything.
fn wins_within(board: &mut Board, attacker: Colour, plies: u32) -> bool {
    if board.outcome().is_some() || plies == 0 {
        return board.outcome() == Some(Outcome::Win(attacker));
    }
    let (mut moves, attacker_moves) = (board.legal_moves().unwrap().into_iter(), board.mover() == attacker);
    let wins = |played| {
        board.play(&played).unwrap();
        let wins = wins_within(board, attacker, plies - 1);
        board.undo();
        wins
    };
    if attacker_moves { moves.any(wins) } else { moves.all(wins) }
}

#[track_caller]
fn assert_wins(board: &Board, line: &[Move]) {
    let mut end = board.clone();
    line.iter().for_each(|played| end.play(played).unwrap());
    assert_eq!(end.outcome(), Some(Outcome::Win(board.mover())), "{}", board.fen());
}

#[test]
fn the_solver_agrees_with_trying_everything_in_every_variant() {
    const PLIES: u32 = 6;
    let (mut random, mut wins) = (seeded(21), 0);
    for (variant, back) in Variant::all().cartesian_product([2, 3, 4, 5, 6]) {
        let mut board = random_board(variant.with_size(Size::new(6, 6)), 200, &mut random);
        (0..back).for_each(|_| _ = board.undo());
        let (attacker, mut expected) = (board.mover(), Vec::new());
        for played in board.legal_moves().unwrap() {
            board.play(&played).unwrap();
            expected.extend((1..=PLIES).find(|plies| wins_within(&mut board, attacker, plies - 1)).zip(Some(played)));
            board.undo();
        }
        let found = solve(&board, PLIES, &one_thread()).unwrap();
        found.iter().for_each(|line| assert_wins(&board, &line.moves));
        assert!(found.iter().all(|line| line.score.plies_to_end() == Some(line.moves.len() as u32)));
        expected.sort_by_key(|(plies, _)| *plies);
        let found = found.iter().map(|line| (line.moves.len() as u32, line.moves[0])).collect_vec();
        assert_eq!(found, expected, "{} {}", variant.name, board.fen());
        wins += found.len();
    }
    assert!(wins > 30, "only {wins} moves won");
}

#[test]
fn the_solver_obeys_the_draw_rules() {
    let plies_to_win = |board: &Board| solve(board, 3, &one_thread()).unwrap().first().map(|line| line.moves.len());
    // Each king makes a quiet move before Black's is taken.
    let trap = |idle_plies: u32| board("english", &format!("W:WK15:BK4:H{idle_plies}"));
    let limit = u32::from(trap(0).variant().rules.draws.idle_plies);
    assert_eq!([0, limit - 3, limit - 2].map(|idle_plies| plies_to_win(&trap(idle_plies))), [Some(3), Some(3), None]);
    let mut repeated = trap(0);
    repeated.play_text("15-18 4-8 18-15 8-4 15-18 4-8 18-15 8-4").unwrap();
    assert_eq!(plies_to_win(&repeated), None, "the position has occurred three times");
}

#[test]
fn a_small_table_changes_no_solution() {
    let problem = board("international", "W:W18,20,23,27,30,35:B6,8,11,14,21,34");
    let roomy = solve(&problem, 15, &one_thread()).unwrap();
    assert_eq!(roomy.iter().map(|line| line.moves.len()).collect_vec(), [15]);
    assert_eq!(solve(&problem, 15, &Control::new().with_memory(Bytes(200 << 10))).unwrap(), roomy);
    assert_eq!(solve(&problem, 14, &one_thread()).unwrap(), []);
}

#[test]
fn the_search_proves_a_long_win() {
    // Alpha-beta alone has not proved this after 400,000 nodes.
    let problem = board("international", "W:W16,24,26,34,43,45:B9,14,21,22,23,32");
    for multipv in [1, 2] {
        let limits = Limits { multipv, ..Limits::nodes(200_000) };
        let found = Engine::new().search(&problem, &limits, &one_thread()).unwrap();
        assert!(found.score.men() > 90.0, "{found:?}");
        assert_wins(&problem, &found.line);
    }
}

#[test]
fn a_search_for_play_sees_how_three_kings_catch_one() {
    // With a depth, as on a clock, proof-number search has few nodes against more than one piece.
    let limits = Limits { depth: Some(Limits::MAX_DEPTH), ..Limits::nodes(150_000) };
    for fen in ["W:WKd8,Kg7,Kf4:BKb8", "W:WKa7,Ke5,Kg5:BKd8"] {
        let ending = board("russian", fen);
        let found = Engine::new().search(&ending, &limits, &one_thread()).unwrap();
        assert!(found.score.men() > 90.0, "{fen}: {found:?}");
        assert_wins(&ending, &found.line);
    }
}

#[test]
fn every_win_that_the_search_announces_is_one_for_the_solver() {
    let (mut random, mut engine, mut wins) = (seeded(22), Engine::new(), 0);
    for (variant, plies) in Variant::all().cartesian_product([6, 9]) {
        let board = random_board(variant.with_size(Size::new(6, 6)), plies, &mut random);
        let found = engine.search(&board, &Limits::nodes(80_000), &one_thread()).unwrap();
        if let Some(plies) = found.score.plies_to_end().filter(|plies| found.score.men() > 0.0 && *plies <= 17) {
            let solutions = solve(&board, plies, &one_thread()).unwrap();
            assert!(solutions.iter().any(|line| line.moves[0] == found.line[0]), "{} {}", variant.name, board.fen());
            wins += 1;
        }
    }
    assert!(wins > 3, "only {wins} positions were won");
}

#[test]
fn the_command_lists_the_winning_moves() {
    let found = run(&["draughts", "solve", "W:WK4:B13,20,32,37", "--plies", "5", "--json"]).json();
    assert_eq!((&found["wins"][0]["move"], &found["wins"][0]["plies"]), (&"4x31x42x15".into(), &5.into()));
    assert_eq!(run(&["draughts", "solve", "--plies", "3"]).text(), "no forced win within 3 plies\n");
    run(&["draughts", "solve", "--plies", "0"]).assert_refused("1 to 199");
    assert_eq!(run(&["draughts", "solve", "--plies", "99", "--time-limit", "0.1"]).status, 1);
}
