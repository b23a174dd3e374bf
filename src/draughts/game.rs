//! What all boards of one variant share, and the choice of word width.

use super::bits::{Bit, Bitboard, WIDEST};
use super::grid::{Grid, Square};
use super::layout::Layout;
use super::moves::{Move, SquareSet};
use super::position::BitMove;
use super::spec::{Spec, axes};
use super::variant::Variant;
use crate::Result;
use crate::error::bail;

/// Slides move two steps in one shift, which must stay within a limb.
const LONGEST_SHIFT: u32 = 31;

/// A [`Spec`] in the narrowest width that holds its board.
#[derive(Debug)]
pub(crate) enum AnySpec {
    One(Box<Spec<1>>),
    Two(Box<Spec<2>>),
    Four(Box<Spec<4>>),
    Widest(Box<Spec<WIDEST>>),
}

/// Evaluates `$body` with `$spec` bound to the `&Spec<N>` of `$game`. Use it once for each call, not for each node.
macro_rules! with_spec {
    ($game:expr, $spec:ident => $body:expr) => {
        match &$game.spec {
            $crate::draughts::game::AnySpec::One($spec) => $body,
            $crate::draughts::game::AnySpec::Two($spec) => $body,
            $crate::draughts::game::AnySpec::Four($spec) => $body,
            $crate::draughts::game::AnySpec::Widest($spec) => $body,
        }
    };
}

pub(crate) use with_spec;

/// Games with equal keys have the same rules, squares and bits, so what is prepared for one serves the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameKey {
    pub variant: Variant,
    ghosts: usize,
}

#[derive(Debug)]
pub(crate) struct Game {
    pub variant: Variant,
    ghosts: usize,
    pub grid: Grid,
    pub spec: AnySpec,
    /// By square, less one.
    bits: Vec<Bit>,
    /// By bit; 0 for a ghost.
    squares: Vec<Square>,
}

impl Game {
    pub(crate) fn new(variant: Variant, ghosts: usize) -> Result<Self> {
        let grid = Grid::new(&variant)?;
        let layout = Layout::narrowest(&grid, ghosts, true)?;
        let shift = axes(&variant.rules, &grid, &layout).iter().map(|(_, shift)| *shift).max().unwrap_or(0);
        if layout.bits() > 64 * WIDEST || shift > LONGEST_SHIFT {
            bail!(
                InvalidArgument,
                "{ghosts} ghost columns on {} need {} bits and a shift of {shift}; \
                 the limits are {} and {LONGEST_SHIFT}",
                variant.size,
                layout.bits(),
                64 * WIDEST
            );
        }
        let spec = match layout.bits().div_ceil(64) {
            1 => AnySpec::One(Spec::new(variant.rules, &grid, &layout).into()),
            2 => AnySpec::Two(Spec::new(variant.rules, &grid, &layout).into()),
            3 | 4 => AnySpec::Four(Spec::new(variant.rules, &grid, &layout).into()),
            _ => AnySpec::Widest(Spec::new(variant.rules, &grid, &layout).into()),
        };
        let bits: Vec<_> = grid.squares().map(|square| layout.bit(square) as Bit).collect();
        let mut squares = vec![0; layout.bits()];
        for (square, bit) in (1..).zip(&bits) {
            squares[usize::from(*bit)] = square;
        }
        Ok(Self { variant, ghosts, grid, spec, bits, squares })
    }

    pub(crate) fn key(&self) -> GameKey {
        GameKey { variant: self.variant, ghosts: self.ghosts }
    }

    /// The bits that a set of squares needs.
    pub(crate) fn width(&self) -> usize {
        self.squares.len()
    }

    #[inline]
    pub(crate) fn bit(&self, square: Square) -> Bit {
        self.bits[usize::from(square) - 1]
    }

    #[inline]
    pub(crate) fn square(&self, bit: Bit) -> Square {
        self.squares[usize::from(bit)]
    }

    #[inline]
    pub(crate) fn public_move<const N: usize>(&self, inner: &BitMove<N>) -> Move {
        let captured: SquareSet = inner.captured.bits().map(|bit| self.square(bit)).collect();
        Move { from: self.square(inner.from), to: self.square(inner.to), captured, crowns: inner.crowns }
    }

    /// The move in terms of bits, if the board has all its squares.
    #[inline]
    pub(crate) fn bit_move<const N: usize>(&self, public: &Move) -> Option<BitMove<N>> {
        let bit = |square: Square| self.bits.get(usize::from(square).wrapping_sub(1)).copied();
        let captured: Option<Bitboard<N>> = public.captured.iter().map(bit).collect();
        Some(BitMove { captured: captured?, from: bit(public.from)?, to: bit(public.to)?, crowns: public.crowns })
    }
}
