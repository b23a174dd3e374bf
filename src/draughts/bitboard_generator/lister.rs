//! Writing the moves of a position straight into a caller's array, if they are all quiet or single jumps by men.

use std::mem::MaybeUninit;

use fearless_simd::{Level, Simd};
use fearless_simd_macros::simd;

use crate::draughts::movegen::constants::{Constants, with_constants};
use crate::draughts::movegen::{AnySpec, BitMove, BitboardLayout};
use crate::draughts::position::BitboardMove;
use crate::draughts::variant::Colour;
use crate::runtime::with_bit_instructions;

/// Takes White's, Black's and the kings' squares, fills the start of the array, and gives the number of moves. With
/// `None` it has written nothing: the position has other moves or too many, or is impossible.
type Lister<M> = fn(&BitboardLayout, u64, u64, u64, &mut [MaybeUninit<M>], Level) -> Option<usize>;

/// The lister for each mover.
pub(crate) type Listers<M> = [Lister<M>; 2];

pub(super) fn listers<M: From<BitboardMove>>(layout: &BitboardLayout) -> Listers<M> {
    let AnySpec::One(spec) = &layout.compiled.spec else { return [|_, _, _, _, _, _| None; 2] };
    [
        with_constants!(true, spec, Colour::White, C => list::<<C as Constants>::ForEitherSide, M, 0> as Lister<M>),
        with_constants!(true, spec, Colour::Black, C => list::<<C as Constants>::ForEitherSide, M, 1> as Lister<M>),
    ]
}

fn list<C: Constants, M: From<BitboardMove>, const MOVER: usize>(
    layout: &BitboardLayout,
    white: u64,
    black: u64,
    kings: u64,
    moves: &mut [MaybeUninit<M>],
    level: Level,
) -> Option<usize> {
    with_bit_instructions!(level, simd => list_simple::<_, C, M, MOVER>(simd, layout, white, black, kings, moves))
        .flatten()
}

/// The SIMD token only enables the CPU's instructions for single bits.
#[simd]
#[inline(never)]
fn list_simple<S: Simd, C: Constants, M: From<BitboardMove>, const MOVER: usize>(
    _: S,
    layout: &BitboardLayout,
    white: u64,
    black: u64,
    kings: u64,
    moves: &mut [MaybeUninit<M>],
) -> Option<usize> {
    let AnySpec::One(spec) = &layout.compiled.spec else { return None };
    let constant = C::spec(spec);
    let position = &constant.in_play(layout.quick_position([white, black, kings], Colour::BOTH[MOVER])?);
    let kinds = constant.classify(position);
    if kinds.long_man_captures | kinds.king_captures != 0 || kinds.moves as usize > moves.len() {
        return None;
    }
    let mut written = 0;
    let mut write = {
        #[inline(always)]
        |legal: BitMove<1>| {
            moves[written].write(layout.public_move(&legal).into());
            written += 1;
        }
    };
    if kinds.man_captures != 0 {
        let (men, empty) = (&constant.men[MOVER], constant.empty_squares(position));
        let jumpers = position.own_men() & constant.short_jump_starts(men, constant.victims_of_men(position), empty);
        constant.for_each_first_jump_of(jumpers, position, &mut write);
    } else {
        constant.for_each_step_of(position.own_men(), position, &mut write);
        // A constant has no rays.
        spec.for_each_king_move_of(position.own, position, &mut write);
    }
    Some(written)
}
