//! Finds which cells of a system are certain, chooses the one with the shortest proof, and writes that proof.

use itertools::Itertools;

use super::derivation::derive;
use super::fewest::{FewestClues, Outcome};
use super::sentences::{Names, Wording};
use super::shrink::Shrinker;
use super::{Difficulty, Proof};
use crate::Result;
use crate::mines::count::{Odds, System, SystemCounter};
use crate::runtime::Meter;

/// The search for the fewest clues gives up after this much work, and this much more for each cell that it tries.
const FEWEST_WORK: u64 = 30_000_000;
const FEWEST_WORK_PER_CELL: u64 = 10_000;
/// Of the cells whose proofs are equally short, or too long for that search, this many are compared.
const MOST_COMPARED: usize = 6;

pub(in crate::mines) struct Prover<'a> {
    system: &'a System,
    names: &'a dyn Names,
    counter: SystemCounter,
    /// The odds of each cell without the total, and with it if there is one.
    local_odds: Vec<Odds>,
    pub odds: Vec<Odds>,
    /// One solution of the clues.
    solution: Vec<bool>,
}

impl<'a> Prover<'a> {
    /// Counts `system`; `None` if it has no layout.
    pub fn new(system: &'a System, names: &'a dyn Names, meter: &mut Meter) -> Result<Option<Self>> {
        let mut counter = SystemCounter::default();
        if !counter.count(system, meter)? {
            return Ok(None);
        }
        let (local_odds, solution) = (counter.odds_at_density(0.5, meter)?, counter.any_solution(meter)?);
        let odds = if system.total.is_some() { counter.odds() } else { local_odds.clone() };
        Ok(Some(Self { system, names, counter, local_odds, odds, solution }))
    }

    /// Whether `cell` is a mine, if that is certain.
    pub fn verdict(&self, cell: usize) -> Option<bool> {
        self.odds[cell].is_certain().then(|| self.odds[cell].safe == 0.0)
    }

    /// The easiest proof for any of `cells`; `None` if none of them is certain.
    ///
    /// A proof without the total comes first, then one with fewer clues, then one with easier steps, then a safe cell.
    pub fn easiest(&mut self, cells: impl Iterator<Item = usize>, meter: &mut Meter) -> Result<Option<Proof<usize>>> {
        let certain = cells.filter(|&cell| self.verdict(cell).is_some()).sorted_by_key(|&cell| self.verdict(cell));
        let (local, by_total): (Vec<usize>, Vec<usize>) = certain.partition(|&cell| self.local_odds[cell].is_certain());
        let uses_total = local.is_empty();
        let mut cores = self.fewest_clues(&local, meter)?;
        if cores.is_empty() {
            // Cells that are in the same clues have the same proof.
            let cells = if uses_total { by_total } else { local };
            for cell in cells.into_iter().unique_by(|&cell| &self.system.clues_of[cell]).take(MOST_COMPARED) {
                let is_mine = self.verdict(cell) == Some(true);
                let mut shrinker = Shrinker { system: self.system, counter: &mut self.counter, cell, is_mine };
                let clues = if uses_total { shrinker.clues_with_total(meter) } else { shrinker.nearby_clues(meter) };
                cores.push((cell, clues?));
            }
        }
        let fewest = cores.iter().map(|(_, clues)| clues.len()).min();
        let mut best: Option<Proof<usize>> = None;
        for (cell, clues) in cores.into_iter().filter(|(_, clues)| Some(clues.len()) == fewest) {
            let proof = self.write(cell, clues, uses_total, meter)?;
            if proof.difficulty == Difficulty::Single {
                return Ok(Some(proof));
            }
            best = best.filter(|best| best.difficulty <= proof.difficulty).or(Some(proof));
        }
        Ok(best)
    }

    /// The first few of `cells` that the fewest clues prove, each with those clues. It is empty if that takes too long.
    fn fewest_clues(&self, cells: &[usize], meter: &mut Meter) -> Result<Vec<(usize, Vec<usize>)>> {
        let (mut search, mut cores) = (FewestClues::new(self.system, &self.solution), Vec::new());
        search.work_limit = meter.spent() + FEWEST_WORK + FEWEST_WORK_PER_CELL * cells.len() as u64;
        for size in 1..=self.system.clues.len() {
            for &cell in cells {
                match search.search(cell, size, meter)? {
                    Outcome::Found => cores.push((cell, search.chosen.clone())),
                    Outcome::None => {}
                    Outcome::Unknown => return Ok(cores),
                }
                if cores.len() == MOST_COMPARED {
                    break;
                }
            }
            if !cores.is_empty() || cells.is_empty() {
                break;
            }
        }
        Ok(cores)
    }

    /// Writes the proof of `cell` from `clues`.
    fn write(
        &mut self,
        cell: usize,
        mut clues: Vec<usize>,
        uses_total: bool,
        meter: &mut Meter,
    ) -> Result<Proof<usize>> {
        clues.sort_unstable();
        let is_mine = self.verdict(cell) == Some(true);
        let (part, cells) = self.system.part(cell, &clues, self.system.total.filter(|_| uses_total));
        let steps = derive(&part, is_mine, &mut self.counter, meter)?;
        Ok(Proof {
            cell,
            is_mine,
            numbers: steps.iter().flat_map(|step| step.clues()).map(|clue| clues[clue]).sorted().dedup().collect(),
            uses_total,
            difficulty: steps.iter().map(|step| step.difficulty()).fold(Difficulty::Single, Difficulty::max),
            steps: Wording { part: &part, cells: &cells, clues: &clues, names: self.names }.sentences(&steps),
        })
    }
}
