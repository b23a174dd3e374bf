//! Planning a build: which tables are missing, and which materials must be solved for them.

use itertools::Itertools;
use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;

use super::work::WorkStore;
use super::{Materials, Selection};
use crate::Result;
use crate::draughts::endgame::cache::TableCache;
use crate::draughts::endgame::move_limits::MoveLimits;
use crate::draughts::endgame::numbering::{EntryIndex, TableGeometry};
use crate::draughts::endgame::retrograde::{Problem, subtable_materials};
use crate::draughts::endgame::{Material, Prober, TableKind, counts};
use crate::draughts::movegen::with_spec;
use crate::error::{bail, error};
use crate::runtime::{Job, Reservation};

/// One material whose slices a build needs.
pub(super) struct Step {
    pub problem: Problem,
    pub entries: EntryIndex,
    /// Whether a build that was stopped has left all of its slices.
    pub is_solved: bool,
    /// The materials that solving it reads.
    pub inputs: Vec<Material>,
    /// The kinds of table to write for it.
    pub missing: Vec<TableKind>,
    /// The number of the last step that needs its slices.
    pub last_use: usize,
}

/// The tables that a job needs.
pub(crate) struct BuildPlan<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) prober: &'a Prober,
    pub(super) kind: TableKind,
    /// What is being built, for messages.
    pub(super) name: String,
    /// The materials that were asked for, smallest first.
    pub goals: Vec<Material>,
    /// Those and all that they depend on, as they are stored, each after its subtables.
    pub(super) needed: Vec<Material>,
    pub(super) steps: Vec<Step>,
    pub(super) work: WorkStore<'a>,
    /// What the caches need to hold the job's tables.
    pub(super) cache_memory: Reservation<'a>,
}

impl<'a> BuildPlan<'a> {
    /// Plans `selection` and all that it depends on, or refuses what no budget would allow.
    pub(crate) fn new(job: &'a Job<'a>, prober: &'a Prober, Selection { materials, kind }: Selection) -> Result<Self> {
        let cache = prober.cache(kind);
        let (geometry, variant) = (&*cache.geometry, &cache.geometry.compiled.variant);
        if kind != TableKind::Distance {
            MoveLimits::check_supported(variant)?;
        }
        let (name, goals) = (format!("{materials} on {}", variant.size), goals(geometry, materials)?);
        let (work, cache_memory) = (WorkStore::new(job, cache), job.empty_reservation());
        let mut plan =
            Self { job, prober, kind, name, goals, needed: Vec::new(), steps: Vec::new(), work, cache_memory };
        plan.goals.iter().try_for_each(|goal| plan.index(*goal).map(drop))?;
        let needed = plan.goals.iter().flat_map(|goal| goal.descendants()).map(|material| geometry.stored(material));
        let needed = needed.unique().filter(|material| material.needs_table(variant.rules.goal));
        plan.needed = needed.sorted_by_key(|material| material.build_order()).collect();
        if plan.needed.iter().any(|material| !plan.missing_kinds(*material).is_empty()) {
            plan.find_steps()?;
        }
        Ok(plan)
    }

    /// Builds what a probe of `material` lacks, unless that has more than `most_entries`. Returns the charge for
    /// keeping the tables open.
    pub(crate) fn run_on_demand(
        job: &'a Job<'a>,
        prober: &'a Prober,
        (material, kind): (Material, TableKind),
        most_entries: u64,
    ) -> Result<Reservation<'a>> {
        let mut plan = Self::new(job, prober, Selection { materials: Materials::One(material), kind })?;
        plan.require_memory()?;
        let entries = plan.entries_to_solve();
        if entries > most_entries {
            bail!(
                Unsupported,
                "{material} takes {entries} entries, too many to solve on demand, where the limit is {most_entries}: \
                 build it first"
            );
        }
        plan.run().map(|()| plan.cache_memory)
    }

    pub(super) fn geometry(&self) -> &'a TableGeometry {
        &self.prober.cache(self.kind).geometry
    }

    /// The caches of the kinds that this build writes.
    fn caches(&self) -> impl Iterator<Item = &'a TableCache> + use<'a> {
        let prober = self.prober;
        self.kind.with_prerequisites().iter().map(move |kind| prober.cache(*kind))
    }

    fn missing_kinds(&self, material: Material) -> Vec<TableKind> {
        self.caches().filter(|cache| cache.table_len(material).is_none()).map(|cache| cache.identity.kind).collect()
    }

    /// Finds the steps for the folder as it is now.
    pub(super) fn find_steps(&mut self) -> Result<()> {
        self.caches().try_for_each(TableCache::list_files)?;
        let (geometry, mut wanted, mut steps) = (self.geometry(), FxHashSet::default(), Vec::new());
        for &material in self.needed.iter().rev() {
            let missing = self.missing_kinds(material);
            if missing.is_empty() && !wanted.contains(&material) {
                continue;
            }
            let entries = self.index(material)?;
            let mut problem = with_spec!(geometry.compiled, spec => Problem::new(geometry, spec, self.kind, material));
            if let Some(widened) = problem.widened().filter(|widened| self.work.has_begun(widened)) {
                problem = widened;
            }
            let is_solved = self.work.has_all(&problem);
            let inputs = match problem.depends_on_diagonal() {
                _ if is_solved => Vec::new(),
                true => material
                    .descendants()
                    .map(|left| geometry.stored(left))
                    .unique()
                    .filter(|left| *left != material)
                    .collect(),
                false => subtable_materials(geometry, material).collect_vec(),
            };
            // A distance table can serve as a subtable. A compressed one lacks its captures, and is solved again.
            wanted.extend(inputs.iter().copied().filter(|_| self.kind != TableKind::Distance));
            steps.push(Step { problem, entries, is_solved, inputs, missing, last_use: 0 });
        }
        steps.reverse();
        for number in 0..steps.len() {
            let reads =
                |step: &Step| self.kind != TableKind::Distance && step.inputs.contains(&steps[number].entries.material);
            steps[number].last_use = steps.iter().rposition(reads).unwrap_or(number);
        }
        self.steps = steps;
        Ok(())
    }

    /// The numbering of `material`, or the reason why it can have no table.
    fn index(&self, material: Material) -> Result<EntryIndex> {
        /// No material is solved with less.
        const FEWEST_BYTES_OF_A_POSITION: f64 = 1e-3;
        let compiled = &self.geometry().compiled;
        if !material.needs_table(compiled.variant.rules.goal) {
            bail!(
                InvalidArgument,
                "{material} has no table in {}, where the first king ends the game",
                compiled.variant.name
            );
        }
        let positions = counts::positions(&compiled.grid, material).to_f64().unwrap_or(f64::INFINITY);
        if positions == 0.0 {
            bail!(InvalidArgument, "the pieces of {material} do not fit on this {} board", compiled.variant.size);
        }
        EntryIndex::new(self.geometry(), material).ok_or_else(|| {
            let needed = positions * FEWEST_BYTES_OF_A_POSITION;
            let (name, budget, most) = (&self.name, self.job.control().memory(), Material::MAX_PIECES_A_SIDE);
            if needed > budget.0 as f64 {
                error!(
                    OutOfMemory,
                    "building {name} needs over {needed:.1e} bytes of memory, but the budget is {budget}"
                )
            } else if material.is_within_limit() {
                error!(OutOfMemory, "building {name} needs more memory than this machine can address")
            } else {
                error!(Unsupported, "{material} is past the limit of a table, which is {most} pieces a side")
            }
        })
    }

    /// The memory that the tables which are there already take when they are open.
    pub(super) fn memory_to_open(&self) -> u64 {
        self.caches().map(|cache| cache.memory_to_open(self.needed.iter().copied())).sum()
    }

    /// Refuses a build that does not fit the job's budget.
    pub(crate) fn require_memory(&mut self) -> Result<()> {
        self.cache_memory.grow(self.memory_to_open(), format_args!("opening the tables of {}", self.name))?;
        if !self.steps.is_empty() {
            self.job.require_memory(self.peak_memory(), format_args!("building {}", self.name))?;
        }
        match self.steps.iter().find(|step| u32::try_from(step.problem.index.rows_of_a_placement).is_err()) {
            Some(step) => {
                bail!(Unsupported, "{} has too many placements of its kings for one slice", step.entries.material)
            }
            None => Ok(()),
        }
    }

    /// Checks the tables that are there already.
    pub(crate) fn check_present(&self) -> Result<()> {
        for (cache, material) in itertools::iproduct!(self.caches().collect_vec(), &self.needed) {
            self.job.check()?;
            cache.find(self.job, *material)?.map_or(Ok(()), |table| table.check(self.job))?;
        }
        Ok(())
    }

    pub(super) fn entries_to_solve(&self) -> u64 {
        self.steps
            .iter()
            .filter(|step| !step.is_solved)
            .fold(0, |sum, step| sum.saturating_add(step.entries.len() as u64))
    }
}

/// The `materials` one by one, smallest first. Of several, only those are given that are stored.
pub(crate) fn goals(geometry: &TableGeometry, materials: Materials) -> Result<Vec<Material>> {
    const MOST: usize = Material::MAX_PIECES_A_SIDE + 1;
    let pieces = match materials {
        Materials::One(material) => return Ok(vec![material]),
        Materials::UpTo(pieces @ 2..=MOST) => pieces as u16,
        Materials::UpTo(pieces) => {
            bail!(InvalidArgument, "the number of pieces is from 2 to {MOST}, not {pieces}")
        }
    };
    let all = (1..pieces).flat_map(|white| Material([white, 0, pieces - white, 0]).descendants()).unique();
    let with_table = all.filter(|material| {
        geometry.stored(*material) == *material
            && material.needs_table(geometry.compiled.variant.rules.goal)
            && counts::positions(&geometry.compiled.grid, *material).bits() > 0
    });
    Ok(with_table.sorted_by_key(|material| material.build_order()).collect())
}
