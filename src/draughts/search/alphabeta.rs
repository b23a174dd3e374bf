//! Principal-variation search.
//!
//! There is no null move, because having to move is so often a burden in draughts. A branch is cut instead when a much
//! shallower search beats beta by a margin.

use super::score::{INFINITY, MAN, WIN, delayed, is_decided};
use super::shared::Stopped;
use super::table::Entry;
use super::worker::{MAX_PLY, Node, Scored, Worker};
use crate::draughts::position::BitMove;

/// When a counting rule is this near, the table tells positions apart by their count.
const NEAR_DRAW: u16 = 20;

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The window that only asks whether a score reaches `beta`.
    pub(super) fn at(beta: i32) -> Self {
        Self { alpha: beta - 1, beta }
    }

    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether the node may lie on the principal variation.
    pub(super) fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// The best score of a move list, and the place of its move if that beat alpha.
type Choice = (i32, Option<usize>);

/// The plies that a late quiet move loses.
#[inline(always)]
pub(super) fn reduction<const N: usize>(played: &BitMove<N>, depth: i32, tried: usize, is_principal: bool) -> i32 {
    if played.captured.any() || played.crowns || tried < if is_principal { 3 } else { 1 } {
        return 0;
    }
    (1 + i32::from(!is_principal && tried >= 4)).min(depth - 1)
}

impl<const N: usize> Worker<'_, N> {
    /// The score of `node`, or a bound on it that lies outside `window`.
    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node<N>, window: Window, depth: i32) -> Scored {
        if window.is_open() {
            self.clear_line(node.ply);
        }
        if self.is_drawn(node) {
            return Ok(0);
        }
        if let Some(score) = self.look_up(node)? {
            return Ok(score);
        }
        if node.ply >= MAX_PLY {
            return Ok(self.evaluate(node));
        }
        if depth <= 0 { self.quiesce(node, window, depth) } else { self.expand(node, window, depth) }
    }

    pub(super) fn expand(&mut self, node: &Node<N>, window: Window, depth: i32) -> Scored {
        let (table, ply) = (self.shared.table, node.ply as i32);
        if window.alpha >= WIN - ply {
            return Ok(window.alpha);
        }
        let plies_left = node.clock.plies_left(self.spec);
        let count = if plies_left < NEAR_DRAW { u64::from(plies_left) + 1 } else { 0 };
        let key = node.position.key() ^ count.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bucket = table.load(key);
        let first = self.moves.len();
        self.generate(&node.position)?;
        if self.moves.len() == first {
            return Ok(self.final_score(node));
        }

        let entry = table.find(&bucket, key);
        if let Some(entry) = entry.filter(|_| !window.is_open()) {
            let score = delayed(entry.score, ply);
            let cuts = if score >= window.beta { entry.is_lower_bound } else { entry.is_upper_bound };
            // A win may have been found with more moves left on the count than there are now.
            let comes_too_late = is_decided(score) && WIN - entry.score.abs() > plies_left.max(NEAR_DRAW).into();
            if cuts && entry.depth >= depth && !comes_too_late {
                self.moves.truncate(first);
                return Ok(score);
            }
        }

        let (score, best) = self.choose(node, first, window, depth, entry.and_then(|entry| entry.best))?;
        self.moves.truncate(first);
        let (is_lower_bound, is_upper_bound) = (score > window.alpha, score < window.beta);
        table.store(key, Entry { score: delayed(score, -ply), depth, best, is_lower_bound, is_upper_bound });
        Ok(score)
    }

    /// Searches the moves from `first` on, unless a cheaper test shows that they are good enough.
    #[inline(always)]
    fn choose(
        &mut self,
        node: &Node<N>,
        first: usize,
        window: Window,
        depth: i32,
        mut hint: Option<usize>,
    ) -> Result<Choice, Stopped> {
        if depth >= 3 && !window.is_open() && !is_decided(window.beta) && self.moves.len() > first + 1 {
            let margin = depth * MAN / 10;
            let raised = Window::at(window.beta + margin);
            let (score, best) = self.try_moves(node, first, raised, depth * 2 / 5, hint)?;
            if score >= raised.beta {
                return Ok((if is_decided(score) { score } else { score - margin }, best));
            }
            hint = hint.or(best);
        }
        self.try_moves(node, first, window, depth, hint)
    }

    fn try_moves(
        &mut self,
        node: &Node<N>,
        first: usize,
        mut window: Window,
        depth: i32,
        hint: Option<usize>,
    ) -> Result<Choice, Stopped> {
        let (count, is_principal) = (self.moves.len() - first, window.is_open());
        let hint = if count == 1 { Some(0) } else { hint.filter(|hint| *hint < count) };
        // A forced move costs no depth.
        let next_depth = depth - i32::from(count > 1);
        let base = self.order.len();
        let (mut best_score, mut best) = (-INFINITY, None);
        for tried in 0..count {
            // The hint mostly ends the search, so the others are ranked only when it has not.
            if tried == usize::from(hint.is_some()) {
                self.rank_moves(node, first, hint);
            }
            let index = hint.filter(|_| tried == 0).unwrap_or_else(|| self.next_best(base + tried));
            let played = self.moves[first + index];
            let child = self.child(node, &played)?;
            if is_principal {
                self.clear_line(child.ply);
            }
            let reduction = reduction(&played, depth, tried, is_principal);
            let score = self.search_move(&child, window, next_depth, reduction, tried == 0)?;
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(index));
                if is_principal {
                    self.extend_line(node.ply, played);
                }
                if score >= window.beta {
                    break;
                }
            }
        }
        if let Some(best) = best.filter(|_| count > 1) {
            self.learn(node, first, base, best);
        }
        self.order.truncate(base);
        Ok((best_score, best))
    }

    /// The score of the move to `child`. All but the first must prove themselves in a narrow, reduced search.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        child: &Node<N>,
        window: Window,
        depth: i32,
        mut reduction: i32,
        is_first: bool,
    ) -> Scored {
        let mut asked = if is_first { window } else { Window::at(window.alpha + 1) };
        loop {
            let score = -self.search(child, asked.flipped(), depth - reduction)?;
            if score <= window.alpha || (reduction == 0 && asked.beta == window.beta) {
                return Ok(score);
            }
            if reduction == 0 {
                asked = window;
            }
            reduction = 0;
        }
    }
}
