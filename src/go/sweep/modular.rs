//! Primes just below 2^31, and numbers that are known modulo several of them.

use num_bigint::BigUint;

/// A lower bound on the bits that each prime adds to a product, for the first half million primes.
const BITS_PER_PRIME: f64 = 30.99;
/// Keeps a number below 0.82 of the product of its primes, as [`Extension`](super::extension::Extension) needs.
const SPARE_BITS: f64 = 0.3;

/// A prime modulus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Prime(pub u32);

impl Prime {
    /// The primes below 2^31, falling.
    pub fn all() -> impl Iterator<Item = Self> {
        (1 << 30..1 << 31).rev().step_by(2).map(Self).filter(|candidate| candidate.is_prime())
    }

    /// Miller-Rabin, with bases that decide every 32-bit number (Jaeschke, 1993).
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

    pub fn remainder(self, value: &BigUint) -> u32 {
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

    fn power(self, base: u32, exponent: u32) -> u32 {
        (0..u32::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    pub fn invert(self, value: u32) -> u32 {
        self.power(value, self.0 - 2)
    }

    /// `value` times 2^32, which makes up for the division in one Montgomery product.
    pub fn lift(self, value: u32) -> u32 {
        self.reduce(u64::from(value) << 32)
    }

    /// The inverse of the prime modulo 2^32, by Newton's method.
    pub fn word_inverse(self) -> u32 {
        (0..4).fold(self.0, |inverse: u32, _| inverse.wrapping_mul(2u32.wrapping_sub(self.0.wrapping_mul(inverse))))
    }
}

/// How many primes determine a number of at most `bits` bits.
pub(super) fn primes_for_bits(bits: f64) -> usize {
    ((bits + SPARE_BITS) / BITS_PER_PRIME).ceil() as usize
}

/// How many primes determine a number of colourings of `points` points.
pub(super) fn primes_for_points(points: usize) -> usize {
    primes_for_bits(points as f64 * 3f64.log2())
}

/// Primes, prepared for the Chinese remainder theorem.
///
/// With M the product of all primes and M_i that of all but p_i, a number x below M has the digits
/// d_i = x / M_i mod p_i, and x is the sum of the d_i M_i less a small multiple of M.
#[derive(Default)]
pub(super) struct Basis {
    pub primes: Vec<Prime>,
    /// Each M_i modulo p_i.
    cofactors: Vec<u32>,
}

impl Basis {
    pub fn new(primes: &[Prime]) -> Self {
        let mut basis = Self::default();
        basis.grow_to(primes);
        basis
    }

    /// Becomes the basis of `primes`, which start as its own do. Adding a prime takes linear time.
    pub fn grow_to(&mut self, primes: &[Prime]) {
        if primes.len() < self.primes.len() {
            *self = Self::default();
        }
        for &new in &primes[self.primes.len()..] {
            for (cofactor, prime) in self.cofactors.iter_mut().zip(&self.primes) {
                *cofactor = prime.mul(*cofactor, new.0);
            }
            self.cofactors.push(self.primes.iter().fold(1, |product, prime| new.mul(product, prime.0)));
            self.primes.push(new);
        }
    }

    /// For each prime, the factor that turns a residue into a digit.
    pub fn digit_factors(&self) -> Vec<u32> {
        self.primes.iter().zip(&self.cofactors).map(|(prime, cofactor)| prime.invert(*cofactor)).collect()
    }

    /// The numbers that have each list of residues.
    pub fn combine<R: IntoIterator<Item = u32>>(&self, lists: impl IntoIterator<Item = R>) -> Vec<BigUint> {
        let factors = self.digit_factors();
        let combine = |residues: R| {
            let (mut sum, mut product) = (BigUint::ZERO, BigUint::from(1u8));
            for ((prime, factor), residue) in self.primes.iter().zip(&factors).zip(residues) {
                sum = sum * prime.0 + &product * prime.mul(residue, *factor);
                product *= prime.0;
            }
            sum % product
        };
        lists.into_iter().map(combine).collect()
    }
}
