//! Every feature through every interface, on tiny, usual and ten-times-usual inputs, with the default settings.

mod case;
mod cases;
mod driver;
mod features;
mod interfaces;
mod meter;

use std::fmt::Display;

use itertools::Itertools;
use rand::SeedableRng;

use crate::bench::{Bench, duration, heading, row};
use crate::inputs::Random;
use case::Case;
use features::FEATURES;
use interfaces::Timing;
pub use interfaces::build_c_program;

/// The parts that this program plays in processes of its own.
#[derive(clap::Subcommand)]
pub enum Role {
    #[command(hide = true)]
    Drive(Case),
    #[command(hide = true)]
    GenerateMoves,
    #[command(hide = true)]
    Meter {
        #[arg(allow_hyphen_values = true)]
        command: Vec<String>,
    },
}

impl Role {
    pub fn play(self) {
        match self {
            Self::Drive(case) => driver::drive(case).unwrap(),
            Self::GenerateMoves => driver::generate_moves().unwrap(),
            Self::Meter { command } => meter::run(&command),
        }
    }
}

pub fn run(bench: &Bench) {
    let scratch = tempfile::tempdir().unwrap();
    let c_driver = build_c_program("benches/speed/wide/driver.c", scratch.path());
    let python = bench.python();
    let columns = ["feature", "input", "Rust", "C", "command line", "Hub", "Python", "npm"];
    heading("Every feature: the time of a call, and the peak memory of its process", &columns);
    for feature in FEATURES.iter().filter(|feature| feature.name.starts_with(&bench.feature)) {
        for scale in 0..if bench.tiny { 1 } else { 3 } {
            let folder = scratch.path().display().to_string();
            let blank = Case { feature: feature.name.into(), seed: bench.seed, folder, ..Case::default() };
            let case = &(feature.input)(blank, scale, &mut Random::seed_from_u64(bench.seed));
            let timings = [
                interfaces::rust(case),
                interfaces::c(&c_driver, case),
                interfaces::command_line(feature, case),
                interfaces::hub(feature, case),
                python.and_then(|python| interfaces::python(python, case)),
                interfaces::npm(case),
            ];
            let answers = timings.iter().flatten().map(|timing| timing.answer).collect_vec();
            assert!(answers.iter().all_equal(), "{} on {} answers {answers:?}", feature.name, case.label);
            let cells = timings.map(|timing| timing.map_or(String::new(), cell));
            let texts = [feature.name, &case.label].into_iter().chain(cells.iter().map(String::as_str)).collect_vec();
            row(&texts.iter().map(|text| text as &dyn Display).collect_vec());
        }
    }
}

fn cell(Timing { seconds, peak, .. }: Timing) -> String {
    format!("{}, {} MB", duration(seconds), peak.0.div_ceil(1 << 20))
}
