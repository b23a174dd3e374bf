//! Plays seeded games by the solver's own advice.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::hidden_board::HiddenBoard;
use super::rules::Game;
use crate::mines::advice::Adviser;
use crate::mines::board::check_size;
use crate::mines::wording::Percent;
use crate::random::Rng;
use crate::runtime::{Job, Meter};
use crate::{Control, ErrorKind, Result};

/// The outcome of a series of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The games played.
    pub games: u64,
    /// The games won.
    pub wins: u64,
}

impl Record {
    /// The record of any player who won `wins` of `games` games.
    pub fn new(games: u64, wins: u64) -> Self {
        Self { games, wins }
    }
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
        // Rounding must not leave a rate of 1 outside its own interval.
        (bound(-1.0), bound(1.0).max(self.win_rate()))
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A rate gets two decimals, unless they would round it to all or nothing.
        let percent = |rate: f64| {
            if (0.001..0.999).contains(&rate) { format!("{:.2}%", 100.0 * rate) } else { Percent(rate).to_string() }
        };
        let (low, high) = self.confidence_interval();
        let [rate, low, high] = [self.win_rate(), low, high].map(percent);
        write!(f, "Won {} of {} games: {rate} (95% interval {low} to {high})", self.wins, self.games)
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
    check_size(game.size)?;
    let mut threads = (HiddenBoard::affordable_threads(game, &job) as u64).min(games).max(1) as usize;
    let (mut record, mut unplayed, mut interrupted) = (Record::default(), 0..games, Vec::new());
    // If the threads together run out of memory, the games that this interrupts are played again on fewer threads.
    loop {
        let is_short_of_memory = AtomicBool::new(false);
        let fresh = std::iter::from_fn(|| if is_short_of_memory.load(Relaxed) { None } else { unplayed.next() });
        let indices = std::mem::take(&mut interrupted).into_iter().chain(fresh);
        let start = |_| Ok(Player::new(&job));
        let players = job.fold_tasks(threads, indices, start, |player, index| {
            match player.play(game, Rng::for_item(seed, index)) {
                Err(error) if error.kind() == ErrorKind::OutOfMemory && threads > 1 => {
                    is_short_of_memory.store(true, Relaxed);
                    player.give_up(index);
                    Ok(())
                }
                outcome => outcome.and_then(|()| job.advance(1)),
            }
        })?;
        for player in players {
            record = Record { games: record.games + player.record.games, wins: record.wins + player.record.wins };
            interrupted.extend(player.interrupted);
        }
        if record.games == games {
            return Ok(record);
        }
        threads = threads.div_ceil(2);
    }
}

/// One thread's games.
struct Player<'a> {
    record: Record,
    /// The games for which the memory did not suffice.
    interrupted: Vec<u64>,
    /// Made for the first game, and reused.
    buffers: Option<(HiddenBoard, Adviser)>,
    meter: Meter<'a>,
}

impl<'a> Player<'a> {
    fn new(job: &'a Job<'a>) -> Self {
        Self { record: Record::default(), interrupted: Vec::new(), buffers: None, meter: Meter::new(job, "the game") }
    }

    fn play(&mut self, game: &Game, mut rng: Rng) -> Result<()> {
        let meter = &mut self.meter;
        let (hidden, adviser) = match &mut self.buffers {
            Some(buffers) => buffers,
            none => none.insert((HiddenBoard::new(game, game.first_click(), meter)?, Adviser::default())),
        };
        hidden.deal(&mut rng);
        hidden.begin();
        let mut is_alive = true;
        while is_alive && !hidden.open_safe_cells(meter)? {
            hidden.count_in_reading_order(meter)?;
            let guess = adviser.guess(&mut hidden.counter, &mut hidden.view, meter)?;
            is_alive = hidden.click(guess.cell);
        }
        self.record.games += 1;
        self.record.wins += u64::from(is_alive);
        Ok(())
    }

    /// Leaves game `index` for later, and gives this thread's memory to the others.
    fn give_up(&mut self, index: u64) {
        self.interrupted.push(index);
        self.buffers = None;
        self.meter.release(self.meter.held());
    }
}
