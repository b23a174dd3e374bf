//! Base extension: from the residues that determine a number to its residues modulo further primes.
//!
//! The number is the sum of its digits d_i times their cofactors M_i, less a multiple of the product M of the primes
//! (see [`Basis`]). The sum of d_i / p_i in fixed point tells that multiple (Kawamura, Koike, Sano and Shimbo, 2000),
//! and the rest is one dot product for each new prime. So one number costs the known primes times the new ones.

use fearless_simd::{Level, dispatch, prelude::*, u32x16, u64x8};

use super::lanes::{Primes, VECTOR_LANES, high_halves, widen};
use crate::Result;
use crate::go::modular::{Basis, Prime};
use crate::runtime::Job;

/// The vectors that go through each prime's loop together, as one chunk.
const VECTORS_PER_CHUNK: usize = 16;
/// The terms of a dot product that are added before a reduction. This many digits add up to less than 2^33. The first
/// sum takes those of the lowest primes, which leaves room in it for the multiple of M.
const TERMS: usize = 4;

/// The constants for extending from certain primes to certain others.
pub struct BaseExtension {
    known: Vec<KnownPrime>,
    new: Vec<NewPrime>,
    /// The precision of the fixed-point sum. It leaves room in 64 bits for one fraction for each known prime.
    fraction_bits: u32,
}

/// A prime whose residues are given.
struct KnownPrime {
    prime: Prime,
    /// The prime's inverse modulo 2^32.
    inverse: u32,
    /// Turns a residue into a digit. It is in Montgomery form.
    digit_factor: u32,
    /// Turns a digit into d_i / p_i in fixed point. The sum of those tells how many times M to take away.
    reciprocal: u32,
}

/// A prime whose residues are wanted.
struct NewPrime {
    prime: Prime,
    /// The prime's inverse modulo 2^32.
    inverse: u32,
    /// Each M_i in Montgomery form, from the last to the first.
    factors: Vec<u32>,
    /// -M in Montgomery form.
    correction: u32,
}

impl BaseExtension {
    pub fn new(job: &Job, basis: &Basis, new: &[Prime]) -> Result<Self> {
        let fraction_bits = 63 - basis.primes.len().max(2).ilog2();
        let known = basis.primes.iter().zip(&basis.digit_factors).map(|(&prime, &factor)| KnownPrime {
            prime,
            inverse: prime.montgomery_inverse(),
            digit_factor: prime.to_montgomery(factor),
            reciprocal: ((1 << fraction_bits) / u64::from(prime.0)) as u32,
        });
        let new = new.iter().map(|prime| job.check().map(|()| NewPrime::new(*prime, &basis.primes)));
        Ok(Self { known: known.collect(), new: new.collect::<Result<_>>()?, fraction_bits })
    }

    /// The bytes of the factors for so many `known` and `new` primes, and of the digits that `threads` work on.
    pub fn bytes(known: usize, new: usize, threads: usize) -> f64 {
        known as f64 * (new + threads * VECTOR_LANES * VECTORS_PER_CHUNK) as f64 * size_of::<u32>() as f64
    }

    /// Fills the planes of the new primes from those of the known ones, which come first. A plane holds the residues
    /// for one prime, and all have the same whole number of vectors.
    pub fn apply(&self, level: Level, planes: &mut [&mut [u32]]) {
        dispatch!(level, simd => self.apply_with(simd, planes));
    }

    #[inline(always)]
    fn apply_with<S: Simd>(&self, simd: S, planes: &mut [&mut [u32]]) {
        let (known_planes, new_planes) = planes.split_at_mut(self.known.len());
        let (zero, len) = (u32x16::splat(simd, 0), known_planes[0].len());
        let mut digits = vec![[zero; VECTORS_PER_CHUNK]; self.known.len()];
        for start in (0..len).step_by(VECTOR_LANES * VECTORS_PER_CHUNK) {
            let chunk = start..len.min(start + VECTOR_LANES * VECTORS_PER_CHUNK);
            // The number is below 0.82 M, and rounding loses less than 0.1. So a sum that starts at one eighth has the
            // right whole part.
            let mut fractions = [[u64x8::splat(simd, 1 << (self.fraction_bits - 3)); 2]; VECTORS_PER_CHUNK];
            for ((known, plane), digits) in self.known.iter().zip(&*known_planes).rev().zip(&mut digits) {
                let (primes, factor) =
                    (splat_prime(simd, known.prime, known.inverse), u32x16::splat(simd, known.digit_factor));
                let (vectors, reciprocal) = (plane[chunk.clone()].as_chunks::<VECTOR_LANES>().0, known.reciprocal);
                for ((vector, digit), fractions) in vectors.iter().zip(digits).zip(&mut fractions) {
                    *digit = primes.mul(u32x16::from_slice(simd, vector), factor);
                    add_product(fractions, *digit, reciprocal);
                }
            }
            let (mut multiples, shift) = ([zero; VECTORS_PER_CHUNK], self.fraction_bits - 32);
            for (multiple, [even, odd]) in multiples.iter_mut().zip(&fractions) {
                *multiple = high_halves(*even >> shift, *odd >> shift);
            }
            for (new, plane) in self.new.iter().zip(&mut *new_planes) {
                new.fill(simd, plane[chunk.clone()].as_chunks_mut().0, &digits, &multiples);
            }
        }
    }
}

type Chunk<S> = [u32x16<S>; VECTORS_PER_CHUNK];

impl NewPrime {
    fn new(prime: Prime, known: &[Prime]) -> Self {
        // Each M_i is the product of the primes after p_i and of those before it.
        let (mut factors, mut after, mut before) = (Vec::with_capacity(known.len()), prime.to_montgomery(1), 1);
        for known in known.iter().rev() {
            factors.push(after);
            after = prime.mul(after, known.0);
        }
        for (factor, known) in factors.iter_mut().rev().zip(known) {
            *factor = prime.mul(*factor, before);
            before = prime.mul(before, known.0);
        }
        Self { prime, inverse: prime.montgomery_inverse(), factors, correction: prime.sub(0, after) }
    }

    /// Writes this prime's residues for one chunk, from its `digits` and its `multiples` of M.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, vectors: &mut [[u32; VECTOR_LANES]], digits: &[Chunk<S>], multiples: &Chunk<S>) {
        let mut groups = digits.chunks(TERMS).zip(self.factors.chunks(TERMS));
        let (digits, factors) = groups.next().expect("a known prime");
        self.add_group(simd, vectors, digits, factors, Some(multiples));
        for (digits, factors) in groups {
            self.add_group(simd, vectors, digits, factors, None);
        }
    }

    #[inline(always)]
    fn add_group<S: Simd>(
        &self,
        simd: S,
        vectors: &mut [[u32; VECTOR_LANES]],
        digits: &[Chunk<S>],
        factors: &[u32],
        multiples: Option<&Chunk<S>>,
    ) {
        match factors.len() {
            1 => self.add_terms::<S, 1>(simd, vectors, digits, factors, multiples),
            2 => self.add_terms::<S, 2>(simd, vectors, digits, factors, multiples),
            3 => self.add_terms::<S, 3>(simd, vectors, digits, factors, multiples),
            _ => self.add_terms::<S, TERMS>(simd, vectors, digits, factors, multiples),
        }
    }

    /// Adds `N` terms of the dot product to `vectors`. The first terms come with the `multiples`, and replace them.
    #[inline(always)]
    fn add_terms<S: Simd, const N: usize>(
        &self,
        simd: S,
        vectors: &mut [[u32; VECTOR_LANES]],
        digits: &[Chunk<S>],
        factors: &[u32],
        multiples: Option<&Chunk<S>>,
    ) {
        let (primes, correction) = (splat_prime(simd, self.prime, self.inverse), self.correction);
        let (digits, factors) = (&digits.as_chunks::<N>().0[0], factors.as_chunks::<N>().0[0]);
        for (index, vector) in (0..VECTORS_PER_CHUNK).zip(vectors) {
            let mut sums = [u64x8::splat(simd, 0); 2];
            for term in 0..N {
                add_product(&mut sums, digits[term][index], factors[term]);
            }
            if let Some(multiples) = multiples {
                add_product(&mut sums, multiples[index], correction);
                primes.reduce(sums[0], sums[1]).store_slice(vector);
            } else {
                primes.add(u32x16::from_slice(simd, vector), primes.reduce(sums[0], sums[1])).store_slice(vector);
            }
        }
    }
}

/// Adds `values` times `factor` to the sums of the even and the odd lanes.
#[inline(always)]
fn add_product<S: Simd>(sums: &mut [u64x8<S>; 2], values: u32x16<S>, factor: u32) {
    let [even, odd] = widen(values);
    *sums = [sums[0] + even * u64::from(factor), sums[1] + odd * u64::from(factor)];
}

#[inline(always)]
fn splat_prime<S: Simd>(simd: S, prime: Prime, inverse: u32) -> Primes<u32x16<S>> {
    Primes { primes: u32x16::splat(simd, prime.0), inverses: u32x16::splat(simd, inverse) }
}
