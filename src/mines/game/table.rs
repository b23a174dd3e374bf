//! A game in progress.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::rules::{Game, Start};
use crate::Result;
use crate::error::bail;
use crate::mines::board::{Board, Point, check_size};
use crate::mines::count::Census;
use crate::mines::field::{BORDER, Field, MINE, Spot};
use crate::mines::meter::Meter;

/// The random numbers of deal `index` in the series `seed`.
pub(super) fn dealer(seed: u64, index: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(Xoshiro256PlusPlus::seed_from_u64(seed).random::<u64>().wrapping_add(index))
}

/// A hidden layout and the player's view of it. The view learns of the layout only by opening cells.
pub(super) struct Table {
    pub field: Field,
    pub census: Census,
    /// The view before the first click.
    blank: Field,
    first: Spot,
    /// The cells that may hold a mine, in reading order.
    allowed: Vec<Spot>,
    /// The same cells; the first `mines` of them do.
    pub order: Vec<Spot>,
    pub mines: usize,
    /// For each spot, its number or [`MINE`].
    truth: Vec<u8>,
}

impl Table {
    pub fn new(game: &Game, first_click: Point, meter: &mut Meter) -> Result<Self> {
        check_size(game.size)?;
        // The view, and as much again for the blank view and the layout.
        meter.hold(2 * Field::footprint(game.size))?;
        let board = Board::new(game.size, game.mines)?;
        board.index(first_click)?;
        let blank = Field::new(&board);
        let first = blank.spot(first_click);
        let kept_clear = |spot| spot == first || game.start == Start::Opening && blank.around(first).contains(&spot);
        let allowed: Vec<Spot> = blank.spots().filter(|&spot| !kept_clear(spot)).collect();
        if game.mines > allowed.len() {
            bail!(InvalidArgument, "{game}: the first click leaves room for only {} mines", allowed.len());
        }
        let (field, order, truth) = (blank.clone(), Vec::new(), Vec::new());
        Ok(Self { field, census: Census::default(), blank, first, allowed, order, mines: game.mines, truth })
    }

    /// Picks a layout at random.
    pub fn deal(&mut self, random: &mut Xoshiro256PlusPlus) {
        self.order.clone_from(&self.allowed);
        for placed in 0..self.mines {
            let chosen = random.random_range(placed as u32..self.order.len() as u32);
            self.order.swap(placed, chosen as usize);
        }
    }

    /// Covers the board and makes the first click.
    pub fn begin(&mut self) {
        self.truth.clear();
        self.truth.resize(self.blank.marks.len(), 0);
        let mines = &self.order[..self.mines];
        mines.iter().flat_map(|&mine| self.blank.around(mine)).for_each(|near| self.truth[near] += 1);
        mines.iter().for_each(|&mine| self.truth[mine] = MINE);
        self.field.clone_from(&self.blank);
        self.click(self.first);
    }

    /// The number under a cell, or `None` for a mine. Not for the player.
    pub fn answer(&self, spot: Spot) -> Option<u8> {
        Some(self.truth[spot]).filter(|&number| number != MINE)
    }

    /// Opens an unknown cell. Returns false if it is a mine.
    pub fn click(&mut self, spot: Spot) -> bool {
        debug_assert_ne!(self.field.marks[spot], BORDER);
        let safe = self.truth[spot] != MINE;
        if safe {
            self.field.settle(spot, false);
        }
        safe
    }

    /// Opens every cell that can be proved safe. Returns true if that wins; if not, the census is up to date.
    pub fn deduce(&mut self, meter: &mut Meter) -> Result<bool> {
        loop {
            while let Some(spot) = self.field.cleared.pop() {
                assert_ne!(self.truth[spot], MINE, "a cell that was proved safe");
                self.field.reveal(spot, self.truth[spot]);
                self.field.propagate().expect("the numbers of a real layout");
            }
            if self.field.mines_left() == 0 || self.field.mines_left() == self.field.unknown as isize {
                return Ok(true);
            }
            meter.restart_clock();
            self.census.take(&mut self.field, meter)?.expect("the numbers of a real layout");
            if !self.census.settle_certain(&mut self.field) {
                return Ok(false);
            }
        }
    }
}
