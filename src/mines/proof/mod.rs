//! Proofs that a cell is safe or a mine, short enough for a person to check.
//!
//! The [`prover`] works on any system of clues, of which a [`position`] is one kind. It picks the clues in one of two
//! ways ([`fewest`], [`shrink`]), orders them into steps ([`derivation`]), and words those ([`sentences`]).

mod derivation;
mod difficulty;
mod fewest;
mod position;
mod prover;
mod sentences;
mod shrink;
mod step;
mod tally;

use std::fmt::{self, Display};

use crate::Coordinates;
pub use difficulty::Difficulty;
pub(super) use position::PositionClues;
pub(super) use prover::Prover;
pub(super) use sentences::Names;
pub(super) use shrink::disagreeing_clues;

/// Why a cell is certain. It prints as its steps, one on each line.
///
/// On a board, cells and numbers are places. For [`Constraints`](super::Constraints) they are indices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof<Place = Coordinates> {
    /// The cell.
    pub cell: Place,
    /// Whether it is a mine, and not safe.
    pub is_mine: bool,
    /// The numbers that it uses, in order. They prove the cell even if no other number is known.
    pub numbers: Vec<Place>,
    /// Whether it also needs the mine total.
    pub uses_total: bool,
    /// The kind of its hardest step.
    pub difficulty: Difficulty,
    /// The argument, in a sentence or two for each step.
    pub steps: Vec<String>,
}

impl<Place> Display for Proof<Place> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| writeln!(f, "{step}"))
    }
}
