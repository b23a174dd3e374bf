//! Splits the frontier, which is the unknown cells beside numbers, into components, and each component into boxes.
//!
//! To *trace* a component is to find it by breadth-first search from one of its numbers, in time linear in its cells.

use std::ops::Range;

use super::graph::{CellBox, Constraint, ConstraintGraph};
use crate::Result;
use crate::mines::view::{CellIndex, View, bits, numbers_in_block};
use crate::runtime::Meter;

/// The box of the *free* cells, which touch no number. Its cells are not listed.
pub(crate) const FREE: usize = 0;
const NO_CONSTRAINT: u32 = u32::MAX;
/// The search looks at the budget each time that it has visited this many numbers.
const NUMBERS_PER_CHECK: usize = 256;

/// What a cell is part of.
#[derive(Clone, Copy)]
struct Membership {
    /// The box of an unknown cell.
    box_id: u32,
    /// The constraint of a number, while its component is being traced.
    constraint: u32,
}

/// The boxes of all traced components, end to end.
#[derive(Default)]
pub(crate) struct Frontier {
    cells: Vec<CellIndex>,
    /// For each of `cells`, the box that it was in before it was last traced.
    former_boxes: Vec<u32>,
    /// Box `b` has the cells from `starts[b]` to `starts[b + 1]`.
    starts: Vec<usize>,
    /// The membership of each cell of the view.
    memberships: Vec<Membership>,
    /// The queue of the search: the numbers found so far, in the order of their constraints.
    numbers: Vec<CellIndex>,
}

impl Frontier {
    /// Forgets all boxes, and makes room for those of `view`.
    pub fn reset(&mut self, view: &View, meter: &mut Meter) -> Result<()> {
        self.cells.drain(..).for_each(|cell| self.memberships[cell].box_id = FREE as u32);
        self.former_boxes.clear();
        meter.extend_to(
            &mut self.memberships,
            view.marks.len(),
            Membership { box_id: FREE as u32, constraint: NO_CONSTRAINT },
        )?;
        let most_cells =
            view.active.iter().map(|&number| usize::from(view.room(number))).sum::<usize>().min(view.unknown);
        meter.reserve(&mut self.cells, most_cells)?;
        meter.reserve(&mut self.former_boxes, most_cells)?;
        meter.reserve(&mut self.numbers, view.active.len())?;
        meter.refill(&mut self.starts, 2, 0)?;
        meter.reserve(&mut self.starts, most_cells)
    }

    pub fn box_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn box_of(&self, unknown: CellIndex) -> usize {
        self.memberships[unknown].box_id as usize
    }

    /// Whether an unknown cell touches no number.
    #[inline]
    pub fn is_free(&self, unknown: CellIndex) -> bool {
        self.box_of(unknown) == FREE
    }

    #[inline]
    pub fn cells(&self, boxes: Range<usize>) -> &[CellIndex] {
        &self.cells[self.starts[boxes.start]..self.starts[boxes.end]]
    }

    pub fn all_cells(&self) -> &[CellIndex] {
        &self.cells
    }

    #[inline]
    pub fn box_cells(&self, box_id: usize) -> &[CellIndex] {
        self.cells(box_id..box_id + 1)
    }

    /// The boxes that the cells of `boxes` were in before.
    pub fn former_boxes(&self, boxes: Range<usize>) -> &[u32] {
        &self.former_boxes[self.starts[boxes.start]..self.starts[boxes.end]]
    }

    /// Forgets the boxes from `first` on, and returns their cells to their former boxes.
    pub fn untrace(&mut self, first: usize) {
        let start = self.starts[first];
        for (cell, box_id) in self.cells.drain(start..).zip(self.former_boxes.drain(start..)) {
            self.memberships[cell].box_id = box_id;
        }
        self.starts.truncate(first + 1);
    }

    /// Describes in `graph` the components around the numbers `seeds`, and returns their new boxes.
    pub fn trace(
        &mut self,
        view: &View,
        seeds: impl Iterator<Item = CellIndex>,
        graph: &mut ConstraintGraph,
        meter: &mut Meter,
    ) -> Result<Range<usize>> {
        let first = self.box_count();
        graph.clear();
        for seed in seeds {
            self.constraint(view, seed, &mut graph.constraints);
        }
        let mut next = 0;
        while let Some(&number) = self.numbers.get(next) {
            next += 1;
            self.make_boxes_around(view, number, first, graph);
            if next % NUMBERS_PER_CHECK == 0
                && let Err(error) = make_room(graph, meter)
            {
                self.forget_numbers();
                self.untrace(first);
                return Err(error);
            }
        }
        self.forget_numbers();
        if graph.boxes.is_empty() {
            // A circuit needs a leaf.
            graph.boxes.push(CellBox::new(0));
            self.starts.push(self.cells.len());
        }
        Ok(first..self.box_count())
    }

    #[inline]
    fn forget_numbers(&mut self) {
        self.numbers.drain(..).for_each(|number| self.memberships[number].constraint = NO_CONSTRAINT);
    }

    /// Makes boxes of the cells beside `number` that are not yet in a box from `first` on. The cells of a box all touch
    /// the same numbers, so they are all found at once.
    #[inline]
    fn make_boxes_around(&mut self, view: &View, number: CellIndex, first: usize, graph: &mut ConstraintGraph) {
        let (mut found, mut len) = ([(0, 0); 8], 0);
        for direction in bits(view.unknown_near[number].into()) {
            let cell = view.step(number, direction);
            // Two neighbours of the number belong to one box exactly if these signatures are equal.
            found[len] = (cell, numbers_in_block(view.numbers_near[cell], direction));
            len += usize::from(self.box_of(cell) < first);
        }
        for (index, &(cell, wanted)) in found[..len].iter().enumerate() {
            if self.box_of(cell) >= first {
                continue;
            }
            let (id, start) = (self.box_count() as u32, self.cells.len());
            for &(member, _) in found[index..len].iter().filter(|(_, signature)| *signature == wanted) {
                self.cells.push(member);
                self.former_boxes.push(std::mem::replace(&mut self.memberships[member].box_id, id));
            }
            self.starts.push(self.cells.len());
            graph.boxes.push(CellBox::new((self.cells.len() - start) as u8));
            let cell_box = graph.boxes.last_mut().expect("a box was just added");
            for neighbour in view.numbers_around(cell) {
                cell_box.add_constraint(self.constraint(view, neighbour, &mut graph.constraints));
            }
        }
    }

    /// The constraint of `number`, which joins the search if it is new.
    #[inline]
    fn constraint(&mut self, view: &View, number: CellIndex, constraints: &mut Vec<Constraint>) -> u32 {
        if self.memberships[number].constraint == NO_CONSTRAINT {
            self.memberships[number].constraint = self.numbers.len() as u32;
            self.numbers.push(number);
            constraints.push(Constraint { need: view.need(number), room: view.room(number) });
        }
        self.memberships[number].constraint
    }
}

/// Makes room in `graph` for all that the search can find before it looks at the budget again.
#[cold]
fn make_room(graph: &mut ConstraintGraph, meter: &mut Meter) -> Result<()> {
    /// A number has 8 neighbours, and shares them with at most 24 other numbers.
    const BOXES_PER_NUMBER: usize = 8;
    const CONSTRAINTS_PER_NUMBER: usize = 24;
    const NUMBER_WORK: usize = 100;
    meter.reserve(&mut graph.boxes, BOXES_PER_NUMBER * NUMBERS_PER_CHECK)?;
    meter.reserve(&mut graph.constraints, CONSTRAINTS_PER_NUMBER * NUMBERS_PER_CHECK)?;
    meter.spend_uncounted(NUMBER_WORK * NUMBERS_PER_CHECK)
}
