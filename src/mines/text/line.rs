//! The lines of a position's text: how one splits into symbols, and whether it is a header, a row or prose.
//!
//! A *symbol* is the text of one cell. A *delimiter* is a comma, semicolon, bar or tab. *Padding* is white space or a
//! quote. Both are *separators*, and what stands between separators is a *word*. *Prose* is a title or a remark.

use std::fmt::Display;

use itertools::{Either, Itertools};

use super::alphabet::{is_usual, plain_byte};
use super::options::Symbols;
use crate::error::error;
use crate::{Error, Result, Size};

/// These may stand between the numbers of a header.
const TIMES_SIGNS: [char; 4] = ['x', 'X', '×', '/'];

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | '\t') || is_bar(character)
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\u{feff}')
}

pub(super) fn is_separator(character: char) -> bool {
    is_delimiter(character) || is_padding(character)
}

/// Whether this only changes the look of the character before it: a variation selector, or the frame of a keycap.
fn is_modifier(character: char) -> bool {
    matches!(character, '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}')
}

/// The characters of `text` without their modifiers.
pub(super) fn visible(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&character| !is_modifier(character))
}

/// The characters of `text` that are not separators or modifiers.
pub(super) fn characters(text: &str) -> impl Iterator<Item = char> + Clone {
    visible(text).filter(|&character| !is_separator(character))
}

pub(super) fn single_character(symbol: &str) -> Option<char> {
    symbol.chars().exactly_one().ok()
}

/// What stands between a bar at each end of `line`.
fn inside_frame(line: &str) -> Option<&str> {
    line.trim_matches(is_padding).strip_prefix(is_bar)?.strip_suffix(is_bar)
}

/// Reads `WxHxM`.
pub(crate) fn size_and_mines(text: &str) -> Option<(Size, usize)> {
    let (width, height, mines) = text.split(TIMES_SIGNS).map(|part| part.trim().parse().ok()).collect_tuple()?;
    Some((Size::new(width?, height?), mines?))
}

/// The lines of a text, whichever way they end.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: Option<&'a str>,
    /// The number of the last line that was returned.
    number: usize,
    named: &'a Symbols,
    /// Whether white space ends a line, without changing the line number.
    splits_words: bool,
    is_framed: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, named: &'a Symbols) -> Self {
        let is_framed = text.contains('|') && text.split(['\n', '\r']).any(|line| inside_frame(line).is_some());
        Self { rest: Some(text), number: 0, named, splits_words: false, is_framed }
    }

    /// Each word of `line` as a line of its own.
    pub fn words_of(line: Line<'a>) -> Self {
        Self { rest: Some(line.text), number: line.number, named: line.named, splits_words: true, is_framed: false }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let rest = self.rest?;
        let text;
        if self.splits_words {
            (text, self.rest) =
                rest.split_once(char::is_whitespace).map_or((rest, None), |(word, rest)| (word, Some(rest)));
        } else {
            let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
            text = &rest[..end.unwrap_or(rest.len())];
            self.rest = end.map(|end| rest[end..].strip_prefix("\r\n").unwrap_or(&rest[end + 1..]));
            self.number += 1;
        }
        Some(Line { number: self.number, text, named: self.named, is_framed: self.is_framed })
    }
}

/// The first line of `.mine` text.
#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub line: Line<'a>,
    pub size: Size,
    pub mines: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Lines count from 1.
    pub number: usize,
    pub text: &'a str,
    pub named: &'a Symbols,
    /// Whether some line of the text stands between bars. Without one, `+--+` may be a row of somebody's symbols.
    pub is_framed: bool,
}

impl<'a> Line<'a> {
    /// A refusal of this line.
    pub fn error(self, cause: impl Display) -> Error {
        error!(Parse, "{cause}").at_line(self.number)
    }

    pub fn characters(self) -> impl Iterator<Item = char> + Clone {
        characters(self.text)
    }

    pub fn words(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.text.split(is_separator).map(|word| word.trim_matches(is_modifier)).filter(|word| !word.is_empty())
    }

    pub fn has_separators(self) -> bool {
        self.words().nth(1).is_some()
    }

    pub fn has_delimiter(self) -> bool {
        self.text.contains(is_delimiter)
    }

    /// The symbols of this line as a row: its words if it has several, and else its characters. If an empty cell has a
    /// meaning, they are its fields between delimiters, or else all its characters, spaces included.
    pub fn symbols(self) -> impl Iterator<Item = &'a str> {
        let trim = |symbol: &'a str| symbol.trim_matches(|character| is_padding(character) || is_modifier(character));
        let each_character = move |text: &'a str| {
            let kept = text.char_indices().filter(|&(_, character)| !is_modifier(character) && character != '\u{feff}');
            Either::Right(kept.map(move |(start, character)| trim(&text[start..start + character.len_utf8()])))
        };
        if self.named.has_blank() {
            let inside = inside_frame(self.text).unwrap_or(self.text);
            if inside.contains(is_delimiter) {
                return Either::Left(Either::Left(inside.split(is_delimiter).map(trim)));
            }
            return each_character(inside);
        }
        match self.words().exactly_one() {
            Ok(word) if self.named.meaning(word).is_none() => each_character(word),
            _ => Either::Left(Either::Right(self.words())),
        }
    }

    /// Whether each byte is a cell in all formats but minesweepr's. Programs write such rows, and they are quick to
    /// read.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.named.is_empty() && self.text.bytes().all(|byte| plain_byte(byte).is_some())
    }

    /// Whether `character` is a named symbol, or one that some format uses.
    fn is_known(self, character: char) -> bool {
        is_usual(character) || self.named.meaning(character.encode_utf8(&mut [0; 4])).is_some()
    }

    fn is_known_symbol(self, symbol: &str) -> bool {
        single_character(symbol).is_some_and(is_usual) || self.named.meaning(symbol).is_some()
    }

    /// How many cells the line has, if it holds nothing but known symbols.
    pub fn width_as_row(self) -> Option<usize> {
        if self.is_plain() {
            return Some(self.text.len());
        }
        self.symbols().try_fold(0, |width, symbol| self.is_known_symbol(symbol).then_some(width + 1))
    }

    /// Whether the line has no cell: it holds only separators, the fence of a Markdown code block, or a rule.
    pub fn is_empty(self) -> bool {
        if self.named.has_blank() && !self.text.is_empty() && self.characters().next().is_none() {
            return false;
        }
        self.characters().next().is_none()
            || self.text.trim_start_matches(is_padding).starts_with("```")
            || self.is_table_rule()
            || self.is_frame_rule()
    }

    /// Whether this is a horizontal line of a frame, like `+-+-+` or `┌─┬─┐`.
    pub fn is_frame_rule(self) -> bool {
        let rule = self.text.trim_matches(is_padding);
        if let Some(inside) = rule.strip_prefix('+').and_then(|rule| rule.strip_suffix('+')) {
            let is_drawn = inside.starts_with(['-', '=']) && inside.bytes().all(|byte| b"+-=".contains(&byte));
            return is_drawn && self.is_framed && !self.is_known('+');
        }
        let is_box_drawing = |character| matches!(character, '─'..='╰') && !self.is_known(character);
        !rule.is_ascii() && self.characters().next().is_some() && self.characters().all(is_box_drawing)
    }

    /// Whether this is `|---|---|`, which stands below the first row of a Markdown table.
    pub fn is_table_rule(self) -> bool {
        self.characters().all(|character| matches!(character, '-' | ':'))
            && self.text.contains('|')
            && self.has_separators()
            && self.words().all(|word| word.len() >= 3)
    }

    /// Whether this could stand before a header without being a row of another board.
    pub fn may_be_title(self) -> bool {
        self.characters().any(|character| !self.is_known(character)) || !self.has_digit()
    }

    pub fn has_digit(self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_digit())
    }

    /// Whether this is prose beside rows of `width` cells. A damaged row must not pass for prose, or it would vanish.
    pub fn is_prose(self, width: usize) -> bool {
        if self.is_fifty_fifty() {
            return true;
        }
        if self.width_as_row().is_some() || self.has_separate_cells(width) || self.is_row_with_remark(width) {
            return false;
        }
        let foreign = || self.characters().filter(|&character| !self.is_known(character));
        let (len, foreign_len) = (self.characters().count(), foreign().count());
        // One or two foreign characters, however often they stand, may be somebody's symbols for cells.
        if len == width {
            let letters = foreign().filter(|character| character.is_alphabetic());
            letters.unique().nth(2).is_some() && 2 * foreign_len >= len && !self.has_digit()
        } else {
            foreign_len == len || !foreign().all_equal() && 4 * foreign_len >= len
        }
    }

    /// Whether this is the players' name for a forced guess. It is no row, since a 5 cannot stand beside a 0.
    fn is_fifty_fifty(self) -> bool {
        let rest = self.text.trim_matches(is_padding).strip_prefix("50");
        rest.is_some_and(|rest| matches!(rest.trim_end_matches(['?', '!', '.']), "/50" | "-50" | ":50"))
    }

    /// Whether `width` cells begin or end the line, beside words that are not cells.
    pub fn is_row_with_remark(self, width: usize) -> bool {
        let is_cells = |word: &&str| word.chars().all(|character| self.is_known(character));
        if self.width_as_row().is_some() || self.words().all(|word| is_cells(&word)) {
            return false;
        }
        let begins_with_row = |words: &mut dyn Iterator<Item = &'a str>| {
            let mut cells = 0;
            words.take_while(is_cells).any(|word| {
                cells += word.chars().count();
                cells == width
            })
        };
        // A title may well end in a number.
        let ends_in_number = self.words().next_back().is_some_and(|word| word.len() > 1 && word.parse::<u32>().is_ok());
        begins_with_row(&mut self.words()) || !ends_in_number && begins_with_row(&mut self.words().rev())
    }

    /// Whether most words are symbols, or delimiters make `width` words.
    fn has_separate_cells(self, width: usize) -> bool {
        let words = self.words().count();
        2 * self.words().filter(|word| self.is_known_symbol(word)).count() > words
            || self.has_delimiter() && words == width
    }

    /// Whether this is `A B C ...` above rows that are wider, since they begin with their numbers.
    pub fn labels_columns(self, width: usize) -> bool {
        let is_alphabet = self.characters().zip('a'..).all(|(label, letter)| label.eq_ignore_ascii_case(&letter));
        is_alphabet && (2..width).contains(&self.characters().count())
    }

    /// Whether this gives `size`, in a form that is not a header's.
    pub fn mentions(self, size: Size) -> bool {
        let words = self.text.split(|character| is_separator(character) || TIMES_SIGNS.contains(&character));
        let numbers: Option<Vec<usize>> =
            words.filter(|word| !word.is_empty()).take(4).map(|word| word.parse().ok()).collect();
        matches!(numbers.as_deref(), Some(&[a, b] | &[a, b, _]) if [Size::new(a, b), Size::new(b, a)].contains(&size))
    }

    /// Reads `WxHxM`, or `WxH` for a board with no mine total.
    pub fn header(self) -> Option<Header<'a>> {
        let text = self.text.trim_matches(is_separator);
        let without_total = || {
            let (width, height) = text.split_once(['x', 'X', '×'])?;
            Some((Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?), None))
        };
        let (size, mines) = size_and_mines(text).map(|(size, mines)| (size, Some(mines))).or_else(without_total)?;
        Some(Header { line: self, size, mines })
    }

    /// Whether the row begins or ends with an empty cell. One bar at each end is a frame, and no cell.
    pub fn has_empty_outer_cell(self) -> bool {
        let frame = inside_frame(self.text);
        let inside = frame.unwrap_or(self.text);
        let cells = inside.trim_matches(is_separator);
        if cells.len() == inside.len() {
            return false;
        }
        let before = &inside[..inside.len() - inside.trim_start_matches(is_separator).len()];
        let after = &inside[before.len() + cells.len()..];
        let has_fields = cells.contains(is_delimiter) || visible(cells).nth(1).is_none();
        if has_fields && (before.contains(is_delimiter) || after.contains(is_delimiter)) {
            return true;
        }
        // Spaces just inside a frame are cells, unless there is one on each side.
        frame.is_some() && !has_fields && (before, after) != (" ", " ")
    }

    /// Refuses an empty cell between two others, unless it has a meaning.
    pub fn check_empty_cells(self) -> Result<()> {
        let mut fields = self.text.trim_matches(is_separator).split(is_delimiter);
        match fields.position(|field| field.chars().all(is_padding)).filter(|_| !self.named.has_blank()) {
            Some(column) => Err(self.error(format_args!("cell {} is empty: {NAME_THE_BLANK}", column + 1))),
            None => Ok(()),
        }
    }
}

/// The remedy for an empty cell.
pub(super) const NAME_THE_BLANK: &str = "say what that means, with blank=0 or blank=covered in the option `symbols`";
