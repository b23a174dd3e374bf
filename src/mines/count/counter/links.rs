//! Finds the *linked sets*, in which any one cell decides all the others, and the 50/50s among them.
//!
//! A linked set has two *sides*, of which one is all mines and the other all safe. Linked cells have equal or
//! complementary odds, so only such cells are compared. Each comparison counts under two assumptions, which costs a few
//! passes over a component. An *observer* of a cell is a neighbour that is open or may yet be opened.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Assumption, ModelCounter};
use crate::Result;
use crate::mines::budget::with_memory;
use crate::mines::count::frontier::FREE;
use crate::mines::count::odds::ROUNDING_TOLERANCE;
use crate::mines::view::{CellIndex, OFF_BOARD, UNKNOWN, View};
use crate::runtime::Meter;

/// The memory of a candidate in all the lists that finding the sets takes.
const BYTES_PER_CANDIDATE: usize = 160;
/// The work of a quick look at one cell.
const CELL_WORK: usize = 20;

/// A linked set in reading order. Each cell comes with whether it is on the side of the first.
pub(crate) type LinkedCells = Vec<(CellIndex, bool)>;

/// What could link a cell to others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LinkScope {
    /// The numbers of this component alone.
    Component(usize),
    /// The mine total too, which reaches across components.
    Total,
}

/// A cell that may be linked to others.
struct Candidate {
    scope: LinkScope,
    /// The lesser of its chances of being a mine and of being safe.
    chance: f64,
    cell: CellIndex,
}

impl ModelCounter {
    /// The linked sets among `cells`, which are uncertain.
    pub fn linked_sets(&mut self, cells: &[CellIndex], meter: &mut Meter) -> Result<Vec<LinkedCells>> {
        let is_slack = self.total_is_slack();
        let skip_free_cells = is_slack || self.many_free_cells_differ(cells, meter)?;
        let is_candidate = |&&cell: &&CellIndex| !(skip_free_cells && self.frontier.is_free(cell));
        let count = cells.iter().filter(is_candidate).count();
        meter.require_memory(count.saturating_mul(BYTES_PER_CANDIDATE))?;
        let mut candidates = Vec::with_capacity(count);
        candidates.extend(cells.iter().filter(is_candidate).map(|&cell| self.candidate(cell, is_slack)));
        candidates.sort_by(|a, b| a.scope.cmp(&b.scope).then(a.chance.total_cmp(&b.chance)));
        with_memory(meter, count * BYTES_PER_CANDIDATE, |meter| {
            let mut sets = Vec::new();
            for alike in
                candidates.chunk_by(|a, b| a.scope == b.scope && b.chance - a.chance <= ROUNDING_TOLERANCE * b.chance)
            {
                let mut waiting = alike.iter().map(|candidate| candidate.cell).sorted().collect_vec();
                while !waiting.is_empty() {
                    meter.spend_uncounted(CELL_WORK * waiting.len())?;
                    let set = self.split_off_set(&mut waiting, alike[0].scope, meter)?;
                    sets.extend((set.len() > 1).then_some(set));
                }
            }
            sets.sort_unstable();
            Ok(sets)
        })
    }

    /// Whether there are many free cells, and two of those among `cells` can differ. None of them is then linked:
    /// they are interchangeable, so a link to one would be the same link to all.
    fn many_free_cells_differ(&mut self, cells: &[CellIndex], meter: &mut Meter) -> Result<bool> {
        const MANY: usize = 1000;
        match cells.iter().copied().filter(|&cell| self.free >= MANY && self.frontier.is_free(cell)).next_array() {
            Some([a, b]) => Ok(!self.layouts_with(&[(a, true), (b, false)], meter)?.is_zero()),
            None => Ok(false),
        }
    }

    fn candidate(&self, cell: CellIndex, total_is_slack: bool) -> Candidate {
        let box_id = self.frontier.box_of(cell);
        let component = (box_id != FREE).then(|| self.component_of(box_id));
        let scope = match component {
            Some(component) if total_is_slack || self.mine_counts(&self.components[component]).len() == 1 => {
                LinkScope::Component(component)
            }

            _ => LinkScope::Total,
        };
        Candidate { scope, chance: self.odds[box_id].mine.min(self.odds[box_id].safe), cell }
    }

    /// Removes from `waiting` its first cell, the others of that box, and all that are linked to it. Returns its set.
    fn split_off_set(
        &mut self,
        waiting: &mut Vec<CellIndex>,
        scope: LinkScope,
        meter: &mut Meter,
    ) -> Result<LinkedCells> {
        let anchor = waiting[0];
        let (mut set, mut rest) = (vec![(anchor, true)], Vec::new());
        // Cells of one box are interchangeable, so they all stand to the anchor in the same way.
        let mut side_by_box = FxHashMap::default();
        for &other in &waiting[1..] {
            let box_id = self.frontier.box_of(other);
            let side = match side_by_box.get(&box_id) {
                Some(&side) => side,
                None => self.side(anchor, other, scope, meter)?,
            };
            side_by_box.insert(box_id, side);
            match side {
                Some(is_same) => set.push((other, is_same)),
                None if box_id != self.frontier.box_of(anchor) => rest.push(other),
                None => {}
            }
        }
        *waiting = rest;
        Ok(set)
    }

    /// Whether `other` is always the same as `anchor`, or never; `None` if it varies.
    fn side(
        &mut self,
        anchor: CellIndex,
        other: CellIndex,
        scope: LinkScope,
        meter: &mut Meter,
    ) -> Result<Option<bool>> {
        let mut never = |assumptions: [Assumption; 2]| -> Result<bool> {
            Ok(self.numbers_exclude(&assumptions, meter)?
                || scope == LinkScope::Total && self.layouts_with(&assumptions, meter)?.is_zero())
        };
        let mut side = None;
        for is_same in [true, false] {
            if never([(anchor, true), (other, !is_same)])? && never([(anchor, false), (other, is_same)])? {
                side = Some(is_same);
            }
        }
        Ok(side)
    }

    /// The cells of all [unavoidable 50/50s](Self::fifty_fifties).
    pub fn cells_of_fifty_fifties(&mut self, view: &View, meter: &mut Meter) -> Result<Vec<CellIndex>> {
        Ok(self.fifty_fifties(view, meter)?.into_iter().flatten().map(|(cell, _)| cell).collect())
    }

    /// The unavoidable 50/50s: the linked sets whose sides have equally many cells, and look the same to every
    /// observer.
    pub fn fifty_fifties(&mut self, view: &View, meter: &mut Meter) -> Result<Vec<LinkedCells>> {
        let mut candidates = self.frontier.all_cells().to_vec();
        if self.is_even(FREE) && !self.total_is_slack() {
            candidates.extend(self.free_cells(view));
        }
        meter.spend_uncounted(CELL_WORK * candidates.len())?;
        // An observer that sees just one cell of a set would tell its sides apart. This cheap test drops most cells.
        candidates.retain(|&cell| self.is_even_cell(view, cell) && !self.is_seen_alone(view, cell));
        let mut sets = self.linked_sets(&candidates, meter)?;
        sets.retain(|set| self.is_balanced(view, set));
        Ok(sets)
    }

    /// Whether the cells of a box are mines in half of the layouts.
    fn is_even(&self, box_id: usize) -> bool {
        (self.odds[box_id].mine - 0.5).abs() < ROUNDING_TOLERANCE
    }

    fn is_even_cell(&self, view: &View, cell: CellIndex) -> bool {
        view.marks[cell] == UNKNOWN && self.is_even(self.frontier.box_of(cell))
    }

    /// The cells beside `cell` that are open or may yet be.
    fn observers(&self, view: &View, cell: CellIndex) -> impl Iterator<Item = CellIndex> {
        let may_open = |&near: &CellIndex| view.marks[near] != OFF_BOARD && self.odds_at(view, near).safe > 0.0;
        view.around(cell).into_iter().filter(may_open)
    }

    /// Whether `cell` is the only cell with even odds beside some observer whose own odds are not even.
    fn is_seen_alone(&self, view: &View, cell: CellIndex) -> bool {
        let is_even = |cell| self.is_even_cell(view, cell);
        let sees_it_alone = |observer| view.unknown_around(observer).all(|near| near == cell || !is_even(near));
        self.observers(view, cell).any(|observer| !is_even(observer) && sees_it_alone(observer))
    }

    /// Whether swapping the sides of `set` changes neither the mine count nor any number outside it.
    fn is_balanced(&self, view: &View, set: &LinkedCells) -> bool {
        let (mut mine_change, mut number_changes) = (0, FxHashMap::default());
        for &(cell, is_first) in set {
            let change = if is_first { 1 } else { -1 };
            mine_change += change;
            self.observers(view, cell).for_each(|near| *number_changes.entry(near).or_insert(0) += change);
        }
        for (cell, _) in set {
            number_changes.remove(cell);
        }
        mine_change == 0 && number_changes.values().all(|&change| change == 0)
    }
}
