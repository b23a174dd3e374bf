//! Peak memory of searches, endgame commands and Hub sessions, against the budget.

use crate::common::run_within_memory;

#[test]
fn a_search_uses_only_the_threads_that_its_budget_pays_for() {
    for board in ["--size 10", "--size 20 --variant turkish"] {
        let found = run_within_memory(&format!("draughts search {board} --threads 1024 --nodes 500000 --json"), "", 16);
        assert!(found.json()["move"].is_string());
    }
}

#[test]
fn a_folder_larger_than_the_budget_is_checked_probed_and_searched() {
    let folder = tempfile::tempdir().unwrap();
    let place = format!("--variant english --size 4x26 --tables {}", folder.path().display());
    let built =
        run_within_memory(&format!("draughts endgame build KKKvKK {place} --threads 64 --json"), "", 960).json();
    assert!(built["bytes"].as_u64().unwrap() > 50 << 20);
    let fen = built["example"].as_str().unwrap();
    run_within_memory(&format!("draughts endgame check {place}"), "", 2).text();
    assert_eq!(
        run_within_memory(&format!("draughts endgame probe --fen {fen} {place} --json"), "", 2).json()["without_draw_rules"]
            ["plies"],
        263
    );
    run_within_memory(&format!("draughts search --fen {fen} {place} --time 1 --threads 8"), "", 8).text();
}

#[test]
fn a_hub_count_makes_room_for_itself_after_a_search() {
    let script = "set-param name=tt-size value=23\nlevel nodes=9000000\ngo think\nperft depth=12 hash=56M\n";
    assert!(run_within_memory("hub", script, 72).text().ends_with("leaves=10749771911\n"));
}

#[test]
fn long_hub_lines_stay_within_the_budget() {
    let many_flags = format!("level {}\n", "a ".repeat(2_000_000)).repeat(12);
    let long_game = format!("pos fen=W:WK46:BK1 moves=\"{}\"\n", "46-41 1-6 41-46 6-1 ".repeat(200_000));
    let answers = run_within_memory("hub", &format!("{many_flags}{long_game}pos start\nperft depth=1\n"), 16).text();
    assert!(answers.contains("800000 plies need") && answers.ends_with("leaves=9\n"), "{answers}");
}
