//! The value of a position, and the code that a table stores for it.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use super::GameResult;
use crate::draughts::Goal;

/// The result for the side to move, with the plies until the game ends. A greater value is better for that side.
///
/// ```
/// use boardcount::draughts::endgame::Value;
/// assert!(Value::Win(1) > Value::Win(3) && Value::Draw > Value::Loss(8) && Value::Loss(8) > Value::Loss(2));
/// assert_eq!(Value::Loss(6).before_move().to_string(), "win in 7 plies");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The side to move wins in this many plies at most.
    Win(u32),
    /// Neither side can force a win.
    Draw,
    /// The side to move loses, and can last this many plies.
    Loss(u32),
}

impl Value {
    /// The value of a move that leads to this value, for the side that makes it.
    pub fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }

    /// The distance, unless this is a draw.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// `win`, `draw` or `loss`.
    pub fn result(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Loss(_) => "loss",
        }
    }

    /// The result without its distance.
    pub fn game_result(self) -> GameResult {
        match self {
            Self::Win(_) => GameResult::Win,
            Self::Draw => GameResult::Draw,
            Self::Loss(_) => GameResult::Loss,
        }
    }

    fn sort_key(self) -> i64 {
        match self {
            Self::Win(plies) => i64::MAX - i64::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i64::MIN + i64::from(plies),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            None => f.write_str(self.result()),
            Some(1) => write!(f, "{} in 1 ply", self.result()),
            Some(plies) => write!(f, "{} in {plies} plies", self.result()),
        }
    }
}

/// A value in a table: 0 for a draw, else the distance plus one. Its parity tells the winner.
pub(super) type Code = u16;

const DRAW: Code = 0;
/// The code of distance 0: the side to move has no move.
pub(super) const GAME_OVER: Code = 1;

/// Turns codes into values. Which parity wins depends on whether the side without a move loses or wins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coding {
    parity_of_wins: Code,
}

impl Coding {
    pub(super) fn new(goal: Goal) -> Self {
        let parity_of_wins = match goal {
            Goal::LastMove | Goal::FirstKing => (GAME_OVER + 1) % 2,
            Goal::NoMove => GAME_OVER % 2,
        };
        Self { parity_of_wins }
    }

    #[inline(always)]
    fn is_win(self, code: Code) -> bool {
        (code != DRAW) & (code & 1 == self.parity_of_wins)
    }

    #[inline]
    pub(super) fn value(self, code: Code) -> Value {
        match u32::from(code).checked_sub(1) {
            None => Value::Draw,
            Some(plies) if self.is_win(code) => Value::Win(plies),
            Some(plies) => Value::Loss(plies),
        }
    }
}
