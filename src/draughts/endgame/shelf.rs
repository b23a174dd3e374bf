//! The tables of one set of rules on one board, opened as they are needed.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use once_cell::sync::OnceCell;

use super::file::Table;
use super::identity::Identity;
use super::index::{Geometry, Index};
use super::material::Material;
use super::value::Coding;
use crate::draughts::Colour;
use crate::draughts::game::Game;
use crate::error::error;
use crate::{Error, Result};

/// The mixtures of men and kings that one side can have.
const ARMIES: usize = (Material::MAX_PIECES_A_SIDE + 1) * (Material::MAX_PIECES_A_SIDE + 2) / 2;

#[derive(Default)]
struct Slot {
    /// Whether there is a file to open, so that a missing table costs no system call.
    is_listed: AtomicBool,
    table: OnceCell<Box<Table>>,
}

/// Its methods take materials as they are stored: see [`Geometry::stored`].
pub(super) struct Shelf {
    pub identity: Identity,
    pub geometry: Geometry,
    pub coding: Coding,
    pub folder: Option<PathBuf>,
    slots: Vec<Slot>,
    most_pieces: AtomicU32,
}

impl Shelf {
    pub(super) fn new(game: &Game, folder: Option<PathBuf>) -> Result<Self> {
        let shelf = Self {
            identity: Identity::new(&game.variant),
            geometry: Geometry::new(&game.grid),
            coding: Coding::new(game.variant.rules.goal),
            folder,
            slots: std::iter::repeat_with(Slot::default).take(ARMIES * ARMIES).collect(),
            most_pieces: AtomicU32::new(0),
        };
        shelf.read_folder()?;
        Ok(shelf)
    }

    /// Takes note of the files that the folder holds now.
    pub(super) fn read_folder(&self) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        for entry in fs::read_dir(folder).map_err(|cause| Error::io(folder, cause))? {
            let name = entry.map_err(|cause| Error::io(folder, cause))?.file_name();
            let material = name.to_str().and_then(|name| self.identity.material_of(name));
            if let Some(material) = material.filter(|material| self.geometry.stored(*material) == *material) {
                self.set_listed(material, true);
            }
        }
        Ok(())
    }

    #[inline]
    fn slot(&self, material: Material) -> Option<&Slot> {
        let army = |side| material.pieces_of(side) * (material.pieces_of(side) + 1) / 2 + material.kings(side);
        material.is_within_limit().then(|| &self.slots[army(Colour::White) * ARMIES + army(Colour::Black)])
    }

    pub(super) fn set_listed(&self, material: Material, is_listed: bool) {
        if let Some(slot) = self.slot(material) {
            slot.is_listed.store(is_listed, Relaxed);
            self.most_pieces.fetch_max(material.pieces() as u32, Relaxed);
        }
    }

    pub(super) fn has(&self, material: Material) -> bool {
        self.slot(material).is_some_and(|slot| slot.is_listed.load(Relaxed))
    }

    /// Every material that has a table, smallest first.
    pub(super) fn materials(&self) -> Vec<Material> {
        let most = Material([Material::MAX_PIECES_A_SIDE as u16, 0, Material::MAX_PIECES_A_SIDE as u16, 0]);
        let mut materials: Vec<_> = most.descendants().filter(|material| self.has(*material)).collect();
        materials.sort_by_key(|material| material.build_order());
        materials
    }

    pub(super) fn most_pieces(&self) -> u32 {
        self.most_pieces.load(Relaxed)
    }

    fn path(&self, material: Material) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(self.identity.file_name(material)))
    }

    /// The table of `material`, if there is one.
    #[inline]
    pub(super) fn find(&self, material: Material) -> Result<Option<&Table>> {
        let Some(slot) = self.slot(material) else { return Ok(None) };
        match slot.table.get() {
            Some(table) => Ok(Some(table)),
            None if slot.is_listed.load(Relaxed) => Ok(Some(slot.table.get_or_try_init(|| self.open(material))?)),
            None => Ok(None),
        }
    }

    /// The table of `material`, which should be there.
    pub(super) fn get(&self, material: Material) -> Result<&Table> {
        self.find(material)?.ok_or_else(|| error!(Failed, "the table {} is missing", self.identity.file_name(material)))
    }

    #[cold]
    fn open(&self, material: Material) -> Result<Box<Table>> {
        let path = self.path(material).unwrap_or_default();
        let index = Index::new(&self.geometry, material)
            .ok_or_else(|| error!(CorruptFile, "{}: no table has this material", path.display()))?;
        Table::open(&path, &self.identity.description(material), index).map(Box::new)
    }

    /// Keeps a new table: as a file if there is a folder, and else in memory.
    pub(super) fn add(&self, table: Table) -> Result<()> {
        let material = table.index.material;
        if let Some(path) = self.path(material) {
            table.save(&path)?;
        } else if let Some(slot) = self.slot(material) {
            // Another thread may have been first, with the same values.
            let _ = slot.table.set(Box::new(table));
        }
        self.set_listed(material, true);
        Ok(())
    }
}
