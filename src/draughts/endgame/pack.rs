//! Turning the solver's cells into a table: each block gets as many bits an entry as its longest distance needs.

use parking_lot::Mutex;

use super::file::{BYTES_PER_WIDTH, Summary, Table};
use super::index::{BLOCK, Index};
use super::solve::CODE_BITS;
use super::value::{Code, Coding, DRAW};
use super::workers::{SharedCode, share};
use crate::Result;
use crate::runtime::{Job, Pages};

const BLOCKS_OF_A_TASK: usize = 512;
const TASK: usize = BLOCKS_OF_A_TASK * BLOCK;

pub(super) fn pack(
    job: &Job<'_>,
    description: &str,
    index: Index,
    coding: Coding,
    cells: &mut [SharedCode],
) -> Result<Table> {
    let cells = &mut cells[..index.len()];
    let mut widths = Pages::<u8>::zeroed(index.len() / BLOCK)?;
    let sides = cells.chunks_mut(index.side_len).zip(widths.chunks_mut(index.side_len / BLOCK));
    let summaries = sides.map(|(cells, widths)| survey(job, coding, cells, widths)).collect::<Result<Vec<_>>>()?;
    let _memory = job.reserve(Table::size_for(description, &index, &widths) as u64, index.material)?;
    Table::assemble(description, index, &summaries, &widths, |mut output| {
        let tasks = cells.chunks_mut(TASK).zip(widths.chunks(BLOCKS_OF_A_TASK)).map(|(cells, widths)| {
            let size = widths.iter().map(|width| usize::from(*width) * BYTES_PER_WIDTH).sum();
            (cells, widths, output.split_off_mut(..size).expect("room for every block"))
        });
        share(job, tasks, &|(cells, widths, mut output)| {
            for (block, width) in cells.as_chunks_mut().0.iter_mut().zip(widths).filter(|(_, width)| **width > 0) {
                let size = usize::from(*width) * BYTES_PER_WIDTH;
                pack_block(&codes(block), output.split_off_mut(..size).expect("room for every block"));
            }
            Ok(())
        })
    })
}

#[inline(always)]
fn codes(block: &mut [SharedCode; BLOCK]) -> [Code; BLOCK] {
    let mut codes = [DRAW; BLOCK];
    for (code, cell) in codes.iter_mut().zip(block) {
        *code = cell.get_exclusive() & CODE_BITS;
    }
    codes
}

/// Summarises one side to move, and finds the width of each of its blocks.
fn survey(job: &Job<'_>, coding: Coding, cells: &mut [SharedCode], widths: &mut [u8]) -> Result<Summary> {
    let total = Mutex::new(Summary::default());
    let tasks = cells.chunks_mut(TASK).zip(widths.chunks_mut(BLOCKS_OF_A_TASK)).enumerate();
    share(job, tasks, &|(task, (cells, widths))| {
        let mut summary = Summary::default();
        for (number, (block, width)) in cells.as_chunks_mut().0.iter_mut().zip(widths).enumerate() {
            let codes = codes(block);
            let (mut any_bits, mut decided, mut wins, mut longest) = (0, 0u16, 0u16, 0);
            for code in codes {
                any_bits |= code;
                decided += u16::from(code != DRAW);
                wins += u16::from(coding.is_win(code));
                longest = longest.max(code * u16::from(coding.is_win(code)));
            }
            *width = (Code::BITS - any_bits.leading_zeros()) as u8;
            let mut part = Summary { wins: wins.into(), losses: (decided - wins).into(), ..Summary::default() };
            if longest != DRAW && u64::from(longest) >= summary.longest {
                let first = codes.iter().position(|code| *code == longest).unwrap_or(0);
                part.longest = longest.into();
                part.longest_count = codes.iter().map(|code| u16::from(*code == longest)).sum::<u16>().into();
                part.example = (task * TASK + number * BLOCK + first) as u64;
            }
            merge(&mut summary, part);
        }
        merge(&mut total.lock(), summary);
        Ok(())
    })?;
    Ok(total.into_inner())
}

fn merge(total: &mut Summary, part: Summary) {
    let (wins, losses) = (total.wins + part.wins, total.losses + part.losses);
    if part.longest > total.longest {
        *total = part;
    } else if part.longest == total.longest {
        total.longest_count += part.longest_count;
        total.example = total.example.min(part.example);
    }
    (total.wins, total.losses) = (wins, losses);
}

/// Writes `codes`, lowest bit first, in the width that fills `output`.
fn pack_block(codes: &[Code; BLOCK], output: &mut [u8]) {
    let width = output.len() / BYTES_PER_WIDTH;
    let join = |four: &[Code]| four.iter().rfold(0, |bits: u64, code| bits << width | u64::from(*code));
    // Eight codes fill `width` bytes. Each write runs over into the next, hence the buffer.
    let mut buffer = [0; BLOCK * size_of::<Code>()];
    for (number, eight) in codes.as_chunks::<8>().0.iter().enumerate() {
        let bits = u128::from(join(&eight[..4])) | u128::from(join(&eight[4..])) << (4 * width);
        buffer[number * width..][..size_of::<u128>()].copy_from_slice(&bits.to_le_bytes());
    }
    output.copy_from_slice(&buffer[..output.len()]);
}
