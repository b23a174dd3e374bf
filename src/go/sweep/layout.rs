//! Where each border state lives in an array.
//!
//! A tile holds the states of one left and one right bundle. It belongs to one batch in every pass, which reads it
//! as `[active pattern][partition][passive pattern]` and writes it back transposed, ready for the other side's pass.
//!
//! In a cluster a rank holds the tiles of the passive bundles that it owns. After a pass the other side is passive, so
//! each rank trades a slot of tiles with every other rank, in place. Its tiles with itself stay where they are.

use std::cmp::Ordering;
use std::ops::Range;

use super::half::{Half, kinked_word};
use super::partition::PartitionCounts;
use super::route::LEFT;
use super::word::Word;
use crate::Cluster;

/// The tiles that one rank holds of the arrays with two given halves, while one side is active.
pub(super) struct Layout {
    /// For each passive bundle of this rank, where its part of `offsets` starts.
    rows: Vec<usize>,
    /// By passive bundle, active bundle and the active half's colouring.
    offsets: Vec<usize>,
    colourings: usize,
    /// For each rank: where its slot starts, where the tiles that lead their rotations start, and where it ends.
    slots: Vec<[usize; 3]>,
    /// The values in one plane.
    pub len: usize,
}

/// How a tile with `word`, read from the left, compares with the one that half a turn makes of it.
/// The two add the same to a rotated gluing, so only the greater, which leads, is glued.
pub(super) fn versus_rotation(word: Word, [left, right]: [usize; 2]) -> Ordering {
    (word.normalised(), left).cmp(&(word.reversed().normalised(), right))
}

impl Layout {
    pub fn new(halves: [&Half; 2], active: usize, cluster: &Cluster, counts: &mut PartitionCounts) -> Self {
        let (colourings, passive) = (halves[0].colourings, 1 - active);
        let (tiles_per_row, mut rows, mut tiles) = (halves[active].bundles.len() * colourings, Vec::new(), 0);
        for bundle in &halves[passive].bundles {
            rows.push(tiles);
            tiles += if bundle.owner == cluster.rank() { tiles_per_row } else { 0 };
        }
        let mut layout = Self { rows, offsets: vec![0; tiles], colourings, slots: Vec::new(), len: 0 };
        for peer in 0..cluster.ranks() {
            let held = if passive == LEFT { [cluster.rank(), peer] } else { [peer, cluster.rank()] };
            let (start, mut lengths) = (layout.len, [[0; 2]; 2]);
            // A slot has room for the tiles of either pass.
            if peer != cluster.rank() {
                for (lengths, owners) in lengths.iter_mut().zip([held, [held[1], held[0]]]) {
                    for_each_tile(halves, owners, counts, |_, _, leads, len| lengths[usize::from(leads)] += len);
                }
            }
            let [led, leading] = [0, 1].map(|part| lengths[0][part].max(lengths[1][part]));
            let mut next = [start, start + led];
            for_each_tile(halves, held, counts, |bundles, colouring, leads, len| {
                let next = &mut next[usize::from(leads && peer != cluster.rank())];
                layout.offsets[layout.rows[bundles[passive]] + bundles[active] * colourings + colouring] = *next;
                *next += len;
            });
            layout.len = next[0].max(start + led + leading);
            layout.slots.push([start, start + led, layout.len]);
        }
        layout
    }

    #[inline(always)]
    pub fn offset(&self, passive: usize, active: usize, colouring: usize) -> usize {
        self.offsets[self.rows[passive] + active * self.colourings + colouring]
    }

    /// What to trade with `peer`. Trading only the leading tiles brings each to the rank that has its rotation.
    pub fn slot(&self, peer: usize, only_leading: bool) -> Range<usize> {
        self.slots[peer][usize::from(only_leading)]..self.slots[peer][2]
    }
}

/// Gives `visit` the bundles, the colouring, the lead and the length of each tile whose bundles have these `owners`.
fn for_each_tile(
    [left, right]: [&Half; 2],
    owners: [usize; 2],
    counts: &mut PartitionCounts,
    mut visit: impl FnMut([usize; 2], usize, bool, usize),
) {
    let right_bundles: Vec<_> = right.bundles_of(owners[1]).collect();
    for l in left.bundles_of(owners[0]) {
        for &r in &right_bundles {
            for colouring in 0..left.colourings {
                let word = kinked_word(left.class_of(l), right.class_of(r), colouring);
                let len = left.bundles[l].patterns.len() * right.bundles[r].patterns.len() * counts.of(word) as usize;
                visit([l, r], colouring, versus_rotation(word, [l, r]).is_ge(), len);
            }
        }
    }
}
