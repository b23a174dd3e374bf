//! Scores, always for the side to move: its lead in hundredths of a man, or a forced win or loss with its distance.

use std::fmt::{self, Display};

/// The score of a lead of one man.
pub(super) const MAN: i32 = 100;
/// Evaluations are clipped to this, so that none is taken for a forced win.
pub(super) const MAX_EVALUATION: i32 = 19_000;
/// A win in n plies scores this less n.
pub(super) const WIN: i32 = 32_000;
/// The score of a win that the endgame tables guarantee without a distance.
pub(super) const TABLE_WIN: i32 = WIN - 9_999;
/// The least score of a forced win.
pub(super) const SLOWEST_WIN: i32 = 20_000;
/// More than any score.
pub(super) const INFINITY: i32 = WIN + 1;

/// Whether `score` is a forced win or loss.
#[inline(always)]
pub(super) fn is_decided(score: i32) -> bool {
    score.abs() >= SLOWEST_WIN
}

/// `score` with its win or loss, if it is one, `plies` further away.
#[inline(always)]
pub(super) fn delayed(score: i32, plies: i32) -> i32 {
    if is_decided(score) { score.signum() * (score.abs() - plies).max(SLOWEST_WIN) } else { score }
}

/// The score of a position, for the side to move. Greater is better.
///
/// It prints as `+0.25`, `win in 7 plies`, `loss in 4 plies` or `win by the tables`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) i32);

impl Score {
    /// The lead in men, within 89 either way. A win in n plies is 100 - n / 100, and always more than 90.
    pub fn men(self) -> f64 {
        let hundredths = match self.plies_to_end() {
            Some(plies) => self.0.signum() * (100 * MAN - plies.min(999) as i32),
            None => self.0.clamp(-89 * MAN, 89 * MAN),
        };
        f64::from(hundredths) / f64::from(MAN)
    }

    /// The plies within which the game ends, if the search has found a forced win or loss. For one that endgame tables
    /// give without a distance, that is about 10,000.
    pub fn plies_to_end(self) -> Option<u32> {
        is_decided(self.0).then(|| (WIN - self.0.abs()) as u32)
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = if self.0 > 0 { "win" } else { "loss" };
        f.pad(&match self.plies_to_end() {
            Some(plies) if plies as i32 >= (WIN - TABLE_WIN) / 2 => format!("{outcome} by the tables"),
            Some(1) => format!("{outcome} in 1 ply"),
            Some(plies) => format!("{outcome} in {plies} plies"),
            None => format!("{:+.2}", self.men()),
        })
    }
}
