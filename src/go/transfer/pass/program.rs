//! Compiling the expression graph of a pass into a straight-line program.
//!
//! A *register* is room in scratch memory for one span. Spans of different colour words differ in length, so each word
//! has its own numbered registers. Expressions that differ only in their operands are gathered into one *loop*, and
//! registers are allocated by linear scan (Poletto and Sarkar, 1999). Time is linear in the expressions.

use std::ops::Range;

use itertools::Itertools;

use super::expressions::{ABSENT, Expression, ExpressionId, Expressions, Operation};
use super::graph::{Graph, Leg};
use crate::go::FxIndexSet;
use crate::go::problem::{Alphabet, Letter, Question};
use crate::go::transfer::states::{ColourWord, HalfRow, Pattern, Signature};

/// The register of the result, and those of up to three operands.
type Instruction = [u32; 4];

/// Consecutive instructions that differ only in their registers.
pub(super) struct Loop {
    pub operation: Operation,
    /// The word of the result and of every operand but the input of a cap or a cup, as an index in [`Program::words`].
    pub word: u32,
    /// The word of the first operand.
    pub input_word: u32,
    /// For a cap or a cup, an index in [`Program::caps`].
    pub cap: u32,
    pub instructions: Range<u32>,
}

/// A cap that a program applies, or undoes by a cup. Its words are indexes in [`Program::words`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cap {
    pub longer_word: u32,
    pub shorter_word: u32,
    pub bracket: u8,
}

/// The registers in which a program expects or leaves the spans of the active half's patterns.
#[derive(Default)]
pub(super) struct PatternRegisters {
    /// By class and polarity: an index in [`Program::words`], or [`ABSENT`] if the class cannot touch the passive half.
    pub words: Vec<u32>,
    /// By polarity and pattern.
    pub registers: Vec<u32>,
}

/// The instructions of one pass, for one letter of the passive half at the cut.
///
/// Every register that an instruction names is below the count of its word, which the kernel relies on.
#[derive(Default)]
pub(super) struct Program {
    pub loops: Vec<Loop>,
    pub instructions: Vec<Instruction>,
    pub inputs: PatternRegisters,
    pub outputs: PatternRegisters,
    pub words: FxIndexSet<ColourWord>,
    /// By word.
    pub register_counts: Vec<u32>,
    pub caps: FxIndexSet<Cap>,
}

/// The rows that the active half of a pass goes through.
pub(super) struct Legs<'a> {
    pub from: &'a HalfRow,
    /// The alphabets of the half row that each leg fills, if the pass has that leg.
    pub outward: Option<&'a [Alphabet]>,
    pub inward: Option<&'a [Alphabet]>,
    pub to: &'a HalfRow,
}

impl Program {
    pub fn new(legs: &Legs, passive_letter: Letter, question: Question) -> Self {
        let (mut program, mut graph) = (Self::default(), Graph::new(legs.from.columns, question));
        let load = |pattern, word| graph.load(pattern, word);
        program.inputs = program.pattern_expressions(legs.from, passive_letter, legs.outward.is_some(), load);
        for (leg, alphabets) in [(Leg::Outward, legs.outward), (Leg::Inward, legs.inward)] {
            if let Some(alphabets) = alphabets {
                graph.add_leg(leg, alphabets);
            }
        }
        let result = |pattern, word| graph.result(pattern, word);
        program.outputs = program.pattern_expressions(legs.to, passive_letter, legs.inward.is_some(), result);
        let registers = program.write_instructions(&graph);
        for expression in program.inputs.registers.iter_mut().chain(&mut program.outputs.registers) {
            *expression = registers.get(*expression as usize).copied().unwrap_or(ABSENT);
        }
        program.assert_registers_exist();
        program
    }

    /// The words of the patterns of `half`, with the `expression` of each in the place of its register.
    fn pattern_expressions(
        &mut self,
        half: &HalfRow,
        passive_letter: Letter,
        is_kinked: bool,
        mut expression: impl FnMut(Pattern, ColourWord) -> ExpressionId,
    ) -> PatternRegisters {
        let passive = Signature { at_cut: passive_letter, word: Pattern::default().prepend(passive_letter).word(0..1) };
        let (mut words, mut registers) = (Vec::new(), vec![ABSENT; half.polarities * half.patterns.len()]);
        for class in &half.classes {
            for polarity in 0..half.polarities {
                let word = passive.border_word(class.signature.with_polarity(polarity), is_kinked);
                words.push(word.map_or(ABSENT, |word| self.words.insert_full(word).0 as u32));
                let Some(word) = word else { continue };
                for index in class.bundles.clone().flat_map(|bundle| half.bundles[bundle].patterns.clone()) {
                    registers[polarity * half.patterns.len() + index] = if class.is_own_swap && polarity == 1 {
                        registers[index]
                    } else {
                        expression(half.pattern(index, polarity).prepend(passive_letter), word)
                    };
                }
            }
        }
        PatternRegisters { words, registers }
    }

    /// Writes the loops with their instructions, and returns the register of each expression.
    fn write_instructions(&mut self, graph: &Graph) -> Vec<u32> {
        let Expressions { list, depths, .. } = &graph.expressions;
        let words: Vec<_> = list.iter().map(|expression| self.words.insert_full(expression.word).0 as u32).collect();
        let mut allocator = RegisterAllocator::new(list, &words, self.words.len(), &self.outputs.registers);
        self.instructions.reserve_exact(list.len());
        let mut keyed = Vec::new();
        for phase in phases_in_order(graph) {
            keyed.clear();
            keyed.extend(phase.map(|id| {
                let input_word = words[list[id].operands().next().unwrap_or(id)];
                (LoopKey { depth: depths[id], operation: list[id].operation, word: words[id], input_word }, id)
            }));
            keyed.sort_by_key(|(key, _)| *key);
            for members in keyed.chunk_by(|a, b| a.0 == b.0) {
                let first = self.instructions.len() as u32;
                self.instructions.extend(members.iter().map(|&(_, id)| allocator.instruction(id, &list[id])));
                self.add_loop(members[0].0, first..self.instructions.len() as u32);
            }
        }
        self.register_counts = allocator.counts;
        allocator.registers
    }

    fn add_loop(&mut self, LoopKey { operation, word, input_word, .. }: LoopKey, instructions: Range<u32>) {
        let cap = match operation {
            Operation::Cap { bracket, .. } => Some(Cap { longer_word: input_word, shorter_word: word, bracket }),
            Operation::Cup { bracket, .. } => Some(Cap { longer_word: word, shorter_word: input_word, bracket }),
            Operation::Load | Operation::Zero | Operation::Sum2 | Operation::Sum3 | Operation::Weigh { .. } => None,
        };
        let cap = cap.map_or(ABSENT, |cap| self.caps.insert_full(cap).0 as u32);
        self.loops.push(Loop { operation, word, input_word, cap, instructions });
    }

    pub fn instructions_of(&self, Loop { instructions, .. }: &Loop) -> &[Instruction] {
        &self.instructions[instructions.start as usize..instructions.end as usize]
    }

    /// Checks each register that the kernel reads or writes against the count of the word under which it does so.
    fn assert_registers_exist(&self) {
        for each_loop in &self.loops {
            let [own, input] = [each_loop.word, each_loop.input_word].map(|word| self.register_counts[word as usize]);
            let counts: &[u32] = match each_loop.operation {
                Operation::Load | Operation::Zero => &[own],
                Operation::Weigh { .. } => &[own, own],
                Operation::Sum2 => &[own, own, own],
                Operation::Sum3 => &[own, own, own, own],
                Operation::Cap { has_addend, .. } | Operation::Cup { has_addend, .. } => {
                    &[own, input, own][..2 + usize::from(has_addend)]
                }
            };
            for instruction in self.instructions_of(each_loop) {
                assert!(instruction.iter().zip(counts).all(|(register, count)| register < count));
            }
        }
    }
}

/// What the expressions of one loop have in common. The loops of a phase run in the order of their keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LoopKey {
    depth: u8,
    operation: Operation,
    word: u32,
    input_word: u32,
}

/// The ids of the expressions of each phase, in the order of running.
fn phases_in_order(graph: &Graph) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let phases = graph.expressions.list.chunk_by(|a, b| a.phase == b.phase).map(|members| {
        end += members.len();
        (graph.phases[members[0].phase as usize], end - members.len()..end)
    });
    phases.sorted_unstable_by_key(|(phase, _)| *phase).map(|(_, ids)| ids)
}

/// Gives each expression one of the registers of its word, and reuses a register after the last read of its span.
struct RegisterAllocator<'a> {
    /// By expression: its word, its register, and the number of reads of it that are still to come.
    words: &'a [u32],
    registers: Vec<u32>,
    reads_left: Vec<u32>,
    /// By word: the registers that are free, and the number that it has in all.
    free: Vec<Vec<u32>>,
    counts: Vec<u32>,
}

impl<'a> RegisterAllocator<'a> {
    /// `words` has the word of each expression, out of `word_count`. The registers of `results` are never freed.
    fn new(expressions: &[Expression], words: &'a [u32], word_count: usize, results: &[ExpressionId]) -> Self {
        let mut reads_left = vec![0; words.len()];
        let results = results.iter().filter(|id| **id != ABSENT).map(|id| *id as usize);
        expressions.iter().flat_map(Expression::operands).chain(results).for_each(|id| reads_left[id] += 1);
        let (free, counts) = (vec![Vec::new(); word_count], vec![0; word_count]);
        Self { registers: vec![ABSENT; words.len()], words, reads_left, free, counts }
    }

    /// The instruction that evaluates an expression. Its result may overwrite an operand that it is the last to read.
    fn instruction(&mut self, id: usize, expression: &Expression) -> Instruction {
        let mut instruction = [ABSENT; 4];
        for (index, operand) in expression.operands().enumerate() {
            instruction[1 + index] = self.registers[operand];
            self.reads_left[operand] -= 1;
            if self.reads_left[operand] == 0 {
                self.free[self.words[operand] as usize].push(self.registers[operand]);
            }
        }
        let word = self.words[id] as usize;
        self.registers[id] = self.free[word].pop().unwrap_or_else(|| {
            self.counts[word] += 1;
            self.counts[word] - 1
        });
        instruction[0] = self.registers[id];
        instruction
    }
}
