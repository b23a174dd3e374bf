//! The modulus and the weight under which a plane of values is swept.

use crate::go::modular::Prime;

/// One of the independent sweeps that run side by side.
#[derive(Clone, Copy)]
pub struct Channel {
    pub prime: Prime,
    /// The prime's inverse modulo 2^32.
    pub inverse: u32,
    /// The weight of an empty point, lifted.
    pub weight: u32,
}

impl Channel {
    /// A channel that counts every position once.
    pub fn plain(prime: Prime) -> Self {
        Self::weighted(prime, 1)
    }

    pub fn weighted(prime: Prime, weight: u32) -> Self {
        Self { prime, inverse: prime.word_inverse(), weight: prime.lift(weight) }
    }
}
