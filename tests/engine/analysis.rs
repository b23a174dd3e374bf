//! Several best lines, searches of chosen moves, annotated games and pictures.

use std::ops::ControlFlow;

use boardcount::draughts::endgame::Tables;
use boardcount::draughts::pdn::{GameRecord, Reader};
use boardcount::draughts::search::{AnnotateOptions, Engine, Limits, SearchResult, annotate};
use boardcount::draughts::{Board, PictureOptions, ReadOptions, Variant};
use boardcount::{CancelToken, Control, ErrorKind};
use itertools::Itertools;

use crate::common::{run, run_with_input, seeded};
use crate::{board, one_thread, random_board};

/// The fourth ply gives a man away.
const GAME: &str = "[White \"Ann\"] [FEN \"W:W32,36,41,45,46,47:B1,2,3,6,15,19\"]
    1. 32-28 {usual} 1-7 2. 36-31! (2. 41-37) 19-23 3. 28x19 *";

fn record(text: &str) -> GameRecord {
    Reader::new(text.as_bytes(), &ReadOptions::default(), Control::new()).game(1).unwrap()
}

#[track_caller]
fn assert_sound_lines(board: &Board, found: &SearchResult, count: usize) {
    assert_eq!(found.lines.iter().map(|line| line.moves[0]).unique().count(), count, "{}", board.fen());
    assert!(found.lines.len() == count && found.lines.is_sorted_by(|one, next| one.score >= next.score));
    assert_eq!((&found.line, found.score), (&found.lines[0].moves, found.lines[0].score));
    found.lines.iter().for_each(|line| drop(board.line_texts(&line.moves).unwrap()));
}

#[test]
fn several_lines_are_distinct_legal_and_sorted_however_the_search_ends() {
    let (mut random, mut engine) = (seeded(11), Engine::new());
    for (round, variant) in Variant::all().enumerate() {
        let board = random_board(variant, 3 * round, &mut random);
        let (multipv, moves) = (2 + round, board.legal_moves().unwrap().len());
        let mut check = |found: &SearchResult| {
            assert_sound_lines(&board, found, multipv.min(moves));
            ControlFlow::Continue(())
        };
        let (limits, control) =
            (Limits { multipv, ..Limits::nodes(20_000) }, Control::new().with_threads(1 + round % 2));
        let last = engine.search_with(&board, &limits, &control, &mut check).unwrap();
        let _ = check(&last);
    }
}

#[test]
fn each_line_has_the_score_of_a_search_of_its_move_alone() {
    let (mut random, mut engine) = (seeded(12), Engine::new());
    for plies in 0..30 {
        let board = random_board(Variant::default(), plies, &mut random);
        // At depth 1 nothing is reduced or pruned, so scores are exact.
        let all = engine.search(&board, &Limits { multipv: 99, ..Limits::depth(1) }, &one_thread()).unwrap();
        for line in all.lines {
            let alone = Limits { root_moves: vec![line.moves[0]], ..Limits::depth(1) };
            let found = engine.search(&board, &alone, &one_thread()).unwrap();
            assert_eq!((found.best_move(), found.score), (Some(line.moves[0]), line.score), "{}", board.fen());
        }
    }
}

#[test]
fn lines_and_chosen_moves_work_with_endgame_tables() {
    let (tables, mut engine) = (Tables::in_memory(), Engine::new());
    tables.build(Variant::default(), "MvMM".parse().unwrap(), &one_thread()).unwrap();
    engine.set_tables(Some(tables));
    let board = board("international", "W:W23:B5,6");
    let both = engine.search(&board, &Limits { multipv: 5, ..Limits::depth(4) }, &one_thread()).unwrap();
    assert_sound_lines(&board, &both, 2);
    assert_eq!(both.score.plies_to_end(), Some(29));
    let other = Limits { root_moves: vec![both.lines[1].moves[0]], ..Limits::depth(4) };
    let found = engine.search(&board, &other, &one_thread()).unwrap();
    assert_eq!((found.line[0], found.score), (other.root_moves[0], both.lines[1].score));
}

#[test]
fn an_illegal_move_cannot_be_chosen() {
    let (start, reply) = (Board::new(Variant::default()).unwrap(), board("international", "B:W31:B19"));
    let limits = Limits { root_moves: reply.legal_moves().unwrap(), ..Limits::depth(1) };
    assert_eq!(Engine::new().search(&start, &limits, &one_thread()).unwrap_err().kind(), ErrorKind::Illegal);
    run(&["draughts", "search", "--root-moves", "32-28 32-23"]).assert_refused("32");
    run(&["draughts", "search", "--root-moves", " "]).assert_refused("empty");
    run(&["draughts", "search", "--multipv", "0"]).assert_refused("--multipv");
}

#[test]
fn the_command_line_and_hub_give_lines_of_chosen_moves() {
    let found = run(&["draughts", "search", "--depth=4", "--multipv=3", "--root-moves=35-30, 31-26", "--json"]).json();
    let moves = found["lines"].as_array().unwrap().iter().map(|line| line["move"].as_str().unwrap());
    assert_eq!(moves.sorted().collect_vec(), ["31-26", "35-30"]);
    assert!(["move", "score", "pv"].iter().all(|field| found[field] == found["lines"][0][field]));

    let script = "set-param name=multipv value=3\nlevel depth=2\ngo analyze moves=\"35-30 31-26\"\ngo think moves=1-7";
    let answers = run_with_input(&[], script).text();
    let last = answers.lines().rev().take(5).collect_vec();
    assert!(
        last[4].starts_with("info depth=2 multipv=1 ") && last[3].starts_with("info depth=2 multipv=2 "),
        "{answers}"
    );
    assert!(last[2].starts_with("done move=31-26") || last[2].starts_with("done move=35-30"), "{answers}");
    assert!(last[1].starts_with("error ") && last[0] == "done", "{answers}");
}

#[test]
fn annotating_marks_the_mistake_and_keeps_what_the_game_said() {
    let options = AnnotateOptions { nodes: Some(20_000), ..AnnotateOptions::default() };
    let annotated = annotate(&record(GAME), &options, &one_thread()).unwrap();
    let text = String::from_utf8(annotated.to_pdn()).unwrap().replace('\n', " ");
    let marks = annotated.moves().map(|recorded| recorded.mark()).collect_vec();
    assert!(matches!(marks[..], [_, _, "!", "?" | "??", ""]), "{text}");
    assert!(text.contains("[White \"Ann\"]") && text.contains("]} {usual}") && text.contains("(2. 41-37)"), "{text}");
    assert!(text.matches("[%eval ").count() >= 6 && text.matches("(2... ").count() == 1, "{text}");
    let last_score: f64 = text.rsplit("[%eval ").next().unwrap().split(']').next().unwrap().parse().unwrap();
    assert!(last_score > 0.5, "{text}");

    assert_eq!(record(&text), annotated);
    assert_eq!(annotate(&record(GAME), &options, &Control::new().with_threads(3)).unwrap(), annotated);
    assert_eq!(annotate(&annotated, &options, &one_thread()).unwrap(), annotated, "nothing is said twice");
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let stopped = annotate(&annotated, &options, &one_thread().with_cancel(cancelled));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn the_command_annotates_every_good_game_of_a_file() {
    let file = format!("{GAME}\n[Event \"bad\"] 1. 32-20 *\n[GameType \"21\"] 1. 11-15 /FEN \"W:W18:B14\"/ 18x9 *");
    let all = run_with_input(&["draughts", "annotate", "-", "--nodes", "2000"], &file);
    assert!(all.status == 1 && all.stderr.contains("game 2") && all.stdout.contains("% [Event \"bad\"]"), "{all:?}");
    assert_eq!(all.stdout.matches("[Annotator ").count(), 2);
    let third = run_with_input(&["draughts", "annotate", "-", "--nodes", "2000", "--game", "3"], &file).text();
    assert!(third.contains("18x9 {[%eval 99.99]}") && !third.contains("Ann\""), "{third}");
    run_with_input(&["draughts", "annotate", "-"], "").assert_refused("no game");
    let second = run_with_input(&["draughts", "annotate", "-", "--game", "2"], &file);
    assert!(second.status == 1 && second.stdout.starts_with("% [Event \"bad\"]"), "{second:?}");
}

#[test]
fn the_command_lists_the_mistakes_alone() {
    let list = |more: &[&str], file| {
        run_with_input(&[&["draughts", "annotate", "-", "--nodes=20000", "--mistakes"], more].concat(), file)
    };
    let text = list(&[], GAME).text();
    assert!(text.starts_with("game 1: Ann") && text.contains("\n  move 2 of Black, ply 4: "), "{text}");
    let json = list(&["--json"], GAME).json();
    let blunders = json["mistakes"].as_array().unwrap().iter().filter(|mistake| mistake["mark"] == "??");
    let [mistake] = blunders.collect::<Vec<_>>()[..] else { panic!("{json}") };
    assert!(mistake["ply"] == 4 && mistake["mover"] == "black" && mistake["better_line"][0] != mistake["move"]);
    assert!(mistake["score"].as_f64() > mistake["better_score"].as_f64(), "{json}");
    assert!(list(&[], "1. 32-28 *").text().ends_with("1 ply\n  no mistake found\n"));
}

#[test]
fn a_picture_shows_the_route_and_the_mover_from_either_side() {
    let mut board = board("international", "W:WK4:B13,20,32,37");
    let capture = board.parse_move("4x31x42x15").unwrap();
    let draw = |board: &Board, flipped, route| {
        board.picture(&PictureOptions { with_names: false, flipped, route }).map(|picture| picture.to_string())
    };
    // These are the centres of squares 4, 31, 42 and 15, which are 48 pixels wide.
    let route = "points=\"360,24 72,312 168,408 456,120\"";
    assert!(draw(&board, false, Some(capture)).unwrap().contains(route));
    assert!(draw(&board, true, Some(capture)).unwrap().contains("points=\"120,456 408,168 312,72 24,360\""));
    assert!(board.svg(false).contains("White to move") && !board.svg(false).contains("polyline"));
    board.play(&capture).unwrap();
    assert!(board.svg(false).contains(route) && board.svg(false).contains("Black to move"));
    assert_eq!(draw(&board, false, Some(capture)).unwrap_err().kind(), ErrorKind::Illegal);

    let flipped = run(&["draughts", "show", "--size", "4", "--fen", "W:WK7,8:B1", "--flip"]).text();
    assert!(flipped.starts_with("   w   W\n .   .\n   .   .\n .   b\n"), "{flipped}");
    assert!(run(&["draughts", "show", "--svg", "-", "--route", "32-28"]).text().contains("class=\"route\""));
}
