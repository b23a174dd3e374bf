//! Recorded games, and their reviews.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::board::{boardcount_mines_board, boardcount_mines_point};
use super::field::state_code;
use crate::capi::boundary::{array, c_string, give, guard, required, write_array};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::copy_of;
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::mines::{self, Replay, Review, ReviewOptions, ReviewedClick, Verdict};

/// Verdict on a click: it was the first, which the game keeps safe.
pub const BOARDCOUNT_MINES_VERDICT_FIRST: u32 = 0;
/// Verdict on a click: it was safe for certain.
pub const BOARDCOUNT_MINES_VERDICT_SAFE: u32 = 1;
/// Verdict on a click: a guess when no cell was safe.
pub const BOARDCOUNT_MINES_VERDICT_FORCED: u32 = 2;
/// Verdict on a click: a guess while a cell was safe, but in a 50/50 that nothing could ever settle.
pub const BOARDCOUNT_MINES_VERDICT_EARLY: u32 = 3;
/// Verdict on a click: any other guess while a cell was safe.
pub const BOARDCOUNT_MINES_VERDICT_NEEDLESS: u32 = 4;
/// Verdict on a click: it was certain to hit a mine.
pub const BOARDCOUNT_MINES_VERDICT_BLUNDER: u32 = 5;

/// A Minesweeper layout, and the moves that were made on it if its file has any.
/// A click is a left click or a chord that opened something, or hit a mine. Clicks count from 1.
#[derive(Clone)]
pub struct boardcount_mines_replay {
    replay: Replay,
    warnings: Vec<CString>,
}

/// The clicks of a Minesweeper game, each with its risk.
pub struct boardcount_mines_review(Review);

/// One click of a review.
#[repr(C)]
pub struct boardcount_mines_click {
    /// The cell that was clicked. For a chord it is the number.
    pub cell: boardcount_mines_point,
    /// Non-zero for a chord.
    pub is_chord: u32,
    /// A BOARDCOUNT_MINES_VERDICT value.
    pub verdict: u32,
    /// Its time after the first click.
    pub seconds: f64,
    /// The chance that it would hit a mine.
    pub risk: f64,
    /// A better cell to open.
    pub better: boardcount_mines_point,
    /// The risk of that cell; NaN if there is none.
    pub better_risk: f64,
}

impl From<&ReviewedClick> for boardcount_mines_click {
    fn from(&ReviewedClick { cell, is_chord, seconds, risk, verdict, better }: &ReviewedClick) -> Self {
        let verdict = match verdict {
            Verdict::First => BOARDCOUNT_MINES_VERDICT_FIRST,
            Verdict::Safe => BOARDCOUNT_MINES_VERDICT_SAFE,
            Verdict::Forced => BOARDCOUNT_MINES_VERDICT_FORCED,
            Verdict::Early => BOARDCOUNT_MINES_VERDICT_EARLY,
            Verdict::Needless => BOARDCOUNT_MINES_VERDICT_NEEDLESS,
            Verdict::Blunder => BOARDCOUNT_MINES_VERDICT_BLUNDER,
        };
        let (better, better_risk) = better.unwrap_or(((0, 0), f64::NAN));
        Self {
            cell: cell.into(),
            is_chord: is_chord.into(),
            verdict,
            seconds,
            risk,
            better: better.into(),
            better_risk,
        }
    }
}

/// Reads the `count` bytes of a replay (AVF, RMV, MVF or EVF), an MBF board, a game ID of Simon Tatham's Mines, or a
/// grid that shows every mine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_replay_read(
    bytes: *const u8,
    count: usize,
    replay: Option<&mut MaybeUninit<*mut boardcount_mines_replay>>,
) -> boardcount_status {
    guard(|| {
        let output = required(replay, "replay")?;
        // SAFETY: the caller's array has `count` bytes.
        let replay = Replay::read(unsafe { array(bytes, count, "bytes") }?)?;
        let warnings = replay.warnings().iter().map(|warning| c_string(warning)).collect();
        give(output, boardcount_mines_replay { replay, warnings });
        Ok(())
    })
}

/// Frees a replay.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_replay_free(replay: Option<Box<boardcount_mines_replay>>) {
    drop(replay);
}

/// How many clicks it has.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_replay_clicks(replay: Option<&boardcount_mines_replay>) -> usize {
    replay.map_or(0, |replay| replay.replay.clicks())
}

/// Where the first click was, if it has any.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_replay_first_click(
    replay: Option<&boardcount_mines_replay>,
) -> boardcount_mines_point {
    replay.and_then(|replay| replay.replay.first_click()).unwrap_or_default().into()
}

/// A reason to doubt what is computed from it, counted from 0; NULL after the last.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_replay_warning(
    replay: Option<&boardcount_mines_replay>,
    index: usize,
) -> *const c_char {
    replay.and_then(|replay| replay.warnings.get(index)).map_or(std::ptr::null(), |warning| warning.as_ptr())
}

/// Copies the layout: each cell is BOARDCOUNT_MINES_MINE or its number.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_replay_layout(
    replay: Option<&boardcount_mines_replay>,
    layout: Option<&mut MaybeUninit<*mut boardcount_mines_board>>,
) -> boardcount_status {
    guard(|| {
        give(required(layout, "layout")?, boardcount_mines_board(required(replay, "replay")?.replay.layout().clone()));
        Ok(())
    })
}

/// Makes the position just before `click`. With 0 it is the last: before a losing click, or else after all clicks.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_replay_position(
    replay: Option<&boardcount_mines_replay>,
    click: usize,
    board: Option<&mut MaybeUninit<*mut boardcount_mines_board>>,
) -> boardcount_status {
    guard(|| {
        let (output, replay) = (required(board, "board")?, &required(replay, "replay")?.replay);
        give(output, boardcount_mines_board(replay.position(Some(click).filter(|&click| click != 0))?));
        Ok(())
    })
}

/// Reviews every click. With non-zero `with_advice`, a forced guess is compared with the advice, not the safest cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_replay_review(
    replay: *const boardcount_mines_replay,
    with_advice: u32,
    control: *const boardcount_control,
    review: Option<&mut MaybeUninit<*mut boardcount_mines_review>>,
) -> boardcount_status {
    guard(|| {
        let output = required(review, "review")?;
        // SAFETY: the header's rules for handles and options.
        let (replay, control) = unsafe { (copy_of(replay, "replay")?.replay, read_control(control)?) };
        let review = mines::review(&replay, &ReviewOptions { advice: with_advice != 0 }, &control)?;
        give(output, boardcount_mines_review(review));
        Ok(())
    })
}

/// Frees a review.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_review_free(review: Option<Box<boardcount_mines_review>>) {
    drop(review);
}

/// How the game stood after the last click, as a BOARDCOUNT_MINES_STATE value.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_review_state(review: Option<&boardcount_mines_review>) -> u32 {
    review.map_or(0, |review| state_code(review.0.state))
}

/// The 3BV: the fewest left clicks that clear the board.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_review_bbbv(review: Option<&boardcount_mines_review>) -> usize {
    review.map_or(0, |review| review.0.bbbv)
}

/// The chance of surviving all clicks after the first. Flags count as covered cells.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_review_luck(review: Option<&boardcount_mines_review>) -> f64 {
    review.map_or(0.0, |review| review.0.luck)
}

/// Each click, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_review_clicks(
    review: Option<&boardcount_mines_review>,
    buffer: *mut boardcount_mines_click,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let clicks = required(review, "review")?.0.clicks.iter().map(Into::into);
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(clicks, buffer, capacity, length) }
    })
}

/// A table of the guesses, and a summary.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_review_text(
    review: Option<&boardcount_mines_review>,
    text: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(text, "text")?, required(review, "review")?.0.to_string().into());
        Ok(())
    })
}
