//! Boards: setting up and reading positions.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::variant::boardcount_draughts_variant;
use crate::Result;
use crate::capi::boundary::{array, give, guard, optional_text, required, text, write_array, write_text};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::draughts::{Board, Colour, DrawReason, Outcome, Piece, Variant};
use crate::error::{bail, error};

/// A draughts position with the moves that led to it.
///
/// Squares count from 1 as in the variant's FEN; where that has letters, row by row from White's top left.
// Behind `cfg_attr`, the representation stays out of the header, where the handle is opaque.
#[cfg_attr(feature = "capi", repr(transparent))]
pub struct boardcount_draughts_board(pub(super) Board);

impl boardcount_draughts_board {
    /// A handle that a callback can read while `board` lives.
    pub(super) fn lend(board: &Board) -> *const Self {
        std::ptr::from_ref(board).cast()
    }
}

/// Side: the one at the bottom, which moves up.
pub const BOARDCOUNT_DRAUGHTS_WHITE: u32 = 0;
/// Side: the one at the top.
pub const BOARDCOUNT_DRAUGHTS_BLACK: u32 = 1;

/// Draughts piece: none.
pub const BOARDCOUNT_DRAUGHTS_NO_PIECE: u8 = 0;
/// Draughts piece: a white man.
pub const BOARDCOUNT_DRAUGHTS_WHITE_MAN: u8 = 1;
/// Draughts piece: a black man.
pub const BOARDCOUNT_DRAUGHTS_BLACK_MAN: u8 = 2;
/// Draughts piece: a white king.
pub const BOARDCOUNT_DRAUGHTS_WHITE_KING: u8 = 3;
/// Draughts piece: a black king.
pub const BOARDCOUNT_DRAUGHTS_BLACK_KING: u8 = 4;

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

/// The variant that a caller gave, or international for NULL.
pub(super) fn variant_or_default(variant: Option<&boardcount_draughts_variant>) -> Variant {
    variant.map_or_else(Variant::default, |variant| variant.0)
}

fn read_side(side: u32) -> Result<Colour> {
    match side {
        BOARDCOUNT_DRAUGHTS_WHITE => Ok(Colour::White),
        BOARDCOUNT_DRAUGHTS_BLACK => Ok(Colour::Black),
        _ => {
            bail!(InvalidArgument, "the side {side} is neither BOARDCOUNT_DRAUGHTS_WHITE nor BOARDCOUNT_DRAUGHTS_BLACK")
        }
    }
}

fn read_piece(code: u8) -> Result<Option<Piece>> {
    if code > BOARDCOUNT_DRAUGHTS_BLACK_KING {
        bail!(InvalidArgument, "{code} is no draughts piece");
    }
    let colour = if code % 2 == 1 { Colour::White } else { Colour::Black };
    Ok((code != BOARDCOUNT_DRAUGHTS_NO_PIECE)
        .then_some(Piece { colour, is_king: code >= BOARDCOUNT_DRAUGHTS_WHITE_KING }))
}

fn piece_code(piece: Option<Piece>) -> u8 {
    piece.map_or(BOARDCOUNT_DRAUGHTS_NO_PIECE, |piece| {
        BOARDCOUNT_DRAUGHTS_WHITE_MAN + piece.colour as u8 + 2 * u8::from(piece.is_king)
    })
}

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

/// Frees a board.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_free(board: Option<Box<boardcount_draughts_board>>) {
    drop(board);
}

/// Sets the budgets and the cancel token for the board's move lists; on_progress is not used.
///
/// A position can be built to have more capture routes than can be listed. By default a call that lists or plays its
/// moves gives up after ten seconds. The token may be freed after this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_set_control(
    board: Option<&mut boardcount_draughts_board>,
    control: *const boardcount_control,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for options.
        required(board, "board")?.0.set_control(unsafe { read_control(control) }?.without_progress());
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
    board: Option<&mut boardcount_draughts_board>,
    fen: *const c_char,
) -> boardcount_status {
    guard(|| {
        let board = &mut required(board, "board")?.0;
        // SAFETY: the header's rule for text.
        match unsafe { optional_text(fen, "fen") }? {
            Some(fen) => board.set_fen(fen)?,
            None => board.reset(),
        }
        Ok(())
    })
}

/// Writes the position as a standard FEN. 2048 bytes hold any.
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

/// The number of played squares.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_square_count(board: Option<&boardcount_draughts_board>) -> usize {
    board.map_or(0, |board| board.0.grid().squares().len())
}

/// The square in column x and row y, from 0 at White's top left; or 0 if that is off the board or not played.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_square_at(
    board: Option<&boardcount_draughts_board>,
    x: u32,
    y: u32,
) -> u32 {
    board.and_then(|board| board.0.grid().square_at((x as usize, y as usize))).unwrap_or(0).into()
}

/// Reads a square's name, such as "32" or "c3".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_parse_square(
    board: Option<&boardcount_draughts_board>,
    name: *const c_char,
    square: Option<&mut MaybeUninit<u32>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for text.
        let name = unsafe { text(name, "name") }?;
        required(square, "square")?.write(required(board, "board")?.0.grid().parse(name)?.into());
        Ok(())
    })
}

/// Writes a square's name, such as "32" or "c3". 8 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_square_name(
    board: Option<&boardcount_draughts_board>,
    square: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let grid = required(board, "board")?.0.grid();
        let name = grid.name(grid.check(square.into())?).to_string();
        // SAFETY: the header's rule for buffers.
        unsafe { write_text(&name, buffer, capacity, length) }
    })
}

/// The piece on a square: BOARDCOUNT_DRAUGHTS_WHITE_MAN and so on, or BOARDCOUNT_DRAUGHTS_NO_PIECE if it is empty or
/// the board lacks it.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_piece(board: Option<&boardcount_draughts_board>, square: u32) -> u8 {
    piece_code(board.and_then(|board| board.0.piece(square.try_into().ok()?)))
}

/// Puts a piece on a square, or empties it, and starts a new game from there.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_set_piece(
    board: Option<&mut boardcount_draughts_board>,
    square: u32,
    piece: u8,
) -> boardcount_status {
    guard(|| {
        let board = &mut required(board, "board")?.0;
        Ok(board.set_piece(board.grid().check(square.into())?, read_piece(piece)?)?)
    })
}

/// Writes the piece on every square, square 1 first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_pieces(
    board: Option<&boardcount_draughts_board>,
    buffer: *mut u8,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let board = &required(board, "board")?.0;
        // SAFETY: the header's rule for buffers.
        unsafe {
            write_array(board.grid().squares().map(|square| piece_code(board.piece(square))), buffer, capacity, length)
        }
    })
}

/// Starts a new game from the side to move and the piece on every square, square 1 first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_set_pieces(
    board: Option<&mut boardcount_draughts_board>,
    mover: u32,
    pieces: *const u8,
    count: usize,
) -> boardcount_status {
    guard(|| {
        let board = &mut required(board, "board")?.0;
        let squares = board.grid().squares();
        if count != squares.len() {
            return Err(error!(InvalidArgument, "the board has {} squares, not {count}", squares.len()).into());
        }
        // SAFETY: the caller's array has `count` items.
        let codes = unsafe { array(pieces, count, "pieces") }?;
        codes.iter().try_for_each(|code| read_piece(*code).map(drop))?;
        let pieces = squares.zip(codes).filter_map(|(square, code)| Some((square, read_piece(*code).ok()??)));
        Ok(board.set_position(read_side(mover)?, pieces)?)
    })
}

/// The side to move: BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_mover(board: Option<&boardcount_draughts_board>) -> u32 {
    board.map_or(0, |board| board.0.mover() as u32)
}

/// Gives the move to a side, and starts a new game from there.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_set_mover(
    board: Option<&mut boardcount_draughts_board>,
    mover: u32,
) -> boardcount_status {
    guard(|| {
        required(board, "board")?.0.set_mover(read_side(mover)?);
        Ok(())
    })
}

/// A hash of the pieces, the side to move and any king move counts. Compare keys only within one variant and size.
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

/// Draws the board as SVG. with_names adds the squares' numbers or names.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_svg(
    board: Option<&boardcount_draughts_board>,
    with_names: u32,
    picture: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    self::picture(board, picture, |board| board.svg(with_names != 0))
}
