//! Recovering an integer from its residues, by the Chinese remainder theorem. Time is quadratic in the primes.

use num_bigint::BigUint;

use super::prime::Prime;
use crate::Result;
use crate::runtime::Job;

/// The primes of a residue number system, with the constants that combine residues.
///
/// Let M be the product of all primes, and the *cofactor* M_i the product of all but p_i. A number x below M has the
/// *digits* d_i = x / M_i mod p_i, and x is the sum of the d_i M_i less a small multiple of M.
#[derive(Default)]
pub struct Basis {
    pub primes: Vec<Prime>,
    /// Each M_i modulo p_i.
    cofactors: Vec<u32>,
    /// For each prime, the factor that turns a residue into a digit.
    pub digit_factors: Vec<u32>,
}

impl Basis {
    pub fn new(job: &Job, primes: &[Prime]) -> Result<Self> {
        let mut basis = Self::default();
        basis.grow_to(job, primes)?;
        Ok(basis)
    }

    /// Becomes the basis of `primes`, which must begin as its own primes do. Each new prime takes linear time.
    pub fn grow_to(&mut self, job: &Job, primes: &[Prime]) -> Result<()> {
        if primes.len() == self.primes.len() {
            return Ok(());
        }
        if primes.len() < self.primes.len() {
            *self = Self::default();
        }
        for &new in &primes[self.primes.len()..] {
            for (cofactor, prime) in self.cofactors.iter_mut().zip(&self.primes) {
                *cofactor = prime.mul(*cofactor, new.0);
            }
            self.cofactors.push(self.primes.iter().fold(1, |product, prime| new.mul(product, prime.0)));
            self.primes.push(new);
            job.check()?;
        }
        self.digit_factors =
            primes.iter().zip(&self.cofactors).map(|(prime, cofactor)| prime.invert(*cofactor)).collect();
        Ok(())
    }

    /// The least number that has these `residues`.
    pub fn combine(&self, job: &Job, residues: impl IntoIterator<Item = u32>) -> Result<BigUint> {
        let (mut sum, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        for ((prime, factor), residue) in self.primes.iter().zip(&self.digit_factors).zip(residues) {
            sum = sum * prime.0 + &product * prime.mul(residue, *factor);
            product *= prime.0;
            job.check()?;
        }
        Ok(sum % product)
    }
}
