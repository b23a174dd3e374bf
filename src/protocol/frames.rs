//! Framing: cutting a byte stream into messages at a terminator byte, and waiting for them.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::runtime::{Instant, spawn_detached};
use crate::{Control, Result};

/// How often a wait for a message checks the time limit and the cancel token.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Why no message came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoMessage {
    Closed,
    TimedOut,
}

/// One message, without its terminator.
pub(super) struct Frame {
    pub bytes: Vec<u8>,
    /// Whether the message was longer than the limit, so that `bytes` is only its start.
    pub is_cut: bool,
}

/// Starts a thread that hands each frame of `input` to `deliver`, and `None` when the input ends or fails. No frame
/// has much more than `limit` bytes.
///
/// The thread ends then, or when `deliver` returns false. Nobody joins it, because a read cannot be interrupted.
pub(super) fn spawn_reader(
    input: impl Read + Send + 'static,
    terminator: u8,
    limit: usize,
    mut deliver: impl FnMut(Option<Frame>) -> bool + Send + 'static,
) -> Result<()> {
    let read_all = move || {
        let mut input = BufReader::new(input);
        loop {
            let mut bytes = Vec::new();
            let Ok(1..) = input.by_ref().take(limit as u64 + 1).read_until(terminator, &mut bytes) else { break };
            let is_cut = bytes.pop_if(|last| *last == terminator).is_none() && bytes.len() > limit;
            if !deliver(Some(Frame { bytes, is_cut })) {
                return;
            }
            if is_cut && input.skip_until(terminator).is_err() {
                break;
            }
        }
        deliver(None);
    };
    spawn_detached(read_all)
}

/// What a reading thread passes on next, or why nothing came by `deadline`. It fails when `control` says to stop.
pub(super) fn receive<T>(
    messages: &Receiver<T>,
    deadline: Option<Instant>,
    control: &Control<'_>,
) -> Result<Result<T, NoMessage>> {
    loop {
        control.check()?;
        let time_left = deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
        match messages.recv_timeout(time_left.min(CHECK_INTERVAL)) {
            Ok(message) => return Ok(Ok(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(Err(NoMessage::Closed)),
            Err(RecvTimeoutError::Timeout) if time_left.is_zero() => return Ok(Err(NoMessage::TimedOut)),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
