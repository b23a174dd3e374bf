//! Turns a few clues that prove a cell into steps that a person can follow.
//!
//! It always takes the easiest step that there is. When no step is left, it supposes the opposite of what is to be
//! proved and looks for a contradiction, as a SAT solver would. Each step records the earlier conclusions that it
//! uses, and in the end only those that the last step depends on are kept.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::difficulty::Difficulty;
use super::step::{Overlap, Rule, Step};
use super::tally::missed_total;
use crate::Result;
use crate::mines::count::{Assignment, System, SystemCounter};
use crate::mines::view::CHAIN_ROUNDS;
use crate::runtime::Meter;

/// Nobody checks a proof with more suppositions, so it is left to the model counter.
const MOST_SUPPOSITIONS: usize = 16;
/// Among more cells, no chain is looked for but from the cell that is to be proved.
const MOST_CHAIN_STARTS: usize = 100;
/// The work of looking at a clue, and at a cell of a clue.
const CLUE_WORK: usize = 5;
/// The cell that is to be proved.
const GOAL: usize = 0;

/// A step, and one of the cells that it decides if that is all that is used of it.
type Premise = (usize, Option<usize>);

/// The steps that show that cell 0 of `system` is a mine, or is safe.
pub(super) fn derive(
    system: &System,
    is_mine: bool,
    counter: &mut SystemCounter,
    meter: &mut Meter,
) -> Result<Vec<Step>> {
    let mut attempt = |chain_starts| -> Result<Option<Vec<Step>>> {
        let (assignment, deciders) = (Assignment::new(system), vec![0; system.cells()]);
        let mut derivation =
            Derivation { assignment, steps: Vec::new(), deciders, chain_starts, suppositions: 0, counter, meter };
        Ok(derivation.reach_goal(is_mine)?.then(|| derivation.needed_steps()))
    };
    let mut best = attempt(GOAL + 1)?;
    // Short chains from other cells may stand in for cases, or may only be a detour.
    let has_cases = |steps: &Vec<Step>| steps.iter().any(|step| step.difficulty() == Difficulty::Cases);
    if system.cells() <= MOST_CHAIN_STARTS && best.as_ref().is_none_or(has_cases) {
        best = attempt(system.cells())?.into_iter().chain(best).min_by_key(Vec::len);
    }
    if let Some(steps) = best {
        return Ok(steps);
    }
    let rule = Rule::Exhaustion { clues: (0..system.clues.len()).collect(), uses_total: system.total.is_some() };
    Ok(vec![Step { rule, decided: smallvec![(GOAL, is_mine)] }])
}

struct Derivation<'a, 'm> {
    assignment: Assignment<'a>,
    steps: Vec<(Step, Vec<Premise>)>,
    /// The step that decided each decided cell.
    deciders: Vec<usize>,
    /// Chains may start from the cells below this one.
    chain_starts: usize,
    /// The suppositions so far, short chains aside.
    suppositions: usize,
    counter: &'a mut SystemCounter,
    meter: &'a mut Meter<'m>,
}

impl Derivation<'_, '_> {
    fn clues(&self) -> std::ops::Range<usize> {
        0..self.assignment.system.clues.len()
    }

    /// Returns false if that takes too many suppositions.
    fn reach_goal(&mut self, is_mine: bool) -> Result<bool> {
        while self.assignment.values[GOAL].is_none() {
            if !(self.apply_singles()? || self.apply_pair()? || self.apply_chain()?) {
                return self.refute(GOAL, !is_mine, Difficulty::Cases);
            }
        }
        Ok(true)
    }

    fn push(&mut self, rule: Rule, premises: Vec<Premise>, decided: SmallVec<[(usize, bool); 4]>) {
        for &(cell, is_mine) in &decided {
            self.assignment.decide(cell, is_mine);
            self.deciders[cell] = self.steps.len();
        }
        self.steps.push((Step { rule, decided }, premises));
    }

    /// The conclusions about `cells`: all, or with `only` those that are mines or those that are safe.
    fn premises<'c>(&self, cells: impl IntoIterator<Item = &'c usize>, only: Option<bool>) -> Vec<Premise> {
        let is_used = |cell: &&usize| self.assignment.values[**cell].is_some_and(|value| only != Some(!value));
        cells.into_iter().filter(is_used).map(|&cell| (self.deciders[cell], Some(cell))).collect()
    }

    fn clue_premises(&self, clues: &[usize], only: Option<bool>) -> Vec<Premise> {
        self.premises(clues.iter().flat_map(|&clue| &self.assignment.system.clues[clue].cells), only)
    }

    /// Makes one round of single clues. Returns whether that decided a cell.
    fn apply_singles(&mut self) -> Result<bool> {
        self.meter.spend(CLUE_WORK * self.clues().len())?;
        let decisive = self.clues().filter(|&clue| self.assignment.verdict(clue).is_some()).collect_vec();
        for &clue in &decisive {
            if let Some(is_mine) = self.assignment.verdict(clue) {
                let decided = self.assignment.undecided(clue).map(|cell| (cell, is_mine)).collect();
                self.push(Rule::Single(clue), self.clue_premises(&[clue], Some(!is_mine)), decided);
            }
        }
        Ok(!decisive.is_empty())
    }

    /// The undecided cells of the clue `own` that the clue `other` lacks.
    fn unshared(&self, own: usize, other: usize) -> impl Iterator<Item = usize> {
        let clues_of = &self.assignment.system.clues_of;
        self.assignment.undecided(own).filter(move |&cell| clues_of[cell].binary_search(&other).is_err())
    }

    /// The pairs of clues that decide a cell or contradict each other.
    fn tight_overlaps(&self) -> impl Iterator<Item = Overlap> {
        let Assignment { system, needs, rooms, .. } = &self.assignment;
        let overlaps = self.clues().flat_map(move |first| {
            let others = self.assignment.undecided(first).flat_map(|cell| &system.clues_of[cell]);
            others.sorted_unstable().dedup_with_count().map(move |(shared, &second)| {
                let outside = rooms[first] - shared as isize;
                let overlap = Overlap { first, second, first_need: needs[first], second_need: needs[second], outside };
                (overlap, outside + rooms[second] - shared as isize)
            })
        });
        let is_tight = |pair: &Overlap| pair.first_need == pair.second_need + pair.outside;
        overlaps
            .filter(move |(pair, unshared)| pair.is_broken() || is_tight(pair) && *unshared > 0)
            .map(|(pair, _)| pair)
    }

    /// Lets one pair of clues decide cells, the goal if possible. Returns whether there was one.
    fn apply_pair(&mut self) -> Result<bool> {
        let memberships: usize = self.assignment.system.clues_of.iter().map(|clues| clues.len().pow(2)).sum();
        self.meter.spend(CLUE_WORK * memberships)?;
        let has_goal = |clue: usize| self.assignment.system.clues_of[GOAL].contains(&clue);
        let best =
            self.tight_overlaps().min_by_key(|pair| (!pair.is_broken(), has_goal(pair.first) == has_goal(pair.second)));
        let Some(overlap @ Overlap { first, second, .. }) = best else { return Ok(false) };
        let mines = self.unshared(first, second).map(|cell| (cell, true));
        let decided = mines.chain(self.unshared(second, first).map(|cell| (cell, false)));
        let decided = decided.filter(|_| !overlap.is_broken()).collect();
        self.push(Rule::Pair(overlap), self.clue_premises(&[first, second], None), decided);
        Ok(true)
    }

    /// Proves one cell safe by a short chain, the goal if possible. Returns whether there was one.
    fn apply_chain(&mut self) -> Result<bool> {
        for cell in GOAL..self.chain_starts {
            if self.assignment.values[cell].is_none() && self.refute(cell, true, Difficulty::Chain)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Supposes that `cell` is a mine, or is safe. If a chain, or cases, contradict that, it decides the opposite.
    fn refute(&mut self, cell: usize, is_mine: bool, by: Difficulty) -> Result<bool> {
        let (decisions, supposition) = (self.assignment.trail.len(), self.steps.len());
        self.push(Rule::Suppose, Vec::new(), smallvec![(cell, is_mine)]);
        let is_refuted = if by == Difficulty::Chain { self.follow_chain()? } else { self.follow_cases()? };
        self.assignment.undo_to(decisions);
        if is_refuted {
            let premises = vec![(supposition, Some(cell)), (self.steps.len() - 1, None)];
            self.push(Rule::Refuted(by), premises, smallvec![(cell, !is_mine)]);
        } else {
            self.steps.truncate(supposition);
        }
        Ok(is_refuted)
    }

    /// Returns whether a few rounds of single clues end in a contradiction, which is then the last step.
    fn follow_chain(&mut self) -> Result<bool> {
        for _ in 0..CHAIN_ROUNDS {
            if self.apply_singles()? && self.note_broken_clue() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes on to a contradiction, which is then the last step. Returns false if that takes too many suppositions.
    fn follow_cases(&mut self) -> Result<bool> {
        self.suppositions += 1;
        while self.suppositions <= MOST_SUPPOSITIONS {
            if self.note_broken_clue() {
                return Ok(true);
            } else if self.apply_singles()? {
                continue;
            } else if self.note_missed_total()? {
                return Ok(true);
            } else if self.apply_pair()? {
                if self.steps.last().is_some_and(|(step, _)| step.decided.is_empty()) {
                    return Ok(true);
                }
                continue;
            }
            let clues_of = &self.assignment.system.clues_of;
            let undecided = (0..clues_of.len()).filter(|&cell| self.assignment.values[cell].is_none());
            let busiest = undecided.max_by_key(|&cell| clues_of[cell].len()).expect("the clues leave no layout");
            if !self.refute(busiest, true, Difficulty::Cases)? {
                break;
            }
        }
        Ok(false)
    }

    fn note_broken_clue(&mut self) -> bool {
        let Some(clue) = self.clues().find(|&clue| self.assignment.is_broken(clue)) else { return false };
        let Assignment { system, needs, rooms, .. } = &self.assignment;
        let (has_too_many, placed) = (needs[clue] < 0, system.clues[clue].mines - needs[clue]);
        let count = if has_too_many { placed } else { placed + rooms[clue] };
        let premises = self.clue_premises(&[clue], Some(has_too_many));
        self.push(Rule::Broken { clue, has_too_many, count }, premises, SmallVec::new());
        true
    }

    fn note_missed_total(&mut self) -> Result<bool> {
        let Some(tally) = missed_total(&self.assignment, self.counter, self.meter)? else { return Ok(false) };
        // A lower bound rests on the mines and on the cells of its groups. An upper bound rests on every cell.
        let mut premises = self.premises(&self.assignment.trail, tally.is_too_high.then_some(true));
        tally.groups.iter().for_each(|(clues, _)| premises.extend(self.clue_premises(clues, None)));
        self.push(Rule::Total(tally), premises, SmallVec::new());
        Ok(true)
    }

    /// The steps that the goal depends on, each with only those of its conclusions that are used.
    fn needed_steps(self) -> Vec<Step> {
        let mut uses: Vec<Vec<Option<usize>>> = vec![Vec::new(); self.steps.len()];
        uses[self.deciders[GOAL]].push(Some(GOAL));
        let mut needed = Vec::new();
        for (mut step, premises) in self.steps.into_iter().rev() {
            let used = uses.pop().unwrap_or_default().into_iter().sorted_unstable().collect_vec();
            if !used.is_empty() {
                premises.into_iter().for_each(|(earlier, cell)| uses[earlier].push(cell));
                step.decided.retain(|(cell, _)| used.binary_search(&Some(*cell)).is_ok());
                needed.push(step);
            }
        }
        needed.reverse();
        needed
    }
}
