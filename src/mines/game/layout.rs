//! A *layout* as a board: each cell is a [`Cell::Mine`] or shows its number.

use crate::error::bail;
use crate::mines::board::{Board, Cell};
use crate::mines::wording::{CellList, counted};
use crate::{Coordinates, Result, Size};

/// The layout that has these `mines`. It fails if one is off the board or given twice.
pub(in crate::mines) fn from_mines(size: Size, mines: impl IntoIterator<Item = Coordinates>) -> Result<Board> {
    let mut board = Board::new(size, 0)?;
    board.set_mines(None);
    for place in mines {
        if board.covered(place)? == Cell::Mine {
            bail!(Illegal, "{} has two mines", CellList(&[place]));
        }
        board.set(place, Cell::Mine)?;
    }
    numbered(&board)
}

/// The layout that has a bit of `bitmap` for each cell, row by row and highest bit first.
pub(in crate::mines) fn from_bitmap(size: Size, bitmap: &[u8]) -> Result<Board> {
    let mines = (0..size.area()).filter(|cell| bitmap[cell / 8] << (cell % 8) & 0x80 != 0);
    from_mines(size, mines.map(|cell| (cell % size.width, cell / size.width)))
}

/// As [`numbered`], for a layout that must have no mine on `first_click`.
pub(in crate::mines) fn with_safe_click(board: &Board, first_click: Coordinates) -> Result<Board> {
    if board.cells()[board.index(first_click)?] == Cell::Mine {
        bail!(InvalidArgument, "the first click, {}, is on a mine", CellList(&[first_click]));
    }
    numbered(board)
}

/// The layout whose mines are the [`Cell::Mine`]s of `board`. It fails if the board's total or a number disagrees.
pub(in crate::mines) fn numbered(board: &Board) -> Result<Board> {
    let mut cells = vec![Cell::Revealed(0); board.size().area()];
    for mine in mines(board) {
        cells[board.index(mine)?] = Cell::Mine;
        for near in board.around(mine) {
            if let Cell::Revealed(number) = &mut cells[board.index(near)?] {
                *number += 1;
            }
        }
    }
    let count = mines(board).count();
    if let Some(total) = board.mines().filter(|&total| total != count) {
        bail!(Illegal, "a layout shows every mine, but this board shows {count} of its {}", counted(total, "mine"));
    }
    for ((place, &given), &cell) in board.places().zip(board.cells()).zip(&cells) {
        if let (Cell::Revealed(given), Cell::Revealed(mines)) = (given, cell)
            && given != mines
        {
            let (place, mines) = (CellList(&[place]).to_string(), counted(mines.into(), "mine"));
            bail!(Illegal, "a layout shows every mine, but the {given} at {place} touches {mines}");
        }
    }
    Board::from_cells(board.size(), count, cells)
}

/// The places of the mines, in reading order.
pub(in crate::mines) fn mines(layout: &Board) -> impl Iterator<Item = Coordinates> {
    layout.places().zip(layout.cells()).filter(|(_, cell)| **cell == Cell::Mine).map(|(place, _)| place)
}

/// Reveals in `position` the safe cell at `place`, and all around each zero that this shows. Returns how many.
pub(super) fn reveal(position: &mut Board, layout: &Board, place: Coordinates) -> usize {
    let mut show = |place: Coordinates| {
        let is_new = position.get(place) != layout.get(place);
        is_new && layout.get(place).is_some_and(|cell| position.set(place, cell).is_ok())
    };
    let (mut shown, mut revealed) = (Vec::from_iter(show(place).then_some(place)), 0);
    while let Some(place) = shown.pop() {
        revealed += 1;
        if layout.get(place) == Some(Cell::Revealed(0)) {
            shown.extend(layout.around(place).filter(|&near| show(near)));
        }
    }
    revealed
}

/// The position after one click on the safe cell at `place`.
pub(in crate::mines) fn opened_at(layout: &Board, place: Coordinates) -> Board {
    let mut position = layout.all_covered();
    reveal(&mut position, layout, place);
    position
}

/// Bechtel's Board Benchmark Value: one for each opening, and one for each number that no opening shows.
pub(in crate::mines) fn bbbv(layout: &Board) -> usize {
    let (mut position, mut clicks) = (layout.all_covered(), 0);
    let mut covered = layout.size().area() - mines(layout).count();
    for (place, _) in layout.places().zip(layout.cells()).filter(|(_, cell)| **cell == Cell::Revealed(0)) {
        let revealed = reveal(&mut position, layout, place);
        (clicks, covered) = (clicks + usize::from(revealed > 0), covered - revealed);
    }
    clicks + covered
}
