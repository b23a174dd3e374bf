//! An order of the vertices that keeps the frontier small, by beam search.
//!
//! The beam holds the most promising ways to place the first so many vertices. Each is extended by every vertex that is
//! linked to its frontier, so time is the vertices times the beam's width times the frontier's.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::graph::{Vertex, connected_part};
use super::state::SLOTS;
use crate::Result;
use crate::runtime::Job;

/// The most vertices to order. Each extension copies a prefix, which takes time quadratic in them.
pub const MOST_VERTICES: usize = 1 << 13;
/// A prefix is ranked by the states of its last frontier, plus this part of those of all before. Measured.
const WEIGHT_OF_THE_PAST: f64 = 0.03;

/// An order of vertices, with the estimated states of its frontiers.
#[derive(Clone)]
pub(super) struct Order {
    pub vertices: Vec<u16>,
    pub total_states: f64,
    pub most_states: f64,
}

/// The start of an order.
#[derive(Clone)]
struct Prefix {
    order: Order,
    is_placed: Vec<bool>,
    /// The placed vertices that have a link to an unplaced one.
    frontier: Vec<usize>,
    states: f64,
    /// The same for all prefixes that have placed the same vertices.
    fingerprint: u64,
}

/// A prefix of the beam, and a vertex to add to it.
struct Candidate {
    prefix: usize,
    vertex: usize,
    states: f64,
    rank: f64,
}

/// The best order that a beam of `width` finds, or `None` if none fits a state.
pub(super) fn search(job: &Job, vertices: &[Vertex], width: usize) -> Result<Option<Order>> {
    let order = Order { vertices: Vec::new(), total_states: 0.0, most_states: 1.0 };
    let is_placed = vec![false; vertices.len()];
    let mut beam = vec![Prefix { order, is_placed, frontier: Vec::new(), states: 1.0, fingerprint: 0 }];
    for _ in vertices {
        let mut candidates = Vec::new();
        for (index, prefix) in beam.iter().enumerate().filter(|(_, prefix)| prefix.frontier.len() < SLOTS) {
            candidates.extend(prefix.next_vertices(vertices).into_iter().map(|vertex| {
                let states = prefix.states_with(vertices, vertex);
                Candidate {
                    prefix: index,
                    vertex,
                    states,
                    rank: states + WEIGHT_OF_THE_PAST * prefix.order.total_states,
                }
            }));
        }
        candidates.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        let mut seen = FxHashSet::default();
        let distinct = candidates.iter().filter(|next| seen.insert(beam[next.prefix].fingerprint_with(next.vertex)));
        beam = distinct.take(width).map(|next| beam[next.prefix].with(vertices, next)).collect();
        job.check()?;
    }
    Ok(beam.into_iter().next().map(|prefix| prefix.order))
}

impl Prefix {
    /// The vertices that are linked to the frontier or, if there is none, those of the next connected part.
    fn next_vertices(&self, vertices: &[Vertex]) -> Vec<usize> {
        let is_new = |vertex: &usize| !self.is_placed[*vertex];
        if self.frontier.is_empty() {
            return (0..vertices.len()).find(is_new).map_or(Vec::new(), |start| connected_part(vertices, start));
        }
        let linked = self.frontier.iter().flat_map(|vertex| vertices[*vertex].links.iter().copied());
        linked.filter(is_new).sorted_unstable().dedup().collect()
    }

    /// Whether `vertex` has no unplaced link but `added`.
    fn is_surrounded(&self, vertex: &Vertex, added: usize) -> bool {
        vertex.links.iter().all(|link| *link == added || self.is_placed[*link])
    }

    fn states_with(&self, vertices: &[Vertex], added: usize) -> f64 {
        let placed = vertices[added].links.iter().copied().filter(|link| self.is_placed[*link]);
        let leaving =
            placed.chain([added]).map(|vertex| &vertices[vertex]).filter(|vertex| self.is_surrounded(vertex, added));
        self.states * vertices[added].spread() / leaving.map(Vertex::spread).product::<f64>()
    }

    fn fingerprint_with(&self, added: usize) -> u64 {
        // Two rounds, because a sum of plain multiples would only tell the sum of the vertices.
        self.fingerprint.wrapping_add(FxBuildHasher.hash_one(FxBuildHasher.hash_one(added + 1)))
    }

    fn with(&self, vertices: &[Vertex], &Candidate { vertex, states, .. }: &Candidate) -> Self {
        let mut next = Self { states, fingerprint: self.fingerprint_with(vertex), ..self.clone() };
        next.order.vertices.push(vertex as u16);
        next.order.total_states += states;
        next.order.most_states = next.order.most_states.max(states);
        next.is_placed[vertex] = true;
        next.frontier.push(vertex);
        next.frontier.retain(|placed| !self.is_surrounded(&vertices[*placed], vertex));
        next
    }
}
