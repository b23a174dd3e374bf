//! One sweep: taking the steps of a route for one batch of moduli, on a stack of arrays.

use super::prepared::PreparedSweep;
use crate::Result;
use crate::go::modular::Basis;
use crate::go::transfer::arithmetic::{BaseExtension, Modulus};
use crate::go::transfer::meet_in_the_middle::JoinInputs;
use crate::go::transfer::memory::StateArray;
use crate::go::transfer::plan::{Border, ModulusBatch, OtherPart, Step, SweepPlan};
use crate::go::transfer::workspace::Workspace;
use crate::runtime::Job;

/// What a join found at one row of the component.
pub struct RowTotals {
    pub row: usize,
    /// For each modulus, the total, the totals of two lengths or, for occupancy, twice the totals by column and colour.
    pub by_modulus: Vec<Vec<u32>>,
}

pub struct RunningSweep<'a> {
    prepared: &'a PreparedSweep<'a>,
    job: &'a Job<'a>,
    plan: &'a SweepPlan<'a>,
    moduli: &'a [Modulus],
    pub batch: ModulusBatch,
    pub steps_done: usize,
    pub stack: Vec<StateArray>,
    /// The array that the latest join has dropped.
    spare: Option<StateArray>,
    /// The basis of the latest base extension, from which that of the next follows cheaply.
    basis: Basis,
}

impl<'a> RunningSweep<'a> {
    /// A sweep for `moduli` whose arrays have at most `planes` planes.
    pub fn new(prepared: &'a PreparedSweep<'a>, moduli: &'a [Modulus], planes: usize) -> Self {
        let batch = ModulusBatch { moduli: moduli.len(), planes, size: moduli[0].prime.size() };
        let Workspace { job, plan, .. } = prepared.workspace;
        Self {
            prepared,
            job,
            plan,
            moduli,
            batch,
            steps_done: 0,
            stack: Vec::new(),
            spare: None,
            basis: Basis::default(),
        }
    }

    /// Goes on from where `steps_done` steps left `stack`.
    pub fn resume(&mut self, steps_done: usize, stack: Vec<StateArray>) -> Result<()> {
        (self.steps_done, self.stack) = (steps_done, stack);
        let steps = &self.plan.route.steps[..steps_done];
        self.job.advance(steps.iter().map(|step| self.plan.step_work(*step, self.batch)).sum::<f64>() as u64)
    }

    pub fn is_finished(&self) -> bool {
        self.steps_done == self.plan.route.steps.len()
    }

    /// Takes the next step, and returns its totals if it is a join.
    pub fn step(&mut self) -> Result<Option<RowTotals>> {
        let step = self.plan.route.steps[self.steps_done];
        let work = self.plan.step_work(step, self.batch) as u64;
        self.steps_done += 1;
        match step {
            Step::Start(border) => {
                // The border is off the board, so it has one state. There is one way to fill no points.
                let mut array = self.new_array(border, self.plan.planes_at(self.batch, 0))?;
                array.fill_with_ones(self.prepared.workspace.layout(border).len());
                self.stack.push(array);
            }
            Step::Pass { pass, keeps_source, free_behind } => self.pass(pass, keeps_source, free_behind, work)?,
            Step::Join { join, row } => return Ok(Some(RowTotals { row, by_modulus: self.join(join, row, work)? })),
        }
        Ok(None)
    }

    fn new_array(&mut self, border: Border, planes: usize) -> Result<StateArray> {
        let plane_len = StateArray::plane_len(self.prepared.workspace.layout(border).len(), self.batch.size);
        let most_planes = self.batch.planes.div_ceil(self.plan.depth);
        let recycled = self.spare.take().and_then(|spare| spare.recycled(plane_len, planes));
        recycled.map_or_else(|| StateArray::new(plane_len, self.batch.size, planes, most_planes), Ok)
    }

    fn pass(&mut self, index: usize, keeps_source: bool, free_behind: usize, work: u64) -> Result<()> {
        let (pass, planes) = (self.plan.route.passes[index], self.plan.planes_at(self.batch, free_behind));
        let mut source = self.pop();
        self.grow(&mut source, planes)?;
        let mut target = (!pass.is_in_place(keeps_source)).then(|| self.new_array(pass.to, planes)).transpose()?;
        let PreparedSweep { workspace, passes, .. } = self.prepared;
        passes.run(workspace, index, &mut source, target.as_mut(), self.moduli, work)?;
        self.exchange_tiles(target.as_mut().unwrap_or(&mut source), pass.to)?;
        if keeps_source || target.is_none() {
            self.stack.push(source);
        }
        self.stack.extend(target);
        Ok(())
    }

    /// Brings each tile to the MPI rank that needs it in the next step.
    fn exchange_tiles(&self, array: &mut StateArray, border: Border) -> Result<()> {
        let (route, layout) = (&self.plan.route, self.prepared.workspace.layout(border));
        let only_primary = match route.steps[self.steps_done] {
            Step::Join { join, .. } => route.joins[join].other_part == OtherPart::Rotated,
            Step::Start(_) | Step::Pass { .. } => false,
        };
        self.job.control().cluster().trade(array.planes_mut(), |peer| layout.area(peer, only_primary))
    }

    fn join(&mut self, index: usize, row: usize, work: u64) -> Result<Vec<Vec<u32>>> {
        let (other_part, mut upper) = (self.plan.route.joins[index].other_part, self.pop());
        let mut kept = other_part.is_kept().then(|| self.pop());
        if let Some(kept) = &mut kept {
            self.grow(&mut upper, kept.planes())?;
            self.grow(kept, upper.planes())?;
        }
        let lower = if other_part == OtherPart::Rotated { Some(&upper) } else { kept.as_ref() };
        let moduli = &self.moduli[..self.plan.moduli_at(self.batch, row)];
        let extension = self.base_extension(upper.planes() * self.plan.depth, moduli.len())?;
        let inputs = JoinInputs { upper: &upper, lower, extension: extension.as_ref() };
        let totals = self.prepared.joins.run(&self.prepared.workspace, index, &inputs, moduli, work)?;
        self.stack.push(upper);
        self.spare = kept;
        self.sum_over_ranks(totals)
    }

    fn sum_over_ranks(&self, mut by_modulus: Vec<Vec<u32>>) -> Result<Vec<Vec<u32>>> {
        let cluster = self.job.control().cluster();
        if cluster.ranks() > 1 {
            for (totals, modulus) in by_modulus.iter_mut().zip(self.moduli) {
                let by_rank = cluster.gather(totals)?;
                let sum = |index| by_rank.iter().fold(0, |sum, part: &Vec<_>| modulus.prime.add(sum, part[index]));
                *totals = (0..totals.len()).map(sum).collect();
            }
        }
        Ok(by_modulus)
    }

    fn pop(&mut self) -> StateArray {
        self.stack.pop().expect("a route starts an array before it uses one")
    }

    /// Gives `array` at least `planes` planes. An array has fewer planes than its batch only for as long as they
    /// determine its values, so base extension can derive the others.
    fn grow(&mut self, array: &mut StateArray, planes: usize) -> Result<()> {
        let depth = self.plan.depth;
        let Some(extension) = self.base_extension(array.planes() * depth, planes * depth)? else { return Ok(()) };
        array.grow(self.job, self.prepared.workspace.scratch.threads(), planes, depth, &extension)
    }

    /// The base extension from the first `known` moduli to the first `wanted`, if those are more.
    fn base_extension(&mut self, known: usize, wanted: usize) -> Result<Option<BaseExtension>> {
        if wanted <= known {
            return Ok(None);
        }
        // The last modulus fills up a deep plane.
        let primes: Vec<_> = (0..wanted).map(|index| self.moduli[index.min(self.moduli.len() - 1)].prime).collect();
        self.basis.grow_to(self.job, &primes[..known])?;
        BaseExtension::new(self.job, &self.basis, &primes[known..]).map(Some)
    }
}
