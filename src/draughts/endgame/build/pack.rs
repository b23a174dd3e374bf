//! Packing solved slices into a distance table. Each block gets as many bits an entry as its greatest code needs.
//!
//! The slices come in another order than the entries. So the table is made a *window* of entries at a time, and each
//! window reads all slices.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::distance::format::{self, BYTES_PER_WIDTH, Sections};
use crate::draughts::endgame::header::CHECKSUM_BYTES;
use crate::draughts::endgame::numbering::{BLOCK_ENTRIES, EntryIndex};
use crate::draughts::endgame::retrograde::planes::{LOSS, WIN, number_at};
use crate::draughts::endgame::retrograde::{Slice, threads_for};
use crate::draughts::endgame::solution::Solution;
use crate::draughts::endgame::summary::Summary;
use crate::draughts::endgame::value::{Code, GAME_OVER};
use crate::draughts::movegen::Spec;
use crate::runtime::{Pages, Reservation};
use crate::{Error, Result};

const ENTRIES_OF_A_TASK: usize = 512 * BLOCK_ENTRIES;
const ROWS_OF_A_TASK: usize = 2048;

/// The entries of a window. Small tables have one, and large ones eight.
fn window_len(index: &EntryIndex) -> usize {
    index.len().min((index.len() / 8).next_multiple_of(BLOCK_ENTRIES).max(1 << 28))
}

/// The bytes that [`pack`] needs besides a slice and the table.
pub(super) fn window_bytes(index: &EntryIndex) -> u64 {
    (window_len(index) * size_of::<Code>() + index.len() / BLOCK_ENTRIES) as u64
}

/// The bytes of the table of `solution`. They are charged to `memory`.
pub(super) fn pack<const N: usize>(
    (solution, _): (&Solution<'_>, &Spec<N>),
    description: &str,
    memory: &mut Reservation<'_>,
) -> Result<Vec<u8>> {
    let (job, index) = (solution.job, solution.entries);
    let mut summaries = vec![Summary::default(); index.sides];
    let (mut bytes, mut widths) = (Vec::new(), Vec::new());
    let mut lengthen = |bytes: &mut Vec<u8>, more: usize| {
        memory.grow(more as u64, format_args!("building {}", index.material))?;
        bytes.try_reserve_exact(more).map_err(|_| Error::no_memory(index.material))?;
        bytes.resize(bytes.len() + more, 0);
        Ok(())
    };
    lengthen(&mut bytes, Sections::new(description, index).blocks)?;
    for first in (0..index.len()).step_by(window_len(index)) {
        let mut window = Pages::<AtomicU16>::zeroed(window_len(index).min(index.len() - first))?;
        for number in 0..solution.problem.index.slices() {
            let slice = (solution.load)(number)?;
            if first == 0 {
                solution.summarise::<N>(number, &slice, &mut summaries)?;
            }
            fill_window::<N>(solution, (number, &slice), first, &window)?;
        }
        let threads = threads_for(job, window.len() / ENTRIES_OF_A_TASK);
        let widths_of = |entries: &mut [AtomicU16]| {
            Ok(entries.as_chunks_mut().0.iter_mut().map(|block| width(&codes(block))).collect::<Vec<_>>())
        };
        let by_task = job.map_tasks(threads, window.chunks_mut(ENTRIES_OF_A_TASK), widths_of)?;
        let (start, len_of) =
            (bytes.len(), |widths: &[u8]| widths.iter().map(|width| usize::from(*width) * BYTES_PER_WIDTH).sum());
        lengthen(&mut bytes, by_task.iter().map(|widths| len_of(widths)).sum())?;
        let mut output = &mut bytes[start..];
        let tasks = window.chunks_mut(ENTRIES_OF_A_TASK).zip(&by_task);
        let tasks = tasks.map(|(entries, widths)| {
            (entries, widths, output.split_off_mut(..len_of(widths)).expect("room for every block"))
        });
        job.for_each_task(threads, tasks, |(entries, widths, mut output)| {
            for (block, width) in entries.as_chunks_mut().0.iter_mut().zip(widths).filter(|(_, width)| **width > 0) {
                let len = usize::from(*width) * BYTES_PER_WIDTH;
                pack_block(&codes(block), output.split_off_mut(..len).expect("room for every block"));
            }
            Ok(())
        })?;
        widths.extend(by_task.into_iter().flatten());
    }
    lengthen(&mut bytes, CHECKSUM_BYTES)?;
    format::finish(&mut bytes, description, index, &summaries, &widths);
    Ok(bytes)
}

/// Writes the codes of a slice to the `window` that starts at the entry `first`, as far as they belong there.
fn fill_window<const N: usize>(
    solution: &Solution<'_>,
    (number, slice): (usize, &Slice),
    first: usize,
    window: &[AtomicU16],
) -> Result<()> {
    let Solution { job, geometry, problem, entries, .. } = *solution;
    let (index, shape, ordinals) = (&problem.index, problem.index.shape(number), &geometry.for_entries);
    let rows = shape.placements() * index.rows_of_a_placement;
    let parts = itertools::iproduct!(geometry.stored_sides(index.material), 0..index.layers.len());
    let tasks = itertools::iproduct!(parts, (0..rows).step_by(ROWS_OF_A_TASK));
    job.for_each_task(threads_for(job, rows / ROWS_OF_A_TASK), tasks, |((&mover, layer), first_row)| {
        let mut cursor = index.cursor::<N>(&geometry.for_rows, &shape, first_row);
        for row in slice.rows::<N>((mover, layer), first_row).take(ROWS_OF_A_TASK.min(rows - first_row)) {
            let decided = (row[WIN] | row[LOSS]) & cursor.representatives();
            if decided.any() {
                let rest =
                    entries.first_entry(mover, layer) + entries.entry(ordinals, &cursor.pieces, Some(index.free));
                let plies = problem.planes.plies(row);
                let plies = &plies[plies.iter().take_while(|plane| !(**plane & decided).any()).count()..];
                for square in decided.bits() {
                    let entry =
                        rest + entries.term(ordinals, index.free, cursor.pieces[index.free] | Bitboard::single(square));
                    if let Some(code) = window.get(entry.wrapping_sub(first)) {
                        code.store(GAME_OVER + number_at(plies, square) as Code, Relaxed);
                    }
                }
            }
            cursor.advance();
        }
        Ok(())
    })
}

/// The codes of a block. With `&mut`, the reads are not atomic, and the compiler can vectorise them.
#[inline(always)]
fn codes(block: &mut [AtomicU16; BLOCK_ENTRIES]) -> [Code; BLOCK_ENTRIES] {
    block.each_mut().map(|code| *code.get_mut())
}

fn width(codes: &[Code; BLOCK_ENTRIES]) -> u8 {
    (Code::BITS - codes.iter().fold(0, |bits, code| bits | code).leading_zeros()) as u8
}

/// Writes `codes`, lowest bit first, in the width that fills `output`.
fn pack_block(codes: &[Code; BLOCK_ENTRIES], output: &mut [u8]) {
    let width = output.len() / BYTES_PER_WIDTH;
    let join = |four: &[Code]| four.iter().rfold(0, |bits: u64, code| bits << width | u64::from(*code));
    // Eight codes fill `width` bytes, but each write is of 16 bytes, so it goes to a buffer with room to spare.
    let mut buffer = [0; BLOCK_ENTRIES * size_of::<Code>()];
    for (number, eight) in codes.as_chunks::<8>().0.iter().enumerate() {
        let bits = u128::from(join(&eight[..4])) | u128::from(join(&eight[4..])) << (4 * width);
        buffer[number * width..][..size_of::<u128>()].copy_from_slice(&bits.to_le_bytes());
    }
    output.copy_from_slice(&buffer[..output.len()]);
}
