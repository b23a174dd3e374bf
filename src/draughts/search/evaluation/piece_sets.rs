//! A position as the incremental parts of the evaluation remember it.

use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::movegen::BitPosition;

/// The pieces by colour, whoever is to move.
#[derive(Clone, Copy)]
pub(super) struct PieceSets<const N: usize> {
    pub white: Bitboard<N>,
    pub black: Bitboard<N>,
    pub kings: Bitboard<N>,
}

impl<const N: usize> PieceSets<N> {
    pub(super) const EMPTY: Self = Self { white: Bitboard::EMPTY, black: Bitboard::EMPTY, kings: Bitboard::EMPTY };

    #[inline(always)]
    pub(super) fn of(position: &BitPosition<N>) -> Self {
        Self { white: position.pieces(Colour::White), black: position.pieces(Colour::Black), kings: position.kings }
    }

    #[inline(always)]
    pub(super) fn of_side(&self, side: Colour) -> &Bitboard<N> {
        if side == Colour::White { &self.white } else { &self.black }
    }

    /// The squares whose contents differ in `other`.
    #[inline(always)]
    pub(super) fn changed_squares(&self, other: &Self) -> Bitboard<N> {
        (self.white ^ other.white) | (self.black ^ other.black) | (self.kings ^ other.kings)
    }
}
