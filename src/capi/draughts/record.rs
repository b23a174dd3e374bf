//! One PDN game: making it, changing it, replaying it and writing it.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use itertools::Itertools;

use super::board::boardcount_draughts_board;
use super::moves::boardcount_draughts_move;
use super::variant::boardcount_draughts_variant;
use crate::Result;
use crate::capi::boundary::{array, give, guard, required, text, write_array, write_text};
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::draughts::Move;
use crate::draughts::pdn::{Entry, GameRecord};

/// A game of a PDN collection, with its tags, comments, variations, marks and set-ups.
///
/// A bad game has only its number, line and tags, and can be written. Any other call fails as its check does.
#[derive(Clone)]
pub struct boardcount_draughts_record(pub(super) Entry);

/// The game of a record, or the error of a bad one.
pub(super) fn game_of(record: Option<&boardcount_draughts_record>) -> Result<&GameRecord> {
    required(record, "record")?.0.record.as_ref().map_err(Clone::clone)
}

fn changeable_game_of(record: Option<&mut boardcount_draughts_record>) -> Result<&mut GameRecord> {
    required(record, "record")?.0.record.as_mut().map_err(|error| error.clone())
}

/// Makes a record of the game that board has had, with no tags.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_new(
    board: Option<&boardcount_draughts_board>,
    record: Option<&mut MaybeUninit<*mut boardcount_draughts_record>>,
) -> boardcount_status {
    guard(|| {
        let output = required(record, "record")?;
        give(output, boardcount_draughts_record(GameRecord::from_board(&required(board, "board")?.0)?.into()));
        Ok(())
    })
}

/// Copies a record.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_clone(
    record: Option<&boardcount_draughts_record>,
    copy: Option<&mut MaybeUninit<*mut boardcount_draughts_record>>,
) -> boardcount_status {
    guard(|| {
        give(required(copy, "copy")?, boardcount_draughts_record(required(record, "record")?.0.clone()));
        Ok(())
    })
}

/// Frees a record.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_free(record: Option<Box<boardcount_draughts_record>>) {
    drop(record);
}

/// Succeeds for a good game. For a bad one it fails, and the message names the game, the line and the move.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_check(record: Option<&boardcount_draughts_record>) -> boardcount_status {
    guard(|| Ok(game_of(record).map(drop)?))
}

/// The game's number in its collection, from 1.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_number(record: Option<&boardcount_draughts_record>) -> usize {
    record.map_or(0, |record| record.0.number)
}

/// The line of its collection on which the game starts, from 1.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_line(record: Option<&boardcount_draughts_record>) -> usize {
    record.map_or(0, |record| record.0.line)
}

/// The number of moves in the main line, or 0 for a bad game.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_plies(record: Option<&boardcount_draughts_record>) -> usize {
    game_of(record).map_or(0, GameRecord::plies)
}

/// Makes a copy of the game's variant.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_variant(
    record: Option<&boardcount_draughts_record>,
    variant: Option<&mut MaybeUninit<*mut boardcount_draughts_variant>>,
) -> boardcount_status {
    guard(|| {
        give(required(variant, "variant")?, boardcount_draughts_variant(*game_of(record)?.variant()));
        Ok(())
    })
}

/// Makes the board after ply moves of the main line. Its history starts at the last set-up.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_board(
    record: Option<&boardcount_draughts_record>,
    ply: usize,
    board: Option<&mut MaybeUninit<*mut boardcount_draughts_board>>,
) -> boardcount_status {
    guard(|| {
        give(required(board, "board")?, boardcount_draughts_board(game_of(record)?.board_at(ply)?));
        Ok(())
    })
}

/// Writes the position at the end of the main line as a FEN. 2048 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_record_fen(
    record: Option<&boardcount_draughts_record>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    // SAFETY: the header's rule for buffers.
    guard(|| unsafe { write_text(&game_of(record)?.fen(), buffer, capacity, length) })
}

/// Lists the moves of the main line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_record_moves(
    record: Option<&boardcount_draughts_record>,
    buffer: *mut boardcount_draughts_move,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let moves: Vec<_> = game_of(record)?.moves().collect();
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(moves.iter().map(|recorded| (*recorded.played()).into()), buffer, capacity, length) }
    })
}

/// Makes the PDN texts of the moves of the main line, separated by spaces.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_record_move_texts(
    record: Option<&boardcount_draughts_record>,
    texts: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        let (output, game) = (required(texts, "texts")?, game_of(record)?);
        give(output, game.moves().map(|recorded| game.move_text(recorded)).join(" ").into());
        Ok(())
    })
}

/// Lists the seconds left after each move of the main line, from comments such as {[%clk 1:55:21]}, or -1 where unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_record_clocks(
    record: Option<&boardcount_draughts_record>,
    buffer: *mut f64,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let seconds = game_of(record)?.clocks().into_iter().map(|clock| clock.map_or(-1.0, |time| time.as_secs_f64()));
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(seconds, buffer, capacity, length) }
    })
}

/// Gives a tag a value of count bytes. FEN, GameType and Variant follow from the game, and cannot be set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_record_set_tag(
    record: Option<&mut boardcount_draughts_record>,
    name: *const c_char,
    bytes: *const u8,
    count: usize,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for text, and the caller's array has `count` items. Both are copied, since the
        // record itself may have lent them.
        let (name, value) = unsafe { (text(name, "name")?.to_owned(), array(bytes, count, "bytes")?.to_vec()) };
        Ok(changeable_game_of(record)?.set_tag(&name, value)?)
    })
}

/// Adds a comment of count bytes after ply moves of the main line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_record_add_comment(
    record: Option<&mut boardcount_draughts_record>,
    ply: usize,
    bytes: *const u8,
    count: usize,
) -> boardcount_status {
    // SAFETY: the caller's array has `count` items.
    guard(|| Ok(changeable_game_of(record)?.add_comment(ply, unsafe { array(bytes, count, "bytes") }?)?))
}

/// Adds a variation of count moves, which are played in place of the main line's move at ply, counted from 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_record_add_variation(
    record: Option<&mut boardcount_draughts_record>,
    ply: usize,
    line: *const boardcount_draughts_move,
    count: usize,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the caller's array has `count` items.
        let line: Vec<_> = unsafe { array(line, count, "line") }?.iter().map(Move::from).collect();
        Ok(changeable_game_of(record)?.add_variation(ply, &line)?)
    })
}

/// Writes the game as PDN 3.0, with an empty line after it and no NUL. Tags and comments keep their bytes.
///
/// The lines of a bad game are written as line comments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_record_pdn(
    record: Option<&boardcount_draughts_record>,
    buffer: *mut u8,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    // SAFETY: the header's rule for buffers.
    guard(|| unsafe { write_array(required(record, "record")?.0.to_pdn()?.into_iter(), buffer, capacity, length) })
}
