//! Boards: setting up and reading positions.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::moves::boardcount_draughts_move;
use super::pieces::read_side;
use super::variant::{boardcount_draughts_variant, variant_or_default};
use crate::Result;
use crate::capi::boundary::{Failure, give, guard, optional_text, options, required, write_text};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::{free, holding, refuse_if_held};
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::draughts::{Board, Colour, DrawReason, Outcome, PictureOptions};

/// A draughts position with the moves that led to it.
///
/// Squares count from 1 as in the variant's FEN; where that has letters, row by row from White's top left.
// Behind `cfg_attr`, the representation stays out of the header, where the handle is opaque.
#[cfg_attr(feature = "capi", repr(transparent))]
#[derive(Clone)]
pub struct boardcount_draughts_board(pub(super) Board);

impl boardcount_draughts_board {
    /// A handle that a callback can read while `board` lives.
    pub(super) fn lend(board: &Board) -> *const Self {
        std::ptr::from_ref(board).cast()
    }
}

/// Runs a call that lists moves, during which the board's own progress callback may run.
///
/// # Safety
/// `handle` is NULL or live.
#[inline]
pub(super) unsafe fn listing<T>(
    handle: *const boardcount_draughts_board,
    call: impl FnOnce(&Board) -> Result<T, Failure>,
) -> Result<T, Failure> {
    // SAFETY: the caller's promise.
    let board = &required(unsafe { handle.as_ref() }, "board")?.0;
    // SAFETY: the handle is live, and is not used again.
    if board.game.control.has_progress() { unsafe { holding(handle, || call(board)) } } else { call(board) }
}

/// As [`listing`], for a call that plays moves.
///
/// # Safety
/// `handle` is NULL or live.
#[inline]
pub(super) unsafe fn playing(
    handle: *mut boardcount_draughts_board,
    call: impl FnOnce(&mut Board) -> Result<()>,
) -> Result<(), Failure> {
    // SAFETY: the caller's promise.
    let board = unsafe { changeable(handle) }?;
    // SAFETY: the handle is live, and is not used again.
    Ok(if board.game.control.has_progress() { unsafe { holding(handle, || call(board)) } } else { call(board) }?)
}

/// The board of a call that changes it, unless that call comes from the board's own callback.
///
/// # Safety
/// `handle` is NULL or live, and outlives `'a`.
#[inline]
pub(super) unsafe fn changeable<'a>(handle: *mut boardcount_draughts_board) -> Result<&'a mut Board> {
    // SAFETY: the caller's promise.
    if required(unsafe { handle.as_ref() }, "board")?.0.game.control.has_progress() {
        refuse_if_held(handle, "board")?;
    }
    // SAFETY: the handle is live, and no running call uses it.
    Ok(unsafe { &mut (*handle).0 })
}

/// Outcome: the game goes on.
pub const BOARDCOUNT_DRAUGHTS_OUTCOME_NONE: u32 = 0;
/// Outcome: White has won.
pub const BOARDCOUNT_DRAUGHTS_OUTCOME_WHITE_WINS: u32 = 1;
/// Outcome: Black has won.
pub const BOARDCOUNT_DRAUGHTS_OUTCOME_BLACK_WINS: u32 = 2;
/// Outcome: drawn by repetition.
pub const BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_REPETITION: u32 = 3;
/// Outcome: drawn by too many moves without progress.
pub const BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_NO_PROGRESS: u32 = 4;
/// Outcome: drawn by the move limit of a small ending.
pub const BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_ENDING: u32 = 5;

fn picture(
    board: Option<&boardcount_draughts_board>,
    output: Option<&mut MaybeUninit<*mut boardcount_text>>,
    draw: impl FnOnce(&Board) -> String,
) -> boardcount_status {
    guard(|| {
        give(required(output, "picture")?, draw(&required(board, "board")?.0).into());
        Ok(())
    })
}

/// Makes a board. variant may be NULL for international, and fen for the start position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_new(
    variant: Option<&boardcount_draughts_variant>,
    fen: *const c_char,
    board: Option<&mut MaybeUninit<*mut boardcount_draughts_board>>,
) -> boardcount_status {
    guard(|| {
        let (output, variant) = (required(board, "board")?, variant_or_default(variant));
        // SAFETY: the header's rule for text.
        let fen = unsafe { optional_text(fen, "fen") }?;
        give(
            output,
            boardcount_draughts_board(fen.map_or_else(|| Board::new(variant), |fen| Board::from_fen(variant, fen))?),
        );
        Ok(())
    })
}

/// Copies a board with its history.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_clone(
    board: Option<&boardcount_draughts_board>,
    copy: Option<&mut MaybeUninit<*mut boardcount_draughts_board>>,
) -> boardcount_status {
    guard(|| {
        give(required(copy, "copy")?, boardcount_draughts_board(required(board, "board")?.0.clone()));
        Ok(())
    })
}

/// Whether two boards have the same variant and the same FEN, counters included. Their histories may differ.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_equals(
    board: Option<&boardcount_draughts_board>,
    other: Option<&boardcount_draughts_board>,
) -> bool {
    board.zip(other).is_some_and(|(board, other)| board.0 == other.0)
}

/// Frees a board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_free(board: *mut boardcount_draughts_board) {
    // SAFETY: the header's rule for handles.
    unsafe { free(board) };
}

/// Sets the budgets, the cancel token and the progress callback for the move lists of the board and its later copies.
///
/// A position can be built to have more capture routes than can be listed. By default a call that lists or plays its
/// moves gives up after ten seconds. The token may be freed after this call; progress_user must last as long as
/// those boards. From within the callback, a call that would change the board fails with BOARDCOUNT_INVALID_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_set_control(
    board: *mut boardcount_draughts_board,
    control: *const boardcount_control,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for handles and options.
        unsafe { changeable(board)?.set_control(read_control(control)?) };
        Ok(())
    })
}

/// Makes a copy of the board's variant.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_variant(
    board: Option<&boardcount_draughts_board>,
    variant: Option<&mut MaybeUninit<*mut boardcount_draughts_variant>>,
) -> boardcount_status {
    guard(|| {
        give(required(variant, "variant")?, boardcount_draughts_variant(*required(board, "board")?.0.variant()));
        Ok(())
    })
}

/// Starts a new game from a FEN such as "W:W31,32,K45:B1-5", or from the start position if fen is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_set_fen(
    board: *mut boardcount_draughts_board,
    fen: *const c_char,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for handles.
        let board = unsafe { changeable(board) }?;
        // SAFETY: the header's rule for text.
        match unsafe { optional_text(fen, "fen") }? {
            Some(fen) => board.set_fen(fen)?,
            None => board.reset(),
        }
        Ok(())
    })
}

/// Writes the position as a FEN, with the counters that matter to its moves or to a draw. With none, it is standard
/// PDN. 2048 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_fen(
    board: Option<&boardcount_draughts_board>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    // SAFETY: the header's rule for buffers.
    guard(|| unsafe { write_text(&required(board, "board")?.0.fen(), buffer, capacity, length) })
}

/// Writes the pieces and the side to move as a standard FEN, with no counters. 2048 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_plain_fen(
    board: Option<&boardcount_draughts_board>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    // SAFETY: the header's rule for buffers.
    guard(|| unsafe { write_text(&required(board, "board")?.0.plain_fen(), buffer, capacity, length) })
}

/// The side to move: BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_mover(board: Option<&boardcount_draughts_board>) -> u32 {
    board.map_or(0, |board| board.0.mover() as u32)
}

/// Gives the move to a side, and starts a new game from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_set_mover(
    board: *mut boardcount_draughts_board,
    mover: u32,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for handles.
        unsafe { changeable(board) }?.set_mover(read_side(mover)?);
        Ok(())
    })
}

/// A hash of the pieces, the side to move and any king move counts. It depends only on the squares' numbers.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_key(board: Option<&boardcount_draughts_board>) -> u64 {
    board.map_or(0, |board| board.0.key())
}

/// How the game has ended: a BOARDCOUNT_DRAUGHTS_OUTCOME value.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_outcome(board: Option<&boardcount_draughts_board>) -> u32 {
    match board.and_then(|board| board.0.outcome()) {
        None => BOARDCOUNT_DRAUGHTS_OUTCOME_NONE,
        Some(Outcome::Win(Colour::White)) => BOARDCOUNT_DRAUGHTS_OUTCOME_WHITE_WINS,
        Some(Outcome::Win(Colour::Black)) => BOARDCOUNT_DRAUGHTS_OUTCOME_BLACK_WINS,
        Some(Outcome::Draw(DrawReason::Repetition)) => BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_REPETITION,
        Some(Outcome::Draw(DrawReason::NoProgress)) => BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_NO_PROGRESS,
        Some(Outcome::Draw(DrawReason::Ending)) => BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_ENDING,
    }
}

/// Draws the board as lines of text. with_names adds the squares' numbers or names.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_diagram(
    board: Option<&boardcount_draughts_board>,
    with_names: u32,
    picture: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    self::picture(board, picture, |board| board.diagram(with_names != 0))
}

/// Draws the board as SVG, with the last move and the side to move. with_names adds the squares' numbers or names.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_svg(
    board: Option<&boardcount_draughts_board>,
    with_names: u32,
    picture: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    self::picture(board, picture, |board| board.svg(with_names != 0))
}

/// What a picture shows.
#[repr(C)]
pub struct boardcount_draughts_picture_options {
    /// sizeof(boardcount_draughts_picture_options).
    pub size: u32,
    /// Non-zero for lines of text in place of SVG. They show no route.
    pub as_diagram: u32,
    /// Non-zero to add the squares' numbers or names.
    pub with_names: u32,
    /// Non-zero to show the board as Black sees it.
    pub flipped: u32,
    /// A legal move whose route is drawn, in place of that of the last move.
    pub route: *const boardcount_draughts_move,
}

/// Draws the board as the settings say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_picture(
    board: *const boardcount_draughts_board,
    settings: *const boardcount_draughts_picture_options,
    picture: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        let output = required(picture, "picture")?;
        // SAFETY: the header's rule for options; every field takes any bytes.
        let given = unsafe { options(settings, "settings") }?;
        // SAFETY: the route is NULL or a move.
        let route = unsafe { given.route.as_ref() }.map(Into::into);
        let shown = PictureOptions { with_names: given.with_names != 0, flipped: given.flipped != 0, route };
        let draw = |board: &Board| {
            let picture = board.picture(&shown)?;
            Ok(if given.as_diagram == 0 { picture.to_string() } else { picture.diagram() })
        };
        // SAFETY: the header's rule for handles.
        give(output, unsafe { listing(board, draw) }?.into());
        Ok(())
    })
}
