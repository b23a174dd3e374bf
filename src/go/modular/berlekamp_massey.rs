//! The shortest linear recurrence of a sequence, by the Berlekamp-Massey algorithm (Massey, 1969) modulo primes.
//!
//! For each prime, time is the terms times the order. The Chinese remainder theorem then lifts the factors to integers.

use num_bigint::{BigInt, Sign};

use super::prime::Prime;
use crate::Result;
use crate::runtime::Job;

const TERMS_PER_CHECK: usize = 64;

/// The factors, oldest first, of the shortest recurrence that `terms` follow modulo `prime`.
pub fn shortest_recurrence(job: &Job, prime: Prime, terms: &[u32]) -> Result<Vec<u32>> {
    // The dot product of a connection polynomial with consecutive terms, newest first, should be 0. What it is
    // instead is the discrepancy. `earlier` is the polynomial from before the order last rose.
    let (mut connection, mut earlier) = (vec![1], vec![1]);
    let (mut earlier_discrepancy, mut shift) = (1, 0);
    let newest_first: Vec<_> = terms.iter().rev().copied().collect();
    for known in 0..terms.len() {
        if known % TERMS_PER_CHECK == 0 {
            job.check()?;
        }
        shift += 1;
        let discrepancy = prime.dot(&connection, &newest_first[terms.len() - 1 - known..]);
        if discrepancy == 0 {
            continue;
        }
        let scale = prime.mul(discrepancy, prime.invert(earlier_discrepancy));
        let replaced = (shift + earlier.len() > connection.len()).then(|| connection.clone());
        connection.resize(connection.len().max(shift + earlier.len()), 0);
        prime.subtract_multiple(&mut connection[shift..], scale, &earlier);
        if let Some(replaced) = replaced {
            (earlier, earlier_discrepancy, shift) = (replaced, discrepancy, 0);
        }
    }
    Ok(connection[1..].iter().rev().map(|factor| prime.sub(0, *factor)).collect())
}

/// Integers that are known modulo more and more primes. Each is the one nearest to zero that has its residues.
pub struct LiftedFactors {
    pub factors: Vec<BigInt>,
    modulus: BigInt,
}

impl LiftedFactors {
    pub fn new(order: usize) -> Self {
        Self { factors: vec![BigInt::ZERO; order], modulus: 1.into() }
    }

    /// Takes in the `residues` for another `prime`, and returns whether the factors had them already.
    pub fn add(&mut self, job: &Job, prime: Prime, residues: &[u32]) -> Result<bool> {
        let (scale, mut agrees) = (prime.invert(prime.residue_of(self.modulus.magnitude())), true);
        for (factor, &residue) in self.factors.iter_mut().zip(residues) {
            let magnitude = prime.residue_of(factor.magnitude());
            let error = if factor.sign() == Sign::Minus {
                prime.add(residue, magnitude)
            } else {
                prime.sub(residue, magnitude)
            };
            let steps = i64::from(prime.mul(error, scale));
            *factor += &self.modulus * if 2 * steps > prime.0.into() { steps - i64::from(prime.0) } else { steps };
            agrees &= error == 0;
            job.check_cancel()?;
        }
        self.modulus *= prime.0;
        Ok(agrees)
    }
}
