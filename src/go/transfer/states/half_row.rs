//! The patterns of half a row, sorted into classes that behave alike.
//!
//! The *cut* divides each row into a left and a right half, and a half's patterns are read outward from it. While one
//! half moves, all that matters of the other's pattern is its [`Signature`]. Patterns with the same signature form a
//! *class*. They undergo the same arithmetic, so they share SIMD instructions, in *bundles* of up to 16.
//!
//! If no stone is fixed, exchanging black and white changes no value. Then only one of a pattern and its colour swap is
//! listed, and a *polarity* tells which is meant: 0 for the pattern as listed, and 1 for its swap.

use std::ops::Range;

use super::colour_word::ColourWord;
use super::pattern::Pattern;
use crate::go::problem::{Alphabet, Letter};

/// The sides of the cut, as indexes in a pair of half rows.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// The most patterns in a bundle.
pub const WIDEST_BUNDLE: usize = 16;
/// The primes of a deep plane, and the most lanes that it has for a bundle.
pub const DEPTH: usize = 8;
pub const MOST_LANES: usize = 64;

/// All that the other half of the border can tell about a pattern.
#[derive(Clone, Copy)]
pub struct Signature {
    /// The letter next to the cut.
    pub at_cut: Letter,
    /// The colours of the pattern's nodes, outward from the cut.
    pub word: ColourWord,
}

impl Signature {
    pub fn with_polarity(self, polarity: usize) -> Self {
        if polarity == 0 { self } else { Self { at_cut: self.at_cut.swapped(), word: self.word.swapped() } }
    }

    /// The nodes that do not hold the letter at the cut, read inward from the edge.
    pub fn outer_word(self) -> ColourWord {
        if self.at_cut.is_marked() { self.word.remove(0) } else { self.word }.reversed()
    }

    /// The word of a whole border, from this half's edge to the other's, or `None` if the two cannot stand side by
    /// side.
    ///
    /// On a kinked border one half is a row ahead, so the letters at the cut do not touch.
    pub fn border_word(self, other: Self, is_kinked: bool) -> Option<ColourWord> {
        let shares_node = !is_kinked && self.at_cut == other.at_cut;
        let inward = if shares_node { self.outer_word() } else { self.word.reversed() };
        (is_kinked || self.at_cut.may_touch(other.at_cut)).then(|| inward.then(other.word))
    }
}

/// The patterns with one signature.
pub struct Class {
    pub signature: Signature,
    /// Whether the class is the one pattern that is its own colour swap, because it has no stone.
    pub is_own_swap: bool,
    /// The number of patterns.
    pub size: usize,
    /// Indexes in [`HalfRow::bundles`].
    pub bundles: Range<usize>,
}

/// The word of a kinked border whose halves have these classes, if the `second` has `polarity`.
///
/// A straight border of the same halves has no more partitions, so this word sets the room that their values get.
pub fn kinked_word(first: &Class, second: &Class, polarity: usize) -> ColourWord {
    first.signature.word.reversed().then(second.signature.with_polarity(polarity).word)
}

/// Patterns of one class that go through SIMD lanes together. Their number is a power of two.
pub struct Bundle {
    /// An index in [`HalfRow::classes`].
    pub class: usize,
    /// Indexes in [`HalfRow::patterns`].
    pub patterns: Range<usize>,
    /// The MPI rank that holds the states of these patterns while the other half moves.
    pub owner: usize,
}

/// The patterns of half a row, class by class.
pub struct HalfRow {
    pub columns: usize,
    /// 2 if each pattern also stands for its colour swap, and else 1.
    pub polarities: usize,
    /// The primes that a plane holds for each state. Each of them takes a lane for each pattern.
    pub depth: usize,
    pub patterns: Vec<Pattern>,
    pub classes: Vec<Class>,
    pub bundles: Vec<Bundle>,
}

impl HalfRow {
    pub fn new(alphabets: &[Alphabet], polarities: usize, depth: usize) -> Self {
        let columns = alphabets.len();
        let mut keyed = Vec::new();
        for pattern in Pattern::list(alphabets) {
            let is_white = counts_as_white(pattern, columns);
            if polarities == 1 || is_white != Some(true) {
                let is_own_swap = polarities == 2 && is_white.is_none();
                keyed.push(((pattern.word(0..columns), pattern.get(0) as u8, is_own_swap), pattern));
            }
        }
        keyed.sort_unstable();
        let mut half =
            Self { columns, polarities, depth, patterns: Vec::new(), classes: Vec::new(), bundles: Vec::new() };
        for members in keyed.chunk_by(|a, b| a.0 == b.0) {
            let ((word, _, is_own_swap), pattern) = members[0];
            let signature = Signature { at_cut: pattern.get(0), word };
            half.add_class(signature, is_own_swap, members.iter().map(|member| member.1));
        }
        half
    }

    fn add_class(&mut self, signature: Signature, is_own_swap: bool, patterns: impl ExactSizeIterator<Item = Pattern>) {
        let (size, first_bundle, mut start) = (patterns.len(), self.bundles.len(), self.patterns.len());
        self.patterns.extend(patterns);
        while start < self.patterns.len() {
            let width = WIDEST_BUNDLE.min(MOST_LANES / self.depth).min(1 << (self.patterns.len() - start).ilog2());
            self.bundles.push(Bundle { class: self.classes.len(), patterns: start..start + width, owner: 0 });
            start += width;
        }
        self.classes.push(Class { signature, is_own_swap, size, bundles: first_bundle..self.bundles.len() });
    }

    /// The bundles that `rank` owns.
    pub fn bundles_of(&self, rank: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.bundles.len()).filter(move |bundle| self.bundles[*bundle].owner == rank)
    }

    /// The SIMD lanes that one plane of a `bundle` takes.
    pub fn lanes_of(&self, bundle: usize) -> usize {
        self.bundles[bundle].patterns.len() * self.depth
    }

    /// The memory that the lists take.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.patterns) + size_of_val(&*self.classes) + size_of_val(&*self.bundles)
    }

    pub fn class_of(&self, bundle: usize) -> &Class {
        &self.classes[self.bundles[bundle].class]
    }

    pub fn pattern(&self, index: usize, polarity: usize) -> Pattern {
        if polarity == 0 { self.patterns[index] } else { self.patterns[index].swapped(self.columns) }
    }
}

/// Tells a pattern from its colour swap, or is `None` if it has no stone.
///
/// The stone at the cut decides, or else the first marked stone, or else the first stone. So all patterns of a class
/// get the same answer, unless its signature has no colour at all.
fn counts_as_white(pattern: Pattern, columns: usize) -> Option<bool> {
    let letters = || (0..columns).map(|column| pattern.get(column));
    let at_cut = letters().take(1).find(|letter| letter.is_stone());
    let marked = || letters().find(|letter| letter.is_marked());
    at_cut.or_else(marked).or_else(|| letters().find(|letter| letter.is_stone())).map(Letter::is_white)
}
