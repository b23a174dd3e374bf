//! Hub clients that flood the engine or stall it.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::explosions::lattice;
use crate::{capped, run_capped};

/// No `stop` ever comes, and the search would never end.
#[test]
fn a_flood_of_commands_ends_an_endless_search_and_is_then_answered() {
    let flood = format!("go analyze\n{}perft depth=1\n", format!("level {}\n", "a".repeat(1 << 20)).repeat(40));
    let mut child = capped().arg("hub").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(flood.as_bytes()).unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(answers.any(|line| line.starts_with("done move=")));
    assert_eq!(answers.next().unwrap(), "perft depth=1 leaves=9");
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn stop_ends_the_moves_of_an_exploding_position() {
    let script = format!("set-param name=size value=26\npos fen={} moves=a1xy25\nstop\n", lattice(26));
    assert!(run_capped("hub", &script).text().contains("too many capture routes: cancelled"));
}

#[test]
fn a_search_in_an_exploding_position_ends_near_its_move_time() {
    let script = format!("set-param name=size value=26\npos fen={}\nlevel move-time=0.1\ngo think\n", lattice(26));
    let answers = run_capped("hub", &script).text();
    assert!(answers.contains("time limit of 250ms") && answers.ends_with("done\n"), "{answers}");
}

#[test]
fn a_full_disk_is_a_failure_that_says_so() {
    let full = File::create("/dev/full").unwrap();
    let mut child = capped().arg("hub").stdin(Stdio::piped()).stdout(full).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"ping\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("No space left"));
}

#[test]
fn a_malformed_line_still_gets_the_answer_that_a_client_waits_for() {
    for (command, awaited) in [("hub", "wait"), ("init", "ready"), ("go", "done")] {
        let answers = run_capped("hub", &format!("{command} name=\"open\n")).text();
        assert_eq!(answers, format!("error message=\"the value of 'name' has no closing quote\"\n{awaited}\n"));
    }
}

#[test]
fn pings_keep_their_place_among_commands_that_take_no_time() {
    let answers = run_capped("hub", "ping\ninit\nping\nping\nnonsense\nping\n").text();
    let words: Vec<_> = answers.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(words, ["pong", "ready", "pong", "pong", "error", "pong"]);
}

#[test]
fn a_value_that_lacks_its_quotes_is_refused() {
    for position in ["pos start moves=32-28 19-23", "pos fen=W:W31, 32:B1"] {
        let answer = run_capped("hub", &format!("{position}\nmoves\n")).text();
        assert!(answer.contains("needs quotes") && !answer.contains("count="), "{answer}");
    }
}
