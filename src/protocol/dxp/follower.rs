//! Playing the games that another program asks for.

use std::time::Duration;

use super::game::{AfterGame, Terms};
use super::link::Link;
use super::message::{Acceptance, LETTERS, Message, Request, SQUARES, VERSION};
use super::player::Player;
use crate::Result;
use crate::error::error;
use crate::protocol::{diagram, own_name};

/// The clock for a request of 0 minutes, which clients send for anything less than one.
const UNSTATED_TIME: Duration = Duration::from_secs(20);

impl Player {
    /// Plays the games that the other program asks for, until it wants no more or the connection closes.
    pub fn follow(&mut self, link: &mut Link<'_>) -> Result<()> {
        // A request that broke off a game is answered next.
        let mut unanswered = None;
        loop {
            let Ok(message) =
                unanswered.take().map_or_else(|| link.receive(None, &self.control), |message| Ok(Ok(message)))?
            else {
                return Ok(());
            };
            match message {
                Message::Request(request) => {
                    let Some(terms) = self.answer_request(request, link)? else { continue };
                    match terms.play(link, self)? {
                        AfterGame::Stop => return Ok(()),
                        AfterGame::Interrupted(message) => unanswered = Some(message),
                        AfterGame::Ready => {}
                    }
                }
                Message::End { is_last: true, .. } => return Ok(()),
                // This confirms our own end of a game. Moby Dam's match maker also opens with one.
                Message::End { .. } => {}
                Message::TakeBack { .. } => link.send(&Message::TakenBack { is_done: false }),
                _ => link.refuse(&error!(Illegal, "there is no game: send a request first"))?,
            }
        }
    }

    /// Answers a request, and returns the game's terms if it was accepted.
    fn answer_request(&mut self, request: Request, link: &mut Link<'_>) -> Result<Option<Terms>> {
        let answer = |code| Message::Accept { name: own_name(), code };
        if request.version != VERSION {
            link.send(&answer(Acceptance::WrongVersion));
            return Ok(None);
        }
        let mut board = self.start.clone();
        let set_up = |text: &String| {
            diagram::read(text, SQUARES, LETTERS).and_then(|(mover, pieces)| board.set_pieces(mover, pieces))
        };
        if let Err(error) = request.diagram.iter().try_for_each(set_up) {
            link.refuse(&error)?;
            link.send(&answer(Acceptance::NotThisGame));
            return Ok(None);
        }
        self.engine.new_game();
        link.send(&answer(Acceptance::Yes));
        let time = if request.minutes == 0.0 { UNSTATED_TIME } else { Duration::from_secs_f64(60.0 * request.minutes) };
        Ok(Some(Terms { board, side: request.follower, opponent: request.name, time, moves: request.moves }))
    }
}
