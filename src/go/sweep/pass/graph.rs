//! The arithmetic of one pass, as a graph of operations on spans.
//!
//! A span holds the values of one pattern, one for each partition of its word. Patterns here start with the passive
//! half's letter at the cut and go on outward through the active half. The rest of the passive half only lengthens
//! every word by the same prefix, so one graph serves all passive patterns that end in that letter.
//! It has a few nodes for each active pattern and point.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::go::interner::Interner;
use crate::go::sweep::states::{Alphabet, Letter, Pattern, Word};

/// A place in [`Graph::nodes`].
pub(super) type Value = u32;
/// An operand that is not there.
pub(super) const ABSENT: u32 = u32::MAX;

/// What a node does with its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Operation {
    /// Comes from the array.
    Load,
    Zero,
    /// Adds two spans.
    Sum2,
    /// Adds three spans.
    Sum3,
    /// Multiplies a span by the weight of an empty point.
    Weigh,
    /// Caps the first operand at a bracket position, and adds the second, its base.
    Cap {
        position: u8,
        has_base: bool,
    },
    /// Puts a cup into the first operand at a bracket position, and adds the second, its base.
    Cup {
        position: u8,
        has_base: bool,
    },
}

/// A part of a pass that is finished before the next starts, so that its spans stay in the cache: a few columns'
/// steps, on the patterns that have one word in the other columns.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Block {
    round: Round,
    fixed_word: Word,
}

/// The columns that a block steps through, in the order of a pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Round {
    Loading,
    InnerColumnsOutward,
    /// Both ways.
    OuterColumns,
    InnerColumnsInward,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node {
    pub block: Block,
    pub operation: Operation,
    pub word: Word,
    pub operands: [Value; 3],
}

impl Node {
    /// The values that the node reads.
    pub fn inputs(&self) -> impl Iterator<Item = usize> + use<> {
        let operands = if self.operation == Operation::Load { [ABSENT; 3] } else { self.operands };
        operands.into_iter().filter(|operand| *operand != ABSENT).map(|operand| operand as usize)
    }
}

/// Few nodes have the same operands, so hashing the rest would only cost time.
impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.operands[0]) << 32 | u64::from(self.operands[1]));
    }
}

/// The direction of a leg.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leg {
    Outward,
    Inward,
}

/// A graph under construction. Equal nodes are made once, which saves about half of the additions.
pub(super) struct Graph {
    pub nodes: Interner<Node>,
    /// For each node, when to run it within its block: later than its operands.
    pub times: Vec<u32>,
    /// The value of each pattern of the border so far. A pattern that is missing has zeroes.
    border: Vec<(Pattern, Value)>,
    columns: usize,
    is_weighted: bool,
    block: Block,
    step_time: u32,
}

/// More than the longest chain of nodes in one step.
const TIMES_PER_STEP: u32 = 8;

/// A point that is about to be replaced, and what surrounds it.
struct Site {
    /// The neighbour in the new row.
    ahead: Letter,
    /// The neighbour in the old row.
    behind: Letter,
    /// The nodes of all other points, and how many of them come before this point.
    word: Word,
    node: u32,
    leg: Leg,
}

impl Site {
    /// The point in `column` of a pattern whose last column is `last`.
    fn new(pattern: Pattern, column: usize, last: usize, leg: Leg) -> Self {
        let (inner, outer) =
            (pattern.get(column - 1), if column < last { pattern.get(column + 1) } else { Letter::Off });
        let (ahead, behind) = if leg == Leg::Outward { (inner, outer) } else { (outer, inner) };
        let before = pattern.word(0..column);
        Self { ahead, behind, word: before.then(pattern.word(column + 1..last + 1)), node: before.len(), leg }
    }
}

/// One item for each letter that a point can have.
type ByLetter<T> = SmallVec<[T; Letter::ALL.len()]>;

impl Graph {
    pub fn new(columns: usize, is_weighted: bool) -> Self {
        let block = Block { round: Round::Loading, fixed_word: Word::EMPTY };
        let nodes = Interner::default();
        Self { nodes, times: Vec::new(), border: Vec::new(), columns, is_weighted, block, step_time: 0 }
    }

    /// Adds a pattern to the starting border.
    pub fn load(&mut self, pattern: Pattern, word: Word) -> Value {
        // The operand only tells loads apart.
        let operands = [self.nodes.len() as Value, ABSENT, ABSENT];
        let value = self.nodes.id(Node { block: self.block, operation: Operation::Load, word, operands }) as Value;
        self.times.push(0);
        self.border.push((pattern, value));
        value
    }

    /// The value of a pattern after the last leg.
    pub fn result(&mut self, pattern: Pattern, word: Word) -> Value {
        match self.border.binary_search_by_key(&pattern, |entry| entry.0) {
            Ok(found) => self.border[found].1,
            Err(_) => self.node(Operation::Zero, word, &[]),
        }
    }

    /// Replaces each point of the active half by one of the next row, whose letters are `alphabets`.
    pub fn add_leg(&mut self, leg: Leg, alphabets: &[Alphabet]) {
        for step in 0..self.columns {
            let column = if leg == Leg::Outward { 1 + step } else { self.columns - step };
            self.add_step(leg, column, alphabets[column - 1]);
        }
        self.border.sort_unstable();
    }

    fn add_step(&mut self, leg: Leg, column: usize, alphabet: Alphabet) {
        self.step_time += TIMES_PER_STEP;
        let (inner, end) = (self.columns / 2, self.columns + 1);
        let (round, fixed_columns) = match leg {
            _ if column > inner => (Round::OuterColumns, 0..inner + 1),
            Leg::Outward => (Round::InnerColumnsOutward, inner + 1..end),
            Leg::Inward => (Round::InnerColumnsInward, inner + 1..end),
        };
        let surroundings = |entry: &(Pattern, Value)| entry.0.with(column, Letter::Empty);
        let mut old_border = std::mem::take(&mut self.border);
        old_border.sort_by_key(surroundings);
        for entries in old_border.chunk_by(|a, b| surroundings(a) == surroundings(b)) {
            let pattern = entries[0].0;
            let site = Site::new(pattern, column, self.columns, leg);
            self.block = Block { round, fixed_word: pattern.word(fixed_columns.clone()) };
            let old: ByLetter<_> =
                entries.iter().map(|&(old, value)| (old.get(column), self.weighed(old.get(column), value))).collect();
            for letter in alphabet.letters().filter(|letter| letter.may_touch(site.ahead)) {
                if let Some(value) = self.place(letter, &site, &old) {
                    let value = self.weighed(letter, value);
                    self.border.push((pattern.with(column, letter), value));
                }
            }
        }
    }

    /// An empty point is weighed as it enters the border and again as it leaves.
    /// One on a glued border enters from both sides, so every empty point gets the square of the weight.
    fn weighed(&mut self, letter: Letter, value: Value) -> Value {
        if !self.is_weighted || letter != Letter::Empty {
            return value;
        }
        self.node(Operation::Weigh, self.nodes[value as usize].word, &[value])
    }

    /// The value with `letter` at the site, from the values with each `old` letter there. `None` is zero.
    fn place(&mut self, letter: Letter, site: &Site, old: &[(Letter, Value)]) -> Option<Value> {
        let continues = |above: Letter| letter.is_marked() && above == letter;
        let continued = old.iter().find(|entry| continues(entry.0)).map(|entry| entry.1);
        let ended = old.iter().filter(|entry| entry.0.may_touch(letter) && !continues(entry.0));
        let fresh = self.leave(site, ended.copied());
        if letter.is_marked() { self.place_marked(letter, site, continued, fresh) } else { fresh }
    }

    /// The value with a marked stone at the site, which `continued` the same letter above it or is `fresh`.
    fn place_marked(
        &mut self,
        letter: Letter,
        site: &Site,
        continued: Option<Value>,
        fresh: Option<Value>,
    ) -> Option<Value> {
        // The bracket positions between the point and the node before it, and inside the node after it.
        let (inward_gap, outward_gap) = ((2 * site.node).wrapping_sub(1), 2 * site.node + 1);
        let (gap_ahead, gap_behind) =
            if site.leg == Leg::Outward { (inward_gap, outward_gap) } else { (outward_gap, inward_gap) };
        let joins_behind = letter == site.behind;
        if letter == site.ahead {
            let Some(continued) = continued else { return fresh };
            if !joins_behind {
                return Some(self.cap(site.word, gap_ahead, continued, fresh));
            }
            // The stone unites the blocks on its two sides, which stay two nodes.
            let fused = self.cap(site.word.remove(site.node), inward_gap, continued, None);
            return Some(self.cup(site.word, inward_gap, fused, fresh));
        }
        let word = site.word.insert(site.node, letter.is_white());
        let continued =
            continued.map(|value| if joins_behind { self.cup(word, gap_behind, value, None) } else { value });
        fresh.map(|fresh| self.cup(word, 2 * site.node, fresh, continued)).or(continued)
    }

    /// The sum of `old` values after their letters have left the site.
    fn leave(&mut self, site: &Site, old: impl Iterator<Item = (Letter, Value)> + Clone) -> Option<Value> {
        let has_own_node = |letter: Letter| letter.is_marked() && letter != site.behind;
        let plain: ByLetter<_> = old.clone().filter(|entry| !has_own_node(entry.0)).map(|entry| entry.1).collect();
        let mut sum = plain.first().copied();
        for terms in plain.get(1..).unwrap_or(&[]).chunks(2) {
            sum = sum.map(|sum| match *terms {
                [a, b] => self.node(Operation::Sum3, site.word, &[sum, a, b]),
                _ => self.node(Operation::Sum2, site.word, &[sum, terms[0]]),
            });
        }
        for (_, value) in old.filter(|entry| has_own_node(entry.0)) {
            sum = Some(self.cap(site.word, 2 * site.node, value, sum));
        }
        sum
    }

    fn cap(&mut self, word: Word, position: u32, source: Value, base: Option<Value>) -> Value {
        let operation = Operation::Cap { position: position as u8, has_base: base.is_some() };
        self.node(operation, word, &[source, base.unwrap_or(ABSENT)])
    }

    fn cup(&mut self, word: Word, position: u32, source: Value, base: Option<Value>) -> Value {
        let operation = Operation::Cup { position: position as u8, has_base: base.is_some() };
        self.node(operation, word, &[source, base.unwrap_or(ABSENT)])
    }

    fn node(&mut self, operation: Operation, word: Word, given: &[Value]) -> Value {
        let operands = std::array::from_fn(|index| given.get(index).copied().unwrap_or(ABSENT));
        let value = self.nodes.id(Node { block: self.block, operation, word, operands });
        if value == self.times.len() {
            let after_operands =
                given.iter().filter_map(|operand| self.times.get(*operand as usize)).map(|time| time + 1);
            self.times.push(after_operands.fold(self.step_time, u32::max));
        }
        value as Value
    }
}
