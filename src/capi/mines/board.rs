//! The position that a game or a bot keeps up to date.

use std::mem::MaybeUninit;

use crate::capi::boundary::{array, give, guard, guard_quick, required, write_array};
use crate::capi::reentry::copy_of;
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::error::bail;
use crate::mines::{Board, Cell};
use crate::{Control, Coordinates, Result, Size};

/// Minesweeper cell: not opened. The values 0 to 8 are revealed numbers.
pub const BOARDCOUNT_MINES_COVERED: u8 = 9;
/// Minesweeper cell: flagged. A flag is an opinion, and counts as covered.
pub const BOARDCOUNT_MINES_FLAG: u8 = 10;
/// Minesweeper cell: a mine taken on trust. It is part of the mine total.
pub const BOARDCOUNT_MINES_MINE: u8 = 11;

/// A Minesweeper position as the player sees it: the cells, and the mine total if that is known.
///
/// Cells are (x, y), from 0 at the top left. Arrays of cells go row by row. A layout places all mines on
/// covered cells so that every number is right; each answer is a count of layouts. Calls that count stop
/// after 30 seconds unless the control sets another time limit, and never approximate.
#[derive(Clone)]
pub struct boardcount_mines_board(pub(super) Board);

/// The place of a Minesweeper cell.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boardcount_mines_point {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl From<Coordinates> for boardcount_mines_point {
    fn from((x, y): Coordinates) -> Self {
        Self { x: x as u32, y: y as u32 }
    }
}

pub(super) fn place(x: u32, y: u32) -> Coordinates {
    (x as usize, y as usize)
}

/// Runs a long `job` on a board, or on a copy of it if a progress callback could change or free the board meanwhile.
///
/// # Safety
/// `board` is NULL or live.
pub(super) unsafe fn with_board<T>(
    board: *const boardcount_mines_board,
    control: &Control<'_>,
    job: impl FnOnce(&Board) -> Result<T>,
) -> Result<T> {
    if control.has_progress() {
        // SAFETY: the caller's promise.
        job(&unsafe { copy_of(board, "board") }?.0)
    } else {
        // SAFETY: the caller's promise, and none of the host's code runs during the job.
        job(&required(unsafe { board.as_ref() }, "board")?.0)
    }
}

fn code_of(cell: Cell) -> u8 {
    match cell {
        Cell::Revealed(number) => number,
        Cell::Covered => BOARDCOUNT_MINES_COVERED,
        Cell::Flag => BOARDCOUNT_MINES_FLAG,
        Cell::Mine => BOARDCOUNT_MINES_MINE,
    }
}

fn cell_of(value: u8) -> Result<Cell> {
    Ok(match value {
        0..=8 => Cell::Revealed(value),
        BOARDCOUNT_MINES_COVERED => Cell::Covered,
        BOARDCOUNT_MINES_FLAG => Cell::Flag,
        BOARDCOUNT_MINES_MINE => Cell::Mine,
        _ => bail!(InvalidArgument, "{value} is neither a number from 0 to 8 nor a BOARDCOUNT_MINES cell value"),
    })
}

/// Makes a board with every cell covered. It may have up to 4,000,000 cells.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_new(
    width: u32,
    height: u32,
    mines: u32,
    board: Option<&mut MaybeUninit<*mut boardcount_mines_board>>,
) -> boardcount_status {
    guard(|| {
        let output = required(board, "board")?;
        give(output, boardcount_mines_board(Board::new(Size::new(width as usize, height as usize), mines as usize)?));
        Ok(())
    })
}

/// Makes an independent copy.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_clone(
    board: Option<&boardcount_mines_board>,
    copy: Option<&mut MaybeUninit<*mut boardcount_mines_board>>,
) -> boardcount_status {
    guard(|| {
        give(required(copy, "copy")?, boardcount_mines_board(required(board, "board")?.0.clone()));
        Ok(())
    })
}

/// Whether two boards have the same size, cells and mine total.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_equals(
    board: Option<&boardcount_mines_board>,
    other: Option<&boardcount_mines_board>,
) -> bool {
    board.zip(other).is_some_and(|(board, other)| board.0 == other.0)
}

/// Frees a board.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_free(board: Option<Box<boardcount_mines_board>>) {
    drop(board);
}

/// The number of columns.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_width(board: Option<&boardcount_mines_board>) -> u32 {
    board.map_or(0, |board| board.0.size().width as u32)
}

/// The number of rows.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_height(board: Option<&boardcount_mines_board>) -> u32 {
    board.map_or(0, |board| board.0.size().height as u32)
}

/// The mine total, flagged mines included; 0 if the board has none.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_mines(board: Option<&boardcount_mines_board>) -> u32 {
    board.and_then(|board| board.0.mines()).map_or(0, |mines| mines.try_into().unwrap_or(u32::MAX))
}

/// Whether the board has a mine total. One that has none is for boardcount_mines_deduce.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_has_total(board: Option<&boardcount_mines_board>) -> bool {
    board.is_some_and(|board| board.0.mines().is_some())
}

/// Makes the mine total unknown.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_remove_total(board: Option<&mut boardcount_mines_board>) -> boardcount_status {
    guard(|| {
        required(board, "board")?.0.set_mines(None);
        Ok(())
    })
}

/// Changes the mine total.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_set_mines(
    board: Option<&mut boardcount_mines_board>,
    mines: u32,
) -> boardcount_status {
    guard(|| {
        required(board, "board")?.0.set_mines(mines as usize);
        Ok(())
    })
}

/// Reads a cell: 0 to 8, or a BOARDCOUNT_MINES cell value.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_get(
    board: Option<&boardcount_mines_board>,
    x: u32,
    y: u32,
    cell: Option<&mut MaybeUninit<u8>>,
) -> boardcount_status {
    guard_quick(|| {
        let (output, board) = (required(cell, "cell")?, &required(board, "board")?.0);
        output.write(code_of(board.cells()[board.index(place(x, y))?]));
        Ok(())
    })
}

/// Changes a cell to 0 to 8, or a BOARDCOUNT_MINES cell value.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_set(
    board: Option<&mut boardcount_mines_board>,
    x: u32,
    y: u32,
    cell: u8,
) -> boardcount_status {
    guard_quick(|| Ok(required(board, "board")?.0.set(place(x, y), cell_of(cell)?)?))
}

/// All cells, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_board_cells(
    board: Option<&boardcount_mines_board>,
    buffer: *mut u8,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard_quick(|| {
        let codes = required(board, "board")?.0.cells().iter().map(|cell| code_of(*cell));
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(codes, buffer, capacity, length) }
    })
}

/// Changes every cell. `count` must be the width times the height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_board_set_cells(
    board: Option<&mut boardcount_mines_board>,
    cells: *const u8,
    count: usize,
) -> boardcount_status {
    guard(|| {
        let board = &mut required(board, "board")?.0;
        // SAFETY: the caller's array has `count` cells.
        let cells = unsafe { array(cells, count, "cells") }?.iter().map(|&value| cell_of(value));
        *board = Board::from_cells(board.size(), board.mines(), cells.collect::<Result<_>>()?)?;
        Ok(())
    })
}

/// Turns every flag into a mine taken on trust.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_trust_flags(board: Option<&mut boardcount_mines_board>) -> boardcount_status {
    guard(|| {
        required(board, "board")?.0.trust_flags();
        Ok(())
    })
}

/// The position as .mine text.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_text(
    board: Option<&boardcount_mines_board>,
    text: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(text, "text")?, required(board, "board")?.0.to_string().into());
        Ok(())
    })
}

/// The position alone as an SVG picture.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_board_svg(
    board: Option<&boardcount_mines_board>,
    svg: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(svg, "svg")?, required(board, "board")?.0.svg().into());
        Ok(())
    })
}
