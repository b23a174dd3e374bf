//! Carrying out the steps of one lap.

use super::prepared::Sweep;
use crate::Result;
use crate::go::modular::Basis;
use crate::go::sweep::arithmetic::{Channel, Extension};
use crate::go::sweep::glue::Parts;
use crate::go::sweep::memory::Array;
use crate::go::sweep::pass::run_pass;
use crate::go::sweep::plan::{Border, Lap, Partner, Plan, Step};
use crate::go::sweep::workspace::Workspace;
use crate::runtime::Job;

/// What a gluing found at a row of the region: for each channel, its totals.
pub struct Glued {
    pub row: usize,
    pub totals: Vec<Vec<u32>>,
}

/// A lap under way.
pub(super) struct Runner<'a> {
    sweep: &'a Sweep<'a>,
    job: &'a Job<'a>,
    plan: &'a Plan<'a>,
    pub lap: Lap,
    channels: &'a [Channel],
    /// The steps that are done.
    pub done: usize,
    pub stack: Vec<Array>,
    /// Of the latest extension, from which the next one's follows cheaply.
    basis: Basis,
}

impl<'a> Runner<'a> {
    pub fn new(sweep: &'a Sweep<'a>, channels: &'a [Channel], planes: usize) -> Self {
        let lap = Lap { channels: channels.len(), planes };
        let Workspace { job, plan, .. } = sweep.workspace;
        Self { sweep, job, plan, lap, channels, done: 0, stack: Vec::new(), basis: Basis::default() }
    }

    /// Goes on from where `done` steps left `stack`.
    pub fn resume(&mut self, done: usize, stack: Vec<Array>) -> Result<()> {
        (self.done, self.stack) = (done, stack);
        let work: f64 = self.plan.route.steps[..done].iter().map(|step| self.plan.work(*step, self.lap)).sum();
        self.job.advance(work as u64)
    }

    pub fn is_finished(&self) -> bool {
        self.done == self.plan.route.steps.len()
    }

    /// Does the next step.
    pub fn step(&mut self) -> Result<Option<Glued>> {
        let step = self.plan.route.steps[self.done];
        let work = self.plan.work(step, self.lap) as u64;
        self.done += 1;
        match step {
            Step::Start(border) => {
                let mut array = self.new_array(border, self.plan.planes_at(self.lap, 0))?;
                let len = self.sweep.workspace.layout(border).len;
                array.planes_mut().for_each(|plane| plane[..len].fill(1));
                self.stack.push(array);
            }
            Step::Pass { pass, keep, behind } => self.pass(pass, keep, behind, work)?,
            Step::Glue { gluing, row } => return Ok(Some(Glued { row, totals: self.glue(gluing, work)? })),
        }
        Ok(None)
    }

    fn new_array(&self, border: Border, planes: usize) -> Result<Array> {
        Array::new(self.sweep.workspace.layout(border).len, planes, self.lap.planes)
    }

    fn pass(&mut self, index: usize, keep: bool, behind: usize, work: u64) -> Result<()> {
        let (pass, planes) = (self.plan.route.passes[index], self.plan.planes_at(self.lap, behind));
        let mut source = self.pop();
        self.grow(&mut source, planes)?;
        let mut target = (!pass.is_in_place(keep)).then(|| self.new_array(pass.to, planes)).transpose()?;
        let Sweep { workspace, repertoire, .. } = self.sweep;
        run_pass(workspace, repertoire, index, &mut source, target.as_mut(), self.channels, work)?;
        self.trade(target.as_mut().unwrap_or(&mut source), pass.to)?;
        if keep || target.is_none() {
            self.stack.push(source);
        }
        self.stack.extend(target);
        Ok(())
    }

    /// Brings each tile to the rank that needs it in the next step.
    fn trade(&self, array: &mut Array, border: Border) -> Result<()> {
        let (plan, layout) = (self.plan, self.sweep.workspace.layout(border));
        let is_rotated = |gluing: usize| plan.route.gluings[gluing].partner == Partner::Rotated;
        let only_leading = matches!(plan.route.steps[self.done], Step::Glue { gluing, .. } if is_rotated(gluing));
        plan.cluster.trade(array.planes_mut(), |peer| layout.slot(peer, only_leading))
    }

    fn glue(&mut self, index: usize, work: u64) -> Result<Vec<Vec<u32>>> {
        let gluing = self.plan.route.gluings[index];
        let mut upper = self.pop();
        let mut kept = (gluing.partner == Partner::Kept).then(|| self.pop());
        if let Some(kept) = &mut kept {
            self.grow(&mut upper, kept.planes)?;
            self.grow(kept, upper.planes)?;
        }
        let lower = if gluing.partner == Partner::Rotated { Some(&upper) } else { kept.as_ref() };
        let extension = self.extension(upper.planes, self.channels.len())?;
        let parts = Parts { upper: &upper, lower, extension: extension.as_ref() };
        let totals = self.sweep.gluings.run(&self.sweep.workspace, index, &parts, self.channels, work)?;
        self.stack.push(upper);
        self.sum_over_ranks(totals)
    }

    fn sum_over_ranks(&self, mut totals: Vec<Vec<u32>>) -> Result<Vec<Vec<u32>>> {
        let cluster = self.plan.cluster;
        if cluster.ranks() > 1 {
            for (totals, channel) in totals.iter_mut().zip(self.channels) {
                let by_rank = cluster.gather(totals)?;
                let sum = |place| by_rank.iter().fold(0, |sum, part: &Vec<_>| channel.prime.add(sum, part[place]));
                *totals = (0..totals.len()).map(sum).collect();
            }
        }
        Ok(totals)
    }

    fn pop(&mut self) -> Array {
        self.stack.pop().expect("a route starts an array before it uses one")
    }

    /// An array has fewer planes than its lap only while those hold its values exactly, so the others follow.
    fn grow(&mut self, array: &mut Array, planes: usize) -> Result<()> {
        self.extension(array.planes, planes)?.map_or(Ok(()), |extension| array.grow(self.job, planes, &extension))
    }

    /// The way from the first `known` channels to the first `wanted`, if those are more.
    fn extension(&mut self, known: usize, wanted: usize) -> Result<Option<Extension>> {
        if wanted <= known {
            return Ok(None);
        }
        let primes: Vec<_> = self.channels[..wanted].iter().map(|channel| channel.prime).collect();
        self.basis.grow_to(self.job, &primes[..known])?;
        Extension::new(self.job, &self.basis, &primes[known..]).map(Some)
    }
}
