//! Counting in parts, for checkpoints and clusters. A `split` hands out a `worklist` as its `ledger` says.

mod checkpoint;
mod ledger;
mod split;
mod worklist;

pub(super) use split::Split;
