//! Where each border state lives in an array.
//!
//! A tile holds the states of one left and one right bundle. It belongs to one batch in every pass, which reads it
//! as `[active pattern][partition][passive pattern]` and writes it back transposed, ready for the other side's pass.

use super::half::{Class, Half};
use super::partition::PartitionCounts;
use super::route::LEFT;
use super::word::Word;

/// The tiles of the arrays with two given halves.
pub(super) struct Layout {
    /// By passive bundle, active bundle and the active half's colouring.
    offsets: Vec<usize>,
    tiles_per_bundle: usize,
    colourings: usize,
    /// The values in one plane.
    pub len: usize,
}

/// The word that sizes a tile. A straight border has no more partitions, and uses the start of the same tile.
pub(super) fn kinked_word(first: &Class, second: &Class, colouring: usize) -> Word {
    first.outline.word.reversed().then(second.outline.coloured(colouring).word)
}

impl Layout {
    /// The layout as a pass of the `active` side sees it. Both sides' views describe the same memory.
    pub fn new([left, right]: [&Half; 2], active: usize, counts: &mut PartitionCounts) -> Self {
        let colourings = left.colourings;
        let tiles_per_bundle = [left, right][active].bundles.len() * colourings;
        let mut offsets = vec![0; left.bundles.len() * right.bundles.len() * colourings];
        let mut len = 0;
        for (l, left_bundle) in left.bundles.iter().enumerate() {
            for (r, right_bundle) in right.bundles.iter().enumerate() {
                let (passive, active) = if active == LEFT { (r, l) } else { (l, r) };
                for colouring in 0..colourings {
                    offsets[passive * tiles_per_bundle + active * colourings + colouring] = len;
                    let partitions = counts.of(kinked_word(left.class_of(l), right.class_of(r), colouring));
                    len += left_bundle.patterns.len() * right_bundle.patterns.len() * partitions as usize;
                }
            }
        }
        Self { offsets, tiles_per_bundle, colourings, len }
    }

    #[inline(always)]
    pub fn offset(&self, passive: usize, active: usize, colouring: usize) -> usize {
        self.offsets[passive * self.tiles_per_bundle + active * self.colourings + colouring]
    }
}
