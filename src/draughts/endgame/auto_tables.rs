//! The distance tables that an engine builds for itself, in memory, as a game nears them.
//!
//! They are built one material at a time, smallest first, so that a move with little time adds a few and the next move
//! goes on from there.

use std::time::Duration;

use itertools::Itertools;

use super::build::BuildPlan;
use super::numbering::EntryIndex;
use super::{Material, Prober, TableKind, Tables};
use crate::draughts::Board;
use crate::draughts::movegen::CompiledKey;
use crate::runtime::{Instant, Job};
use crate::{Bytes, Control, ErrorKind, Result};

const MOST_PIECES: usize = 4;
/// A table is built when the board has at most so many pieces more.
const PIECES_AHEAD: usize = 3;
/// Any four pieces on 12x12 are within this.
const MOST_ENTRIES: u64 = 32 << 20;
/// The most memory for the tables and for building the next, or a quarter of what is left of the budget if that is less.
const MOST_MEMORY: u64 = 256 << 20;
const USUAL_SECONDS_OF_AN_ENTRY: f64 = 25e-9;

/// The tables of one variant.
pub(crate) struct AutoTables {
    key: CompiledKey,
    pub tables: Tables,
    /// The memory that they take.
    pub bytes: u64,
    /// It grows whenever a table was not finished in time, so that the same work is not lost again at the next move.
    seconds_of_an_entry: f64,
}

impl AutoTables {
    pub(crate) fn new(board: &Board) -> Self {
        let (key, tables) = (board.game.compiled.key(), Tables::in_memory());
        Self { key, tables, bytes: 0, seconds_of_an_entry: USUAL_SECONDS_OF_AN_ENTRY }
    }

    /// Whether `board` has so few pieces that tables are built for it.
    pub(crate) fn is_near(board: &Board) -> bool {
        Material::of(&board.game.state.position).pieces() <= MOST_PIECES + PIECES_AHEAD
    }

    /// Whether these are for the variant of `board`, and are within their share of the job's memory.
    pub(crate) fn fit(&self, board: &Board, job: &Job<'_>) -> bool {
        self.key == board.game.compiled.key() && self.bytes <= Self::memory(job)
    }

    fn memory(job: &Job<'_>) -> u64 {
        MOST_MEMORY.min(job.memory_left() / 4)
    }

    /// Tries the tables again that were not finished in time, because the machine may only have been busy.
    pub(crate) fn new_game(&mut self) {
        self.seconds_of_an_entry = USUAL_SECONDS_OF_AN_ENTRY;
    }

    /// Adds those of the tables that `board` is near which can be built in `time`.
    pub(crate) fn extend(&mut self, board: &Board, job: &Job<'_>, time: Duration) -> Result<()> {
        let (started, prober) = (Instant::now(), self.tables.prober(&board.game.compiled)?);
        let (time, present) = (time.min(job.control().time_left().unwrap_or(time)), &board.game.state.position);
        let (present, cache, geometry) = (Material::of(present), prober.cache(TableKind::Distance), prober.geometry());
        let is_wanted = |material: &Material| {
            (present.pieces().saturating_sub(PIECES_AHEAD)..=MOST_PIECES).contains(&material.pieces())
                && material.needs_table(board.variant().rules.goal)
        };
        let wanted = present.descendants().map(|material| geometry.stored(material)).filter(is_wanted).unique();
        for material in wanted.sorted_by_key(|material| material.build_order()) {
            let time_left = time.saturating_sub(started.elapsed());
            let most_entries = MOST_ENTRIES.min((time_left.as_secs_f64() / self.seconds_of_an_entry) as u64);
            let is_too_large =
                || EntryIndex::new(geometry, material).is_none_or(|index| index.len() as u64 > most_entries);
            if cache.table_len(material).is_some() || is_too_large() {
                continue;
            }
            let memory = Bytes(Self::memory(job).saturating_sub(self.bytes));
            let control = job.control().without_progress().with_memory(memory).with_time_limit(time_left);
            let built = build(&control, &prober, material, most_entries);
            self.bytes = cache.materials().into_iter().filter_map(|material| cache.table_len(material)).sum();
            match built.map_err(|error| (error.kind(), error)) {
                Ok(()) | Err((ErrorKind::OutOfMemory | ErrorKind::Unsupported | ErrorKind::InvalidArgument, _)) => {}
                Err((ErrorKind::OutOfTime, _)) => self.seconds_of_an_entry *= 2.0,
                Err((ErrorKind::Cancelled, _)) => break,
                Err((_, error)) => return Err(error),
            }
        }
        Ok(())
    }
}

fn build(control: &Control<'_>, prober: &Prober, material: Material, most_entries: u64) -> Result<()> {
    BuildPlan::run_on_demand(&Job::new(control), prober, (material, TableKind::Distance), most_entries).map(drop)
}
