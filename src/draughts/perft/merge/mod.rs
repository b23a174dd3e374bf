//! Merging the equal positions of each ply. A `descent` fills one `frontier` after another, with a `shard` a thread.

mod descent;
mod frontier;
mod shard;

pub(super) use descent::Descent;
pub(super) use frontier::Frontier;
pub(super) use shard::Entry;
