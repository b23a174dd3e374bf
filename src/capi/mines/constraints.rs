//! Minesweeper on any neighbourhood.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::proof::boardcount_mines_proof;
use crate::capi::boundary::{self, array, give, guard, required};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::copy_of;
use crate::capi::results::boardcount_count;
use crate::capi::status::boardcount_status;
use crate::mines::Constraints;

/// Covered Minesweeper cells, and constraints on how many mines some of them hold. Both count from 0.
/// A constraint may have any cells, so this serves hexagonal, wrap-around, knight's-move and other games.
#[derive(Clone)]
pub struct boardcount_mines_constraints(Constraints);

/// The odds of some constraints.
pub struct boardcount_mines_odds {
    probabilities: Vec<f64>,
    layouts: Option<boardcount_count>,
}

/// Starts with `cells` cells, up to 4,000,000, and no constraint. `mines` is their total, or negative if it is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_constraints_new(
    cells: u32,
    mines: i32,
    constraints: Option<&mut MaybeUninit<*mut boardcount_mines_constraints>>,
) -> boardcount_status {
    guard(|| {
        let (output, mut constraints) = (required(constraints, "constraints")?, Constraints::new(cells as usize)?);
        constraints.set_mines(usize::try_from(mines).ok());
        give(output, boardcount_mines_constraints(constraints));
        Ok(())
    })
}

/// Frees constraints.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_constraints_free(constraints: Option<Box<boardcount_mines_constraints>>) {
    drop(constraints);
}

/// Adds the constraint that `count` distinct `cells` hold exactly `mines` mines. An empty array may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_constraints_add(
    constraints: Option<&mut boardcount_mines_constraints>,
    cells: *const u32,
    count: usize,
    mines: u32,
) -> boardcount_status {
    guard(|| {
        let constraints = &mut required(constraints, "constraints")?.0;
        // SAFETY: the caller's array has `count` cells.
        let cells: Vec<usize> = unsafe { array(cells, count, "cells") }?.iter().map(|&cell| cell as usize).collect();
        Ok(constraints.add(&cells, mines as usize).map(drop)?)
    })
}

/// Gives a cell a name for proofs and messages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_constraints_name_cell(
    constraints: Option<&mut boardcount_mines_constraints>,
    index: u32,
    name: *const c_char,
) -> boardcount_status {
    guard(|| {
        let constraints = &mut required(constraints, "constraints")?.0;
        // SAFETY: the header's rule for text.
        Ok(constraints.name_cell(index as usize, unsafe { boundary::text(name, "name") }?)?)
    })
}

/// Gives a constraint a name like "the 2 at c3".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_constraints_name_constraint(
    constraints: Option<&mut boardcount_mines_constraints>,
    index: u32,
    name: *const c_char,
) -> boardcount_status {
    guard(|| {
        let constraints = &mut required(constraints, "constraints")?.0;
        // SAFETY: the header's rule for text.
        Ok(constraints.name_constraint(index as usize, unsafe { boundary::text(name, "name") }?)?)
    })
}

/// Finds each cell's chance of a mine. A `density` other than 0 takes the place of the total, as in
/// boardcount_mines_deduce_options. Fails with BOARDCOUNT_ILLEGAL if there is no layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_constraints_solve(
    constraints: *const boardcount_mines_constraints,
    density: f64,
    control: *const boardcount_control,
    odds: Option<&mut MaybeUninit<*mut boardcount_mines_odds>>,
) -> boardcount_status {
    guard(|| {
        let output = required(odds, "odds")?;
        // SAFETY: the header's rules for handles and options.
        let (constraints, control) = unsafe { (copy_of(constraints, "constraints")?.0, read_control(control)?) };
        let odds = constraints.solve(Some(density).filter(|&density| density != 0.0), &control)?;
        let probabilities = odds.probabilities.iter().map(|risk| risk.unwrap_or(f64::NAN)).collect();
        give(output, boardcount_mines_odds { probabilities, layouts: odds.layouts.map(Into::into) });
        Ok(())
    })
}

/// Proves `cell`, or if that is negative the easiest certain cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_constraints_hint(
    constraints: *const boardcount_mines_constraints,
    cell: i32,
    control: *const boardcount_control,
    proof: Option<&mut MaybeUninit<*mut boardcount_mines_proof>>,
) -> boardcount_status {
    guard(|| {
        let output = required(proof, "proof")?;
        // SAFETY: the header's rules for handles and options.
        let (constraints, control) = unsafe { (copy_of(constraints, "constraints")?.0, read_control(control)?) };
        let proof = constraints.hint(usize::try_from(cell).ok(), &control)?;
        let steps = proof.as_ref().map_or(&[][..], |proof| &proof.steps);
        give(output, boardcount_mines_proof::new(proof.as_ref(), steps, |index| (index, 0)));
        Ok(())
    })
}

/// The chance of a mine on each cell. With neither a total nor a density, each uncertain cell has NaN.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_odds_probabilities(odds: Option<&boardcount_mines_odds>) -> *const f64 {
    odds.map_or(std::ptr::null(), |odds| odds.probabilities.as_ptr())
}

/// Lends the exact number of layouts; NULL if no total was used, or if that count alone was over budget.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_odds_layouts(odds: Option<&boardcount_mines_odds>) -> Option<&boardcount_count> {
    odds.and_then(|odds| odds.layouts.as_ref())
}

/// Frees the odds.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_odds_free(odds: Option<Box<boardcount_mines_odds>>) {
    drop(odds);
}
