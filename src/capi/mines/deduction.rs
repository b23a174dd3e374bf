//! What the numbers prove without a mine total.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::board::{boardcount_mines_board, with_board};
use super::cells::{boardcount_mines_cells, finding_of};
use crate::capi::boundary::{self, give, guard, optional_text, refuse_reserved, required};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::mines::{self, DeduceOptions, Deduction};

/// What the numbers of a Minesweeper position prove for every mine total, whatever lies beyond its open edges.
pub struct boardcount_mines_deduction(Deduction);

/// What is known of the board around a Minesweeper position.
#[repr(C)]
pub struct boardcount_mines_deduce_options {
    /// sizeof(boardcount_mines_deduce_options).
    pub size: u32,
    /// Leave at 0.
    pub reserved: u32,
    /// The share of the cells that are mines, above 0 and below 1. It gives probabilities. Default: none.
    pub density: f64,
    /// The sides on which the board goes on: "open", "closed", or a list like "left,top".
    /// Default: any side, unless the board has a mine total.
    pub edges: *const c_char,
}

/// Finds what the numbers prove without a mine total, on a position that may be part of a larger board.
/// Fails with BOARDCOUNT_ILLEGAL if the numbers disagree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_deduce(
    board: *const boardcount_mines_board,
    options: *const boardcount_mines_deduce_options,
    control: *const boardcount_control,
    deduction: Option<&mut MaybeUninit<*mut boardcount_mines_deduction>>,
) -> boardcount_status {
    guard(|| {
        let output = required(deduction, "deduction")?;
        // SAFETY: the header's rule for options; every field takes any bytes.
        let (given, control) = unsafe { (boundary::options(options, "options")?, read_control(control)?) };
        refuse_reserved(given.reserved, "options")?;
        // SAFETY: the header's rule for text.
        let edges = unsafe { optional_text(given.edges, "options->edges") }?.map(str::parse).transpose()?;
        let options = DeduceOptions { edges, density: Some(given.density).filter(|&density| density != 0.0) };
        // SAFETY: the header's rule for handles.
        let found = unsafe { with_board(board, &control, |board| mines::deduce(board, &options, &control)) }?;
        give(output, boardcount_mines_deduction(found));
        Ok(())
    })
}

/// Frees a deduction.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_deduction_free(deduction: Option<Box<boardcount_mines_deduction>>) {
    drop(deduction);
}

/// Lists the cells of a kind: BOARDCOUNT_MINES_FIND_SAFE, _MINES, _WRONG_FLAGS or _UNPROVEN_FLAGS.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_deduction_find(
    deduction: Option<&boardcount_mines_deduction>,
    kind: u32,
    cells: Option<&mut MaybeUninit<*mut boardcount_mines_cells>>,
) -> boardcount_status {
    guard(|| {
        let (deduction, output) = (&required(deduction, "deduction")?.0, required(cells, "cells")?);
        give(output, boardcount_mines_cells::plain(deduction.find(finding_of(kind)?)));
        Ok(())
    })
}

/// Lists the cells of a kind among the further cells that are certain only if no edge is open.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_deduction_find_if_whole_board(
    deduction: Option<&boardcount_mines_deduction>,
    kind: u32,
    cells: Option<&mut MaybeUninit<*mut boardcount_mines_cells>>,
) -> boardcount_status {
    guard(|| {
        let (deduction, output) = (&required(deduction, "deduction")?.0, required(cells, "cells")?);
        give(output, boardcount_mines_cells::plain(deduction.find_if_whole_board(finding_of(kind)?)));
        Ok(())
    })
}

/// Whether the numbers can all be right if no edge is open.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_deduction_can_be_whole_board(
    deduction: Option<&boardcount_mines_deduction>,
) -> bool {
    deduction.is_some_and(|deduction| deduction.0.can_be_whole_board())
}

/// The chance of a mine on each cell, at index y * width + x, with NaN where revealed. NULL if no density was given.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_deduction_probabilities(
    deduction: Option<&boardcount_mines_deduction>,
) -> *const f64 {
    deduction.and_then(|deduction| deduction.0.probabilities()).map_or(std::ptr::null(), <[f64]>::as_ptr)
}

/// Draws the certain cells, or with a density the probabilities, as an SVG picture.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_deduction_svg(
    deduction: Option<&boardcount_mines_deduction>,
    svg: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(svg, "svg")?, required(deduction, "deduction")?.0.svg().into());
        Ok(())
    })
}
