//! The draughts commands.

use serde_json::json;

use crate::common::{Run, run, run_with_input};

fn draughts(line: &str) -> Run {
    run(&["draughts"].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
}

#[test]
fn perft() {
    assert_eq!(draughts("perft 7").text(), "1049442\n");
    assert_eq!(draughts("perft 7 --json --hash 0 --ghosts 8 --threads 3").json(), json!({ "leaves": "1049442" }));
    assert_eq!(draughts("perft 0").text(), "1\n");
    assert_eq!(draughts("perft 1 --fen W:WK2:B7,8,17,18 --keep-duplicates").text(), "2\n");
    assert_eq!(draughts("perft 9 --size 12x10 --colouring opposite").text(), "236364607\n");
    let divide = draughts("perft 2 --divide --json --variant checkers").json();
    assert_eq!(divide["leaves"], "49");
    assert!(divide["divide"].as_array().unwrap().contains(&json!({ "move": "11-15", "leaves": "7" })));
    let third = &draughts("perft 3 --all-depths --json").json()["depths"][2];
    assert_eq!([&third["leaves"], &third["nodes"]], ["658", "91"]);
}

#[test]
fn moves_show_and_layout() {
    assert_eq!(
        draughts("moves --fen W:W28,45:BK33,5 --json").json(),
        json!({ "moves": ["28x39"], "fen": "W:W28,45:B5,K33" })
    );
    let small = "show --size 4 --fen W:WK7,8:B1 --moves 8-6";
    assert_eq!(draughts(small).text(), "   b   .\n .   .\n   .   w\n W   .\n\nB:W6,K7:B1\nBlack to move\n");
    let svg = draughts(&format!("{small} --svg - --numbers")).text();
    assert_eq!(["<circle", "<path", "<text"].map(|element| svg.matches(element).count()), [3, 1, 8]);
    let layout = draughts("layout --size 10x12 --colouring opposite --json").json();
    assert_eq!([&layout["bits"], &layout["rotation"]], [64, 90]);
    assert_eq!(
        draughts("layout --size 4").text(),
        " . 0 . 1\n 2 . 3 .\n . 5 . 6\n 7 . 8 .\n\n9 bits, rotation 0, pitch 5\n"
    );
}

#[test]
fn bad_input_is_refused() {
    for (line, cause) in [
        ("perft 3 --fen W:W55:B1", "no square 55"),
        ("perft 3 --size 27", "sides from 2 to 26"),
        ("perft 3 --size 21 --variant turkish", "sides from 2 to 20"),
        ("perft 3 --size ten", "not a board size"),
        ("perft 1001", "1000"),
        ("perft 9 --hash 2G --memory 1G", "needs 2G"),
        ("moves --moves 32-23", "can only play"),
        ("layout --rotation 45", "0, 90, 180 or 270"),
    ] {
        draughts(line).assert_refused(cause);
    }
}

#[cfg(unix)]
#[test]
fn verify_over_a_pipe() {
    let verify = |filter: &str| {
        let program = env!("CARGO_BIN_EXE_boardcount");
        let engine =
            format!("while read fen; do echo $('{program}' draughts moves --fen $fen 2>/dev/null {filter}); done");
        run(&["draughts", "verify", "3", "--generated", "30", "--json", "--engine", &engine])
    };
    assert_eq!(verify("").json()["agrees"], true);
    let faulty = verify("| grep -v x");
    let report: serde_json::Value = serde_json::from_str(&faulty.stdout).unwrap();
    assert_eq!((faulty.status, &report["agrees"], &report["extra"]), (1, &json!(false), &json!([])));
    assert!(report["missing"][0].as_str().unwrap().contains('x') && report["moves"].as_array().unwrap().len() == 2);

    // The generator ends in the middle of a batch, after a wrong answer.
    let engine = "read fen; echo 31-26 31-27 32-27 32-28 33-28 33-29 34-29 34-30 35-30; read fen; echo";
    let ended = run(&["draughts", "verify", "2", "--json", "--engine", engine]);
    let report: serde_json::Value = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!((&report["positions"], report["missing"].as_array().unwrap().len()), (&json!(2), 9));

    for (engine, cause) in [("true", "ended without an answer"), ("cat >/dev/null; true", "flush")] {
        let failed = run(&["draughts", "verify", "1", "--patience", "0.5", "--engine", engine]);
        assert!(failed.status == 1 && failed.stderr.contains(cause), "{failed:?}");
    }
}

const COLLECTION: &str = "\
[White \"Ann\"]\n[Black \"Bob\"]\n\n1. 32-28 19-23 2-0\n
[Event \"typo\"]\n1. 32-29 *\n
[GameType \"25\"]\n1. cd4 *\n";

fn on_collection(line: &str) -> Run {
    run_with_input(&["draughts"].into_iter().chain(line.split(' ')).collect::<Vec<_>>(), COLLECTION)
}

#[test]
fn games_lists_and_checks_a_collection() {
    let listed = on_collection("games -");
    let lines: Vec<_> = listed.stdout.lines().collect();
    assert_eq!([lines[0], lines[2]], ["game 1: Ann - Bob, 2-0, international, 2 plies", "game 3: russian, 1 ply"]);
    assert!(lines[1].starts_with("game 2, line 7: ply 1: move \"32-29\""), "{listed:?}");
    assert!(listed.status == 1 && listed.stderr.contains("1 of 3 games"), "{listed:?}");

    let report: serde_json::Value = serde_json::from_str(&on_collection("games - --json").stdout).unwrap();
    let fen = &on_collection("show --game-file - --game 3 --json").json()["fen"];
    assert_eq!(
        report["games"][2],
        json!({ "tags": { "GameType": "25" }, "variant": "russian", "plies": 1, "fen": fen })
    );
    assert_eq!(report["games"][1], json!({ "tags": { "Event": "typo" }, "error": lines[1] }));
    assert_eq!(run_with_input(&["draughts", "games", "-", "--json"], "").json(), json!({ "games": [] }));
}

#[test]
fn games_can_rewrite_a_file_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pdn");
    std::fs::write(&path, COLLECTION).unwrap();
    let name = path.to_str().unwrap();
    assert_eq!(run(&["draughts", "games", name, "--write", name]).status, 1);
    let written = std::fs::read_to_string(&path).unwrap();
    assert_eq!(written, on_collection("games - --write -").stdout);
    assert!(written.contains("[Result \"2-0\"]") && written.contains("% 1. 32-29 *"), "{written}");
    assert_eq!(run(&["draughts", "games", name]).text().lines().count(), 2);
}

#[test]
fn a_bad_game_gives_the_positions_before_its_fault() {
    let at = |ply| run_with_input(&["draughts", "moves", "--game-file=-", "--ply", ply], "\n1. 32-28 19-23 2. 33-29 *");
    let before = at("2");
    assert!(before.status == 0 && before.stdout == "28x19\n" && before.stderr.contains("ply 3"), "{before:?}");
    at("3").assert_refused("a capture is compulsory");
}

#[test]
fn a_set_up_that_fits_8x8_and_names_no_variant_gets_one_warning() {
    let warnings = |more: &[&str], game: &str| {
        let listed = run_with_input(&[&["draughts", "games", "-"], more].concat(), &game.repeat(2));
        listed.stderr.matches("give --variant").count()
    };
    let small = "[FEN \"W:WK18:BK5\"] *\n";
    assert_eq!([warnings(&[], small), warnings(&["--variant=international"], small)], [1, 0]);
    for clear in ["[FEN \"W:WK48:BK5\"] *\n", "[GameType \"20\"] [FEN \"W:WK18:BK5\"] *\n", "1. 32-28 *\n"] {
        assert_eq!(warnings(&[], clear), 0);
    }
}

#[test]
fn any_command_takes_its_position_from_a_game() {
    assert_eq!(on_collection("moves --game-file -").text(), "28x19\n");
    assert_eq!(on_collection("perft 2 --game-file - --ply 0 --ghosts 8").text(), "81\n");
    assert_eq!(on_collection("moves --game-file - --game 3 --moves fe5").text(), "d4:f6\n");
    assert_eq!(run(&["draughts", "moves", "--moves", "[GameType \"25\"] cd4 fe5"]).text(), "d4:f6\n");
    for (line, cause) in [
        ("--game 2", "game 2, line 7"),
        ("--game 4", "no game 4"),
        ("--ply 3", "no ply 3"),
        ("--fen W:W31:B1", "--fen"),
    ] {
        on_collection(&format!("show --game-file - {line}")).assert_refused(cause);
    }
}
