//! One line of a position's text: its symbols, and whether it is a header, a row or prose.

use itertools::Itertools;

use super::symbols::{is_known, plain_byte};
use crate::error::{bail, quoted};
use crate::remark::has_remark_beside;
use crate::{Result, Size};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

/// What stands between the numbers of a header.
const BY: [char; 4] = ['x', 'X', '×', '/'];

fn is_delimiter(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '|' | '\t')
}

/// Spreadsheets add quotes, and emoji come with a variation selector.
fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '"' | '\u{feff}' | '\u{fe0f}')
}

pub(super) fn is_separator(symbol: char) -> bool {
    is_delimiter(symbol) || is_padding(symbol)
}

impl<'a> Line<'a> {
    /// The lines of `text` that say something, whichever way they end.
    pub fn all(text: &'a str) -> Vec<Self> {
        let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
        (1..).zip(lines).map(|(number, text)| Self { number, text }).filter(|line| !line.is_filler()).collect()
    }

    pub fn symbols(self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&symbol| !is_separator(symbol))
    }

    pub fn words(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    pub fn has_separators(self) -> bool {
        self.words().nth(1).is_some()
    }

    /// Whether each byte is a cell in any format. Programs write such rows, and they are quick to read.
    pub fn is_plain(self) -> bool {
        self.text.bytes().all(|byte| plain_byte(byte).is_some())
    }

    /// Whether all its symbols are known, and how many there are.
    pub fn shape(self) -> (bool, usize) {
        if self.is_plain() { (true, self.text.len()) } else { (self.symbols().all(is_known), self.symbols().count()) }
    }

    /// Whether this could stand before a header.
    pub fn may_be_title(self) -> bool {
        self.symbols().any(|symbol| !is_known(symbol)) || self.symbols().all(char::is_alphabetic)
    }

    /// Whether this is blank, or the fence of a Markdown code block.
    fn is_filler(self) -> bool {
        self.symbols().next().is_none() || self.text.trim_start_matches(is_padding).starts_with("```")
    }

    /// Whether this is a title or a remark. A damaged row must not pass for one, or it would vanish unnoticed.
    pub fn is_prose(self, width: usize) -> bool {
        if self.is_plain() || self.has_separate_cells(width) || self.is_row_with_remark(width) {
            return false;
        }
        let foreign = || self.symbols().filter(|&symbol| !is_known(symbol));
        let (len, foreign_len) = (self.symbols().count(), foreign().count());
        // One foreign symbol, however often it stands, is more likely somebody's sign for a cell.
        let is_varied = !foreign().all_equal();
        if len == width {
            is_varied && 2 * foreign_len >= len && !self.symbols().any(|symbol| symbol.is_ascii_digit())
        } else {
            foreign_len == len || is_varied && 4 * foreign_len >= len
        }
    }

    pub fn is_row_with_remark(self, width: usize) -> bool {
        has_remark_beside(self.words(), width, is_known)
    }

    /// Whether this is `A B C ...` above rows that are wider, since they begin with their numbers.
    pub fn labels_columns(self, width: usize) -> bool {
        let labels = self.symbols().count();
        let is_alphabet = self.symbols().zip('a'..).all(|(symbol, letter)| symbol.eq_ignore_ascii_case(&letter));
        is_alphabet && (2..width).contains(&labels)
    }

    /// Whether this gives `size`, in a form that is not a header's.
    pub fn mentions(self, size: Size) -> bool {
        let words = self.text.split(|symbol| is_separator(symbol) || BY.contains(&symbol));
        let numbers: Option<Vec<usize>> = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
        matches!(numbers.as_deref(), Some(&[a, b] | &[a, b, _]) if [Size::new(a, b), Size::new(b, a)].contains(&size))
    }

    /// Whether a spreadsheet's row begins or ends with a blank cell. Bars at the ends are a frame.
    pub fn has_blank_margin(self) -> bool {
        let delimiters = |text: &str| text.matches([',', ';', '\t']).count();
        let inner = self.text.trim_matches(is_separator);
        let has_fields = || delimiters(inner) > 0 || inner.chars().nth(1).is_none();
        inner.len() < self.text.len() && delimiters(inner) < delimiters(self.text) && has_fields()
    }

    /// Whether most words are single symbols, or delimiters make `width` fields.
    fn has_separate_cells(self, width: usize) -> bool {
        let words = self.words().count();
        let lone_symbols = self.words().filter(|word| word.chars().exactly_one().is_ok_and(is_known)).count();
        2 * lone_symbols > words || self.text.contains(is_delimiter) && words == width
    }

    pub fn header(self) -> Option<(Size, usize)> {
        size_and_mines(self.text.trim_matches(is_separator))
    }

    /// Checks that separators, if there are any, have exactly one symbol between them.
    pub fn check_separators(self) -> Result<()> {
        let Self { number, text } = self;
        if !self.has_separators() {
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
pub(crate) fn size_and_mines(text: &str) -> Option<(Size, usize)> {
    let (width, height, mines) = text.split(BY).map(|part| part.trim().parse().ok()).collect_tuple()?;
    Some((Size::new(width?, height?), mines?))
}
