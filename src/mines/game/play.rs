//! Plays seeded games by the solver's own advice.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::rules::Game;
use super::table::{Table, dealer};
use crate::mines::advice::Adviser;
use crate::mines::meter::Meter;
use crate::runtime::Job;
use crate::{Control, Result};

/// The outcome of a series of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The games played.
    pub games: u64,
    /// The games won.
    pub wins: u64,
}

impl Record {
    /// The fraction of the games that were won; 0 if there were none.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The 95% confidence interval of the win rate (Wilson's).
    pub fn confidence_interval(&self) -> (f64, f64) {
        /// The standard normal quantile at 97.5%.
        const Z: f64 = 1.959_963_984_540_054;
        let (wins, games) = (self.wins as f64, self.games as f64);
        let spread = Z * (wins * (1.0 - self.win_rate()) + Z * Z / 4.0).sqrt();
        let bound = |sign: f64| ((wins + Z * Z / 2.0 + sign * spread) / (games + Z * Z)).clamp(0.0, 1.0);
        (bound(-1.0), bound(1.0))
    }
}

/// Plays `games` random games, always making the move that [`advise`](crate::mines::advise) would give.
///
/// The player sees only what a person would. The result depends on `seed`, and not on the number of threads. The
/// default time limit applies to each move; one that is set applies to the whole series.
///
/// ```
/// use boardcount::{Control, mines};
/// let record = mines::play(&"beginner".parse()?, 100, 7, &Control::new())?;
/// assert!(record.wins > 80);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn play(game: &Game, games: u64, seed: u64, control: &Control) -> Result<Record> {
    let job = Job::new(control);
    job.stage("playing", games);
    let threads = (control.threads() as u64).min(games).max(1) as usize;
    let next = AtomicU64::new(0);
    let wins = job.parallel(threads, |_| {
        let mut meter = Meter::shared(&job, threads);
        let (mut table, mut adviser) = (Table::new(game, game.first_click(), &mut meter)?, Adviser::default());
        let mut wins = 0;
        for index in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < games) {
            table.deal(&mut dealer(seed, index));
            wins += u64::from(play_one(&mut table, &mut adviser, &mut meter)?);
            job.advance(1)?;
        }
        Ok(wins)
    })?;
    Ok(Record { games, wins: wins.iter().sum() })
}

fn play_one(table: &mut Table, adviser: &mut Adviser, meter: &mut Meter) -> Result<bool> {
    table.begin();
    while !table.deduce(meter)? {
        let guess = adviser.guess(&mut table.census, &mut table.field, meter)?;
        if !table.click(guess.spot) {
            return Ok(false);
        }
    }
    Ok(true)
}
