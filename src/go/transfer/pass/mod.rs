//! A pass: the step in which the active half of the border moves on, while the passive half stays.
//!
//! The passive letters cannot change, so each passive pattern is a problem of its own that fits in the cache. The
//! arithmetic for it is worked out once as a `graph` of `expressions`, compiled to a `program`, and fitted to each class of passive
//! patterns by a `binding`. A thread then loads a `lane_batch` of patterns, runs the `kernel` on it, and stores it.
//!
//! Each value of the array is read and written once. In between it takes a few additions for each point of the pass.

mod binding;
mod compiled;
mod expressions;
mod graph;
mod kernel;
mod lane_batch;
mod program;

pub use compiled::CompiledPasses;

use std::cmp::Reverse;
use std::ops::Range;

use super::arithmetic::{LaneModuli, Modulus, pack_width, run_kernel};
use super::memory::StateArray;
use super::plan::Pass;
use super::states::HalfRow;
use super::workspace::Workspace;
use crate::Result;
use compiled::ClassProgram;
use kernel::PassKernel;
use lane_batch::{LaneBatch, PassArray, Strip};

/// The work of one lane batch.
struct Task {
    /// The class of its passive patterns.
    class: usize,
    /// Indexes in the list of all strips.
    strips: Range<usize>,
    lanes: usize,
}

/// Divides all planes of the passive bundles of `rank` into lane batches, with the longest tasks first.
/// Each plane of each bundle is one strip, and each strip is in exactly one task.
fn form_tasks(passive: &HalfRow, rank: usize, programs: &[ClassProgram], planes: usize) -> (Vec<Strip>, Vec<Task>) {
    let (mut strips, mut tasks) = (Vec::new(), Vec::<Task>::new());
    for bundle in passive.bundles_of(rank) {
        let (class, lanes) = (passive.bundles[bundle].class, passive.lanes_of(bundle));
        for plane in 0..planes {
            if tasks.last().is_none_or(|task| task.class != class || task.lanes + lanes > programs[class].most_lanes) {
                tasks.push(Task { class, strips: strips.len()..strips.len(), lanes: 0 });
            }
            let task = tasks.last_mut().expect("a task with room");
            strips.push(Strip { bundle, plane, first_lane: task.lanes, lanes });
            (task.strips.end, task.lanes) = (strips.len(), task.lanes + lanes);
        }
    }
    tasks.sort_by_key(|task| Reverse(programs[task.class].binding.packs));
    (strips, tasks)
}

impl CompiledPasses {
    /// Runs pass `index` on `source`, into `target` or else in place. It reports `work` as progress.
    pub(super) fn run(
        &self,
        workspace: &Workspace,
        index: usize,
        source: &mut StateArray,
        target: Option<&mut StateArray>,
        moduli: &[Modulus],
        work: u64,
    ) -> Result<()> {
        let &Workspace { job, plan, level, ref maps, .. } = workspace;
        let (Pass { from, to, .. }, classes) = (plan.route.passes[index], self.classes_of(index));
        let rank = job.control().cluster().rank();
        let (strips, tasks) = form_tasks(&plan.halves[from.passive_half()], rank, classes, source.planes());
        let residues_of = |task: &Task| (classes[task.class].binding.packs * task.lanes) as f64;
        let work_per_residue = work as f64 / tasks.iter().map(residues_of).sum::<f64>();

        let source = source.share(workspace.layout(from));
        let target = target.map_or(source, |target| target.share(workspace.layout_for(to, from.active)));
        let [source, target] = [(source, from), (target, to)]
            .map(|(tiles, border)| PassArray { tiles, active_half: &plan.halves[border.halves[from.active]] });
        let run_task = |thread: &mut usize, task: &Task| {
            let (scratch, class) = (&mut **workspace.scratch.of(*thread), &classes[task.class]);
            let (program, binding) = (self.program_of(class), &class.binding);
            let (strips, width) = (&strips[task.strips.clone()], pack_width(task.lanes));
            let moduli = &lane_moduli(strips, moduli, plan.depth);
            // SAFETY: a plane of a tile belongs to one strip, a strip belongs to one task, and each task runs once.
            let mut batch = unsafe { LaneBatch::new(strips, width, program, binding) };
            batch.load(level, source, scratch);
            run_kernel(level, width, PassKernel { program, binding, maps: &maps.caps, moduli, scratch });
            batch.store(level, target, &maps.reversals, scratch);
            job.advance((residues_of(task) * work_per_residue) as u64)
        };
        job.fold_tasks(workspace.threads_for(work), tasks.iter(), Ok, run_task).map(drop)
    }
}

/// Gives the lanes of each strip the moduli of its plane.
fn lane_moduli(strips: &[Strip], moduli: &[Modulus], depth: usize) -> LaneModuli {
    let mut lane_moduli = LaneModuli::new(moduli[0]);
    for strip in strips {
        lane_moduli.set(strip.first_lane..strip.first_lane + strip.lanes, moduli, strip.plane, depth);
    }
    lane_moduli
}
