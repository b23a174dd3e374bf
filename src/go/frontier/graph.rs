//! A region as a graph: its undecided points, linked where one can matter to the other's liberties.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// What a point is by itself, if it takes one of the three colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Forbidden,
    /// An empty point, or a stone to which fixed points give a liberty.
    Alive,
    /// A stone that must get a liberty through its links.
    Needy,
}

/// A point of a region.
pub struct Vertex {
    /// The caller's number for the point.
    pub point: usize,
    /// For empty, black and white.
    pub choices: [Choice; 3],
    /// Places in the list of vertices.
    pub links: SmallVec<[usize; 4]>,
}

/// A stone that can be needy is so in about this many states for each one in which it is not. Measured.
const NEEDY_STATES: f64 = 0.7;

impl Vertex {
    pub(super) fn is_free(&self) -> bool {
        !self.choices.contains(&Choice::Forbidden)
    }

    /// About the factor by which the vertex multiplies the states of a frontier.
    pub(super) fn spread(&self) -> f64 {
        let states = |choice: &Choice| match choice {
            Choice::Forbidden => 0.0,
            Choice::Alive => 1.0,
            Choice::Needy => 1.0 + NEEDY_STATES,
        };
        self.choices.iter().map(states).sum()
    }
}

/// The vertices that links lead to from `start`.
pub(super) fn connected_part(vertices: &[Vertex], start: usize) -> Vec<usize> {
    let (mut part, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![start]);
    while let Some(vertex) = pending.pop() {
        if seen.insert(vertex) {
            part.push(vertex);
            pending.extend(&vertices[vertex].links);
        }
    }
    part
}
