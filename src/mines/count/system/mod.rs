//! Constraints with no grid: any sets of cells, each with its number of mines.
//!
//! A *clue* is one such constraint, and a *system* is some clues with or without a mine total. Cells and clues are
//! known by their indices. [`counter`] counts a system.

mod assignment;
mod counter;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

pub(crate) use assignment::Assignment;
pub(crate) use counter::SystemCounter;

/// Indices of cells or of clues.
type Indices = SmallVec<[usize; 8]>;

/// These distinct `cells` hold exactly `mines` mines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    pub cells: Indices,
    pub mines: isize,
}

#[derive(Clone, Default)]
pub(crate) struct System {
    pub clues: Vec<Clue>,
    /// The clues of each cell, in increasing order.
    pub clues_of: Vec<Indices>,
    /// How many more cells there are. They have no index, and are in no clue.
    pub other_cells: usize,
    /// The mines on all cells.
    pub total: Option<isize>,
}

impl System {
    /// The memory to charge for a system and all work on it, given its indexed cells and the sum of its clues' sizes.
    pub fn footprint(cells: usize, clues: usize, memberships: usize) -> usize {
        /// A proof keeps the system, a part of it and that part's undecided rest, in lists that may have doubled.
        const COPIES: usize = 6;
        let lists = cells.saturating_add(clues).saturating_mul(size_of::<Clue>());
        lists.saturating_add(memberships.saturating_mul(size_of::<usize>())).saturating_mul(COPIES)
    }

    /// A system of `cells` cells with no clue and no total.
    pub fn new(cells: usize) -> Self {
        Self { clues_of: vec![Indices::new(); cells], ..Self::default() }
    }

    /// The cells that have an index.
    pub fn cells(&self) -> usize {
        self.clues_of.len()
    }

    pub fn add_clue(&mut self, cells: impl IntoIterator<Item = usize>, mines: isize) {
        let cells: Indices = cells.into_iter().collect();
        cells.iter().for_each(|&cell| self.clues_of[cell].push(self.clues.len()));
        self.clues.push(Clue { cells, mines });
    }

    /// The system of only `clues`, in that order, and the index here of each of its cells. Its cell 0 is `first_cell`.
    pub fn part(&self, first_cell: usize, clues: &[usize], total: Option<isize>) -> (Self, Vec<usize>) {
        let mut cells = IndexSet::with_hasher(FxBuildHasher);
        cells.insert(first_cell);
        let mut part = Self { total, ..Self::default() };
        for clue in clues.iter().map(|&clue| &self.clues[clue]) {
            let members: Indices = clue.cells.iter().map(|&cell| cells.insert_full(cell).0).collect();
            part.clues_of.resize(cells.len(), Indices::new());
            part.add_clue(members, clue.mines);
        }
        part.clues_of.resize(cells.len(), Indices::new());
        part.other_cells = (self.cells() + self.other_cells).saturating_sub(cells.len());
        (part, cells.into_iter().collect())
    }

    /// The clues that are joined to `seeds` through cells, nearest first. It skips those that `is_found` marks, and
    /// marks the others.
    pub fn connected(&self, seeds: &[usize], is_found: &mut [bool]) -> Vec<usize> {
        let mut is_new = |clue: &&usize| !std::mem::replace(&mut is_found[**clue], true);
        let (mut clues, mut next): (Vec<usize>, _) = (seeds.iter().filter(&mut is_new).copied().collect(), 0);
        while let Some(&clue) = clues.get(next) {
            clues.extend(self.clues[clue].cells.iter().flat_map(|&cell| &self.clues_of[cell]).filter(&mut is_new));
            next += 1;
        }
        clues
    }
}
