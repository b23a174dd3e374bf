//! `go count --mpi`, with MPICH's launcher on the loopback interface.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rand::RngExt;
use tempfile::TempDir;

use crate::brute_force::random_board;
use crate::common::{Run, mpi_launcher, run, seeded};
use crate::known_count;
use crate::released_checkpoints::copy_of;

const COUNT: &[&str] = &["go", "count"];

fn launch(groups: &[(usize, &[&str])]) -> Run {
    mpi_launcher(COUNT, groups).output().unwrap().into()
}

#[test]
fn one_to_four_ranks_give_the_known_counts() {
    // One of each way to join, and boards with fewer bundles than ranks.
    for (width, height) in [(1, 1), (2, 2), (3, 64), (8, 8), (8, 10), (9, 9), (9, 10)] {
        for ranks in 1..=4 {
            let found = launch(&[(ranks, &[&format!("{width}x{height}"), "--verify"])]).json();
            assert_eq!(found["legal"], known_count(width, height), "{width}x{height} on {ranks}");
        }
    }
}

#[test]
fn ranks_agree_with_one_process_on_boards_with_fixed_points() {
    let (mut random, folder) = (seeded(8), TempDir::new().unwrap());
    let path = folder.path().join("board.txt");
    for ranks in [2, 3, 4].repeat(4) {
        let board = random_board(&mut random, 9, 60);
        fs::write(&path, board.to_string()).unwrap();
        let arguments = ["--diagram", path.to_str().unwrap(), "--verify"];
        let alone = run(&[&["go", "count", "--json"], &arguments[..]].concat()).json();
        assert_eq!(launch(&[(ranks, &arguments)]).json(), alone, "\n{board}");
    }
}

#[test]
fn the_released_checkpoints_of_two_ranks_resume() {
    for name in ["two-ranks", "two-ranks-before-rotated-join", "two-ranks-fixed-points"] {
        let folder = copy_of(name);
        let diagram = folder.path().join("board.txt");
        let board = if diagram.exists() { vec!["--diagram", diagram.to_str().unwrap()] } else { vec!["6x18"] };
        let resumed = launch(&[(2, &[&board[..], &["--checkpoint", folder.path().to_str().unwrap()]].concat())]);
        assert!(resumed.stderr.contains("resuming from") && !resumed.stderr.contains("starts again"), "{resumed:?}");
        assert_eq!(resumed.json(), run(&[&["go", "count", "--json"], &board[..]].concat()).json(), "{name}");
    }
}

#[test]
fn the_rank_with_the_least_memory_sets_the_pace() {
    let found = launch(&[(2, &["11x19"]), (1, &["11x19", "--memory", "50M", "--threads", "1"])]).json();
    assert_eq!(found["legal"], known_count(11, 19));
}

#[test]
fn ranks_exchange_the_residues_of_short_primes() {
    for (ranks, size, width, height) in [(2, "8", 8, 8), (3, "9x10", 9, 10)] {
        let dry_run = launch(&[(ranks, &[size, "--memory", "1M", "--threads", "1", "--dry-run"])]).json();
        let least = dry_run["memory"].to_string();
        let found = launch(&[(ranks, &[size, "--memory", &least, "--threads", "1"])]).json();
        assert_eq!(found["legal"], known_count(width, height));
    }
}

#[test]
fn ranks_agree_with_one_process_on_a_table() {
    assert_eq!(launch(&[(2, &["6x1..170"])]).json(), run(&["go", "count", "6x1..170", "--json"]).json());
}

#[test]
fn a_dry_run_does_not_fit_unless_it_fits_on_every_rank() {
    for size in ["12", "12x1..12"] {
        let (ample, short) = ([size, "--dry-run", "--memory", "4G"], [size, "--dry-run", "--memory", "1M"]);
        assert_eq!(launch(&[(1, &ample), (1, &short)]).json()["fits"], false, "{size}");
        assert_eq!(launch(&[(1, &short), (1, &ample)]).json()["fits"], false, "{size}");
    }
}

#[test]
fn one_rank_that_refuses_ends_the_run() {
    launch(&[(2, &["12"]), (1, &["12", "--memory", "1M"])]).assert_refused("rank 2: this needs at least");
    launch(&[(1, &["9"]), (1, &["--diagram", "no such file"])]).assert_refused("rank 1: no such file");
    launch(&[(1, &["9"]), (1, &["9x10"])]).assert_refused("different boards");
    let timed_out = launch(&[(2, &["12"]), (1, &["12", "--time-limit", "0.05"])]);
    assert!(
        timed_out.status == 1 && timed_out.stdout.is_empty() && timed_out.stderr.contains("time limit"),
        "{timed_out:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_rank_ends_the_run_and_a_rerun_resumes() {
    let (mut random, folder) = (seeded(9), TempDir::new().unwrap());
    let arguments = ["12x18", "--checkpoint", folder.path().to_str().unwrap()];
    let file = |name: &str| folder.path().join(name);
    for round in 0..3 {
        let child =
            mpi_launcher(COUNT, &[(3, &arguments)]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let ranks = || crate::common::mpi_ranks(&child);
        while ranks().len() < 3 || fs::metadata(file("go-count.2.checkpoint")).map_or(0, |file| file.len()) < 1 << 20 {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_millis(random.random_range(0..200)));
        // SAFETY: kill takes no pointers.
        assert_eq!(unsafe { libc::kill(ranks()[round], libc::SIGKILL) }, 0);
        let output = child.wait_with_output().unwrap();
        assert!(!output.status.success() && !String::from_utf8_lossy(&output.stdout).contains("legal"), "{output:?}");
    }
    launch(&[(2, &arguments)]).assert_refused("a job of 3");
    let resumed = launch(&[(3, &arguments)]);
    assert!(resumed.stderr.contains("resuming from"), "{resumed:?}");
    assert_eq!(resumed.json()["legal"], known_count(12, 18));

    // As if the run had ended after the other ranks had moved their last save into place.
    fs::rename(file("go-count.1.checkpoint"), file("go-count.1.next")).unwrap();
    assert_eq!(launch(&[(3, &arguments)]).json()["legal"], known_count(12, 18));
    fs::remove_file(file("go-count.1.checkpoint")).unwrap();
    launch(&[(3, &arguments)]).assert_refused("go-count.1.checkpoint: the checkpoint is missing");
}
