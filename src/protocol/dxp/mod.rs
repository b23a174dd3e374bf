//! DXP (DamExchange), version 01: games between two programs over a connection.
//!
//! The initiator asks for games and the follower answers, whichever of them listens. Make a [`Link`] from the two
//! halves of the connection, then call [`Player::follow`] or [`Player::initiate`].

mod game;
mod link;
mod message;
mod openings;
mod record;

use std::time::{Duration, Instant};

use super::diagram;
use crate::draughts::search::{Engine, Limits};
use crate::draughts::{Board, Colour, Variant};
use crate::error::{bail, error};
use crate::{Control, Error, Result, Size};
use game::{Game, PATIENCE, Referee, Sequel};
pub use link::Link;
use link::{Silence, own_name};
use message::{Acceptance, LETTERS, Message, Request, VERSION, minutes_field};
use openings::Openings;
pub use record::{Ending, Record, Standing};

const SQUARES: usize = 50;
/// The clock for a request of 0 minutes, which clients send for anything less than one.
const UNSTATED_TIME: Duration = Duration::from_secs(20);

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

/// The engine's side of a connection.
pub struct Player {
    engine: Engine,
    start: Board,
    limits: Limits,
    control: Control<'static>,
}

impl Player {
    /// A player of `variant`, which must have 50 squares. Each search keeps to `limits` as well as to the clock.
    pub fn new(variant: Variant, mut engine: Engine, limits: Limits, control: &Control<'_>) -> Result<Self> {
        let (start, control) = (Board::new(variant)?, control.without_progress());
        if variant.size != Size::new(10, 10) || start.grid().squares().len() != SQUARES {
            bail!(
                Unsupported,
                "DXP has only the {SQUARES} squares of 10x10, not those of {} on {}",
                variant.name,
                variant.size
            );
        }
        engine.prepare(&start, &control)?;
        Ok(Self { engine, start, limits, control })
    }

    /// Plays the games that the other program asks for, until it wants no more or the connection closes.
    pub fn follow(&mut self, link: &mut Link<'_>) -> Result<()> {
        let mut unanswered = None;
        loop {
            let Ok(message) = unanswered.take().map_or_else(|| link.receive(None), |message| Ok(Ok(message)))? else {
                return Ok(());
            };
            match message {
                Message::Request(request) => {
                    let Some(game) = self.consider(request, link)? else { continue };
                    match game.play(link, self)?.1 {
                        Sequel::Stop => return Ok(()),
                        Sequel::Interrupted(message) => unanswered = Some(message),
                        Sequel::Ready | Sequel::Unconfirmed => {}
                    }
                }
                Message::End { is_last: true, .. } => return Ok(()),
                // A confirmation, or the greeting of Moby Dam's match maker.
                Message::End { .. } => {}
                Message::TakeBack { .. } => link.send(&Message::TakenBack { is_done: false }),
                _ => link.complain(&error!(Illegal, "there is no game: send a request first"))?,
            }
        }
    }

    /// Answers a request, and returns the game if it was accepted.
    fn consider(&mut self, request: Request, link: &mut Link<'_>) -> Result<Option<Game>> {
        let answer = |code| Message::Accept { name: own_name(), code };
        if request.version != VERSION {
            link.send(&answer(Acceptance::WrongVersion));
            return Ok(None);
        }
        let mut board = self.start.clone();
        let set_up = |text: &String| {
            diagram::read(text, SQUARES, LETTERS).and_then(|(mover, pieces)| board.set_position(mover, pieces))
        };
        if let Err(error) = request.diagram.iter().try_for_each(set_up) {
            link.complain(&error)?;
            link.send(&answer(Acceptance::NotThisGame));
            return Ok(None);
        }
        self.engine.new_game();
        link.send(&answer(Acceptance::Yes));
        let time = if request.minutes == 0.0 { UNSTATED_TIME } else { Duration::from_secs_f64(60.0 * request.minutes) };
        Ok(Some(Game {
            board,
            side: request.follower,
            opponent: request.name,
            time,
            moves: request.moves,
            referee: None,
        }))
    }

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
