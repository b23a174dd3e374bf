//! The board as tables see it: one bit layout, the ordinals of its squares, and the symmetry between the colours.
//!
//! To *flip* a position is to exchange the colours and the ends of the board, which keeps its value.

use crate::Result;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::endgame::material::{KINDS, Kind, Material, men_of, piece_of};
use crate::draughts::movegen::king_moves::BitKingMoveCount;
use crate::draughts::movegen::{BitPosition, CompiledVariant, with_spec};
use crate::draughts::{Colour, Square, Variant};

/// One numbering of the squares that each kind of piece may stand on.
#[derive(Debug)]
pub(crate) struct Ordinals {
    /// For each kind, the bit of each ordinal.
    pub bits: [Vec<Bit>; KINDS],
    by_bit: [Box<[u16]>; KINDS],
}

impl Ordinals {
    fn new(bits: [Vec<Bit>; KINDS], bit_count: usize) -> Self {
        let by_bit = bits.each_ref().map(|bits| {
            let mut ordinals = vec![0; bit_count];
            (0..).zip(bits).for_each(|(ordinal, bit)| ordinals[usize::from(*bit)] = ordinal);
            ordinals.into()
        });
        Self { bits, by_bit }
    }

    /// The ordinal of each bit for `kind`.
    #[inline(always)]
    pub(crate) fn of(&self, kind: Kind) -> &[u16] {
        &self.by_bit[kind]
    }

    /// The squares of `kind` that have these `ordinals`.
    #[inline(always)]
    pub(crate) fn squares<const N: usize>(&self, kind: Kind, ordinals: &[u16]) -> Bitboard<N> {
        ordinals.iter().map(|ordinal| self.bits[kind][usize::from(*ordinal)]).collect()
    }

    /// The one of `pieces` that has the highest ordinal. There must be one.
    #[inline(always)]
    pub(crate) fn last<const N: usize>(&self, kind: Kind, pieces: Bitboard<N>) -> Bit {
        let ordinal = pieces.bits().fold(0, |highest, bit| self.by_bit[kind][usize::from(bit)].max(highest));
        self.bits[kind][usize::from(ordinal)]
    }
}

/// Takes positions of some bit layout to the tables' own, and perhaps flips them.
#[derive(Debug)]
pub(crate) struct BitMap {
    /// `None` if every bit stays where it is.
    images: Option<Box<[Bit]>>,
    flips: bool,
}

impl BitMap {
    /// The map that changes nothing.
    pub(crate) const IDENTITY: Self = Self { images: None, flips: false };

    #[inline(always)]
    pub(crate) fn changes_nothing(&self) -> bool {
        self.images.is_none() && !self.flips
    }

    #[inline(always)]
    pub(crate) fn bit(&self, bit: Bit) -> Bit {
        self.images.as_ref().map_or(bit, |images| images[usize::from(bit)])
    }

    #[inline(always)]
    pub(crate) fn squares<const N: usize>(&self, squares: Bitboard<N>) -> Bitboard<N> {
        self.images.as_ref().map_or(squares, |images| squares.bits().map(|bit| images[usize::from(bit)]).collect())
    }

    #[inline(always)]
    pub(crate) fn kind(&self, kind: Kind) -> Kind {
        kind ^ (2 * usize::from(self.flips))
    }

    #[inline(always)]
    pub(crate) fn colour(&self, colour: Colour) -> Colour {
        if self.flips { colour.opponent() } else { colour }
    }

    /// The image of pieces that are given by kind.
    #[inline(always)]
    pub(crate) fn pieces<const N: usize>(&self, pieces: &[Bitboard<N>; KINDS]) -> [Bitboard<N>; KINDS] {
        if self.changes_nothing() {
            return *pieces;
        }
        std::array::from_fn(|kind| self.squares(pieces[self.kind(kind)]))
    }

    #[inline(always)]
    pub(crate) fn count(&self, count: BitKingMoveCount) -> BitKingMoveCount {
        BitKingMoveCount { king: self.bit(count.king), ..count }
    }

    /// The images of the king move counts of `position`, by colour.
    #[inline(always)]
    pub(crate) fn counts<const N: usize>(&self, position: &BitPosition<N>) -> [Option<BitKingMoveCount>; 2] {
        Colour::BOTH.map(|side| position.king_move_count(self.colour(side)).map(|count| self.count(count)))
    }
}

/// What all tables of one variant share.
#[derive(Debug)]
pub(crate) struct TableGeometry {
    /// The variant in the tables' bit layout, which has no ghost columns to spare.
    pub compiled: CompiledVariant,
    /// The ordinals of entries: row by row from White's top left.
    pub for_entries: Ordinals,
    /// The ordinals of rows. White's men run the other way, so that every man moves to a higher ordinal.
    pub for_rows: Ordinals,
    /// The flipped image of each square, from square 1 on. A flip is a half turn if that keeps the played squares, and
    /// else a reflection. With an odd width and an even height neither does, and this is `None`.
    flipped: Option<Vec<Square>>,
    /// Flips a position of the tables' layout, on a board that has the symmetry.
    pub flip: BitMap,
}

impl TableGeometry {
    pub(crate) fn new(variant: Variant) -> Result<Self> {
        let compiled = CompiledVariant::new(variant, 0)?;
        let (grid, size) = (&compiled.grid, variant.size);
        let mut bits: [Vec<_>; KINDS] = std::array::from_fn(|kind| {
            let piece = piece_of(kind);
            let all = (0..size.area()).filter_map(|at| grid.square_at((at % size.width, at / size.width)));
            all.filter(|square| piece.is_king || !grid.crowns(piece.colour, *square))
                .map(|at| compiled.bit(at))
                .collect()
        });
        let for_entries = Ordinals::new(bits.clone(), compiled.bit_count());
        bits[men_of(Colour::White)].reverse();
        let for_rows = Ordinals::new(bits, compiled.bit_count());
        let flip = |turns: bool| {
            let image = |(x, y)| (if turns { size.width - 1 - x } else { x }, size.height - 1 - y);
            grid.squares().map(|square| grid.square_at(image(grid.coordinates(square)))).collect::<Option<Vec<_>>>()
        };
        let flipped = flip(true).or_else(|| flip(false));
        let mut geometry = Self { compiled, for_entries, for_rows, flipped, flip: BitMap::IDENTITY };
        geometry.flip = geometry.map_from(&geometry.compiled, true);
        Ok(geometry)
    }

    /// The map from the bits of `compiled`, a layout of the same squares.
    pub(crate) fn map_from(&self, compiled: &CompiledVariant, flips: bool) -> BitMap {
        let (mut images, mut moves_a_bit) = (vec![0; compiled.bit_count()], false);
        for square in compiled.grid.squares() {
            let image = self.flipped.as_ref().filter(|_| flips).map_or(square, |flipped| flipped[square.index()]);
            images[usize::from(compiled.bit(square))] = self.compiled.bit(image);
            moves_a_bit |= compiled.bit(square) != self.compiled.bit(image);
        }
        BitMap { images: moves_a_bit.then(|| images.into()), flips }
    }

    /// [`flip`](Self::flip) if `is_flipped`, and else the map that changes nothing.
    pub(crate) fn flip_if(&self, is_flipped: bool) -> &BitMap {
        if is_flipped { &self.flip } else { &BitMap::IDENTITY }
    }

    /// The limbs of a bitboard.
    #[inline]
    pub(crate) fn limbs(&self) -> usize {
        with_spec!(self.compiled, spec => spec.squares.0.len())
    }

    /// The number of squares that `kind` may stand on.
    pub(crate) fn square_count(&self, kind: Kind) -> usize {
        self.for_rows.bits[kind].len()
    }

    /// The material whose table holds `material`.
    #[inline]
    pub(crate) fn stored(&self, material: Material) -> Material {
        if self.flipped.is_some() && material.favours_black() { material.swapped() } else { material }
    }

    /// The sides to move that the table of `material` holds: only White, if flipping gives the rest.
    #[inline]
    pub(crate) fn stored_sides(&self, material: Material) -> &'static [Colour] {
        if self.flipped.is_some() && material == material.swapped() { &[Colour::White] } else { &Colour::BOTH }
    }

    /// Whether the positions of `material` with `mover` to move are stored flipped.
    #[inline]
    pub(crate) fn is_stored_flipped(&self, material: Material, mover: Colour) -> bool {
        self.stored(material) != material || mover as usize >= self.stored_sides(material).len()
    }
}
