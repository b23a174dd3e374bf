//! Sending lines, from any thread.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::line::Line;
use crate::Error;

/// Where the engine's lines go.
pub trait Outlet: Write + Send {
    /// Gives the client a moment to read all that was written. It is called before each line that a client waits for,
    /// because py-draughts overlooks a line that reaches it together with an earlier one.
    fn wait_until_read(&mut self) {}
}

impl Outlet for Vec<u8> {}

pub(super) struct Output<'a> {
    outlet: Mutex<&'a mut dyn Outlet>,
    is_closed: AtomicBool,
}

impl<'a> Output<'a> {
    pub(super) fn new(outlet: &'a mut dyn Outlet) -> Self {
        Self { outlet: Mutex::new(outlet), is_closed: AtomicBool::new(false) }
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
        if outlet.write_all(text.as_bytes()).and_then(|()| outlet.flush()).is_err() {
            self.is_closed.store(true, Relaxed);
        }
    }

    /// `Break` once the client has gone.
    pub(super) fn flow(&self) -> ControlFlow<()> {
        if self.is_closed.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
