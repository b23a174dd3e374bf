//! Where the values of a sweep are kept.

mod array;
mod buffer;
mod layout;
mod scratch;

pub(super) use array::{Array, SharedArray, prefetch};
pub(super) use layout::{Layout, versus_rotation};
pub(super) use scratch::{CACHE_SHARE, Scratch, best_width};
