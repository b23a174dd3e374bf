//! A closed pipe, a full disk and Ctrl-C.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::capped;

const COMMANDS: [&str; 7] = [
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
fn a_full_disk_is_a_failure_that_says_so() {
    for command in COMMANDS {
        let output = capped().args(command.split(' ')).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("No space left"), "{command}: {output:?}");
    }
}

#[test]
fn ctrl_c_ends_a_long_count() {
    let arguments = "draughts perft 30 --all-depths --hash 0".split(' ');
    let mut child = capped().args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(rows.nth(9).is_some());
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let status = child.wait().unwrap();
    // A shell shows both as 130.
    assert!(status.code() == Some(130) || status.signal() == Some(libc::SIGINT), "{status}");
}
