//! Pictures of what to do next: a hint with the numbers of its proof, and advice with its candidates.

use std::fmt::Display;

use super::grid::TextGrid;
use super::svg::Picture;
use super::{Face, GridStyle, Legend, Outline, Subject};
use crate::Coordinates;
use crate::mines::advice::Ranking;
use crate::mines::board::{Board, Cell};
use crate::mines::hint::Hint;

impl Subject for Hint {
    fn is_cut(&self) -> bool {
        self.is_cut
    }

    fn board(&self) -> &Board {
        self.board()
    }

    fn legend(&self) -> Legend {
        Legend::Proof
    }

    fn covered_face(&self, place: Coordinates) -> Face {
        match self.proof() {
            Some(proof) if proof.cell == place => Face::Risk(proof.is_mine.into()),
            _ if self.board().get(place) == Some(Cell::Flag) => Face::Flag,
            _ => self.board().covered_face(place),
        }
    }

    fn outlines(&self) -> Vec<(Coordinates, Outline)> {
        let Some(proof) = self.proof() else { return Vec::new() };
        proof.numbers.iter().map(|&number| (number, Outline::Evidence)).chain([(proof.cell, Outline::Chosen)]).collect()
    }
}

impl Subject for Ranking {
    fn board(&self) -> &Board {
        self.solution.board()
    }

    fn legend(&self) -> Legend {
        Legend::Risks
    }

    #[inline]
    fn covered_face(&self, place: Coordinates) -> Face {
        self.solution.covered_face(place)
    }

    fn outlines(&self) -> Vec<(Coordinates, Outline)> {
        let best = if self.advice.safe_cells.is_empty() { Outline::Chosen } else { Outline::Safe };
        let outlines = [best].into_iter().chain((2..).map(Outline::Rank));
        self.candidates.iter().map(|candidate| candidate.cell).zip(outlines).collect()
    }
}

impl Hint {
    /// The position as an SVG document, with frames around the proved cell and the numbers that prove it.
    pub fn svg(&self) -> String {
        self.picture().to_string()
    }

    /// The same document, made while it is printed.
    pub fn picture(&self) -> impl Display {
        Picture(self)
    }

    /// The same as lines of text, with brackets for the frames. [`Board::parse`] reads it back.
    pub fn grid(&self, style: GridStyle) -> impl Display {
        TextGrid { subject: self, style }
    }
}

impl Ranking {
    /// The heat map as an SVG document, with frames around the advised cell and the other candidates.
    pub fn svg(&self) -> String {
        self.picture().to_string()
    }

    /// The same document, made while it is printed.
    pub fn picture(&self) -> impl Display {
        Picture(self)
    }

    /// The probabilities as lines of text, with brackets around an advised guess. [`Board::parse`] reads it back.
    pub fn grid(&self, style: GridStyle) -> impl Display {
        TextGrid { subject: self, style }
    }
}
