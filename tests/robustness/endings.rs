//! A closed pipe, a full disk and Ctrl-C.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::capped;

/// Prints its first line at once, and would never finish.
const ENDLESS: &str = "draughts perft 40 --all-depths --hash 0";
const COMMANDS: [&str; 8] = [
    ENDLESS,
    "draughts moves",
    "draughts perft 5 --divide",
    "draughts show --svg -",
    "draughts endgame build KvK",
    "go count 3",
    "go sample 5 --seed 1",
    "mines play 9x9x10 --games 1 --seed 1",
];

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for command in COMMANDS {
        let (_, writer) = std::io::pipe().unwrap();
        let output = capped().args(command.split(' ')).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    }
}

#[test]
fn games_are_all_written_when_their_list_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let [original, copy] = ["original.pdn", "copy.pdn"].map(|name| folder.path().join(name));
    // The list of so many games is printed in several pieces.
    std::fs::write(&original, "1. 32-28 *\n".repeat(3000)).unwrap();
    let (_, writer) = std::io::pipe().unwrap();
    let output =
        capped().args(["draughts", "games"]).arg(&original).arg("--write").arg(&copy).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(std::fs::read_to_string(&copy).unwrap().matches("32-28").count(), 3000);
}

#[test]
fn boards_are_all_written_when_their_list_is_not_read() {
    let (folder, (_, writer)) = (tempfile::tempdir().unwrap(), std::io::pipe().unwrap());
    let (command, path) = ("mines generate beginner -n 3 --write".split(' '), folder.path().join("board.mbf"));
    assert!(capped().args(command).arg(path).stdout(writer).status().unwrap().success());
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_full_disk_is_a_failure_that_says_so() {
    for command in COMMANDS {
        let output = capped().args(command.split(' ')).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("stdout: No space left"), "{command}: {output:?}");
    }
    let picture = capped().args(["draughts", "show", "--svg", "/dev/full"]).output().unwrap();
    let message = String::from_utf8_lossy(&picture.stderr);
    assert!(picture.status.code() == Some(1) && message.contains("/dev/full: No space left"), "{picture:?}");
}

#[test]
fn ctrl_c_ends_a_long_count() {
    let mut child = capped().args(ENDLESS.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The handler is in place once a count has run for a tenth of a second.
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().skip(1).map(Result::unwrap);
    rows.find(|row| row.split_whitespace().nth(3).unwrap().parse::<f64>().unwrap() > 0.2);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(130), &b"error: cancelled\n"[..]));
}
