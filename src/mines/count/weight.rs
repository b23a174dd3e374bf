//! The number types that counts are taken in, and the two polynomial kernels over them.
//!
//! Counting only adds and multiplies numbers that are not negative. Nothing cancels, so a float
//! result is accurate to rounding, and it is zero only if the true count is zero.

use num_bigint::BigUint;
use num_traits::Zero;
use smallvec::SmallVec;

/// A number of ways.
pub(crate) trait Weight: Clone + Default {
    /// The time of one `add_product`, relative to a double's.
    const COST: usize;
    fn from_small(ways: u8) -> Self;
    fn add_product(&mut self, a: &Self, b: &Self);
}

impl Weight for f64 {
    const COST: usize = 1;
    #[inline]
    fn from_small(ways: u8) -> Self {
        ways.into()
    }
    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
}

impl Weight for u128 {
    const COST: usize = 2;
    fn from_small(ways: u8) -> Self {
        ways.into()
    }
    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
}

impl Weight for BigUint {
    const COST: usize = 1000;
    fn from_small(ways: u8) -> Self {
        ways.into()
    }
    fn add_product(&mut self, a: &Self, b: &Self) {
        if !a.is_zero() && !b.is_zero() {
            *self += a * b;
        }
    }
}

/// An integer of a few words that takes products in place, where `BigUint` allocates each one.
#[derive(Clone, Default)]
pub(crate) struct Natural(SmallVec<[u64; 2]>);

impl Weight for Natural {
    const COST: usize = 16;
    fn from_small(ways: u8) -> Self {
        Self((ways > 0).then_some(ways.into()).into_iter().collect())
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        let (a, b) = (&a.0[..], &b.0[..]);
        let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        if short.is_empty() {
            return;
        }
        let least_len = short.len() + long.len() - 1;
        if self.0.len() < least_len {
            self.0.resize(least_len, 0);
        }
        for (shift, &factor) in short.iter().enumerate() {
            let (overlap, above) = self.0[shift..].split_at_mut(long.len());
            let mut carry = 0;
            for (word, &other) in overlap.iter_mut().zip(long) {
                (*word, carry) = factor.carrying_mul_add(other, *word, carry);
            }
            for word in above {
                let overflowed;
                (*word, overflowed) = word.overflowing_add(carry);
                carry = overflowed.into();
            }
            if carry != 0 {
                self.0.push(carry);
            }
        }
    }
}

impl From<&Natural> for BigUint {
    fn from(natural: &Natural) -> Self {
        let halves = natural.0.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        BigUint::new(halves.collect())
    }
}

impl From<&BigUint> for Natural {
    fn from(big: &BigUint) -> Self {
        Self(big.iter_u64_digits().collect())
    }
}

/// Adds the product of the polynomials `a` and `b` to `sum`.
#[inline(always)]
pub(crate) fn convolve<W: Weight>(sum: &mut [W], a: &[W], b: &[W]) {
    if let ([a], [b]) = (a, b) {
        return sum[0].add_product(a, b);
    }
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    for (shift, factor) in short.iter().enumerate() {
        for (term, other) in sum[shift..].iter_mut().zip(long) {
            term.add_product(factor, other);
        }
    }
}

/// The transpose of [`convolve`]: adds `outer[i + j] * sibling[j]` to `sum[i]`, for all `i` and `j`.
#[inline(always)]
pub(crate) fn correlate<W: Weight>(sum: &mut [W], outer: &[W], sibling: &[W]) {
    for (shift, factor) in sibling.iter().enumerate() {
        for (term, other) in sum.iter_mut().zip(&outer[shift..]) {
            term.add_product(factor, other);
        }
    }
}
