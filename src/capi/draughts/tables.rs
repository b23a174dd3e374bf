//! Endgame tables.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use num_bigint::BigUint;

use super::analysis::{boardcount_draughts_analysis, boardcount_draughts_value, result_code};
use super::board::boardcount_draughts_board;
use super::reports::boardcount_draughts_reports;
use super::variant::{boardcount_draughts_variant, variant_or_default};
use crate::Bytes;
use crate::capi::boundary::{give, guard, guard_quick, optional_text, required, text};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::copy_of;
use crate::capi::results::boardcount_count;
use crate::capi::status::boardcount_status;
use crate::draughts::endgame::{Report, Tables, positions_by_pieces};

/// Endgame tables of any variants and boards, in a folder or in memory. Threads may share one.
///
/// The calls that name no kind of table use distances: the plies until the game ends, without draw rules.
/// A file that is damaged, or is truncated or overwritten while it is in use, gives BOARDCOUNT_CORRUPT_FILE, never a
/// wrong value.
#[derive(Clone)]
pub struct boardcount_draughts_tables(pub(super) Tables);

/// Makes a handle to the tables in folder, which is made if need be. With NULL, tables last only as long as the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_new(
    folder: *const c_char,
    tables: Option<&mut MaybeUninit<*mut boardcount_draughts_tables>>,
) -> boardcount_status {
    guard(|| {
        let tables = required(tables, "tables")?;
        // SAFETY: the header's rule for text.
        let folder = unsafe { optional_text(folder, "folder") }?;
        give(tables, boardcount_draughts_tables(folder.map_or_else(|| Ok(Tables::in_memory()), Tables::create)?));
        Ok(())
    })
}

/// Solves a material such as "KKKvK" or "KMvMM" and all that it depends on, and makes its one report.
///
/// Tables that are there already are checked and kept. variant may be NULL for international, and reports may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_build(
    tables: *const boardcount_draughts_tables,
    variant: Option<&boardcount_draughts_variant>,
    material: *const c_char,
    control: *const boardcount_control,
    reports: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for text and options.
        let (material, control) = unsafe { (text(material, "material")?.parse()?, read_control(control)?) };
        // SAFETY: the header's rule for handles.
        let report = unsafe { copy_of(tables, "tables") }?.0.build(variant_or_default(variant), material, &control)?;
        give_reports(reports, vec![report]);
        Ok(())
    })
}

/// Solves every material of up to so many pieces, and reports on each table. variant and reports may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_build_up_to(
    tables: *const boardcount_draughts_tables,
    variant: Option<&boardcount_draughts_variant>,
    pieces: u32,
    control: *const boardcount_control,
    reports: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        let tables = unsafe { copy_of(tables, "tables") }?.0;
        give_reports(reports, tables.build_up_to(variant_or_default(variant), pieces as usize, &control)?);
        Ok(())
    })
}

/// Checks every table of a variant, and reports on each. variant and reports may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_check(
    tables: *const boardcount_draughts_tables,
    variant: Option<&boardcount_draughts_variant>,
    control: *const boardcount_control,
    reports: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        // SAFETY: the header's rule for handles.
        give_reports(reports, unsafe { copy_of(tables, "tables") }?.0.check(variant_or_default(variant), &control)?);
        Ok(())
    })
}

pub(super) fn give_reports(output: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>, reports: Vec<Report>) {
    if let Some(output) = output {
        give(output, reports.into());
    }
}

/// Looks up a position without draw rules, and builds nothing: without its distance table the result is
/// BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_tables_value(
    tables: Option<&boardcount_draughts_tables>,
    board: Option<&boardcount_draughts_board>,
    value: Option<&mut MaybeUninit<boardcount_draughts_value>>,
) -> boardcount_status {
    guard_quick(|| {
        required(value, "value")?.write(required(tables, "tables")?.0.value(&required(board, "board")?.0)?.into());
        Ok(())
    })
}

/// Finds a position's value, moves and line of best play, without draw rules. Missing tables are built, up to two
/// billion entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_probe(
    tables: *const boardcount_draughts_tables,
    board: *const boardcount_draughts_board,
    control: *const boardcount_control,
    analysis: Option<&mut MaybeUninit<*mut boardcount_draughts_analysis>>,
) -> boardcount_status {
    guard(|| {
        let output = required(analysis, "analysis")?;
        // SAFETY: the header's rules for handles and options.
        let (tables, board, control) =
            unsafe { (copy_of(tables, "tables")?.0, copy_of(board, "board")?.0, read_control(control)?) };
        give(output, boardcount_draughts_analysis::new(&board, tables.probe(&board, &control)?.into())?);
        Ok(())
    })
}

/// Finds the BOARDCOUNT_DRAUGHTS_ENDGAME result of a position under the draw rules, with the board's counters. It
/// builds nothing, and gives BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN if the tables at hand and a short search do not tell.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_tables_result(
    tables: Option<&boardcount_draughts_tables>,
    board: Option<&boardcount_draughts_board>,
    result: Option<&mut MaybeUninit<u32>>,
) -> boardcount_status {
    guard(|| {
        required(result, "result")?
            .write(result_code(required(tables, "tables")?.0.result(&required(board, "board")?.0)?));
        Ok(())
    })
}

/// As boardcount_draughts_tables_probe, but under the draw rules, with the board's counters. If the tables that this
/// takes are too large to build on demand, a result or its plies may be unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_adjudicate(
    tables: *const boardcount_draughts_tables,
    board: *const boardcount_draughts_board,
    control: *const boardcount_control,
    analysis: Option<&mut MaybeUninit<*mut boardcount_draughts_analysis>>,
) -> boardcount_status {
    guard(|| {
        let output = required(analysis, "analysis")?;
        // SAFETY: the header's rules for handles and options.
        let (tables, board, control) =
            unsafe { (copy_of(tables, "tables")?.0, copy_of(board, "board")?.0, read_control(control)?) };
        give(output, boardcount_draughts_analysis::new(&board, tables.adjudicate(&board, &control)?)?);
        Ok(())
    })
}

/// Limits the memory for decoded blocks of results and conversion distances, also in the databases made from tables.
/// At first it is 1 GiB, or a quarter of the default memory budget if that is less.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_tables_set_cache_size(
    tables: Option<&boardcount_draughts_tables>,
    bytes: u64,
) -> boardcount_status {
    guard(|| {
        required(tables, "tables")?.0.set_cache_size(Bytes(bytes));
        Ok(())
    })
}

/// Frees a handle to tables. Their files stay.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_tables_free(tables: Option<Box<boardcount_draughts_tables>>) {
    drop(tables);
}

/// Counts the positions with so many pieces, or with any number if pieces is 0, for one given side to move.
///
/// No side has more pieces than at the start, and no man stands on its crowning row. If both_colours is not 0, each
/// side has a piece. variant may be NULL for international.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_variant_positions(
    variant: Option<&boardcount_draughts_variant>,
    pieces: u32,
    both_colours: u32,
    count: Option<&mut MaybeUninit<*mut boardcount_count>>,
) -> boardcount_status {
    guard(|| {
        let output = required(count, "count")?;
        let counts = positions_by_pieces(variant_or_default(variant))?.into_iter();
        let chosen = counts.filter(|count| pieces == 0 || count.pieces == pieces as usize);
        let sum: BigUint =
            chosen.map(|count| if both_colours == 0 { count.positions } else { count.with_both_colours }).sum();
        give(output, sum.into());
        Ok(())
    })
}
