//! Joining the two parts of a board along their common border.

use std::collections::BTreeMap;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use itertools::iproduct;

use super::array::{Array, Channel, prefetch};
use super::extension::{BLOCK, Extension};
use super::half::Half;
use super::lanes::{WIDEST_ROW, row_width, run_on_rows, with_lanes};
use super::layout::Layout;
use super::partition::ReadingId;
use super::prepared::Sweep;
use super::route::{Gluing, Partner};
use super::rows::LaneConstants;
use super::scratch::best_width;
use super::tables::{TableId, TableOrders};
use super::tally::Tally;
use super::walk::{Move, Replay, Walks, working_rows};
use super::workers::share_out;
use crate::Result;

/// About how many states one task takes.
const STATES_PER_TASK: usize = 1 << 16;

/// How long before its turn a tile is asked for.
const TILES_AHEAD: usize = 2;

/// A tile, and how many borders each of its states stands for.
#[derive(Clone, Copy)]
struct Tile {
    passive: u32,
    active: u32,
    colouring: u8,
    weight: u8,
}

/// Tiles with one word, which share a walk.
struct Task {
    tiles: Range<usize>,
    states: usize,
    root: ReadingId,
    nodes: u32,
    partitions: usize,
    /// Where a rotated partner keeps each partition.
    reversal: Option<TableId>,
}

/// The tiles that a gluing reads, in tasks.
pub(super) struct GluePlan {
    tiles: Vec<Tile>,
    tasks: Vec<Task>,
}

impl GluePlan {
    pub fn new(gluing: Gluing, halves: &[Half], walks: &mut Walks, orders: &mut TableOrders) -> Self {
        let (passive, active) = (&halves[gluing.border.passive_half()], &halves[gluing.border.active_half()]);
        let mut by_word = BTreeMap::<_, Vec<Tile>>::new();
        for (first, second, colouring) in iproduct!(&passive.classes, &active.classes, 0..active.colourings) {
            let Some(word) = first.outline.joined(second.outline.coloured(colouring), gluing.border.is_kinked) else {
                continue;
            };
            let (word, mirrored) = (word.normalised(), word.reversed().normalised());
            if (colouring == 1 && (first.is_blank || second.is_blank)) || (gluing.is_mirrored && word > mirrored) {
                continue;
            }
            let colourings = if first.is_blank && second.is_blank { 1 } else { active.colourings as u8 };
            let weight = colourings * if gluing.is_mirrored && word != mirrored { 2 } else { 1 };
            let tile = |(passive, active)| Tile {
                passive: passive as u32,
                active: active as u32,
                colouring: colouring as u8,
                weight,
            };
            by_word.entry(word).or_default().extend(iproduct!(first.bundles.clone(), second.bundles.clone()).map(tile));
        }
        let mut plan = Self { tiles: Vec::new(), tasks: Vec::new() };
        // Long words have the longest walks, and go first.
        for (word, mut tiles) in by_word.into_iter().rev() {
            // Falling powers of two fill each batch exactly.
            tiles.sort_by_key(|tile| std::cmp::Reverse(passive.bundles[tile.passive as usize].patterns.len()));
            let (root, partitions) = (walks.add(word, orders), orders.counts.of(word) as usize);
            let reversal = (gluing.partner == Partner::Rotated).then(|| orders.reversal(word.reversed()));
            let full = STATES_PER_TASK.max(4 * WIDEST_ROW * partitions);
            for tile in tiles {
                if plan.tasks.last().is_none_or(|task| task.root != root || task.states >= full) {
                    let tiles = plan.tiles.len()..plan.tiles.len();
                    plan.tasks.push(Task { tiles, states: 0, root, nodes: word.len(), partitions, reversal });
                }
                let task = plan.tasks.last_mut().expect("a task with room");
                let patterns = [(passive, tile.passive), (active, tile.active)]
                    .map(|(half, at)| half.bundles[at as usize].patterns.len());
                task.states += patterns[0] * patterns[1] * partitions;
                task.tiles.end += 1;
                plan.tiles.push(tile);
            }
        }
        plan
    }

    /// The scratch memory that a thread needs, in values.
    pub fn scratch(&self, channels: usize) -> usize {
        let values = |task: &Task| {
            let width = task.capacity(channels);
            channels * (2 * task.partitions * width).next_multiple_of(BLOCK)
                + working_rows(task.nodes, task.partitions) * width
        };
        self.tasks.iter().map(values).max().unwrap_or(0)
    }
}

impl Task {
    /// The most patterns in one batch.
    fn capacity(&self, channels: usize) -> usize {
        best_width(2 * self.partitions * channels)
    }
}

/// Patterns of the border that share their active half, as neighbouring lanes.
pub(super) struct Piece {
    /// Where the first lane's span starts, and how far apart its values are. The next lane's follows at once.
    offset: usize,
    stride: usize,
    /// The same in a rotated partner, whose lanes are a whole span apart.
    rotated_offset: usize,
    rotated_stride: usize,
    pub passive_patterns: Range<usize>,
    pub active_pattern: usize,
    pub colouring: usize,
    pub weight: u32,
}

/// The arrays to be glued.
pub(super) struct Parts<'a> {
    pub upper: &'a Array,
    /// `None` if the lower part has the same values in the same places.
    pub lower: Option<&'a Array>,
    /// Leads from the planes that both have to the other channels.
    pub extension: Option<&'a Extension>,
}

impl Sweep<'_> {
    /// Runs gluing `index`, as `work` units of progress, and returns each channel's totals.
    pub(super) fn glue(&self, index: usize, parts: &Parts, channels: &[Channel], work: u64) -> Result<Vec<Vec<u32>>> {
        let (gluing, plan) = (self.plan.route.gluings[index], &self.gluings[index]);
        let halves = [gluing.border.passive_half(), gluing.border.active_half()].map(|half| &self.plan.halves[half]);
        let layout = self.layout(gluing.border.halves, gluing.border.active);
        let work_per_state = work as f64 / plan.tasks.iter().map(|task| task.states).sum::<usize>() as f64;

        let start = |thread| Ok((thread, Tally::new(self.plan.question, halves, channels.len())));
        let run = |(thread, tally): &mut (usize, Tally), task: usize| {
            let (task, mut scratch) = (&plan.tasks[task], self.scratch.of(*thread));
            let mut moves = Vec::new();
            self.walks.record(&self.tree, &self.tables, task.root, [0, 2 * task.partitions as u32], &mut moves);
            let (capacity, mut pieces, mut lanes) = (task.capacity(channels.len()), Vec::new(), 0);
            let tiles = &plan.tiles[task.tiles.clone()];
            for (index, tile) in tiles.iter().enumerate() {
                tiles.get(index + TILES_AHEAD).inspect(|tile| tile.prefetch(task, halves, layout, parts));
                for piece in tile.pieces(task, halves, layout, capacity) {
                    if lanes == capacity {
                        self.glue_batch(task, &moves, &pieces, parts, channels, &mut scratch, tally);
                        self.job.check()?;
                        pieces.clear();
                        lanes = 0;
                    }
                    lanes += piece.passive_patterns.len();
                    pieces.push(piece);
                }
            }
            self.glue_batch(task, &moves, &pieces, parts, channels, &mut scratch, tally);
            self.job.advance((task.states as f64 * work_per_state) as u64)?;
            Ok(())
        };
        let tallies = share_out(self.job, self.threads(work), plan.tasks.len(), start, run)?;
        Ok(Tally::totals(tallies.iter().map(|(_, tally)| tally), gluing.border, halves, channels))
    }

    #[allow(clippy::too_many_arguments)]
    fn glue_batch(
        &self,
        task: &Task,
        moves: &[Move],
        pieces: &[Piece],
        parts: &Parts,
        channels: &[Channel],
        scratch: &mut [u32],
        tally: &mut Tally,
    ) {
        let width = row_width(pieces.iter().map(|piece| piece.passive_patterns.len()).sum());
        let span = task.partitions * width;
        let stride = (2 * span).next_multiple_of(BLOCK);
        let used = (span * (1 + usize::from(parts.lower.is_some()))).next_multiple_of(BLOCK);
        let mut planes: Vec<_> =
            scratch.chunks_mut(stride).take(channels.len()).map(|plane| &mut plane[..used]).collect();
        for (index, plane) in planes.iter_mut().enumerate().take(parts.upper.planes) {
            let (upper, lower) = plane.split_at_mut(span);
            gather(self.level, parts.upper.plane(index), pieces, None, upper, width);
            if let Some(array) = parts.lower {
                let ranks = task.reversal.map(|table| &*self.tables[table as usize].first);
                gather(self.level, array.plane(index), pieces, ranks, &mut lower[..span], width);
            }
        }
        parts.extension.inspect(|extension| extension.apply(self.level, &mut planes));

        let (rows, mut totals) = (2 * task.partitions + working_rows(task.nodes, task.partitions), [0; WIDEST_ROW]);
        let partner = if parts.lower.is_some() { task.partitions } else { 0 };
        // A walk works in the rows after its own plane, so the last plane goes first.
        for (index, channel) in channels.iter().enumerate().rev() {
            let constants = LaneConstants::new(*channel);
            let scratch = &mut scratch[index * stride..];
            let replay = Replay {
                moves,
                tables: &self.tables,
                constants: &constants,
                scratch,
                rows,
                partner,
                totals: &mut totals,
            };
            run_on_rows(self.level, width, replay);
            tally.add(index, channel.prime, pieces, &totals);
        }
    }
}

impl Tile {
    /// The tile's patterns, and where it and its rotated partner start.
    fn place(self, task: &Task, halves: [&Half; 2], layout: &Layout) -> ([Range<usize>; 2], [usize; 2]) {
        let (passive, active, colouring) = (self.passive as usize, self.active as usize, self.colouring as usize);
        let offset = layout.offset(passive, active, colouring);
        let partner = task.reversal.map_or(offset, |_| layout.offset(active, passive, colouring));
        ([halves[0].bundles[passive].patterns.clone(), halves[1].bundles[active].patterns.clone()], [offset, partner])
    }

    fn prefetch(self, task: &Task, halves: [&Half; 2], layout: &Layout, parts: &Parts) {
        let ([columns, rows], offsets) = self.place(task, halves, layout);
        for (array, offset) in std::iter::once(parts.upper).chain(parts.lower).zip(offsets) {
            let len = columns.len() * rows.len() * task.partitions;
            (0..array.planes).for_each(|plane| prefetch(&array.plane(plane)[offset..][..len]));
        }
    }

    /// The tile in pieces of at most `capacity` lanes.
    fn pieces(self, task: &Task, halves: [&Half; 2], layout: &Layout, capacity: usize) -> impl Iterator<Item = Piece> {
        let ([columns, rows], [offset, partner]) = self.place(task, halves, layout);
        let (lanes, partitions) = (columns.len().min(capacity), task.partitions);
        iproduct!(0..rows.len(), (0..columns.len()).step_by(lanes)).map(move |(row, column)| Piece {
            offset: offset + row * partitions * columns.len() + column,
            stride: columns.len(),
            rotated_offset: partner + column * partitions * rows.len() + row,
            rotated_stride: rows.len(),
            passive_patterns: columns.start + column..columns.start + column + lanes,
            active_pattern: rows.start + row,
            colouring: self.colouring.into(),
            weight: self.weight.into(),
        })
    }
}

/// Copies the pieces' spans from `plane` to `rows` of `width` lanes. A rotated partner comes with its `ranks`.
fn gather(level: Level, plane: &[u32], pieces: &[Piece], ranks: Option<&[u32]>, rows: &mut [u32], width: usize) {
    dispatch!(level, _simd => {
        let mut first_lane = 0;
        for piece in pieces {
            let rows = &mut rows[first_lane..];
            with_lanes!(piece.passive_patterns.len(), LANES => piece.copy::<LANES>(plane, ranks, rows, width));
            first_lane += piece.passive_patterns.len();
        }
    });
}

impl Piece {
    #[inline(always)]
    fn copy<const LANES: usize>(&self, plane: &[u32], ranks: Option<&[u32]>, rows: &mut [u32], width: usize) {
        let Some(ranks) = ranks else {
            for (rank, row) in rows.chunks_mut(width).enumerate() {
                row[..LANES].copy_from_slice(&plane[self.offset + rank * self.stride..][..LANES]);
            }
            return;
        };
        let lane_stride = ranks.len() * self.rotated_stride;
        for (rank, row) in ranks.iter().zip(rows.chunks_mut(width)) {
            let values = &plane[self.rotated_offset + *rank as usize * self.rotated_stride..];
            for (lane, value) in row[..LANES].iter_mut().enumerate() {
                *value = values[lane * lane_stride];
            }
        }
    }
}
