//! Iterative deepening with aspiration windows: the search at the root.
//!
//! For several best lines (MultiPV), an iteration searches the root once for each, without the moves of those before it.

use std::ops::ControlFlow;

use super::alphabeta::Window;
use super::history::MoveKey;
use super::limits::Limits;
use super::proof_numbers::ProofNumberSearch;
use super::result::{Line, SearchResult};
use super::root_lines::{RootLine, RootLines};
use super::score::{INFINITY, MAN, Score, WIN, is_decided};
use super::shared::Stopped;
use super::worker::{Node, Worker};
use crate::draughts::Board;
use crate::draughts::game::DrawClock;
use crate::draughts::movegen::BitMove;

/// The depth of the search that chooses among moves which all draw.
const TIE_BREAK_DEPTH: i32 = 6;
/// A move's *effort* is the multiple of the target time that it gets. This is the effort while the best move changes or
/// the score falls.
const EFFORT_IN_DOUBT: f64 = 1.7;
/// Each iteration that confirms the last one multiplies the effort by this.
const EFFORT_DECAY: f64 = 0.85;
const LEAST_EFFORT: f64 = 0.7;
/// The iterations before this one have a full window, because their scores still vary much.
const FIRST_ASPIRATION_DEPTH: i32 = 4;

/// Receives the result of each iteration. `Break` ends the search.
pub(super) type Listener<'a> = dyn FnMut(&SearchResult) -> ControlFlow<()> + Send + 'a;

/// One thread's search of the root.
pub(super) struct Deepening<'a, const N: usize> {
    pub worker: Worker<'a, N>,
    board: &'a Board,
    pub root: Node<N>,
    /// The root's moves, the best first.
    pub moves: Vec<BitMove<N>>,
    found: RootLines<N>,
    /// The win that proof-number search has found, which alpha-beta may not see.
    proved: Option<RootLine<N>>,
}

impl<'a, const N: usize> Deepening<'a, N> {
    /// A search for the `wanted` best of `moves`, of which there must be one.
    pub(super) fn new(mut worker: Worker<'a, N>, board: &'a Board, moves: &[BitMove<N>], wanted: usize) -> Self {
        let (spec, position) = (worker.spec, board.game.bit_position(worker.spec));
        // A caller who asks for a move after a count has run out is playing on, so the count starts again.
        let is_drawn = board.game.state.clock.draw(spec).is_some();
        let clock = if is_drawn { DrawClock::new(spec, &position) } else { board.game.state.clock };
        let accumulator = worker.shared.evaluation.accumulator(&position);
        let root = Node { accumulator, position, clock, previous: MoveKey::default(), ply: 0 };
        let found = RootLines::new(moves[0], worker.evaluate(&root), wanted.min(moves.len()));
        Self { worker, board, root, moves: moves.to_vec(), found, proved: None }
    }

    /// The loop of the first thread, which reports to `listener` and decides when to stop.
    pub(super) fn run_main(&mut self, limits: &Limits, listener: &mut Listener<'_>) -> SearchResult {
        let (shared, mut effort) = (self.worker.shared, 1.0);
        let draw_is_near = i32::from(self.root.clock.plies_left(self.worker.spec)) <= TIE_BREAK_DEPTH;
        if draw_is_near && self.break_ties().is_err() {
            return self.result();
        }
        let mut proof = ProofNumberSearch::new(&self.worker, &self.root);
        for depth in 1..=shared.last_depth {
            let (earlier_best, earlier_score) = (self.moves[0], self.found.best().score);
            if self.iterate(depth).is_err() {
                break;
            }
            let is_stopped = self.look_for_proof(&mut proof, limits).is_err();
            if listener(&self.result()).is_break() || is_stopped {
                break;
            }
            let is_in_doubt = self.moves[0] != earlier_best || self.found.best().score < earlier_score - MAN / 8;
            effort = if is_in_doubt { EFFORT_IN_DOUBT } else { f64::max(effort * EFFORT_DECAY, LEAST_EFFORT) };
            // Reductions can hide a quicker win for a few more iterations.
            let is_final = |line: &RootLine<N>| is_decided(line.score) && depth >= 2 * (WIN - line.score.abs()) + 2;
            let is_solved = self.found.lines.iter().all(is_final);
            if self.is_forced(limits) || is_solved || shared.time.is_too_late_to_iterate(effort) {
                break;
            }
        }
        self.result()
    }

    /// Gives `proof` its share of the nodes, unless the result is known or the engine is meant to play badly.
    fn look_for_proof(&mut self, proof: &mut ProofNumberSearch<'_, N>, limits: &Limits) -> Result<(), Stopped> {
        if is_decided(self.found.best().score) || !self.worker.shared.noise.is_silent() {
            return Ok(());
        }
        let nodes = self.worker.published_nodes.saturating_sub(proof.nodes);
        // A lone king is caught by quiet moves that the evaluation cannot tell apart, so alpha-beta reduces them.
        let hunts_lone_piece = self.root.position.opponent.count() == 1 && self.found.best().score > MAN / 2;
        let allowance = if hunts_lone_piece { nodes } else { limits.proof_number_nodes(nodes) };
        if let Some(line) = proof.resume(&mut self.worker, &self.root, &self.moves, allowance)? {
            self.found.insert(0, line.clone());
            self.found.sort(1, &mut self.moves);
            self.proved = Some(line);
        }
        Ok(())
    }

    /// The loop of the other threads. Every second one skips depth 1, so that they do not all search in step.
    pub(super) fn run_helper(&mut self, thread: usize) {
        let _ = (1 + thread as i32 % 2..=self.worker.shared.last_depth).try_for_each(|depth| self.iterate(depth));
        self.worker.publish_nodes();
    }

    /// Whether there is only one move, and time spent on it would be lost.
    pub(super) fn is_forced(&self, limits: &Limits) -> bool {
        self.moves.len() == 1 && !limits.analyse && limits.root_moves.is_empty() && self.worker.shared.time.is_running()
    }

    /// Orders moves that will all score as draws, by a short search without the tables and with a fresh draw clock.
    ///
    /// A sound move is worth finding even then, because the opponent may go wrong and a GUI may play on.
    pub(super) fn break_ties(&mut self) -> Result<(), Stopped> {
        let (clock, table_pieces, score) = (self.root.clock, self.worker.table_pieces, self.found.best().score);
        (self.root.clock, self.worker.table_pieces) = (DrawClock::new(self.worker.spec, &self.root.position), 0);
        let searched =
            (1..=TIE_BREAK_DEPTH.min(self.worker.shared.last_depth)).try_for_each(|depth| self.iterate(depth));
        (self.root.clock, self.worker.table_pieces) = (clock, table_pieces);
        // A win that was found with the fresh clock may come too late under the real one.
        self.found.lines.iter_mut().filter(|line| is_decided(line.score)).for_each(|line| line.score = score);
        searched
    }

    /// Takes `best` and `score` as the result, when they come from the tables and not from an iteration.
    pub(super) fn conclude(&mut self, best: BitMove<N>, score: i32) -> SearchResult {
        self.found = RootLines { depth: 1, ..RootLines::new(best, score, 1) };
        self.result()
    }

    /// `line` for the caller. If it ends in a win from the tables, it goes on to the end of the game.
    fn whole_line(&mut self, RootLine { mut moves, score }: RootLine<N>) -> Line {
        if let Some(prover) = self.worker.prover.as_mut().filter(|_| is_decided(score)) {
            let (spec, mut position, mut clock) = (self.worker.spec, self.root.position, self.root.clock);
            for played in &moves {
                position = spec.play(&position, played);
                clock = clock.after(spec, played, &position);
            }
            let plies_left = u16::try_from(WIN - score.abs() - moves.len() as i32).unwrap_or(0);
            moves.extend(prover.line(position, clock, plies_left));
        }
        let moves = moves.iter().map(|played| self.board.game.compiled.public_move(played)).collect();
        Line { moves, score: Score(score) }
    }

    /// Searches for each wanted line to `depth`.
    fn iterate(&mut self, depth: i32) -> Result<(), Stopped> {
        self.worker.threat_extension_limit = 2 * depth as usize + 4;
        // Scores from two iterations cannot be compared, so one that is stopped leaves several lines as they were.
        let earlier = (self.found.wanted > 1).then(|| self.found.clone());
        let searched = (0..self.found.wanted.min(self.moves.len())).try_for_each(|rank| {
            self.search_with_aspiration(rank, depth).map(|()| self.found.sort(rank + 1, &mut self.moves))
        });
        if let (Err(Stopped), Some(earlier)) = (&searched, earlier) {
            self.found = earlier;
        }
        searched
    }

    /// Searches for the line of `rank` in a narrow window around its last score, which is widened until it holds the new.
    fn search_with_aspiration(&mut self, rank: usize, depth: i32) -> Result<(), Stopped> {
        let expected = self.found.lines.get(rank).map_or(-WIN, |line| line.score);
        let mut margin = if depth < FIRST_ASPIRATION_DEPTH || is_decided(expected) { 2 * INFINITY } else { MAN / 10 };
        let mut window = Window { alpha: expected - margin, beta: expected + margin };
        loop {
            window = Window { alpha: window.alpha.max(-INFINITY), beta: window.beta.min(INFINITY) };
            let score = self.search_root(rank, window, depth)?;
            margin = if is_decided(score) { 2 * INFINITY } else { 2 * margin };
            if score <= window.alpha {
                window.alpha = score - margin;
            } else if score >= window.beta {
                window.beta = score + margin;
                // Once a win is found, the lines that do not win need no scores.
                window.alpha = if score > 0 && is_decided(score) { score - 1 } else { window.alpha };
            } else {
                return Ok(());
            }
        }
    }

    /// Searches the moves from `rank` on. One that beats alpha takes that rank at once, so a stop loses no finding.
    fn search_root(&mut self, rank: usize, mut window: Window, depth: i32) -> Result<i32, Stopped> {
        let mut best_score = -INFINITY;
        for index in rank..self.moves.len() {
            let line = self.search_root_move(self.moves[index], window, depth, index - rank)?;
            best_score = best_score.max(line.score);
            if line.score > window.alpha {
                window.alpha = line.score;
                self.found.insert(rank, line);
                self.found.depth = depth;
                self.moves[rank..=index].rotate_right(1);
                if window.alpha >= window.beta {
                    break;
                }
            }
        }
        Ok(best_score)
    }

    /// The line of `played`, which follows `tried` other moves. Where a win is proved, only a faster one is looked for.
    fn search_root_move(
        &mut self,
        played: BitMove<N>,
        mut window: Window,
        depth: i32,
        tried: usize,
    ) -> Result<RootLine<N>, Stopped> {
        let proved = self.proved.as_ref().filter(|line| line.moves[0] == played);
        let least = proved.map_or(-INFINITY, |line| line.score);
        window.alpha = window.alpha.max(least.min(window.beta - 1));
        let child = self.worker.child(&self.root, &played)?;
        // Moves at the root are reduced by a ply at most, and only from the fourth on.
        let reduction = i32::from(tried >= 3 && depth > 1 && !played.captured.any() && !played.crowns);
        self.worker.clear_line(child.ply);
        let score = self.worker.search_move(&child, window, depth - 1, reduction, tried == 0)?;
        let sequel = self.worker.lines[child.ply].iter().rev().copied();
        Ok(match proved {
            Some(line) if score <= line.score => line.clone(),
            _ => RootLine { moves: std::iter::once(played).chain(sequel).collect(), score },
        })
    }

    fn result(&mut self) -> SearchResult {
        let lines: Vec<_> = self.found.lines.clone().into_iter().map(|line| self.whole_line(line)).collect();
        let (nodes, time) = (self.worker.publish_nodes(), self.worker.shared.time.elapsed());
        SearchResult { depth: self.found.depth as u32, nodes, time, ..SearchResult::default() }.after(&lines)
    }
}
