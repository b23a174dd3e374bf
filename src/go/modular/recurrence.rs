//! Linear recurrences with whole coefficients: finding the one that a sequence follows, and jumping ahead with it.
//!
//! Berlekamp-Massey finds the coefficients modulo primes, and the exact terms confirm them. Term n is then a
//! combination of the first terms, with the coefficients of x^n modulo the characteristic polynomial (Fiduccia, 1985).
//! Squaring leads there, so the cost is about order^2 products of numbers a quarter as long as the result.

use num_bigint::{BigInt, BigUint};

use super::basis::Basis;
use super::prime::{Prime, primes_for_bits};
use crate::Result;
use crate::error::bail;
use crate::go::workers::{map_in_parallel, threads_for};
use crate::runtime::Job;

/// The steps of a product of two numbers of n words, over n^1.5. Measured.
const PRODUCT_STEPS: f64 = 20.0;

/// A sequence that follows a linear recurrence.
pub struct Recurrence {
    /// The factors with which a term follows from the ones before it, the oldest first.
    factors: Vec<BigInt>,
    /// At least twice as many as there are factors.
    first_terms: Vec<BigInt>,
}

impl Recurrence {
    /// The recurrence of a sequence that is known to follow one of at most half as many factors as there are `terms`,
    /// and in which a term is at most `growth` times the one before.
    pub fn find(job: &Job, terms: Vec<BigUint>, growth: f64) -> Result<Self> {
        let modulo = |prime: Prime| {
            let residues: Vec<_> = terms.iter().map(|term| prime.remainder(term)).collect();
            job.check().map(|()| shortest_recurrence(prime, &residues))
        };
        let order = modulo(Prime::all().next().expect("a prime"))?.len();
        // No root of the characteristic polynomial exceeds `growth`. One more bit holds the sign.
        let primes: Vec<_> = Prime::all().take(primes_for_bits(order as f64 * (1.0 + growth).log2() + 1.0)).collect();
        let by_prime = primes.iter().map(|prime| modulo(*prime)).collect::<Result<Vec<_>>>()?;
        let (basis, modulus) = (Basis::new(job, &primes)?, primes.iter().map(|prime| prime.0).product::<BigInt>());
        let factor = |index: usize| {
            let residues = by_prime.iter().map(|factors| factors.get(index).copied().unwrap_or(0));
            let factor = BigInt::from(basis.combine(job, residues)?);
            Ok(if 2 * &factor < modulus { factor } else { factor - &modulus })
        };
        let factors = (0..order).map(factor).collect::<Result<_>>()?;
        let recurrence = Self { factors, first_terms: terms.into_iter().map(Into::into).collect() };
        recurrence.confirm(job)?;
        Ok(recurrence)
    }

    /// What a wrong recurrence misses by would itself follow the right one, so it would show within the first terms.
    fn confirm(&self, job: &Job) -> Result<()> {
        let order = self.factors.len();
        for terms in self.first_terms.windows(order + 1) {
            if 2 * order > self.first_terms.len() || dot(&self.factors, terms) != terms[order] {
                bail!(Failed, "the first counts do not follow their recurrence: suspect this machine's memory");
            }
            job.check()?;
        }
        Ok(())
    }

    /// About how many steps [`term`](Self::term) takes for a result of `bits` bits.
    pub fn work(order: f64, bits: f64) -> f64 {
        // The earlier squarings together take about half as long as the last.
        1.5 * order * order / 2.0 * product_work(bits / 4.0)
    }

    /// The term at `index`, counted from 0.
    pub fn term(&self, job: &Job, index: usize) -> Result<BigInt> {
        // The last squaring would cost the most, and one term needs only a combination of its coefficients.
        let half = self.power_of_x(job, index / 2)?;
        let part = |shift: usize| &half[shift] * dot(&half, &self.first_terms[index % 2 + shift..]);
        Ok(map_in_parallel(job, threads_to_square(job, &half), half.len(), part)?.into_iter().sum())
    }

    /// The coefficients of x^`exponent` modulo the characteristic polynomial, the lowest first.
    fn power_of_x(&self, job: &Job, exponent: usize) -> Result<Vec<BigInt>> {
        if exponent == 0 {
            return Ok(vec![BigInt::from(1)]);
        }
        let mut power = square(job, &self.power_of_x(job, exponent / 2)?)?;
        if exponent % 2 == 1 {
            power.insert(0, BigInt::ZERO);
        }
        while power.len() > self.factors.len() {
            let highest = power.pop().expect("more coefficients than factors");
            for (coefficient, factor) in power.iter_mut().rev().zip(self.factors.iter().rev()) {
                *coefficient += factor * &highest;
            }
            job.check()?;
        }
        Ok(power)
    }
}

fn dot(first: &[BigInt], second: &[BigInt]) -> BigInt {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

fn square(job: &Job, polynomial: &[BigInt]) -> Result<Vec<BigInt>> {
    let highest = polynomial.len() - 1;
    let coefficient = |degree: usize| {
        let lower_degrees = degree.saturating_sub(highest)..degree.div_ceil(2);
        job.advance((lower_degrees.len() as f64 * product_work(polynomial[0].bits() as f64)) as u64)?;
        let pairs: BigInt = lower_degrees.map(|lower| &polynomial[lower] * &polynomial[degree - lower]).sum();
        Ok(if degree.is_multiple_of(2) { 2 * pairs + polynomial[degree / 2].pow(2) } else { 2 * pairs })
    };
    map_in_parallel(job, threads_to_square(job, polynomial), 2 * highest + 1, coefficient)?.into_iter().collect()
}

fn product_work(bits: f64) -> f64 {
    PRODUCT_STEPS * (bits / f64::from(u64::BITS)).powf(1.5)
}

fn threads_to_square(job: &Job, polynomial: &[BigInt]) -> usize {
    threads_for(job, (polynomial.len().pow(2) as f64 * product_work(polynomial[0].bits() as f64)) as u64)
}

/// The factors, oldest first, of the shortest recurrence that `terms` follow modulo `prime`: Berlekamp-Massey.
fn shortest_recurrence(prime: Prime, terms: &[u32]) -> Vec<u32> {
    // A rule's product with consecutive terms, newest first, is 0. `earlier` is the one before the order last rose.
    let (mut rule, mut earlier) = (vec![1], vec![1]);
    let (mut earlier_miss, mut shift) = (1, 0);
    for known in 0..terms.len() {
        shift += 1;
        let products = rule.iter().zip(terms[..=known].iter().rev()).map(|(factor, term)| prime.mul(*factor, *term));
        let miss = products.fold(0, |sum, product| prime.add(sum, product));
        if miss == 0 {
            continue;
        }
        let scale = prime.mul(miss, prime.invert(earlier_miss));
        let mut mended = rule.clone();
        mended.resize(rule.len().max(shift + earlier.len()), 0);
        for (factor, correction) in mended[shift..].iter_mut().zip(&earlier) {
            *factor = prime.sub(*factor, prime.mul(scale, *correction));
        }
        if mended.len() > rule.len() {
            (earlier, earlier_miss, shift) = (rule, miss, 0);
        }
        rule = mended;
    }
    rule[1..].iter().rev().map(|factor| prime.sub(0, *factor)).collect()
}
