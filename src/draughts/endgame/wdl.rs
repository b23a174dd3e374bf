//! Results without distances.

use std::fmt::{self, Display};
use std::ops::Neg;
use std::str::FromStr;

use crate::error::{error, quoted};
use crate::{Error, Result};

/// How a game ends for the side to move. A greater result is better for that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GameResult {
    /// The opponent can force a win.
    Loss,
    /// Neither side can.
    Draw,
    /// The side to move can.
    Win,
}

impl Neg for GameResult {
    type Output = Self;

    /// The same result as the opponent sees it.
    fn neg(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

impl Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}

/// Win, draw or loss for the side to move, with and without the draw rules, when the last move has restarted their
/// counts. The names are those of Syzygy's tables for chess. A greater value is better for that side.
///
/// ```
/// use boardcount::draughts::endgame::{GameResult, Wdl};
/// let wdl: Wdl = "cursed-win".parse()?;
/// assert_eq!((wdl.result(), wdl.without_draw_rules()), (GameResult::Draw, GameResult::Win));
/// assert_eq!(-wdl, Wdl::BlessedLoss);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// A loss.
    Loss,
    /// A loss but for a move limit, so a draw.
    BlessedLoss,
    /// A draw even without move limits.
    Draw,
    /// A win but for a move limit, so a draw.
    CursedWin,
    /// A win.
    Win,
}

impl Wdl {
    /// Every value, from the worst to the best.
    pub const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    /// The value that is a win or a loss without the draw rules, and `is_cursed` if they draw it.
    #[inline(always)]
    pub(super) fn from_flags(is_win: bool, is_loss: bool, is_cursed: bool) -> Self {
        let sign = i8::from(is_win) - i8::from(is_loss);
        Self::ALL[(2 + sign * (2 - i8::from(is_cursed))) as usize]
    }

    /// The result under the draw rules.
    #[inline]
    pub fn result(self) -> GameResult {
        match self {
            Self::Loss => GameResult::Loss,
            Self::BlessedLoss | Self::Draw | Self::CursedWin => GameResult::Draw,
            Self::Win => GameResult::Win,
        }
    }

    /// The result if there were no draw rules.
    #[inline]
    pub fn without_draw_rules(self) -> GameResult {
        match self {
            Self::Loss | Self::BlessedLoss => GameResult::Loss,
            Self::Draw => GameResult::Draw,
            Self::CursedWin | Self::Win => GameResult::Win,
        }
    }

    fn name(self) -> &'static str {
        ["loss", "blessed-loss", "draw", "cursed-win", "win"][self as usize]
    }
}

impl From<GameResult> for Wdl {
    /// The value of a result that no draw rule changes.
    fn from(result: GameResult) -> Self {
        Self::ALL[2 * result as usize]
    }
}

impl Neg for Wdl {
    type Output = Self;

    /// The same value as the opponent sees it.
    #[inline]
    fn neg(self) -> Self {
        Self::ALL[Self::Win as usize - self as usize]
    }
}

impl FromStr for Wdl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        Self::ALL.into_iter().find(|wdl| matches!(name.strip_prefix(wdl.name()), Some("" | "s" | "es"))).ok_or_else(
            || error!(Parse, "{} is not a value: use win, cursed-win, draw, blessed-loss or loss", quoted(text)),
        )
    }
}

impl Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
