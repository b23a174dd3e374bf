//! The npm package in Node.js, beside the peer `jsminesweeper` and the native library. Build it first: `make web`.

use std::path::Path;
use std::process::Command;

use boardcount::Bytes;
use boardcount::draughts::search::{Engine, Limits};
use boardcount::draughts::{Board, PerftOptions, Variant};

use crate::bench::{Bench, duration, heading, row, time, time_command, versus};
use crate::mines::{peer_times, positions, times_by_position};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const DEPTH: u32 = 10;
const NODES: u64 = 5_000_000;

fn node(task: &str, argument: impl ToString) -> Command {
    let mut command = Command::new("node");
    command.arg(Path::new(ROOT).join("benches/speed/npm.mjs")).args([task, &argument.to_string()]);
    command
}

pub fn run(bench: &Bench) {
    if !Path::new(ROOT).join("target/npm").exists() {
        return;
    }
    heading("The npm package", &["Task", "In Node.js", "Against"]);
    let (expert, median) = (positions("typical.jsonl", "expert"), |times: Vec<f64>| times[times.len() / 2]);
    let ours = times_by_position(&expert, |file| Some(node("mines", file.display()))).map(median).unwrap();
    let versus_peer = versus(peer_times(bench, "jsminesweeper", &expert).map(median), ours);
    row(&[&"Expert probabilities, median", &duration(ours), &format_args!("JSMinesweeper {versus_peer}")]);

    let (board, control, mut engine) = (Board::new(Variant::default()).unwrap(), bench.control(1), Engine::new());
    let beside_native = |title: String, mut command: Command, native: &mut dyn FnMut()| {
        let ours: f64 = time_command(&mut command).0.trim().parse().unwrap();
        let best = (0..3).map(|_| time(&mut *native).1).fold(f64::MAX, f64::min);
        row(&[&title, &duration(ours), &format_args!("native {}: {:.2} of its speed", duration(best), best / ours)]);
    };
    let options = PerftOptions { table: Some(Bytes(0)), ..Default::default() };
    beside_native(format!("perft({DEPTH}), no table"), node("perft", DEPTH), &mut || {
        board.perft(DEPTH, &options, &control).unwrap();
    });
    beside_native(format!("A search of {NODES} nodes"), node("search", NODES), &mut || {
        engine.search(&board, &Limits::nodes(NODES), &control).unwrap();
    });
}
