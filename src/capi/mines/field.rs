//! A game for a person or a bot to play.

use std::mem::MaybeUninit;

use super::board::{boardcount_mines_board, boardcount_mines_point, place};
use super::games::game;
use crate::capi::boundary::{give, guard, required};
use crate::capi::status::boardcount_status;
use crate::error::error;
use crate::mines::{Minefield, State};

/// State of a game: safe cells are still covered.
pub const BOARDCOUNT_MINES_STATE_PLAYING: u32 = 0;
/// State of a game: every safe cell is open.
pub const BOARDCOUNT_MINES_STATE_WON: u32 = 1;
/// State of a game: a mine was opened.
pub const BOARDCOUNT_MINES_STATE_LOST: u32 = 2;

/// A game of Minesweeper: hidden mines, and the position that the player sees.
/// A move after the end of the game fails with BOARDCOUNT_ILLEGAL.
pub struct boardcount_mines_field(Minefield);

pub(super) fn state_code(state: State) -> u32 {
    match state {
        State::Playing => BOARDCOUNT_MINES_STATE_PLAYING,
        State::Won => BOARDCOUNT_MINES_STATE_WON,
        State::Lost => BOARDCOUNT_MINES_STATE_LOST,
    }
}

/// Starts game `index`, from 0, of the series that boardcount_mines_play deals from `seed`. The mines are placed at
/// the first click, by the BOARDCOUNT_MINES_START rule `start`. After boardcount_mines_first_click they lie as in play.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_new(
    width: u32,
    height: u32,
    mines: u32,
    start: u32,
    seed: u64,
    index: u64,
    field: Option<&mut MaybeUninit<*mut boardcount_mines_field>>,
) -> boardcount_status {
    guard(|| {
        let output = required(field, "field")?;
        give(output, boardcount_mines_field(Minefield::new(&game(width, height, mines, start)?, seed, index)?));
        Ok(())
    })
}

/// Where boardcount_mines_play clicks first.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_first_click(
    width: u32,
    height: u32,
    mines: u32,
    start: u32,
    cell: Option<&mut MaybeUninit<boardcount_mines_point>>,
) -> boardcount_status {
    guard(|| {
        required(cell, "cell")?.write(game(width, height, mines, start)?.first_click().into());
        Ok(())
    })
}

/// Starts a game on a layout, whose mines are the cells that are BOARDCOUNT_MINES_MINE.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_from_layout(
    layout: Option<&boardcount_mines_board>,
    field: Option<&mut MaybeUninit<*mut boardcount_mines_field>>,
) -> boardcount_status {
    guard(|| {
        give(
            required(field, "field")?,
            boardcount_mines_field(Minefield::with_layout(&required(layout, "layout")?.0)?),
        );
        Ok(())
    })
}

/// Makes an independent copy.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_clone(
    field: Option<&boardcount_mines_field>,
    copy: Option<&mut MaybeUninit<*mut boardcount_mines_field>>,
) -> boardcount_status {
    guard(|| {
        give(required(copy, "copy")?, boardcount_mines_field(required(field, "field")?.0.clone()));
        Ok(())
    })
}

/// Frees a game.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_free(field: Option<Box<boardcount_mines_field>>) {
    drop(field);
}

/// Opens a covered cell, and all around each zero that this shows. It leaves a flag or an open cell as it is.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_open(
    field: Option<&mut boardcount_mines_field>,
    x: u32,
    y: u32,
) -> boardcount_status {
    guard(|| Ok(required(field, "field")?.0.open(place(x, y)).map(drop)?))
}

/// Opens the covered cells around a number that has as many flags beside it. Anywhere else it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_chord(
    field: Option<&mut boardcount_mines_field>,
    x: u32,
    y: u32,
) -> boardcount_status {
    guard(|| Ok(required(field, "field")?.0.chord(place(x, y)).map(drop)?))
}

/// Puts a flag on a covered cell, or takes it off.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_flag(
    field: Option<&mut boardcount_mines_field>,
    x: u32,
    y: u32,
) -> boardcount_status {
    guard(|| Ok(required(field, "field")?.0.flag(place(x, y))?))
}

/// A BOARDCOUNT_MINES_STATE value.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_state(field: Option<&boardcount_mines_field>) -> u32 {
    field.map_or(0, |field| state_code(field.0.state()))
}

/// The mine that lost the game, if it is lost.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_exploded(field: Option<&boardcount_mines_field>) -> boardcount_mines_point {
    field.and_then(|field| field.0.exploded()).unwrap_or_default().into()
}

/// Copies what the player sees. After a loss, it is the position before the losing move.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_board(
    field: Option<&boardcount_mines_field>,
    board: Option<&mut MaybeUninit<*mut boardcount_mines_board>>,
) -> boardcount_status {
    guard(|| {
        give(required(board, "board")?, boardcount_mines_board(required(field, "field")?.0.board().clone()));
        Ok(())
    })
}

/// Copies the layout: each cell is BOARDCOUNT_MINES_MINE or its number. Fails with BOARDCOUNT_ILLEGAL until the mines
/// are placed.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_field_layout(
    field: Option<&boardcount_mines_field>,
    layout: Option<&mut MaybeUninit<*mut boardcount_mines_board>>,
) -> boardcount_status {
    guard(|| {
        let (output, field) = (required(layout, "layout")?, &required(field, "field")?.0);
        let layout = field.layout().ok_or_else(|| error!(Illegal, "the mines are placed only at the first click"))?;
        give(output, boardcount_mines_board(layout.clone()));
        Ok(())
    })
}
