//! Lists of cells in a text report.

use std::fmt::{self, Display, Formatter, Write};

use boardcount::Coordinates;
use boardcount::mines::Finding;

/// Lists and grids keep within this many columns, unless the terminal has more.
pub const COLUMNS: usize = 80;

/// Writes `title` and `cells` on as many lines as they need, or nothing if there is no cell.
pub fn write_cells(f: &mut Formatter<'_>, title: &str, cells: impl Iterator<Item = Coordinates>) -> fmt::Result {
    let mut cells = cells.peekable();
    if cells.peek().is_none() {
        return Ok(());
    }
    let mut lines = WrappedLines { f, line: format!("{title}:") };
    cells.try_for_each(|(x, y)| write!(lines, " ({x},{y})"))?;
    lines.finish()
}

/// Writes `sentence` on as many lines as it needs.
pub fn write_wrapped(f: &mut Formatter<'_>, sentence: impl Display) -> fmt::Result {
    let mut lines = WrappedLines { f, line: String::new() };
    write!(lines, "{sentence}")?;
    lines.finish()
}

/// Breaks a text at spaces while it is written, and indents each line but the first.
struct WrappedLines<'a, 'b> {
    f: &'a mut Formatter<'b>,
    line: String,
}

impl WrappedLines<'_, '_> {
    /// The space at which a line that is too long ends: the last that fits, or else the one after a very long word.
    fn line_break(&self) -> Option<usize> {
        let line = self.line.as_bytes();
        if line.len() <= COLUMNS {
            return None;
        }
        (2..=COLUMNS).rev().chain(COLUMNS + 1..line.len()).find(|&index| line[index] == b' ')
    }

    fn finish(self) -> fmt::Result {
        writeln!(self.f, "{}", self.line)
    }
}

impl Write for WrappedLines<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.line.push_str(text);
        while let Some(space) = self.line_break() {
            writeln!(self.f, "{}", &self.line[..space])?;
            self.line.replace_range(..space, " ");
        }
        Ok(())
    }
}

pub const WRONG_FLAGS: &str = "Wrong flags, on safe cells";

/// Lists the flags that are wrong or unproven, as `find` gives them.
pub fn write_flag_warnings<I>(f: &mut Formatter<'_>, find: impl Fn(Finding) -> I) -> fmt::Result
where
    I: Iterator<Item = Coordinates>,
{
    write_cells(f, WRONG_FLAGS, find(Finding::WrongFlag))?;
    write_cells(f, "Unproven flags, counted as covered", find(Finding::UnprovenFlag))
}
