//! Annotating a game.

use std::mem::MaybeUninit;

use super::record::{boardcount_draughts_record, game_of};
use super::tables::boardcount_draughts_tables;
use crate::capi::boundary::{give, guard, options, refuse_reserved, required};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::copy_of;
use crate::capi::status::boardcount_status;
use crate::draughts::search::{AnnotateOptions, annotate};

/// How to annotate a game.
#[repr(C)]
pub struct boardcount_draughts_annotate_options {
    /// sizeof(boardcount_draughts_annotate_options).
    pub size: u32,
    /// Leave at 0.
    pub reserved: u32,
    /// The nodes to search in each position. Default: a game gets the same work in all, however long it is.
    pub nodes: u64,
    /// Endgame tables for the searches.
    pub tables: *const boardcount_draughts_tables,
}

/// Makes a copy of record with a score after each move of its main line, and a mark and a better line on each mistake.
///
/// A score is White's lead in men, written as {[%eval 0.25]}. The game's own tags, comments, marks and variations stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_record_annotate(
    record: *const boardcount_draughts_record,
    settings: *const boardcount_draughts_annotate_options,
    control: *const boardcount_control,
    annotated: Option<&mut MaybeUninit<*mut boardcount_draughts_record>>,
) -> boardcount_status {
    guard(|| {
        let output = required(annotated, "annotated")?;
        // SAFETY: the header's rule for handles. A callback may free the record, so the work is on a copy.
        let mut record = unsafe { copy_of(record, "record") }?;
        // SAFETY: the header's rule for options; every field takes any bytes.
        let (given, control) = unsafe { (options(settings, "settings")?, read_control(control)?) };
        refuse_reserved(given.reserved, "settings")?;
        // SAFETY: the tables are NULL or a live handle.
        let tables = unsafe { given.tables.as_ref() }.map(|tables| tables.0.clone());
        let settings = AnnotateOptions { nodes: (given.nodes != 0).then_some(given.nodes), tables };
        record.0.record = Ok(annotate(game_of(Some(&record))?, &settings, &control)?);
        give(output, record);
        Ok(())
    })
}
