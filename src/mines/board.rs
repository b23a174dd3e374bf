//! A position as the player sees it.

use crate::error::{bail, error};
use crate::{Coordinates, Result, Size};

/// What the player sees on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Not opened.
    Covered,
    /// Covered, and flagged. A flag is an opinion, so it counts as [`Covered`](Self::Covered).
    Flag,
    /// A mine that is taken on trust. It is part of the board's mine total.
    Mine,
    /// Opened, showing how many mines are beside it.
    Revealed(u8),
}

/// A position: the cells, and the total number of mines if that is known. It prints as `.mine` text.
///
/// ```
/// use boardcount::{Size, mines::{Board, Cell}};
/// let mut board = Board::new(Size::new(3, 2), 1)?;
/// board.set((0, 0), Cell::Revealed(1))?;
/// assert_eq!(board.to_string(), "3x2x1\n1HH\nHHH\n");
/// assert_eq!(board, Board::parse("1 ? ?\n? ? ?", Some(1))?);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    mines: Option<usize>,
    cells: Vec<Cell>,
}

impl Board {
    /// The most cells that a board may have, in any shape: 2000x2000.
    pub const MAX_CELLS: usize = 4_000_000;

    /// A board with every cell covered.
    pub fn new(size: Size, mines: usize) -> Result<Self> {
        check_size(size)?;
        Ok(Self { size, mines: Some(mines), cells: vec![Cell::Covered; size.area()] })
    }

    /// A board with these cells, row by row, and a mine total or `None`.
    pub fn from_cells(size: Size, mines: impl Into<Option<usize>>, cells: Vec<Cell>) -> Result<Self> {
        check_size(size)?;
        if cells.len() != size.area() {
            bail!(InvalidArgument, "a {size} board has {} cells, not {}", size.area(), cells.len());
        }
        // The compiler vectorises a test that never stops early.
        if cells.iter().fold(false, |has_bad, cell| has_bad | matches!(*cell, Cell::Revealed(9..))) {
            cells.iter().copied().try_for_each(check_cell)?;
        }
        Ok(Self { size, mines: mines.into(), cells })
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mine total: all mines on the board, flagged or not. It is `None` if it is unknown.
    pub fn mines(&self) -> Option<usize> {
        self.mines
    }

    /// The mine total, for a question that needs it.
    pub(crate) fn required_mines(&self) -> Result<usize> {
        self.mines.ok_or_else(|| {
            let remedy = "give the option `mines`; without a total, only the certain cells can be deduced";
            error!(InvalidArgument, "the mine total is missing: start with a line like {}x10, or {remedy}", self.size)
        })
    }

    /// Changes the mine total, or with `None` makes it unknown.
    pub fn set_mines(&mut self, mines: impl Into<Option<usize>>) {
        self.mines = mines.into();
    }

    /// Sets the mine total from the game's counter, which is the total less the flags, and may be negative.
    /// Mines that are taken on trust count as flags.
    pub fn set_mines_left(&mut self, counter: isize) -> Result<()> {
        let flags = self.cells.iter().filter(|cell| matches!(cell, Cell::Flag | Cell::Mine)).count();
        let negative = || error!(InvalidArgument, "a counter of {counter} needs more flags than the board's {flags}");
        self.mines = Some(flags.checked_add_signed(counter).ok_or_else(negative)?);
        Ok(())
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The place of each cell, row by row.
    pub fn places(&self) -> impl Iterator<Item = Coordinates> + use<> {
        let Size { width, height } = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// The cell at `place`, or `None` outside the board.
    #[inline]
    pub fn get(&self, (x, y): Coordinates) -> Option<Cell> {
        (x < self.size.width && y < self.size.height).then(|| self.cells[y * self.size.width + x])
    }

    /// Changes the cell at `place`.
    pub fn set(&mut self, place: Coordinates, cell: Cell) -> Result<()> {
        check_cell(cell)?;
        let index = self.index(place)?;
        self.cells[index] = cell;
        Ok(())
    }

    /// The first line of its `.mine` text: `WxHxM`, or `WxH` if it has no mine total.
    pub(super) fn header(&self) -> String {
        self.mines.map_or_else(|| self.size.to_string(), |mines| format!("{}x{mines}", self.size))
    }

    /// A covered board of `size`, which may pass [`MAX_CELLS`](Self::MAX_CELLS), with this one's cells from `(x, y)`
    /// on.
    pub(super) fn placed_in(&self, size: Size, (x, y): Coordinates) -> Self {
        let mut cells = vec![Cell::Covered; size.area()];
        for (target, row) in cells.chunks_mut(size.width).skip(y).zip(self.cells.chunks(self.size.width)) {
            target[x..x + row.len()].copy_from_slice(row);
        }
        Self { size, mines: None, cells }
    }

    /// A board with the same size and total, and every cell covered.
    pub(super) fn all_covered(&self) -> Self {
        Self { cells: vec![Cell::Covered; self.cells.len()], ..*self }
    }

    /// Takes every flag as a mine.
    pub fn trust_flags(&mut self) {
        self.cells.iter_mut().filter(|cell| **cell == Cell::Flag).for_each(|cell| *cell = Cell::Mine);
    }

    /// The places that touch `place`, which is on the board, in reading order.
    pub(super) fn around(&self, (x, y): Coordinates) -> impl Iterator<Item = Coordinates> + use<> {
        let near = |centre: usize, len: usize| centre.saturating_sub(1)..len.min(centre + 2);
        let columns = near(x, self.size.width);
        let block = near(y, self.size.height).flat_map(move |y| columns.clone().map(move |x| (x, y)));
        block.filter(move |&near| near != (x, y))
    }

    /// The first covered cell and the first flag that touch no number, as far as there are any.
    pub(super) fn first_free_cells(&self) -> Vec<Coordinates> {
        let is_free = |place| self.around(place).all(|near| !matches!(self.get(near), Some(Cell::Revealed(_))));
        let first = |kind| self.places().zip(&self.cells).find(|&(place, &cell)| cell == kind && is_free(place));
        [Cell::Covered, Cell::Flag].into_iter().filter_map(first).map(|(place, _)| place).collect()
    }

    /// The cell at `place`. It fails outside the board, and if the cell is revealed.
    pub(super) fn covered(&self, place @ (x, y): Coordinates) -> Result<Cell> {
        match self.cells[self.index(place)?] {
            Cell::Revealed(_) => bail!(InvalidArgument, "({x},{y}) is revealed already"),
            cell => Ok(cell),
        }
    }

    /// Where `place` is in [`cells`](Self::cells). It fails outside the board.
    pub(crate) fn index(&self, (x, y): Coordinates) -> Result<usize> {
        if x >= self.size.width || y >= self.size.height {
            bail!(InvalidArgument, "({x},{y}) is not on the {} board, whose cells count from (0,0)", self.size);
        }
        Ok(y * self.size.width + x)
    }
}

fn check_cell(cell: Cell) -> Result<()> {
    if let Cell::Revealed(number @ 9..) = cell {
        bail!(InvalidArgument, "a cell shows 0 to 8, not {number}");
    }
    Ok(())
}

pub(super) fn check_size(size: Size) -> Result<()> {
    if !(1..=Board::MAX_CELLS).contains(&size.area()) {
        bail!(InvalidArgument, "a Minesweeper board has 1 to {} cells, so it cannot be {size}", Board::MAX_CELLS);
    }
    Ok(())
}
