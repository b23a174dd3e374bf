//! The states of a border: its letters, and how its marked stones are connected behind it.

mod half;
mod letter;
mod partition;
mod tables;
mod word;

pub(super) use half::{Class, Half, LEFT, Outline, RIGHT, WIDEST_BUNDLE, count_patterns, kinked_word};
pub(super) use letter::{Alphabet, Letter, Pattern};
pub(super) use partition::{PartitionCounts, PartitionTree, ReadingId};
pub(super) use tables::{Table, TableId, TableOrders};
pub(super) use word::Word;
