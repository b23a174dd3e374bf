//! The odds of a position.

use std::mem::MaybeUninit;

use super::board::{boardcount_mines_board, place, with_board};
use crate::Result;
use crate::capi::boundary::{array, give, guard, refuse_null, required, write_array};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::{free, holding, refuse_if_held};
use crate::capi::results::{boardcount_count, boardcount_text};
use crate::capi::status::boardcount_status;
use crate::mines::{self, Claim, Solution};

/// The odds of a Minesweeper position. It does not change with the board that it came from.
///
/// A probability is exactly 0 or 1 only where that is certain. Functions that take a mutable solution
/// borrow its buffers; no answer changes, and lent pointers stay valid. A progress callback that uses the solution
/// of its own call for anything that takes a control, or for a picture, gets BOARDCOUNT_INVALID_ARGUMENT.
pub struct boardcount_mines_solution {
    solution: Solution,
    probabilities: Vec<f64>,
    log10_layouts: f64,
}

impl From<Solution> for boardcount_mines_solution {
    fn from(solution: Solution) -> Self {
        Self { probabilities: solution.probability_array(), log10_layouts: solution.log10_layouts(), solution }
    }
}

/// Something that may be true of a Minesweeper cell.
#[repr(C)]
pub struct boardcount_mines_claim {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
    /// Non-zero claims a mine, and 0 a safe cell.
    pub mine: u32,
}

/// The exact number of layouts with a mine on each cell.
pub struct boardcount_mines_counts {
    values: Vec<boardcount_count>,
    cells: Vec<Option<u32>>,
}

/// Asks a solution a `question`, during which no callback can use the solution.
///
/// # Safety
/// `handle` is NULL or live.
pub(super) unsafe fn ask<T>(
    handle: *const boardcount_mines_solution,
    question: impl FnOnce(&Solution) -> Result<T>,
) -> Result<T> {
    refuse_if_held(handle, "solution")?;
    refuse_null(handle, "solution")?;
    // SAFETY: the caller's promise. The hold keeps the handle live and unchanged.
    unsafe { holding(handle, || question(&(*handle).solution)) }
}

/// As [`ask`], for a question that works in the solution's buffers.
///
/// # Safety
/// `handle` is NULL or live, and no other thread uses it.
pub(super) unsafe fn ask_mut<T>(
    handle: *mut boardcount_mines_solution,
    question: impl FnOnce(&mut Solution) -> Result<T>,
) -> Result<T> {
    refuse_if_held(handle, "solution")?;
    refuse_null(handle, "solution")?;
    // SAFETY: the caller's promise. Under the hold, a callback can read only the other fields.
    unsafe { holding(handle, || question(&mut (*handle).solution)) }
}

/// # Safety
/// As for [`array`].
unsafe fn read_claims(claims: *const boardcount_mines_claim, count: usize, name: &str) -> Result<Vec<Claim>> {
    let read = |claim: &boardcount_mines_claim| {
        let place = place(claim.x, claim.y);
        if claim.mine != 0 { Claim::Mine(place) } else { Claim::Safe(place) }
    };
    // SAFETY: the caller's promise.
    Ok(unsafe { array(claims, count, name) }?.iter().map(read).collect())
}

/// Counts the layouts of a position. One that has none fails with BOARDCOUNT_ILLEGAL, and the message
/// names the numbers that disagree or the mine totals that would fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solve(
    board: *const boardcount_mines_board,
    control: *const boardcount_control,
    solution: Option<&mut MaybeUninit<*mut boardcount_mines_solution>>,
) -> boardcount_status {
    guard(|| {
        let output = required(solution, "solution")?;
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        give(output, unsafe { with_board(board, &control, |board| mines::solve(board, &control)) }?.into());
        Ok(())
    })
}

/// Frees a solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_free(solution: *mut boardcount_mines_solution) {
    // SAFETY: the header's rule for handles.
    unsafe { free(solution) };
}

/// The chance of a mine on each cell, at index y * width + x. Revealed cells have NaN.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_solution_probabilities(solution: Option<&boardcount_mines_solution>) -> *const f64 {
    solution.map_or(std::ptr::null(), |solution| solution.probabilities.as_ptr())
}

/// The base-10 logarithm of the number of layouts.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_solution_log10_layouts(solution: Option<&boardcount_mines_solution>) -> f64 {
    solution.map_or(0.0, |solution| solution.log10_layouts)
}

/// Computes the exact number of layouts. On very large boards this alone may be over budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_layouts(
    solution: *const boardcount_mines_solution,
    control: *const boardcount_control,
    layouts: Option<&mut MaybeUninit<*mut boardcount_count>>,
) -> boardcount_status {
    guard(|| {
        let output = required(layouts, "layouts")?;
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        give(output, unsafe { ask(solution, |solution| solution.layouts(&control)) }?.into());
        Ok(())
    })
}

/// Computes, for each covered cell, the exact number of layouts with a mine on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_counts(
    solution: *const boardcount_mines_solution,
    control: *const boardcount_control,
    counts: Option<&mut MaybeUninit<*mut boardcount_mines_counts>>,
) -> boardcount_status {
    guard(|| {
        let output = required(counts, "counts")?;
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        let mines::MineCounts { values, cells, .. } =
            unsafe { ask(solution, |solution| solution.mine_counts(&control)) }?;
        give(output, boardcount_mines_counts { values: values.into_iter().map(Into::into).collect(), cells });
        Ok(())
    })
}

/// Lends the count of the cell at index y * width + x; NULL if it is revealed or off the board.
/// Cells with equal counts get the same pointer.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_counts_get(
    counts: Option<&boardcount_mines_counts>,
    index: usize,
) -> Option<&boardcount_count> {
    counts.and_then(|counts| counts.values.get((*counts.cells.get(index)?)? as usize))
}

/// Frees the counts.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_counts_free(counts: Option<Box<boardcount_mines_counts>>) {
    drop(counts);
}

/// The chance that all `claims` hold, if all of `given` do. An empty array may be NULL.
/// Fails with BOARDCOUNT_ILLEGAL if `given` cannot hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_chance(
    solution: *mut boardcount_mines_solution,
    claims: *const boardcount_mines_claim,
    claim_count: usize,
    given: *const boardcount_mines_claim,
    given_count: usize,
    control: *const boardcount_control,
    chance: Option<&mut MaybeUninit<f64>>,
) -> boardcount_status {
    guard(|| {
        let output = required(chance, "chance")?;
        // SAFETY: each array has its count of claims, and the header's rule for options holds.
        let (claims, given, control) = unsafe {
            (
                read_claims(claims, claim_count, "claims")?,
                read_claims(given, given_count, "given")?,
                read_control(control)?,
            )
        };
        // SAFETY: the header's rule for handles.
        output.write(unsafe { ask_mut(solution, |solution| solution.chance(&claims, &given, &control)) }?);
        Ok(())
    })
}

/// Makes the solution of the same position with only the layouts in which all `claims` hold.
/// Fails with BOARDCOUNT_ILLEGAL if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_assume(
    solution: *const boardcount_mines_solution,
    claims: *const boardcount_mines_claim,
    claim_count: usize,
    control: *const boardcount_control,
    assumed: Option<&mut MaybeUninit<*mut boardcount_mines_solution>>,
) -> boardcount_status {
    guard(|| {
        let output = required(assumed, "assumed")?;
        // SAFETY: the array has its count of claims, and the header's rule for options holds.
        let (claims, control) = unsafe { (read_claims(claims, claim_count, "claims")?, read_control(control)?) };
        // SAFETY: the header's rule for handles.
        give(output, unsafe { ask(solution, |solution| solution.assume(&claims, &control)) }?.into());
        Ok(())
    })
}

/// For each number from 0 to 8, the chance that the covered cell (x, y) is safe and shows it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_numbers(
    solution: *mut boardcount_mines_solution,
    x: u32,
    y: u32,
    control: *const boardcount_control,
    buffer: *mut f64,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        let chances = unsafe { ask_mut(solution, |solution| solution.numbers(place(x, y), &control)) }?;
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(chances.into_iter(), buffer, capacity, length) }
    })
}

/// The naive chance of a mine on each cell: as if all layouts of its region were equally likely, whatever
/// the mine total. Cells that are revealed or touch no number have NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_local_probabilities(
    solution: *const boardcount_mines_solution,
    control: *const boardcount_control,
    buffer: *mut f64,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        let risks = unsafe { ask(solution, |solution| solution.local_probabilities(&control)) }?;
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(risks.into_iter().map(|risk| risk.unwrap_or(f64::NAN)), buffer, capacity, length) }
    })
}

/// Sets out each region's configurations with their weights, and the naive odds beside the true ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_explain(
    solution: *const boardcount_mines_solution,
    control: *const boardcount_control,
    text: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        let output = required(text, "text")?;
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        give(output, unsafe { ask(solution, |solution| solution.explain(&control)) }?.to_string().into());
        Ok(())
    })
}

/// Draws the probabilities as an SVG heat map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_solution_svg(
    solution: *const boardcount_mines_solution,
    svg: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for handles.
        give(required(svg, "svg")?, unsafe { ask(solution, |solution| Ok(solution.svg())) }?.into());
        Ok(())
    })
}
