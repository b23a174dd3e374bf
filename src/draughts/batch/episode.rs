//! Games that all start from one position, with no more of their past than the draw rules need.

use crate::draughts::game::{DrawClock, DrawReason, Game, Outcome, judge, positions_since_progress};
use crate::draughts::movegen::{BitMove, BitPosition, Spec};
use crate::{Error, Result};

/// How to play many games.
#[derive(Clone, Copy, Debug)]
pub struct PlayOptions {
    /// The same seed gives the same random moves, on any number of threads.
    pub seed: u64,
    /// A game that reaches so many plies is a draw. Some variants have no rule that ends every game.
    pub max_plies: u16,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self { seed: 0, max_plies: u16::MAX }
    }
}

/// One game as it stands.
#[derive(Clone, Copy)]
pub(super) struct Episode<const N: usize> {
    pub position: BitPosition<N>,
    pub clock: DrawClock,
    pub plies: u16,
}

/// Starts with an episode's earlier positions that can still be repeated. Any beyond those are stale.
pub(super) type Past<const N: usize> = Vec<BitPosition<N>>;

impl<const N: usize> Episode<N> {
    /// The number of its positions in its [`Past`].
    #[inline(always)]
    fn repeatable(&self) -> usize {
        self.clock.idle_plies.min(self.plies).into()
    }

    /// The episode after a legal move. `past` then serves both.
    #[inline(always)]
    pub(super) fn after(&self, spec: &Spec<N>, played: &BitMove<N>, past: &mut Past<N>) -> Result<Self> {
        let position = spec.play(&self.position, played);
        let clock = self.clock.after(spec, played, &position);
        if clock.idle_plies > 0 && spec.rules.draws.repetitions > 0 {
            past.truncate(self.repeatable());
            past.try_reserve(1).map_err(|_| Error::no_memory("the game's history"))?;
            past.push(self.position);
        }
        Ok(Self { position, clock, plies: self.plies + 1 })
    }
}

/// Where the episodes start, and when they end.
pub(super) struct Origin<const N: usize> {
    pub start: Episode<N>,
    /// The positions before the start that can still be repeated.
    past: Past<N>,
    max_plies: u16,
}

impl<const N: usize> Origin<N> {
    pub(super) fn new(game: &Game, spec: &Spec<N>, options: &PlayOptions) -> Self {
        let start = Episode { position: game.bit_position(spec), clock: game.state.clock, plies: 0 };
        let past = positions_since_progress(game).rev().skip(1).map(BitPosition::resized).collect();
        Self { start, past, max_plies: options.max_plies }
    }

    /// How `episode` has ended, if it has.
    #[inline(always)]
    pub(super) fn outcome(
        &self,
        spec: &Spec<N>,
        episode: &Episode<N>,
        has_move: bool,
        past: &Past<N>,
    ) -> Option<Outcome> {
        let repetitions = || {
            let before_start = if episode.clock.idle_plies > episode.plies { &self.past[..] } else { &[] };
            let earlier = past[..episode.repeatable()].iter().chain(before_start);
            earlier.filter(|earlier| earlier.repeats(&episode.position)).count()
        };
        let is_cut_off = episode.plies >= self.max_plies;
        judge(spec, &episode.position, episode.clock, has_move, repetitions)
            .or(is_cut_off.then_some(Outcome::Draw(DrawReason::NoProgress)))
    }
}
