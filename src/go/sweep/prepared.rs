//! A plan with its programs, tables and layouts built.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::interner::Interner;
use super::layout::Layout;
use super::partition::PartitionTree;
use super::pass::ClassProgram;
use super::plan::Plan;
use super::program::{Legs, Program};
use super::route::{Pass, Question};
use super::scratch::Scratch;
use super::seam::Seam;
use super::tables::{Table, TableOrders};
use super::walk::Walks;
use super::workers::{map_in_parallel, threads_for};
use crate::Result;
use crate::runtime::Job;

/// The cost of building a program for one pattern, in steps of one value.
const WORK_PER_PATTERN: u64 = 5000;

/// All that the steps of a route share.
pub(super) struct Sweep<'a> {
    pub job: &'a Job<'a>,
    pub plan: &'a Plan,
    pub level: Level,
    pub programs: Vec<Program>,
    pub seams: Vec<Seam>,
    pub tables: Vec<Table>,
    pub tree: PartitionTree,
    pub walks: Walks,
    pub scratch: Scratch,
    /// By passive class. Passes that differ only in their side share one list.
    class_programs: Vec<Vec<ClassProgram>>,
    list_of_pass: Vec<usize>,
    /// By halves and active side.
    layouts: FxHashMap<([usize; 2], usize), Layout>,
}

/// What a pass does to its active half.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Motion {
    from: usize,
    outward: Option<usize>,
    inward: Option<usize>,
    to: usize,
}

impl Motion {
    fn of(pass: &Pass) -> Self {
        let (from, to) = (pass.from.active_half(), pass.to.passive_half());
        Self { from, outward: pass.from.is_kinked.then_some(pass.turn), inward: pass.to.is_kinked.then_some(to), to }
    }

    fn legs(self, plan: &Plan) -> Legs<'_> {
        let [outward, inward] = [self.outward, self.inward].map(|half| half.map(|half| &plan.route.halves[half][..]));
        Legs { from: &plan.halves[self.from], outward, inward, to: &plan.halves[self.to] }
    }
}

impl<'a> Sweep<'a> {
    /// Prepares for laps of at most `channels` channels on at most `threads` threads.
    pub fn new(job: &'a Job<'a>, plan: &'a Plan, channels: usize, threads: usize) -> Result<Self> {
        let mut lists = Interner::default();
        let list_of_pass =
            plan.route.passes.iter().map(|pass| lists.id((Motion::of(pass), pass.from.passive_half()))).collect();

        let mut wanted = Interner::default();
        for (motion, passive) in lists.iter() {
            plan.halves[*passive].classes.iter().for_each(|class| _ = wanted.id((*motion, class.outline.cut)));
        }
        let work =
            wanted.iter().map(|(motion, _)| plan.halves[motion.to].patterns.len() as u64 * WORK_PER_PATTERN).sum();
        let programs = map_in_parallel(job, threads.min(threads_for(job, work)), wanted.len(), |index| {
            let (motion, cut) = wanted[index];
            Program::new(&motion.legs(plan), cut, plan.question == Question::WeightedTotal)
        })?;

        let (mut orders, mut class_programs, mut scratch) = (TableOrders::default(), Vec::new(), 0);
        for (motion, passive) in lists.iter() {
            let (half, mut list) = (&plan.halves[*passive], Vec::new());
            for class in &half.classes {
                let program = wanted.id((*motion, class.outline.cut));
                let is_held = class.bundles.clone().any(|bundle| half.bundles[bundle].owner == plan.cluster.rank());
                let binding = is_held.then(|| programs[program].bind(class.outline.before_cut(), &mut orders));
                let bound = ClassProgram { program, binding: binding.unwrap_or_default() };
                scratch = scratch.max(bound.binding.rows * bound.capacity(half, class));
                list.push(bound);
                job.check()?;
            }
            class_programs.push(list);
        }

        let mut layouts = FxHashMap::default();
        for pass in plan.route.passes.iter() {
            for (halves, active) in [
                (pass.from.halves, pass.from.active),
                (pass.to.halves, pass.from.active),
                (pass.to.halves, pass.to.active),
            ] {
                let layout =
                    || Layout::new(halves.map(|half| &plan.halves[half]), active, &plan.cluster, &mut orders.counts);
                layouts.entry((halves, active)).or_insert_with(layout);
            }
            job.check()?;
        }

        let mut walks = Walks::default();
        let seams: Vec<_> =
            plan.route.gluings.iter().map(|gluing| Seam::new(plan, *gluing, &mut walks, &mut orders)).collect();
        let scratch = seams.iter().map(|seam| seam.scratch(channels)).fold(scratch, usize::max);

        let tables = orders.build(job, threads)?;
        let (level, tree, scratch) = (job.control().simd().token(), orders.tree, Scratch::new(threads, scratch)?);
        Ok(Self {
            job,
            plan,
            level,
            programs,
            seams,
            tables,
            tree,
            walks,
            scratch,
            class_programs,
            list_of_pass,
            layouts,
        })
    }

    pub fn class_programs(&self, pass: usize) -> &[ClassProgram] {
        &self.class_programs[self.list_of_pass[pass]]
    }

    pub fn layout(&self, halves: [usize; 2], active: usize) -> &Layout {
        &self.layouts[&(halves, active)]
    }

    /// The threads worth using for `work`.
    pub fn threads(&self, work: u64) -> usize {
        self.scratch.threads().min(threads_for(self.job, work))
    }
}
