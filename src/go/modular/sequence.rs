//! A sequence of integers that follows a linear recurrence: finding that from its first terms, and jumping ahead with it.
//!
//! The recurrence is found modulo primes, and the exact terms confirm it.
//! Term n is then a combination of the first terms, with the coefficients of x^n modulo the characteristic polynomial
//! (Fiduccia, 1985). That power is found by repeated squaring. For a recurrence of order k, in which each term follows
//! from k earlier ones, it costs about k^2 products of numbers a quarter as long as the result.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};

use super::berlekamp_massey::{LiftedFactors, shortest_recurrence};
use super::prime::{Prime, primes_for_bits};
use crate::Result;
use crate::error::bail;
use crate::go::problem::threads_within_budget;
use crate::runtime::Job;

/// A product of two numbers of n limbs was measured to take this much work times n^1.5.
const PRODUCT_WORK: f64 = 20.0;
/// Adding a multiple of one number to another takes this much for each product of two limbs.
const LIMB_WORK: f64 = 5.0;
/// A thread that multiplies needs room for about this many numbers as long as its factors.
const NUMBERS_PER_THREAD: u64 = 32;

/// A sequence that follows a linear recurrence.
pub struct Sequence {
    /// The factors with which a term follows from the ones before it, the oldest first.
    factors: Vec<BigInt>,
    /// The start of the sequence, which has at least twice as many terms as there are factors.
    first_terms: Vec<BigInt>,
}

impl Sequence {
    /// The sequence that is known to follow a recurrence of at most half as many factors as there are `terms`,
    /// and in which a term is at most `growth` times the one before.
    pub fn find(job: &Job, terms: Vec<BigUint>, growth: f64) -> Result<Self> {
        let modulo = |prime: Prime| {
            let residues: Vec<_> = terms.iter().map(|term| prime.residue_of(term)).collect();
            shortest_recurrence(job, prime, &residues)
        };
        let order = modulo(Prime::all().next().expect("a prime"))?.len();
        let mut lifted = LiftedFactors::new(order);
        // No root of the characteristic polynomial exceeds `growth`. One more bit holds the sign.
        for prime in Prime::all().take(primes_for_bits(order as f64 * (1.0 + growth).log2() + 1.0)) {
            if lifted.add(job, prime, &modulo(prime)?)? {
                break;
            }
        }
        let sequence = Self { factors: lifted.factors, first_terms: terms.into_iter().map(Into::into).collect() };
        sequence.confirm(job)?;
        Ok(sequence)
    }

    /// Checks the recurrence against the first terms. That proves it for all: the errors of a wrong recurrence
    /// themselves follow the right one, so they cannot begin with that many zeroes.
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

    /// About how much work it takes to find a term of `bits` bits from those before it. A factor has a limb for each 64
    /// of the order, or fewer.
    pub fn step_work(order: f64, bits: f64) -> f64 {
        LIMB_WORK * order * (order / f64::from(u64::BITS)).ceil() * bits / f64::from(u64::BITS)
    }

    /// About how much work it takes to jump to a term of `bits` bits.
    pub fn work(order: f64, bits: f64) -> f64 {
        // The earlier squarings together take about half as long as the last.
        1.5 * order * order / 2.0 * product_work(bits / 4.0)
    }

    /// The terms at `indexes`, counted from 0.
    pub fn terms(&self, job: &Job, indexes: Range<usize>) -> Result<Vec<BigInt>> {
        if indexes.len() == 1 {
            return Ok(vec![self.term(job, indexes.start)?]);
        }
        let (order, power, mut terms) = (self.factors.len(), self.power_of_x(job, indexes.start)?, Vec::new());
        for known in 0..indexes.len() {
            terms.push(match known.checked_sub(order) {
                None => dot(&power, &self.first_terms[known..]),
                Some(oldest) => dot(&self.factors, &terms[oldest..]),
            });
            job.advance(Self::step_work(order as f64, terms[known].bits() as f64) as u64)?;
        }
        Ok(terms)
    }

    fn term(&self, job: &Job, index: usize) -> Result<BigInt> {
        // The last squaring would cost the most, and one term needs only a combination of its coefficients.
        let half = self.power_of_x(job, index / 2)?;
        let part = |shift: usize| Ok(&half[shift] * dot(&half, &self.first_terms[index % 2 + shift..]));
        Ok(job.map_tasks(threads_to_square(job, &half), 0..half.len(), part)?.into_iter().sum())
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
    job.map_tasks(threads_to_square(job, polynomial), 0..2 * highest + 1, coefficient)
}

fn product_work(bits: f64) -> f64 {
    PRODUCT_WORK * (bits / f64::from(u64::BITS)).powf(1.5)
}

fn threads_to_square(job: &Job, polynomial: &[BigInt]) -> usize {
    let bits = polynomial[0].bits();
    let work = polynomial.len().pow(2) as f64 * product_work(bits as f64);
    threads_within_budget(job, work as u64, NUMBERS_PER_THREAD * bits / u64::from(u8::BITS))
}
