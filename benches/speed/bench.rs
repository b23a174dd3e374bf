//! Options, timers and tables for the benchmark.

use std::fmt::Display;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Instant, SystemTime};

use boardcount::{Control, SimdLevel};

/// A time is the mean of as many calls as it takes to fill this.
pub const LEAST_SECONDS: f64 = 0.1;

#[derive(clap::Args)]
pub struct Bench {
    /// The areas to time: wide, variants, draughts, endgame, go, mines, python or npm [default: all]
    pub areas: Vec<String>,
    /// A peer's command line. docs/performance.md lists the names and their {placeholders}
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<String>,
    /// The seed of the generated inputs [default: a fresh one]
    #[arg(long, default_value_t = fresh_seed(), hide_default_value = true)]
    pub seed: u64,
    /// Use no instructions beyond this level
    #[arg(long)]
    simd: Option<SimdLevel>,
    /// An interpreter in which the package is installed
    #[arg(long, value_name = "PYTHON", default_value = "python3")]
    python: PathBuf,
    /// In `wide`, only the features whose names start like this
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    pub feature: String,
    /// In `wide`, only the tiny inputs
    #[arg(long)]
    pub tiny: bool,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

impl Bench {
    pub fn control(&self, threads: usize) -> Control<'static> {
        Control::new().with_threads(threads).with_simd(self.simd.unwrap_or(SimdLevel::best()))
    }

    /// The executable, at the chosen SIMD level.
    pub fn executable(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boardcount"));
        command.args(["--simd", &self.control(1).simd().to_string()]);
        command
    }

    /// The interpreter, unless it lacks the package.
    pub fn python(&self) -> Option<&Path> {
        let import = Command::new(&self.python).args(["-c", "import boardcount"]).output();
        if import.is_ok_and(|output| output.status.success()) {
            return Some(&self.python);
        }
        eprintln!("{} lacks the package, so Python is left out: see --python", self.python.display());
        None
    }

    /// The command of the peer `name`, if it was given, with each `{placeholder}` filled in.
    pub fn peer(&self, name: &str, placeholders: &[(&str, &dyn Display)]) -> Option<Command> {
        let line = self.peers.iter().find_map(|peer| peer.strip_prefix(name)?.strip_prefix('='))?;
        let fill = |word: String| {
            placeholders.iter().fold(word, |word, (key, value)| word.replace(&format!("{{{key}}}"), &value.to_string()))
        };
        let mut words = shlex::split(line).expect("a peer's command with closed quotes").into_iter().map(fill);
        let mut command = Command::new(words.next().expect("a peer's command"));
        command.args(words);
        Some(command)
    }
}

/// The result and the seconds of one run.
pub fn time<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    let result = black_box(work());
    (result, started.elapsed().as_secs_f64())
}

/// The seconds of the fastest of as many runs as fit in a fifth of a second, and of one at least.
pub fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    let started = Instant::now();
    let mut best = time(&mut work).1;
    while started.elapsed().as_secs_f64() < 0.2 {
        best = best.min(time(&mut work).1);
    }
    best
}

/// The last result of `work`, and its mean seconds over [`LEAST_SECONDS`].
pub fn mean_time<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let (started, mut calls) = (Instant::now(), 0.0);
    loop {
        let (result, seconds) = (work(), started.elapsed().as_secs_f64());
        calls += 1.0;
        if seconds >= LEAST_SECONDS {
            return (result, seconds / calls);
        }
    }
}

/// The stdout and the seconds of a command that must succeed.
pub fn time_command(command: &mut Command) -> (String, f64) {
    let (output, seconds) = time(|| command.stderr(Stdio::inherit()).output());
    let output = output.unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", output.status);
    (String::from_utf8_lossy(&output.stdout).into_owned(), seconds)
}

/// A time to three digits, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|(unit, _)| seconds >= *unit).unwrap_or((1e-9, "ns"));
    let decimals = [10.0, 100.0].into_iter().filter(|limit| seconds / unit < *limit).count();
    format!("{:.decimals$} {name}", seconds / unit)
}

/// Starts a Markdown table.
pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[&dyn Display]) {
    println!("| {} |", cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "));
}

/// A cell that compares a peer's time, if there is one, with ours.
pub fn versus(peer: Option<f64>, ours: f64) -> String {
    peer.map_or("-".into(), |peer| format!("{} ({:.1}x)", duration(peer), peer / ours))
}
