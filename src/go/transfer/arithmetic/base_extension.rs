//! Base extension: from the residues that determine a number to its residues modulo further primes.
//!
//! The residues are first turned into *digits*, of which the number is a linear combination. Each new residue is then
//! one dot product, so a number costs the known primes times the new ones. There are two kinds of digits.
//!
//! - For a few primes they are those of the mixed radix p_0, p_1, ..., and each is a dot product of the ones before it
//!   and one residue (Garner, 1959).
//! - For more, that would take quadratic time. The number is then the sum of its digits d_i times their cofactors M_i,
//!   less a multiple of the product M of the primes (see [`Basis`]). The sum of d_i / p_i in fixed point tells that
//!   multiple (Kawamura, Koike, Sano and Shimbo, 2000), which serves as one more digit.

use fearless_simd::{Level, prelude::*, u32x16, u64x8};

use super::lanes::{Primes, VECTOR_LANES, high_halves, widen};
use crate::Result;
use crate::go::modular::{Basis, Prime};
use crate::runtime::{Job, dispatch_wide};

/// The vectors that go through each prime's loop together, as one chunk.
const VECTORS_PER_CHUNK: usize = 16;
/// The terms of a dot product that are added before a reduction. This many digits add up to less than 2^33.
const TERMS: usize = 4;
const MOST_IN_MIXED_RADIX: usize = 5;

type Vectors = [[u32; VECTOR_LANES]];
type Chunk = [[u32; VECTOR_LANES]; VECTORS_PER_CHUNK];

/// The constants for extending from certain primes to certain others.
pub struct BaseExtension {
    digits: Digits,
    /// For each new prime, its residue from the digits.
    new: Vec<DotProduct>,
}

/// How the digits follow from the known residues, by prime.
enum Digits {
    MixedRadix(Vec<DotProduct>),
    OfCofactors(Vec<CofactorDigit>),
}

struct CofactorDigit {
    prime: Prime,
    /// The prime's inverse modulo 2^32.
    inverse: u32,
    /// Turns a residue into a digit. It is in Montgomery form.
    factor: u32,
    /// Turns a digit into d_i / p_i in fixed point. The sum of those tells how many times M to take away.
    reciprocal: u32,
}

/// A linear combination of the first digits, modulo a prime.
struct DotProduct {
    prime: Prime,
    /// The prime's inverse modulo 2^32.
    inverse: u32,
    /// In Montgomery form.
    factors: Vec<u32>,
}

impl BaseExtension {
    pub fn new(job: &Job, basis: &Basis, new: &[Prime]) -> Result<Self> {
        let known = &basis.primes;
        let is_mixed_radix = known.len() <= MOST_IN_MIXED_RADIX;
        let digits = if is_mixed_radix {
            let digit = |index: usize| mixed_radix_digit(known[index], &known[..index]);
            Digits::MixedRadix((0..known.len()).map(digit).collect())
        } else {
            let digit = |(&prime, &factor): (&Prime, &u32)| CofactorDigit {
                prime,
                inverse: prime.montgomery_inverse(),
                factor: prime.to_montgomery(factor),
                reciprocal: ((1 << fraction_bits(known.len())) / u64::from(prime.0)) as u32,
            };
            Digits::OfCofactors(known.iter().zip(&basis.digit_factors).map(digit).collect())
        };
        let factors = if is_mixed_radix { place_values } else { cofactors };
        let new = new.iter().map(|&prime| job.check().map(|()| DotProduct::new(prime, factors(prime, known))));
        Ok(Self { digits, new: new.collect::<Result<_>>()? })
    }

    /// The bytes of the factors for so many `known` and `new` primes, and of the digits that `threads` work on.
    pub fn bytes(known: usize, new: usize, threads: usize) -> f64 {
        (known + 1) as f64 * (new * size_of::<u32>() + 2 * threads * size_of::<Chunk>()) as f64
    }

    /// Fills the planes of the new primes from those of the known ones, which come first. A plane holds the residues
    /// for one prime, and all have the same whole number of vectors.
    pub fn apply(&self, level: Level, planes: &mut [&mut [u32]]) {
        dispatch_wide!(level, simd => simd.vectorize(#[inline(always)] || self.apply_with(simd, planes)));
    }

    /// As [`apply`](Self::apply), for planes that hold the residues of `depth` primes side by side.
    pub fn apply_to_deep_planes(&self, level: Level, planes: &mut [&mut [u32]], depth: usize) {
        const NUMBERS: usize = VECTOR_LANES * VECTORS_PER_CHUNK;
        let (mut by_prime, len) = (vec![[0; NUMBERS]; planes.len() * depth], planes[0].len());
        let known_planes = planes.len() - self.new.len() / depth;
        for chunk in (0..len).step_by(NUMBERS * depth).map(|start| start..len.min(start + NUMBERS * depth)) {
            for (plane, by_prime) in planes.iter().zip(by_prime.chunks_mut(depth)).take(known_planes) {
                for (number, residues) in plane[chunk.clone()].chunks(depth).enumerate() {
                    by_prime.iter_mut().zip(residues).for_each(|(numbers, residue)| numbers[number] = *residue);
                }
            }
            self.apply(level, &mut by_prime.iter_mut().map(|numbers| &mut numbers[..]).collect::<Vec<_>>());
            for (plane, by_prime) in planes.iter_mut().zip(by_prime.chunks(depth)).skip(known_planes) {
                for (number, residues) in plane[chunk.clone()].chunks_mut(depth).enumerate() {
                    by_prime.iter().zip(residues).for_each(|(numbers, residue)| *residue = numbers[number]);
                }
            }
        }
    }

    #[inline(always)]
    fn apply_with<S: Simd>(&self, simd: S, planes: &mut [&mut [u32]]) {
        let (known, new_planes) = planes.split_at_mut(planes.len() - self.new.len());
        let (mut digits, len) = (vec![Chunk::default(); known.len() + 1], known[0].len());
        for start in (0..len).step_by(VECTOR_LANES * VECTORS_PER_CHUNK) {
            let chunk = start..len.min(start + VECTOR_LANES * VECTORS_PER_CHUNK);
            let residues = known.iter().map(|plane| plane[chunk.clone()].as_chunks().0);
            match &self.digits {
                Digits::MixedRadix(products) => {
                    for (index, (product, residues)) in products.iter().zip(residues).enumerate() {
                        let (earlier, own) = digits.split_at_mut(index);
                        if index == 0 {
                            own[0][..residues.len()].copy_from_slice(residues);
                        } else {
                            product.evaluate(simd, earlier, residues, &mut own[0]);
                        }
                    }
                }
                Digits::OfCofactors(constants) => find_cofactor_digits(simd, constants, residues, &mut digits),
            }
            for (new, plane) in self.new.iter().zip(&mut *new_planes) {
                let (last, earlier) = digits[..new.factors.len()].split_last().expect("a known prime");
                new.evaluate(simd, earlier, last, plane[chunk.clone()].as_chunks_mut().0);
            }
        }
    }
}

/// The value of a 1 in each place of the mixed radix of `known`, modulo `prime`.
fn place_values(prime: Prime, known: &[Prime]) -> Vec<u32> {
    known.iter().scan(1, |value, known| Some(std::mem::replace(value, prime.mul(*value, known.0)))).collect()
}

/// The digit of `prime` is its residue, less what the digits of the `earlier` primes are worth, over its place value.
fn mixed_radix_digit(prime: Prime, earlier: &[Prime]) -> DotProduct {
    let scale = prime.invert(earlier.iter().fold(1, |product, earlier| prime.mul(product, earlier.0)));
    let factors = place_values(prime, earlier).into_iter().map(|value| prime.sub(0, prime.mul(value, scale)));
    DotProduct::new(prime, factors.chain([scale]).collect())
}

/// Each M_i of `known`, and then -M, modulo `prime`.
fn cofactors(prime: Prime, known: &[Prime]) -> Vec<u32> {
    // Each M_i is the product of the primes before p_i and of those after it.
    let (mut factors, mut after) = (place_values(prime, known), 1);
    for (factor, known) in factors.iter_mut().zip(known).rev() {
        *factor = prime.mul(*factor, after);
        after = prime.mul(after, known.0);
    }
    factors.push(prime.sub(0, after));
    factors
}

/// The precision of the fixed-point sum. It leaves room in 64 bits for one fraction for each of the `known` primes.
fn fraction_bits(known: usize) -> u32 {
    63 - known.ilog2()
}

/// Sets `digits` to each d_i, and then the multiple of M.
#[inline(always)]
fn find_cofactor_digits<'a, S: Simd>(
    simd: S,
    constants: &[CofactorDigit],
    residues: impl Iterator<Item = &'a Vectors>,
    digits: &mut [Chunk],
) {
    // The number is below 0.82 M, and rounding loses less than 0.1. So a sum that starts at one eighth has the right
    // whole part.
    let bits = fraction_bits(constants.len());
    let mut fractions = [[u64x8::splat(simd, 1 << (bits - 3)); 2]; VECTORS_PER_CHUNK];
    for ((constant, residues), digits) in constants.iter().zip(residues).zip(&mut *digits) {
        let (primes, factor) =
            (splat_prime(simd, constant.prime, constant.inverse), u32x16::splat(simd, constant.factor));
        let reciprocal = constant.reciprocal;
        for ((residues, digits), fractions) in residues.iter().zip(digits).zip(&mut fractions) {
            let digit = primes.mul(u32x16::from_slice(simd, residues), factor);
            digit.store_slice(digits);
            add_product(fractions, digit, reciprocal);
        }
    }
    for (multiples, [even, odd]) in digits[constants.len()].iter_mut().zip(fractions) {
        high_halves::<S, u32x16<S>>(even >> (bits - 32), odd >> (bits - 32)).store_slice(multiples);
    }
}

impl DotProduct {
    fn new(prime: Prime, mut factors: Vec<u32>) -> Self {
        factors.iter_mut().for_each(|factor| *factor = prime.to_montgomery(*factor));
        Self { prime, inverse: prime.montgomery_inverse(), factors }
    }

    /// Sets `results` to the combination of the `earlier` digits and the `last` one.
    #[inline(always)]
    fn evaluate<S: Simd>(&self, simd: S, earlier: &[Chunk], last: &Vectors, results: &mut Vectors) {
        let ((groups, rest), (factors, _)) = (earlier.as_chunks::<TERMS>(), self.factors.as_chunks::<TERMS>());
        let last_factors = &self.factors[groups.len() * TERMS..];
        match rest {
            [] => self.add_terms::<S, 1, false>(simd, [last], last_factors, results),
            [a] => self.add_terms::<S, 2, false>(simd, [a, last], last_factors, results),
            [a, b] => self.add_terms::<S, 3, false>(simd, [a, b, last], last_factors, results),
            [a, b, c, ..] => self.add_terms::<S, TERMS, false>(simd, [a, b, c, last], last_factors, results),
        }
        for ([a, b, c, d], factors) in groups.iter().zip(factors) {
            self.add_terms::<S, TERMS, true>(simd, [a, b, c, d], factors, results);
        }
    }

    /// Finds `N` terms of the product, and either `ADDS` them to `results` or replaces those.
    #[inline(always)]
    fn add_terms<S: Simd, const N: usize, const ADDS: bool>(
        &self,
        simd: S,
        digits: [&Vectors; N],
        factors: &[u32],
        results: &mut Vectors,
    ) {
        let (primes, factors) = (splat_prime(simd, self.prime, self.inverse), factors.as_chunks::<N>().0[0]);
        for index in 0..digits.iter().fold(results.len(), |len, digits| len.min(digits.len())) {
            let mut sums = [u64x8::splat(simd, 0); 2];
            for term in 0..N {
                add_product(&mut sums, u32x16::from_slice(simd, &digits[term][index]), factors[term]);
            }
            let sum = primes.reduce(sums[0], sums[1]);
            let sum = if ADDS { primes.add(u32x16::from_slice(simd, &results[index]), sum) } else { sum };
            sum.store_slice(&mut results[index]);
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
