//! A counted position, and the questions that it answers.

use std::fmt;

use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::board::{Board, Cell, Point};
use super::conflict;
use super::count::{Census, FREE, Odds, Pin};
use super::field::{Field, MINE, SAFE, Spot, UNKNOWN};
use super::meter::Meter;
use crate::error::{bail, error};
use crate::{Control, Error, Result};

/// The largest double below 1.
const NEARLY_CERTAIN: f64 = 1.0f64.next_down();

/// Something that may be true of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The cell holds a mine.
    Mine(Point),
    /// It does not.
    Safe(Point),
}

/// Counts the layouts of `board`.
///
/// A position that has none fails with [`Illegal`](crate::ErrorKind::Illegal), and the message names the numbers that
/// disagree or the mine totals that would fit.
pub fn solve(board: &Board, control: &Control) -> Result<Solution> {
    let mut solution = Solution::uncounted(board, Field::new(board));
    solution.metered(control, "counting layouts", |Solution { field, census, .. }, meter| {
        meter.hold_board(board.size())?;
        conflict::count(board, field, census, meter)
    })?;
    Ok(solution)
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
    pub(super) board: Board,
    pub(super) field: Field,
    pub(super) census: Census,
    /// The memory of `census`, which later questions count against their budget.
    held: usize,
}

/// For each covered cell, the exact number of layouts with a mine on it. Cells with equal counts share one number.
#[derive(Clone, Debug)]
pub struct MineCounts {
    /// The distinct counts.
    pub values: Vec<BigUint>,
    /// For each cell, row by row, its place in `values`; `None` where revealed.
    pub cells: Vec<Option<u32>>,
}

impl Odds {
    /// The chance of a mine, kept below 1 unless it is certain.
    #[inline]
    pub(super) fn risk(self) -> f64 {
        if self.safe == 0.0 { 1.0 } else { self.mine.min(NEARLY_CERTAIN) }
    }

    /// The chance of no mine, likewise.
    pub(super) fn safety(self) -> f64 {
        Self { mine: self.safe, safe: self.mine }.risk()
    }
}

impl Solution {
    pub(super) fn uncounted(board: &Board, field: Field) -> Self {
        Self { board: board.clone(), field, census: Census::new(), held: 0 }
    }

    /// Runs `work`, which may grow the buffers, under the budgets of `control`.
    pub(super) fn metered<T>(
        &mut self,
        control: &Control,
        stage: &str,
        work: impl FnOnce(&mut Self, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        let (answer, held) = Meter::run(control, stage, self.held, |meter| Ok((work(self, meter), meter.held)))?;
        self.held = held;
        answer
    }

    /// The position that was solved.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The chance of a mine at `point`; `None` if it is revealed or off the board.
    pub fn probability(&self, point: Point) -> Option<f64> {
        self.board.index(point).ok().and_then(|_| self.risk(self.field.spot(point)))
    }

    /// The chance of a mine on each cell, row by row; `None` where revealed.
    pub fn probabilities(&self) -> impl Iterator<Item = Option<f64>> {
        self.field.spots().map(|spot| self.risk(spot))
    }

    /// The same as one array, with NaN where revealed. This is the fastest way to get them all.
    pub fn probability_array(&self) -> Vec<f64> {
        let Self { board, field, census, .. } = self;
        let mut by_mark = [f64::NAN; 16];
        for (mark, risk) in [(UNKNOWN, census.odds[FREE].risk()), (SAFE, 0.0), (MINE, 1.0)] {
            by_mark[usize::from(mark)] = risk;
        }
        let mut risks = Vec::with_capacity(board.size().area());
        for row in field.marks[field.spot((0, 0))..].chunks(field.stride).take(field.height) {
            risks.extend(row[..field.width].iter().map(|&mark| by_mark[usize::from(mark & 15)]));
        }
        for (group, odds) in census.odds.iter().enumerate() {
            for (x, y) in census.frontier.group(group).iter().map(|&spot| field.point(spot)) {
                risks[y * field.width + x] = odds.risk();
            }
        }
        risks
    }

    #[inline]
    fn risk(&self, spot: Spot) -> Option<f64> {
        (self.field.marks[spot] > 8).then(|| self.census.odds_at(&self.field, spot).risk())
    }

    /// The naive chances, row by row: as if all layouts of each region were equally likely, whatever the mine total.
    /// They are `None` where a cell is revealed or touches no number.
    pub fn local_probabilities(&self, control: &Control) -> Result<Vec<Option<f64>>> {
        let odds = Meter::run(control, "counting layouts", self.held, |meter| self.census.local_odds(meter))?;
        let local = |spot| match self.field.marks[spot] {
            UNKNOWN => {
                Some(self.census.frontier.group_of(spot)).filter(|&group| group != FREE).map(|group| odds[group].risk())
            }
            _ => self.risk(spot),
        };
        Ok(self.field.spots().map(local).collect())
    }

    fn select(&self, wanted: impl Fn(Cell, f64) -> bool) -> Vec<Point> {
        let cells = self.board.points().zip(self.board.cells()).zip(self.probabilities());
        cells.filter_map(|((point, &cell), risk)| wanted(cell, risk?).then_some(point)).collect()
    }

    /// The covered cells that are safe in every layout.
    pub fn safe_cells(&self) -> Vec<Point> {
        self.select(|_, risk| risk == 0.0)
    }

    /// The cells that are mines in every layout.
    pub fn certain_mines(&self) -> Vec<Point> {
        self.select(|_, risk| risk == 1.0)
    }

    /// The flags on safe cells.
    pub fn wrong_flags(&self) -> Vec<Point> {
        self.select(|cell, risk| cell == Cell::Flag && risk == 0.0)
    }

    /// The flags on cells that may or may not be mines.
    pub fn unproven_flags(&self) -> Vec<Point> {
        self.select(|cell, risk| cell == Cell::Flag && risk > 0.0 && risk < 1.0)
    }

    /// The base-10 logarithm of the number of layouts. Unlike the exact number, it costs nothing.
    pub fn log10_layouts(&self) -> f64 {
        self.census.layouts.log2() * std::f64::consts::LOG10_2
    }

    /// The exact number of layouts. On very large boards this may be over budget where the probabilities were not.
    pub fn layouts(&self, control: &Control) -> Result<BigUint> {
        Meter::run(control, "counting exactly", self.held, |meter| self.census.exact_layouts(meter))
    }

    /// The exact number of layouts with a mine on each cell.
    pub fn mine_counts(&self, control: &Control) -> Result<MineCounts> {
        let layouts = self.layouts(control)?;
        let mut counts =
            Meter::run(control, "counting each cell", self.held, |meter| self.census.exact_mine_counts(meter))?;
        let (safe, mine) = (counts.len(), counts.len() + 1);
        counts.extend([BigUint::zero(), layouts]);
        let (mut distinct, mut places) = (FxHashMap::default(), vec![None; counts.len()]);
        let cells = self.field.spots().map(|spot| {
            let source = match self.field.marks[spot] {
                UNKNOWN => self.census.frontier.group_of(spot),
                SAFE => safe,
                MINE => mine,
                _ => return None,
            };
            let next = distinct.len() as u32;
            Some(
                *places[source]
                    .get_or_insert_with(|| *distinct.entry(std::mem::take(&mut counts[source])).or_insert(next)),
            )
        });
        let cells = cells.collect();
        let mut values = vec![BigUint::zero(); distinct.len()];
        distinct.into_iter().for_each(|(count, place)| values[place as usize] = count);
        Ok(MineCounts { values, cells })
    }

    /// The chance that all of `claims` hold, if all of `given` do. It fails if `given` cannot hold.
    pub fn chance(&mut self, claims: &[Claim], given: &[Claim], control: &Control) -> Result<f64> {
        let both = self.pins(claims.iter().chain(given))?;
        let given = self.pins(given)?.ok_or_else(impossible_assumption)?;
        self.metered(control, "counting layouts", |Self { census, .. }, meter| {
            let all = census.layouts_with(&given, meter)?;
            if all.is_zero() {
                return Err(impossible_assumption());
            }
            let Some(both) = both else { return Ok(0.0) };
            let chance = (census.layouts_with(&both, meter)? / all).to_f64();
            if chance < 0.999 {
                return Ok(chance);
            }
            // Rounding cannot tell nearly certain from certain, but looking for an exception can.
            for &(spot, mine) in both.iter().filter(|pin| given.binary_search(pin).is_err()) {
                if !census.layouts_with(&[&given[..], &[(spot, !mine)]].concat(), meter)?.is_zero() {
                    return Ok(chance.min(NEARLY_CERTAIN));
                }
            }
            Ok(1.0)
        })
    }

    /// The solution of the same position with only those layouts in which all of `claims` hold.
    pub fn assume(&self, claims: &[Claim], control: &Control) -> Result<Self> {
        let mut assumed = Self::uncounted(&self.board, self.field.clone());
        for (spot, mine) in self.pins(claims)?.ok_or_else(impossible_assumption)? {
            assumed.field.settle(spot, mine);
        }
        assumed.field.propagate().map_err(|_| impossible_assumption())?;
        assumed.metered(control, "counting layouts", |Self { field, census, .. }, meter| {
            census.take(field, meter)?.map_err(|_| impossible_assumption())
        })?;
        Ok(assumed)
    }

    /// For each number from 0 to 8, the chance that the covered cell at `point` is safe and shows it.
    pub fn numbers(&mut self, point: Point, control: &Control) -> Result<[f64; 9]> {
        let spot = self.covered(point)?;
        let mut chances = [0.0; 9];
        let odds = self.census.odds_at(&self.field, spot);
        if odds.safe > 0.0 {
            self.metered(control, "counting layouts", |Self { field, census, .. }, meter| {
                census.probe(field, spot, meter, |probe, meter| {
                    while let Some((number, chance)) = probe.next(meter)? {
                        chances[usize::from(number)] = chance.min(NEARLY_CERTAIN);
                    }
                    Ok(())
                })
            })?;
        }
        if let [only] = &mut chances.iter_mut().filter(|chance| **chance > 0.0).collect::<Vec<_>>()[..] {
            **only = odds.safety();
        }
        Ok(chances)
    }

    /// The spot of `point`, which must be a covered cell.
    pub(super) fn covered(&self, point @ (x, y): Point) -> Result<Spot> {
        if let Cell::Revealed(_) = self.board.get(point)? {
            bail!(InvalidArgument, "({x},{y}) is revealed already");
        }
        Ok(self.field.spot(point))
    }

    /// What `claims` say of unknown cells, in order; `None` if they contradict each other or what is known.
    fn pins<'a>(&self, claims: impl IntoIterator<Item = &'a Claim>) -> Result<Option<Vec<Pin>>> {
        let (mut pins, mut possible) = (Vec::new(), true);
        for &claim in claims {
            let (Claim::Mine(point) | Claim::Safe(point)) = claim;
            self.board.index(point)?;
            let (spot, mine) = (self.field.spot(point), claim == Claim::Mine(point));
            match self.field.marks[spot] {
                UNKNOWN => pins.push((spot, mine)),
                mark => possible &= mine == (mark == MINE),
            }
        }
        pins.sort_unstable();
        pins.dedup();
        Ok((possible && pins.windows(2).all(|pair| pair[0].0 != pair[1].0)).then_some(pins))
    }
}

fn impossible_assumption() -> Error {
    error!(Illegal, "what is assumed holds in no layout")
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("board", &self.board).finish_non_exhaustive()
    }
}
