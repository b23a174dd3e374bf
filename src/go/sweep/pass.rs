//! One pass over an array: each batch of passive patterns is loaded, run through its program and stored.

use std::cmp::Reverse;
use std::ops::Range;

use super::array::{Array, Channel};
use super::half::{Class, Half};
use super::kernel::Execution;
use super::lanes::{row_width, run_on_rows};
use super::prepared::Sweep;
use super::program::Binding;
use super::route::Pass;
use super::rows::LaneConstants;
use super::scratch::best_width;
use super::transfer::{Batch, End, Strip};
use super::workers::share_out;
use crate::Result;

/// How one passive class goes through a pass.
pub(super) struct ClassProgram {
    /// A place in the sweep's programs.
    pub program: usize,
    pub binding: Binding,
}

impl ClassProgram {
    /// The most lanes in one of the class's batches.
    pub fn capacity(&self, half: &Half, class: &Class) -> usize {
        best_width(self.binding.rows).max(half.bundles[class.bundles.start].patterns.len())
    }
}

/// The strips of one batch.
struct Task {
    class: usize,
    strips: Range<usize>,
    lanes: usize,
}

/// Packs all planes of a rank's passive bundles into batches, the longest first. Each strip is in exactly one.
fn pack(half: &Half, rank: usize, programs: &[ClassProgram], planes: usize) -> (Vec<Strip>, Vec<Task>) {
    let (mut strips, mut tasks) = (Vec::new(), Vec::<Task>::new());
    for (index, class) in half.classes.iter().enumerate() {
        let capacity = programs[index].capacity(half, class);
        for bundle in class.bundles.clone().filter(|bundle| half.bundles[*bundle].owner == rank) {
            let lanes = half.bundles[bundle].patterns.len();
            for plane in 0..planes {
                if tasks.last().is_none_or(|task| task.class != index || task.lanes + lanes > capacity) {
                    tasks.push(Task { class: index, strips: strips.len()..strips.len(), lanes: 0 });
                }
                let task = tasks.last_mut().expect("a batch with room");
                strips.push(Strip { bundle, plane, first_lane: task.lanes, lanes });
                (task.strips.end, task.lanes) = (strips.len(), task.lanes + lanes);
            }
        }
    }
    tasks.sort_by_key(|task| Reverse(programs[task.class].binding.rows));
    (strips, tasks)
}

impl Sweep<'_> {
    /// Runs pass `index` on `source`, into `target` or else in place. It counts as `work` units of progress.
    pub(super) fn pass(
        &self,
        index: usize,
        source: &mut Array,
        target: Option<&mut Array>,
        channels: &[Channel],
        work: u64,
    ) -> Result<()> {
        let Pass { from, to, .. } = self.plan.route.passes[index];
        let (halves, programs) = (&self.plan.halves, self.class_programs(index));
        let (strips, tasks) = pack(&halves[from.passive_half()], self.plan.cluster.rank(), programs, source.planes);
        let size_of = |task: &Task| (programs[task.class].binding.rows * task.lanes) as f64;
        let work_per_value = work as f64 / tasks.iter().map(size_of).sum::<f64>();

        let source = source.share();
        let target = target.map_or(source, Array::share);
        let layouts = [from, to].map(|border| self.layout(border.halves, from.active));
        let run = |scratch: &mut [u32], task: &Task| {
            let ClassProgram { program, binding } = &programs[task.class];
            let (program, strips, width) =
                (&self.programs[*program], &strips[task.strips.clone()], row_width(task.lanes));
            let source =
                End { array: source, layout: layouts[0], half: &halves[from.active_half()], ports: &program.inputs };
            let target = End {
                array: target,
                layout: layouts[1],
                half: &halves[to.halves[from.active]],
                ports: &program.outputs,
            };
            // SAFETY: a tile belongs to one strip, a strip to one task, and each task runs once.
            let batch = unsafe { Batch::new(strips, width, binding) };
            batch.load(self.level, source, scratch);
            let constants = &lane_constants(strips, channels);
            run_on_rows(self.level, width, Execution { program, binding, tables: &self.tables, constants, scratch });
            batch.store(self.level, target, &self.tables, scratch);
            self.job.advance((size_of(task) * work_per_value) as u64)
        };
        share_out(self.job, self.threads(work), tasks.len(), Ok, |thread, task| {
            run(&mut self.scratch.of(*thread), &tasks[task])
        })
        .map(drop)
    }
}

fn lane_constants(strips: &[Strip], channels: &[Channel]) -> LaneConstants {
    let mut constants = LaneConstants::new(channels[0]);
    for strip in strips {
        constants.set(strip.first_lane..strip.first_lane + strip.lanes, channels[strip.plane]);
    }
    constants
}
