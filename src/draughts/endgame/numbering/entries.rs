//! The index function of distance tables: which entry holds a position.
//!
//! The ranks of the four kinds of piece are the digits of the entry, in a mixed radix. Entries in which two kinds share
//! a square are unused.

use std::cmp::Reverse;

use super::ranks::{MOST_OF_A_KIND, choose, rank, unrank};
use super::{Layers, Ordinals, TableGeometry};
use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::material::{KINDS, Kind, Material, piece_of};

/// The number of entries that a table packs into one block. Each layer has a whole number of blocks.
pub(crate) const BLOCK_ENTRIES: usize = 256;

/// The numbering of one material's positions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EntryIndex {
    pub material: Material,
    pub layers: Layers,
    /// For each kind, the number of ranks.
    radices: [usize; KINDS],
    /// For each kind, the weight of its digit.
    strides: [usize; KINDS],
    /// The number of entries for one layer of one side to move.
    pub layer_len: usize,
    /// The number of sides to move that are stored: 1 for White alone, 2 for White and then Black.
    pub sides: usize,
}

impl EntryIndex {
    /// The numbering, unless the material is past the limit or its table could not be addressed.
    pub(crate) fn new(geometry: &TableGeometry, material: Material) -> Option<Self> {
        // The solver needs a few bytes for each entry, and their number must fit in a `usize` too.
        const MOST_ENTRIES: usize = usize::MAX >> if usize::BITS < 64 { 4 } else { 12 };
        material.is_within_limit().then_some(())?;
        // The lowest digit has the fewest pieces. Kings come before men, and Black before White.
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|&kind| (material.0[kind] == 0, material.0[kind], !piece_of(kind).is_king, Reverse(kind)));
        let layers = Layers::new(&geometry.compiled.variant.rules, material);
        let (mut radices, mut strides, mut len) = ([0; KINDS], [0; KINDS], 1usize);
        for kind in order {
            let radix = choose(geometry.square_count(kind), material.0[kind].into());
            radices[kind] = u32::try_from(radix).ok().filter(|radix| *radix > 0)? as usize;
            strides[kind] = len;
            len = len.checked_mul(radices[kind]).filter(|len| *len <= MOST_ENTRIES / layers.len())?;
        }
        let (layer_len, sides) = (len.next_multiple_of(BLOCK_ENTRIES), geometry.stored_sides(material).len());
        Some(Self { material, layers, radices, strides, layer_len, sides })
    }

    /// The number of entries that are stored.
    pub(crate) fn len(&self) -> usize {
        self.layer_len * self.layers.len() * self.sides
    }

    /// The first entry of a layer.
    #[inline(always)]
    pub(crate) fn first_entry(&self, mover: Colour, layer: usize) -> usize {
        (mover as usize * self.layers.len() + layer) * self.layer_len
    }

    /// What the pieces of one kind add to an entry.
    #[inline(always)]
    pub(crate) fn term<const N: usize>(&self, ordinals: &Ordinals, kind: Kind, pieces: Bitboard<N>) -> usize {
        rank(pieces, ordinals.of(kind)) * self.strides[kind]
    }

    /// The entry of `pieces` within a layer. Those of the kind `left_out` add nothing.
    #[inline(always)]
    pub(crate) fn entry<const N: usize>(
        &self,
        ordinals: &Ordinals,
        pieces: &[Bitboard<N>; KINDS],
        left_out: Option<Kind>,
    ) -> usize {
        let mut entry = 0;
        for (kind, pieces) in pieces.iter().enumerate() {
            entry += self.term(ordinals, kind, pieces.when(left_out != Some(kind)));
        }
        entry
    }

    /// The pieces at `entry`, counted within a layer.
    pub(crate) fn pieces<const N: usize>(&self, ordinals: &Ordinals, entry: usize) -> [Bitboard<N>; KINDS] {
        std::array::from_fn(|kind| {
            let of_kind = &mut [0; MOST_OF_A_KIND][..self.material.0[kind].into()];
            unrank(entry / self.strides[kind] % self.radices[kind], of_kind);
            ordinals.squares(kind, of_kind)
        })
    }
}
