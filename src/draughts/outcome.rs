//! How a game has ended.

use super::board::{Board, State};
use super::draws::DrawReason;
use super::game::with_spec;
use super::rules::{Colour, Goal};

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side has won.
    Win(Colour),
    /// The game is drawn.
    Draw(DrawReason),
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Win(side) => write!(f, "{side} has won"),
            Self::Draw(DrawReason::Repetition) => f.write_str("drawn by repetition"),
            Self::Draw(DrawReason::NoProgress) => f.write_str("drawn for lack of progress"),
            Self::Draw(DrawReason::Ending) => f.write_str("drawn by the move limit of this ending"),
        }
    }
}

impl Board {
    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let State { position, clock } = &self.state;
        let rules = &self.variant().rules;
        if !with_spec!(self.game, spec => spec.has_move(&self.position(spec))) {
            let mover_wins = match rules.goal {
                Goal::LastMove => false,
                Goal::NoMove => true,
                Goal::FirstKing => position.own_kings().any() && !(position.opponent & position.kings).any(),
            };
            return Some(Outcome::Win(if mover_wins { position.mover } else { position.mover.opponent() }));
        }
        let since_progress = self.history.iter().rev().take(clock.idle_plies.into());
        let occurrences = 1 + since_progress.filter(|(earlier, _)| earlier.position.repeats(position)).count();
        if rules.draws.repetitions != 0 && occurrences >= rules.draws.repetitions.into() {
            return Some(Outcome::Draw(DrawReason::Repetition));
        }
        with_spec!(self.game, spec => clock.draw(spec)).map(Outcome::Draw)
    }
}
