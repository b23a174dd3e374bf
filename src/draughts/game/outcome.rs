//! How a game has ended.

use super::{DrawClock, DrawReason, SHORTEST_CYCLE, State};
use crate::draughts::movegen::{BitPosition, CompiledVariant, Spec, with_spec};
use crate::draughts::position::Move;
use crate::draughts::variant::{Colour, Goal};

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

/// How a game has ended, if it has. It is in `state`, after the states and moves of `history`.
pub(super) fn of_game(compiled: &CompiledVariant, state: &State, history: &[(State, Move)]) -> Option<Outcome> {
    let since_progress = history.iter().rev().take(state.clock.idle_plies.into());
    let repetitions = || since_progress.filter(|(earlier, _)| earlier.position.repeats(&state.position)).count();
    with_spec!(compiled, spec => {
        let position = &state.position.resized();
        judge(spec, position, state.clock, spec.has_move(position), repetitions)
    })
}

/// How a game has ended in `position`, if it has. `repetitions` counts how often that has occurred before.
#[inline(always)]
pub(crate) fn judge<const N: usize>(
    spec: &Spec<N>,
    position: &BitPosition<N>,
    clock: DrawClock,
    has_move: bool,
    repetitions: impl FnOnce() -> usize,
) -> Option<Outcome> {
    let rules = &spec.rules;
    if !has_move {
        let mover_wins = match rules.goal {
            Goal::LastMove => false,
            Goal::NoMove => true,
            Goal::FirstKing => position.own_kings().any() && !(position.opponent & position.kings).any(),
        };
        return Some(Outcome::Win(if mover_wins { position.mover } else { position.mover.opponent() }));
    }
    let repeats_enough = match rules.draws.repetitions {
        0 => false,
        occurrences => {
            let needed = u16::from(occurrences) - 1;
            clock.idle_plies >= needed * SHORTEST_CYCLE && repetitions() >= needed.into()
        }
    };
    if repeats_enough { Some(Outcome::Draw(DrawReason::Repetition)) } else { clock.draw(spec).map(Outcome::Draw) }
}
