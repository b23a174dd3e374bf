//! A finished table, in a file or in memory. `docs/endgames.md` specifies the format.

use std::fs::File;
use std::io::Write;
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

use super::index::{BLOCK, Index};
use super::value::Code;
use crate::error::{bail, error};
use crate::runtime::Pages;
use crate::runtime::files::write_atomically;
use crate::{Error, Result};

const MAGIC: &[u8; 16] = b"boardcount table";
const VERSION: u64 = 1;
const WORD: usize = size_of::<u64>();
/// The magic, the version, the length of the file and the length of the description.
const PREAMBLE: usize = MAGIC.len() + 3 * WORD;
const CHECKSUM: usize = size_of::<u32>();
/// What each bit of width adds to a block.
pub(super) const BYTES_PER_WIDTH: usize = BLOCK / 8;
const WIDEST_CODE: usize = Code::BITS as usize;

/// What a table records about one side to move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub wins: u64,
    pub losses: u64,
    /// The code of the longest win, or 0 if there is no win.
    pub longest: u64,
    pub longest_count: u64,
    /// The first entry that has it, counted within the side.
    pub example: u64,
}

impl Summary {
    const BYTES: usize = 5 * WORD;

    fn words(self) -> [u64; 5] {
        [self.wins, self.losses, self.longest, self.longest_count, self.example]
    }
}

/// Where the parts of a table start.
#[derive(Clone, Copy, Debug)]
struct Sections {
    summaries: usize,
    directory: usize,
    blocks: usize,
}

impl Sections {
    fn new(description: &str, index: &Index) -> Self {
        let summaries = (PREAMBLE + description.len()).next_multiple_of(WORD);
        let directory = summaries + index.sides * Summary::BYTES;
        Self { summaries, directory, blocks: directory + (index.len() / BLOCK + 1) * WORD }
    }
}

#[inline(always)]
fn word_at(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(bytes[offset..offset + WORD].try_into().expect("a word"))
}

enum Storage {
    Mapped(Mmap),
    Memory(Pages<u8>),
}

impl Deref for Storage {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Memory(pages) => pages,
        }
    }
}

/// The values of one material.
pub(super) struct Table {
    pub index: Index,
    sections: Sections,
    bytes: Storage,
}

impl Table {
    /// The bytes of a table whose blocks have `widths` bits an entry.
    pub(super) fn size_for(description: &str, index: &Index, widths: &[u8]) -> usize {
        let blocks = widths.iter().map(|width| usize::from(*width) * BYTES_PER_WIDTH).sum::<usize>();
        Sections::new(description, index).blocks + blocks + CHECKSUM
    }

    /// Makes a table in memory, whose blocks are written by `fill`.
    pub(super) fn assemble(
        description: &str,
        index: Index,
        summaries: &[Summary],
        widths: &[u8],
        fill: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        let (sections, size) = (Sections::new(description, &index), Self::size_for(description, &index, widths));
        let mut bytes = Pages::<u8>::zeroed(size)?;
        let mut put = |start: usize, words: &mut dyn Iterator<Item = u64>| {
            for (place, word) in bytes[start..].chunks_exact_mut(WORD).zip(words) {
                place.copy_from_slice(&word.to_le_bytes());
            }
        };
        put(MAGIC.len(), &mut [VERSION, size as u64, description.len() as u64].into_iter());
        put(sections.summaries, &mut summaries.iter().flat_map(|summary| summary.words()));
        let mut offsets = [0].iter().chain(widths).scan(sections.blocks, |offset, width| {
            *offset += usize::from(*width) * BYTES_PER_WIDTH;
            Some(*offset as u64)
        });
        put(sections.directory, &mut offsets);
        bytes[..MAGIC.len()].copy_from_slice(MAGIC);
        bytes[PREAMBLE..][..description.len()].copy_from_slice(description.as_bytes());
        let (body, checksum) = bytes.split_at_mut(size - CHECKSUM);
        fill(&mut body[sections.blocks..])?;
        checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        Ok(Self { index, sections, bytes: Storage::Memory(bytes) })
    }

    pub(super) fn save(&self, path: &Path) -> Result<()> {
        write_atomically(path, |file| file.write_all(&self.bytes))
    }

    /// Maps the file at `path` and checks all of it.
    pub(super) fn open(path: &Path, description: &str, index: Index) -> Result<Self> {
        // SAFETY: this library replaces a table only by renaming, which leaves a mapped file as it is.
        let map =
            File::open(path).and_then(|file| unsafe { Mmap::map(&file) }).map_err(|cause| Error::io(path, cause))?;
        let table = Self { index, sections: Sections::new(description, &index), bytes: Storage::Mapped(map) };
        check_envelope(&table.bytes)
            .and_then(|()| check_description(&table.bytes, description))
            .and_then(|()| table.check_directory())
            .map_err(|error| error.at(path.display()))?;
        Ok(table)
    }

    /// Makes sure that no entry lies outside the file, whatever wrote it.
    fn check_directory(&self) -> Result<()> {
        let (Sections { directory, blocks, .. }, end) = (self.sections, self.bytes.len() - CHECKSUM);
        let offset = |block| word_at(&self.bytes, directory + block * WORD);
        let is_sound = |block| {
            let size = offset(block + 1).wrapping_sub(offset(block));
            size <= (WIDEST_CODE * BYTES_PER_WIDTH) as u64 && size.is_multiple_of(BYTES_PER_WIDTH as u64)
        };
        let count = self.index.len() / BLOCK;
        if blocks > end || offset(0) != blocks as u64 || offset(count) != end as u64 || !(0..count).all(is_sound) {
            bail!(CorruptFile, "the table is damaged: its directory does not fit its blocks");
        }
        Ok(())
    }

    pub(super) fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// The summary of one of the stored sides to move.
    pub(super) fn summary(&self, side: usize) -> Summary {
        let start = self.sections.summaries + side * Summary::BYTES;
        let [wins, losses, longest, longest_count, example] =
            std::array::from_fn(|field| word_at(&self.bytes, start + field * WORD));
        Summary { wins, losses, longest, longest_count, example }
    }

    #[inline(always)]
    pub(super) fn codes(&self) -> Codes<'_> {
        Codes { bytes: &self.bytes, directory: self.sections.directory }
    }
}

/// Reads the entries of a table.
#[derive(Clone, Copy)]
pub(super) struct Codes<'a> {
    bytes: &'a [u8],
    directory: usize,
}

impl Codes<'_> {
    #[inline(always)]
    pub(super) fn get(&self, entry: usize) -> Code {
        let listing = self.directory + entry / BLOCK * WORD;
        let listing = &self.bytes[listing..listing + 2 * WORD];
        let start = word_at(listing, 0) as usize;
        let width = (word_at(listing, WORD) as usize - start) / BYTES_PER_WIDTH;
        let bit = entry % BLOCK * width;
        // The checksum keeps this read inside the file.
        let window = &self.bytes[start + bit / 8..start + bit / 8 + CHECKSUM];
        (u32::from_le_bytes(window.try_into().expect("four bytes")) >> (bit % 8) & ((1 << width) - 1)) as Code
    }
}

fn check_envelope(bytes: &[u8]) -> Result<()> {
    const REMEDY: &str = "delete it and build it again";
    if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        bail!(CorruptFile, "this is not an endgame table");
    }
    if bytes.len() < PREAMBLE + CHECKSUM {
        bail!(CorruptFile, "the table is truncated to {} bytes: {REMEDY}", bytes.len());
    }
    let (version, size) = (word_at(bytes, MAGIC.len()), word_at(bytes, MAGIC.len() + WORD));
    if version != VERSION {
        bail!(CorruptFile, "the table has format version {version}, and this release reads version {VERSION}");
    }
    if bytes.len() as u64 != size {
        let fault = if (bytes.len() as u64) < size { "truncated" } else { "damaged" };
        bail!(CorruptFile, "the table is {fault}, with {} bytes in place of {size}: {REMEDY}", bytes.len());
    }
    let (body, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if crc32fast::hash(body).to_le_bytes() != checksum {
        bail!(CorruptFile, "the table is damaged, for its checksum is wrong: {REMEDY}");
    }
    Ok(())
}

fn check_description(bytes: &[u8], expected: &str) -> Result<()> {
    let length = usize::try_from(word_at(bytes, PREAMBLE - WORD)).ok();
    let found = length.and_then(|length| str::from_utf8(bytes[PREAMBLE..].get(..length)?).ok()).unwrap_or("");
    if found == expected {
        return Ok(());
    }
    Err(match found.lines().zip(expected.lines()).find(|(found, expected)| found != expected) {
        Some((found, expected)) => error!(CorruptFile, "this is a foreign table, for {found:?} and not {expected:?}"),
        None => error!(CorruptFile, "the table is damaged: it does not name its rules, board and material"),
    })
}
