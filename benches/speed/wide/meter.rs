//! The time and the peak memory of a process.
//!
//! A child's peak starts at that of its parent, so the parent is a fresh copy of this program that does nothing else.

use std::ffi::OsStr;
use std::process::{Child, Command, Stdio};

use boardcount::Bytes;

use crate::bench::time;

/// A command that runs `program` with piped input and output, for [`finish`].
pub fn metered(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("meter").arg(program).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Waits for a [`metered`] process, and returns its unread output, its seconds and its peak memory.
pub fn finish(child: Child) -> (String, f64, Bytes) {
    let output = child.wait_with_output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    let (seconds, bytes) = report.lines().last().and_then(|line| line.split_once(' ')).unwrap();
    (String::from_utf8(output.stdout).unwrap(), seconds.parse().unwrap(), Bytes(bytes.parse().unwrap()))
}

/// The work of that parent: runs `command`, and reports on it in the last line of stderr.
pub fn run(command: &[String]) {
    let (status, seconds) = time(|| Command::new(&command[0]).args(&command[1..]).status().unwrap());
    assert!(status.success(), "{command:.8?}: {status}");
    eprintln!("{seconds} {}", peak_of_children());
}

#[cfg(unix)]
fn peak_of_children() -> u64 {
    // SAFETY: the struct holds only integers, and is a valid place for the answer.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 }
}

#[cfg(not(unix))]
fn peak_of_children() -> u64 {
    0
}
