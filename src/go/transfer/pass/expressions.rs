//! Expressions whose values are spans: sums, caps and cups.
//!
//! Equal expressions are made once, as in value numbering, which saves about half of the additions.
//!
//! A cup makes a span that is mostly zeroes, and the next point often caps it again. So a cup may stay *pending*. Sums
//! then take the shorter spans, and a cap cancels the cup or passes it, by the relations of the Temperley-Lieb algebra.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::go::transfer::states::ColourWord;

/// An index in [`Expressions::list`].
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
    /// Multiplies a span by one of the two weights of its modulus.
    Weigh { weight: u8 },
    /// Caps the first operand at a bracket of its partitions, and adds the second if there is one.
    Cap { bracket: u8, has_addend: bool },
    /// Puts a cup into the first operand at a bracket of its partitions, and adds the second if there is one.
    Cup { bracket: u8, has_addend: bool },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Expression {
    /// The number of the phase that evaluates it.
    pub phase: u32,
    pub operation: Operation,
    /// The colour word of the result.
    pub word: ColourWord,
    operands: [ExpressionId; 3],
}

impl Expression {
    /// The expressions whose results this one reads.
    pub fn operands(&self) -> impl Iterator<Item = usize> + use<> {
        self.operands.into_iter().take_while(|operand| *operand != ABSENT).map(|operand| operand as usize)
    }
}

/// Few expressions have the same first two operands, so hashing the rest would only cost time.
impl Hash for Expression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.operands[0]) << 32 | u64::from(self.operands[1]));
    }
}

/// A span, with the bracket at which a cup is still to be put into it.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub span: ExpressionId,
    pub cup: Option<u8>,
}

impl Term {
    pub fn plain(span: ExpressionId) -> Self {
        Self { span, cup: None }
    }
}

/// Expressions in the order of their making, in which each comes after its operands.
#[derive(Default)]
pub(super) struct Expressions {
    pub list: Vec<Expression>,
    /// For each expression, the length of its longest chain of operands in its own phase.
    pub depths: Vec<u8>,
    /// The expressions of the current phase.
    ids: FxHashMap<Expression, ExpressionId>,
    phase: u32,
}

impl Expressions {
    /// Later expressions belong to the next phase, and are merged only with each other.
    pub fn start_phase(&mut self) {
        self.ids.clear();
        self.phase += 1;
    }

    /// A span from the array, which is unlike any other.
    pub fn load(&mut self, word: ColourWord) -> ExpressionId {
        self.list.push(Expression { phase: self.phase, operation: Operation::Load, word, operands: [ABSENT; 3] });
        self.depths.push(0);
        self.list.len() as ExpressionId - 1
    }

    pub fn zero(&mut self, word: ColourWord) -> ExpressionId {
        self.add(Operation::Zero, word, [ABSENT; 3])
    }

    pub fn weighed(&mut self, span: ExpressionId, weight: u8) -> ExpressionId {
        self.add(Operation::Weigh { weight }, self.word_of(span), [span, ABSENT, ABSENT])
    }

    /// The span of `word` that `terms` add up to. Terms with the same cup are added before it is put in.
    pub fn sum(&mut self, word: ColourWord, terms: &[Term]) -> Option<ExpressionId> {
        let with_cup = |cup| terms.iter().filter(move |term| term.cup == cup).map(|term| term.span);
        let mut sum = self.plain_sum(with_cup(None));
        for (index, term) in terms.iter().enumerate() {
            if let Some(bracket) = term.cup
                && terms[..index].iter().all(|earlier| earlier.cup != term.cup)
            {
                sum = self.plain_sum(with_cup(term.cup)).map(|input| self.cup(word, bracket, input, sum));
            }
        }
        sum
    }

    /// The span of `word` that is `addend` plus `terms` with a cap at `bracket`.
    pub fn add_capped(
        &mut self,
        word: ColourWord,
        bracket: u8,
        terms: &[Term],
        addend: Option<ExpressionId>,
    ) -> Option<ExpressionId> {
        let mut sum = addend;
        // A cap straightens out a cup that starts one bracket away, and undoes a split at its own bracket. It never
        // deletes a node that is still pending, which would give the factor -1, because that is in the new row.
        let is_cancelled = |term: &&Term| term.cup.is_some_and(|cup| cup.abs_diff(bracket) <= 1);
        if terms.iter().any(|term| is_cancelled(&term)) {
            sum = self.plain_sum(sum.into_iter().chain(terms.iter().filter(is_cancelled).map(|term| term.span)));
        }
        for &Term { span, cup } in terms.iter().filter(|term| !is_cancelled(term)) {
            let Some(cup) = cup else {
                sum = Some(self.cap(word, bracket, span, sum));
                continue;
            };
            let (cup, bracket) = if cup < bracket { (cup, bracket - 2) } else { (cup - 2, bracket) };
            let capped = self.cap(self.word_of(span).remove(u32::from(bracket) / 2), bracket, span, None);
            sum = Some(self.cup(word, cup, capped, sum));
        }
        sum
    }

    pub fn cup(
        &mut self,
        word: ColourWord,
        bracket: u8,
        input: ExpressionId,
        addend: Option<ExpressionId>,
    ) -> ExpressionId {
        self.add(
            Operation::Cup { bracket, has_addend: addend.is_some() },
            word,
            [input, addend.unwrap_or(ABSENT), ABSENT],
        )
    }

    fn cap(
        &mut self,
        word: ColourWord,
        bracket: u8,
        input: ExpressionId,
        addend: Option<ExpressionId>,
    ) -> ExpressionId {
        self.add(
            Operation::Cap { bracket, has_addend: addend.is_some() },
            word,
            [input, addend.unwrap_or(ABSENT), ABSENT],
        )
    }

    #[inline]
    fn plain_sum(&mut self, mut spans: impl Iterator<Item = ExpressionId>) -> Option<ExpressionId> {
        let mut sum = spans.next()?;
        while let Some(second) = spans.next() {
            sum = match spans.next() {
                Some(third) => self.add(Operation::Sum3, self.word_of(sum), [sum, second, third]),
                None => self.add(Operation::Sum2, self.word_of(sum), [sum, second, ABSENT]),
            };
        }
        Some(sum)
    }

    fn word_of(&self, span: ExpressionId) -> ColourWord {
        self.list[span as usize].word
    }

    /// The expression with these parts, which is added unless the current phase has it already.
    fn add(&mut self, operation: Operation, word: ColourWord, operands: [ExpressionId; 3]) -> ExpressionId {
        let expression = Expression { phase: self.phase, operation, word, operands };
        *self.ids.entry(expression).or_insert_with(|| {
            let in_this_phase = expression.operands().filter(|operand| self.list[*operand].phase == self.phase);
            self.depths.push(in_this_phase.map(|operand| self.depths[operand] + 1).max().unwrap_or(0));
            self.list.push(expression);
            self.list.len() as ExpressionId - 1
        })
    }
}
