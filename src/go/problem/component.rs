//! A part of a board that can be counted on its own.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::letter::{Alphabet, count_patterns};
use crate::go::Point;

/// A connected set of [undecided](Alphabet::is_undecided) points, in its bounding box.
pub struct Component {
    pub columns: usize,
    /// The letters that each point of the box may take, row by row. Points that are not in the set are off the board.
    pub alphabets: Vec<Alphabet>,
}

impl Component {
    /// The most columns that a component can have.
    pub const WIDEST: usize = 31;

    /// The component whose points have `alphabet_at(column, row)`.
    pub fn new(columns: usize, rows: usize, alphabet_at: impl Fn(usize, usize) -> Alphabet) -> Self {
        // The transfer matrix cuts each row in two, so a single column gets a second one that is off the board.
        let padded = columns.max(2);
        let places = (0..rows).flat_map(|row| (0..padded).map(move |column| (column, row)));
        let alphabets =
            places.map(|(column, row)| if column < columns { alphabet_at(column, row) } else { Alphabet::OFF });
        Self { columns: padded, alphabets: alphabets.collect() }
    }

    pub fn rows(&self) -> usize {
        self.alphabets.len() / self.columns
    }

    pub fn row(&self, row: usize) -> &[Alphabet] {
        &self.alphabets[row * self.columns..][..self.columns]
    }

    pub fn distinct_rows(&self) -> FxHashSet<&[Alphabet]> {
        self.alphabets.chunks(self.columns).collect()
    }

    /// The most patterns of letters that any row has, which sets the size of the transfer matrix.
    pub fn most_patterns(&self) -> f64 {
        self.distinct_rows().into_iter().map(count_patterns).fold(0.0, f64::max)
    }

    pub fn free_points(&self) -> usize {
        self.alphabets.iter().filter(|alphabet| alphabet.is_free()).count()
    }

    /// The width of the component if it is *open*: a rectangle of free points that no fixed point affects.
    pub fn open_width(&self) -> Option<usize> {
        let first = self.row(0);
        let width = first.iter().take_while(|alphabet| **alphabet == Alphabet::of(Point::Free)).count();
        let is_open = first[width..].iter().all(|alphabet| *alphabet == Alphabet::OFF);
        (is_open && self.alphabets.chunks(self.columns).all(|row| row == first)).then_some(width)
    }

    /// Whether exchanging black and white leaves the component as it is.
    pub fn is_colour_symmetric(&self) -> bool {
        self.alphabets.iter().all(|alphabet| alphabet.is_colour_symmetric())
    }

    /// If one stone alone breaks the colour symmetry, lets it have either colour, and returns true. That doubles the
    /// count, and halves the states.
    pub fn free_lone_stone(&mut self) -> bool {
        let lone = self.alphabets.iter_mut().filter(|alphabet| !alphabet.is_colour_symmetric()).exactly_one();
        let stone = lone.ok().filter(|alphabet| !alphabet.is_free());
        stone.map(|alphabet| *alphabet = alphabet.in_either_colour()).is_some()
    }

    /// Whether exchanging top and bottom leaves the component as it is.
    pub fn is_same_upside_down(&self) -> bool {
        self.alphabets.chunks(self.columns).eq(self.alphabets.rchunks(self.columns))
    }

    /// Whether exchanging left and right leaves the component as it is.
    pub fn is_same_mirrored(&self) -> bool {
        self.alphabets.chunks(self.columns).all(|row| row.iter().eq(row.iter().rev()))
    }

    /// Whether half a turn leaves the component as it is.
    pub fn is_same_rotated(&self) -> bool {
        self.alphabets.iter().eq(self.alphabets.iter().rev())
    }
}
