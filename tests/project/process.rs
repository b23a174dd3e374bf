//! A closed pipe, a full disk and Ctrl-C each end a command cleanly.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{executable, run};

/// Prints its first line at once, and would never finish.
const ENDLESS: [&str; 6] = ["draughts", "perft", "40", "--all-depths", "--hash", "0"];

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = executable().args(ENDLESS).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_full_disk_is_named() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = executable().args(["draughts", "perft", "1"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().starts_with("error: stdout: No space left"));
    let picture = run(&["draughts", "show", "--svg", "/dev/full"]);
    assert!(picture.status == 1 && picture.stderr.contains("/dev/full: No space left"), "{picture:?}");
}

#[test]
fn ctrl_c_stops_a_long_count() {
    let mut child = executable().args(ENDLESS).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The handler is in place once a count has run for a tenth of a second.
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().skip(1).map(Result::unwrap);
    rows.find(|row| row.split_whitespace().nth(3).unwrap().parse::<f64>().unwrap() > 0.2);
    // SAFETY: the process is this test's own child, which has not been waited for.
    assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGINT) }, 0);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(130), &b"error: cancelled\n"[..]));
}
