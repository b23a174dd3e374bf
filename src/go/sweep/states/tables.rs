//! What capping and reversing do to the ranks of a word's partitions.
//!
//! A table is built by changing each partition and looking up the result's rank, in time linear in its size.

use rustc_hash::FxHashMap;

use super::partition::{Partition, PartitionCounts, PartitionTree};
use super::word::Word;
use crate::Result;
use crate::go::interner::Interner;
use crate::go::workers::{map_in_parallel, threads_for};
use crate::runtime::Job;

/// The cost of one table entry, in steps of one value.
const WORK_PER_ENTRY: u64 = 50;

/// A map from the partitions of one word to those of another.
#[derive(Default)]
pub struct Table {
    /// For each target, one source. For a cap this is the target with a cup put back, so it also serves to insert one.
    /// When the cap deletes a node, it is the source in which a marked group ends, and it counts negatively.
    pub first: Box<[u32]>,
    /// The other sources, as `[source, target]`.
    pub rest: Box<[[u32; 2]]>,
}

pub type TableId = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change {
    Cap { position: u32 },
    Reverse,
}

/// Collects the tables that a sweep will use, so that all can be built at once.
#[derive(Default)]
pub struct TableOrders {
    pub counts: PartitionCounts,
    pub tree: PartitionTree,
    orders: Interner<(Word, Change)>,
}

impl TableOrders {
    pub fn cap(&mut self, word: Word, position: u32) -> TableId {
        self.orders.id((word.normalised(), Change::Cap { position })) as TableId
    }

    pub fn reversal(&mut self, word: Word) -> TableId {
        self.orders.id((word.normalised(), Change::Reverse)) as TableId
    }

    /// The tables, by id.
    pub fn build(&mut self, job: &Job, threads: usize) -> Result<Vec<Table>> {
        // Tables are built by target word, so that each word's index of ranks is made once and stays in the cache.
        let mut words = Interner::default();
        // For each target word, its tables and their source words.
        let mut by_target: FxHashMap<usize, Vec<(usize, usize)>> = FxHashMap::default();
        let mut entries = 0;
        for (id, &(word, change)) in self.orders.iter().enumerate() {
            let target = match change {
                Change::Cap { position } => word.remove(position / 2),
                Change::Reverse => word.reversed(),
            };
            by_target.entry(words.id(target.normalised())).or_default().push((id, words.id(word)));
            entries += self.counts.of(word);
        }
        let threads = threads.min(threads_for(job, entries * WORK_PER_ENTRY));
        let roots: Vec<_> = words.iter().map(|word| self.tree.add(*word)).collect();
        let lists = map_in_parallel(job, threads, words.len(), |word| self.tree.list(roots[word]))?;
        let built = map_in_parallel(job, threads, words.len(), |target| {
            let Some(orders) = by_target.get(&target) else { return Vec::new() };
            let ranks = lists[target].iter().copied().zip(0..).collect();
            orders.iter().map(|&(id, source)| (id, table(self.orders[id], &lists[source], &ranks))).collect()
        })?;
        let mut tables: Vec<_> = self.orders.iter().map(|_| Table::default()).collect();
        for (id, table) in built.into_iter().flatten() {
            tables[id] = table;
        }
        Ok(tables)
    }
}

fn table((word, change): (Word, Change), sources: &[Partition], ranks: &FxHashMap<Partition, u32>) -> Table {
    let mut first = vec![0; ranks.len()];
    let mut rest = Vec::with_capacity(sources.len() - ranks.len());
    for (partition, source) in sources.iter().zip(0..) {
        let (target, is_first) = match change {
            Change::Cap { position } => (partition.capped(position), partition.has_cup(position)),
            Change::Reverse => (partition.reversed(word.len()), true),
        };
        let target = ranks[&target];
        if is_first { first[target as usize] = source } else { rest.push([source, target]) }
    }
    Table { first: first.into(), rest: rest.into() }
}
