//! What a table records about all positions with one side to move, when no king move count runs.

use super::material::with_piece;
use super::numbering::{EntryIndex, TableGeometry};
use super::retrograde::planes::{LOSS, QUIET, WIN, extreme};
use super::retrograde::{Problem, Slice, threads_for};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::runtime::Job;

/// The summary of one side to move. A file holds its fields in this order.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Summary {
    /// The wins and the losses without draw rules.
    pub wins: u64,
    pub losses: u64,
    /// The plies of the longest win plus one, or 0 if there is no win with plies.
    pub longest: u64,
    /// The number of wins of that length.
    pub longest_count: u64,
    /// The least entry of those, within a layer.
    pub example: u64,
    /// The wins and the losses that the draw rules take away. A distance table ends before these.
    pub cursed: [u64; 2],
    /// Those among them that a small ending's limit takes.
    pub cursed_by_ending: [u64; 2],
    /// The positions in which the mover has no capture, and the wins and losses among them without draw rules.
    pub quiet: [u64; 3],
}

impl Summary {
    /// The number of words in all, and in a distance table.
    pub(super) const WORDS: usize = size_of::<Self>() / size_of::<u64>();
    pub(super) const WORDS_OF_DISTANCES: usize = 5;

    pub(super) fn words(self) -> [u64; Self::WORDS] {
        bytemuck::cast(self)
    }

    /// Reads the summaries that fill `bytes`, each of so many `words`.
    pub(super) fn read_all(bytes: &[u8], words: usize) -> Vec<Self> {
        let read = |stored: &[[u8; 8]]| {
            bytemuck::cast::<[u64; Self::WORDS], _>(std::array::from_fn(|at| {
                stored.get(at).map_or(0, |word| u64::from_le_bytes(*word))
            }))
        };
        bytes.as_chunks().0.chunks_exact(words).map(read).collect()
    }

    /// Adds the summary of some more positions.
    pub(super) fn merge(&mut self, part: Self) {
        let longest = match self.longest.cmp(&part.longest) {
            std::cmp::Ordering::Less => (part.longest, part.longest_count, part.example),
            std::cmp::Ordering::Equal => {
                (self.longest, self.longest_count + part.longest_count, self.example.min(part.example))
            }
            std::cmp::Ordering::Greater => (self.longest, self.longest_count, self.example),
        };
        let (own, other) = (self.words(), part.words());
        *self = bytemuck::cast::<[u64; Self::WORDS], _>(std::array::from_fn(|at| own[at].wrapping_add(other[at])));
        (self.longest, self.longest_count, self.example) = longest;
    }

    /// The summary of the slice that has `number`, with `mover` to move.
    pub(super) fn of_slice<const N: usize>(
        job: &Job<'_>,
        (geometry, problem, entries): (&TableGeometry, &Problem, &EntryIndex),
        (number, slice): (usize, &Slice),
        mover: Colour,
    ) -> Result<Self> {
        const ROWS_OF_A_TASK: usize = 1 << 14;
        let (index, planes, shape) = (&problem.index, problem.planes, problem.index.shape(number));
        let rows = shape.placements() * index.rows_of_a_placement;
        let tasks = (0..rows).step_by(ROWS_OF_A_TASK);
        let by_thread = job.fold_tasks(
            threads_for(job, tasks.len()),
            tasks,
            |_| Ok(Self::default()),
            |summary, first| {
                let mut cursor = index.cursor::<N>(&geometry.for_rows, &shape, first);
                for row in slice.rows::<N>((mover, 0), first).take(ROWS_OF_A_TASK.min(rows - first)) {
                    let positions = cursor.representatives();
                    let (wins, losses, quiet) = (row[WIN] & positions, row[LOSS] & positions, row[QUIET] & positions);
                    let add = |sums: &mut [u64], among: Bitboard<N>| {
                        if among.any() {
                            sums[0] += (wins & among).count();
                            sums[1] += (losses & among).count();
                        }
                    };
                    (summary.wins, summary.losses) = (summary.wins + wins.count(), summary.losses + losses.count());
                    summary.quiet[0] += quiet.count();
                    add(&mut summary.quiet[1..], quiet);
                    add(&mut summary.cursed, planes.above_tier(row, 0));
                    add(&mut summary.cursed_by_ending, planes.above_tier(row, 1));
                    let timed_wins = (wins - planes.above_tier(row, 0)).when(planes.ply_bits > 0);
                    let (plies, longest) = extreme(planes.plies(row), timed_wins, true);
                    if longest.any() && u64::from(plies) + 1 >= summary.longest {
                        let entry = |square| {
                            entries.entry(&geometry.for_entries, &with_piece(cursor.pieces, index.free, square), None)
                                as u64
                        };
                        let example = longest.bits().map(entry).min().unwrap_or(0);
                        summary.merge(Self {
                            longest: u64::from(plies) + 1,
                            longest_count: longest.count(),
                            example,
                            ..Self::default()
                        });
                    }
                    cursor.advance();
                }
                Ok(())
            },
        )?;
        let mut total = Self::default();
        by_thread.into_iter().for_each(|part| total.merge(part));
        Ok(total)
    }
}
