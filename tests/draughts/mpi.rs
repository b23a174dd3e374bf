//! `draughts perft --mpi`.

use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;

use crate::common::{Run, mpi_launcher, mpi_ranks, run};

const PERFT: &[&str] = &["draughts", "perft"];

fn launch(groups: &[(usize, &[&str])]) -> Run {
    mpi_launcher(PERFT, groups).output().unwrap().into()
}

#[test]
fn one_to_four_ranks_give_the_count_of_one_process() {
    for line in [
        "0",
        "2",
        "9",
        "9 --hash 0",
        "7 --size 14",
        "5 --fen B:W50:B",
        "40 --fen W:WK46:BK1",
        "9 --variant frisian --fen W:W45,K46:B6,K3",
    ] {
        let arguments: Vec<_> = line.split(' ').collect();
        let alone = run(&[PERFT, &arguments, &["--json"]].concat()).json();
        for ranks in 1..=4 {
            assert_eq!(launch(&[(ranks, &arguments)]).json(), alone, "{line} on {ranks}");
        }
    }
}

#[test]
fn one_rank_that_refuses_ends_the_run() {
    launch(&[(1, &["9"]), (1, &["9", "--fen", "W:W55"])]).assert_refused("rank 1: FEN");
    launch(&[(1, &["9"]), (1, &["10"])]).assert_refused("different jobs");
    launch(&[(2, &["12"]), (1, &["12", "--hash", "2G", "--memory", "1G"])]).assert_refused("rank 2: the table needs");
    launch(&[(1, &["9", "--hash", "2G", "--memory", "1G"]), (2, &["9"])]).assert_refused("rank 0: the table needs");
    // Neither kind of rank waits for the others to finish parts that would take years.
    for groups in [
        [(1, &["20", "--hash", "0", "--time-limit", "0.2"][..]), (2, &["20", "--hash", "0"])],
        [(2, &["20", "--hash", "0"]), (1, &["20", "--hash", "0", "--time-limit", "0.2"])],
    ] {
        let late = launch(&groups);
        assert!(late.status == 1 && late.stdout.is_empty() && late.stderr.contains("time limit"), "{late:?}");
    }
}

#[test]
fn a_killed_rank_ends_the_run_and_a_rerun_resumes() {
    let folder = TempDir::new().unwrap();
    let arguments = ["12", "--checkpoint", folder.path().to_str().unwrap()];
    let slowly = [&arguments[..], &["--hash", "0"]].concat();
    for victim in 0..3 {
        let child = mpi_launcher(PERFT, &[(3, &slowly)]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        while mpi_ranks(&child).len() < 3 || !folder.path().join("perft.journal").exists() {
            std::thread::sleep(Duration::from_millis(1));
        }
        // SAFETY: the process is a rank that this test started.
        assert_eq!(unsafe { libc::kill(mpi_ranks(&child)[victim], libc::SIGKILL) }, 0);
        let output = child.wait_with_output().unwrap();
        assert!(!output.status.success() && !String::from_utf8_lossy(&output.stdout).contains("leaves"), "{output:?}");
    }
    let resumed = launch(&[(2, &arguments)]);
    assert!(resumed.stderr.contains("resuming with"), "{resumed:?}");
    assert_eq!(resumed.json()["leaves"], "10749771911");
}
