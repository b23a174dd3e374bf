//! The values of a row of positions, bit-sliced: each *plane* is a bitboard with one bit of every position's value.
//!
//! A value is a win, a loss or neither, without draw rules, and a *magnitude* that the winner wants low and the loser
//! high. The magnitude's high bits are its *tier*: 0 if the draw rules leave the win, 1 if the limit on idle plies
//! takes it away, and 2 if a small ending's limit does. Its low bits, if it has any, are plies.
//!
//! To compare the positions that moves lead to, values are turned into *keys*: unsigned numbers of which the least is
//! the best for the side that has moved.

use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::endgame::{Value, Wdl};

/// The positions in which the mover has no capture.
pub(crate) const QUIET: usize = 0;
pub(crate) const WIN: usize = 1;
pub(crate) const LOSS: usize = 2;
/// The first plane of the magnitude, which holds its highest bit.
pub(crate) const MAGNITUDE: usize = 3;

pub(crate) const MOST_PLY_BITS: usize = 14;
const MOST_TIERS: usize = 2;
/// A key starts with two planes: the wins, and all but the losses.
const KEY_MAGNITUDE: usize = 2;

/// The planes that a row has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Planes {
    /// The highest tier. Each tier above 0 has a plane, of the positions with that tier or a higher one.
    pub tiers: usize,
    pub ply_bits: usize,
}

impl Planes {
    /// The bits for plies that have no limit, which are enough for nearly every material.
    pub(super) const USUAL_PLY_BITS: usize = 8;

    /// These planes, as constants if `MAGNITUDE_BITS` is not 0, so that the compiler can unroll the loops over them. It
    /// then gives the tiers of results that have no plies, or the usual bits of a distance.
    #[inline(always)]
    pub(super) fn known_as<const MAGNITUDE_BITS: usize>(self) -> Self {
        match MAGNITUDE_BITS {
            0 => self,
            Self::USUAL_PLY_BITS => Self { tiers: 0, ply_bits: MAGNITUDE_BITS },
            tiers => Self { tiers, ply_bits: 0 },
        }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        MAGNITUDE + self.tiers + self.ply_bits
    }

    /// The positions of `row` whose tier is above `tier`.
    #[inline(always)]
    pub(crate) fn above_tier<const N: usize>(self, row: &[Bitboard<N>], tier: usize) -> Bitboard<N> {
        if tier < self.tiers { row[MAGNITUDE + self.tiers - 1 - tier] } else { Bitboard::EMPTY }
    }

    /// The planes of the plies, highest bit first.
    #[inline(always)]
    pub(crate) fn plies<T>(self, row: &[T]) -> &[T] {
        &row[MAGNITUDE + self.tiers..self.len()]
    }

    /// The most plies that the planes can hold.
    pub(crate) fn most_plies(self) -> u16 {
        (1 << self.ply_bits) - 1
    }

    #[inline]
    pub(crate) fn wdl<const N: usize>(self, row: &[Bitboard<N>], square: Bit) -> Wdl {
        Wdl::from_flags(row[WIN].has(square), row[LOSS].has(square), self.above_tier(row, 0).has(square))
    }
}

/// The number that `planes` hold for `square`.
#[inline(always)]
pub(crate) fn number_at<const N: usize>(planes: &[Bitboard<N>], square: Bit) -> u32 {
    planes.iter().fold(0, |number, plane| 2 * number + u32::from(plane.has(square)))
}

/// Gives `number` to `squares`.
#[inline(always)]
pub(super) fn set_number<const N: usize>(planes: &mut [Bitboard<N>], squares: Bitboard<N>, mut number: u32) {
    for plane in planes.iter_mut().rev() {
        *plane = (*plane - squares) | squares.when(number & 1 != 0);
        number >>= 1;
    }
}

/// The least number among `squares`, or the greatest if `is_greatest`, and the squares that have it.
#[inline(always)]
pub(crate) fn extreme<const N: usize>(
    planes: &[Bitboard<N>],
    mut squares: Bitboard<N>,
    is_greatest: bool,
) -> (u32, Bitboard<N>) {
    let mut number = 0;
    for plane in planes {
        let preferred = if is_greatest { squares & *plane } else { squares - *plane };
        number = 2 * number + u32::from(preferred.any() == is_greatest);
        squares = preferred | squares.when(!preferred.any());
    }
    (number, squares)
}

/// The squares whose number is above `limit`.
#[inline(always)]
pub(super) fn above<const N: usize>(planes: &[Bitboard<N>], mut limit: u32) -> Bitboard<N> {
    let mut above = Bitboard::EMPTY;
    for plane in planes.iter().rev() {
        above = if limit & 1 == 0 { above | *plane } else { above & *plane };
        limit >>= 1;
    }
    above.when(limit == 0)
}

/// Gives each of `squares` the lesser of its numbers in `least` and in `other`.
#[inline(always)]
pub(super) fn keep_least<const N: usize>(least: &mut [Bitboard<N>], other: &[Bitboard<N>], squares: Bitboard<N>) {
    let mut is_less = Bitboard::EMPTY;
    for (kept, offered) in least.iter().zip(other).rev() {
        is_less = (*kept - *offered) | (is_less - (*kept ^ *offered));
    }
    is_less = is_less & squares;
    for (kept, offered) in least.iter_mut().zip(other) {
        *kept ^= (*kept ^ *offered) & is_less;
    }
}

/// Room for the planes of any row's keys.
pub(super) type KeyPlanes<const N: usize> = [Bitboard<N>; KEY_MAGNITUDE + MOST_TIERS + MOST_PLY_BITS];

/// The keys of one solver. They have plies only if some move lets the count of plies go on.
#[derive(Clone, Copy)]
pub(super) struct KeyFormat(pub Planes);

impl KeyFormat {
    /// The number of planes.
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        KEY_MAGNITUDE + self.0.tiers + self.0.ply_bits
    }

    /// The magnitude of `row` that a move hands on: the tier, and the plies if the count `goes_on`.
    #[inline(always)]
    fn handed_on<T>(self, row: &[T], goes_on: bool) -> &[T] {
        &row[MAGNITUDE..MAGNITUDE + self.0.tiers + if goes_on { self.0.ply_bits } else { 0 }]
    }

    /// Writes the keys of `row`.
    #[inline(always)]
    pub(super) fn write<const N: usize>(self, row: &[Bitboard<N>], goes_on: bool, keys: &mut [Bitboard<N>]) {
        let (magnitude, wins) = (self.handed_on(row, goes_on), row[WIN]);
        (keys[0], keys[1]) = (wins, Bitboard::FULL - row[LOSS]);
        for (number, key) in keys[KEY_MAGNITUDE..].iter_mut().enumerate() {
            *key = wins ^ magnitude.get(number).copied().unwrap_or(Bitboard::EMPTY);
        }
    }

    /// The key of one position of `row`.
    #[inline(always)]
    pub(super) fn at<const N: usize>(self, row: &[Bitboard<N>], goes_on: bool, square: Bit) -> u32 {
        let magnitude = number_at(self.handed_on(row, goes_on), square) << if goes_on { 0 } else { self.0.ply_bits };
        self.key(row[WIN].has(square), row[LOSS].has(square), magnitude)
    }

    /// The key of a value without a tier. A distance that is too long for the planes becomes the longest that fits.
    #[inline(always)]
    pub(super) fn of(self, value: Value) -> u32 {
        let plies = value.plies().unwrap_or(0).min(self.0.most_plies().into());
        self.key(matches!(value, Value::Win(_)), matches!(value, Value::Loss(_)), plies)
    }

    #[inline(always)]
    fn key(self, is_win: bool, is_loss: bool, magnitude: u32) -> u32 {
        let bits = self.len() - KEY_MAGNITUDE;
        (u32::from(!is_loss) << bits | magnitude) ^ (u32::from(is_win) * ((3 << bits) - 1))
    }

    /// Writes to `row` what the moves with `keys` are worth to the side that makes them, on `squares`. Tells whether
    /// the plies fit.
    #[inline(always)]
    pub(super) fn write_before_move<const N: usize>(
        self,
        keys: &[Bitboard<N>],
        squares: Bitboard<N>,
        row: &mut [Bitboard<N>],
    ) -> bool {
        (row[WIN], row[LOSS]) = (squares - keys[1], squares & keys[0]);
        let decided = row[WIN] | row[LOSS];
        let mut carry = decided.when(self.0.ply_bits > 0);
        for (number, (plane, key)) in row[MAGNITUDE..].iter_mut().zip(&keys[KEY_MAGNITUDE..]).enumerate().rev() {
            *plane = (*key ^ keys[0]) & decided;
            if number >= self.0.tiers {
                (*plane, carry) = (*plane ^ carry, *plane & carry);
            }
        }
        !carry.any()
    }
}
