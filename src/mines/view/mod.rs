//! The solver's view of a board: a partial assignment of mines to the covered cells.
//!
//! Each cell has a *mark*: its number, or [`UNKNOWN`], [`SAFE`] or [`MINE`]. A number's *need* is how many mines it
//! still lacks, and its *room* is how many unknown neighbours it has. Unit propagation keeps the view up to date: if
//! the need is 0, those neighbours are safe, and if it equals the room, they are mines. To *settle* a cell is to mark
//! it so.

mod build;
mod patterns;

use crate::Coordinates;
use crate::runtime::Meter;
pub(crate) use patterns::{CHAIN_ROUNDS, ChainSearch, numbers_in_block};

/// A cell's index in a [`View`], which has a border so that neighbours need no bounds tests.
pub(crate) type CellIndex = usize;

/// Covered, and not known to be a mine or safe. The marks below this one are revealed numbers.
pub(crate) const UNKNOWN: u8 = 9;
/// Covered, and known to be safe.
pub(crate) const SAFE: u8 = 10;
/// Covered, and known to be a mine.
pub(crate) const MINE: u8 = 11;
/// Outside the board.
pub(crate) const OFF_BOARD: u8 = 12;

#[inline]
pub(crate) fn is_number(mark: u8) -> bool {
    mark < UNKNOWN
}

/// The number on this cell has too many mines, or too few cells for them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Violation(pub CellIndex);

/// The marks of a board, with what each cell knows of its neighbours. A set of directions is one bit for each.
#[derive(Clone, Default)]
pub(crate) struct View {
    pub width: usize,
    pub height: usize,
    /// The difference between the indices of a cell and the one below it.
    pub stride: usize,
    /// The differences in index to the eight neighbours, in reading order, so direction `d` is opposite `7 - d`.
    steps: [isize; 8],
    pub marks: Vec<u8>,
    /// For each cell, the directions of its unknown neighbours.
    pub unknown_near: Vec<u8>,
    /// For each cell, the directions of the numbers beside it.
    pub numbers_near: Vec<u8>,
    /// For each cell, how many known mines are beside it.
    pub mines_near: Vec<u8>,
    /// How many cells are unknown.
    pub unknown: usize,
    pub known_mines: usize,
    /// The mine total, or 0 if the board has none.
    all_mines: usize,
    /// A list that includes every number that has an unknown neighbour.
    pub active: Vec<CellIndex>,
    /// The cells that were settled as safe since this list was last emptied. A player opens them.
    pub cleared: Vec<CellIndex>,
    /// The propagation queue: numbers that may be able to settle their neighbours.
    pending: Vec<CellIndex>,
}

/// The set bits of `mask`, lowest first.
#[inline]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

impl View {
    /// The mines among the unknown cells; negative if too many are known.
    pub fn mines_left(&self) -> isize {
        self.all_mines as isize - self.known_mines as isize
    }

    pub fn index(&self, (x, y): Coordinates) -> CellIndex {
        (y + 1) * self.stride + x + 1
    }

    pub fn coordinates(&self, cell: CellIndex) -> Coordinates {
        (cell % self.stride - 1, cell / self.stride - 1)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = CellIndex> + use<> {
        let (width, stride) = (self.width, self.stride);
        (1..=self.height).flat_map(move |row| row * stride + 1..row * stride + 1 + width)
    }

    pub fn unknown_cells(&self) -> impl Iterator<Item = CellIndex> {
        self.marks.iter().enumerate().filter(|(_, mark)| **mark == UNKNOWN).map(|(cell, _)| cell)
    }

    /// The neighbour of `cell` in one direction.
    #[inline]
    pub fn step(&self, cell: CellIndex, direction: usize) -> CellIndex {
        cell.wrapping_add_signed(self.steps[direction & 7])
    }

    /// The neighbours of `cell` in the given directions.
    #[inline]
    pub fn toward(&self, cell: CellIndex, directions: u8) -> impl Iterator<Item = CellIndex> {
        bits(directions.into()).map(move |direction| self.step(cell, direction))
    }

    /// All eight neighbours, the border included.
    #[inline]
    pub fn around(&self, cell: CellIndex) -> [CellIndex; 8] {
        self.steps.map(|step| cell.wrapping_add_signed(step))
    }

    #[inline]
    pub fn unknown_around(&self, cell: CellIndex) -> impl Iterator<Item = CellIndex> {
        self.toward(cell, self.unknown_near[cell])
    }

    #[inline]
    pub fn numbers_around(&self, cell: CellIndex) -> impl Iterator<Item = CellIndex> {
        self.toward(cell, self.numbers_near[cell])
    }

    /// The mines that a number still needs. It wraps round if the number has too many.
    #[inline]
    pub fn need(&self, number: CellIndex) -> u8 {
        self.marks[number].wrapping_sub(self.mines_near[number])
    }

    /// How many unknown cells are beside `cell`.
    #[inline]
    pub fn room(&self, cell: CellIndex) -> u8 {
        self.unknown_near[cell].count_ones() as u8
    }

    /// Changes one mark and what the neighbours know of it, drawing no conclusions.
    #[inline]
    pub fn set_mark(&mut self, cell: CellIndex, mark: u8) {
        let old = std::mem::replace(&mut self.marks[cell], mark);
        let around = self.around(cell);
        // Each neighbour sees this cell in the opposite direction.
        let toggle = |masks: &mut [u8]| (0..8).for_each(|direction| masks[around[direction]] ^= 0x80 >> direction);
        if (old == UNKNOWN) != (mark == UNKNOWN) {
            toggle(&mut self.unknown_near);
            self.unknown = if old == UNKNOWN { self.unknown - 1 } else { self.unknown + 1 };
        }
        if is_number(old) != is_number(mark) {
            toggle(&mut self.numbers_near);
        }
        if mark == MINE {
            around.iter().for_each(|&neighbour| self.mines_near[neighbour] += 1);
            self.known_mines += 1;
        }
    }

    /// Decides an unknown cell.
    #[inline]
    pub fn settle(&mut self, cell: CellIndex, mine: bool) {
        debug_assert_eq!(self.marks[cell], UNKNOWN);
        if mine {
            self.set_mark(cell, MINE);
        } else {
            self.set_mark(cell, SAFE);
            self.cleared.push(cell);
        }
        for direction in bits(self.numbers_near[cell].into()) {
            self.pending.push(self.step(cell, direction));
        }
    }

    /// Uncovers a cell that is marked safe.
    pub fn reveal(&mut self, cell: CellIndex, number: u8) {
        debug_assert_eq!(self.marks[cell], SAFE);
        self.set_mark(cell, number);
        if self.unknown_near[cell] != 0 {
            self.active.push(cell);
            self.pending.push(cell);
        }
    }

    /// Settles every cell that a single number decides, until there is none left.
    pub fn propagate(&mut self) -> Result<(), Violation> {
        while let Some(number) = self.pending.pop() {
            let (need, room) = (self.need(number), self.room(number));
            if need > room {
                return Err(Violation(number));
            }
            if need == 0 || need == room {
                for direction in bits(self.unknown_near[number].into()) {
                    self.settle(self.step(number, direction), need > 0);
                }
            }
        }
        Ok(())
    }

    /// The memory of its arrays and lists.
    pub fn bytes(&self) -> usize {
        4 * self.marks.len() + size_of::<CellIndex>() * (self.active.len() + self.cleared.len() + self.pending.len())
    }

    /// As [`propagate`](Self::propagate), within the memory budget, for a view that is not going to be played on.
    #[inline]
    pub fn propagate_within(&mut self, meter: &mut Meter) -> crate::Result<Result<(), Violation>> {
        /// The lists of a smaller view are too short to matter.
        const LARGE_VIEW: usize = 1 << 14;
        if self.marks.len() < LARGE_VIEW {
            return Ok(self.propagate());
        }
        // A number joins the queue once for each neighbour that is settled.
        let longest_queue: usize = self.active.iter().map(|&number| usize::from(self.room(number))).sum();
        meter.require_memory(size_of::<CellIndex>() * longest_queue)?;
        let outcome = self.propagate();
        (self.cleared, self.pending) = (Vec::new(), Vec::new());
        self.prune_active();
        self.active.shrink_to_fit();
        meter.hold(size_of_val(&self.active[..])).map(|()| outcome)
    }

    /// Drops from [`active`](Self::active) the numbers that have no unknown neighbour.
    pub fn prune_active(&mut self) {
        self.active.retain(|&number| self.unknown_near[number] != 0);
    }
}
