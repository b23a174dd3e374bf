//! Joining the two parts of a board along their common border.
//!
//! Borders with one word go through its walk together, as lanes. Each state is read once, and takes a few additions
//! and one product in each channel.

mod piece;
mod seam;
mod tally;
mod walk;

use itertools::iproduct;

use crate::Result;
use crate::go::sweep::arithmetic::{BLOCK, Channel, Extension, LaneConstants, WIDEST_ROW, row_width, run_on_rows};
use crate::go::sweep::memory::{Array, Layout, prefetch};
use crate::go::sweep::plan::{Gluing, Partner, Plan};
use crate::go::sweep::states::{Half, TableOrders};
use crate::go::sweep::workspace::Workspace;
use crate::go::workers::share_out;
use crate::runtime::Job;
use piece::{Piece, gather};
use seam::{Seam, Task, Tile};
use tally::Tally;
use walk::{Move, Replay, Walks};

/// How long before its turn a tile is asked for.
const TILES_AHEAD: usize = 2;

/// The arrays to be glued.
pub(super) struct Parts<'a> {
    pub upper: &'a Array,
    /// `None` if the lower part has the same values in the same places.
    pub lower: Option<&'a Array>,
    /// Leads from the planes that both have to the other channels.
    pub extension: Option<&'a Extension>,
}

/// What the threads of one gluing share.
struct Glue<'a> {
    workspace: &'a Workspace<'a>,
    walks: &'a Walks,
    parts: &'a Parts<'a>,
    channels: &'a [Channel],
    /// The passive and the active one.
    halves: [&'a Half; 2],
    /// Of the upper and the lower part. A rotated partner is the same array as the other side sees it.
    layouts: [&'a Layout; 2],
}

/// The gluings of a route, ready to run.
pub(super) struct Gluings {
    seams: Vec<Seam>,
    walks: Walks,
}

impl Gluings {
    /// Sorts the tiles of each gluing, and orders the tables of their walks.
    pub fn new(job: &Job, plan: &Plan, orders: &mut TableOrders) -> Result<Self> {
        let mut walks = Walks::default();
        let seam = |gluing: &Gluing| job.check().map(|()| Seam::new(plan, *gluing, &mut walks, orders));
        Ok(Self { seams: plan.route.gluings.iter().map(seam).collect::<Result<_>>()?, walks })
    }

    /// The scratch memory that a thread needs, in values, for any number of channels up to `channels`.
    pub fn scratch(&self, channels: usize) -> usize {
        self.seams.iter().flat_map(|seam| &seam.tasks).map(|task| task.scratch(channels)).max().unwrap_or(0)
    }

    /// Runs gluing `index`, as `work` units of progress, and returns each channel's totals on this rank.
    pub fn run(
        &self,
        workspace: &Workspace,
        index: usize,
        parts: &Parts,
        channels: &[Channel],
        work: u64,
    ) -> Result<Vec<Vec<u32>>> {
        let (Workspace { job, plan, .. }, seam) = (workspace, &self.seams[index]);
        let Gluing { border, partner, .. } = plan.route.gluings[index];
        let halves = plan.halves_of(border);
        let lower_side = if partner == Partner::Rotated { 1 - border.active } else { border.active };
        let layouts = [workspace.layout(border), workspace.layout_for(border, lower_side)];
        let glue = Glue { workspace, walks: &self.walks, parts, channels, halves, layouts };

        let work_per_state = work as f64 / seam.tasks.iter().map(|task| task.states).sum::<usize>() as f64;
        let start = |thread| (thread, Tally::new(plan.question, halves, channels));
        let tallies = share_out(job, workspace.threads(work), seam.tasks.len(), start, |(thread, tally), task| {
            let task = &seam.tasks[task];
            glue.run_task(task, &seam.tiles[task.tiles.clone()], &mut workspace.scratch.of(*thread), tally)?;
            job.advance((task.states as f64 * work_per_state) as u64)
        })?;
        let tally = tallies.into_iter().map(|(_, tally)| tally).reduce(Tally::merge).expect("at least one thread");
        Ok(tally.totals(border.active))
    }
}

impl Glue<'_> {
    fn run_task(&self, task: &Task, tiles: &[Tile], scratch: &mut [u32], tally: &mut Tally) -> Result<()> {
        let Workspace { tree, tables, job, .. } = self.workspace;
        let moves = self.walks.moves(tree, tables, task.root, task.partitions);
        let (capacity, mut pieces, mut lanes) = (task.capacity(self.channels.len()), Vec::new(), 0);
        for (index, tile) in tiles.iter().enumerate() {
            if let Some(ahead) = tiles.get(index + TILES_AHEAD) {
                self.prefetch(task, *ahead);
            }
            for piece in self.pieces(task, *tile, capacity) {
                if lanes == capacity {
                    self.run_batch(task, &moves, &pieces, scratch, tally);
                    job.check()?;
                    pieces.clear();
                    lanes = 0;
                }
                lanes += piece.passive_patterns.len();
                pieces.push(piece);
            }
        }
        self.run_batch(task, &moves, &pieces, scratch, tally);
        Ok(())
    }

    fn run_batch(&self, task: &Task, moves: &[Move], pieces: &[Piece], scratch: &mut [u32], tally: &mut Tally) {
        let width = row_width(pieces.iter().map(|piece| piece.passive_patterns.len()).sum());
        self.load(task, pieces, width, scratch);
        let (tables, rows, mut totals) = (&self.workspace.tables[..], task.rows, [0; WIDEST_ROW]);
        let partner = if self.parts.lower.is_some() { task.partitions } else { 0 };
        // A walk works in the rows after its own channel's, so the last channel goes first.
        for (index, channel) in self.channels.iter().enumerate().rev() {
            let (constants, scratch) = (&LaneConstants::new(*channel), &mut scratch[index * task.stride(width)..]);
            let replay = Replay { moves, tables, constants, scratch, rows, partner, totals: &mut totals };
            run_on_rows(self.workspace.level, width, replay);
            tally.add(index, pieces, &totals);
        }
    }

    /// Gives each channel its upper and its lower span.
    fn load(&self, task: &Task, pieces: &[Piece], width: usize, scratch: &mut [u32]) {
        let (parts, level, span) = (self.parts, self.workspace.level, task.partitions * width);
        let used = (span * (1 + usize::from(parts.lower.is_some()))).next_multiple_of(BLOCK);
        let planes = scratch.chunks_mut(task.stride(width)).take(self.channels.len());
        let mut planes: Vec<_> = planes.map(|plane| &mut plane[..used]).collect();
        for (index, plane) in planes.iter_mut().enumerate().take(parts.upper.planes) {
            let (upper, lower) = plane.split_at_mut(span);
            gather(level, parts.upper.plane(index), pieces, None, upper, width);
            if let Some(array) = parts.lower {
                let ranks = task.reversal.map(|table| &*self.workspace.tables[table as usize].first);
                gather(level, array.plane(index), pieces, ranks, &mut lower[..span], width);
            }
        }
        if let Some(extension) = parts.extension {
            extension.apply(level, &mut planes);
        }
    }

    /// Where a tile starts in the upper and the lower part.
    fn offsets(&self, tile: Tile) -> [usize; 2] {
        self.layouts
            .map(|layout| layout.offset(tile.bundles[0] as usize, tile.bundles[1] as usize, tile.colouring.into()))
    }

    fn prefetch(&self, task: &Task, tile: Tile) {
        let len = tile.patterns(self.halves).iter().map(|patterns| patterns.len()).product::<usize>() * task.partitions;
        for (array, offset) in std::iter::once(self.parts.upper).chain(self.parts.lower).zip(self.offsets(tile)) {
            (0..array.planes).for_each(|plane| prefetch(&array.plane(plane)[offset..][..len]));
        }
    }

    /// A tile in pieces of at most `capacity` lanes.
    fn pieces(&self, task: &Task, tile: Tile, capacity: usize) -> impl Iterator<Item = Piece> + use<> {
        let ([columns, rows], [offset, partner]) = (tile.patterns(self.halves), self.offsets(tile));
        let (lanes, partitions) = (columns.len().min(capacity), task.partitions);
        iproduct!(0..rows.len(), (0..columns.len()).step_by(lanes)).map(move |(row, column)| Piece {
            offset: offset + row * partitions * columns.len() + column,
            stride: columns.len(),
            rotated_offset: partner + column * partitions * rows.len() + row,
            rotated_stride: rows.len(),
            passive_patterns: columns.start + column..columns.start + column + lanes,
            active_pattern: rows.start + row,
            colouring: tile.colouring.into(),
            weight: tile.weight.into(),
        })
    }
}
