//! The benchmark: `cargo bench -- [AREA...] [--peer NAME=COMMAND]...`. See `docs/performance.md`.

mod bench;
mod draughts;
mod endgame;
mod go;
mod mines;

use bench::Bench;
use clap::Parser;

type Area = (&'static str, fn(&Bench));

const AREAS: &[Area] =
    &[("draughts", draughts::run), ("endgame", endgame::run), ("go", go::run), ("mines", mines::run)];

fn main() {
    let bench = Bench::parse();
    println!("seed {}, SIMD level {}", bench.seed, bench.control(1).simd());
    for (name, run) in AREAS {
        if bench.areas.is_empty() || bench.areas.iter().any(|area| area == name) {
            run(&bench);
        }
    }
}
