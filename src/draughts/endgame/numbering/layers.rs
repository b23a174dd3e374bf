//! The layers of a table, which hold the counts of the king move limit.
//!
//! The limit binds a side that has a king and a man. Such a side is in one of several *states*: it has no count, or one
//! of its kings has made one to three moves. A *layer* is a state for each side. Without the limit there is one layer.

use super::Ordinals;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::endgame::material::{KINDS, Material, kings_of};
use crate::draughts::movegen::king_moves::BitKingMoveCount;
use crate::draughts::position::KingMoveCount;
use crate::draughts::{Colour, Rules};

const STATES_OF_A_KING: usize = KingMoveCount::LIMIT as usize;

/// A count, with its king named by its place among the side's kings in the order of their ordinals.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct KingCount {
    pub place: usize,
    pub moves: u8,
}

impl KingCount {
    #[inline(always)]
    pub(crate) fn of_state(state: usize) -> Option<Self> {
        let number = state.checked_sub(1)?;
        Some(Self { place: number / STATES_OF_A_KING, moves: (number % STATES_OF_A_KING) as u8 + 1 })
    }

    #[inline(always)]
    pub(crate) fn state(self) -> usize {
        self.place * STATES_OF_A_KING + usize::from(self.moves)
    }

    /// The count of a side in `state` after a king has gone `from` one place `to` another, unless that king must rest.
    #[inline(always)]
    pub(crate) fn after_move(state: usize, from: usize, to: usize) -> Option<Self> {
        let earlier_moves = Self::of_state(state).filter(|count| count.place == from).map_or(0, |count| count.moves);
        (earlier_moves < KingMoveCount::LIMIT).then_some(Self { place: to, moves: earlier_moves + 1 })
    }

    /// The place of `king` beside the `kings` of its side: the number of those that have a lower ordinal.
    #[inline]
    pub(crate) fn place_of<const N: usize>(ordinals: &Ordinals, kings: Bitboard<N>, king: Bit) -> usize {
        let ordinal = |bit| ordinals.of(kings_of(Colour::White))[usize::from(bit)];
        kings.bits().filter(|other| ordinal(*other) < ordinal(king)).count()
    }
}

/// The layers of one material.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layers {
    /// The number of states, by colour.
    pub states: [usize; 2],
}

impl Layers {
    pub(crate) fn new(rules: &Rules, material: Material) -> Self {
        let bound_kings = |side| if rules.king_move_limit && material.men(side) > 0 { material.kings(side) } else { 0 };
        Self { states: Colour::BOTH.map(|side| 1 + STATES_OF_A_KING * bound_kings(side)) }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.states[0] * self.states[1]
    }

    /// The layer in which `side` has the state `own`, and its opponent the state `other`.
    #[inline(always)]
    pub(crate) fn layer(self, side: Colour, own: usize, other: usize) -> usize {
        let (white, black) = if side == Colour::White { (own, other) } else { (other, own) };
        white * self.states[1] + black
    }

    /// The states of `side` and of its opponent in `layer`.
    #[inline(always)]
    pub(crate) fn states_in(self, layer: usize, side: Colour) -> (usize, usize) {
        let (white, black) = (layer / self.states[1], layer % self.states[1]);
        if side == Colour::White { (white, black) } else { (black, white) }
    }

    /// The layer of `counts`, which are by colour. A king that is not among `pieces` has no count, unless it stands
    /// on `free`: the free piece of a row comes after the kings of the row.
    #[inline(always)]
    pub(crate) fn of_counts<const N: usize>(
        self,
        ordinals: &Ordinals,
        (pieces, free): (&[Bitboard<N>; KINDS], Option<(Colour, Bit)>),
        counts: impl FnOnce() -> [Option<BitKingMoveCount>; 2],
    ) -> usize {
        if self.len() == 1 {
            return 0;
        }
        let counts = counts();
        let [white, black] = Colour::BOTH.map(|side| {
            let (count, kings) =
                (counts[side as usize].filter(|_| self.states[side as usize] > 1), pieces[kings_of(side)]);
            count.map_or(0, |BitKingMoveCount { king, moves }| match kings.has(king) {
                true => KingCount { place: KingCount::place_of(ordinals, kings, king), moves }.state(),
                false if free == Some((side, king)) => KingCount { place: kings.count() as usize, moves }.state(),
                false => 0,
            })
        });
        self.layer(Colour::White, white, black)
    }

    /// The counts of `layer`, by colour, for the `pieces` of a row and its `free` piece.
    pub(crate) fn counts<const N: usize>(
        self,
        ordinals: &Ordinals,
        (pieces, free): (&[Bitboard<N>; KINDS], Bit),
        layer: usize,
    ) -> [Option<BitKingMoveCount>; 2] {
        Colour::BOTH.map(|side| {
            let (KingCount { place, moves }, kings) =
                (KingCount::of_state(self.states_in(layer, side).0)?, pieces[kings_of(side)]);
            let king = kings.bits().find(|king| KingCount::place_of(ordinals, kings, *king) == place);
            Some(BitKingMoveCount { king: king.unwrap_or(free), moves })
        })
    }
}
