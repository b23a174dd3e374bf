//! One 64-bit word for each of one or more positions, so that a rule is written once for both.

use fearless_simd::prelude::*;

/// A `u64`, or a SIMD vector of them. A *test* has all ones in the lanes where it holds, and zero elsewhere.
pub(crate) trait Lanes: Copy {
    const IS_SCALAR: bool;

    /// `value` in every lane. `self` only proves that the CPU has the instructions.
    fn splat(self, value: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// The sum, which wraps round.
    fn plus(self, other: Self) -> Self;
    /// Shifts left.
    fn up(self, bits: u32) -> Self;
    /// Shifts right.
    fn down(self, bits: u32) -> Self;
    /// Shifts each lane up by its own distance, which is below 64.
    fn up_each(self, bits: Self) -> Self;
    /// The number of bits that are set.
    fn ones(self) -> Self;
    /// Tests for equality.
    fn equals(self, other: Self) -> Self;
    /// Tests whether `self` is the greater, of two numbers below 2^63.
    fn exceeds(self, other: Self) -> Self;
    /// Whether any lane is not zero.
    fn any(self) -> bool;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(self.splat(0))
    }

    #[inline(always)]
    fn is_not_zero(self) -> Self {
        self.is_zero().xor(self.splat(!0))
    }

    /// `yes` where the test `self` holds, and `no` elsewhere.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        yes.and(self).or(no.without(self))
    }
}

/// Implements methods that are one expression each.
macro_rules! inline_methods {
    ($($name:ident($($argument:tt)*) -> $output:ty = $body:expr;)*) => {
        $(
            #[inline(always)]
            fn $name($($argument)*) -> $output {
                $body
            }
        )*
    };
}

impl Lanes for u64 {
    const IS_SCALAR: bool = true;

    inline_methods! {
        splat(self, value: u64) -> Self = value;
        and(self, other: Self) -> Self = self & other;
        or(self, other: Self) -> Self = self | other;
        xor(self, other: Self) -> Self = self ^ other;
        without(self, other: Self) -> Self = self & !other;
        plus(self, other: Self) -> Self = self.wrapping_add(other);
        up(self, bits: u32) -> Self = self << bits;
        down(self, bits: u32) -> Self = self >> bits;
        up_each(self, bits: Self) -> Self = self << bits;
        ones(self) -> Self = self.count_ones().into();
        equals(self, other: Self) -> Self = u64::from(self == other).wrapping_neg();
        exceeds(self, other: Self) -> Self = u64::from(self > other).wrapping_neg();
        any(self) -> bool = self != 0;
    }
}

/// The CPU's widest vector of 64-bit lanes.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(pub S::u64s);

impl<S: Simd> Lanes for Vector<S> {
    const IS_SCALAR: bool = false;

    inline_methods! {
        splat(self, value: u64) -> Self = Self::new(self.0.token(), value);
        and(self, other: Self) -> Self = Self(self.0 & other.0);
        or(self, other: Self) -> Self = Self(self.0 | other.0);
        xor(self, other: Self) -> Self = Self(self.0 ^ other.0);
        without(self, other: Self) -> Self = Self(self.0 & !other.0);
        plus(self, other: Self) -> Self = Self(self.0 + other.0);
        up(self, bits: u32) -> Self = Self(self.0 << bits);
        down(self, bits: u32) -> Self = Self(self.0 >> bits);
        up_each(self, bits: Self) -> Self = Self(self.0 << bits.0);
        ones(self) -> Self = Self(self.0.count_ones());
        equals(self, other: Self) -> Self = self.test(self.0.simd_eq(other.0));
        exceeds(self, other: Self) -> Self = self.test(self.0.cast_signed().simd_gt(other.0.cast_signed()));
        any(self) -> bool = self.occupied().any_true();
    }
}

impl<S: Simd> Vector<S> {
    pub(crate) const LANES: usize = S::u64s::LEN;

    #[inline(always)]
    pub(crate) fn new(simd: S, value: u64) -> Self {
        Self(S::u64s::splat(simd, value))
    }

    /// The lanes that are not zero.
    #[inline(always)]
    pub(crate) fn occupied(self) -> S::mask64s {
        self.0.simd_ne(self.splat(0).0)
    }

    /// The product of two numbers below 2^32.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        // The masks let the compiler choose the 32-bit multiplication, which every CPU has.
        let low_half = self.splat(u32::MAX.into());
        Self(self.and(low_half).0 * other.and(low_half).0)
    }

    /// The CPU's `mask` as a test.
    #[inline(always)]
    fn test(self, mask: S::mask64s) -> Self {
        Self(mask.select(self.splat(!0).0, self.splat(0).0))
    }
}
