//! One modulus of the residue number system, ready for Montgomery multiplication (Montgomery, 1985).

use crate::go::modular::Prime;

/// A prime under which a count is made, and two weights. A point that the question weighs is multiplied by one of them
/// as it enters the border and again as it leaves, so it counts as the square.
#[derive(Clone, Copy)]
pub struct Modulus {
    pub prime: Prime,
    /// The prime's inverse modulo 2^32.
    pub inverse: u32,
    /// In Montgomery form.
    pub weights: [u32; 2],
}

impl Modulus {
    /// A modulus under which every position counts once.
    pub fn new(prime: Prime) -> Self {
        Self::weighted(prime, [1; 2])
    }

    pub fn weighted(prime: Prime, weights: [u32; 2]) -> Self {
        Self { prime, inverse: prime.montgomery_inverse(), weights: weights.map(|weight| prime.to_montgomery(weight)) }
    }
}
