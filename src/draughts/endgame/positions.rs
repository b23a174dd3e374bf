//! Going through the positions of a material, in parts that threads can take and that lie close together in its tables.

use super::material::{Material, position_of, with_piece};
use super::numbering::{RowIndex, TableGeometry};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::movegen::BitPosition;

/// The rows of a part.
const ROWS_OF_A_PART: usize = 256;

/// Some rows of one slice.
#[derive(Clone, Copy)]
pub(super) struct Part {
    slice: usize,
    first_row: usize,
}

pub(super) struct Positions<'a> {
    geometry: &'a TableGeometry,
    /// That of the material as it is stored.
    pub index: RowIndex,
    is_flipped: bool,
}

impl<'a> Positions<'a> {
    /// The material must have a table.
    pub(super) fn new(geometry: &'a TableGeometry, material: Material) -> Self {
        let stored = geometry.stored(material);
        Self { geometry, index: RowIndex::new(geometry, stored), is_flipped: stored != material }
    }

    fn rows_of(&self, slice: usize) -> usize {
        self.index.shape(slice).placements() * self.index.rows_of_a_placement
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Part> + Send {
        let of_slice =
            |slice| (0..self.rows_of(slice)).step_by(ROWS_OF_A_PART).map(move |first_row| Part { slice, first_row });
        (0..self.index.slices()).flat_map(of_slice)
    }

    pub(super) fn part_count(&self) -> u64 {
        (0..self.index.slices()).map(|slice| self.rows_of(slice).div_ceil(ROWS_OF_A_PART) as u64).sum()
    }

    /// Visits each position of `part` once, with `mover` to move and the king move counts of `layer`.
    pub(super) fn visit<const N: usize>(
        &self,
        part: Part,
        (mover, layer): (Colour, usize),
        visit: &mut dyn FnMut(&BitPosition<N>) -> Result<()>,
    ) -> Result<()> {
        let (index, ordinals, map) = (&self.index, &self.geometry.for_rows, self.geometry.flip_if(self.is_flipped));
        let mut cursor = index.cursor::<N>(ordinals, &index.shape(part.slice), part.first_row);
        for _ in 0..ROWS_OF_A_PART.min(self.rows_of(part.slice) - part.first_row) {
            for square in cursor.representatives().bits() {
                let pieces = with_piece(cursor.pieces, index.free, square);
                let mut position = position_of(&map.pieces(&pieces), mover);
                let counts =
                    if layer > 0 { index.layers.counts(ordinals, (&cursor.pieces, square), layer) } else { [None; 2] };
                for (side, count) in Colour::BOTH.into_iter().zip(counts) {
                    count.inspect(|count| position.add_king_move_count(map.colour(side), map.count(*count)));
                }
                visit(&position)?;
            }
            cursor.advance();
        }
        Ok(())
    }
}
