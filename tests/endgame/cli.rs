//! `boardcount draughts endgame`.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;
use tempfile::tempdir;

use crate::common::{Run, executable, run};

fn endgame(arguments: &str) -> Run {
    run(&["draughts", "endgame"]
        .into_iter()
        .chain(shlex::split(arguments).unwrap().iter().map(String::as_str))
        .collect::<Vec<_>>())
}

#[test]
fn build_reports_on_the_material() {
    let report = endgame("build KKKvK --size 6x6 --json").json();
    for (field, expected) in [("positions", "12240"), ("wins", "11388"), ("draws", "852"), ("losses", "0")] {
        assert_eq!(report[field], expected);
    }
    assert_eq!(report["longest"], 17);
    assert_eq!(report["black_to_move"]["wins"], "70");
    let text = endgame("build KKKvK --size 6x6").text();
    assert!(
        text.contains("11388") && text.contains(report["example"].as_str().unwrap()) && text.contains("not applied")
    );
}

#[test]
fn probe_builds_on_demand() {
    let win = endgame("probe --fen W:W33:B2 --json").json();
    assert_eq!((&win["result"], &win["plies"]), (&json!("win"), &json!(17)));
    assert_eq!(win["line"].as_array().unwrap().len(), 17);
    assert_eq!(win["line"][0], win["best"][0]);
    let first = win["line"][0].as_str().unwrap();
    assert!(
        endgame(&format!("probe --fen W:W33:B2 --moves {first}")).text().starts_with("Black to move: loss in 16 plies")
    );
    let draw = endgame("probe --fen W:WK46:BK1 --json").json();
    assert_eq!([&draw["result"], &draw["plies"], &draw["line"]], [&json!("draw"), &json!(null), &json!([])]);
}

#[test]
fn probe_applies_the_draw_rules_unless_told_otherwise() {
    let probe = |rest| endgame(&format!("probe --variant english --json --fen W:WK14,K15:BK6:{rest}")).json();
    let (won, drawn, without) = (probe("H60"), probe("H70"), probe("H70 --no-draw-rules"));
    assert_eq!([&won["result"], &drawn["result"], &without["result"]], ["win", "draw", "win"]);
    assert_eq!([&drawn["plies"], &drawn["line"]], [&json!(null), &json!([])]);
    assert_eq!(drawn["without_draw_rules"], json!({ "result": "win", "plies": without["plies"] }));
}

#[test]
fn a_dry_run_writes_nothing_and_is_not_refused() {
    let folder = tempdir().unwrap().path().join("tables");
    let found = endgame(&format!(
        "build --pieces 6 --kind results --dry-run --memory 1G --json --tables '{}'",
        folder.display()
    ))
    .json();
    assert!(
        found["memory"].as_u64().unwrap() > 1 << 30 && found["disk"].as_u64().unwrap() > 0 && found["fits"] == false
    );
    assert!(found["seconds"].as_f64().unwrap() > 0.0 && !folder.exists());
}

#[test]
fn lists_and_reports_know_the_wins_that_the_rules_take() {
    let report = endgame("build KMvK --variant frisian --kind results --json").json();
    let listed = endgame("list KMvK --variant frisian --value cursed-win --to-move white --json").json();
    assert_eq!(listed["count"], report["wins_taken"]["small_endings"]);
    let first = listed["positions"][0]["fen"].as_str().unwrap();
    assert_eq!(
        endgame("list KMvK --variant frisian --value cursed-win --limit 1").text().trim(),
        format!("{first} cursed-win")
    );
}

#[test]
fn a_killed_build_goes_on_from_its_last_slice() {
    let folder = tempdir().unwrap();
    let arguments = "build KKKMvM --variant english --kind conversion --tables";
    let mut command = executable();
    command.args(["draughts", "endgame"]).args(arguments.split(' ')).arg(folder.path());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let is_slice = |name: &str| name.contains("KKKMvM") && name.ends_with(".work");
    let has_slice =
        || fs::read_dir(&folder).unwrap().any(|file| is_slice(&file.unwrap().file_name().to_string_lossy()));
    while !has_slice() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let arguments = format!("{arguments} '{}'", folder.path().display());
    assert!(endgame(&arguments).stderr.contains("resuming") && !has_slice());
    assert!(endgame(&(arguments.replace("build", "verify") + " --share 0.005")).text().contains("agree"));
}

#[test]
fn count_gives_positions_by_pieces() {
    let counts = endgame("count --variant english --json").json();
    assert_eq!(counts["positions"], "500995484682338672639");
    assert_eq!(counts["by_pieces"][1]["positions"], "6972");
    assert!(endgame("count").text().contains("1570600750"));
}

#[test]
fn bad_requests_are_refused() {
    endgame("build KQvK").assert_refused("not a material");
    endgame("build").assert_refused("MATERIAL");
    endgame("build --pieces 1").assert_refused("not 1");
    endgame("build KKKvKKK --memory 100M").assert_refused("but the budget is 100M");
    endgame("probe").assert_refused("20Mv20M on 10x10 needs");
    endgame("build KvK --kind wdl").assert_refused("results, conversion or distance");
    endgame("list KvK").assert_refused("--zugzwangs");
    endgame("list KvK --longest --kind results").assert_refused("no lengths");
}

#[test]
fn check_lists_a_folder_and_names_a_bad_file() {
    let folder = tempdir().unwrap();
    let place = format!("--variant english --tables '{}'", folder.path().display());
    let built = endgame(&format!("build --pieces 3 {place} --json")).json();
    assert_eq!(built["tables"].as_array().unwrap().len(), 9);
    assert_eq!(endgame(&format!("check {place} --json")).json(), built);
    fs::write(folder.path().join("english-8x8-KvK.table"), "").unwrap();
    endgame(&format!("check {place}")).assert_refused("english-8x8-KvK.table: the table is truncated");
}

#[test]
fn a_killed_build_keeps_its_finished_tables() {
    let folder = tempdir().unwrap();
    let finished = folder.path().join("international-10x10-KKvK.table");
    let mut command = executable();
    command.args(["draughts", "endgame", "build", "MMMvMM", "--threads", "1", "--tables"]).arg(folder.path());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !finished.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    let written = || finished.metadata().unwrap().modified().unwrap();
    let (before, place) = (written(), format!("--tables '{}'", folder.path().display()));
    assert!(endgame(&format!("check {place}")).text().contains("KKvK"));
    assert_eq!(endgame(&format!("build MMvM {place} --json")).json()["wins"], "28464");
    assert_eq!(written(), before);
}

#[cfg(unix)]
#[test]
fn the_time_limit_ends_a_build_and_a_wait_for_the_folder() {
    let folder = tempdir().unwrap();
    let lock = fs::File::open(&folder).unwrap();
    lock.lock().unwrap();
    let waiting = format!("build KvK --tables '{}'", folder.path().display());
    for command in ["build MMMvMM", "probe --fen W:W31-33:B1,2", &waiting] {
        let stopped = endgame(&format!("{command} --time-limit 0.2"));
        assert!(stopped.status == 1 && stopped.stderr.contains("time limit"), "{stopped:?}");
    }
}
