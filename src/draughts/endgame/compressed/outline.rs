//! What the coder of a block knows about its rows without any table: which positions are stored, and their neighbours.

use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::material::{KINDS, piece_of, position_of};
use crate::draughts::endgame::numbering::{RowIndex, TableGeometry};
use crate::draughts::endgame::row_captures::with_capture;
use crate::draughts::movegen::Spec;

/// The number of a row's pieces whose steps back the coder follows, from the one that changes fastest.
pub(super) const FOLLOWED_PIECES: usize = 3;

/// The rows of one block.
#[derive(Clone, Copy)]
pub(super) struct BlockPlace {
    pub slice: usize,
    pub mover: Colour,
    pub layer: usize,
    /// The number in the slice of the first row.
    pub first_row: usize,
    pub rows: usize,
}

/// One limb of one row.
#[derive(Clone, Copy)]
pub(super) struct WordOutline {
    /// The positions whose values are stored.
    pub stored: u64,
    /// The positions in which the side that is not to move would have a capture.
    pub threats: u64,
    /// For each followed piece, how many words back it stood on the ordinal before, or 0 if that is not in the block.
    pub back: [u16; FOLLOWED_PIECES],
    /// The ordinal of each followed piece.
    pub ordinals: [u16; FOLLOWED_PIECES],
}

/// The outline of each limb of each row at `place`. Unless the table `stores_captures`, positions with one are left
/// out.
///
/// `quiet` is called once for each row, with its pieces and whether any of its positions matter. It gives the squares
/// on which the free piece leaves the side to move without a capture, and then the other side.
#[inline(always)]
pub(super) fn outline<const N: usize>(
    (geometry, index): (&TableGeometry, &RowIndex),
    place: BlockPlace,
    stores_captures: bool,
    mut quiet: impl FnMut(&[Bitboard<N>; KINDS], bool) -> [Bitboard<N>; 2],
) -> Vec<WordOutline> {
    let mut cursor = index.cursor::<N>(&geometry.for_rows, &index.shape(place.slice), place.first_row);
    let mut words = Vec::with_capacity(N * place.rows);
    for row in 0..place.rows {
        let positions = cursor.representatives();
        let [for_mover, for_opponent] = quiet(&cursor.pieces, positions.any());
        let stored = if stores_captures { positions } else { positions & for_mover };
        let threats = stored - for_opponent;
        let (mut back, mut ordinals) = ([0; FOLLOWED_PIECES], [0; FOLLOWED_PIECES]);
        cursor.for_each_step_back(FOLLOWED_PIECES, |piece, ordinal, rows| {
            (back[piece], ordinals[piece]) = (if rows <= row { (N * rows) as u16 } else { 0 }, ordinal);
        });
        words.extend((0..N).map(|limb| WordOutline {
            stored: stored.0[limb],
            threats: threats.0[limb],
            back,
            ordinals,
        }));
        cursor.advance();
    }
    words
}

/// The [`outline`] by the rules alone, as a reader must find it.
pub(super) fn outline_by_rules<const N: usize>(
    (geometry, spec): (&TableGeometry, &Spec<N>),
    index: &RowIndex,
    place: BlockPlace,
    stores_captures: bool,
) -> Vec<WordOutline> {
    outline((geometry, index), place, stores_captures, |pieces, matters| {
        let mut quiet = [Bitboard::FULL; 2];
        for (quiet, side) in quiet.iter_mut().zip([place.mover, place.mover.opponent()]).filter(|_| matters) {
            *quiet = *quiet - with_capture(spec, &position_of(pieces, side), piece_of(index.free));
        }
        quiet
    })
}
