//! Primes just below 2^31 or 2^16, and arithmetic modulo one of them.

use std::ops::Range;

use num_bigint::BigUint;

/// A lower bound on the bits that each long prime adds to a product, for the first half million primes.
pub(super) const BITS_PER_PRIME: f64 = 30.99;
/// These bits keep a number below 0.82 of the product of its primes, as base extension needs.
pub(super) const SPARE_BITS: f64 = 0.3;

/// The room that a residue takes in an array.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PrimeSize {
    /// 16 bits. These primes halve the least memory of a count, but it needs twice as many.
    Short,
    /// 32 bits.
    Long,
}

impl PrimeSize {
    pub const ALL: [Self; 2] = [Self::Short, Self::Long];

    pub fn bytes(self) -> usize {
        match self {
            Self::Short => size_of::<u16>(),
            Self::Long => size_of::<u32>(),
        }
    }

    /// The residues in a word of 32 bits.
    pub fn per_word(self) -> usize {
        size_of::<u32>() / self.bytes()
    }
}

/// A prime modulus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Prime(pub u32);

impl Prime {
    /// The long primes, from the highest down.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::within(1 << 30..1 << 31)
    }

    /// The primes of a `range` whose end is even, from the highest down.
    pub(super) fn within(range: Range<u32>) -> impl Iterator<Item = Self> {
        range.rev().step_by(2).map(Self).filter(|candidate| candidate.is_prime())
    }

    pub fn size(self) -> PrimeSize {
        if self.0 < 1 << u16::BITS { PrimeSize::Short } else { PrimeSize::Long }
    }

    pub(super) fn bits(self) -> f64 {
        f64::from(self.0).log2()
    }

    /// The Miller-Rabin test, with bases that decide every 32-bit number (Jaeschke, 1993).
    fn is_prime(self) -> bool {
        let (minus_one, twos) = (self.0 - 1, (self.0 - 1).trailing_zeros());
        [2, 7, 61].into_iter().all(|base| {
            let odd_power = self.power(base, minus_one >> twos);
            let mut squares = std::iter::successors(Some(odd_power), |x| Some(self.mul(*x, *x))).take(twos as usize);
            odd_power == 1 || squares.any(|square| square == minus_one)
        })
    }

    pub fn reduce(self, value: u64) -> u32 {
        (value % u64::from(self.0)) as u32
    }

    pub fn residue_of(self, value: &BigUint) -> u32 {
        value.iter_u32_digits().rev().fold(0, |high, digit| self.reduce(u64::from(high) << 32 | u64::from(digit)))
    }

    pub fn add(self, a: u32, b: u32) -> u32 {
        (a + b).min((a + b).wrapping_sub(self.0))
    }

    pub fn sub(self, a: u32, b: u32) -> u32 {
        self.add(a, self.0 - b)
    }

    pub fn mul(self, a: u32, b: u32) -> u32 {
        self.reduce(u64::from(a) * u64::from(b))
    }

    /// The dot product of two lists of residues, as far as the shorter goes. It divides only once.
    pub fn dot(self, first: &[u32], second: &[u32]) -> u32 {
        let products = first.iter().zip(second).map(|(a, b)| u64::from(*a) * u64::from(*b));
        let [high, low] =
            products.fold([0, 0], |[high, low], product| [high + (product >> 32), low + u64::from(product as u32)]);
        self.add(self.to_montgomery(self.reduce(high)), self.reduce(low))
    }

    /// Takes `factor` times each of `terms` from its one of `sums`. The quotients come from one division, by Shoup's
    /// method.
    pub fn subtract_multiple(self, sums: &mut [u32], factor: u32, terms: &[u32]) {
        let scaled = u64::from(((u64::from(factor) << 32) / u64::from(self.0)) as u32);
        for (sum, &term) in sums.iter_mut().zip(terms) {
            let quotient = ((scaled * u64::from(term)) >> 32) as u32;
            let product = factor.wrapping_mul(term).wrapping_sub(quotient.wrapping_mul(self.0));
            *sum = self.sub(*sum, self.add(product, 0));
        }
    }

    pub fn power(self, base: u32, exponent: u32) -> u32 {
        (0..u32::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    /// The multiplicative inverse, by Fermat's little theorem.
    pub fn invert(self, value: u32) -> u32 {
        self.power(value, self.0 - 2)
    }

    /// `value` in Montgomery form: times 2^32, which makes up for the division in one Montgomery product.
    pub fn to_montgomery(self, value: u32) -> u32 {
        self.reduce(u64::from(value) << 32)
    }

    /// The inverse of the prime modulo 2^32, by Newton's method: each round doubles the 3 bits that are right at first.
    pub fn montgomery_inverse(self) -> u32 {
        (0..4).fold(self.0, |inverse: u32, _| inverse.wrapping_mul(2u32.wrapping_sub(self.0.wrapping_mul(inverse))))
    }
}

/// How many long primes determine a number of at most `bits` bits.
pub fn primes_for_bits(bits: f64) -> usize {
    ((bits + SPARE_BITS) / BITS_PER_PRIME).ceil() as usize
}

/// How many long primes determine a number of positions of `points` free points, which is at most 3^`points`.
pub fn primes_for_points(points: usize) -> usize {
    primes_for_bits(bits_for_points(points))
}

pub(super) fn bits_for_points(points: usize) -> f64 {
    points as f64 * 3f64.log2()
}
