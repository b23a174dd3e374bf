//! What the passes and the gluings of a sweep share.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::go::sweep::memory::{Layout, Scratch};
use crate::go::sweep::plan::{Border, Pass, Plan};
use crate::go::sweep::states::{PartitionTree, Table, TableOrders};
use crate::go::workers::threads_for;
use crate::runtime::Job;

pub(super) struct Workspace<'a> {
    pub job: &'a Job<'a>,
    pub plan: &'a Plan<'a>,
    pub level: Level,
    pub tables: Vec<Table>,
    pub tree: PartitionTree,
    pub scratch: Scratch,
    /// By halves and active side.
    layouts: FxHashMap<([usize; 2], usize), Layout>,
}

impl<'a> Workspace<'a> {
    /// Builds the layouts of the plan's arrays, and the tables that have been ordered.
    pub fn new(job: &'a Job<'a>, plan: &'a Plan<'a>, mut orders: TableOrders, scratch: Scratch) -> Result<Self> {
        let mut layouts = FxHashMap::default();
        for Pass { from, to, .. } in plan.route.passes.iter() {
            // As the pass reads its array, as it writes it, and as the next step finds it.
            for (halves, active) in [(from.halves, from.active), (to.halves, from.active), (to.halves, to.active)] {
                layouts.entry((halves, active)).or_insert_with(|| {
                    Layout::new(halves.map(|half| &plan.halves[half]), active, plan.cluster, &mut orders.counts)
                });
            }
            job.check()?;
        }
        let tables = orders.build(job, scratch.threads())?;
        Ok(Self { job, plan, level: job.control().simd().token(), tables, tree: orders.tree, scratch, layouts })
    }

    /// The layout of an array at `border`, for its next step.
    pub fn layout(&self, border: Border) -> &Layout {
        self.layout_for(border, border.active)
    }

    /// The layout of an array at `border` while `side` is active.
    pub fn layout_for(&self, border: Border, side: usize) -> &Layout {
        &self.layouts[&(border.halves, side)]
    }

    /// The threads worth using for `work`.
    pub fn threads(&self, work: u64) -> usize {
        self.scratch.threads().min(threads_for(self.job, work))
    }
}
