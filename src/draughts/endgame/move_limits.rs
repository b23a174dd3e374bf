//! The draw rules that count moves, as they apply to one material.
//!
//! Each material has a *main count*: that of its small ending if it has one, and else the count of idle plies. The
//! *conversion distance* of a won position is the plies of the main count that the win takes, when the winner uses the
//! fewest and the loser the most.

use super::material::{Material, position_of};
use crate::Result;
use crate::draughts::bits::Bitboard;
use crate::draughts::game::{DrawClock, EndingLimit};
use crate::draughts::movegen::Spec;
use crate::draughts::{Colour, Endings, Variant};
use crate::error::bail;

/// The move limits of one material.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveLimits {
    material: Material,
    man_move_is_progress: bool,
    /// The limit on idle plies, if there is one that can be reached.
    pub idle: Option<u16>,
    ending: Option<EndingLimit>,
}

impl MoveLimits {
    pub(super) fn new<const N: usize>(spec: &Spec<N>, material: Material) -> Self {
        let (draws, mut squares) = (spec.rules.draws, spec.squares.bits());
        let pieces = material.0.map(|count| squares.by_ref().take(count.into()).collect::<Bitboard<N>>());
        let ending = EndingLimit::of(spec, &position_of(&pieces, Colour::White));
        let mut limits = Self { material, man_move_is_progress: draws.man_move_is_progress, idle: None, ending };
        limits.idle = Some(draws.idle_plies).filter(|plies| *plies > 0 && !limits.every_move_restarts());
        limits
    }

    /// Refuses mixtures of rules whose counts no table can hold. No named variant has one.
    pub(super) fn check_supported(variant: &Variant) -> Result<()> {
        let draws = variant.rules.draws;
        let has_other_endings = !matches!(draws.endings, Endings::None | Endings::Turkish);
        if draws.idle_plies > 0 && draws.man_move_is_progress && variant.rules.lines.use_every_square() {
            bail!(Unsupported, "tables cannot hold a count of idle moves that a man's sideways move restarts");
        }
        if draws.idle_plies > 0 && !draws.man_move_is_progress && has_other_endings {
            bail!(Unsupported, "tables cannot hold a count of idle moves that runs on into a small ending");
        }
        Ok(())
    }

    /// The limit of the small ending, if its count runs wherever the pieces stand.
    pub(super) fn ending(&self) -> Option<u16> {
        self.ending?.plies
    }

    /// The limit of the main count.
    pub(super) fn main(&self) -> Option<u16> {
        self.ending().or(self.idle)
    }

    /// Whether the ending has a rule about the long diagonal, which only a search can apply.
    pub(super) fn depends_on_diagonal(&self) -> bool {
        self.ending.is_some_and(|ending| ending.depends_on_diagonal)
    }

    /// Whether every conversion distance is 1, so that none is stored.
    pub(super) fn every_move_restarts(&self) -> bool {
        self.material.kings(Colour::White) + self.material.kings(Colour::Black) == 0
            && self.man_move_is_progress
            && self.ending.is_none()
    }

    /// Whether the main count goes on after a move that leads to the material of `next`, other than a king's quiet
    /// move.
    pub(super) fn goes_on_in(&self, next: &Self) -> bool {
        match self.ending.filter(|ending| ending.plies.is_some()) {
            Some(ending) => self.material == next.material || ending.outlasts_material && self.ending == next.ending,
            None => !self.man_move_is_progress && self.material.pieces() == next.material.pieces(),
        }
    }

    /// Whether a win with the conversion distance `plies` stands under `clock`, if that follows without a search.
    pub(super) fn admit<const N: usize>(&self, spec: &Spec<N>, clock: DrawClock, plies: u16) -> Option<bool> {
        let idle_left = clock.idle_plies_left(spec);
        if plies > clock.ending_plies_left() || self.ending().is_none() && plies > idle_left {
            return Some(false);
        }
        let is_in_time = match self.depends_on_diagonal() {
            // After a crowning the count on the diagonal goes on, and the conversion distance does not.
            true => {
                self.material.men(Colour::White) + self.material.men(Colour::Black) == 0
                    && plies <= clock.plies_left(spec)
            }
            false => plies <= idle_left || clock.idle_plies == 0,
        };
        is_in_time.then_some(true)
    }
}
