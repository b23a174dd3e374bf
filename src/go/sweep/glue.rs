//! Joining the two parts of a board along their common border.

use itertools::iproduct;

use super::array::{Array, Channel, prefetch};
use super::extension::{BLOCK, Extension};
use super::half::Half;
use super::lanes::{WIDEST_ROW, row_width, run_on_rows};
use super::layout::Layout;
use super::piece::{Piece, gather};
use super::prepared::Sweep;
use super::route::Partner;
use super::rows::LaneConstants;
use super::seam::{Task, Tile};
use super::tally::Tally;
use super::walk::{Move, Replay};
use super::workers::share_out;
use crate::Result;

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
    sweep: &'a Sweep<'a>,
    parts: &'a Parts<'a>,
    channels: &'a [Channel],
    /// The passive and the active one.
    halves: [&'a Half; 2],
    /// Of the upper and the lower part. A rotated partner is the same array as the other side sees it.
    layouts: [&'a Layout; 2],
}

impl Sweep<'_> {
    /// Runs gluing `index`, as `work` units of progress, and returns each channel's totals on this rank.
    pub(super) fn glue(&self, index: usize, parts: &Parts, channels: &[Channel], work: u64) -> Result<Vec<Vec<u32>>> {
        let (gluing, seam) = (self.plan.route.gluings[index], &self.seams[index]);
        let (border, halves) = (gluing.border, self.plan.halves_of(gluing.border));
        let lower_side = border.active ^ usize::from(gluing.partner == Partner::Rotated);
        let layouts = [border.active, lower_side].map(|side| self.layout(border.halves, side));
        let glue = Glue { sweep: self, parts, channels, halves, layouts };

        let work_per_state = work as f64 / seam.tasks.iter().map(|task| task.states).sum::<usize>() as f64;
        let start = |thread| Ok((thread, Tally::new(self.plan.question, halves, channels.len())));
        let tallies = share_out(self.job, self.threads(work), seam.tasks.len(), start, |(thread, tally), task| {
            let task = &seam.tasks[task];
            glue.run_task(task, &seam.tiles[task.tiles.clone()], &mut self.scratch.of(*thread), tally)?;
            self.job.advance((task.states as f64 * work_per_state) as u64)
        })?;
        Ok(Tally::totals(tallies.iter().map(|(_, tally)| tally), border, halves, channels))
    }
}

impl Glue<'_> {
    fn run_task(&self, task: &Task, tiles: &[Tile], scratch: &mut [u32], tally: &mut Tally) -> Result<()> {
        let Sweep { walks, tree, tables, job, .. } = self.sweep;
        let mut moves = Vec::new();
        walks.record(tree, tables, task.root, [0, 2 * task.partitions as u32], &mut moves);
        let (capacity, mut pieces, mut lanes) = (task.capacity(self.channels.len()), Vec::new(), 0);
        for (index, tile) in tiles.iter().enumerate() {
            tiles.get(index + TILES_AHEAD).inspect(|tile| self.prefetch(task, **tile));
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
        let (tables, rows, mut totals) = (&self.sweep.tables[..], task.rows, [0; WIDEST_ROW]);
        let partner = if self.parts.lower.is_some() { task.partitions } else { 0 };
        // A walk works in the rows after its own channel's, so the last channel goes first.
        for (index, channel) in self.channels.iter().enumerate().rev() {
            let (constants, scratch) = (&LaneConstants::new(*channel), &mut scratch[index * task.stride(width)..]);
            let replay = Replay { moves, tables, constants, scratch, rows, partner, totals: &mut totals };
            run_on_rows(self.sweep.level, width, replay);
            tally.add(index, channel.prime, pieces, &totals);
        }
    }

    /// Gives each channel its upper and its lower span.
    fn load(&self, task: &Task, pieces: &[Piece], width: usize, scratch: &mut [u32]) {
        let (parts, level, span) = (self.parts, self.sweep.level, task.partitions * width);
        let used = (span * (1 + usize::from(parts.lower.is_some()))).next_multiple_of(BLOCK);
        let planes = scratch.chunks_mut(task.stride(width)).take(self.channels.len());
        let mut planes: Vec<_> = planes.map(|plane| &mut plane[..used]).collect();
        for (index, plane) in planes.iter_mut().enumerate().take(parts.upper.planes) {
            let (upper, lower) = plane.split_at_mut(span);
            gather(level, parts.upper.plane(index), pieces, None, upper, width);
            if let Some(array) = parts.lower {
                let ranks = task.reversal.map(|table| &*self.sweep.tables[table as usize].first);
                gather(level, array.plane(index), pieces, ranks, &mut lower[..span], width);
            }
        }
        parts.extension.inspect(|extension| extension.apply(level, &mut planes));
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
