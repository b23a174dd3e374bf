//! Shows where the probabilities come from, in the manner of Sean Barrett's "Minesweeper: Advanced Tactics".
//!
//! An explanation is for players, so it calls a component of the frontier a *region*, and a box a *group*.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;

use super::{Finding, Solution};
use crate::mines::board::Cell;
use crate::mines::count::{Component, FREE, ModelCounter, binomial, choose};
use crate::mines::proof::{PositionClues, Proof, Prover};
use crate::mines::view::View;
use crate::runtime::Meter;
use crate::{Control, Coordinates, Result};

/// Longer lists of configurations or combinations explain nothing, and are left out.
const MOST_LISTED: usize = 48;
/// An explanation has at most this many proofs.
const MOST_PROOFS: usize = 5;
/// Proofs count the position once more, so one that is larger or took more work gets none.
const MOST_CELLS_FOR_PROOFS: usize = 10_000;
const MOST_WORK_FOR_PROOFS: u64 = 10_000_000;
/// What the report of a cell beside a number takes, and the work of making it.
const CELL_BYTES: usize = 512;
const CELL_WORK: usize = 200;
/// What a row or a configuration takes, apart from the digits of its long numbers.
const ENTRY_BYTES: usize = 256;

/// How the layouts of a position add up. It prints as an article would set it out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The number of layouts.
    pub layouts: BigUint,
    /// The covered cells that are safe in every layout.
    pub safe_cells: Vec<Coordinates>,
    /// The cells that are mines in every layout.
    pub certain_mines: Vec<Coordinates>,
    /// The proofs of the easiest few of those cells, flagged mines aside. A huge or very tangled position has none.
    pub proofs: Vec<Proof>,
    /// The mines that the numbers alone do not place.
    pub mines_left: usize,
    /// How many covered cells touch no number.
    pub free_cells: usize,
    /// The chance of a mine on each of those; 0 if there are none.
    pub free_probability: f64,
    /// The parts of the frontier. Only the mine total ties them together.
    pub regions: Vec<RegionReport>,
    /// Each choice of one configuration per region that the mine total allows. Empty if there are too many.
    pub combinations: Vec<Combination>,
    /// The true and the naive odds of each cell of a region, in reading order.
    pub cells: Vec<CellOdds>,
}

/// Undecided cells that are connected through numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegionReport {
    /// Its cells. Those of one group touch the same numbers.
    pub groups: Vec<Vec<Coordinates>>,
    /// Its layouts by number of mines.
    pub rows: Vec<MineCountRow>,
    /// Its configurations, fewest mines first. Empty if there are too many.
    pub configurations: Vec<Configuration>,
}

/// The layouts in which a region holds a given number of mines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MineCountRow {
    /// The mines in the region.
    pub mines: usize,
    /// The ways to place them.
    pub ways: BigUint,
    /// The weight of each: the ways to fill the rest of the board.
    pub weight: BigUint,
}

/// A number of mines for each group of a region that satisfies its numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Configuration {
    /// The mines of each group.
    pub mines: Vec<u8>,
    /// The ways to place them within the groups.
    pub ways: BigUint,
    /// The layouts of the whole board that include it.
    pub layouts: BigUint,
}

/// One configuration for each region.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Combination {
    /// For each region, an index into its configurations.
    pub configurations: Vec<usize>,
    /// The product of their ways.
    pub ways: BigUint,
    /// The mines left for the free cells.
    pub free_mines: usize,
    /// The ways to place those.
    pub free_ways: BigUint,
}

/// A cell's chance of a mine, and what two shortcuts make of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CellOdds {
    /// The cell.
    pub cell: Coordinates,
    /// The true chance.
    pub probability: f64,
    /// The chance if all layouts of its region were equally likely, which ignores the mine total.
    pub region_alone: f64,
    /// Each number beside it, with the mines that it needs and the undecided cells that it touches.
    pub numbers_alone: Vec<(Coordinates, u8, u8)>,
}

impl Solution {
    /// Sets out each region's configurations with their weights, and the naive odds beside the true ones.
    pub fn explain(&self, control: &Control) -> Result<Explanation> {
        self.ask(control, "explaining", |meter| {
            let proofs = self.first_proofs(meter)?;
            let certain = self.find(Finding::Safe).count() + self.find(Finding::CertainMine).count();
            meter.hold(2 * size_of::<Coordinates>() * certain)?;
            let Self { view, counter, .. } = &self.without_settled_boxes(meter)?;
            meter.hold(CELL_BYTES.saturating_mul(counter.frontier.all_cells().len()))?;
            let layouts = counter.exact_layouts(meter)?;
            let mut regions = Vec::new();
            for (component, weights) in counter.components.iter().zip(counter.exact_weights(&layouts, meter)?) {
                regions.push(report(counter, view, component, weights, meter)?);
            }
            let mines_left = counter.mines as usize;
            Ok(Explanation {
                layouts,
                safe_cells: self.safe_cells(),
                certain_mines: self.certain_mines(),
                proofs,
                mines_left,
                free_cells: counter.free,
                free_probability: if counter.free == 0 { 0.0 } else { counter.odds[FREE].risk() },
                combinations: combine(&regions, counter.free, mines_left, meter)?,
                regions,
                cells: cell_odds(counter, view, meter)?,
            })
        })
    }

    /// The easiest proofs, safe cells first.
    fn first_proofs(&self, meter: &mut Meter) -> Result<Vec<Proof>> {
        let mut proofs = Vec::new();
        if self.board.size().area() > MOST_CELLS_FOR_PROOFS || self.counter.work > MOST_WORK_FOR_PROOFS {
            return Ok(proofs);
        }
        let held = meter.held();
        let clues = PositionClues::new(&self.board, (0, 0), &self.board.first_free_cells(), meter)?;
        let mut prover = Prover::new(&clues.system, &clues, meter)?.expect("a position that has layouts");
        let is_news = |&(index, _, cell): &(usize, _, Cell)| cell != Cell::Flag || prover.verdict(index) == Some(false);
        let unproved = clues.cells_on(&self.board).filter(is_news).map(|(index, ..)| index);
        let (safe, others): (Vec<_>, Vec<_>) = unproved.partition(|&cell| prover.verdict(cell) == Some(false));
        for mut cells in [safe, others] {
            while proofs.len() < MOST_PROOFS
                && let Some(proof) = prover.easiest(cells.iter().copied(), meter)?
            {
                // Cells that touch the same numbers have the same proof.
                cells.retain(|&cell| clues.system.clues_of[cell] != clues.system.clues_of[proof.cell]);
                proofs.push(clues.located(proof));
            }
        }
        meter.release(meter.held() - held);
        Ok(proofs)
    }

    /// The same layouts, with the cells that the numbers alone decide marked. Those would only clutter the regions.
    fn without_settled_boxes(&self, meter: &mut Meter) -> Result<Self> {
        Self::counted(&self.board, meter, |counter, meter| {
            let mut view = self.view.clone();
            self.counter.settle_boxes(&self.counter.local_odds(1.0, meter)?, &mut view);
            view.propagate_within(meter)?.expect("certain cells break no number");

            counter.count(&mut view, meter)?.expect("certain cells leave the same layouts");
            Ok(view)
        })
    }
}

/// Sets out one component, given the outside `weights` of its mine counts.
fn report(
    counter: &ModelCounter,
    view: &View,
    component: &Component,
    weights: Vec<BigUint>,
    meter: &mut Meter,
) -> Result<RegionReport> {
    let cells = |box_id| counter.frontier.box_cells(box_id).iter().map(|&cell| view.coordinates(cell)).collect_vec();
    let groups = component.boxes.clone().map(cells).collect_vec();
    let rows = counter.mine_counts(component).zip(counter.exact_component_ways(component, meter)?).zip(weights);
    let rows = rows
        .map(|((mines, ways), weight)| MineCountRow { mines, ways, weight })
        .filter(|row| !row.ways.is_zero())
        .collect_vec();
    let configurations = list_configurations(counter, component, &rows).unwrap_or_default();
    let bytes: usize = configurations.iter().map(|configuration| configuration.layouts.bits() as usize / 8).sum();
    meter.hold(bytes + (ENTRY_BYTES + groups.len()) * (rows.len() + configurations.len()))?;
    meter.spend(bytes + CELL_WORK * groups.len())?;
    Ok(RegionReport { groups, rows, configurations })
}

/// The configurations of `component`, or `None` if there are too many.
fn list_configurations(
    counter: &ModelCounter,
    component: &Component,
    rows: &[MineCountRow],
) -> Option<Vec<Configuration>> {
    if counter.fewest_configurations(component) > MOST_LISTED {
        return None;
    }
    let (mut walk, mut found) = (counter.configurations(component)?, Vec::new());
    for row in rows {
        let listed = walk.visit(row.mines, &mut |mines| {
            found.push((row, mines.to_vec()));
            if found.len() > MOST_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        listed.continue_value()?;
    }
    let configuration = |(row, mines): (&MineCountRow, Vec<u8>)| {
        let sizes = component.boxes.clone().map(|box_id| counter.frontier.box_cells(box_id).len() as u8);
        let ways: BigUint = sizes.zip(&mines).map(|(size, &mines)| choose(size, mines)).product();
        Configuration { mines, layouts: &ways * &row.weight, ways }
    };
    Some(found.into_iter().map(configuration).collect())
}

/// The combinations of the `regions` that leave the `free` cells a possible share of the `mines`.
fn combine(regions: &[RegionReport], free: usize, mines: usize, meter: &mut Meter) -> Result<Vec<Combination>> {
    let count = regions.iter().fold(1usize, |count, region| count.saturating_mul(region.configurations.len()));
    if count > MOST_LISTED {
        return Ok(Vec::new());
    }
    let mut combinations = Vec::new();
    for configurations in regions.iter().map(|region| 0..region.configurations.len()).multi_cartesian_product() {
        let chosen = || regions.iter().zip(&configurations).map(|(region, &index)| &region.configurations[index]);
        let in_regions: usize = chosen().map(Configuration::total).sum();
        if let Some(free_mines) = mines.checked_sub(in_regions).filter(|&mines| mines <= free) {
            // A binomial has at most a bit for each cell, and takes about a hundred units of work for each.
            meter.hold(free / 8 + size_of::<usize>() * regions.len())?;
            meter.spend(free.saturating_mul(100))?;
            let ways = chosen().map(|configuration| &configuration.ways).product();
            combinations.push(Combination { configurations, ways, free_mines, free_ways: binomial(free, free_mines) });
        }
    }
    Ok(combinations)
}

fn cell_odds(counter: &ModelCounter, view: &View, meter: &mut Meter) -> Result<Vec<CellOdds>> {
    let local = counter.local_odds(1.0, meter)?;
    let frontier = counter.frontier.all_cells().iter().sorted();
    let odds = frontier.map(|&cell| CellOdds {
        cell: view.coordinates(cell),
        probability: counter.odds_at(view, cell).risk(),
        region_alone: local[counter.frontier.box_of(cell)].risk(),
        numbers_alone: view
            .numbers_around(cell)
            .map(|number| (view.coordinates(number), view.need(number), view.room(number)))
            .collect(),
    });
    Ok(odds.collect())
}

impl Configuration {
    /// The mines of all its groups.
    pub fn total(&self) -> usize {
        self.mines.iter().map(|&mines| usize::from(mines)).sum()
    }
}
