//! A plan whose programs, partition maps and layouts have been built.

use crate::Result;
use crate::go::transfer::meet_in_the_middle::PreparedJoins;
use crate::go::transfer::memory::{Scratch, StateArray};
use crate::go::transfer::pass::CompiledPasses;
use crate::go::transfer::plan::{Border, ModulusBatch, Step, SweepPlan};
use crate::go::transfer::states::MapRequests;
use crate::go::transfer::workspace::Workspace;
use crate::runtime::{Job, Reservation};

/// All that the sweeps over one route need, apart from their arrays.
pub struct PreparedSweep<'a> {
    pub(super) workspace: Workspace<'a>,
    pub(super) passes: CompiledPasses,
    pub(super) joins: PreparedJoins,
    /// This includes the memory of the arrays.
    _memory: Reservation<'a>,
}

/// The size of an array.
#[derive(Clone, Copy)]
pub struct ArrayShape {
    pub plane_len: usize,
    pub planes: usize,
}

impl<'a> PreparedSweep<'a> {
    /// Prepares for batches up to `largest` on at most `threads` threads, and takes their memory from the budget.
    pub(super) fn new(
        job: &'a Job<'a>,
        plan: &'a SweepPlan<'a>,
        largest: ModulusBatch,
        threads: usize,
    ) -> Result<Self> {
        let _memory = job.reserve_heap(plan.memory(largest, threads) as u64, "the sweep")?;
        let mut requests = MapRequests::default();
        let passes = CompiledPasses::new(job, plan, threads, &mut requests)?;
        let joins = PreparedJoins::new(job, plan, &mut requests)?;
        let scratch =
            Scratch::new(threads, passes.scratch_len().max(joins.scratch_len(largest.moduli.div_ceil(plan.depth))))?;
        let workspace = Workspace::new(job, plan, largest.size, requests, scratch)?;
        passes.assert_maps_fit(&workspace.maps.caps);
        job.advance(plan.preparing_work() as u64)?;
        Ok(Self { workspace, passes, joins, _memory })
    }

    /// The arrays on the stack after `steps_done` steps of a sweep, from the bottom up.
    /// Returns `None` unless that is before the first join.
    pub fn arrays_after(&self, batch: ModulusBatch, steps_done: usize) -> Option<Vec<ArrayShape>> {
        let plan = self.workspace.plan;
        let plane_len = |border: Border| StateArray::plane_len(self.workspace.layout(border).len(), batch.size);
        let mut stack = Vec::new();
        for step in plan.route.steps.get(..steps_done)? {
            match *step {
                Step::Start(border) => {
                    stack.push(ArrayShape { plane_len: plane_len(border), planes: plan.planes_at(batch, 0) });
                }
                Step::Pass { pass, keeps_source, free_behind } => {
                    let (source, planes) = (stack.pop()?, plan.planes_at(batch, free_behind));
                    stack.extend(keeps_source.then_some(ArrayShape { planes, ..source }));
                    stack.push(ArrayShape { plane_len: plane_len(plan.route.passes[pass].to), planes });
                }
                Step::Join { .. } => return None,
            }
        }
        Some(stack)
    }
}
