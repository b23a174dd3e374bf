//! Compiles a constraint graph into a circuit, spending on the choice of a decomposition only as much as the graph
//! needs.
//!
//! The first try uses a plain sweep ([`decomposition`]), which serves the positions of real games. If its [`tables`]
//! grow too large, each of the [`EFFORTS`] in turn fixes the boxes that are forced ([`mod@presolve`]), looks for a
//! better decomposition ([`anneal`]) and allows larger tables. The size of tables is measured in *pairings*, the pairs
//! of states that merge.

mod anneal;
mod decomposition;
mod estimate;
mod key;
mod presolve;
mod separators;
mod tables;
mod wide;

use super::circuit::{Circuit, Circuits, Leaf, Root, Step};
use super::graph::ConstraintGraph;
use super::lists::append;
use crate::error::error;
use crate::mines::budget::HighWaterMark;
use crate::runtime::Meter;
use crate::{Error, Result};
use anneal::improve;
use decomposition::{Decomposition, MOST_SWEPT_BOXES};
use presolve::presolve;
use tables::{BoxState, FillOutcome, Tables};
pub(super) use wide::WideGraph;

/// One attempt at a hard graph. Each allows about as much counting as it spends on finding the decomposition.
struct Effort {
    /// The size of the presolver's windows.
    window_constraints: usize,
    anneal_rounds: usize,
    /// The attempt is given up beyond this many pairings for each box.
    pairings_per_box: usize,
    /// The factor by which the estimated work may exceed the true work. Estimates ignore how the sums on a separator
    /// depend on each other, and a later effort may find a better decomposition.
    overestimate: f64,
}

const SWEEP_PAIRINGS_PER_BOX: usize = 100;
const EFFORTS: [Effort; 4] = [
    Effort { window_constraints: 12, anneal_rounds: 20, pairings_per_box: 200, overestimate: f64::INFINITY },
    Effort { window_constraints: 24, anneal_rounds: 200, pairings_per_box: 1000, overestimate: 1e14 },
    Effort { window_constraints: 48, anneal_rounds: 2000, pairings_per_box: 15_000, overestimate: 1e6 },
    Effort { window_constraints: 96, anneal_rounds: 20_000, pairings_per_box: usize::MAX, overestimate: 1e3 },
];
/// A pairing takes as long as this many terms of a polynomial product.
const TERMS_PER_PAIRING: usize = 16;
/// States and slots are numbered in 32 bits.
const MOST_PAIRINGS: usize = i32::MAX as usize;
/// The work of tracing a box and sweeping it.
const BOX_WORK: usize = 200;
/// The memory that presolving and decomposing take for each box.
const PLANNING_BYTES_PER_BOX: usize = 800;

/// The fewest and the most mines with which a cluster can be in one state, and the first slot of that polynomial.
#[derive(Clone, Copy)]
struct MineRange {
    fewest: u32,
    most: u32,
    slot: u32,
}

impl MineRange {
    const EMPTY: Self = Self { fewest: u32::MAX, most: 0, slot: 0 };

    fn len(self) -> u32 {
        (self.most + 1).saturating_sub(self.fewest)
    }
}

/// The buffers that compiling needs, reused from graph to graph.
#[derive(Default)]
pub(crate) struct Compiler {
    decomposition: Decomposition,
    tables: Tables,
    ranges: Vec<MineRange>,
    planning_memory: HighWaterMark,
}

impl Compiler {
    /// Whether the constraints of `graph` can all be satisfied. If so, this leaves their tables filled.
    pub fn is_possible(&mut self, graph: &mut ConstraintGraph, meter: &mut Meter) -> Result<bool> {
        let boxes = graph.boxes.len();
        meter.spend(BOX_WORK.saturating_mul(boxes))?;
        let mut outcome = FillOutcome::TooCostly;
        if boxes <= MOST_SWEPT_BOXES {
            self.decomposition.sweep(graph);
            outcome = self.attempt(graph, SWEEP_PAIRINGS_PER_BOX * boxes, meter)?;
        }
        let mut best = None;
        for effort in &EFFORTS {
            if outcome != FillOutcome::TooCostly {
                break;
            }
            self.planning_memory.raise_to(boxes.saturating_mul(PLANNING_BYTES_PER_BOX), meter)?;
            if !presolve(graph, effort.window_constraints, &mut self.tables, meter)? {
                return Ok(false);
            }
            let estimate = improve(&mut self.decomposition, &mut best, graph, effort.anneal_rounds, meter)?;
            meter.require_time(estimate / effort.overestimate, "the count")?;
            let limit = effort.pairings_per_box.saturating_mul(boxes);
            outcome = self.attempt(graph, limit.min(MOST_PAIRINGS), meter)?;
        }
        match outcome {
            FillOutcome::TooCostly => Err(too_tangled()),
            _ => Ok(outcome == FillOutcome::Done),
        }
    }

    /// Follows the decomposition and finds each state's mine counts, unless that shows more work than `limit` pairings.
    fn attempt(&mut self, graph: &ConstraintGraph, limit: usize, meter: &mut Meter) -> Result<FillOutcome> {
        let outcome = self.tables.fill(graph, &self.decomposition, limit, meter)?;
        if outcome != FillOutcome::Done {
            return Ok(outcome);
        }
        let terms = self.find_ranges(meter)?;
        let affordable = limit == MOST_PAIRINGS || terms / TERMS_PER_PAIRING as u64 <= limit as u64;
        Ok(if affordable { FillOutcome::Done } else { FillOutcome::TooCostly })
    }

    /// Finds the mine range of each useful state. Returns the number of multiplications in one pass over the circuit.
    fn find_ranges(&mut self, meter: &mut Meter) -> Result<u64> {
        let Self { tables, ranges, .. } = self;
        meter.refill(ranges, tables.is_useful.len(), MineRange::EMPTY)?;
        let ranges = &mut ranges[..];
        for (state, box_state) in tables.useful_box_states() {
            (ranges[state].fewest, ranges[state].most) = (box_state.mines.into(), box_state.mines.into());
        }
        let mut terms = 0;
        for pairing in &tables.pairings {
            let (left, right) = (ranges[pairing.left as usize], ranges[pairing.right as usize]);
            let merged = &mut ranges[pairing.merged as usize];
            merged.fewest = merged.fewest.min(left.fewest + right.fewest);
            merged.most = merged.most.max(left.most + right.most);
            terms += u64::from(left.len()) * u64::from(right.len());
        }
        Ok(terms)
    }

    /// Appends the circuit of `graph` to `circuits`; `None` if its constraints cannot be kept.
    pub(super) fn compile(
        &mut self,
        graph: &mut ConstraintGraph,
        circuits: &mut Circuits,
        meter: &mut Meter,
    ) -> Result<Option<Circuit>> {
        if !self.is_possible(graph, meter)? {
            return Ok(None);
        }
        self.append_circuit(|box_id| graph.boxes[box_id].size, circuits, meter).map(Some)
    }

    /// As [`compile`](Self::compile), for a wide graph.
    pub(super) fn compile_wide(
        &mut self,
        graph: &WideGraph,
        circuits: &mut Circuits,
        meter: &mut Meter,
    ) -> Result<Option<Circuit>> {
        if !graph.fill(&mut self.tables, meter)? {
            return Ok(None);
        }
        self.find_ranges(meter)?;
        self.append_circuit(|box_id| graph.boxes[box_id].0, circuits, meter).map(Some)
    }

    /// Appends the circuit of the filled tables, given the `size` of each box.
    #[inline]
    fn append_circuit(
        &mut self,
        size: impl Fn(usize) -> u8,
        circuits: &mut Circuits,
        meter: &mut Meter,
    ) -> Result<Circuit> {
        let Self { tables, ranges, .. } = self;
        let mut slots = 0u64;
        for range in ranges.iter_mut() {
            range.slot = slots as u32;
            slots += u64::from(range.len());
        }
        let slots = u32::try_from(slots).map_err(|_| too_tangled())? as usize;

        let leaves = tables.useful_box_states().map(|(_, BoxState { box_id, mines })| Leaf {
            box_id,
            size: size(box_id as usize),
            mines,
        });
        let steps = tables.pairings.iter().map(|pairing| {
            let [left, right, merged] =
                [pairing.left, pairing.right, pairing.merged].map(|state| ranges[state as usize]);
            Step {
                left: left.slot,
                left_len: left.len(),
                right: right.slot,
                right_len: right.len(),
                merged: merged.slot + left.fewest + right.fewest - merged.fewest,
            }
        });
        let roots = tables.roots().map(|state| {
            let range = ranges[state];
            let slots = range.slot as usize..(range.slot + range.len()) as usize;
            Root { probe_sum: tables.probe_sum(state), fewest: range.fewest as usize, slots }
        });
        meter.reserve(&mut circuits.leaves, tables.box_states.len())?;
        meter.reserve(&mut circuits.steps, steps.len())?;
        meter.reserve(&mut circuits.roots, roots.len())?;
        Ok(Circuit {
            slots,
            leaves: append(&mut circuits.leaves, leaves),
            steps: append(&mut circuits.steps, steps),
            roots: append(&mut circuits.roots, roots),
        })
    }
}

fn too_tangled() -> Error {
    error!(OutOfMemory, "the numbers are too tangled to count within any memory budget")
}
