//! Dividing a join into tasks: the tiles that it has to read, sorted by their colour word.
//!
//! Of several tiles that add the same to the total, by a symmetry of the component, only one is read.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::ops::Range;

use itertools::iproduct;

use super::traversal::{TrieCaps, packs_for_traversal};
use crate::go::transfer::arithmetic::{VECTOR_LANES, WIDEST_PACK};
use crate::go::transfer::memory::{best_pack_width, compare_with_rotation};
use crate::go::transfer::plan::{Join, OtherPart, SweepPlan};
use crate::go::transfer::states::{ColourWord, HalfRow, MapId, MapRequests, SubtrieId};

/// A task gets about this many states.
const STATES_PER_TASK: usize = 1 << 16;
/// It gets more if it needs them for this many patterns, which repay the recording of its traversal.
const PATTERNS_PER_TASK: usize = 4 * WIDEST_PACK;

/// A tile that a join reads.
#[derive(Clone, Copy)]
pub(super) struct JoinedTile {
    /// The passive and the active one.
    pub bundles: [u32; 2],
    pub polarity: u8,
    /// How many border patterns each pattern of the tile stands for: itself, its colour swap and their images.
    pub multiplicity: u8,
}

impl JoinedTile {
    /// The indexes of its passive and its active patterns, in those two `halves`.
    pub fn patterns(self, halves: [&HalfRow; 2]) -> [Range<usize>; 2] {
        [0, 1].map(|half| halves[half].bundles[self.bundles[half] as usize].patterns.clone())
    }
}

/// Tiles with one colour word, which therefore share a traversal.
pub(super) struct Task {
    /// Indexes in [`JoinTasks::tiles`].
    pub tiles: Range<usize>,
    pub states: usize,
    /// The trie of the word's partitions, and their number.
    pub root: SubtrieId,
    pub span_len: usize,
    /// The number of packs that the traversal may use.
    pub packs: usize,
    /// The lanes of one pattern.
    pub depth: usize,
    /// If the lower part is the upper one rotated, the map that tells where it keeps each partition.
    pub reversal: Option<MapId>,
}

impl Task {
    /// The most lanes to join at once, under so many `moduli`. Those of a deep plane count as one.
    pub fn most_lanes(&self, moduli: usize) -> usize {
        best_pack_width(2 * self.span_len * moduli).max(self.depth)
    }

    /// The residues of scratch memory that the two spans of one modulus take, in packs of `width` lanes.
    pub fn modulus_stride(&self, width: usize) -> usize {
        (2 * self.span_len * width).next_multiple_of(VECTOR_LANES)
    }

    /// The most residues of scratch memory that the task needs. Fewer moduli can need more, as their packs are wider.
    pub fn scratch_len(&self, most_moduli: usize) -> usize {
        let len = |moduli| {
            let width = self.most_lanes(moduli);
            moduli * self.modulus_stride(width) + self.packs * width
        };
        (1..=most_moduli).map(len).max().unwrap_or(0)
    }
}

/// One rank's part of a join.
#[derive(Default)]
pub(super) struct JoinTasks {
    pub tiles: Vec<JoinedTile>,
    pub tasks: Vec<Task>,
}

impl JoinTasks {
    pub fn new(plan: &SweepPlan, join: Join, rank: usize, caps: &mut TrieCaps, requests: &mut MapRequests) -> Self {
        let (halves, Self { mut tiles, mut tasks }) = (plan.halves_of(join.border), Self::default());
        // Long words go first, because they take longest.
        for (word, mut tiles_of_word) in tiles_by_word(join, halves, rank).into_iter().rev() {
            // Bundles have powers of two of patterns, so in falling order they fill the packs exactly.
            tiles_of_word.sort_by_key(|tile| Reverse(tile.patterns(halves)[0].len()));
            let (root, span_len) = (caps.add(word, requests), requests.counts.span_len(word));
            let reversal = (join.other_part == OtherPart::Rotated).then(|| requests.reversal(word.reversed()));
            let packs = packs_for_traversal(word, span_len);
            let enough_states = STATES_PER_TASK.max(PATTERNS_PER_TASK.saturating_mul(span_len));
            for tile in tiles_of_word {
                if tasks.last().is_none_or(|task| task.root != root || task.states >= enough_states) {
                    tasks.push(Task {
                        tiles: tiles.len()..tiles.len(),
                        states: 0,
                        root,
                        span_len,
                        packs,
                        depth: plan.depth,
                        reversal,
                    });
                }
                let (task, [passive, active]) = (tasks.last_mut().expect("a task with room"), tile.patterns(halves));
                task.states += passive.len() * active.len() * span_len;
                task.tiles.end += 1;
                tiles.push(tile);
            }
        }
        Self { tiles, tasks }
    }
}

/// The tiles that `rank` has to read, by their normalised word.
fn tiles_by_word(join: Join, halves: [&HalfRow; 2], rank: usize) -> BTreeMap<ColourWord, Vec<JoinedTile>> {
    let mut by_word = BTreeMap::<_, Vec<_>>::new();
    for (passive, active, polarity) in
        iproduct!(halves[0].bundles_of(rank), 0..halves[1].bundles.len(), 0..halves[1].polarities)
    {
        if let Some((word, tile)) = tile_to_read(join, halves, [passive, active], polarity) {
            by_word.entry(word.normalised()).or_default().push(tile);
        }
    }
    by_word
}

/// The tile of two bundles with its word. `None` if they cannot stand side by side, or if another tile stands for it.
fn tile_to_read(
    join: Join,
    halves: [&HalfRow; 2],
    bundles: [usize; 2],
    polarity: usize,
) -> Option<(ColourWord, JoinedTile)> {
    let [passive, active] = [0, 1].map(|half| halves[half].class_of(bundles[half]));
    // If one half has no stone, polarity 1 gives only the colour swap of polarity 0.
    if polarity == 1 && (passive.is_own_swap || active.is_own_swap) {
        return None;
    }
    let word = passive.signature.border_word(active.signature.with_polarity(polarity), join.border.is_kinked)?;
    let compared_with_image = match join.other_part {
        OtherPart::Rotated => compare_with_rotation(word, bundles),
        _ if join.skips_mirror_images => word.normalised().cmp(&word.reversed().normalised()),
        _ => Ordering::Equal,
    };
    let images = match compared_with_image {
        Ordering::Less => return None,
        Ordering::Equal => 1,
        Ordering::Greater => 2,
    };
    let colour_swaps = if passive.is_own_swap && active.is_own_swap { 1 } else { halves[0].polarities as u8 };
    let bundles = bundles.map(|bundle| bundle as u32);
    Some((word, JoinedTile { bundles, polarity: polarity as u8, multiplicity: colour_swaps * images }))
}
