//! One game that the engine follows, once it has been accepted.

use std::ops::ControlFlow;
use std::time::Duration;

use super::link::{Event, Link, Pending};
use super::message::{Claim, Message, find_move};
use super::player::Player;
use crate::draughts::search::{Clock, Limits, SearchResult};
use crate::draughts::{Board, Colour, DrawReason, Move, Outcome};
use crate::error::error;
use crate::protocol::matches::{Ply, Record, Termination};
use crate::protocol::own_name;
use crate::runtime::Instant;
use crate::{Control, Progress, Result};

/// What the two programs have agreed on for a game.
pub(super) struct Terms {
    /// The start position.
    pub board: Board,
    /// Our colour.
    pub side: Colour,
    /// The name that the peer gave.
    pub opponent: String,
    /// The time on each side's clock.
    pub time: Duration,
    /// The most moves of each side, or 0 for no limit.
    pub moves: u32,
}

/// Where the connection stands when a game is over.
pub(super) enum AfterGame {
    /// Another game may be played.
    Ready,
    /// The peer broke the game off with this message.
    Interrupted(Message),
    /// The peer has gone, or wants no more games.
    Stop,
}

/// A game in progress.
struct Game<'a, 'b> {
    link: &'a mut Link<'b>,
    /// The game so far, which counts as abandoned until it ends.
    record: Record,
    board: Board,
    /// As in the [`Terms`].
    time: Duration,
    moves: u32,
    turn_started: Instant,
}

impl Terms {
    /// Plays the game and gives its record to the link's observer, even if it is broken off by an error.
    pub(super) fn play(self, link: &mut Link<'_>, player: &mut Player) -> Result<AfterGame> {
        let Self { board, side, opponent, time, moves } = self;
        let mut names = [own_name(), opponent];
        names.rotate_left(side as usize);
        player.games += 1;
        let (round, start, termination) = (player.games, board.clone(), Termination::Abandoned);
        let record = Record { round, start, plies: Vec::new(), names, side, termination };
        let mut game = Game { link, record, board, time, moves, turn_started: Instant::now() };
        let ended = game.run(player);
        if ended.is_err() {
            game.link.send(&Message::End { claim: Claim::None, is_last: true });
        }
        game.record.termination = ended.as_ref().map_or_else(|_| game.when_broken_off(), |(end, _)| end.clone());
        game.link.observe(Event::Game(&game.record))?;
        Ok(ended?.1)
    }
}

impl Game<'_, '_> {
    fn run(&mut self, player: &mut Player) -> Result<(Termination, AfterGame)> {
        loop {
            let is_our_turn = self.board.mover() == self.record.side;
            if is_our_turn && !self.link.pending().cancels_move {
                if let Some(termination) = self.reason_to_end() {
                    self.link.send(&Message::End { claim: Claim::of(&termination, self.record.side), is_last: false });
                    return Ok((termination, AfterGame::Ready));
                }
                self.think(player)?;
                continue;
            }
            let Ok(message) = self.link.receive(None, &player.control)? else {
                return Ok((self.when_broken_off(), AfterGame::Stop));
            };
            match message {
                Message::Move { .. } if is_our_turn => self.link.refuse(&error!(Illegal, "it is not your turn"))?,
                Message::Move { from, to, captured, .. } => match find_move(&self.board, from, to, captured) {
                    Ok(played) => self.play(played, None)?,
                    Err(error) => self.link.refuse(&error.at("illegal move"))?,
                },
                Message::TakeBack { number, mover } => self.take_back(number, mover)?,
                Message::End { claim, is_last } => {
                    self.link.send(&Message::End { claim: Claim::None, is_last });
                    return Ok((self.judge_claim(claim), if is_last { AfterGame::Stop } else { AfterGame::Ready }));
                }
                request @ Message::Request(_) => return Ok((self.when_broken_off(), AfterGame::Interrupted(request))),
                _ => self.link.refuse(&error!(Illegal, "that message has no place in a game"))?,
            }
        }
    }

    /// Plays a move, which is ours if a search has `found` it.
    fn play(&mut self, played: Move, found: Option<&SearchResult>) -> Result<()> {
        self.board.play(&played)?;
        let (score, depth) = found.map(|found| (found.score.men(), found.depth)).unzip();
        let time = std::mem::replace(&mut self.turn_started, Instant::now()).elapsed();
        self.record.plies.push(Ply { played, score, depth, time });
        Ok(())
    }

    /// Searches and moves, unless a message arrives that must be obeyed first.
    fn think(&mut self, player: &mut Player) -> Result<()> {
        let clock = Clock {
            time: self.time.saturating_sub(self.record.spent_by(self.record.side) + self.turn_started.elapsed()),
            increment: Duration::ZERO,
            moves: self.moves.checked_sub(self.record.plies.len() as u32 / 2).filter(|left| *left > 0),
        };
        let interrupt = self.link.interrupt.clone();
        interrupt.reset();
        let Pending { cancels_move, is_closing } = self.link.pending();
        if cancels_move || is_closing {
            interrupt.cancel();
        }
        // A control has one cancel token, which is the link's here. The player's own is polled as progress is reported.
        let poll = |_: &Progress<'_>| player.control.check().map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let control: Control<'_> = player.control.clone();
        let control = control.with_cancel(interrupt.clone()).with_progress(poll);
        let found =
            player.engine.search(&self.board, &Limits { clock: Some(clock), ..player.limits.clone() }, &control)?;
        player.control.check()?;
        // A peer that has only closed its half of the connection may still read our move.
        let Pending { cancels_move, is_closing } = self.link.pending();
        let is_wanted = !cancels_move && (is_closing || !interrupt.is_cancelled());
        if let Some(best) = found.best_move().filter(|_| is_wanted) {
            self.link.send(&Message::of_move(&best, self.turn_started.elapsed()));
            self.play(best, Some(&found))?;
        }
        Ok(())
    }

    /// Goes back to move `number` with `mover` to move, if the game has that, and answers the peer.
    fn take_back(&mut self, number: u32, mover: Colour) -> Result<()> {
        let ply = (2 * number as usize + mover as usize).checked_sub(2 + self.record.start.mover() as usize);
        let Some(ply) = ply.filter(|ply| *ply <= self.record.plies.len()) else {
            let reason = error!(Illegal, "take-back to move {number} refused: the game has no such move");
            return self.link.refuse_take_back(&reason);
        };
        self.link.send(&Message::TakenBack { is_done: true });
        for _ in self.record.plies.drain(ply..) {
            self.board.undo();
        }
        self.turn_started = Instant::now();
        Ok(())
    }

    /// The result of a game that stops here with no claim by either side.
    fn when_broken_off(&self) -> Termination {
        self.by_rule().unwrap_or(Termination::Abandoned)
    }

    /// How the rules of the game have ended it, if they have.
    fn by_rule(&self) -> Option<Termination> {
        self.board.outcome().map(Termination::Rules)
    }

    fn moves_are_up(&self) -> bool {
        self.moves != 0 && self.record.plies.len() >= 2 * self.moves as usize
    }

    /// Why we should end the game instead of moving, if we should.
    fn reason_to_end(&self) -> Option<Termination> {
        // We claim a small ending's draw only when the peer is sure to agree.
        let is_certain = |termination: &Termination| {
            *termination != Termination::Rules(Outcome::Draw(DrawReason::Ending)) || self.is_drawn_for_pydraughts()
        };
        self.by_rule().filter(is_certain).or(self.moves_are_up().then_some(Termination::MoveLimit))
    }

    /// Whether the game is drawn even if a man's move restarts the count of an ending, as it does in pydraughts.
    fn is_drawn_for_pydraughts(&self) -> bool {
        let mut board = self.board.clone();
        let idle: Vec<_> = (0..board.game.state.clock.idle_plies).filter_map(|_| board.undo()).collect();
        board.set_mover(board.mover());
        idle.iter().rev().all(|played| board.play(played).is_ok()) && board.outcome().is_some()
    }

    /// The result of a game that the opponent has ended with `claim`. Its claim to have won holds if our own search
    /// agrees.
    fn judge_claim(&self, claim: Claim) -> Termination {
        let side = self.record.side;
        let last_score = self.record.plies_of(side).last().and_then(|ply| ply.score);
        self.by_rule().unwrap_or(match claim {
            Claim::Loss => Termination::Resignation(side.opponent()),
            Claim::Win if last_score.is_some_and(|score| score < 0.0) => Termination::Resignation(side),
            Claim::Draw => Termination::DrawClaim,
            _ if self.moves_are_up() => Termination::MoveLimit,
            _ => Termination::Abandoned,
        })
    }
}
