//! Turns a web into a circuit, spending on the plan only as much as the web proves to need.

use std::ops::Range;

use super::anneal::anneal;
use super::circuit::{Circuit, Circuits, Leaf, Root, Step};
use super::narrow::narrow;
use super::plan::Plan;
use super::tables::{Filled, Tables};
use super::web::Web;
use crate::Result;
use crate::mines::meter::Meter;

/// One attempt at a tangled web. Each allows about as much counting as it spends on planning.
struct Effort {
    window_rules: usize,
    anneal_rounds: usize,
    pairings_per_group: usize,
}

const SWEEP_PAIRINGS_PER_GROUP: usize = 100;
const EFFORTS: [Effort; 4] = [
    Effort { window_rules: 12, anneal_rounds: 0, pairings_per_group: 200 },
    Effort { window_rules: 24, anneal_rounds: 60, pairings_per_group: 500 },
    Effort { window_rules: 48, anneal_rounds: 500, pairings_per_group: 3000 },
    Effort { window_rules: 96, anneal_rounds: 3000, pairings_per_group: usize::MAX },
];
/// States and slots are numbered in 32 bits.
const MOST_PAIRINGS: usize = 1 << 31;
/// A sweep makes one long chain, whose polynomials cost the square of its length.
const MOST_SWEPT_GROUPS: usize = 1000;

/// The mine counts of one state, and where its polynomial starts.
#[derive(Clone, Copy)]
struct Extent {
    fewest: u32,
    most: u32,
    slot: u32,
}

impl Extent {
    const EMPTY: Self = Self { fewest: u32::MAX, most: 0, slot: 0 };

    fn len(self) -> u32 {
        (self.most + 1).saturating_sub(self.fewest)
    }
}

/// The buffers that compiling needs, reused from web to web.
#[derive(Default)]
pub(crate) struct Compiler {
    plan: Plan,
    tables: Tables,
    extents: Vec<Extent>,
}

impl Compiler {
    /// Whether the rules of `web` can all be kept.
    pub fn is_possible(&mut self, web: &mut Web, meter: &mut Meter) -> Result<bool> {
        let groups = web.groups.len();
        let mut filled = Filled::TooCostly;
        if groups <= MOST_SWEPT_GROUPS {
            self.plan.sweep(web);
            filled = self.tables.fill(web, &self.plan, SWEEP_PAIRINGS_PER_GROUP * groups, meter)?;
        }
        for effort in &EFFORTS {
            if filled != Filled::TooCostly {
                break;
            }
            if !narrow(web, effort.window_rules, &mut self.tables, meter)? {
                return Ok(false);
            }
            self.plan.greedy(web);
            anneal(&mut self.plan, web, effort.anneal_rounds, meter)?;
            let limit = effort.pairings_per_group.saturating_mul(groups).min(MOST_PAIRINGS);
            filled = self.tables.fill(web, &self.plan, limit, meter)?;
        }
        match filled {
            Filled::TooCostly => Err(meter.too_tangled()),
            _ => Ok(filled == Filled::Done),
        }
    }

    /// Appends the circuit of `web` to `circuits`; `None` if its rules cannot be kept.
    pub fn compile(&mut self, web: &mut Web, circuits: &mut Circuits, meter: &mut Meter) -> Result<Option<Circuit>> {
        if !self.is_possible(web, meter)? {
            return Ok(None);
        }
        let Self { tables, extents, .. } = self;
        let alive = &tables.alive;
        tables.pairings.retain(|pairing| alive[pairing.merged as usize]);
        extents.clear();
        meter.reserve(extents, alive.len())?;
        extents.resize(alive.len(), Extent::EMPTY);
        for ((extent, choice), _) in extents.iter_mut().zip(&tables.choices).zip(alive).filter(|(_, alive)| **alive) {
            (extent.fewest, extent.most) = (choice.mines.into(), choice.mines.into());
        }
        for pairing in &tables.pairings {
            let (left, right) = (extents[pairing.left as usize], extents[pairing.right as usize]);
            let merged = &mut extents[pairing.merged as usize];
            merged.fewest = merged.fewest.min(left.fewest + right.fewest);
            merged.most = merged.most.max(left.most + right.most);
        }
        let mut slots = 0;
        for extent in extents.iter_mut() {
            extent.slot = slots as u32;
            slots += extent.len() as usize;
        }
        if u32::try_from(slots).is_err() {
            return Err(meter.too_tangled());
        }

        let leaves =
            tables.choices.iter().zip(extents.iter()).filter(|(_, extent)| extent.len() > 0).map(|(choice, _)| Leaf {
                group: choice.group,
                size: web.groups[choice.group as usize].size,
                mines: choice.mines,
            });
        let steps = tables.pairings.iter().map(|pairing| {
            let [left, right, merged] =
                [pairing.left, pairing.right, pairing.merged].map(|state| extents[state as usize]);
            Step {
                left: left.slot,
                left_len: left.len(),
                right: right.slot,
                right_len: right.len(),
                merged: merged.slot + left.fewest + right.fewest - merged.fewest,
            }
        });
        let roots = tables.roots().map(|state| {
            let extent = extents[state];
            let slots = extent.slot as usize..(extent.slot + extent.len()) as usize;
            Root { probe_sum: tables.probe_sum(state), fewest: extent.fewest as usize, slots }
        });
        meter.reserve(&mut circuits.steps, steps.len())?;
        Ok(Some(Circuit {
            slots,
            leaves: append(&mut circuits.leaves, leaves),
            steps: append(&mut circuits.steps, steps),
            roots: append(&mut circuits.roots, roots),
        }))
    }
}

/// Appends `items` and returns their place.
pub(crate) fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<usize> {
    let start = list.len();
    list.extend(items);
    start..list.len()
}
