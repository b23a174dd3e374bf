//! Prints a position with its odds as a grid of text, with column and row numbers.
//!
//! A board that is too wide for the page is printed in *panels*, each with all rows of some of the columns.

use std::fmt::{self, Display, Formatter, Write};

use rustc_hash::FxHashMap;

use super::shade::{Shade, whole_percent};
use super::{Face, Legend, Outline, Subject};
use crate::mines::text::{COLUMN_NUMBERS, HEADER_TITLE, LEGEND_MARK};
use crate::{Coordinates, Size};

/// The characters of a cell, with the space before it.
const CELL_WIDTH: usize = 4;
/// The terminal's codes for faint text, and for normal text.
const FAINT: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";

/// How a grid of text looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridStyle {
    /// The width of the page in characters; 80 by default. A wider board is printed a few columns at a time.
    pub columns: usize,
    /// Whether to use the terminal's codes for the heat map's colours.
    pub colour: bool,
    /// A cell to point out.
    pub chosen: Option<Coordinates>,
}

impl Default for GridStyle {
    fn default() -> Self {
        Self { columns: 80, colour: false, chosen: None }
    }
}

pub(super) struct TextGrid<'a, S> {
    pub subject: &'a S,
    pub style: GridStyle,
}

impl<S: Subject> Display for TextGrid<'_, S> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Size { width, height } = self.subject.board().size();
        let margin = (height - 1).to_string().len();
        let widest_panel = (self.style.columns.saturating_sub(margin) / CELL_WIDTH).max(1);
        let panel_width = width.div_ceil(width.div_ceil(widest_panel));
        let mut outlines: FxHashMap<_, _> = self.subject.outlines().into_iter().collect();
        outlines.extend(self.style.chosen.map(|place| (place, Outline::Chosen)));
        for left in (0..width).step_by(panel_width) {
            self.write_panel(f, left..width.min(left + panel_width), margin, &outlines)?;
        }
        match self.subject.legend() {
            Legend::None => {}
            Legend::Proof => writeln!(f, "Brackets mark a proof's cell and numbers; {LEGEND_MARK}.")?,
            Legend::Risks => writeln!(f, "Chance of a mine; {LEGEND_MARK}.")?,
            Legend::Certainties => {
                writeln!(f, "A ? is uncertain; {LEGEND_MARK}.")?;
                if self
                    .subject
                    .board()
                    .places()
                    .any(|place| matches!(self.subject.face(place), Face::IfWholeBoard { .. }))
                {
                    writeln!(f, "The marks ok? and *? hold only if this is the whole board.")?;
                }
            }
        }
        // Whoever reads the grid back takes a mine total to mean that the board is whole.
        let board = self.subject.board();
        writeln!(f, "{HEADER_TITLE}{}", if self.subject.is_cut() { board.size().to_string() } else { board.header() })
    }
}

impl<S: Subject> TextGrid<'_, S> {
    /// Writes the given `columns` of all rows, and an empty line. The row numbers take `margin` characters.
    fn write_panel(
        &self,
        f: &mut Formatter<'_>,
        columns: std::ops::Range<usize>,
        margin: usize,
        outlines: &FxHashMap<Coordinates, Outline>,
    ) -> fmt::Result {
        let (faint, reset) = if self.style.colour { (FAINT, RESET) } else { ("", "") };
        write!(f, "{faint}{:margin$}", "")?;
        columns.clone().try_for_each(|x| write!(f, "{:>CELL_WIDTH$}", x % COLUMN_NUMBERS))?;
        writeln!(f, "{reset}")?;
        // Most cells of a large board look like the one before, and are not formatted again.
        let (mut last_face, mut text) = (None, String::new());
        for y in 0..self.subject.board().size().height {
            write!(f, "{faint}{y:>margin$}{reset}")?;
            for x in columns.clone() {
                let (face, outline) = (self.subject.face((x, y)), outlines.get(&(x, y)).copied());
                if last_face.replace((face, outline)) != Some((face, outline)) {
                    text.clear();
                    self.write_cell(&mut text, face, outline)?;
                }
                f.write_str(&text)?;
            }
            f.write_char('\n')?;
        }
        f.write_char('\n')
    }

    fn write_cell(&self, text: &mut String, face: Face, outline: Option<Outline>) -> fmt::Result {
        let is_evidence = outline == Some(Outline::Evidence);
        let label = match face {
            Face::Number(number) if is_evidence => &format!("[{number}]"),
            _ if outline == Some(Outline::Chosen) => "[?]",
            Face::Flag => "F",
            Face::Number(0) => ".",
            Face::Number(number) => return write!(text, "{number:>CELL_WIDTH$}"),
            Face::Covered => "?",
            Face::IfWholeBoard { is_mine: false } => "ok?",
            Face::IfWholeBoard { is_mine: true } => "*?",
            Face::Risk(0.0) => "ok",
            Face::Risk(1.0) => "*",
            Face::Risk(risk) => &(whole_percent(risk) + "%"),
        };
        if self.style.colour && (is_evidence || face != Face::Number(0)) {
            let Shade { background, ink } = if is_evidence { Shade::EVIDENCE } else { Shade::of(face) };
            let [ink, background] = [ink, background].map(terminal_colour);
            write!(text, "\x1b[38;5;{ink}m\x1b[48;5;{background}m{label:>CELL_WIDTH$}{RESET}")
        } else {
            write!(text, "{label:>CELL_WIDTH$}")
        }
    }
}

/// The number of the nearest colour in the 6x6x6 cube that every colour terminal has.
fn terminal_colour(colour: [u8; 3]) -> u8 {
    const FIRST_OF_CUBE: u8 = 16;
    /// These lie halfway between the cube's levels, which are 0, 95, 135, 175, 215 and 255.
    const THRESHOLDS: [u8; 5] = [48, 115, 155, 195, 235];
    let [red, green, blue] = colour.map(|level| THRESHOLDS.partition_point(|&threshold| threshold <= level) as u8);
    FIRST_OF_CUBE + 36 * red + 6 * green + blue
}
