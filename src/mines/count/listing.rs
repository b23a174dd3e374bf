//! Lists what a small circuit counts: a region's configurations, and whole layouts as bit masks.

use std::ops::ControlFlow;

use super::census::Census;
use super::circuit::Leaf;
use super::region::Region;
use crate::mines::field::Spot;

/// The walk recurses twice per group, and callers' stacks may be small.
const MOST_LISTED_GROUPS: usize = 100;
const MOST_LISTED_SLOTS: usize = 50_000;

/// Walks the configurations of one region: the ways to give each group a number of mines.
pub(crate) struct Configurations<'a> {
    leaves: &'a [Leaf],
    /// A slot, and two slots whose product adds to it; in order.
    terms: Vec<[usize; 3]>,
    /// The slot for no mines, were there one.
    origin: isize,
    pending: Vec<usize>,
    mines: Vec<u8>,
}

impl Configurations<'_> {
    /// Visits those with `mines` in all, which must be a count that the region can have.
    pub fn visit(&mut self, mines: usize, visit: &mut impl FnMut(&[u8]) -> ControlFlow<()>) -> ControlFlow<()> {
        self.pending.clear();
        self.pending.push((self.origin + mines as isize) as usize);
        self.walk(visit)
    }

    fn walk(&mut self, visit: &mut impl FnMut(&[u8]) -> ControlFlow<()>) -> ControlFlow<()> {
        let Some(slot) = self.pending.pop() else { return visit(&self.mines) };
        if let Some(leaf) = self.leaves.get(slot) {
            self.mines[leaf.group as usize] = leaf.mines;
            self.walk(visit)?;
        }
        let mut term = self.terms.partition_point(|term| term[0] < slot);
        while let Some(&[_, left, right]) = self.terms.get(term).filter(|term| term[0] == slot) {
            self.pending.extend([left, right]);
            self.walk(visit)?;
            self.pending.truncate(self.pending.len() - 2);
            term += 1;
        }
        self.pending.push(slot);
        ControlFlow::Continue(())
    }
}

impl Census {
    /// `None` if the region is too large to walk.
    pub fn configurations(&self, region: &Region) -> Option<Configurations<'_>> {
        if region.groups.len() > MOST_LISTED_GROUPS || region.circuit.slots > MOST_LISTED_SLOTS {
            return None;
        }
        let possible = |slot: &usize| !region.ways.get(&self.ways, *slot).is_zero();
        let mut terms = Vec::new();
        for step in self.circuits.steps(&region.circuit) {
            for left in step.left().filter(possible) {
                let first = step.merged as usize + left - step.left as usize;
                terms.extend(
                    (first..)
                        .zip(step.right())
                        .filter(|(_, right)| possible(right))
                        .map(|(slot, right)| [slot, left, right]),
                );
            }
        }
        terms.sort_unstable();
        let root = self.root(region);
        Some(Configurations {
            leaves: self.circuits.leaves(&region.circuit),
            terms,
            origin: root.slots.start as isize - root.fewest as isize,
            pending: Vec::new(),
            mines: vec![0; region.groups.len()],
        })
    }

    /// Every way to put `mines` in `regions` and in `free` cells, at most 64 cells in all. Returns
    /// the cells, and each layout as a mask over them.
    pub fn list_layouts(&self, regions: &[Region], free: &[Spot], mines: usize) -> Option<(Vec<Spot>, Vec<u64>)> {
        let counts = |region| {
            self.mine_counts(region)
                .zip(self.region_ways(region))
                .filter(|(_, ways)| !ways.is_zero())
                .map(|(mines, _)| mines)
        };
        // Bit `k` of `later[i]` says that the parts from `i` on can hold `k` mines.
        let mut later = vec![(2u128 << free.len()) - 1; regions.len() + 1];
        for (index, region) in regions.iter().enumerate().rev() {
            later[index] = counts(region).fold(0, |fits, mines| fits | later[index + 1] << mines);
        }
        let (mut cells, mut layouts) = (Vec::new(), vec![0u64]);
        let left = |layout: u64| mines - layout.count_ones() as usize;
        for (region, fits) in regions.iter().zip(&later[1..]) {
            let mut configurations = self.configurations(region)?;
            let (mut longer, mut own) = (Vec::new(), Vec::new());
            for count in counts(region) {
                let suits = |layout: &&u64| left(**layout).checked_sub(count).is_some_and(|rest| fits >> rest & 1 == 1);
                if !layouts.iter().any(|layout| suits(&layout)) {
                    continue;
                }
                own.clear();
                let _ = configurations.visit(count, &mut |mines| {
                    let (start, mut offset) = (own.len(), cells.len());
                    own.push(0);
                    for (group, &mines) in region.groups.clone().zip(mines) {
                        let size = self.frontier.group(group).len();
                        spread_mines(&mut own, start, offset, size, |_| mines.into());
                        offset += size;
                    }
                    ControlFlow::Continue(())
                });
                longer.extend(layouts.iter().filter(suits).flat_map(|layout| own.iter().map(move |own| layout | own)));
            }
            cells.extend_from_slice(self.frontier.cells(region.groups.clone()));
            layouts = longer;
        }
        spread_mines(&mut layouts, 0, cells.len(), free.len(), left);
        cells.extend_from_slice(free);
        Some((cells, layouts))
    }
}

/// Replaces each layout from `start` on by all ways to add its `mines` to `size` cells at `offset`.
fn spread_mines(layouts: &mut Vec<u64>, start: usize, offset: usize, size: usize, mines: impl Fn(u64) -> usize) {
    for index in start..layouts.len() {
        let layout = layouts[index];
        let mut subset = (1u128 << mines(layout)) - 1;
        layouts[index] |= (subset << offset) as u64;
        while subset != 0 {
            // The next larger number with as many bits set (Gosper).
            let carried = subset + (1 << subset.trailing_zeros());
            subset = carried | (subset ^ carried) >> (2 + subset.trailing_zeros());
            if subset >> size != 0 {
                break;
            }
            layouts.push(layout | (subset << offset) as u64);
        }
    }
}
