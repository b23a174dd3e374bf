//! `boardcount mines`.

use boardcount::Size;
use serde_json::json;

use crate::article::{FINAL_POSITION, TEE};
use crate::common::{Run, run, run_with_input};

pub fn mines(arguments: &str, position: &str) -> Run {
    run_with_input(&["mines"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), position)
}

#[test]
fn solve() {
    let solved = mines("solve - --json --counts", "4x1x1\nH1HH").json();
    assert_eq!((&solved["layouts"], &solved["probabilities"]), (&json!("2"), &json!([0.5, null, 0.5, 0.0])));
    assert_eq!(solved["counts"], json!({ "values": ["1", "0"], "cells": [0, null, 0, 1] }));
    let text = mines("solve - --mines 1", "? 1 ? ?").text();
    assert!(
        text.starts_with("    0   1   2   3\n0 50%   1 50%  ok\n") && text.ends_with("Layouts: 2\nSafe: (3,0)\n"),
        "{text}"
    );
}

#[test]
fn flags_are_opinions_unless_trusted() {
    let text = mines("solve -", "4x1x1\nF1HF").text();
    assert!(text.contains("Wrong flags, on safe cells: (3,0)\nUnproven flags, counted as covered: (0,0)"), "{text}");
    assert_eq!(
        mines("solve - --json --trust-flags", "4x1x1\nF1HH").json()["probabilities"],
        json!([1.0, null, 0.0, 0.0])
    );
    mines("solve - --trust-flags", "4x1x2\nF1FH").assert_refused("on trust: the 1 at (1,0) touches 2 mines");
}

#[test]
fn no_display_rounds_a_risk_away() {
    for (mines_on_board, label, in_svg) in [(1, "<1%", "&lt;1"), (399, ">99%", "&gt;99")] {
        let position = boardcount::mines::Board::new(Size::new(20, 20), mines_on_board).unwrap().to_string();
        assert_eq!(mines("solve -", &position).text().matches(label).count(), 400);
        assert_eq!(mines("solve - --svg -", &position).text().matches(in_svg).count(), 400);
    }
}

#[test]
fn the_heat_map_goes_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.svg");
    run_with_input(&["mines", "solve", "-", "--svg", path.to_str().unwrap()], TEE).text();
    assert_eq!(std::fs::read_to_string(path).unwrap(), crate::solve(TEE).svg());
    let plain = crate::solve(TEE).board().svg();
    assert!(plain.matches("href=\"#flag\"").count() == 3 && !plain.contains("chance"));
}

#[test]
fn probabilities_come_when_only_the_exact_count_is_over_budget() {
    let position = crate::large::scattered(Size::new(700, 700), 0.2, 0.1, 3).to_string();
    let run = mines("solve - --json", &position);
    assert!(run.stderr.contains("the exact number of layouts is left out"), "{}", run.stderr);
    let solved = run.json();
    assert!(solved["layouts"].is_null() && solved["probabilities"].as_array().unwrap().len() == 490_000);
}

#[test]
fn cells_are_wrapped_after_a_count_that_is_longer_than_a_line() {
    let text = mines("solve - --counts", &format!("30x16x99\n{}", format!("{}\n", "H".repeat(30)).repeat(16))).text();
    assert_eq!(text.matches('(').count(), 480);
    assert!(text.lines().all(|line| line.len() <= 80 || !line.contains('(')), "{text}");
}

#[test]
fn questions() {
    let odds = mines("odds - --json --mine 1,3 --if-mine (12,9)", FINAL_POSITION).json();
    assert_eq!((&odds["matching"], &odds["layouts"]), (&json!("360"), &json!("412")));
    assert_eq!(mines("odds - --safe 2,2", TEE).text(), "50.0%: 1 of 2 layouts\n");
    assert_eq!(mines("odds - --json --if-safe 2,2", TEE).json()["probabilities"][17], 1.0);
    let assumed = mines("odds - --if-mine 2,3 --if-safe 2,2", TEE).text();
    assert!(
        assumed.ends_with("These odds assume a mine on: (2,3)\nThese odds assume no mine on: (2,2)\n"),
        "{assumed}"
    );
    let cell = mines("cell - 2,3 --json", TEE).json();
    assert_eq!((&cell["numbers"][1], &cell["opposite"]), (&json!(0.5), &json!([[2, 2]])));
    assert!(mines("patterns -", TEE).text().starts_with("Unavoidable 50/50: either (2,2) or (2,3)\nDead cells"));
    assert_eq!(mines("explain - --json", FINAL_POSITION).json()["combinations"].as_array().unwrap().len(), 9);
    assert!(mines("explain -", FINAL_POSITION).text().contains("(1,3)     88.1%         60.0%!"));
}

#[test]
fn advise_play_and_generate() {
    let advice = mines("advise - --json", TEE).json();
    assert_eq!((&advice["cell"][0], &advice["safety"]), (&json!(2), &json!(0.5)));
    assert!(mines("advise - --mines 1", "???\n???").text().contains("first click safe"));
    assert!(!advice["reason"].as_str().unwrap().contains("first click"));
    assert!(mines("advise -", TEE).text().contains(advice["reason"].as_str().unwrap()));
    let record =
        run(&["mines", "play", "9x9x10", "--games", "50", "--seed", "3", "--start", "opening", "--json"]).json();
    assert!(record["games"] == 50 && record["wins"].as_u64() > Some(40));
    let puzzle = run(&["mines", "generate", "beginner", "--seed", "1", "--first", "0,0"]).text();
    assert_eq!(mines("solve - --json", &puzzle).json()["safe"], json!([[1, 0], [0, 1], [1, 1]]));
}

#[test]
fn bad_input_is_refused() {
    mines("solve -", "3x2x5\n1HH\nHHH").assert_refused("a total of 1 to 3 mines, not 5");
    mines("solve -", "3x2x1\n1HH\n0HH").assert_refused("the 1 at (0,0) and the 0 at (0,1) cannot all be right");
    mines("solve -", "3x2x1\n1H\nHHH").assert_refused("line 2");
    mines("solve - --memory 1M", &crate::budgets::hard("lattice-41x41").to_string()).assert_refused("the budget is 1M");
    mines("cell - 0,0", TEE).assert_refused("(0,0) is revealed");
    mines("odds - --mine 9,9", TEE).assert_refused("(9,9) is not on the 5x4 board");
    mines("odds - --if-mine 2,2 --if-mine 2,3", TEE).assert_refused("holds in no layout");
    mines("play 9x9", "").assert_refused("WxHxM");
    mines("play 3x3x9", "").assert_refused("room for only 8 mines");
}

#[test]
#[cfg(target_os = "linux")]
fn large_results_are_streamed_within_the_budget() {
    let flags = format!("1500x1500x0\n{}", format!("{}\n", "F".repeat(1500)).repeat(1500));
    for command in ["solve - --counts", "solve - --json", "advise -"] {
        let run = crate::common::run_within_memory(&format!("mines {command}"), &flags, 128);
        assert!(run.text().contains("1499,1499"));
    }
    let stripes = format!("1500x1500x0\n{}", format!("{}\n", "H0".repeat(750)).repeat(1500));
    assert!(crate::common::run_within_memory("mines solve - --svg -", &stripes, 128).text().ends_with("</svg>\n"));
}

#[test]
fn the_time_limit_bounds_the_parsing_too() {
    // A parse that ran to its end would refuse the last row.
    let run = mines("solve - --mines 5 --time-limit 0.1", &("■\n".repeat(3_999_999) + "■■"));
    assert!(run.status == 1 && run.stderr.contains("time limit of 100ms"), "{}", run.stderr);
}

#[test]
fn advice_to_open_many_cells_keeps_within_80_columns() {
    let text = mines("advise -", &format!("1x40x0\n{}", "H\n".repeat(40))).text();
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    let cells: Vec<_> = (0..40).map(|y| format!("(0,{y})")).collect();
    assert!(
        text.replace("\n  ", " ").ends_with(&format!("Open {}: safe in every layout.\n", cells.join(" "))),
        "{text}"
    );
}

#[test]
fn a_position_with_no_total_gives_its_certain_cells() {
    let solved = mines("solve - --json", "HHHH\nHHHH\n1221\n0000\n").json();
    assert_eq!((&solved["safe"], &solved["certain_mines"]), (&json!([[0, 1], [3, 1]]), &json!([[1, 1], [2, 1]])));
    let solved = mines("solve - --json", "1H").json();
    assert_eq!(solved["certain_mines"], json!([]));
    assert_eq!(solved["if_whole_board"], json!({ "possible": true, "safe": [], "certain_mines": [[1, 0]] }));
    assert!(mines("solve -", "1H").text().contains("Mines only if this is the whole board: (1,0)"));
    assert_eq!(mines("solve - --json --edges closed", "1H").json()["certain_mines"], json!([[1, 0]]));
    assert_eq!(
        mines("solve - --json --edges left --density 25%", "1HH").json()["probabilities"],
        json!([null, 0.5, 0.25])
    );
    assert_eq!(mines("solve - --json --edges left", "2x1x1\n1H").json()["certain_mines"], json!([]));
    mines("advise -", "1H").assert_refused("the option `mines`");
    mines("solve - --counts", "1H").assert_refused("the mine total is missing");
}

#[test]
fn the_games_counter_and_own_symbols_are_options() {
    let solved = mines("solve - --json --mines-left 3", "01!..\n012..\n001..\n001..\n").json();
    assert_eq!((&solved["mines"], &solved["layouts"], &solved["safe"]), (&json!(4), &json!("10"), &json!([[3, 1]])));
    let position = "0 1 x ?\n0 1 2 ?\n0 0 1 ?\n";
    mines("solve - --mines 2", position).assert_refused("the option `symbols`");
    let solved = mines("solve - --json --mines 2 --symbols x=flag", position).json();
    assert_eq!((&solved["layouts"], &solved["safe"]), (&json!("2"), &json!([[3, 0]])));
    assert_eq!(mines("solve - --json --mines-left -1 --symbols -=flag", "-1-").json()["mines"], 1);
}

#[test]
fn an_expert_board_fits_in_80_columns_and_reads_back() {
    let position = include_str!("../../docs/samples/expert.mine");
    let expected = mines("solve - --json", position).json();
    assert!(mines("solve -", position).text().lines().all(|line| line.len() <= 80));
    for command in ["solve -", "solve - --counts", "advise -"] {
        let printed = mines(command, position).text();
        assert_eq!(mines("solve - --json", &printed).json()["layouts"], expected["layouts"], "{command}");
    }
    assert_eq!(mines("solve - --json", &mines("advise -", TEE).text()).json()["layouts"], "2");
}

#[test]
fn pictures_number_their_columns_and_rows() {
    let picture = mines("solve - --svg -", TEE).text();
    let axes = picture.split_once("id=\"axes\"").unwrap().1.split_once("</g>").unwrap().0;
    let labels: String = axes.lines().filter_map(|line| line.strip_suffix("</text>")?.chars().last()).collect();
    assert_eq!(labels, "012340123");
}
