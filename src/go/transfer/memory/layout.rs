//! Where each border state is in a plane of an array. Checkpoints store planes in this order.
//!
//! A *tile* holds the states of one left and one right bundle of patterns. In a pass the *active* half of the border
//! moves, and the *passive* half stays. The pass reads a tile as `[active pattern][partition][passive pattern]`, so
//! that passive patterns are SIMD lanes. It writes the tile back transposed, since the halves then exchange their
//! roles.
//!
//! In a cluster a rank holds the tiles whose passive bundle it owns. After a pass, a tile must therefore go to the
//! owner of its other bundle. Each rank has one *area* of the plane for each rank, its *peer*, and every two ranks
//! exchange their areas for each other in place.
//!
//! A join with the component's own rotation reads only one of each tile and the tile that half a turn makes of it.
//! That one is called *primary*. Primary tiles come last in an area, so that they can be exchanged alone.

use std::cmp::Ordering;
use std::ops::Range;

use crate::go::modular::PrimeSize;
use crate::go::transfer::states::{ColourWord, HalfRow, LEFT, PartitionCounts, kinked_word};

/// The tiles that one rank holds for a border with two given half rows, while one of them is active.
pub struct Layout {
    /// For each passive bundle, the index of its first tile in `tiles`. It is out of bounds for another rank's bundle.
    first_tiles: Vec<usize>,
    /// By passive bundle, active bundle and polarity.
    tiles: Vec<TileExtent>,
    polarities: usize,
    /// By peer.
    areas: Vec<Area>,
    /// The parts of an area start at multiples of this, because ranks exchange whole words.
    residues_per_word: usize,
    len: usize,
}

/// The part of a plane that a tile takes.
#[derive(Clone, Copy, Default)]
pub struct TileExtent {
    pub start: usize,
    pub len: usize,
}

/// The part of a plane that holds the tiles which are exchanged with one peer.
#[derive(Clone, Copy)]
struct Area {
    start: usize,
    first_primary: usize,
    end: usize,
}

/// A tile that has no extent yet.
struct UnplacedTile {
    /// The left and the right one.
    bundles: [usize; 2],
    polarity: usize,
    is_primary: bool,
    len: usize,
}

/// Compares the tile of a `left` and a `right` bundle, whose colour `word` is read from the left, with the tile that
/// half a turn makes of it. A tile is primary unless it is the lesser.
pub fn compare_with_rotation(word: ColourWord, [left, right]: [usize; 2]) -> Ordering {
    (word.normalised(), left).cmp(&(word.reversed().normalised(), right))
}

impl Layout {
    /// The layout on `rank`, which is one of `ranks`, for the left and the right of `halves` while one side is
    /// `active`.
    pub fn new(
        halves: [&HalfRow; 2],
        active: usize,
        [rank, ranks]: [usize; 2],
        size: PrimeSize,
        counts: &mut PartitionCounts,
    ) -> Self {
        let (polarities, passive) = (halves[0].polarities, 1 - active);
        let (mut first_tiles, mut tiles) = (vec![usize::MAX / 2; halves[passive].bundles.len()], 0);
        for bundle in halves[passive].bundles_of(rank) {
            first_tiles[bundle] = tiles;
            tiles += halves[active].bundles.len() * polarities;
        }
        let (tiles, residues_per_word) = (vec![TileExtent::default(); tiles], size.per_word());
        let mut layout = Self { first_tiles, tiles, polarities, areas: Vec::new(), residues_per_word, len: 0 };
        for peer in 0..ranks {
            layout.add_area(halves, passive, if passive == LEFT { [rank, peer] } else { [peer, rank] }, counts);
        }
        layout
    }

    /// Appends the tiles whose left and right bundles have these `owners`.
    fn add_area(&mut self, halves: [&HalfRow; 2], passive: usize, owners: [usize; 2], counts: &mut PartitionCounts) {
        let is_exchanged = owners[0] != owners[1];
        let [others_len, primary_len] = if is_exchanged { exchanged_lengths(halves, owners, counts) } else { [0, 0] };
        let (start, first_primary) =
            (self.len, self.len.strict_add(others_len).next_multiple_of(self.residues_per_word));
        let (mut next_other, mut next_primary) = (start, first_primary);
        for_each_tile(halves, owners, counts, |tile| {
            let next = if tile.is_primary && is_exchanged { &mut next_primary } else { &mut next_other };
            let index = self.tile_index(tile.bundles[passive], tile.bundles[1 - passive], tile.polarity);
            self.tiles[index] = TileExtent { start: *next, len: tile.len };
            *next = next.strict_add(tile.len);
        });
        self.len = next_other.max(first_primary.strict_add(primary_len)).next_multiple_of(self.residues_per_word);
        // Threads write tiles without locks. Each of the two runs of tiles is gapless, so no tiles overlap if this
        // holds.
        assert!(next_primary <= self.len && (next_other <= first_primary || next_primary == first_primary));
        self.areas.push(Area { start, first_primary, end: self.len });
    }

    /// The number of residues in one plane.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn tile_index(&self, passive: usize, active: usize, polarity: usize) -> usize {
        self.first_tiles[passive] + active * self.polarities + polarity
    }

    /// The tile of a `passive` and an `active` bundle. With `polarity` 1, one of them stands for its colour swap.
    #[inline(always)]
    pub fn tile(&self, passive: usize, active: usize, polarity: usize) -> TileExtent {
        self.tiles[self.tile_index(passive, active, polarity)]
    }

    pub fn tiles(&self) -> &[TileExtent] {
        &self.tiles
    }

    /// The words of a plane to exchange with `peer`.
    ///
    /// If only the primary tiles are exchanged, each arrives on the rank that still has its rotation.
    pub fn area(&self, peer: usize, only_primary: bool) -> Range<usize> {
        let Area { start, first_primary, end } = self.areas[peer];
        (if only_primary { first_primary } else { start }) / self.residues_per_word..end / self.residues_per_word
    }
}

/// The lengths of the two parts of an area that two ranks exchange: that of the other tiles, and that of the primary
/// ones. An area holds different tiles before and after an exchange, so each part has room for the longer of the two.
fn exchanged_lengths(halves: [&HalfRow; 2], [left, right]: [usize; 2], counts: &mut PartitionCounts) -> [usize; 2] {
    let [before, after] = [[left, right], [right, left]].map(|owners| {
        let mut lengths = [0; 2];
        for_each_tile(halves, owners, counts, |tile| lengths[usize::from(tile.is_primary)] += tile.len);
        lengths
    });
    [before[0].max(after[0]), before[1].max(after[1])]
}

/// Visits each tile whose left and right bundles have these `owners`.
fn for_each_tile(
    [left, right]: [&HalfRow; 2],
    owners: [usize; 2],
    counts: &mut PartitionCounts,
    mut visit: impl FnMut(UnplacedTile),
) {
    let right_bundles: Vec<_> = right.bundles_of(owners[1]).collect();
    for left_bundle in left.bundles_of(owners[0]) {
        for &right_bundle in &right_bundles {
            let bundles = [left_bundle, right_bundle];
            let lanes = left.lanes_of(left_bundle) * right.bundles[right_bundle].patterns.len();
            for polarity in 0..left.polarities {
                let word = kinked_word(left.class_of(left_bundle), right.class_of(right_bundle), polarity);
                let (is_primary, len) = (compare_with_rotation(word, bundles).is_ge(), lanes * counts.span_len(word));
                visit(UnplacedTile { bundles, polarity, is_primary, len });
            }
        }
    }
}
