//! Which nodes and moves are searched less deeply than others, or not at all. The margins were chosen by matches.

use super::alphabeta::Window;
use super::history::FULL_RATE;
use super::score::{MAN, is_decided};
use super::worker::{Node, Worker, in_own_frame};
use crate::draughts::movegen::{BitMove, BitPosition};

/// The base-2 logarithm of `number`, which is at least 1, in 64ths. It is linear between the powers of two.
const fn logarithm(number: usize) -> i32 {
    let whole = number.ilog2();
    (64 * whole as usize + ((number << 6) >> whole) - 64) as i32
}

/// Late move reductions: the plies by which the search of a quiet move is shortened.
///
/// They grow with the `depth` and with the moves `tried` before it, and shrink with the move's `rate` of success.
#[inline(always)]
pub(super) fn late_move_reduction<const N: usize>(
    played: &BitMove<N>,
    (depth, tried, rate): (i32, usize, i32),
    is_pv: bool,
) -> i32 {
    if played.captured.any() || played.crowns || tried == 0 {
        return 0;
    }
    let lateness = (logarithm(depth as usize) * logarithm(tried + 1) * 35) >> 12;
    let hundredths = 30 + lateness - 80 * rate / FULL_RATE - 80 * i32::from(is_pv);
    (hundredths / 100).clamp(0, depth - 1)
}

/// Internal iterative reduction: a node that has a choice but no hash move has seldom mattered, so it loses a ply.
#[inline(always)]
pub(super) fn depth_without_hash_move(depth: i32) -> i32 {
    depth - i32::from(depth >= 4)
}

impl<const N: usize> Worker<'_, N> {
    /// Whether the opponent could capture if it were to move.
    #[inline(always)]
    pub(super) fn is_threatened(&self, position: &BitPosition<N>) -> bool {
        self.spec.capturers(&position.passed()).any()
    }

    /// Late move pruning: how many of the moves from `first` on are worth a search. Near the horizon, that is only a few
    /// unless a capture is in the air.
    #[inline(always)]
    pub(super) fn most_moves(&self, node: &Node<N>, first: usize, window: Window, depth: i32) -> usize {
        const MOST_DEPTH: i32 = 4;
        let most = 1 + 2 * depth as usize;
        let is_pruned = depth <= MOST_DEPTH && !window.is_wide() && self.moves.len() - first > most;
        let is_calm = || !self.moves[first].captured.any() && !self.is_threatened(&self.spec.in_play(node.position));
        if is_pruned && in_own_frame!(is_calm()) { most } else { usize::MAX }
    }

    /// Reverse futility pruning: the score of a calm node near the horizon whose evaluation beats beta by a margin.
    #[inline(always)]
    pub(super) fn futile_score(&mut self, node: &Node<N>, window: Window, depth: i32) -> Option<i32> {
        const MOST_DEPTH: i32 = 3;
        /// A side with fewer moves than this may soon be in zugzwang.
        const LEAST_STEPS: u64 = 3;
        if depth > MOST_DEPTH || window.is_wide() || is_decided(window.beta) {
            return None;
        }
        let position = &self.spec.in_play(node.position);
        if self.spec.capturers(position).any() || self.is_threatened(position) {
            return None;
        }
        let (men, empty) = (&self.spec.men[position.mover as usize], self.spec.empty_squares(position));
        if !position.own_kings().any() && self.spec.steps(men, position.own_men(), empty).count() < LEAST_STEPS {
            return None;
        }
        Some(self.evaluate(node) - MAN / 10 - depth * MAN / 6).filter(|score| *score >= window.beta)
    }
}
