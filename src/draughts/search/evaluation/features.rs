//! The features of a position: which weights apply to it, and how often.

use super::accumulator::{Accumulator, lane};
use super::rectangles::MIDDLE_TABLES;
use super::weights::{Patterns, Scalar};
use super::{Evaluation, SIDES};
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::movegen::{BitPosition, Spec};

/// When the side that is behind has this few pieces, the other side's short kings are rewarded for approaching them.
const APPROACHED_PIECES: i32 = 6;
/// On a larger board the kings have further to walk, so each bit of the layout beyond these adds one such piece.
const SMALL_BOARD_BITS: i32 = 40;

impl Evaluation {
    /// Gives `visit` the index of each weight that applies, and how often it counts for White. It leaves out the
    /// [neighbourhoods](Self::for_each_neighbourhood).
    #[inline(always)]
    pub(super) fn for_each_feature<const N: usize>(
        &self,
        spec: &Spec<N>,
        position: &BitPosition<N>,
        accumulator: &Accumulator,
        mut visit: impl FnMut(usize, i32),
    ) {
        let (men, kings, skew) =
            (accumulator.pair(lane::MEN_PAIR), accumulator.pair(lane::KINGS_PAIR), accumulator.pair(lane::SKEW_PAIR));
        let leader = (men[0] + kings[0] - men[1] - kings[1]).signum();
        visit(Scalar::Men as usize, men[0] - men[1]);
        visit(Scalar::MorePieces as usize, leader);
        visit(Scalar::Turn as usize, SIDES[position.mover as usize].1);
        visit(Scalar::Imbalance as usize, skew[0].abs() / 2 - skew[1].abs() / 2);
        visit(Scalar::Advance as usize, accumulator.get(lane::ADVANCE_LEAD));

        if self.weights.patterns == Patterns::Neighbours {
            visit(Scalar::Centre as usize, accumulator.get(lane::CENTRE_LEAD));
        } else {
            let mut visit_rectangle = |rectangle: usize, table: usize| {
                let first = Patterns::SCALAR_WEIGHTS + table * self.weights.patterns.table_length();
                let [white, black] = accumulator.pair(lane::RECTANGLE_PAIRS + 2 * rectangle);
                visit(first + usize::from(white as u16), 1);
                visit(first + usize::from(black as u16), -1);
            };
            (0..Patterns::RECTANGLE_TABLES).for_each(|table| visit_rectangle(table, table));
            if self.has_middle_rectangles {
                (Patterns::RECTANGLE_TABLES..)
                    .zip(MIDDLE_TABLES)
                    .for_each(|(middle, table)| visit_rectangle(middle, table));
            }
        }

        if !position.kings.any() {
            return;
        }
        visit(Scalar::Kings as usize, kings[0] - kings[1]);
        visit(Scalar::HasKing as usize, kings[0].signum() - kings[1].signum());
        visit(Scalar::KingCentre as usize, accumulator.get(lane::KING_CENTRE_LEAD));
        visit(Scalar::KingOnEdge as usize, accumulator.get(lane::KING_ON_EDGE_LEAD));
        let empty = spec.empty_squares(position);
        for (side, sign) in SIDES {
            let (own_kings, opponents) = (position.pieces(side) & position.kings, position.pieces(side.opponent()));
            if !own_kings.any() {
                continue;
            }
            // A man of the opponent could capture a king on these squares.
            let covered = spec.covered_by(&spec.men[side.opponent() as usize], opponents - position.kings, empty);
            let approaches = !spec.rules.kings.fly()
                && leader == sign
                && men[1 - side as usize] + kings[1 - side as usize]
                    <= APPROACHED_PIECES.max(self.coordinates.len() as i32 - SMALL_BOARD_BITS);
            for king in own_kings.bits() {
                let destinations = spec.king_destinations(king, empty);
                visit(Scalar::SafeKingMoves as usize, sign * (destinations - covered).count() as i32);
                visit(Scalar::UnsafeKingMoves as usize, sign * (destinations & covered).count() as i32);
                if approaches {
                    visit(Scalar::DistanceToOpponent as usize, sign * self.distance(king, opponents));
                }
            }
            visit(Scalar::KingOnLongDiagonal as usize, sign * i32::from((own_kings & spec.long_diagonal).any()));
        }
    }

    /// The steps from `king` to the nearest of `opponents`.
    fn distance<const N: usize>(&self, king: Bit, opponents: Bitboard<N>) -> i32 {
        let (x, y) = self.coordinates[usize::from(king)];
        let targets = opponents.bits().map(|bit| self.coordinates[usize::from(bit)]);
        targets.map(|(to_x, to_y)| x.abs_diff(to_x).max(y.abs_diff(to_y))).min().unwrap_or(0) as i32
    }
}
