//! Caps and reversals as maps between the indexes of partitions.
//!
//! A map is built by changing each partition of a colour word and looking up the index of the result. That takes time
//! linear in the map's size, once. The kernels then apply it to whole spans of values without looking at a partition.

use rustc_hash::FxHashMap;

use super::colour_word::ColourWord;
use super::partition::{Partition, PartitionCounts};
use super::trie::PartitionTrie;
use crate::Result;
use crate::go::FxIndexSet;
use crate::go::problem::threads_for;
use crate::runtime::Job;

const WORK_PER_ENTRY: u64 = 50;

/// A map from the partitions of one word, the *sources*, onto those of another, the *targets*.
///
/// Each target has one *main* source. For a cap it is the target with a cup put back, so the map also serves for that
/// cup. If the cap deletes a node, it is the source in which that node is a whole marked group, which gives the factor
/// -1 as it leaves the border.
///
/// Every index in a map is below [`sources`](Self::sources) or [`targets`](Self::targets), which the kernels rely on.
#[derive(Default)]
pub struct PartitionMap {
    /// The three [lists](Self::lists), one after the other.
    indexes: Box<[u32]>,
    pairs_end: usize,
    singles_end: usize,
}

impl PartitionMap {
    fn new(bracket: u32, sources: &[Partition], targets: &FxHashMap<Partition, u32>) -> Self {
        const NONE: u32 = u32::MAX;
        let (mut by_target, mut further) = (vec![[NONE; 2]; targets.len()], Vec::new());
        for (partition, source) in sources.iter().zip(0..) {
            let target = targets[&partition.capped(bracket)];
            match &mut by_target[target as usize] {
                [main, _] if partition.has_cup(bracket) => *main = source,
                [_, second @ NONE] => *second = source,
                _ => further.push([target, source]),
            }
        }
        let mut indexes = Vec::with_capacity(targets.len() + sources.len() + further.len());
        let with_targets = || by_target.iter().zip(0..);
        for (&[main, second], target) in with_targets().filter(|([_, second], _)| *second != NONE) {
            indexes.extend([target, main, second]);
        }
        let pairs_end = indexes.len();
        for (&[main, _], target) in with_targets().filter(|([_, second], _)| *second == NONE) {
            indexes.extend([target, main]);
        }
        let singles_end = indexes.len();
        indexes.extend(further.as_flattened());
        let map = Self { indexes: indexes.into(), pairs_end, singles_end };
        map.assert_in_bounds();
        map
    }

    fn assert_in_bounds(&self) {
        let [sources, targets] =
            [self.sources(), self.targets()].map(|len| u32::try_from(len).expect("32-bit indexes"));
        let fits = |entry: &[u32]| entry[0] < targets && entry[1..].iter().all(|source| *source < sources);
        let MapLists { pairs, singles, further_sources } = self.lists();
        assert!(pairs.iter().all(|entry| fits(entry)));
        assert!(singles.iter().chain(further_sources).all(|entry| fits(entry)));
    }

    #[inline(always)]
    pub fn lists(&self) -> MapLists<'_> {
        let (targets, further_sources) = self.indexes.split_at(self.singles_end);
        let (pairs, singles) = targets.split_at(self.pairs_end);
        MapLists {
            pairs: pairs.as_chunks().0,
            singles: singles.as_chunks().0,
            further_sources: further_sources.as_chunks().0,
        }
    }

    /// The number of sources.
    pub fn sources(&self) -> usize {
        self.targets() + self.lists().pairs.len() + self.lists().further_sources.len()
    }

    /// The number of targets.
    pub fn targets(&self) -> usize {
        self.lists().pairs.len() + self.lists().singles.len()
    }
}

/// The entries of a [`PartitionMap`]. Most targets have one or two sources, and a kernel then writes them only once.
pub struct MapLists<'a> {
    /// Each target that has several sources, with its main source and one more.
    pub pairs: &'a [[u32; 3]],
    /// Each other target, with its only source.
    pub singles: &'a [[u32; 2]],
    /// Each remaining source, after its target.
    pub further_sources: &'a [[u32; 2]],
}

/// All maps of a sweep, by their ids.
pub struct Maps {
    pub caps: Vec<PartitionMap>,
    /// For each partition of the reversed word, the index of the partition whose reversal it is.
    pub reversals: Vec<Box<[u32]>>,
}

/// An index in one of the lists of [`Maps`].
pub type MapId = u32;

/// Collects the maps that a sweep will use, so that all can be built at once.
#[derive(Default)]
pub struct MapRequests {
    pub counts: PartitionCounts,
    pub trie: PartitionTrie,
    /// The source word of each map, and the bracket of each cap.
    caps: FxIndexSet<(ColourWord, u32)>,
    reversals: FxIndexSet<ColourWord>,
}

/// The maps onto one word, each with its id and the index of its source word.
#[derive(Default)]
struct MapsOntoWord {
    caps: Vec<(usize, usize)>,
    reversal: Option<(usize, usize)>,
}

impl MapRequests {
    /// Asks for the map that caps the partitions of `word` at `bracket`.
    pub fn cap(&mut self, word: ColourWord, bracket: u32) -> MapId {
        self.caps.insert_full((word.normalised(), bracket)).0 as MapId
    }

    /// Asks for the map that reverses the partitions of `word`.
    pub fn reversal(&mut self, word: ColourWord) -> MapId {
        self.reversals.insert_full(word.normalised()).0 as MapId
    }

    /// Builds all maps that were asked for, on at most `threads` threads.
    pub fn build(&mut self, job: &Job, threads: usize) -> Result<Maps> {
        // The maps onto one word are built together, so that its hash table is made once and stays in the cache.
        let (mut words, mut by_target) = (FxIndexSet::default(), FxHashMap::<usize, MapsOntoWord>::default());
        let mut entries = 0;
        let mut indexes_of = |target: ColourWord, source: ColourWord| {
            entries += self.counts.of(source);
            [target.normalised(), source].map(|word| words.insert_full(word).0)
        };
        for (id, &(word, bracket)) in self.caps.iter().enumerate() {
            let [target, source] = indexes_of(word.remove(bracket / 2), word);
            by_target.entry(target).or_default().caps.push((id, source));
        }
        for (id, &word) in self.reversals.iter().enumerate() {
            let [target, source] = indexes_of(word.reversed(), word);
            by_target.entry(target).or_default().reversal = Some((id, source));
        }
        let threads = threads.min(threads_for(job, entries * WORK_PER_ENTRY));
        let roots: Vec<_> = words.iter().map(|word| self.trie.add(*word)).collect();
        let partitions = job.map_tasks(threads, roots.into_iter(), |root| Ok(self.trie.list(root)))?;
        let built = job.map_tasks(threads, by_target.into_iter(), |(target, wanted)| {
            let targets = partitions[target].iter().copied().zip(0..).collect();
            let cap =
                |(id, source): (usize, usize)| (id, PartitionMap::new(self.caps[id].1, &partitions[source], &targets));
            let reversal = |(id, source): (usize, usize)| (id, reversal(words[source], &partitions[source], &targets));
            Ok((wanted.caps.into_iter().map(cap).collect::<Vec<_>>(), wanted.reversal.map(reversal)))
        })?;
        let caps = self.caps.iter().map(|_| PartitionMap::default()).collect();
        let mut maps = Maps { caps, reversals: vec![Box::default(); self.reversals.len()] };
        for (caps, reversal) in built {
            caps.into_iter().for_each(|(id, map)| maps.caps[id] = map);
            reversal.into_iter().for_each(|(id, map)| maps.reversals[id] = map);
        }
        Ok(maps)
    }
}

/// For each of `targets`, the index of its reversal among the `sources`, which are the partitions of `word`.
fn reversal(word: ColourWord, sources: &[Partition], targets: &FxHashMap<Partition, u32>) -> Box<[u32]> {
    let mut by_target = vec![0; targets.len()];
    for (partition, source) in sources.iter().zip(0..) {
        by_target[targets[&partition.reversed(word.len())] as usize] = source;
    }
    by_target.into()
}
