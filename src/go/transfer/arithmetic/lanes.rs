//! Modular arithmetic on SIMD vectors in which every lane has its own prime, with Montgomery's product (1985).
//!
//! A kernel works on *packs* of one to four such vectors, and is compiled once for each width of pack.

use fearless_simd::{Level, prelude::*, u32x4, u32x8, u32x16, u64x2, u64x4, u64x8};

use crate::runtime::dispatch_wide;

/// The lanes of the widest vector, which is also a cache line.
pub const VECTOR_LANES: usize = 16;
/// The numbers of lanes that a pack can have, which are its *widths*. Those with a factor 3 suit three planes.
const PACK_WIDTHS: [usize; 7] = [NARROWEST_PACK, 8, 16, 24, 32, 48, WIDEST_PACK];
pub const NARROWEST_PACK: usize = 4;
pub const WIDEST_PACK: usize = 64;

/// The width of the narrowest pack that has room for `lanes`.
pub fn pack_width(lanes: usize) -> usize {
    PACK_WIDTHS.into_iter().find(|width| *width >= lanes).expect("no more lanes than the widest pack has")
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

/// Work on packs of `N` vectors. `run` must be `#[inline(always)]`, or it is compiled without the SIMD instructions.
pub trait PackKernel {
    fn run<S: Simd, V: Vector<S>, const N: usize>(self, simd: S);
}

/// Runs `kernel` on packs of `width` lanes.
pub fn run_kernel(level: Level, width: usize, kernel: impl PackKernel) {
    #[inline(never)]
    fn run<S: Simd, V: Vector<S>, const N: usize>(simd: S, kernel: impl PackKernel) {
        simd.vectorize(
            #[inline(always)]
            || kernel.run::<S, V, N>(simd),
        );
    }
    dispatch_wide!(level, simd => match width {
        4 => run::<_, u32x4<_>, 1>(simd, kernel),
        8 => run::<_, u32x8<_>, 1>(simd, kernel),
        16 => run::<_, u32x16<_>, 1>(simd, kernel),
        24 => run::<_, u32x8<_>, 3>(simd, kernel),
        32 => run::<_, u32x16<_>, 2>(simd, kernel),
        48 => run::<_, u32x16<_>, 3>(simd, kernel),
        WIDEST_PACK => run::<_, u32x16<_>, 4>(simd, kernel),
        _ => unreachable!("no pack has {width} lanes"),
    });
}

/// Evaluates `$body` with the lanes of a bundle as the constant `$name`, so that copying its lanes takes one
/// instruction.
macro_rules! with_lanes {
    ($lanes:expr, $name:ident => $body:expr) => {
        with_lanes!($lanes, $name => $body, 1 2 4 8 16 32 64)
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
pub(in crate::go::transfer) use with_lanes;

const LOW_HALF: u64 = u32::MAX as u64;

/// The even and the odd lanes, each widened to 64 bits.
#[inline(always)]
pub(super) fn widen<S: Simd, V: Vector<S>>(vector: V) -> [V::Wide; 2] {
    let pairs: V::Wide = vector.bitcast();
    [pairs & LOW_HALF, pairs >> 32]
}

/// The vector whose even and odd lanes are the high halves of `even` and `odd`.
#[inline(always)]
pub(super) fn high_halves<S: Simd, V: Vector<S>>(even: V::Wide, odd: V::Wide) -> V {
    (even >> 32 | odd & !LOW_HALF).bitcast()
}

/// The primes of a vector's lanes.
#[derive(Clone, Copy)]
pub(super) struct Primes<V> {
    pub primes: V,
    /// Each prime's inverse modulo 2^32.
    pub inverses: V,
}

impl<V> Primes<V> {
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

    /// Adds `a * b` to the `sums` of the even and the odd lanes, and keeps those below the primes times 2^32.
    #[inline(always)]
    pub fn add_product<S: Simd>(self, sums: [V::Wide; 2], a: V, b: V) -> [V::Wide; 2]
    where
        V: Vector<S>,
    {
        let (a, b, primes) = (widen(a), widen(b), widen(self.primes));
        let (even, odd): (V, V) = ((sums[0] + a[0] * b[0]).bitcast(), (sums[1] + a[1] * b[1]).bitcast());
        let (even_limit, odd_limit): (V, V) = ((primes[0] << 32).bitcast(), (primes[1] << 32).bitcast());
        [even.min(even - even_limit).bitcast(), odd.min(odd - odd_limit).bitcast()]
    }

    /// Montgomery's reduction of sums of up to four products, for the even and the odd lanes: divides them by 2^32.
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

/// Transposes `N` vectors of `N` lanes.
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
