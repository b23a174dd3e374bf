//! What each symbol of a grid means. Tools disagree about some, so the format has a say.

use crate::mines::board::Cell;

/// Who wrote a grid, as far as it shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// A header and unbroken rows, as Hill's two solvers write.
    Mine,
    /// No header, `x` for covered, and no symbols but minesweepr's.
    Minesweepr,
    /// Anything else. `lone_x` says that nothing but `x` could stand for a covered cell.
    Typed { lone_x: bool },
}

/// Symbols that tools disagree about, with their meanings.
const DISPUTED: [(&str, &str); 7] = [
    (".·", "a zero in minesweepr and a covered cell elsewhere"),
    ("_-", "a zero to some and a covered cell to others"),
    ("xX", "a covered cell in minesweepr and a mine elsewhere"),
    ("*", "a mine in minesweepr and a covered cell elsewhere"),
    ("Oo", "a flag in JSMinesweeper and a zero elsewhere"),
    ("Ii", "a known mine in JSMinesweeper and a one elsewhere"),
    ("9", "a mine to some and a covered cell to others"),
];

impl Format {
    /// The format of a grid with these `symbols`.
    pub fn of(has_header: bool, has_separators: bool, symbols: impl Iterator<Item = char>) -> Self {
        let mut used = Vec::new();
        for symbol in symbols {
            if !used.contains(&symbol) && is_known(symbol) {
                used.push(symbol);
            }
        }
        let has_x = used.iter().any(|symbol| matches!(symbol, 'x' | 'X'));
        let minesweepr = used.iter().all(|symbol| matches!(symbol, '0'..='8' | '.' | '*' | 'x' | 'X'));
        match (has_header, has_x) {
            (false, true) if minesweepr => Self::Minesweepr,
            (true, false) if !has_separators => Self::Mine,
            _ => Self::Typed { lone_x: used.iter().all(|&symbol| plain(symbol) != Some(Cell::Covered)) },
        }
    }

    pub fn read(self, symbol: char) -> Option<Cell> {
        plain(symbol).or(match (self, symbol) {
            (Self::Minesweepr | Self::Typed { lone_x: true }, 'x' | 'X') => Some(Cell::Covered),
            (Self::Minesweepr, '.') => Some(Cell::Revealed(0)),
            (Self::Minesweepr, '*') | (Self::Mine, 'I') => Some(Cell::Mine),
            (Self::Mine, 'O') => Some(Cell::Flag),
            _ => None,
        })
    }
}

/// The symbols that are safe to read in any grid.
const fn plain(symbol: char) -> Option<Cell> {
    match symbol {
        '0'..='8' => Some(Cell::Revealed(symbol as u8 - b'0')),
        // Hill's Java solver writes `m` for a mine that the player has not found. Reading it so would be cheating.
        'H' | 'h' | 'm' | 'U' | 'u' | '?' | '#' | '■' | '□' | '█' | '⬜' | '⬛' => Some(Cell::Covered),
        'F' | 'f' | 'M' | '!' | '⚑' | '⚐' | '🚩' => Some(Cell::Flag),
        _ => None,
    }
}

/// [`plain`] for a byte of UTF-8, by table.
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

fn dispute(symbol: char) -> Option<&'static str> {
    DISPUTED.iter().find(|(symbols, _)| symbols.contains(symbol)).map(|(_, meanings)| *meanings)
}

/// Whether any format has a use for `symbol`.
pub(super) fn is_known(symbol: char) -> bool {
    plain(symbol).is_some() || dispute(symbol).is_some()
}

/// Why `symbol` cannot be read.
pub(super) fn complaint(symbol: char) -> String {
    let cause = dispute(symbol).map_or("is not a known symbol".into(), |meanings| format!("is ambiguous ({meanings})"));
    format!("{symbol:?} {cause}: write 0 to 8, H for a covered cell or F for a flag")
}
