//! A pass's graph put in order, with a place in scratch memory for each span.

use std::ops::Range;

use itertools::Itertools;

use super::graph::{ABSENT, Graph, Leg, Node, Operation, Value};
use super::half::{Half, Outline};
use super::interner::Interner;
use super::letter::{Alphabet, Letter, Pattern};
use super::tables::{TableId, TableOrders};
use super::word::Word;

/// Consecutive instructions that differ only in their slots, and so run as one tight loop.
pub(super) struct Run {
    pub operation: Operation,
    /// The words of the result and of the first operand, as places in the program's words.
    pub word: u32,
    pub source_word: u32,
    /// A place in the program's caps, if the operation is a cap or a cup.
    pub cap: u32,
    pub instructions: Range<u32>,
}

/// Where a program expects or leaves the patterns of a half.
#[derive(Default)]
pub(super) struct Ports {
    /// By class and colouring: the word, or [`ABSENT`] if the patterns cannot meet the passive half.
    pub words: Vec<u32>,
    /// By colouring and pattern: the slot.
    pub slots: Vec<u32>,
}

/// The instructions of one pass, for one passive letter at the cut. Each word has its own numbered slots.
#[derive(Default)]
pub(super) struct Program {
    pub runs: Vec<Run>,
    /// The slots of the result and of the operands.
    pub instructions: Vec<[u32; 4]>,
    pub inputs: Ports,
    pub outputs: Ports,
    words: Interner<Word>,
    slot_counts: Vec<u32>,
    caps: Interner<(Word, u8)>,
}

/// The active half of a pass.
pub(super) struct Legs<'a> {
    pub from: &'a Half,
    pub outward: Option<&'a [Alphabet]>,
    pub inward: Option<&'a [Alphabet]>,
    pub to: &'a Half,
}

impl Program {
    pub fn new(legs: &Legs, cut: Letter, is_weighted: bool) -> Self {
        let mut program = Self::default();
        let mut graph = Graph::new(legs.from.columns, is_weighted);
        program.inputs =
            program.ports(legs.from, cut, legs.outward.is_some(), |pattern, word| graph.load(pattern, word));
        for (leg, alphabets) in [(Leg::Outward, legs.outward), (Leg::Inward, legs.inward)] {
            alphabets.inspect(|alphabets| graph.add_leg(leg, alphabets));
        }
        program.outputs =
            program.ports(legs.to, cut, legs.inward.is_some(), |pattern, word| graph.result(pattern, word));
        let slots = program.schedule(&graph);
        for value in program.inputs.slots.iter_mut().chain(&mut program.outputs.slots) {
            *value = slots.get(*value as usize).copied().unwrap_or(ABSENT);
        }
        program
    }

    /// Ports that hold values in the place of slots.
    fn ports(
        &mut self,
        half: &Half,
        cut: Letter,
        is_kinked: bool,
        mut value: impl FnMut(Pattern, Word) -> Value,
    ) -> Ports {
        let passive = Outline { cut, word: Pattern::default().after(cut).word(0..1) };
        let mut ports = Ports { words: Vec::new(), slots: vec![ABSENT; half.colourings * half.patterns.len()] };
        for class in &half.classes {
            for colouring in 0..half.colourings {
                let word = passive.joined(class.outline.coloured(colouring), is_kinked);
                ports.words.push(word.map_or(ABSENT, |word| self.words.id(word) as u32));
                let Some(word) = word else { continue };
                for index in class.bundles.clone().flat_map(|bundle| half.bundles[bundle].patterns.clone()) {
                    ports.slots[colouring * half.patterns.len() + index] = if class.is_blank && colouring == 1 {
                        ports.slots[index]
                    } else {
                        value(half.pattern(index, colouring).after(cut), word)
                    };
                }
            }
        }
        ports
    }

    /// Writes the instructions and returns each value's slot. A slot is reused as soon as its value is dead.
    fn schedule(&mut self, graph: &Graph) -> Vec<u32> {
        let nodes: &[Node] = &graph.nodes;
        let operands = |node: &Node| {
            let operands = if node.operation == Operation::Load { [ABSENT; 3] } else { node.operands };
            operands.into_iter().filter(|operand| *operand != ABSENT).map(|operand| operand as usize)
        };
        let mut uses = vec![0u32; nodes.len()];
        let results = self.outputs.slots.iter().filter(|value| **value != ABSENT).map(|value| *value as usize);
        nodes.iter().flat_map(operands).chain(results).for_each(|value| uses[value] += 1);

        let words: Vec<_> = nodes.iter().map(|node| self.words.id(node.word) as u32).collect();
        let (mut kinds, mut values_by_kind) = (Interner::default(), Vec::new());
        for (value, node) in nodes.iter().enumerate() {
            let source_word = words[operands(node).next().unwrap_or(value)];
            let kind = kinds.id((node.block, graph.times[value], node.operation, words[value], source_word));
            values_by_kind.resize_with(kinds.len(), Vec::new);
            values_by_kind[kind].push(value as Value);
        }

        self.slot_counts = vec![0; self.words.len()];
        self.instructions.reserve_exact(nodes.len());
        let mut free_slots = vec![Vec::new(); self.words.len()];
        let mut slots = vec![ABSENT; nodes.len()];
        for (&(.., operation, word, source_word), values) in kinds.iter().zip(values_by_kind).sorted_by_key(|run| run.0)
        {
            let first = self.instructions.len() as u32;
            for value in values.into_iter().map(|value| value as usize) {
                let mut instruction = [ABSENT; 4];
                for (place, operand) in operands(&nodes[value]).enumerate() {
                    instruction[1 + place] = slots[operand];
                    uses[operand] -= 1;
                    if uses[operand] == 0 {
                        free_slots[words[operand] as usize].push(slots[operand]);
                    }
                }
                slots[value] = free_slots[word as usize].pop().unwrap_or_else(|| {
                    self.slot_counts[word as usize] += 1;
                    self.slot_counts[word as usize] - 1
                });
                instruction[0] = slots[value];
                self.instructions.push(instruction);
            }
            let cap = match operation {
                Operation::Cap { position, .. } => self.caps.id((self.words[source_word as usize], position)) as u32,
                Operation::Cup { position, .. } => self.caps.id((self.words[word as usize], position)) as u32,
                _ => ABSENT,
            };
            self.runs.push(Run {
                operation,
                word,
                source_word,
                cap,
                instructions: first..self.instructions.len() as u32,
            });
        }
        slots
    }

    /// Fits the program to the passive patterns that put `prefix` in front of every word.
    pub fn bind(&self, prefix: Word, orders: &mut TableOrders) -> Binding {
        let mut binding = Binding { reversals: vec![ABSENT; self.words.len()], ..Binding::default() };
        for (word, slots) in self.words.iter().zip(&self.slot_counts) {
            let length = orders.counts.of(prefix.then(*word)) as usize;
            binding.spans.push(Spans { start: binding.rows, length });
            binding.rows += length * *slots as usize;
        }
        let mut cap =
            |(word, position): &(Word, u8)| orders.cap(prefix.then(*word), 2 * prefix.len() + *position as u32);
        binding.caps = self.caps.iter().map(&mut cap).collect();
        for word in self.outputs.words.iter().filter(|word| **word != ABSENT).map(|word| *word as usize) {
            binding.reversals[word] = orders.reversal(prefix.then(self.words[word]));
        }
        binding
    }
}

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
