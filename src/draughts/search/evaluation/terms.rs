//! The terms that an evaluation sees in a position.

use super::tally::{Tally, lane};
use super::weights::{Plain, Shape};
use super::{Evaluation, SIDES};
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::position::Position;
use crate::draughts::spec::Spec;

/// With this few pieces left, the leader's short kings go after them.
const HUNTED_PIECES: i32 = 6;
/// On a larger board the kings have further to walk, so each further bit starts the hunt a piece earlier.
const SMALL_BOARD_BITS: i32 = 40;

impl Evaluation {
    /// Gives `visit` the index of each weight that applies, and how often it counts for White.
    #[inline(always)]
    pub(super) fn for_each_term<const N: usize>(
        &self,
        spec: &Spec<N>,
        position: &Position<N>,
        tally: &Tally,
        mut visit: impl FnMut(usize, i32),
    ) {
        let (men, kings, skew) =
            (tally.pair(lane::MEN_PAIR), tally.pair(lane::KINGS_PAIR), tally.pair(lane::SKEW_PAIR));
        let leader = (men[0] + kings[0] - men[1] - kings[1]).signum();
        visit(Plain::Men as usize, men[0] - men[1]);
        visit(Plain::MorePieces as usize, leader);
        visit(Plain::Turn as usize, SIDES[position.mover as usize].1);
        visit(Plain::Imbalance as usize, skew[0].abs() / 2 - skew[1].abs() / 2);
        visit(Plain::Advance as usize, tally.get(lane::ADVANCE_LEAD));

        if self.weights.shape == Shape::Neighbours {
            visit(Plain::Centre as usize, tally.get(lane::CENTRE_LEAD));
            for (side, sign) in SIDES {
                let (friends, foes) = (position.pieces(side), position.pieces(side.opponent()));
                for man in (friends - position.kings).bits() {
                    visit(self.neighbourhoods[usize::from(man)][side as usize].weight(&friends, &foes), sign);
                }
            }
        } else {
            for table in 0..Shape::WINDOW_TABLES {
                let first = Shape::PLAIN_WEIGHTS + table * self.weights.shape.table_length();
                let window = |viewer| tally.0[lane::WINDOWS + viewer * Shape::WINDOW_TABLES + table] as u16;
                visit(first + usize::from(window(0)), 1);
                visit(first + usize::from(window(1)), -1);
            }
        }

        if !position.kings.any() {
            return;
        }
        visit(Plain::Kings as usize, kings[0] - kings[1]);
        visit(Plain::HasKing as usize, kings[0].signum() - kings[1].signum());
        visit(Plain::KingCentre as usize, tally.get(lane::KING_CENTRE_LEAD));
        visit(Plain::KingOnEdge as usize, tally.get(lane::KING_ON_EDGE_LEAD));
        let empty = spec.empty_squares(position);
        for (side, sign) in SIDES {
            let (own_kings, foes) = (position.pieces(side) & position.kings, position.pieces(side.opponent()));
            if !own_kings.any() {
                continue;
            }
            let covered = spec.covered_by(&spec.men[side.opponent() as usize], foes - position.kings, empty);
            let is_hunting = !spec.kings_fly()
                && leader == sign
                && men[1 - side as usize] + kings[1 - side as usize]
                    <= HUNTED_PIECES.max(self.cells.len() as i32 - SMALL_BOARD_BITS);
            for king in own_kings.bits() {
                let destinations = spec.king_destinations(king, empty);
                visit(Plain::SafeKingMoves as usize, sign * (destinations - covered).count() as i32);
                visit(Plain::UnsafeKingMoves as usize, sign * (destinations & covered).count() as i32);
                if is_hunting {
                    visit(Plain::DistanceToPrey as usize, sign * self.distance(king, foes));
                }
            }
            visit(Plain::KingOnLongDiagonal as usize, sign * i32::from((own_kings & spec.long_diagonal).any()));
        }
    }

    /// The steps from `king` to the nearest of `prey`.
    fn distance<const N: usize>(&self, king: Bit, prey: Bitboard<N>) -> i32 {
        let (x, y) = self.cells[usize::from(king)];
        let cells = prey.bits().map(|bit| self.cells[usize::from(bit)]);
        cells.map(|(to_x, to_y)| x.abs_diff(to_x).max(y.abs_diff(to_y))).min().unwrap_or(0) as i32
    }
}
