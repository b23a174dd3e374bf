//! Reading a large file a page at a time, without trusting that it stays the same.
//!
//! Opening reads the whole file once and remembers the running CRC-32 at the end of each page. Every later read is
//! compared with those, so a file that was truncated or overwritten meanwhile gives an error and never wrong bytes.
//! Pages stay in memory while the budget lasts. No descriptor is kept, because a folder can hold thousands of tables.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crc32fast::Hasher;

use crate::error::{bail, error};
use crate::runtime::storage::{FileStamp, StoredFile};
use crate::runtime::{Instant, Job};
use crate::{Error, Result};

const PAGE_BYTES: usize = 4096;
/// How much a long read takes at a time: few system calls, in a buffer that fits the CPU's cache.
pub(super) const CHUNK_BYTES: usize = 64 * PAGE_BYTES;

type Page = [u8; PAGE_BYTES];

/// The memory that the pages of a set of files may take.
#[derive(Clone, Copy)]
pub(crate) struct PageBudget<'a> {
    pub used: &'a AtomicU64,
    pub limit: u64,
}

impl PageBudget<'_> {
    /// Charges one page, if there is room for it.
    fn admit_page(self) -> bool {
        const WITH_ALLOCATOR_HEADER: u64 = PAGE_BYTES as u64 + 32;
        let add = |used| Some(used + WITH_ALLOCATOR_HEADER).filter(|sum| *sum <= self.limit);
        self.used.fetch_update(Relaxed, Relaxed, add).is_ok()
    }
}

/// The memory that an open file of `len` bytes takes before it keeps any page.
pub(crate) fn page_list_bytes(len: u64) -> u64 {
    len.div_ceil(PAGE_BYTES as u64) * (size_of::<u32>() + size_of::<OnceLock<Box<Page>>>()) as u64
}

pub(super) struct PagedFile {
    path: PathBuf,
    len: usize,
    stamp: FileStamp,
    opened: Instant,
    /// The nanoseconds after `opened` from which the file's stamp is worth asking for again.
    next_stamp_check: AtomicU64,
    /// Element n is the CRC-32 of the first n pages.
    checksums: Arc<Vec<u32>>,
    pages: Vec<OnceLock<Box<Page>>>,
}

impl PagedFile {
    /// Reads all of `file` to learn its checksums.
    pub(super) fn open(job: &Job<'_>, file: &StoredFile) -> Result<Self> {
        let no_memory = || Error::no_memory(file.path().display());
        let len = usize::try_from(file.stamp().len).map_err(|_| no_memory())?;
        let mut checksums = vec![0];
        checksums.try_reserve_exact(len.div_ceil(PAGE_BYTES)).map_err(|_| no_memory())?;
        let (mut buffer, mut hasher) = (vec![0; len.min(CHUNK_BYTES)], Hasher::new());
        for start in (0..len).step_by(CHUNK_BYTES) {
            // A small file opens even for a job that has been stopped, so that a stopped search can use it.
            if start > 0 {
                job.check()?;
            }
            let chunk = &mut buffer[..CHUNK_BYTES.min(len - start)];
            file.read_at(start as u64, chunk)?;
            for page in chunk.chunks(PAGE_BYTES) {
                hasher.update(page);
                checksums.push(hasher.clone().finalize());
            }
        }
        Self::with_checksums(file.path(), len, file.stamp(), checksums.into())
    }

    fn with_checksums(path: &Path, len: usize, stamp: FileStamp, checksums: Arc<Vec<u32>>) -> Result<Self> {
        let (mut pages, count) = (Vec::new(), len.div_ceil(PAGE_BYTES));
        pages.try_reserve_exact(count).map_err(|_| Error::no_memory(path.display()))?;
        pages.resize_with(count, OnceLock::new);
        Ok(Self { path: path.into(), len, stamp, opened: Instant::now(), next_stamp_check: 0.into(), checksums, pages })
    }

    /// The same open file with no page in memory.
    pub(super) fn without_pages(&self) -> Result<Self> {
        Self::with_checksums(&self.path, self.len, self.stamp, self.checksums.clone())
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The CRC-32 of the whole file.
    pub(super) fn checksum(&self) -> u32 {
        self.checksums[self.pages.len()]
    }

    /// Whether the file has been written to, replaced or deleted since it was opened.
    pub(super) fn has_changed(&self) -> bool {
        FileStamp::of(&self.path) != Ok(Some(self.stamp))
    }

    /// As [`has_changed`](Self::has_changed), but a quick series of calls asks the system only now and then.
    pub(super) fn has_changed_lately(&self) -> bool {
        const INTERVAL_NANOSECONDS: u64 = 50_000;
        let now = self.opened.elapsed().as_nanos() as u64;
        if now < self.next_stamp_check.load(Relaxed) {
            return false;
        }
        let has_changed = self.has_changed();
        if !has_changed {
            self.next_stamp_check.store(now + INTERVAL_NANOSECONDS, Relaxed);
        }
        has_changed
    }

    /// Fills `buffer` from `start` on, past the pages in memory. It must cover whole pages, or end with the file.
    pub(super) fn read_pages(&self, start: usize, buffer: &mut [u8]) -> Result<()> {
        let changed = |how| error!(CorruptFile, "{}: the file was {how} while it was in use", self.path.display());
        let file = StoredFile::open(&self.path)?.ok_or_else(|| changed("deleted"))?;
        if file.stamp().len < self.len as u64 {
            return Err(changed("truncated").with_offset(file.stamp().len as usize));
        }
        file.read_at(start as u64, buffer)?;
        let mut hasher = Hasher::new_with_initial(self.checksums[start / PAGE_BYTES]);
        hasher.update(buffer);
        if hasher.finalize() != self.checksums[(start + buffer.len()).div_ceil(PAGE_BYTES)] {
            return Err(changed("overwritten").with_offset(start));
        }
        Ok(())
    }

    /// The `count` bytes from `offset` on, read past the pages in memory.
    pub(super) fn read_range(&self, offset: usize, count: usize) -> Result<Vec<u8>> {
        let Some(end) = offset.checked_add(count).filter(|end| *end <= self.len) else {
            bail!(CorruptFile, "{}: the file is damaged: it ends before its parts do", self.path.display());
        };
        let start = offset - offset % PAGE_BYTES;
        let mut bytes = vec![0; end.next_multiple_of(PAGE_BYTES).min(self.len) - start];
        self.read_pages(start, &mut bytes)?;
        bytes.truncate(end - start);
        bytes.drain(..offset - start);
        Ok(bytes)
    }

    /// The `COUNT` bytes from `offset` on, which must lie within the file.
    #[inline]
    pub(super) fn read<const COUNT: usize>(&self, offset: usize, budget: PageBudget<'_>) -> Result<[u8; COUNT]> {
        let in_memory =
            self.pages[offset / PAGE_BYTES].get().and_then(|page| page[offset % PAGE_BYTES..].first_chunk());
        if let Some(bytes) = in_memory {
            return Ok(*bytes);
        }
        let mut bytes = [0; COUNT];
        let (first, second) = bytes.split_at_mut(COUNT.min(PAGE_BYTES - offset % PAGE_BYTES));
        self.read_within_page(offset, first, budget)?;
        if !second.is_empty() {
            self.read_within_page(offset + first.len(), second, budget)?;
        }
        Ok(bytes)
    }

    #[cold]
    fn read_within_page(&self, offset: usize, bytes: &mut [u8], budget: PageBudget<'_>) -> Result<()> {
        let (slot, start) = (&self.pages[offset / PAGE_BYTES], offset - offset % PAGE_BYTES);
        let mut copy_from = |page: &Page| bytes.copy_from_slice(&page[offset - start..][..bytes.len()]);
        if let Some(page) = slot.get() {
            copy_from(page);
            return Ok(());
        }
        let mut page = Box::new([0; PAGE_BYTES]);
        self.read_pages(start, &mut page[..PAGE_BYTES.min(self.len - start)])?;
        copy_from(&page);
        if budget.admit_page() {
            // Another thread may have been first, with the same bytes.
            let _ = slot.set(page);
        }
        Ok(())
    }
}
