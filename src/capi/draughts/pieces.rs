//! Sides and pieces as numbers.

use crate::Result;
use crate::draughts::{Colour, Piece};
use crate::error::bail;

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

#[inline]
pub(super) fn read_side(side: u32) -> Result<Colour> {
    match side {
        BOARDCOUNT_DRAUGHTS_WHITE => Ok(Colour::White),
        BOARDCOUNT_DRAUGHTS_BLACK => Ok(Colour::Black),
        _ => {
            bail!(InvalidArgument, "the side {side} is neither BOARDCOUNT_DRAUGHTS_WHITE nor BOARDCOUNT_DRAUGHTS_BLACK")
        }
    }
}

pub(super) fn read_piece(code: u8) -> Result<Option<Piece>> {
    if code > BOARDCOUNT_DRAUGHTS_BLACK_KING {
        bail!(InvalidArgument, "{code} is no draughts piece");
    }
    let colour = if code % 2 == 1 { Colour::White } else { Colour::Black };
    Ok((code != BOARDCOUNT_DRAUGHTS_NO_PIECE)
        .then_some(Piece { colour, is_king: code >= BOARDCOUNT_DRAUGHTS_WHITE_KING }))
}

pub(super) fn piece_code(piece: Option<Piece>) -> u8 {
    piece.map_or(BOARDCOUNT_DRAUGHTS_NO_PIECE, |piece| {
        BOARDCOUNT_DRAUGHTS_WHITE_MAN + piece.colour as u8 + 2 * u8::from(piece.is_king)
    })
}
