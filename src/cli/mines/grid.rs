//! A position's probabilities as a grid of text, coloured on a terminal.

use std::fmt::{self, Display, Write};

use boardcount::mines::{Cell, Point, Shade, Solution, cell_label};
use console::{Color, style};

/// Column numbers wrap at this, so that they stay apart.
const COLUMN_NUMBERS: usize = 1000;

pub struct Grid<'a> {
    pub solution: &'a Solution,
    /// A cell to point out.
    pub chosen: Option<Point>,
}

impl Display for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.solution.board();
        let margin = (board.size().height - 1).to_string().len();
        write!(f, "{:margin$}", "")?;
        for x in 0..board.size().width {
            write!(f, "{}", style(format_args!("{:>4}", x % COLUMN_NUMBERS)).dim())?;
        }
        // Most cells of a large board look like the one before, and are not formatted again.
        let (mut last_look, mut text) = (None, String::new());
        for ((point @ (x, y), &cell), risk) in board.points().zip(board.cells()).zip(self.solution.probabilities()) {
            if x == 0 {
                write!(f, "\n{}", style(format_args!("{y:>margin$}")).dim())?;
            }
            let look = Look { cell, risk, is_chosen: self.chosen == Some(point) };
            if last_look.replace(look) != Some(look) {
                text.clear();
                write!(text, "{look}")?;
            }
            f.write_str(&text)?;
        }
        write!(f, "\n\nChance of a mine; ok is safe and * is a mine for certain.")
    }
}

/// All that decides how a cell prints.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    cell: Cell,
    risk: Option<f64>,
    is_chosen: bool,
}

impl Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match (self.cell, self.risk) {
            _ if self.is_chosen => "[?]",
            (Cell::Revealed(number @ 1..), _) => return write!(f, "{number:>4}"),
            (_, None) => return f.write_str("   ."),
            (_, Some(0.0)) => "ok",
            (_, Some(1.0)) => "*",
            (_, Some(risk)) => &(cell_label(risk) + "%"),
        };
        let Shade { background, ink } = Shade::of(self.risk);
        write!(f, "{}", style(format_args!("{label:>4}")).bg(palette(background)).fg(palette(ink)))
    }
}

/// The nearest colour of the 6x6x6 cube, which every colour terminal has.
fn palette(colour: [u8; 3]) -> Color {
    const FIRST_OF_CUBE: u8 = 16;
    /// Halfway between the cube's levels, which are 0, 95, 135, 175, 215 and 255.
    const THRESHOLDS: [u8; 5] = [48, 115, 155, 195, 235];
    let [red, green, blue] = colour.map(|level| THRESHOLDS.partition_point(|&threshold| threshold <= level) as u8);
    Color::Color256(FIRST_OF_CUBE + 36 * red + 6 * green + blue)
}
