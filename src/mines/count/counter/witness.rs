//! Finds one solution of each component, by following one product with a non-zero value from its root to its leaves.

use itertools::Itertools;

use super::ModelCounter;
use crate::Result;
use crate::runtime::Meter;

impl ModelCounter {
    /// The mines of each box in one solution of all numbers. It ignores the mine total.
    pub fn any_configuration(&self, meter: &mut Meter) -> Result<Vec<u8>> {
        let mut mines = meter.zeros(self.box_count())?;
        for component in &self.components {
            let has_ways = |slot: usize| !component.ways.get(&self.ways, slot).is_zero();
            let mut is_wanted: Vec<bool> = meter.zeros(component.circuit.slots)?;
            is_wanted[self.root(component).slots.start] = true;
            for step in self.circuits.steps(&component.circuit).iter().rev() {
                meter.spend((step.left_len + step.right_len) as usize)?;
                let merged = &mut is_wanted[step.merged as usize..][..(step.left_len + step.right_len - 1) as usize];
                let Some(term) = merged.iter().position(|&is_wanted| is_wanted) else { continue };
                let factors = step.left().zip((step.right().start..=step.right().start + term).rev());
                let mut factors = factors.filter(|(_, right)| step.right().contains(right));
                if let Some((left, right)) = factors.find(|&(left, right)| has_ways(left) && has_ways(right)) {
                    merged[term] = false;
                    (is_wanted[left], is_wanted[right]) = (true, true);
                }
            }
            let leaves = self.circuits.leaves(&component.circuit);
            for leaf in is_wanted[..leaves.len()].iter().positions(|&is_wanted| is_wanted).map(|slot| leaves[slot]) {
                mines[component.boxes.start + leaf.box_id as usize] = leaf.mines;
            }
        }
        Ok(mines)
    }
}
