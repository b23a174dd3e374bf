//! The rules of a game, and a game in progress.

use std::fmt::{self, Display};
use std::str::FromStr;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::advice::settle_certain;
use super::board::{Board, Point, check_size};
use super::count::Census;
use super::field::{BORDER, Field, MINE, Spot};
use super::meter::Meter;
use crate::error::{bail, error, quoted};
use crate::{Error, Result, Size};

/// What a game promises of the first click.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// It is no mine: the classic rule. The player starts in a corner.
    #[default]
    Safe,
    /// It shows a zero. The player starts a few cells in from a corner.
    Opening,
}

/// A kind of game. It reads and prints as `WxHxM`; `beginner`, `intermediate` and `expert` are read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// The board.
    pub size: Size,
    /// The mines on it.
    pub mines: usize,
    /// The rule for the first click.
    pub start: Start,
}

impl Game {
    /// Where the player clicks first.
    pub fn first_click(&self) -> Point {
        let inset = |side: usize| if side > 9 { 3 } else { 2.min(side.saturating_sub(1) / 2) };
        let inner = (inset(self.size.width), inset(self.size.height));
        // A crowded board may have room only for a corner's opening.
        if self.start == Start::Opening && self.mines.saturating_add(9) <= self.size.area() { inner } else { (0, 0) }
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let numbers = match lower.as_str() {
            "beginner" => "9x9x10",
            "intermediate" => "16x16x40",
            "expert" => "30x16x99",
            other => other,
        };
        let (size, mines) = super::text::size_and_mines(numbers)
            .ok_or_else(|| error!(Parse, "{} is not a game: write WxHxM, like 30x16x99", quoted(text)))?;
        check_size(size)?;
        Ok(Self { size, mines, start: Start::default() })
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.size, self.mines)
    }
}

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
    pub fn new(game: &Game, first_click: Point) -> Result<Self> {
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
            if !settle_certain(&self.census, &mut self.field) {
                return Ok(false);
            }
        }
    }
}
