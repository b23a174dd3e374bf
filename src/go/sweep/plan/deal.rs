//! Sharing a half's bundles among the ranks of a cluster: lots of bundles go, heaviest first, to the lightest rank.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::iproduct;

use crate::go::sweep::states::{Class, Half, PartitionCounts, kinked_word};

/// The longest words by which a class is judged.
const SAMPLE_NODES: u32 = 7;
/// Enough lots for the ranks' loads to come out even.
const LOTS_PER_RANK: usize = 8;
/// Running a batch at all costs as much as this many more patterns in it.
const PATTERNS_PER_BATCH_COST: usize = 3;

/// Gives each bundle an owner, so that all ranks have about as much work.
/// A class stays together unless it is large, because its bundles share batches and tables.
pub(super) fn deal(half: &mut Half, ranks: usize, counts: &mut PartitionCounts) {
    let rows: Vec<_> = half.classes.iter().map(|class| states_per_pattern(half, class, counts)).collect();
    let states: usize = half.classes.iter().zip(&rows).map(|(class, rows)| class.size * rows).sum();
    let largest_lot = states / (ranks * LOTS_PER_RANK);
    let mut lots = Vec::new();
    for (class, rows) in half.bundles.chunk_by_mut(|a, b| a.class == b.class).zip(rows) {
        let states_per_bundle = (rows * class[0].patterns.len()).max(1);
        for lot in class.chunks_mut((largest_lot / states_per_bundle).max(1)) {
            let patterns: usize = lot.iter().map(|bundle| bundle.patterns.len()).sum();
            lots.push((rows * (patterns + PATTERNS_PER_BATCH_COST), lot));
        }
    }
    lots.sort_by_key(|(work, _)| Reverse(*work));
    let mut loads: BinaryHeap<_> = (0..ranks).map(|rank| Reverse((0, rank))).collect();
    for (work, lot) in lots {
        let mut lightest = loads.peek_mut().expect("at least one rank");
        let Reverse((load, rank)) = &mut *lightest;
        *load += work;
        lot.iter_mut().for_each(|bundle| bundle.owner = *rank);
    }
}

/// The other half differs from pass to pass, so this one's shorter words stand in for it.
fn states_per_pattern(half: &Half, class: &Class, counts: &mut PartitionCounts) -> usize {
    let others = half.classes.iter().filter(|other| other.outline.word.len() <= SAMPLE_NODES);
    iproduct!(others, 0..half.colourings)
        .map(|(other, colouring)| other.size * counts.of(kinked_word(class, other, colouring)) as usize)
        .sum()
}
