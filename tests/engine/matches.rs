//! `draughts match`, between the executable and scripted engines.

use std::fs::read_to_string;

use boardcount::Control;
use boardcount::draughts::pdn::{GameRecord, Reader};
use boardcount::draughts::{ReadOptions, Variant};
use itertools::Itertools;
use serde_json::Value;

use crate::common::{Run, preloadable, run, run_with_input};

fn own(options: &str) -> String {
    format!("'{}' {options}", env!("CARGO_BIN_EXE_boardcount"))
}

/// A Hub engine in shell, which runs `on_go` when it is asked for a move.
fn scripted(on_go: &str) -> String {
    let cases = "hub) echo 'id name=Script'; echo wait;; init) echo ready;; ping) echo pong;; quit) exit;;";
    format!("while read -r word rest; do case $word in {cases} level) level=$rest;; go) {on_go};; esac; done")
}

/// Runs a match with `input` on stdin, and returns it with its games in the order of their rounds.
fn play([first, second]: [&str; 2], options: &str, input: &str) -> (Run, Vec<GameRecord>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    let arguments =
        ["draughts", "match", "--engine", first, "--engine", second, "--json", "--pdn", path.to_str().unwrap()];
    let run = run_with_input(&arguments.into_iter().chain(options.split(' ')).collect_vec(), input);
    let pdn = read_to_string(path).unwrap_or_default();
    let games = Reader::new(pdn.as_bytes(), &ReadOptions::default(), Control::new());
    let games = games.map(|entry| entry.unwrap().record.unwrap());
    (run, games.sorted_by_key(|game| tag(game, "Round").parse::<u32>().unwrap()).collect())
}

fn tag(game: &GameRecord, name: &str) -> String {
    game.tag(name).unwrap().text().into_owned()
}

fn counts(score: &Value) -> [u64; 4] {
    ["wins", "draws", "losses", "forfeits"].map(|field| score[field].as_u64().unwrap())
}

#[test]
fn equal_engines_split_each_pair_in_every_variant() {
    let boards = Variant::all().map(|variant| format!("--variant={}", variant.name));
    for board in boards.chain(["--variant=english --size=7x6 --colouring=opposite".to_owned()]) {
        let options = format!("{board} --games=2 --depth=1 --moves=60 --seed=1 --option=tt-size=10");
        let (run, games) = play([&own("hub"); 2].map(String::as_str), &options, "");
        let [wins, _, losses, forfeits] = counts(&run.json());
        assert!(wins == losses && forfeits == 0 && games.len() == 2, "{board}: {games:?}");
        assert!(games[0].moves().eq(games[1].moves()) && games[0].plies() > 3, "{board}");
    }
}

#[test]
fn games_run_side_by_side_on_a_clock_and_are_saved_with_scores() {
    let options =
        "--variant=english --games=6 --clock=60+1 --depth=5 --concurrency=3 --second-option=skill=1 --option=x=1";
    let (run, games) = play([&own("hub --hash 1M"); 2].map(String::as_str), options, "");
    assert_eq!(run.stderr.matches("has no parameter x").count(), 2);
    let score = run.json();
    assert!(score["elo"].as_f64().unwrap() > 0.0 && score["games"] == 6 && score["forfeits"] == 0, "{score}");
    assert_eq!(score["pairs"].as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>(), 3);
    assert_eq!(
        games.iter().map(|game| tag(game, "FEN")).dedup_with_count().map(|(count, _)| count).collect_vec(),
        [2; 3]
    );
    for game in games {
        let (pdn, outcome) = (String::from_utf8(game.to_pdn()).unwrap(), game.board().unwrap().outcome().unwrap());
        assert_eq!((tag(&game, "Termination"), pdn.matches("s}").count()), (outcome.to_string(), game.plies()));
        assert!(pdn.contains("/5 0."), "{pdn}");
        assert_eq!(tag(&game, "Result") == "1-0", outcome.to_string() == "Black has won", "Black starts");
    }
}

#[test]
fn tables_end_a_drawn_game_and_leave_a_won_one_to_the_engines() {
    let folder = tempfile::tempdir().unwrap();
    let tables = folder.path().to_str().unwrap();
    run(&["draughts", "endgame", "build", "--variant=russian", "--pieces=3", "--kind=results", "--tables", tables])
        .text();
    let options = format!("--variant=russian --games=4 --depth=8 --openings=- --table-draw={tables}");
    let (_, games) = play([&own("hub"); 2].map(String::as_str), &options, "W:WKa3:Bb4,Kh2\nW:Wa1,c3:Bd4,h8\n");
    assert_eq!((games[0].plies(), &*tag(&games[0], "Termination")), (1, "drawn by the endgame tables"));
    assert_eq!(tag(&games[2], "Termination"), "White has won");
    assert!(tag(&games[0], "White").ends_with(" (1)") && tag(&games[1], "White").ends_with(" (2)"));
    run(&["draughts", "match", "--engine=true", "--engine=true", "--table-draw", tables])
        .assert_refused("no endgame tables for international");
}

#[test]
fn an_engine_that_dies_hangs_or_cheats_loses_each_game() {
    for (on_go, reason) in [
        ("exit", "the engine has gone"),
        ("sleep 600", "out of time"),
        ("yes info depth=1", "out of time"),
        ("echo done move=1-50", "illegal move"),
        ("echo 'done move=\"}'", "illegal move"),
        ("echo done", "illegal move"),
    ] {
        let clock = if reason == "out of time" { "--clock=0.2" } else { "--clock=600" };
        let options = format!("--games=3 {clock} --openings=-");
        let (run, games) = play([&scripted(on_go), &scripted(on_go)], &options, "W:W31-50:B1-20");
        assert_eq!(counts(&run.json()), [1, 0, 2, 3], "White loses each game: {on_go}");
        assert!(games.iter().all(|game| tag(game, "Termination").contains(reason)), "{on_go}: {games:?}");
    }
}

#[test]
fn an_engine_is_told_its_clock_as_hub_defines_it() {
    let teller = scripted("echo \"level: $level\" >&2; echo done move=32-28");
    let (run, _) = play([&teller, &teller], "--games=1 --clock=40/60+0.5 --nodes=9 --opening-plies=0", "");
    assert_eq!(run.stderr.matches("level: nodes=9 moves=40 time=60.0000 inc=0.5000\n").count(), 2, "{run:?}");
}

#[test]
fn a_test_ends_the_match_when_it_has_decided() {
    let engines = [own("hub --hash 1M"), scripted("echo done")];
    for (order, verdict) in [([0, 1], "passed"), ([1, 0], "failed")] {
        let score = play(order.map(|index| &*engines[index]), "--depth=1 --sprt=-50,50", "").0.json();
        assert!(score["sprt"]["result"] == verdict && score["games"].as_u64().unwrap() < 40, "{score}");
    }
}

#[test]
fn openings_are_read_as_people_save_them() {
    let engine = scripted("exit");
    let expected = ["B:W28,31,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,", "W:W31,K45:B5"];
    for file in [
        "1. 32-28\nW:W31,K45:B5\n",
        "\u{feff}# ballots\r\n\r\n 32-28 \r\n\"w:w31,k45:b5.\"",
        "[Event \"a\"]\n1. 32-28 *\n\n[FEN \"W:W31,K45:B5\"]\n*\n",
    ] {
        let (run, games) = play([&engine, &engine], "--games=5 --openings=-", file);
        assert!(run.stderr.contains("repeat after game 4") && games.len() == 5, "{run:?}");
        assert!(games.iter().zip([0, 0, 1, 1, 0]).all(|(game, index)| tag(game, "FEN").starts_with(expected[index])));
    }
    for (file, cause) in [("32-28\n\n32-20", "line 3"), ("", "no opening"), ("W:W:B1", "opening 1: the game is over")] {
        play([&engine, &engine], "--openings=-", file).0.assert_refused(cause);
    }
}

#[test]
fn a_dxp_engine_is_started_and_plays_through_the_same_loop() {
    let follower = own("dxp --connect {port} --depth 1 --threads 1 --hash 1M 2>/dev/null");
    let options = "--dxp-listen=0 --games=2 --clock=60 --moves=40 --concurrency=2 --first-option=skill=2";
    let (run, games) = play([&own("hub --hash 1M"), &follower], options, "");
    assert_eq!((run.json()["forfeits"].as_u64(), games.len()), (Some(0), 2));
    assert!(games.iter().all(|game| game.plies() == 80 || game.board().unwrap().outcome().is_some()));
}

#[test]
fn the_checkerboard_host_relays_positions_history_and_clocks() {
    let folder = tempfile::tempdir().unwrap();
    let library = preloadable("tests/clients/checkerboard_mock.c", folder.path());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients/checkerboard_host.py");
    let host = format!("python3 '{script}' {} '{}'", own(""), library.display());
    let options =
        "--variant=english --games=6 --clock=600+0.5 --depth=1 --openings=- --first-option=fischer-clock=true";
    // In the second opening a king can capture in a circle, and in the third only kings move.
    let openings = "11-15\nW:WK26,32:B14,15,22,23,4\nB:WK29,K30:BK3,K4";
    let play = |book| play([&host, &own("hub --hash 1M")], &format!("{options} --first-option=book={book}"), openings);
    let (run, games) = play(false);
    assert_eq!((counts(&run.json())[3], tag(&games[0], "White")), (0, "Mock 1.0".to_owned()), "{games:?}");
    assert!(games[2].moves().next().is_some_and(|first| first.played().from == first.played().to));
    assert_eq!(counts(&play(true).0.json()), [0, 0, 6, 6], "with its book, the mock makes no move");
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    let engine = own("hub");
    for (options, cause) in [
        ("--clock=soon", "not a clock"),
        ("--clock=0", "no time"),
        ("--sprt=5,0", "lower Elo"),
        ("--engine=third", "two engines"),
        ("--option=skill=99", "skill is 1 to 20"),
        ("--dxp-listen=0 --clock=6+1", "no increment"),
        ("--dxp-listen=0 --clock=6 --variant=english", "50 squares"),
    ] {
        play([&engine, &engine], options, "").0.assert_refused(cause);
    }
    let absent = run(&["draughts", "match", "--engine", &engine, "--engine", "exit"]);
    assert!(absent.status == 1 && absent.stderr.contains("\"exit\": the engine ended"), "{absent:?}");
}
