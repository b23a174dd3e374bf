//! The nodes of a block, sorted by the kind of work that they need, so that a vector holds only one kind.

use fearless_simd::prelude::*;

use super::long_captures::RouteSearch;
use super::node::{LaneNodes, Node, NodeStack};
use super::ranking::Ranking;
use super::stack::Writer;
use crate::Result;
use crate::draughts::bits::{Lanes, Vector};
use crate::draughts::movegen::constants::Constants;
use crate::draughts::movegen::{BitMove, Generator, MoveList};
use crate::draughts::variant::Colour;
use crate::runtime::{Job, vectorized};

/// With fewer nodes than this, most lanes of a route search would be idle.
const FEWEST_FOR_ROUTE_SEARCH: usize = 8;

pub(super) struct Buckets<'a, const N: usize> {
    /// Nodes without a capture.
    pub quiet: NodeStack<'a, N>,
    /// Nodes in which only men can capture.
    pub man_captures: NodeStack<'a, N>,
    /// Nodes in which a king can capture.
    pub king_captures: NodeStack<'a, N>,
    /// Those of `man_captures` that need a search: a man can jump again, or one jump may outrank another.
    pub long_man_captures: NodeStack<'a, N>,
    /// Nodes that the short captures could not settle.
    pub unsettled: NodeStack<'a, N>,
    /// This is made when it is first needed, since a shallow count never uses it.
    route_search: Option<Box<RouteSearch<'a, N>>>,
    /// The memory that the route search should stay within.
    route_memory: u64,
    moves: MoveList<N>,
    job: &'a Job<'a>,
}

/// Nodes with their legal captures.
#[derive(Clone, Copy)]
pub(super) enum Captures<'a, const N: usize> {
    /// From the route search.
    OfBlock(&'a NodeStack<'a, N>, &'a Ranking<'a, N>),
    /// From the move generator.
    OfNode(&'a Node<N>, &'a [BitMove<N>]),
}

impl<'a, const N: usize> Buckets<'a, N> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let [quiet, man_captures, king_captures, long_man_captures, unsettled] =
            std::array::from_fn(|_| NodeStack::new(job));
        let (route_search, route_memory, moves) = (None, u64::MAX, MoveList::new());
        Self {
            quiet,
            man_captures,
            king_captures,
            long_man_captures,
            unsettled,
            route_search,
            route_memory,
            moves,
            job,
        }
    }

    /// Leaves a block to the move generator if its routes would take a large part of `memory`.
    pub(super) fn limit_routes(&mut self, memory: u64) {
        self.route_memory = memory / 2;
    }

    /// Empties the buckets for a block of `len` nodes.
    pub(super) fn restart(&mut self, mover: Colour, len: usize) -> Result<()> {
        let Self { quiet, man_captures, king_captures, long_man_captures, unsettled, .. } = self;
        for bucket in [quiet, man_captures, king_captures, long_man_captures, unsettled] {
            bucket.clear();
            bucket.reserve(len)?;
            bucket.mover = mover;
        }
        Ok(())
    }

    /// Shows `visit` the captures of all nodes that are still in a bucket of captures.
    pub(super) fn settle_the_rest<S: Simd, C: Constants>(
        &mut self,
        simd: S,
        generator: &Generator<'_, N>,
        visit: &mut dyn FnMut(Captures<'_, N>) -> Result<()>,
    ) -> Result<()> {
        let rest = &mut self.unsettled;
        rest.append(&mut self.long_man_captures)?;
        rest.append(&mut self.king_captures)?;
        let mut ranking = None;
        if rest.len() >= FEWEST_FOR_ROUTE_SEARCH {
            let search = self.route_search.get_or_insert_with(|| RouteSearch::new(self.job).into());
            if search.follow::<S, C>(simd, generator.spec, rest, self.route_memory)? {
                // It has no lanes, but gains from the CPU's bit counting.
                vectorized!(simd, search.ranking.choose_legal::<C>(generator.spec, generator.duplicates, rest));
                visit(Captures::OfBlock(rest, &search.ranking))?;
                ranking = Some(&search.ranking);
            }
        }
        for index in (0..rest.len()).filter(|index| !ranking.is_some_and(|ranking| ranking.is_settled(*index))) {
            let node = rest.get(index);
            self.moves.clear();
            generator.generate(&node.position, &mut self.moves)?;
            visit(Captures::OfNode(&node, &self.moves))?;
        }
        Ok(())
    }
}

/// Pushes each of `nodes` to the bucket of the kings, or else to that of the men, where the word beside it is not zero.
#[inline(always)]
pub(super) fn push_captures<const N: usize, S: Simd>(
    nodes: LaneNodes<N, S>,
    (by_men, of_men): (Vector<S>, &mut Writer<'_, N, Node<N>>),
    (by_kings, of_kings): (Vector<S>, &mut Writer<'_, N, Node<N>>),
) {
    of_men.push_lanes(nodes, by_men.and(by_kings.is_zero()).occupied());
    if nodes.position.own_kings().any() {
        of_kings.push_lanes(nodes, by_kings.occupied());
    }
}
