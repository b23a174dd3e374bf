//! Minesweeper timings, on one thread.
//!
//! The peers `hill`, `ms_toollib` and `hill-hard` get `{positions}`, a file of `.mine` texts with an empty line after
//! each. They print a line for each: its seconds without parsing, or `-` if unsolved. The peer `hill-play` gets
//! `{games}` and `{seed}`, plays classic expert games, and prints its wins and its seconds.

use std::ffi::CString;
use std::io::Write;
use std::mem::MaybeUninit;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use boardcount::capi::mines::board::boardcount_mines_board_free;
use boardcount::capi::mines::solution::{boardcount_mines_solution_free, boardcount_mines_solve};
use boardcount::capi::mines::text::boardcount_mines_board_parse;
use boardcount::{Bytes, mines};

use crate::Bench;
use crate::bench::{duration, heading, row, time, time_command, versus};

const REPEATS: usize = 25;
const BOARDS: usize = 1000;
const GAMES: u64 = 5000;
const PEER_GAMES: u64 = 1000;

pub fn run(bench: &Bench) {
    probabilities(bench);
    hard_boards(bench);
    hints(bench);
    puzzles(bench);
    games(bench);
}

/// The positions of a data file whose names start with `prefix`.
pub fn positions(file: &str, prefix: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/tests/data/mines/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let records = text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let wanted = records.filter(|record| record["id"].as_str().unwrap().starts_with(prefix));
    wanted.map(|record| record["board"].as_str().unwrap().to_owned()).collect()
}

/// A peer's seconds for the positions that it solves, in increasing order.
pub fn peer_times(bench: &Bench, name: &str, positions: &[String]) -> Option<Vec<f64>> {
    times_by_position(positions, |file| bench.peer(name, &[("positions", &file.display())]))
}

/// The seconds that the `command` for a file of the positions prints, in increasing order.
pub fn times_by_position(positions: &[String], command: impl FnOnce(&Path) -> Option<Command>) -> Option<Vec<f64>> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    positions.iter().for_each(|position| writeln!(file, "{position}").unwrap());
    let output = time_command(&mut command(file.path())?).0;
    Some(sorted(output.lines().filter_map(|line| line.trim().parse().ok())))
}

fn sorted(times: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut times: Vec<f64> = times.collect();
    times.sort_by(f64::total_cmp);
    times
}

/// The seconds to make a solution with all its probabilities, and to free it.
fn solve_through_c(position: &CString) -> f64 {
    let (mut board, mut solution) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each handle is read only after the call that makes it has succeeded, and is freed once.
    unsafe {
        assert_eq!(boardcount_mines_board_parse(position.as_ptr(), -1, Some(&mut board)), 0);
        let board = Box::from_raw(board.assume_init());
        let ((), seconds) = time(|| {
            assert_eq!(boardcount_mines_solve(&*board, std::ptr::null(), Some(&mut solution)), 0);
            boardcount_mines_solution_free(solution.assume_init());
        });
        boardcount_mines_board_free(Some(board));
        seconds
    }
}

fn probabilities(bench: &Bench) {
    heading(
        "Minesweeper probabilities through the C API",
        &["Positions", "boardcount", "Hill's Java solver", "ms_toollib"],
    );
    for (name, prefix) in [("Expert", "expert"), ("50x50 and 100x100", "large")] {
        let positions = positions("typical.jsonl", prefix);
        let texts: Vec<_> = positions.iter().map(|position| CString::new(position.as_str()).unwrap()).collect();
        // Whole rounds, so that the CPU cannot learn the branches of one position.
        let mut best = vec![f64::MAX; texts.len()];
        for _ in 0..REPEATS {
            best.iter_mut().zip(&texts).for_each(|(best, text)| *best = best.min(solve_through_c(text)));
        }
        let ours = sorted(best.into_iter());
        let peers = ["hill", "ms_toollib"].map(|peer| peer_times(bench, peer, &positions));
        for (rank, quantile) in [("median", 0.5), ("worst", 1.0)] {
            let pick = |times: &Vec<f64>| times[((times.len() - 1) as f64 * quantile) as usize];
            let [hill, toollib] = peers.each_ref().map(|times| versus(times.as_ref().map(pick), pick(&ours)));
            row(&[&format!("{name}, {rank}"), &duration(pick(&ours)), &hill, &toollib]);
        }
    }
}

fn hard_boards(bench: &Bench) {
    let positions = positions("hard.jsonl", "");
    let control = bench.control(1).with_memory(Bytes(4 << 30)).with_time_limit(Duration::from_secs(10));
    let ours = sorted(positions.iter().filter_map(|position| {
        let board = position.parse().unwrap();
        let (layouts, seconds) = time(|| mines::solve(&board, &control)?.layouts(&control));
        layouts.is_ok().then_some(seconds)
    }));
    let title = format!("The {} hard Minesweeper boards, with the exact count", positions.len());
    heading(&title, &["Solver", "Within 10 s", "Within 1 s", "Within 0.1 s"]);
    for (name, times) in
        [("boardcount", Some(ours)), ("Hill's Java solver", peer_times(bench, "hill-hard", &positions))]
    {
        let Some(times) = times else { continue };
        let [slow, second, fast] = [10.0, 1.0, 0.1].map(|limit| times.partition_point(|&seconds| seconds <= limit));
        row(&[&name, &slow, &second, &fast]);
    }
}

fn hints(bench: &Bench) {
    heading("Minesweeper hints for a safe cell", &["Positions", "Median", "Worst"]);
    let (options, control) = (mines::HintOptions { safe_only: true, ..Default::default() }, bench.control(1));
    let times = sorted(positions("typical.jsonl", "expert").iter().map(|position| {
        let board = position.parse().unwrap();
        time(|| mines::hint(&board, &options, &control).unwrap()).1
    }));
    row(&[&"Expert", &duration(times[times.len() / 2]), &duration(times[times.len() - 1])]);
}

fn puzzles(bench: &Bench) {
    heading("Expert boards that need no guess", &["Difficulty", "Each board"]);
    let game = mines::Game { start: mines::Start::Opening, .."expert".parse().unwrap() };
    for difficulty in mines::Difficulty::ALL {
        let options = mines::GenerateOptions {
            first_click: None,
            difficulty: Some(difficulty),
            boards: BOARDS,
            seed: bench.seed,
        };
        let seconds = time(|| mines::generate_series(&game, &options, &bench.control(1)).unwrap()).1;
        row(&[&difficulty, &duration(seconds / BOARDS as f64)]);
    }
}

fn games(bench: &Bench) {
    heading("Classic expert games", &["Player", "Games", "Won (95% interval)", "Games a second"]);
    let show = |name: &str, record: mines::Record, seconds: f64| {
        let (low, high) = record.confidence_interval();
        let won = format!("{:.1}% ({:.1} to {:.1})", 100.0 * record.win_rate(), 100.0 * low, 100.0 * high);
        row(&[&name, &record.games, &won, &format!("{:.0}", record.games as f64 / seconds)]);
    };
    let (record, seconds) =
        time(|| mines::play(&"expert".parse().unwrap(), GAMES, bench.seed, &bench.control(1)).unwrap());
    show("boardcount", record, seconds);
    if let Some(mut peer) = bench.peer("hill-play", &[("games", &PEER_GAMES), ("seed", &bench.seed)]) {
        let output = time_command(&mut peer).0;
        let (wins, seconds) = output.lines().last().and_then(|line| line.split_once(' ')).expect("wins and seconds");
        show("Hill's Java solver", mines::Record::new(PEER_GAMES, wins.parse().unwrap()), seconds.parse().unwrap());
    }
}
