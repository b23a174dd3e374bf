//! The connection: messages in and out, with chat and malformed input dealt with on the way.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::message::{Acceptance, LONGEST, Message, own_name};
use super::record::Record;
use crate::error::error;
use crate::protocol::frames::{self, Frame};
use crate::{CancelToken, Error, Result};

/// pydraughts loses all but the first of the messages that reach it together.
const PAUSE: Duration = Duration::from_millis(100);
/// The messages that may wait unread before the connection itself has to.
const BACKLOG: usize = 256;

enum Arrival {
    Message(Message),
    /// With its first character.
    Malformed(Option<char>, Error),
    Closed,
}

impl Arrival {
    fn of(Frame { text, is_cut }: Frame) -> Self {
        let text = text.trim_start_matches(['\r', '\n']);
        let parsed =
            if is_cut { Err(error!(Parse, "a message is longer than {LONGEST} characters")) } else { text.parse() };
        parsed.map_or_else(|error| Self::Malformed(text.chars().next(), error), Self::Message)
    }

    /// Whether it makes the move that is being searched needless.
    fn overtakes(&self) -> bool {
        matches!(self, Self::Message(Message::TakeBack { .. } | Message::End { .. }))
    }
}

/// What waits among the unread messages.
pub(super) struct Pending {
    /// A take-back, or a game's end.
    pub is_overtaken: bool,
    /// The end of the input.
    pub is_closing: bool,
}

/// Why no message came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Closed,
    TimedOut,
}

/// Something that the user of a [`Link`] may want to know.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The other program said this.
    Chat(&'a str),
    /// The other program sent something that was refused.
    Complaint(&'a Error),
    /// A game is over.
    Game(&'a Record),
}

/// A connection to another DXP program.
pub struct Link<'a> {
    output: &'a mut dyn Write,
    observer: &'a mut dyn FnMut(Event<'_>) -> Result<()>,
    arrivals: Receiver<Arrival>,
    unread: VecDeque<Arrival>,
    /// Cancelled by whatever should end a search early.
    pub(super) interrupt: CancelToken,
    /// When the last message left, unless the peer has answered since.
    last_sent: Option<Instant>,
    has_heard: bool,
    is_closed: bool,
}

impl<'a> Link<'a> {
    /// A link over the two halves of a connection, whose events go to `observer`.
    ///
    /// A thread reads `input` until it ends: shut the connection down when the link is done with.
    pub fn new(
        input: impl Read + Send + 'static,
        output: &'a mut dyn Write,
        observer: &'a mut dyn FnMut(Event<'_>) -> Result<()>,
    ) -> Result<Self> {
        let (sender, arrivals) = mpsc::sync_channel(BACKLOG);
        let interrupt = CancelToken::new();
        let token = interrupt.clone();
        frames::spawn_reader(input, 0, LONGEST, move |frame| {
            let arrival = frame.map_or(Arrival::Closed, Arrival::of);
            let is_urgent = arrival.overtakes() || matches!(arrival, Arrival::Closed);
            let is_delivered = sender.send(arrival).is_ok();
            if is_urgent {
                token.cancel();
            }
            is_delivered
        })?;
        let unread = VecDeque::new();
        Ok(Self { output, observer, arrivals, unread, interrupt, last_sent: None, has_heard: false, is_closed: false })
    }

    /// Whether the peer left without a word, as one does that only checks whether a port is open.
    pub fn was_probe(&self) -> bool {
        self.is_closed && !self.has_heard
    }

    pub(super) fn observe(&mut self, event: Event<'_>) -> Result<()> {
        (self.observer)(event)
    }

    /// What the next message must still wait.
    fn pause(&self) -> Duration {
        self.last_sent.map_or(Duration::ZERO, |sent| PAUSE.saturating_sub(sent.elapsed()))
    }

    /// Sends `message`. A failure shows as a closed connection when the next one is awaited.
    pub(super) fn send(&mut self, message: &Message) {
        thread::sleep(self.pause());
        let sent = self.output.write_all(format!("{message}\0").as_bytes()).and_then(|()| self.output.flush());
        self.is_closed |= sent.is_err();
        self.last_sent = Some(Instant::now());
    }

    /// DXP has no message for errors, so they go as chat.
    pub(super) fn complain(&mut self, error: &Error) -> Result<()> {
        // Nobody waits for a complaint, and a pause before each would let a stream of bad messages stall the game.
        self.last_sent = None;
        self.send(&Message::Chat(format!("error: {error}")));
        self.observe(Event::Complaint(error))
    }

    /// What has arrived that bears on a search.
    pub(super) fn look_ahead(&mut self) -> Pending {
        self.unread.extend(self.arrivals.try_iter().take(BACKLOG));
        Pending {
            is_overtaken: self.unread.iter().any(Arrival::overtakes),
            is_closing: matches!(self.unread.back(), Some(Arrival::Closed)),
        }
    }

    /// The next message that needs an answer from the dialogue.
    pub(super) fn receive(&mut self, deadline: Option<Instant>) -> Result<Result<Message, Silence>> {
        while !self.is_closed {
            let patience = deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
            let arrival = match self.unread.pop_front().map_or_else(|| self.arrivals.recv_timeout(patience), Ok) {
                Ok(Arrival::Closed) | Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => return Ok(Err(Silence::TimedOut)),
                Ok(arrival) => arrival,
            };
            self.has_heard = true;
            match arrival {
                Arrival::Message(Message::Chat(text)) => self.observe(Event::Chat(&text))?,
                Arrival::Message(message) => {
                    self.last_sent = None;
                    return Ok(Ok(message));
                }
                Arrival::Malformed(kind, error) => {
                    self.complain(&error)?;
                    match kind {
                        Some('R') => self.send(&Message::Accept { name: own_name(), code: Acceptance::NotThisGame }),
                        Some('B') => self.send(&Message::TakenBack { is_done: false }),
                        _ => {}
                    }
                }
                Arrival::Closed => {}
            }
            if patience.is_zero() {
                return Ok(Err(Silence::TimedOut));
            }
        }
        self.is_closed = true;
        Ok(Err(Silence::Closed))
    }
}
