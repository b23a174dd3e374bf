//! Walking a tree in SIMD lanes, one position in each.
//!
//! The [`Walker`] keeps a `queue` for each ply. `expand` makes the successors of a block, and `last_ply` counts moves
//! without making them. Both start with a `survey` that settles the quiet positions, and keep the others `sorted` by
//! how hard they are: short captures go to `chains` and `retrace`, long ones to `pursuit` and `endings`, and the few
//! that remain to the move generator.

mod chains;
mod endings;
mod expand;
mod last_ply;
mod pursuit;
mod queue;
mod retrace;
mod sorted;
mod survey;
mod walker;

pub(super) use walker::Walker;
