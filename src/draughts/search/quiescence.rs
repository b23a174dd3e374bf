//! Quiescence search: beyond the horizon, play goes on until no capture is pending and the position can be evaluated.
//!
//! Captures are compulsory, so the mover has no option to stand pat.

use super::alphabeta::Window;
use super::evaluation::Estimate;
use super::score::{INFINITY, MAN};
use super::worker::{Node, Scored, Worker, in_own_frame};
use crate::draughts::movegen::BitPosition;

/// Each choice between captures lowers the depth by one. From this depth on only the first capture is searched, which
/// bounds the work on a crowded board.
const LAST_CHOICE_DEPTH: i32 = -12;
/// Sacrifices are tried only if the evaluation falls short of beta by at most this much.
const MOST_GAIN: i32 = MAN * 3 / 2;

/// What follows at a node that has no depth left.
enum Step {
    Captures,
    Extension,
    /// With the evaluation that they must beat.
    Sacrifices(i32),
    Score(i32),
}

impl<const N: usize> Worker<'_, N> {
    /// Plays out captures. Right at the horizon, a threat to capture extends the search by a ply, and a side that
    /// is not threatened may try a sacrifice.
    pub(super) fn quiesce(&mut self, node: &Node<N>, mut window: Window, depth: i32) -> Scored {
        match in_own_frame!(self.next_step(node, window, depth)) {
            Step::Captures => {}
            Step::Extension => return self.expand(node, window, 1),
            Step::Sacrifices(score) => return self.try_sacrifices(node, window, score),
            Step::Score(score) => return Ok(score),
        }
        let (first, is_pv) = (self.moves.len(), window.is_wide());
        in_own_frame!(self.generate(&node.position))?;
        let end = if depth > LAST_CHOICE_DEPTH { self.moves.len() } else { first + 1 };
        let next_depth = depth - i32::from(end > first + 1 || depth == 0);
        let mut best_score = -INFINITY;
        for index in first..end {
            let played = self.moves[index];
            let child = self.child(node, &played)?;
            if is_pv {
                self.clear_line(child.ply);
            }
            let score = -self.search(&child, window.negated(), next_depth)?;
            best_score = best_score.max(score);
            if score > window.alpha {
                window.alpha = score;
                if is_pv {
                    self.extend_line(node.ply, played);
                }
                if score >= window.beta {
                    break;
                }
            }
        }
        self.moves.truncate(first);
        Ok(best_score)
    }

    #[inline(always)]
    fn next_step(&mut self, node: &Node<N>, window: Window, depth: i32) -> Step {
        let position = &self.spec.in_play(node.position);
        if self.spec.capturers(position).any() {
            return Step::Captures;
        }
        let (men, empty) = (&self.spec.men[position.mover as usize], self.spec.empty_squares(position));
        if !self.spec.steps(men, position.own_men(), empty).any() && !self.spec.has_move(position) {
            return Step::Score(self.game_over_score(node));
        }
        let is_at_horizon = depth == 0;
        let is_threatened = is_at_horizon && self.is_threatened(position);
        if is_threatened && node.ply < self.threat_extension_limit {
            return Step::Extension;
        } else if window.is_wide() {
            return Step::Score(self.evaluate(node));
        }
        let may_gain = |score| is_at_horizon && !is_threatened && (1..=MOST_GAIN).contains(&(window.beta - score));
        match self.estimate(node, window.beta) {
            Estimate::Exact(score) if may_gain(score) => Step::Sacrifices(score),
            Estimate::Exact(score) | Estimate::Far(score) => Step::Score(score),
        }
    }

    /// Appends to `moves` the steps of men that the opponent must answer with a capture.
    #[inline(always)]
    fn generate_sacrifices(&mut self, position: &BitPosition<N>) {
        let spec = self.spec;
        let (men, opponents) = (position.own_men(), &spec.men[position.mover.opponent() as usize]);
        let covered =
            spec.covered_by(opponents, position.opponent - position.kings, spec.empty_squares(position) | men);
        spec.for_each_step_of(men, position, &mut |quiet| {
            if covered.has(quiet.to) && spec.capturers(&spec.play(position, &quiet)).any() {
                self.moves.push(quiet);
            }
        });
    }

    /// The better of `best_score` and the scores of the moves that give up a man, with which most combinations start.
    fn try_sacrifices(&mut self, node: &Node<N>, window: Window, mut best_score: i32) -> Scored {
        let first = self.moves.len();
        in_own_frame!(self.generate_sacrifices(&node.position));
        for index in first..self.moves.len() {
            let played = self.moves[index];
            let child = self.child(node, &played)?;
            best_score = best_score.max(-self.search(&child, window.negated(), -1)?);
            if best_score >= window.beta {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(best_score)
    }
}
