//! Counting the moves of one position as sets of squares, with the kernels that perft runs in lanes.
//!
//! A search calls this at every leaf. So the sets go in registers, and the variant and the mover are chosen beforehand.

use fearless_simd::{Level, Simd};
use fearless_simd_macros::simd;

use crate::draughts::bits::Bitboard;
use crate::draughts::movegen::constants::{Constants, may_have_axes, with_constants};
use crate::draughts::movegen::{AnySpec, BitPosition, BitboardLayout, MAX_AXES, QUIET_AXES, Spec};
use crate::draughts::variant::Colour;
use crate::runtime::with_bit_instructions;

/// Takes White's, Black's and the kings' squares. Gives `None` if the position needs a list of moves, or is impossible.
pub(super) type Counter = fn(&BitboardLayout, u64, u64, u64, Level) -> Option<usize>;

/// The counter for each mover.
pub(super) fn counters(layout: &BitboardLayout) -> [Counter; 2] {
    let AnySpec::One(spec) = &layout.compiled.spec else { return [|_, _, _, _, _| None; 2] };
    [
        with_constants!(true, spec, Colour::White, C => count::<<C as Constants>::ForEitherSide, 0> as Counter),
        with_constants!(true, spec, Colour::Black, C => count::<<C as Constants>::ForEitherSide, 1> as Counter),
    ]
}

fn count<C: Constants, const MOVER: usize>(
    layout: &BitboardLayout,
    white: u64,
    black: u64,
    kings: u64,
    level: Level,
) -> Option<usize> {
    // Without the kings' part, the kernel fits the registers.
    let counted = with_bit_instructions!(level, simd => match [white, black][MOVER] & kings {
        0 => count_simple::<_, C, MOVER, false>(simd, layout, white, black, kings),
        _ => count_simple::<_, C, MOVER, true>(simd, layout, white, black, kings),
    });
    counted.flatten()
}

/// The SIMD token only enables the CPU's instructions for single bits.
#[simd]
#[inline(never)]
fn count_simple<S: Simd, C: Constants, const MOVER: usize, const MOVER_HAS_KINGS: bool>(
    simd: S,
    layout: &BitboardLayout,
    white: u64,
    black: u64,
    kings: u64,
) -> Option<usize> {
    let AnySpec::One(spec) = &layout.compiled.spec else { return None };
    let mut position = C::spec(spec).in_play(layout.quick_position([white, black, kings], Colour::BOTH[MOVER])?);
    if !MOVER_HAS_KINGS {
        position.kings = position.kings - position.own;
    }
    let kinds = C::spec(spec).classify(&position);
    if kinds.long_man_captures | kinds.king_captures == 0 {
        return Some(kinds.moves as usize);
    }
    let (own, opponent, kings) = (position.own, position.opponent, position.kings);
    count_captures::<S, C, MOVER>(simd, spec, own, opponent, kings, kinds.king_captures != 0)
}

#[simd]
#[inline(never)]
fn count_captures<S: Simd, C: Constants, const MOVER: usize>(
    _: S,
    spec: &Spec<1>,
    own: Bitboard<1>,
    opponent: Bitboard<1>,
    kings: Bitboard<1>,
    by_kings: bool,
) -> Option<usize> {
    let (spec, position) =
        (C::spec(spec), &BitPosition { own, opponent, kings, king_moves: 0, mover: Colour::BOTH[MOVER] });
    let best = match (spec.capture_axes().len(), by_kings) {
        (QUIET_AXES, false) if const { may_have_axes::<C>(QUIET_AXES) } => {
            spec.count_short_captures::<_, QUIET_AXES, false>(position)
        }
        (QUIET_AXES, true) if const { may_have_axes::<C>(QUIET_AXES) } => {
            spec.count_short_captures::<_, QUIET_AXES, true>(position)
        }
        (MAX_AXES, false) if const { may_have_axes::<C>(MAX_AXES) } => {
            spec.count_short_captures::<_, MAX_AXES, false>(position)
        }
        _ => return None,
    };
    (best.unsettled == 0).then_some(best.count as usize)
}
