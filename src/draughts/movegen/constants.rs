//! The specs of the most played variants, as constants.
//!
//! A generic kernel that is compiled for one of them has no test of a rule, shifts by constants, and masks no edge
//! that a ghost column guards. That makes it about a quarter faster.

use super::{MAX_AXES, MoveMasks, Spec};
use crate::draughts::bits::Bitboard;
use crate::draughts::variant::{Colour, Lines, MOST_PLAYED, Rules, Variant};

/// Each set of constants is a copy of the same generic code. Debug builds do without them.
pub(crate) const HAS_CONSTANTS: bool = !cfg!(debug_assertions);

/// What a kernel knows when it is compiled.
pub(crate) trait Constants {
    const VARIANT: Option<Variant>;
    const MOVER: Option<Colour>;
    /// The same without the mover, for a kernel that gains little from it.
    type ForEitherSide: Constants;

    /// The constant that stands for `spec`, or else `spec` itself. A constant has no rays or long diagonal.
    #[inline(always)]
    fn spec<const N: usize>(spec: &Spec<N>) -> &Spec<N> {
        let constant =
            const { &if let Some(variant) = Self::VARIANT { Some(Spec::<N>::constant(variant)) } else { None } };
        match constant {
            Some(constant) if const { Self::VARIANT.is_some() } => constant,
            _ => spec,
        }
    }

    /// The constant that stands for `mover`, or else `mover` itself.
    #[inline(always)]
    fn mover(mover: Colour) -> Colour {
        Self::MOVER.unwrap_or(mover)
    }
}

/// Whether a kernel for these constants can meet a variant that captures along so many `axes`.
pub(crate) const fn may_have_axes<C: Constants>(axes: usize) -> bool {
    match C::VARIANT {
        Some(variant) => variant.rules.lines.capture_axes().len() == axes,
        None => true,
    }
}

/// For the kernel that serves every variant.
pub(crate) struct NoConstants;

impl Constants for NoConstants {
    const VARIANT: Option<Variant> = None;
    const MOVER: Option<Colour> = None;
    type ForEitherSide = Self;
}

/// One of [`MOST_PLAYED`], with White to move, Black, or by default either.
pub(crate) struct ConstantsOf<const VARIANT: usize, const MOVER: usize = 2>;

impl<const VARIANT: usize, const MOVER: usize> Constants for ConstantsOf<VARIANT, MOVER> {
    const VARIANT: Option<Variant> = Some(MOST_PLAYED[VARIANT]);
    const MOVER: Option<Colour> = if MOVER < Colour::BOTH.len() { Some(Colour::BOTH[MOVER]) } else { None };
    type ForEitherSide = ConstantsOf<VARIANT>;
}

/// Evaluates `$body` with the type `$constants` for `$spec` and `$mover`, if the constant `$is_compiled` holds, and
/// else with [`NoConstants`].
macro_rules! with_constants {
    ($is_compiled:expr, $spec:expr, $mover:expr, $constants:ident => $body:expr) => {
        with_constants!(@[0 1 2 3 4 5 6], $is_compiled, $spec, $mover, $constants => $body)
    };
    (@[$($variant:literal)*], $is_compiled:expr, $spec:expr, $mover:expr, $constants:ident => $body:expr) => {'found: {
        use $crate::draughts::movegen::constants::{ConstantsOf, HAS_CONSTANTS};
        if const { HAS_CONSTANTS && $is_compiled } {
            match ($spec.most_played, $mover) {
                $((Some($variant), $crate::draughts::Colour::White) => {
                    type $constants = ConstantsOf<$variant, 0>;
                    break 'found ($body);
                }
                (Some($variant), $crate::draughts::Colour::Black) => {
                    type $constants = ConstantsOf<$variant, 1>;
                    break 'found ($body);
                })*
                _ => {}
            }
        }
        type $constants = $crate::draughts::movegen::constants::NoConstants;
        $body
    }};
}

pub(crate) use with_constants;

/// The played squares in a rectangle of columns and rows. The board lies unturned, with no ghost column to spare.
const fn rectangle<const N: usize>(
    variant: &Variant,
    [left, right]: [usize; 2],
    [top, bottom]: [usize; 2],
) -> Bitboard<N> {
    let (mut squares, width, mut cell) = (Bitboard::EMPTY, variant.size.width, 0);
    while cell < (right - left) * (bottom - top) {
        let (x, y) = (left + cell % (right - left), top + cell / (right - left));
        if variant.rules.lines.use_every_square() {
            squares.0[0] |= 1 << (x + width * y);
        } else if (x + y) % 2 == 1 {
            squares.0[0] |= 1 << ((x + (width + 1) * y) / 2);
        }
        cell += 1;
    }
    squares
}

impl<const N: usize> MoveMasks<N> {
    /// The masks of the men of `side`, or of the kings. Only a move along a row could wrap round an edge.
    const fn constant(variant: &Variant, side: Option<Colour>) -> Self {
        let (axes, width, all_rows) =
            (variant.rules.lines.capture_axes(), variant.size.width, [0, variant.size.height]);
        let (mut steps, mut jumps) = ([Bitboard::FULL; 2 * MAX_AXES], [Bitboard::FULL; 2 * MAX_AXES]);
        let mut axis = 0;
        while axis < axes.len() {
            if let (columns, 0) = axes[axis] {
                let (left, right) = (columns as usize, width - columns as usize);
                steps[2 * axis] = rectangle(variant, [left, width], all_rows);
                steps[2 * axis + 1] = rectangle(variant, [0, right], all_rows);
                jumps[2 * axis] = rectangle(variant, [left, right], all_rows);
                jumps[2 * axis + 1] = jumps[2 * axis];
            } else if let Some(side) = side {
                // White's men go towards lower bits.
                let backwards = 2 * axis + side as usize;
                steps[backwards] = Bitboard::EMPTY;
                if !variant.rules.men_capture_backwards {
                    jumps[backwards] = Bitboard::EMPTY;
                }
            }
            axis += 1;
        }
        Self { steps, jumps }
    }
}

impl<const N: usize> Spec<N> {
    /// The spec of a variant on a square board with an even side, which fits one limb.
    const fn constant(variant: Variant) -> Self {
        let (rules, side) = (variant.rules, variant.size.width);
        let (half, longest) = (side as u32 / 2, side as u32 - 1);
        let (shifts, longest_slides) = match rules.lines {
            Lines::Diagonal => ([half + 1, half, 1, 1], [longest - 1, longest, 0, 0]),
            Lines::Frisian => ([half + 1, half, 1, 2 * half + 1], [longest - 1, longest, half - 1, half - 1]),
            Lines::Orthogonal => ([1, 2 * half, 1, 1], [longest, longest, 0, 0]),
        };
        Self {
            rules,
            values: rules.priority.values(),
            squares: rectangle(&variant, [0, side], [0, side]),
            shifts,
            axes: rules.lines.capture_axes().len(),
            men: [
                MoveMasks::constant(&variant, Some(Colour::White)),
                MoveMasks::constant(&variant, Some(Colour::Black)),
            ],
            kings: MoveMasks::constant(&variant, None),
            crowning_rows: [rectangle(&variant, [0, side], [0, 1]), rectangle(&variant, [0, side], [side - 1, side])],
            long_diagonal: Bitboard::EMPTY,
            longest_slides,
            rays: Vec::new(),
            most_played: None,
        }
    }

    /// The index of the variant of [`MOST_PLAYED`] whose constant gives the same moves on the same bits.
    pub(super) fn find_constant(&self) -> Option<u8> {
        let gives_same_moves = |variant: &Variant| {
            let Rules { goal, draws, .. } = variant.rules;
            let board = |spec: &Self| (spec.shifts, spec.longest_slides, spec.squares, spec.crowning_rows);
            Rules { goal, draws, ..self.rules } == variant.rules
                && goal.ends_at_first_king() == self.rules.goal.ends_at_first_king()
                && board(self) == board(&Self::constant(*variant))
        };
        MOST_PLAYED.iter().position(gives_same_moves).filter(|_| N == 1).map(|index| index as u8)
    }
}
