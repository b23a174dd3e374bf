//! The solver's view of a board: what is known of each cell, kept up to date by the two rules
//! that need no counting (a number that has all its mines, and one that needs all its cells).

use super::board::{Board, Cell, Point};

/// A cell's index in a [`Field`], which has a border so that neighbours need no bounds tests.
pub(crate) type Spot = usize;

/// Marks 0 to 8 are revealed numbers.
pub(crate) const UNKNOWN: u8 = 9;
/// Covered, and known to be safe.
pub(crate) const SAFE: u8 = 10;
pub(crate) const MINE: u8 = 11;
pub(crate) const BORDER: u8 = 12;

/// The number at this spot cannot be satisfied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Broken(pub Spot);

#[derive(Clone, Default)]
pub(crate) struct Field {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
    /// Steps to the eight neighbours in reading order, so direction `d` is opposite `7 - d`.
    steps: [isize; 8],
    pub marks: Vec<u8>,
    /// For each spot, the directions of its unknown neighbours.
    pub unknown_near: Vec<u8>,
    /// For each spot, the directions of the numbers beside it.
    pub numbers_near: Vec<u8>,
    /// For each spot, how many known mines are beside it.
    pub mines_near: Vec<u8>,
    pub unknown: usize,
    pub known_mines: usize,
    all_mines: usize,
    /// Includes every number that has an unknown neighbour.
    pub active: Vec<Spot>,
    /// Cells marked safe since this list was last emptied.
    pub cleared: Vec<Spot>,
    /// Numbers that may now settle their neighbours.
    due: Vec<Spot>,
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

impl Field {
    /// The field of `board`, ready to [`propagate`](Self::propagate).
    pub fn new(board: &Board) -> Self {
        Self::build(board, Self::mark_evident_mines)
    }

    /// The field of `board` with no conclusion drawn.
    pub fn as_shown(board: &Board) -> Self {
        Self::build(board, |_| {})
    }

    fn build(board: &Board, conclude: fn(&mut Self)) -> Self {
        let (width, height) = (board.size().width, board.size().height);
        let stride = width + 1;
        let row = stride as isize;
        let steps = [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1];
        let mut marks = vec![BORDER; ((height + 2) * stride + 1).next_multiple_of(8)];
        for (marks, cells) in marks[stride + 1..].chunks_mut(stride).zip(board.cells().chunks(width)) {
            for (mark, cell) in marks.iter_mut().zip(cells) {
                let covered = if *cell == Cell::Mine { MINE } else { UNKNOWN };
                *mark = if let Cell::Revealed(number) = *cell { number } else { covered };
            }
        }
        let mut field = Self { width, height, stride, steps, marks, ..Self::default() };
        conclude(&mut field);
        field.unknown_near = field.gather(&field.marks, |mark, direction| u8::from(mark == UNKNOWN) << direction);
        field.numbers_near = field.gather(&field.marks, |mark, direction| u8::from(mark <= 8) << direction);
        field.mines_near = field.gather(&field.marks, |mark, _| u8::from(mark == MINE));
        field.unknown = field.count(UNKNOWN);
        field.known_mines = field.count(MINE);
        field.all_mines = board.mines().min(field.marks.len());
        field.active = field.unfinished_numbers();
        field.due.reserve(field.active.len() + 64);
        field.due.extend_from_slice(&field.active);
        field
    }

    /// Marks the cells of each number that needs all its covered cells. That finds most of the mines of a played
    /// board, in loops that the compiler vectorises.
    fn mark_evident_mines(&mut self) {
        let mut is_full = self.gather(&self.marks, |mark, _| u8::from((mark == UNKNOWN) | (mark == MINE)));
        is_full.iter_mut().zip(&self.marks).for_each(|(covered, &mark)| *covered = u8::from(*covered == mark));
        let full_near = self.gather(&is_full, |is_full, _| is_full);
        for (mark, full_near) in self.marks.iter_mut().zip(full_near) {
            *mark = if (*mark == UNKNOWN) & (full_near > 0) { MINE } else { *mark };
        }
    }

    /// The numbers that have unknown neighbours, or the wrong number of mines.
    fn unfinished_numbers(&self) -> Vec<Spot> {
        let near = self.unknown_near.iter().zip(&self.mines_near);
        let is_unfinished = |(&mark, (&unknown, &mines))| u8::from((mark <= 8) & ((unknown != 0) | (mark != mines)));
        let flags: Vec<u8> = self.marks.iter().zip(near).map(is_unfinished).collect();
        let mut numbers = Vec::with_capacity(128);
        for (word, &flags) in flags.as_chunks().0.iter().enumerate() {
            numbers.extend(bits(u64::from_le_bytes(flags)).map(|bit| 8 * word + bit / 8));
        }
        numbers
    }

    fn count(&self, wanted: u8) -> usize {
        let in_chunk = |chunk: &[u8]| chunk.iter().map(|&mark| u8::from(mark == wanted)).sum::<u8>();
        self.marks.chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum()
    }

    /// For each spot, the sum of `term` over its neighbours' values and directions.
    #[inline]
    fn gather(&self, values: &[u8], term: impl Fn(u8, usize) -> u8) -> Vec<u8> {
        let mut sums = vec![0; values.len()];
        let inner = self.stride + 1..values.len() - self.stride - 1;
        for direction in 0..8 {
            let neighbours = &values[self.step(inner.start, direction)..];
            sums[inner.clone()].iter_mut().zip(neighbours).for_each(|(sum, &value)| *sum += term(value, direction));
        }
        sums
    }

    /// The mines among the unknown cells; negative if too many are known.
    pub fn mines_left(&self) -> isize {
        self.all_mines as isize - self.known_mines as isize
    }

    pub fn spot(&self, (x, y): Point) -> Spot {
        (y + 1) * self.stride + x + 1
    }

    pub fn point(&self, spot: Spot) -> Point {
        (spot % self.stride - 1, spot / self.stride - 1)
    }

    /// Every cell, row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let (width, stride) = (self.width, self.stride);
        (1..=self.height).flat_map(move |row| row * stride + 1..row * stride + 1 + width)
    }

    pub fn unknown_spots(&self) -> impl Iterator<Item = Spot> {
        self.marks.iter().enumerate().filter(|(_, mark)| **mark == UNKNOWN).map(|(spot, _)| spot)
    }

    #[inline]
    pub fn step(&self, spot: Spot, direction: usize) -> Spot {
        spot.wrapping_add_signed(self.steps[direction & 7])
    }

    /// The neighbours of `spot` in the given directions.
    #[inline]
    pub fn toward(&self, spot: Spot, directions: u8) -> impl Iterator<Item = Spot> {
        bits(directions.into()).map(move |direction| self.step(spot, direction))
    }

    /// All eight neighbours, the border included.
    #[inline]
    pub fn around(&self, spot: Spot) -> [Spot; 8] {
        self.steps.map(|step| spot.wrapping_add_signed(step))
    }

    #[inline]
    pub fn unknown_around(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.toward(spot, self.unknown_near[spot])
    }

    #[inline]
    pub fn numbers_around(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.toward(spot, self.numbers_near[spot])
    }

    /// The mines that a number still needs. It wraps round if the number has too many.
    #[inline]
    pub fn need(&self, number: Spot) -> u8 {
        self.marks[number].wrapping_sub(self.mines_near[number])
    }

    /// How many unknown cells are beside `spot`.
    #[inline]
    pub fn room(&self, spot: Spot) -> u8 {
        self.unknown_near[spot].count_ones() as u8
    }

    /// Changes one mark and what the neighbours know of it, drawing no conclusions.
    #[inline]
    pub fn remark(&mut self, spot: Spot, mark: u8) {
        let old = std::mem::replace(&mut self.marks[spot], mark);
        let around = self.around(spot);
        let toggle = |masks: &mut [u8]| (0..8).for_each(|direction| masks[around[direction]] ^= 0x80 >> direction);
        if (old == UNKNOWN) != (mark == UNKNOWN) {
            toggle(&mut self.unknown_near);
            self.unknown = if old == UNKNOWN { self.unknown - 1 } else { self.unknown + 1 };
        }
        if (old <= 8) != (mark <= 8) {
            toggle(&mut self.numbers_near);
        }
        if mark == MINE {
            around.iter().for_each(|&neighbour| self.mines_near[neighbour] += 1);
            self.known_mines += 1;
        }
    }

    /// Decides an unknown cell.
    #[inline]
    pub fn settle(&mut self, spot: Spot, mine: bool) {
        debug_assert_eq!(self.marks[spot], UNKNOWN);
        if mine {
            self.remark(spot, MINE);
        } else {
            self.remark(spot, SAFE);
            self.cleared.push(spot);
        }
        for direction in bits(self.numbers_near[spot].into()) {
            self.due.push(self.step(spot, direction));
        }
    }

    /// Uncovers a cell that is marked safe.
    pub fn reveal(&mut self, spot: Spot, number: u8) {
        debug_assert_eq!(self.marks[spot], SAFE);
        self.remark(spot, number);
        if self.unknown_near[spot] != 0 {
            self.active.push(spot);
            self.due.push(spot);
        }
    }

    /// Settles all that single numbers decide.
    pub fn propagate(&mut self) -> Result<(), Broken> {
        while let Some(number) = self.due.pop() {
            let (need, room) = (self.need(number), self.room(number));
            if need > room {
                return Err(Broken(number));
            }
            if need == 0 || need == room {
                for direction in bits(self.unknown_near[number].into()) {
                    self.settle(self.step(number, direction), need > 0);
                }
            }
        }
        Ok(())
    }

    /// Drops the numbers that have nothing more to say.
    pub fn prune_active(&mut self) {
        self.active.retain(|&number| self.unknown_near[number] != 0);
    }
}
