//! The numbering of rows, and their division into slices.
//!
//! One piece of the material is the *free piece*: a king if there is one. A *row* is a placement of all the others, and
//! a bitboard of squares for the free piece stands for that many positions. If its kind has several pieces, a position
//! is in several rows. The one in which the free piece has the highest ordinal is its *representative*.
//!
//! The ranks of the four kinds are the digits of a row's number, with the men's highest. Men never move back, so the
//! rows with one *placement* of the men can be solved by themselves, from the most advanced on. A *band* is all ranks
//! of one side's men whose leading man is on the same line of the board, and a *slice* is a band for each side (Lake,
//! Schaeffer and Lu, "Solving large retrograde analysis problems using a network of workstations", 1994). Men that move
//! sideways can return to a placement, so there they count as kings do, and the material is one slice.

use std::cmp::Reverse;
use std::ops::Range;

use super::ranks::{MOST_OF_A_KIND, choose, rank, step_to_next_rank, unrank};
use super::{Layers, Ordinals, TableGeometry};
use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::material::{KINDS, Kind, Material, kings_of, men_of, other_colour, piece_of};

/// The numbering of one material's rows.
#[derive(Clone, Debug)]
pub(crate) struct RowIndex {
    pub material: Material,
    pub layers: Layers,
    /// The kind of the free piece.
    pub free: Kind,
    /// The pieces of each kind in a row.
    pub counts: [usize; KINDS],
    /// The kinds from the lowest digit up.
    pub order: [Kind; KINDS],
    /// How many of those digits change within a placement.
    pub mobile_digits: usize,
    /// For each kind, the number of ranks.
    pub radices: [usize; KINDS],
    /// For each kind, the weight of its digit if the material were one slice.
    pub strides: [usize; KINDS],
    pub rows_of_a_placement: usize,
    /// By colour: the first rank of each band, and then the end of the last.
    bands: [Vec<usize>; 2],
}

/// The rows of one slice. They are numbered by White's men, then by Black's, then by the row within that placement.
#[derive(Clone, Debug)]
pub(crate) struct SliceShape {
    /// The ranks of each colour's men.
    pub ranks: [Range<usize>; 2],
}

impl SliceShape {
    pub(crate) fn placements(&self) -> usize {
        self.ranks[0].len() * self.ranks[1].len()
    }

    /// The number of the placement in which the men have `ranks`, by colour.
    #[inline(always)]
    pub(crate) fn placement(&self, [white, black]: [usize; 2]) -> usize {
        (white - self.ranks[0].start) * self.ranks[1].len() + black - self.ranks[1].start
    }

    /// The ranks of the men in `placement`.
    #[inline(always)]
    pub(crate) fn ranks_of(&self, placement: usize) -> [usize; 2] {
        [self.ranks[0].start + placement / self.ranks[1].len(), self.ranks[1].start + placement % self.ranks[1].len()]
    }
}

/// Where a row is.
#[derive(Clone, Copy)]
pub(crate) struct RowAddress {
    pub slice: usize,
    pub placement: usize,
    /// The row's number within its placement.
    pub row: usize,
}

impl RowIndex {
    /// The numbering that tables use. The free piece is of the kind that repeats the fewest positions. The material
    /// must have an [`EntryIndex`](super::EntryIndex).
    pub(crate) fn new(geometry: &TableGeometry, material: Material) -> Self {
        let preference =
            |&kind: &Kind| (material.0[kind] == 0, !piece_of(kind).is_king, material.0[kind], Reverse(kind));
        let free = (0..KINDS).min_by_key(preference).unwrap_or(0);
        Self::arranged(geometry, material, free, kings_of(piece_of(free).colour))
    }

    /// The numbering of a subtable's `material` with a free piece of the kind `free`. Its digits are in the order of
    /// these, so that rows which are near here lead to rows which are near there.
    pub(crate) fn for_subtable(&self, geometry: &TableGeometry, material: Material, free: Kind) -> Self {
        Self::arranged(geometry, material, free, self.order[0])
    }

    /// The kings of the kind `first` are the lowest digit.
    fn arranged(geometry: &TableGeometry, material: Material, free: Kind, first: Kind) -> Self {
        let rules = &geometry.compiled.variant.rules;
        let counts: [_; KINDS] = std::array::from_fn(|kind| usize::from(material.0[kind]) - usize::from(kind == free));
        let radices = std::array::from_fn(|kind| choose(geometry.square_count(kind), counts[kind]) as usize);
        let order = [first, other_colour(first), men_of(Colour::Black), men_of(Colour::White)];
        let mobile_digits = if rules.lines.use_every_square() { KINDS } else { 2 };
        let mut strides = [1usize; KINDS];
        for digits in order.windows(2) {
            strides[digits[1]] = strides[digits[0]].saturating_mul(radices[digits[0]]);
        }
        let bands = Colour::BOTH.map(|side| {
            let (bits, men) = (&geometry.for_rows.bits[men_of(side)], counts[men_of(side)]);
            if mobile_digits == KINDS || men == 0 {
                return vec![0, 1];
            }
            let line = |bit| geometry.compiled.grid.advance(side, geometry.compiled.square(bit));
            let ends =
                (1..=bits.len()).filter(|&end| bits.get(end).is_none_or(|next| line(*next) != line(bits[end - 1])));
            std::iter::once(0).chain(ends.map(|end| choose(end, men) as usize).filter(|rank| *rank > 0)).collect()
        });
        let rows_of_a_placement =
            order[..mobile_digits].iter().fold(1usize, |rows, kind| rows.saturating_mul(radices[*kind]));
        let layers = Layers::new(rules, material);
        Self { material, layers, free, counts, order, mobile_digits, radices, strides, rows_of_a_placement, bands }
    }

    /// Whether a man's move that does not crown leads to another placement.
    pub(crate) fn has_placements(&self) -> bool {
        self.mobile_digits < KINDS
    }

    /// The number of rows for one layer of one side to move.
    pub(crate) fn rows(&self) -> u64 {
        self.radices.iter().fold(1, |rows, radix| rows.saturating_mul(*radix as u64))
    }

    /// The number of slices. A man's move leads to the same slice or to a later one.
    pub(crate) fn slices(&self) -> usize {
        (self.bands[0].len() - 1) * (self.bands[1].len() - 1)
    }

    /// The band of each colour in `slice`.
    pub(crate) fn bands_of(&self, slice: usize) -> [usize; 2] {
        [slice / (self.bands[1].len() - 1), slice % (self.bands[1].len() - 1)]
    }

    /// The slice in which the leading man of `side` is one line further on than in `slice`, if there is one.
    pub(crate) fn slice_ahead(&self, slice: usize, side: Colour) -> Option<usize> {
        let step = if side == Colour::White { self.bands[1].len() - 1 } else { 1 };
        (self.bands_of(slice)[side as usize] + 2 < self.bands[side as usize].len()).then_some(slice + step)
    }

    pub(crate) fn shape(&self, slice: usize) -> SliceShape {
        let bands = self.bands_of(slice);
        SliceShape { ranks: [0, 1].map(|side| self.bands[side][bands[side]]..self.bands[side][bands[side] + 1]) }
    }

    /// The ranks of a row's `pieces`.
    #[inline(always)]
    pub(crate) fn ranks<const N: usize>(ordinals: &Ordinals, pieces: &[Bitboard<N>; KINDS]) -> [usize; KINDS] {
        // A closure would not be inlined.
        [
            rank(pieces[0], ordinals.of(0)),
            rank(pieces[1], ordinals.of(1)),
            rank(pieces[2], ordinals.of(2)),
            rank(pieces[3], ordinals.of(3)),
        ]
    }

    /// The number of the row with `ranks`, were the material one slice.
    #[inline(always)]
    pub(crate) fn number(&self, ranks: [usize; KINDS]) -> usize {
        (0..KINDS).map(|kind| ranks[kind] * self.strides[kind]).sum()
    }

    /// Where the row with `ranks` is.
    #[inline(always)]
    pub(crate) fn address(&self, ranks: [usize; KINDS]) -> RowAddress {
        if !self.has_placements() {
            return RowAddress { slice: 0, placement: 0, row: self.number(ranks) };
        }
        let men = Colour::BOTH.map(|side| ranks[men_of(side)]);
        // There are few bands, and counting them takes no branch.
        let band = |side: usize| self.bands[side][1..].iter().filter(|first| **first <= men[side]).count();
        let (white, black) = (band(0), band(1));
        let shape = SliceShape {
            ranks: [self.bands[0][white]..self.bands[0][white + 1], self.bands[1][black]..self.bands[1][black + 1]],
        };
        let row = ranks[self.order[0]] + ranks[self.order[1]] * self.strides[self.order[1]];
        RowAddress { slice: white * (self.bands[1].len() - 1) + black, placement: shape.placement(men), row }
    }

    /// The men that have `ranks`, by colour, as pieces by kind. Men that are not part of a placement are left out.
    pub(crate) fn men<const N: usize>(&self, ordinals: &Ordinals, ranks: [usize; 2]) -> [Bitboard<N>; KINDS] {
        let mut pieces = [Bitboard::EMPTY; KINDS];
        for side in Colour::BOTH.into_iter().filter(|_| self.has_placements()) {
            let of_side = &mut [0; MOST_OF_A_KIND][..self.counts[men_of(side)]];
            unrank(ranks[side as usize], of_side);
            pieces[men_of(side)] = ordinals.squares(men_of(side), of_side);
        }
        pieces
    }

    /// A cursor on the row of `shape` that has the number `row`.
    pub(crate) fn cursor<'a, const N: usize>(
        &'a self,
        ordinals: &'a Ordinals,
        shape: &SliceShape,
        row: usize,
    ) -> RowCursor<'a, N> {
        let mut ranges = self.radices.map(|radix| 0..radix);
        if self.has_placements() {
            [ranges[men_of(Colour::White)], ranges[men_of(Colour::Black)]] = shape.ranks.clone();
        }
        self.cursor_within(ordinals, ranges, row)
    }

    /// A cursor on the row that has `number`, were the material one slice.
    pub(crate) fn unsliced_cursor<'a, const N: usize>(
        &'a self,
        ordinals: &'a Ordinals,
        number: usize,
    ) -> RowCursor<'a, N> {
        self.cursor_within(ordinals, self.radices.map(|radix| 0..radix), number)
    }

    fn cursor_within<'a, const N: usize>(
        &'a self,
        ordinals: &'a Ordinals,
        ranges: [Range<usize>; KINDS],
        mut row: usize,
    ) -> RowCursor<'a, N> {
        let mut cursor = RowCursor {
            index: self,
            numbering: ordinals,
            free_squares: ordinals.bits[self.free].iter().copied().collect(),
            ranges,
            ranks: [0; KINDS],
            ordinals: [[0; _]; _],
            pieces: [Bitboard::EMPTY; KINDS],
            last_squares: Bitboard::EMPTY,
        };
        for kind in self.order {
            let range = cursor.ranges[kind].clone();
            cursor.set_rank(kind, range.start + row % range.len());
            row /= range.len();
        }
        cursor
    }
}

/// Goes through rows in order.
pub(crate) struct RowCursor<'a, const N: usize> {
    index: &'a RowIndex,
    numbering: &'a Ordinals,
    free_squares: Bitboard<N>,
    /// The ranks that each kind runs through.
    ranges: [Range<usize>; KINDS],
    ranks: [usize; KINDS],
    ordinals: [[u16; MOST_OF_A_KIND]; KINDS],
    /// The row's pieces by kind.
    pub pieces: [Bitboard<N>; KINDS],
    /// The squares that come after all of the row's pieces of the free kind.
    last_squares: Bitboard<N>,
}

impl<const N: usize> RowCursor<'_, N> {
    fn set_rank(&mut self, kind: Kind, rank: usize) {
        let ordinals = &mut self.ordinals[kind][..self.index.counts[kind]];
        if rank == 0 {
            (0..).zip(&mut *ordinals).for_each(|(lowest, ordinal)| *ordinal = lowest);
        } else {
            unrank(rank, ordinals);
        }
        (self.ranks[kind], self.pieces[kind]) = (rank, self.numbering.squares(kind, ordinals));
        if kind == self.index.free {
            let passed = &self.numbering.bits[kind][..ordinals.last().map_or(0, |last| usize::from(*last) + 1)];
            self.last_squares = self.free_squares - passed.iter().copied().collect();
        }
    }

    /// Goes to the next row, or from the last to the first.
    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        for kind in self.index.order {
            if self.ranks[kind] + 1 < self.ranges[kind].end {
                let ordinals = &mut self.ordinals[kind][..self.index.counts[kind]];
                step_to_next_rank(ordinals);
                (self.ranks[kind], self.pieces[kind]) = (self.ranks[kind] + 1, self.numbering.squares(kind, ordinals));
                self.last_squares = self.last_squares - self.pieces[kind].when(kind == self.index.free);
                return;
            }
            if self.ranges[kind].len() > 1 {
                self.set_rank(kind, self.ranges[kind].start);
            }
        }
    }

    /// The row's positions, as the squares of the free piece. There are none if two other pieces share a square.
    #[inline(always)]
    pub(crate) fn positions(&self) -> Bitboard<N> {
        let [first, second, third, fourth] = self.pieces;
        let shared = (first & second) | (third & fourth) | ((first | second) & (third | fourth));
        (self.free_squares - (first | second | third | fourth)).when(!shared.any())
    }

    /// Those of the row's positions for which it is the representative.
    #[inline(always)]
    pub(crate) fn representatives(&self) -> Bitboard<N> {
        self.positions() & self.last_squares
    }

    /// Visits at most `most` pieces, from the one that changes fastest. `visit` gets the piece's number in that order,
    /// its ordinal, and how many rows back it stood on the ordinal before, or 0 if it cannot have stood there.
    #[inline(always)]
    pub(crate) fn for_each_step_back(&self, most: usize, mut visit: impl FnMut(usize, u16, usize)) {
        let (mut visited, mut stride) = (0, 1);
        for kind in self.index.order {
            let mut lowest = 0;
            for (place, &ordinal) in
                self.ordinals[kind][..self.index.counts[kind].min(most - visited)].iter().enumerate()
            {
                let ranks = if ordinal > lowest { choose(usize::from(ordinal) - 1, place) as usize } else { 0 };
                visit(
                    visited,
                    ordinal,
                    if ranks <= self.ranks[kind] - self.ranges[kind].start { ranks * stride } else { 0 },
                );
                (visited, lowest) = (visited + 1, ordinal + 1);
            }
            stride *= self.ranges[kind].len();
        }
    }
}
