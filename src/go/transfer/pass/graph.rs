//! The arithmetic of one pass, as a graph of expressions whose values are spans.
//!
//! A span holds the values of one pattern, one for each partition of its colour word. Adding a point never changes a
//! distant letter, so it only adds, caps and cups whole spans: a few for each active pattern and point.
//!
//! The patterns here start with the passive half's letter at the cut, and go on outward through the active half. The
//! rest of the passive half only puts the same prefix in front of every word. So one graph serves all passive patterns
//! that have that letter at the cut.

use smallvec::SmallVec;

use super::expressions::{ExpressionId, Expressions, Term};
use crate::go::problem::{Alphabet, Letter, Question};
use crate::go::transfer::states::{ColourWord, Pattern};

/// A part of a pass that is finished before the next begins, so that its spans stay in the cache.
///
/// The first two fields make a larger part, for the second level of cache. It fills some of the columns, for the
/// patterns that have given marked stones in the others. A phase adds one of those points, at sites with one word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Phase {
    columns: PhaseColumns,
    other_marks: Pattern,
    points_added: u8,
    site_word: ColourWord,
}

/// The columns that a phase fills, in the order of a pass. The inner columns are those nearer to the cut.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PhaseColumns {
    /// The phase only loads.
    None,
    InnerOutward,
    OuterBothWays,
    InnerInward,
}

/// The direction in which the active half fills a row: away from the cut, or towards it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leg {
    Outward,
    Inward,
}

/// The span of a pattern, as a sum of up to two terms. Their cups stay pending for one point. No term means zeroes.
#[derive(Clone, Copy)]
struct PendingSum {
    terms: [Term; 2],
    len: usize,
}

impl PendingSum {
    fn new(first: Option<Term>, second: Option<Term>) -> Self {
        let terms = [first.or(second), second].map(|term| term.unwrap_or(Term::plain(0)));
        Self { terms, len: usize::from(first.is_some()) + usize::from(second.is_some()) }
    }

    fn whole(span: Option<ExpressionId>) -> Self {
        Self::new(span.map(Term::plain), None)
    }

    fn terms(&self) -> &[Term] {
        &self.terms[..self.len]
    }
}

/// A graph under construction.
pub(super) struct Graph {
    pub expressions: Expressions,
    /// By the numbers that the expressions give them.
    pub phases: Vec<Phase>,
    /// The span of each pattern of the border so far. A pattern that is missing has only zeroes.
    border: Vec<(Pattern, PendingSum)>,
    /// The number of columns of the active half.
    columns: usize,
    question: Question,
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

    /// The first bracket of a node at the site.
    fn own_bracket(&self) -> u8 {
        2 * self.nodes_before as u8
    }

    /// The brackets at which a cap or a cup acts between a node at the site and its new and its old neighbour.
    ///
    /// The site's node has brackets 2n and 2n + 1. The gap to its inner neighbour starts one bracket earlier, and that
    /// to its outer neighbour starts at the second.
    fn gaps(&self) -> [u8; 2] {
        let (inner, outer) = (self.own_bracket().wrapping_sub(1), self.own_bracket() + 1);
        if self.leg == Leg::Outward { [inner, outer] } else { [outer, inner] }
    }
}

impl Graph {
    pub fn new(columns: usize, question: Question) -> Self {
        let (other_marks, site_word) = (Pattern::default(), ColourWord::EMPTY);
        let phases = vec![Phase { columns: PhaseColumns::None, other_marks, points_added: 0, site_word }];
        Self { expressions: Expressions::default(), phases, border: Vec::new(), columns, question }
    }

    /// Adds a pattern to the border that the pass starts from.
    pub fn load(&mut self, pattern: Pattern, word: ColourWord) -> ExpressionId {
        let span = self.expressions.load(word);
        self.border.push((pattern, PendingSum::whole(Some(span))));
        span
    }

    /// The span of a pattern after the last leg.
    pub fn result(&mut self, pattern: Pattern, word: ColourWord) -> ExpressionId {
        match self.border.binary_search_by_key(&pattern, |entry| entry.0) {
            Ok(found) => self.border[found].1.terms()[0].span,
            Err(_) => self.expressions.zero(word),
        }
    }

    /// Replaces each point of the active half by the one below it. The new points have `alphabets`.
    pub fn add_leg(&mut self, leg: Leg, alphabets: &[Alphabet]) {
        for filled in 0..self.columns {
            let column = if leg == Leg::Outward { 1 + filled } else { self.columns - filled };
            self.add_point(leg, column, alphabets[column - 1], filled + 1 == self.columns);
        }
        self.border.sort_by_key(|entry| entry.0);
    }

    /// The point that `ends_leg` leaves no cup pending.
    fn add_point(&mut self, leg: Leg, column: usize, alphabet: Alphabet, ends_leg: bool) {
        let points_added = self.phases.last().map_or(0, |phase| phase.points_added + 1);
        let (last_inner, end) = (self.columns / 2, self.columns + 1);
        let (columns, other_columns) = match leg {
            _ if column > last_inner => (PhaseColumns::OuterBothWays, 0..last_inner + 1),
            Leg::Outward => (PhaseColumns::InnerOutward, last_inner + 1..end),
            Leg::Inward => (PhaseColumns::InnerInward, last_inner + 1..end),
        };
        // Old patterns that differ only in this column lead to the same new ones.
        let other_letters = |entry: &(Pattern, PendingSum)| entry.0.with(column, Letter::Empty);
        let mut old_border = std::mem::take(&mut self.border);
        old_border.sort_by_key(other_letters);
        self.border.reserve(old_border.len());
        let sites = old_border.chunk_by(|a, b| other_letters(a) == other_letters(b)).map(|entries| {
            let site = Site::new(entries[0].0, column, self.columns, leg);
            (entries[0].0.marks(other_columns.clone()), site, entries)
        });
        let mut sites: Vec<_> = sites.collect();
        sites.sort_by_key(|(other_marks, site, _)| (*other_marks, site.word));
        for (other_marks, site, entries) in sites {
            let phase = Phase { columns, other_marks, points_added, site_word: site.word };
            if self.phases.last() != Some(&phase) {
                self.expressions.start_phase();
                self.phases.push(phase);
            }
            let mut old = [PendingSum::whole(None); Letter::ALL.len()];
            for &(pattern, sum) in entries {
                old[pattern.get(column) as usize] = self.weighed(pattern.get(column), sum);
            }
            for letter in alphabet.letters().filter(|letter| letter.may_touch(site.new_neighbour)) {
                let sum = self.with_letter(letter, &site, &old, ends_leg);
                if sum.len > 0 {
                    let sum = self.weighed(letter, sum);
                    self.border.push((entries[0].0.with(column, letter), sum));
                }
            }
        }
    }

    /// A point is weighed as it enters the border, and again as it leaves. One on the border of a join never
    /// leaves, but enters from both sides. So every point gets the square of the weight.
    fn weighed(&mut self, letter: Letter, mut sum: PendingSum) -> PendingSum {
        if let Some(weight) = self.question.weight_of(letter) {
            sum.terms[..sum.len].iter_mut().for_each(|term| term.span = self.expressions.weighed(term.span, weight));
        }
        sum
    }

    /// The span with `letter` at the site, from the span with each `old` letter there.
    fn with_letter(&mut self, letter: Letter, site: &Site, old: &ByLetter, ends_leg: bool) -> PendingSum {
        let unconnected = self.without_old_point(letter, site, old);
        if !letter.is_marked() {
            return PendingSum::whole(unconnected);
        }
        let connected = old[letter as usize].terms();
        if letter == site.new_neighbour {
            return PendingSum::whole(self.joining_neighbour(letter, site, connected, unconnected));
        }
        // The stone is a node of its own. It splits off from the node above if that goes on, and else takes its place.
        let word = site.word.insert(site.nodes_before, letter.is_white());
        let split = (letter == site.old_neighbour).then(|| site.gaps()[1]);
        let connected = self.expressions.sum(if split.is_some() { site.word } else { word }, connected);
        let term = |span: Option<ExpressionId>, cup| span.map(|span| Term { span, cup });
        let sum = PendingSum::new(term(connected, split), term(unconnected, Some(site.own_bracket())));
        // A cup costs little where it is added to a whole span.
        let stays_pending = !ends_leg && sum.terms().iter().all(|term| term.cup.is_some());
        if stays_pending { sum } else { PendingSum::whole(self.expressions.sum(word, sum.terms())) }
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
        if letter != site.old_neighbour {
            return self.expressions.add_capped(site.word, site.gaps()[0], connected, unconnected);
        }
        // It unites the blocks on its two sides, which stay two nodes.
        let gap = site.own_bracket() - 1;
        let fused = self.expressions.add_capped(site.word.remove(site.nodes_before), gap, connected, None);
        fused.map(|fused| self.expressions.cup(site.word, gap, fused, unconnected)).or(unconnected)
    }

    /// The sum of the `old` spans that a `new` letter can follow without joining their group, after their point at the
    /// site has left the border.
    fn without_old_point(&mut self, new: Letter, site: &Site, old: &ByLetter) -> Option<ExpressionId> {
        let can_precede = |letter: Letter| letter.may_touch(new) && !(new.is_marked() && letter == new);
        let is_own_node = |letter: Letter| letter.is_marked() && letter != site.old_neighbour;
        let mut unchanged = SmallVec::<[Term; 8]>::new();
        for (letter, sum) in Letter::ALL.into_iter().zip(old) {
            if sum.len > 0 && can_precede(letter) && !is_own_node(letter) {
                sum.terms().iter().for_each(|term| unchanged.push(*term));
            }
        }
        let mut sum = self.expressions.sum(site.word, &unchanged);
        for letter in [Letter::MarkedBlack, Letter::MarkedWhite] {
            if old[letter as usize].len > 0 && can_precede(letter) && is_own_node(letter) {
                sum = self.expressions.add_capped(site.word, site.own_bracket(), old[letter as usize].terms(), sum);
            }
        }
        sum
    }
}

/// The span that has each letter at a site.
type ByLetter = [PendingSum; Letter::ALL.len()];
