//! A program fitted to one passive class: the lengths of its spans, and its tables.

use super::graph::ABSENT;
use super::program::Program;
use crate::go::sweep::states::{TableId, TableOrders, Word};

/// The slots of one word, as rows of scratch memory.
#[derive(Clone, Copy)]
pub(super) struct Spans {
    pub start: usize,
    /// The rows of one slot.
    pub length: usize,
}

impl Spans {
    #[inline(always)]
    pub fn row_of(self, slot: u32) -> usize {
        self.start + slot as usize * self.length
    }
}

/// The sizes and tables with which a program serves one passive class.
#[derive(Default)]
pub(super) struct Binding {
    /// The rows of scratch memory in all.
    pub rows: usize,
    /// By the program's words.
    pub spans: Vec<Spans>,
    /// By the program's words, for those of its outputs.
    pub reversals: Vec<TableId>,
    /// By the program's caps.
    pub caps: Vec<TableId>,
}

impl Binding {
    /// Fits `program` to the passive patterns that put `prefix` in front of every word.
    pub fn new(program: &Program, prefix: Word, orders: &mut TableOrders) -> Self {
        let mut binding = Self { reversals: vec![ABSENT; program.words.len()], ..Self::default() };
        for (word, slots) in program.words.iter().zip(&program.slot_counts) {
            let length = orders.counts.of(prefix.then(*word)) as usize;
            binding.spans.push(Spans { start: binding.rows, length });
            binding.rows += length * *slots as usize;
        }
        let cap =
            |&(word, position): &(Word, u8)| orders.cap(prefix.then(word), 2 * prefix.len() + u32::from(position));
        binding.caps = program.caps.iter().map(cap).collect();
        for word in program.outputs.words.iter().filter(|word| **word != ABSENT).map(|word| *word as usize) {
            binding.reversals[word] = orders.reversal(prefix.then(program.words[word]));
        }
        binding
    }
}
