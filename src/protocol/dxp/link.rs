//! The connection: sending and receiving messages. Chat and malformed messages are dealt with here.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::message::{Acceptance, LONGEST_MESSAGE, Message};
use crate::error::error;
use crate::protocol::frames::{self, Frame, NoMessage};
use crate::protocol::matches::Record;
use crate::protocol::own_name;
use crate::runtime::{Instant, sleep};
use crate::{CancelToken, Control, Error, Result};

/// The least time between two messages that we send. pydraughts loses all but the first of those that come together.
const PAUSE: Duration = Duration::from_millis(100);
/// When so many messages wait unread, reading from the connection pauses.
const BACKLOG: usize = 256;

/// What the reading thread passes on.
enum Incoming {
    Message(Message),
    /// A message that could not be read, with its first byte, which is its type.
    Malformed(Option<u8>, Error),
    Closed,
}

impl Incoming {
    fn of(Frame { bytes, is_cut }: Frame) -> Self {
        // Some programs end each message with a line end, which may come after the NUL.
        let start = bytes.iter().position(|byte| !b"\r\n".contains(byte)).unwrap_or(bytes.len());
        let too_long =
            || error!(Parse, "a message is longer than {LONGEST_MESSAGE} bytes").with_offset(LONGEST_MESSAGE);
        let parsed = if is_cut { Err(too_long()) } else { Message::parse(&bytes[start..]) };
        parsed.map_or_else(|error| Self::Malformed(bytes.get(start).copied(), error), Self::Message)
    }

    /// Whether the move that is being searched is not wanted any more.
    fn cancels_move(&self) -> bool {
        matches!(self, Self::Message(Message::TakeBack { .. } | Message::End { .. }))
    }
}

/// What waits among the unread messages.
pub(super) struct Pending {
    /// Whether there is a take-back or an end of the game, so that we must not move.
    pub cancels_move: bool,
    /// Whether the peer has closed its half of the connection.
    pub is_closing: bool,
}

/// Something that the user of a [`Link`] may want to know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The other program said this.
    Chat(&'a str),
    /// The other program sent something that was refused, for this reason.
    Refusal(&'a Error),
    /// A game that the engine has followed is over.
    Game(&'a Record),
}

type Observer<'a> = dyn FnMut(Event<'_>) -> Result<()> + 'a;

/// A connection to another DXP program, the *peer*.
pub struct Link<'a> {
    output: Box<dyn Write + 'a>,
    observer: Box<Observer<'a>>,
    incoming: Receiver<Incoming>,
    /// What [`pending`](Self::pending) has taken from `incoming`.
    unread: VecDeque<Incoming>,
    /// The reading thread cancels this when something arrives that should end a search early.
    pub(super) interrupt: CancelToken,
    /// When our last message left, unless the peer has answered since.
    last_sent: Option<Instant>,
    has_received: bool,
    is_closed: bool,
}

impl<'a> Link<'a> {
    /// A link over the two halves of a connection, whose events go to `observer`.
    ///
    /// A thread reads `input` until it ends, so shut the connection down when the link is done with.
    pub fn new(
        input: impl Read + Send + 'static,
        output: &'a mut dyn Write,
        observer: &'a mut dyn FnMut(Event<'_>) -> Result<()>,
    ) -> Result<Self> {
        Self::owning(input, output, observer)
    }

    /// As [`new`](Self::new), but `output` and `observer` are dropped with the link.
    pub fn owning(
        input: impl Read + Send + 'static,
        output: impl Write + 'a,
        observer: impl FnMut(Event<'_>) -> Result<()> + 'a,
    ) -> Result<Self> {
        let (sender, incoming) = mpsc::sync_channel(BACKLOG);
        let interrupt = CancelToken::new();
        let token = interrupt.clone();
        frames::spawn_reader(input, 0, LONGEST_MESSAGE, move |frame| {
            let incoming = frame.map_or(Incoming::Closed, Incoming::of);
            let is_urgent = incoming.cancels_move() || matches!(incoming, Incoming::Closed);
            let is_delivered = sender.send(incoming).is_ok();
            if is_urgent {
                token.cancel();
            }
            is_delivered
        })?;
        let unread = VecDeque::new();
        Ok(Self {
            output: Box::new(output),
            observer: Box::new(observer),
            incoming,
            unread,
            interrupt,
            last_sent: None,
            has_received: false,
            is_closed: false,
        })
    }

    /// Whether the peer left without sending anything, as a program does that only checks whether a port is open.
    pub fn closed_unused(&self) -> bool {
        self.is_closed && !self.has_received
    }

    pub(super) fn observe(&mut self, event: Event<'_>) -> Result<()> {
        (self.observer)(event)
    }

    /// Sends `message`. A failure shows as a closed connection when the next one is awaited.
    pub(super) fn send(&mut self, message: &Message) {
        sleep(self.last_sent.map_or(Duration::ZERO, |sent| PAUSE.saturating_sub(sent.elapsed())));
        let sent = self.output.write_all(format!("{message}\0").as_bytes()).and_then(|()| self.output.flush());
        self.is_closed |= sent.is_err();
        self.last_sent = Some(Instant::now());
    }

    /// Tells the peer and the observer why something was refused. DXP has no message for errors, so this is a chat.
    pub(super) fn refuse(&mut self, error: &Error) -> Result<()> {
        // Nobody waits for this chat, and a pause before each would let a stream of bad messages stall the game.
        self.last_sent = None;
        self.send(&Message::Chat(format!("error: {error}")));
        self.observe(Event::Refusal(error))
    }

    /// Tells the peer that a take-back is refused, and the observer why.
    pub(super) fn refuse_take_back(&mut self, reason: &Error) -> Result<()> {
        self.send(&Message::TakenBack { is_done: false });
        self.observe(Event::Refusal(reason))
    }

    /// What has arrived that bears on a search. The messages stay unread.
    pub(super) fn pending(&mut self) -> Pending {
        let room = BACKLOG - self.unread.len();
        self.unread.extend(self.incoming.try_iter().take(room));
        Pending {
            cancels_move: self.unread.iter().any(Incoming::cancels_move),
            is_closing: matches!(self.unread.back(), Some(Incoming::Closed)),
        }
    }

    /// The next well-formed message that is no chat, or why none came by `deadline`. It fails when `control` says to
    /// stop.
    pub(super) fn receive(
        &mut self,
        deadline: Option<Instant>,
        control: &Control<'_>,
    ) -> Result<Result<Message, NoMessage>> {
        while !self.is_closed {
            control.check()?;
            let is_late = deadline.is_some_and(|end| Instant::now() >= end);
            match self
                .unread
                .pop_front()
                .map_or_else(|| frames::receive(&self.incoming, deadline, control), |next| Ok(Ok(next)))?
            {
                Ok(Incoming::Closed) | Err(NoMessage::Closed) => break,
                Err(NoMessage::TimedOut) => return Ok(Err(NoMessage::TimedOut)),
                Ok(Incoming::Message(Message::Chat(text))) => {
                    self.has_received = true;
                    self.observe(Event::Chat(&text))?;
                }
                Ok(Incoming::Message(message)) => {
                    (self.has_received, self.last_sent) = (true, None);
                    return Ok(Ok(message));
                }
                Ok(Incoming::Malformed(kind, error)) => {
                    self.has_received = true;
                    self.refuse_malformed(kind, &error)?;
                }
            }
            if is_late {
                return Ok(Err(NoMessage::TimedOut));
            }
        }
        self.is_closed = true;
        Ok(Err(NoMessage::Closed))
    }

    /// Refuses a malformed message of the type `kind`. A request or a take-back also gets the answer that it waits for.
    fn refuse_malformed(&mut self, kind: Option<u8>, error: &Error) -> Result<()> {
        self.refuse(error)?;
        match kind {
            Some(b'R') => self.send(&Message::Accept { name: own_name(), code: Acceptance::NotThisGame }),
            Some(b'B') => self.send(&Message::TakenBack { is_done: false }),
            _ => {}
        }
        Ok(())
    }
}
