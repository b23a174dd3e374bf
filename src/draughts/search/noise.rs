//! Weakening the engine, by adding a seeded error to the evaluation of each position.

use super::score::MAX_EVALUATION;
use crate::draughts::movegen::BitPosition;

/// Multiplying by 2^64 divided by the golden ratio spreads a number's bits over the upper ones (Fibonacci hashing).
pub(super) const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy)]
pub(super) struct Noise {
    /// The largest error, as a score.
    amplitude: i32,
    seed: u64,
}

impl Noise {
    /// The noise of an engine that is `handicap` levels below full skill.
    pub(super) fn new(handicap: u32, seed: u64) -> Self {
        Self { amplitude: (handicap.pow(2) / 2) as i32, seed }
    }

    pub(super) fn is_silent(self) -> bool {
        self.amplitude == 0
    }

    /// `score` with the error of `position`. A position always gets the same one, so transpositions agree.
    #[inline(always)]
    pub(super) fn added_to<const N: usize>(self, score: i32, position: &BitPosition<N>) -> i32 {
        let Self { amplitude, seed } = self;
        if amplitude == 0 {
            return score;
        }
        let random = (position.key() ^ seed).wrapping_mul(GOLDEN_RATIO) >> 40;
        (score + random as i32 % (2 * amplitude + 1) - amplitude).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
