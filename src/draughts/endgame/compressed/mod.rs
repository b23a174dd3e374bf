//! A compressed table: the results or the conversion distances of one material, in memory or in a file.
//!
//! The rows are coded in blocks (`format`), of `results` or of `conversions`. A lookup decodes one block, which then
//! stays in the `block_cache`. Positions in which the mover has a capture are left out: they are half of all, their
//! values follow no pattern, and a search of the captures finds them.

mod block_cache;
mod conversions;
mod format;
mod model;
mod outline;
mod range_coder;
mod results;
mod write;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::header::{MOST_HEADER_BYTES, REMEDY, WORD_BYTES, check_description, check_preamble, header_len, word_at};
use super::material::{Material, by_kind, piece_of};
use super::move_limits::MoveLimits;
use super::numbering::{BitMap, RowIndex, TableGeometry};
use super::summary::Summary;
use super::{GameResult, TableKind, Wdl};
use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::movegen::{BitPosition, Spec, with_spec};
use crate::error::error;
use crate::runtime::Job;
use crate::runtime::storage::{FileStamp, StoredFile};
use crate::{Error, Result};
pub(super) use block_cache::BlockCache;
use block_cache::{Block, new_table_number};
use format::{BLOCK_ROWS, BlockIndex, CHAPTER_BLOCKS, Head, blocks_of, chapter_seed, checked, checksum_of};
use model::BitReader;
use range_coder::Decoder;
use results::{ResultOrder, Setting, WEIGHTS, code_block};
pub(super) use write::{compress, writer_memory};

/// Whether the results of `material` hold the positions with a capture too. They do where a capture can come too late
/// or let the count go on, because its value then depends on more than the next result.
pub(super) fn stores_captures<const N: usize>(spec: &Spec<N>, material: Material) -> bool {
    let limits = MoveLimits::new(spec, material);
    let goes_on = |left: Material| left.pieces() < material.pieces() && limits.goes_on_in(&MoveLimits::new(spec, left));
    limits.ending().is_some_and(|limit| limit == 0 || material.descendants().any(goes_on))
}

fn setting<const N: usize>(spec: &Spec<N>, index: &RowIndex) -> Setting {
    const FEWEST_ROWS_WITH_PAIRS: u64 = 1 << 19;
    Setting {
        shifts: [0, 1].map(|axis| spec.shifts[axis] as usize),
        has_pairs: N == 1 && index.rows() >= FEWEST_ROWS_WITH_PAIRS,
    }
}

fn result_order(summary: &Summary) -> ResultOrder {
    let [all, wins, losses] = summary.quiet;
    let counts = [
        (losses, GameResult::Loss),
        (all.wrapping_sub(wins).wrapping_sub(losses), GameResult::Draw),
        (wins, GameResult::Win),
    ];
    ResultOrder::starting_with(counts.into_iter().max().map_or(GameResult::Draw, |(_, result)| result))
}

enum Content {
    Memory(Vec<u8>),
    /// No descriptor is kept, because a folder can hold thousands of tables.
    File(PathBuf, FileStamp),
}

pub(super) struct CompressedTable {
    kind: TableKind,
    blocks: BlockIndex,
    head: Head,
    head_len: u64,
    head_checksum: u32,
    /// By side to move.
    orders: Vec<ResultOrder>,
    pub stores_captures: bool,
    /// Tells its blocks from all others in a cache.
    number: u64,
    content: Content,
}

impl CompressedTable {
    /// Reads the head of the file at `path`, which must have `description`. `None` if there is no such file.
    pub(super) fn open(
        path: &Path,
        geometry: &TableGeometry,
        identity: (TableKind, Material, &str),
    ) -> Result<Option<Self>> {
        let Some(stamp) = FileStamp::of(path)? else { return Ok(None) };
        Self::new(Content::File(path.into(), stamp), geometry, identity).map(Some)
    }

    /// The table that [`compress`] has just made.
    pub(super) fn in_memory(
        bytes: Vec<u8>,
        geometry: &TableGeometry,
        identity: (TableKind, Material, &str),
    ) -> Result<Self> {
        Self::new(Content::Memory(bytes), geometry, identity)
    }

    fn new(
        content: Content,
        geometry: &TableGeometry,
        (kind, material, description): (TableKind, Material, &str),
    ) -> Result<Self> {
        let blocks = BlockIndex::new(RowIndex::new(geometry, material), geometry.stored_sides(material).len());
        let (len, damaged) = (content.len(), || content.damaged("its head", header_len(description) as u64));
        let start = content.read(0, len.min(MOST_HEADER_BYTES as u64))?;
        check_preamble(&start, len, format::VERSION)
            .and_then(|()| check_description(&start, description))
            .map_err(|error| content.named(error))?;
        let head_len =
            start.get(header_len(description)..).filter(|rest| rest.len() >= WORD_BYTES).map(|rest| word_at(rest, 0));
        let head_len = head_len
            .filter(|head_len| *head_len <= len.min(Head::most_bytes(description, &blocks) as u64))
            .ok_or_else(damaged)?;
        let bytes = content.read(0, head_len)?;
        let weights = if kind == TableKind::Results { blocks.sides * WEIGHTS } else { 0 };
        let head = Head::read(&bytes, description, &blocks, len - head_len)
            .filter(|head| head.weights.len() == weights)
            .ok_or_else(damaged)?;
        let (head_checksum, orders) = (checksum_of(&bytes), head.summaries.iter().map(result_order).collect());
        let stores_captures = with_spec!(geometry.compiled, spec => stores_captures(spec, material));
        Ok(Self {
            kind,
            blocks,
            head,
            head_len,
            head_checksum,
            orders,
            stores_captures,
            number: new_table_number(),
            content,
        })
    }

    /// The most memory that an open table of `len` bytes takes, its blocks aside.
    pub(super) fn memory_when_open(kind: TableKind, len: u64) -> u64 {
        len / 32 + if kind == TableKind::Results { 2 * WEIGHTS as u64 } else { 0 }
    }

    /// The length of the table in bytes.
    pub(super) fn len(&self) -> u64 {
        self.content.len()
    }

    /// One for each side to move that is stored.
    pub(super) fn summaries(&self) -> &[Summary] {
        &self.head.summaries
    }

    /// Whether the table's file has been written to, replaced or deleted since it was opened.
    pub(super) fn has_changed(&self) -> bool {
        matches!(&self.content, Content::File(path, stamp) if FileStamp::of(path) != Ok(Some(*stamp)))
    }

    /// Checks every chapter.
    pub(super) fn check(&self, job: &Job<'_>) -> Result<()> {
        (0..self.blocks.chapters())
            .try_for_each(|chapter| self.with_chapter(chapter, |_| Some(())).and_then(|()| job.check()))
    }

    /// The value of a stored `position` in a table of results. `map` takes it to the table's material and side to move.
    #[inline]
    pub(super) fn wdl<const N: usize>(&self, reader: Reader<'_>, position: &BitPosition<N>) -> Result<Wdl> {
        let (block, place) = self.find(reader, position)?;
        let words = block.as_chunks::<8>().0;
        // A block without curses has no plane for them.
        let planes = if words.len() == 3 * place.rows * place.limbs { 3 } else { 2 };
        let first = (place.row * place.limbs + place.bit / 64) * planes;
        let plane =
            |plane| words.get(first + plane).filter(|_| plane < planes).map_or(0, |word| u64::from_ne_bytes(*word));
        Ok(self.orders[place.mover as usize].wdl([plane(0), plane(1), plane(2)], place.bit % 64))
    }

    /// The conversion distance of a quiet `position` that is won or lost, in a table of those.
    pub(super) fn plies<const N: usize>(&self, reader: Reader<'_>, position: &BitPosition<N>) -> Result<u16> {
        let ((block, place), width) = (self.find(reader, position)?, reader.geometry.compiled.bit_count());
        Ok(conversions::distance(&block, place.rows * width, place.row * width + place.bit))
    }

    #[inline(always)]
    fn find<const N: usize>(&self, reader: Reader<'_>, position: &BitPosition<N>) -> Result<(Block, PlaceInBlock)> {
        let (Reader { geometry, map, cache }, index) = (reader, &self.blocks.rows);
        let (ordinals, mover, mut pieces) =
            (&geometry.for_rows, map.colour(position.mover), map.pieces(&by_kind(position)));
        let bit = ordinals.last(index.free, pieces[index.free]);
        pieces[index.free] ^= Bitboard::single(bit);
        let layer = index
            .layers
            .of_counts(ordinals, (&pieces, Some((piece_of(index.free).colour, bit))), || map.counts(position));
        let address = index.address(RowIndex::ranks(ordinals, &pieces));
        let row = address.placement * index.rows_of_a_placement + address.row;
        let (number, rows) = self.blocks.block(address.slice, (mover, layer), row);
        let block = match cache.get((self.number, number)) {
            Some(block) => block,
            None => {
                self.decode(geometry, number).inspect(|block| cache.insert((self.number, number), block.clone()))?
            }
        };
        Ok((block, PlaceInBlock { mover, rows, limbs: geometry.limbs(), row: row % BLOCK_ROWS, bit: bit.into() }))
    }

    #[cold]
    fn decode(&self, geometry: &TableGeometry, block: usize) -> Result<Block> {
        self.with_chapter(block / CHAPTER_BLOCKS, |chapter| {
            let (code, place) = (blocks_of(chapter).nth(block % CHAPTER_BLOCKS)?, self.blocks.place(block));
            if code.is_empty() {
                return Some(Block::default());
            }
            if self.kind == TableKind::Conversion {
                return conversions::decode(code, place.rows * geometry.compiled.bit_count()).map(Block::from);
            }
            let index = &self.blocks.rows;
            let (outline, setting) = with_spec!(geometry.compiled, spec => {
                (outline::outline_by_rules((geometry, spec), index, place, self.stores_captures), setting(spec, index))
            });
            let (weights, mut values) =
                (&self.head.weights[place.mover as usize * WEIGHTS..][..WEIGHTS], vec![[0; 3]; outline.len()]);
            code_block(&mut BitReader(weights, Decoder::new(code)), setting, &outline, &mut values);
            Some(match values.iter().any(|word| word[2] != 0) {
                true => bytemuck::cast_slice(&values).into(),
                false => bytemuck::cast_slice(&values.iter().map(|word| [word[0], word[1]]).collect::<Vec<_>>()).into(),
            })
        })
    }

    /// What `read` makes of a chapter. It is damaged if its checksum is wrong, or if `read` finds nothing.
    fn with_chapter<T>(&self, chapter: usize, read: impl FnOnce(&[u8]) -> Option<T>) -> Result<T> {
        let (start, end) = (self.head.chapters[chapter], self.head.chapters[chapter + 1]);
        let bytes = self.content.read(self.head_len + start, end - start)?;
        let found = checked(&bytes, chapter_seed(self.head_checksum, chapter)).and_then(read);
        found.ok_or_else(|| self.content.damaged("a block", self.head_len + start))
    }
}

/// What a lookup needs besides its table.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub geometry: &'a TableGeometry,
    /// Takes the position to the table's material and side to move.
    pub map: &'a BitMap,
    pub cache: &'a BlockCache,
}

struct PlaceInBlock {
    mover: Colour,
    /// The rows of the block, and the limbs of each.
    rows: usize,
    limbs: usize,
    row: usize,
    bit: usize,
}

impl Content {
    fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(_, stamp) => stamp.len,
        }
    }

    /// The `count` bytes from `offset` on, which must lie within the table.
    fn read(&self, offset: u64, count: u64) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Memory(bytes) => Ok(Cow::Borrowed(&bytes[offset as usize..][..count as usize])),
            Self::File(path, _) => {
                let deleted = || self.named(error!(CorruptFile, "the file was deleted while it was in use"));
                let (file, mut bytes) = (StoredFile::open(path)?.ok_or_else(deleted)?, Vec::new());
                bytes.try_reserve_exact(count as usize).map_err(|_| Error::no_memory(path.display()))?;
                bytes.resize(count as usize, 0);
                file.read_at(offset, &mut bytes).map(|()| Cow::Owned(bytes))
            }
        }
    }

    fn named(&self, error: Error) -> Error {
        match self {
            Self::Memory(_) => error,
            Self::File(path, _) => error.at(path.display()),
        }
    }

    fn damaged(&self, part: &str, offset: u64) -> Error {
        self.named(error!(CorruptFile, "the table is damaged in {part}: {REMEDY}").with_offset(offset as usize))
    }
}
