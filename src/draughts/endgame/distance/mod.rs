//! A distance table: the distance to win of every position of one material, in memory or in a file.

pub(super) mod format;
mod paged_file;

use std::path::Path;

use super::header::{CHECKSUM_BYTES, MOST_HEADER_BYTES, PREAMBLE_BYTES, WORD_BYTES, check_description, check_preamble};
use super::numbering::EntryIndex;
use super::summary::Summary;
use super::value::Code;
use crate::Result;
use crate::runtime::storage::StoredFile;
use crate::runtime::{Job, Pages};
use format::{CodeAddress, Codes, Sections};
use paged_file::{CHUNK_BYTES, PagedFile};
pub(super) use paged_file::{PageBudget, page_list_bytes};

pub(super) struct DistanceTable {
    pub index: EntryIndex,
    /// One for each side to move that is stored.
    pub summaries: Vec<Summary>,
    sections: Sections,
    content: Content,
}

enum Content {
    Memory(Vec<u8>),
    File(PagedFile),
}

impl DistanceTable {
    /// The table that a build has just packed.
    pub(super) fn in_memory(bytes: Vec<u8>, description: &str, index: EntryIndex) -> Self {
        let sections = Sections::new(description, &index);
        let summaries = Summary::read_all(&bytes[sections.summaries..sections.directory], Summary::WORDS_OF_DISTANCES);
        Self { index, summaries, sections, content: Content::Memory(bytes) }
    }

    /// Checks all of the file at `path`, which must have `description`. `None` if there is no such file.
    pub(super) fn open(job: &Job<'_>, path: &Path, description: &str, index: EntryIndex) -> Result<Option<Self>> {
        let Some(stored) = StoredFile::open(path)? else { return Ok(None) };
        let with_path = |check: Result<()>| check.map_err(|error| error.at(path.display()));
        let mut preamble = vec![0; stored.stamp().len.min(PREAMBLE_BYTES as u64) as usize];
        stored.read_at(0, &mut preamble)?;
        with_path(check_preamble(&preamble, stored.stamp().len, format::version(&index)))?;

        let file = PagedFile::open(job, &stored)?;
        with_path(format::check_checksum(file.checksum(), file.len()))?;
        with_path(check_description(&file.read_range(0, file.len().min(MOST_HEADER_BYTES))?, description))?;
        let sections = Sections::new(description, &index);
        if let Some(offset) = find_directory_fault(&file, sections)? {
            return Err(format::directory_error(offset).at(path.display()));
        }
        let summaries = file.read_range(sections.summaries, sections.directory - sections.summaries)?;
        let summaries = Summary::read_all(&summaries, Summary::WORDS_OF_DISTANCES);
        Ok(Some(Self { index, summaries, sections, content: Content::File(file) }))
    }

    /// The length of the table in bytes.
    pub(super) fn len(&self) -> u64 {
        match &self.content {
            Content::Memory(bytes) => bytes.len() as u64,
            Content::File(file) => file.len() as u64,
        }
    }

    /// The code at `entry`. A page that is read for it stays in memory if `budget` has room.
    #[inline(always)]
    pub(super) fn code(&self, entry: usize, budget: PageBudget<'_>) -> Result<Code> {
        let directory = self.sections.directory;
        match &self.content {
            Content::Memory(bytes) => Ok(Codes { bytes, directory }.get(entry)),
            Content::File(file) => {
                let bounds: [_; 2 * WORD_BYTES] = file.read(CodeAddress::bounds_offset(directory, entry), budget)?;
                let address = CodeAddress::new(&bounds, entry);
                Ok(address.code(file.read(address.offset, budget)?))
            }
        }
    }

    /// The table whole in memory, for many lookups that cannot fail. The caller pays for the copy of a file.
    pub(super) fn load<'a>(&'a self, job: &Job<'_>) -> Result<LoadedTable<'a>> {
        let bytes = match &self.content {
            Content::Memory(bytes) => LoadedBytes::Borrowed(bytes),
            Content::File(file) => {
                let mut bytes = Pages::<u8>::zeroed(file.len())?;
                for (number, chunk) in bytes.chunks_mut(CHUNK_BYTES).enumerate() {
                    job.check()?;
                    file.read_pages(number * CHUNK_BYTES, chunk)?;
                }
                LoadedBytes::Copied(bytes)
            }
        };
        Ok(LoadedTable { table: self, bytes })
    }

    /// Whether the table's file has changed, as far as a check that is cheap enough for every lookup can tell.
    pub(super) fn has_changed_lately(&self) -> bool {
        matches!(&self.content, Content::File(file) if file.has_changed_lately())
    }

    /// The same table with no page in memory, if it is in a file that has not changed.
    pub(super) fn without_pages(&self) -> Result<Option<Self>> {
        let Self { index, ref summaries, sections, content: Content::File(ref file) } = *self else { return Ok(None) };
        if file.has_changed() {
            return Ok(None);
        }
        Ok(Some(Self { index, summaries: summaries.clone(), sections, content: Content::File(file.without_pages()?) }))
    }
}

/// The offset of the first impossible word in the directory. Without one, no code lies outside the file.
fn find_directory_fault(file: &PagedFile, Sections { directory, blocks, .. }: Sections) -> Result<Option<usize>> {
    let end_of_blocks = file.len() - CHECKSUM_BYTES;
    if blocks > end_of_blocks {
        return Ok(Some(directory));
    }
    let mut previous = blocks as u64;
    for start in (directory..blocks).step_by(CHUNK_BYTES) {
        let words = file.read_range(start, CHUNK_BYTES.min(blocks - start))?;
        for (offset, word) in (start..).step_by(WORD_BYTES).zip(words.as_chunks().0) {
            let word = u64::from_le_bytes(*word);
            let is_sound = if offset == directory { word == previous } else { format::is_block(previous, word) };
            if !is_sound {
                return Ok(Some(offset));
            }
            previous = word;
        }
    }
    Ok((previous != end_of_blocks as u64).then_some(blocks - WORD_BYTES))
}

/// A table with all of its bytes in memory.
pub(crate) struct LoadedTable<'a> {
    pub(super) table: &'a DistanceTable,
    bytes: LoadedBytes<'a>,
}

enum LoadedBytes<'a> {
    Borrowed(&'a [u8]),
    Copied(Pages<u8>),
}

impl LoadedTable<'_> {
    fn bytes(&self) -> &[u8] {
        match &self.bytes {
            LoadedBytes::Borrowed(bytes) => bytes,
            LoadedBytes::Copied(bytes) => bytes,
        }
    }

    pub(super) fn codes(&self) -> Codes<'_> {
        Codes { bytes: self.bytes(), directory: self.table.sections.directory }
    }
}
