//! Modular arithmetic on rows of SIMD lanes. Every lane has its own prime.

use fearless_simd::{Level, prelude::*, u32x4, u32x8, u32x16, u64x2, u64x4, u64x8};

use crate::runtime::dispatch_wide;

/// The numbers of lanes that a row can have.
pub const ROW_WIDTHS: [usize; 5] = [4, 8, 16, 32, WIDEST_ROW];
pub const WIDEST_ROW: usize = 64;

/// The narrowest row that has `lanes` lanes.
pub fn row_width(lanes: usize) -> usize {
    lanes.next_power_of_two().max(ROW_WIDTHS[0])
}

/// A vector of 32-bit lanes, which can be seen as half as many of 64 bits.
pub trait Vector<S: Simd>: SimdInt<S, Element = u32> {
    type Wide: SimdInt<S, Element = u64, ByteVector = Self::ByteVector>;
}

impl<S: Simd> Vector<S> for u32x4<S> {
    type Wide = u64x2<S>;
}

impl<S: Simd> Vector<S> for u32x8<S> {
    type Wide = u64x4<S>;
}

impl<S: Simd> Vector<S> for u32x16<S> {
    type Wide = u64x8<S>;
}

/// Work on rows of `N` vectors. `run` must be `#[inline(always)]` to get the level's instructions.
pub trait RowKernel {
    fn run<S: Simd, V: Vector<S>, const N: usize>(self, simd: S);
}

/// Runs `kernel` on rows of `width` lanes, one of [`ROW_WIDTHS`].
pub fn run_on_rows(level: Level, width: usize, kernel: impl RowKernel) {
    #[inline(never)]
    fn run<S: Simd, V: Vector<S>, const N: usize>(simd: S, kernel: impl RowKernel) {
        simd.vectorize(
            #[inline(always)]
            || kernel.run::<S, V, N>(simd),
        );
    }
    dispatch_wide!(level, simd => match width {
        4 => run::<_, u32x4<_>, 1>(simd, kernel),
        8 => run::<_, u32x8<_>, 1>(simd, kernel),
        16 => run::<_, u32x16<_>, 1>(simd, kernel),
        32 => run::<_, u32x16<_>, 2>(simd, kernel),
        _ => run::<_, u32x16<_>, 4>(simd, kernel),
    });
}

/// Runs an expression with the lanes of a bundle as a constant, so that copying them takes one instruction.
macro_rules! with_lanes {
    ($lanes:expr, $name:ident => $body:expr) => {
        with_lanes!($lanes, $name => $body, 1 2 4 8 16)
    };
    ($lanes:expr, $name:ident => $body:expr, $($width:literal)+) => {
        match $lanes {
            $($width => {
                const $name: usize = $width;
                $body
            })+
            _ => unreachable!("a bundle's size is a small power of two"),
        }
    };
}
pub(in crate::go::sweep) use with_lanes;

const LOW_HALF: u64 = u32::MAX as u64;

/// The even and the odd lanes, each widened to 64 bits.
#[inline(always)]
pub(super) fn widen<S: Simd, V: Vector<S>>(vector: V) -> [V::Wide; 2] {
    let pairs: V::Wide = vector.bitcast();
    [pairs & LOW_HALF, pairs >> 32]
}

/// The high halves of the even and the odd lanes.
#[inline(always)]
pub(super) fn high_halves<S: Simd, V: Vector<S>>(even: V::Wide, odd: V::Wide) -> V {
    (even >> 32 | odd & !LOW_HALF).bitcast()
}

/// The primes of a vector's lanes.
#[derive(Clone, Copy)]
pub(super) struct Moduli<V> {
    pub primes: V,
    /// Each prime's inverse modulo 2^32.
    pub inverses: V,
}

impl<V> Moduli<V> {
    #[inline(always)]
    pub fn add<S: Simd>(self, a: V, b: V) -> V
    where
        V: Vector<S>,
    {
        (a + b).min(a + b - self.primes)
    }

    #[inline(always)]
    pub fn sub<S: Simd>(self, a: V, b: V) -> V
    where
        V: Vector<S>,
    {
        (a - b).min(a - b + self.primes)
    }

    /// Montgomery's product: `a * b / 2^32`. Only `b` needs to be reduced.
    #[inline(always)]
    pub fn mul<S: Simd>(self, a: V, b: V) -> V
    where
        V: Vector<S>,
    {
        let (a, b) = (widen(a), widen(b));
        let (even, odd) = (a[0] * b[0], a[1] * b[1]);
        let (even_multiple, odd_multiple) = self.multiples(even, odd);
        let signed: V = high_halves(even - even_multiple, odd - odd_multiple);
        signed.min(signed + self.primes)
    }

    /// Divides sums of up to four products, in the even and the odd lanes, by 2^32.
    #[inline(always)]
    pub fn reduce<S: Simd>(self, even: V::Wide, odd: V::Wide) -> V
    where
        V: Vector<S>,
    {
        let (high, (even_multiple, odd_multiple)): (V, _) = (high_halves(even, odd), self.multiples(even, odd));
        self.sub(high.min(high - self.primes), high_halves(even_multiple, odd_multiple))
    }

    /// The multiples of the primes that have the same low halves as `even` and `odd`.
    #[inline(always)]
    fn multiples<S: Simd>(self, even: V::Wide, odd: V::Wide) -> (V::Wide, V::Wide)
    where
        V: Vector<S>,
    {
        let (primes, inverses) = (widen(self.primes), widen(self.inverses));
        let (even, odd) = ((even & LOW_HALF) * inverses[0], (odd & LOW_HALF) * inverses[1]);
        ((even & LOW_HALF) * primes[0], (odd & LOW_HALF) * primes[1])
    }
}

/// Transposes a square of vectors.
#[inline(always)]
pub fn transpose<S: Simd, V: Vector<S>, const N: usize>(mut square: [V; N]) -> [V; N] {
    for _ in 0..N.ilog2() {
        let old = square;
        for index in 0..N / 2 {
            (square[2 * index], square[2 * index + 1]) = old[index].interleave(old[index + N / 2]);
        }
    }
    square
}
