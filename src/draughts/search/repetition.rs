//! Draws by repetition, as the search sees them.

use itertools::Itertools;

use super::worker::MAX_PLY;
use crate::draughts::Board;
use crate::draughts::bits::WIDEST;
use crate::draughts::movegen::BitPosition;

/// How many plies of the game are searched for a repetition, where no rule limits a run of king moves.
const LONGEST_CYCLE: usize = 200;
/// Each side must move there and back.
pub(super) const SHORTEST_CYCLE: u16 = 4;

/// A hash that is equal for positions that count as repetitions of each other.
#[inline(always)]
pub(super) fn repetition_key<const N: usize>(position: &BitPosition<N>) -> u64 {
    BitPosition { king_moves: 0, ..*position }.key()
}

/// The game's positions since the last move that made progress, oldest first and ending with the present one.
fn positions_since_progress(board: &Board) -> impl DoubleEndedIterator<Item = &BitPosition<WIDEST>> {
    let earlier =
        &board.game.history[board.game.history.len().saturating_sub(board.game.state.clock.idle_plies.into())..];
    earlier.iter().map(|(state, _)| &state.position).chain([&board.game.state.position])
}

/// The positions that have occurred so often that one more occurrence draws the game.
pub(super) fn positions_that_draw(board: &Board) -> Vec<&BitPosition<WIDEST>> {
    let draws_at = usize::from(board.variant().rules.draws.repetitions);
    if draws_at == 0 || (draws_at > 2 && board.game.state.clock.idle_plies < SHORTEST_CYCLE) {
        return Vec::new();
    }
    let keyed = positions_since_progress(board).map(|position| (repetition_key(position), position));
    let counted = keyed.sorted_by_key(|(key, _)| *key).dedup_by_with_count(|first, second| first.0 == second.0);
    counted.filter(|(count, _)| count + 1 >= draws_at).map(|(_, (_, position))| position).collect()
}

/// Whether `position` repeats one of `positions`.
#[inline]
pub(super) fn is_among<const N: usize>(position: &BitPosition<N>, positions: &[&BitPosition<WIDEST>]) -> bool {
    positions.iter().any(|earlier| earlier.resized().repeats(position))
}

/// The keys of the game's latest positions, followed by those of the line that is being searched.
pub(super) struct KeyStack {
    keys: Vec<u64>,
    /// Where the root's key is.
    root: usize,
}

impl KeyStack {
    pub(super) fn new<const N: usize>(board: &Board) -> Self {
        let latest = positions_since_progress(board).rev().take(LONGEST_CYCLE + 1);
        let mut keys = latest.map(|position| repetition_key(&position.resized::<N>())).collect_vec();
        keys.reverse();
        let root = keys.len() - 1;
        keys.resize(root + MAX_PLY + 1, 0);
        Self { keys, root }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, ply: usize, key: u64) {
        self.keys[self.root + ply] = key;
    }

    /// Whether the position at `ply` counts as drawn, when the rules draw at occurrence number `draws_at`.
    ///
    /// A position that has returned within the search could be made to return again, so that counts at once.
    pub(super) fn is_draw(&self, ply: usize, idle_plies: u16, draws_at: u8) -> bool {
        let (index, mut occurrences) = (self.root + ply, 1);
        for back in (SHORTEST_CYCLE.into()..=usize::from(idle_plies).min(index)).step_by(2) {
            if self.keys[index - back] == self.keys[index] {
                occurrences += 1;
                if back < ply || occurrences == usize::from(draws_at) {
                    return true;
                }
            }
        }
        false
    }
}
