//! Reads a position from text: finds the header and the rows, and splits each row into symbols.

use itertools::Itertools;

use super::board::{Board, Cell, check_size};
use super::symbols::{Format, complaint, is_known};
use crate::error::{bail, error, quoted};
use crate::{Result, Size};

/// The characters of title and remarks that even the largest board has room for.
const MOST_PROSE: usize = 100_000;

#[derive(Clone, Copy)]
struct Line<'a> {
    /// From 1.
    number: usize,
    text: &'a str,
}

fn is_delimiter(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '|' | '\t')
}

/// Spreadsheets add quotes, and emoji come with a variation selector.
fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '"' | '\u{feff}' | '\u{fe0f}')
}

fn is_separator(symbol: char) -> bool {
    is_delimiter(symbol) || is_padding(symbol)
}

impl<'a> Line<'a> {
    fn symbols(self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&symbol| !is_separator(symbol))
    }

    fn words(self) -> impl Iterator<Item = &'a str> {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Whether this is blank, or the fence of a Markdown code block.
    fn is_filler(self) -> bool {
        self.symbols().next().is_none() || self.text.trim_start_matches(is_padding).starts_with("```")
    }

    /// Whether this is a title or a remark. A damaged row must not pass for one, or it would vanish unnoticed.
    fn is_prose(self, width: usize) -> bool {
        let foreign = || self.symbols().filter(|&symbol| !is_known(symbol));
        let (len, foreign_len) = (self.symbols().count(), foreign().count());
        let lone_symbols = self.words().filter(|word| word.chars().exactly_one().is_ok_and(is_known)).count();
        if 2 * lone_symbols > self.words().count() || self.text.contains(is_delimiter) && self.words().count() == width
        {
            false
        } else if len == width {
            !foreign().all_equal() && 2 * foreign_len >= len && !self.symbols().any(|symbol| symbol.is_ascii_digit())
        } else {
            foreign_len == len || !foreign().all_equal() && 4 * foreign_len >= len
        }
    }

    fn header(self) -> Option<(Size, usize)> {
        size_and_mines(self.text.trim_matches(is_separator))
    }

    /// Checks that separators, if there are any, have exactly one symbol between them.
    fn check_separators(self) -> Result<()> {
        let Self { number, text } = self;
        if self.words().nth(1).is_none() {
            return Ok(());
        }
        if let Some(word) = self.words().find(|word| word.chars().nth(1).is_some()) {
            bail!(Parse, "line {number}: {} is not one cell: separate all cells of a row, or none", quoted(word));
        }
        let mut fields = text.trim_matches(is_separator).split(is_delimiter);
        if let Some(column) = fields.position(|field| field.chars().all(is_padding)) {
            bail!(Parse, "line {number}: cell {} is empty: write 0 for a zero or H for a covered cell", column + 1);
        }
        Ok(())
    }
}

/// Reads `WxHxM`.
pub(super) fn size_and_mines(text: &str) -> Option<(Size, usize)> {
    let (width, height, mines) =
        text.split(['x', 'X', '×', '/']).map(|part| part.trim().parse().ok()).collect_tuple()?;
    Some((Size::new(width?, height?), mines?))
}

/// The size, mine total and cells of `text`.
pub(super) fn read(text: &str, mines: Option<usize>) -> Result<(Size, usize, Vec<Cell>)> {
    let most_symbols = Board::MAX_CELLS + MOST_PROSE;
    if text.len() > most_symbols && text.chars().filter(|&symbol| !is_separator(symbol)).nth(most_symbols).is_some() {
        bail!(InvalidArgument, "the text is too long: a Minesweeper board has 1 to {} cells", Board::MAX_CELLS);
    }
    let lines = (1..).zip(text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')));
    let lines: Vec<Line> = lines.map(|(number, text)| Line { number, text }).filter(|line| !line.is_filler()).collect();
    let (header, rows) = match find_header(&lines, mines.is_some()) {
        Some((index, header)) => (Some(header), rows_after_header(&lines[index..], header.0)?),
        None => (None, bare_rows(&lines)?),
    };
    let size = header.map_or_else(|| Size::new(usual_width(&rows), rows.len()), |(size, _)| size);
    check_size(size)?;

    let mut used = Vec::new();
    for symbol in rows.iter().flat_map(|row| row.symbols()).dedup().filter(|&symbol| is_known(symbol)) {
        if !used.contains(&symbol) {
            used.push(symbol);
        }
    }
    let format = Format::of(header.is_some(), rows.iter().any(|row| row.words().nth(1).is_some()), &used);
    let mut cells = Vec::with_capacity(size.area());
    for row in &rows {
        row.check_separators()?;
        let (start, line) = (cells.len(), row.number);
        for (column, symbol) in (1..).zip(row.symbols()) {
            cells.push(
                format
                    .read(symbol)
                    .ok_or_else(|| error!(Parse, "line {line}, cell {column}: {}", complaint(symbol)))?,
            );
        }
        if cells.len() - start != size.width {
            bail!(
                Parse,
                "line {line}: the row has {} cells, but the board is {} wide",
                cells.len() - start,
                size.width
            );
        }
    }
    let Some(mines) = mines.or(header.map(|(_, mines)| mines)) else {
        bail!(Parse, "the mine total is missing: start with a line like {size}x10, or give the total (--mines)");
    };
    Ok((size, mines, cells))
}

/// The header, which only a title may come before.
fn find_header(lines: &[Line], total_is_given: bool) -> Option<(usize, (Size, usize))> {
    let index = lines.iter().position(|line| line.header().is_some() || !is_title(*line))?;
    let (size, mines) = lines[index].header()?;
    // `1x2x1` is also a row of minesweepr's.
    let own_width = lines[index].symbols().count();
    let is_row = || {
        let next = lines.get(index + 1).map_or(own_width, |line| line.symbols().count());
        next == own_width && size != Size::new(own_width, lines.len() - index - 1)
    };
    (!total_is_given || !is_row()).then_some((index, (size, mines)))
}

fn is_title(line: Line) -> bool {
    line.symbols().any(|symbol| !is_known(symbol)) || line.symbols().all(char::is_alphabetic)
}

/// `lines` starts with the header. Remarks may follow the rows, as Hill's Java solver writes some.
fn rows_after_header<'a>(lines: &[Line<'a>], size: Size) -> Result<Vec<Line<'a>>> {
    check_size(size)?;
    let rows: Vec<Line> = lines[1..].iter().copied().skip_while(|line| line.is_prose(size.width)).collect();
    if rows.len() < size.height {
        bail!(Parse, "line {}: the header says {size}, but {} rows follow", lines[0].number, rows.len());
    }
    let is_row = |line: &&Line| line.symbols().count() == size.width && line.symbols().all(is_known);
    if let Some(extra) = rows.get(size.height).filter(is_row) {
        bail!(Parse, "line {}: one row too many, as the header says {size}", extra.number);
    }
    Ok(rows[..size.height].to_vec())
}

/// The rows of a text without a header.
fn bare_rows<'a>(lines: &[Line<'a>]) -> Result<Vec<Line<'a>>> {
    let width = usual_width(lines);
    let is_row = |line: &Line| !line.is_prose(width);
    let (Some(first), Some(last)) = (lines.iter().position(is_row), lines.iter().rposition(is_row)) else {
        bail!(Parse, "the text holds no grid: write a line like 9x9x10, then rows of 0 to 8, H (covered) and F (flag)");
    };
    Ok(match lines[first..=last] {
        // minesweepr ends a row at any white space.
        [line] if line.text.contains('x') && line.words().all(|word| word.chars().nth(1).is_some()) => {
            line.words().map(|text| Line { text, ..line }).collect()
        }
        ref rows => rows.to_vec(),
    })
}

/// The most common length of the lines that hold only symbols, so that the odd row gets the blame.
fn usual_width(lines: &[Line]) -> usize {
    let widths = lines.iter().map(|line| (line.symbols().all(is_known), line.symbols().count())).counts();
    widths.into_iter().max_by_key(|&((clean, width), count)| (clean, count, width)).map_or(0, |((_, width), _)| width)
}
