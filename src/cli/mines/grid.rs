//! A position's probabilities as a grid of text, coloured on a terminal.

use std::fmt::{self, Display};

use boardcount::mines::{Cell, Point, Shade, Solution, cell_label};
use console::{Color, style};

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
            write!(f, "{}", style(format_args!("{:>4}", x % 1000)).dim())?;
        }
        let coloured = console::colors_enabled();
        for ((point @ (x, y), &cell), risk) in board.points().zip(board.cells()).zip(self.solution.probabilities()) {
            if x == 0 {
                write!(f, "\n{}", style(format_args!("{y:>margin$}")).dim())?;
            }
            let label = match (cell, risk) {
                _ if self.chosen == Some(point) => "[?]".into(),
                (Cell::Revealed(number @ 1..), _) => number.to_string(),
                (_, None) => ".".into(),
                (_, Some(0.0)) => "ok".into(),
                (_, Some(1.0)) => "*".into(),
                (_, Some(risk)) => cell_label(risk) + "%",
            };
            if coloured && risk.is_some() {
                let Shade { background, ink } = Shade::of(risk);
                write!(f, "{}", style(format_args!("{label:>4}")).bg(palette(background)).fg(palette(ink)))?;
            } else {
                write!(f, "{label:>4}")?;
            }
        }
        write!(f, "\n\nChance of a mine; ok is safe and * is a mine for certain.")
    }
}

/// The nearest colour of the 6x6x6 cube, which every colour terminal has.
fn palette(colour: [u8; 3]) -> Color {
    let [red, green, blue] = colour.map(|level| if level < 48 { 0 } else { ((level.max(75) - 35) / 40).min(5) });
    Color::Color256(16 + 36 * red + 6 * green + blue)
}
