//! The bytes of a distance table. `docs/endgame-method.md` specifies them.
//!
//! A table is a header, a directory, blocks of codes and a checksum. The codes of one block all have the same number of
//! bits, its *width*, so the directory's offsets of a block's start and end are enough to find any code.

use crate::draughts::endgame::header::{
    CHECKSUM_BYTES, REMEDY, WORD_BYTES, header_len, word_at, write_header, write_words,
};
use crate::draughts::endgame::numbering::{BLOCK_ENTRIES, EntryIndex};
use crate::draughts::endgame::summary::Summary;
use crate::draughts::endgame::value::Code;
use crate::error::error;
use crate::{Error, Result};

/// The CRC-32 of any bytes that end with their own CRC-32.
const CRC_RESIDUE: u32 = 0x2144_DF1C;
/// What each bit of width adds to a block.
pub(crate) const BYTES_PER_WIDTH: usize = BLOCK_ENTRIES / 8;
const WIDEST_CODE: usize = Code::BITS as usize;

/// The format version. Only a table with layers needs the second.
pub(super) fn version(index: &EntryIndex) -> u64 {
    if index.layers.len() > 1 { 2 } else { 1 }
}

/// The offsets at which the parts of a table start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sections {
    pub summaries: usize,
    pub directory: usize,
    pub blocks: usize,
}

impl Sections {
    pub(crate) fn new(description: &str, index: &EntryIndex) -> Self {
        let summaries = header_len(description);
        let directory = summaries + index.sides * Summary::WORDS_OF_DISTANCES * WORD_BYTES;
        Self { summaries, directory, blocks: directory + (index.len() / BLOCK_ENTRIES + 1) * WORD_BYTES }
    }
}

/// Where a code lies in a table.
#[derive(Clone, Copy)]
pub(super) struct CodeAddress {
    /// The offset of four bytes that hold the code. The checksum after the last block keeps them inside the file.
    pub offset: usize,
    shift: usize,
    width: usize,
}

impl CodeAddress {
    /// The offset of the directory's two words for the block of `entry`: the start and the end of that block.
    #[inline(always)]
    pub(super) fn bounds_offset(directory: usize, entry: usize) -> usize {
        directory + entry / BLOCK_ENTRIES * WORD_BYTES
    }

    /// The address of `entry`, given those two words.
    #[inline(always)]
    pub(super) fn new(bounds: &[u8], entry: usize) -> Self {
        let start = word_at(bounds, 0) as usize;
        let width = (word_at(bounds, WORD_BYTES) as usize - start) / BYTES_PER_WIDTH;
        let bit = entry % BLOCK_ENTRIES * width;
        Self { offset: start + bit / 8, shift: bit % 8, width }
    }

    /// The code, given the four bytes at `offset`.
    #[inline(always)]
    pub(super) fn code(self, bytes: [u8; 4]) -> Code {
        (u32::from_le_bytes(bytes) >> self.shift & ((1 << self.width) - 1)) as Code
    }
}

/// The codes of a table that is whole in memory.
#[derive(Clone, Copy)]
pub(crate) struct Codes<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) directory: usize,
}

impl Codes<'_> {
    #[inline(always)]
    pub(crate) fn get(&self, entry: usize) -> Code {
        let bounds = CodeAddress::bounds_offset(self.directory, entry);
        let address = CodeAddress::new(&self.bytes[bounds..bounds + 2 * WORD_BYTES], entry);
        address.code(self.bytes[address.offset..address.offset + 4].try_into().expect("four bytes"))
    }
}

/// Completes a table. `bytes` has room for all before the blocks, then the blocks, whose widths are `widths`, and then
/// room for the checksum.
pub(crate) fn finish(bytes: &mut [u8], description: &str, index: &EntryIndex, summaries: &[Summary], widths: &[u8]) {
    let sections = Sections::new(description, index);
    write_header(bytes, version(index), description);
    let words = summaries.iter().flat_map(|summary| summary.words().into_iter().take(Summary::WORDS_OF_DISTANCES));
    write_words(&mut bytes[sections.summaries..], words);
    let offsets = [0].iter().chain(widths).scan(sections.blocks, |offset, width| {
        *offset += usize::from(*width) * BYTES_PER_WIDTH;
        Some(*offset as u64)
    });
    write_words(&mut bytes[sections.directory..], offsets);
    let (body, checksum) = bytes.split_at_mut(bytes.len() - CHECKSUM_BYTES);
    checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
}

/// Checks `crc`, the CRC-32 of a whole file of `len` bytes.
pub(super) fn check_checksum(crc: u32, len: usize) -> Result<()> {
    let error = || error!(CorruptFile, "the table is damaged, for its checksum is wrong: {REMEDY}");
    if crc == CRC_RESIDUE { Ok(()) } else { Err(error().with_offset(len - CHECKSUM_BYTES)) }
}

/// Whether a block can start at the offset `start` and end at `end`.
pub(super) fn is_block(start: u64, end: u64) -> bool {
    let len = end.wrapping_sub(start);
    len <= (WIDEST_CODE * BYTES_PER_WIDTH) as u64 && len.is_multiple_of(BYTES_PER_WIDTH as u64)
}

/// The error for a directory whose word at `offset` is impossible.
pub(super) fn directory_error(offset: usize) -> Error {
    error!(CorruptFile, "the table is damaged: its directory does not fit its blocks").with_offset(offset)
}
