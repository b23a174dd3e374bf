//! The programs for all passes of a route, each built once and bound to each passive class that it serves.

use super::binding::Binding;
use super::program::{Legs, Program};
use crate::Result;
use crate::go::interner::Interner;
use crate::go::question::Question;
use crate::go::sweep::memory::best_width;
use crate::go::sweep::plan::{Pass, Plan};
use crate::go::sweep::states::{Letter, TableOrders};
use crate::go::workers::{map_in_parallel, threads_for};
use crate::runtime::Job;

/// The cost of building a program for one pattern, in steps of one value.
const WORK_PER_PATTERN: u64 = 5000;

/// What a pass does to its active half, as places in the route's halves.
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

    fn legs<'a>(self, plan: &'a Plan) -> Legs<'a> {
        let [outward, inward] = [self.outward, self.inward].map(|half| half.map(|half| &plan.route.halves[half][..]));
        Legs { from: &plan.halves[self.from], outward, inward, to: &plan.halves[self.to] }
    }
}

/// How one passive class goes through a pass.
pub(super) struct ClassProgram {
    /// A place in [`Repertoire::programs`].
    program: usize,
    /// Empty if this rank holds none of the class.
    pub binding: Binding,
    /// The most lanes in one of the class's batches.
    pub capacity: usize,
}

pub struct Repertoire {
    /// One for each motion and passive letter at the cut.
    programs: Vec<Program>,
    /// Each by passive class. Passes that differ only in their side share one list.
    lists: Vec<Vec<ClassProgram>>,
    list_of_pass: Vec<usize>,
}

impl Repertoire {
    /// Builds the programs on at most `threads` threads, and orders their tables.
    pub fn new(job: &Job, plan: &Plan, threads: usize, orders: &mut TableOrders) -> Result<Self> {
        let mut kinds = Interner::default();
        let kind_of = |pass: &Pass| kinds.id((Motion::of(pass), pass.from.passive_half()));
        let list_of_pass = plan.route.passes.iter().map(kind_of).collect();

        let mut wanted = Interner::default();
        for &(motion, passive) in kinds.iter() {
            for class in &plan.halves[passive].classes {
                wanted.id((motion, class.outline.cut));
            }
        }
        let programs = build_programs(job, plan, threads, &wanted)?;

        let mut lists = Vec::new();
        for &(motion, passive) in kinds.iter() {
            let (half, mut list) = (&plan.halves[passive], Vec::new());
            for class in &half.classes {
                let (program, bundles) = (wanted.id((motion, class.outline.cut)), &half.bundles[class.bundles.clone()]);
                let is_held = bundles.iter().any(|bundle| bundle.owner == plan.cluster.rank());
                let prefix = class.outline.before_cut();
                let binding =
                    if is_held { Binding::new(&programs[program], prefix, orders) } else { Binding::default() };
                let capacity = best_width(binding.rows).max(bundles[0].patterns.len());
                list.push(ClassProgram { program, binding, capacity });
                job.check()?;
            }
            lists.push(list);
        }
        Ok(Self { programs, lists, list_of_pass })
    }

    /// The scratch memory that a thread needs, in values.
    pub fn scratch(&self) -> usize {
        self.lists.iter().flatten().map(|class| class.binding.rows * class.capacity).max().unwrap_or(0)
    }

    pub(super) fn classes_of(&self, pass: usize) -> &[ClassProgram] {
        &self.lists[self.list_of_pass[pass]]
    }

    pub(super) fn program_of(&self, class: &ClassProgram) -> &Program {
        &self.programs[class.program]
    }
}

fn build_programs(job: &Job, plan: &Plan, threads: usize, wanted: &[(Motion, Letter)]) -> Result<Vec<Program>> {
    let patterns: usize = wanted.iter().map(|(motion, _)| plan.halves[motion.to].patterns.len()).sum();
    let threads = threads.min(threads_for(job, patterns as u64 * WORK_PER_PATTERN));
    map_in_parallel(job, threads, wanted.len(), |index| {
        let (motion, cut) = wanted[index];
        Program::new(&motion.legs(plan), cut, plan.question == Question::WeightedTotal)
    })
}
