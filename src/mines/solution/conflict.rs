//! Says why a position has no layout.
//!
//! Where numbers disagree, it names a minimal unsatisfiable *core* of them. The core grows by one number at a time: a
//! galloping search finds the shortest run of nearby numbers that contradicts the core so far, and the last number of
//! that run joins it. Each takes a logarithmic number of satisfiability tests.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::error;
use crate::mines::board::{Board, Cell};
use crate::mines::count::{CellBox, Compiler, Constraint, ConstraintGraph, ModelCounter};
use crate::mines::view::{CellIndex, View};
use crate::mines::wording::counted;
use crate::runtime::Meter;
use crate::{Coordinates, Error, ErrorKind, Result};

/// A contradiction among more numbers than this is named only in part.
const MOST_NAMED: usize = 24;
/// The memory of a number in the search for those nearby, and in a test of whether some numbers agree.
const BYTES_PER_CANDIDATE: usize = 64;
const BYTES_PER_TESTED_NUMBER: usize = 1024;

fn impossible(board: &Board, cause: &str) -> Error {
    let trusted = if board.cells().contains(&Cell::Mine) { ", with the mines taken on trust" } else { "" };
    error!(Illegal, "the position is impossible{trusted}: {cause}")
}

/// The error for `board`, whose numbers agree with each other but not with its mine `total`.
pub(super) fn wrong_total(board: &Board, total: usize, view: &View, counter: &ModelCounter) -> Error {
    let (mut fewest, mut most) = (view.known_mines, view.known_mines + counter.free);
    for counts in counter.components.iter().map(|component| counter.mine_counts(component)) {
        (fewest, most) = (fewest + counts.start, most + counts.end - 1);
    }
    let advice = if total > most { ". For part of a board, leave the total out" } else { "" };
    impossible(board, &(misfit_total("numbers", fewest, most, total) + advice))
}

/// Says that `total` does not fit some `clues`, which allow from `fewest` to `most` mines.
pub(in crate::mines) fn misfit_total(clues: &str, fewest: usize, most: usize, total: usize) -> String {
    if fewest == most {
        format!("the {clues} fit only a total of {}, not {total}", counted(most, "mine"))
    } else if (fewest..=most).contains(&total) {
        format!("the {clues} fit some totals from {fewest} to {most} mines, but not {total}")
    } else {
        format!("the {clues} fit a total of {fewest} to {most} mines, not {total}")
    }
}

/// The error for `board`, in which the numbers connected to `suspect` disagree. It counts coordinates from `origin`.
pub(in crate::mines) fn wrong_numbers(
    board: &Board,
    suspect: CellIndex,
    origin: Coordinates,
    meter: &mut Meter,
) -> Error {
    let cause = name_wrong_numbers(&View::as_shown(board), suspect, origin, meter);
    cause.map_or_else(|cancelled| cancelled, |cause| impossible(board, &cause))
}

fn name_wrong_numbers(view: &View, suspect: CellIndex, (left, top): Coordinates, meter: &mut Meter) -> Result<String> {
    let name = |number: CellIndex| {
        let (x, y) = view.coordinates(number);
        format!("the {} at ({},{})", view.marks[number], x - left, y - top)
    };
    if let Some(&number) = view.active.iter().find(|&&number| view.need(number) > view.room(number)) {
        let known = usize::from(view.mines_near[number]);
        let touched = if known > view.marks[number].into() {
            counted(known, "mine")
        } else {
            format!("only {}", counted(known + usize::from(view.room(number)), "covered cell"))
        };
        return Ok(format!("{} touches {touched}", name(number)));
    }
    match (CoreSearch { view, compiler: Compiler::default(), meter }).core(suspect) {
        Ok((mut core, whole)) => {
            core.sort_unstable();
            let last = if whole { core.pop().map(name) } else { None }.unwrap_or("numbers around them".into());
            Ok(format!("{} and {last} cannot all be right", core.into_iter().map(name).join(", ")))
        }
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        Err(_) => Ok(format!("the numbers connected to {} cannot all be right", name(suspect))),
    }
}

struct CoreSearch<'a, 'b> {
    view: &'a View,
    compiler: Compiler,
    meter: &'a mut Meter<'b>,
}

impl CoreSearch<'_, '_> {
    /// Numbers that disagree, none of them needless, and whether the list is complete.
    fn core(&mut self, suspect: CellIndex) -> Result<(Vec<CellIndex>, bool)> {
        // The number that first makes the set contradictory is close to the cause, so the search starts again from it.
        self.meter.hold(self.view.bytes() + BYTES_PER_CANDIDATE * self.view.active.len())?;
        let from_suspect = self.connected(suspect);
        let culprit = from_suspect[self.shortest_conflict(&[], &from_suspect)? - 1];
        let (mut core, mut candidates) = (Vec::new(), self.connected(culprit));
        while core.len() < MOST_NAMED {
            let needed = self.shortest_conflict(&core, &candidates)?;
            candidates.truncate(needed);
            match candidates.pop() {
                Some(number) => core.push(number),
                None => return Ok((core, true)),
            }
        }
        Ok((core, false))
    }

    /// The numbers joined to `start` through covered cells, nearest first.
    fn connected(&self, start: CellIndex) -> Vec<CellIndex> {
        let (mut numbers, mut seen, mut next) = (vec![start], FxHashSet::from_iter([start]), 0);
        while let Some(&number) = numbers.get(next) {
            let near = self.view.unknown_around(number).flat_map(|cell| self.view.numbers_around(cell));
            numbers.extend(near.filter(|&near| seen.insert(near)));
            next += 1;
        }
        numbers
    }

    /// The length of the shortest start of `candidates` that contradicts `core`. The whole list does.
    fn shortest_conflict(&mut self, core: &[CellIndex], candidates: &[CellIndex]) -> Result<usize> {
        let (mut low, mut high) = (0, candidates.len());
        while low < high {
            let len = (2 * low).min(low.midpoint(high));
            self.meter.require_memory(BYTES_PER_TESTED_NUMBER.saturating_mul(len))?;
            if self.agree(candidates[..len].iter().chain(core))? { low = len + 1 } else { high = len }
        }
        Ok(high)
    }

    /// Whether `numbers` can all be right.
    fn agree<'n>(&mut self, numbers: impl Iterator<Item = &'n CellIndex>) -> Result<bool> {
        let (mut graph, mut boxes) = (ConstraintGraph::default(), FxHashMap::default());
        for (constraint, &number) in (0..).zip(numbers) {
            graph.constraints.push(Constraint { need: self.view.need(number), room: self.view.room(number) });
            for cell in self.view.unknown_around(number) {
                let box_id = *boxes.entry(cell).or_insert_with(|| {
                    graph.boxes.push(CellBox::new(1));
                    graph.boxes.len() - 1
                });
                graph.boxes[box_id].add_constraint(constraint);
            }
        }
        Ok(graph.boxes.is_empty() || self.compiler.is_possible(&mut graph, self.meter)?)
    }
}
