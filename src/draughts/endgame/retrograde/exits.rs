//! The first step of the solver: giving each position the value of its best *exit*, a move that leaves the placement.
//!
//! Captures, crownings and the moves of men are exits, and all lead to rows that are solved. A position without an exit
//! is marked as both a win and a loss.

use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::captures::{CaptureLists, RowCaptures};
use super::planes::{KeyFormat, KeyPlanes, LOSS, Planes, QUIET, WIN, keep_least, set_number};
use super::quiet_moves::{Motion, Row};
use super::subtables::{Conversion, Subtable};
use super::{Solver, Successors};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::endgame::material::{by_kind, kings_of, men_of, piece_of, position_of, with_piece};
use crate::draughts::endgame::numbering::rank;
use crate::draughts::endgame::row_captures::with_capture;
use crate::draughts::movegen::{BitMove, Budget, Generator, MoveList};
use crate::runtime::with_bit_instructions;

/// Some rows of one placement, side to move and layer.
pub(super) struct RowRange<'a, const N: usize> {
    pub placement: usize,
    pub mover: Colour,
    pub layer: usize,
    /// The number of the first row.
    pub first: usize,
    pub planes: &'a mut [Bitboard<N>],
}

/// The best exits found so far in one row. [`Planes::known_as`] explains `BITS`.
pub(super) struct BestExits<const N: usize, const BITS: usize> {
    keys: KeyPlanes<N>,
    format: KeyFormat,
    /// The positions that have one.
    found: Bitboard<N>,
}

impl<const N: usize, const BITS: usize> BestExits<N, BITS> {
    #[inline(always)]
    pub(super) fn format(&self) -> KeyFormat {
        KeyFormat(self.format.0.known_as::<BITS>())
    }

    /// Takes note of a move from each of `squares` to a position whose key is in `keys`.
    #[inline(always)]
    pub(super) fn offer(&mut self, keys: &[Bitboard<N>], squares: Bitboard<N>) {
        let len = self.format().len();
        keep_least(&mut self.keys[..len], &keys[..len], squares);
        self.found |= squares;
    }

    /// Takes note of a move from each of `squares` to a position with `key`.
    #[inline(always)]
    pub(super) fn offer_key(&mut self, key: u32, squares: Bitboard<N>) {
        let (mut is_less, mut bits, len) = (Bitboard::EMPTY, key, self.format().len());
        for kept in self.keys[..len].iter().rev() {
            is_less = (*kept & is_less) | (*kept | is_less).when(bits & 1 == 0);
            bits >>= 1;
        }
        set_number(&mut self.keys[..len], is_less & squares, key);
        self.found |= squares;
    }

    /// Takes back the moves of `squares`.
    #[inline(always)]
    pub(super) fn forget(&mut self, squares: Bitboard<N>) {
        let len = self.format().len();
        self.keys[..len].iter_mut().for_each(|plane| *plane |= squares);
    }

    /// Those of `squares` for which a better exit is conceivable.
    #[inline(always)]
    fn improvable(&self, squares: Bitboard<N>) -> Bitboard<N> {
        self.keys[..self.format().len()].iter().fold(Bitboard::EMPTY, |any, plane| any | *plane) & squares
    }
}

/// One thread's work on exits.
pub(super) struct ExitFinder<'a, const N: usize> {
    solver: &'a Solver<'a, N>,
    successors: &'a Successors<'a, N>,
    /// Room for the keys of one move.
    keys: KeyPlanes<N>,
    lists: CaptureLists<N>,
    moves: Box<MoveList<N>>,
}

impl<'a, const N: usize> ExitFinder<'a, N> {
    pub(super) fn new(solver: &'a Solver<'a, N>, successors: &'a Successors<'a, N>) -> Self {
        Self { solver, successors, keys: [Bitboard::EMPTY; _], lists: CaptureLists::default(), moves: Box::default() }
    }

    pub(super) fn find(&mut self, ranges: &mut [RowRange<'_, N>]) -> Result<()> {
        const USUAL: usize = Planes::USUAL_PLY_BITS;
        let (KeyFormat(Planes { tiers, ply_bits }), level) =
            (self.solver.format, self.solver.job.control().simd().token());
        for range in ranges {
            // The large builds are on boards of one limb, and only those get copies of their own.
            let specialised = match (tiers, ply_bits) {
                (1, 0) if const { N == 1 } => with_bit_instructions!(level, self.find_in::<1>(range)),
                (2, 0) if const { N == 1 } => with_bit_instructions!(level, self.find_in::<2>(range)),
                (0, USUAL) if const { N == 1 } => with_bit_instructions!(level, self.find_in::<USUAL>(range)),
                _ => None,
            };
            specialised.unwrap_or_else(|| self.find_in::<0>(range))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn find_in<const BITS: usize>(&mut self, range: &mut RowRange<'_, N>) -> Result<()> {
        let Solver { spec, index, quiet_moves, .. } = self.solver;
        let best = &mut BestExits::<N, BITS> {
            keys: [Bitboard::EMPTY; _],
            format: self.solver.format,
            found: Bitboard::EMPTY,
        };
        let format = best.format();
        let (mover, len, free) = (range.mover, self.solver.planes.len(), piece_of(index.free));
        let men = &self.solver.men(&self.successors.shape, range.placement);
        let opponents_state = index.layers.states_in(range.layer, mover).1;
        let man_moves = self.man_moves(men, mover, index.layers.layer(mover, 0, opponents_state));
        for offset in 0..range.planes.len() / len {
            let row = &quiet_moves.row(men, range.first + offset);
            let positions = quiet_moves.positions(row);
            if !positions.any() {
                continue;
            }
            best.keys[..format.len()].fill(Bitboard::FULL);
            best.found = Bitboard::EMPTY;
            let others = &position_of(&row.pieces, mover);
            let quiet = positions - with_capture(spec, others, free);

            for &(to, rows) in man_moves.iter().filter(|(to, _)| quiet.any() && row.empty.has(*to)) {
                format.write(
                    &rows[row.number * len..][..len],
                    self.solver.man_moves_count,
                    &mut self.keys[..format.len()],
                );
                best.offer(&self.keys, quiet - Bitboard::single(to));
            }
            let by_generator = match opponents_state {
                0 => {
                    self.offer_crownings(best, row, mover, quiet);
                    let (solver, keys, lists) = (self.solver, &mut self.keys, &mut self.lists);
                    RowCaptures { solver, spec, row, others, best, keys, lists }.offer(positions - quiet)
                }
                // Only the generator's path takes the opponent's count along.
                _ => (positions - quiet) | self.with_crowning(row, mover, quiet),
            };
            best.forget(by_generator - quiet);
            for square in by_generator.bits() {
                if let Some(key) = self.best_conversion(row, (mover, range.layer), square)? {
                    best.offer_key(key, Bitboard::single(square));
                }
            }

            let (planes, found) = (&mut range.planes[offset * len..][..len], best.found);
            if !format.write_before_move(&best.keys[..format.len()], found, planes) {
                self.solver.has_overflowed.store(true, Relaxed);
            }
            let without_exit = quiet - found;
            (planes[QUIET], planes[WIN], planes[LOSS]) =
                (quiet, planes[WIN] | without_exit, planes[LOSS] | without_exit);
        }
        Ok(())
    }

    /// The moves of the placement's `men` that do not crown: where each ends, and the rows that it leads to in `layer`.
    fn man_moves(&self, men: &Row<N>, mover: Colour, layer: usize) -> SmallVec<[(Bit, &'a [Bitboard<N>]); 8]> {
        let Solver { spec, index, quiet_moves, geometry, planes, .. } = self.solver;
        let (kind, open) = (men_of(mover), men.empty - spec.crowning_rows[mover as usize]);
        let first = (mover.opponent() as usize * index.layers.len() + layer) * index.rows_of_a_placement * planes.len();
        let mut moves = SmallVec::new();
        for from in men.pieces[kind].bits().map(Bitboard::single) {
            for to in quiet_moves.man_steps(mover, from, open, Motion::Move).bits() {
                let mut ranks = Colour::BOTH.map(|side| men.ranks[men_of(side)]);
                ranks[mover as usize] =
                    rank(men.pieces[kind] ^ from ^ Bitboard::single(to), geometry.for_rows.of(kind));
                moves.push((to, &self.successors.placement(mover, ranks)[first..]));
            }
        }
        moves
    }

    /// The squares on which a man of `mover` can be crowned, and those from which it can get there.
    #[inline(always)]
    fn crowning_squares(&self, row: &Row<N>, mover: Colour) -> (Bitboard<N>, Bitboard<N>) {
        let ends = row.empty & self.solver.spec.crowning_rows[mover as usize];
        (ends, self.solver.quiet_moves.man_steps(mover, ends, self.solver.spec.squares, Motion::Unmove))
    }

    /// Those of the `quiet` positions that may have a crowning.
    fn with_crowning(&self, row: &Row<N>, mover: Colour, quiet: Bitboard<N>) -> Bitboard<N> {
        let origins = self.crowning_squares(row, mover).1;
        let by_free_man = origins.when(self.solver.index.free == men_of(mover));
        if (origins & row.pieces[men_of(mover)]).any() { quiet } else { quiet & by_free_man }
    }

    /// Offers the crownings of the `quiet` positions.
    #[inline(always)]
    fn offer_crownings<const BITS: usize>(
        &mut self,
        best: &mut BestExits<N, BITS>,
        row: &Row<N>,
        mover: Colour,
        quiet: Bitboard<N>,
    ) {
        let Some(crowned) = &self.successors.crowned[mover as usize] else { return };
        let (Solver { index, quiet_moves, .. }, format) = (self.solver, best.format());
        let (ends, origins) = self.crowning_squares(row, mover);
        for from in (origins & row.pieces[men_of(mover)]).bits().map(Bitboard::single) {
            for to in quiet_moves.man_steps(mover, from, ends, Motion::Move).bits().map(Bitboard::single) {
                let (mut pieces, squares) = (row.pieces, best.improvable(quiet - to));
                if squares.any() {
                    pieces[men_of(mover)] ^= from;
                    pieces[kings_of(mover)] |= to;
                    crowned.write_keys(&pieces, (index.free, squares), &mut self.keys[..format.len()]);
                    best.offer(&self.keys, squares);
                }
            }
        }
        if index.free == men_of(mover) {
            crowned.for_each_key((&row.pieces, None), (kings_of(mover), ends), |to, key| {
                best.offer_key(key, quiet_moves.man_steps(mover, Bitboard::single(to), quiet, Motion::Unmove));
            });
        }
    }

    /// The least key after the captures or crownings that the generator lists, with the free piece on `square`.
    #[inline(never)]
    fn best_conversion(&mut self, row: &Row<N>, (mover, layer): (Colour, usize), square: Bit) -> Result<Option<u32>> {
        let Solver { spec, job, index, geometry, .. } = self.solver;
        let position = &position_of(&with_piece(row.pieces, index.free, square), mover);
        let counts = (layer > 0).then(|| index.layers.counts(&geometry.for_rows, (&row.pieces, square), layer));
        let count = counts.and_then(|counts| counts[mover.opponent() as usize]);
        self.moves.clear();
        Generator::new(spec, Budget::Job(job)).generate_at_least(position.own_men(), position, &mut self.moves)?;
        let mut least = None;
        for alike in self.moves.chunk_by(|a, b| (a.from, a.crowns, a.captured) == (b.from, b.crowns, b.captured)) {
            let BitMove { captured, from, crowns, .. } = alike[0];
            let kings = (captured & position.kings).count() as u16;
            let conversion = Conversion { men: (captured - position.kings).count() as u16, kings, crowns };
            let subtable: Option<&Subtable<'_>> = match captured.any() {
                true => Some(&self.solver.captures[mover as usize][conversion.number(index.material, mover)]),
                false => self.successors.crowned[mover as usize].as_ref().filter(|_| crowns),
            };
            let Some(subtable) = subtable else { continue };
            let kind = men_of(mover) + usize::from(crowns | position.kings.has(from));
            let left = by_kind(position).map(|pieces| pieces - (captured | Bitboard::single(from)));
            let landings = alike.iter().map(|each| each.to).collect();
            let key = subtable.least_key((&left, count), (kind, landings));
            least = Some(key.min(least.unwrap_or(key)));
        }
        Ok(least)
    }
}
