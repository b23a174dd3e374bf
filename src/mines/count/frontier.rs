//! Splits the unknown cells beside numbers into regions, and each region into groups.

use std::ops::Range;

use super::web::{Group, ORDINARY_GROUPS, Rule, Web};
use crate::mines::field::{Field, Spot, bits};

/// The group of the *free* cells, which touch no number. Its cells are not listed.
pub(crate) const FREE: usize = 0;
const NO_RULE: u32 = u32::MAX;

/// The groups of all traced regions, end to end.
#[derive(Default)]
pub(crate) struct Frontier {
    cells: Vec<Spot>,
    /// For each of `cells`, the group that it was in before it was last traced.
    former_groups: Vec<u32>,
    /// Group `g` has the cells from `starts[g]` to `starts[g + 1]`.
    starts: Vec<usize>,
    group_of: Vec<u32>,
    rule_of: Vec<u32>,
    /// The numbers of the region traced last, in the order of its rules.
    numbers: Vec<Spot>,
}

impl Frontier {
    pub fn new() -> Self {
        let [cells, starts, numbers] = [4, 4, 1].map(|times| Vec::with_capacity(times * ORDINARY_GROUPS));
        Self { cells, starts, numbers, former_groups: Vec::with_capacity(4 * ORDINARY_GROUPS), ..Self::default() }
    }

    pub fn reset(&mut self, field: &Field) {
        self.cells.drain(..).for_each(|cell| self.group_of[cell] = FREE as u32);
        self.former_groups.clear();
        self.group_of.resize(field.marks.len(), FREE as u32);
        self.rule_of.resize(field.marks.len(), NO_RULE);
        self.starts.clear();
        self.starts.extend([0, 0]);
    }

    pub fn group_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn group_of(&self, unknown: Spot) -> usize {
        self.group_of[unknown] as usize
    }

    #[inline]
    pub fn cells(&self, groups: Range<usize>) -> &[Spot] {
        &self.cells[self.starts[groups.start]..self.starts[groups.end]]
    }

    pub fn all_cells(&self) -> &[Spot] {
        &self.cells
    }

    #[inline]
    pub fn group(&self, group: usize) -> &[Spot] {
        self.cells(group..group + 1)
    }

    /// The groups that the cells of `groups` were in before.
    pub fn former_groups(&self, groups: Range<usize>) -> &[u32] {
        &self.former_groups[self.starts[groups.start]..self.starts[groups.end]]
    }

    /// Forgets the groups from `first` on, and returns their cells to their former groups.
    pub fn untrace(&mut self, first: usize) {
        let start = self.starts[first];
        for (cell, group) in self.cells.drain(start..).zip(self.former_groups.drain(start..)) {
            self.group_of[cell] = group;
        }
        self.starts.truncate(first + 1);
    }

    /// Describes in `web` the regions around the numbers `seeds`, and returns their new groups.
    pub fn trace(&mut self, field: &Field, seeds: impl Iterator<Item = Spot>, web: &mut Web) -> Range<usize> {
        let first = self.group_count();
        web.clear();
        for seed in seeds {
            self.rule(field, seed, web);
        }
        let mut next = 0;
        while let Some(&number) = self.numbers.get(next) {
            next += 1;
            // A group's cells all touch this number, so they are all found now.
            let mut found = [(0, 0); 8];
            let mut len = 0;
            for direction in bits(field.unknown_near[number].into()) {
                let cell = field.step(number, direction);
                found[len] = (cell, signature(field.numbers_near[cell], direction));
                len += usize::from(self.group_of(cell) < first);
            }
            for (index, &(cell, wanted)) in found[..len].iter().enumerate() {
                if self.group_of(cell) >= first {
                    continue;
                }
                let (id, start) = (self.group_count() as u32, self.cells.len());
                for &(twin, _) in found[index..len].iter().filter(|(_, signature)| *signature == wanted) {
                    self.cells.push(twin);
                    self.former_groups.push(std::mem::replace(&mut self.group_of[twin], id));
                }
                self.starts.push(self.cells.len());
                let mut group = Group::new((self.cells.len() - start) as u8);
                for neighbour in field.numbers_around(cell) {
                    group.add_rule(self.rule(field, neighbour, web));
                }
                web.groups.push(group);
            }
        }
        self.numbers.drain(..).for_each(|number| self.rule_of[number] = NO_RULE);
        if web.groups.is_empty() {
            // A circuit needs a leaf.
            web.groups.push(Group::new(0));
            self.starts.push(self.cells.len());
        }
        first..self.group_count()
    }

    #[inline]
    fn rule(&mut self, field: &Field, number: Spot, web: &mut Web) -> u32 {
        if self.rule_of[number] == NO_RULE {
            self.rule_of[number] = self.numbers.len() as u32;
            self.numbers.push(number);
            web.rules.push(Rule { need: field.need(number), room: field.room(number) });
        }
        self.rule_of[number]
    }
}

/// The numbers beside a cell, as bits of the 5x5 block around the number it was reached from.
#[inline]
fn signature(numbers_near: u8, direction: usize) -> u32 {
    const CORNERS: [u8; 8] = [0, 1, 2, 5, 7, 10, 11, 12];
    let near = u32::from(numbers_near);
    (near & 7 | (near & 8) << 2 | (near & 16) << 3 | (near & 0xE0) << 5) << CORNERS[direction & 7]
}
