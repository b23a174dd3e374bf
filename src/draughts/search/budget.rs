//! Managing the time of one search.

use std::time::{Duration, Instant};

use super::limits::{Clock, Limits, Ponder};

/// The time that one search may take.
pub(super) struct Budget {
    started: Instant,
    ponder: Option<Ponder>,
    /// What an ordinary move should take, if the search manages a clock.
    target: Option<Duration>,
    most: Option<Duration>,
}

impl Budget {
    /// Kept on the clock for a stall of the machine.
    const RESERVE: Duration = Duration::from_millis(150);
    /// What each move may lose on its way to the clock.
    const LAG: Duration = Duration::from_millis(3);

    /// `rows_to_go` is how far a side's men are from crowning in all, which tells how long the game may still last.
    pub(super) fn new(limits: &Limits, started: Instant, rows_to_go: u32) -> Self {
        const MOVES_OF_AN_ENDING: u32 = 18;
        const ROWS_PER_MOVE_BEFORE_IT: u32 = 6;
        let expected_moves = MOVES_OF_AN_ENDING + rows_to_go / ROWS_PER_MOVE_BEFORE_IT;
        let shares = limits.clock.map(|Clock { time, increment, moves }| {
            let moves = moves.unwrap_or(u32::MAX).clamp(1, expected_moves);
            let usable = time.saturating_sub(Self::RESERVE).max(time / 4);
            let in_all = usable.saturating_add(increment.saturating_mul(moves - 1));
            let target = (in_all / moves).saturating_sub(Self::LAG);
            let most = target.saturating_mul(4).min(if moves == 1 { usable / 8 * 7 } else { usable / 2 });
            (target.min(most), most)
        });
        let most = [limits.time, shares.map(|(_, most)| most)].into_iter().flatten().min();
        Self { started, ponder: limits.ponder.clone(), target: shares.map(|(target, _)| target), most }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the mover's own time is running.
    pub(super) fn is_running(&self) -> bool {
        self.most.is_some() && self.ponder.as_ref().is_none_or(Ponder::is_hit)
    }

    /// The most time that the search may take, if the mover's own time is running.
    pub(super) fn longest(&self) -> Option<Duration> {
        self.most.filter(|_| self.is_running())
    }

    /// Whether the search must stop now. Time spent pondering counts, so a long wait earns a quick answer.
    pub(super) fn is_spent(&self) -> bool {
        self.longest().is_some_and(|longest| self.elapsed() >= longest)
    }

    /// Whether another iteration would be too much, for a move that deserves `effort` times the usual.
    pub(super) fn is_enough(&self, effort: f64) -> bool {
        // An iteration takes about as long as all before it, so stopping from here on meets the target on average.
        const LAST_START: f64 = 0.65;
        let is_past = |target: Duration| self.elapsed().as_secs_f64() >= target.as_secs_f64() * effort * LAST_START;
        self.is_running() && self.target.is_some_and(is_past)
    }
}
