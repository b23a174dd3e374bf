//! The arithmetic of one pass, as a graph of expressions whose values are spans.
//!
//! A span holds the values of one pattern, one for each partition of its colour word. Adding a point never changes a
//! distant letter, so it only adds, caps and cups whole spans. Equal expressions are made once, as in value numbering,
//! which saves about half of the additions. There remain a few for each active pattern and point.
//!
//! A cup makes a span that is mostly zeroes, and the next point often caps it again. So a cup stays *pending* for one
//! point. Sums then take the shorter spans, and a cap cancels the cup or passes it, by the relations of the
//! Temperley-Lieb algebra.
//!
//! The patterns here start with the passive half's letter at the cut, and go on outward through the active half. The
//! rest of the passive half only puts the same prefix in front of every word. So one graph serves all passive patterns
//! that have that letter at the cut.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use crate::go::FxIndexSet;
use crate::go::problem::{Alphabet, Letter};
use crate::go::transfer::states::{ColourWord, Pattern};

/// An index in [`Graph::expressions`].
pub(super) type ExpressionId = u32;
/// Stands for an operand, or any other index, that is not there.
pub(super) const ABSENT: u32 = u32::MAX;

/// What an expression does with its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Operation {
    /// Gives a span from the array.
    Load,
    /// Gives a span of zeroes.
    Zero,
    /// Adds two spans.
    Sum2,
    /// Adds three spans.
    Sum3,
    /// Multiplies a span by the weight of an empty point.
    Weigh,
    /// Caps the first operand at a bracket of its partitions, and adds the second if there is one.
    Cap { bracket: u8, has_addend: bool },
    /// Puts a cup into the first operand at a bracket of its partitions, and adds the second if there is one.
    Cup { bracket: u8, has_addend: bool },
}

/// A part of a pass that is finished before the next begins, so that its spans stay in the cache.
///
/// The first two fields make a larger part, for the second level of cache. It fills some of the columns, for the
/// patterns that have given marked stones in the others. A phase adds one of those points, at sites with one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Phase {
    columns: PhaseColumns,
    other_marks: Pattern,
    points_added: u8,
    site_word: ColourWord,
}

/// The columns that a phase fills, in the order of a pass. The inner columns are those nearer to the cut.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum PhaseColumns {
    /// The phase only loads.
    None,
    InnerOutward,
    OuterBothWays,
    InnerInward,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Expression {
    pub phase: Phase,
    pub operation: Operation,
    /// The colour word of the result.
    pub word: ColourWord,
    operands: [ExpressionId; 3],
}

impl Expression {
    /// The expressions whose results this one reads.
    pub fn operands(&self) -> impl Iterator<Item = usize> + use<> {
        let operands = if self.operation == Operation::Load { [ABSENT; 3] } else { self.operands };
        operands.into_iter().filter(|operand| *operand != ABSENT).map(|operand| operand as usize)
    }
}

/// Few expressions have the same first two operands, so hashing the rest would only cost time.
impl Hash for Expression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.operands[0]) << 32 | u64::from(self.operands[1]));
    }
}

/// The direction in which the active half fills a row: away from the cut, or towards it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leg {
    Outward,
    Inward,
}

/// The span of a pattern, as a sum whose terms may have a pending cup.
type PendingSum = SmallVec<[Term; 2]>;

#[derive(Clone, Copy)]
struct Term {
    span: ExpressionId,
    /// The bracket at which a cup is still to be put into the span.
    cup: Option<u32>,
}

impl Term {
    fn plain(span: ExpressionId) -> Self {
        Self { span, cup: None }
    }
}

/// A graph under construction.
pub(super) struct Graph {
    pub expressions: FxIndexSet<Expression>,
    /// For each expression, the length of the longest chain of operands in its own phase.
    pub depths: Vec<u8>,
    /// The span of each pattern of the border so far. A pattern that is missing has only zeroes.
    border: Vec<(Pattern, PendingSum)>,
    /// The number of columns of the active half.
    columns: usize,
    weighs_empty_points: bool,
    /// The phase of the expressions that are being added.
    phase: Phase,
}

/// The column in which a new point is about to replace the one above it, and the border around that column.
struct Site {
    /// The border's letter beside the site in the new row, which the new point touches.
    new_neighbour: Letter,
    /// The border's letter beside the site in the old row, which the old point touches.
    old_neighbour: Letter,
    /// The colour word of all other columns, and the number of its nodes that come before the site.
    word: ColourWord,
    nodes_before: u32,
    leg: Leg,
}

impl Site {
    /// The site in `column` of a pattern whose last column is `last`.
    fn new(pattern: Pattern, column: usize, last: usize, leg: Leg) -> Self {
        let (inner, outer) =
            (pattern.get(column - 1), if column < last { pattern.get(column + 1) } else { Letter::Off });
        let (new_neighbour, old_neighbour) = if leg == Leg::Outward { (inner, outer) } else { (outer, inner) };
        let before = pattern.word(0..column);
        let word = before.then(pattern.word(column + 1..last + 1));
        Self { new_neighbour, old_neighbour, word, nodes_before: before.len(), leg }
    }

    /// The brackets at which a cap or a cup acts between a node at the site and its new and its old neighbour.
    ///
    /// The site's node has brackets 2n and 2n + 1. The gap to its inner neighbour starts one bracket earlier, and that
    /// to its outer neighbour starts at the second.
    fn gaps(&self) -> [u32; 2] {
        let (inner, outer) = ((2 * self.nodes_before).wrapping_sub(1), 2 * self.nodes_before + 1);
        if self.leg == Leg::Outward { [inner, outer] } else { [outer, inner] }
    }
}

/// A list with at most one item for each letter.
type ByLetter<T> = SmallVec<[T; Letter::ALL.len()]>;

impl Graph {
    pub fn new(columns: usize, weighs_empty_points: bool) -> Self {
        let (other_marks, site_word) = (Pattern::default(), ColourWord::EMPTY);
        let phase = Phase { columns: PhaseColumns::None, other_marks, points_added: 0, site_word };
        let expressions = FxIndexSet::default();
        Self { expressions, depths: Vec::new(), border: Vec::new(), columns, weighs_empty_points, phase }
    }

    /// Adds a pattern to the border that the pass starts from.
    pub fn load(&mut self, pattern: Pattern, word: ColourWord) -> ExpressionId {
        // A load reads no operand, but has its own id as one, so that no two loads are equal.
        let id = self.expressions.len() as ExpressionId;
        let operands = [id, ABSENT, ABSENT];
        self.expressions.insert(Expression { phase: self.phase, operation: Operation::Load, word, operands });
        self.depths.push(0);
        self.border.push((pattern, smallvec![Term::plain(id)]));
        id
    }

    /// The span of a pattern after the last leg.
    pub fn result(&mut self, pattern: Pattern, word: ColourWord) -> ExpressionId {
        match self.border.binary_search_by_key(&pattern, |entry| entry.0) {
            Ok(found) => self.border[found].1[0].span,
            Err(_) => self.expression(Operation::Zero, word, &[]),
        }
    }

    /// Replaces each point of the active half by the one below it. The new points have `alphabets`.
    pub fn add_leg(&mut self, leg: Leg, alphabets: &[Alphabet]) {
        for filled in 0..self.columns {
            let column = if leg == Leg::Outward { 1 + filled } else { self.columns - filled };
            self.add_point(leg, column, alphabets[column - 1], filled + 1 == self.columns);
        }
        self.border.sort_unstable_by_key(|entry| entry.0);
    }

    /// The point that `ends_leg` leaves no cup pending.
    fn add_point(&mut self, leg: Leg, column: usize, alphabet: Alphabet, ends_leg: bool) {
        let points_added = self.phase.points_added + 1;
        let (last_inner, end) = (self.columns / 2, self.columns + 1);
        let (phase_columns, other_columns) = match leg {
            _ if column > last_inner => (PhaseColumns::OuterBothWays, 0..last_inner + 1),
            Leg::Outward => (PhaseColumns::InnerOutward, last_inner + 1..end),
            Leg::Inward => (PhaseColumns::InnerInward, last_inner + 1..end),
        };
        // Old patterns that differ only in this column lead to the same new ones.
        let other_letters = |entry: &(Pattern, PendingSum)| entry.0.with(column, Letter::Empty);
        let mut old_border = std::mem::take(&mut self.border);
        old_border.sort_by_key(other_letters);
        for entries in old_border.chunk_by(|a, b| other_letters(a) == other_letters(b)) {
            let pattern = entries[0].0;
            let site = Site::new(pattern, column, self.columns, leg);
            let other_marks = pattern.marks(other_columns.clone());
            self.phase = Phase { columns: phase_columns, other_marks, points_added, site_word: site.word };
            let old: ByLetter<_> =
                entries.iter().map(|(old, sum)| (old.get(column), self.weighed(old.get(column), sum.clone()))).collect();
            for letter in alphabet.letters().filter(|letter| letter.may_touch(site.new_neighbour)) {
                let sum = self.with_letter(letter, &site, &old, ends_leg);
                if !sum.is_empty() {
                    let sum = self.weighed(letter, sum);
                    self.border.push((pattern.with(column, letter), sum));
                }
            }
        }
    }

    /// An empty point is weighed as it enters the border, and again as it leaves. One on the border of a join never
    /// leaves, but enters from both sides. So every empty point gets the square of the weight.
    fn weighed(&mut self, letter: Letter, mut sum: PendingSum) -> PendingSum {
        if self.weighs_empty_points && letter == Letter::Empty {
            for Term { span, .. } in &mut sum {
                *span = self.expression(Operation::Weigh, self.word_of(*span), &[*span]);
            }
        }
        sum
    }

    /// The span with `letter` at the site, from the span with each `old` letter there. No term stands for zeroes.
    fn with_letter(&mut self, letter: Letter, site: &Site, old: &[(Letter, PendingSum)], ends_leg: bool) -> PendingSum {
        let continues_group = |above: Letter| letter.is_marked() && above == letter;
        let connected = old.iter().find(|entry| continues_group(entry.0)).map_or(&[][..], |entry| &entry.1);
        let others = old.iter().filter(|entry| entry.0.may_touch(letter) && !continues_group(entry.0));
        let unconnected = self.without_old_point(site, others);
        let whole = |span: Option<ExpressionId>| span.into_iter().map(Term::plain).collect();
        if !letter.is_marked() {
            return whole(unconnected);
        }
        if letter == site.new_neighbour {
            return whole(self.joining_neighbour(letter, site, connected, unconnected));
        }
        // The stone is a node of its own. It splits off from the node above if that goes on, and else takes its place.
        let word = site.word.insert(site.nodes_before, letter.is_white());
        let split = (letter == site.old_neighbour).then(|| site.gaps()[1]);
        let connected = self.sum(if split.is_some() { site.word } else { word }, connected);
        let terms = [(connected, split), (unconnected, Some(2 * site.nodes_before))];
        let sum: PendingSum = terms.into_iter().filter_map(|(span, cup)| Some(Term { span: span?, cup })).collect();
        // A cup costs little where it is added to a whole span.
        if ends_leg || sum.iter().any(|term| term.cup.is_none()) { whole(self.sum(word, &sum)) } else { sum }
    }

    /// The span with a marked stone at the site that becomes part of its neighbour's node. `connected` is the old span
    /// that has the same letter above it, and `unconnected` is the sum of the other old spans, without that point.
    fn joining_neighbour(
        &mut self,
        letter: Letter,
        site: &Site,
        connected: &[Term],
        unconnected: Option<ExpressionId>,
    ) -> Option<ExpressionId> {
        let [new_gap, _] = site.gaps();
        if letter != site.old_neighbour {
            return self.add_capped(site.word, new_gap, connected, unconnected);
        }
        // It unites the blocks on its two sides, which stay two nodes.
        let gap = 2 * site.nodes_before - 1;
        let fused = self.add_capped(site.word.remove(site.nodes_before), gap, connected, None);
        fused.map(|fused| self.cup(site.word, gap, fused, unconnected)).or(unconnected)
    }

    /// The sum of the `old` spans after their point at the site has left the border.
    fn without_old_point<'a>(
        &mut self,
        site: &Site,
        old: impl Iterator<Item = &'a (Letter, PendingSum)> + Clone,
    ) -> Option<ExpressionId> {
        let is_own_node = |letter: Letter| letter.is_marked() && letter != site.old_neighbour;
        let unchanged = old.clone().filter(|entry| !is_own_node(entry.0)).flat_map(|entry| entry.1.iter().copied());
        let mut sum = self.sum(site.word, &unchanged.collect::<ByLetter<_>>());
        for (_, terms) in old.filter(|entry| is_own_node(entry.0)) {
            sum = self.add_capped(site.word, 2 * site.nodes_before, terms, sum);
        }
        sum
    }

    /// The span of `word` that `terms` add up to. Terms with the same cup are added before it is put in.
    fn sum(&mut self, word: ColourWord, terms: &[Term]) -> Option<ExpressionId> {
        let with_cup = |cup| terms.iter().filter(move |term| term.cup == cup).map(|term| term.span);
        let mut sum = self.plain_sum(with_cup(None));
        for bracket in terms.iter().filter_map(|term| term.cup).collect::<ByLetter<_>>().into_iter().sorted().dedup() {
            sum = self.plain_sum(with_cup(Some(bracket))).map(|input| self.cup(word, bracket, input, sum));
        }
        sum
    }

    fn plain_sum(&mut self, mut spans: impl Iterator<Item = ExpressionId>) -> Option<ExpressionId> {
        let mut sum = spans.next()?;
        while let Some(second) = spans.next() {
            sum = match spans.next() {
                Some(third) => self.expression(Operation::Sum3, self.word_of(sum), &[sum, second, third]),
                None => self.expression(Operation::Sum2, self.word_of(sum), &[sum, second]),
            };
        }
        Some(sum)
    }

    /// The span of `word` that is `addend` plus `terms` with a cap at `bracket`.
    fn add_capped(
        &mut self,
        word: ColourWord,
        bracket: u32,
        terms: &[Term],
        addend: Option<ExpressionId>,
    ) -> Option<ExpressionId> {
        // A cap straightens out a cup that starts one bracket away, and undoes a split at its own bracket. It never
        // meets a pending new node, which is in the new row and would give the factor -1.
        let is_cancelled = |term: &&Term| term.cup.is_some_and(|cup| cup.abs_diff(bracket) <= 1);
        let mut sum = self.plain_sum(addend.into_iter().chain(terms.iter().filter(is_cancelled).map(|term| term.span)));
        for &Term { span, cup } in terms.iter().filter(|term| !is_cancelled(term)) {
            let Some(cup) = cup else {
                sum = Some(self.cap(word, bracket, span, sum));
                continue;
            };
            let (cup, bracket) = if cup < bracket { (cup, bracket - 2) } else { (cup - 2, bracket) };
            let capped = self.cap(self.word_of(span).remove(bracket / 2), bracket, span, None);
            sum = Some(self.cup(word, cup, capped, sum));
        }
        sum
    }

    fn word_of(&self, span: ExpressionId) -> ColourWord {
        self.expressions[span as usize].word
    }

    fn cap(
        &mut self,
        word: ColourWord,
        bracket: u32,
        input: ExpressionId,
        addend: Option<ExpressionId>,
    ) -> ExpressionId {
        let operation = Operation::Cap { bracket: bracket as u8, has_addend: addend.is_some() };
        self.expression(operation, word, &[input, addend.unwrap_or(ABSENT)])
    }

    fn cup(
        &mut self,
        word: ColourWord,
        bracket: u32,
        input: ExpressionId,
        addend: Option<ExpressionId>,
    ) -> ExpressionId {
        let operation = Operation::Cup { bracket: bracket as u8, has_addend: addend.is_some() };
        self.expression(operation, word, &[input, addend.unwrap_or(ABSENT)])
    }

    /// The expression with these parts, which is added unless the current phase has it already.
    fn expression(&mut self, operation: Operation, word: ColourWord, given: &[ExpressionId]) -> ExpressionId {
        let operands = std::array::from_fn(|index| given.get(index).copied().unwrap_or(ABSENT));
        let (id, is_new) = self.expressions.insert_full(Expression { phase: self.phase, operation, word, operands });
        if is_new {
            let operands = given.iter().filter(|operand| **operand != ABSENT).map(|operand| *operand as usize);
            let in_this_phase = operands.filter(|operand| self.expressions[*operand].phase == self.phase);
            self.depths.push(in_this_phase.map(|operand| self.depths[operand] + 1).max().unwrap_or(0));
        }
        id as ExpressionId
    }
}
