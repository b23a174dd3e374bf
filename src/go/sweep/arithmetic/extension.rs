//! From the residues that determine a number to its residues modulo further primes.
//!
//! The number is the sum of its digits times their cofactors, less a multiple of the product M of the primes
//! (see [`Basis`]). A fixed-point sum finds that multiple, and the rest is one dot product for each new prime.
//! So a value costs the known primes times the new ones.

use fearless_simd::{Level, dispatch, prelude::*, u32x16, u64x8};

use super::lanes::{Moduli, high_halves, widen};
use crate::Result;
use crate::go::modular::{Basis, Prime};
use crate::runtime::Job;

/// Values are extended in blocks of this many.
pub const BLOCK: usize = 16;
/// The blocks that go through each prime's loop together.
const BLOCKS_PER_RUN: usize = 16;
/// So many digits add up to less than 2^33. The last ones, whose primes are lowest, leave room for the multiple of M.
const TERMS: usize = 4;

/// The constants for one extension.
pub struct Extension {
    known: Vec<KnownPrime>,
    new: Vec<NewPrime>,
    /// As many as leave room in 64 bits for a sum of one fraction for each known prime.
    fraction_bits: u32,
}

/// A prime whose residues are given.
struct KnownPrime {
    prime: Prime,
    inverse: u32,
    digit_factor: u32,
    /// Turns a digit into d_i / p_i in fixed point. The sum of those tells how many times M to take away.
    reciprocal: u32,
}

/// A prime whose residues are wanted.
struct NewPrime {
    prime: Prime,
    inverse: u32,
    /// Each M_i, lifted, from the last to the first; then zeroes up to a multiple of [`TERMS`].
    factors: Vec<u32>,
    /// -M, lifted.
    correction: u32,
}

impl Extension {
    pub fn new(job: &Job, basis: &Basis, new: &[Prime]) -> Result<Self> {
        let fraction_bits = 63 - basis.primes.len().max(2).ilog2();
        let known = basis.primes.iter().zip(&basis.digit_factors).map(|(&prime, &factor)| KnownPrime {
            prime,
            inverse: prime.word_inverse(),
            digit_factor: prime.lift(factor),
            reciprocal: ((1 << fraction_bits) / u64::from(prime.0)) as u32,
        });
        let new = new.iter().map(|prime| job.check().map(|()| NewPrime::new(*prime, &basis.primes)));
        Ok(Self { known: known.collect(), new: new.collect::<Result<_>>()?, fraction_bits })
    }

    /// The bytes of an extension's factors, and of the digits that it works on.
    pub fn bytes(known: usize, new: usize) -> usize {
        known * (new + BLOCK * BLOCKS_PER_RUN) * size_of::<u32>()
    }

    /// Fills the last planes from the first: one plane for each prime, all equally many blocks long.
    pub fn apply(&self, level: Level, planes: &mut [&mut [u32]]) {
        dispatch!(level, simd => self.apply_with(simd, planes));
    }

    #[inline(always)]
    fn apply_with<S: Simd>(&self, simd: S, planes: &mut [&mut [u32]]) {
        let (known_planes, new_planes) = planes.split_at_mut(self.known.len());
        let (zero, len) = (u32x16::splat(simd, 0), known_planes[0].len());
        let mut digits = vec![[zero; BLOCKS_PER_RUN]; self.known.len().next_multiple_of(TERMS)];
        for start in (0..len).step_by(BLOCK * BLOCKS_PER_RUN) {
            let run = start..len.min(start + BLOCK * BLOCKS_PER_RUN);
            // The number is below 0.82 M and rounding loses under 0.1, so an eighth in hand gives the right whole part.
            let mut fractions = [[u64x8::splat(simd, 1 << (self.fraction_bits - 3)); 2]; BLOCKS_PER_RUN];
            for ((known, plane), digits) in self.known.iter().zip(&*known_planes).rev().zip(&mut digits) {
                let (moduli, factor) =
                    (moduli(simd, known.prime, known.inverse), u32x16::splat(simd, known.digit_factor));
                let (blocks, reciprocal) = (plane[run.clone()].as_chunks::<BLOCK>().0, known.reciprocal);
                for ((block, digit), fractions) in blocks.iter().zip(digits).zip(&mut fractions) {
                    *digit = moduli.mul(u32x16::from_slice(simd, block), factor);
                    add_product(fractions, *digit, reciprocal);
                }
            }
            let (mut multiples, shift) = ([zero; BLOCKS_PER_RUN], self.fraction_bits - 32);
            for (multiple, [even, odd]) in multiples.iter_mut().zip(&fractions) {
                *multiple = high_halves(*even >> shift, *odd >> shift);
            }
            for (new, plane) in self.new.iter().zip(&mut *new_planes) {
                new.fill(simd, plane[run.clone()].as_chunks_mut().0, &digits, &multiples);
            }
        }
    }
}

type Run<S> = [u32x16<S>; BLOCKS_PER_RUN];

impl NewPrime {
    fn new(prime: Prime, known: &[Prime]) -> Self {
        // Each M_i is the product of the primes after p_i and of those before it.
        let (mut factors, mut after, mut before) = (Vec::with_capacity(known.len() + TERMS), prime.lift(1), 1);
        for known in known.iter().rev() {
            factors.push(after);
            after = prime.mul(after, known.0);
        }
        for (factor, known) in factors.iter_mut().rev().zip(known) {
            *factor = prime.mul(*factor, before);
            before = prime.mul(before, known.0);
        }
        factors.resize(factors.len().next_multiple_of(TERMS), 0);
        Self { prime, inverse: prime.word_inverse(), factors, correction: prime.sub(0, after) }
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, blocks: &mut [[u32; BLOCK]], digits: &[Run<S>], multiples: &Run<S>) {
        let (moduli, correction) = (moduli(simd, self.prime, self.inverse), self.correction);
        let groups = digits.as_chunks::<TERMS>().0.iter().zip(self.factors.as_chunks::<TERMS>().0);
        for (group, (digits, &factors)) in groups.enumerate() {
            for (index, block) in (0..BLOCKS_PER_RUN).zip(&mut *blocks) {
                let mut sums = [u64x8::splat(simd, 0); 2];
                for term in 0..TERMS {
                    add_product(&mut sums, digits[term][index], factors[term]);
                }
                if group == 0 {
                    add_product(&mut sums, multiples[index], correction);
                    moduli.reduce(sums[0], sums[1]).store_slice(block);
                } else {
                    moduli.add(u32x16::from_slice(simd, block), moduli.reduce(sums[0], sums[1])).store_slice(block);
                }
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
