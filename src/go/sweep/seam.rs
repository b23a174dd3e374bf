//! The tiles that a gluing reads, sorted by word into tasks.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::ops::Range;

use itertools::iproduct;

use super::extension::BLOCK;
use super::half::Half;
use super::lanes::WIDEST_ROW;
use super::layout::versus_rotation;
use super::partition::ReadingId;
use super::plan::Plan;
use super::route::{Gluing, Partner};
use super::scratch::best_width;
use super::tables::{TableId, TableOrders};
use super::walk::{Walks, working_rows};
use super::word::Word;

/// About how many states one task takes.
const STATES_PER_TASK: usize = 1 << 16;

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
            let (rows, full) = (
                2 * partitions + working_rows(word.len(), partitions),
                STATES_PER_TASK.max(4 * WIDEST_ROW * partitions),
            );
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

    /// The scratch memory that a thread needs, in values, for any number of channels up to `channels`.
    pub fn scratch(&self, channels: usize) -> usize {
        let values = |task: &Task, channels| {
            let width = task.capacity(channels);
            channels * task.stride(width) + task.rows * width
        };
        iproduct!(&self.tasks, 1..=channels).map(|(task, channels)| values(task, channels)).max().unwrap_or(0)
    }
}

fn tiles_by_word(gluing: Gluing, [passive, active]: [&Half; 2], rank: usize) -> BTreeMap<Word, Vec<Tile>> {
    let mut by_word = BTreeMap::<_, Vec<_>>::new();
    for (first, second, colouring) in iproduct!(passive.bundles_of(rank), 0..active.bundles.len(), 0..active.colourings)
    {
        let classes = [passive.class_of(first), active.class_of(second)];
        let word = classes[0].outline.joined(classes[1].outline.coloured(colouring), gluing.border.is_kinked);
        // With a blank half the second colouring is only the colour swap of the first.
        let Some(word) = word.filter(|_| colouring == 0 || classes.iter().all(|class| !class.is_blank)) else {
            continue;
        };
        let versus_image = match gluing.partner {
            Partner::Rotated => versus_rotation(word, [first, second]),
            _ if gluing.is_mirrored => word.normalised().cmp(&word.reversed().normalised()),
            _ => Ordering::Equal,
        };
        if versus_image.is_ge() {
            let colourings = if classes.iter().all(|class| class.is_blank) { 1 } else { active.colourings as u8 };
            let weight = colourings * if versus_image.is_gt() { 2 } else { 1 };
            let tile = Tile { bundles: [first as u32, second as u32], colouring: colouring as u8, weight };
            by_word.entry(word.normalised()).or_default().push(tile);
        }
    }
    by_word
}
