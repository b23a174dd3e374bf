//! The states of a border: its pattern of letters, and how its marked stones are connected behind it.
//!
//! A *node* is a run of marked stones of one colour on the border, and a pattern's *colour word* lists the colours of
//! its nodes. A state is a pattern with a *partition* of its nodes into connected blocks. A *span* is the values of one
//! pattern's states, one for each partition.

mod colour_word;
mod half_row;
mod maps;
mod partition;
mod pattern;
mod trie;

pub use colour_word::ColourWord;
pub use half_row::{Class, DEPTH, HalfRow, LEFT, MOST_LANES, RIGHT, Signature, WIDEST_BUNDLE, kinked_word};
pub use maps::{MapId, MapLists, MapRequests, Maps, PartitionMap};
pub use partition::PartitionCounts;
pub use pattern::Pattern;
pub use trie::{PartitionTrie, SubtrieId};
