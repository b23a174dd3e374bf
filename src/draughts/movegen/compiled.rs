//! A variant made ready for the generator: its bit layout, its word width, and the way between squares and bits.

use super::spec::{Spec, axes};
use super::{BitMove, BitPosition};
use crate::Result;
use crate::draughts::bits::{Bit, Bitboard, WIDEST};
use crate::draughts::geometry::{Grid, Layout, Orientation, Square, SquareSet};
use crate::draughts::position::{KingMoveCount, Move, Position};
use crate::draughts::variant::{Colour, Variant};
use crate::error::bail;

/// The most bits that one step may shift by. A slide takes two steps in one shift, which must stay below 64.
const LONGEST_SHIFT: u32 = 31;

/// Each width is a copy of the same generic code. Debug builds do without two of them, and so compile far sooner.
pub(crate) const HAS_MIDDLE_WIDTHS: bool = !cfg!(debug_assertions);

/// A [`Spec`] in the narrowest width that holds its board.
#[derive(Debug)]
pub(crate) enum AnySpec {
    One(Box<Spec<1>>),
    Two(Box<Spec<2>>),
    Four(Box<Spec<4>>),
    Widest(Box<Spec<WIDEST>>),
}

/// Evaluates `$body` with `$spec` bound to the `&Spec<N>` of `$compiled`. Use it once for each call, not for each node.
macro_rules! with_spec {
    ($compiled:expr, $spec:ident => $body:expr) => {
        match &$compiled.spec {
            $crate::draughts::movegen::AnySpec::One($spec) => $body,
            $crate::draughts::movegen::AnySpec::Two($spec) => {
                if const { $crate::draughts::movegen::HAS_MIDDLE_WIDTHS } { $body } else { unreachable!() }
            }
            $crate::draughts::movegen::AnySpec::Four($spec) => {
                if const { $crate::draughts::movegen::HAS_MIDDLE_WIDTHS } { $body } else { unreachable!() }
            }
            $crate::draughts::movegen::AnySpec::Widest($spec) => $body,
        }
    };
}

pub(crate) use with_spec;

/// Compiled variants with equal keys have the same rules, squares and bits, so what is prepared for one serves the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CompiledKey {
    pub variant: Variant,
    ghosts: usize,
}

/// What all games of one variant share.
#[derive(Debug)]
pub(crate) struct CompiledVariant {
    pub variant: Variant,
    /// The ghost columns of the [`Layout`].
    ghosts: usize,
    pub grid: Grid,
    pub spec: AnySpec,
    /// The position in which a game starts.
    pub start: BitPosition<WIDEST>,
    /// The bit of each square, by [`Square::index`].
    bit_of_square: Vec<Bit>,
    /// The square of each bit. A ghost has square 0.
    square_of_bit: Vec<Square>,
}

impl CompiledVariant {
    pub(crate) fn new(variant: Variant, ghosts: usize) -> Result<Self> {
        let grid = Grid::new(&variant)?;
        Self::with_layout(variant, &grid, &Layout::narrowest(&grid, ghosts, true)?)
    }

    /// The variant in the layout in which higher squares have higher bits. Its [`key`](Self::key) means nothing.
    pub(crate) fn in_order_of_squares(variant: Variant) -> Result<Self> {
        let grid = Grid::new(&variant)?;
        let layouts = Orientation::all().filter_map(|orientation| Layout::new(&grid, 0, orientation).ok());
        let in_order = layouts.filter(|layout| grid.squares().map(|square| layout.bit(square)).is_sorted());
        Self::with_layout(variant, &grid, &in_order.min_by_key(Layout::bits).expect("squares are numbered row by row"))
    }

    fn with_layout(variant: Variant, grid: &Grid, layout: &Layout<'_>) -> Result<Self> {
        let ghosts = layout.ghosts();
        let shift = axes(&variant.rules, grid, layout).iter().map(|(_, shift)| *shift).max().unwrap_or(0);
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
            1 => AnySpec::One(Spec::new(variant.rules, grid, layout).into()),
            2 if HAS_MIDDLE_WIDTHS => AnySpec::Two(Spec::new(variant.rules, grid, layout).into()),
            3 | 4 if HAS_MIDDLE_WIDTHS => AnySpec::Four(Spec::new(variant.rules, grid, layout).into()),
            _ => AnySpec::Widest(Spec::new(variant.rules, grid, layout).into()),
        };
        let bits: Vec<_> = grid.squares().map(|square| layout.bit(square) as Bit).collect();
        let mut squares = vec![Square::new(0); layout.bits()];
        for (square, bit) in grid.squares().zip(&bits) {
            squares[usize::from(*bit)] = square;
        }
        let men = |side| grid.starting_squares(variant.start, side).map(|square| bits[square.index()]).collect();
        let mover = variant.first_mover;
        let start = BitPosition { own: men(mover), opponent: men(mover.opponent()), ..BitPosition::empty(mover) };
        Ok(Self { variant, ghosts, grid: grid.clone(), spec, start, bit_of_square: bits, square_of_bit: squares })
    }

    pub(crate) fn key(&self) -> CompiledKey {
        CompiledKey { variant: self.variant, ghosts: self.ghosts }
    }

    /// The bits that a set of squares needs.
    pub(crate) fn bit_count(&self) -> usize {
        self.square_of_bit.len()
    }

    #[inline]
    pub(crate) fn bit(&self, square: Square) -> Bit {
        self.bit_of_square[square.index()]
    }

    /// The bit of `square`, if the board has it.
    #[inline]
    pub(crate) fn checked_bit(&self, square: Square) -> Option<Bit> {
        self.bit_of_square.get(square.index()).copied()
    }

    #[inline]
    pub(crate) fn square(&self, bit: Bit) -> Square {
        self.square_of_bit[usize::from(bit)]
    }

    #[inline]
    fn squares_of<const N: usize>(&self, bits: Bitboard<N>) -> SquareSet {
        bits.bits().map(|bit| self.square(bit)).collect()
    }

    /// The position in terms of squares.
    pub(crate) fn public_position(&self, position: &BitPosition<WIDEST>) -> Position {
        let sides = Colour::BOTH.map(|side| self.squares_of(position.pieces(side)));
        Position::from_parts(sides, self.squares_of(position.kings), position.mover, self.king_move_counts(position))
    }

    /// The king move count of each colour. That of a king which has just been captured is left out.
    pub(crate) fn king_move_counts(&self, position: &BitPosition<WIDEST>) -> [Option<KingMoveCount>; 2] {
        Colour::BOTH.map(|side| {
            let count = position.king_move_count(side).filter(|count| position.pieces(side).has(count.king))?;
            Some(KingMoveCount { king: self.square(count.king), moves: count.moves })
        })
    }

    /// The move in terms of squares.
    #[inline]
    pub(crate) fn public_move<const N: usize>(&self, inner: &BitMove<N>) -> Move {
        let captured = self.squares_of(inner.captured);
        Move { from: self.square(inner.from), to: self.square(inner.to), captured, crowns: inner.crowns }
    }

    /// The move in terms of bits, if the board has all its squares.
    #[inline]
    pub(crate) fn bit_move<const N: usize>(&self, public: &Move) -> Option<BitMove<N>> {
        let bit = |square| self.checked_bit(square);
        let captured: Option<Bitboard<N>> = public.captured.iter().map(bit).collect();
        Some(BitMove { captured: captured?, from: bit(public.from)?, to: bit(public.to)?, crowns: public.crowns })
    }
}
