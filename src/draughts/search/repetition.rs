//! Draws by repetition, as the search sees them.

use itertools::Itertools;

use super::worker::MAX_PLY;
use crate::draughts::Board;
use crate::draughts::game::{SHORTEST_CYCLE, positions_since_progress, repetition_key};

/// How many plies of the game are searched for a repetition, where no rule limits a run of king moves.
const LONGEST_CYCLE: usize = 200;

/// The keys of the game's latest positions, followed by those of the line that is being searched.
pub(super) struct KeyStack {
    keys: Vec<u64>,
    /// Where the root's key is.
    root: usize,
}

impl KeyStack {
    pub(super) fn new<const N: usize>(board: &Board) -> Self {
        let latest = positions_since_progress(&board.game).rev().take(LONGEST_CYCLE + 1);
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
