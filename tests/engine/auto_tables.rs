//! The tables that the engine builds for itself.

use std::time::Duration;

use boardcount::draughts::endgame::{GameResult, Tables};
use boardcount::draughts::search::{Engine, Limits};
use boardcount::draughts::{Board, Colour, Outcome, Piece};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::common::seeded;
use crate::{board, one_thread, search};

/// Only 9-14 wins, and it takes 55 plies.
const LONG_WIN: &str = "W:WK9,25:B2,8";

/// With ample time and no depth, so that the machine's speed decides nothing.
fn timed() -> Limits {
    Limits { depth: Some(1), ..Limits::time(Duration::from_secs(600)) }
}

#[test]
fn a_timed_search_solves_a_small_ending_unless_told_not_to() {
    let (board, mut engine) = (board("english", LONG_WIN), Engine::new());
    let found = engine.search(&board, &timed(), &one_thread()).unwrap();
    assert_eq!((board.move_text(&found.line[0]).unwrap().as_str(), found.score.plies_to_end()), ("9-14", Some(55)));
    engine.set_auto_tables(false);
    assert_eq!(engine.search(&board, &timed(), &one_thread()).unwrap().score.plies_to_end(), None);
}

#[test]
fn a_search_to_a_depth_is_the_same_after_tables_have_been_built() {
    let (board, mut engine) = (board("english", LONG_WIN), Engine::new());
    let before = search(&mut engine, &board, 8);
    engine.search(&board, &timed(), &one_thread()).unwrap();
    let after = search(&mut engine, &board, 8);
    assert_eq!((after.score, after.nodes, after.line), (before.score, before.nodes, before.line));
}

#[test]
fn a_move_with_no_time_builds_nothing() {
    let board = board("international", "W:WK1,K2,K3:BK46");
    let found = Engine::new().search(&board, &Limits::time(Duration::from_nanos(1)), &one_thread()).unwrap();
    assert!(found.score.plies_to_end().is_none() && !found.line.is_empty());
}

#[test]
fn english_endings_of_four_pieces_are_won_against_the_best_defence() {
    let (tables, mut random, mut longest) = (Tables::in_memory(), seeded(1), 0);
    let (mut engine, mut defender) = (Engine::new(), Engine::new());
    let mut board = Board::new("english".parse().unwrap()).unwrap();
    tables.build_up_to(*board.variant(), 4, &one_thread()).unwrap();
    defender.set_tables(Some(tables.clone()));
    let mut games = 0;
    while games < 20 {
        let sides = [Colour::White, Colour::White, Colour::Black, Colour::Black];
        let pieces = sides.map(|colour| Piece { colour, is_king: random.random_bool(0.4) });
        let squares = board.grid().squares().sample(&mut random, 4);
        let is_long_win = |board: &Board| {
            let value = tables.value(board).unwrap().unwrap();
            value.game_result() == GameResult::Win && value.plies() > Some(30)
        };
        if board.set_pieces(Colour::White, squares.into_iter().zip(pieces)).is_err() || !is_long_win(&board) {
            continue;
        }
        games += 1;
        let fen = board.fen();
        while board.outcome().is_none() {
            let player = if board.mover() == Colour::White { &mut engine } else { &mut defender };
            board.play(&player.search(&board, &timed(), &one_thread()).unwrap().line[0]).unwrap();
        }
        assert_eq!(board.outcome(), Some(Outcome::Win(Colour::White)), "{fen}");
        longest = longest.max(board.history().len());
    }
    assert!(longest > 55, "the longest win took only {longest} plies");
}
