//! The score of a match, with its Elo difference and confidence interval.
//!
//! The two games of an opening are not independent: a lopsided one gives each side a win. So the unit of the statistics
//! is the *pair*, which scores 0, ¼, ½, ¾ or 1. This is the pentanomial model of Fishtest.

use std::fmt::{self, Display};
use std::time::Duration;

use super::record::{Record, Termination};

/// The first contestant's results so far. Abandoned games do not count.
///
/// It prints as `+20 =0 -0: 100.0% (95% confidence: 72.2% to 100.0%)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchScore {
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
    /// The finished pairs, by the half points from their two games.
    pub pairs: [u32; 5],
    /// The games that the first and the second contestant forfeited.
    pub forfeits: [u32; 2],
    /// The moves that each made.
    pub moves: [u64; 2],
    /// The time that each took for them.
    pub spent: [Duration; 2],
}

/// The mean and the variance of the score of a pair, among those counted in `pairs`.
///
/// A lost and a won pair are added, which keeps a short run of equal results from having no variance.
pub(super) fn padded_moments(pairs: [u32; 5]) -> (f64, f64) {
    let counts = (0..5).map(|index| (index as f64 / 4.0, f64::from(pairs[index]) + f64::from(index % 4 == 0)));
    let total: f64 = counts.clone().map(|(_, count)| count).sum();
    let mean = counts.clone().map(|(score, count)| score * count).sum::<f64>() / total;
    (mean, counts.map(|(score, count)| (score - mean).powi(2) * count).sum::<f64>() / total)
}

/// The Elo difference at which `score` is expected.
fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

impl MatchScore {
    /// Counts one more game, but not its pair. Returns its half points, unless it was abandoned.
    pub fn add(&mut self, record: &Record) -> Option<usize> {
        for (index, side) in [record.side, record.side.opponent()].into_iter().enumerate() {
            self.moves[index] += record.plies_of(side).count() as u64;
            self.spent[index] += record.spent_by(side);
            self.forfeits[index] += u32::from(matches!(record.termination, Termination::Forfeit(by, _) if by == side));
        }
        let (count, half_points) = match record.termination.winner() {
            Some(side) if side == record.side => (&mut self.wins, 2),
            Some(_) => (&mut self.losses, 0),
            None if record.termination == Termination::Abandoned => return None,
            None => (&mut self.draws, 1),
        };
        *count += 1;
        Some(half_points)
    }

    /// The number of games.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1. It is a half before the first game.
    pub fn score(&self) -> f64 {
        0.5 + (f64::from(self.wins) - f64::from(self.losses)) / (2.0 * f64::from(self.games().max(1)))
    }

    /// The ends of the score's 95% confidence interval, which lie from 0 to 1.
    ///
    /// This is Wilson's score interval (1927) over the pairs, or over the games if they were not played in pairs. Their
    /// scores vary less than a coin toss would, so their number is multiplied by the ratio of the two variances.
    pub fn interval(&self) -> [f64; 2] {
        /// 95% of a normal distribution lies within so many standard deviations.
        const Z: f64 = 1.96;
        if self.games() == 0 {
            return [0.0, 1.0];
        }
        let samples = if self.pairs == [0; 5] { [self.losses, 0, self.draws, 0, self.wins] } else { self.pairs };
        let (mean, variance) = padded_moments(samples);
        let coin_tosses = f64::from(samples.iter().sum::<u32>()) * mean * (1.0 - mean) / variance;
        let (score, z_squared_per_toss) = (self.score(), Z * Z / coin_tosses);
        let centre = score + z_squared_per_toss / 2.0;
        let radius = (z_squared_per_toss * (score * (1.0 - score) + z_squared_per_toss / 4.0)).sqrt();
        let [low, high] = [centre - radius, centre + radius].map(|end| end / (1.0 + z_squared_per_toss));
        [low.clamp(0.0, score), high.clamp(score, 1.0)]
    }

    /// The first contestant's lead in Elo. A clean sweep counts as a quarter of a point less, to keep that finite.
    pub fn elo(&self) -> f64 {
        let quarter_point = 0.25 / f64::from(self.games().max(1));
        elo_of(self.score().clamp(quarter_point, 1.0 - quarter_point))
    }

    /// The [`interval`](Self::interval) in Elo. After a clean sweep, one end is infinite.
    pub fn elo_interval(&self) -> [f64; 2] {
        self.interval().map(elo_of)
    }

    /// The mean time of a move, for the first and the second contestant.
    pub fn seconds_a_move(&self) -> [f64; 2] {
        [0, 1].map(|index| self.spent[index].as_secs_f64() / self.moves[index].max(1) as f64)
    }
}

impl Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { wins, draws, losses, .. }, score) = (self, 100.0 * self.score());
        let [low, high] = self.interval().map(|end| 100.0 * end);
        write!(f, "+{wins} ={draws} -{losses}: {score:.1}% (95% confidence: {low:.1}% to {high:.1}%)")
    }
}
