//! The earlier positions of a game that can still be repeated.

use itertools::Itertools;

use super::Game;
use crate::draughts::bits::WIDEST;
use crate::draughts::movegen::BitPosition;

/// Each side must move there and back.
pub(crate) const SHORTEST_CYCLE: u16 = 4;

/// A hash that is equal for positions that count as repetitions of each other.
#[inline(always)]
pub(crate) fn repetition_key<const N: usize>(position: &BitPosition<N>) -> u64 {
    BitPosition { king_moves: 0, ..*position }.key()
}

/// The game's positions since the last move that made progress, oldest first and ending with the present one.
pub(crate) fn positions_since_progress(game: &Game) -> impl DoubleEndedIterator<Item = &BitPosition<WIDEST>> {
    let earlier = &game.history[game.history.len().saturating_sub(game.state.clock.idle_plies.into())..];
    earlier.iter().map(|(state, _)| &state.position).chain([&game.state.position])
}

/// The positions that have occurred so often that one more occurrence draws the game.
pub(crate) fn positions_that_draw(game: &Game) -> Vec<&BitPosition<WIDEST>> {
    let draws_at = usize::from(game.compiled.variant.rules.draws.repetitions);
    if draws_at == 0 || (draws_at > 2 && game.state.clock.idle_plies < SHORTEST_CYCLE) {
        return Vec::new();
    }
    let keyed = positions_since_progress(game).map(|position| (repetition_key(position), position));
    let counted = keyed.sorted_by_key(|(key, _)| *key).dedup_by_with_count(|first, second| first.0 == second.0);
    counted.filter(|(count, _)| count + 1 >= draws_at).map(|(_, (_, position))| position).collect()
}

/// Whether `position` repeats one of `positions`.
#[inline]
pub(crate) fn is_among<const N: usize>(position: &BitPosition<N>, positions: &[&BitPosition<WIDEST>]) -> bool {
    positions.iter().any(|earlier| earlier.resized().repeats(position))
}
