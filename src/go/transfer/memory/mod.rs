//! Where the values of the border states are kept.
//!
//! A [`StateArray`] has one *plane* of residues for each prime, or for each 8 if the plan is *deep*.
//! A [`Layout`] divides a plane into *tiles*, each with
//! the states of one left and one right bundle of patterns. Threads copy tiles into their [`Scratch`] to work on them.

mod array;
mod buffer;
mod layout;
mod scratch;

pub use array::{Residues, SharedTiles, StateArray};
pub use layout::{Layout, compare_with_rotation};
pub use scratch::{CACHE_BYTES, Scratch, best_pack_width};
