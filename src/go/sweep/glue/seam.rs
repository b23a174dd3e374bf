//! The tiles that a gluing reads, sorted by word into tasks.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::ops::Range;

use itertools::iproduct;

use super::walk::{Walks, working_rows};
use crate::go::sweep::arithmetic::{BLOCK, WIDEST_ROW};
use crate::go::sweep::memory::{best_width, versus_rotation};
use crate::go::sweep::plan::{Gluing, Partner, Plan};
use crate::go::sweep::states::{Half, ReadingId, TableId, TableOrders, Word};

/// About how many states one task takes.
const STATES_PER_TASK: usize = 1 << 16;
/// A task takes at least so many borders, which repay the recording of its walk.
const BORDERS_PER_TASK: usize = 4 * WIDEST_ROW;

/// A tile, and how many borders each of its states stands for.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// The passive and the active one.
    pub bundles: [u32; 2],
    pub colouring: u8,
    pub weight: u8,
}

impl Tile {
    /// The passive and the active patterns.
    pub fn patterns(self, halves: [&Half; 2]) -> [Range<usize>; 2] {
        [0, 1].map(|role| halves[role].bundles[self.bundles[role] as usize].patterns.clone())
    }
}

/// Tiles with one word, which share a walk.
pub(super) struct Task {
    pub tiles: Range<usize>,
    pub states: usize,
    pub root: ReadingId,
    pub partitions: usize,
    /// The rows of both spans and of the walk.
    pub rows: usize,
    /// Where a rotated partner keeps each partition.
    pub reversal: Option<TableId>,
}

impl Task {
    /// The most patterns in one batch.
    pub fn capacity(&self, channels: usize) -> usize {
        best_width(2 * self.partitions * channels)
    }

    /// The values that both spans of one channel take in rows of `width` lanes.
    pub fn stride(&self, width: usize) -> usize {
        (2 * self.partitions * width).next_multiple_of(BLOCK)
    }

    /// The values that a batch takes, at most. Fewer channels can take more, because their rows are wider.
    pub fn scratch(&self, most_channels: usize) -> usize {
        let values = |channels| {
            let width = self.capacity(channels);
            channels * self.stride(width) + self.rows * width
        };
        (1..=most_channels).map(values).max().unwrap_or(0)
    }
}

/// This rank's part of a gluing.
#[derive(Default)]
pub(super) struct Seam {
    pub tiles: Vec<Tile>,
    pub tasks: Vec<Task>,
}

impl Seam {
    pub fn new(plan: &Plan, gluing: Gluing, walks: &mut Walks, orders: &mut TableOrders) -> Self {
        let (halves, mut seam) = (plan.halves_of(gluing.border), Self::default());
        // Long words have the longest walks, and go first.
        for (word, mut tiles) in tiles_by_word(gluing, halves, plan.cluster.rank()).into_iter().rev() {
            // Falling powers of two fill each batch exactly.
            tiles.sort_by_key(|tile| Reverse(tile.patterns(halves)[0].len()));
            let (root, partitions) = (walks.add(word, orders), orders.counts.of(word) as usize);
            let reversal = (gluing.partner == Partner::Rotated).then(|| orders.reversal(word.reversed()));
            let rows = 2 * partitions + working_rows(word.len(), partitions);
            let full = STATES_PER_TASK.max(BORDERS_PER_TASK * partitions);
            for tile in tiles {
                if seam.tasks.last().is_none_or(|task| task.root != root || task.states >= full) {
                    let tiles = seam.tiles.len()..seam.tiles.len();
                    seam.tasks.push(Task { tiles, states: 0, root, partitions, rows, reversal });
                }
                let (task, [passive, active]) =
                    (seam.tasks.last_mut().expect("a task with room"), tile.patterns(halves));
                task.states += passive.len() * active.len() * partitions;
                task.tiles.end += 1;
                seam.tiles.push(tile);
            }
        }
        seam
    }
}

/// The tiles of `rank` that have to be glued, by their normalised word.
fn tiles_by_word(gluing: Gluing, halves: [&Half; 2], rank: usize) -> BTreeMap<Word, Vec<Tile>> {
    let [passive, active] = halves;
    let mut by_word = BTreeMap::<_, Vec<_>>::new();
    for (first, second, colouring) in iproduct!(passive.bundles_of(rank), 0..active.bundles.len(), 0..active.colourings)
    {
        if let Some((word, tile)) = tile_to_glue(gluing, halves, [first, second], colouring) {
            by_word.entry(word.normalised()).or_default().push(tile);
        }
    }
    by_word
}

/// `None` if the bundles cannot meet, or if another tile stands for this one.
fn tile_to_glue(gluing: Gluing, halves: [&Half; 2], bundles: [usize; 2], colouring: usize) -> Option<(Word, Tile)> {
    let [passive, active] = [0, 1].map(|role| halves[role].class_of(bundles[role]));
    // With a blank half the second colouring is only the colour swap of the first.
    if colouring == 1 && (passive.is_blank || active.is_blank) {
        return None;
    }
    let word = passive.outline.joined(active.outline.coloured(colouring), gluing.border.is_kinked)?;
    let versus_image = match gluing.partner {
        Partner::Rotated => versus_rotation(word, bundles),
        _ if gluing.is_mirrored => word.normalised().cmp(&word.reversed().normalised()),
        _ => Ordering::Equal,
    };
    let images = match versus_image {
        Ordering::Less => return None,
        Ordering::Equal => 1,
        Ordering::Greater => 2,
    };
    let colourings = if passive.is_blank && active.is_blank { 1 } else { halves[0].colourings as u8 };
    let bundles = bundles.map(|bundle| bundle as u32);
    Some((word, Tile { bundles, colouring: colouring as u8, weight: colourings * images }))
}
