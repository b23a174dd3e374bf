//! One region as an abstract problem: groups of cells, and rules on their sums.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

/// Few regions of a real game have more groups than this.
pub(super) const ORDINARY_GROUPS: usize = 24;

/// Cells that touch the same numbers. Only how many mines they hold matters to the rules.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Group {
    pub size: u8,
    /// Mines that the group is known to hold. Its rules no longer ask for them.
    pub least: u8,
    /// How many more it may hold.
    pub room: u8,
    rule_count: u8,
    rules: [u32; 8],
}

impl Group {
    pub fn new(size: u8) -> Self {
        Self { size, room: size, ..Self::default() }
    }

    /// In increasing order.
    #[inline]
    pub fn rules(&self) -> &[u32] {
        &self.rules[..self.rule_count as usize]
    }

    #[inline]
    pub fn add_rule(&mut self, rule: u32) {
        let mut place = self.rule_count as usize;
        while place > 0 && self.rules[place - 1] > rule {
            self.rules[place] = self.rules[place - 1];
            place -= 1;
        }
        self.rules[place] = rule;
        self.rule_count += 1;
    }

    /// Whether one of its rules ties it to other groups.
    #[inline]
    pub fn is_tied_by(&self, rule: Rule) -> bool {
        (self.room > 0) & (self.room < rule.room)
    }

    /// The same cells under no rule.
    pub fn without_rules(&self) -> Self {
        Self { rule_count: 0, ..*self }
    }
}

/// A number's demand: `need` more mines, in groups that have `room` for this many.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub need: u8,
    pub room: u8,
}

impl Rule {
    /// No number needs more.
    pub const MOST_NEED: u8 = 8;

    /// A cell whose number is not known yet. It is a rule that needs eight mines and has eight
    /// imaginary cells beside its real ones, so it allows every sum and is never complete.
    pub fn probe(cells: u8) -> Self {
        Self { need: Self::MOST_NEED, room: cells + Self::MOST_NEED }
    }

    /// The sums that some of its groups, with `room` in all, may have.
    #[inline]
    pub fn sums(self, room: u8) -> RangeInclusive<u8> {
        self.need.saturating_sub(self.room - room)..=self.need.min(room)
    }
}

pub(crate) struct Web {
    /// Groups that share a rule lie close together, as a breadth-first search leaves them.
    pub groups: Vec<Group>,
    pub rules: Vec<Rule>,
}

impl Default for Web {
    /// With room for an ordinary region.
    fn default() -> Self {
        Self { groups: Vec::with_capacity(ORDINARY_GROUPS), rules: Vec::with_capacity(ORDINARY_GROUPS) }
    }
}

impl Web {
    pub fn clear(&mut self) {
        self.groups.clear();
        self.rules.clear();
    }

    /// The groups of each rule.
    pub fn members(&self) -> Vec<SmallVec<[u32; 8]>> {
        let mut members = vec![SmallVec::new(); self.rules.len()];
        for (index, group) in (0..).zip(&self.groups) {
            for &rule in group.rules() {
                members[rule as usize].push(index);
            }
        }
        members
    }

    /// Records that a group holds between `least` and `most` mines. Returns false if a rule fails.
    pub fn confine(&mut self, group: usize, least: u8, most: u8) -> bool {
        let group = &mut self.groups[group];
        let (placed, lost) = (least - group.least, group.room - (most - least));
        (group.least, group.room) = (least, most - least);
        group.rules().iter().all(|&rule| {
            let rule = &mut self.rules[rule as usize];
            rule.room -= lost;
            rule.need = rule.need.wrapping_sub(placed);
            rule.need <= rule.room
        })
    }

    /// The rules that tie a group to other groups, in increasing order.
    #[inline]
    pub(super) fn stubs<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = Stub> + 'a {
        let ties = group.rules().iter().filter(|&&rule| group.is_tied_by(self.rules[rule as usize]));
        ties.map(|&rule| Stub { rule, room: group.room })
    }
}

/// A rule that a cluster of groups covers in part. A cluster's stubs are its *rim*.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub(super) struct Stub {
    pub rule: u32,
    /// The room of the rule's groups within the cluster.
    pub room: u8,
}

/// Visits each rule on either of two rims, in order, with its room on each side.
#[inline(always)]
pub(super) fn zip_rims(a: &[Stub], b: &[Stub], mut visit: impl FnMut(u32, u8, u8)) {
    const END: Stub = Stub { rule: u32::MAX, room: 0 };
    let (mut i, mut j) = (0, 0);
    while i < a.len() || j < b.len() {
        let (left, right) = (a.get(i).unwrap_or(&END), b.get(j).unwrap_or(&END));
        let rule = left.rule.min(right.rule);
        let (in_left, in_right) = (left.rule == rule, right.rule == rule);
        visit(rule, left.room * u8::from(in_left), right.room * u8::from(in_right));
        i += usize::from(in_left);
        j += usize::from(in_right);
    }
}
