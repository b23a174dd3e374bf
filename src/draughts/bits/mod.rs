//! Bitboards: sets of squares with one bit for each, in any width, for one position or for a SIMD vector of them.
//!
//! A *limb* is one 64-bit word of a wide bitboard, as in multiple-precision arithmetic. A *lane* is one position's part
//! of a vector. *Up* is towards higher bits, and *down* towards lower ones.

mod bitboard;
mod lanes;

pub(crate) use bitboard::{Bit, Bitboard};
pub(crate) use lanes::{Lanes, Vector};

/// The limbs of the widest bitboard: enough for the 400 squares of 20x20 Turkish.
pub(crate) const WIDEST: usize = 7;

/// Runs `$body` with the constant `$down` false, then true: towards higher bits, then towards lower ones.
/// A loop would leave the direction of each shift to be decided at run time.
macro_rules! both_ways {
    ($down:ident => $body:block) => {{
        {
            let $down = false;
            $body
        }
        {
            let $down = true;
            $body
        }
    }};
}

pub(crate) use both_ways;

/// Runs a long `$body` for each `$axis` below `$axes`, which is 2 or 4. The compiler would not unroll that loop, and so
/// could not make constants of its shifts. Only boards of one limb are worth the code: `N` must be in scope.
macro_rules! each_axis {
    ($axis:ident < $axes:expr => $body:block) => {
        if const { N == 1 && !cfg!(debug_assertions) } {
            each_axis!($axis in 0, 1 => $body);
            if $axes > 2 {
                each_axis!($axis in 2, 3 => $body);
            }
        } else {
            #[allow(clippy::needless_range_loop)]
            for $axis in 0..$axes $body
        }
    };
    ($axis:ident in $($value:literal),* => $body:block) => {$({
        let $axis = std::convert::identity::<usize>($value);
        $body
    })*};
}

pub(crate) use each_axis;
