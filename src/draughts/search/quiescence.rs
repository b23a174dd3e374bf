//! Quiescence search: beyond the horizon, play goes on until no capture is pending and the position can be evaluated.
//!
//! Captures are compulsory, so the mover has no option to stand pat.

use super::alphabeta::Window;
use super::evaluation::Estimate;
use super::score::{INFINITY, MAN};
use super::worker::{Node, Scored, Worker};

/// Each choice between captures lowers the depth by one. From this depth on only the first capture is searched, which
/// bounds the work on a crowded board.
const LAST_CHOICE_DEPTH: i32 = -12;
/// Sacrifices are tried only if the evaluation falls short of beta by at most this much.
const MOST_GAIN: i32 = MAN * 3 / 2;

impl<const N: usize> Worker<'_, N> {
    /// Plays out captures. Right at the horizon, a threat to capture extends the search by a ply, and a side that
    /// is not threatened may try a sacrifice.
    pub(super) fn quiesce(&mut self, node: &Node<N>, mut window: Window, depth: i32) -> Scored {
        let (position, is_pv) = (&self.spec.in_play(node.position), window.is_wide());
        if !self.spec.capturers(position).any() {
            let (men, empty) = (&self.spec.men[position.mover as usize], self.spec.empty_squares(position));
            if !self.spec.steps(men, position.own_men(), empty).any() && !self.spec.has_move(position) {
                return Ok(self.game_over_score(node));
            }
            let is_at_horizon = depth == 0;
            let is_threatened = is_at_horizon && self.is_threatened(position);
            if is_threatened && node.ply < self.threat_extension_limit {
                return self.expand(node, window, 1);
            } else if is_pv {
                return Ok(self.evaluate(node));
            }
            let score = match self.estimate(node, window.beta) {
                Estimate::Far(score) => return Ok(score),
                Estimate::Exact(score) => score,
            };
            let may_gain = is_at_horizon && !is_threatened && (1..=MOST_GAIN).contains(&(window.beta - score));
            return if may_gain { self.try_sacrifices(node, window, score) } else { Ok(score) };
        }
        let first = self.moves.len();
        self.generate(position)?;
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

    /// The better of `best_score` and the scores of the moves that give up a man, with which most combinations start.
    fn try_sacrifices(&mut self, node: &Node<N>, window: Window, mut best_score: i32) -> Scored {
        let (spec, position, first) = (self.spec, &node.position, self.moves.len());
        let (men, opponents) = (position.own_men(), &spec.men[position.mover.opponent() as usize]);
        let covered =
            spec.covered_by(opponents, position.opponent - position.kings, spec.empty_squares(position) | men);
        spec.for_each_step_of(men, position, &mut |quiet| {
            if covered.has(quiet.to) && spec.capturers(&spec.play(position, &quiet)).any() {
                self.moves.push(quiet);
            }
        });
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
