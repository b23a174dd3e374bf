//! What each symbol of a grid means.
//!
//! A *plain* symbol means the same wherever it stands. Tools disagree about the *disputed* ones, so each of those is
//! read only if the format, the caller or the grid's other symbols leave no doubt.

use smallvec::SmallVec;

use super::line::{Line, single_character};
use super::options::{Format, ReadOptions, Symbols};
use crate::Result;
use crate::mines::board::{Board, Cell};

/// The disputed symbols, with their meanings.
const DISPUTED: [(&str, &str); 7] = [
    (".·", "a zero in minesweepr and a covered cell elsewhere"),
    ("_-", "a zero to some and a covered cell to others"),
    ("xX", "a covered cell in minesweepr and a mine elsewhere"),
    ("*", "a mine in minesweepr and a covered cell elsewhere"),
    ("Oo", "a flag in JSMinesweeper and a zero elsewhere"),
    ("Ii", "a known mine in JSMinesweeper and a one elsewhere"),
    ("9", "a mine to some and a covered cell to others"),
];
/// The disputed symbols that may stand for a covered cell, with their variants.
const MAYBE_COVERED: [&str; 4] = [".·", "xX", "_", "-"];
/// A square is a covered cell. In a grid with no zero and another symbol for a covered cell, it may be the zero.
const SQUARES: [char; 5] = ['⬜', '⬛', '□', '■', '█'];

const fn plain(character: char) -> Option<Cell> {
    match character {
        '0'..='8' => Some(Cell::Revealed(character as u8 - b'0')),
        '０'..='８' => Some(Cell::Revealed((character as u32 - '０' as u32) as u8)),
        // Hill's Java solver writes `m` for a mine that the player has not found. Reading it so would be cheating.
        'H' | 'h' | 'm' | 'U' | 'u' | '?' | '#' | '■' | '□' | '█' | '⬜' | '⬛' | '❓' => Some(Cell::Covered),
        'F' | 'f' | 'M' | '!' | '⚑' | '⚐' | '🚩' | '💣' => Some(Cell::Flag),
        _ => None,
    }
}

/// The meaning of a plain symbol that is one byte of UTF-8.
#[inline]
pub(super) fn plain_byte(byte: u8) -> Option<Cell> {
    static CELLS: [Option<Cell>; 256] = {
        let (mut cells, mut byte) = ([None; 256], 0u8);
        while byte.is_ascii() {
            cells[byte as usize] = plain(byte as char);
            byte += 1;
        }
        cells
    };
    CELLS[usize::from(byte)]
}

fn dispute(character: char) -> Option<&'static str> {
    DISPUTED
        .iter()
        .find(|(symbols, _)| symbols.chars().any(|symbol| symbol == character))
        .map(|(_, meanings)| *meanings)
}

/// Whether `character` is a plain or a disputed symbol.
#[inline]
pub(super) fn is_usual(character: char) -> bool {
    plain(character).is_some() || dispute(character).is_some()
}

/// The distinct usual symbols of some rows, apart from those that the caller has named.
#[derive(Default)]
struct UsedSymbols(SmallVec<[char; 16]>);

impl UsedSymbols {
    fn of<'a>(rows: impl Iterator<Item = Line<'a>>) -> Self {
        let (mut used, mut seen_ascii) = (Self::default(), 0u128);
        for row in rows {
            let mut add = |character: char| {
                let bit = 1u128.checked_shl(character.into()).unwrap_or(0);
                if seen_ascii & bit == 0 && is_usual(character) && !used.0.contains(&character) {
                    used.0.push(character);
                }
                seen_ascii |= bit;
            };
            if row.named.is_empty() {
                row.text.chars().for_each(add);
            } else {
                let unnamed = row.symbols().filter(|symbol| row.named.meaning(symbol).is_none());
                unnamed.filter_map(single_character).for_each(&mut add);
            }
        }
        used
    }

    fn has_any(&self, characters: &str) -> bool {
        characters.chars().any(|character| self.0.contains(&character))
    }

    fn has_plain(&self, meaning: Cell) -> bool {
        self.0.iter().any(|&character| plain(character) == Some(meaning))
    }
}

/// The meanings of the symbols of one grid.
pub(super) struct Alphabet<'a> {
    named: &'a Symbols,
    format: Format,
    used: UsedSymbols,
    /// Whether the grid has a sure symbol for a zero, so that no disputed symbol is one.
    has_zero: bool,
    /// Whether the grid has just one symbol that could be a covered cell, and that symbol is disputed.
    has_one_candidate: bool,
}

impl<'a> Alphabet<'a> {
    pub fn of(mut rows: impl Iterator<Item = Line<'a>> + Clone, has_header: bool, options: &'a ReadOptions) -> Self {
        let (used, named) = (UsedSymbols::of(rows.clone()), &options.symbols);
        let only_minesweepr = used.0.iter().all(|character| matches!(character, '0'..='8' | '.' | '*' | 'x' | 'X'));
        let format = options.format.unwrap_or_else(|| match (has_header, used.has_any("xX")) {
            (false, true) if only_minesweepr && named.is_empty() => Format::Minesweepr,
            (true, false) if !rows.any(Line::has_separators) => Format::Mine,
            _ => Format::Grid,
        });
        let has = |meaning| used.has_plain(meaning) || named.has(meaning);
        let candidates = MAYBE_COVERED.iter().filter(|symbols| used.has_any(symbols)).count();
        let (has_zero, has_one_candidate) = (has(Cell::Revealed(0)), !has(Cell::Covered) && candidates == 1);
        Self { named, format, used, has_zero, has_one_candidate }
    }

    /// The meaning of `symbol`, if there is no doubt of it.
    pub fn read(&self, symbol: &str) -> Option<Cell> {
        self.named.meaning(symbol).or_else(|| self.read_character(single_character(symbol)?))
    }

    fn read_character(&self, character: char) -> Option<Cell> {
        match (self.format, character) {
            (Format::Minesweepr, 'x' | 'X') => Some(Cell::Covered),
            (Format::Minesweepr, '.') => Some(Cell::Revealed(0)),
            (Format::Minesweepr, '*') | (Format::Mine, 'I') => Some(Cell::Mine),
            (Format::Minesweepr, _) => plain(character).filter(|_| character.is_ascii_digit()),
            (Format::Mine, 'O') => Some(Cell::Flag),
            (_, '.' | '·') if self.has_zero => Some(Cell::Covered),
            (_, '_' | '-') if self.has_zero && self.has_one_candidate => Some(Cell::Covered),
            (Format::Grid, 'x' | 'X') if self.has_one_candidate => Some(Cell::Covered),
            _ if self.may_be_the_zero(character) => None,
            _ => plain(character),
        }
    }

    fn may_be_the_zero(&self, character: char) -> bool {
        let is_rival = |&other: &char| other != character && plain(other) == Some(Cell::Covered);
        !self.has_zero
            && SQUARES.contains(&character)
            && (self.used.0.iter().any(is_rival) || self.named.has(Cell::Covered))
    }

    /// Why `character` cannot be read, and the remedy.
    pub fn complaint(&self, character: char) -> String {
        let cause = match dispute(character) {
            Some(meanings) => format!("is ambiguous ({meanings})"),
            None if self.may_be_the_zero(character) => {
                "may be the zero, as the grid has no 0 and two symbols for a covered cell".into()
            }
            None => "is not a known symbol in this format".into(),
        };
        if character.is_control() {
            return format!("{character:?} is a control character: save the position as plain text");
        }
        format!(
            "{character:?} {cause}: name it with the option `symbols`, like '{character}=covered', \
             '{character}=flag' or '{character}=0'"
        )
    }

    /// Refuses the `board` that was read from `rows` with no header and no named format, if it has another reading.
    pub fn check_guesses(&self, rows: impl Iterator<Item = Line<'a>> + Clone, board: &Board) -> Result<()> {
        if self.format == Format::Minesweepr && self.used.has_any("0") && self.used.has_any(".") {
            // Games open all neighbours of a zero, so here the dots are more likely covered, and each x a mine.
            if let Some(row) = zero_beside_covered_cell(board).and_then(|y| rows.clone().nth(y)) {
                return Err(row.error(
                    "'.' may be a zero or a covered cell: set the option `format` to minesweepr, or `symbols` to \
                     '.=covered,x=flag'",
                ));
            }
        }
        Ok(())
    }

    /// Refuses the row at `index` if it may be a word. The `remedy` is for the case that it is a row.
    pub fn check_not_a_word(
        &self,
        rows: impl Iterator<Item = Line<'a>> + Clone,
        index: usize,
        remedy: &str,
    ) -> Result<()> {
        let others = rows.clone().enumerate().filter(|&(other, _)| other != index).map(|(_, row)| row);
        match rows.clone().nth(index).filter(|&row| others.clone().next().is_some() && self.may_be_prose(row, others)) {
            Some(row) => Err(row.error(format_args!(
                "this may be a row or a title, since it has its own symbol for a covered cell: remove it, or {remedy} \
                 if it is a row"
            ))),
            None => Ok(()),
        }
    }

    /// Whether the first or last `row` may be a word like `Hmm`: it has no number, and one of several symbols for a
    /// covered cell stands in none of the `others`.
    fn may_be_prose(&self, row: Line<'a>, others: impl Iterator<Item = Line<'a>>) -> bool {
        let is_covered = |&&character: &&char| self.read_character(character) == Some(Cell::Covered);
        let covered: SmallVec<[char; 4]> = self.used.0.iter().filter(is_covered).copied().collect();
        // Players use a dot for any covered cell, and a question mark for one that they are thinking about.
        if row.has_digit() || covered.len() < 2 || covered.iter().all(|character| matches!(character, '.' | '?')) {
            return false;
        }
        let elsewhere = UsedSymbols::of(others);
        covered.iter().any(|character| !elsewhere.0.contains(character) && row.text.contains(*character))
    }
}

/// The row of a zero that has a neighbour that is not revealed.
fn zero_beside_covered_cell(board: &Board) -> Option<usize> {
    let is_covered = |place| !matches!(board.get(place), Some(Cell::Revealed(_)));
    let mut zeros = board.places().filter(|&place| board.get(place) == Some(Cell::Revealed(0)));
    zeros.find(|&zero| board.around(zero).any(is_covered)).map(|(_, y)| y)
}
