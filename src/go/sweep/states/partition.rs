//! The ways in which a border's nodes can be joined behind it: non-crossing partitions into one-colour blocks.
//!
//! A word of n nodes has at most the nth Catalan number of them. They are counted by recursion on the first block,
//! and listed and ranked by a prefix tree; both remember the words that they have met.

use rustc_hash::FxHashMap;

use super::word::Word;

/// A node's place in its block, as two brackets: the low bit comes first, and a set bit opens.
#[derive(Clone, Copy)]
enum Role {
    /// `()`
    Alone = 0b01,
    /// `((`
    First = 0b11,
    /// `)(`
    Middle = 0b10,
    /// `))`
    Last = 0b00,
}

/// The roles of all nodes, which make a balanced string of brackets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Partition(u64);

impl Partition {
    /// Whether the brackets at `position` and the next one are each other's partners.
    pub fn has_cup(self, position: u32) -> bool {
        self.0 >> position & 0b11 == Role::Alone as u64
    }

    /// Removes the bracket at `position` and the next one, and pairs their partners.
    ///
    /// At an even position this deletes a node. At an odd one it fuses two nodes, and so unites their blocks.
    pub fn capped(self, position: u32) -> Self {
        // Two brackets that face the same way have partners that do, so the nearer partner must turn round.
        let turned = match self.0 >> position & 0b11 {
            BOTH_OPEN => 1 << (position + 1 + distance_to_partner(self.0 >> (position + 1))),
            BOTH_CLOSE => 1 << (position - distance_to_partner(mirrored(self.0, position + 1))),
            _ => 0,
        };
        let brackets = self.0 ^ turned;
        let (before, after) = (brackets & ((1 << position) - 1), brackets >> (position + 2));
        Self(before | after << position)
    }

    pub fn reversed(self, nodes: u32) -> Self {
        Self(mirrored(self.0, 2 * nodes))
    }
}

const BOTH_OPEN: u64 = Role::First as u64;
const BOTH_CLOSE: u64 = Role::Last as u64;

/// The first `length` brackets as a mirror shows them.
fn mirrored(brackets: u64, length: u32) -> u64 {
    (!brackets).reverse_bits().unbounded_shr(u64::BITS - length)
}

/// How far the partner of the opening bracket in the lowest bit is.
fn distance_to_partner(brackets: u64) -> u32 {
    let (mut distance, mut depth) = (0, 1);
    while depth > 0 {
        distance += 1;
        depth += 2 * (brackets >> distance & 1) as i32 - 1;
    }
    distance
}

/// Counts the partitions of words without listing them.
#[derive(Default)]
pub struct PartitionCounts(FxHashMap<Word, u64>);

impl PartitionCounts {
    pub fn of(&mut self, word: Word) -> u64 {
        let word = word.normalised();
        if word.len() < 2 {
            return 1;
        }
        if let Some(&count) = self.0.get(&word) {
            return count;
        }
        // The first node is alone, or the next node of its block cuts the rest in two.
        let mut count = self.of(word.remove(0));
        for next in (1..word.len()).filter(|node| !word.is_white(*node)) {
            let (before, rest) = word.split(next);
            count += self.of(before.remove(0)) * self.of(rest);
        }
        self.0.insert(word, count);
        count
    }
}

/// A partition that has been read up to some node.
pub struct Reading {
    /// One node for each block that is still open, then the unread nodes.
    pub word: Word,
    /// The number of open blocks.
    pub open: u32,
    /// Where each role of the next node leads, if it can be completed: alone, first, middle, last.
    pub next: [Option<ReadingId>; 4],
}

pub type ReadingId = u32;

/// The prefix trees of all words' partitions, with equal subtrees shared. A partition's rank is its leaf's place.
#[derive(Default)]
pub struct PartitionTree {
    pub readings: Vec<Reading>,
    ids: FxHashMap<(Word, u32), Option<ReadingId>>,
}

impl PartitionTree {
    /// The root of the tree of `word`.
    pub fn add(&mut self, word: Word) -> ReadingId {
        self.reading(word, 0).expect("every node can stand alone")
    }

    fn reading(&mut self, word: Word, open: u32) -> Option<ReadingId> {
        let word = word.normalised();
        if 2 * open > word.len() {
            return None;
        }
        if let Some(&known) = self.ids.get(&(word, open)) {
            return known;
        }
        let next = if word == Word::EMPTY { [None; 4] } else { self.next_readings(word, open) };
        let id = (word == Word::EMPTY || next.iter().any(Option::is_some)).then(|| {
            self.readings.push(Reading { word, open, next });
            self.readings.len() as ReadingId - 1
        });
        self.ids.insert((word, open), id);
        id
    }

    fn next_readings(&mut self, word: Word, open: u32) -> [Option<ReadingId>; 4] {
        let without_node = word.remove(open);
        let (alone, first) = (self.reading(without_node, open), self.reading(word, open + 1));
        let can_join = open > 0 && word.is_white(open - 1) == word.is_white(open);
        if !can_join {
            return [alone, first, None, None];
        }
        // A node in the middle of a block leaves the same to be read as one that stands alone.
        [alone, first, alone, self.reading(without_node.remove(open - 1), open - 1)]
    }

    /// The partitions below `root`, by rank.
    pub fn list(&self, root: ReadingId) -> Vec<Partition> {
        let mut partitions = Vec::new();
        self.complete(root, 0, 0, &mut partitions);
        partitions.shrink_to_fit();
        partitions
    }

    fn complete(&self, id: ReadingId, node: u32, brackets: u64, partitions: &mut Vec<Partition>) {
        let reading = &self.readings[id as usize];
        if reading.word == Word::EMPTY {
            partitions.push(Partition(brackets));
        }
        for (role, next) in [Role::Alone, Role::First, Role::Middle, Role::Last].into_iter().zip(reading.next) {
            if let Some(next) = next {
                self.complete(next, node + 1, brackets | (role as u64) << (2 * node), partitions);
            }
        }
    }
}
