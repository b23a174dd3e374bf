//! Unbiased random numbers, by a method that no release of a dependency can change.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SeedableRng::seed_from_u64(seed))
    }

    /// The seed for other dice.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        // The draws from the last multiple of the bound on would favour low numbers.
        let end = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < end {
                return draw % bound;
            }
        }
    }
}
