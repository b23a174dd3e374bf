//! Counts layouts. This is model counting, by knowledge compilation along a branch decomposition.
//!
//! Each number is a *constraint* on the sum of its unknown neighbours. The unknown cells beside numbers are the
//! *frontier*, and the others are *free*. As in David Hill's solvers, frontier cells that touch the same numbers form a
//! *box*, and only the number of mines in a box matters.
//!
//! 1. [`frontier`] splits the boxes into *components* that share no constraint. Each is a constraint [`graph`].
//! 2. [`compile`] merges a component's boxes in pairs, into ever larger *clusters*. A cluster's *separator* is the
//!    constraints that it shares with the other boxes. Dynamic programming over the separators' partial sums gives an
//!    arithmetic [`circuit`].
//! 3. A forward pass over the circuit gives the component's *polynomial*, whose term `k` is its *ways*, or solutions,
//!    with `k` mines.
//! 4. [`total`] multiplies the polynomials and applies the mine total. That gives each term its *outside weight*: the
//!    ways to fill the rest of the board.
//! 5. A backward pass over each circuit turns those weights into each box's odds. [`counter`] runs all these steps.
//!
//! A [`system`] of constraints with no grid takes the same steps from the second on.
//!
//! Time and memory grow exponentially with the longest separator, which at best is about the treewidth of the
//! constraint graph, and only polynomially with all else.

mod arithmetic;
mod circuit;
mod compile;
mod counter;
mod frontier;
mod graph;
mod lists;
mod odds;
mod system;
mod total;

pub(super) use arithmetic::{binomial, choose};
pub(super) use compile::Compiler;
pub(super) use counter::{Assumption, BoxCounts, Component, Impossible, LayoutList, LinkedCells, ModelCounter, Probe};
pub(super) use frontier::FREE;
pub(super) use graph::{CellBox, Constraint, ConstraintGraph};
pub(super) use odds::{NEARLY_CERTAIN, Odds, ROUNDING_TOLERANCE};
pub(super) use system::{Assignment, Clue, System, SystemCounter};
