//! Estimates what a merge will cost, from the rims alone, in time linear in their length.

use smallvec::SmallVec;

use crate::mines::count::web::{Rule, Stub, Web, zip_rims};

/// A state's polynomial gains about one term for each this much room in its cluster.
const ROOM_PER_TERM: f64 = 12.0;
/// The counts of a cluster need numbers a word wider for each this much room.
const ROOM_PER_WORD: f64 = 200.0;
/// The products of terms that take as long as one pairing, and likewise the terms stored.
const PRODUCTS_PER_PAIRING: f64 = 24.0;
const STORES_PER_PAIRING: f64 = 4.0;
/// Keeps the estimates of hopeless plans finite.
const MOST_PAIRS: f64 = 1e100;

/// What a merge is expected to produce, judged from the rim alone.
#[derive(Clone, Default)]
pub(super) struct Cluster {
    pub rim: SmallVec<[Stub; 8]>,
    /// An upper bound on the states in its table.
    pub states: f64,
    /// The room of all its groups.
    pub room: f64,
    /// The expected work of the merge that made it, in pairings.
    pub work: f64,
}

impl Cluster {
    /// The expected length of a state's polynomial.
    fn terms(&self) -> f64 {
        1.0 + self.room / ROOM_PER_TERM
    }
}

/// Estimates of table sizes for one web.
pub(super) struct Estimator<'a> {
    web: &'a Web,
    /// For each rule and room, the number of partial sums.
    sums: Vec<[f32; 9]>,
}

impl<'a> Estimator<'a> {
    pub fn new(web: &'a Web) -> Self {
        let sum_count = |rule: Rule, room: u8| rule.sums(room.min(rule.room)).len().max(1) as f32;
        let sums = web.rules.iter().map(|&rule| std::array::from_fn(|room| sum_count(rule, room as u8)));
        Self { web, sums: sums.collect() }
    }

    pub fn leaves(&self) -> impl Iterator<Item = Cluster> {
        self.web.groups.iter().map(|group| Cluster {
            rim: self.web.stubs(group).collect(),
            states: f64::from(group.room + 1),
            room: group.room.into(),
            work: 0.0,
        })
    }

    pub fn merge(&self, a: &Cluster, b: &Cluster, merged: &mut Cluster) {
        let (mut states, mut matching) = (1.0, 1.0);
        merged.rim.clear();
        zip_rims(&a.rim, &b.rim, |rule, left, right| {
            let (sums, room) = (&self.sums[rule as usize], left + right);
            if room == self.web.rules[rule as usize].room {
                matching *= f64::from(sums[left as usize]);
            } else {
                merged.rim.push(Stub { rule, room });
                states *= f64::from(sums[room as usize]);
            }
        });
        // A leaf's one value decides all its sums, so it is not as selective as its rim suggests.
        let pairs = (a.states * b.states / matching.min(a.states).min(b.states)).min(MOST_PAIRS);
        merged.states = states.min(pairs);
        merged.room = a.room + b.room;
        let term_cost = (1.0 + merged.room / ROOM_PER_WORD) / PRODUCTS_PER_PAIRING;
        merged.work =
            pairs * (1.0 + a.terms() * b.terms() * term_cost) + merged.states * merged.terms() / STORES_PER_PAIRING;
    }
}
