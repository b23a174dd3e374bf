//! Fills the tables of a *wide* graph: one with a constraint on more than eight cells, or a cell in more than eight
//! constraints, whose partial sums do not fit in a key of nibbles.
//!
//! The boxes are merged one at a time, in their order. A state is the list of the mines that each constraint on the
//! separator still needs.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::tables::{BoxState, Pairing, Tables};
use super::{MOST_PAIRINGS, too_tangled};
use crate::Result;
use crate::mines::budget::ALLOCATION_OVERHEAD;
use crate::runtime::Meter;

/// The work of trying a pairing, apart from copying its state.
const PAIRING_WORK: usize = 50;

/// The boxes of one component, each with its size, which is at most 8, and its constraints. The first has no
/// cells and no constraints.
pub(crate) struct WideGraph {
    pub boxes: Vec<(u8, Vec<usize>)>,
    /// The mines that each constraint needs.
    pub needs: Vec<u32>,
}

/// The states of the cluster of the first few boxes, in the order of their numbers.
type Layer = IndexSet<Box<[u32]>, FxBuildHasher>;

impl WideGraph {
    /// Returns false if the constraints contradict each other.
    pub(super) fn fill(&self, tables: &mut Tables, meter: &mut Meter) -> Result<bool> {
        let mut rooms = vec![0; self.needs.len()];
        for (size, constraints) in &self.boxes {
            constraints.iter().for_each(|&constraint| rooms[constraint] += u32::from(*size));
        }
        tables.pairings.clear();
        tables.box_states.clear();
        for (box_id, (size, _)) in (0..).zip(&self.boxes) {
            meter.reserve(&mut tables.box_states, usize::from(*size) + 1)?;
            tables.box_states.extend((0..=*size).map(|mines| BoxState { box_id, mines }));
        }
        // The first box has one state, and that is the first layer.
        let (mut layer, mut separator) = (Layer::from_iter([Box::default()]), Vec::new());
        let (mut first_state, mut first_next_state, mut first_box_state, mut charged) =
            (0, tables.box_states.len(), 1, 0);

        for (size, constraints) in &self.boxes[1..] {
            let old_len = separator.len();
            for &constraint in constraints {
                rooms[constraint] -= u32::from(*size);
                separator.extend((!separator[..old_len].contains(&constraint)).then_some(constraint));
            }
            let is_touched: Vec<bool> = separator.iter().map(|constraint| constraints.contains(constraint)).collect();
            let state_bytes = 4 * size_of::<Box<[u32]>>() + ALLOCATION_OVERHEAD + size_of::<u32>() * separator.len();
            let mut next = Layer::default();
            for (left, needs) in (first_state..).zip(&layer) {
                for mines in 0..=*size {
                    meter.spend(PAIRING_WORK + 4 * separator.len())?;
                    let needs = needs.iter().chain(separator[old_len..].iter().map(|&new| &self.needs[new]));
                    let after = needs
                        .zip(&is_touched)
                        .map(|(need, &touched)| need.wrapping_sub((mines * u8::from(touched)).into()));
                    let after = after.zip(separator.iter().map(|&constraint| rooms[constraint]));
                    if after.clone().any(|(need, room)| need > room) {
                        continue;
                    }
                    let (index, is_new) =
                        next.insert_full(after.filter(|(_, room)| *room > 0).map(|(need, _)| need).collect());
                    meter.hold(state_bytes * usize::from(is_new))?;
                    meter.reserve(&mut tables.pairings, 1)?;
                    let [left, right, merged] = [left, first_box_state + usize::from(mines), first_next_state + index];
                    tables.pairings.push(Pairing { left: left as u32, right: right as u32, merged: merged as u32 });
                }
                if tables.pairings.len() > MOST_PAIRINGS {
                    return Err(too_tangled());
                }
            }
            separator.retain(|&constraint| rooms[constraint] > 0);
            meter.release(std::mem::replace(&mut charged, state_bytes * next.len()));
            (first_state, first_next_state) = (first_next_state, first_next_state + next.len());
            (layer, first_box_state) = (next, first_box_state + usize::from(*size) + 1);
        }
        meter.release(charged);
        if !layer.is_empty() {
            tables.finish_at_root(first_state, meter)?;
        }
        Ok(!layer.is_empty())
    }
}
