//! Fail-soft alpha-beta, as principal variation search (Marsland and Campbell, 1982) with late move reductions.
//!
//! There is no null-move pruning, because zugzwang is common in draughts. ProbCut (Buro, 1995) takes its place: a node
//! is cut off if a much shallower search beats beta by a margin. A *PV node* is one that may lie on the principal
//! variation; all others are searched with a null window.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::noise::GOLDEN_RATIO;
use super::score::{INFINITY, MAN, WIN, delayed, is_decided};
use super::selectivity::{depth_without_hash_move, late_move_reduction};
use super::shared::Stopped;
use super::transposition::Entry;
use super::worker::{MAX_PLY, Node, Scored, Worker, call_without_inlining, in_own_frame};
use crate::draughts::game::DrawClock;

/// Within so many plies of a draw by counting, the draw clock is part of a position's key in the transposition table.
const NEAR_DRAW: u16 = 20;
const PROBCUT_LEAST_DEPTH: i32 = 3;

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The null window, which only asks whether a score reaches `beta`.
    pub(super) fn null(beta: i32) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same window as the opponent sees it.
    pub(super) fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether this is wider than a null window, and so belongs to a PV node.
    pub(super) fn is_wide(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// The best score of a node's moves, and the index of that move if it beat alpha.
type BestMove = (i32, Option<usize>);

/// What `clock` adds to a position's key.
#[inline(never)]
pub(super) fn clock_key(clock: DrawClock) -> u64 {
    FxBuildHasher.hash_one(clock).wrapping_add(1).wrapping_mul(GOLDEN_RATIO)
}

impl<const N: usize> Worker<'_, N> {
    /// The score of `node`, or a bound on it that lies outside `window`.
    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node<N>, window: Window, depth: i32) -> Scored {
        if window.is_wide() {
            self.clear_line(node.ply);
        }
        if in_own_frame!(self.is_drawn(node)) {
            return Ok(0);
        }
        if self.may_be_in_tables(node)
            && let Some(score) = self.score_by_tables(node, depth)
        {
            return Ok(score);
        }
        if node.ply >= MAX_PLY {
            return Ok(call_without_inlining(|| self.evaluate(node)));
        }
        if depth <= 0 { self.quiesce(node, window, depth) } else { self.expand(node, window, depth) }
    }

    /// As [`search`](Self::search), for a node that is not drawn and has depth left.
    pub(super) fn expand(&mut self, node: &Node<N>, window: Window, depth: i32) -> Scored {
        let (transpositions, ply) = (self.shared.transpositions, node.ply as i32);
        // This is mate distance pruning: no win from here can be faster than the one already found.
        if window.alpha >= WIN - ply {
            return Ok(window.alpha);
        }
        let plies_left = node.clock.plies_left(self.spec);
        let key = node.position.key() ^ if plies_left < NEAR_DRAW { clock_key(node.clock) } else { 0 };
        let entry = transpositions.find(&transpositions.load(key), key);
        if let Some(entry) = entry.filter(|_| !window.is_wide()) {
            let score = delayed(entry.score, ply);
            let cuts = if score >= window.beta { entry.is_lower_bound } else { entry.is_upper_bound };
            // A win may have been found when a draw by counting was further away than it is here.
            let comes_too_late = is_decided(score) && WIN - entry.score.abs() > plies_left.max(NEAR_DRAW).into();
            if cuts && entry.depth >= depth && !comes_too_late {
                return Ok(score);
            }
        }
        if let Some(score) = in_own_frame!(self.futile_score(node, window, depth)) {
            return Ok(score);
        }

        let first = self.moves.len();
        in_own_frame!(self.generate(&node.position))?;
        if self.moves.len() == first {
            return Ok(self.game_over_score(node));
        }
        let (score, hash_move) =
            self.probcut_or_search(node, first, window, depth, entry.and_then(|entry| entry.hash_move))?;
        self.moves.truncate(first);
        let (is_lower_bound, is_upper_bound) = (score > window.alpha, score < window.beta);
        transpositions
            .store(key, Entry { score: delayed(score, -ply), depth, hash_move, is_lower_bound, is_upper_bound });
        Ok(score)
    }

    /// Searches the moves from `first` on, unless ProbCut predicts that one of them beats beta.
    #[inline(always)]
    fn probcut_or_search(
        &mut self,
        node: &Node<N>,
        first: usize,
        window: Window,
        depth: i32,
        mut hash_move: Option<usize>,
    ) -> Result<BestMove, Stopped> {
        let has_choice = self.moves.len() > first + 1;
        if depth >= PROBCUT_LEAST_DEPTH && !window.is_wide() && !is_decided(window.beta) && has_choice {
            let margin = depth * MAN / 10;
            let raised = Window::null(window.beta + margin);
            let (score, best) = self.search_moves(node, first, raised, depth * 2 / 5, hash_move)?;
            if score >= raised.beta {
                return Ok((if is_decided(score) { score } else { score - margin }, best));
            }
            hash_move = hash_move.or(best);
        }
        let depth = if has_choice && hash_move.is_none() { depth_without_hash_move(depth) } else { depth };
        self.search_moves(node, first, window, depth, hash_move)
    }

    /// Searches the moves from `first` on, best first, until one reaches beta.
    fn search_moves(
        &mut self,
        node: &Node<N>,
        first: usize,
        mut window: Window,
        depth: i32,
        hash_move: Option<usize>,
    ) -> Result<BestMove, Stopped> {
        let (count, is_pv) = (self.moves.len() - first, window.is_wide());
        let hash_move = if count == 1 { Some(0) } else { hash_move.filter(|hash_move| *hash_move < count) };
        // This is the single reply extension: a forced move costs no depth.
        let next_depth = depth - i32::from(count > 1);
        let (base, most_tried) = (self.sort_keys.len(), self.most_moves(node, first, window, depth));
        let (mut best_score, mut best) = (-INFINITY, None);
        for tried in 0..count {
            // The hash move usually causes a cut-off, so the others are ordered only when it has not.
            if tried == usize::from(hash_move.is_some()) {
                in_own_frame!(self.push_sort_keys(node, first, hash_move));
            }
            let index = hash_move.filter(|_| tried == 0).unwrap_or_else(|| self.next_best(base + tried));
            let played = self.moves[first + index];
            if tried >= most_tried && !played.crowns && !is_decided(best_score) {
                break;
            }
            let child = self.child(node, &played)?;
            if is_pv {
                self.clear_line(child.ply);
            }
            let rate = if tried == 0 { 0 } else { self.priority(base + tried) };
            let reduction = late_move_reduction(&played, (depth, tried, rate), is_pv);
            let score = self.search_move(&child, window, next_depth, reduction, tried == 0)?;
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(index));
                if is_pv {
                    self.extend_line(node.ply, played);
                }
                if score >= window.beta {
                    break;
                }
            }
        }
        if let Some(best) = best.filter(|_| count > 1) {
            self.update_history(node, first, base, best);
        }
        self.sort_keys.truncate(base);
        Ok((best_score, best))
    }

    /// The score of the move to `child`. Unless it `is_first`, it gets a null window and its `reduction`. If it then
    /// beats alpha it is searched again at full depth, and if it still does, with the full window.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        child: &Node<N>,
        window: Window,
        depth: i32,
        mut reduction: i32,
        is_first: bool,
    ) -> Scored {
        let mut tried_window = if is_first { window } else { Window::null(window.alpha + 1) };
        loop {
            let score = -self.search(child, tried_window.negated(), depth - reduction)?;
            if score <= window.alpha || (reduction == 0 && tried_window.beta == window.beta) {
                return Ok(score);
            }
            if reduction == 0 {
                tried_window = window;
            }
            reduction = 0;
        }
    }
}
