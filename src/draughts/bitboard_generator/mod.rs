//! The move generator for a program's own loops, on positions that are plain values.

mod counter;
mod lister;

use std::mem::MaybeUninit;

use fearless_simd::Level;

use super::movegen::{BitMove, BitboardLayout, Budget, CompiledVariant, Generator, MoveList, Spec, with_spec};
use super::position::{BitboardMove, Bitboards, KingMoveCount};
use super::variant::{Colour, Duplicates, Variant};
use crate::error::{bail, error};
use crate::{Control, Error, Result, SimdLevel};
use counter::{Counter, counters};
pub(crate) use lister::Listers;
use lister::listers;

/// Counts, lists and makes the moves of [`Bitboards`]. No call changes it, so threads may share it.
///
/// Counting and listing refuse an impossible position. No call allocates, unless a position has over 128 moves.
/// Draw rules are left to the caller.
///
/// ```
/// use boardcount::draughts::{BitboardGenerator, Bitboards, Duplicates, Variant};
/// fn perft(generator: &BitboardGenerator, position: &Bitboards, depth: u32) -> boardcount::Result<usize> {
///     if depth == 1 {
///         return generator.count_moves(position);
///     }
///     let below = |legal| perft(generator, &generator.play(position, &legal)?, depth - 1);
///     generator.moves(position)?.into_iter().map(below).sum()
/// }
/// let generator = BitboardGenerator::new(Variant::default(), Duplicates::Drop)?;
/// assert_eq!(perft(&generator, &generator.start(), 5)?, 27_117);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Debug)]
pub struct BitboardGenerator {
    layout: BitboardLayout,
    duplicates: Duplicates,
    level: Level,
    /// By mover.
    counters: [Counter; 2],
    listers: Listers<BitboardMove>,
    control: Control<'static>,
}

const MOVES_ON_THE_STACK: usize = 128;

/// The legal moves of a position, which stay on the stack unless there are over 128.
pub type BitboardMoves = smallvec::SmallVec<[BitboardMove; MOVES_ON_THE_STACK]>;

impl BitboardGenerator {
    /// The generator of `variant`, whose board has at most 64 played squares.
    pub fn new(variant: Variant, duplicates: Duplicates) -> Result<Self> {
        let layout = BitboardLayout::new(CompiledVariant::in_order_of_squares(variant)?)?;
        let (counters, listers) = (counters(&layout), listers(&layout));
        Ok(Self { layout, duplicates, counters, listers, level: SimdLevel::best().token(), control: Control::new() })
    }

    /// The position in which a game starts.
    pub fn start(&self) -> Bitboards {
        let compiled = &self.layout.compiled;
        compiled.public_position(&compiled.start).bitboards().expect("the board has at most 64 squares")
    }

    /// Whether the mover can capture, and so must.
    #[inline]
    pub fn has_capture(&self, position: &Bitboards) -> Result<bool> {
        with_spec!(self.layout.compiled, spec => {
            Ok(spec.capturers(&spec.in_play(self.layout.bit_position(position)?)).any())
        })
    }

    /// The number of legal moves. Most positions need no list for it.
    #[inline(always)]
    pub fn count_moves(&self, position: &Bitboards) -> Result<usize> {
        self.count_as_sets(position).map_or_else(|| self.count_by_listing(position), Ok)
    }

    /// The number of legal moves, unless the position needs a list of them, or is impossible.
    #[inline(always)]
    pub(crate) fn count_as_sets(&self, position: &Bitboards) -> Option<usize> {
        let Bitboards { white, black, kings, mover, .. } = *Some(position).filter(|it| !it.has_king_moves())?;
        self.counters[mover as usize](&self.layout, white, black, kings, self.level)
    }

    #[inline(never)]
    pub(crate) fn count_by_listing(&self, position: &Bitboards) -> Result<usize> {
        with_spec!(self.layout.compiled, spec => {
            let mut moves = MoveList::new();
            self.generator(spec).generate(&self.layout.bit_position(position)?, &mut moves).map(|()| moves.len())
        })
    }

    /// The legal moves, in a fixed order.
    pub fn moves(&self, position: &Bitboards) -> Result<BitboardMoves> {
        let mut array = [MaybeUninit::uninit(); MOVES_ON_THE_STACK];
        if let Some(count) = self.list_simple(&self.listers, position, &mut array) {
            // SAFETY: the lister has written so many moves.
            return Ok(unsafe { array[..count].assume_init_ref() }.into());
        }
        let mut moves = BitboardMoves::new();
        self.visit_moves::<Error>(position, |_| Ok(()), |legal| moves.push(legal)).map(|()| moves)
    }

    /// What [`list_simple`](Self::list_simple) needs for moves of the type `M`.
    #[cfg(feature = "capi")]
    pub(crate) fn listers<M: From<BitboardMove>>(&self) -> Listers<M> {
        listers(&self.layout)
    }

    /// Writes the legal moves to the start of `array` and counts them, if they fit and need no search for captures.
    #[inline(always)]
    pub(crate) fn list_simple<M>(
        &self,
        listers: &Listers<M>,
        position: &Bitboards,
        array: &mut [MaybeUninit<M>],
    ) -> Option<usize> {
        let Bitboards { white, black, kings, mover, .. } = *Some(position).filter(|it| !it.has_king_moves())?;
        listers[mover as usize](&self.layout, white, black, kings, array, self.level)
    }

    /// Tells `prepare` the number of legal moves of any position. Unless that fails, shows each of them to `visit`.
    #[inline(always)]
    pub(crate) fn visit_moves<E: From<Error>>(
        &self,
        position: &Bitboards,
        prepare: impl FnOnce(usize) -> Result<(), E>,
        mut visit: impl FnMut(BitboardMove),
    ) -> Result<(), E> {
        with_spec!(self.layout.compiled, spec => {
            let mut moves = MoveList::new();
            self.generator(spec).generate(&self.layout.bit_position(position)?, &mut moves)?;
            prepare(moves.len()).map(|()| moves.iter().for_each(|legal| visit(self.layout.public_move(legal))))
        })
    }

    #[inline(always)]
    fn generator<'a, const N: usize>(&'a self, spec: &'a Spec<N>) -> Generator<'a, N> {
        Generator { spec, duplicates: self.duplicates, budget: Budget::Call(&self.control) }
    }

    /// The position after one of its legal moves.
    ///
    /// A move that does not fit the pieces is refused. Whether the rules allow it is not checked: that would cost as
    /// much as listing the moves. Nor is the position, which the call that listed them has checked.
    #[inline]
    pub fn play(&self, position: &Bitboards, played: &BitboardMove) -> Result<Bitboards> {
        let mut next = self.move_pieces(position, played).map_err(|fault| fault.error(played, position.mover))?;
        if self.counts_king_moves(position) {
            next.king_moves = self.king_moves_after(*position, *played)?;
        }
        Ok(next)
    }

    /// Whether a move may have a king move count to keep.
    #[inline(always)]
    pub(crate) fn counts_king_moves(&self, position: &Bitboards) -> bool {
        position.has_king_moves() || (self.layout.compiled.variant.rules.king_move_limit && position.kings != 0)
    }

    /// All of [`play`](Self::play) but the king move counts.
    #[inline(always)]
    pub(crate) fn move_pieces(&self, position: &Bitboards, played: &BitboardMove) -> Result<Bitboards, Misfit> {
        let (from, to) = (played.from.index(), played.to.index());
        if from >= Bitboards::MAX_SQUARES || position.pieces(position.mover) >> from & 1 == 0 {
            return Err(Misfit::Start);
        }
        if to >= Bitboards::MAX_SQUARES || self.layout.squares >> to & 1 == 0 {
            return Err(Misfit::End);
        }
        let (mover, captured, from, to) = (position.mover, played.captured, 1 << from, 1 << to);
        let (staying, surviving) = (position.pieces(mover) ^ from, position.pieces(mover.opponent()) ^ captured);
        let king = if (position.kings & from != 0) | played.crowns { to } else { 0 };
        if surviving & captured != 0 {
            return Err(Misfit::Captured);
        }
        if (staying | surviving) & to != 0 {
            return Err(Misfit::End);
        }
        if (to ^ king) & self.layout.crowning_rows[mover as usize] != 0 {
            return Err(Misfit::Crowning);
        }
        let (white, black) = if mover == Colour::White { (staying | to, surviving) } else { (surviving, staying | to) };
        Ok(Bitboards::new(white, black, position.kings & !(from | captured) | king, mover.opponent()))
    }

    /// The counts of the king move limit after a move that fits the pieces.
    #[inline(never)]
    fn king_moves_after(&self, position: Bitboards, played: BitboardMove) -> Result<[Option<KingMoveCount>; 2]> {
        let compiled = &self.layout.compiled;
        with_spec!(compiled, spec => {
            let position = self.layout.bit_position(&position)?;
            let (from, to, crowns) = (compiled.bit(played.from), compiled.bit(played.to), played.crowns);
            let resting = position.own_kings() - spec.movable_kings(&position);
            if played.captured == 0 && resting.has(from) {
                bail!(Illegal, "the king on square {} has made its most moves in a row", played.from);
            }
            let next = spec.play(&position, &BitMove { captured: self.layout.bits_of(played.captured), from, to, crowns });
            Ok(compiled.king_move_counts(&next.resized()))
        })
    }
}

/// The part of a move that does not fit the pieces.
pub(crate) enum Misfit {
    Start,
    End,
    Captured,
    Crowning,
}

impl Misfit {
    #[cold]
    fn error(self, BitboardMove { from, to, .. }: &BitboardMove, mover: Colour) -> Error {
        match self {
            Self::Start => error!(Illegal, "{mover} has no piece on square {from}"),
            Self::End => error!(Illegal, "square {to} is not an empty square of the board"),
            Self::Captured => {
                error!(Illegal, "the move from {from} to {to} has no piece to capture on a square that it names")
            }
            Self::Crowning => error!(Illegal, "a man that ends on square {to} must be crowned"),
        }
    }
}
