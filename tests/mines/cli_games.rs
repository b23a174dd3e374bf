//! The commands for proofs, games, replays and constraints.

use itertools::Itertools;
use serde_json::json;

use crate::cli::mines;
use crate::recordings;
use crate::replays::game;

const ONE_TWO_ONE: &str = "3x2x2\nHHH\n121";

#[test]
fn hint() {
    let mut hint = mines("hint - --json --cell 0,0", ONE_TWO_ONE).json();
    assert_eq!(hint["steps"].take().as_array().unwrap().len(), 1);
    let expected = json!({
        "cell": [0, 0], "is_mine": true, "numbers": [[1, 1], [2, 1]], "uses_total": false, "difficulty": "pair",
        "steps": null, "wrong_flags": []
    });
    assert_eq!(hint, expected);
    assert_eq!(mines("hint - --json --safe", ONE_TWO_ONE).json()["cell"], json!([1, 0]));
    let none = mines("hint - --json", "3x1x1\nH1H").json();
    assert!(
        none["cell"].is_null() && none["is_mine"].is_null() && none["steps"][0].as_str().unwrap().contains("guess")
    );
    assert!(mines("hint - --svg -", ONE_TWO_ONE).text().contains("class=\"evidence\""));
    let printed = mines("hint -", ONE_TWO_ONE).text();
    assert_eq!(mines("solve - --json", &printed).json()["safe"], json!([[1, 0]]));
    assert!(mines("hint -", "???\n121").text().ends_with("like left,top, or closed.\n"));
    assert!(mines("hint - --cell 2,0", "F2?\nF3?\n12?").text().ends_with("--trust-flags takes them as mines.\n"));
    assert!(mines("hint - --mines 2", "?F?\n121").text().ends_with("Wrong flags, on safe cells: (1,0)\n"));
    assert_eq!(mines("hint - --mines 2 --json", "?F?\n121").json()["wrong_flags"], json!([[1, 0]]));
    for command in ["hint", "solve"] {
        let cut = mines(&format!("{command} - --mines 2 --edges open"), "????\n1111\n0000").text();
        assert_eq!(mines("solve - --json", &cut).json()["safe"], json!([]), "{cut}");
    }
    mines("hint - --cell 0,1", ONE_TWO_ONE).assert_refused("(0,1) is revealed already");
}

#[test]
fn advice_ranks_a_guess_of_ones_own() {
    let candidates = mines("advise - --json --cell 4,0", "5x1x2\nH1HHH").json()["candidates"].take();
    let own = json!({ "cell": [4, 0], "safety": 0.5, "win_chance": 0.25, "worth": 0.5 });
    assert!(candidates.as_array().unwrap().contains(&own), "{candidates}");
    assert!(mines("advise - --svg -", "5x1x2\nH1HHH").text().contains("class=\"chosen\""));
}

#[test]
fn a_replay_is_reviewed_and_gives_positions() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.avf").display().to_string();
    let bytes = recordings::avf(&game(), false);
    std::fs::write(&file, &bytes).unwrap();
    let review = mines(&format!("review {file} --json"), "").json();
    let summary = ["width", "height", "mines", "won", "bbbv", "luck"].map(|field| &review[field]);
    assert_eq!(json!(summary), json!([8, 8, 10, false, 20, 0.0]));
    assert_eq!(
        (&review["clicks"][3]["verdict"], &review["clicks"][3]["better"]["risk"]),
        (&json!("needless"), &json!(0.0))
    );
    let lines = |options| mines(&format!("review {file}{options}"), "").text().lines().count();
    assert_eq!(lines(" --all"), lines("") + 3);

    let solved = mines(&format!("solve {file} --click 4 --json"), "").json();
    assert_eq!(solved["probabilities"][7], review["clicks"][3]["risk"]);
    assert_eq!(mines(&format!("grade {file} --json"), "").json()["first_click"], json!([0, 0]));
    mines("review -", "").assert_refused("the file is empty");
    mines("review -", ONE_TWO_ONE).assert_refused("not an AVF, RMV, MVF or EVF replay");
    mines(&format!("hint {file} --click 9"), "").assert_refused("the game has 5");
    mines("solve - --click 1", ONE_TWO_ONE).assert_refused("--click needs a replay");
    std::fs::write(&file, &bytes[..70]).unwrap();
    for command in ["review", "solve", "grade"] {
        mines(&format!("{command} {file}"), "").assert_refused("the AVF replay is damaged at byte 70");
    }
}

#[test]
fn a_game_id_is_a_position_and_a_layout() {
    let id = "6x6:0,0,m89db8d798\n";
    let solved = mines("solve - --json", id).json();
    assert_eq!((&solved["layouts"], &solved["safe"]), (&json!("136"), &json!([[3, 1], [3, 3], [2, 4]])));
    assert_eq!(mines("grade - --json", id).json()["needs_guess"], false);
    let stuck = mines("grade - --json --first 0,0", "..*\n...").json();
    assert_eq!(stuck["guess"], json!({ "position": "3x2x1\n01H\n01H\n", "cell": [2, 0], "safety": 0.5 }));
    mines("grade -", "..*\n...").assert_refused("give --first X,Y");
    mines("grade - --first 2,0", "..*\n...").assert_refused("is on a mine");
}

#[test]
fn generated_boards_keep_their_grade_in_every_format() {
    let series = mines("generate 9x9x15 -n 3 --seed 4 --difficulty chain --json", "").json()["boards"].take();
    assert!(series.as_array().unwrap().iter().map(|board| &board["difficulty"]).eq([&json!("chain"); 3]));
    let third = format!("generate 9x9x15 --seed {} --difficulty chain", series[2]["seed"]);
    assert_eq!(mines(&format!("{third} --json"), "").json(), series[2]);
    for format in ["hill", "jsminesweeper", "tatham"] {
        let text = mines(&format!("{third} --format {format}"), "").text();
        assert_eq!(mines("grade - --json", &text).json()["difficulty"], "chain", "{text}");
    }
    let folder = tempfile::tempdir().unwrap();
    mines(&format!("generate 9x9x15 -n 3 --seed 4 --difficulty chain --write {}/a.mbf", folder.path().display()), "")
        .text();
    let mines_of_third = series[2]["mines"].as_array().unwrap().iter().flat_map(|mine| mine.as_array().unwrap());
    let expected = [9, 9, 0, 15].into_iter().chain(mines_of_third.map(|number| number.as_u64().unwrap() as u8));
    assert_eq!(std::fs::read(folder.path().join("a-3.mbf")).unwrap(), expected.collect_vec());
    mines("generate 9x9x10 -n 2 --format mbf", "").assert_refused("give --write");
    mines("generate 9x9x10 --difficulty hard", "").assert_refused("single, pair, chain, cases, total");
}

#[test]
fn constraints_are_read_as_lines_or_as_minesweeprs_json() {
    let rules = json!([{ "num_mines": 1, "cells": ["a", "b"] }, { "num_mines": 1, "cells": ["a", "b", "c"] }]);
    let request = json!({ "rules": rules, "total_cells": 5, "total_mines": 2 }).to_string();
    let odds = mines("constraints - --json", "mines: 2\ncells: 5\na b = 1\na b c = 1").json();
    assert_eq!(odds, mines("constraints - --json", &request).json());
    assert_eq!(json!([odds["layouts"], odds["safe"], odds["other_probability"]]), json!(["4", ["c"], 0.5]));
    let by_density = json!({ "rules": rules, "total_cells": 4, "mine_prob": 0.25 }).to_string();
    assert_eq!(mines("constraints - --json", &by_density).json()["other_probability"], 0.25);
    let proof = mines("constraints - --cell c --json", "x: a b = 1\ny: a b c = 1").json();
    assert_eq!(json!([proof["cell"], proof["numbers"]]), json!(["c", ["x", "y"]]));
    mines("constraints - --cell z", &request).assert_refused("no cell is named \"z\"");
    mines("constraints -", "{\"rules\": 3}").assert_refused("not minesweepr's JSON");
}
