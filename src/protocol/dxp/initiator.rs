//! Running a match against another program.

use std::time::{Duration, Instant};

use super::game::{Game, PATIENCE, Referee, Sequel};
use super::link::{Link, Silence};
use super::message::{self, Acceptance, Message, Request, VERSION, minutes_field, own_name};
use super::openings::Openings;
use super::player::Player;
use super::record::Ending;
use crate::Result;
use crate::draughts::Colour;
use crate::error::bail;

/// The terms of a match. Each opening is played with both colours.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// The number of games.
    pub games: u32,
    /// Each side's time for a game. It must fit in three characters, like `120`, `1.5` or `.05`.
    pub minutes: f64,
    /// The moves after which a game is drawn, up to 999, or 0 for no limit.
    pub moves: u32,
    /// Decides the openings.
    pub seed: u64,
    /// Draws a game when both sides have a king and at most three pieces, and this many plies pass without a capture
    /// or a crowning.
    pub quiet_draw: Option<u32>,
}

impl Match {
    /// Refuses terms that DXP cannot express.
    pub fn check(&self) -> Result<()> {
        if self.moves > 999 {
            bail!(InvalidArgument, "DXP allows at most 999 moves, not {}", self.moves);
        }
        minutes_field(self.minutes).map(drop)
    }
}

impl Player {
    /// Plays a match. The games go to the link's observer as they end, so a failure loses none.
    pub fn initiate(&mut self, link: &mut Link<'_>, terms: &Match) -> Result<()> {
        terms.check()?;
        let mut openings = Openings::new(self.start.clone(), terms.seed);
        let mut board = self.start.clone();
        for round in 1..=terms.games {
            let side = if round % 2 == 1 { Colour::White } else { Colour::Black };
            if side == Colour::White {
                board = openings.next()?;
            }
            self.engine.new_game();
            let (Match { minutes, moves, quiet_draw, .. }, diagram) = (*terms, Some(message::diagram(&board)));
            let request =
                Request { version: VERSION, name: own_name(), follower: side.opponent(), minutes, moves, diagram };
            let opponent = ask(link, request).map_err(|error| error.at(format_args!("game {round}")))?;
            let is_last_game = round == terms.games;
            let (time, referee) = (Duration::from_secs_f64(60.0 * minutes), Some(Referee { is_last_game, quiet_draw }));
            let (record, sequel) =
                Game { board: board.clone(), side, opponent, time, moves, referee }.play(link, self)?;
            let goes_on = match sequel {
                Sequel::Ready => true,
                Sequel::Unconfirmed => is_confirmed(link)?,
                Sequel::Stop | Sequel::Interrupted(_) => false,
            };
            if !goes_on && (!is_last_game || record.ending == Ending::Abandoned) {
                bail!(Failed, "the opponent left the match in game {round} of {}", terms.games);
            }
        }
        Ok(())
    }
}

/// Sends a request, and returns the name of the program that accepts it.
fn ask(link: &mut Link<'_>, request: Request) -> Result<String> {
    link.send(&Message::Request(request));
    let deadline = Instant::now() + PATIENCE;
    loop {
        match link.receive(Some(deadline))? {
            Ok(Message::Accept { name, code: Acceptance::Yes }) => return Ok(name),
            Ok(Message::Accept { name, code }) => bail!(Failed, "{name} refused the game with code {}", code as u8),
            Ok(Message::Request(_)) => {
                link.send(&Message::Accept { name: own_name(), code: Acceptance::NoGame });
                bail!(Failed, "the opponent is an initiator too");
            }
            Ok(_) => {}
            Err(Silence::Closed) => bail!(Failed, "the connection closed before the game was accepted"),
            Err(Silence::TimedOut) => bail!(Failed, "the request got no answer within {PATIENCE:?}"),
        }
    }
}

/// Waits for the answer to our end of a game, and tells whether it welcomes another.
fn is_confirmed(link: &mut Link<'_>) -> Result<bool> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match link.receive(Some(deadline))? {
            Ok(Message::End { is_last, .. }) => return Ok(!is_last),
            Ok(_) => {}
            Err(_) => return Ok(false),
        }
    }
}
