//! Solved rows in memory.

use std::sync::Arc;

use super::planes::Planes;
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::endgame::material::{KINDS, Kind, by_kind, piece_of};
use crate::draughts::endgame::numbering::{BitMap, RowIndex, TableGeometry};
use crate::draughts::movegen::BitPosition;
use crate::runtime::Pages;

/// The values of one slice: by placement, then by side to move, layer, row and plane.
pub(crate) struct Slice {
    pub planes: Planes,
    layers: usize,
    rows_of_a_placement: usize,
    pub words: Pages<u64>,
}

impl Slice {
    /// The bytes of one placement, in bitboards of `limbs`.
    pub(crate) fn bytes_of_a_placement(index: &RowIndex, planes: Planes, limbs: usize) -> u64 {
        (index.rows_of_a_placement as u64)
            .saturating_mul((2 * index.layers.len() * planes.len() * limbs * size_of::<u64>()) as u64)
    }

    pub(crate) fn zeroed(index: &RowIndex, slice: usize, planes: Planes, limbs: usize) -> Result<Self> {
        let bytes =
            Self::bytes_of_a_placement(index, planes, limbs).saturating_mul(index.shape(slice).placements() as u64);
        let words = Pages::zeroed(usize::try_from(bytes).unwrap_or(usize::MAX) / size_of::<u64>())?;
        Ok(Self { planes, layers: index.layers.len(), rows_of_a_placement: index.rows_of_a_placement, words })
    }

    /// The number of planes in a placement.
    pub(super) fn placement_len(&self) -> usize {
        2 * self.layers * self.rows_of_a_placement * self.planes.len()
    }

    #[inline(always)]
    pub(super) fn placement<const N: usize>(&self, placement: usize) -> &[Bitboard<N>] {
        &bytemuck::cast_slice(&self.words)[placement * self.placement_len()..][..self.placement_len()]
    }

    #[inline(always)]
    fn row_range(&self, placement: usize, (mover, layer): (Colour, usize), row: usize) -> std::ops::Range<usize> {
        let number = ((2 * placement + mover as usize) * self.layers + layer) * self.rows_of_a_placement + row;
        number * self.planes.len()..(number + 1) * self.planes.len()
    }

    /// The planes of one row, for a side to move and a layer.
    #[inline(always)]
    pub(crate) fn row<const N: usize>(&self, placement: usize, part: (Colour, usize), row: usize) -> &[Bitboard<N>] {
        &bytemuck::cast_slice(&self.words)[self.row_range(placement, part, row)]
    }

    pub(super) fn row_mut<const N: usize>(
        &mut self,
        placement: usize,
        part: (Colour, usize),
        row: usize,
    ) -> &mut [Bitboard<N>] {
        let range = self.row_range(placement, part, row);
        &mut bytemuck::cast_slice_mut(&mut self.words)[range]
    }

    /// The rows from the number `first` in the slice on, for a side to move and a layer.
    pub(crate) fn rows<const N: usize>(
        &self,
        part: (Colour, usize),
        first: usize,
    ) -> impl Iterator<Item = &[Bitboard<N>]> {
        let (rows, len, planes) = (self.rows_of_a_placement, self.planes.len(), bytemuck::cast_slice(&self.words));
        let (mut start, mut rows_left) = (self.row_range(first / rows, part, first % rows).start, rows - first % rows);
        let other_parts = self.placement_len() - rows * len;
        std::iter::repeat_with(move || {
            let row = &planes[start..start + len];
            (start, rows_left) =
                if rows_left > 1 { (start + len, rows_left - 1) } else { (start + len + other_parts, rows) };
            row
        })
    }
}

/// A solved material, with those of its slices that are wanted.
pub(crate) struct SolvedMaterial {
    pub index: RowIndex,
    pub slices: Vec<Option<Arc<Slice>>>,
}

impl SolvedMaterial {
    pub(super) fn planes(&self) -> Planes {
        self.slices.iter().flatten().next().expect("a slice is loaded").planes
    }

    /// The planes of the row with `ranks`, for a side to move and a layer.
    #[inline(always)]
    pub(super) fn row<const N: usize>(&self, ranks: [usize; KINDS], part: (Colour, usize)) -> &[Bitboard<N>] {
        let address = self.index.address(ranks);
        self.slices[address.slice].as_ref().expect("the slice is loaded").row(address.placement, part, address.row)
    }

    /// The planes from the row with `ranks` on, but with the rank 0 for the kings of `kind`, and how far each further
    /// rank of theirs leads.
    #[inline(always)]
    pub(super) fn rows_from<const N: usize>(
        &self,
        mut ranks: [usize; KINDS],
        kind: Kind,
        part: (Colour, usize),
    ) -> (&[Bitboard<N>], usize) {
        ranks[kind] = 0;
        let address = self.index.address(ranks);
        let slice = self.slices[address.slice].as_ref().expect("the slice is loaded");
        let first = slice.row_range(address.placement, part, address.row).start;
        (&bytemuck::cast_slice(&slice.words)[first..], self.index.strides[kind] * slice.planes.len())
    }

    /// The row of `position` and its square there. `map` takes it to the material as that is stored.
    pub(super) fn find<const N: usize>(
        &self,
        geometry: &TableGeometry,
        map: &BitMap,
        position: &BitPosition<N>,
    ) -> (&[Bitboard<N>], Bit) {
        let (ordinals, free, mut pieces) = (&geometry.for_rows, self.index.free, map.pieces(&by_kind(position)));
        let square = pieces[free].first();
        pieces[free] ^= Bitboard::single(square);
        let in_row = (&pieces, Some((piece_of(free).colour, square)));
        let layer = self.index.layers.of_counts(ordinals, in_row, || map.counts(position));
        (self.row(RowIndex::ranks(ordinals, &pieces), (map.colour(position.mover), layer)), square)
    }
}
