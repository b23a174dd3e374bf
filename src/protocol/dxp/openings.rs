//! Varied, even starting positions for a match.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashSet;

use crate::draughts::search::{Engine, Limits};
use crate::draughts::{Board, Move};
use crate::{Control, Result};

const PLIES: usize = 4;
const JUDGING_DEPTH: u32 = 8;
/// In men.
const LARGEST_LEAD: f64 = 0.25;
/// After this many, any position will do: some games have few even openings.
const ATTEMPTS: usize = 100;

/// Positions a few random moves from the start, in which a short search sees no real lead.
pub(super) struct Openings {
    start: Board,
    random: Xoshiro256PlusPlus,
    seen: FxHashSet<u64>,
    judge: Engine,
}

impl Openings {
    pub(super) fn new(start: Board, seed: u64) -> Self {
        Self { start, random: SeedableRng::seed_from_u64(seed), seen: FxHashSet::default(), judge: Engine::new() }
    }

    /// The next position, without the moves that led to it.
    pub(super) fn next(&mut self) -> Result<Board> {
        let mut board = self.start.clone();
        for _ in 0..ATTEMPTS {
            board.reset();
            for _ in 0..PLIES {
                if let Some(played) = board.legal_moves()?.choose(&mut self.random) {
                    board.play(played)?;
                }
            }
            if self.seen.insert(board.key()) && !board.legal_moves()?.iter().any(Move::is_capture) {
                let analysis =
                    self.judge.search(&board, &Limits::depth(JUDGING_DEPTH), &Control::new().with_threads(1))?;
                if analysis.score.men().abs() <= LARGEST_LEAD {
                    break;
                }
            }
        }
        board.set_mover(board.mover());
        Ok(board)
    }
}
