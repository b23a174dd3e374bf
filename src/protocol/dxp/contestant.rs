//! The initiator's side of the protocol: another program, as one side of a match.

use std::time::Duration;

use super::link::Link;
use super::message::{self, Acceptance, Claim, Message, Request, VERSION, minutes_field};
use super::player::require_ten_by_ten;
use crate::draughts::{Board, Colour, Move, Variant};
use crate::error::{bail, error};
use crate::protocol::frames::NoMessage;
use crate::protocol::matches::{Answer, Contestant, Fault, Match, Ply, Record, Termination, TimeControl, Turn};
use crate::protocol::own_name;
use crate::runtime::Instant;
use crate::{Control, Result};

/// How long the peer is waited for where no clock runs.
const TIMEOUT: Duration = Duration::from_secs(15);
const MOST_MOVES: u32 = 999;

/// The program at the other end of a link, which follows while the referee initiates.
///
/// A game cannot go on after the peer has ended it, so a claim of a draw that the rules do not give forfeits it.
pub struct DxpContestant<'a> {
    link: Link<'a>,
    name: String,
    state: State,
    /// The plies of this game that the peer knows of.
    plies: usize,
    /// When the peer's last move came, or the game began.
    last_heard: Instant,
    /// The time that the peer had for its last move.
    patience: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    BetweenGames,
    Playing,
    /// The peer has ended the game, and waits for our confirmation.
    Ended {
        wants_more: bool,
    },
    Gone,
}

/// The minutes and the moves of a request for a game on `terms`.
fn clock_fields(terms: &Match) -> Result<(f64, u32)> {
    let (Some(TimeControl { time, increment: Duration::ZERO, moves: None }), None, None, None) =
        (terms.clock, terms.move_time, terms.depth, terms.nodes)
    else {
        bail!(InvalidArgument, "DXP has only a time for the whole game, with no increment or other limit");
    };
    let (minutes, moves) = ((time.as_secs_f64() / 60.0 * 1e6).round() / 1e6, terms.move_limit.unwrap_or(0));
    if moves > MOST_MOVES {
        bail!(InvalidArgument, "DXP allows at most {MOST_MOVES} moves, not {moves}");
    }
    minutes_field(minutes).map(|_| (minutes, moves))
}

impl<'a> DxpContestant<'a> {
    /// The peer of `link`.
    pub fn new(link: Link<'a>) -> Self {
        let name = "the opponent".to_owned();
        Self { link, name, state: State::BetweenGames, plies: 0, last_heard: Instant::now(), patience: TIMEOUT }
    }

    /// Refuses a variant or terms that DXP cannot express.
    pub fn check(variant: &Variant, terms: &Match) -> Result<()> {
        require_ten_by_ten(variant).and(clock_fields(terms).map(drop))
    }

    /// The link to the peer.
    pub fn link(&self) -> &Link<'a> {
        &self.link
    }

    /// The next message within `time` of `since`, but for a take-back, which is refused.
    fn receive(&mut self, since: Instant, time: Duration, control: &Control<'_>) -> Result<Result<Message, NoMessage>> {
        loop {
            match self.link.receive(Some(since + time), control)? {
                Ok(Message::TakeBack { .. }) => {
                    self.link.refuse_take_back(&error!(Illegal, "a take-back was refused: this is a match"))?;
                }
                Ok(Message::End { claim, is_last }) => {
                    self.state = State::Ended { wants_more: !is_last };
                    return Ok(Ok(Message::End { claim, is_last }));
                }
                Err(NoMessage::Closed) => {
                    self.state = State::Gone;
                    return Ok(Err(NoMessage::Closed));
                }
                other => return Ok(other),
            }
        }
    }

    /// Tells the peer of the last move of the game, if that was the other side's.
    fn catch_up(&mut self, plies: usize, last: Option<&Move>) {
        if let Some(played) = last.filter(|_| std::mem::replace(&mut self.plies, plies) < plies) {
            self.link.send(&Message::of_move(played, self.last_heard.elapsed()));
        }
    }

    /// Ends a game that the peer has not ended. That is for the side to move to do, so the peer gets its turn first.
    fn announce(&mut self, record: &Record, side: Colour, is_last: bool, control: &Control<'_>) -> Result<()> {
        let has_news = self.plies < record.plies.len();
        self.catch_up(record.plies.len(), record.plies.last().map(|Ply { played, .. }| played));
        if has_news {
            // Only the state matters: a move, or none, leaves it to us to end the game.
            let _ = self.receive(Instant::now(), self.patience.max(TIMEOUT), control)?;
        }
        if self.state == State::Playing {
            self.link.send(&Message::End { claim: Claim::of(&record.termination, side.opponent()), is_last });
            let sent = Instant::now();
            while self.state == State::Playing && self.receive(sent, TIMEOUT, control)?.is_ok() {}
            self.state =
                if self.state == (State::Ended { wants_more: true }) { State::BetweenGames } else { State::Gone };
        }
        Ok(())
    }
}

impl Contestant for DxpContestant<'_> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn start_game(
        &mut self,
        opening: &Board,
        side: Colour,
        terms: &Match,
        control: &Control<'_>,
    ) -> Result<Option<Fault>> {
        require_ten_by_ten(opening.variant())?;
        let ((minutes, moves), diagram) = (clock_fields(terms)?, Some(message::diagram(opening)));
        let request = Request { version: VERSION, name: own_name(), follower: side, minutes, moves, diagram };
        self.link.send(&Message::Request(request));
        let sent = Instant::now();
        self.name = loop {
            match self.receive(sent, TIMEOUT, control)? {
                Ok(Message::Accept { name, code: Acceptance::Yes }) => break name,
                Ok(Message::Accept { name, code }) => bail!(Failed, "{name} refused a game with code {}", code as u8),
                Ok(Message::Request(_)) => {
                    self.link.send(&Message::Accept { name: own_name(), code: Acceptance::NoGame });
                    bail!(Failed, "the opponent is an initiator too");
                }
                Ok(_) => self.state = State::BetweenGames,
                Err(NoMessage::Closed) => bail!(Failed, "the connection closed before a game was accepted"),
                Err(NoMessage::TimedOut) => bail!(Failed, "the request for a game got no answer within {TIMEOUT:?}"),
            }
        };
        (self.state, self.plies, self.last_heard) = (State::Playing, 0, Instant::now());
        Ok(None)
    }

    fn answer(&mut self, Turn { board, patience, .. }: &Turn<'_>, control: &Control<'_>) -> Result<Answer> {
        self.catch_up(board.history().len(), board.history().next_back());
        let asked = Instant::now();
        self.patience = *patience;
        loop {
            return Ok(match self.receive(asked, *patience, control)? {
                Ok(Message::Move { from, to, captured, .. }) => match message::find_move(board, from, to, captured) {
                    Ok(played) => {
                        (self.plies, self.last_heard) = (self.plies + 1, Instant::now());
                        Answer::Move { played, score: None, depth: None }
                    }
                    Err(error) => {
                        self.link.refuse(&error.clone().at("illegal move"))?;
                        Answer::Fault(Fault::IllegalMove(error.to_string()))
                    }
                },
                Ok(Message::End { claim: Claim::Loss, .. }) => Answer::Resignation,
                Ok(Message::End { claim: Claim::Win, .. }) => Answer::WinClaim,
                Ok(Message::End { .. }) => Answer::Fault(Fault::FalseClaim),
                Ok(_) => {
                    self.link.refuse(&error!(Illegal, "that message has no place in a game"))?;
                    continue;
                }
                Err(reason) => Answer::Fault(reason.into()),
            });
        }
    }

    fn end_game(&mut self, record: &Record, side: Colour, is_last: bool, control: &Control<'_>) -> Result<()> {
        if self.state == State::Playing && record.termination == Termination::Abandoned {
            self.link.send(&Message::End { claim: Claim::None, is_last: true });
            self.state = State::Gone;
        } else if self.state == State::Playing {
            self.announce(record, side, is_last, control)?;
        }
        if let State::Ended { wants_more } = self.state {
            self.link.send(&Message::End { claim: Claim::None, is_last: is_last || !wants_more });
            self.state = if wants_more { State::BetweenGames } else { State::Gone };
        }
        Ok(())
    }

    fn can_go_on(&self) -> bool {
        self.state != State::Gone
    }
}
