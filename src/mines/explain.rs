//! Shows where the probabilities come from, in the manner of Sean Barrett's "Minesweeper: Advanced Tactics".

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;

use super::board::Point;
use super::count::{Census, FREE, Region, binomial, choose};
use super::field::Field;
use super::meter::Meter;
use super::solution::Solution;
use super::wording::{Percent, Points, counted, short};
use crate::{Control, Result};

/// Longer lists of configurations or combinations explain nothing, and are left out.
const MOST_LISTED: usize = 48;

/// How the layouts of a position add up. It prints as an article would set it out.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The number of layouts.
    pub layouts: BigUint,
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
pub struct RegionReport {
    /// Its cells. Those of one group touch the same numbers.
    pub groups: Vec<Vec<Point>>,
    /// Its layouts by number of mines.
    pub rows: Vec<MineCountRow>,
    /// Its configurations, fewest mines first. Empty if there are too many.
    pub configurations: Vec<Configuration>,
}

/// The layouts in which a region holds a given number of mines.
#[derive(Clone, Debug)]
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
pub struct CellOdds {
    /// The cell.
    pub cell: Point,
    /// The true chance.
    pub probability: f64,
    /// The chance if all layouts of its region were equally likely, which ignores the mine total.
    pub region_alone: f64,
    /// Each number beside it, with the mines that it needs and the undecided cells that it touches.
    pub numbers_alone: Vec<(Point, u8, u8)>,
}

impl Solution {
    /// Sets out each region's configurations with their weights, and the naive odds beside the true ones.
    pub fn explain(&self, control: &Control) -> Result<Explanation> {
        Meter::run(control, "explaining", 0, |meter| {
            // Cells that the numbers alone decide would only clutter the regions.
            let (mut field, mut census) = (self.field.clone(), Census::default());
            for (group, odds) in self.census.local_odds(meter)?.iter().enumerate().filter(|(_, odds)| odds.is_certain())
            {
                self.census.frontier.group(group).iter().for_each(|&spot| field.settle(spot, odds.safe == 0.0));
            }
            field.propagate().expect("certain cells break no number");
            census.take(&mut field, meter)?.expect("certain cells leave the same layouts");
            let weights = census.exact_outside(meter)?.0;
            let reports = census
                .regions
                .iter()
                .zip(weights)
                .map(|(region, weights)| report(&census, &field, region, weights, meter));
            let regions: Vec<_> = reports.collect::<Result<_>>()?;
            let mines_left = census.mines as usize;
            Ok(Explanation {
                layouts: census.exact_layouts(meter)?,
                mines_left,
                free_cells: census.free,
                free_probability: if census.free == 0 { 0.0 } else { census.odds[FREE].risk() },
                combinations: combine(&regions, census.free, mines_left),
                regions,
                cells: cell_odds(&census, &field, meter)?,
            })
        })
    }
}

fn report(
    census: &Census,
    field: &Field,
    region: &Region,
    weights: Vec<BigUint>,
    meter: &mut Meter,
) -> Result<RegionReport> {
    let cells = |group| census.frontier.group(group).iter().map(|&spot| field.point(spot)).collect_vec();
    let groups = region.groups.clone().map(cells).collect_vec();
    let rows = census.mine_counts(region).zip(census.exact_region_ways(region, meter)?).zip(weights);
    let rows = rows
        .map(|((mines, ways), weight)| MineCountRow { mines, ways, weight })
        .filter(|row| !row.ways.is_zero())
        .collect_vec();
    let mut configurations = Vec::new();
    let listed = census.configurations(region).map(|mut walk| {
        rows.iter().try_for_each(|row| {
            walk.visit(row.mines, &mut |mines| {
                let ways: BigUint =
                    groups.iter().zip(mines).map(|(cells, &mines)| choose(cells.len() as u8, mines)).product();
                configurations.push(Configuration { mines: mines.to_vec(), layouts: &ways * &row.weight, ways });
                if configurations.len() > MOST_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        })
    });
    if listed != Some(ControlFlow::Continue(())) {
        configurations.clear();
    }
    Ok(RegionReport { groups, rows, configurations })
}

fn combine(regions: &[RegionReport], free: usize, mines: usize) -> Vec<Combination> {
    let count = regions.iter().fold(1usize, |count, region| count.saturating_mul(region.configurations.len()));
    if count > MOST_LISTED {
        return Vec::new();
    }
    let choices = regions.iter().map(|region| 0..region.configurations.len()).multi_cartesian_product();
    let combination = |configurations: Vec<usize>| {
        let chosen = || regions.iter().zip(&configurations).map(|(region, &index)| &region.configurations[index]);
        let free_mines = mines.checked_sub(chosen().map(Configuration::total).sum()).filter(|&mines| mines <= free)?;
        let ways = chosen().map(|configuration| &configuration.ways).product();
        Some(Combination { configurations, ways, free_mines, free_ways: binomial(free, free_mines) })
    };
    choices.filter_map(combination).collect()
}

fn cell_odds(census: &Census, field: &Field, meter: &mut Meter) -> Result<Vec<CellOdds>> {
    let local = census.local_odds(meter)?;
    let frontier = census.frontier.all_cells().iter().sorted();
    let odds = frontier.map(|&spot| CellOdds {
        cell: field.point(spot),
        probability: census.odds_at(field, spot).risk(),
        region_alone: local[census.frontier.group_of(spot)].risk(),
        numbers_alone: field
            .numbers_around(spot)
            .map(|number| (field.point(number), field.need(number), field.room(number)))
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

impl Explanation {
    /// `part` of all layouts, as a percentage.
    fn share(&self, part: &BigUint) -> Percent {
        let in_2_52 = u64::try_from((part << 52u8) / &self.layouts).unwrap_or(u64::MAX);
        Percent(in_2_52.max((!part.is_zero()).into()) as f64 / (1u64 << 52) as f64)
    }

    fn write_region(&self, f: &mut fmt::Formatter<'_>, number: usize, region: &RegionReport) -> fmt::Result {
        let cells = region.groups.iter().flatten().copied().sorted_by_key(|&(x, y)| (y, x)).collect_vec();
        writeln!(f, "\nRegion {number}: {:.16}", Points(&cells))?;
        writeln!(f, "  {:>5} {:>15} {:>15} {:>15} {:>9}", "mines", "ways", "weight", "layouts", "chance")?;
        for MineCountRow { mines, ways, weight } in &region.rows {
            let layouts = ways * weight;
            let [ways, weight, all] = [ways, weight, &layouts].map(short);
            writeln!(f, "  {mines:>5} {ways:>15} {weight:>15} {all:>15} {:>9}", self.share(&layouts))?;
            for (index, configuration) in
                region.configurations.iter().enumerate().filter(|(_, it)| it.total() == *mines)
            {
                let Configuration { mines, ways, layouts } = configuration;
                let groups = region.groups.iter().zip(mines).sorted_by_key(|(cells, _)| (cells[0].1, cells[0].0));
                let placed = groups.filter(|(_, mines)| **mines > 0).map(|(cells, &mines)| {
                    if usize::from(mines) == cells.len() {
                        Points(cells).to_string()
                    } else {
                        format!("[{mines} of {}]", Points(cells))
                    }
                });
                let (ways, share) = (short(ways), self.share(layouts));
                let name = format!("{number}.{}", index + 1);
                writeln!(f, "  {name:>10} {ways:>10} {:>31} {share:>9}  {}", short(layouts), placed.format(" "))?;
            }
        }
        Ok(())
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mines, regions) = (counted(self.mines_left, "mine"), counted(self.regions.len(), "region"));
        writeln!(f, "Layouts: {}", short(&self.layouts))?;
        writeln!(f, "Left to place: {mines}, in {regions} and {}.", counted(self.free_cells, "free cell"))?;
        if self.free_cells > 0 {
            writeln!(
                f,
                "A free cell touches no number. Each is a mine in {} of the layouts.",
                Percent(self.free_probability)
            )?;
        }
        if self.regions.is_empty() {
            return Ok(());
        }
        writeln!(f, "The weight of a region's configuration is the number of ways to fill the rest of the board.")?;
        for (number, region) in (1..).zip(&self.regions) {
            self.write_region(f, number, region)?;
        }
        if self.regions.len() > 1 && !self.combinations.is_empty() {
            writeln!(f, "\nCombinations that the mine total allows")?;
            writeln!(f, "  {:>10} {:>10} {:>15} {:>15} {:>9}", "ways", "free mines", "free ways", "layouts", "chance")?;
            for Combination { configurations, ways, free_mines, free_ways } in &self.combinations {
                let names =
                    (1..).zip(configurations).map(|(region, index)| format!("{region}.{}", index + 1)).join(" ");
                let layouts = ways * free_ways;
                let [ways, free_ways, all] = [ways, free_ways, &layouts].map(short);
                writeln!(
                    f,
                    "  {ways:>10} {free_mines:>10} {free_ways:>15} {all:>15} {:>9}  {names}",
                    self.share(&layouts)
                )?;
            }
        }
        writeln!(f, "\nTrue and naive odds of a mine (! where a shortcut is 10 points off or more)")?;
        writeln!(f, "  {:>11} {:>9} {:>13}   each number alone", "cell", "true", "region alone")?;
        for CellOdds { cell, probability, region_alone, numbers_alone } in &self.cells {
            let mark = |naive: f64| if (naive - probability).abs() >= 0.1 { "!" } else { " " };
            let fractions = numbers_alone.iter().map(|&(_, need, cells)| (need, cells)).unique();
            let fractions = fractions
                .map(|(need, cells)| format!("{need}/{cells}{}", mark(f64::from(need) / f64::from(cells))))
                .join(" ");
            let (cell, truth, alone) = (Points(&[*cell]).to_string(), Percent(*probability), Percent(*region_alone));
            writeln!(f, "  {cell:>11} {truth:>9} {alone:>13}{}  {}", mark(*region_alone), fractions.trim_end())?;
        }
        Ok(())
    }
}
