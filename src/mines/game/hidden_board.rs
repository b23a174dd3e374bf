//! A game in progress: the hidden layout, and what the player has learnt of it.

use super::layout;
use super::rules::{Game, Start, shuffle_mines};
use crate::mines::board::{Board, check_size};
use crate::mines::budget::DEFAULT_TIME_LIMIT;
use crate::mines::count::ModelCounter;
use crate::mines::view::{CellIndex, OFF_BOARD, UNKNOWN, View, is_number};
use crate::random::Rng;
use crate::runtime::{Job, Meter};
use crate::{Coordinates, Result};

/// In [`HiddenBoard::layout`], this bit says that the cell is a mine.
const MINE_BIT: u8 = 0x80;

/// The memory that a thread's counting and searching take in an ordinary game.
const USUAL_BYTES_PER_THREAD: usize = 4 << 20;

/// A hidden layout and the player's view of it. The view learns of the layout only by opening cells.
pub(crate) struct HiddenBoard {
    pub view: View,
    pub counter: ModelCounter,
    /// The view before the first click.
    blank: View,
    first_click: CellIndex,
    start: Start,
    /// The cells that may hold a mine, in reading order.
    allowed: Vec<CellIndex>,
    /// The same cells in the order of the last deal, which put the mines on the first ones.
    shuffled: Vec<CellIndex>,
    mines: usize,
    /// For each cell, the number of mines beside it, with [`MINE_BIT`] set if it is one.
    layout: Vec<u8>,
}

impl HiddenBoard {
    /// The memory of a game, apart from its counting: a view, and as much again for the blank view and the layout.
    fn footprint(game: &Game) -> usize {
        2 * View::footprint(game.size)
    }

    pub fn new(game: &Game, first_click: Coordinates, meter: &mut Meter) -> Result<Self> {
        check_size(game.size)?;
        meter.hold(Self::footprint(game))?;
        let board = Board::new(game.size, game.mines)?;
        board.index(first_click)?;
        let blank = View::new(&board);
        let mut hidden = Self {
            view: blank.clone(),
            counter: ModelCounter::default(),
            first_click: blank.index(first_click),
            blank,
            start: game.start,
            allowed: Vec::new(),
            shuffled: Vec::new(),
            mines: game.mines,
            layout: Vec::new(),
        };
        let mut allowed = Vec::with_capacity(game.size.area());
        allowed.extend(hidden.blank.cells().filter(|&cell| hidden.may_hold_mine(cell)));
        game.check_room(allowed.len())?;
        hidden.allowed = allowed;
        Ok(hidden)
    }

    /// A game on a given `layout`, which has no mine on `first_click`.
    pub fn with_layout(layout: &Board, first_click: Coordinates, meter: &mut Meter) -> Result<Self> {
        let game = Game { size: layout.size(), mines: layout.required_mines()?, start: Start::Safe };
        let mut hidden = Self::new(&game, first_click, meter)?;
        hidden.layout.resize(hidden.blank.marks.len(), 0);
        layout::mines(layout).for_each(|mine| hidden.toggle_mine(hidden.blank.index(mine)));
        Ok(hidden)
    }

    /// How many of the caller's threads the memory that is left of `job` pays for, each with a game.
    pub fn affordable_threads(game: &Game, job: &Job) -> usize {
        let affordable = job.memory_left() / (Self::footprint(game) + USUAL_BYTES_PER_THREAD) as u64;
        (job.control().threads() as u64).min(affordable).max(1) as usize
    }

    pub fn first_click(&self) -> Coordinates {
        self.blank.coordinates(self.first_click)
    }

    /// Whether the rule for the first click allows a mine on `cell`.
    #[inline]
    pub fn may_hold_mine(&self, cell: CellIndex) -> bool {
        let distance = cell.abs_diff(self.first_click);
        let is_neighbour = || distance == 1 || distance.abs_diff(self.blank.stride) <= 1;
        distance != 0 && !(self.start.clears_neighbours() && is_neighbour())
    }

    /// Picks a layout at random.
    pub fn deal(&mut self, rng: &mut Rng) {
        self.shuffled.clone_from(&self.allowed);
        self.layout.clear();
        self.layout.resize(self.blank.marks.len(), 0);
        shuffle_mines(&mut self.shuffled, self.mines, rng);
        for placed in 0..self.mines {
            self.toggle_mine(self.shuffled[placed]);
        }
    }

    /// Where the last deal put the mines.
    pub fn dealt_mines(&self) -> &[CellIndex] {
        &self.shuffled[..self.mines]
    }

    /// Covers the board and makes the first click.
    pub fn begin(&mut self) {
        self.view.clone_from(&self.blank);
        self.click(self.first_click);
    }

    /// Whether the hidden layout has a mine on `cell`. The player must not ask.
    #[inline]
    pub fn is_mine(&self, cell: CellIndex) -> bool {
        self.layout[cell] & MINE_BIT != 0
    }

    /// The number under a cell, or `None` for a mine. The player must not ask.
    pub fn number(&self, cell: CellIndex) -> Option<u8> {
        (!self.is_mine(cell)).then_some(self.layout[cell])
    }

    /// Adds a mine to the hidden layout, or takes one from it.
    #[inline]
    pub fn toggle_mine(&mut self, cell: CellIndex) {
        self.layout[cell] ^= MINE_BIT;
        let change = if self.is_mine(cell) { 1 } else { -1 };
        for near in self.blank.around(cell) {
            self.layout[near] = self.layout[near].wrapping_add_signed(change);
        }
    }

    /// Makes the player's view true again after mines were toggled: covers those cells, and corrects the numbers.
    pub fn show_changes(&mut self, toggled: &[CellIndex]) {
        self.view.edit_marks(|marks| {
            for &cell in toggled {
                marks[cell] = UNKNOWN;
                for near in self.blank.around(cell) {
                    if is_number(marks[near]) {
                        marks[near] = self.layout[near] & !MINE_BIT;
                    }
                }
            }
        });
        self.view.propagate().expect("the numbers of a real layout agree");
    }

    /// Opens an unknown cell. Returns false if it is a mine.
    pub fn click(&mut self, cell: CellIndex) -> bool {
        debug_assert_ne!(self.view.marks[cell], OFF_BOARD);
        let is_safe = !self.is_mine(cell);
        if is_safe {
            self.view.settle(cell, false);
        }
        is_safe
    }

    /// Opens the cells that were settled as safe, and all that single numbers then prove safe.
    #[inline]
    pub fn open_cleared_cells(&mut self) {
        while let Some(cell) = self.view.cleared.pop() {
            assert!(!self.is_mine(cell), "a cell that was proved safe is a mine");
            self.view.reveal(cell, self.layout[cell]);
            self.view.propagate().expect("the numbers of a real layout agree");
        }
    }

    /// Counts the view as if it had been read from a board, so that ties between guesses fall the same way.
    pub fn count_in_reading_order(&mut self, meter: &mut Meter) -> Result<()> {
        self.view.active.sort_unstable();
        self.counter.count(&mut self.view, meter)?.expect("the numbers of a real layout agree");
        Ok(())
    }

    /// Opens every cell that can be proved safe. Returns true if that wins; if not, the counter holds the odds.
    pub fn open_safe_cells(&mut self, meter: &mut Meter) -> Result<bool> {
        loop {
            self.open_cleared_cells();
            if self.view.mines_left() == 0 || self.view.mines_left() == self.view.unknown as isize {
                return Ok(true);
            }
            meter.start_step(DEFAULT_TIME_LIMIT);
            self.counter.count(&mut self.view, meter)?.expect("the numbers of a real layout agree");
            if !self.counter.settle_certain(&mut self.view) {
                return Ok(false);
            }
        }
    }
}
