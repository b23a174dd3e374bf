//! Real runs that are killed, starved of disk or given bad files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Duration;

use rand::RngExt;
use tempfile::TempDir;

use crate::common::{Run, executable, run, seeded};
use crate::released_checkpoints::edit;
use crate::short_primes::least_control;
use crate::{known_count, open_board};

const SIZE: &str = "11x19";

fn file_in(folder: &TempDir) -> PathBuf {
    folder.path().join("go-count.checkpoint")
}

fn arguments<'a>(size: &'a str, folder: &'a Path, more: &[&'a str]) -> Vec<&'a str> {
    [&["go", "count", size, "--json", "--threads", "1", "--checkpoint", folder.to_str().unwrap()], more].concat()
}

fn count(size: &str, folder: &TempDir, more: &[&str]) -> Run {
    run(&arguments(size, folder.path(), more))
}

fn start(folder: &TempDir, more: &[&str]) -> Child {
    executable().args(arguments(SIZE, folder.path(), more)).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// A folder whose count was killed after it had saved an array.
fn killed_mid_sweep(more: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut child = start(&folder, more);
    while fs::metadata(file_in(&folder)).map_or(0, |file| file.len()) < 1 << 20 {
        assert!(child.try_wait().unwrap().is_none(), "the count ended without saving an array");
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder
}

#[test]
fn a_run_killed_again_and_again_reaches_the_same_count() {
    let mut random = seeded(7);
    for more in [&[][..], &["--memory", "72M", "--verify"]] {
        let folder = killed_mid_sweep(more);
        fs::write(folder.path().join("notes.txt"), "mine").unwrap();
        for _ in 0..5 {
            let mut child = start(&folder, more);
            std::thread::sleep(Duration::from_millis(random.random_range(20..400)));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let resumed = count(SIZE, &folder, more);
        assert!(resumed.stderr.contains("resuming from"), "{resumed:?}");
        assert_eq!(resumed.json()["legal"], known_count(11, 19));

        assert_eq!(count(SIZE, &folder, &[]).json()["legal"], known_count(11, 19));
        assert!(fs::metadata(file_in(&folder)).unwrap().len() < 4096);
        assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[test]
fn a_run_can_resume_with_more_memory_or_less() {
    let least = least_control(&open_board(11, 19), &Default::default()).memory().0.to_string();
    for [before, after] in [["72M", "1G"], ["1G", "72M"], [&least, "1G"]] {
        let folder = killed_mid_sweep(&["--memory", before]);
        assert_eq!(count(SIZE, &folder, &["--memory", after]).json()["legal"], known_count(11, 19));
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = killed_mid_sweep(&[]);
    let (path, good) = (file_in(&folder), fs::read(file_in(&folder)).unwrap());
    count("19x11", &folder, &[])
        .assert_refused("go-count.checkpoint: the checkpoint belongs to another job, on a 11x19");

    let flipped = |place: usize| [&good[..place], &[good[place] ^ 4], &good[place + 1..]].concat();
    let flips = [0, 16, 25, 40, 100, 900, 930, 960, good.len() / 2, good.len() - 1].map(flipped);
    for bad in flips.into_iter().chain([Vec::new(), good[..good.len() - 1].to_vec(), [&good[..], &[0]].concat()]) {
        fs::write(&path, &bad).unwrap();
        count(SIZE, &folder, &[]).assert_refused("go-count.checkpoint");
        assert!(fs::read(&path).unwrap() == bad);
    }
}

/// The fingerprints are those of the build, of the components and of the plan.
#[test]
fn a_file_whose_values_are_in_another_order_is_refused_and_left_alone() {
    let folder = killed_mid_sweep(&[]);
    let good = fs::read(file_in(&folder)).unwrap();
    for (section, fingerprint) in [(3, 0), (3, 1), (5, 0)] {
        fs::write(file_in(&folder), &good).unwrap();
        edit(folder.path(), |sections| sections[section][fingerprint] ^= 1);
        let foreign = fs::read(file_in(&folder)).unwrap();
        count(SIZE, &folder, &[]).assert_refused("orders its values differently");
        assert!(fs::read(file_in(&folder)).unwrap() == foreign);
    }
}

#[test]
fn more_threads_do_not_cost_a_run_its_saved_sweep() {
    let folder = killed_mid_sweep(&[]);
    let forecast = run(&["go", "count", SIZE, "--json", "--dry-run", "--threads", "1"]).json();
    let (memory, path) =
        ((forecast["memory"].as_u64().unwrap() + (1 << 20)).to_string(), folder.path().to_str().unwrap());
    let resumed = run(&["go", "count", SIZE, "--json", "--threads", "3", "--memory", &memory, "--checkpoint", path]);
    assert!(!resumed.stderr.contains("starts again"), "{resumed:?}");
    assert_eq!(resumed.json()["legal"], known_count(11, 19));
}

/// A limit on file size fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_ends_the_run_and_keeps_the_last_checkpoint() {
    let folder = TempDir::new().unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1000; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_boardcount")]);
    let output = limited.args(arguments(SIZE, folder.path(), &[])).output().unwrap();
    assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("go-count.checkpoint"), "{output:?}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(count(SIZE, &folder, &[]).json()["legal"], known_count(11, 19));
}
