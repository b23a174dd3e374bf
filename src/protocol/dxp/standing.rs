//! The score of a match.

use std::fmt::{self, Display};

use super::record::{Ending, Record};

/// The engine's results so far. Abandoned games do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
}

impl Standing {
    /// Counts one more game.
    pub fn add(&mut self, record: &Record) {
        match record.ending.winner() {
            Some(side) if side == record.side => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += u32::from(record.ending != Ending::Abandoned),
        }
    }

    /// The number of games.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1. It is a half before the first game.
    pub fn score(&self) -> f64 {
        0.5 + (f64::from(self.wins) - f64::from(self.losses)) / f64::from(2 * self.games().max(1))
    }

    /// Half the width of the score's 95% confidence interval.
    pub fn margin(&self) -> f64 {
        // An added win and loss keep a short run of equal results from looking certain.
        let padded = Self { wins: self.wins + 1, losses: self.losses + 1, ..*self };
        let games = f64::from(padded.games());
        let mean_square = (f64::from(padded.wins) + f64::from(padded.draws) / 4.0) / games;
        1.96 * ((mean_square - padded.score().powi(2)) / games).sqrt()
    }
}

impl Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { wins, draws, losses }, score, margin) = (self, 100.0 * self.score(), 100.0 * self.margin());
        write!(f, "+{wins} ={draws} -{losses}: {score:.1}% ± {margin:.1}")
    }
}
