//! The terms of a match.

use std::str::FromStr;
use std::time::Duration;

use super::sprt::Sprt;
use crate::draughts::search::{Clock, Limits};
use crate::error::{bail, error, quoted};
use crate::{Error, Result};

/// How long a move may take that neither a clock nor a time limits.
const UNTIMED_PATIENCE: Duration = Duration::from_secs(600);
/// No time may be longer, so that sums of times cannot overflow.
const LONGEST_TIME: Duration = Duration::from_secs(1_000_000);
/// An engine is told of the move limit once it is this near. A simple one divides its time by the moves that are left.
const NEAR_MOVE_LIMIT: u32 = 50;

/// Each side's clock. It reads from `TIME`, `TIME+INCREMENT` or `MOVES/TIME+INCREMENT`, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// The time at the start.
    pub time: Duration,
    /// What is added before each move, as in the Hub protocol.
    pub increment: Duration,
    /// After so many moves, `time` is added again.
    pub moves: Option<u32>,
}

impl TimeControl {
    /// All the time that a side has been given when it has made `moves` and is to move again.
    fn granted(self, moves: u32) -> Duration {
        let periods = 1 + self.moves.map_or(0, |period| moves / period);
        self.time * periods + self.increment * (moves + 1)
    }
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let seconds = |part: &str| Duration::try_from_secs_f64(part.trim().replace(',', ".").parse().ok()?).ok();
        let read = || {
            let (moves, times) = match text.split_once('/') {
                Some((moves, times)) => (Some(moves.trim().parse().ok()?), times),
                None => (None, text),
            };
            let (time, increment) = times.split_once('+').unwrap_or((times, "0"));
            Some(Self { time: seconds(time)?, increment: seconds(increment)?, moves })
        };
        read().ok_or_else(|| error!(Parse, "{} is not a clock: write seconds, like 60, 1+0.01 or 40/60", quoted(text)))
    }
}

/// The terms of a match. Each opening is played twice, and the first contestant has White in the first of the two games.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// The number of games, or the most if there is a test.
    pub games: u32,
    /// The clock.
    pub clock: Option<TimeControl>,
    /// The time for each move.
    pub move_time: Option<Duration>,
    /// The depth of each search.
    pub depth: Option<u32>,
    /// The nodes of each search.
    pub nodes: Option<u64>,
    /// A side forfeits when it is this far past its clock, over the whole game, or past the time for one move.
    pub margin: Duration,
    /// The moves of each side after which a game is drawn.
    pub move_limit: Option<u32>,
    /// Draws a game when both sides have a king and at most three pieces, and this many plies pass without a capture
    /// or a crowning.
    pub quiet_draw: Option<u32>,
    /// A test that ends the match as soon as it has decided.
    pub sprt: Option<Sprt>,
}

impl Default for Match {
    /// A hundred games of 300 moves at most, with a margin of 0.1 s and no limit on the searches.
    fn default() -> Self {
        Self {
            games: 100,
            clock: None,
            move_time: None,
            depth: None,
            nodes: None,
            margin: Duration::from_millis(100),
            move_limit: Some(300),
            quiet_draw: None,
            sprt: None,
        }
    }
}

impl Match {
    /// Refuses terms under which no game can be played.
    pub fn check(&self) -> Result<()> {
        let TimeControl { time, increment, moves } = self.clock.unwrap_or_default();
        if [time, increment, self.margin, self.move_time.unwrap_or_default()].iter().any(|time| *time > LONGEST_TIME) {
            bail!(InvalidArgument, "a time in a match is at most {} seconds", LONGEST_TIME.as_secs());
        } else if self.clock.is_some() && ((time + increment).is_zero() || moves == Some(0)) {
            bail!(InvalidArgument, "the clock has no time or no moves");
        }
        self.sprt.iter().try_for_each(Sprt::check)
    }

    /// The limits of a side that has `spent` so much on so many `moves`, and the time after which it forfeits.
    pub(super) fn allowance(&self, moves: u32, spent: Duration) -> (Limits, Duration) {
        let until_limit =
            self.move_limit.map(|limit| limit.saturating_sub(moves)).filter(|left| *left <= NEAR_MOVE_LIMIT);
        let clock = self.clock.map(|control| Clock {
            time: control.granted(moves).saturating_sub(spent),
            increment: control.increment,
            moves: control.moves.map(|period| period - moves % period).into_iter().chain(until_limit).min(),
        });
        let by_clock = self.clock.map(|control| (control.granted(moves) + self.margin).saturating_sub(spent));
        let most = by_clock.into_iter().chain(self.move_time.map(|time| time + self.margin)).min();
        let limits = Limits { clock, time: self.move_time, depth: self.depth, nodes: self.nodes, ..Limits::default() };
        (limits, most.unwrap_or(UNTIMED_PATIENCE))
    }
}
