//! Advice, play and boards that need no guess.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::board::{boardcount_mines_board, boardcount_mines_point, place, with_board};
use super::cells::boardcount_mines_cells;
use crate::capi::boundary::{c_string, give, guard, required};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::status::boardcount_status;
use crate::error::bail;
use crate::mines::{self, Advice, Game, Ground, Start};
use crate::{Result, Size};

/// Ground of advice: the cell is safe.
pub const BOARDCOUNT_MINES_GROUND_SAFE: u32 = 0;
/// Ground of advice: the risk must be run sooner or later, and no move does better.
pub const BOARDCOUNT_MINES_GROUND_UNAVOIDABLE: u32 = 1;
/// Ground of advice: a search of all play found no better move.
pub const BOARDCOUNT_MINES_GROUND_EXHAUSTIVE: u32 = 2;
/// Ground of advice: the best estimate after looking ahead.
pub const BOARDCOUNT_MINES_GROUND_LOOKAHEAD: u32 = 3;
/// Ground of advice: the safest cell, as the position is too large to look ahead.
pub const BOARDCOUNT_MINES_GROUND_SAFEST: u32 = 4;

/// First click: it is no mine.
pub const BOARDCOUNT_MINES_START_SAFE: u32 = 0;
/// First click: it shows a zero.
pub const BOARDCOUNT_MINES_START_OPENING: u32 = 1;

/// The best move in a Minesweeper position.
pub struct boardcount_mines_advice {
    advice: Advice,
    reason: CString,
    safe_cells: boardcount_mines_cells,
}

impl From<Advice> for boardcount_mines_advice {
    fn from(mut advice: Advice) -> Self {
        let safe_cells = boardcount_mines_cells::plain(std::mem::take(&mut advice.safe_cells));
        Self { reason: c_string(&advice.reason), advice, safe_cells }
    }
}

/// The outcome of a series of Minesweeper games.
#[repr(C)]
pub struct boardcount_mines_record {
    /// The games played.
    pub games: u64,
    /// The games won.
    pub wins: u64,
    /// The low end of the win rate's 95% confidence interval.
    pub low: f64,
    /// Its high end.
    pub high: f64,
}

/// Finds all safe cells, or else the guess that best wins the game.
/// Fails with BOARDCOUNT_ILLEGAL if the position is impossible or the game is won.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_advise(
    board: *const boardcount_mines_board,
    control: *const boardcount_control,
    advice: Option<&mut MaybeUninit<*mut boardcount_mines_advice>>,
) -> boardcount_status {
    guard(|| {
        let output = required(advice, "advice")?;
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        give(output, unsafe { with_board(board, &control, |board| mines::advise(board, &control)) }?.into());
        Ok(())
    })
}

/// The cell to open.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_advice_cell(advice: Option<&boardcount_mines_advice>) -> boardcount_mines_point {
    advice.map_or((0, 0), |advice| advice.advice.cell).into()
}

/// The chance that the cell is safe; exactly 1 only if that is certain.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_advice_safety(advice: Option<&boardcount_mines_advice>) -> f64 {
    advice.map_or(0.0, |advice| advice.advice.safety)
}

/// Lends the list of all safe cells, which is empty if the move is a guess.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_advice_safe_cells(
    advice: Option<&boardcount_mines_advice>,
) -> Option<&boardcount_mines_cells> {
    advice.map(|advice| &advice.safe_cells)
}

/// A BOARDCOUNT_MINES_GROUND value.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_advice_ground(advice: Option<&boardcount_mines_advice>) -> u32 {
    advice.map_or(0, |advice| match advice.advice.ground {
        Ground::Safe => BOARDCOUNT_MINES_GROUND_SAFE,
        Ground::Unavoidable => BOARDCOUNT_MINES_GROUND_UNAVOIDABLE,
        Ground::Exhaustive => BOARDCOUNT_MINES_GROUND_EXHAUSTIVE,
        Ground::Lookahead => BOARDCOUNT_MINES_GROUND_LOOKAHEAD,
        Ground::Safest => BOARDCOUNT_MINES_GROUND_SAFEST,
    })
}

/// The chance of winning the game with best play, or NaN unless the ground is exhaustive.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_advice_win_chance(advice: Option<&boardcount_mines_advice>) -> f64 {
    advice.map_or(0.0, |advice| advice.advice.win_chance.unwrap_or(f64::NAN))
}

/// The reason, in a sentence or two.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_advice_reason(advice: Option<&boardcount_mines_advice>) -> *const c_char {
    advice.map_or(std::ptr::null(), |advice| advice.reason.as_ptr())
}

/// Frees the advice.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_advice_free(advice: Option<Box<boardcount_mines_advice>>) {
    drop(advice);
}

pub(super) fn game(width: u32, height: u32, mines: u32, start: u32) -> Result<Game> {
    let start = match start {
        BOARDCOUNT_MINES_START_SAFE => Start::Safe,
        BOARDCOUNT_MINES_START_OPENING => Start::Opening,
        _ => bail!(InvalidArgument, "start is {start}, which is no BOARDCOUNT_MINES_START value"),
    };
    Ok(Game { size: Size::new(width as usize, height as usize), mines: mines as usize, start })
}

/// Plays seeded games by the solver's advice. `start` is a BOARDCOUNT_MINES_START value.
/// The result does not depend on the number of threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_play(
    width: u32,
    height: u32,
    mines: u32,
    start: u32,
    games: u64,
    seed: u64,
    control: *const boardcount_control,
    record: Option<&mut MaybeUninit<boardcount_mines_record>>,
) -> boardcount_status {
    guard(|| {
        let output = required(record, "record")?;
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        let record = mines::play(&game(width, height, mines, start)?, games, seed, &control)?;
        let (low, high) = record.confidence_interval();
        output.write(boardcount_mines_record { games: record.games, wins: record.wins, low, high });
        Ok(())
    })
}

/// Makes a layout that needs no guess after a first click on `first`. Each cell of `layout` is
/// BOARDCOUNT_MINES_MINE or its number. Fails with BOARDCOUNT_FAILED if the search finds none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_generate(
    width: u32,
    height: u32,
    mines: u32,
    start: u32,
    first: boardcount_mines_point,
    seed: u64,
    control: *const boardcount_control,
    layout: Option<&mut MaybeUninit<*mut boardcount_mines_board>>,
) -> boardcount_status {
    guard(|| {
        let output = required(layout, "layout")?;
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        let puzzle =
            mines::generate(&game(width, height, mines, start)?, Some(place(first.x, first.y)), seed, &control)?;
        give(output, boardcount_mines_board(puzzle.layout));
        Ok(())
    })
}
