//! A set of squares in `N` 64-bit limbs.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub};

use super::Lanes;

/// A square's place in a bitboard.
pub(crate) type Bit = u16;

/// A set of squares, lowest limb first. `a - b` is the squares of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Bitboard<const N: usize, L = u64>(pub [L; N]);

/// Implements each operator by applying a method of [`Lanes`] to every limb.
macro_rules! limb_by_limb {
    ($($operator:ident::$method:ident => $lanes:ident),*) => {$(
        impl<const N: usize, L: Lanes> $operator for Bitboard<N, L> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for limb in 0..N {
                    self.0[limb] = self.0[limb].$lanes(other.0[limb]);
                }
                self
            }
        }
    )*};
}

limb_by_limb!(BitAnd::bitand => and, BitOr::bitor => or, BitXor::bitxor => xor, Sub::sub => without);

impl<const N: usize, L: Lanes> BitOrAssign for Bitboard<N, L> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize, L: Lanes> BitXorAssign for Bitboard<N, L> {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

// These methods use plain loops, because a closure that is not inlined would lose the caller's CPU features.
impl<const N: usize, L: Lanes> Bitboard<N, L> {
    /// The empty set, in the lanes of `self`.
    #[inline(always)]
    pub(crate) fn cleared(self) -> Self {
        Self([self.0[0].splat(0); N])
    }

    /// `squares` in every lane of `self`.
    #[inline(always)]
    pub(crate) fn splat(mut self, squares: &Bitboard<N>) -> Self {
        for limb in 0..N {
            self.0[limb] = self.0[limb].splat(squares.0[limb]);
        }
        self
    }

    /// The part of each lane's set that lies in `squares`.
    #[inline(always)]
    pub(crate) fn within(self, squares: &Bitboard<N>) -> Self {
        self & self.splat(squares)
    }

    /// The set in the lanes where `test` holds, and nothing in the others.
    #[inline(always)]
    pub(crate) fn only_if(self, test: L) -> Self {
        self & Self([test; N])
    }

    /// Moves every square by 1 to 63 bits.
    #[inline(always)]
    pub(crate) fn shifted(self, bits: u32, down: bool) -> Self {
        let mut result = self;
        for limb in 0..N {
            let word = self.0[limb];
            result.0[limb] = match down {
                false if limb > 0 => word.up(bits).or(self.0[limb - 1].down(64 - bits)),
                false => word.up(bits),
                true if limb + 1 < N => word.down(bits).or(self.0[limb + 1].up(64 - bits)),
                true => word.down(bits),
            };
        }
        result
    }

    /// The limbs joined by or: a word that is zero in just the lanes whose set is empty.
    #[inline(always)]
    pub(crate) fn folded(self) -> L {
        let mut word = self.0[0];
        for limb in 1..N {
            word = word.or(self.0[limb]);
        }
        word
    }

    /// Whether any lane holds a square.
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.folded().any()
    }

    #[inline(always)]
    pub(crate) fn count(self) -> L {
        let mut count = self.0[0].ones();
        for limb in 1..N {
            count = count.plus(self.0[limb].ones());
        }
        count
    }

    /// The set less one, as a number: the bits below the lowest square are set, and that square is cleared.
    #[inline(always)]
    fn decremented(mut self) -> Self {
        let mut borrow = self.0[0].splat(!0);
        for limb in 0..N {
            let word = self.0[limb];
            self.0[limb] = word.plus(borrow);
            borrow = borrow.and(word.is_zero());
        }
        self
    }

    /// The lowest square alone, or nothing.
    #[inline(always)]
    pub(crate) fn lowest(self) -> Self {
        self - self.decremented()
    }

    /// The bit of a set of one square.
    #[inline(always)]
    pub(crate) fn bit_of_single(self) -> L {
        self.decremented().count()
    }

    /// The set of the one square at `bit`.
    #[inline(always)]
    pub(crate) fn single_at(bit: L) -> Self {
        let mut result = Self([bit.splat(1).up_each(bit.and(bit.splat(63))); N]);
        if N > 1 {
            for limb in 0..N {
                result.0[limb] = result.0[limb].and(bit.down(6).equals(bit.splat(limb as u64)));
            }
        }
        result
    }
}

impl<const N: usize> Bitboard<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);
    /// Every bit, also those that are no square.
    pub(crate) const FULL: Self = Self([!0; N]);

    #[inline(always)]
    pub(crate) fn single(bit: Bit) -> Self {
        Self::single_at(bit.into())
    }

    /// The set if `test` holds, and else nothing, without a branch.
    #[inline(always)]
    pub(crate) fn when(self, test: bool) -> Self {
        self.only_if(u64::from(test).wrapping_neg())
    }

    #[inline(always)]
    pub(crate) fn has(&self, bit: Bit) -> bool {
        self.0[usize::from(bit / 64) % N] >> (bit % 64) & 1 != 0
    }

    /// The lowest bit of a set that is not empty.
    #[inline(always)]
    pub(crate) fn first(self) -> Bit {
        let limb = (0..N - 1).find(|&limb| self.0[limb] != 0).unwrap_or(N - 1);
        (limb as u32 * 64 + self.0[limb].trailing_zeros()) as Bit
    }

    /// The highest bit of a set that is not empty.
    #[inline(always)]
    pub(crate) fn last(self) -> Bit {
        let limb = (1..N).rfind(|&limb| self.0[limb] != 0).unwrap_or(0);
        (limb as u32 * 64 + (self.0[limb] | 1).ilog2()) as Bit
    }

    /// Whether the first square of `self` that a piece going up or `down` meets is in `wanted`.
    #[inline(always)]
    pub(crate) fn starts_in(self, wanted: Self, down: bool) -> bool {
        if !down {
            return (self.lowest() & wanted).any();
        }
        // Of two disjoint sets, the greater number holds the highest bit.
        let (inside, outside) = (self & wanted, self - wanted);
        (0..N).fold(false, |greater, limb| (inside.0[limb] > outside.0[limb]) | (greater & (outside.0[limb] == 0)))
    }

    /// The bits, lowest first.
    #[inline(always)]
    pub(crate) fn bits(mut self) -> impl Iterator<Item = Bit> {
        std::iter::from_fn(move || {
            let bit = self.any().then(|| self.first())?;
            self = self & self.decremented();
            Some(bit)
        })
    }

    /// The same set in `M` limbs, which must be enough for it.
    #[inline(always)]
    pub(crate) fn resized<const M: usize>(&self) -> Bitboard<M> {
        Bitboard(std::array::from_fn(|limb| self.0.get(limb).copied().unwrap_or(0)))
    }
}

impl<const N: usize> FromIterator<Bit> for Bitboard<N> {
    fn from_iter<I: IntoIterator<Item = Bit>>(bits: I) -> Self {
        bits.into_iter().fold(Self::EMPTY, |set, bit| set | Self::single(bit))
    }
}
