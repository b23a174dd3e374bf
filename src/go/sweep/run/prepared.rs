//! A plan with its programs, tables and layouts built.

use crate::Result;
use crate::go::budget::claim;
use crate::go::sweep::glue::Gluings;
use crate::go::sweep::memory::Scratch;
use crate::go::sweep::pass::Repertoire;
use crate::go::sweep::plan::{Lap, Plan};
use crate::go::sweep::states::TableOrders;
use crate::go::sweep::workspace::Workspace;
use crate::runtime::{Job, Reservation};

/// All that the laps over a route need.
pub(super) struct Sweep<'a> {
    pub workspace: Workspace<'a>,
    pub repertoire: Repertoire,
    pub gluings: Gluings,
    _memory: Reservation<'a>,
}

impl<'a> Sweep<'a> {
    /// Prepares for laps up to `largest` on at most `threads` threads, and takes their memory from the budget.
    pub fn new(job: &'a Job<'a>, plan: &'a Plan<'a>, largest: Lap, threads: usize) -> Result<Self> {
        let _memory = claim(job, plan.memory(largest, threads), "the sweep")?;
        let mut orders = TableOrders::default();
        let repertoire = Repertoire::new(job, plan, threads, &mut orders)?;
        let gluings = Gluings::new(job, plan, &mut orders)?;
        let scratch = Scratch::new(threads, repertoire.scratch().max(gluings.scratch(largest.channels)))?;
        Ok(Self { workspace: Workspace::new(job, plan, orders, scratch)?, repertoire, gluings, _memory })
    }
}
