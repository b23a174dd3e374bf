//! The order in which a web's groups are merged. Any order gives the same counts; a good one keeps
//! rims short, and so tables small.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::web::{ORDINARY_GROUPS, Stub, Web, zip_rims};
use crate::Result;
use crate::mines::meter::Meter;

/// A sweep makes one long chain, whose polynomials cost the square of its length.
pub(crate) const MOST_SWEPT_GROUPS: usize = 1000;
const NOBODY: u32 = u32::MAX;

/// A binary tree over a web's groups (a branch decomposition). Group `g` is cluster `g`, and each
/// merge makes the next cluster after those; the last is the whole web.
#[derive(Default)]
pub(crate) struct Plan {
    pub merges: Vec<[u32; 2]>,
    /// For each cluster, a later cluster that contains it, or itself.
    within: Vec<u32>,
    /// For each rule, a cluster that touches it.
    holders: Vec<u32>,
}

impl Plan {
    pub fn new() -> Self {
        let [within, holders] = [2, 1].map(|times| Vec::with_capacity(times * ORDINARY_GROUPS));
        Self { merges: Vec::with_capacity(ORDINARY_GROUPS), within, holders }
    }

    fn start(&mut self, web: &Web) {
        self.merges.clear();
        self.within.clear();
        self.within.extend(0..web.groups.len() as u32);
    }

    fn merge(&mut self, a: u32, b: u32) -> u32 {
        let merged = self.within.len() as u32;
        self.within.push(merged);
        self.within[a as usize] = merged;
        self.within[b as usize] = merged;
        self.merges.push([a, b]);
        merged
    }

    fn outermost(&mut self, mut cluster: u32) -> u32 {
        while self.within[cluster as usize] != cluster {
            let above = self.within[self.within[cluster as usize] as usize];
            self.within[cluster as usize] = above;
            cluster = above;
        }
        cluster
    }

    /// Merges, in a balanced way, the clusters that share no rule.
    fn finish(&mut self, web: &Web) {
        let (mut cluster, mut waiting) = (0, None);
        while self.merges.len() + 1 < web.groups.len() {
            if self.within[cluster as usize] == cluster {
                match waiting.take() {
                    Some(other) => _ = self.merge(other, cluster),
                    None => waiting = Some(cluster),
                }
            }
            cluster += 1;
        }
    }

    /// Works from the far ends of the web back to where its search began. This costs next to
    /// nothing and suits the thin frontiers of real games.
    pub fn sweep(&mut self, web: &Web) {
        self.start(web);
        self.holders.clear();
        self.holders.resize(web.rules.len(), NOBODY);
        for (index, group) in web.groups.iter().enumerate().rev() {
            let mut cluster = index as u32;
            for stub in web.stubs(group) {
                let holder = std::mem::replace(&mut self.holders[stub.rule as usize], cluster);
                if holder != NOBODY {
                    let other = self.outermost(holder);
                    if other != cluster {
                        cluster = self.merge(other, cluster);
                    }
                }
            }
        }
        self.finish(web);
    }

    /// Always makes the merge that adds the fewest states.
    pub fn greedy(&mut self, web: &Web, meter: &mut Meter) -> Result<()> {
        self.start(web);
        let sizes = Sizes::new(web);
        let members = web.members();
        let mut clusters: Vec<Cluster> = sizes.leaves().collect();
        let mut queue = BinaryHeap::new();
        let (mut merged, mut neighbours) = (Cluster::default(), Vec::new());
        for newest in 0..(2 * web.groups.len() as u32).saturating_sub(1) {
            if newest as usize == clusters.len() {
                let apart = |pair: &[u32; 2]| pair.iter().all(|&cluster| self.within[cluster as usize] == cluster);
                let mut pairs = std::iter::from_fn(|| queue.pop()).map(|Reverse((_, pair))| pair);
                let Some([a, b]) = pairs.find(apart) else { break };
                sizes.merge(&clusters[a as usize], &clusters[b as usize], &mut merged);
                clusters.push(merged.clone());
                self.merge(a, b);
            }
            let cluster = &clusters[newest as usize];
            meter.spend(300 * (1 + cluster.rim.len()))?;
            neighbours.clear();
            for stub in &cluster.rim {
                let open = members[stub.rule as usize].iter().filter(|&&group| web.groups[group as usize].room > 0);
                neighbours.extend(open.map(|&group| self.outermost(group)));
            }
            neighbours.sort_unstable();
            neighbours.dedup();
            for &other in neighbours.iter().take_while(|&&other| other < newest) {
                let neighbour = &clusters[other as usize];
                sizes.merge(cluster, neighbour, &mut merged);
                let growth = merged.states - cluster.states - neighbour.states;
                queue.push(Reverse((growth as i128, [other, newest])));
            }
        }
        self.finish(web);
        Ok(())
    }
}

/// What a merge is expected to produce, judged from the rim alone.
#[derive(Clone, Default)]
pub(crate) struct Cluster {
    pub rim: SmallVec<[Stub; 8]>,
    /// An upper bound on the states in its table.
    pub states: f64,
    /// The room of all its groups.
    pub room: f64,
    /// The expected work of the merge that made it.
    pub work: f64,
}

impl Cluster {
    /// The expected length of a state's polynomial.
    fn terms(&self) -> f64 {
        1.0 + self.room / 12.0
    }
}

/// Estimates of table sizes for one web.
pub(crate) struct Sizes<'a> {
    web: &'a Web,
    /// For each rule and room, the number of partial sums.
    sums: Vec<[f32; 9]>,
}

impl<'a> Sizes<'a> {
    pub fn new(web: &'a Web) -> Self {
        let sums = web
            .rules
            .iter()
            .map(|rule| std::array::from_fn(|room| rule.sums((room as u8).min(rule.room)).len().max(1) as f32));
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
        let pairs = (a.states * b.states / matching.min(a.states).min(b.states)).min(1e100);
        merged.states = states.min(pairs);
        merged.room = a.room + b.room;
        // The counts of large clusters need wider numbers.
        let term_cost = (1.0 + merged.room / 200.0) / 24.0;
        merged.work = pairs * (1.0 + a.terms() * b.terms() * term_cost) + merged.states * merged.terms() / 4.0;
    }
}
