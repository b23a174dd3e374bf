//! The table cache: the tables of one kind for one set of rules on one board, each opened when it is first needed.
//!
//! Lookups take no lock, because a table that is open stays open for as long as its cache lasts. To forget a changed
//! file or to free the pages in memory, [`Tables`](super::Tables) replaces the whole cache with a new one, and jobs
//! that are running keep the old.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::{Mutex, ReentrantMutex};

use super::identity::Identity;
use super::material::Material;
use super::numbering::{EntryIndex, TableGeometry};
use super::table::Table;
use crate::Result;
use crate::draughts::Colour;
use crate::error::error;
use crate::runtime::Job;
use crate::runtime::storage::{FileStamp, list_folder, write_atomically};

/// The number of mixtures of men and kings that one side can have.
const MATERIALS_OF_A_SIDE: usize = (Material::MAX_PIECES_A_SIDE + 1) * (Material::MAX_PIECES_A_SIDE + 2) / 2;

/// What the cache knows of one material.
#[derive(Default)]
struct Slot {
    /// The length of the table, at least 1, or 0 if there is no table. So a missing one costs no system call.
    len: AtomicU64,
    table: OnceLock<Box<Table>>,
}

/// The methods take materials as they are stored: see [`TableGeometry::stored`].
pub(super) struct TableCache {
    pub identity: Identity,
    pub geometry: Arc<TableGeometry>,
    /// Without a folder, all tables are in memory.
    pub folder: Option<PathBuf>,
    /// The memory taken by the pages that have been read from files.
    pub page_bytes: AtomicU64,
    slots: Vec<Slot>,
    /// The materials that have had a table at any time.
    known: Mutex<Vec<Material>>,
    most_pieces: AtomicU32,
    /// Held while a file is opened, so that it is read once. A progress callback may come back for another table.
    opening: ReentrantMutex<()>,
}

impl TableCache {
    /// A cache with no table open yet.
    pub(super) fn new(identity: Identity, geometry: Arc<TableGeometry>, folder: Option<PathBuf>) -> Result<Self> {
        let cache = Self {
            identity,
            geometry,
            folder,
            page_bytes: AtomicU64::new(0),
            slots: std::iter::repeat_with(Slot::default).take(MATERIALS_OF_A_SIDE.pow(2)).collect(),
            known: Mutex::default(),
            most_pieces: AtomicU32::new(0),
            opening: ReentrantMutex::new(()),
        };
        cache.list_files()?;
        Ok(cache)
    }

    /// Takes over the open distance tables of `old` whose files have not changed, so that they need not be checked
    /// again.
    pub(super) fn inherit(&self, old: &Self) -> Result<()> {
        for material in self.materials() {
            let open = old.open_table(material).and_then(Table::distances);
            if let Some(table) = open.map(|table| table.without_pages()).transpose()?.flatten() {
                self.keep(material, Table::Distances(table));
            }
        }
        Ok(())
    }

    /// Takes note of the files that the folder holds.
    pub(super) fn list_files(&self) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        // A folder that a build is still to make has none.
        for path in FileStamp::of(folder)?.map_or(Ok(Vec::new()), |_| list_folder(folder))? {
            let material = path.file_name().and_then(|name| self.identity.material_of(name.to_str()?));
            if let Some(material) = material.filter(|material| self.geometry.stored(*material) == *material)
                && let Some(stamp) = FileStamp::of(&path)?
            {
                self.note(material, stamp.len);
            }
        }
        Ok(())
    }

    #[inline]
    fn slot(&self, material: Material) -> Option<&Slot> {
        let number = |side| material.pieces_of(side) * (material.pieces_of(side) + 1) / 2 + material.kings(side);
        let slot = || &self.slots[number(Colour::White) * MATERIALS_OF_A_SIDE + number(Colour::Black)];
        material.is_within_limit().then(slot)
    }

    /// Records that `material` has a table of `len` bytes.
    fn note(&self, material: Material, len: u64) {
        if self.slot(material).is_some_and(|slot| slot.len.swap(len.max(1), Relaxed) == 0) {
            self.most_pieces.fetch_max(material.pieces() as u32, Relaxed);
            let mut known = self.known.lock();
            if let Err(place) = known.binary_search_by_key(&material.build_order(), |known| known.build_order()) {
                known.insert(place, material);
            }
        }
    }

    /// Treats the table of `material` as missing.
    pub(super) fn forget(&self, material: Material) {
        self.slot(material).inspect(|slot| slot.len.store(0, Relaxed));
    }

    /// The length in bytes of the table of `material`, if there is one.
    #[inline]
    pub(super) fn table_len(&self, material: Material) -> Option<u64> {
        self.slot(material).map(|slot| slot.len.load(Relaxed)).filter(|len| *len > 0)
    }

    /// The memory that the cache needs to hold a table of `len` bytes, pages aside.
    pub(super) fn memory_for(&self, len: u64) -> u64 {
        if self.folder.is_some() { Table::memory_when_open(self.identity.kind, len) } else { len }
    }

    /// The memory that the files of `materials` take when they are open, pages aside.
    pub(super) fn memory_to_open(&self, materials: impl IntoIterator<Item = Material>) -> u64 {
        let lens = materials.into_iter().filter_map(|material| self.table_len(material));
        if self.folder.is_some() { lens.map(|len| self.memory_for(len)).sum() } else { 0 }
    }

    /// The memory that the open files take, with their pages.
    pub(super) fn memory_for_files(&self) -> u64 {
        let open = self.materials().into_iter().filter(|material| self.open_table(*material).is_some());
        self.memory_to_open(open) + self.page_bytes.load(Relaxed)
    }

    /// Every material that has a table, smallest first.
    pub(super) fn materials(&self) -> Vec<Material> {
        self.known.lock().iter().copied().filter(|material| self.table_len(*material).is_some()).collect()
    }

    /// The most pieces of any table, or 0 if there is none.
    pub(super) fn most_pieces(&self) -> u32 {
        self.most_pieces.load(Relaxed)
    }

    fn path(&self, material: Material) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(self.identity.file_name(material)))
    }

    /// The table of `material`, if it is open.
    pub(super) fn open_table(&self, material: Material) -> Option<&Table> {
        self.slot(material)?.table.get().map(|table| &**table)
    }

    /// The table of `material`, if there is one.
    #[inline]
    pub(super) fn find(&self, job: &Job<'_>, material: Material) -> Result<Option<&Table>> {
        let Some(slot) = self.slot(material).filter(|slot| slot.len.load(Relaxed) > 0) else { return Ok(None) };
        match slot.table.get() {
            Some(table) => Ok(Some(table)),
            None => self.open(job, material),
        }
    }

    /// The table of `material`, which should be there.
    pub(super) fn get(&self, job: &Job<'_>, material: Material) -> Result<&Table> {
        let missing = || error!(Failed, "the table {} is missing", self.identity.file_name(material));
        self.find(job, material)?.ok_or_else(missing)
    }

    #[cold]
    fn open(&self, job: &Job<'_>, material: Material) -> Result<Option<&Table>> {
        const CHECK_INTERVAL: Duration = Duration::from_millis(10);
        let Some(path) = self.path(material) else { return Ok(None) };
        let _turn = loop {
            match self.opening.try_lock_for(CHECK_INTERVAL) {
                Some(turn) => break turn,
                None => job.check()?,
            }
        };
        if self.open_table(material).is_none() {
            match Table::open(job, &path, (&self.identity, &self.geometry), material)? {
                Some(table) => self.keep(material, table),
                None => self.forget(material),
            }
        }
        Ok(self.open_table(material))
    }

    fn keep(&self, material: Material, table: Table) {
        if let Some(slot) = self.slot(material) {
            // Another thread may have been first, with the same values.
            let _ = slot.table.set(Box::new(table));
        }
    }

    /// Adds the `bytes` of a table that has just been built: as a file if there is a folder, and else in memory.
    pub(super) fn add(&self, job: &Job<'_>, index: EntryIndex, bytes: Vec<u8>) -> Result<()> {
        const BYTES_BETWEEN_CHECKS: usize = 1 << 20;
        let (material, len) = (index.material, bytes.len() as u64);
        match self.path(material) {
            Some(path) => write_atomically(&path, |file| {
                bytes
                    .chunks(BYTES_BETWEEN_CHECKS)
                    .try_for_each(|chunk| job.check().map_err(io::Error::other).and_then(|()| file.write_all(chunk)))
            })?,
            None => self.keep(material, Table::in_memory(bytes, (&self.identity, &self.geometry), index)?),
        }
        self.note(material, len);
        Ok(())
    }
}
