//! Where a position stands in its table. This is part of the file format, so it depends on the board alone.
//!
//! Each kind of piece numbers the squares that it may stand on, its places, row by row from White's top left. The
//! pieces of one kind are ranked in the combinatorial number system, and the four ranks are the digits of the entry.
//! Entries in which two kinds share a square are unused.

use std::cmp::Reverse;

use super::material::{KINDS, Kind, Material, piece_of};
use crate::draughts::bits::Bitboard;
use crate::draughts::game::Game;
use crate::draughts::{Colour, Grid, Square};

/// The entries that are packed together. Each side to move has a whole number of blocks.
pub(super) const BLOCK: usize = 256;

const MOST_ALIKE: usize = Material::MAX_PIECES_A_SIDE;
const MOST_SQUARES: usize = Grid::MAX_ORTHOGONAL_SIDE * Grid::MAX_ORTHOGONAL_SIDE;

/// `BINOMIALS[k][n]` is n choose k, or `u64::MAX` if that is more.
static BINOMIALS: [[u64; MOST_SQUARES + 1]; MOST_ALIKE + 1] = {
    let mut table = [[1u64; _]; _];
    let mut k = 1;
    while k <= MOST_ALIKE {
        table[k][0] = 0;
        let mut n = 1;
        while n <= MOST_SQUARES {
            table[k][n] = table[k][n - 1].saturating_add(table[k - 1][n - 1]);
            n += 1;
        }
        k += 1;
    }
    table
};

pub(super) fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[k][n]
}

/// The rank of `pieces` among the sets of their size. `places` is by bit.
#[inline(always)]
pub(super) fn rank<const N: usize>(pieces: Bitboard<N>, places: &[u16]) -> usize {
    let mut places = pieces.bits().map(|bit| usize::from(places[usize::from(bit)]));
    let Some(first) = places.next() else { return 0 };
    let Some(second) = places.next() else { return first };
    let (low, high) = (first.min(second), first.max(second));
    let Some(third) = places.next() else { return low + BINOMIALS[2][high] as usize };
    let mut sorted = [0; MOST_ALIKE];
    (sorted[0], sorted[1]) = (low, high);
    let mut count = 2;
    for mut place in std::iter::once(third).chain(places) {
        for earlier in &mut sorted[..count] {
            (*earlier, place) = (place.min(*earlier), place.max(*earlier));
        }
        sorted[count] = place;
        count += 1;
    }
    (0..count).map(|index| BINOMIALS[index + 1][sorted[index]] as usize).sum()
}

/// The places of a board, and its symmetry between the colours.
#[derive(Debug)]
pub(super) struct Geometry {
    /// By kind and place.
    pub squares: [Vec<Square>; KINDS],
    /// By square, less one: where it goes when the sides change ends. That is a half turn or, failing that, a
    /// reflection; with an odd width and an even height neither keeps the played squares.
    flipped: Option<Vec<Square>>,
}

impl Geometry {
    pub(super) fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let squares = std::array::from_fn(|kind| {
            let piece = piece_of(kind);
            let all = (0..size.area()).filter_map(|cell| grid.square_at((cell % size.width, cell / size.width)));
            all.filter(|square| piece.is_king || !grid.crowns(piece.colour, *square)).collect()
        });
        let flip = |turns: bool| {
            let image = |(x, y)| (if turns { size.width - 1 - x } else { x }, size.height - 1 - y);
            grid.squares().map(|square| grid.square_at(image(grid.cell(square)))).collect::<Option<Vec<_>>>()
        };
        Self { squares, flipped: flip(true).or_else(|| flip(false)) }
    }

    /// Where `square` goes when the sides change ends, on a board that has that symmetry.
    pub(super) fn flip(&self, square: Square) -> Square {
        self.flipped.as_ref().map_or(square, |flipped| flipped[usize::from(square) - 1])
    }

    /// The material whose table holds `material`.
    #[inline]
    pub(super) fn stored(&self, material: Material) -> Material {
        if self.flipped.is_some() && material.favours_black() { material.swapped() } else { material }
    }

    /// Whether the table of `material` holds only White to move, as the rest is the same with the colours exchanged.
    #[inline]
    pub(super) fn is_one_sided(&self, material: Material) -> bool {
        self.flipped.is_some() && material == material.swapped()
    }

    /// Whether the positions of `material` with `mover` to move are stored with the colours exchanged.
    #[inline]
    pub(super) fn is_stored_flipped(&self, material: Material, mover: Colour) -> bool {
        self.stored(material) != material || mover == Colour::Black && self.is_one_sided(material)
    }
}

/// The places of each bit of one game.
#[derive(Debug)]
pub(super) struct Places([[Box<[u16]>; KINDS]; 2]);

impl Places {
    pub(super) fn new(geometry: &Geometry, game: &Game) -> Self {
        let by_bit = |kind: Kind, is_flipped: bool| {
            let mut places = vec![0; game.width()];
            for (place, &square) in (0..).zip(&geometry.squares[if is_flipped { kind ^ 2 } else { kind }]) {
                places[usize::from(game.bit(if is_flipped { geometry.flip(square) } else { square }))] = place;
            }
            places.into()
        };
        Self([false, true].map(|is_flipped| std::array::from_fn(|kind| by_bit(kind, is_flipped))))
    }

    pub(super) fn of(&self, kind: Kind) -> &[u16] {
        &self.0[0][kind]
    }
}

/// The numbering of one material's positions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Index {
    pub material: Material,
    /// The kinds from the lowest digit up: fewest pieces first, then kings before men and Black before White.
    pub order: [Kind; KINDS],
    /// By kind: the number of ranks.
    pub radices: [usize; KINDS],
    /// By kind: the weight of its digit.
    strides: [usize; KINDS],
    /// The entries for one side to move.
    pub side_len: usize,
    /// The sides to move that are stored: White, or White and then Black.
    pub sides: usize,
}

impl Index {
    /// The numbering, unless it is beyond any memory.
    pub(super) fn new(geometry: &Geometry, material: Material) -> Option<Self> {
        const LONGEST: usize = usize::MAX >> 6;
        material.is_within_limit().then_some(())?;
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|&kind| (material.0[kind] == 0, material.0[kind], !piece_of(kind).is_king, Reverse(kind)));
        let (mut radices, mut strides, mut len) = ([0; KINDS], [0; KINDS], 1usize);
        for kind in order {
            let radix = choose(geometry.squares[kind].len(), material.0[kind].into());
            radices[kind] = u32::try_from(radix).ok().filter(|radix| *radix > 0)? as usize;
            strides[kind] = len;
            len = len.checked_mul(radices[kind]).filter(|len| *len <= LONGEST)?;
        }
        let sides = if geometry.is_one_sided(material) { 1 } else { 2 };
        Some(Self { material, order, radices, strides, side_len: len.next_multiple_of(BLOCK), sides })
    }

    /// The entries that are stored.
    pub(super) fn len(&self) -> usize {
        self.side_len * self.sides
    }

    /// Finds the entries of positions with `mover` to move, which have their colours exchanged if `is_flipped`.
    #[inline(always)]
    pub(super) fn locator<'a>(&self, places: &'a Places, mover: Colour, is_flipped: bool) -> Locator<'a> {
        let flip = usize::from(is_flipped);
        Locator {
            first: (mover as usize ^ flip) * self.side_len,
            strides: std::array::from_fn(|kind| self.strides[kind ^ (2 * flip)]),
            places: &places.0[flip],
        }
    }

    /// The pieces at `entry`, counted within one side to move.
    pub(super) fn pieces(&self, geometry: &Geometry, entry: usize) -> Vec<(Square, Kind)> {
        let mut pieces = Vec::new();
        for kind in 0..KINDS {
            let mut rank = (entry / self.strides[kind] % self.radices[kind]) as u64;
            for binomials in BINOMIALS[1..=self.material.0[kind].into()].iter().rev() {
                let place = binomials.partition_point(|sets| *sets <= rank) - 1;
                rank -= binomials[place];
                pieces.push((geometry.squares[kind][place], kind));
            }
        }
        pieces
    }
}

/// Turns positions of one material and side to move into entries.
#[derive(Clone, Copy)]
pub(super) struct Locator<'a> {
    first: usize,
    strides: [usize; KINDS],
    places: &'a [Box<[u16]>; KINDS],
}

impl Locator<'_> {
    /// What the pieces of one kind add to an entry.
    #[inline(always)]
    pub(super) fn term<const N: usize>(&self, kind: Kind, pieces: Bitboard<N>) -> usize {
        rank(pieces, &self.places[kind]) * self.strides[kind]
    }

    #[inline(always)]
    pub(super) fn entry<const N: usize>(&self, pieces: &[Bitboard<N>; KINDS]) -> usize {
        let [first, second, third, fourth] = *pieces;
        self.first + self.term(0, first) + self.term(1, second) + self.term(2, third) + self.term(3, fourth)
    }
}
