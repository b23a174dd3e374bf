//! Drawing a board as White sees it: as text and as SVG.

use std::fmt::Write;

use super::{Board, Colour, Piece};

const SVG_CELL: usize = 48;
const LIGHT_CELL: &str = "#f0dfc0";
const DARK_CELL: &str = "#8f6844";
const LAST_MOVE_CELL: &str = "#a9a04e";

fn letter(piece: Piece) -> char {
    [['w', 'W'], ['b', 'B']][piece.colour as usize][usize::from(piece.is_king)]
}

impl Board {
    /// The board as lines of text: `w` and `b` are men, `W` and `B` kings. `with_names` adds a map of the squares.
    pub fn diagram(&self, with_names: bool) -> String {
        let (grid, size) = (self.grid(), self.grid().size());
        let width = grid.squares().map(|square| grid.name(square).to_string().len()).max().unwrap_or(1);
        let row = |y| {
            let squares = || (0..size.width).map(move |x| grid.square_at((x, y)));
            let mut row = String::new();
            for square in squares() {
                row.extend([' ', square.map_or(' ', |square| self.piece(square).map_or('.', letter))]);
            }
            if with_names {
                row.push_str("   ");
                for name in squares().map(|square| square.map(|square| grid.name(square).to_string())) {
                    let _ = write!(row, " {:>width$}", name.unwrap_or_default());
                }
            }
            row.trim_end().to_owned() + "\n"
        };
        (0..size.height).map(row).collect()
    }

    /// The board as an SVG picture, with the last move marked. `with_names` writes each square's name in its corner.
    pub fn svg(&self, with_names: bool) -> String {
        let (grid, size) = (self.grid(), self.grid().size());
        let (width, height) = (size.width * SVG_CELL, size.height * SVG_CELL);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"10\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{LIGHT_CELL}\"/>\n",
            self.fen()
        );
        let last = self.history().next_back();
        for square in grid.squares() {
            let (column, row) = grid.cell(square);
            let (x, y) = (column * SVG_CELL, row * SVG_CELL);
            let is_marked = last.is_some_and(|last| [last.from, last.to].contains(&square));
            let fill = if is_marked { LAST_MOVE_CELL } else { DARK_CELL };
            // The outline shows the cells of a board that is played all over.
            let _ = writeln!(
                svg,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{SVG_CELL}\" height=\"{SVG_CELL}\" \
                 fill=\"{fill}\" stroke=\"{LIGHT_CELL}\"/>"
            );
            if let Some(piece) = self.piece(square) {
                svg += &piece_svg(piece, x + SVG_CELL / 2, y + SVG_CELL / 2);
            }
            if with_names {
                let _ =
                    writeln!(svg, "<text x=\"{}\" y=\"{}\" fill=\"#fff\">{}</text>", x + 2, y + 10, grid.name(square));
            }
        }
        svg + "</svg>\n"
    }
}

fn piece_svg(piece: Piece, x: usize, y: usize) -> String {
    let (fill, ink) = if piece.colour == Colour::White { ("#fbf8f1", "#33302c") } else { ("#26231f", "#f3d27a") };
    let mut svg = format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"17\" fill=\"{fill}\" stroke=\"#111\"/>\n");
    if piece.is_king {
        let _ = writeln!(svg, "<path d=\"M{x} {y}m-9 7l-2 -13l6.5 5l4.5 -8l4.5 8l6.5 -5l-2 13z\" fill=\"{ink}\"/>");
    }
    svg
}
