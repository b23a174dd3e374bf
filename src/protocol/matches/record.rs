//! Finished games, and their PDN.

use std::fmt::{self, Display, Write};
use std::time::Duration;

use super::contestant::Fault;
use crate::Result;
use crate::draughts::pdn::GameRecord;
use crate::draughts::{Board, Colour, Move, Outcome};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Termination {
    /// By the rules of the game.
    Rules(Outcome),
    /// This side gave up.
    Resignation(Colour),
    /// This side lost by a fault.
    Forfeit(Colour, Fault),
    /// The initiator of a DXP game, whom the engine followed, declared a draw.
    DrawClaim,
    /// A small ending stayed quiet for as long as the match allows: a draw.
    QuietEnding,
    /// The endgame tables of the match have the position as a draw.
    TableDraw,
    /// The agreed number of moves was played: a draw.
    MoveLimit,
    /// The game was broken off, and has no result.
    Abandoned,
}

impl Termination {
    /// The side that won, if either did.
    pub fn winner(&self) -> Option<Colour> {
        match self {
            Self::Rules(Outcome::Win(side)) => Some(*side),
            Self::Resignation(side) | Self::Forfeit(side, _) => Some(side.opponent()),
            _ => None,
        }
    }
}

impl Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(outcome) => outcome.fmt(f),
            Self::Resignation(side) => write!(f, "{side} resigned"),
            Self::Forfeit(side, fault) => write!(f, "{side} forfeited: {fault}"),
            Self::DrawClaim => f.write_str("drawn on the opponent's claim"),
            Self::QuietEnding => f.write_str("drawn in a quiet ending"),
            Self::TableDraw => f.write_str("drawn by the endgame tables"),
            Self::MoveLimit => f.write_str("drawn at the move limit"),
            Self::Abandoned => f.write_str("abandoned"),
        }
    }
}

/// One move of a game, with what its player said about it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ply {
    /// The move.
    pub played: Move,
    /// The player's lead in men, as it saw it.
    pub score: Option<f64>,
    /// The depth of its search.
    pub depth: Option<u32>,
    /// The time that it took, as measured here.
    pub time: Duration,
}

impl Ply {
    /// The comment on the move, as chess match programs write it: `+0.25/12 0.050s`.
    fn comment(&self) -> String {
        let mut comment = String::new();
        if let Some(score) = self.score {
            let depth = self.depth.map(|depth| format!("/{depth}"));
            let _ = write!(comment, "{score:+.2}{} ", depth.unwrap_or_default());
        }
        comment + &format!("{:.3}s", self.time.as_secs_f64())
    }
}

/// A game that is over.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its number, from 1. Games 1 and 2 of a match have the same opening, and so on.
    pub round: u32,
    /// Its first position.
    pub start: Board,
    /// Its moves.
    pub plies: Vec<Ply>,
    /// The names of White and Black.
    pub names: [String; 2],
    /// The colour of the first contestant, for whom the score is kept.
    pub side: Colour,
    /// How it ended.
    pub termination: Termination,
}

impl Record {
    /// The moves of `side`.
    pub fn plies_of(&self, side: Colour) -> impl Iterator<Item = &Ply> {
        self.plies.iter().skip(usize::from(side != self.start.mover())).step_by(2)
    }

    /// The time that `side` took.
    pub fn spent_by(&self, side: Colour) -> Duration {
        self.plies_of(side).map(|ply| ply.time).sum()
    }

    /// The result as PDN writes it for the variant. Its first number is for the side that starts a usual game.
    pub fn result(&self) -> &'static str {
        let variant = self.start.variant();
        let [first, second, draw] = match variant.game_type {
            Some(20 | 27) | None => ["2-0", "0-2", "1-1"],
            Some(_) => ["1-0", "0-1", "1/2-1/2"],
        };
        match self.termination.winner() {
            Some(side) if side == variant.first_mover => first,
            Some(_) => second,
            None if self.termination == Termination::Abandoned => "*",
            None => draw,
        }
    }

    /// The game in PDN, as a part of `event`, with an empty line after it.
    pub fn pdn(&self, event: &str) -> Result<String> {
        let seconds = |side| format!("{:.2}", self.spent_by(side).as_secs_f64());
        let tags = [
            ("Event", event.to_owned()),
            ("Round", self.round.to_string()),
            ("White", self.names[0].clone()),
            ("Black", self.names[1].clone()),
            ("Result", self.result().to_owned()),
            ("Termination", self.termination.to_string()),
            ("WhiteSeconds", seconds(Colour::White)),
            ("BlackSeconds", seconds(Colour::Black)),
        ];
        let mut board = self.start.clone();
        self.plies.iter().try_for_each(|ply| board.play(&ply.played))?;
        let mut game = GameRecord::from_board(&board)?;
        for (name, value) in tags {
            game.set_tag(name, value.replace(char::is_control, " "))?;
        }
        game.add_position_tags();
        (1..).zip(&self.plies).try_for_each(|(number, ply)| game.add_comment(number, ply.comment()))?;
        Ok(String::from_utf8_lossy(&game.to_pdn()).into_owned())
    }
}
