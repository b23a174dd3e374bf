//! The model counter: it counts the layouts of a view, and finds the odds of each box.
//!
//! Each component is traced, compiled and counted by number of mines. The mine total then gives each component its
//! outside weights, and a backward pass turns those into odds. The submodules answer further questions from the same
//! circuits.

mod assumptions;
mod component;
mod exact;
mod links;
mod listing;
mod probe;
mod witness;

use std::ops::{Add, Range};

use super::arithmetic::{Scaled, power_of_two};
use super::circuit::{Circuit, Circuits, Leaf, Root};
use super::compile::{Compiler, WideGraph};
use super::frontier::{FREE, Frontier};
use super::graph::ConstraintGraph;
use super::odds::Odds;
use super::total::Total;
use crate::Result;
use crate::mines::budget::with_memory;
use crate::mines::view::{CellIndex, MINE, UNKNOWN, View};
use crate::runtime::Meter;
pub(crate) use assumptions::Assumption;
pub(crate) use component::Component;
use component::SlotValues;
pub(crate) use exact::BoxCounts;
pub(crate) use links::LinkedCells;
pub(crate) use listing::LayoutList;
pub(crate) use probe::Probe;

/// Components with fewer layouts are counted in plain doubles. The margin below 2^1024 keeps the
/// backward pass finite, and makes weights that were rounded up to 2^-1022 negligible.
const LARGEST_PLAIN_COUNT: f64 = power_of_two(800);
/// The work of adding a component to the total.
const COMPONENT_WORK: usize = 20;
/// The cells of a view that take one unit of work to copy and scan.
const CELLS_PER_WORK: usize = 4;

/// Why a view has no layout.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Impossible {
    /// The numbers of one component disagree, and this cell is one of them.
    Component(CellIndex),
    /// The numbers agree, but not with the mine total.
    Total,
}

/// The counts of one view. All buffers are reused, so counting again allocates nothing.
#[derive(Default)]
pub(crate) struct ModelCounter {
    pub frontier: Frontier,
    pub components: Vec<Component>,
    /// The odds of a cell in each box.
    pub odds: Vec<Odds>,
    /// How many unknown cells touch no number.
    pub free: usize,
    /// The mines among all unknown cells.
    pub mines: isize,
    pub layouts: Scaled,
    /// The work that the count took.
    pub work: u64,
    circuits: Circuits,
    /// The slots of all components that are counted in plain doubles.
    ways: Vec<f64>,
    /// The slots of one component during a pass.
    scratch: Vec<f64>,
    /// The odds before a probe changed them.
    saved_odds: Vec<Odds>,
    /// The component traced last.
    pub(super) graph: ConstraintGraph,
    total: Total,
    compiler: Compiler,
}

impl ModelCounter {
    /// Counts `view`, which has been propagated. The outer error is a budget's, and the inner one the position's.
    pub fn count(&mut self, view: &mut View, meter: &mut Meter) -> Result<Result<(), Impossible>> {
        let spent = meter.spent();
        if let Err(impossible) = self.count_components(view, meter)? {
            return Ok(Err(impossible));
        }
        let fits = self.apply_total(view.unknown - self.frontier.all_cells().len(), view.mines_left(), meter)?;
        self.work = meter.spent() - spent;
        Ok(if fits { Ok(()) } else { Err(Impossible::Total) })
    }

    /// Finds the layouts and the odds, if the counted components and `free` more cells hold `mines` mines. Returns
    /// false if they cannot.
    #[inline]
    pub fn apply_total(&mut self, free: usize, mines: isize, meter: &mut Meter) -> Result<bool> {
        let boxes = self.box_count();
        meter.refill(&mut self.odds, boxes, Odds::default())?;
        (self.free, self.mines) = (free, mines);
        let lens = self.components.iter().map(|component| self.mine_counts(component).len()).filter(|&len| len > 1);
        self.total.reserve(self.free, lens.clone().count(), lens.sum(), meter)?;
        self.layouts = self.weigh(0, meter)?;
        Ok(!self.layouts.is_zero())
    }

    /// The boxes of all components, and that of the free cells.
    #[inline]
    pub(super) fn box_count(&self) -> usize {
        self.components.last().map_or(FREE + 1, |last| last.boxes.end)
    }

    /// Forgets all components.
    #[inline]
    pub(super) fn clear(&mut self, meter: &mut Meter) {
        self.drop_components_from(0, meter);
        self.circuits.clear();
        self.ways.clear();
    }

    /// The part of [`count`](Self::count) that needs no mine total: it traces, compiles and counts each component.
    #[inline]
    pub fn count_components(&mut self, view: &mut View, meter: &mut Meter) -> Result<Result<(), Impossible>> {
        meter.spend(view.marks.len() / CELLS_PER_WORK)?;
        view.prune_active();
        self.frontier.reset(view, meter)?;
        self.clear(meter);
        for &number in &view.active {
            if view.unknown_around(number).next().is_some_and(|cell| self.frontier.is_free(cell)) {
                let boxes = self.frontier.trace(view, [number].into_iter(), &mut self.graph, meter)?;
                if !self.add_component(boxes, meter)? {
                    return Ok(Err(Impossible::Component(number)));
                }
            }
        }
        Ok(Ok(()))
    }

    /// Compiles and counts the graph just traced. Returns false if it has no layout.
    pub(super) fn add_component(&mut self, boxes: Range<usize>, meter: &mut Meter) -> Result<bool> {
        let Some(circuit) = self.compiler.compile(&mut self.graph, &mut self.circuits, meter)? else {
            return Ok(false);
        };
        self.add_circuit(boxes, circuit, meter).map(|()| true)
    }

    /// As [`add_component`](Self::add_component), for a wide graph.
    pub(super) fn add_wide_component(&mut self, graph: &WideGraph, meter: &mut Meter) -> Result<bool> {
        let Some(circuit) = self.compiler.compile_wide(graph, &mut self.circuits, meter)? else { return Ok(false) };
        self.add_circuit(self.box_count()..self.box_count() + graph.boxes.len(), circuit, meter).map(|()| true)
    }

    #[inline]
    fn add_circuit(&mut self, boxes: Range<usize>, circuit: Circuit, meter: &mut Meter) -> Result<()> {
        let start = self.ways.len();
        meter.reserve(&mut self.components, 1)?;
        meter.extend_to(&mut self.ways, start + circuit.slots, 0.0)?;
        self.circuits.forward(&circuit, &mut self.ways[start..], Leaf::ways, meter)?;
        let root = circuit.roots.start;
        let layouts: f64 = self.ways[start + self.circuits.roots[root].slots.start..].iter().sum();
        let ways = if layouts < LARGEST_PLAIN_COUNT {
            SlotValues::Plain(start)
        } else {
            self.ways.truncate(start);
            let ways = self.circuits.evaluate(&circuit, Leaf::ways, meter)?;
            meter.hold(size_of_val(&ways[..]))?;
            SlotValues::Huge(ways)
        };
        self.components.push(Component { boxes, circuit, root, ways, replaced: false });
        Ok(())
    }

    /// Forgets the components from `first` on, and gives back the memory that they alone have.
    #[inline]
    fn drop_components_from(&mut self, first: usize, meter: &mut Meter) {
        for component in self.components.drain(first..) {
            if let SlotValues::Huge(ways) = component.ways {
                meter.release(size_of_val(&ways[..]));
            }
        }
    }

    /// The odds of any covered cell.
    #[inline]
    pub fn odds_at(&self, view: &View, cell: CellIndex) -> Odds {
        match view.marks[cell] {
            UNKNOWN => self.odds[self.frontier.box_of(cell)],
            MINE => Odds::MINE,
            _ => Odds::SAFE,
        }
    }

    /// The cells that are mines in some layouts and safe in others, in reading order.
    pub fn uncertain_cells(&self, view: &View) -> Vec<CellIndex> {
        let mut cells = Vec::with_capacity(view.unknown);
        cells.extend(view.unknown_cells().filter(|&cell| !self.odds_at(view, cell).is_certain()));
        cells
    }

    /// Settles in `view` every cell that the last count of it proved certain. Returns whether there was any.
    pub fn settle_certain(&self, view: &mut View) -> bool {
        let unknown = view.unknown;
        self.settle_boxes(&self.odds, view);
        if self.free > 0 && self.odds[FREE].is_certain() {
            for cell in view.cells() {
                if view.marks[cell] == UNKNOWN && self.frontier.is_free(cell) {
                    view.settle(cell, self.odds[FREE].safe == 0.0);
                }
            }
        }
        view.propagate().expect("certain cells break no number");
        view.unknown < unknown
    }

    /// Settles in `view` every cell that its counted components decide without the mine total. Returns whether there
    /// was any.
    pub fn settle_without_total(&self, view: &mut View) -> bool {
        let unknown = view.unknown;
        for component in &self.components {
            // A circuit has a leaf for just those numbers of mines that a box can hold.
            for leaves in self.circuits.leaves(&component.circuit).chunk_by(|a, b| a.box_id == b.box_id) {
                if let [Leaf { box_id, size, mines }] = *leaves
                    && (mines == 0 || mines == size)
                {
                    let cells = self.frontier.box_cells(component.boxes.start + box_id as usize);
                    cells.iter().for_each(|&cell| view.settle(cell, mines > 0));
                }
            }
        }
        view.propagate().expect("certain cells break no number");
        view.unknown < unknown
    }

    /// The first of the unknown cells that are least likely to be mines.
    pub fn safest_cell(&self, view: &View) -> Option<CellIndex> {
        let safety = |cell: CellIndex| self.odds_at(view, cell).safety();
        view.unknown_cells().min_by(|&a, &b| safety(b).total_cmp(&safety(a)))
    }

    /// Marks in `view` the cells beside numbers that the `odds` of their boxes make certain.
    pub fn settle_boxes(&self, odds: &[Odds], view: &mut View) {
        for (box_id, odds) in odds.iter().enumerate().filter(|(_, odds)| odds.is_certain()) {
            self.frontier.box_cells(box_id).iter().for_each(|&cell| view.settle(cell, odds.safe == 0.0));
        }
    }

    /// The boxes beside numbers, without those that a probe has replaced.
    #[inline]
    pub fn boxes_in_use(&self) -> impl Iterator<Item = usize> {
        self.components.iter().filter(|component| !component.replaced).flat_map(|component| component.boxes.clone())
    }

    pub fn free_cells(&self, view: &View) -> impl Iterator<Item = CellIndex> {
        view.unknown_cells().filter(|&cell| self.frontier.is_free(cell))
    }

    /// Whether the mine total is *slack*: whatever the numbers allow in a few components and free cells, the rest of
    /// the board can make up the total. Questions about a few cells can then ignore it.
    pub fn total_is_slack(&self) -> bool {
        /// "A few" is a cell and its neighbours, which lie in at most this many components.
        const BLOCK: usize = 9;
        // `spare` is the mines beyond the fewest that the components need. Any number of them up to `gapless` fits.
        let (mut spare, mut gapless) = (self.mines as usize, self.free);
        let (mut all_spans, mut widest_span) = (0, 0);
        for component in &self.components {
            let counts = self.mine_counts(component);
            spare -= counts.start;
            gapless += self.component_ways(component).take_while(|ways| !ways.is_zero()).count() - 1;
            all_spans += counts.len() - 1;
            widest_span = widest_span.max(counts.len() - 1);
        }
        let margin = all_spans.min(BLOCK * widest_span) + BLOCK;
        spare >= margin && spare + margin <= gapless
    }

    /// The odds of each box if the mine total is ignored, and a solution of its component has the weight `mine_weight`
    /// to the power of its mines.
    pub fn local_odds(&self, mine_weight: f64, meter: &mut Meter) -> Result<Vec<Odds>> {
        let (boxes, mine_weight) = (self.box_count(), Scaled::new(mine_weight));
        let most_slots = self.components.iter().map(|component| component.circuit.slots).max().unwrap_or(0);
        with_memory(meter, size_of::<Odds>() * boxes + size_of::<f64>() * most_slots, |meter| {
            let (mut odds, mut scratch) = (vec![Odds::default(); boxes], Vec::with_capacity(most_slots));
            for component in &self.components {
                let powers = std::iter::successors(Some(Scaled::ONE), |&power| Some(power * mine_weight));
                let outside: Vec<Scaled> = powers.take(self.mine_counts(component).len()).collect();
                let weighted = self.component_ways(component).zip(&outside).map(|(ways, &weight)| ways * weight);
                let scale = Scaled::ONE / weighted.fold(Scaled::default(), Scaled::add);
                component.find_odds(&self.circuits, &self.ways, (&outside, scale), &mut scratch, &mut odds, meter)?;
            }
            Ok(odds)
        })
    }

    /// The odds of each box, the free one too, if the mine total is ignored and each cell was a mine with the chance
    /// `density` before the numbers were seen.
    pub fn odds_at_density(&self, density: f64, meter: &mut Meter) -> Result<Vec<Odds>> {
        let mut odds = self.local_odds(density / (1.0 - density), meter)?;
        odds[FREE] = Odds { mine: density, safe: 1.0 - density };
        Ok(odds)
    }

    /// The component of a box other than [`FREE`].
    pub fn component_of(&self, box_id: usize) -> usize {
        self.components.partition_point(|component| component.boxes.end <= box_id)
    }

    fn root(&self, component: &Component) -> &Root {
        &self.circuits.roots[component.root]
    }

    /// The fewest to the most mines that a component's numbers allow.
    pub fn mine_counts(&self, component: &Component) -> Range<usize> {
        let root = self.root(component);
        root.fewest..root.fewest + root.slots.len()
    }

    /// The layouts of a component alone, for each of its [`mine_counts`](Self::mine_counts).
    pub fn component_ways<'a>(&'a self, component: &'a Component) -> impl Iterator<Item = Scaled> + 'a {
        self.root(component).slots.clone().map(|slot| component.ways.get(&self.ways, slot))
    }

    /// The layouts of a component alone, whatever its mine count.
    pub fn component_layouts(&self, component: &Component) -> Scaled {
        self.component_ways(component).fold(Scaled::default(), Scaled::add)
    }

    /// Applies the mine total to the components in use and the free cells. Returns the number of layouts, and sets the
    /// odds if there are any. Components before `first_new` keep their odds if their mine count is fixed.
    fn weigh(&mut self, first_new: usize, meter: &mut Meter) -> Result<Scaled> {
        self.total.restart(self.free, self.mines);
        for component in self.components.iter().filter(|component| !component.replaced) {
            let root = &self.circuits.roots[component.root];
            self.total.add_component(root.fewest, root.slots.clone().map(|slot| component.ways.get(&self.ways, slot)));
        }
        meter.spend(COMPONENT_WORK * self.components.len())?;
        let sums = self.total.sum_with_outside_weights(meter)?;
        if sums.layouts.is_zero() {
            return Ok(sums.layouts);
        }
        self.odds[FREE] = sums.free_odds();
        let mut factor = 0;
        let per_layout = Scaled::ONE / sums.layouts;
        for (index, component) in self.components.iter().enumerate().filter(|(_, component)| !component.replaced) {
            let root = &self.circuits.roots[component.root];
            let (outside, scale) = if root.slots.len() > 1 {
                factor += 1;
                (self.total.outside(factor - 1), per_layout)
            } else if index >= first_new {
                (&[Scaled::ONE][..], Scaled::ONE / component.ways.get(&self.ways, root.slots.start))
            } else {
                continue;
            };
            component.find_odds(
                &self.circuits,
                &self.ways,
                (outside, scale),
                &mut self.scratch,
                &mut self.odds,
                meter,
            )?;
        }
        Ok(self.total.layouts(sums))
    }
}
