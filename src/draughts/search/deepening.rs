//! Iterative deepening: the search at the root.
//!
//! Every thread runs the same loop. They help each other only through the table, and the first one's result counts.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::alphabeta::{Window, reduction};
use super::analysis::Analysis;
use super::history::MoveKey;
use super::limits::Limits;
use super::score::{INFINITY, MAN, Score, WIN, is_decided};
use super::shared::Stopped;
use super::worker::{Node, Worker};
use crate::draughts::Board;
use crate::draughts::draws::DrawClock;
use crate::draughts::position::{BitMove, Position};

/// The depth of the search that chooses among moves which all draw.
const TIE_BREAK_DEPTH: i32 = 6;
/// The share of a move's usual time that it gets while the best move changes or the score falls.
const EFFORT_IN_DOUBT: f64 = 1.7;
/// What each iteration that confirms the last one leaves of the share.
const EFFORT_DECAY: f64 = 0.85;
const LEAST_EFFORT: f64 = 0.7;

pub(super) type Listener<'a> = dyn FnMut(&Analysis) -> ControlFlow<()> + Send + 'a;

pub(super) struct Deepening<'a, const N: usize> {
    worker: Worker<'a, N>,
    board: &'a Board,
    root: Node<N>,
    /// The best first.
    moves: Vec<BitMove<N>>,
    /// The best line, last move first, with its score and the depth at which it was found.
    line: Vec<BitMove<N>>,
    score: i32,
    depth: i32,
}

impl<'a, const N: usize> Deepening<'a, N> {
    /// `moves` are the legal ones, of which there must be one.
    pub(super) fn new(worker: Worker<'a, N>, board: &'a Board, moves: &[BitMove<N>]) -> Self {
        let (spec, position) = (worker.spec, board.position(worker.spec));
        // Whoever asks for a move in a drawn game does not apply that rule.
        let is_drawn = board.state.clock.draw(spec).is_some();
        let clock = if is_drawn { DrawClock::new(spec, &position) } else { board.state.clock };
        let tally = worker.shared.evaluation.tally(&position);
        let root = Node { tally, position, clock, previous: MoveKey::default(), ply: 0 };
        Self {
            score: worker.evaluate(&root),
            worker,
            board,
            root,
            moves: moves.to_vec(),
            line: vec![moves[0]],
            depth: 0,
        }
    }

    /// The loop of the first thread.
    pub(super) fn lead(mut self, limits: &Limits, last_depth: i32, listener: &mut Listener<'_>) -> Analysis {
        let budget = &self.worker.shared.budget;
        let mut effort = 1.0;
        let Ok(is_in_tables) = self.break_ties(last_depth) else { return self.analysis() };
        for depth in 1..=last_depth {
            let (earlier_best, earlier_score) = (self.moves[0], self.score);
            if self.iterate(depth).is_err() || listener(&self.analysis()).is_break() {
                break;
            }
            let is_in_doubt = self.moves[0] != earlier_best || self.score < earlier_score - MAN / 8;
            effort = if is_in_doubt { EFFORT_IN_DOUBT } else { f64::max(effort * EFFORT_DECAY, LEAST_EFFORT) };
            let is_forced = self.moves.len() == 1 && !limits.analyse && budget.is_running();
            // Reductions can hide a quicker win for a few more iterations.
            let is_solved = is_decided(self.score) && depth >= 2 * (WIN - self.score.abs()) + 2;
            if is_forced || is_solved || is_in_tables || budget.is_enough(effort) {
                break;
            }
        }
        self.analysis()
    }

    /// The loop of the other threads, half of which stay a ply ahead.
    pub(super) fn help(mut self, thread: usize, last_depth: i32) {
        let _ = (1 + thread as i32 % 2..=last_depth).try_for_each(|depth| self.iterate(depth));
        self.worker.publish_nodes();
    }

    /// Puts a sound move first where many will score as draws: by the tables, or by a counting rule that is about to
    /// apply. The opponent may still go wrong, and a GUI may play on. Returns whether the tables have the position.
    fn break_ties(&mut self, last_depth: i32) -> Result<bool, Stopped> {
        let is_in_tables = self.worker.look_up(&self.root)?.is_some();
        let (clock, table_pieces) = (self.root.clock, self.worker.table_pieces);
        if is_in_tables || i32::from(clock.plies_left(self.worker.spec)) <= TIE_BREAK_DEPTH {
            (self.root.clock, self.worker.table_pieces) = (DrawClock::new(self.worker.spec, &self.root.position), 0);
            let searched = (1..=TIE_BREAK_DEPTH.min(last_depth)).try_for_each(|depth| self.iterate(depth));
            self.worker.table_pieces = table_pieces;
            if is_in_tables {
                self.follow_tables()?;
            } else {
                searched?;
            }
            self.root.clock = clock;
        }
        Ok(is_in_tables)
    }

    /// Puts the best move by the tables first. No limit interrupts this.
    fn follow_tables(&mut self) -> Result<(), Stopped> {
        if let Some(best) = self.best_by_tables(&self.root.position, &self.moves)? {
            self.moves[..=best].rotate_right(1);
            self.line = vec![self.moves[0]];
            (self.score, self.depth) = (self.worker.look_up(&self.root)?.unwrap_or(0), 1);
        }
        Ok(())
    }

    /// The place of the first of the best `moves`, if the tables know them all.
    fn best_by_tables(&self, position: &Position<N>, moves: &[BitMove<N>]) -> Result<Option<usize>, Stopped> {
        let value = |played| self.worker.table_value(&self.worker.spec.play(position, played));
        let values: Option<Vec<_>> = moves.iter().map(value).collect::<Result<_, _>>()?;
        Ok(values.and_then(|values| values.iter().position_min()))
    }

    /// The best line. One that the tables say is won or lost goes on to the end of the game.
    fn whole_line(&mut self) -> Vec<BitMove<N>> {
        let mut line: Vec<_> = self.line.iter().rev().copied().collect();
        let spec = self.worker.spec;
        let mut position = line.iter().fold(self.root.position, |position, played| spec.play(&position, played));
        while self.worker.table_pieces > 0 && is_decided(self.score) && (line.len() as i32) < WIN - self.score.abs() {
            self.worker.moves.clear();
            let best =
                self.worker.generate(&position).and_then(|()| self.best_by_tables(&position, &self.worker.moves));
            let Ok(Some(best)) = best else { break };
            line.push(self.worker.moves[best]);
            position = spec.play(&position, &self.worker.moves[best]);
        }
        line
    }

    /// Searches to `depth`, first in a narrow window around the last score.
    fn iterate(&mut self, depth: i32) -> Result<(), Stopped> {
        self.worker.last_threat_ply = 2 * depth as usize + 4;
        let mut margin = if depth < 4 || is_decided(self.score) { 2 * INFINITY } else { MAN / 10 };
        let mut window = Window { alpha: self.score - margin, beta: self.score + margin };
        loop {
            window = Window { alpha: window.alpha.max(-INFINITY), beta: window.beta.min(INFINITY) };
            let score = self.search_root(window, depth)?;
            margin = if is_decided(score) { 2 * INFINITY } else { 2 * margin };
            if score <= window.alpha {
                window.alpha = score - margin;
            } else if score >= window.beta {
                window.beta = score + margin;
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(&mut self, mut window: Window, depth: i32) -> Result<i32, Stopped> {
        let mut best_score = -INFINITY;
        for tried in 0..self.moves.len() {
            let played = self.moves[tried];
            let child = self.worker.child(&self.root, &played)?;
            let reduction = reduction(&played, depth, tried, true);
            self.worker.clear_line(child.ply);
            let score = self.worker.search_move(&child, window, depth - 1, reduction, tried == 0)?;
            best_score = best_score.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.worker.extend_line(0, played);
                std::mem::swap(&mut self.line, &mut self.worker.lines[0]);
                (self.score, self.depth) = (score, depth);
                self.moves[..=tried].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            }
        }
        Ok(best_score)
    }

    fn analysis(&mut self) -> Analysis {
        Analysis {
            line: self.whole_line().iter().map(|played| self.board.game.public_move(played)).collect(),
            score: Score(self.score),
            depth: self.depth as u32,
            nodes: self.worker.publish_nodes(),
            time: self.worker.shared.budget.elapsed(),
        }
    }
}
