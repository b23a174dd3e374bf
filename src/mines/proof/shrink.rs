//! Finds clues that prove a cell, none of them needless, where the fewest cannot be found.
//!
//! It starts from enough clues and drops runs of them for as long as the rest still prove the cell, which the model
//! counter decides. A run doubles after a success and halves after a failure.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::Result;
use crate::mines::count::{Assignment, System, SystemCounter};
use crate::runtime::Meter;

/// After this much work, the clues that are left are all kept. Only the total of a very large board takes so long.
const WORK_LIMIT: u64 = 2_000_000_000;
/// A proof by the total with at most this many clues is worth a second try in another order.
const FEW_CLUES: usize = 12;

/// Proves that `cell` is a mine, or that it is safe.
pub(super) struct Shrinker<'a> {
    pub system: &'a System,
    pub counter: &'a mut SystemCounter,
    pub cell: usize,
    pub is_mine: bool,
}

impl Shrinker<'_> {
    /// Clues that prove the cell without the total. The nearest are preferred.
    pub fn nearby_clues(&mut self, meter: &mut Meter) -> Result<Vec<usize>> {
        let is_found = &mut vec![false; self.system.clues.len()];
        let mut clues = self.system.connected(&self.system.clues_of[self.cell], is_found);
        let mut enough = 1;
        while enough < clues.len() && !self.is_proved(&clues[..enough], None, meter)? {
            enough *= 2;
        }
        clues.truncate(enough);
        self.shrink(clues, None, meter)
    }

    /// Clues that prove the cell with the total. Those that decide their cells alone are preferred, being the easiest
    /// to check, and then those with the most mines.
    pub fn clues_with_total(&mut self, meter: &mut Meter) -> Result<Vec<usize>> {
        let (system, unassigned) = (self.system, Assignment::new(self.system));
        let by_mines = (0..system.clues.len()).sorted_by_key(|&clue| Reverse(system.clues[clue].mines)).collect_vec();
        let by_ease = by_mines.iter().copied().sorted_by_key(|&clue| unassigned.verdict(clue).is_none()).collect();
        let easy = self.shrink(by_ease, system.total, meter)?;
        if easy.len() > FEW_CLUES {
            return Ok(easy);
        }
        Ok(std::cmp::min_by_key(easy, self.shrink(by_mines, system.total, meter)?, Vec::len))
    }

    fn shrink(&mut self, clues: Vec<usize>, total: Option<isize>, meter: &mut Meter) -> Result<Vec<usize>> {
        drop_needless(clues, &mut |clues, meter| self.is_proved(clues, total, meter), meter)
    }

    fn is_proved(&mut self, clues: &[usize], total: Option<isize>, meter: &mut Meter) -> Result<bool> {
        let (mut opposite, _) = self.system.part(self.cell, clues, total);
        opposite.add_clue([0], isize::from(!self.is_mine));
        Ok(!self.counter.count(&opposite, meter)?)
    }
}

/// Some clues of `system`, whose clues disagree, that disagree by themselves.
pub(in crate::mines) fn disagreeing_clues(
    system: &System,
    counter: &mut SystemCounter,
    meter: &mut Meter,
) -> Result<Vec<usize>> {
    let mut disagree = |clues: &[usize], meter: &mut Meter| Ok(!counter.count(&system.part(0, clues, None).0, meter)?);
    drop_needless((0..system.clues.len()).collect(), &mut disagree, meter)
}

/// Drops those of `clues` without which the others still `suffice`, trying the last first.
fn drop_needless(
    mut clues: Vec<usize>,
    suffice: &mut dyn FnMut(&[usize], &mut Meter) -> Result<bool>,
    meter: &mut Meter,
) -> Result<Vec<usize>> {
    let (mut untried, mut run, work_limit) = (clues.len(), 1, meter.spent() + WORK_LIMIT);
    while untried > 0 && meter.spent() < work_limit {
        run = run.min(untried);
        let rest = [&clues[..untried - run], &clues[untried..]].concat();
        if suffice(&rest, meter)? {
            (clues, untried, run) = (rest, untried - run, 2 * run);
        } else if run > 1 {
            run /= 2;
        } else {
            untried -= 1;
        }
    }
    Ok(clues)
}
