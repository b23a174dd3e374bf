//! The state of a frontier, and the step that adds a vertex to it.
//!
//! Each vertex of the frontier has a slot, whose label says that it is empty, or a stone with a liberty, or a stone of
//! a certain group that still needs one. A step is a few comparisons of all labels at once.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::graph::{Choice, Vertex};

/// The most vertices on a frontier, with the one that is being added.
pub(super) const SLOTS: usize = 32;

/// The colour, as a place in [`Vertex::choices`], and above it the first slot of a needy group, counted from 1.
type Label = u8;

const COLOUR_BITS: u32 = 2;
const COLOUR_MASK: Label = (1 << COLOUR_BITS) - 1;
/// Also the label of a slot that is not in use.
const EMPTY: Label = 0;

fn needy(colour: Label, first_slot: usize) -> Label {
    (first_slot as Label + 1) << COLOUR_BITS | colour
}

fn is_needy(label: Label) -> bool {
    label > COLOUR_MASK
}

/// The adding of one vertex.
pub(super) struct Step {
    pub point: usize,
    choices: [Choice; 3],
    slot: usize,
    /// The slots of the earlier vertices that it is linked to.
    linked: SmallVec<[usize; 4]>,
    /// The slots of the vertices that then have no link ahead.
    leaving: SmallVec<[usize; 5]>,
}

/// The steps that add `vertices` in `order`, which must keep the frontier within [`SLOTS`].
pub(super) fn steps(vertices: &[Vertex], order: impl Iterator<Item = usize>) -> Vec<Step> {
    let (mut slots, mut used) = (vec![None; vertices.len()], 0u32);
    let step = |index: usize| {
        let (Vertex { point, choices, links }, slot) = (&vertices[index], used.trailing_ones() as usize);
        slots[index] = Some(slot);
        let is_surrounded = |vertex: &usize| vertices[*vertex].links.iter().all(|link| slots[*link].is_some());
        let surrounded = links.iter().copied().chain([index]).filter(is_surrounded);
        let leaving: SmallVec<_> = surrounded.filter_map(|vertex| slots[vertex]).collect();
        used = leaving.iter().fold(used | 1 << slot, |used, slot: &usize| used & !(1 << slot));
        let linked = links.iter().filter_map(|link| slots[*link]).collect();
        Step { point: *point, choices: *choices, slot, linked, leaving }
    };
    order.map(step).collect()
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct State([Label; SLOTS]);

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0);
    }
}

impl State {
    /// The state after the step's vertex takes `colour`, or `None` if it cannot or if a group then dies.
    pub fn after(mut self, step: &Step, colour: usize) -> Option<Self> {
        match step.choices[colour] {
            Choice::Forbidden => return None,
            _ if colour as Label == EMPTY => self.give_liberties(step),
            choice => self.add_stone(step, colour as Label, choice),
        }
        step.leaving.iter().all(|slot| self.vacate(*slot)).then_some(self)
    }

    fn give_liberties(&mut self, step: &Step) {
        for slot in &step.linked {
            self.relabel(self.0[*slot], self.0[*slot] & COLOUR_MASK);
        }
    }

    fn add_stone(&mut self, step: &Step, colour: Label, choice: Choice) {
        let neighbours = step.linked.iter().map(|slot| self.0[*slot]);
        let has_liberty = choice == Choice::Alive || neighbours.clone().any(|label| label == EMPTY);
        let own = if has_liberty { colour } else { needy(colour, step.slot) };
        // The lowest label is that of a stone with a liberty, or else names the first slot.
        let united = neighbours.filter(|label| label & COLOUR_MASK == colour).fold(own, Label::min);
        for slot in &step.linked {
            if self.0[*slot] & COLOUR_MASK == colour {
                self.relabel(self.0[*slot], united);
            }
        }
        self.0[step.slot] = united;
    }

    /// Takes a vertex off the frontier. Returns whether its group lives on.
    fn vacate(&mut self, slot: usize) -> bool {
        let label = std::mem::replace(&mut self.0[slot], EMPTY);
        if !is_needy(label) {
            return true;
        }
        let Some(first_slot) = self.0.iter().position(|other| *other == label) else { return false };
        self.relabel(label, needy(label & COLOUR_MASK, first_slot));
        true
    }

    fn relabel(&mut self, old: Label, new: Label) {
        if old != new {
            self.0 = self.0.map(|label| if label == old { new } else { label });
        }
    }
}
