//! Moves single mines so that logic can go on, while each row and column keeps its share of them.
//!
//! A *repair* swaps a cell at which logic is stuck with a cell of the opposite kind, mine or safe. Always moving the
//! mine out of the way would sweep the mines to the far edges. So each row and column, a *line*, has a quota of mines.
//! A repair draws a few swaps at random and makes the cheapest, where the main cost is the growth in the squares of the
//! lines' differences from their quotas.

use std::ops::Range;

use smallvec::SmallVec;

use super::hidden_board::HiddenBoard;
use crate::mines::view::{CellIndex, MINE, UNKNOWN, View};
use crate::random::Rng;
use crate::runtime::Meter;
use crate::{Coordinates, Result, Size};

/// One repair is made for this many cells at which logic is stuck.
const CELLS_PER_REPAIR: usize = 24;
/// A repair draws swaps until it has this many valid ones to choose from, or has drawn [`MOST_DRAWS`].
const CHOICES: usize = 12;
const MOST_DRAWS: usize = 64;
/// Restoring the total chooses each cell among this many.
const RESTORING_CHOICES: usize = 4;
const REPAIR_WORK: usize = 1000;
/// The weight of a line's squared difference from its quota is this over the square root of its length.
const LINE_WEIGHT: f64 = 4.0;
/// The cost of changing a cell that logic has already decided, since later deductions may rest on it.
const DECIDED_CELL_COST: f64 = 6.0;
/// The gain of a swap after which some number has all its mines or needs all its cells.
const PROGRESS_GAIN: f64 = 4.0;
/// A random cost up to this keeps the search from making and undoing the same swap for ever.
const NOISE: f64 = 2.0;
/// On a board with a side this short, the costs of the repairs alone do not keep the lines near their quotas.
const NARROW_SIDE: usize = 6;
/// There, a line's mines may differ from its quota by this share of its cells.
const TOLERATED_SHARE: f64 = 0.04;
/// Logic favours mines in this many lines at each edge of the board.
const EDGE_LINES: usize = 2;

/// How the mines are to be spread over the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spread {
    /// Each line keeps close to its quota.
    Even,
    /// Mines go wherever they are least in the way.
    Any,
}

/// A rectangle of cells.
pub(super) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub fn contains(&self, (x, y): Coordinates) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }
}

/// All columns, or all rows.
struct Lines {
    /// The cells of each line.
    len: usize,
    /// The lines through the first click and its neighbours.
    opening: Range<usize>,
    weight: f64,
    /// For each line, its mines less its quota.
    excess: Vec<i32>,
}

impl Lines {
    fn new(count: usize, len: usize, first_click: usize, meter: &mut Meter) -> Result<Self> {
        let mut excess = Vec::new();
        meter.refill(&mut excess, count, 0)?;
        let opening = first_click.saturating_sub(1)..count.min(first_click + 2);
        Ok(Self { len, opening, weight: LINE_WEIGHT / (len as f64).sqrt(), excess })
    }

    /// Shares out `mines` in proportion to the lines' cells, without the `opening_width` cells that a line through the
    /// opening has in it. Shares are rounded by systematic sampling, so that each quota is fair on average.
    fn set_quotas(&mut self, mines: usize, opening_width: usize, rng: &mut Rng) {
        let all_cells = (self.excess.len() * self.len - self.opening.len() * opening_width).max(1);
        let mut remainder = rng.index(all_cells) as u64;
        for (line, excess) in self.excess.iter_mut().enumerate() {
            let cells = self.len - if self.opening.contains(&line) { opening_width } else { 0 };
            remainder += cells as u64 * mines as u64;
            *excess = -((remainder / all_cells as u64) as i32);
            remainder %= all_cells as u64;
        }
    }

    /// The cost of moving a mine from one line to another.
    #[inline]
    fn cost(&self, from: usize, to: usize) -> f64 {
        if from == to { 0.0 } else { 2.0 * self.weight * f64::from(self.excess[to] - self.excess[from] + 1) }
    }

    /// A line that is too far from its quota, among those that logic tends to skew: at the edges and the opening.
    fn skewed_line(&self) -> Option<usize> {
        let (count, tolerance) = (self.excess.len(), (TOLERATED_SHARE * self.len as f64).round() as u32);
        let at_edges = (0..EDGE_LINES.min(count)).chain(count.saturating_sub(EDGE_LINES)..count);
        at_edges.chain(self.opening.clone()).find(|&line| self.excess[line].unsigned_abs() > tolerance)
    }
}

/// Makes the repairs of one search, and keeps the count of each line's mines.
pub(super) struct Repairer {
    spread: Spread,
    /// Cells that the repairs of this deal leave alone.
    pub spared: Option<Area>,
    columns: Lines,
    rows: Lines,
    /// Whether the lines know the present deal. Many deals need no repair, so they learn it only when one does.
    has_quotas: bool,
    /// The cells that this round of repairs has changed.
    changed: Vec<CellIndex>,
    /// The cells of one place at which logic is stuck.
    stuck: Vec<CellIndex>,
    /// With [`Spread::Any`], the cells to which mines may be moved.
    targets: Vec<CellIndex>,
}

impl Repairer {
    pub fn new(Size { width, height }: Size, (x, y): Coordinates, meter: &mut Meter) -> Result<Self> {
        let (columns, rows) = (Lines::new(width, height, x, meter)?, Lines::new(height, width, y, meter)?);
        Ok(Self {
            spread: Spread::Even,
            spared: None,
            columns,
            rows,
            has_quotas: false,
            changed: Vec::new(),
            stuck: Vec::new(),
            targets: Vec::new(),
        })
    }

    pub fn start_deal(&mut self, spread: Spread) {
        (self.spread, self.spared, self.has_quotas) = (spread, None, false);
    }

    /// Makes repairs wherever the game is stuck, and updates the player's view. If that view `is_counted`, each of its
    /// components is one such place.
    pub fn unblock(
        &mut self,
        hidden: &mut HiddenBoard,
        is_counted: bool,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        self.set_quotas(hidden, rng);
        self.changed.clear();
        let places = if is_counted { hidden.counter.components.len() } else { hidden.view.active.len().min(1) };
        if self.spread == Spread::Any {
            self.list_targets(hidden, places, meter)?;
        }
        for place in 0..places {
            let HiddenBoard { view, counter, .. } = &*hidden;
            self.stuck.clear();
            if is_counted {
                let cells = counter.frontier.cells(counter.components[place].boxes.clone());
                meter.reserve(&mut self.stuck, cells.len())?;
                self.stuck.extend_from_slice(cells);
            } else {
                meter
                    .reserve(&mut self.stuck, view.active.iter().map(|&number| usize::from(view.room(number))).sum())?;
                self.stuck.extend(view.active.iter().flat_map(|&number| view.unknown_around(number)));
            }
            self.repair_stuck_cells(hidden, rng, meter)?;
        }
        if places == 0 {
            // Walls of known mines cut the unknown cells off from all numbers.
            let view = &hidden.view;
            self.stuck.clear();
            meter.reserve(&mut self.stuck, view.known_mines)?;
            self.stuck.extend(view.cells().filter(|&cell| view.marks[cell] == MINE && view.unknown_near[cell] != 0));
            self.repair_stuck_cells(hidden, rng, meter)?;
        }
        hidden.show_changes(&self.changed);
        Ok(())
    }

    fn repair_stuck_cells(&mut self, hidden: &mut HiddenBoard, rng: &mut Rng, meter: &mut Meter) -> Result<()> {
        for start in (0..self.stuck.len()).step_by(CELLS_PER_REPAIR) {
            let cells = &self.stuck[start..self.stuck.len().min(start + CELLS_PER_REPAIR)];
            let swap = match self.spread {
                Spread::Even => self.choose_swap(cells, hidden, rng),
                Spread::Any => {
                    let mines: SmallVec<[CellIndex; CELLS_PER_REPAIR]> =
                        cells.iter().copied().filter(|&cell| hidden.is_mine(cell)).collect();
                    let target =
                        (!self.targets.is_empty()).then(|| self.targets.swap_remove(rng.index(self.targets.len())));
                    rng.choose(&mines).zip(target).map(|(&mine, target)| [mine, target])
                }
            };
            self.make(swap, hidden, meter)?;
        }
        Ok(())
    }

    /// Makes up for the cells that were `toggled` by toggling others, outside `area`. Returns false, and changes
    /// nothing, if it finds too few of those.
    pub fn restore_total(
        &mut self,
        toggled: &[CellIndex],
        area: &Area,
        hidden: &mut HiddenBoard,
        rng: &mut Rng,
    ) -> bool {
        self.set_quotas(hidden, rng);
        let added: isize = toggled.iter().map(|&cell| if hidden.is_mine(cell) { 1 } else { -1 }).sum();
        let (view, mut partners) = (&hidden.view, SmallVec::<[CellIndex; 8]>::new());
        for _ in 0..added.abs() {
            let draws = (0..MOST_DRAWS).map(|_| (rng.index(view.width), rng.index(view.height)));
            let fitting = draws.filter(|&place| {
                let cell = view.index(place);
                !area.contains(place) && hidden.is_mine(cell) == (added > 0) && !partners.contains(&cell)
            });
            let gain = |&(x, y): &Coordinates| added * (self.columns.excess[x] + self.rows.excess[y]) as isize;
            let best = fitting.take(RESTORING_CHOICES).max_by_key(gain).map(|place| view.index(place));
            let Some(partner) = best else { return false };
            partners.push(partner);
        }
        partners.iter().for_each(|&cell| hidden.toggle_mine(cell));
        toggled.iter().chain(&partners).for_each(|&cell| self.count_toggled(cell, hidden));
        true
    }

    /// Tells the lines of a cell that was toggled.
    #[inline]
    fn count_toggled(&mut self, cell: CellIndex, hidden: &HiddenBoard) {
        self.add_mines(hidden.view.coordinates(cell), if hidden.is_mine(cell) { 1 } else { -1 });
    }

    /// The cost to the lines of moving a mine.
    #[inline]
    fn cost(&self, from: Coordinates, to: Coordinates) -> f64 {
        self.columns.cost(from.0, to.0) + self.rows.cost(from.1, to.1)
    }

    /// Lists the safe cells that no number has seen, or all safe cells if those are too few for so many `places`.
    fn list_targets(&mut self, hidden: &HiddenBoard, places: usize, meter: &mut Meter) -> Result<()> {
        let view = &hidden.view;
        let safe_cells = || view.cells().filter(|&cell| !hidden.is_mine(cell) && hidden.may_hold_mine(cell));
        self.targets.clear();
        meter.reserve(&mut self.targets, view.width * view.height - hidden.dealt_mines().len())?;
        self.targets.extend(safe_cells().filter(|&cell| view.marks[cell] == UNKNOWN && view.numbers_near[cell] == 0));
        if self.targets.len() <= places {
            self.targets.clear();
            self.targets.extend(safe_cells());
        }
        Ok(())
    }

    /// After a game was won on a narrow board, moves mines until no line is skewed. Returns whether any was.
    pub fn even_out_narrow_board(
        &mut self,
        hidden: &mut HiddenBoard,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        if self.spread == Spread::Any || self.columns.len.min(self.rows.len) > NARROW_SIDE {
            return Ok(false);
        }
        self.set_quotas(hidden, rng);
        let (width, height) = (self.rows.len, self.columns.len);
        for repairs in 0..MOST_DRAWS {
            let cells: Vec<CellIndex> = match (self.columns.skewed_line(), self.rows.skewed_line()) {
                (Some(x), _) => (0..height).map(|y| hidden.view.index((x, y))).collect(),
                (_, Some(y)) => (0..width).map(|x| hidden.view.index((x, y))).collect(),
                (None, None) => return Ok(repairs > 0),
            };
            self.changed.clear();
            let swap = self.choose_swap(&cells, hidden, rng);
            self.make(swap, hidden, meter)?;
        }
        Ok(true)
    }

    fn set_quotas(&mut self, hidden: &HiddenBoard, rng: &mut Rng) {
        if std::mem::replace(&mut self.has_quotas, true) {
            return;
        }
        self.columns.set_quotas(hidden.dealt_mines().len(), self.rows.opening.len(), rng);
        self.rows.set_quotas(hidden.dealt_mines().len(), self.columns.opening.len(), rng);
        hidden.dealt_mines().iter().for_each(|&mine| self.add_mines(hidden.view.coordinates(mine), 1));
    }

    #[inline]
    fn add_mines(&mut self, (x, y): Coordinates, mines: i32) {
        self.columns.excess[x] += mines;
        self.rows.excess[y] += mines;
    }

    /// The cheapest of a few random swaps of one of the `stuck` cells.
    fn choose_swap(&self, stuck: &[CellIndex], hidden: &HiddenBoard, rng: &mut Rng) -> Option<[CellIndex; 2]> {
        let view = &hidden.view;
        let swaps = (0..MOST_DRAWS).filter_map(|draw| {
            let cell = stuck[rng.index(stuck.len())];
            let (x, y) = view.coordinates(cell);
            // A partner in the same column or row leaves that line's mines as they are.
            let partner_x = if draw % 3 == 0 { x } else { rng.index(view.width) };
            let partner_y = if draw % 3 == 1 { y } else { rng.index(view.height) };
            let partner = view.index((partner_x, partner_y));
            if hidden.is_mine(cell) == hidden.is_mine(partner)
                || !hidden.may_hold_mine(cell)
                || !hidden.may_hold_mine(partner)
                || self
                    .spared
                    .as_ref()
                    .is_some_and(|area| area.contains((x, y)) || area.contains((partner_x, partner_y)))
            {
                return None;
            }
            let removes_mine = hidden.is_mine(cell);
            let mut cost = NOISE * rng.fraction();
            let places = [(x, y), (partner_x, partner_y)];
            cost += self.cost(places[usize::from(!removes_mine)], places[usize::from(removes_mine)]);
            cost += if view.marks[partner] == UNKNOWN { 0.0 } else { DECIDED_CELL_COST };
            cost -= if completes_a_number(view, cell, removes_mine) { PROGRESS_GAIN } else { 0.0 };
            Some((cost, [cell, partner]))
        });
        swaps.take(CHOICES).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, swap)| swap)
    }

    /// Swaps the contents of two cells, if a swap was found.
    fn make(&mut self, swap: Option<[CellIndex; 2]>, hidden: &mut HiddenBoard, meter: &mut Meter) -> Result<()> {
        meter.reserve(&mut self.changed, 2)?;
        for cell in swap.into_iter().flatten() {
            hidden.toggle_mine(cell);
            self.count_toggled(cell, hidden);
            self.changed.push(cell);
        }
        meter.spend(REPAIR_WORK)
    }
}

/// Whether taking a mine from the unknown cell `cell`, or else adding one, lets a number decide all its neighbours.
#[inline]
fn completes_a_number(view: &View, cell: CellIndex, removes_mine: bool) -> bool {
    let is_completed = |number| view.need(number) == if removes_mine { 1 } else { view.room(number) - 1 };
    view.marks[cell] == UNKNOWN && view.numbers_around(cell).any(is_completed)
}
