//! Positions and moves as small plain values.

use std::mem::MaybeUninit;

use super::board::{boardcount_draughts_board, changeable};
use super::moves::boardcount_draughts_move;
use super::pieces::read_side;
use crate::Result;
use crate::capi::boundary::{guard, guard_quick, required};
use crate::capi::status::boardcount_status;
use crate::draughts::{BitboardMove, Bitboards, Colour, KingMoveCount, Move, Square};
use crate::error::error;

/// A position on a board of up to 64 played squares. Bit 0 of each set is square 1, bit 1 square 2, and so on.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boardcount_draughts_position {
    /// White's men and kings.
    pub white: u64,
    /// Black's men and kings.
    pub black: u64,
    /// The kings of both sides.
    pub kings: u64,
    /// BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK.
    pub mover: u32,
    /// By side: the quiet moves in a row of one king, where the king move limit counts them, and else 0.
    pub king_moves: [u8; 2],
    /// By side: the square of that king.
    pub moved_kings: [u8; 2],
}

impl boardcount_draughts_position {
    /// The position, unless it has a king move count or a mover that is no side.
    #[inline(always)]
    pub(super) fn read_without_counts(&self) -> Option<Bitboards> {
        let mover = match (self.mover, self.king_moves) {
            (0, [0, 0]) => Colour::White,
            (1, [0, 0]) => Colour::Black,
            _ => return None,
        };
        Some(Bitboards::new(self.white, self.black, self.kings, mover))
    }

    #[inline(always)]
    pub(super) fn read(&self) -> Result<Bitboards> {
        let count = |side: usize| {
            let count = KingMoveCount::new(Square::new(self.moved_kings[side].into()), self.king_moves[side]);
            (count.moves > 0).then_some(count)
        };
        let position = Bitboards::new(self.white, self.black, self.kings, read_side(self.mover)?);
        Ok(Bitboards { king_moves: [count(0), count(1)], ..position })
    }
}

impl From<Bitboards> for boardcount_draughts_position {
    #[inline(always)]
    fn from(Bitboards { white, black, kings, mover, king_moves }: Bitboards) -> Self {
        Self {
            white,
            black,
            kings,
            mover: mover as u32,
            king_moves: king_moves.map(|count| count.map_or(0, |count| count.moves)),
            moved_kings: king_moves.map(|count| count.map_or(0, |count| count.king.number() as u8)),
        }
    }
}

/// A move of a boardcount_draughts_position, in 16 bytes. It has no padding, so memcmp compares two.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boardcount_draughts_compact_move {
    /// The captured pieces. Bit 0 is square 1.
    pub captured: u64,
    /// The square on which the piece starts.
    pub from: u16,
    /// The square on which it ends.
    pub to: u16,
    /// 1 if a man becomes a king, else 0.
    pub crowns: u32,
}

impl From<BitboardMove> for boardcount_draughts_compact_move {
    #[inline(always)]
    fn from(BitboardMove { from, to, captured, crowns }: BitboardMove) -> Self {
        Self { captured, from: from.number(), to: to.number(), crowns: crowns.into() }
    }
}

impl From<&boardcount_draughts_compact_move> for BitboardMove {
    #[inline(always)]
    fn from(given: &boardcount_draughts_compact_move) -> Self {
        let (from, to) = (Square::new(given.from), Square::new(given.to));
        Self { from, to, captured: given.captured, crowns: given.crowns != 0 }
    }
}

/// The position of a board, as bitboards. It fails if a piece stands beyond square 64.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_board_position(
    board: Option<&boardcount_draughts_board>,
    position: Option<&mut MaybeUninit<boardcount_draughts_position>>,
) -> boardcount_status {
    guard_quick(|| {
        let (output, found) = (required(position, "position")?, required(board, "board")?.0.position().bitboards());
        output.write(found.ok_or_else(|| error!(Unsupported, "a piece stands beyond square 64"))?.into());
        Ok(())
    })
}

/// Starts a new game from a position. One that is impossible on this board is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_set_position(
    board: *mut boardcount_draughts_board,
    position: Option<&boardcount_draughts_position>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for handles.
        let board = unsafe { changeable(board) }?;
        Ok(board.set_position(&required(position, "position")?.read()?.position()?)?)
    })
}

/// The key that a board with this position has. It is 0 if the mover is no side.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_position_key(position: Option<&boardcount_draughts_position>) -> u64 {
    position.and_then(|position| position.read().ok()).map_or(0, |position| position.key())
}

/// The exclusive or of the keys of two positions. For the positions before and after a move it takes only a few steps.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_position_key_change(
    position: Option<&boardcount_draughts_position>,
    next: Option<&boardcount_draughts_position>,
) -> u64 {
    let change = || Some(position?.read().ok()?.key_change(&next?.read().ok()?));
    change().unwrap_or(0)
}

/// The same move for a board's calls, such as those that play it or write its text.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_compact_move_expand(
    compact: Option<&boardcount_draughts_compact_move>,
    expanded: Option<&mut MaybeUninit<boardcount_draughts_move>>,
) -> boardcount_status {
    guard_quick(|| {
        required(expanded, "expanded")?.write(Move::from(BitboardMove::from(required(compact, "compact")?)).into());
        Ok(())
    })
}
