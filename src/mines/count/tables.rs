//! Follows a plan, listing for each cluster the partial sums that its rim can have (its *states*)
//! and which pairs of states make which state of the merged cluster.
//!
//! A state is a key of four bits per open rule. A rule keeps one place in the key from its first
//! group to its last, so merging two states is an addition, and all bounds are tested at once.

use std::ops::Range;

use super::key::{Key, PLACES_PER_WORD, Test};
use super::plan::Plan;
use super::web::{ORDINARY_GROUPS, Stub, Web, zip_rims};
use crate::Result;
use crate::mines::meter::Meter;

/// Up to this many states on one side, trying every pair beats sorting.
const FEW_STATES: usize = 12;

/// States `left` and `right` together give state `merged`.
#[derive(Clone, Copy)]
pub(crate) struct Pairing {
    pub left: u32,
    pub right: u32,
    pub merged: u32,
}

/// The state of a single group.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub group: u32,
    pub mines: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Filled {
    Done,
    /// The rules contradict each other.
    Impossible,
    /// The plan needs more work than was allowed.
    TooCostly,
}

/// The tables of one web. The buffers are reused from web to web.
#[derive(Default)]
pub(crate) struct Tables {
    /// The first states are those of single groups.
    pub choices: Vec<Choice>,
    /// Each state is made before it is used.
    pub pairings: Vec<Pairing>,
    /// Whether each state is part of a whole layout.
    pub alive: Vec<bool>,
    /// Cluster `c` has the states from `starts[c]` to `starts[c + 1]`.
    starts: Vec<u32>,
    keys: Vec<u64>,
    key_words: usize,
    rims: Vec<Stub>,
    rim_starts: Vec<u32>,
    /// The rules on both sides of each merge, with their room after it.
    shared: Vec<Stub>,
    shared_starts: Vec<u32>,
    places: Vec<u8>,
    index: Vec<u32>,
    sorted: Vec<u32>,
}

fn part(starts: &[u32], index: usize) -> Range<usize> {
    starts[index] as usize..starts[index + 1] as usize
}

impl Tables {
    pub fn new() -> Self {
        fn room<T>(per_group: usize) -> Vec<T> {
            Vec::with_capacity(per_group * ORDINARY_GROUPS)
        }
        let [starts, rim_starts, shared_starts] = [2, 2, 1].map(room);
        let (choices, keys, rims, shared, places) = (room(3), room(5), room(5), room(2), room(1));
        Self { choices, starts, keys, rims, rim_starts, shared, shared_starts, places, ..Self::default() }
    }

    /// The states of the whole web: one, or one for each sum of its probe.
    pub fn roots(&self) -> Range<usize> {
        part(&self.starts, self.starts.len() - 2)
    }

    /// The sum of the probe in one of the [`roots`](Self::roots).
    pub fn probe_sum(&self, root: usize) -> u8 {
        self.keys[root * self.key_words] as u8
    }

    /// Fills the tables, unless that takes more than `limit` pairings.
    pub fn fill(&mut self, web: &Web, plan: &Plan, limit: usize, meter: &mut Meter) -> Result<Filled> {
        let Some(places) = self.assign_places(web, plan) else { return Ok(Filled::TooCostly) };
        let filled = match places.div_ceil(PLACES_PER_WORD) {
            0 | 1 => self.fill_keys::<1>(web, plan, limit, meter)?,
            2 => self.fill_keys::<2>(web, plan, limit, meter)?,
            _ => self.fill_keys::<4>(web, plan, limit, meter)?,
        };
        if filled == Filled::Done {
            let roots = self.roots();
            self.alive.clear();
            meter.reserve(&mut self.alive, roots.end)?;
            self.alive.resize(roots.end, false);
            self.alive[roots].fill(true);
            for pairing in self.pairings.iter().rev() {
                let alive = self.alive[pairing.merged as usize];
                self.alive[pairing.left as usize] |= alive;
                self.alive[pairing.right as usize] |= alive;
            }
        }
        Ok(filled)
    }

    /// Finds every rim and gives each rule its place. Returns the places used, if 64 are enough.
    fn assign_places(&mut self, web: &Web, plan: &Plan) -> Option<usize> {
        const MOST_PLACES: usize = u64::BITS as usize;
        let Self { rims, rim_starts, shared, shared_starts, places, .. } = self;
        rims.clear();
        shared.clear();
        for starts in [&mut *rim_starts, shared_starts] {
            starts.clear();
            starts.push(0);
        }
        for group in &web.groups {
            rims.extend(web.stubs(group));
            rim_starts.push(rims.len() as u32);
        }
        let mut rim = [Stub { rule: 0, room: 0 }; 2 * MOST_PLACES];
        for &[a, b] in &plan.merges {
            let mut len = 0;
            let (a, b) = (&rims[part(rim_starts, a as usize)], &rims[part(rim_starts, b as usize)]);
            zip_rims(a, b, |rule, left, right| {
                rim[len] = Stub { rule, room: left + right };
                if left > 0 && right > 0 {
                    shared.push(rim[len]);
                }
                len += usize::from(left + right < web.rules[rule as usize].room);
            });
            if len > MOST_PLACES {
                return None;
            }
            rims.extend_from_slice(&rim[..len]);
            rim_starts.push(rims.len() as u32);
            shared_starts.push(shared.len() as u32);
        }
        // Only a probe is open at the root, and it keeps place 0.
        places.clear();
        places.resize(web.rules.len(), 0);
        let mut ever_taken = 1u64;
        for merge in (0..plan.merges.len()).rev() {
            let open = &rims[part(rim_starts, web.groups.len() + merge)];
            let mut taken = open.iter().fold(0u64, |taken, stub| taken | 1 << places[stub.rule as usize]);
            for stub in &shared[part(shared_starts, merge)] {
                if stub.room == web.rules[stub.rule as usize].room {
                    let place = taken.trailing_ones();
                    taken |= 1u64.checked_shl(place)?;
                    places[stub.rule as usize] = place as u8;
                }
            }
            ever_taken |= taken;
        }
        Some(MOST_PLACES - ever_taken.leading_zeros() as usize)
    }

    fn fill_keys<const N: usize>(&mut self, web: &Web, plan: &Plan, limit: usize, meter: &mut Meter) -> Result<Filled> {
        self.key_words = N;
        self.keys.clear();
        self.choices.clear();
        self.pairings.clear();
        self.starts.clear();
        self.starts.push(0);
        for (index, group) in web.groups.iter().enumerate() {
            let mut unit = Key::<N>::ZERO;
            for stub in &self.rims[part(&self.rim_starts, index)] {
                unit.put(self.places[stub.rule as usize], 1);
            }
            let sums = group.rules().iter().map(|&rule| web.rules[rule as usize].sums(group.room).into_inner());
            let (least, most) =
                sums.fold((0, group.room), |(least, most), (low, high)| (least.max(low), most.min(high)));
            if least > most {
                return Ok(Filled::Impossible);
            }
            for extra in least..most + 1 {
                self.keys.extend(unit.0.map(|word| word * u64::from(extra)));
                self.choices.push(Choice { group: index as u32, mines: group.least + extra });
            }
            self.starts.push(self.choices.len() as u32);
        }
        for (merge, &[a, b]) in plan.merges.iter().enumerate() {
            let test = Test::<N>::new(web, &self.shared[part(&self.shared_starts, merge)], &self.places);
            let (a, b) = (part(&self.starts, a as usize), part(&self.starts, b as usize));
            let (many, few) = if a.len() >= b.len() { (a, b) } else { (b, a) };
            let before = self.keys.len();
            if !self.join(many, few, &test, limit, meter)? {
                return Ok(Filled::TooCostly);
            }
            if self.keys.len() == before {
                return Ok(Filled::Impossible);
            }
            self.starts.push((self.keys.len() / N) as u32);
        }
        Ok(Filled::Done)
    }

    #[inline]
    fn key<const N: usize>(&self, state: usize) -> Key<N> {
        Key(self.keys.as_chunks().0[state])
    }

    /// Appends the states and pairings of one merge. Returns false once past `limit`.
    fn join<const N: usize>(
        &mut self,
        many: Range<usize>,
        few: Range<usize>,
        test: &Test<N>,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let first = self.keys.len() / N;
        let mut sorted = std::mem::take(&mut self.sorted);
        sorted.clear();
        if few.len() > FEW_STATES {
            meter.reserve(&mut sorted, few.len())?;
            meter.spend(50 * few.len())?;
            sorted.extend(few.start as u32..few.end as u32);
            sorted.sort_unstable_by_key(|&state| self.key(state as usize).and(test.completed).0);
        }
        self.reindex::<N>(first, 4 * many.len(), meter)?;
        for left in many {
            let key = self.key::<N>(left);
            let matches = if sorted.is_empty() {
                few.clone()
            } else {
                let wanted = test.complement(key).0;
                let completed = |&state: &u32| self.key(state as usize).and(test.completed).0;
                let start = sorted.partition_point(|state| completed(state) < wanted);
                start..start + sorted[start..].iter().take_while(|state| completed(state) == wanted).count()
            };
            if self.pairings.len() + matches.len() > limit {
                return Ok(false);
            }
            meter.spend(20 * matches.len())?;
            meter.reserve(&mut self.pairings, matches.len())?;
            meter.reserve(&mut self.keys, N * matches.len())?;
            let most_states = self.keys.len() / N - first + matches.len();
            if 2 * most_states > self.index.len() {
                self.reindex::<N>(first, 4 * most_states, meter)?;
            }
            for place in matches {
                let right = sorted.get(place).map_or(place, |&state| state as usize);
                if let Some(merged) = test.merge(key, self.key(right)) {
                    let merged = self.intern(merged);
                    self.pairings.push(Pairing { left: left as u32, right: right as u32, merged });
                }
            }
        }
        self.sorted = sorted;
        Ok(true)
    }

    /// Makes `index` a hash table of at least `size` entries, holding the states from `first` on.
    #[inline]
    fn reindex<const N: usize>(&mut self, first: usize, size: usize, meter: &mut Meter) -> Result<()> {
        let size = size.max(32).next_power_of_two();
        self.index.clear();
        meter.reserve(&mut self.index, size)?;
        self.index.resize(size, 0);
        for state in first..self.keys.len() / N {
            let entry = self.find(self.key::<N>(state));
            self.index[entry] = state as u32;
        }
        Ok(())
    }

    /// The entry of `index` that holds `key`, or the empty one where it belongs. State 0 belongs
    /// to a single group, so 0 can mean empty.
    #[inline]
    fn find<const N: usize>(&self, key: Key<N>) -> usize {
        let mut entry = (key.hash() >> (64 - self.index.len().trailing_zeros())) as usize;
        while self.index[entry] != 0 && self.key(self.index[entry] as usize) != key {
            entry = (entry + 1) & (self.index.len() - 1);
        }
        entry
    }

    #[inline]
    fn intern<const N: usize>(&mut self, key: Key<N>) -> u32 {
        let entry = self.find(key);
        if self.index[entry] == 0 {
            self.index[entry] = (self.keys.len() / N) as u32;
            self.keys.extend(key.0);
        }
        self.index[entry]
    }
}
