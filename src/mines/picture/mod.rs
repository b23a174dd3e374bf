//! Positions and their odds as pictures: an SVG document ([`svg`]), or a grid of text for a terminal ([`grid`]).
//!
//! Both draw a [`Subject`], in the colours of [`shade`].

mod grid;
mod moves;
mod shade;
mod svg;

use std::fmt::Display;

use super::board::{Board, Cell};
use super::deduction::{Deduction, Edges};
use super::solution::Solution;
use crate::Coordinates;
pub use grid::GridStyle;
use grid::TextGrid;
use svg::Picture;

/// What is drawn on one cell.
#[derive(Clone, Copy, PartialEq)]
enum Face {
    Number(u8),
    /// A covered cell whose odds are not given.
    Covered,
    /// The same with a flag, where flags matter.
    Flag,
    /// A covered cell with its chance of a mine.
    Risk(f64),
    /// A covered cell that is certain only if the position is the whole board.
    IfWholeBoard {
        is_mine: bool,
    },
}

/// What the faces of a subject tell, and so which legend it needs.
#[derive(Clone, Copy, PartialEq)]
enum Legend {
    None,
    Risks,
    Certainties,
    Proof,
}

/// Why a cell is pointed out.
#[derive(Clone, Copy, PartialEq)]
enum Outline {
    /// It is the cell to open, or the one that is proved.
    Chosen,
    /// A proof uses its number.
    Evidence,
    /// It is a safe cell to open.
    Safe,
    /// It has this place, from 2, among the candidates for a guess.
    Rank(usize),
}

/// Something that can be drawn: a board, and a face for each of its cells.
trait Subject {
    fn board(&self) -> &Board;
    fn legend(&self) -> Legend;
    /// The face of a cell that is not revealed.
    fn covered_face(&self, place: Coordinates) -> Face;

    /// Whether the board may go on beyond an edge, so that its mine total does not count.
    fn is_cut(&self) -> bool {
        false
    }

    /// The cells that are pointed out.
    fn outlines(&self) -> Vec<(Coordinates, Outline)> {
        Vec::new()
    }

    #[inline]
    fn face(&self, place: Coordinates) -> Face {
        match self.board().get(place) {
            Some(Cell::Revealed(number)) => Face::Number(number),
            _ => self.covered_face(place),
        }
    }
}

impl Subject for Board {
    fn board(&self) -> &Board {
        self
    }

    fn legend(&self) -> Legend {
        Legend::None
    }

    fn covered_face(&self, place: Coordinates) -> Face {
        if self.get(place) == Some(Cell::Mine) { Face::Risk(1.0) } else { Face::Covered }
    }
}

impl Subject for Solution {
    fn board(&self) -> &Board {
        self.board()
    }

    fn legend(&self) -> Legend {
        Legend::Risks
    }

    #[inline]
    fn covered_face(&self, place: Coordinates) -> Face {
        self.probability(place).map_or(Face::Covered, Face::Risk)
    }
}

impl Subject for Deduction {
    fn board(&self) -> &Board {
        self.board()
    }

    fn is_cut(&self) -> bool {
        self.edges() != Some(Edges::CLOSED)
    }

    fn legend(&self) -> Legend {
        if self.probabilities().is_some() { Legend::Risks } else { Legend::Certainties }
    }

    fn covered_face(&self, place: Coordinates) -> Face {
        let if_whole_board = || self.is_mine_if_whole_board(place).map(|is_mine| Face::IfWholeBoard { is_mine });
        self.probability(place).map(Face::Risk).or_else(if_whole_board).unwrap_or(Face::Covered)
    }
}

impl Board {
    /// The position alone as an SVG document.
    pub fn svg(&self) -> String {
        self.picture().to_string()
    }

    /// The same document, made while it is printed.
    pub fn picture(&self) -> impl Display {
        Picture(self)
    }
}

impl Solution {
    /// A heat map of the probabilities as an SVG document, with axes and a legend.
    pub fn svg(&self) -> String {
        self.picture().to_string()
    }

    /// The same document, made while it is printed, so that it takes no memory however large it is.
    pub fn picture(&self) -> impl Display {
        Picture(self)
    }

    /// The probabilities as lines of text, which [`Board::parse`] reads back.
    pub fn grid(&self, style: GridStyle) -> impl Display {
        TextGrid { subject: self, style }
    }
}

impl Deduction {
    /// The certain cells, or with a density the probabilities, as an SVG document with axes and a legend.
    pub fn svg(&self) -> String {
        self.picture().to_string()
    }

    /// The same document, made while it is printed.
    pub fn picture(&self) -> impl Display {
        Picture(self)
    }

    /// The same as lines of text, which [`Board::parse`] reads back.
    pub fn grid(&self, style: GridStyle) -> impl Display {
        TextGrid { subject: self, style }
    }
}
