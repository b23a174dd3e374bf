//! One thread's state during a search.

use std::sync::atomic::Ordering::Relaxed;

use super::evaluation::Tally;
use super::history::{History, MoveKey};
use super::score::{WIN, delayed};
use super::shared::{Shared, Stopped};
use crate::draughts::draws::DrawClock;
use crate::draughts::endgame::{Prober, Value};
use crate::draughts::movegen::{Generator, MoveList};
use crate::draughts::position::{BitMove, Position};
use crate::draughts::spec::Spec;
use crate::draughts::{Board, Goal};
use crate::{Error, Result};

pub(super) const MAX_PLY: usize = 160;
const NODES_BETWEEN_CHECKS: u64 = 512;
/// The plies looked back for a repetition, where no rule limits a run of king moves.
const LONGEST_CYCLE: usize = 200;

pub(super) type Scored = Result<i32, Stopped>;

#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub tally: Tally,
    pub position: Position<N>,
    pub clock: DrawClock,
    /// The move that led here.
    pub previous: MoveKey,
    pub ply: usize,
}

pub(super) struct Worker<'a, const N: usize> {
    pub shared: &'a Shared<'a>,
    pub spec: &'a Spec<N>,
    pub history: &'a mut History,
    /// The move lists of the current line, end to end.
    pub moves: MoveList<N>,
    /// For each of `moves`, its merit and then its place in its list, so that the greatest is tried first.
    pub order: Vec<i64>,
    /// By ply, the best line found from there, last move first.
    pub lines: Vec<Vec<BitMove<N>>>,
    /// The keys of the game's positions that can return, then those of the current line.
    keys: Vec<u64>,
    root_index: usize,
    /// The ply from which threats no longer extend the search.
    pub last_threat_ply: usize,
    /// Positions with at most this many pieces are looked up in the endgame tables.
    pub table_pieces: u32,
    unpublished_nodes: u64,
    next_check: u64,
}

impl<'a, const N: usize> Worker<'a, N> {
    pub(super) fn new(shared: &'a Shared<'a>, board: &Board, spec: &'a Spec<N>, history: &'a mut History) -> Self {
        let reversible = usize::from(board.state.clock.idle_plies).min(board.history.len()).min(LONGEST_CYCLE);
        let earlier = board.history[board.history.len() - reversible..].iter().map(|(state, _)| state);
        let mut keys: Vec<_> =
            earlier.chain([&board.state]).map(|state| repetition_key(&state.position.resized::<N>())).collect();
        keys.resize(reversible + MAX_PLY + 1, 0);
        Self {
            shared,
            spec,
            history,
            moves: MoveList::new(),
            order: Vec::new(),
            lines: Vec::new(),
            keys,
            root_index: reversible,
            last_threat_ply: 0,
            table_pieces: shared.prober.as_ref().map_or(0, Prober::most_pieces),
            unpublished_nodes: 0,
            next_check: shared.node_limit.min(NODES_BETWEEN_CHECKS),
        }
    }

    /// The nodes of all threads.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let new = std::mem::take(&mut self.unpublished_nodes);
        let nodes = self.shared.nodes.fetch_add(new, Relaxed) + new;
        self.next_check = self.shared.node_limit.saturating_sub(nodes).min(NODES_BETWEEN_CHECKS / N as u64);
        nodes
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        if self.publish_nodes() >= self.shared.node_limit {
            return Err(self.shared.stop(Error::cancelled()));
        }
        self.shared.check().map_err(|cause| self.shared.stop(cause))
    }

    /// Counts and makes the node that `played` leads to.
    #[inline(always)]
    pub(super) fn child(&mut self, node: &Node<N>, played: &BitMove<N>) -> Result<Node<N>, Stopped> {
        if self.unpublished_nodes >= self.next_check {
            self.check()?;
        }
        self.unpublished_nodes += 1;
        let position = self.spec.play(&node.position, played);
        Ok(Node {
            tally: self.shared.evaluation.after(node.tally, &node.position, played),
            position,
            clock: node.clock.after(self.spec, played, &position),
            previous: self.history.key(node.position.mover, played),
            ply: node.ply + 1,
        })
    }

    /// Appends the legal moves to `moves`.
    pub(super) fn generate(&mut self, position: &Position<N>) -> Result<(), Stopped> {
        let generated = Generator::new(self.spec, self.shared).generate(position, &mut self.moves);
        generated.map_err(|cause| self.shared.stop(cause))
    }

    /// The score of a node whose mover has no move.
    pub(super) fn final_score(&self, node: &Node<N>) -> i32 {
        let win = WIN - node.ply as i32;
        if self.spec.rules.goal == Goal::NoMove { win } else { -win }
    }

    /// The score of `node` by the endgame tables, if they have it.
    #[inline(always)]
    pub(super) fn look_up(&self, node: &Node<N>) -> Result<Option<i32>, Stopped> {
        if self.table_pieces == 0 || node.tally.pieces() > self.table_pieces {
            return Ok(None);
        }
        Ok(self.table_value(&node.position)?.map(|value| match value {
            Value::Win(plies) => delayed(WIN, (plies as usize + node.ply) as i32),
            Value::Draw => 0,
            Value::Loss(plies) => delayed(-WIN, (plies as usize + node.ply) as i32),
        }))
    }

    #[inline(never)]
    pub(super) fn table_value(&self, position: &Position<N>) -> Result<Option<Value>, Stopped> {
        let Some(prober) = &self.shared.prober else { return Ok(None) };
        prober.probe(self.spec, position).map_err(|cause| self.shared.stop(cause))
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, node: &Node<N>) -> i32 {
        let score = self.shared.evaluation.value(self.spec, &node.position, &node.tally);
        self.shared.noise.added_to(score, &node.position)
    }

    /// Records `node` as part of the current line, and tells whether a rule draws the game there.
    #[inline(always)]
    pub(super) fn is_drawn(&mut self, node: &Node<N>) -> bool {
        // Only kings can bring a position back, except where men go sideways.
        if node.position.kings.any() || node.clock.idle_plies > 0 {
            self.keys[self.root_index + node.ply] = repetition_key(&node.position);
            if node.clock.idle_plies >= 4 && self.is_repetition(node) {
                return true;
            }
        } else {
            self.keys[self.root_index + node.ply] = 0;
        }
        node.clock.draw(self.spec).is_some() && self.spec.has_move(&node.position)
    }

    /// A position that returns within the search can be forced to return again. One from the game must meet the rule.
    fn is_repetition(&self, node: &Node<N>) -> bool {
        let (index, needed) = (self.root_index + node.ply, usize::from(self.spec.rules.draws.repetitions));
        let mut occurrences = 1;
        for back in (4..=usize::from(node.clock.idle_plies).min(index)).step_by(2) {
            if self.keys[index - back] == self.keys[index] {
                occurrences += 1;
                if back < node.ply || occurrences == needed {
                    return true;
                }
            }
        }
        false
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

#[inline(always)]
fn repetition_key<const N: usize>(position: &Position<N>) -> u64 {
    Position { streaks: 0, ..*position }.key()
}
