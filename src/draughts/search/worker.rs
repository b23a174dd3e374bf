//! One thread's state during a search.

use std::sync::atomic::Ordering::Relaxed;

use super::endgame_play::{ProofRecords, WinProver};
use super::evaluation::{Accumulator, Estimate, LastSums};
use super::history::{History, MoveKey};
use super::repetition::KeyStack;
use super::score::WIN;
use super::shared::{Shared, Stopped};
use crate::draughts::endgame::Prober;
use crate::draughts::game::{DrawClock, SHORTEST_CYCLE, is_among, repetition_key};
use crate::draughts::movegen::{BitMove, BitPosition, MoveList, Spec};
use crate::draughts::{Board, Goal};
use crate::{Error, Result};

/// No line is searched further than this from the root.
pub(super) const MAX_PLY: usize = 160;
const NODES_BETWEEN_CHECKS: u64 = 512;

/// A score, unless the search was stopped before it was known.
pub(super) type Scored = Result<i32, Stopped>;

/// Evaluates `$work`, which does not recurse. On a wide board it gets a stack frame of its own, since its temporaries
/// would otherwise take kilobytes of the caller's stack at every ply. `N` must be in scope.
macro_rules! in_own_frame {
    ($work:expr) => {
        if const { N == 1 } { $work } else { $crate::draughts::search::worker::call_without_inlining(|| $work) }
    };
}

pub(super) use in_own_frame;

#[inline(never)]
pub(super) fn call_without_inlining<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// A position in the search tree.
#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub accumulator: Accumulator,
    pub position: BitPosition<N>,
    pub clock: DrawClock,
    /// The move that led here.
    pub previous: MoveKey,
    /// The distance from the root.
    pub ply: usize,
}

/// What a thread keeps from one search to the next.
pub(super) struct ThreadMemory {
    pub history: History,
    pub proofs: ProofRecords,
}

pub(super) struct Worker<'a, const N: usize> {
    pub shared: &'a Shared<'a>,
    pub spec: &'a Spec<N>,
    pub history: &'a mut History,
    /// The move lists of the nodes on the current line, end to end.
    pub moves: MoveList<N>,
    /// The sort keys of those moves: see [`ordering`](super::ordering).
    pub sort_keys: Vec<i64>,
    /// For each ply, the best line found from there, last move first.
    pub lines: Vec<Vec<BitMove<N>>>,
    keys: KeyStack,
    last_sums: LastSums<N>,
    /// A threat extends the search only at plies below this.
    pub threat_extension_limit: usize,
    /// Positions with at most this many pieces are looked up in the endgame tables.
    pub table_pieces: u32,
    /// Set if the engine has endgame tables.
    pub prover: Option<Box<WinProver<'a, N>>>,
    /// The nodes that this thread has added to the shared count.
    pub published_nodes: u64,
    /// The nodes that have not been added to the shared count yet.
    unpublished_nodes: u64,
    /// The search's limits are checked when `unpublished_nodes` reaches this.
    next_check: u64,
}

impl<'a, const N: usize> Worker<'a, N> {
    /// A worker for the search of `board`.
    pub(super) fn new(shared: &'a Shared<'a>, board: &Board, spec: &'a Spec<N>, memory: &'a mut ThreadMemory) -> Self {
        let ThreadMemory { history, proofs } = memory;
        let root = board.game.bit_position(spec);
        Self {
            shared,
            spec,
            history,
            moves: MoveList::new(),
            sort_keys: Vec::new(),
            lines: Vec::new(),
            keys: KeyStack::new::<N>(board),
            last_sums: shared.evaluation.last_sums(shared.job.control().simd()),
            threat_extension_limit: 0,
            table_pieces: shared.prober.as_ref().map_or(0, Prober::most_pieces),
            prover: shared.prober.as_ref().map(|prober| Box::new(WinProver::new(shared, spec, prober, root, proofs))),
            published_nodes: 0,
            unpublished_nodes: 0,
            next_check: shared.node_limit.min(NODES_BETWEEN_CHECKS),
        }
    }

    /// Adds this thread's new nodes to the shared count, and returns that.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let new = std::mem::take(&mut self.unpublished_nodes);
        self.published_nodes += new;
        let nodes = self.shared.nodes.fetch_add(new, Relaxed) + new;
        self.next_check = self.shared.node_limit.saturating_sub(nodes).min(NODES_BETWEEN_CHECKS / N as u64);
        if let Some(prover) = &mut self.prover {
            prover.credit += new.div_ceil(2);
        }
        nodes
    }

    /// Makes the next node look at the search's limits.
    pub(super) fn check_at_next_node(&mut self) {
        self.next_check = 0;
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        if self.publish_nodes() >= self.shared.node_limit {
            return Err(self.shared.stop(Error::cancelled()));
        }
        self.shared.check().map_err(|cause| self.shared.stop(cause))
    }

    /// Makes and counts the node that `played` leads to.
    #[inline(always)]
    pub(super) fn child(&mut self, node: &Node<N>, played: &BitMove<N>) -> Result<Node<N>, Stopped> {
        if self.unpublished_nodes >= self.next_check {
            self.check()?;
        }
        self.unpublished_nodes += 1;
        Ok(in_own_frame!(self.node_after(node, played)))
    }

    #[inline(always)]
    fn node_after(&self, node: &Node<N>, played: &BitMove<N>) -> Node<N> {
        let position = self.spec.play(&node.position, played);
        Node {
            accumulator: self.shared.evaluation.after(node.accumulator, &node.position, played),
            position,
            clock: node.clock.after(self.spec, played, &position),
            previous: self.history.key(node.position.mover, played),
            ply: node.ply + 1,
        }
    }

    /// Appends the legal moves to `moves`.
    pub(super) fn generate(&mut self, position: &BitPosition<N>) -> Result<(), Stopped> {
        let generated = self.shared.generate(self.spec, position, &mut self.moves);
        generated.map_err(|cause| self.shared.stop(cause))
    }

    /// The score of a node whose mover has no move.
    pub(super) fn game_over_score(&self, node: &Node<N>) -> i32 {
        let win = WIN - node.ply as i32;
        match self.spec.rules.goal {
            Goal::NoMove => win,
            Goal::LastMove | Goal::FirstKing => -win,
        }
    }

    #[inline(always)]
    pub(super) fn may_be_in_tables(&self, node: &Node<N>) -> bool {
        self.table_pieces != 0 && node.accumulator.pieces() <= self.table_pieces
    }

    /// The static evaluation of `node`, with the noise of a lower skill.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &Node<N>) -> i32 {
        let score = self.shared.evaluation.score(self.spec, &node.position, &node.accumulator, &mut self.last_sums);
        self.shared.noise.added_to(score, &node.position)
    }

    /// The evaluation of `node` without the network.
    #[inline(always)]
    pub(super) fn linear_score(&mut self, node: &Node<N>) -> i32 {
        self.shared.evaluation.linear_score(self.spec, &node.position, &node.accumulator, &mut self.last_sums)
    }

    /// As [`evaluate`](Self::evaluate), where it only matters whether the score reaches `beta`.
    #[inline(always)]
    pub(super) fn estimate(&mut self, node: &Node<N>, beta: i32) -> Estimate {
        let Shared { evaluation, noise, .. } = self.shared;
        if !noise.is_silent() {
            return Estimate::Exact(self.evaluate(node));
        }
        evaluation.estimate(self.spec, (&node.position, &node.accumulator), &mut self.last_sums, beta)
    }

    /// Records `node` as part of the current line, and tells whether a rule draws the game there.
    #[inline(always)]
    pub(super) fn is_drawn(&mut self, node: &Node<N>) -> bool {
        let idle_plies = node.clock.idle_plies;
        // Only kings can bring a position back, except where men go sideways.
        if node.position.kings.any() || idle_plies > 0 {
            self.keys.set(node.ply, repetition_key(&node.position));
            if idle_plies >= SHORTEST_CYCLE
                && self.keys.is_draw(node.ply, idle_plies, self.spec.rules.draws.repetitions)
            {
                return true;
            }
        } else {
            self.keys.set(node.ply, 0);
        }
        node.clock.draw(self.spec).is_some() && self.spec.has_move(&node.position)
    }

    /// Whether `node` has occurred so often in the game that it draws.
    pub(super) fn repeats_the_game(&self, node: &Node<N>) -> bool {
        is_among(&node.position, &self.shared.positions_that_draw)
    }

    /// Empties the best line from `ply`.
    #[inline]
    pub(super) fn clear_line(&mut self, ply: usize) {
        if self.lines.len() <= ply {
            self.lines.resize(ply + 1, Vec::new());
        }
        self.lines[ply].clear();
    }

    /// Makes `best`, followed by the line just found, the best line from `ply`.
    pub(super) fn extend_line(&mut self, ply: usize, best: BitMove<N>) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(best);
    }
}
