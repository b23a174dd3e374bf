//! The quiet moves that lead from one row of a placement to another, with the tables that make them quick.

use std::ops::ControlFlow;

use crate::draughts::Colour;
use crate::draughts::bits::{Bit, Bitboard, both_ways};
use crate::draughts::endgame::material::{KINDS, Kind, kings_of, men_of, piece_of};
use crate::draughts::endgame::numbering::{RowIndex, TableGeometry, choose, rank};
use crate::draughts::movegen::{QUIET_AXES, Spec};
use crate::{Error, Result};

/// As `vec![value; len]`, but a refusal by the system is an error.
pub(super) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Error::no_memory("solving a table"))?;
    items.resize(len, value);
    Ok(items)
}

/// Every set of `size` of the `bits`, in the order of their ranks.
fn subsets<const N: usize>(bits: &[Bit], size: usize) -> Result<Vec<Bitboard<N>>> {
    let mut sets = filled(Bitboard::EMPTY, choose(bits.len(), size) as usize)?;
    if size > 0 {
        let smaller = subsets(&bits[..bits.len() - 1], size - 1)?;
        for (ordinal, bit) in bits.iter().enumerate() {
            let with_this_highest = choose(ordinal, size) as usize..choose(ordinal + 1, size) as usize;
            for (set, lower) in sets[with_this_highest].iter_mut().zip(&smaller) {
                *set = *lower | Bitboard::single(*bit);
            }
        }
    }
    Ok(sets)
}

/// Divides numbers of 32 bits by multiplying by a reciprocal that is rounded down.
#[derive(Clone, Copy, Default)]
struct Divisor(u64);

impl Divisor {
    fn new(divisor: usize) -> Self {
        Self(u64::MAX / divisor as u64)
    }

    #[inline(always)]
    fn quotient(self, number: usize) -> usize {
        ((u128::from(self.0) * (number as u128 + 1)) >> u64::BITS) as usize
    }
}

/// The pieces of one kind that move within a placement.
#[derive(Default)]
struct Digit<const N: usize> {
    /// The weight of the digit, and that of the next.
    stride: Divisor,
    period: Divisor,
    /// The set that has each rank.
    sets: Vec<Bitboard<N>>,
    /// For each set, and then for each of its pieces from the lowest bit: the rank of the others.
    without: Vec<u32>,
    /// For each set of one piece fewer, and then for each bit: what the set with that bit adds to a row's number.
    with: Vec<u32>,
}

impl<const N: usize> Digit<N> {
    fn new(geometry: &TableGeometry, index: &RowIndex, kind: Kind) -> Result<Self> {
        let (bits, ordinals, count) = (&geometry.for_rows.bits[kind], geometry.for_rows.of(kind), index.counts[kind]);
        let (sets, smaller) = (subsets::<N>(bits, count)?, subsets::<N>(bits, count - 1)?);
        let (mut without, mut with) = (filled(0, sets.len() * count)?, filled(0, smaller.len() * ordinals.len())?);
        for (set, ranks) in sets.iter().zip(without.chunks_exact_mut(count)) {
            for (bit, others) in set.bits().zip(ranks) {
                *others = rank(*set ^ Bitboard::single(bit), ordinals) as u32;
            }
        }
        for (set, terms) in smaller.iter().zip(with.chunks_exact_mut(ordinals.len())) {
            for &bit in bits.iter().filter(|bit| !set.has(**bit)) {
                terms[usize::from(bit)] = (rank(*set | Bitboard::single(bit), ordinals) * index.strides[kind]) as u32;
            }
        }
        let stride = index.strides[kind];
        Ok(Self { stride: Divisor::new(stride), period: Divisor::new(stride * sets.len()), sets, without, with })
    }
}

/// One row of a placement.
pub(super) struct Row<const N: usize> {
    /// Its number within the placement.
    pub number: usize,
    /// The pieces of each kind.
    pub pieces: [Bitboard<N>; KINDS],
    pub ranks: [usize; KINDS],
    pub empty: Bitboard<N>,
}

/// A move of a row's piece.
#[derive(Clone, Copy)]
pub(super) struct RowMove<const N: usize> {
    pub kind: Kind,
    pub from: Bit,
    pub to: Bit,
    /// The number of the row that it leads to.
    pub row: usize,
    /// The squares on which the free piece would block it.
    pub path: Bitboard<N>,
}

/// Whether a move is made or taken back.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    Move,
    Unmove,
}

pub(super) struct QuietMoves<'a, const N: usize> {
    spec: &'a Spec<N>,
    index: &'a RowIndex,
    /// By kind. It is empty unless the kind has a piece that moves within a placement.
    digits: [Digit<N>; KINDS],
    /// The squares that each kind may stand on.
    squares: [Bitboard<N>; KINDS],
    /// For the bits of a move's start and then its end, the squares that it passes or ends on.
    paths: Vec<Bitboard<N>>,
}

impl<'a, const N: usize> QuietMoves<'a, N> {
    pub(super) fn new(geometry: &TableGeometry, spec: &'a Spec<N>, index: &'a RowIndex) -> Result<Self> {
        let width = spec.rays.len();
        let mut digits: [Digit<N>; KINDS] = Default::default();
        for kind in mobile_kinds(index) {
            digits[kind] = Digit::new(geometry, index, kind)?;
        }
        let mut paths = filled(Bitboard::EMPTY, width * width)?;
        for (from, direction) in itertools::iproduct!(0..width, 0..2 * spec.capture_axes().end) {
            let ray = spec.rays[from][direction];
            for to in ray.bits().map(usize::from) {
                paths[from * width + to] = ray - spec.rays[to][direction];
            }
        }
        let squares = geometry.for_rows.bits.each_ref().map(|bits| bits.iter().copied().collect());
        Ok(Self { spec, index, digits, squares, paths })
    }

    /// The row that has `number` in the placement of `men`, which is given as its first row.
    #[inline(always)]
    pub(super) fn row(&self, men: &Row<N>, number: usize) -> Row<N> {
        let (mut pieces, mut ranks) = (men.pieces, men.ranks);
        // With constant indices, and no division, the arrays stay in registers.
        for kind in 0..KINDS {
            let digit = &self.digits[kind];
            if !digit.sets.is_empty() {
                ranks[kind] = digit.stride.quotient(number) - digit.period.quotient(number) * digit.sets.len();
                pieces[kind] = digit.sets[ranks[kind]];
            }
        }
        Row { number, pieces, ranks, empty: self.spec.squares - (pieces[0] | pieces[1] | pieces[2] | pieces[3]) }
    }

    /// The row's positions, as the squares of the free piece. There are none if two other pieces share a square.
    #[inline(always)]
    pub(super) fn positions(&self, row: &Row<N>) -> Bitboard<N> {
        let [first, second, third, fourth] = row.pieces;
        let shared = (first & second) | (third & fourth) | ((first | second) & (third | fourth));
        (row.empty & self.squares[self.index.free]).when(!shared.any())
    }

    /// The squares from `from` to `to` along a line, `from` left out.
    #[inline(always)]
    pub(super) fn path(&self, from: Bit, to: Bit) -> Bitboard<N> {
        self.paths[usize::from(from) * self.spec.rays.len() + usize::from(to)]
    }

    /// A function from the square that a piece moves to, to the number of the row that results. The piece is given by
    /// its `place` among those of `kind`, from the lowest bit.
    #[inline(always)]
    fn rows_after(&self, row: &Row<N>, kind: Kind, place: usize) -> impl Fn(Bit) -> usize + use<'_, 'a, N> {
        let (digit, rank, width) = (&self.digits[kind], row.ranks[kind], self.spec.rays.len());
        let others = digit.without[rank * self.index.counts[kind] + place] as usize;
        let (rest, terms) = (row.number - rank * self.index.strides[kind], &digit.with[others * width..][..width]);
        move |to| rest + terms[usize::from(to)] as usize
    }

    /// Visits each move within the placement that `side` can make or take back in `row`, other than the free piece's.
    #[inline(always)]
    pub(super) fn visit(
        &self,
        row: &Row<N>,
        side: Colour,
        motion: Motion,
        mut visit: impl FnMut(RowMove<N>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let width = self.spec.rays.len();
        for kind in [kings_of(side), men_of(side)] {
            let is_king = piece_of(kind).is_king;
            for (place, from) in row.pieces[kind].when(is_king || !self.index.has_placements()).bits().enumerate() {
                let (row_after, paths) =
                    (self.rows_after(row, kind, place), &self.paths[usize::from(from) * width..][..width]);
                let ends = match is_king {
                    true => self.spec.king_destinations(from, row.empty),
                    false => self.man_steps(side, Bitboard::single(from), row.empty & self.squares[kind], motion),
                };
                for to in ends.bits() {
                    visit(RowMove { kind, from, to, row: row_after(to), path: paths[usize::from(to)] })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The squares from which the free piece reaches one of `ends` by a quiet move that does not crown.
    #[inline(always)]
    pub(super) fn free_origins(&self, row: &Row<N>, ends: Bitboard<N>) -> Bitboard<N> {
        let (spec, piece, ends) = (self.spec, piece_of(self.index.free), ends & row.empty);
        if !piece.is_king {
            return self.man_steps(piece.colour, ends & self.squares[self.index.free], row.empty, Motion::Unmove);
        }
        // A king's moves can be played both ways.
        if !spec.rules.kings.fly() {
            return spec.steps(&spec.kings, ends, row.empty);
        }
        let mut origins = Bitboard::EMPTY;
        for axis in 0..QUIET_AXES {
            both_ways!(down => { origins |= spec.slides(ends, row.empty, (axis, down)) });
        }
        origins
    }

    /// The `open` squares to which the `men` of `side` can step, or from which they can have come.
    #[inline(always)]
    pub(super) fn man_steps(&self, side: Colour, men: Bitboard<N>, open: Bitboard<N>, motion: Motion) -> Bitboard<N> {
        // A man's step taken back is a step of the other side's man.
        self.spec.steps(&self.spec.men[side as usize ^ usize::from(motion == Motion::Unmove)], men, open)
    }
}

fn mobile_kinds(index: &RowIndex) -> impl Iterator<Item = Kind> {
    index.order[..index.mobile_digits].iter().copied().filter(|kind| index.counts[*kind] > 0)
}

/// The bytes that [`QuietMoves::new`] allocates, with bitboards of `limbs`.
pub(super) fn memory(geometry: &TableGeometry, index: &RowIndex, limbs: usize) -> u64 {
    let (width, set, rank) =
        (geometry.compiled.bit_count() as u64, (limbs * size_of::<u64>()) as u64, size_of::<u32>() as u64);
    let digit = |kind: Kind| {
        let (count, squares) = (index.counts[kind], geometry.square_count(kind));
        choose(squares, count) * (set + count as u64 * rank) + choose(squares, count - 1) * (2 * set + width * rank)
    };
    mobile_kinds(index).map(digit).sum::<u64>() + width * (width + 1) * set
}
