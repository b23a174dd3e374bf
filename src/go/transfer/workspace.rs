//! What the passes and the joins of a sweep share: its plan, partition maps, layouts and scratch memory.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::memory::{Layout, Scratch};
use super::plan::{Border, Pass, SweepPlan};
use super::states::{MapRequests, Maps, PartitionTrie};
use crate::Result;
use crate::go::modular::PrimeSize;
use crate::go::problem::threads_for;
use crate::runtime::Job;

pub(super) struct Workspace<'a> {
    pub job: &'a Job<'a>,
    pub plan: &'a SweepPlan<'a>,
    /// The SIMD instructions to use.
    pub level: Level,
    pub maps: Maps,
    pub trie: PartitionTrie,
    pub scratch: Scratch,
    /// By the border's half rows and its active side.
    layouts: FxHashMap<([usize; 2], usize), Layout>,
}

impl<'a> Workspace<'a> {
    /// Builds the layouts of the plan's arrays, and the partition maps that have been requested.
    pub fn new(
        job: &'a Job<'a>,
        plan: &'a SweepPlan<'a>,
        size: PrimeSize,
        mut requests: MapRequests,
        scratch: Scratch,
    ) -> Result<Self> {
        let (mut layouts, rank) = (FxHashMap::default(), job.control().cluster().rank());
        for Pass { from, to, .. } in &plan.route.passes {
            // The array has one layout as the pass reads it, one as the pass writes it, and one for the next step.
            for (halves, active) in [(from.halves, from.active), (to.halves, from.active), (to.halves, to.active)] {
                layouts
                    .entry((halves, active))
                    .or_insert_with(|| plan.layout(halves, active, rank, size, &mut requests.counts));
            }
            job.check()?;
        }
        let maps = requests.build(job, scratch.threads())?;
        Ok(Self { job, plan, level: job.control().simd().token(), maps, trie: requests.trie, scratch, layouts })
    }

    /// The layout in which the next step finds an array at `border`.
    pub fn layout(&self, border: Border) -> &Layout {
        self.layout_for(border, border.active)
    }

    /// The layout of an array at `border` while `side` is active.
    pub fn layout_for(&self, border: Border, side: usize) -> &Layout {
        &self.layouts[&(border.halves, side)]
    }

    /// The number of threads that are worth starting for `work`, and that have scratch memory.
    pub fn threads_for(&self, work: u64) -> usize {
        self.scratch.threads().min(threads_for(self.job, work))
    }
}
