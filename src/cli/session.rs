//! What every command shares: its options, its output, the progress bar and Ctrl-C.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use boardcount::{Bytes, CancelToken, Cluster, Control, Error, Progress, Result, SimdLevel};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

/// The shell's convention for a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct SharedOptions {
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Control::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Memory budget, like 512M or 8G [default: three quarters of the machine's]
    #[arg(long, global = true, value_name = "SIZE")]
    memory: Option<Bytes>,
    /// Give up after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Use no instructions beyond baseline, sse4, avx2 or avx512 [default: the best that the CPU has]
    #[arg(long, global = true, value_name = "LEVEL")]
    simd: Option<SimdLevel>,
}

/// Reads a time argument.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds, like 2.5")
}

/// One run of one command.
pub struct Session {
    options: SharedOptions,
    interrupt: CancelToken,
    interrupt_handler: Once,
    bar: Mutex<Option<ProgressBar>>,
    output_is_closed: AtomicBool,
}

impl Session {
    pub fn new(options: SharedOptions) -> Self {
        Self {
            options,
            interrupt: CancelToken::new(),
            interrupt_handler: Once::new(),
            bar: Mutex::new(None),
            output_is_closed: AtomicBool::new(false),
        }
    }

    /// The user's threads and budgets, with Ctrl-C and a progress bar.
    pub fn control(&self) -> Control<'_> {
        let mut control = Control::new()
            .with_threads(self.options.threads.unwrap_or(0).into())
            .with_cancel(self.interrupt.clone())
            .with_progress(|progress| self.show(progress));
        if let Some(memory) = self.options.memory {
            control = control.with_memory(memory);
        }
        if let Some(limit) = self.options.time_limit {
            control = control.with_time_limit(limit);
        }
        if let Some(level) = self.options.simd {
            control = control.with_simd(level);
        }
        control
    }

    /// Runs `work` in this process alone, or with `mpi` as one rank of a job. Only the first rank gets a session to
    /// print with, and reports the error that all ranks share.
    pub fn on_cluster(&self, mpi: bool, work: impl FnOnce(&Control<'_>, Option<&Self>) -> Result<()>) -> Result<()> {
        let cluster = if mpi { Cluster::join()? } else { Cluster::default() };
        let control = self.control().with_cluster(&cluster);
        if cluster.rank() == 0 {
            work(&control, Some(self))
        } else {
            work(&control.without_progress(), None).or(Ok(()))
        }
    }

    pub fn wants_json(&self) -> bool {
        self.options.json
    }

    /// Prints the command's result in the form that the user asked for.
    pub fn report<T: Display>(&self, json: impl FnOnce() -> serde_json::Value, text: impl FnOnce() -> T) -> Result<()> {
        if self.wants_json() { self.print(json()) } else { self.print(text()) }
    }

    /// Prints a part of the readable result as soon as it is known.
    pub fn print_unless_json(&self, text: impl Display) -> Result<()> {
        if self.wants_json() { Ok(()) } else { self.print(text) }
    }

    /// Prints `text` and a line end on stdout.
    pub fn print(&self, text: impl Display) -> Result<()> {
        self.clear_progress();
        let mut stdout = BufWriter::new(io::stdout().lock());
        writeln!(stdout, "{text}").and_then(|()| stdout.flush()).map_err(|cause| {
            self.output_is_closed.store(cause.kind() == io::ErrorKind::BrokenPipe, Relaxed);
            Error::io(Path::new("stdout"), cause)
        })
    }

    /// Prints `text` and a line end on stderr.
    pub fn tell(&self, text: impl Display) {
        self.clear_progress();
        // With stderr gone there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{text}");
    }

    pub fn output_is_closed(&self) -> bool {
        self.output_is_closed.load(Relaxed)
    }

    pub fn clear_progress(&self) {
        if let Some(bar) = self.bar.lock().take() {
            bar.finish_and_clear();
        }
    }

    fn show(&self, progress: &Progress<'_>) -> ControlFlow<()> {
        self.catch_interrupts();
        if let Some(note) = progress.note {
            self.tell(note);
            return ControlFlow::Continue(());
        }
        if self.bar.lock().as_ref().is_some_and(|bar| bar.message() != progress.stage) {
            self.clear_progress();
        }
        let mut bar = self.bar.lock();
        let bar = bar.get_or_insert_with(|| new_bar(progress));
        bar.set_length(progress.total);
        bar.set_position(progress.done);
        bar.tick();
        ControlFlow::Continue(())
    }

    /// Makes the first Ctrl-C stop the job cleanly, and a second one end the process.
    /// The handler costs a thread, so a job gets it only once it has run long enough to report progress.
    fn catch_interrupts(&self) {
        self.interrupt_handler.call_once(|| {
            let interrupt = self.interrupt.clone();
            // Without a handler Ctrl-C still ends the process.
            let _ = ctrlc::set_handler(move || {
                if interrupt.is_cancelled() {
                    std::process::exit(INTERRUPTED.into());
                }
                interrupt.cancel();
            });
        });
    }
}

/// A bar on stderr, which draws nothing unless that is a terminal.
fn new_bar(progress: &Progress<'_>) -> ProgressBar {
    let template = match progress.total {
        0 => "{spinner} {msg} {elapsed}",
        _ => "{msg} {wide_bar} {percent}%, {eta} left",
    };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    ProgressBar::new(progress.total).with_style(style).with_message(progress.stage.to_owned())
}
