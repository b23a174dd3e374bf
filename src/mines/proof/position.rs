//! A position as a system of clues, one for each number that has a covered neighbour.

use rustc_hash::FxHashMap;

use super::{Names, Proof};
use crate::mines::board::{Board, Cell};
use crate::mines::count::System;
use crate::mines::view::{CellIndex, View};
use crate::runtime::Meter;
use crate::{Coordinates, Result, Size};

pub(in crate::mines) struct PositionClues {
    pub system: System,
    view: View,
    /// Where the position's top left cell is in the view, which may have a line of cells beyond each edge.
    origin: Coordinates,
    /// The size of the position, without those lines.
    shown: Size,
    /// The place in the view of each cell of the system, and of each clue, in reading order.
    cells: Vec<CellIndex>,
    numbers: Vec<CellIndex>,
}

impl PositionClues {
    /// The clues of `board`, whose places count from `origin`. Of the covered cells that touch no number, which are
    /// all alike, only those in `wanted` get an index.
    pub fn new(board: &Board, origin: Coordinates, wanted: &[Coordinates], meter: &mut Meter) -> Result<Self> {
        let view = View::as_shown(board);
        let wanted: Vec<CellIndex> = wanted.iter().map(|&(x, y)| view.index((x + origin.0, y + origin.1))).collect();
        let indexed = || view.unknown_cells().filter(|cell| view.numbers_near[*cell] != 0 || wanted.contains(cell));
        let memberships = view.active.iter().map(|&number| usize::from(view.room(number))).sum();
        meter.hold(System::footprint(indexed().count(), view.active.len(), memberships))?;

        let (cells, numbers): (Vec<CellIndex>, _) = (indexed().collect(), view.active.clone());
        let index_of: FxHashMap<CellIndex, usize> = cells.iter().copied().zip(0..).collect();
        let mut system = System::new(cells.len());
        for &number in &numbers {
            let need = isize::from(view.marks[number]) - isize::from(view.mines_near[number]);
            system.add_clue(view.unknown_around(number).map(|cell| index_of[&cell]), need);
        }
        system.other_cells = view.unknown - cells.len();
        system.total = board.mines().map(|_| view.mines_left());
        Ok(Self { system, view, origin, shown: board.size(), cells, numbers })
    }

    /// Marks the cells outside a position of `size` as unseen.
    pub fn showing(self, size: Size) -> Self {
        Self { shown: size, ..self }
    }

    /// The place of a cell of the view, which is negative beyond the left or the top edge.
    fn signed_place(&self, cell: CellIndex) -> (isize, isize) {
        let (x, y) = self.view.coordinates(cell);
        (x as isize - self.origin.0 as isize, y as isize - self.origin.1 as isize)
    }

    /// The place of a cell of the view. Beyond the left or the top edge it wraps round, and so is off the board.
    fn place(&self, cell: CellIndex) -> Coordinates {
        let (x, y) = self.signed_place(cell);
        (x as usize, y as usize)
    }

    /// The cell of the system at `place`, which is on the board, if that cell has an index.
    pub fn index_of(&self, (x, y): Coordinates) -> Option<usize> {
        self.cells.binary_search(&self.view.index((x + self.origin.0, y + self.origin.1))).ok()
    }

    /// Each cell of the system that is on `board`, with its place and what it shows.
    pub fn cells_on(&self, board: &Board) -> impl Iterator<Item = (usize, Coordinates, Cell)> {
        let places = self.cells.iter().map(|&cell| self.place(cell)).enumerate();
        places.filter_map(|(index, place)| Some((index, place, board.get(place)?)))
    }

    /// `proof`, with places for its indices.
    pub fn located(&self, proof: Proof<usize>) -> Proof {
        let Proof { cell, is_mine, numbers, uses_total, difficulty, steps } = proof;
        let numbers = numbers.into_iter().map(|clue| self.place(self.numbers[clue])).collect();
        Proof { cell: self.place(self.cells[cell]), is_mine, numbers, uses_total, difficulty, steps }
    }

    fn name(&self, cell: CellIndex) -> String {
        let (x, y) = self.signed_place(cell);
        format!("({x},{y})")
    }
}

impl Names for PositionClues {
    fn cell(&self, cell: usize) -> String {
        self.name(self.cells[cell])
    }

    fn clue(&self, clue: usize) -> String {
        format!("the {} at {}", self.view.marks[self.numbers[clue]], self.name(self.numbers[clue]))
    }

    fn is_unseen(&self, cell: usize) -> bool {
        let (x, y) = self.place(self.cells[cell]);
        x >= self.shown.width || y >= self.shown.height
    }

    fn trusted_mines_of(&self, clue: usize) -> isize {
        self.view.mines_near[self.numbers[clue]].into()
    }

    fn trusted_mines(&self) -> isize {
        self.view.known_mines as isize
    }
}
