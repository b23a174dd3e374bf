//! One pass over an array: each batch of passive patterns is loaded, run through its program and stored.
//!
//! Each value is read and written once. In between it takes a few additions, in the cache, for each point of the pass.

mod binding;
mod graph;
mod kernel;
mod program;
mod repertoire;
mod transfer;

pub use repertoire::Repertoire;

use std::cmp::Reverse;
use std::ops::Range;

use crate::Result;
use crate::go::sweep::arithmetic::{Channel, LaneConstants, row_width, run_on_rows};
use crate::go::sweep::memory::Array;
use crate::go::sweep::plan::Pass;
use crate::go::sweep::states::Half;
use crate::go::sweep::workspace::Workspace;
use crate::go::workers::for_each_task;
use kernel::Execution;
use repertoire::ClassProgram;
use transfer::{Batch, End, Strip};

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
        let capacity = programs[index].capacity;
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

/// Runs pass `index` on `source`, into `target` or else in place. It counts as `work` units of progress.
pub(super) fn run_pass(
    workspace: &Workspace,
    repertoire: &Repertoire,
    index: usize,
    source: &mut Array,
    target: Option<&mut Array>,
    channels: &[Channel],
    work: u64,
) -> Result<()> {
    let &Workspace { job, plan, level, ref tables, .. } = workspace;
    let (Pass { from, to, .. }, classes) = (plan.route.passes[index], repertoire.classes_of(index));
    let (strips, tasks) = pack(&plan.halves[from.passive_half()], plan.cluster.rank(), classes, source.planes);
    let values_of = |task: &Task| (classes[task.class].binding.rows * task.lanes) as f64;
    let work_per_value = work as f64 / tasks.iter().map(values_of).sum::<f64>();

    let source = source.share();
    let target = target.map_or(source, Array::share);
    let [source, target] = [(source, from), (target, to)].map(|(array, border)| End {
        array,
        layout: workspace.layout_for(border, from.active),
        half: &plan.halves[border.halves[from.active]],
    });
    for_each_task(job, workspace.threads(work), tasks.len(), |thread, task| {
        let (task, scratch) = (&tasks[task], &mut **workspace.scratch.of(thread));
        let (program, binding) = (repertoire.program_of(&classes[task.class]), &classes[task.class].binding);
        let (strips, width) = (&strips[task.strips.clone()], row_width(task.lanes));
        let constants = &lane_constants(strips, channels);
        // SAFETY: a tile belongs to one strip, a strip to one task, and each task runs once.
        let batch = unsafe { Batch::new(strips, width, program, binding) };
        batch.load(level, source, scratch);
        run_on_rows(level, width, Execution { program, binding, tables, constants, scratch });
        batch.store(level, target, tables, scratch);
        job.advance((values_of(task) * work_per_value) as u64)
    })
}

fn lane_constants(strips: &[Strip], channels: &[Channel]) -> LaneConstants {
    let mut constants = LaneConstants::new(channels[0]);
    for strip in strips {
        constants.set(strip.first_lane..strip.first_lane + strip.lanes, channels[strip.plane]);
    }
    constants
}
