//! Reads the grid of chances that [`crate::mines::picture`] prints.
//!
//! Each cell is a *label*: a number, `.` for a zero, `*` for a certain mine, or a chance such as `10%` or `ok` for any
//! other covered cell. A hint also has `F` for a flag, and numbers in brackets. The rows stand in one or more *panels*,
//! each with a line of column numbers above it and a row number before each row. A single panel may lack these numbers.
//! The report below the grid gives the mine total.

use super::line::{Header, Line, Lines};
use crate::error::{error, quoted};
use crate::mines::board::{Board, Cell, check_size};
use crate::{Result, Size};

/// Column numbers start again at this one, so that they fit in a cell.
pub(in crate::mines) const COLUMN_NUMBERS: usize = 1000;
/// Every legend says this, and nothing else that is read here does.
pub(in crate::mines) const LEGEND_MARK: &str = "ok is safe and * is a mine for certain";
/// The line that gives the size and the mine total starts with this.
pub(in crate::mines) const HEADER_TITLE: &str = "Board: ";

/// Whether `label` is one that no other format has.
fn is_chance(label: &str) -> bool {
    let percent = label.strip_suffix('%').map(|percent| percent.trim_start_matches(['<', '>']));
    matches!(label, "ok" | "ok?" | "*?" | "[?]") || percent.is_some_and(|percent| percent.parse::<u8>().is_ok())
}

fn read_label(label: &str) -> Option<Cell> {
    match label.as_bytes() {
        b"." => Some(Cell::Revealed(0)),
        b"*" => Some(Cell::Mine),
        b"?" => Some(Cell::Covered),
        b"F" => Some(Cell::Flag),
        &([digit @ b'0'..=b'8'] | [b'[', digit @ b'0'..=b'8', b']']) => Some(Cell::Revealed(digit - b'0')),
        _ => is_chance(label).then_some(Cell::Covered),
    }
}

/// Whether `line` starts with a label or a number, or mostly consists of them.
fn may_be_row(line: Line) -> bool {
    let is_label = |word: &str| read_label(word).is_some() || word.parse::<usize>().is_ok();
    let mut words = line.text.split_whitespace();
    let (count, labels) = (words.clone().count(), words.clone().filter(|word| is_label(word)).count());
    words.next().is_some_and(is_label) || 2 * labels > count
}

/// Whether `text` has our legend, or a row of labels with a chance among them.
pub(super) fn is_marked(text: &str, mut lines: Lines) -> bool {
    let is_row = |line: Line| {
        line.words().any(is_chance)
            && line.has_separators()
            && line.words().skip(1).all(|word| read_label(word).is_some())
            && line.words().next().is_some_and(|word| read_label(word).is_some() || word.parse::<usize>().is_ok())
    };
    memchr::memchr2(b'%', b'k', text.as_bytes()).is_some() && (text.contains(LEGEND_MARK) || lines.any(is_row))
}

/// The panels that were read so far.
#[derive(Default)]
struct Panels {
    /// The cells of each panel in turn, row by row.
    cells: Vec<Cell>,
    widths: Vec<usize>,
    /// The sum of the widths.
    columns: usize,
    /// The rows of the first panel, once it has ended.
    height: Option<usize>,
    /// The rows of the last panel.
    rows: usize,
}

pub(super) fn read(lines: Lines) -> Result<Board> {
    let mut lines = lines.filter(|line| !line.is_empty()).skip_while(|&line| !may_be_row(line)).peekable();
    let first = *lines.peek().ok_or_else(|| error!(Parse, "the text holds no printed grid").with_line(1))?;
    let has_axes = lines.clone().nth(1).is_some_and(|row| row.words().count() == first.words().count() + 1)
        && numbers_columns(first, 0);
    let (mut panels, mut last) = (Panels::default(), first);
    if !has_axes {
        panels.start(first)?;
    }
    while let Some(line) = lines.next_if(|&line| may_be_row(line)) {
        let is_row = panels.widths.last().is_some_and(|&width| line.words().count() == width + 1);
        if has_axes && !is_row && numbers_columns(line, panels.columns) {
            panels.start(line)?;
        } else {
            panels.add_row(line, has_axes)?;
        }
        last = line;
    }
    let size = Size::new(panels.columns, panels.end(last)?);
    let mut mines = None;
    for line in lines {
        if may_be_row(line) {
            return Err(line.error("a second board may start here: put each board in a file of its own"));
        }
        match line.text.trim_start().strip_prefix(HEADER_TITLE).and_then(|text| Line { text, ..line }.header()) {
            Some(Header { size: stated, .. }) if stated != size => {
                return Err(line.error(format_args!("the board is {stated}, but the grid above is {size}")));
            }
            header => mines = mines.or(header.and_then(|header| header.mines)),
        }
    }
    Board::from_cells(size, mines, panels.side_by_side(size))
}

/// Whether `line` numbers the columns from `first` on.
fn numbers_columns(line: Line, first: usize) -> bool {
    line.words().zip(first..).all(|(word, column)| word.parse() == Ok(column % COLUMN_NUMBERS))
}

impl Panels {
    /// Starts a panel that has a column for each word of `line`.
    fn start(&mut self, line: Line) -> Result<()> {
        if !self.widths.is_empty() {
            self.height = Some(self.end(line)?);
        }
        let width = line.words().count();
        self.widths.push(width);
        (self.columns, self.rows) = (self.columns + width, 0);
        Ok(())
    }

    /// The height of the board, if the last panel, which ends at `line`, has as many rows as the first.
    fn end(&self, line: Line) -> Result<usize> {
        match self.height {
            Some(height) if height != self.rows => {
                Err(line.error(format_args!("the columns above have {} rows, but the first have {height}", self.rows)))
            }
            _ => Ok(self.rows),
        }
    }

    fn add_row(&mut self, line: Line, is_numbered: bool) -> Result<()> {
        let (mut words, width) = (line.words(), self.widths.last().copied().unwrap_or(0));
        if is_numbered && words.next().and_then(|word| word.parse().ok()) != Some(self.rows) {
            return Err(line.error(format_args!("row {} should stand here, with its number", self.rows)));
        }
        let cells = words.clone().count();
        if cells != width {
            return Err(line.error(format_args!("the row has {cells} cells, but those above have {width}")));
        }
        self.rows += 1;
        check_size(Size::new(self.columns, self.rows)).map_err(|error| error.with_line(line.number))?;
        for word in words {
            let unreadable = || line.error(format_args!("{} is no cell of a printed grid", quoted(word)));
            self.cells.push(read_label(word).ok_or_else(unreadable)?);
        }
        Ok(())
    }

    /// The cells of the whole board, row by row.
    fn side_by_side(self, size: Size) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(size.area());
        for y in 0..size.height {
            let mut start = 0;
            for &width in &self.widths {
                cells.extend_from_slice(&self.cells[start + y * width..][..width]);
                start += width * size.height;
            }
        }
        cells
    }
}
