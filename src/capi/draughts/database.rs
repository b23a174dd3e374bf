//! Looking up endgames from an engine's own board.

use std::mem::MaybeUninit;

use super::position::boardcount_draughts_position;
use super::tables::boardcount_draughts_tables;
use super::variant::{boardcount_draughts_variant, variant_or_default};
use crate::capi::boundary::{give, guard, guard_quick, required};
use crate::capi::status::boardcount_status;
use crate::draughts::endgame::{Database, Wdl};

/// Value with and without the draw rules: a table is missing.
pub const BOARDCOUNT_DRAUGHTS_WDL_UNKNOWN: u32 = 0;
/// Value with and without the draw rules: the side to move loses.
pub const BOARDCOUNT_DRAUGHTS_WDL_LOSS: u32 = 1;
/// Value with and without the draw rules: a draw, which would be a loss but for a move limit.
pub const BOARDCOUNT_DRAUGHTS_WDL_BLESSED_LOSS: u32 = 2;
/// Value with and without the draw rules: a draw, even without move limits.
pub const BOARDCOUNT_DRAUGHTS_WDL_DRAW: u32 = 3;
/// Value with and without the draw rules: a draw, which would be a win but for a move limit.
pub const BOARDCOUNT_DRAUGHTS_WDL_CURSED_WIN: u32 = 4;
/// Value with and without the draw rules: the side to move wins.
pub const BOARDCOUNT_DRAUGHTS_WDL_WIN: u32 = 5;

pub(super) fn wdl_code(wdl: Option<Wdl>) -> u32 {
    wdl.map_or(BOARDCOUNT_DRAUGHTS_WDL_UNKNOWN, |wdl| BOARDCOUNT_DRAUGHTS_WDL_LOSS + wdl as u32)
}

/// The tables of results and conversion distances of one variant, for lookups by bitboards. Threads may share one.
pub struct boardcount_draughts_database(Database);

/// Makes a database of the tables that variant has now. It reads no table yet, and outlasts the handle tables.
///
/// variant may be NULL for international. Its board has at most 64 played squares. Tables that are all of the
/// kind distance are refused.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_database_new(
    tables: Option<&boardcount_draughts_tables>,
    variant: Option<&boardcount_draughts_variant>,
    database: Option<&mut MaybeUninit<*mut boardcount_draughts_database>>,
) -> boardcount_status {
    guard(|| {
        let output = required(database, "database")?;
        give(
            output,
            boardcount_draughts_database(required(tables, "tables")?.0.database(variant_or_default(variant))?),
        );
        Ok(())
    })
}

/// Every position of up to so many pieces has a value. Some with more may have one too.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_database_pieces(database: Option<&boardcount_draughts_database>) -> u32 {
    database.map_or(0, |database| database.0.pieces() as u32)
}

/// Looks up the BOARDCOUNT_DRAUGHTS_WDL value of a position, as it is when a capture has just restarted the counts
/// toward a draw. A draw stays one with any counts, and a win may not. The position may have a capture pending.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_database_wdl(
    database: Option<&boardcount_draughts_database>,
    position: Option<&boardcount_draughts_position>,
    wdl: Option<&mut MaybeUninit<u32>>,
) -> boardcount_status {
    guard_quick(|| {
        required(wdl, "wdl")?
            .write(wdl_code(required(database, "database")?.0.wdl(&required(position, "position")?.read()?)?));
        Ok(())
    })
}

/// Looks up how many plies of the count toward a draw a win or a loss takes: those up to the next move that restarts
/// it. For any other position, or without its table, that is BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_database_conversion(
    database: Option<&boardcount_draughts_database>,
    position: Option<&boardcount_draughts_position>,
    plies: Option<&mut MaybeUninit<u32>>,
) -> boardcount_status {
    guard_quick(|| {
        let (output, database) = (required(plies, "plies")?, required(database, "database")?);
        let found = database.0.conversion_distance(&required(position, "position")?.read()?)?;
        output.write(found.unwrap_or(super::analysis::BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES));
        Ok(())
    })
}

/// Frees a database.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_database_free(database: Option<Box<boardcount_draughts_database>>) {
    drop(database);
}
