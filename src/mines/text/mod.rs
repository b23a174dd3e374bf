//! Positions as text.
//!
//! A format is recognised by an unambiguous mark or named by the caller, and is then read strictly. A line that could
//! be part of the board is either read or refused, and a refusal names the option that would settle the doubt.
//!
//! Our own printed grid has a reader of its own ([`printed`]). For the other formats, [`rows`] finds the header and the
//! rows among the [`mod@line`]s, and [`alphabet`] gives each symbol its meaning. Reading makes a fixed number of passes
//! over the text, and stores nothing but the cells.

mod alphabet;
mod layout;
mod line;
mod options;
mod printed;
mod rows;

use std::cell::LazyCell;
use std::fmt::{self, Display, Write};
use std::str::FromStr;

use super::board::{Board, Cell, check_size};
use crate::error::{bail, error, quoted};
use crate::{Coordinates, Error, Result, Size};
use alphabet::{Alphabet, plain_byte};
pub(super) use layout::read_layout;
pub(super) use line::size_and_mines;
use line::{Line, Lines, NAME_THE_BLANK};
pub use options::{Format, ReadOptions, Symbols};
pub(super) use printed::{COLUMN_NUMBERS, HEADER_TITLE, LEGEND_MARK};

/// Even the largest board may come with this many characters of title and remarks.
const MOST_PROSE: usize = 100_000;

impl Board {
    /// Reads `.mine` text, minesweepr's text, a grid as people type it, or the grid that [`Solution::grid`] prints.
    ///
    /// `options` is a [`&ReadOptions`](ReadOptions), or just the mine total as an `Option`.
    ///
    /// ```
    /// use boardcount::mines::{Board, ReadOptions};
    /// let options = ReadOptions { symbols: "x=flag,_=0".parse()?, mines_left: Some(1), ..ReadOptions::default() };
    /// assert_eq!(Board::parse("_ 1 x ?\n_ 1 2 ?", &options)?.to_string(), "4x2x2\n01FH\n012H\n");
    /// assert_eq!(Board::parse("1??", Some(1))?.mines(), Some(1));
    /// # Ok::<(), boardcount::Error>(())
    /// ```
    ///
    /// [`Solution::grid`]: super::Solution::grid
    pub fn parse(text: &str, options: impl Into<ReadOptions>) -> Result<Self> {
        read(text, &options.into())
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text, &ReadOptions::default())
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, self, |_, cell| match cell {
            Cell::Covered => 'H',
            Cell::Flag => 'F',
            Cell::Mine => 'I',
            Cell::Revealed(number) => char::from(b'0' + number),
        })
    }
}

/// Writes `board` as `.mine` text, with the given `symbol` for each cell.
pub(super) fn write_grid(
    f: &mut fmt::Formatter<'_>,
    board: &Board,
    symbol: impl Fn(Coordinates, Cell) -> char,
) -> fmt::Result {
    writeln!(f, "{}", board.header())?;
    for (y, row) in board.cells().chunks(board.size().width).enumerate() {
        for (x, &cell) in row.iter().enumerate() {
            f.write_char(symbol((x, y), cell))?;
        }
        f.write_char('\n')?;
    }
    Ok(())
}

fn read(text: &str, options: &ReadOptions) -> Result<Board> {
    let lines = Lines::new(text, &options.symbols);
    let is_printed =
        options.format.map_or_else(|| printed::is_marked(text, lines.clone()), |format| format == Format::Printed);
    let board = if is_printed { printed::read(lines)? } else { read_grid(text, lines, options)? };
    if is_printed && options.mines.is_none() && options.mines_left.is_some() {
        bail!(InvalidArgument, "a printed grid shows no flags, so give the mine total, not the mines left")
    }
    options.with_total(board)
}

/// Reads any format but the printed grid.
fn read_grid(text: &str, lines: Lines, options: &ReadOptions) -> Result<Board> {
    check_length(text, &options.symbols)?;
    if let Some((header, after)) = rows::find_header(lines.clone(), options)? {
        let (rows, remarks) = rows::after_header(header, after)?;
        let alphabet = LazyCell::new(|| Alphabet::of(rows.clone(), true, options));
        // A word that passes for the first row pushes the last row among the remarks, so it gets the blame first.
        let surplus = rows::check_remarks(remarks, header.size);
        if surplus.is_err() {
            alphabet.check_not_a_word(rows.clone(), 0, "correct the header")?;
        }
        let cells = read_cells(rows.clone(), header.size, options, &alphabet)?;
        surplus?;
        return Board::from_cells(header.size, header.mines, cells);
    }
    let (size, rows) = rows::without_header(lines, options)?;
    let alphabet = LazyCell::new(|| Alphabet::of(rows.clone(), false, options));
    if options.format.is_none() {
        for index in [0, size.height - 1] {
            alphabet.check_not_a_word(rows.clone(), index, "set the option `format` to grid")?;
        }
    }
    let board = Board::from_cells(size, None, read_cells(rows.clone(), size, options, &alphabet)?)?;
    if options.format.is_none() {
        alphabet.check_guesses(rows.clone(), &board)?;
    }
    Ok(board)
}

/// Refuses a text that is far too long before any slower pass over it.
fn check_length(text: &str, symbols: &Symbols) -> Result<()> {
    let most_characters = Board::MAX_CELLS * symbols.longest() + MOST_PROSE;
    if text.len() > most_characters && line::characters(text).nth(most_characters).is_some() {
        bail!(InvalidArgument, "the text is too long: a Minesweeper board has 1 to {} cells", Board::MAX_CELLS);
    }
    Ok(())
}

/// Reads the cells of `rows`. The `alphabet` takes a pass of its own to make, which plain rows do not need.
fn read_cells<'a>(
    rows: impl Iterator<Item = Line<'a>>,
    size: Size,
    options: &ReadOptions,
    alphabet: &LazyCell<Alphabet<'a>, impl FnOnce() -> Alphabet<'a>>,
) -> Result<Vec<Cell>> {
    check_size(size)?;
    let mut cells = Vec::with_capacity(size.area());
    for row in rows {
        let wrong_width =
            |width| row.error(format_args!("the row has {width} cells, but the board is {} wide", size.width));
        if row.is_plain() && options.format != Some(Format::Minesweepr) {
            if row.text.len() != size.width {
                return Err(wrong_width(row.text.len()));
            }
            cells.extend(row.text.bytes().map(|byte| plain_byte(byte).unwrap_or(Cell::Covered)));
            continue;
        }
        if row.is_row_with_remark(size.width) {
            return Err(row.error("a remark stands beside the cells: give it a line of its own"));
        }
        row.check_empty_cells()?;
        let mut width = 0;
        for symbol in row.symbols() {
            width += 1;
            let cell = alphabet.read(symbol).ok_or_else(|| unreadable(row, width, symbol, alphabet))?;
            cells.extend((width <= size.width).then_some(cell));
        }
        if width < size.width && row.has_empty_outer_cell() {
            return Err(row.error(format_args!("the row begins or ends with an empty cell: {NAME_THE_BLANK}")));
        }
        if width < size.width && row.text.contains(' ') && line::visible(row.text).count() == size.width {
            let error = wrong_width(width);
            return Err(error!(Parse, "{error}. If a space is a cell, {NAME_THE_BLANK}").with_line(row.number));
        }
        if width != size.width {
            return Err(wrong_width(width));
        }
    }
    Ok(cells)
}

fn unreadable(row: Line, column: usize, symbol: &str, alphabet: &Alphabet) -> Error {
    match line::single_character(symbol) {
        Some(character) => {
            error!(Parse, "line {}, cell {column}: {}", row.number, alphabet.complaint(character)).with_line(row.number)
        }
        None => row.error(format_args!(
            "{} is not one cell: separate all cells of a row or none, or name it with the option `symbols`",
            quoted(symbol)
        )),
    }
}
