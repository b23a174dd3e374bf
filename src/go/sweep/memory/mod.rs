//! Where the values of a sweep are kept.

mod array;
mod buffer;
mod layout;
mod scratch;

pub use array::{Array, SharedArray, prefetch};
pub use layout::{Layout, versus_rotation};
pub use scratch::{CACHE_SHARE, Scratch, best_width};
