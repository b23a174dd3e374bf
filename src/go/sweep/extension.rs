//! From the residues that determine a number to its residues modulo further primes.

use fearless_simd::{Level, dispatch, prelude::*, u32x16, u64x8};

use super::lanes::{Moduli, high_halves, widen};
use super::modular::{Basis, Prime};

/// Values are extended in blocks of this many.
pub(super) const BLOCK: usize = 16;
/// So many digits add up to less than 2^33. The last ones, whose primes are lowest, leave room for the multiple of M.
const TERMS_PER_REDUCTION: usize = 4;

/// The constants for one extension. See [`Basis`] for the digits d_i and the products M and M_i.
pub(super) struct Extension {
    known: Vec<Known>,
    new: Vec<New>,
    fraction_bits: u32,
}

struct Known {
    prime: Prime,
    inverse: u32,
    digit_factor: u32,
    /// Turns a digit into d_i / p_i in fixed point. The sum of those tells how many times M to take away.
    reciprocal: u32,
}

struct New {
    prime: Prime,
    inverse: u32,
    /// Each M_i, lifted.
    factors: Vec<u32>,
    /// -M, lifted.
    correction: u32,
}

impl Extension {
    pub fn new(basis: &Basis, new: &[Prime]) -> Self {
        let fraction_bits = 63 - basis.primes.len().max(2).ilog2();
        let known = basis.primes.iter().zip(basis.digit_factors()).map(|(&prime, factor)| Known {
            prime,
            inverse: prime.word_inverse(),
            digit_factor: prime.lift(factor),
            reciprocal: ((1 << fraction_bits) / u64::from(prime.0)) as u32,
        });
        let new = new.iter().map(|&prime| {
            let (mut factors, mut before, mut after) = (Vec::new(), prime.lift(1), 1);
            for known in &basis.primes {
                factors.push(before);
                before = prime.mul(before, known.0);
            }
            for (factor, known) in factors.iter_mut().zip(&basis.primes).rev() {
                *factor = prime.mul(*factor, after);
                after = prime.mul(after, known.0);
            }
            New { prime, inverse: prime.word_inverse(), factors, correction: prime.sub(0, before) }
        });
        Self { known: known.collect(), new: new.collect(), fraction_bits }
    }

    /// Fills the last planes from the first: one plane for each prime, all equally many blocks long.
    pub fn apply(&self, level: Level, planes: &mut [&mut [u32]]) {
        dispatch!(level, simd => self.apply_with(simd, planes));
    }

    #[inline(always)]
    fn apply_with<S: Simd>(&self, simd: S, planes: &mut [&mut [u32]]) {
        let (known_planes, new_planes) = planes.split_at_mut(self.known.len());
        let mut digits = vec![u32x16::splat(simd, 0); self.known.len()];
        for start in (0..known_planes[0].len()).step_by(BLOCK) {
            // The number is below 0.82 M and rounding loses under 0.1, so an eighth in hand gives the right whole part.
            let mut fractions = [u64x8::splat(simd, 1 << (self.fraction_bits - 3)); 2];
            for ((known, plane), digit) in self.known.iter().zip(&*known_planes).zip(&mut digits) {
                let residues = u32x16::from_slice(simd, &plane[start..start + BLOCK]);
                *digit =
                    moduli(simd, known.prime, known.inverse).mul(residues, u32x16::splat(simd, known.digit_factor));
                add_product(&mut fractions, *digit, known.reciprocal);
            }
            let multiples =
                high_halves(fractions[0] >> (self.fraction_bits - 32), fractions[1] >> (self.fraction_bits - 32));
            for (new, plane) in self.new.iter().zip(&mut *new_planes) {
                let (moduli, mut residues) = (moduli(simd, new.prime, new.inverse), u32x16::splat(simd, 0));
                let mut sums = [u64x8::splat(simd, 0); 2];
                add_product(&mut sums, multiples, new.correction);
                for (digits, factors) in
                    digits.rchunks(TERMS_PER_REDUCTION).zip(new.factors.rchunks(TERMS_PER_REDUCTION))
                {
                    for (digit, factor) in digits.iter().zip(factors) {
                        add_product(&mut sums, *digit, *factor);
                    }
                    residues = moduli.add(residues, moduli.reduce(sums[0], sums[1]));
                    sums = [u64x8::splat(simd, 0); 2];
                }
                residues.store_slice(&mut plane[start..start + BLOCK]);
            }
        }
    }
}

#[inline(always)]
fn add_product<S: Simd>(sums: &mut [u64x8<S>; 2], values: u32x16<S>, factor: u32) {
    let [even, odd] = widen(values);
    *sums = [sums[0] + even * u64::from(factor), sums[1] + odd * u64::from(factor)];
}

#[inline(always)]
fn moduli<S: Simd>(simd: S, prime: Prime, inverse: u32) -> Moduli<u32x16<S>> {
    Moduli { primes: u32x16::splat(simd, prime.0), inverses: u32x16::splat(simd, inverse) }
}
