//! The reasoning between single numbers and a full count: pairs of numbers, and short chains.

use super::{CellIndex, View, bits};

/// A chain supposes a mine, and follows that for at most this many rounds. In a round, each number that decides its
/// cells at the start of the round does so.
pub(crate) const CHAIN_ROUNDS: usize = 2;
/// The side of the block in which a number's partners lie, and the bit of its middle.
const BLOCK: usize = 5;
const MIDDLE: usize = 12;
/// Cells are compared as bits of a frame with this many bits to a row.
const FRAME_ROW: usize = 8;

/// The numbers beside a cell, as bits of the 5x5 block around the number from which the cell lies in `direction`.
#[inline]
pub(crate) fn numbers_in_block(numbers_near: u8, direction: usize) -> u32 {
    /// For each direction, the top left bit of the 3x3 block around the cell there.
    const CORNERS: [u8; 8] = [0, 1, 2, 5, 7, 10, 11, 12];
    let near = u32::from(numbers_near);
    let (above, left, right, below) = (near & 0b111, near >> 3 & 1, near >> 4 & 1, near >> 5);
    (above | left << 5 | right << 7 | below << 10) << CORNERS[direction & 7]
}

/// The neighbours in `directions` of the number at bit `place` of the block, as bits of the frame.
#[inline]
fn in_frame(directions: u8, place: usize) -> u64 {
    let near = u64::from(directions);
    let sides = (near >> 3 & 1) | (near >> 4 & 1) << 2;
    (near & 0b111 | sides << FRAME_ROW | (near >> 5) << (2 * FRAME_ROW)) << (place / BLOCK * FRAME_ROW + place % BLOCK)
}

impl View {
    /// Settles the cells that two overlapping numbers decide, and propagates. Returns whether there was any.
    pub fn settle_by_pairs(&mut self) -> bool {
        let unknown = self.unknown;
        for index in 0..self.active.len() {
            let first = self.active[index];
            let cells = bits(self.unknown_near[first].into());
            let partners =
                cells.fold(0, |all, way| all | numbers_in_block(self.numbers_near[self.step(first, way)], way));
            for place in bits(u64::from(partners) >> (MIDDLE + 1) << (MIDDLE + 1)) {
                self.settle_pair(first, place);
            }
        }
        self.propagate().expect("certain cells break no number");
        self.unknown < unknown
    }

    /// Tries the number `first` with the one at bit `place` of its block.
    #[inline]
    fn settle_pair(&mut self, first: CellIndex, place: usize) {
        let second = first + (place / BLOCK - 2) * self.stride + place % BLOCK - 2;
        let cells = [in_frame(self.unknown_near[first], MIDDLE), in_frame(self.unknown_near[second], place)];
        let (only_first, only_second) = (cells[0] & !cells[1], cells[1] & !cells[0]);
        let excess = i32::from(self.need(first)) - i32::from(self.need(second));
        let mines = if excess == only_first.count_ones() as i32 {
            only_first
        } else if -excess == only_second.count_ones() as i32 {
            only_second
        } else {
            return;
        };
        for bit in bits(only_first | only_second) {
            let cell = first + bit / FRAME_ROW * self.stride + bit % FRAME_ROW - 3 * (self.stride + 1);
            self.settle(cell, mines >> bit & 1 == 1);
        }
    }

    /// Tells the numbers beside `cell` alone that it is decided, or with a `sign` of -1 takes that back.
    #[inline]
    fn tell_numbers(&mut self, cell: CellIndex, is_mine: bool, sign: i8) {
        for direction in bits(self.numbers_near[cell].into()) {
            let number = self.step(cell, direction);
            self.unknown_near[number] ^= 0x80 >> direction;
            self.mines_near[number] = self.mines_near[number].wrapping_add_signed(sign * i8::from(is_mine));
        }
    }
}

/// The buffers of the search for short chains, which SAT solvers call failed literal probing.
#[derive(Default)]
pub(crate) struct ChainSearch {
    /// The supposition and what follows from it.
    supposed: Vec<(CellIndex, bool)>,
    /// The numbers that decide their cells in the next round.
    decisive: Vec<CellIndex>,
}

impl ChainSearch {
    /// Settles the cells of the propagated `view` that a short chain proves safe. Returns whether there was any.
    pub fn settle(&mut self, view: &mut View) -> bool {
        let unknown = view.unknown;
        for index in 0..view.active.len() {
            let number = view.active[index];
            for direction in bits(view.unknown_near[number].into()) {
                let cell = view.step(number, direction);
                // Each cell is tried from the first of its numbers, unless a chain has just decided it.
                let is_first = view.numbers_near[cell].trailing_zeros() as usize == 7 - direction;
                if is_first && view.unknown_near[number] >> direction & 1 == 1 && self.rules_out_mine(view, cell) {
                    view.settle(cell, false);
                    view.propagate().expect("certain cells break no number");
                }
            }
        }
        view.unknown < unknown
    }

    fn rules_out_mine(&mut self, view: &mut View, cell: CellIndex) -> bool {
        view.tell_numbers(cell, true, 1);
        self.supposed.push((cell, true));
        let is_refuted = self.follow(view);
        self.supposed.drain(..).for_each(|(cell, is_mine)| view.tell_numbers(cell, is_mine, -1));
        is_refuted
    }

    /// Returns whether the rounds break a number.
    fn follow(&mut self, view: &mut View) -> bool {
        let mut seen = 0;
        for round in 0..=CHAIN_ROUNDS {
            self.decisive.clear();
            for number in self.supposed[seen..].iter().flat_map(|&(cell, _)| view.numbers_around(cell)) {
                let (need, room) = (view.need(number), view.room(number));
                if need > room {
                    return true;
                } else if room > 0 && (need == 0 || need == room) {
                    self.decisive.push(number);
                }
            }
            seen = self.supposed.len();
            for &number in self.decisive.iter().filter(|_| round < CHAIN_ROUNDS) {
                let is_mine = view.need(number) > 0;
                for direction in bits(view.unknown_near[number].into()) {
                    let cell = view.step(number, direction);
                    view.tell_numbers(cell, is_mine, 1);
                    self.supposed.push((cell, is_mine));
                }
            }
        }
        false
    }
}
