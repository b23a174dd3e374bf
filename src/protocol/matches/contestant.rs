//! What a referee asks of the two sides of a match.

use std::fmt::{self, Display};
use std::time::Duration;

use super::record::Record;
use super::terms::Match;
use crate::draughts::search::{Engine, Limits};
use crate::draughts::{Board, Colour, Move};
use crate::error::error;
use crate::protocol::frames::NoMessage;
use crate::{Control, Error, ErrorKind, Result};

/// Why a side forfeits a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It ran out of time.
    Time,
    /// Its process ended or its connection closed.
    Gone,
    /// It did not get ready for the game, for this reason.
    NotReady(String),
    /// Its answer was no legal move, for this reason.
    IllegalMove(String),
    /// It ended the game with a result that the position does not bear out.
    FalseClaim,
}

impl From<NoMessage> for Fault {
    fn from(reason: NoMessage) -> Self {
        match reason {
            NoMessage::Closed => Self::Gone,
            NoMessage::TimedOut => Self::Time,
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => f.write_str("out of time"),
            Self::Gone => f.write_str("the engine has gone"),
            Self::NotReady(reason) => write!(f, "not ready: {reason}"),
            Self::IllegalMove(reason) => write!(f, "illegal move: {reason}"),
            Self::FalseClaim => f.write_str("it ended a game that was not over"),
        }
    }
}

/// A request for a move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The game since its opening position. It is not over.
    pub board: &'a Board,
    /// What the side is told of its time, depth and nodes.
    pub limits: &'a Limits,
    /// A later answer forfeits the game, so there is no point in waiting longer.
    pub patience: Duration,
}

/// What a side does on its turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// It moves.
    Move {
        /// The move, which the referee checks.
        played: Move,
        /// Its lead in men, if it tells.
        score: Option<f64>,
        /// The depth of its search, if it tells.
        depth: Option<u32>,
    },
    /// It gives up.
    Resignation,
    /// It says that it has won, and plays no further.
    WinClaim,
    /// It forfeits.
    Fault(Fault),
}

/// One side of a match. An error of any method ends the match, while a [`Fault`] only loses a game.
pub trait Contestant {
    /// The name for the records.
    fn name(&self) -> String;

    /// Gets ready to play `side` from `opening`, and tells of any fault. No clock runs meanwhile.
    fn start_game(
        &mut self,
        opening: &Board,
        side: Colour,
        terms: &Match,
        control: &Control<'_>,
    ) -> Result<Option<Fault>>;

    /// Takes a turn.
    fn answer(&mut self, turn: &Turn<'_>, control: &Control<'_>) -> Result<Answer>;

    /// Hears the end of a game in which it had `side`. After the last game of the match, `is_last` is set.
    fn end_game(&mut self, _record: &Record, _side: Colour, _is_last: bool, _control: &Control<'_>) -> Result<()> {
        Ok(())
    }

    /// Whether it is fit for another game.
    fn can_go_on(&self) -> bool {
        true
    }
}

/// An engine in this process.
pub struct EngineContestant {
    engine: Engine,
    limits: Limits,
}

impl EngineContestant {
    /// A side whose searches keep to the depth, nodes and time of `limits`, as well as to the terms of the match.
    pub fn new(engine: Engine, limits: Limits) -> Self {
        Self { engine, limits }
    }
}

impl Contestant for EngineContestant {
    fn name(&self) -> String {
        crate::protocol::own_name()
    }

    fn start_game(&mut self, opening: &Board, _: Colour, _: &Match, control: &Control<'_>) -> Result<Option<Fault>> {
        self.engine.new_game();
        self.engine.prepare(opening, control).map(|()| None)
    }

    fn answer(&mut self, Turn { board, limits, .. }: &Turn<'_>, control: &Control<'_>) -> Result<Answer> {
        fn least<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
            one.into_iter().chain(other).min()
        }
        let own = &self.limits;
        let (depth, nodes, time) =
            (least(own.depth, limits.depth), least(own.nodes, limits.nodes), least(own.time, limits.time));
        let limits = Limits { depth, nodes, time, clock: limits.clock, ..Limits::default() }.or_default_time();
        let found = self.engine.search(board, &limits, control)?;
        control.check()?;
        let played = found.best_move().ok_or_else(|| error!(Illegal, "there is no legal move"))?;
        Ok(Answer::Move { played, score: Some(found.score.men()), depth: Some(found.depth) })
    }
}

/// Another program, which is started again whenever a game has left it unfit for the next.
pub struct Restarting<'a> {
    start: &'a dyn Fn() -> Result<Box<dyn Contestant + 'a>>,
    running: Option<Box<dyn Contestant + 'a>>,
    name: String,
    has_played: bool,
}

impl<'a> Restarting<'a> {
    /// Starts the program. A failure to start or to accept a game is an error at first, and later loses that game.
    pub fn new(start: &'a dyn Fn() -> Result<Box<dyn Contestant + 'a>>) -> Result<Self> {
        let running = start()?;
        Ok(Self { start, name: running.name(), running: Some(running), has_played: false })
    }
}

impl Contestant for Restarting<'_> {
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
        // The old process must have gone before the new one starts, because they may need the same port or files.
        let fit = self.running.take().filter(|running| running.can_go_on());
        let has_played = std::mem::replace(&mut self.has_played, true);
        let forfeit = |error: Error| control.check().map(|()| Some(Fault::NotReady(error.to_string())));
        let mut running = match fit.map_or_else(self.start, Ok) {
            Ok(running) => running,
            Err(error) => return forfeit(error),
        };
        match running.start_game(opening, side, terms, control) {
            // A DXP program that has died since its last game shows it only now.
            Err(error) if has_played && error.kind() == ErrorKind::Failed => forfeit(error),
            ready => {
                (self.name, self.running) = (running.name(), Some(running));
                ready
            }
        }
    }

    fn answer(&mut self, turn: &Turn<'_>, control: &Control<'_>) -> Result<Answer> {
        self.running.as_mut().map_or(Ok(Answer::Fault(Fault::Gone)), |running| running.answer(turn, control))
    }

    fn end_game(&mut self, record: &Record, side: Colour, is_last: bool, control: &Control<'_>) -> Result<()> {
        self.running.iter_mut().try_for_each(|running| running.end_game(record, side, is_last, control))
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::draughts::Variant;
    use crate::protocol::dxp::{DxpContestant, Link};

    /// Each start of the program sends `script` and then closes the connection.
    fn start_games(script: &str, games: usize) -> Vec<Result<Option<Fault>>> {
        let start = || -> Result<Box<dyn Contestant>> {
            let link = Link::owning(io::Cursor::new(script.to_owned()), io::sink(), |_| Ok(()))?;
            Ok(Box::new(DxpContestant::new(link)))
        };
        let (mut program, opening) = (Restarting::new(&start).unwrap(), Board::new(Variant::default()).unwrap());
        let terms = Match { clock: Some("60".parse().unwrap()), ..Match::default() };
        (0..games).map(|_| program.start_game(&opening, Colour::White, &terms, &Control::new())).collect()
    }

    #[test]
    fn a_dxp_program_that_dies_between_games_forfeits_one_and_is_started_again() {
        let answers = start_games(&format!("A{:32}0\0", "peer"), 3);
        assert!(matches!(answers[..], [Ok(None), Ok(Some(Fault::NotReady(_))), Ok(None)]), "{answers:?}");
        assert!(start_games("", 1)[0].is_err());
    }
}
