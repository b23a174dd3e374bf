//! Merging the equal positions of each ply. A `descent` fills one `frontier` after another, with a `shard` a thread,
//! to which the `post` takes the successors.

mod descent;
mod frontier;
mod post;
mod shard;

pub(super) use descent::Descent;
pub(super) use frontier::Frontier;
pub(super) use shard::Entry;
