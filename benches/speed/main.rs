//! The benchmark: `cargo bench -- [AREA...] [--peer NAME=COMMAND]...`. See `docs/performance.md`.

mod bench;
mod draughts;
mod endgame;
mod go;
mod inputs;
mod mines;
mod npm;
mod python;
mod variants;
mod wide;

use bench::Bench;
use clap::Parser;

/// Times boardcount, beside any peers that are given
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    bench: Bench,
    #[command(subcommand)]
    role: Option<wide::Role>,
}

type Area = (&'static str, fn(&Bench));

const AREAS: &[Area] = &[
    ("wide", wide::run),
    ("draughts", draughts::run),
    ("variants", variants::run),
    ("endgame", endgame::run),
    ("go", go::run),
    ("mines", mines::run),
    ("python", python::run),
    ("npm", npm::run),
];

fn main() {
    let Arguments { bench, role } = Arguments::parse();
    if let Some(role) = role {
        return role.play();
    }
    if let Some(unknown) = bench.areas.iter().find(|area| AREAS.iter().all(|(name, _)| name != area)) {
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{unknown} is no area: see --help\n")).exit();
    }
    println!("seed {}, SIMD level {}", bench.seed, bench.control(1).simd());
    for (name, run) in AREAS {
        if bench.areas.is_empty() || bench.areas.iter().any(|area| area == name) {
            run(&bench);
        }
    }
}
