//! The rows of one material, and the quiet moves between them.

use std::ops::ControlFlow;

use crate::draughts::Colour;
use crate::draughts::bits::{Bit, Bitboard, both_ways};
use crate::draughts::endgame::index::{Geometry, Index, Places, choose, rank};
use crate::draughts::endgame::material::{KINDS, Kind, kings_of, men_of, piece_of};
use crate::draughts::endgame::prober::Prober;
use crate::draughts::game::Game;
use crate::draughts::position::Position;
use crate::draughts::spec::{QUIET_AXES, Spec, direction};
use crate::{Error, Result};

/// The pieces of each kind in a row: all but the loose one, which is of the kind in the index's lowest digit.
fn counts(index: &Index) -> [usize; KINDS] {
    std::array::from_fn(|kind| usize::from(index.material.0[kind]) - usize::from(kind == index.order[0]))
}

/// The number of rows.
pub(super) fn count(geometry: &Geometry, index: &Index) -> u64 {
    let radices = (0..KINDS).map(|kind| choose(geometry.squares[kind].len(), counts(index)[kind]));
    radices.fold(1, u64::saturating_mul)
}

fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Error::no_memory("the rows of a table"))?;
    items.resize(len, value);
    Ok(items)
}

/// The sets of `size` among `bits`, by rank.
fn subsets<const N: usize>(bits: &[Bit], size: usize) -> Result<Vec<Bitboard<N>>> {
    let mut sets = filled(Bitboard::EMPTY, choose(bits.len(), size) as usize)?;
    if size > 0 {
        let smaller = subsets(&bits[..bits.len() - 1], size - 1)?;
        for (place, bit) in bits.iter().enumerate() {
            let with_this_highest = choose(place, size) as usize..choose(place + 1, size) as usize;
            for (set, lower) in sets[with_this_highest].iter_mut().zip(&smaller) {
                *set = *lower | Bitboard::single(*bit);
            }
        }
    }
    Ok(sets)
}

/// By the rank of a set of `size` and by bit: the rank of the set with that bit added.
fn extensions<const N: usize>(bits: &[Bit], size: usize, places: &[u16]) -> Result<Vec<u32>> {
    let sets = subsets::<N>(bits, size)?;
    let mut ranks = filled(0, sets.len() * places.len())?;
    for (set, ranks) in sets.iter().zip(ranks.chunks_exact_mut(places.len())) {
        for &bit in bits.iter().filter(|bit| !set.has(**bit)) {
            ranks[usize::from(bit)] = rank(*set | Bitboard::single(bit), places) as u32;
        }
    }
    Ok(ranks)
}

/// The pieces of one kind: a digit of the row's number.
struct Digit<const N: usize> {
    /// 0 for the lowest digit.
    position: usize,
    stride: usize,
    /// The squares that they may stand on.
    squares: Bitboard<N>,
    /// By rank.
    sets: Vec<Bitboard<N>>,
    /// The [`extensions`] of the sets of one piece fewer.
    moved: Vec<u32>,
}

/// A placement of all pieces but the loose one.
pub(super) struct Row<const N: usize> {
    pub number: usize,
    pub pieces: [Bitboard<N>; KINDS],
    ranks: [usize; KINDS],
    pub empty: Bitboard<N>,
    /// The entry that the loose kind's rank is added to.
    first_entry: usize,
}

/// Which way in time a move is followed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Time {
    Forwards,
    Backwards,
}

pub(super) struct Rows<'a, const N: usize> {
    spec: &'a Spec<N>,
    places: &'a Places,
    pub len: usize,
    pub loose: Kind,
    /// Of the digits, lowest first.
    radices: [usize; KINDS],
    width: usize,
    digits: [Digit<N>; KINDS],
    /// The number of ranks of the loose kind in the table.
    loose_radix: usize,
    /// The [`extensions`] of the loose kind's sets.
    loose_ranks: Vec<u32>,
    /// By bit: the squares with an earlier place.
    before: Vec<Bitboard<N>>,
    /// By the bits of a move's start and end: the squares that it passes or ends on.
    paths: Vec<Bitboard<N>>,
}

impl<'a, const N: usize> Rows<'a, N> {
    /// The bytes that [`new`](Self::new) allocates.
    pub(super) fn memory(spec: &Spec<N>, geometry: &Geometry, index: &Index) -> u64 {
        let (width, set) = (spec.rays.len() as u64, size_of::<Bitboard<N>>() as u64);
        let digit = |kind: Kind| {
            let sets = |fewer| choose(geometry.squares[kind].len(), counts(index)[kind].saturating_sub(fewer));
            let extended = sets(1) + if kind == index.order[0] { sets(0) } else { 0 };
            sets(0) * set + extended * (set + width * size_of::<u32>() as u64)
        };
        (0..KINDS).map(digit).sum::<u64>() + width * (width + 1) * set
    }

    pub(super) fn new(game: &Game, spec: &'a Spec<N>, prober: &'a Prober, index: &Index) -> Result<Self> {
        let (places, width, loose, counts) = (&*prober.places, game.width(), index.order[0], counts(index));
        let bits: [Vec<_>; KINDS] =
            prober.shelf.geometry.squares.each_ref().map(|squares| squares.iter().map(|at| game.bit(*at)).collect());
        let digit = |kind: Kind| -> Result<_> {
            let (bits, fewer) = (&bits[kind], counts[kind].checked_sub(1));
            let moved = fewer.map_or(Ok(Vec::new()), |fewer| extensions::<N>(bits, fewer, places.of(kind)))?;
            let (squares, sets) = (bits.iter().copied().collect(), subsets(bits, counts[kind])?);
            Ok(Digit { position: 0, stride: 0, squares, sets, moved })
        };
        let (mut digits, mut len) = ([digit(0)?, digit(1)?, digit(2)?, digit(3)?], 1);
        for (position, kind) in index.order.into_iter().enumerate() {
            (digits[kind].position, digits[kind].stride) = (position, len);
            len *= digits[kind].sets.len();
        }
        let (mut before, mut seen) = (vec![Bitboard::EMPTY; width], Bitboard::EMPTY);
        for &bit in &bits[kings_of(Colour::White)] {
            before[usize::from(bit)] = seen;
            seen |= Bitboard::single(bit);
        }
        let mut paths = filled(Bitboard::EMPTY, width * width)?;
        for (from, direction) in itertools::iproduct!(0..width, 0..2 * spec.capture_axes().end) {
            let ray = spec.rays[from][direction];
            for to in ray.bits().map(usize::from) {
                paths[from * width + to] = ray - spec.rays[to][direction];
            }
        }
        let loose_ranks = extensions::<N>(&bits[loose], counts[loose], places.of(loose))?;
        let (radices, loose_radix) = (index.order.map(|kind| digits[kind].sets.len()), index.radices[loose]);
        Ok(Self { spec, places, len, loose, radices, width, digits, loose_radix, loose_ranks, before, paths })
    }

    #[inline(always)]
    pub(super) fn row(&self, number: usize) -> Row<N> {
        let (mut digits, mut rest, mut first_entry) = ([0; KINDS], number, 0);
        for (position, radix) in self.radices.into_iter().enumerate() {
            if radix > 1 {
                (digits[position], rest) = (rest % radix, rest / radix);
            }
            if position == 0 {
                first_entry = rest * self.loose_radix;
            }
        }
        let ranks: [_; KINDS] = std::array::from_fn(|kind| digits[self.digits[kind].position]);
        let pieces: [_; KINDS] = std::array::from_fn(|kind| self.digits[kind].sets[ranks[kind]]);
        let empty = self.spec.squares - (pieces[0] | pieces[1] | pieces[2] | pieces[3]);
        Row { number, pieces, ranks, empty, first_entry }
    }

    /// Where the loose piece can stand: nowhere if two of the others share a square.
    #[inline(always)]
    pub(super) fn positions(&self, row: &Row<N>) -> Bitboard<N> {
        let [first, second, third, fourth] = row.pieces;
        let shared = (first & second) | (third & fourth) | ((first | second) & (third | fourth));
        if shared.any() { Bitboard::EMPTY } else { row.empty & self.digits[self.loose].squares }
    }

    /// Of the rows that share a position, one has it among these squares: those beyond the loose piece's likes.
    #[inline(always)]
    pub(super) fn representatives(&self, row: &Row<N>) -> Bitboard<N> {
        row.pieces[self.loose].bits().fold(self.spec.squares, |squares, bit| squares - self.before(bit))
    }

    /// Gives the entry of each of the row's positions, counted within one side to move.
    #[inline(always)]
    pub(super) fn entries(&self, row: &Row<N>) -> impl Fn(Bit) -> usize + use<'_, N> {
        let (first, ranks) = (row.first_entry, &self.loose_ranks[row.ranks[self.loose] * self.width..][..self.width]);
        move |bit| first + ranks[usize::from(bit)] as usize
    }

    /// The position of `row` with the loose piece on `loose`, or without it if that is empty.
    #[inline(always)]
    pub(super) fn position(&self, row: &Row<N>, mover: Colour, loose: Bitboard<N>) -> Position<N> {
        let of = |kind| row.pieces[kind] | loose.when(kind == self.loose);
        let (white, black) = (of(0) | of(1), of(2) | of(3));
        let (own, opponent) = if mover == Colour::White { (white, black) } else { (black, white) };
        Position { own, opponent, kings: of(1) | of(3), ..Position::empty(mover) }
    }

    /// Gives the row in which the piece on `from` has moved along a line, and the path on which the loose piece would
    /// block that move.
    #[inline(always)]
    pub(super) fn moves_of(
        &self,
        row: &Row<N>,
        kind: Kind,
        from: Bit,
    ) -> impl Fn(Bit) -> (usize, Bitboard<N>) + use<'_, N> {
        let digit = &self.digits[kind];
        let (without_digit, stride) = (row.number - row.ranks[kind] * digit.stride, digit.stride);
        let others = rank(row.pieces[kind] ^ Bitboard::single(from), self.places.of(kind));
        let ranks = &digit.moved[others * self.width..][..self.width];
        let paths = &self.paths[usize::from(from) * self.width..][..self.width];
        move |to| (without_digit + ranks[usize::from(to)] as usize * stride, paths[usize::from(to)])
    }

    /// The squares with an earlier place than `square`. Moving a piece there leads to an earlier row.
    #[inline(always)]
    pub(super) fn before(&self, square: Bit) -> Bitboard<N> {
        self.before[usize::from(square)]
    }

    /// Visits each row that one quiet move of `side` links with `row`, promotions aside, with the path of that move.
    #[inline(always)]
    pub(super) fn visit_neighbours(
        &self,
        row: &Row<N>,
        side: Colour,
        time: Time,
        mut visit: impl FnMut(usize, Bitboard<N>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for kind in [kings_of(side), men_of(side)] {
            let digit = &self.digits[kind];
            for from in row.pieces[kind].bits() {
                let moved = self.moves_of(row, kind, from);
                let ends = match piece_of(kind).is_king {
                    true => self.spec.king_destinations(from, row.empty),
                    false => self.man_steps(side, Bitboard::single(from), row.empty & digit.squares, time),
                };
                for (number, path) in ends.bits().map(moved) {
                    visit(number, path)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The squares from which the loose piece reaches one of `ends` by a quiet move that is no promotion.
    #[inline(always)]
    pub(super) fn loose_origins(&self, row: &Row<N>, ends: Bitboard<N>) -> Bitboard<N> {
        let (spec, piece) = (self.spec, piece_of(self.loose));
        if !piece.is_king {
            return self.man_steps(piece.colour, ends & self.digits[self.loose].squares, row.empty, Time::Backwards);
        }
        let (mut origins, mut fronts) = (Bitboard::EMPTY, [ends; 2 * QUIET_AXES]);
        loop {
            let mut moving = Bitboard::EMPTY;
            for axis in 0..QUIET_AXES {
                both_ways!(down => {
                    let front = &mut fronts[direction(axis, down)];
                    *front = spec.step(&spec.kings, *front, row.empty, (axis, down));
                    moving |= *front;
                });
            }
            origins |= moving;
            if !spec.kings_fly() || !moving.any() {
                return origins;
            }
        }
    }

    /// The `open` squares to which the `men` of `side` can step, or from which they can have come.
    #[inline(always)]
    pub(super) fn man_steps(&self, side: Colour, men: Bitboard<N>, open: Bitboard<N>, time: Time) -> Bitboard<N> {
        // A man's step taken back is a step of the other side's man.
        self.spec.steps(&self.spec.men[side as usize ^ usize::from(time == Time::Backwards)], men, open)
    }
}
