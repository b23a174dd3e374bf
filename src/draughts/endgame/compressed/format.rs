//! The bytes of a compressed table. `docs/endgame-method.md` specifies them.
//!
//! A table is a *head* and then *chapters* of blocks. The head and each chapter have a checksum of their own, so
//! opening a table reads only its head, and a lookup one chapter.

use crc32fast::Hasher;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::outline::BlockPlace;
use super::results::WEIGHTS;
use crate::draughts::Colour;
use crate::draughts::endgame::header::{CHECKSUM_BYTES, WORD_BYTES, header_len, word_at, write_header, write_words};
use crate::draughts::endgame::numbering::RowIndex;
use crate::draughts::endgame::summary::Summary;

pub(super) const VERSION: u64 = 3;
pub(super) const BLOCK_ROWS: usize = 1024;
pub(super) const CHAPTER_BLOCKS: usize = 64;

/// The numbering of a table's blocks: by slice, then by side to move, by layer and by row.
pub(super) struct BlockIndex {
    pub rows: RowIndex,
    pub sides: usize,
    /// For each slice, its first block and its rows. The last element holds the number of blocks.
    slices: Vec<(usize, usize)>,
}

impl BlockIndex {
    pub(super) fn new(rows: RowIndex, sides: usize) -> Self {
        let (mut slices, mut blocks) = (Vec::new(), 0);
        for slice in 0..rows.slices() {
            let len = rows.shape(slice).placements() * rows.rows_of_a_placement;
            slices.push((blocks, len));
            blocks += sides * rows.layers.len() * len.div_ceil(BLOCK_ROWS);
        }
        slices.push((blocks, 0));
        Self { rows, sides, slices }
    }

    pub(super) fn len(&self) -> usize {
        self.slices[self.rows.slices()].0
    }

    pub(super) fn chapters(&self) -> usize {
        self.len().div_ceil(CHAPTER_BLOCKS)
    }

    pub(super) fn of_slice(&self, slice: usize) -> std::ops::Range<usize> {
        self.slices[slice].0..self.slices[slice + 1].0
    }

    /// The block that holds the row with the number `row` in `slice`, and the rows that it has.
    #[inline(always)]
    pub(super) fn block(&self, slice: usize, (mover, layer): (Colour, usize), row: usize) -> (usize, usize) {
        let (first, rows) = self.slices[slice];
        let block =
            first + (mover as usize * self.rows.layers.len() + layer) * rows.div_ceil(BLOCK_ROWS) + row / BLOCK_ROWS;
        (block, BLOCK_ROWS.min(rows - row / BLOCK_ROWS * BLOCK_ROWS))
    }

    pub(super) fn place(&self, block: usize) -> BlockPlace {
        let slice = self.slices.partition_point(|(first, _)| *first <= block) - 1;
        let ((first, rows), layers) = (self.slices[slice], self.rows.layers.len());
        let (part, first_row) =
            ((block - first) / rows.div_ceil(BLOCK_ROWS), (block - first) % rows.div_ceil(BLOCK_ROWS) * BLOCK_ROWS);
        BlockPlace {
            slice,
            mover: Colour::BOTH[part / layers],
            layer: part % layers,
            first_row,
            rows: BLOCK_ROWS.min(rows - first_row),
        }
    }
}

/// What the head holds after the header and its own length.
pub(super) struct Head {
    /// One for each side to move that is stored.
    pub summaries: Vec<Summary>,
    /// Where each chapter starts, counted from the end of the head, and then where the last ends.
    pub chapters: Vec<u64>,
    /// The weights of each side's model, end to end. A table of conversion distances has none.
    pub weights: Vec<i8>,
}

impl Head {
    /// The most bytes that the head of a table with these `blocks` can have.
    pub(super) fn most_bytes(description: &str, blocks: &BlockIndex) -> usize {
        header_len(description) + Self::words(blocks) * WORD_BYTES + 2 * blocks.sides * WEIGHTS
    }

    fn words(blocks: &BlockIndex) -> usize {
        1 + blocks.sides * Summary::WORDS + blocks.chapters() + 1
    }

    /// Reads a whole `head`, if it is sound and its chapters take `chapter_bytes`.
    pub(super) fn read(head: &[u8], description: &str, blocks: &BlockIndex, chapter_bytes: u64) -> Option<Self> {
        let (words, weights) =
            checked(head, 0)?.get(header_len(description)..)?.split_at_checked(Self::words(blocks) * WORD_BYTES)?;
        let (summaries, chapters) = words[WORD_BYTES..].split_at(blocks.sides * Summary::WORDS * WORD_BYTES);
        let chapters: Vec<_> = (0..=blocks.chapters()).map(|chapter| word_at(chapters, chapter * WORD_BYTES)).collect();
        (chapters.is_sorted() && chapters.last() == Some(&chapter_bytes)).then_some(())?;
        let weights = decompress_to_vec_with_limit(weights, blocks.sides * WEIGHTS).ok()?;
        Some(Self {
            summaries: Summary::read_all(summaries, Summary::WORDS),
            chapters,
            weights: bytemuck::cast_slice(&weights).to_vec(),
        })
    }

    /// The length of the head for which [`finish`](Self::finish) needs room, and its deflated weights.
    pub(super) fn prepare(&self, description: &str, blocks: &BlockIndex) -> (usize, Vec<u8>) {
        let weights = compress_to_vec(bytemuck::cast_slice(&self.weights), 6);
        (header_len(description) + Self::words(blocks) * WORD_BYTES + weights.len() + CHECKSUM_BYTES, weights)
    }

    /// Completes a `file` that has its chapters, and room for the head and for every checksum.
    pub(super) fn finish(&self, file: &mut [u8], description: &str, (len, weights): (usize, &[u8])) {
        write_header(file, VERSION, description);
        let (head, chapters) = file.split_at_mut(len);
        let summaries = self.summaries.iter().flat_map(|summary| summary.words());
        write_words(
            &mut head[header_len(description)..],
            [len as u64].into_iter().chain(summaries).chain(self.chapters.iter().copied()),
        );
        head[len - CHECKSUM_BYTES - weights.len()..][..weights.len()].copy_from_slice(weights);
        seal(head, 0);
        for (number, bounds) in self.chapters.windows(2).enumerate() {
            seal(&mut chapters[bounds[0] as usize..bounds[1] as usize], chapter_seed(checksum_of(head), number));
        }
    }
}

/// The checksum that a head or a chapter ends with.
pub(super) fn checksum_of(part: &[u8]) -> u32 {
    part.last_chunk().map_or(0, |checksum| u32::from_le_bytes(*checksum))
}

/// The checksum of a chapter starts from this, so that the chapter is sound only in its own place in its own table.
pub(super) fn chapter_seed(checksum_of_head: u32, chapter: usize) -> u32 {
    checksum_of_head ^ chapter as u32
}

fn checksum(body: &[u8], seed: u32) -> u32 {
    let mut hasher = Hasher::new_with_initial(seed);
    hasher.update(body);
    hasher.finalize()
}

fn seal(part: &mut [u8], seed: u32) {
    let (body, end) = part.split_at_mut(part.len() - CHECKSUM_BYTES);
    end.copy_from_slice(&checksum(body, seed).to_le_bytes());
}

/// A head or a chapter without its checksum, if that is right.
pub(super) fn checked(part: &[u8], seed: u32) -> Option<&[u8]> {
    let body = &part[..part.len().checked_sub(CHECKSUM_BYTES)?];
    (checksum(body, seed) == checksum_of(part)).then_some(body)
}

/// Appends a block to a chapter: its length, seven bits at a time from the lowest, and its code.
pub(super) fn append_block(chapter: &mut Vec<u8>, code: &[u8]) {
    let mut len = code.len();
    while len >= 0x80 {
        chapter.push(len as u8 | 0x80);
        len >>= 7;
    }
    chapter.push(len as u8);
    chapter.extend_from_slice(code);
}

/// The codes of a chapter's blocks. It ends early if a length does not fit.
pub(super) fn blocks_of(mut chapter: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let digits = chapter.split_off(..=chapter.iter().take(4).position(|byte| *byte < 0x80)?)?;
        chapter.split_off(..digits.iter().rfold(0, |len: usize, byte| len << 7 | usize::from(byte & 0x7F)))
    })
}
