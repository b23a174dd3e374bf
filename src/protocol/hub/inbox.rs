//! The commands that have arrived. Those that concern running work take effect at once; the others wait their turn.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::backlog::{Backlog, Charge};
use super::line::{Line, split_command};
use super::output::Output;
use crate::draughts::search::Ponder;
use crate::error::error;
use crate::protocol::frames::{self, Frame};
use crate::runtime::worker_thread;
use crate::{Bytes, CancelToken, Error, Result};

/// Room for a Minesweeper board of a million cells, and for any game.
const LONGEST_LINE: Bytes = Bytes(4 << 20);
/// How long work may go on after `quit`, so that a short script which ends in it gets its answers.
const PARTING_TIME: Duration = Duration::from_millis(300);

enum Event {
    Line(Frame, Charge),
    EndOfInput,
    WorkDone,
}

pub(super) struct Command {
    pub word: String,
    /// The rest of the line.
    pub arguments: Result<String>,
    /// Cancelled by the first `stop` after this command.
    pub stop: CancelToken,
    /// Hit by the first `ponder-hit` after this command.
    pub ponder: Ponder,
    _charge: Charge,
}

pub(super) struct Inbox<'a> {
    output: &'a Output<'a>,
    events: Receiver<Event>,
    sender: Sender<Event>,
    waiting: VecDeque<Command>,
    backlog: Arc<Backlog>,
    stop: CancelToken,
    ponder: Ponder,
    has_ended: bool,
    /// When `quit` stops all work.
    deadline: Option<Instant>,
}

/// Tells the inbox that the work is done when it is dropped, so even a panic cannot leave it waiting.
struct DoneSignal(Sender<Event>);

impl Drop for DoneSignal {
    fn drop(&mut self) {
        let _ = self.0.send(Event::WorkDone);
    }
}

impl<'a> Inbox<'a> {
    pub(super) fn new(input: impl Read + Send + 'static, output: &'a Output<'a>) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let backlog = Arc::<Backlog>::default();
        let (lines, unread) = (sender.clone(), backlog.clone());
        let deliver = move |frame: Option<Frame>| {
            let event = frame.map_or(Event::EndOfInput, |frame| {
                let charge = unread.charge(&frame.text);
                Event::Line(frame, charge)
            });
            lines.send(event).inspect(|()| unread.wait_for_room()).is_ok()
        };
        frames::spawn_reader(input, b'\n', LONGEST_LINE.0 as usize, deliver)?;
        let (waiting, stop, ponder) = Default::default();
        Ok(Self { output, events, sender, waiting, backlog, stop, ponder, has_ended: false, deadline: None })
    }

    /// The next command in turn, or `None` when there will be no more.
    pub(super) fn next(&mut self) -> Option<Command> {
        while self.waiting.is_empty() && !self.has_ended {
            let event = self.events.recv().ok()?;
            self.accept(event);
        }
        self.waiting.pop_front().filter(|_| self.output.flow().is_continue())
    }

    /// Runs `work` on another thread and takes in commands meanwhile. After each, `watch` learns whether no `stop` can
    /// follow: the input has ended, or so much of it waits that no more is read.
    pub(super) fn attend<T: Send>(
        &mut self,
        watch: &dyn Fn(bool),
        work: &mut (dyn FnMut() -> Result<T> + Send),
    ) -> Result<T> {
        let signal = DoneSignal(self.sender.clone());
        thread::scope(|scope| {
            let worker = worker_thread().spawn_scoped(scope, move || {
                let _signal = signal;
                work()
            });
            self.take_in_until_done(watch);
            let worker = worker.map_err(Error::no_thread)?;
            worker.join().unwrap_or_else(|_| Err(error!(Failed, "internal error")))
        })
    }

    fn take_in_until_done(&mut self, watch: &dyn Fn(bool)) {
        loop {
            watch(self.has_ended || self.backlog.is_full());
            let patience = self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
            match self.events.recv_timeout(patience) {
                Ok(Event::WorkDone) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(event) => self.accept(event),
                Err(RecvTimeoutError::Timeout) => {
                    self.deadline = None;
                    self.stop.cancel();
                }
            }
        }
    }

    fn accept(&mut self, event: Event) {
        let (Event::Line(Frame { text, is_cut }, charge), false) = (event, self.has_ended) else {
            self.has_ended = true;
            return;
        };
        let (word, rest) = split_command(&text);
        match word {
            "" if !is_cut => {}
            "ping" => self.output.tell(Line::new("pong")),
            "stop" => std::mem::take(&mut self.stop).cancel(),
            "ponder-hit" => std::mem::take(&mut self.ponder).hit(),
            "quit" => (self.has_ended, self.deadline) = (true, Some(Instant::now() + PARTING_TIME)),
            _ => self.waiting.push_back(Command {
                word: word.to_owned(),
                arguments: if is_cut {
                    Err(error!(Parse, "the line is longer than {LONGEST_LINE}"))
                } else {
                    Ok(rest.to_owned())
                },
                stop: self.stop.clone(),
                ponder: self.ponder.clone(),
                _charge: charge,
            }),
        }
    }
}
