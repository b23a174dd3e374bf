//! Ranks other guesses against the advice, so that a player can see what their own was worth.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::adviser::Adviser;
use super::{Advice, Ground, advice_for};
use crate::mines::board::Board;
use crate::mines::budget::run_job;
use crate::mines::solution::Solution;
use crate::mines::view::{CellIndex, UNKNOWN};
use crate::mines::wording::{CellList, Percent};
use crate::runtime::Meter;
use crate::{Control, Coordinates, Result};

/// A ranking lists this many guesses, apart from those that were asked about.
const MOST_RANKED: usize = 6;

/// A move, and how it compares with the advice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell to open.
    pub cell: Coordinates,
    /// The chance that it is safe.
    pub safety: f64,
    /// The chance of winning the game after it with best play, if a search of all layouts found that.
    pub win_chance: Option<f64>,
    /// Its chance of winning as a share of the advice's, at most 1. It is an estimate unless there is a `win_chance`.
    pub worth: f64,
}

impl Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {} safe, ", CellList(&[self.cell]), Percent(self.safety))?;
        match self.win_chance {
            Some(chance) => write!(f, "wins {} and is worth {:.1}%", Percent(chance), 100.0 * self.worth),
            None => write!(f, "and is worth about {:.1}%", 100.0 * self.worth),
        }
    }
}

/// The advice, and the moves that were compared with it. It prints as a line for each candidate.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// What [`advise`](super::advise) gives.
    pub advice: Advice,
    /// The advised cell, and then other cells by falling worth.
    pub candidates: Vec<Candidate>,
    /// The odds of the position.
    pub solution: Solution,
}

impl Display for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Candidates, each worth its share of the best move's chance to win:")?;
        (1..).zip(&self.candidates).try_for_each(|(rank, candidate)| writeln!(f, "  {rank}. {candidate}"))
    }
}

/// Finds the best move, and ranks it with the next best guesses and with the covered `cells`.
///
/// ```
/// use boardcount::{Control, mines};
/// let ranking = mines::rank(&"5x1x2\nH1HHH".parse()?, &[(4, 0)], &Control::new())?;
/// assert_eq!(ranking.candidates[0].cell, ranking.advice.cell);
/// assert!(ranking.candidates.iter().any(|candidate| candidate.cell == (4, 0) && candidate.worth == 0.5));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn rank(board: &Board, cells: &[Coordinates], control: &Control) -> Result<Ranking> {
    cells.iter().try_for_each(|&place| board.covered(place).map(drop))?;
    run_job(control, "ranking moves", 0, |meter| {
        let (mut solution, mut adviser) = (Solution::of(board, meter)?, Adviser::default());
        let advice = advice_for(&mut solution, &mut adviser, meter)?;
        let required = [&advice.cell].into_iter().chain(cells).map(|&place| solution.view.index(place));
        let required = required.unique().collect_vec();
        let mut candidates = candidates(&mut solution, &mut adviser, &advice, &required, meter)?;
        candidates[1..].sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let is_listed = |(rank, candidate): &(usize, Candidate)| *rank < MOST_RANKED || cells.contains(&candidate.cell);
        let candidates = candidates.into_iter().enumerate().filter(is_listed).map(|(_, listed)| listed).collect();
        Ok(Ranking { advice, candidates, solution })
    })
}

/// The `required` cells, of which the first is the advised one, and some other good guesses.
fn candidates(
    Solution { view, counter, .. }: &mut Solution,
    adviser: &mut Adviser,
    advice: &Advice,
    required: &[CellIndex],
    meter: &mut Meter,
) -> Result<Vec<Candidate>> {
    // Beside a safe cell, a guess gains nothing, and so is worth its safety, unless its risk must be run anyway.
    let has_early_guess = advice.ground == Ground::Safe && required.len() > 1;
    let in_fifty_fifties = if has_early_guess { counter.cells_of_fifty_fifties(view, meter)? } else { Vec::new() };
    let is_guess = |cell: &CellIndex| view.marks[*cell] == UNKNOWN && advice.ground != Ground::Safe;
    let (guesses, others): (Vec<CellIndex>, Vec<CellIndex>) = required.iter().copied().partition(is_guess);
    let (mut values, mut is_exact) = (Vec::new(), false);
    if !guesses.is_empty() {
        (values, is_exact) = adviser.values(&guesses, MOST_RANKED, counter, view, meter)?;
    }
    // The estimate for another move leaves out an unavoidable risk, which that move only puts off.
    let is_owed = advice.ground == Ground::Unavoidable && !is_exact;
    let best = values.first().map_or(1.0, |&(_, value)| if is_owed { value / advice.safety } else { value });
    let safety = |cell| counter.odds_at(view, cell).safety();
    let others =
        others.into_iter().map(|cell| (cell, if in_fifty_fifties.contains(&cell) { 1.0 } else { safety(cell) }));
    let valued = values.into_iter().chain(others);
    let candidate = |(cell, value): (CellIndex, f64)| Candidate {
        cell: view.coordinates(cell),
        safety: safety(cell),
        win_chance: is_exact.then_some(value),
        worth: if cell == required[0] || value >= best { 1.0 } else { (value / best).max(0.0) },
    };
    Ok(valued.map(candidate).collect())
}
