//! Counts the layouts of a field, and the odds of each group of cells.

use std::ops::Range;

use super::circuit::{Circuits, Leaf, Root};
use super::compile::Compiler;
use super::frontier::{FREE, Frontier};
use super::region::{Odds, Region, Ways};
use super::scaled::{Binomials, Scaled, power_of_two};
use super::share::{Share, Tilt};
use super::web::{ORDINARY_GROUPS, Web};
use crate::Result;
use crate::mines::field::{Field, MINE, Spot, UNKNOWN};
use crate::mines::meter::Meter;

/// Regions with fewer layouts are counted in plain doubles. The margin below 2^1024 keeps the
/// backward pass finite, and makes weights that were rounded up to 2^-1022 negligible.
const LARGEST_PLAIN_COUNT: f64 = power_of_two(800);
/// Products with more terms than this are trimmed.
const MOST_UNTRIMMED_TERMS: usize = 1000;

/// Why a field has no layout.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Impossible {
    /// The numbers of this number's region disagree.
    Region(Spot),
    /// The numbers agree, but not with the mine total.
    Total,
}

/// The counts of one field. All buffers are reused, so counting again allocates nothing.
#[derive(Default)]
pub(crate) struct Census {
    pub frontier: Frontier,
    pub regions: Vec<Region>,
    /// By group.
    pub odds: Vec<Odds>,
    /// How many unknown cells touch no number.
    pub free: usize,
    /// The mines among all unknown cells.
    pub mines: isize,
    pub layouts: Scaled,
    /// What the count cost.
    pub work: u64,
    pub(super) circuits: Circuits,
    pub(super) ways: Vec<f64>,
    pub(super) scratch: Vec<f64>,
    pub(super) saved_odds: Vec<Odds>,
    pub(super) web: Web,
    pub(super) share: Share<Scaled>,
    pub(super) binomials: Binomials,
    free_ways: Vec<Scaled>,
    compiler: Compiler,
}

impl Census {
    /// With room for an ordinary position, which saves growing each buffer several times.
    pub fn new() -> Self {
        Self {
            frontier: Frontier::new(),
            regions: Vec::with_capacity(8),
            circuits: Circuits { leaves: Vec::with_capacity(128), roots: Vec::with_capacity(16), steps: Vec::new() },
            web: Web { groups: Vec::with_capacity(ORDINARY_GROUPS), rules: Vec::with_capacity(ORDINARY_GROUPS) },
            compiler: Compiler::new(),
            ..Self::default()
        }
    }

    /// Counts `field`, which has been propagated.
    pub fn take(&mut self, field: &mut Field, meter: &mut Meter) -> Result<Result<(), Impossible>> {
        let spent = meter.spent;
        meter.spend(field.marks.len() / 4)?;
        field.prune_active();
        self.frontier.reset(field);
        self.regions.clear();
        self.circuits.clear();
        self.ways.clear();
        self.odds.clear();
        for &number in &field.active {
            if field.unknown_around(number).next().is_some_and(|cell| self.frontier.group_of(cell) == FREE) {
                let groups = self.frontier.trace(field, [number].into_iter(), &mut self.web);
                if !self.add_region(groups, meter)? {
                    return Ok(Err(Impossible::Region(number)));
                }
            }
        }
        let groups = self.frontier.group_count();
        self.odds.resize(groups, Odds::default());
        self.free = field.unknown - self.frontier.all_cells().len();
        self.mines = field.mines_left();
        self.binomials.extend_to(self.free);
        self.layouts = self.weigh(0, meter)?;
        self.work = meter.spent - spent;
        Ok(if self.layouts.is_zero() { Err(Impossible::Total) } else { Ok(()) })
    }

    /// Compiles and counts the web just traced. Returns false if it has no layout.
    pub(super) fn add_region(&mut self, groups: Range<usize>, meter: &mut Meter) -> Result<bool> {
        let Some(circuit) = self.compiler.compile(&mut self.web, &mut self.circuits, meter)? else { return Ok(false) };
        let start = self.ways.len();
        meter.reserve(&mut self.ways, circuit.slots)?;
        self.ways.resize(start + circuit.slots, 0.0);
        self.circuits.forward(&circuit, &mut self.ways[start..], Leaf::ways, meter)?;
        let root = circuit.roots.start;
        let layouts: f64 = self.ways[start + self.circuits.roots[root].slots.start..].iter().sum();
        let ways = if layouts < LARGEST_PLAIN_COUNT {
            Ways::Plain(start)
        } else {
            self.ways.truncate(start);
            Ways::Huge(self.circuits.evaluate(&circuit, Leaf::ways, meter)?)
        };
        self.regions.push(Region { groups, circuit, root, ways, replaced: false });
        Ok(true)
    }

    /// The odds of any covered cell.
    #[inline]
    pub fn odds_at(&self, field: &Field, spot: Spot) -> Odds {
        match field.marks[spot] {
            UNKNOWN => self.odds[self.frontier.group_of(spot)],
            MINE => Odds { mine: 1.0, safe: 0.0 },
            _ => Odds { mine: 0.0, safe: 1.0 },
        }
    }

    /// The groups beside numbers, without those that a probe has replaced.
    #[inline]
    pub fn groups_in_use(&self) -> impl Iterator<Item = usize> {
        self.regions.iter().filter(|region| !region.replaced).flat_map(|region| region.groups.clone())
    }

    pub fn free_cells(&self, field: &Field) -> impl Iterator<Item = Spot> {
        field.unknown_spots().filter(|&spot| self.frontier.group_of(spot) == FREE)
    }

    /// Whether the mine total rules out nothing that the numbers allow in a few regions and free cells.
    pub fn total_is_slack(&self) -> bool {
        let (mut spare, mut gapless, mut spans, mut widest) = (self.mines as usize, self.free, 0, 0);
        for region in &self.regions {
            let counts = self.mine_counts(region);
            spare -= counts.start;
            gapless += self.region_ways(region).take_while(|ways| !ways.is_zero()).count() - 1;
            (spans, widest) = (spans + counts.len() - 1, widest.max(counts.len() - 1));
        }
        // A cell and its neighbours are nine cells, of at most nine regions.
        let margin = spans.min(9 * widest) + 9;
        spare >= margin && spare + margin <= gapless
    }

    /// The odds of each group if all layouts of its region were equally likely.
    pub fn local_odds(&self, meter: &mut Meter) -> Result<Vec<Odds>> {
        let (mut odds, mut scratch) = (vec![Odds::default(); self.odds.len()], Vec::new());
        for region in &self.regions {
            let outside = vec![Scaled::ONE; self.mine_counts(region).len()];
            let scale = Scaled::ONE / self.region_ways(region).fold(Scaled::default(), Scaled::plus);
            region.find_odds(&self.circuits, &self.ways, (&outside, scale), &mut scratch, &mut odds, meter)?;
        }
        Ok(odds)
    }

    /// The region of a group other than [`FREE`].
    pub fn region_of(&self, group: usize) -> usize {
        self.regions.partition_point(|region| region.groups.end <= group)
    }

    pub(super) fn root(&self, region: &Region) -> &Root {
        &self.circuits.roots[region.root]
    }

    /// The fewest to the most mines that a region's numbers allow.
    pub fn mine_counts(&self, region: &Region) -> Range<usize> {
        let root = self.root(region);
        root.fewest..root.fewest + root.slots.len()
    }

    /// The layouts of a region alone, for each of its [`mine_counts`](Self::mine_counts).
    pub fn region_ways<'a>(&'a self, region: &'a Region) -> impl Iterator<Item = Scaled> + 'a {
        self.root(region).slots.clone().map(|slot| region.ways.get(&self.ways, slot))
    }

    /// Counts the layouts of the regions in use and the free cells, and sets their odds if there
    /// are any. Regions before `first_new` keep their odds if their mine count is fixed.
    pub(super) fn weigh(&mut self, first_new: usize, meter: &mut Meter) -> Result<Scaled> {
        let (mut mines, mut fixed_ways) = (self.mines, Scaled::ONE);
        self.share.clear();
        for region in self.regions.iter().filter(|region| !region.replaced) {
            let root = &self.circuits.roots[region.root];
            if root.slots.len() == 1 {
                mines -= root.fewest as isize;
                fixed_ways = fixed_ways * region.ways.get(&self.ways, root.slots.start);
            } else {
                self.share.push(root.fewest, root.slots.clone().map(|slot| region.ways.get(&self.ways, slot)));
            }
        }
        meter.spend(20 * self.regions.len())?;
        let (total, free_odds) = self.share_mines(self.free, mines, true, meter)?;
        if total.is_zero() {
            return Ok(total);
        }
        self.odds[FREE] = free_odds;
        let mut factor = 0;
        let per_layout = Scaled::ONE / total;
        for (index, region) in self.regions.iter().enumerate().filter(|(_, region)| !region.replaced) {
            let root = &self.circuits.roots[region.root];
            let (outside, scale) = if root.slots.len() > 1 {
                factor += 1;
                (self.share.outside(factor - 1), per_layout)
            } else if index >= first_new {
                (&[Scaled::ONE][..], Scaled::ONE / region.ways.get(&self.ways, root.slots.start))
            } else {
                continue;
            };
            region.find_odds(&self.circuits, &self.ways, (outside, scale), &mut self.scratch, &mut self.odds, meter)?;
        }
        Ok(total * fixed_ways)
    }

    /// The ways to put `mines` in the factors of the share and `free` cells, and a free cell's odds.
    /// With `spread`, also finds the weight outside each factor.
    pub(super) fn share_mines(
        &mut self,
        free: usize,
        mines: isize,
        spread: bool,
        meter: &mut Meter,
    ) -> Result<(Scaled, Odds)> {
        let (fewest, extra) =
            self.share.factors().fold((0, 0), |sum, (fewest, ways)| (sum.0 + fewest, sum.1 + ways.len() - 1));
        let spare = mines - fewest as isize;
        if spare < 0 || spare as usize > extra + free {
            return Ok(Default::default());
        }
        let (spare, short) = (spare as usize, extra + free - spare as usize);
        let mut tilt =
            (extra.min(spare).min(short) > MOST_UNTRIMMED_TERMS).then(|| Tilt::find(&self.share, free, mines as usize));
        loop {
            // Terms with more mines than are spare, or too few for the rest to make up, count for nothing.
            let keep = |ways: &[Scaled]| match &tilt {
                Some(tilt) => tilt.keep(ways),
                None if short < spare => ways.len().saturating_sub(short + 1)..ways.len(),
                None => 0..ways.len().min(spare + 1),
            };
            let (fewest, product) = self.share.multiply(keep, meter)?;
            let for_free = mines - fewest as isize;
            self.free_ways.clear();
            let [mut total, mut with_mine, mut without] = [Scaled::default(); 3];
            for (extra, &ways) in product.iter().enumerate() {
                let mines = for_free - extra as isize;
                let free_ways = self.binomials.get(free, mines);
                self.free_ways.push(free_ways);
                if !free_ways.is_zero() {
                    let layouts = ways * free_ways;
                    total = total.plus(layouts);
                    with_mine = with_mine.plus(layouts * Scaled::new(mines as f64));
                    without = without.plus(layouts * Scaled::new((free - mines as usize) as f64));
                }
            }
            let mut sound = tilt.as_ref().is_none_or(|tilt| tilt.is_sound(product, free, for_free, total));
            if sound && spread && !total.is_zero() {
                self.share.spread(self.free_ways.iter().copied(), meter)?;
                // Only a whole product can show that something is impossible.
                let mut factors = 0..self.share.factors().count();
                sound = tilt.is_none()
                    || (free == 0 || !(with_mine.is_zero() || without.is_zero()))
                        && factors.all(|factor| self.share.outside(factor).iter().all(|ways| !ways.is_zero()));
            }
            if sound {
                let cells = with_mine.plus(without);
                let chance = |part: Scaled| if cells.is_zero() { 0.0 } else { (part / cells).to_f64() };
                return Ok((total, Odds { mine: chance(with_mine), safe: chance(without) }));
            }
            tilt = None;
        }
    }
}
