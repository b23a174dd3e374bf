//! Sending lines, from any thread.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::OnceLock;

use parking_lot::Mutex;

use super::line::Line;
use crate::error::error;
use crate::{Error, Result};

/// Where the engine's lines go.
pub trait Outlet: Write + Send {
    /// Gives the client a moment to read all that was written. It is called before each line that a client waits for,
    /// because py-draughts overlooks a line that reaches it together with an earlier one.
    fn wait_until_read(&mut self) {}
}

impl Outlet for Vec<u8> {}

pub(super) struct Output<'a> {
    outlet: Mutex<&'a mut dyn Outlet>,
    failure: OnceLock<io::Error>,
}

impl<'a> Output<'a> {
    pub(super) fn new(outlet: &'a mut dyn Outlet) -> Self {
        Self { outlet: Mutex::new(outlet), failure: OnceLock::new() }
    }

    /// Sends a line that nobody waits for.
    pub(super) fn tell(&self, line: Line) {
        self.send(line, false);
    }

    /// Sends the line that ends the answer to a command.
    pub(super) fn answer(&self, line: Line) {
        self.send(line, true);
    }

    pub(super) fn error(&self, error: &Error) {
        self.answer(Line::new("error").with("message", error));
    }

    fn send(&self, Line(mut text): Line, is_awaited: bool) {
        text.push('\n');
        let mut outlet = self.outlet.lock();
        if is_awaited {
            outlet.wait_until_read();
        }
        if let Err(cause) = outlet.write_all(text.as_bytes()).and_then(|()| outlet.flush()) {
            self.failure.get_or_init(|| cause);
        }
    }

    /// Fails if a line was lost, unless that is because the client has gone.
    pub(super) fn result(&self) -> Result<()> {
        let failure = self.failure.get().filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe);
        failure.map_or(Ok(()), |cause| Err(error!(Io, "cannot write an answer: {cause}")))
    }

    /// `Break` once the client has gone.
    pub(super) fn flow(&self) -> ControlFlow<()> {
        if self.failure.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
