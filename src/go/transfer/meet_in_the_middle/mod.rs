//! Meet in the middle: the *join* of two parts of a component along their common border.
//!
//! The part behind the current array's border is called the upper one, and the other the lower one. Both have a value
//! for each state of that border. The total is the sum, over all patterns and all pairs of partitions p and q of the
//! pattern's nodes, of upper\[p\] * lower\[q\] * (-1)^(blocks after uniting p and q). Each such block is a marked
//! group.
//!
//! `tasks` sorts the patterns by colour word, `gather` copies those of one word into SIMD lanes, `traversal` finds the
//! sum for each, and `sums` adds those up. Each state is read once, and takes a few additions and one product for each
//! modulus.

mod gather;
mod sums;
mod tasks;
mod traversal;

use itertools::iproduct;

use super::arithmetic::{BaseExtension, LaneModuli, Modulus, VECTOR_LANES, WIDEST_PACK, pack_width, run_kernel};
use super::memory::{Layout, StateArray};
use super::plan::{Join, OtherPart, SweepPlan};
use super::states::{HalfRow, MapRequests};
use super::workspace::Workspace;
use crate::Result;
use crate::runtime::Job;
use gather::{TileRow, gather};
use sums::Sums;
use tasks::{JoinTasks, JoinedTile, Task};
use traversal::{Traversal, TraversalKernel, TrieCaps};

/// Tiles are prefetched this many ahead.
const PREFETCH_DISTANCE: usize = 4;

/// The arrays to be joined.
pub(super) struct JoinInputs<'a> {
    pub upper: &'a StateArray,
    /// `None` if the lower part has the same values at the same indexes as the upper one.
    pub lower: Option<&'a StateArray>,
    /// Derives the residues for the moduli that have no plane in the arrays, if there are any.
    pub extension: Option<&'a BaseExtension>,
}

/// The joins of a route, ready to run.
pub(super) struct PreparedJoins {
    tasks_by_join: Vec<JoinTasks>,
    caps: TrieCaps,
}

impl PreparedJoins {
    /// Divides each join into tasks, and requests the partition maps that they need.
    pub fn new(job: &Job, plan: &SweepPlan, requests: &mut MapRequests) -> Result<Self> {
        let (mut caps, rank) = (TrieCaps::default(), job.control().cluster().rank());
        let tasks_of = |join: &Join| job.check().map(|()| JoinTasks::new(plan, *join, rank, &mut caps, requests));
        Ok(Self { tasks_by_join: plan.route.joins.iter().map(tasks_of).collect::<Result<_>>()?, caps })
    }

    /// The number of residues of scratch memory that a thread needs, for any number of moduli up to `most_moduli`.
    pub fn scratch_len(&self, most_moduli: usize) -> usize {
        let tasks = self.tasks_by_join.iter().flat_map(|join| &join.tasks);
        tasks.map(|task| task.scratch_len(most_moduli)).max().unwrap_or(0)
    }

    /// Runs join `index`, and returns this rank's totals for each modulus. It reports `work` as progress.
    pub fn run(
        &self,
        workspace: &Workspace,
        index: usize,
        inputs: &JoinInputs,
        moduli: &[Modulus],
        work: u64,
    ) -> Result<Vec<Vec<u32>>> {
        let (Workspace { job, plan, .. }, JoinTasks { tiles, tasks }) = (workspace, &self.tasks_by_join[index]);
        let Join { border, other_part, .. } = plan.route.joins[index];
        let lower_active = if other_part == OtherPart::Rotated { 1 - border.active } else { border.active };
        let partners: &[usize] = match other_part {
            OtherPart::Reflected => &[0],
            OtherPart::Rotated | OtherPart::Kept => &[1],
            OtherPart::KeptAndReflected => &[1, 0],
        };
        let (halves, layouts) =
            (plan.halves_of(border), [workspace.layout(border), workspace.layout_for(border, lower_active)]);
        let of_plane = |plane: usize| {
            let mut lane_moduli = LaneModuli::new(moduli[plane * plan.depth]);
            if plan.depth > 1 {
                lane_moduli.set(0..WIDEST_PACK, moduli, plane, plan.depth);
            }
            lane_moduli
        };
        let lane_moduli = (0..moduli.len().div_ceil(plan.depth)).map(of_plane).collect();
        let join = RunningJoin { workspace, caps: &self.caps, inputs, moduli: lane_moduli, partners, halves, layouts };

        let work_per_state = work as f64 / tasks.iter().map(|task| task.states as f64).sum::<f64>();
        let start = |thread| Ok((thread, Sums::new(plan.question, halves, moduli, partners.len())));
        let by_thread = job.fold_tasks(workspace.threads_for(work), tasks.iter(), start, |(thread, sums), task| {
            join.run_task(task, &tiles[task.tiles.clone()], &mut workspace.scratch.of(*thread), sums)?;
            job.advance((task.states as f64 * work_per_state) as u64)
        })?;
        let sums = by_thread.into_iter().map(|(_, sums)| sums).reduce(Sums::merge).expect("at least one thread");
        Ok(sums.totals(border.active))
    }
}

/// What the threads of one join share.
struct RunningJoin<'a> {
    workspace: &'a Workspace<'a>,
    caps: &'a TrieCaps,
    inputs: &'a JoinInputs<'a>,
    /// By plane, and then for each modulus that has none.
    moduli: Vec<LaneModuli>,
    /// For each total, whether the other part is the upper one again (0) or the lower one (1).
    partners: &'a [usize],
    /// The passive and the active half row.
    halves: [&'a HalfRow; 2],
    /// Those of the upper and the lower part. A rotated lower part is the same array with its two sides exchanged.
    layouts: [&'a Layout; 2],
}

impl RunningJoin<'_> {
    fn run_task(&self, task: &Task, tiles: &[JoinedTile], scratch: &mut [u32], sums: &mut Sums) -> Result<()> {
        let Workspace { trie, maps, job, .. } = self.workspace;
        let traversal = Traversal::record(self.caps, trie, &maps.caps, task.root, task.span_len, task.packs);
        let (most_lanes, mut batch, mut lanes) = (task.most_lanes(self.moduli.len()), Vec::new(), 0);
        for (index, tile) in tiles.iter().enumerate() {
            if let Some(ahead) = tiles.get(index + PREFETCH_DISTANCE) {
                self.prefetch(task, *ahead);
            }
            for row in self.rows_of(task, *tile, most_lanes) {
                if lanes == most_lanes {
                    self.run_lane_batch(task, &traversal, &batch, scratch, sums);
                    job.check()?;
                    batch.clear();
                    lanes = 0;
                }
                lanes += row.lanes;
                batch.push(row);
            }
        }
        self.run_lane_batch(task, &traversal, &batch, scratch, sums);
        Ok(())
    }

    /// Joins the patterns of `rows`, which go through the traversal together as SIMD lanes.
    fn run_lane_batch(
        &self,
        task: &Task,
        traversal: &Traversal,
        rows: &[TileRow],
        scratch: &mut [u32],
        sums: &mut Sums,
    ) {
        let width = pack_width(rows.iter().map(|row| row.lanes).sum());
        self.load(task, rows, width, scratch);
        let (partners, mut totals) = (self.partners, [[0; WIDEST_PACK]; 2]);
        // A traversal overwrites the spans of the moduli after its own, so the last modulus goes first.
        for (index, moduli) in self.moduli.iter().enumerate().rev() {
            let scratch = &mut scratch[index * task.modulus_stride(width)..];
            let kernel = TraversalKernel { traversal, moduli, scratch, partners, totals: &mut totals };
            run_kernel(self.workspace.level, width, kernel);
            (0..partners.len()).for_each(|partner| sums.add(index, partner, rows, &totals[partner]));
        }
    }

    /// Fills `scratch` with the upper and the lower span for each modulus in turn.
    fn load(&self, task: &Task, rows: &[TileRow], width: usize, scratch: &mut [u32]) {
        let (inputs, level, span) = (self.inputs, self.workspace.level, task.span_len * width);
        let used = (span * (1 + usize::from(inputs.lower.is_some()))).next_multiple_of(VECTOR_LANES);
        let by_modulus = scratch.chunks_mut(task.modulus_stride(width)).take(self.moduli.len());
        let mut by_modulus: Vec<_> = by_modulus.map(|spans| &mut spans[..used]).collect();
        for (plane, spans) in by_modulus.iter_mut().enumerate().take(inputs.upper.planes()) {
            let (upper, lower) = spans.split_at_mut(span);
            gather(level, inputs.upper.residues(plane), rows, None, upper, width);
            if let Some(array) = inputs.lower {
                let reversal = task.reversal.map(|map| &*self.workspace.maps.reversals[map as usize]);
                gather(level, array.residues(plane), rows, reversal, &mut lower[..span], width);
            }
        }
        if let Some(extension) = inputs.extension {
            extension.apply(level, &mut by_modulus);
        }
    }

    /// Where a tile starts in a plane of the upper and of the lower part.
    fn starts(&self, tile: JoinedTile) -> [usize; 2] {
        let [passive, active] = tile.bundles.map(|bundle| bundle as usize);
        self.layouts.map(|layout| layout.tile(passive, active, tile.polarity.into()).start)
    }

    fn prefetch(&self, task: &Task, tile: JoinedTile) {
        let len = tile.patterns(self.halves).iter().map(|patterns| patterns.len()).product::<usize>()
            * task.span_len
            * task.depth;
        for (array, start) in std::iter::once(self.inputs.upper).chain(self.inputs.lower).zip(self.starts(tile)) {
            array.prefetch(start..start + len);
        }
    }

    /// The rows of a tile, each cut into parts of at most `most_lanes` lanes.
    fn rows_of(&self, task: &Task, tile: JoinedTile, most_lanes: usize) -> impl Iterator<Item = TileRow> + use<> {
        let ([passive, active], [upper_start, lower_start]) = (tile.patterns(self.halves), self.starts(tile));
        let (patterns, span_len, depth) = (passive.len().min(most_lanes / task.depth), task.span_len, task.depth);
        iproduct!(0..active.len(), (0..passive.len()).step_by(patterns)).map(move |(row, column)| TileRow {
            offset: upper_start + (row * span_len * passive.len() + column) * depth,
            stride: passive.len() * depth,
            rotated_offset: lower_start + column * span_len * active.len() + row,
            rotated_stride: active.len(),
            lanes: patterns * depth,
            passive_patterns: passive.start + column..passive.start + column + patterns,
            active_pattern: active.start + row,
            polarity: tile.polarity.into(),
            multiplicity: tile.multiplicity.into(),
        })
    }
}
