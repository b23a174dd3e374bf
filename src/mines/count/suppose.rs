//! Questions about a counted field that reuse most of its count: what if this cell were opened,
//! and what are the chances that these cells are mines and those are safe?

use smallvec::SmallVec;

use super::census::Census;
use super::circuit::{Leaf, choose};
use super::frontier::FREE;
use super::region::{Odds, Ways};
use super::scaled::Scaled;
use super::web::Rule;
use crate::Result;
use crate::mines::field::{Field, Spot, UNKNOWN};
use crate::mines::meter::Meter;

/// An unknown cell, and whether it is supposed to be a mine.
pub(crate) type Pin = (Spot, bool);

/// A field in which one more cell is open, with its number left undecided. One circuit serves all
/// the numbers, and the regions that the cell does not touch keep theirs.
pub(crate) struct Probe<'a> {
    pub census: &'a mut Census,
    pub field: &'a Field,
    /// The number that the cell shows when the probe's sum is zero.
    least_number: u8,
    roots: std::ops::Range<usize>,
}

impl Probe<'_> {
    /// Moves the census to the next number that the cell could show. Returns that number, and the
    /// chance that the cell is safe and shows it.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<(u8, f64)>> {
        if self.census.saved_odds.is_empty() {
            self.census.saved_odds.clone_from(&self.census.odds);
            self.census.odds.resize(self.census.frontier.group_count(), Odds::default());
        }
        for root in &mut self.roots {
            let last = self.census.regions.len() - 1;
            self.census.regions[last].root = root;
            let layouts = self.census.weigh(last, meter)?;
            if !layouts.is_zero() {
                let number = self.least_number + self.census.circuits.roots[root].probe_sum;
                return Ok(Some((number, (layouts / self.census.layouts).to_f64())));
            }
        }
        Ok(None)
    }

    /// How many numbers are left that the cell could show, were any mine total allowed.
    pub fn local_numbers(&self) -> usize {
        self.roots.len()
    }
}

impl Census {
    /// Opens `spot`, which is covered and not a known mine, for the length of `ask`.
    pub fn probe<T>(
        &mut self,
        field: &mut Field,
        spot: Spot,
        meter: &mut Meter,
        ask: impl FnOnce(&mut Probe, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        let (mark, free, regions, slots) = (field.marks[spot], self.free, self.regions.len(), self.ways.len());
        let own_group = (mark == UNKNOWN).then(|| self.frontier.group_of(spot));
        field.remark(spot, 0);
        let seeds = field.numbers_around(spot).filter(|&number| field.unknown_near[number] != 0);
        let groups = self.frontier.trace(field, [spot].into_iter().chain(seeds), &mut self.web);
        self.web.rules[0] = Rule::probe(field.room(spot));
        let mut replaced = SmallVec::<[usize; 8]>::new();
        for group in self.frontier.former_groups(groups.clone()).iter().map(|&group| group as usize).chain(own_group) {
            if group == FREE {
                self.free -= 1;
            } else if !replaced.iter().any(|&region| self.regions[region].groups.contains(&group)) {
                replaced.push(self.region_of(group));
            }
        }
        replaced.iter().for_each(|&region| self.regions[region].replaced = true);
        self.saved_odds.clear();

        let answer = self.add_region(groups.clone(), meter).and_then(|possible| {
            let roots = if possible { self.regions[regions].circuit.roots.clone() } else { 0..0 };
            // Narrowing may have placed some of the probe's mines already.
            let least_number = field.mines_near[spot] + Rule::probe(0).need.saturating_sub(self.web.rules[0].need);
            ask(&mut Probe { census: self, field, least_number, roots }, meter)
        });

        if let Some(region) = self.regions.drain(regions..).next() {
            self.circuits.pop(&region.circuit);
        }
        replaced.iter().for_each(|&region| self.regions[region].replaced = false);
        if !self.saved_odds.is_empty() {
            std::mem::swap(&mut self.odds, &mut self.saved_odds);
        }
        self.ways.truncate(slots);
        self.frontier.untrace(groups.start);
        self.free = free;
        field.remark(spot, mark);
        answer
    }

    /// The layouts in which all of `pins` hold. Their cells are distinct.
    pub fn layouts_with(&mut self, pins: &[Pin], meter: &mut Meter) -> Result<Scaled> {
        meter.spend(20 * self.regions.len())?;
        let (mut free, mut mines) = (self.free, self.mines);
        let mut pinned = Pinned::new();
        for &(spot, mine) in pins {
            match self.frontier.group_of(spot) {
                FREE => (free, mines) = (free - 1, mines - isize::from(mine)),
                group => pinned.push((group, mine)),
            }
        }
        pinned.sort_unstable();
        let mut fixed_ways = Scaled::ONE;
        let mut terms = SmallVec::<[Scaled; 16]>::new();
        self.share.clear();
        for index in 0..self.regions.len() {
            let fewest = self.mine_counts(&self.regions[index]).start;
            terms.clear();
            self.pinned_ways(index, &pinned, &mut terms, meter)?;
            match terms[..] {
                _ if terms.iter().all(|ways| ways.is_zero()) => return Ok(Scaled::default()),
                [ways] => (fixed_ways, mines) = (fixed_ways * ways, mines - fewest as isize),
                _ => self.share.push(fewest, terms.iter().copied()),
            }
        }
        let (ways, _) = self.share_mines(free, mines, false, meter)?;
        Ok(ways * fixed_ways)
    }

    /// Whether the numbers of one region rule out `pins`, whatever the mine total.
    pub fn numbers_rule_out(&mut self, pins: &[Pin], meter: &mut Meter) -> Result<bool> {
        let mut pinned: Pinned = pins.iter().map(|&(spot, mine)| (self.frontier.group_of(spot), mine)).collect();
        pinned.sort_unstable();
        let Some(&(group, _)) = pinned.last().filter(|(group, _)| *group != FREE) else { return Ok(false) };
        let mut terms = SmallVec::new();
        self.pinned_ways(self.region_of(group), &pinned, &mut terms, meter)?;
        Ok(terms.iter().all(|ways| ways.is_zero()))
    }

    /// Appends the polynomial of a region in which some cells are decided.
    fn pinned_ways(
        &mut self,
        region: usize,
        pinned: &[(usize, bool)],
        terms: &mut SmallVec<[Scaled; 16]>,
        meter: &mut Meter,
    ) -> Result<()> {
        let region = &self.regions[region];
        let from = |group: usize| pinned.partition_point(|pin| pin.0 < group);
        if from(region.groups.start) == from(region.groups.end) {
            terms.extend(self.region_ways(region));
            return Ok(());
        }
        let leaf_ways = |leaf: &Leaf| {
            let group = region.groups.start + leaf.group as usize;
            let pins = &pinned[from(group)..from(group + 1)];
            let mines = pins.iter().filter(|pin| pin.1).count() as u8;
            choose(leaf.size - pins.len() as u8, leaf.mines.wrapping_sub(mines))
        };
        let (circuit, root) = (&region.circuit, self.root(region).slots.clone());
        if let Ways::Plain(_) = region.ways {
            self.scratch.clear();
            meter.reserve(&mut self.scratch, circuit.slots)?;
            self.scratch.resize(circuit.slots, 0.0);
            self.circuits.forward(circuit, &mut self.scratch, leaf_ways, meter)?;
            terms.extend(self.scratch[root].iter().map(|&ways| Scaled::new(ways)));
        } else {
            terms.extend_from_slice(&self.circuits.evaluate(circuit, leaf_ways, meter)?[root]);
        }
        Ok(())
    }
}

/// Pins as groups, in order.
type Pinned = SmallVec<[(usize, bool); 8]>;
