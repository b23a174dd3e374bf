//! What a build takes. The memory is a bound, on which a refusal rests. Disk and time are estimates.

use std::time::Duration;

use itertools::Itertools;

use super::Estimate;
use super::pack::window_bytes;
use super::plan::{BuildPlan, Step};
use super::work::CHUNK_MEMORY;
use crate::draughts::Colour;
use crate::draughts::endgame::compressed::writer_memory;
use crate::draughts::endgame::numbering::EntryIndex;
use crate::draughts::endgame::retrograde::{Problem, Slice};
use crate::draughts::endgame::{Material, TableKind};
use crate::{Bytes, Control};

/// What is usual for an entry of one kind of table, as `docs/endgames.md` has it measured.
struct Rates {
    bytes: f64,
    /// Few tables reach this. The true length is charged once that is known.
    most_bytes: f64,
    /// On one core of a desktop computer, with the solving.
    nanoseconds: f64,
}

fn rates(kind: TableKind) -> Rates {
    match kind {
        TableKind::Distance => Rates { bytes: 0.55, most_bytes: 1.0, nanoseconds: 60.0 },
        TableKind::Results => Rates { bytes: 0.007, most_bytes: 0.05, nanoseconds: 45.0 },
        TableKind::Conversion => Rates { bytes: 0.04, most_bytes: 0.25, nanoseconds: 65.0 },
    }
}

/// The share of a slice's bytes that its file takes, as a rule.
const SHARE_ON_DISK: f64 = 0.4;

fn sum(bytes: impl IntoIterator<Item = u64>) -> u64 {
    bytes.into_iter().fold(0, u64::saturating_add)
}

fn most_table_bytes(kind: TableKind, entries: &EntryIndex) -> u64 {
    /// Small tables compress far less than large ones.
    const FOR_A_SMALL_TABLE: u64 = 64 << 10;
    (entries.len() as f64 * rates(kind).most_bytes) as u64 + FOR_A_SMALL_TABLE.min(4 * entries.len() as u64)
}

impl BuildPlan<'_> {
    pub(super) fn problem_of(&self, material: Material) -> &Problem {
        let number =
            self.steps.binary_search_by_key(&material.build_order(), |step| step.entries.material.build_order());
        &self.steps[number.expect("every input is a step")].problem
    }

    /// The bytes of those slices of `problem` that are `wanted`.
    fn slice_bytes(&self, problem: &Problem, wanted: impl Fn(usize) -> bool) -> u64 {
        let placements = (0..problem.index.slices())
            .filter(|slice| wanted(*slice))
            .map(|slice| problem.index.shape(slice).placements() as u64);
        sum(placements).saturating_mul(Slice::bytes_of_a_placement(
            &problem.index,
            problem.planes,
            self.geometry().limbs(),
        ))
    }

    /// The memory that loading the `wanted` slices of a subtable takes, besides what is in memory anyway.
    fn loading_memory(&self, material: Material, wanted: impl Fn(&Problem, usize) -> bool) -> u64 {
        let cache = self.prober.cache(self.kind);
        if self.kind == TableKind::Distance {
            let estimate = || {
                EntryIndex::new(self.geometry(), material).map_or(0, |entries| most_table_bytes(self.kind, &entries))
            };
            return if cache.folder.is_some() { cache.table_len(material).unwrap_or_else(estimate) } else { 0 };
        }
        let problem = self.problem_of(material);
        if self.work.is_on_disk(problem) { self.slice_bytes(problem, |slice| wanted(problem, slice)) } else { 0 }
    }

    /// The memory that the slices of `problem` take for as long as they are needed.
    pub(super) fn kept_memory(&self, problem: &Problem) -> u64 {
        if self.work.is_on_disk(problem) { 0 } else { self.slice_bytes(problem, |_| true) }
    }

    /// The memory that solving `step` takes, besides what is kept.
    pub(super) fn solving_memory(&self, step: &Step) -> u64 {
        let (problem, geometry) = (&step.problem, self.geometry());
        let (index, is_on_disk) = (&problem.index, self.work.is_on_disk(problem));
        let captured = step.inputs.iter().filter(|input| input.pieces() < index.material.pieces());
        let of_slice = |slice| {
            let is_loaded = |other| {
                other == slice || Colour::BOTH.iter().any(|side| index.slice_ahead(slice, *side) == Some(other))
            };
            let crowned =
                Colour::BOTH.into_iter().filter(|mover| problem.may_crown(slice, *mover)).filter_map(|mover| {
                    let crowned = geometry.stored(problem.crowned(geometry, mover)?);
                    Some(self.loading_memory(crowned, |crowned, other| {
                        problem.crowns_into((slice, mover), &crowned.index, other)
                    }))
                });
            sum(crowned.chain(is_on_disk.then(|| self.slice_bytes(problem, is_loaded))))
        };
        sum([
            problem.solver_memory(geometry, self.job.control().threads()),
            sum(captured.map(|input| self.loading_memory(*input, |_, _| true))),
            (0..index.slices()).map(of_slice).max().unwrap_or(0),
            if problem.depends_on_diagonal() { self.kept_memory(problem) } else { 0 },
            if is_on_disk { CHUNK_MEMORY * self.job.control().threads() as u64 } else { 0 },
        ])
    }

    /// The memory that writing a table of `step` takes, besides what is kept and the table itself.
    pub(super) fn writing_memory(&self, step: &Step) -> u64 {
        let (problem, threads) = (&step.problem, self.job.control().threads());
        let largest_slice =
            || (0..problem.index.slices()).map(|slice| self.slice_bytes(problem, |other| other == slice)).max();
        let loaded = if self.work.is_on_disk(problem) {
            sum([largest_slice().unwrap_or(0), CHUNK_MEMORY * threads as u64])
        } else {
            0
        };
        loaded.saturating_add(match self.kind {
            TableKind::Distance => window_bytes(&step.entries),
            _ => writer_memory(&problem.index, self.geometry().limbs(), threads),
        })
    }

    /// The greatest sum, over the steps, of what `lasts` until the last use of each earlier step, what `stays` from
    /// each earlier step, and what the step takes `meanwhile`.
    fn peak(&self, [lasts, stays, meanwhile]: [&dyn Fn(&Step) -> u64; 3]) -> u64 {
        let (lasting, mut staying, mut peak) = (self.steps.iter().map(lasts).collect_vec(), 0, 0);
        for (number, step) in self.steps.iter().enumerate() {
            let in_use = self.steps[..=number].iter().zip(&lasting).filter(|(step, _)| step.last_use >= number);
            peak = peak.max(sum([sum(in_use.map(|(_, bytes)| *bytes)), staying, meanwhile(step)]));
            staying = staying.saturating_add(stays(step));
        }
        peak.max(staying)
    }

    /// The most memory that building takes at any time.
    pub(super) fn peak_memory(&self) -> u64 {
        let tables =
            |step: &Step| step.missing.iter().map(|kind| (*kind, most_table_bytes(*kind, &step.entries))).collect_vec();
        let in_caches =
            |step: &Step| sum(tables(step).into_iter().map(|(kind, len)| self.prober.cache(kind).memory_for(len)));
        let at_work = |step: &Step| {
            let made_or_open =
                tables(step).into_iter().map(|(kind, len)| self.prober.cache(kind).memory_for(len).max(len));
            let writing = sum(made_or_open.chain([self.writing_memory(step)]));
            writing.max(if step.is_solved { 0 } else { self.solving_memory(step) })
        };
        self.peak([&|step| self.kept_memory(&step.problem), &in_caches, &at_work])
    }

    /// The time that solving and writing `step` takes on one core.
    fn seconds(&self, step: &Step) -> f64 {
        /// The passes over a larger placement, as many kings alone make, mostly wait for memory.
        const LARGEST_FAST_PLACEMENT: u64 = 1 << 30;
        const SLOWDOWN: f64 = 4.0;
        let placement = Slice::bytes_of_a_placement(&step.problem.index, step.problem.planes, self.geometry().limbs());
        let slowdown = if placement > LARGEST_FAST_PLACEMENT { SLOWDOWN } else { 1.0 };
        step.entries.len() as f64 * rates(self.kind).nanoseconds * 1e-9 * slowdown
    }

    pub(crate) fn estimate(&self) -> Estimate {
        let control = self.job.control();
        let tables =
            |step: &Step| sum(step.missing.iter().map(|kind| (step.entries.len() as f64 * rates(*kind).bytes) as u64));
        let slices = |step: &Step| match self.work.is_on_disk(&step.problem) {
            true => (self.slice_bytes(&step.problem, |_| true) as f64 * SHARE_ON_DISK) as u64,
            false => 0,
        };
        let has_folder = self.prober.cache(self.kind).folder.is_some();
        let seconds = self.steps.iter().filter(|step| !step.is_solved).map(|step| self.seconds(step)).sum::<f64>()
            / control.threads().min(Control::new().threads()) as f64;
        Estimate {
            tables: self.steps.iter().map(|step| step.missing.len()).sum(),
            memory: Bytes(sum([self.peak_memory(), self.memory_to_open(), control.thread_memory()])),
            disk: Bytes(if has_folder { self.peak([&slices, &tables, &tables]) } else { 0 }),
            table_size: Bytes(sum(self.steps.iter().map(tables))),
            time: Duration::from_secs_f64(seconds),
        }
    }
}
