//! The primes modulo which a result can be found. A run may mix the two sizes, if it is resumed with another budget.

use itertools::Either;
use num_bigint::BigUint;

use super::prime::{BITS_PER_PRIME, Prime, PrimeSize, SPARE_BITS, bits_for_points, primes_for_bits};
use crate::Result;
use crate::error::bail;

/// The two short primes below this one are kept for checks.
const LEAST_FOR_COUNTS: u32 = 32783;
/// One long prime, or those two short ones, give a check this many bits.
const CHECK_BITS: f64 = 29.5;

/// The primes of each size for a number that needs so many bits.
#[derive(Clone, Copy)]
pub struct PrimeSupply {
    bits: f64,
    /// The long prime of a check. A count has none.
    check_prime: Option<Prime>,
}

impl PrimeSupply {
    /// The supply for a number of positions of so many free `points`.
    pub fn for_count(points: usize) -> Self {
        Self { bits: bits_for_points(points), check_prime: None }
    }

    /// The supply for a check, of which no prime is used by a count of up to so many free `points`.
    pub fn for_check(points: usize) -> Self {
        Self { bits: CHECK_BITS, check_prime: Prime::all().nth(primes_for_bits(bits_for_points(points))) }
    }

    /// The primes of one size, in the order of their use.
    pub fn primes(self, size: PrimeSize) -> impl Iterator<Item = Prime> {
        let short = match self.check_prime {
            None => LEAST_FOR_COUNTS..1 << 16,
            Some(_) => 1 << 15..LEAST_FOR_COUNTS - 1,
        };
        match (size, self.check_prime) {
            (PrimeSize::Short, _) => Either::Left(Prime::within(short)),
            (PrimeSize::Long, None) => Either::Right(Either::Left(Prime::all())),
            (PrimeSize::Long, Some(prime)) => Either::Right(Either::Right(std::iter::once(prime))),
        }
    }

    /// How many more primes of `size` determine the number, after those `known` of each size. `None` if there are too
    /// few.
    pub fn needed(self, size: PrimeSize, known: [usize; 2]) -> Option<usize> {
        let mut bits_left = self.bits_left(known);
        if size == PrimeSize::Long {
            return Some(primes_for_bits(bits_left));
        }
        let mut unused = self.primes(size).skip(known[size as usize]);
        let mut needed = 0;
        while bits_left + SPARE_BITS > 0.0 {
            bits_left -= unused.next()?.bits();
            needed += 1;
        }
        Some(needed)
    }

    /// The share of the number's bits that the `known` primes of each size give.
    pub fn share_known(self, known: [usize; 2]) -> f64 {
        1.0 - self.bits_left(known).max(0.0) / self.bits.max(1.0)
    }

    /// Whether a run can have used the `known` primes of each size.
    pub fn can_give(self, known: [usize; 2]) -> bool {
        PrimeSize::ALL.into_iter().zip(known).all(|(size, known)| {
            known == 0
                || self.needed(size, [0; 2]).is_none_or(|needed| known <= needed)
                    && self.primes(size).nth(known - 1).is_some()
        })
    }

    /// Fails unless `count` agrees with the result of its `check`, modulo the long prime or modulo both short ones.
    /// Which of them the check used depends on the memory that it had.
    pub fn confirm(self, count: &BigUint, check: &BigUint) -> Result<()> {
        let agrees = |size| self.primes(size).all(|prime| prime.residue_of(count) == prime.residue_of(check));
        if !agrees(PrimeSize::Long) && !agrees(PrimeSize::Short) {
            bail!(Failed, "the count differs from its check modulo a further prime: suspect this machine's memory");
        }
        Ok(())
    }

    fn bits_left(self, [short, long]: [usize; 2]) -> f64 {
        let short_bits: f64 = self.primes(PrimeSize::Short).take(short).map(Prime::bits).sum();
        self.bits - short_bits - long as f64 * BITS_PER_PRIME
    }
}
