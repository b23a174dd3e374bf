//! `boardcount hub`.

use std::io::{self, IsTerminal, Stdout, Write};
use std::thread;
use std::time::{Duration, Instant};

use boardcount::Result;
use boardcount::protocol::hub::{self, ClientWriter};

use super::engine::EngineArguments;
use super::options::fresh_seed;
use super::session::Session;

const HINT: &str = "boardcount is waiting for Hub commands, as from a draughts GUI. Type help or quit.\n\
                    For its other uses, run: boardcount --help";

/// `arguments` are `None` when the program was started without a command.
pub fn run(arguments: Option<EngineArguments>, session: &Session) -> Result<()> {
    if arguments.is_none() && io::stdin().is_terminal() {
        session.tell(HINT);
    }
    let (engine, control) = (arguments.unwrap_or_default().engine(fresh_seed())?, session.control());
    let mut pipe = Pipe { stdout: io::stdout(), client_reads_late: false };
    hub::serve(io::stdin(), &mut pipe, engine, session.threads(), &control)
}

/// The standard output, which is usually a pipe to a GUI.
struct Pipe {
    stdout: Stdout,
    /// Whether the last wait timed out, as it does with a client that reads only at the end. Then no more waits are made.
    client_reads_late: bool,
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

impl ClientWriter for Pipe {
    fn wait_until_read(&mut self) {
        const LONGEST_WAIT: Duration = Duration::from_millis(500);
        let started = Instant::now();
        while has_unread_output() {
            self.client_reads_late |= started.elapsed() >= LONGEST_WAIT;
            if self.client_reads_late {
                return;
            }
            thread::sleep(Duration::from_micros(50).max(started.elapsed() / 8));
        }
        self.client_reads_late = false;
    }
}

#[cfg(target_os = "linux")]
fn has_unread_output() -> bool {
    let mut bytes: libc::c_int = 0;
    // SAFETY: FIONREAD writes one int.
    let is_known = unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::FIONREAD, &mut bytes) } == 0;
    // On a terminal or a socket, FIONREAD counts unread input and not unread output.
    let is_pipe = || {
        use std::os::unix::fs::FileTypeExt;
        std::fs::metadata("/proc/self/fd/1").is_ok_and(|file| file.file_type().is_fifo())
    };
    is_known && bytes > 0 && is_pipe()
}

#[cfg(not(target_os = "linux"))]
fn has_unread_output() -> bool {
    false
}
