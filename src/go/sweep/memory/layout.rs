//! Where each border state lives in an array.
//!
//! A tile holds the states of one left and one right bundle. It belongs to one batch in every pass, which reads it
//! as `[active pattern][partition][passive pattern]` and writes it back transposed, ready for the other side's pass.
//!
//! In a cluster a rank holds the tiles of the passive bundles that it owns. After a pass the other side is passive, so
//! each rank trades a slot of tiles with every other rank, in place. Its tiles with itself stay where they are.

use std::cmp::Ordering;
use std::ops::Range;

use crate::Cluster;
use crate::go::sweep::states::{Half, LEFT, PartitionCounts, Word, kinked_word};

/// The tiles that one rank holds of the arrays with two given halves, while one side is active.
pub struct Layout {
    /// For each passive bundle of this rank, where its part of `offsets` starts.
    rows: Vec<usize>,
    /// By passive bundle, active bundle and the active half's colouring.
    offsets: Vec<usize>,
    colourings: usize,
    /// By rank.
    slots: Vec<Slot>,
    /// The values in one plane.
    pub len: usize,
}

/// The part of a plane that holds the tiles shared with one rank. Those that lead their rotations come last.
#[derive(Clone, Copy)]
struct Slot {
    start: usize,
    leading: usize,
    end: usize,
}

/// The states of one left and one right bundle, in one colouring.
struct TileShape {
    bundles: [usize; 2],
    colouring: usize,
    leads: bool,
    len: usize,
}

/// How a tile with `word`, read from the left, compares with the one that half a turn makes of it.
/// The two add the same to a rotated gluing, so only the greater, which leads, is glued.
pub fn versus_rotation(word: Word, [left, right]: [usize; 2]) -> Ordering {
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
            let owners = if passive == LEFT { [cluster.rank(), peer] } else { [peer, cluster.rank()] };
            layout.add_slot(halves, passive, owners, counts);
        }
        layout
    }

    /// Appends the tiles whose left and right bundles have these `owners`.
    fn add_slot(&mut self, halves: [&Half; 2], passive: usize, owners: [usize; 2], counts: &mut PartitionCounts) {
        let is_traded = owners[0] != owners[1];
        let [led, leading] = if is_traded { room_for_either_pass(halves, owners, counts) } else { [0, 0] };
        let start = self.len;
        let (mut next_led, mut next_leading) = (start, start + led);
        for_each_tile(halves, owners, counts, |tile| {
            let next = if tile.leads && is_traded { &mut next_leading } else { &mut next_led };
            let place = self.place(tile.bundles[passive], tile.bundles[1 - passive], tile.colouring);
            self.offsets[place] = *next;
            *next += tile.len;
        });
        self.len = next_led.max(start + led + leading);
        self.slots.push(Slot { start, leading: start + led, end: self.len });
    }

    #[inline(always)]
    fn place(&self, passive: usize, active: usize, colouring: usize) -> usize {
        self.rows[passive] + active * self.colourings + colouring
    }

    /// Where the tile of two bundles starts in a plane.
    #[inline(always)]
    pub fn offset(&self, passive: usize, active: usize, colouring: usize) -> usize {
        self.offsets[self.place(passive, active, colouring)]
    }

    /// What to trade with `peer`. Trading only the leading tiles brings each to the rank that has its rotation.
    pub fn slot(&self, peer: usize, only_leading: bool) -> Range<usize> {
        let Slot { start, leading, end } = self.slots[peer];
        if only_leading { leading..end } else { start..end }
    }
}

/// The values that a traded slot needs for its tiles that are led and for those that lead, before or after the trade.
fn room_for_either_pass(halves: [&Half; 2], [left, right]: [usize; 2], counts: &mut PartitionCounts) -> [usize; 2] {
    let [before, after] = [[left, right], [right, left]].map(|owners| {
        let mut lengths = [0; 2];
        for_each_tile(halves, owners, counts, |tile| lengths[usize::from(tile.leads)] += tile.len);
        lengths
    });
    [before[0].max(after[0]), before[1].max(after[1])]
}

/// Visits each tile whose left and right bundles have these `owners`.
fn for_each_tile(
    [left, right]: [&Half; 2],
    owners: [usize; 2],
    counts: &mut PartitionCounts,
    mut visit: impl FnMut(TileShape),
) {
    let right_bundles: Vec<_> = right.bundles_of(owners[1]).collect();
    for l in left.bundles_of(owners[0]) {
        for &r in &right_bundles {
            for colouring in 0..left.colourings {
                let word = kinked_word(left.class_of(l), right.class_of(r), colouring);
                let len = left.bundles[l].patterns.len() * right.bundles[r].patterns.len() * counts.of(word) as usize;
                visit(TileShape { bundles: [l, r], colouring, leads: versus_rotation(word, [l, r]).is_ge(), len });
            }
        }
    }
}
