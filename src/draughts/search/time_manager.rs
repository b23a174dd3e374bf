//! Time management: how much of the clock one move gets.
//!
//! A move has a soft limit, its *target*, after which no new iteration starts, and a hard limit that ends the search at
//! once.

use std::time::Duration;

use super::limits::{Clock, Limits, Ponder};
use crate::draughts::Board;
use crate::runtime::Instant;

/// The moves that the clock should last for. The men's distances from crowning tell how long the game may go on.
fn expected_moves(board: &Board) -> u32 {
    const MOVES_OF_AN_ENDGAME: u32 = 18;
    const ROWS_PER_MOVE_BEFORE_IT: u32 = 12;
    let men = board.pieces().filter(|(_, piece)| !piece.is_king);
    let rows_to_go: usize = men.map(|(square, man)| board.grid().advance(man.colour.opponent(), square)).sum();
    MOVES_OF_AN_ENDGAME + rows_to_go as u32 / ROWS_PER_MOVE_BEFORE_IT
}

pub(super) struct TimeManager {
    started: Instant,
    ponder: Option<Ponder>,
    /// What an ordinary move should take. It is set only if the search manages a clock.
    target: Option<Duration>,
    hard_limit: Option<Duration>,
}

impl TimeManager {
    /// This much stays on the clock, in case the machine stalls.
    const RESERVE: Duration = Duration::from_millis(150);
    /// The move overhead: the time that passes between the end of a search and the stopping of the clock.
    const MOVE_OVERHEAD: Duration = Duration::from_millis(3);

    pub(super) fn new(limits: &Limits, started: Instant, board: &Board) -> Self {
        let shares = limits.clock.map(|Clock { time, increment, moves }| {
            let moves = moves.unwrap_or(u32::MAX).clamp(1, expected_moves(board));
            let usable = time.saturating_sub(Self::RESERVE).max(time / 4);
            let in_all = usable.saturating_add(increment.saturating_mul(moves - 1));
            let target = (in_all / moves).saturating_sub(Self::MOVE_OVERHEAD);
            let most = target.saturating_mul(4).min(if moves == 1 { usable / 8 * 7 } else { usable / 2 });
            (target.min(most), most)
        });
        let hard_limit = [limits.time, shares.map(|(_, most)| most)].into_iter().flatten().min();
        Self { started, ponder: limits.ponder.clone(), target: shares.map(|(target, _)| target), hard_limit }
    }

    /// The time since the search began. Time spent pondering counts, so a long wait earns a quick answer.
    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search has a time limit, and is not waiting for a ponder hit.
    pub(super) fn is_running(&self) -> bool {
        self.hard_limit.is_some() && self.ponder.as_ref().is_none_or(Ponder::is_hit)
    }

    /// The hard limit, if it [is running](Self::is_running).
    pub(super) fn running_limit(&self) -> Option<Duration> {
        self.hard_limit.filter(|_| self.is_running())
    }

    /// The time that may go into building endgame tables first. It also holds while pondering, which can end at any time.
    pub(super) fn time_for_tables(&self) -> Duration {
        self.target.into_iter().chain(self.hard_limit).min().map_or(Duration::MAX, |time| time / 2)
    }

    /// Whether the search must stop at once.
    pub(super) fn is_up(&self) -> bool {
        self.running_limit().is_some_and(|limit| self.elapsed() >= limit)
    }

    pub(super) fn has_reached_target(&self) -> bool {
        self.has_used(1.0)
    }

    /// Whether it is too late to start an iteration, for a move that deserves `effort` times the target.
    pub(super) fn is_too_late_to_iterate(&self, effort: f64) -> bool {
        // An iteration takes about as long as all before it, so starting none from here on meets the target on average.
        const LAST_START: f64 = 0.65;
        self.has_used(effort * LAST_START)
    }

    fn has_used(&self, share_of_target: f64) -> bool {
        let is_past = |target: Duration| self.elapsed().as_secs_f64() >= target.as_secs_f64() * share_of_target;
        self.is_running() && self.target.is_some_and(is_past)
    }
}
