//! A partial assignment of mines to the cells of a system, which can be taken back.

use super::System;

pub(crate) struct Assignment<'a> {
    pub system: &'a System,
    /// For each decided cell, whether it is a mine.
    pub values: Vec<Option<bool>>,
    /// The mines that each clue still lacks.
    pub needs: Vec<isize>,
    /// The undecided cells of each clue.
    pub rooms: Vec<isize>,
    /// The decided cells, oldest first.
    pub trail: Vec<usize>,
}

impl<'a> Assignment<'a> {
    pub fn new(system: &'a System) -> Self {
        let (needs, rooms) = system.clues.iter().map(|clue| (clue.mines, clue.cells.len() as isize)).unzip();
        Self { system, values: vec![None; system.cells()], needs, rooms, trail: Vec::new() }
    }

    pub fn decide(&mut self, cell: usize, is_mine: bool) {
        self.values[cell] = Some(is_mine);
        self.trail.push(cell);
        for &clue in &self.system.clues_of[cell] {
            self.needs[clue] -= isize::from(is_mine);
            self.rooms[clue] -= 1;
        }
    }

    /// Takes back all but the first `kept` decisions.
    pub fn undo_to(&mut self, kept: usize) {
        for cell in self.trail.drain(kept..) {
            let was_mine = self.values[cell].take() == Some(true);
            for &clue in &self.system.clues_of[cell] {
                self.needs[clue] += isize::from(was_mine);
                self.rooms[clue] += 1;
            }
        }
    }

    pub fn undecided(&self, clue: usize) -> impl Iterator<Item = usize> {
        self.system.clues[clue].cells.iter().copied().filter(|&cell| self.values[cell].is_none())
    }

    /// The system of the undecided cells. Cells and clues keep their indices, so some clues may have no cells.
    pub fn rest(&self) -> System {
        let mut rest = System::new(self.system.cells());
        (0..self.system.clues.len()).for_each(|clue| rest.add_clue(self.undecided(clue), self.needs[clue]));
        rest
    }

    /// How many cells were decided to be mines.
    pub fn mines(&self) -> usize {
        self.trail.iter().filter(|&&cell| self.values[cell] == Some(true)).count()
    }

    /// Whether `clue` has too many mines, or too few cells for them.
    pub fn is_broken(&self, clue: usize) -> bool {
        !(0..=self.rooms[clue]).contains(&self.needs[clue])
    }

    /// Whether the undecided cells of `clue` are mines, if it has some and they must all be the same.
    pub fn verdict(&self, clue: usize) -> Option<bool> {
        let (need, room) = (self.needs[clue], self.rooms[clue]);
        (room > 0 && (need == 0 || need == room)).then_some(need > 0)
    }

    /// Decides every cell that a single clue decides, until there is none left. Returns false if a clue breaks.
    pub fn propagate(&mut self) -> bool {
        let system = self.system;
        let mut pending: Vec<usize> = (0..system.clues.len()).collect();
        while let Some(clue) = pending.pop() {
            if self.is_broken(clue) {
                return false;
            }
            let Some(is_mine) = self.verdict(clue) else { continue };
            for &cell in &system.clues[clue].cells {
                if self.values[cell].is_none() {
                    self.decide(cell, is_mine);
                    pending.extend_from_slice(&system.clues_of[cell]);
                }
            }
        }
        true
    }
}
