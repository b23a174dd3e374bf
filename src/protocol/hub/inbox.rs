//! The commands that have arrived. Those that concern running work take effect at once; the others wait their turn.
//!
//! Three threads meet here. The reader fills the inbox and the dialogue empties it. The attendant sleeps, unless a
//! `ping` or a `quit` comes while the dialogue is at work.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::line::{Line, split_command};
use super::output::Output;
use crate::draughts::search::Ponder;
use crate::error::error;
use crate::protocol::frames::{self, Frame};
use crate::{Bytes, CancelToken, Result};

/// Room for a Minesweeper board of a million cells, and for any game.
const LONGEST_LINE: Bytes = Bytes(4 << 20);
/// Reading pauses while more than this waits.
const LARGEST_BACKLOG: usize = 32 << 20;
/// How long work may go on after `quit`, so that a short script which ends in it gets its answers.
const PARTING_TIME: Duration = Duration::from_millis(300);

pub(super) struct Command {
    pub word: String,
    /// The rest of the line.
    pub arguments: Result<String>,
    /// Cancelled by the first `stop` after this command.
    pub stop: CancelToken,
    /// Hit by the first `ponder-hit` after this command.
    pub ponder: Ponder,
    /// The pings that came before it.
    pings: u64,
}

impl Command {
    /// What keeping it costs.
    fn bytes(&self) -> usize {
        size_of::<Self>() * 2 + self.word.len() + self.arguments.as_ref().map_or(0, String::len)
    }
}

/// Learns of every change while work runs, and whether no `stop` can follow: the input has ended, or so much of it
/// waits that no more is read.
pub(super) type Watcher = Box<dyn Fn(bool) + Send>;

#[derive(Default)]
struct State {
    waiting: VecDeque<Command>,
    backlog: usize,
    pings: u64,
    pongs: u64,
    /// For the commands since the last `stop`.
    stop: CancelToken,
    /// For the commands since the last `ponder-hit`.
    ponder: Ponder,
    has_ended: bool,
    /// When `quit` stops all work.
    deadline: Option<Instant>,
    /// Set while the dialogue is at work.
    watcher: Option<Watcher>,
    is_closed: bool,
}

impl State {
    fn accept(&mut self, Frame { text, is_cut }: Frame) {
        let (word, rest) = split_command(&text);
        match word {
            "" if !is_cut => {}
            "ping" => self.pings += 1,
            "stop" => std::mem::take(&mut self.stop).cancel(),
            "ponder-hit" => std::mem::take(&mut self.ponder).hit(),
            "quit" => (self.has_ended, self.deadline) = (true, Some(Instant::now() + PARTING_TIME)),
            _ => {
                let too_long = || error!(Parse, "the line is longer than {LONGEST_LINE}");
                let arguments = if is_cut { Err(too_long()) } else { Ok(rest.to_owned()) };
                let (stop, ponder) = (self.stop.clone(), self.ponder.clone());
                let command = Command { word: word.to_owned(), arguments, stop, ponder, pings: self.pings };
                self.backlog += command.bytes();
                self.waiting.push_back(command);
            }
        }
    }

    fn is_full(&self) -> bool {
        self.backlog > LARGEST_BACKLOG
    }

    fn needs_attendant(&self) -> bool {
        self.watcher.is_some() && (self.pongs < self.pings || self.deadline.is_some())
    }

    fn inform_watcher(&self) {
        self.watcher.iter().for_each(|watcher| watcher(self.has_ended || self.is_full()));
    }
}

#[derive(Default)]
pub(super) struct Inbox {
    state: Mutex<State>,
    wakes_reader: Condvar,
    wakes_dialogue: Condvar,
    wakes_attendant: Condvar,
}

impl Inbox {
    /// An inbox that a new thread fills from `input`.
    pub(super) fn reading(input: impl Read + Send + 'static) -> Result<Arc<Self>> {
        let inbox = Arc::<Self>::default();
        let filled = inbox.clone();
        frames::spawn_reader(input, b'\n', LONGEST_LINE.0 as usize, move |frame| filled.deliver(frame))?;
        Ok(inbox)
    }

    /// Takes in a line, or the end of the input, and tells whether more is wanted.
    fn deliver(&self, frame: Option<Frame>) -> bool {
        let mut state = self.state.lock();
        match frame {
            Some(frame) => state.accept(frame),
            None => state.has_ended = true,
        }
        self.wakes_dialogue.notify_one();
        self.inform_about_work(&state);
        self.wakes_reader.wait_while(&mut state, |state| state.is_full() && !state.is_closed);
        !state.has_ended && !state.is_closed
    }

    fn inform_about_work(&self, state: &State) {
        state.inform_watcher();
        if state.needs_attendant() {
            self.wakes_attendant.notify_one();
        }
    }

    /// The next command in turn, or `None` when there will be no more. It answers the pings that come first.
    pub(super) fn next(&self, output: &Output<'_>) -> Option<Command> {
        let mut state = self.state.lock();
        while output.flow().is_continue() {
            if state.pongs < state.waiting.front().map_or(state.pings, |command| command.pings) {
                pong(&mut state, output);
            } else if let Some(command) = state.waiting.pop_front() {
                state.backlog -= command.bytes();
                self.wakes_reader.notify_one();
                return Some(command);
            } else if state.has_ended {
                break;
            } else {
                self.wakes_dialogue.wait(&mut state);
            }
        }
        None
    }

    /// Runs `work`, during which pings are answered and `watcher` is kept informed.
    pub(super) fn while_attended<T>(&self, watcher: Watcher, work: impl FnOnce() -> T) -> T {
        let mut state = self.state.lock();
        state.watcher = Some(watcher);
        self.inform_about_work(&state);
        let result = MutexGuard::unlocked(&mut state, work);
        state.watcher = None;
        result
    }

    /// The work of the attendant, until the inbox is [`close`](Self::close)d.
    pub(super) fn attend(&self, output: &Output<'_>) {
        let mut state = self.state.lock();
        while !state.is_closed {
            match state.deadline {
                _ if !state.needs_attendant() => self.wakes_attendant.wait(&mut state),
                _ if state.pongs < state.pings => pong(&mut state, output),
                Some(deadline) if Instant::now() < deadline => {
                    _ = self.wakes_attendant.wait_until(&mut state, deadline)
                }
                _ => {
                    state.deadline = None;
                    state.stop.cancel();
                    state.inform_watcher();
                }
            }
        }
    }

    /// Lets the reader and the attendant go.
    pub(super) fn close(&self) {
        self.state.lock().is_closed = true;
        self.wakes_reader.notify_one();
        self.wakes_attendant.notify_one();
    }
}

/// Answers one ping. Writing may block, so it does not hold the lock.
fn pong(state: &mut MutexGuard<'_, State>, output: &Output<'_>) {
    state.pongs += 1;
    MutexGuard::unlocked(state, || output.tell(Line::new("pong")));
}
