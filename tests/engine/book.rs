//! The opening books.

use std::collections::HashSet;
use std::time::Duration;

use boardcount::draughts::search::{Engine, Limits, Ponder};
use boardcount::draughts::{Board, Move};

use crate::common::{run, run_with_input};
use crate::{one_thread, search};

fn timed() -> Limits {
    Limits { depth: Some(1), ..Limits::time(Duration::from_secs(60)) }
}

fn engine_with_book(seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_book(true);
    engine.set_seed(seed);
    engine
}

/// The game from the start for as long as the book has a move.
fn book_game(engine: &mut Engine, name: &str) -> Board {
    let mut board = Board::new(name.parse().unwrap()).unwrap();
    while let Some(found) = engine.search(&board, &timed(), &one_thread()).ok().filter(|found| found.depth == 0) {
        board.play(&found.line[0]).unwrap();
    }
    board
}

#[test]
fn games_from_the_book_differ_and_end_even() {
    for name in ["international", "english"] {
        let (mut engine, mut games) = (engine_with_book(1), HashSet::new());
        for _ in 0..20 {
            engine.new_game();
            let board = book_game(&mut engine, name);
            let lead = search(&mut engine, &board, 10).score.men();
            assert!(board.history().len() >= 2 && lead.abs() < 0.5, "{name}: {lead} in {}", board.fen());
            games.insert(board.history().copied().collect::<Vec<Move>>());
        }
        assert!(games.len() >= 8, "{name} has only {} games", games.len());
    }
}

#[test]
fn a_seed_decides_the_choices() {
    let games = |seed| {
        let mut engine = engine_with_book(seed);
        [(); 5].map(|()| book_game(&mut engine, "international").fen())
    };
    assert_eq!(games(1), games(1));
    assert_ne!(games(1), games(2));
}

#[test]
fn only_play_against_a_clock_uses_the_book() {
    let board = Board::new("english".parse().unwrap()).unwrap();
    let depth = |engine: &mut Engine, limits: &Limits| engine.search(&board, limits, &one_thread()).unwrap().depth;
    let (mut engine, hit) = (engine_with_book(1), Ponder::default());
    hit.hit();
    assert_eq!(depth(&mut engine, &timed()), 0);
    for limits in [
        Limits::depth(1),
        Limits { nodes: Some(1000), ..Limits::depth(1) },
        Limits { analyse: true, ..timed() },
        Limits { multipv: 2, ..timed() },
        Limits { root_moves: board.legal_moves().unwrap(), ..timed() },
        Limits { ponder: Some(hit), ..timed() },
    ] {
        assert_eq!(depth(&mut engine, &limits), 1, "{limits:?}");
    }
    assert_eq!(depth(&mut Engine::new(), &timed()), 1);
    engine.set_skill(10).unwrap();
    assert_eq!(depth(&mut engine, &timed()), 1);
}

#[test]
fn hub_plays_from_the_book_unless_told_not_to_and_the_search_command_never_does() {
    let has_searched = |settings: &str, go: &str| {
        let dialogue = format!("hub\n{settings}init\nlevel move-time=0.02\ngo {go}\n");
        let output = run_with_input(&["hub"], &dialogue).text();
        assert!(output.contains("done move="), "{output}");
        output.contains("depth=1 ")
    };
    assert!(!has_searched("", "think"));
    assert!(has_searched("set-param name=book value=false\n", "think"));
    assert!(has_searched("", "analyze"));
    assert_eq!(run(&["draughts", "search", "--time", "60", "--depth", "3", "--json"]).json()["depth"], 3);
}
