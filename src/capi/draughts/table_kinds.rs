//! Building, verifying and listing endgame tables of any kind.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use super::analysis::BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES;
use super::database::wdl_code;
use super::reports::boardcount_draughts_reports;
use super::tables::{boardcount_draughts_tables, give_reports};
use super::variant::{boardcount_draughts_variant, variant_or_default};
use crate::Result;
use crate::capi::boundary::{c_string, guard, required, text};
use crate::capi::control::{boardcount_control, flow, read_control};
use crate::capi::reentry::copy_of;
use crate::capi::status::boardcount_status;
use crate::draughts::Colour;
use crate::draughts::endgame::{ListOptions, Listed, Property, Sample, Selection, TableKind, Wdl};
use crate::error::{bail, error};

/// Kind of table: the plies to the end of the game, without draw rules.
pub const BOARDCOUNT_DRAUGHTS_TABLES_DISTANCE: u32 = 0;
/// Kind of table: the results with and without the draw rules. These tables are by far the smallest.
pub const BOARDCOUNT_DRAUGHTS_TABLES_RESULTS: u32 = 1;
/// Kind of table: the plies that a win takes of the count toward a draw. Building them also builds the results.
pub const BOARDCOUNT_DRAUGHTS_TABLES_CONVERSION: u32 = 2;

fn read_kind(kind: u32) -> Result<TableKind> {
    TableKind::ALL.get(kind as usize).copied().ok_or_else(|| error!(InvalidArgument, "{kind} is no kind of table"))
}

/// # Safety
/// As for [`text`].
unsafe fn read_selection(materials: *const c_char, kind: u32) -> Result<Selection> {
    // SAFETY: the caller's promise.
    Ok(Selection { materials: unsafe { text(materials, "materials") }?.parse()?, kind: read_kind(kind)? })
}

/// Builds tables of a BOARDCOUNT_DRAUGHTS_TABLES kind with all that they depend on, and reports on them.
///
/// materials is one such as "KMvMM", or a number such as "6" for all of up to so many pieces. In a folder, a build that
/// was stopped goes on where it was. variant may be NULL for international, and reports may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_build_kind(
    tables: *const boardcount_draughts_tables,
    variant: Option<&boardcount_draughts_variant>,
    materials: *const c_char,
    kind: u32,
    control: *const boardcount_control,
    reports: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for handles, text and options.
        let (tables, selection, control) =
            unsafe { (copy_of(tables, "tables")?.0, read_selection(materials, kind)?, read_control(control)?) };
        give_reports(reports, tables.build_selection(variant_or_default(variant), selection, &control)?);
        Ok(())
    })
}

/// What a build would take.
#[repr(C)]
pub struct boardcount_draughts_estimate {
    /// The number of tables that are missing.
    pub tables: u64,
    /// The memory budget that is enough, in bytes.
    pub memory: u64,
    /// The most bytes of disk in use at any time, roughly.
    pub disk: u64,
    /// The bytes of the missing tables, roughly.
    pub table_size: u64,
    /// The time on the control's threads, roughly.
    pub seconds: f64,
}

/// Tells what boardcount_draughts_tables_build_kind would take, whether or not that fits the budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_estimate(
    tables: *const boardcount_draughts_tables,
    variant: Option<&boardcount_draughts_variant>,
    materials: *const c_char,
    kind: u32,
    control: *const boardcount_control,
    estimate: Option<&mut MaybeUninit<boardcount_draughts_estimate>>,
) -> boardcount_status {
    guard(|| {
        let output = required(estimate, "estimate")?;
        // SAFETY: the header's rules for handles, text and options.
        let (tables, selection, control) =
            unsafe { (copy_of(tables, "tables")?.0, read_selection(materials, kind)?, read_control(control)?) };
        let found = tables.estimate(variant_or_default(variant), selection, &control)?;
        let (memory, disk, table_size, seconds) =
            (found.memory.0, found.disk.0, found.table_size.0, found.time.as_secs_f64());
        output.write(boardcount_draughts_estimate { tables: found.tables as u64, memory, disk, table_size, seconds });
        Ok(())
    })
}

/// Checks tables against the move generator, and counts the positions checked. A wrong value gives BOARDCOUNT_FAILED.
///
/// share is the part of each table to check, up to 1 for all, and seed chooses it. variant may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_verify(
    tables: *const boardcount_draughts_tables,
    variant: Option<&boardcount_draughts_variant>,
    materials: *const c_char,
    kind: u32,
    share: f64,
    seed: u64,
    control: *const boardcount_control,
    positions: Option<&mut MaybeUninit<u64>>,
) -> boardcount_status {
    guard(|| {
        let output = required(positions, "positions")?;
        // SAFETY: the header's rules for handles, text and options.
        let (tables, selection, control) =
            unsafe { (copy_of(tables, "tables")?.0, read_selection(materials, kind)?, read_control(control)?) };
        output.write(tables.verify(variant_or_default(variant), selection, Sample { share, seed }, &control)?);
        Ok(())
    })
}

/// What to list, in place of a BOARDCOUNT_DRAUGHTS_WDL value: the longest wins of each side to move.
pub const BOARDCOUNT_DRAUGHTS_LIST_LONGEST: u32 = 6;
/// What to list: the positions in which each side would do better if the other had to move, with White to move.
pub const BOARDCOUNT_DRAUGHTS_LIST_ZUGZWANGS: u32 = 7;
/// Flag of a list: only White to move.
pub const BOARDCOUNT_DRAUGHTS_ONLY_WHITE: u32 = 1;
/// Flag of a list: only Black to move.
pub const BOARDCOUNT_DRAUGHTS_ONLY_BLACK: u32 = 2;
/// Flag of a list: no capture for the side to move, nor in a zugzwang for the other.
pub const BOARDCOUNT_DRAUGHTS_ONLY_QUIET: u32 = 4;

/// One position of a list. It lasts until the callback returns.
#[repr(C)]
pub struct boardcount_draughts_listed {
    /// The position.
    pub fen: *const c_char,
    /// Its BOARDCOUNT_DRAUGHTS_WDL value.
    pub wdl: u32,
    /// For a zugzwang, Black's value with Black to move.
    pub wdl_of_black: u32,
    /// Its distance to win or its conversion distance, or BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES.
    pub plies: u64,
}

/// Receives one position of a list. Anything but 0 ends the list, which is no failure.
pub type boardcount_draughts_list_callback =
    Option<unsafe extern "C" fn(user: *mut c_void, listed: *const boardcount_draughts_listed) -> i32>;

fn read_list_options(property: u32, kind: u32, flags: u32) -> Result<ListOptions> {
    let mut options = ListOptions::new(match Wdl::ALL.into_iter().find(|wdl| wdl_code(Some(*wdl)) == property) {
        Some(wdl) => Property::Value(wdl),
        None if property == BOARDCOUNT_DRAUGHTS_LIST_LONGEST => Property::LongestWin,
        None if property == BOARDCOUNT_DRAUGHTS_LIST_ZUGZWANGS => Property::MutualZugzwang,
        None => bail!(InvalidArgument, "{property} is nothing that can be listed"),
    });
    (options.kind, options.only_quiet) = (read_kind(kind)?, flags & BOARDCOUNT_DRAUGHTS_ONLY_QUIET != 0);
    options.mover = match flags & !BOARDCOUNT_DRAUGHTS_ONLY_QUIET {
        0 => None,
        BOARDCOUNT_DRAUGHTS_ONLY_WHITE => Some(Colour::White),
        BOARDCOUNT_DRAUGHTS_ONLY_BLACK => Some(Colour::Black),
        _ => bail!(InvalidArgument, "the flags {flags} of a list are unknown or exclude each other"),
    };
    Ok(options)
}

/// Gives on_position each position of a material that has a property, as the tables of a kind judge it.
///
/// property is a BOARDCOUNT_DRAUGHTS_WDL or BOARDCOUNT_DRAUGHTS_LIST value, and flags are BOARDCOUNT_DRAUGHTS_ONLY
/// values joined by |. Missing tables are built, up to two billion entries. variant may be NULL for international.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_list(
    tables: *const boardcount_draughts_tables,
    variant: Option<&boardcount_draughts_variant>,
    material: *const c_char,
    property: u32,
    kind: u32,
    flags: u32,
    on_position: boardcount_draughts_list_callback,
    user: *mut c_void,
    control: *const boardcount_control,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for handles, text and options.
        let (tables, material, control) =
            unsafe { (copy_of(tables, "tables")?.0, text(material, "material")?.parse()?, read_control(control)?) };
        let (on_position, options) =
            (required(on_position, "on_position")?, &read_list_options(property, kind, flags)?);
        let receiver = &mut |Listed { fen, value, plies, value_of_black }| {
            let (fen, plies) = (c_string(&fen), plies.unwrap_or(BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES).into());
            let listed = boardcount_draughts_listed {
                fen: fen.as_ptr(),
                wdl: wdl_code(Some(value)),
                wdl_of_black: wdl_code(value_of_black),
                plies,
            };
            // SAFETY: the header's rule for callbacks.
            flow(unsafe { on_position(user, &listed) })
        };
        Ok(tables.list(variant_or_default(variant), material, options, &control, receiver)?)
    })
}
