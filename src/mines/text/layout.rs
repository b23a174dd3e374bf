//! Reads a grid that shows every mine.

use super::ReadOptions;
use crate::Result;
use crate::error::bail;
use crate::mines::board::{Board, Cell};

/// What layouts write for a mine, and for a safe cell whose number they do not give.
const MINES: [&str; 6] = ["m", "M", "*", "x", "X", "💣"];
const SAFE_CELLS: [&str; 4] = [".", "·", "_", "-"];
/// JSMinesweeper writes this for a mine that a loss has shown. Elsewhere it is any covered cell.
const SHOWN_MINE: &str = "?";

/// The board of `text`, with a [`Cell::Mine`] for each mine. The symbols that `options` name keep their meanings.
pub(in crate::mines) fn read_layout(text: &str, options: &ReadOptions) -> Result<Board> {
    let mut options = options.clone();
    let name = |options: &mut ReadOptions, symbol, meaning| match options.symbols.meaning(symbol) {
        Some(_) => Ok(()),
        None => options.symbols.name(symbol, meaning),
    };
    MINES.iter().try_for_each(|symbol| name(&mut options, symbol, Cell::Mine))?;
    SAFE_CELLS.iter().try_for_each(|symbol| name(&mut options, symbol, Cell::Covered))?;
    name(&mut options, SHOWN_MINE, Cell::Flag)?;
    let mut board = Board::parse(text, options)?;
    // A total checks that the doubtful symbols are mines, and that none is missing.
    if board.mines().is_none() && (board.cells().contains(&Cell::Flag) || !board.cells().contains(&Cell::Mine)) {
        let remedy = "name other symbols with the option `symbols`";
        bail!(Parse, "a layout with no mine total needs * or m on each mine, and no flag or ?: {remedy}");
    }
    board.trust_flags();
    Ok(board)
}
