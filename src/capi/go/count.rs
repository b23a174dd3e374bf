//! Counting and estimating legal Go positions.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::board::boardcount_go_board;
use crate::capi::boundary::{self, c_string, give, guard, optional_text, required, write_optional};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::copy_of;
use crate::capi::results::boardcount_count;
use crate::capi::status::boardcount_status;
use crate::go::{self, CountOptions};
use crate::{Result, Size};

/// Options of boardcount_go_count.
#[repr(C)]
pub struct boardcount_go_count_options {
    /// sizeof(boardcount_go_count_options).
    pub size: u32,
    /// If not 0, confirm the count by another sweep modulo a further prime. A difference is BOARDCOUNT_FAILED.
    pub verify: u32,
    /// A folder in which the count saves its state, and from which it resumes. Default: none.
    pub checkpoint: *const c_char,
}

/// The numbers of legal and illegal positions of a Go board.
pub struct boardcount_go_totals {
    legal: boardcount_count,
    illegal: boardcount_count,
    fraction: CString,
}

/// # Safety
/// `options` is NULL or follows the header's rules.
pub(super) unsafe fn read_options(options: *const boardcount_go_count_options) -> Result<CountOptions> {
    // SAFETY: the caller's promise; every field takes any bytes.
    let given = unsafe { boundary::options(options, "options") }?;
    // SAFETY: the header's rule for text.
    let checkpoint = unsafe { optional_text(given.checkpoint, "options->checkpoint") }?;
    Ok(CountOptions { checkpoint: checkpoint.map(Into::into), verify: given.verify != 0 })
}

/// Counts the legal positions of a board exactly. A count that does not fit the memory budget in one sweep makes
/// several; one that cannot fit fails at once with BOARDCOUNT_OUT_OF_MEMORY. options and control may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_count(
    board: *const boardcount_go_board,
    options: *const boardcount_go_count_options,
    control: *const boardcount_control,
    totals: Option<&mut MaybeUninit<*mut boardcount_go_totals>>,
) -> boardcount_status {
    guard(|| {
        let totals = required(totals, "totals")?;
        // SAFETY: the header's rules for handles and options.
        let (board, options, control) =
            unsafe { (copy_of(board, "board")?, read_options(options)?, read_control(control)?) };
        let count = go::count_with(&board.0, &options, &control)?;
        let fraction = c_string(&count.fraction().to_string());
        give(totals, boardcount_go_totals { legal: count.legal.into(), illegal: count.illegal.into(), fraction });
        Ok(())
    })
}

/// The positions in which every group has a liberty.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_totals_legal(totals: Option<&boardcount_go_totals>) -> Option<&boardcount_count> {
    totals.map(|totals| &totals.legal)
}

/// The other positions.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_totals_illegal(totals: Option<&boardcount_go_totals>) -> Option<&boardcount_count> {
    totals.map(|totals| &totals.illegal)
}

/// The legal share, such as "4.88965795271760e-1". It is text because a double underflows on long boards.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_totals_fraction(totals: Option<&boardcount_go_totals>) -> *const c_char {
    totals.map_or(std::ptr::null(), |totals| totals.fraction.as_ptr())
}

/// Frees totals, with the counts that they lent.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_totals_free(totals: Option<Box<boardcount_go_totals>>) {
    drop(totals);
}

/// What boardcount_go_count would take with the same arguments: its memory in bytes, and roughly its seconds.
/// It fails as the count would if that does not fit. options, control and either output may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_forecast(
    board: *const boardcount_go_board,
    options: *const boardcount_go_count_options,
    control: *const boardcount_control,
    memory: Option<&mut MaybeUninit<u64>>,
    seconds: Option<&mut MaybeUninit<f64>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for handles and options.
        let (board, options, control) =
            unsafe { (copy_of(board, "board")?, read_options(options)?, read_control(control)?) };
        let forecast = go::forecast(&board.0, &options, &control)?;
        write_optional(memory, forecast.memory.0);
        write_optional(seconds, forecast.seconds);
        Ok(())
    })
}

/// As boardcount_go_forecast, but a count that does not fit the memory budget is no failure. Then fits is false, and
/// the figures are those for the least budget that keeps all threads busy. options, control and any output may be NULL.
/// A memory of UINT64_MAX stands for any greater one too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_dry_run(
    board: *const boardcount_go_board,
    options: *const boardcount_go_count_options,
    control: *const boardcount_control,
    memory: Option<&mut MaybeUninit<u64>>,
    seconds: Option<&mut MaybeUninit<f64>>,
    fits: Option<&mut MaybeUninit<bool>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for handles and options.
        let (board, options, control) =
            unsafe { (copy_of(board, "board")?, read_options(options)?, read_control(control)?) };
        let forecast = go::dry_run(&board.0, &options, &control)?;
        write_optional(memory, forecast.memory.0);
        write_optional(seconds, forecast.seconds);
        write_optional(fits, forecast.fits);
        Ok(())
    })
}

/// An estimate, not a count, of the legal positions of a board with sides from 2 and no fixed points:
/// about mantissa times ten to the power exponent.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_estimate(
    width: u32,
    height: u32,
    mantissa: Option<&mut MaybeUninit<f64>>,
    exponent: Option<&mut MaybeUninit<i64>>,
) -> boardcount_status {
    guard(|| {
        let (mantissa, exponent) = (required(mantissa, "mantissa")?, required(exponent, "exponent")?);
        let legal = go::estimate(Size::new(width as usize, height as usize))?.legal;
        mantissa.write(legal.mantissa);
        exponent.write(legal.exponent);
        Ok(())
    })
}

/// The "max number of border states" that Farneback's program prints, with width as the border.
/// It takes much longer than the count. control may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_border_states(
    width: u32,
    height: u32,
    control: *const boardcount_control,
    states: Option<&mut MaybeUninit<u64>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for options.
        let (states, control) = (required(states, "states")?, unsafe { read_control(control) }?);
        states.write(go::border_states(Size::new(width as usize, height as usize), &control)?);
        Ok(())
    })
}
