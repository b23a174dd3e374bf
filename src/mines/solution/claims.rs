//! What-if questions: joint and conditional odds, and the numbers that a cell could show.

use std::fmt::{self, Display};

use itertools::Itertools;
use num_bigint::BigUint;

use super::{COUNTING, Solution};
use crate::error::error;
use crate::mines::count::{Assumption, ModelCounter, NEARLY_CERTAIN};
use crate::mines::view::{MINE, UNKNOWN};
use crate::mines::wording::Percent;
use crate::runtime::Meter;
use crate::{Control, Coordinates, Error, Result};

/// A computed chance below this cannot be a certainty that rounding has lowered.
const SURELY_UNCERTAIN: f64 = 0.999;

/// Something that may be true of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The cell holds a mine.
    Mine(Coordinates),
    /// It does not.
    Safe(Coordinates),
}

/// The chance that some claims all hold, with the counts behind it. It prints as one line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointOdds {
    /// The chance.
    pub probability: f64,
    /// The layouts in which they hold; `None` if that count alone is over budget.
    pub matching: Option<BigUint>,
    /// All layouts, likewise.
    pub layouts: Option<BigUint>,
}

impl Display for JointOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Percent(self.probability))?;
        match (&self.matching, &self.layouts) {
            (Some(matching), Some(all)) => write!(f, ": {matching} of {all} layouts"),
            _ => Ok(()),
        }
    }
}

impl Solution {
    /// The [`chance`](Self::chance) of `claims`, and then the exact counts as far as the budgets allow.
    pub fn joint_odds(&mut self, claims: &[Claim], control: &Control) -> Result<JointOdds> {
        let probability = self.chance(claims, &[], control)?;
        let matching = if probability == 0.0 {
            Some(BigUint::ZERO)
        } else {
            let mut narrowed = self.assume(claims, control)?;
            narrowed.held += self.held;
            narrowed.layouts_within_budget(control)?
        };
        Ok(JointOdds { probability, matching, layouts: self.layouts_within_budget(control)? })
    }
    /// The chance that all of `claims` hold, if all of `given` do. It fails if `given` cannot hold.
    pub fn chance(&mut self, claims: &[Claim], given: &[Claim], control: &Control) -> Result<f64> {
        let both = self.assumptions(claims.iter().chain(given))?;
        let given = self.assumptions(given)?.ok_or_else(impossible_assumption)?;
        self.ask_counter(control, COUNTING, |counter, _, meter| chance_of(counter, both.as_deref(), &given, meter))
    }

    /// The chance that any of the cells at `places` is a mine, as part of a larger job.
    pub(in crate::mines) fn joint_risk(&mut self, places: &[Coordinates], meter: &mut Meter) -> Result<f64> {
        if let &[place] = places {
            return Ok(self.probability(place).unwrap_or(0.0));
        }
        let all_safe = self.assumptions(&places.iter().copied().map(Claim::Safe).collect_vec())?;
        let safety = chance_of(&mut self.counter, all_safe.as_deref(), &[], meter)?;
        Ok(if safety == 0.0 { 1.0 } else { (1.0 - safety).min(NEARLY_CERTAIN) })
    }

    /// The solution of the same position with only those layouts in which all of `claims` hold.
    pub fn assume(&self, claims: &[Claim], control: &Control) -> Result<Self> {
        self.ask(control, COUNTING, |meter| self.assuming(claims, meter))
    }

    /// [`assume`](Self::assume) as part of a larger job.
    pub(super) fn assuming(&self, claims: &[Claim], meter: &mut Meter) -> Result<Self> {
        let assumptions = self.assumptions(claims)?.ok_or_else(impossible_assumption)?;
        Self::counted(&self.board, meter, |counter, meter| {
            let mut view = self.view.clone();
            for (cell, mine) in assumptions {
                view.settle(cell, mine);
            }
            view.propagate_within(meter)?.map_err(|_| impossible_assumption())?;

            counter.count(&mut view, meter)?.map_err(|_| impossible_assumption())?;
            Ok(view)
        })
    }

    /// For each number from 0 to 8, the chance that the covered cell at `place` is safe and shows it.
    pub fn numbers(&mut self, place: Coordinates, control: &Control) -> Result<[f64; 9]> {
        let cell = self.covered(place)?;
        let mut chances = [0.0; 9];
        let odds = self.counter.odds_at(&self.view, cell);
        if odds.safe > 0.0 {
            self.ask_counter(control, COUNTING, |counter, view, meter| {
                counter.probe(view, cell, meter, |probe, meter| {
                    while let Some((number, chance)) = probe.next(meter)? {
                        chances[usize::from(number)] = chance.min(NEARLY_CERTAIN);
                    }
                    Ok(())
                })
            })?;
        }
        if let Ok(only) = chances.iter_mut().filter(|chance| **chance > 0.0).exactly_one() {
            *only = odds.safety();
        }
        Ok(chances)
    }

    /// What `claims` say of unknown cells, in order; `None` if they contradict each other or what is known.
    fn assumptions<'a>(&self, claims: impl IntoIterator<Item = &'a Claim>) -> Result<Option<Vec<Assumption>>> {
        let (mut assumptions, mut possible) = (Vec::new(), true);
        for &claim in claims {
            let (Claim::Mine(place) | Claim::Safe(place)) = claim;
            self.board.index(place)?;
            let (cell, mine) = (self.view.index(place), claim == Claim::Mine(place));
            match self.view.marks[cell] {
                UNKNOWN => assumptions.push((cell, mine)),
                mark => possible &= mine == (mark == MINE),
            }
        }
        assumptions.sort_unstable();
        assumptions.dedup();
        Ok((possible && assumptions.iter().tuple_windows().all(|((cell, _), (next, _))| cell != next))
            .then_some(assumptions))
    }
}

/// The chance of `assumptions` among the layouts in which `given` hold. They include those, or are `None` if they
/// contradict them.
fn chance_of(
    counter: &mut ModelCounter,
    assumptions: Option<&[Assumption]>,
    given: &[Assumption],
    meter: &mut Meter,
) -> Result<f64> {
    let all = counter.layouts_with(given, meter)?;
    if all.is_zero() {
        return Err(impossible_assumption());
    }
    let Some(assumptions) = assumptions else { return Ok(0.0) };
    let chance = (counter.layouts_with(assumptions, meter)? / all).to_f64();
    let is_certain = chance >= SURELY_UNCERTAIN && follows(counter, assumptions, given, meter)?;
    Ok(if is_certain { 1.0 } else { chance.min(NEARLY_CERTAIN) })
}

/// Whether `assumptions` hold in every layout in which `given` do. A rounded chance cannot show that, so this counts
/// the exceptions.
fn follows(
    counter: &mut ModelCounter,
    assumptions: &[Assumption],
    given: &[Assumption],
    meter: &mut Meter,
) -> Result<bool> {
    for &(cell, mine) in assumptions.iter().filter(|assumption| given.binary_search(assumption).is_err()) {
        if !counter.layouts_with(&[given, &[(cell, !mine)]].concat(), meter)?.is_zero() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn impossible_assumption() -> Error {
    error!(Illegal, "what is assumed holds in no layout")
}
