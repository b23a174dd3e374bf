//! A pass's graph put in order, with a place in scratch memory for each span.
//!
//! Nodes of one kind are gathered into a run, and slots are allocated in one scan, so time is linear in the nodes.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::{ABSENT, Block, Graph, Leg, Node, Operation, Value};
use crate::go::interner::Interner;
use crate::go::sweep::states::{Alphabet, Half, Letter, Outline, Pattern, Word};

/// The slots of the result and of the operands.
type Instruction = [u32; 4];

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
    pub instructions: Vec<Instruction>,
    pub inputs: Ports,
    pub outputs: Ports,
    pub words: Interner<Word>,
    /// By word.
    pub slot_counts: Vec<u32>,
    /// The longer word and the bracket position of each cap or cup.
    pub caps: Interner<(Word, u8)>,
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
            if let Some(alphabets) = alphabets {
                graph.add_leg(leg, alphabets);
            }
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

    /// Writes the instructions and returns each value's slot.
    fn schedule(&mut self, graph: &Graph) -> Vec<u32> {
        let words: Vec<_> = graph.nodes.iter().map(|node| self.words.id(node.word) as u32).collect();
        let runs = group_into_runs(graph, &words);
        let mut allocator = SlotAllocator::new(&graph.nodes, words, self.words.len(), &self.outputs.slots);
        self.instructions.reserve_exact(graph.nodes.len());
        for (kind, values) in runs {
            let first = self.instructions.len() as u32;
            let values = values.into_iter().map(|value| value as usize);
            self.instructions.extend(values.map(|value| allocator.instruction(value, &graph.nodes[value])));
            self.add_run(kind, first..self.instructions.len() as u32);
        }
        self.slot_counts = allocator.counts;
        allocator.slots
    }

    fn add_run(&mut self, Kind { operation, word, source_word, .. }: Kind, instructions: Range<u32>) {
        // A cup uses the table of the cap that undoes it.
        let cap = match operation {
            Operation::Cap { position, .. } => self.caps.id((self.words[source_word as usize], position)) as u32,
            Operation::Cup { position, .. } => self.caps.id((self.words[word as usize], position)) as u32,
            _ => ABSENT,
        };
        self.runs.push(Run { operation, word, source_word, cap, instructions });
    }
}

/// What the nodes of one run have in common. Runs are carried out in this order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Kind {
    block: Block,
    time: u32,
    operation: Operation,
    word: u32,
    source_word: u32,
}

/// The values of each kind, in order. `words` has the word of each value.
fn group_into_runs(graph: &Graph, words: &[u32]) -> Vec<(Kind, Vec<Value>)> {
    let mut runs = FxHashMap::<_, Vec<_>>::default();
    for (value, node @ &Node { block, operation, .. }) in graph.nodes.iter().enumerate() {
        let (word, source_word) = (words[value], words[node.inputs().next().unwrap_or(value)]);
        runs.entry(Kind { block, time: graph.times[value], operation, word, source_word })
            .or_default()
            .push(value as Value);
    }
    runs.into_iter().sorted_unstable_by_key(|(kind, _)| *kind).collect()
}

/// Gives each value a slot among those of its word, and reuses a slot as soon as its value is dead.
struct SlotAllocator {
    /// By value: its word, its slot, and the reads of it that are still to come.
    words: Vec<u32>,
    slots: Vec<u32>,
    uses: Vec<u32>,
    /// By word.
    free: Vec<Vec<u32>>,
    counts: Vec<u32>,
}

impl SlotAllocator {
    /// `words` has the word of each node, out of `word_count`. The values of `results` never die.
    fn new(nodes: &[Node], words: Vec<u32>, word_count: usize, results: &[Value]) -> Self {
        let mut uses = vec![0; nodes.len()];
        let results = results.iter().filter(|value| **value != ABSENT).map(|value| *value as usize);
        nodes.iter().flat_map(Node::inputs).chain(results).for_each(|value| uses[value] += 1);
        let (free, counts) = (vec![Vec::new(); word_count], vec![0; word_count]);
        Self { words, slots: vec![ABSENT; nodes.len()], uses, free, counts }
    }

    /// The instruction that works out `value`. Its result may overwrite an operand that it reads for the last time.
    fn instruction(&mut self, value: usize, node: &Node) -> Instruction {
        let mut instruction = [ABSENT; 4];
        for (place, operand) in node.inputs().enumerate() {
            instruction[1 + place] = self.slots[operand];
            self.uses[operand] -= 1;
            if self.uses[operand] == 0 {
                self.free[self.words[operand] as usize].push(self.slots[operand]);
            }
        }
        let word = self.words[value] as usize;
        self.slots[value] = self.free[word].pop().unwrap_or_else(|| {
            self.counts[word] += 1;
            self.counts[word] - 1
        });
        instruction[0] = self.slots[value];
        instruction
    }
}
