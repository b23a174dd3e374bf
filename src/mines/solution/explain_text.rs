//! Prints an [`Explanation`] as tables.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use num_bigint::BigUint;

use super::explain::{CellOdds, Combination, Configuration, Explanation, MineCountRow, RegionReport};
use crate::Coordinates;
use crate::mines::wording::{CellList, Percent, counted, short};

/// The cells of a region that its heading lists.
const MOST_CELLS_NAMED: usize = 16;
/// A shortcut that is this far off gets a mark.
const MISLEADING: f64 = 0.1;

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mines, regions) = (counted(self.mines_left, "mine"), counted(self.regions.len(), "region"));
        writeln!(f, "Layouts: {}", short(&self.layouts))?;
        self.write_certain_cells(f)?;
        if self.regions.is_empty() && self.free_cells == 0 {
            return writeln!(f, "The numbers decide every covered cell.");
        }
        writeln!(f, "Left to place: {mines}, in {regions} and {}.", counted(self.free_cells, "free cell"))?;
        if self.free_cells > 0 {
            let risk = Percent(self.free_probability);
            writeln!(f, "A free cell touches no number. Each is a mine in {risk} of the layouts.")?;
        }
        if self.regions.is_empty() {
            return Ok(());
        }
        writeln!(f, "The weight of a region's configuration is the number of ways to fill the rest of the board.")?;
        for (number, region) in (1..).zip(&self.regions) {
            self.write_region(f, number, region)?;
        }
        if self.regions.len() > 1 && !self.combinations.is_empty() {
            self.write_combinations(f)?;
        }
        self.write_cells(f)
    }
}

impl Explanation {
    fn write_certain_cells(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (title, cells) in [("Safe", &self.safe_cells), ("Mines", &self.certain_mines)] {
            if !cells.is_empty() {
                writeln!(f, "{title} in every layout: {:.MOST_CELLS_NAMED$}", CellList(cells))?;
            }
        }
        for proof in &self.proofs {
            writeln!(f, "\nWhy {} is {}", CellList(&[proof.cell]), if proof.is_mine { "a mine" } else { "safe" })?;
            proof.steps.iter().try_for_each(|step| writeln!(f, "  {step}"))?;
        }
        if self.proofs.is_empty() { Ok(()) } else { writeln!(f) }
    }

    /// A number of `layouts` for a column, and its share of all.
    fn layouts_and_chance(&self, layouts: &BigUint) -> (String, Percent) {
        (short(layouts), Percent::of(layouts, &self.layouts))
    }

    fn write_region(&self, f: &mut Formatter<'_>, number: usize, region: &RegionReport) -> fmt::Result {
        let cells = region.groups.iter().flatten().copied().sorted_by_key(reading_order).collect_vec();
        writeln!(f, "\nRegion {number}: {:.MOST_CELLS_NAMED$}", CellList(&cells))?;
        writeln!(f, "  {:>5} {:>15} {:>15} {:>15} {:>9}", "mines", "ways", "weight", "layouts", "chance")?;
        for MineCountRow { mines, ways, weight } in &region.rows {
            let (layouts, chance) = self.layouts_and_chance(&(ways * weight));
            writeln!(f, "  {mines:>5} {:>15} {:>15} {layouts:>15} {chance:>9}", short(ways), short(weight))?;
            let configurations = region.configurations.iter().enumerate();
            for (index, configuration) in configurations.filter(|(_, configuration)| configuration.total() == *mines) {
                let (name, ways) = (configuration_name(number, index), short(&configuration.ways));
                let (layouts, chance) = self.layouts_and_chance(&configuration.layouts);
                writeln!(f, "  {name:>10} {ways:>10} {layouts:>31} {chance:>9}  {}", placed(region, configuration))?;
            }
        }
        Ok(())
    }

    fn write_combinations(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nCombinations that the mine total allows")?;
        writeln!(f, "  {:>10} {:>10} {:>15} {:>15} {:>9}", "ways", "free mines", "free ways", "layouts", "chance")?;
        for Combination { configurations, ways, free_mines, free_ways } in &self.combinations {
            let names = (1..).zip(configurations).map(|(region, &index)| configuration_name(region, index)).join(" ");
            let (layouts, chance) = self.layouts_and_chance(&(ways * free_ways));
            let [ways, free_ways] = [ways, free_ways].map(short);
            writeln!(f, "  {ways:>10} {free_mines:>10} {free_ways:>15} {layouts:>15} {chance:>9}  {names}")?;
        }
        Ok(())
    }

    fn write_cells(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "\nTrue and naive odds of a mine (! where a shortcut is {} points off or more)",
            100.0 * MISLEADING
        )?;
        writeln!(f, "  {:>11} {:>9} {:>13}   each number alone", "cell", "true", "region alone")?;
        for CellOdds { cell, probability, region_alone, numbers_alone } in &self.cells {
            let mark = |naive: f64| if (naive - probability).abs() >= MISLEADING { "!" } else { " " };
            let fraction =
                |(need, cells): (u8, u8)| format!("{need}/{cells}{}", mark(f64::from(need) / f64::from(cells)));
            let fractions =
                numbers_alone.iter().map(|&(_, need, cells)| (need, cells)).unique().map(fraction).join(" ");
            let (cell, truth, alone) = (CellList(&[*cell]).to_string(), Percent(*probability), Percent(*region_alone));
            writeln!(f, "  {cell:>11} {truth:>9} {alone:>13}{}  {}", mark(*region_alone), fractions.trim_end())?;
        }
        Ok(())
    }
}

fn reading_order(&(x, y): &Coordinates) -> Coordinates {
    (y, x)
}

fn configuration_name(region_number: usize, index: usize) -> String {
    format!("{region_number}.{}", index + 1)
}

/// Where `configuration` has its mines.
fn placed(region: &RegionReport, configuration: &Configuration) -> String {
    let groups = region.groups.iter().zip(&configuration.mines).filter(|(_, mines)| **mines > 0);
    let in_group = |(cells, &mines): (&Vec<Coordinates>, &u8)| {
        if usize::from(mines) == cells.len() {
            CellList(cells).to_string()
        } else {
            format!("[{mines} of {}]", CellList(cells))
        }
    };
    groups.sorted_by_key(|(cells, _)| reading_order(&cells[0])).map(in_group).join(" ")
}
