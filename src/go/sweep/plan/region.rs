//! A part of a board that is swept on its own, turned and cut so that its rows are cheap.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::go::Point;
use crate::go::sweep::states::{Alphabet, Pattern, Word, count_patterns};

/// The longest row that a sweep can cross.
pub(super) const WIDEST_REGION: usize = Word::LONGEST;

/// Connected points whose letters are not settled, within their bounding box. The rest of the box is off the board.
#[derive(Clone)]
pub struct Region {
    pub columns: usize,
    /// The columns of the left half.
    pub cut: usize,
    pub alphabets: Vec<Alphabet>,
}

impl Region {
    /// The region with `alphabet_at(column, row)`, cut so that its halves have about equally many patterns.
    pub fn new(columns: usize, rows: usize, alphabet_at: impl Fn(usize, usize) -> Alphabet) -> Self {
        // Each half needs a column, so a single file of points gets an off-board neighbour.
        let padded = columns.max(2);
        let places = (0..rows).flat_map(|row| (0..padded).map(move |column| (column, row)));
        let alphabets =
            places.map(|(column, row)| if column < columns { alphabet_at(column, row) } else { Alphabet::OFF });
        let region = Self { columns: padded, cut: 0, alphabets: alphabets.collect() };
        Self { cut: region.best_cut(), ..region }
    }

    fn best_cut(&self) -> usize {
        let rows = self.distinct_rows();
        // A pass puts one letter in front of a half's pattern.
        let cuts = (1..self.columns).filter(|cut| (*cut).max(self.columns - cut) < Pattern::LONGEST);
        let sized =
            cuts.rev().map(|cut| (cut, most_patterns(&rows, 0..cut).max(most_patterns(&rows, cut..self.columns))));
        sized.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(cut, _)| cut)
    }

    /// The most patterns that a row has.
    pub fn difficulty(&self) -> f64 {
        most_patterns(&self.distinct_rows(), 0..self.columns)
    }

    pub fn distinct_rows(&self) -> FxHashSet<&[Alphabet]> {
        self.alphabets.chunks(self.columns).collect()
    }

    /// The width of the region, if it is a rectangle of free points that no fixed point touches.
    pub fn open_width(&self) -> Option<usize> {
        let first = self.row(0);
        let width = first.iter().take_while(|alphabet| **alphabet == Alphabet::of(Point::Free)).count();
        let is_open = first[width..].iter().all(|alphabet| *alphabet == Alphabet::OFF);
        (is_open && self.alphabets.chunks(self.columns).all(|row| row == first)).then_some(width)
    }

    pub fn rows(&self) -> usize {
        self.alphabets.len() / self.columns
    }

    pub fn row(&self, row: usize) -> &[Alphabet] {
        &self.alphabets[row * self.columns..][..self.columns]
    }

    pub fn free_points(&self) -> usize {
        self.alphabets.iter().filter(|alphabet| alphabet.is_free()).count()
    }

    pub fn is_colour_blind(&self) -> bool {
        self.alphabets.iter().all(|alphabet| alphabet.is_colour_blind())
    }

    pub fn is_same_upside_down(&self) -> bool {
        self.alphabets.chunks(self.columns).eq(self.alphabets.rchunks(self.columns))
    }

    pub fn is_same_mirrored(&self) -> bool {
        self.alphabets.chunks(self.columns).all(|row| row.iter().eq(row.iter().rev()))
    }

    pub fn is_same_rotated(&self) -> bool {
        2 * self.cut == self.columns && self.alphabets.iter().eq(self.alphabets.iter().rev())
    }
}

fn most_patterns(rows: &FxHashSet<&[Alphabet]>, columns: Range<usize>) -> f64 {
    rows.iter().map(|row| count_patterns(&row[columns.clone()])).fold(0.0, f64::max)
}
