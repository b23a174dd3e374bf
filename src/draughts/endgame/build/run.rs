//! Running a build: solving each material a slice at a time, and writing its tables.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lock::BuildLock;
use super::pack::pack;
use super::plan::BuildPlan;
use crate::draughts::Colour;
use crate::draughts::endgame::compressed::compress;
use crate::draughts::endgame::retrograde::{Problem, Slice, SolvedMaterial, Solver, Source, apply_long_diagonal_rules};
use crate::draughts::endgame::solution::Solution;
use crate::draughts::endgame::{Material, TableKind};
use crate::draughts::movegen::{Spec, with_spec};
use crate::error::error;
use crate::runtime::storage::create_folder;
use crate::{Bytes, Result};

/// The units of progress for solving `slice`.
fn units(problem: &Problem, slice: usize) -> u64 {
    let index = &problem.index;
    (2 * index.layers.len() * index.rows_of_a_placement) as u64 * index.shape(slice).placements() as u64
}

impl<'a> BuildPlan<'a> {
    /// Builds the missing tables.
    pub(crate) fn run(&mut self) -> Result<()> {
        const ENTRIES_OF_A_LONG_JOB: u64 = 200_000_000;
        if self.steps.is_empty() {
            return Ok(());
        }
        let (job, geometry, folder) = (self.job, self.geometry(), self.prober.cache(self.kind).folder.as_deref());
        let _lock =
            folder.map(|folder| create_folder(folder).and_then(|()| BuildLock::wait(job, folder))).transpose()?;
        // Another build may have added tables while this one waited for the lock.
        self.find_steps()?;
        let slices = self
            .steps
            .iter()
            .flat_map(|step| (0..step.problem.index.slices()).map(move |slice| (&step.problem, slice)));
        let (done, to_do): (Vec<_>, Vec<_>) = slices.partition(|(problem, slice)| self.work.has(problem, *slice));
        job.stage(
            format_args!("solving {}", self.name),
            to_do.into_iter().map(|(problem, slice)| units(problem, slice)).sum(),
        );
        if !done.is_empty() {
            job.note(format_args!("resuming with {} slices solved", done.len()))?;
        }
        if self.entries_to_solve() >= ENTRIES_OF_A_LONG_JOB {
            job.note(format_args!(
                "tables to build: {}, in at most {} of memory",
                self.estimate().tables,
                Bytes(self.peak_memory())
            ))?;
        }
        let (what, mut kept) = (&format!("building {}", self.name), Vec::new());
        for number in 0..self.steps.len() {
            kept.push(Some(job.reserve(self.kept_memory(&self.steps[number].problem), what)?));
            while !self.steps[number].is_solved {
                let _memory = job.reserve(self.solving_memory(&self.steps[number]), what)?;
                self.steps[number].is_solved = with_spec!(geometry.compiled, spec => self.solve(spec, number))?;
                if !self.steps[number].is_solved {
                    self.widen(number)?;
                    kept[number] = None;
                    kept[number] = Some(job.reserve(self.kept_memory(&self.steps[number].problem), what)?);
                }
            }
            self.write_tables(number)?;
            for (step, memory) in self.steps.iter().zip(&mut kept).filter(|(step, _)| step.last_use == number) {
                self.work.discard(&step.problem)?;
                *memory = None;
            }
        }
        self.work.discard_leftovers(&self.needed)
    }

    /// Gives the step that has `number` more bits for its plies.
    fn widen(&mut self, number: usize) -> Result<()> {
        let problem = &mut self.steps[number].problem;
        self.work.discard(problem)?;
        let too_long = error!(
            Unsupported,
            "{} has a win of over {} plies, more than a table holds",
            problem.index.material,
            Problem::MOST_PLIES
        );
        problem.widened().map(|widened| *problem = widened).ok_or(too_long)
    }

    /// The `wanted` slices of a material that an earlier step has solved.
    fn solved(&self, material: Material, wanted: impl Fn(&Problem, usize) -> bool) -> Result<SolvedMaterial> {
        let problem = self.problem_of(material);
        let slices = (0..problem.index.slices())
            .map(|slice| wanted(problem, slice).then(|| self.work.load(problem, slice)).transpose());
        Ok(SolvedMaterial { index: problem.index.clone(), slices: slices.try_collect()? })
    }

    fn source(&self, material: Material, wanted: impl Fn(&Problem, usize) -> bool) -> Result<Source<'a>> {
        if self.kind != TableKind::Distance {
            return self.solved(material, wanted).map(Source::Rows);
        }
        let table = self.prober.cache(self.kind).get(self.job, material)?;
        table.distances().expect("the cache has one kind").load(self.job).map(Source::Distances)
    }

    /// Solves the slices that the step with `number` lacks. Tells whether its plies fit its planes.
    fn solve<const N: usize>(&mut self, spec: &Spec<N>, number: usize) -> Result<bool> {
        let (job, geometry, problem) = (self.job, self.geometry(), &self.steps[number].problem.clone());
        let (index, inputs) = (&problem.index, self.steps[number].inputs.clone());
        let captured = inputs.iter().filter(|input| input.pieces() < index.material.pieces());
        let sources: FxHashMap<_, _> =
            captured.map(|&input| self.source(input, |_, _| true).map(|source| (input, source))).try_collect()?;
        let solver = Solver::new(job, (geometry, spec), problem, &sources)?;
        let mut last: Option<(usize, Arc<Slice>)> = None;
        for slice in (0..index.slices()).rev() {
            if self.work.has(problem, slice) {
                continue;
            }
            let is_ahead = |(other, _): &(usize, _)| {
                Colour::BOTH.iter().any(|side| index.slice_ahead(slice, *side) == Some(*other))
            };
            let at_hand = last.take().filter(is_ahead);
            let ahead = |side| {
                let load = |other| {
                    at_hand
                        .iter()
                        .find(|(number, _)| *number == other)
                        .map_or_else(|| self.work.load(problem, other), |(_, slice)| Ok(slice.clone()))
                };
                index.slice_ahead(slice, side).map(load).transpose()
            };
            let crowned = |mover| {
                let crowned = problem.crowned(geometry, mover).filter(|_| problem.may_crown(slice, mover));
                let load = |crowned| {
                    self.source(geometry.stored(crowned), |crowned, other| {
                        problem.crowns_into((slice, mover), &crowned.index, other)
                    })
                };
                crowned.map(load).transpose()
            };
            let (ahead, crowned) =
                ([ahead(Colour::White)?, ahead(Colour::Black)?], [crowned(Colour::White)?, crowned(Colour::Black)?]);
            let Some(solved) =
                solver.solve(slice, ahead.each_ref().map(Option::as_deref), crowned.each_ref().map(Option::as_ref))?
            else {
                return Ok(false);
            };
            self.work.save(problem, slice, &last.insert((slice, Arc::new(solved))).1)?;
        }
        if problem.depends_on_diagonal() {
            let all = inputs.iter().chain([&index.material]);
            let solved = all
                .map(|&material| self.solved(material, |_, _| true).map(|solved| (material, solved)))
                .try_collect()?;
            for (number, slice) in
                apply_long_diagonal_rules(job, (geometry, spec), problem, &solved)?.into_iter().enumerate()
            {
                self.work.save(problem, number, &Arc::new(slice))?;
            }
        }
        Ok(true)
    }

    fn write_tables(&mut self, number: usize) -> Result<()> {
        let (job, geometry, step) = (self.job, self.geometry(), &self.steps[number]);
        let (work, problem) = (&self.work, &step.problem);
        let load = &|slice| work.load(problem, slice);
        let solution = &Solution { job, geometry, problem, entries: &step.entries, load };
        for &kind in &step.missing {
            let (cache, what) = (self.prober.cache(kind), format_args!("building {}", self.name));
            let _memory = job.reserve(self.writing_memory(step), what)?;
            let (description, mut table_memory) =
                (&cache.identity.description(step.entries.material), job.empty_reservation());
            let bytes = with_spec!(geometry.compiled, spec => match kind {
                TableKind::Distance => pack((solution, spec), description, &mut table_memory),
                _ => compress((solution, spec), (kind, description), &mut table_memory),
            })?;
            drop(table_memory);
            self.cache_memory.grow(cache.memory_for(bytes.len() as u64), what)?;
            cache.add(job, step.entries, bytes)?;
        }
        Ok(())
    }
}
