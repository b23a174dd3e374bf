//! The compiled programs for all passes of a route. Each is built once, and bound to each passive class that it serves.

use super::binding::Binding;
use super::program::{Legs, Program};
use crate::Result;
use crate::go::FxIndexSet;
use crate::go::problem::{Letter, threads_for};
use crate::go::transfer::memory::best_pack_width;
use crate::go::transfer::plan::{Pass, SweepPlan};
use crate::go::transfer::states::{MapRequests, PartitionMap};
use crate::runtime::Job;

/// The work of building a program, for each pattern of the half row that it ends in.
const WORK_PER_PATTERN: u64 = 5000;

/// The half rows that the active side of a pass goes through, as indexes in the route's list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ActiveRows {
    from: usize,
    /// The half row that each leg fills, if the pass has that leg.
    outward: Option<usize>,
    inward: Option<usize>,
    to: usize,
}

impl ActiveRows {
    fn of(pass: &Pass) -> Self {
        let (from, to) = (pass.from.active_half(), pass.to.passive_half());
        Self { from, outward: pass.from.is_kinked.then_some(pass.halfway), inward: pass.to.is_kinked.then_some(to), to }
    }

    fn legs<'a>(self, plan: &'a SweepPlan) -> Legs<'a> {
        let alphabets = |half: Option<usize>| half.map(|half| &plan.route.half_rows[half][..]);
        let [outward, inward] = [self.outward, self.inward].map(alphabets);
        Legs { from: &plan.halves[self.from], outward, inward, to: &plan.halves[self.to] }
    }
}

/// How one class of passive patterns goes through a pass.
pub(super) struct ClassProgram {
    /// An index in [`CompiledPasses::programs`].
    program: usize,
    /// This is empty if this rank holds none of the class.
    pub binding: Binding,
    /// The most lanes in one of the class's lane batches.
    pub most_lanes: usize,
}

pub struct CompiledPasses {
    /// One for each series of active rows and each passive letter at the cut.
    programs: Vec<Program>,
    /// For each kind of pass, the program of each passive class. Passes that differ only in their side are of one kind.
    kinds: Vec<Vec<ClassProgram>>,
    kind_of_pass: Vec<usize>,
}

impl CompiledPasses {
    /// Builds the programs on at most `threads` threads, and requests their partition maps.
    pub fn new(job: &Job, plan: &SweepPlan, threads: usize, requests: &mut MapRequests) -> Result<Self> {
        let mut kind_keys = FxIndexSet::default();
        let kind_of = |pass: &Pass| kind_keys.insert_full((ActiveRows::of(pass), pass.from.passive_half())).0;
        let kind_of_pass = plan.route.passes.iter().map(kind_of).collect();

        let mut program_keys = FxIndexSet::default();
        for &(rows, passive) in &kind_keys {
            program_keys.extend(plan.halves[passive].classes.iter().map(|class| (rows, class.signature.at_cut)));
        }
        let programs = build_programs(job, plan, threads, &program_keys)?;

        let (mut kinds, rank) = (Vec::new(), job.control().cluster().rank());
        for &(rows, passive) in &kind_keys {
            let (half, mut classes) = (&plan.halves[passive], Vec::new());
            for class in &half.classes {
                let program =
                    program_keys.get_index_of(&(rows, class.signature.at_cut)).expect("a program that was built");
                let (bundles, prefix) = (&half.bundles[class.bundles.clone()], class.signature.outer_word());
                let is_held = bundles.iter().any(|bundle| bundle.owner == rank);
                let binding =
                    if is_held { Binding::new(&programs[program], prefix, requests) } else { Binding::default() };
                let most_lanes = best_pack_width(binding.packs).max(half.lanes_of(class.bundles.start));
                classes.push(ClassProgram { program, binding, most_lanes });
                job.check()?;
            }
            kinds.push(classes);
        }
        Ok(Self { programs, kinds, kind_of_pass })
    }

    /// Checks the `maps` that were built on request against the lengths that the unchecked kernel assumes.
    pub fn assert_maps_fit(&self, maps: &[PartitionMap]) {
        self.kinds.iter().flatten().for_each(|class| class.binding.assert_maps_fit(self.program_of(class), maps));
    }

    /// The number of residues of scratch memory that a thread needs.
    pub fn scratch_len(&self) -> usize {
        self.kinds.iter().flatten().map(|class| class.binding.packs.saturating_mul(class.most_lanes)).max().unwrap_or(0)
    }

    pub(super) fn classes_of(&self, pass: usize) -> &[ClassProgram] {
        &self.kinds[self.kind_of_pass[pass]]
    }

    pub(super) fn program_of(&self, class: &ClassProgram) -> &Program {
        &self.programs[class.program]
    }
}

fn build_programs(
    job: &Job,
    plan: &SweepPlan,
    threads: usize,
    keys: &FxIndexSet<(ActiveRows, Letter)>,
) -> Result<Vec<Program>> {
    let patterns: usize = keys.iter().map(|(rows, _)| plan.halves[rows.to].patterns.len()).sum();
    let threads = threads.min(threads_for(job, patterns as u64 * WORK_PER_PATTERN));
    job.map_tasks(threads, keys.iter(), |(rows, letter)| Ok(Program::new(&rows.legs(plan), *letter, plan.question)))
}
