//! Which tables a job needs, whether it can be done, and doing it.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::index::Index;
use super::material::Material;
use super::pack::pack;
use super::prober::Prober;
use super::{census, solve};
use crate::draughts::Colour;
use crate::draughts::game::{Game, with_spec};
use crate::error::{bail, error};
use crate::runtime::Job;
use crate::{Bytes, Error, Result};

/// The tables that a job still has to build, each after those that it depends on.
pub(super) struct Plan<'a> {
    game: &'a Game,
    prober: &'a Prober,
    name: String,
    missing: Vec<Index>,
}

impl<'a> Plan<'a> {
    /// Plans `goals` and all that they depend on, or refuses at once what cannot be done within the job's budget.
    pub(super) fn new(
        job: &Job<'_>,
        game: &'a Game,
        prober: &'a Prober,
        name: impl Display,
        goals: &[Material],
    ) -> Result<Self> {
        let mut plan = Self { game, prober, name: format!("{name} on {}", game.variant.size), missing: Vec::new() };
        for goal in goals {
            plan.check_rules(*goal)?;
            plan.index(job, *goal)?;
        }
        let shelf = &prober.shelf;
        let missing = || {
            let all = goals.iter().flat_map(|goal| goal.descendants()).map(|material| shelf.geometry.stored(material));
            all.filter(|material| material.is_in_play(game.variant.rules.goal) && !shelf.has(*material))
        };
        if missing().next().is_some() {
            shelf.read_folder()?;
        }
        let materials = missing().sorted_by_key(|material| material.build_order()).dedup();
        plan.missing = materials.map(|material| plan.index(job, material)).collect::<Result<_>>()?;
        if !plan.missing.is_empty() {
            drop(job.reserve(plan.peak_memory(), format_args!("building {}", plan.name))?);
        }
        Ok(plan)
    }

    fn check_rules(&self, material: Material) -> Result<()> {
        let variant = &self.game.variant;
        if !material.is_in_play(variant.rules.goal) {
            bail!(InvalidArgument, "{material} has no table in {}, where the first king ends the game", variant.name);
        }
        let can_meet_limit = |side| material.men(side) > 0 && material.pieces_of(side) > 1;
        if variant.rules.king_move_limit && (can_meet_limit(Colour::White) || can_meet_limit(Colour::Black)) {
            bail!(
                Unsupported,
                "{material} cannot be solved in {}: the king move limit binds a side that has a king and a man, and \
                 tables do not hold its count; each side must have only kings, or one man",
                variant.name
            );
        }
        Ok(())
    }

    fn index(&self, job: &Job<'_>, material: Material) -> Result<Index> {
        let positions = census::positions(&self.game.grid, material).to_f64().unwrap_or(f64::INFINITY);
        if positions == 0.0 {
            bail!(InvalidArgument, "the pieces of {material} do not fit on this {} board", self.game.variant.size);
        }
        Index::new(&self.prober.shelf.geometry, material).ok_or_else(|| {
            let (needed, budget) = (positions * solve::CELL_BYTES_OF_A_POSITION as f64, job.control().memory());
            if needed > budget.0 as f64 {
                let name = &self.name;
                error!(
                    OutOfMemory,
                    "building {name} needs over {needed:.1e} bytes of memory, but the budget is {budget}"
                )
            } else {
                let most = Material::MAX_PIECES_A_SIDE;
                error!(Unsupported, "{material} is past the limit of a table, which is {most} pieces a side")
            }
        })
    }

    /// Counts a finished table as a byte an entry, which few reach. Its true size is charged once it is known.
    fn peak_memory(&self) -> u64 {
        let (mut kept, mut peak) = (0u64, 0);
        for index in &self.missing {
            let finished = kept.saturating_add(index.len() as u64);
            peak = peak.max(finished.saturating_add(self.working_memory(index)));
            kept = if self.prober.shelf.folder.is_some() { 0 } else { finished };
        }
        peak
    }

    fn working_memory(&self, index: &Index) -> u64 {
        with_spec!(self.game, spec => solve::memory(spec, &self.prober.shelf.geometry, index))
    }

    /// The entries that the job will solve.
    pub(super) fn entries(&self) -> u64 {
        self.missing.iter().fold(0, |sum, index| sum.saturating_add(index.len() as u64))
    }

    pub(super) fn run(&self, job: &Job<'_>) -> Result<()> {
        const ENTRIES_OF_A_LONG_JOB: u64 = 200_000_000;
        if self.missing.is_empty() {
            return Ok(());
        }
        let shelf = &*self.prober.shelf;
        let _lock = shelf.folder.as_deref().map(|folder| lock(job, folder)).transpose()?;
        shelf.read_folder()?;
        let missing = self.missing.iter().filter(|index| !shelf.has(index.material)).collect_vec();
        let work = missing.iter().map(|index| solve::work(&shelf.geometry, index)).sum();
        job.stage(format_args!("solving {}", self.name), work);
        if self.entries() >= ENTRIES_OF_A_LONG_JOB {
            let (count, memory) = (missing.len(), Bytes(self.peak_memory()));
            job.note(format_args!("tables to build: {count}, in at most {memory} of memory"))?;
        }
        let mut kept = Vec::new();
        for &index in missing {
            let what = format_args!("building {}", self.name);
            let table = {
                let _memory = job.reserve(self.working_memory(&index), what)?;
                let mut cells = with_spec!(self.game, spec => solve::solve(job, self.game, spec, self.prober, index))?;
                pack(job, &shelf.identity.description(index.material), index, shelf.coding, &mut cells)?
            };
            if shelf.folder.is_none() {
                kept.push(job.reserve(table.size(), what)?);
            }
            shelf.add(table)?;
        }
        Ok(())
    }
}

/// Waits until no other build writes to `folder`, and keeps others waiting until the result is dropped.
/// Where the system cannot lock a folder, builds must take turns by themselves.
fn lock(job: &Job<'_>, folder: &Path) -> Result<Option<File>> {
    const PAUSE: Duration = Duration::from_millis(20);
    if !cfg!(unix) {
        return Ok(None);
    }
    let handle = File::open(folder).map_err(|cause| Error::io(folder, cause))?;
    job.stage(format_args!("waiting for another build in {}", folder.display()), 0);
    while let Err(TryLockError::WouldBlock) = handle.try_lock() {
        job.check()?;
        std::thread::sleep(PAUSE);
    }
    Ok(Some(handle))
}
