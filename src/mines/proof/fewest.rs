//! Finds the fewest clues that prove a cell, by an implicit hitting set search with iterative deepening.
//!
//! The search starts from one solution of all clues. A *counterexample* to some chosen clues flips the cell, and enough
//! others to keep those clues right. If there is none, they are a proof. If there is one, every proof has one of the
//! clues that it breaks, so the search tries each of those in turn. The time is exponential in the size of the proof,
//! so the search has an allowance of work.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::Result;
use crate::mines::count::System;
use crate::runtime::Meter;

/// The work of flipping a cell and flipping it back, for each of its clues.
const FLIP_WORK: usize = 10;
/// A counterexample with more flips is given up, which bounds the recursion.
const MOST_FLIPS: usize = 64;

/// The answer to a question within the search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Found,
    None,
    /// The allowance ran out.
    Unknown,
}

pub(super) struct FewestClues<'a> {
    system: &'a System,
    solution: &'a [bool],
    /// The reading of the meter at which the search gives up.
    pub work_limit: u64,
    /// After a search that succeeded, the proof.
    pub chosen: Vec<usize>,
    /// The clues whose branches were searched already.
    is_excluded: Vec<bool>,
    /// The cells that the counterexample flips.
    flipped: Vec<usize>,
    /// The cells that it flips, or must not flip.
    is_fixed: Vec<bool>,
    /// The mines that it adds to each clue.
    surplus: Vec<isize>,
    /// The clues that the last counterexample broke.
    broken: Vec<usize>,
}

impl<'a> FewestClues<'a> {
    pub fn new(system: &'a System, solution: &'a [bool]) -> Self {
        Self {
            system,
            solution,
            work_limit: 0,
            chosen: Vec::new(),
            is_excluded: vec![false; system.clues.len()],
            flipped: Vec::new(),
            is_fixed: vec![false; system.cells()],
            surplus: vec![0; system.clues.len()],
            broken: Vec::new(),
        }
    }

    /// Looks for at most `size` clues that prove `cell`.
    pub fn search(&mut self, cell: usize, size: usize, meter: &mut Meter) -> Result<Outcome> {
        self.chosen.clear();
        self.extend(cell, size, meter)
    }

    fn extend(&mut self, cell: usize, size: usize, meter: &mut Meter) -> Result<Outcome> {
        let counterexample = self.flip(cell, meter);
        self.is_fixed[cell] = false;
        match counterexample? {
            Outcome::None => return Ok(Outcome::Found),
            Outcome::Found if self.chosen.len() < size => {}
            Outcome::Found => return Ok(Outcome::None),
            Outcome::Unknown => return Ok(Outcome::Unknown),
        }
        let branches: SmallVec<[usize; 16]> =
            self.broken.iter().copied().filter(|&clue| !self.is_excluded[clue]).sorted_unstable().dedup().collect();
        let mut outcome = Outcome::None;
        for &clue in &branches {
            self.chosen.push(clue);
            outcome = self.extend(cell, size, meter)?;
            if outcome != Outcome::None {
                break;
            }
            self.chosen.pop();
            self.is_excluded[clue] = true;
        }
        branches.iter().for_each(|&clue| self.is_excluded[clue] = false);
        Ok(outcome)
    }

    /// Looks for a counterexample that also flips `cell`, and leaves that cell fixed but not flipped.
    fn flip(&mut self, cell: usize, meter: &mut Meter) -> Result<Outcome> {
        let (clues, change) = (&self.system.clues_of[cell], if self.solution[cell] { -1 } else { 1 });
        meter.spend(FLIP_WORK * (clues.len() + self.chosen.len()))?;
        self.is_fixed[cell] = true;
        self.flipped.push(cell);
        clues.iter().for_each(|&clue| self.surplus[clue] += change);
        let outcome = self.mend(meter);
        clues.iter().for_each(|&clue| self.surplus[clue] -= change);
        self.flipped.pop();
        outcome
    }

    /// Flips more cells until the chosen clues are right.
    fn mend(&mut self, meter: &mut Meter) -> Result<Outcome> {
        let system = self.system;
        let Some(&clue) = self.chosen.iter().find(|&&clue| self.surplus[clue] != 0) else {
            let touched = self.flipped.iter().flat_map(|&cell| &system.clues_of[cell]);
            self.broken.clear();
            self.broken.extend(touched.filter(|&&clue| self.surplus[clue] != 0));
            return Ok(Outcome::Found);
        };
        if meter.spent() > self.work_limit || self.flipped.len() == MOST_FLIPS {
            return Ok(Outcome::Unknown);
        }
        meter.spend(system.clues[clue].cells.len())?;
        let would_help = |cell: &usize| !self.is_fixed[*cell] && self.solution[*cell] == (self.surplus[clue] > 0);
        let mut options: SmallVec<[usize; 8]> = system.clues[clue].cells.iter().copied().filter(would_help).collect();
        // A cell with fewer clues breaks fewer, which leaves fewer branches.
        options.sort_by_key(|&cell| system.clues_of[cell].len());
        let mut outcome = Outcome::None;
        for &cell in &options {
            if outcome == Outcome::None {
                outcome = self.flip(cell, meter)?;
            }
        }
        options.iter().for_each(|&cell| self.is_fixed[cell] = false);
        Ok(outcome)
    }
}
