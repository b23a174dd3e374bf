//! The odds and the proofs of bare constraints.

use std::fmt::{self, Display};

use itertools::Itertools;
use num_bigint::BigUint;

use super::Constraints;
use crate::error::error;
use crate::mines::board::Board;
use crate::mines::budget::run_job;
use crate::mines::count::{Odds, System, SystemCounter};
use crate::mines::deduction::check_density;
use crate::mines::proof::{Names, Proof, Prover, disagreeing_clues};
use crate::mines::solution::misfit_total;
use crate::mines::wording::{Percent, counted, listed};
use crate::runtime::Meter;
use crate::{Control, Error, Result};

/// A contradiction among more constraints than this is named only in part.
const MOST_NAMED: usize = 24;

/// What [`Constraints::solve`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ConstraintOdds {
    /// The chance of a mine on each cell, which is exactly 0 or 1 only where that is certain. With neither a total nor
    /// a density, it is `None` for each uncertain cell.
    pub probabilities: Vec<Option<f64>>,
    /// The exact number of layouts; `None` if no total was used, or if this count alone is over budget.
    pub layouts: Option<BigUint>,
}

impl Constraints {
    /// Finds each cell's chance of a mine. It fails with [`Illegal`](crate::ErrorKind::Illegal) if there is no layout.
    ///
    /// A `density` takes the place of the total: each cell was a mine with that chance before the constraints were seen.
    pub fn solve(&self, density: Option<f64>, control: &Control) -> Result<ConstraintOdds> {
        check_density(density)?;
        run_job(control, "counting layouts", 0, |meter| {
            let (mut system, mut counter) = (self.system(meter)?, SystemCounter::default());
            system.total = system.total.filter(|_| density.is_none());
            if !counter.count(&system, meter)? {
                return Err(self.impossible(&system, meter)?);
            }
            let (odds, layouts) = match system.total {
                None => (counter.odds_at_density(density.unwrap_or(0.5), meter)?, None),
                Some(_) => match counter.exact_layouts(meter) {
                    Err(error) if error.is_over_budget() => (counter.odds(), None),
                    layouts => (counter.odds(), Some(layouts?)),
                },
            };
            let has_chances = system.total.is_some() || density.is_some();
            let probability = |odds: Odds| (has_chances || odds.is_certain()).then(|| odds.risk());
            Ok(ConstraintOdds { probabilities: odds.into_iter().map(probability).collect(), layouts })
        })
    }

    /// Proves `cell`, or else the easiest certain cell, as [`hint`](crate::mines::hint) does on a board. It gives `None`
    /// if that cell, or every cell, is uncertain.
    pub fn hint(&self, cell: Option<usize>, control: &Control) -> Result<Option<Proof<usize>>> {
        cell.map_or(Ok(()), |cell| self.check_cell(cell))?;
        run_job(control, "proving", 0, |meter| {
            let system = self.system(meter)?;
            match Prover::new(&system, self, meter)? {
                Some(mut prover) => prover.easiest(cell.map_or(0..self.cells, |cell| cell..cell + 1), meter),
                None => Err(self.impossible(&system, meter)?),
            }
        })
    }

    /// The `odds` as lines of text, one for each cell. The cells with no name and no constraint share a line.
    pub fn report<'a>(&'a self, odds: &'a ConstraintOdds) -> impl Display {
        fmt::from_fn(move |f| {
            let chance = |probability: Option<f64>| match probability {
                None => "?".into(),
                Some(0.0) => "safe".into(),
                Some(1.0) => "mine".into(),
                Some(risk) => Percent(risk).to_string(),
            };
            let mut is_listed = (0..self.cells).map(|cell| self.cell_name(cell).is_some()).collect_vec();
            self.clues.iter().flat_map(|clue| &clue.cells).for_each(|&cell| is_listed[cell] = true);
            let cells = || odds.probabilities.iter().zip(&is_listed).enumerate();
            for (cell, (&probability, _)) in cells().filter(|(_, (_, is_listed))| **is_listed) {
                writeln!(f, "{:>9}  {}", chance(probability), self.cell(cell))?;
            }
            let mut others = cells().filter(|(_, (_, is_listed))| !**is_listed);
            if let Some((_, (&probability, _))) = others.next() {
                writeln!(f, "{:>9}  {}", chance(probability), counted(1 + others.count(), "other cell"))?;
            }
            odds.layouts.iter().try_for_each(|layouts| writeln!(f, "Layouts: {layouts}"))
        })
    }

    fn system(&self, meter: &mut Meter) -> Result<System> {
        let memberships = self.clues.iter().map(|clue| clue.cells.len()).sum();
        meter.hold(System::footprint(self.cells, self.clues.len(), memberships))?;
        let mut system = System::new(self.cells);
        self.clues.iter().for_each(|clue| system.add_clue(clue.cells.iter().copied(), clue.mines));
        system.total = self.mines.map(|mines| mines.min(Board::MAX_CELLS + 1) as isize);
        Ok(system)
    }

    /// The error that says why `system` has no layout.
    fn impossible(&self, system: &System, meter: &mut Meter) -> Result<Error> {
        let mut counter = SystemCounter::default();
        let cause = if counter.count_clues(system, meter)? {
            let totals = counter.mine_range(counter.free_cells());
            misfit_total("constraints", *totals.start() as usize, *totals.end() as usize, self.mines.unwrap_or(0))
        } else {
            match disagreeing_clues(system, &mut counter, meter)?[..] {
                [clue] => format!("{} has only {}", self.clue(clue), counted(self.clues[clue].cells.len(), "cell")),
                ref clues => {
                    let more = clues.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
                    let names = clues.iter().take(MOST_NAMED).map(|&clue| self.clue(clue));
                    format!("{} cannot all be right", listed(names.chain(more)))
                }
            }
        };
        Ok(error!(Illegal, "the constraints are impossible: {cause}"))
    }
}
