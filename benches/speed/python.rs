//! The Python package beside its peers, which are interpreters that have ms_toollib, py-draughts or open_spiel.

use std::process::Command;

use crate::bench::{Bench, duration, heading, row, time_command, versus};

pub fn run(bench: &Bench) {
    let Some(python) = bench.python() else { return };
    heading("Python", &["task", "boardcount", "peer"]);
    for peer in ["ms_toollib", "py-draughts", "open_spiel"] {
        let theirs = bench.peer(&format!("python-{peer}"), &[]).map(|interpreter| tasks(interpreter, peer, peer));
        for (index, (task, ours)) in tasks(Command::new(python), peer, "boardcount").into_iter().enumerate() {
            let versus = versus(theirs.as_ref().map(|theirs| theirs[index].1), ours);
            row(&[&task, &duration(ours), &format_args!("{peer} {versus}")]);
        }
    }
}

/// The names and seconds of the tasks that `peer` can do, when `package` does them.
fn tasks(mut interpreter: Command, peer: &str, package: &str) -> Vec<(String, f64)> {
    interpreter.args([concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/python.py"), peer, package]);
    serde_json::from_str(&time_command(&mut interpreter).0).unwrap()
}
