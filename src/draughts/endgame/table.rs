//! One finished table of any kind.

use std::path::Path;

use super::compressed::CompressedTable;
use super::distance::{DistanceTable, page_list_bytes};
use super::identity::Identity;
use super::numbering::{EntryIndex, TableGeometry};
use super::summary::Summary;
use super::{Material, TableKind};
use crate::Result;
use crate::error::error;
use crate::runtime::Job;

pub(super) enum Table {
    Distances(DistanceTable),
    Compressed(CompressedTable),
}

impl Table {
    /// The table in the file at `path`, or `None` if there is no such file.
    pub(super) fn open(
        job: &Job<'_>,
        path: &Path,
        (identity, geometry): (&Identity, &TableGeometry),
        material: Material,
    ) -> Result<Option<Self>> {
        let index = EntryIndex::new(geometry, material)
            .ok_or_else(|| error!(CorruptFile, "{}: no table has this material", path.display()))?;
        let description = &identity.description(material);
        Ok(match identity.kind {
            TableKind::Distance => DistanceTable::open(job, path, description, index)?.map(Self::Distances),
            kind => CompressedTable::open(path, geometry, (kind, material, description))?.map(Self::Compressed),
        })
    }

    /// The table whose `bytes` have just been made.
    pub(super) fn in_memory(
        bytes: Vec<u8>,
        (identity, geometry): (&Identity, &TableGeometry),
        index: EntryIndex,
    ) -> Result<Self> {
        let description = &identity.description(index.material);
        Ok(match identity.kind {
            TableKind::Distance => Self::Distances(DistanceTable::in_memory(bytes, description, index)),
            kind => Self::Compressed(CompressedTable::in_memory(bytes, geometry, (kind, index.material, description))?),
        })
    }

    /// The memory that an open file of `kind` and `len` bytes takes, before it keeps any page or block.
    pub(super) fn memory_when_open(kind: TableKind, len: u64) -> u64 {
        if kind == TableKind::Distance { page_list_bytes(len) } else { CompressedTable::memory_when_open(kind, len) }
    }

    #[inline(always)]
    pub(super) fn distances(&self) -> Option<&DistanceTable> {
        if let Self::Distances(table) = self { Some(table) } else { None }
    }

    #[inline(always)]
    pub(super) fn compressed(&self) -> Option<&CompressedTable> {
        if let Self::Compressed(table) = self { Some(table) } else { None }
    }

    /// The length of the table in bytes.
    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Distances(table) => table.len(),
            Self::Compressed(table) => table.len(),
        }
    }

    /// One for each side to move that is stored.
    pub(super) fn summaries(&self) -> &[Summary] {
        match self {
            Self::Distances(table) => &table.summaries,
            Self::Compressed(table) => table.summaries(),
        }
    }

    /// Checks what opening the table has not.
    pub(super) fn check(&self, job: &Job<'_>) -> Result<()> {
        self.compressed().map_or(Ok(()), |table| table.check(job))
    }

    /// Whether the table's file has changed, as far as a quick check can tell.
    pub(super) fn has_changed_lately(&self) -> bool {
        match self {
            Self::Distances(table) => table.has_changed_lately(),
            Self::Compressed(table) => table.has_changed(),
        }
    }
}
