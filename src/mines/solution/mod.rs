//! A counted position, and the questions that it answers.

mod claims;
mod conflict;
mod counts;
mod explain;
mod explain_text;
mod finding;
mod patterns;
mod patterns_text;

use std::fmt;

use super::board::Board;
use super::budget::run_job;
use super::count::{FREE, Impossible, ModelCounter};
use super::view::{CellIndex, MINE, SAFE, UNKNOWN, View, Violation, is_number};
use crate::runtime::Meter;
use crate::{Control, Coordinates, Result};
pub use claims::{Claim, JointOdds};
pub(super) use conflict::{misfit_total, wrong_numbers};
pub use counts::MineCounts;
pub use explain::{CellOdds, Combination, Configuration, Explanation, MineCountRow, RegionReport};
pub use finding::Finding;
pub use patterns::{CellReport, LinkedSet, Links, Patterns};

const COUNTING: &str = "counting layouts";

/// Counts the layouts of `board`, which must have a mine total.
///
/// A position that has no layout fails with [`Illegal`](crate::ErrorKind::Illegal), and the message names the numbers
/// that disagree or the mine totals that would fit.
pub fn solve(board: &Board, control: &Control) -> Result<Solution> {
    run_job(control, COUNTING, 0, |meter| Solution::of(board, meter))
}

/// The odds of a position. A probability is exactly 0 or 1 only where that is certain.
///
/// Methods that take `&mut self` only borrow its buffers; no answer changes.
///
/// ```
/// use boardcount::{Control, mines::{self, Claim}};
/// let control = Control::new();
/// let mut solution = mines::solve(&"5x1x2\nH1HHH".parse()?, &control)?;
/// assert_eq!(solution.probability((0, 0)), Some(0.5));
/// assert_eq!(solution.chance(&[Claim::Mine((2, 0))], &[Claim::Safe((0, 0))], &control)?, 1.0);
/// assert_eq!(solution.numbers((2, 0), &control)?[..2], [0.25, 0.25]);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub struct Solution {
    board: Board,
    pub(super) view: View,
    pub(super) counter: ModelCounter,
    /// The memory that it takes, which later questions count against their budget.
    held: usize,
}

impl Solution {
    /// [`solve`] as part of a larger job.
    pub(super) fn of(board: &Board, meter: &mut Meter) -> Result<Self> {
        let total = board.required_mines()?;
        Self::counted(board, meter, |counter, meter| {
            let mut view = View::new(board);
            let outcome = match view.propagate_within(meter)? {
                Ok(()) => counter.count(&mut view, meter)?,
                Err(Violation(number)) => Err(Impossible::Component(number)),
            };
            match outcome {
                Ok(()) => Ok(view),
                Err(Impossible::Total) => Err(conflict::wrong_total(board, total, &view, counter)),
                Err(Impossible::Component(number)) => Err(wrong_numbers(board, number, (0, 0), meter)),
            }
        })
    }

    /// Makes a solution of `board` from the view that `count` builds and counts.
    fn counted(
        board: &Board,
        meter: &mut Meter,
        count: impl FnOnce(&mut ModelCounter, &mut Meter) -> Result<View>,
    ) -> Result<Self> {
        let held_before = meter.held();
        meter.hold(View::footprint(board.size()))?;
        let mut counter = ModelCounter::default();
        let view = count(&mut counter, meter)?;
        Ok(Self { board: board.clone(), view, counter, held: meter.held() - held_before })
    }

    /// Runs `work` as a job under the budgets of `control`, with this solution's memory charged.
    fn ask<T>(&self, control: &Control, stage: &str, work: impl FnOnce(&mut Meter) -> Result<T>) -> Result<T> {
        run_job(control, stage, self.held, work)
    }

    /// As [`ask`](Self::ask), for `work` that borrows the buffers and may grow them.
    fn ask_counter<T>(
        &mut self,
        control: &Control,
        stage: &str,
        work: impl FnOnce(&mut ModelCounter, &mut View, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        run_job(control, stage, self.held, |meter| {
            let answer = work(&mut self.counter, &mut self.view, meter);
            self.held = meter.held();
            answer
        })
    }

    /// The position that was solved.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The chance of a mine at `place`; `None` if it is revealed or off the board.
    #[inline]
    pub fn probability(&self, place: Coordinates) -> Option<f64> {
        self.board.get(place).and_then(|_| self.risk(self.view.index(place)))
    }

    /// The chance of a mine on each cell, row by row; `None` where revealed.
    pub fn probabilities(&self) -> impl Iterator<Item = Option<f64>> {
        self.view.cells().map(|cell| self.risk(cell))
    }

    /// The same as one array, with NaN where revealed. This is the fastest way to get them all.
    pub fn probability_array(&self) -> Vec<f64> {
        let Self { board, view, counter, .. } = self;
        // A power of two, so that a mask can stand in for the bounds test.
        const MARKS: usize = 16;
        let mut by_mark = [f64::NAN; MARKS];
        for (mark, risk) in [(UNKNOWN, counter.odds[FREE].risk()), (SAFE, 0.0), (MINE, 1.0)] {
            by_mark[usize::from(mark)] = risk;
        }
        let mut risks = Vec::with_capacity(board.size().area());
        for row in view.marks[view.index((0, 0))..].chunks(view.stride).take(view.height) {
            risks.extend(row[..view.width].iter().map(|&mark| by_mark[usize::from(mark) % MARKS]));
        }
        for (box_id, odds) in counter.odds.iter().enumerate() {
            for (x, y) in counter.frontier.box_cells(box_id).iter().map(|&cell| view.coordinates(cell)) {
                risks[y * view.width + x] = odds.risk();
            }
        }
        risks
    }

    #[inline]
    fn risk(&self, cell: CellIndex) -> Option<f64> {
        (!is_number(self.view.marks[cell])).then(|| self.counter.odds_at(&self.view, cell).risk())
    }

    /// The naive chances, row by row: as if all layouts of each region were equally likely, whatever the mine total.
    /// They are `None` where a cell is revealed or touches no number.
    pub fn local_probabilities(&self, control: &Control) -> Result<Vec<Option<f64>>> {
        let odds = self.ask(control, COUNTING, |meter| self.counter.local_odds(1.0, meter))?;
        let frontier = &self.counter.frontier;
        let local = |cell| match self.view.marks[cell] {
            UNKNOWN => (!frontier.is_free(cell)).then(|| odds[frontier.box_of(cell)].risk()),
            _ => self.risk(cell),
        };
        let mut risks = Vec::with_capacity(self.board.size().area());
        risks.extend(self.view.cells().map(local));
        Ok(risks)
    }

    /// The cells of which `finding` is true, in reading order.
    pub fn find(&self, finding: Finding) -> impl Iterator<Item = Coordinates> {
        finding.cells(&self.board, self.probabilities())
    }

    /// The covered cells that are safe in every layout.
    pub fn safe_cells(&self) -> Vec<Coordinates> {
        self.find(Finding::Safe).collect()
    }

    /// The cells that are mines in every layout.
    pub fn certain_mines(&self) -> Vec<Coordinates> {
        self.find(Finding::CertainMine).collect()
    }

    /// The flags on safe cells.
    pub fn wrong_flags(&self) -> Vec<Coordinates> {
        self.find(Finding::WrongFlag).collect()
    }

    /// The flags on cells that may or may not be mines.
    pub fn unproven_flags(&self) -> Vec<Coordinates> {
        self.find(Finding::UnprovenFlag).collect()
    }

    /// The base-10 logarithm of the number of layouts. Unlike the exact number, it costs nothing.
    pub fn log10_layouts(&self) -> f64 {
        self.counter.layouts.log2() * std::f64::consts::LOG10_2
    }

    /// The index in the view of the cell at `place`. It fails unless that is a covered cell.
    fn covered(&self, place: Coordinates) -> Result<CellIndex> {
        self.board.covered(place).map(|_| self.view.index(place))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("board", &self.board).finish_non_exhaustive()
    }
}
