//! A position's probabilities as a picture.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::board::{Board, Cell};
use super::solution::Solution;

/// Pale yellow through orange and purple to near black. Lightness alone carries the order, so the scale reads the
/// same under any colour blindness, and in grey.
const RAMP: [[u8; 3]; 6] =
    [[254, 246, 190], [253, 190, 110], [235, 115, 85], [175, 55, 115], [100, 35, 120], [35, 20, 70]];
const SAFE: [u8; 3] = [150, 215, 250];
const COVERED: [u8; 3] = [190, 198, 210];
const REVEALED: [u8; 3] = [240, 242, 245];

/// Pixels per cell.
const CELL: usize = 28;
const MARGIN: usize = 10;
const LEGEND_WIDTH: usize = 400;
const LEGEND_HEIGHT: usize = 34;
/// On larger boards labels would be unreadable, and would make the file huge.
const MOST_LABELLED_CELLS: usize = 40_000;

/// The colours of a cell in a heat map, as red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade {
    /// The cell itself.
    pub background: [u8; 3],
    /// Text that is readable on it.
    pub ink: [u8; 3],
}

impl Shade {
    /// The colours for a chance of a mine; `None` is a revealed cell.
    pub fn of(probability: Option<f64>) -> Self {
        let Some(risk) = probability else { return Self { background: REVEALED, ink: [105, 112, 125] } };
        let place = risk.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
        let below = (place as usize).min(RAMP.len() - 2);
        let blend = |channel: usize| {
            let (from, to) = (f64::from(RAMP[below][channel]), f64::from(RAMP[below + 1][channel]));
            (from + (to - from) * (place - below as f64)).round() as u8
        };
        Self {
            background: if risk == 0.0 { SAFE } else { std::array::from_fn(blend) },
            ink: if risk < 0.49 { [20; 3] } else { [255; 3] },
        }
    }
}

/// An uncertain cell's chance of a mine in whole percent, in at most three characters and never `0` or `100`.
pub fn cell_label(probability: f64) -> String {
    match 100.0 * probability {
        ..1.0 => "<1".into(),
        percent @ ..=99.0 => format!("{percent:.0}"),
        _ => ">99".into(),
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Solution {
    /// A heat map of the probabilities as an SVG document, with a legend.
    pub fn svg(&self) -> String {
        Picture { board: &self.board, risks: Some(self.probabilities().collect()) }.to_string()
    }
}

impl Board {
    /// The position alone as an SVG document.
    pub fn svg(&self) -> String {
        Picture { board: self, risks: None }.to_string()
    }
}

struct Picture<'a> {
    board: &'a Board,
    risks: Option<Vec<Option<f64>>>,
}

impl Picture<'_> {
    fn risk(&self, index: usize) -> Option<f64> {
        self.risks.as_ref().map_or((self.board.cells()[index] == Cell::Mine).then_some(1.0), |risks| risks[index])
    }

    fn background(&self, index: usize) -> [u8; 3] {
        match (self.board.cells()[index], self.risk(index)) {
            (Cell::Covered | Cell::Flag, None) => COVERED,
            (_, risk) => Shade::of(risk).background,
        }
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, svg: &mut Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let (legend_width, legend_height, subject) = match self.risks {
            Some(_) => (LEGEND_WIDTH, LEGEND_HEIGHT, "The chance of a mine on each cell of a"),
            None => (0, 0, "A"),
        };
        let width = (size.width * CELL).max(legend_width) + 2 * MARGIN;
        let height = size.height * CELL + legend_height + 2 * MARGIN;
        let scale = (2000.0 / width.max(height) as f64).min(1.0);
        let [shown_width, shown_height] = [width, height].map(|pixels| (pixels as f64 * scale).ceil());
        writeln!(
            svg,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>{subject} {size} board with {} mines</title>
<defs>
<path id="safe" d="M8 15l4 4 8-10" fill="none" stroke="#073763" stroke-width="2.5" stroke-linecap="round"/>
<path id="mine" d="M14 7v14M7 14h14M9 9l10 10M19 9L9 19M11 14a3 3 0 1 0 6 0a3 3 0 1 0-6 0" fill="#fff" stroke="#fff" stroke-width="1.5"/>
<path id="flag" d="M1 1h8l-8 8z"/>
</defs>
<rect width="100%" height="100%" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN})">"##,
            self.board.mines()
        )?;
        for y in 0..size.height {
            let mut x = 0;
            for (len, colour) in (0..size.width).map(|x| self.background(y * size.width + x)).dedup_with_count() {
                write_block(svg, x * CELL, y * CELL, len * CELL, colour)?;
                x += len;
            }
        }
        if size.area() <= MOST_LABELLED_CELLS {
            let across = (1..size.height).map(|y| format!("M0 {}h{}", y * CELL, size.width * CELL));
            let down = (1..size.width).map(|x| format!("M{} 0v{}", x * CELL, size.height * CELL));
            writeln!(svg, r##"<path d="{}" stroke="#fff"/>"##, across.chain(down).format(""))?;
            for (index, ((x, y), &cell)) in self.board.points().zip(self.board.cells()).enumerate() {
                write_label(svg, x * CELL, y * CELL, cell, self.risk(index))?;
            }
        }
        if self.risks.is_some() {
            write_legend(svg, size.height * CELL + LEGEND_HEIGHT - CELL + 2)?;
        }
        writeln!(svg, "</g>\n</svg>")
    }
}

fn write_block(svg: &mut Formatter<'_>, x: usize, y: usize, width: usize, colour: [u8; 3]) -> fmt::Result {
    writeln!(svg, r#"<rect x="{x}" y="{y}" width="{width}" height="{CELL}" fill="{}"/>"#, hex(colour))
}

fn write_label(svg: &mut Formatter<'_>, x: usize, y: usize, cell: Cell, risk: Option<f64>) -> fmt::Result {
    let (ink, middle, base) = (hex(Shade::of(risk).ink), x + CELL / 2, y + CELL / 2 + 4);
    if cell == Cell::Flag {
        writeln!(svg, r##"<use href="#flag" x="{x}" y="{y}" fill="{ink}"/>"##)?;
    }
    match (cell, risk) {
        (Cell::Revealed(number @ 1..), _) => {
            writeln!(svg, r#"<text x="{middle}" y="{base}" fill="{ink}" font-weight="bold">{number}</text>"#)
        }
        (_, None) => Ok(()),
        (_, Some(0.0)) => writeln!(svg, r##"<use href="#safe" x="{x}" y="{y}"/>"##),
        (_, Some(1.0)) => writeln!(svg, r##"<use href="#mine" x="{x}" y="{y}"/>"##),
        (_, Some(risk)) => {
            let label = cell_label(risk).replace('<', "&lt;").replace('>', "&gt;");
            writeln!(svg, r#"<text x="{middle}" y="{base}" fill="{ink}" font-size="11">{label}</text>"#)
        }
    }
}

fn write_legend(svg: &mut Formatter<'_>, y: usize) -> fmt::Result {
    let risks = [0.0, 0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 1.0];
    for (index, risk) in risks.into_iter().enumerate() {
        write_block(svg, index * CELL, y, CELL, Shade::of(Some(risk)).background)?;
        write_label(svg, index * CELL, y, Cell::Covered, Some(risk))?;
    }
    let (x, base) = (risks.len() * CELL + 8, y + CELL / 2 + 4);
    writeln!(svg, r##"<text x="{x}" y="{base}" text-anchor="start" fill="#333">chance of a mine, %</text>"##)
}
