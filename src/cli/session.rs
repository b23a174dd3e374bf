//! One run of one command: its output, and the control that it gives its jobs.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use boardcount::{Cluster, Control, Error, Progress, Result};
use serde::Serialize;

use super::interrupt::Interrupt;
use super::options::SharedOptions;
use super::progress::Bar;
use super::stoppable::Stoppable;
use super::watchdog::Watchdog;

pub struct Session {
    options: SharedOptions,
    /// The threads, budgets and cancel token of every job.
    limits: Control<'static>,
    watchdog: Watchdog,
    interrupt: Interrupt,
    bar: Bar,
    output_is_closed: AtomicBool,
}

impl Session {
    pub fn new(options: SharedOptions) -> Self {
        let interrupt = Interrupt::new();
        let limits = options.control().with_cancel(interrupt.token());
        let watchdog = Watchdog::start(limits.clone());
        Self { options, limits, watchdog, interrupt, bar: Bar::default(), output_is_closed: AtomicBool::new(false) }
    }

    /// The user's threads and budgets, with Ctrl-C and a progress bar.
    pub fn control(&self) -> Control<'_> {
        let control: Control<'_> = self.limits.clone();
        control.with_progress(|progress| self.show(progress))
    }

    pub(super) fn catch_interrupt(&self) {
        self.interrupt.catch();
    }

    pub(super) fn watchdog(&self) -> &Watchdog {
        &self.watchdog
    }

    /// `output`, made to obey Ctrl-C and the time limit.
    pub(super) fn stoppable<W: Write>(&self, output: W) -> impl Write + use<W> {
        Stoppable::new(self.watchdog.watch(output), self.limits.clone())
    }

    /// The threads, if the user chose a number.
    pub fn threads(&self) -> Option<usize> {
        self.options.threads()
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
    pub fn report<J: Serialize, T: Display>(&self, json: impl FnOnce() -> J, text: impl FnOnce() -> T) -> Result<()> {
        if self.wants_json() { self.print_json(&json()) } else { self.print(text()) }
    }

    /// Prints one line of JSON. For a result that grows with a board, a struct takes far less memory than a `Value`.
    pub fn print_json(&self, object: &impl Serialize) -> Result<()> {
        // A buffer of a known type spares each small piece a call through the trait object.
        self.print_line(|stdout| {
            let mut buffer = BufWriter::new(stdout);
            serde_json::to_writer(&mut buffer, object)?;
            buffer.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
        })
    }

    /// Prints a part of the readable result as soon as it is known.
    pub fn print_unless_json(&self, text: impl Display) -> Result<()> {
        if self.wants_json() { Ok(()) } else { self.print(text) }
    }

    /// Prints `text` and a line end on stdout.
    pub fn print(&self, text: impl Display) -> Result<()> {
        self.print_line(|stdout| write!(stdout, "{text}"))
    }

    fn print_line(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.write_stdout(|stdout| write(stdout).and_then(|()| writeln!(stdout)))
    }

    /// Streams what `write` produces to stdout. An [`Error`] that it wraps in an I/O error comes back as itself.
    pub fn write_stdout(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.bar.clear();
        let mut stdout = BufWriter::new(self.stoppable(io::stdout().lock()));
        write(&mut stdout).and_then(|()| stdout.flush()).map_err(|cause| {
            self.output_is_closed.store(cause.kind() == io::ErrorKind::BrokenPipe, Relaxed);
            Error::io(Path::new("stdout"), cause)
        })
    }

    /// Prints `text` and a line end on stderr.
    pub fn tell(&self, text: impl Display) {
        self.bar.clear();
        // With stderr gone there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{text}");
    }

    /// The result of printing, for a command that has a file still to write. It must go on when stdout is closed.
    pub fn ignore_closed_output(&self, printed: Result<()>) -> Result<()> {
        if self.output_is_closed.swap(false, Relaxed) { Ok(()) } else { printed }
    }

    pub fn output_is_closed(&self) -> bool {
        self.output_is_closed.load(Relaxed)
    }

    fn show(&self, progress: &Progress<'_>) -> ControlFlow<()> {
        // The handler costs a thread, so a job gets it only once it has run long enough to report progress.
        self.interrupt.catch();
        match progress.note {
            Some(note) => self.tell(note),
            None => self.bar.show(progress),
        }
        ControlFlow::Continue(())
    }
}
