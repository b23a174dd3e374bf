//! Counts the layouts of a system: it propagates, splits what is left into components and boxes, and hands their
//! graphs to the model counter.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Assignment, Indices, System};
use crate::Result;
use crate::mines::count::compile::WideGraph;
use crate::mines::count::{CellBox, Constraint, FREE, ModelCounter, Odds};
use crate::runtime::Meter;

/// What a constraint graph allows of cells in a box or a constraint, and of constraints on a cell.
const WIDEST: usize = 8;
/// The work of preparing a cell or a clue.
const ITEM_WORK: usize = 100;

/// The counts of one system. Its buffers are reused.
#[derive(Default)]
pub(crate) struct SystemCounter {
    counter: ModelCounter,
    /// The cells that propagation decides.
    values: Vec<Option<bool>>,
    /// The mines among those cells.
    decided_mines: isize,
    /// The box of each other cell.
    box_of: Vec<usize>,
    /// The cells that are in no clue.
    free: usize,
}

impl SystemCounter {
    /// Counts each component of `system`. Returns false if its clues disagree.
    pub fn count_clues(&mut self, system: &System, meter: &mut Meter) -> Result<bool> {
        meter.spend(ITEM_WORK.saturating_mul(system.cells() + system.clues.len()))?;
        self.counter.clear(meter);
        let mut assignment = Assignment::new(system);
        if !assignment.propagate() {
            return Ok(false);
        }
        self.decided_mines = assignment.mines() as isize;
        self.free = system.other_cells + system.clues_of.iter().filter(|clues| clues.is_empty()).count();
        let rest = assignment.rest();
        self.values = assignment.values;
        self.count_components(&rest, meter)
    }

    /// Applies a mine total to the counted clues. Returns false if it does not fit them.
    pub fn apply_total(&mut self, total: isize, meter: &mut Meter) -> Result<bool> {
        Ok(self.mine_range(self.free).contains(&total)
            && self.counter.apply_total(self.free, total - self.decided_mines, meter)?)
    }

    /// Counts `system` with its total, if it has one. Returns whether it has a layout.
    pub fn count(&mut self, system: &System, meter: &mut Meter) -> Result<bool> {
        Ok(self.count_clues(system, meter)? && system.total.map_or(Ok(true), |total| self.apply_total(total, meter))?)
    }

    fn count_components(&mut self, rest: &System, meter: &mut Meter) -> Result<bool> {
        meter.refill(&mut self.box_of, rest.cells(), FREE)?;
        let (mut is_traced, mut constraint_of) = (vec![false; rest.clues.len()], vec![0; rest.clues.len()]);
        for seed in (0..rest.clues.len()).filter(|&clue| !rest.clues[clue].cells.is_empty()) {
            let clues = rest.connected(&[seed], &mut is_traced);
            clues.iter().enumerate().for_each(|(constraint, &clue)| constraint_of[clue] = constraint);
            if !clues.is_empty() && !self.count_component(rest, &clues, &constraint_of, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Counts the component of `clues`, in which each clue has the index that `constraint_of` gives.
    fn count_component(
        &mut self,
        rest: &System,
        clues: &[usize],
        constraint_of: &[usize],
        meter: &mut Meter,
    ) -> Result<bool> {
        let clues = || clues.iter().map(|&clue| &rest.clues[clue]);
        let is_busy = |&cell: &usize| rest.clues_of[cell].len() > WIDEST;
        let is_wide = clues().any(|clue| clue.cells.len() > WIDEST || clue.cells.iter().any(is_busy));
        let (first_box, mut boxes) = (self.counter.box_count(), Vec::from_iter(is_wide.then_some((0, &[][..]))));
        for clue in clues() {
            let mut cells: Indices = clue.cells.iter().copied().filter(|&cell| self.box_of[cell] == FREE).collect();
            cells.sort_by_key(|&cell| &rest.clues_of[cell]);
            for members in
                cells.chunk_by(|&a, &b| rest.clues_of[a] == rest.clues_of[b]).flat_map(|alike| alike.chunks(WIDEST))
            {
                members.iter().for_each(|&member| self.box_of[member] = first_box + boxes.len());
                boxes.push((members.len() as u8, &rest.clues_of[members[0]][..]));
            }
        }
        if is_wide {
            let boxes =
                boxes.iter().map(|(size, clues)| (*size, clues.iter().map(|&clue| constraint_of[clue]).collect()));
            let graph = WideGraph { boxes: boxes.collect(), needs: clues().map(|clue| clue.mines as u32).collect() };
            return self.counter.add_wide_component(&graph, meter);
        }
        let graph = &mut self.counter.graph;
        graph.clear();
        meter.reserve(&mut graph.constraints, clues().len())?;
        meter.reserve(&mut graph.boxes, boxes.len())?;
        graph
            .constraints
            .extend(clues().map(|clue| Constraint { need: clue.mines as u8, room: clue.cells.len() as u8 }));
        for &(size, clues) in &boxes {
            let mut cell_box = CellBox::new(size);
            clues.iter().for_each(|&clue| cell_box.add_constraint(constraint_of[clue] as u32));
            graph.boxes.push(cell_box);
        }
        self.counter.add_component(first_box..first_box + boxes.len(), meter)
    }

    /// The fewest to the most mines that the clues allow on their cells and `free` more.
    pub fn mine_range(&self, free: usize) -> RangeInclusive<isize> {
        let ranges = self.counter.components.iter().map(|component| self.counter.mine_counts(component));
        let (fewest, most) =
            ranges.fold((0, free), |(fewest, most), range| (fewest + range.start, most + range.end - 1));
        fewest as isize + self.decided_mines..=most as isize + self.decided_mines
    }

    /// The cells that are in no clue.
    pub fn free_cells(&self) -> usize {
        self.free
    }

    fn odds_by_cell(&self, by_box: &[Odds]) -> Vec<Odds> {
        let certain = |is_mine| if is_mine { Odds::MINE } else { Odds::SAFE };
        self.values.iter().zip(&self.box_of).map(|(value, &box_id)| value.map_or(by_box[box_id], certain)).collect()
    }

    /// The odds of each cell under the total that was applied.
    pub fn odds(&self) -> Vec<Odds> {
        self.odds_by_cell(&self.counter.odds)
    }

    /// The odds of each cell with no total, if each was a mine with the chance `density` before the clues were seen.
    pub fn odds_at_density(&self, density: f64, meter: &mut Meter) -> Result<Vec<Odds>> {
        Ok(self.odds_by_cell(&self.counter.odds_at_density(density, meter)?))
    }

    /// The exact number of layouts under the total that was applied.
    pub fn exact_layouts(&self, meter: &mut Meter) -> Result<BigUint> {
        self.counter.exact_layouts(meter)
    }

    /// Whether each cell is a mine, in one solution of the clues. It ignores the total.
    pub fn any_solution(&self, meter: &mut Meter) -> Result<Vec<bool>> {
        let mut unplaced = self.counter.any_configuration(meter)?;
        let mut take_mine = |box_id: usize| {
            let has_mine = unplaced[box_id] > 0;
            unplaced[box_id] -= u8::from(has_mine);
            has_mine
        };
        Ok(self.values.iter().zip(&self.box_of).map(|(value, &id)| value.unwrap_or_else(|| take_mine(id))).collect())
    }
}
