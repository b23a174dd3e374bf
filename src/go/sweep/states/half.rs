//! The patterns of half a row, sorted into classes that behave alike.

use std::ops::Range;

use super::letter::{Alphabet, Letter, Pattern};
use super::word::Word;

/// The sides of the cut, as places in a pair of halves.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// The most patterns in a bundle.
pub const WIDEST_BUNDLE: usize = 16;

/// All that the other half can see of a pattern. Patterns and words are read outward from the cut.
#[derive(Clone, Copy)]
pub struct Outline {
    /// The letter at the cut.
    pub cut: Letter,
    pub word: Word,
}

impl Outline {
    /// As stored for colouring 0, and swapped for colouring 1.
    pub fn coloured(self, colouring: usize) -> Self {
        if colouring == 0 { self } else { Self { cut: self.cut.swapped(), word: self.word.swapped() } }
    }

    /// The nodes before the cut letter's, read inward from the edge.
    pub fn before_cut(self) -> Word {
        if self.cut.is_marked() { self.word.remove(0) } else { self.word }.reversed()
    }

    /// The word of a whole border, from this half's edge to the other's. `None` if the halves cannot meet.
    pub fn joined(self, other: Self, is_kinked: bool) -> Option<Word> {
        let shares_node = !is_kinked && self.cut == other.cut;
        let inward = if shares_node { self.before_cut() } else { self.word.reversed() };
        (is_kinked || self.cut.may_touch(other.cut)).then(|| inward.then(other.word))
    }
}

/// The patterns with one outline.
pub struct Class {
    pub outline: Outline,
    /// Whether this is the one pattern that has no stone, and so is its own colour swap.
    pub is_blank: bool,
    pub size: usize,
    pub bundles: Range<usize>,
}

/// The word that sizes a tile. A straight border has no more partitions, and uses the start of the same tile.
pub fn kinked_word(first: &Class, second: &Class, colouring: usize) -> Word {
    first.outline.word.reversed().then(second.outline.coloured(colouring).word)
}

/// Patterns of one class that travel together as SIMD lanes. Their number is a power of two.
pub struct Bundle {
    pub class: usize,
    pub patterns: Range<usize>,
    /// The rank that holds the bundle's tiles while it is passive.
    pub owner: usize,
}

/// The patterns of half a row.
pub struct Half {
    pub columns: usize,
    /// 2 if each pattern also stands for its colour swap, which is then left out; else 1.
    pub colourings: usize,
    pub patterns: Vec<Pattern>,
    pub classes: Vec<Class>,
    pub bundles: Vec<Bundle>,
}

impl Half {
    pub fn new(alphabets: &[Alphabet], colourings: usize) -> Self {
        let columns = alphabets.len();
        let mut classified = Vec::new();
        for pattern in list_patterns(alphabets) {
            let is_white = leading_colour(pattern, columns);
            if colourings == 1 || is_white != Some(true) {
                let is_blank = colourings == 2 && is_white.is_none();
                let class = (pattern.word(0..columns), pattern.get(0) as u8, is_blank);
                classified.push((class, pattern));
            }
        }
        classified.sort_unstable();
        let mut half = Self { columns, colourings, patterns: Vec::new(), classes: Vec::new(), bundles: Vec::new() };
        for members in classified.chunk_by(|a, b| a.0 == b.0) {
            let ((word, _, is_blank), pattern) = members[0];
            half.add_class(Outline { cut: pattern.get(0), word }, is_blank, members.iter().map(|member| member.1));
        }
        half
    }

    fn add_class(&mut self, outline: Outline, is_blank: bool, patterns: impl ExactSizeIterator<Item = Pattern>) {
        let (size, first_bundle, mut start) = (patterns.len(), self.bundles.len(), self.patterns.len());
        self.patterns.extend(patterns);
        while start < self.patterns.len() {
            let width = WIDEST_BUNDLE.min(1 << (self.patterns.len() - start).ilog2());
            self.bundles.push(Bundle { class: self.classes.len(), patterns: start..start + width, owner: 0 });
            start += width;
        }
        self.classes.push(Class { outline, is_blank, size, bundles: first_bundle..self.bundles.len() });
    }

    pub fn bundles_of(&self, rank: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.bundles.len()).filter(move |bundle| self.bundles[*bundle].owner == rank)
    }

    /// The bytes that the lists take.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.patterns) + size_of_val(&*self.classes) + size_of_val(&*self.bundles)
    }

    pub fn class_of(&self, bundle: usize) -> &Class {
        &self.classes[self.bundles[bundle].class]
    }

    /// The pattern at `index`, as stored or swapped.
    pub fn pattern(&self, index: usize, colouring: usize) -> Pattern {
        if colouring == 0 { self.patterns[index] } else { self.patterns[index].swapped(self.columns) }
    }
}

/// Whether a pattern counts as white. All patterns with one outline agree, unless the outline has no colour.
fn leading_colour(pattern: Pattern, columns: usize) -> Option<bool> {
    let letters = || (0..columns).map(|column| pattern.get(column));
    let at_cut = letters().take(1).find(|letter| letter.is_stone());
    let marked = || letters().find(|letter| letter.is_marked());
    at_cut.or_else(marked).or_else(|| letters().find(|letter| letter.is_stone())).map(Letter::is_white)
}

fn list_patterns(alphabets: &[Alphabet]) -> Vec<Pattern> {
    let mut patterns = vec![Pattern::default()];
    for (column, alphabet) in alphabets.iter().enumerate() {
        let extend = |pattern: Pattern| {
            let fits = move |letter: &Letter| column == 0 || letter.may_touch(pattern.get(column - 1));
            alphabet.letters().filter(fits).map(move |letter| pattern.with(column, letter))
        };
        patterns = patterns.into_iter().flat_map(extend).collect();
    }
    patterns
}

/// The number of patterns over `alphabets`, in both colours, without listing them.
pub fn count_patterns(alphabets: &[Alphabet]) -> f64 {
    let start = Letter::ALL.map(|letter| f64::from(letter == Letter::Off));
    let by_last_letter = alphabets.iter().fold(start, |before, alphabet| {
        Letter::ALL.map(|letter| {
            let fits = |other: &Letter| alphabet.contains(letter) && letter.may_touch(*other);
            Letter::ALL.into_iter().filter(fits).map(|other| before[other as usize]).sum()
        })
    });
    by_last_letter.iter().sum()
}
