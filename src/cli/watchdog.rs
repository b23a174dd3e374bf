//! Keeping the time limit where the command cannot check the clock: while it waits for a pipe or a terminal, or parses.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use boardcount::Control;

/// Past the time limit, one read or write may block this long before the process ends.
const GRACE: Duration = Duration::from_millis(200);

/// What the start or the end of a call adds to the count, above the bits for the calls that are under way.
const EVENT: u64 = 1 << 16;

/// Counts the reads and writes that are under way, and their starts and ends.
#[derive(Clone, Default)]
pub struct Watchdog(Arc<AtomicU64>);

impl Watchdog {
    /// Starts to watch, if `control` has a time limit.
    pub fn start(control: Control<'static>) -> Self {
        let watchdog = Self::default();
        if let Some(time_left) = control.time_left() {
            let events = watchdog.0.clone();
            // Without the thread, the limit still holds for all but a blocked read or write.
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(time_left);
                loop {
                    let before = events.load(Relaxed);
                    thread::sleep(GRACE);
                    let is_blocked = !before.is_multiple_of(EVENT) && events.load(Relaxed) == before;
                    if let (true, Err(error)) = (is_blocked, control.check()) {
                        let _ = writeln!(io::stderr(), "error: {error}, while reading input or writing output");
                        std::process::exit(super::exit_status(error.kind()).into());
                    }
                }
            });
        }
        watchdog
    }

    /// Runs a call that may block or take long, and that can be cut off at any point.
    pub fn wait_on<T>(&self, call: impl FnOnce() -> T) -> T {
        self.0.fetch_add(EVENT + 1, Relaxed);
        let result = call();
        self.0.fetch_add(EVENT - 1, Relaxed);
        result
    }

    /// `stream`, with each of its reads and writes watched.
    pub fn watch<S>(&self, stream: S) -> Watched<S> {
        Watched { stream, watchdog: self.clone() }
    }
}

pub struct Watched<S> {
    stream: S,
    watchdog: Watchdog,
}

impl<S: Read> Read for Watched<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.watchdog.wait_on(|| self.stream.read(buffer))
    }
}

impl<S: Write> Write for Watched<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watchdog.wait_on(|| self.stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watchdog.wait_on(|| self.stream.flush())
    }
}
