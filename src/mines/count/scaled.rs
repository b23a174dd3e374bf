//! A double with an exponent of its own, for counts far beyond 10^308.

use std::ops::{Div, Mul};

use super::weight::Weight;

/// The bits in one unit of [`Scaled::scale`].
const UNIT_BITS: i32 = 512;
const UNIT: f64 = power_of_two(UNIT_BITS);
const LARGEST: f64 = power_of_two(UNIT_BITS / 2);
const SMALLEST: f64 = power_of_two(-UNIT_BITS / 2);

pub(crate) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// `mantissa * 2^(512 * scale)`. The coarse unit lets most sums skip the aligning of exponents.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scaled {
    /// Zero, or between [`SMALLEST`] and [`LARGEST`].
    mantissa: f64,
    scale: i32,
}

impl Scaled {
    pub const ONE: Self = Self { mantissa: 1.0, scale: 0 };

    /// From a finite number that is not negative.
    #[inline]
    pub fn new(value: f64) -> Self {
        Self::normal(value, 0)
    }

    #[inline]
    fn normal(mut mantissa: f64, mut scale: i32) -> Self {
        while mantissa > LARGEST {
            (mantissa, scale) = (mantissa / UNIT, scale + 1);
        }
        while mantissa < SMALLEST && mantissa != 0.0 {
            (mantissa, scale) = (mantissa * UNIT, scale - 1);
        }
        Self { mantissa, scale }
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// The nearest double, except that only zero gives zero.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.scale {
            0 => self.mantissa,
            _ if self.is_zero() => 0.0,
            1.. => (0..self.scale.min(3)).fold(self.mantissa, |value, _| value * UNIT),
            _ => (self.scale.max(-3)..0).fold(self.mantissa, |value, _| value / UNIT).max(f64::MIN_POSITIVE),
        }
    }

    pub fn log2(self) -> f64 {
        self.mantissa.log2() + f64::from(self.scale) * f64::from(UNIT_BITS)
    }

    #[inline]
    pub fn plus(mut self, other: Self) -> Self {
        self.add_product(&other, &Self::ONE);
        self
    }
}

impl Mul for Scaled {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::normal(self.mantissa * other.mantissa, self.scale + other.scale)
    }
}

impl Div for Scaled {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        debug_assert!(!other.is_zero());
        Self::normal(self.mantissa / other.mantissa, self.scale - other.scale)
    }
}

impl Weight for Scaled {
    const COST: usize = 4;
    fn from_small(ways: u8) -> Self {
        Self::new(ways.into())
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        let term = *a * *b;
        if term.is_zero() {
            return;
        }
        *self = match term.scale - self.scale {
            _ if self.is_zero() => term,
            0 => Self::normal(self.mantissa + term.mantissa, self.scale),
            1 => Self::normal(self.mantissa / UNIT + term.mantissa, term.scale),
            -1 => Self::normal(self.mantissa + term.mantissa / UNIT, self.scale),
            2.. => term,
            _ => *self,
        };
    }
}

/// Binomial coefficients, from a table of factorials that grows on demand.
#[derive(Default)]
pub(crate) struct Binomials(Vec<Scaled>);

impl Binomials {
    pub fn extend_to(&mut self, n: usize) {
        let mut last = self.0.last().copied().unwrap_or(Scaled::ONE);
        self.0.extend((self.0.len()..=n).map(|factor| {
            last = Scaled::normal(last.mantissa * factor.max(1) as f64, last.scale);
            last
        }));
    }

    /// Ways to choose `k` of `n`; zero if `k` is out of range.
    #[inline]
    pub fn get(&self, n: usize, k: isize) -> Scaled {
        match usize::try_from(k) {
            Ok(k) if k <= n => self.0[n] / (self.0[k] * self.0[n - k]),
            _ => Scaled::default(),
        }
    }
}
