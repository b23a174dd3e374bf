//! Lookups in a game whose earlier positions can draw it by repetition, which no table knows.

use super::clock_search::Prospect;
use super::{Material, Prober, Value};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::WIDEST;
use crate::draughts::game::{DrawClock, is_among};
use crate::draughts::movegen::{BitPosition, Spec};
use crate::runtime::Job;

/// The tables, for one game.
pub(crate) struct GameLookup<'a, const N: usize> {
    job: &'a Job<'a>,
    spec: &'a Spec<N>,
    prober: &'a Prober,
    /// The positions that draw the game if they occur again.
    drawing: &'a [&'a BitPosition<WIDEST>],
    /// The least distance to win among those, and the least conversion distance.
    nearest: [u32; 2],
}

impl<'a, const N: usize> GameLookup<'a, N> {
    pub(crate) fn new(
        (job, spec): (&'a Job<'a>, &'a Spec<N>),
        prober: &'a Prober,
        drawing: &'a [&'a BitPosition<WIDEST>],
    ) -> Result<Self> {
        let mut lookup = Self { job, spec, prober, drawing, nearest: [u32::MAX; 2] };
        for position in drawing {
            let distances = lookup.distances(&position.resized())?;
            lookup.nearest = [0, 1].map(|kind| lookup.nearest[kind].min(distances[kind].unwrap_or(u32::MAX)));
        }
        Ok(lookup)
    }

    fn distances(&self, position: &BitPosition<N>) -> Result<[Option<u32>; 2]> {
        let to_win = self.prober.value(self.job, self.spec, position)?.and_then(Value::plies);
        Ok([to_win, self.prober.conversion_distance(self.job, self.spec, position)?])
    }

    /// As [`Prober::prospect`].
    pub(crate) fn prospect(&self, position: &BitPosition<N>, clock: DrawClock, attacker: Colour) -> Result<Prospect> {
        if is_among(position, self.drawing) {
            return Ok(Prospect::NotWon);
        }
        let prospect = self.prober.prospect((self.job, self.spec), position, clock, attacker)?;
        let men = |position: &BitPosition<N>| (position.own | position.opponent) - position.kings;
        let can_return = |earlier: &BitPosition<N>| {
            Material::of(earlier) == Material::of(position)
                && (men(earlier) == men(position) || self.spec.rules.lines.use_every_square())
        };
        if prospect != Prospect::Won || !self.drawing.iter().any(|earlier| can_return(&earlier.resized())) {
            return Ok(prospect);
        }
        // A win that follows the tables gets nearer with each move, and so misses all that is no nearer than its start.
        let distances = self.distances(position)?;
        let is_clear = distances
            .iter()
            .zip(self.nearest)
            .all(|(distance, nearest)| distance.is_none_or(|distance| distance <= nearest));
        Ok(if is_clear { Prospect::Won } else { Prospect::Open { plies: distances[0].or(distances[1]).unwrap_or(0) } })
    }
}
