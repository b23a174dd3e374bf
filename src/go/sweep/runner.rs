//! Carrying out the steps of one lap.

use super::array::{Array, Channel};
use super::extension::Extension;
use super::glue::Parts;
use super::modular::{Basis, Prime};
use super::plan::Lap;
use super::prepared::Sweep;
use super::route::{Border, Partner, Step};
use crate::Result;

/// What a gluing found at a row of the region: for each channel, its totals.
pub(super) struct Glued {
    pub row: usize,
    pub totals: Vec<Vec<u32>>,
}

/// The least length of an array's planes, and their number.
pub(super) struct Shape {
    pub len: usize,
    pub planes: usize,
}

/// The stack of arrays after `done` steps of a lap with one gluing, or `None` if no such lap can be under way.
pub(super) fn shapes_after(sweep: &Sweep, lap: Lap, done: usize) -> Option<Vec<Shape>> {
    let route = &sweep.plan.route;
    let planes = |behind| sweep.plan.planes_at(lap, behind);
    let len = |border: Border| sweep.layout(border.halves, border.active).len;
    let mut stack = Vec::new();
    for step in route.steps.get(..done)? {
        match *step {
            Step::Start(border) => stack.push(Shape { len: len(border), planes: planes(0) }),
            Step::Pass { pass, keep, behind } => {
                let (source, planes) = (stack.pop()?, planes(behind));
                stack.extend(keep.then_some(Shape { planes, ..source }));
                stack.push(Shape { len: len(route.passes[pass].to), planes });
            }
            Step::Glue { .. } => return None,
        }
    }
    (1..=lap.channels).contains(&lap.planes).then_some(stack)
}

/// A lap under way.
pub(super) struct Runner<'a> {
    sweep: &'a Sweep<'a>,
    pub lap: Lap,
    channels: &'a [Channel],
    /// The steps that are done.
    pub done: usize,
    pub stack: Vec<Array>,
    basis: Basis,
}

impl<'a> Runner<'a> {
    pub fn new(sweep: &'a Sweep<'a>, channels: &'a [Channel], planes: usize) -> Self {
        let lap = Lap { channels: channels.len(), planes };
        Self { sweep, lap, channels, done: 0, stack: Vec::new(), basis: Basis::default() }
    }

    /// Goes on from where `done` steps left `stack`.
    pub fn resume(&mut self, done: usize, stack: Vec<Array>) -> Result<()> {
        (self.done, self.stack) = (done, stack);
        let plan = self.sweep.plan;
        self.sweep
            .job
            .advance(plan.route.steps[..done].iter().map(|step| plan.work(*step, self.lap)).sum::<f64>() as u64)
    }

    pub fn is_finished(&self) -> bool {
        self.done == self.sweep.plan.route.steps.len()
    }

    /// Does the next step.
    pub fn step(&mut self) -> Result<Option<Glued>> {
        let step = self.sweep.plan.route.steps[self.done];
        let work = self.sweep.plan.work(step, self.lap) as u64;
        self.done += 1;
        match step {
            Step::Start(border) => {
                let mut array = self.new_array(border, self.sweep.plan.planes_at(self.lap, 0))?;
                let len = self.sweep.layout(border.halves, border.active).len;
                array.planes_mut().for_each(|plane| plane[..len].fill(1));
                self.stack.push(array);
            }
            Step::Pass { pass, keep, behind } => self.pass(pass, keep, behind, work)?,
            Step::Glue { gluing, row } => return Ok(Some(Glued { row, totals: self.glue(gluing, work)? })),
        }
        Ok(None)
    }

    fn new_array(&self, border: Border, planes: usize) -> Result<Array> {
        Array::new(self.sweep.layout(border.halves, border.active).len, planes, self.lap.planes)
    }

    fn pass(&mut self, index: usize, keep: bool, behind: usize, work: u64) -> Result<()> {
        let (pass, planes) = (self.sweep.plan.route.passes[index], self.sweep.plan.planes_at(self.lap, behind));
        let mut source = self.pop();
        self.grow(&mut source, planes)?;
        let mut target = (!pass.is_in_place(keep)).then(|| self.new_array(pass.to, planes)).transpose()?;
        self.sweep.pass(index, &mut source, target.as_mut(), self.channels, work)?;
        self.trade(target.as_mut().unwrap_or(&mut source), pass.to)?;
        if keep || target.is_none() {
            self.stack.push(source);
        }
        self.stack.extend(target);
        Ok(())
    }

    /// Brings each tile to the rank that needs it in the next step.
    fn trade(&self, array: &mut Array, border: Border) -> Result<()> {
        let (plan, layout) = (self.sweep.plan, self.sweep.layout(border.halves, border.active));
        let is_rotated = |gluing: usize| plan.route.gluings[gluing].partner == Partner::Rotated;
        let only_leading = matches!(plan.route.steps[self.done], Step::Glue { gluing, .. } if is_rotated(gluing));
        plan.cluster.trade(array.planes_mut(), |peer| layout.slot(peer, only_leading))
    }

    fn glue(&mut self, index: usize, work: u64) -> Result<Vec<Vec<u32>>> {
        let gluing = self.sweep.plan.route.gluings[index];
        let mut upper = self.pop();
        let mut kept = gluing.drops_partner().then(|| self.pop());
        if let Some(kept) = &mut kept {
            self.grow(&mut upper, kept.planes)?;
            self.grow(kept, upper.planes)?;
        }
        let lower = if gluing.partner == Partner::Rotated { Some(&upper) } else { kept.as_ref() };
        let extension = self.extension(upper.planes, self.channels.len());
        let totals = self.sweep.glue(
            index,
            &Parts { upper: &upper, lower, extension: extension.as_ref() },
            self.channels,
            work,
        )?;
        self.stack.push(upper);
        self.sum_over_ranks(totals)
    }

    fn sum_over_ranks(&self, mut totals: Vec<Vec<u32>>) -> Result<Vec<Vec<u32>>> {
        let cluster = &self.sweep.plan.cluster;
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
        self.extension(array.planes, planes).map_or(Ok(()), |extension| array.grow(self.sweep.job, planes, &extension))
    }

    fn extension(&mut self, known: usize, wanted: usize) -> Option<Extension> {
        (known < wanted).then(|| {
            let primes: Vec<Prime> = self.channels[..wanted].iter().map(|channel| channel.prime).collect();
            self.basis.grow_to(&primes[..known]);
            Extension::new(&self.basis, &primes[known..])
        })
    }
}
