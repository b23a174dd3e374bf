//! The search beyond the horizon, which plays on until a position can be evaluated.

use super::alphabeta::Window;
use super::score::INFINITY;
use super::worker::{Node, Scored, Worker};

/// The choices between captures after which only the first is followed, lest a crowded board never come to rest.
const DEEPEST: i32 = -12;

impl<const N: usize> Worker<'_, N> {
    /// Plays out captures. Right at the horizon, a threat to capture earns another ply.
    pub(super) fn quiesce(&mut self, node: &Node<N>, mut window: Window, depth: i32) -> Scored {
        let (position, is_principal) = (&self.spec.in_play(node.position), window.is_open());
        if !self.spec.capturers(position).any() {
            let (men, empty) = (&self.spec.men[position.mover as usize], self.spec.empty_squares(position));
            if !self.spec.steps(men, position.own_men(), empty).any() && !self.spec.has_move(position) {
                return Ok(self.final_score(node));
            }
            if depth == 0 && node.ply < self.last_threat_ply && self.spec.capturers(&position.passed()).any() {
                return self.expand(node, window, 1);
            }
            return Ok(self.evaluate(node));
        }
        let first = self.moves.len();
        self.generate(position)?;
        let end = if depth > DEEPEST { self.moves.len() } else { first + 1 };
        let next_depth = depth - i32::from(end > first + 1 || depth == 0);
        let mut best_score = -INFINITY;
        for index in first..end {
            let played = self.moves[index];
            let child = self.child(node, &played)?;
            if is_principal {
                self.clear_line(child.ply);
            }
            let score = -self.search(&child, window.flipped(), next_depth)?;
            best_score = best_score.max(score);
            if score > window.alpha {
                window.alpha = score;
                if is_principal {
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
}
