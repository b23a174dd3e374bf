//! The states of a border: its letters, and how its marked stones are connected behind it.

mod half;
mod letter;
mod partition;
mod tables;
mod word;

pub use half::{Class, Half, LEFT, Outline, RIGHT, WIDEST_BUNDLE, count_patterns, kinked_word};
pub use letter::{Alphabet, Letter, Pattern};
pub use partition::{PartitionCounts, PartitionTree, ReadingId};
pub use tables::{Table, TableId, TableOrders};
pub use word::Word;
