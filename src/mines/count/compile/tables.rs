//! Dynamic programming over a decomposition.
//!
//! A *state* of a cluster gives each constraint on its separator a partial sum, and a cluster's *table* lists the
//! states that it can be in. A *pairing* records that a state of each of two clusters merge into a state of their
//! union. A merge is a sorted join on the constraints that it completes, so its time is about proportional to its
//! pairings. A state is *useful* if it is part of a solution of the whole graph; the others are dead ends, and are
//! dropped.

use std::ops::Range;

use super::decomposition::Decomposition;
use super::key::{Key, MergeTest, NIBBLES_PER_WORD};
use super::separators::Separators;
use crate::Result;
use crate::mines::count::graph::{ConstraintGraph, ORDINARY_BOXES};
use crate::runtime::Meter;

/// Up to this many states on one side, trying every pair beats sorting.
const FEW_STATES: usize = 12;
/// The work of sorting, for each state.
const SORT_WORK: usize = 50;
/// The work of trying one pair of states.
const PAIR_WORK: usize = 20;
/// The index is at most half full.
const ENTRIES_PER_STATE: usize = 2;
const SMALLEST_INDEX: usize = 32;
/// An unused entry of the index. State 0 belongs to a single box, so it is never entered.
const VACANT: u32 = 0;

/// States `left` and `right` together give state `merged`.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub left: u32,
    pub right: u32,
    pub merged: u32,
}

/// The state of a single box.
#[derive(Clone, Copy)]
pub(super) struct BoxState {
    pub box_id: u32,
    pub mines: u8,
}

/// How an attempt to fill the tables ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum FillOutcome {
    Done,
    /// The constraints contradict each other.
    Impossible,
    /// The decomposition needs more work than was allowed.
    TooCostly,
}

/// The tables of one graph. The buffers are reused from graph to graph.
pub(super) struct Tables {
    /// The first states are those of single boxes.
    pub box_states: Vec<BoxState>,
    /// The pairings, in an order in which each state is made before it is used.
    pub pairings: Vec<Pairing>,
    /// Whether each state is useful.
    pub is_useful: Vec<bool>,
    /// Cluster `c` has the states from `starts[c]` to `starts[c + 1]`.
    starts: Vec<u32>,
    /// The key of each state, in `key_words` words.
    keys: Vec<u64>,
    key_words: usize,
    separators: Separators,
    /// A hash table of the states of the merge in hand.
    index: Vec<u32>,
    /// The states of the smaller side of that merge, sorted by their sums on the constraints that it completes.
    sorted: Vec<u32>,
}

impl Default for Tables {
    /// Empty tables with capacity for an ordinary component.
    fn default() -> Self {
        Self {
            box_states: Vec::with_capacity(3 * ORDINARY_BOXES),
            pairings: Vec::new(),
            is_useful: Vec::new(),
            starts: Vec::with_capacity(2 * ORDINARY_BOXES),
            keys: Vec::with_capacity(5 * ORDINARY_BOXES),
            key_words: 0,
            separators: Separators::default(),
            index: Vec::new(),
            sorted: Vec::new(),
        }
    }
}

impl Tables {
    #[inline]
    fn states(&self, cluster: usize) -> Range<usize> {
        self.starts[cluster] as usize..self.starts[cluster + 1] as usize
    }

    /// The states of the whole graph: one, or one for each sum of its probe.
    pub fn roots(&self) -> Range<usize> {
        self.states(self.starts.len() - 2)
    }

    /// The sum of the probe in one of the [`roots`](Self::roots).
    pub fn probe_sum(&self, root: usize) -> u8 {
        self.keys[root * self.key_words] as u8
    }

    /// The useful states of single boxes, with their indices, box by box and fewest mines first.
    pub fn useful_box_states(&self) -> impl Iterator<Item = (usize, BoxState)> {
        self.box_states.iter().copied().enumerate().filter(|&(state, _)| self.is_useful[state])
    }

    /// Fills the tables, unless that takes more than `limit` pairings.
    pub fn fill(
        &mut self,
        graph: &ConstraintGraph,
        decomposition: &Decomposition,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<FillOutcome> {
        let Some(nibbles) = self.separators.lay_out(graph, decomposition) else { return Ok(FillOutcome::TooCostly) };
        let outcome = match nibbles.div_ceil(NIBBLES_PER_WORD) {
            0 | 1 => self.fill_keys::<1>(graph, decomposition, limit, meter)?,
            2 => self.fill_keys::<2>(graph, decomposition, limit, meter)?,
            _ => self.fill_keys::<4>(graph, decomposition, limit, meter)?,
        };
        if outcome == FillOutcome::Done {
            self.drop_dead_ends(meter)?;
        }
        Ok(outcome)
    }

    /// Completes tables whose box states and pairings were made elsewhere. Their last state is the `root`.
    pub fn finish_at_root(&mut self, root: usize, meter: &mut Meter) -> Result<()> {
        self.starts.splice(.., [root as u32, root as u32 + 1]);
        // With keys of no words, every state's probe has this sum.
        self.keys.splice(.., [0]);
        self.key_words = 0;
        self.drop_dead_ends(meter)
    }

    /// Finds the useful states, and keeps only the pairings that make those.
    fn drop_dead_ends(&mut self, meter: &mut Meter) -> Result<()> {
        let roots = self.roots();
        meter.refill(&mut self.is_useful, roots.end, false)?;
        let is_useful = &mut self.is_useful[..];
        is_useful[roots].fill(true);
        // The kept pairings gather at the end, with no branch for the processor to guess.
        let pairings = &mut self.pairings[..];
        let mut first_kept = pairings.len();
        for index in (0..pairings.len()).rev() {
            let pairing = pairings[index];
            let is_used = is_useful[pairing.merged as usize];
            is_useful[pairing.left as usize] |= is_used;
            is_useful[pairing.right as usize] |= is_used;
            pairings[first_kept - 1] = pairing;
            first_kept -= usize::from(is_used);
        }
        self.pairings.drain(..first_kept);
        Ok(())
    }

    /// Starts the tables with the states of single boxes. Returns false if some box has none.
    fn list_box_states<const N: usize>(&mut self, graph: &ConstraintGraph) -> bool {
        self.key_words = N;
        self.keys.clear();
        self.box_states.clear();
        self.pairings.clear();
        self.starts.clear();
        self.starts.push(0);
        for (index, cell_box) in graph.boxes.iter().enumerate() {
            let (mut one_mine, mut least, mut most) = (Key::<N>::ZERO, 0, cell_box.room);
            for &index in cell_box.constraints() {
                let constraint = graph.constraints[index as usize];
                one_mine.put(self.separators.nibbles[index as usize], cell_box.shares(constraint).into());
                let sums = constraint.sums(cell_box.room);
                (least, most) = (least.max(*sums.start()), most.min(*sums.end()));
            }
            if least > most {
                return false;
            }
            for extra in least..most + 1 {
                self.keys.extend(one_mine.0.map(|word| word * u64::from(extra)));
                self.box_states.push(BoxState { box_id: index as u32, mines: cell_box.least + extra });
            }
            self.starts.push(self.box_states.len() as u32);
        }
        true
    }

    /// As [`fill`](Self::fill), with keys of `N` words.
    fn fill_keys<const N: usize>(
        &mut self,
        graph: &ConstraintGraph,
        decomposition: &Decomposition,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<FillOutcome> {
        if !self.list_box_states::<N>(graph) {
            return Ok(FillOutcome::Impossible);
        }
        for (merge, &[a, b]) in decomposition.merges.iter().enumerate() {
            let test = MergeTest::<N>::new(graph, &self.separators.shared[merge], &self.separators.nibbles);
            let (a, b) = (self.states(a as usize), self.states(b as usize));
            let (many, few) = if a.len() >= b.len() { (a, b) } else { (b, a) };
            let before = self.keys.len();
            if !self.join(many, few, &test, limit, meter)? {
                return Ok(FillOutcome::TooCostly);
            }
            if self.keys.len() == before {
                return Ok(FillOutcome::Impossible);
            }
            self.starts.push((self.keys.len() / N) as u32);
        }
        Ok(FillOutcome::Done)
    }

    #[inline]
    fn key<const N: usize>(&self, state: usize) -> Key<N> {
        Key(self.keys.as_chunks().0[state])
    }

    /// Appends the states and pairings of the merge of a cluster with `many` states and one with `few`. Returns false
    /// once there are more than `limit` pairings.
    fn join<const N: usize>(
        &mut self,
        many: Range<usize>,
        few: Range<usize>,
        test: &MergeTest<N>,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let first = self.keys.len() / N;
        self.sort_if_many(few.clone(), test, meter)?;
        self.reindex::<N>(first, many.len(), meter)?;
        for left in many {
            let key = self.key::<N>(left);
            let matches = if self.sorted.is_empty() { few.clone() } else { self.sorted_matches(key, test) };
            if self.pairings.len() + matches.len() > limit {
                return Ok(false);
            }
            meter.spend(PAIR_WORK * matches.len())?;
            meter.reserve(&mut self.pairings, matches.len())?;
            meter.reserve(&mut self.keys, N * matches.len())?;
            let most_states = self.keys.len() / N - first + matches.len();
            if ENTRIES_PER_STATE * most_states > self.index.len() {
                self.reindex::<N>(first, most_states, meter)?;
            }
            for position in matches {
                let right = self.sorted.get(position).map_or(position, |&state| state as usize);
                if let Some(merged) = test.merge(key, self.key(right)) {
                    let merged = self.intern(merged);
                    self.pairings.push(Pairing { left: left as u32, right: right as u32, merged });
                }
            }
        }
        Ok(true)
    }

    /// Puts `states` into `sorted`, or empties that if they are few.
    #[inline]
    fn sort_if_many<const N: usize>(
        &mut self,
        states: Range<usize>,
        test: &MergeTest<N>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.sorted.clear();
        if states.len() > FEW_STATES {
            meter.reserve(&mut self.sorted, states.len())?;
            meter.spend(SORT_WORK.saturating_mul(states.len()))?;
            self.sorted.extend(states.start as u32..states.end as u32);
            let keys = self.keys.as_chunks().0;
            self.sorted.sort_unstable_by_key(|&state| Key(keys[state as usize]).and(test.completed).0);
        }
        Ok(())
    }

    /// The part of `sorted` that completes the constraints of the merge together with `key`.
    #[inline]
    fn sorted_matches<const N: usize>(&self, key: Key<N>, test: &MergeTest<N>) -> Range<usize> {
        let wanted = test.complement(key).0;
        let completed = |&state: &u32| self.key(state as usize).and(test.completed).0;
        let start = self.sorted.partition_point(|state| completed(state) < wanted);
        start..start + self.sorted[start..].iter().take_while(|state| completed(state) == wanted).count()
    }

    /// Makes `index` a hash table with room for twice as many as `states` states, holding those from `first` on.
    #[inline]
    fn reindex<const N: usize>(&mut self, first: usize, states: usize, meter: &mut Meter) -> Result<()> {
        meter.refill(
            &mut self.index,
            (2 * ENTRIES_PER_STATE * states).max(SMALLEST_INDEX).next_power_of_two(),
            VACANT,
        )?;
        for state in first..self.keys.len() / N {
            let entry = self.find(self.key::<N>(state));
            self.index[entry] = state as u32;
        }
        Ok(())
    }

    /// The entry of `index` that holds `key`, or the vacant one where it belongs.
    #[inline]
    fn find<const N: usize>(&self, key: Key<N>) -> usize {
        let mut entry = (key.hash() >> (64 - self.index.len().trailing_zeros())) as usize;
        while self.index[entry] != VACANT && self.key(self.index[entry] as usize) != key {
            entry = (entry + 1) & (self.index.len() - 1);
        }
        entry
    }

    /// The state that has `key`, which is added if it is new.
    #[inline]
    fn intern<const N: usize>(&mut self, key: Key<N>) -> u32 {
        let entry = self.find(key);
        if self.index[entry] == VACANT {
            self.index[entry] = (self.keys.len() / N) as u32;
            self.keys.extend(key.0);
        }
        self.index[entry]
    }
}
