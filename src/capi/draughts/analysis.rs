//! What endgame tables say about one position.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::moves::boardcount_draughts_move;
use crate::Result;
use crate::capi::boundary::{c_string, guard, guard_quick, required, write_array};
use crate::capi::status::boardcount_status;
use crate::draughts::Board;
use crate::draughts::endgame::{Adjudication, GameResult, RuledMove, Ruling, Value};

/// All that the tables say about one position.
pub struct boardcount_draughts_analysis {
    found: Adjudication,
    line_text: CString,
}

impl boardcount_draughts_analysis {
    pub(super) fn new(board: &Board, found: Adjudication) -> Result<Self> {
        Ok(Self { line_text: c_string(&board.line_texts(&found.line)?.join(" ")), found })
    }

    /// Each legal move, with the value that `ruling` picks.
    fn moves(
        &self,
        ruling: fn(&RuledMove) -> Ruling,
    ) -> impl ExactSizeIterator<Item = boardcount_draughts_valued_move> {
        self.found
            .moves
            .iter()
            .map(move |each| boardcount_draughts_valued_move { played: each.played.into(), value: ruling(each).into() })
    }
}

/// Endgame result: the position has no table.
pub const BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN: u32 = 0;
/// Endgame result: the side to move wins.
pub const BOARDCOUNT_DRAUGHTS_ENDGAME_WIN: u32 = 1;
/// Endgame result: neither side can force a win.
pub const BOARDCOUNT_DRAUGHTS_ENDGAME_DRAW: u32 = 2;
/// Endgame result: the side to move loses.
pub const BOARDCOUNT_DRAUGHTS_ENDGAME_LOSS: u32 = 3;

/// What a position or a move is worth to the side to move.
#[repr(C)]
pub struct boardcount_draughts_value {
    /// A BOARDCOUNT_DRAUGHTS_ENDGAME value.
    pub result: u32,
    /// The distance of a win or a loss, else 0. Only an adjudication can give BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES.
    pub plies: u32,
}

/// A legal move with its value.
#[repr(C)]
pub struct boardcount_draughts_valued_move {
    /// The move.
    pub played: boardcount_draughts_move,
    /// Its value for the side that makes it, the move itself counted.
    pub value: boardcount_draughts_value,
}

/// In place of a number of plies: no table at hand has it.
pub const BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES: u32 = 0xFFFF_FFFF;

pub(super) fn result_code(result: Option<GameResult>) -> u32 {
    match result {
        None => BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN,
        Some(GameResult::Win) => BOARDCOUNT_DRAUGHTS_ENDGAME_WIN,
        Some(GameResult::Draw) => BOARDCOUNT_DRAUGHTS_ENDGAME_DRAW,
        Some(GameResult::Loss) => BOARDCOUNT_DRAUGHTS_ENDGAME_LOSS,
    }
}

impl From<Option<Value>> for boardcount_draughts_value {
    fn from(value: Option<Value>) -> Self {
        Self { result: result_code(value.map(Value::game_result)), plies: value.and_then(Value::plies).unwrap_or(0) }
    }
}

impl From<Ruling> for boardcount_draughts_value {
    fn from(Ruling { result, plies }: Ruling) -> Self {
        let is_decided = result.is_some_and(|result| result != GameResult::Draw);
        Self {
            result: result_code(result),
            plies: plies.unwrap_or(if is_decided { BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES } else { 0 }),
        }
    }
}

/// The value of the position.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_analysis_value(
    analysis: Option<&boardcount_draughts_analysis>,
    value: Option<&mut MaybeUninit<boardcount_draughts_value>>,
) -> boardcount_status {
    guard_quick(|| {
        required(value, "value")?.write(required(analysis, "analysis")?.found.ruling.into());
        Ok(())
    })
}

/// Lists every legal move with its value, best first. The best moves are those with the position's own value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_analysis_moves(
    analysis: Option<&boardcount_draughts_analysis>,
    buffer: *mut boardcount_draughts_valued_move,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let moves = required(analysis, "analysis")?.moves(|each| each.ruling);
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(moves, buffer, capacity, length) }
    })
}

/// The value that the position would have without draw rules.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_analysis_value_without_draw_rules(
    analysis: Option<&boardcount_draughts_analysis>,
    value: Option<&mut MaybeUninit<boardcount_draughts_value>>,
) -> boardcount_status {
    guard_quick(|| {
        required(value, "value")?.write(required(analysis, "analysis")?.found.without_draw_rules.into());
        Ok(())
    })
}

/// Lists the same moves in the same order, with the values that they would have without draw rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_analysis_moves_without_draw_rules(
    analysis: Option<&boardcount_draughts_analysis>,
    buffer: *mut boardcount_draughts_valued_move,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let moves = required(analysis, "analysis")?.moves(|each| each.without_draw_rules);
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(moves, buffer, capacity, length) }
    })
}

/// Lists best play by both sides until the game ends: as many moves as the value has plies, and none for a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_analysis_line(
    analysis: Option<&boardcount_draughts_analysis>,
    buffer: *mut boardcount_draughts_move,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let line = required(analysis, "analysis")?.found.line.iter().map(|played| (*played).into());
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(line, buffer, capacity, length) }
    })
}

/// The PDN texts of the line, separated by spaces.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_analysis_line_text(
    analysis: Option<&boardcount_draughts_analysis>,
) -> *const c_char {
    analysis.map_or(std::ptr::null(), |analysis| analysis.line_text.as_ptr())
}

/// Frees an analysis.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_analysis_free(analysis: Option<Box<boardcount_draughts_analysis>>) {
    drop(analysis);
}
