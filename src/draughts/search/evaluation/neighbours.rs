//! The pattern that fits any board: a man's row, and what stands on the four squares around it.

use super::piece_sets::PieceSets;
use super::weights::Patterns;
use super::{Evaluation, SIDES};
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::movegen::{BitPosition, CompiledVariant};
use crate::draughts::{Colour, Lines, Square};

/// Where to look for the pattern of a man on one square.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbourhood {
    /// The four squares around the man. For one that is off the board, this is the man's own square.
    neighbours: [Bit; 4],
    /// The start of the table for the man's row. A square off the board reads as the man itself, which is digit 1, so
    /// this also includes the 2 that makes each such digit 3.
    first_weight: u16,
}

impl Neighbourhood {
    pub(super) fn new(compiled: &CompiledVariant, square: Square, side: Colour) -> Self {
        let grid = &compiled.grid;
        let forward = if side == Colour::White { -1 } else { 1 };
        // Left and right are told apart as inward and outward, which holds on either colouring.
        let from_centre = (2 * grid.coordinates(square).0 + 1) as isize - grid.size().width as isize;
        let inward = if from_centre == 0 { forward } else { -from_centre.signum() };
        let steps = match compiled.variant.rules.lines {
            Lines::Orthogonal => [(0, forward), (inward, 0), (-inward, 0), (0, -forward)],
            Lines::Diagonal | Lines::Frisian => {
                [(inward, forward), (-inward, forward), (inward, -forward), (-inward, -forward)]
            }
        };
        // Boards differ in height, so rows are classed: the first two, the middle ones, and the last three before
        // crowning.
        let row_class = match (grid.advance(side, square), grid.advance(side.opponent(), square)) {
            (0, _) => 0,
            (_, to_go @ 1..=2) => 6 - to_go,
            (1, _) => 1,
            (_, 3) => 3,
            _ => 2,
        };
        let neighbours = steps.map(|step| grid.neighbour(square, step));
        let edges: usize = (0..4).filter(|index| neighbours[*index].is_none()).map(|index| 2 << (2 * index)).sum();
        Self {
            neighbours: neighbours.map(|neighbour| compiled.bit(neighbour.unwrap_or(square))),
            first_weight: (Patterns::SCALAR_WEIGHTS + row_class * Patterns::Neighbours.table_length() + edges) as u16,
        }
    }

    /// The index of the man's weight: a base-4 digit for each neighbour, which is empty, own, the opponent's or off the
    /// board.
    #[inline(always)]
    fn weight<const N: usize>(&self, own: &Bitboard<N>, opponents: &Bitboard<N>) -> usize {
        let digit = |bit: Bit| usize::from(own.has(bit)) + 2 * usize::from(opponents.has(bit));
        usize::from(self.first_weight) + self.neighbours.iter().rfold(0, |index, bit| 4 * index + digit(*bit))
    }
}

/// The sums of the neighbourhoods' weights in the position that one thread evaluated last.
pub(super) struct NeighbourhoodSums<const N: usize> {
    pieces: PieceSets<N>,
    /// For the opening and for the endgame.
    sums: [i32; 2],
}

impl<const N: usize> NeighbourhoodSums<N> {
    pub(super) const OF_EMPTY_BOARD: Self = Self { pieces: PieceSets::EMPTY, sums: [0; 2] };
}

impl Evaluation {
    /// Gives `visit` the index of the weight of each man on `squares`, and its sign for White.
    #[inline(always)]
    pub(super) fn for_each_neighbourhood<const N: usize>(
        &self,
        pieces: &PieceSets<N>,
        squares: Bitboard<N>,
        mut visit: impl FnMut(usize, i32),
    ) {
        for (side, sign) in SIDES {
            let (own, opponents) = (pieces.of_side(side), pieces.of_side(side.opponent()));
            for man in ((*own & squares) - pieces.kings).bits() {
                visit(self.neighbourhoods[usize::from(man)][side as usize].weight(own, opponents), sign);
            }
        }
    }

    /// The sums of the opening and of the endgame weights of all men's neighbourhoods.
    ///
    /// A board of several limbs has many men, so there only those near a square that has changed since `last` are read.
    #[inline(always)]
    pub(super) fn neighbourhood_sums<const N: usize>(
        &self,
        position: &BitPosition<N>,
        last: &mut NeighbourhoodSums<N>,
    ) -> [i32; 2] {
        let add = |mut sums: [i32; 2], pieces: &PieceSets<N>, squares: Bitboard<N>, factor: i32| {
            self.for_each_neighbourhood(pieces, squares, |index, sign| {
                let pair = self.weights.pairs[index];
                sums = [0, 1].map(|stage| sums[stage] + i32::from(pair[stage]) * sign * factor);
            });
            sums
        };
        let now = PieceSets::of(position);
        if const { N == 1 } {
            return add([0; 2], &now, now.white | now.black, 1);
        }
        let before = std::mem::replace(&mut last.pieces, now);
        let changed = now.changed_squares(&before);
        let mut affected = changed;
        for bit in changed.bits().flat_map(|bit| self.neighbourhoods[usize::from(bit)][0].neighbours) {
            affected.0[usize::from(bit / 64) % N] |= 1 << (bit % 64);
        }
        last.sums = add(add(last.sums, &before, affected, -1), &now, affected, 1);
        last.sums
    }
}
