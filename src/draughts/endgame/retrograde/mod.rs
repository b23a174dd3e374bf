//! Retrograde analysis (Thompson, "Retrograde analysis of certain endgames", 1986), of a whole row of positions at a
//! time. [`numbering`](super::numbering) explains rows, placements and slices.
//!
//! The solver takes one `slice` at a time, and its placements from the most advanced on. In each it first values the
//! moves that leave the placement (`exits`, `captures`), from later placements and from the `subtables` of other
//! materials. Values then spread backwards through the other moves (`placement`, `passes`, `quiet_moves`). Whatever no
//! pass decides is a draw. The rules about the long diagonal are applied last (`long_diagonal`).
//!
//! The kinds of table differ only in the `planes` of a value, and in which moves restart the count of plies
//! (`problem`).

mod captures;
mod exits;
mod long_diagonal;
mod passes;
mod placement;
pub(super) mod planes;
mod problem;
mod quiet_moves;
mod slice;
mod subtables;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::material::{KINDS, Kind, Material, men_of};
use super::move_limits::MoveLimits;
use super::numbering::{RowIndex, SliceShape, TableGeometry};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::movegen::Spec;
use crate::runtime::Job;
use exits::{ExitFinder, RowRange};
pub(super) use long_diagonal::apply_long_diagonal_rules;
use passes::PassMemory;
use planes::{KeyFormat, Planes};
pub(super) use problem::Problem;
use quiet_moves::{QuietMoves, Row, filled};
pub(super) use slice::{Slice, SolvedMaterial};
use subtables::{Conversion, KeyRows, Subtable};
pub(super) use subtables::{Source, subtable_materials};

/// The number of rows that a thread takes at a time.
const ROWS_OF_A_TASK: usize = 2048;

/// The number of threads that are worth starting for so many `tasks`.
pub(super) fn threads_for(job: &Job<'_>, tasks: usize) -> usize {
    const FEWEST_TASKS_OF_A_THREAD: usize = 2;
    job.control().threads().min(tasks / FEWEST_TASKS_OF_A_THREAD)
}

/// The solver of one material.
pub(super) struct Solver<'a, const N: usize> {
    job: &'a Job<'a>,
    geometry: &'a TableGeometry,
    spec: &'a Spec<N>,
    problem: &'a Problem,
    index: &'a RowIndex,
    limits: Option<MoveLimits>,
    planes: Planes,
    format: KeyFormat,
    /// Whether the count of plies goes on after a man's move.
    man_moves_count: bool,
    quiet_moves: QuietMoves<'a, N>,
    /// By mover, and then by the number of the conversion.
    captures: [Vec<Subtable<'a>>; 2],
    /// The same for [`Problem::subtables_in_rows`], and then by the kind that is free.
    captures_in_rows: [Vec<[Option<KeyRows>; KINDS]>; 2],
    has_overflowed: AtomicBool,
}

/// The rows of the same number of pieces that the exits of one slice lead to.
struct Successors<'a, const N: usize> {
    shape: SliceShape,
    /// The placements of the slice that are solved. The others are empty.
    solved: Vec<&'a [Bitboard<N>]>,
    /// By colour: the slice in which its leading man is one line further on.
    ahead: [Option<(SliceShape, &'a Slice)>; 2],
    /// By colour, if it may have a crowning.
    crowned: [Option<Subtable<'a>>; 2],
}

impl<'a, const N: usize> Successors<'a, N> {
    /// The placement in which the men have `ranks`, after `mover` has moved one.
    fn placement(&self, mover: Colour, ranks: [usize; 2]) -> &'a [Bitboard<N>] {
        match &self.ahead[mover as usize] {
            Some((shape, slice)) if ranks[mover as usize] >= shape.ranks[mover as usize].start => {
                slice.placement(shape.placement(ranks))
            }
            _ => self.solved[self.shape.placement(ranks)],
        }
    }
}

impl<'a, const N: usize> Solver<'a, N> {
    /// `sources` has every material, as it is stored, that a capture leads to.
    pub(super) fn new(
        job: &'a Job<'a>,
        (geometry, spec): (&'a TableGeometry, &'a Spec<N>),
        problem: &'a Problem,
        sources: &'a FxHashMap<Material, Source<'a>>,
    ) -> Result<Self> {
        let Problem { ref index, limits, planes, exits_have_plies } = *problem;
        let mut solver = Self {
            job,
            geometry,
            spec,
            problem,
            index,
            limits,
            planes,
            format: problem.format(),
            man_moves_count: exits_have_plies,
            quiet_moves: QuietMoves::new(geometry, spec, index)?,
            captures: Default::default(),
            captures_in_rows: Default::default(),
            has_overflowed: AtomicBool::new(false),
        };
        for mover in Colour::BOTH {
            let leaves = |conversion: Conversion| conversion.leaves(spec.rules.goal, index.material, mover);
            let subtable = |conversion| {
                let left = leaves(conversion).filter(|_| conversion != Conversion::CROWNING);
                solver.subtable(mover, left.map(|left| (left, &sources[&geometry.stored(left)])))
            };
            let captures = Conversion::all(index.material, mover).map(subtable).collect_vec();
            let mut in_rows = captures.iter().map(|_| <[_; KINDS]>::default()).collect_vec();
            for (conversion, free) in problem.subtables_in_rows(mover) {
                let number = conversion.number(index.material, mover);
                let rows = leaves(conversion).map(|left| index.for_subtable(geometry, left, free));
                in_rows[number][free] = Some(KeyRows::new::<N>(job, &captures[number], rows)?);
            }
            solver.captures_in_rows[mover as usize] = in_rows;
            solver.captures[mover as usize] = captures;
        }
        Ok(solver)
    }

    fn subtable<'b>(&self, mover: Colour, left: Option<(Material, &'b Source<'b>)>) -> Subtable<'b>
    where
        'a: 'b,
    {
        let goes_on = |(left, _)| self.limits.is_none_or(|limits| limits.goes_on_in(&MoveLimits::new(self.spec, left)));
        Subtable::new((self.geometry, self.format), mover, left, left.is_some_and(goes_on))
    }

    /// The keys after a `conversion` of `mover`, with a free piece of the kind `free`, if they are kept in rows.
    #[inline(always)]
    fn rows_after(&self, mover: Colour, conversion: Conversion, free: Kind) -> Option<&KeyRows> {
        self.captures_in_rows[mover as usize][conversion.number(self.index.material, mover)][free].as_ref()
    }

    /// A placement, as a row that has only its men.
    fn men(&self, shape: &SliceShape, placement: usize) -> Row<N> {
        let (by_colour, mut ranks) = (shape.ranks_of(placement), [0; KINDS]);
        [ranks[men_of(Colour::White)], ranks[men_of(Colour::Black)]] = by_colour;
        let pieces = self.index.men(&self.geometry.for_rows, by_colour);
        Row { number: 0, pieces, ranks, empty: self.spec.squares - pieces[0] - pieces[2] }
    }

    /// Solves one slice, given those `ahead` of it and the sources that its crownings lead to, each by colour. `None`
    /// if a win has more plies than the planes hold.
    pub(super) fn solve(
        &self,
        slice: usize,
        ahead: [Option<&Slice>; 2],
        crowned: [Option<&Source<'_>>; 2],
    ) -> Result<Option<Slice>> {
        let (index, mut solution) = (self.index, Slice::zeroed(self.index, slice, self.planes, N)?);
        let (shape, placement_len) = (index.shape(slice), solution.placement_len());
        let crowned = |mover: Colour| {
            let left = self.problem.crowned(self.geometry, mover).zip(crowned[mover as usize]);
            self.problem.may_crown(slice, mover).then(|| self.subtable(mover, left))
        };
        let mut successors = Successors {
            solved: filled(&[][..], shape.placements())?,
            ahead: Colour::BOTH.map(|side| Some((index.shape(index.slice_ahead(slice, side)?), ahead[side as usize]?))),
            crowned: Colour::BOTH.map(crowned),
            shape,
        };
        // A man's move adds one to the lines that the men have advanced in all, so placements with one sum are
        // independent.
        let mut by_advance: Vec<Vec<(usize, &mut [Bitboard<N>])>> = Vec::new();
        let [whites, blacks] = Colour::BOTH.map(|side| self.advances(&successors.shape, side));
        let placements = bytemuck::cast_slice_mut(&mut solution.words).chunks_exact_mut(placement_len).enumerate();
        for (((white_men, white), (black_men, black)), placement) in
            itertools::iproduct!(&whites, &blacks).zip(placements)
        {
            if !(*white_men & *black_men).any() {
                by_advance.resize_with(by_advance.len().max(white + black + 1), Vec::new);
                by_advance[white + black].push(placement);
            }
        }
        let mut rows_left = (successors.shape.placements() * index.rows_of_a_placement) as u64;
        for mut placements in by_advance.into_iter().rev().filter(|placements| !placements.is_empty()) {
            self.find_exits(&successors, &mut placements)?;
            self.run_passes(&successors.shape, &mut placements)?;
            rows_left -= (placements.len() * index.rows_of_a_placement) as u64;
            placements.into_iter().for_each(|(number, values)| successors.solved[number] = values);
        }
        self.job.advance(2 * rows_left * index.layers.len() as u64)?;
        drop(successors);
        Ok(Some(solution).filter(|_| !self.has_overflowed.load(Relaxed)))
    }

    /// For each rank that the men of `side` have in `shape`: those men, and the lines that they have advanced in all.
    fn advances(&self, shape: &SliceShape, side: Colour) -> Vec<(Bitboard<N>, usize)> {
        let compiled = &self.geometry.compiled;
        let of_rank = |rank| {
            let ranks = Colour::BOTH.map(|each| if each == side { rank } else { 0 });
            let men: Bitboard<N> = self.index.men(&self.geometry.for_rows, ranks)[men_of(side)];
            (men, men.bits().map(|man| compiled.grid.advance(side, compiled.square(man))).sum())
        };
        shape.ranks[side as usize].clone().map(of_rank).collect()
    }

    fn find_exits(&self, successors: &Successors<'_, N>, placements: &mut [(usize, &mut [Bitboard<N>])]) -> Result<()> {
        let (index, len) = (self.index, self.planes.len());
        let rows = index.rows_of_a_placement;
        let mut ranges = Vec::new();
        for (placement, values) in placements {
            let parts =
                itertools::iproduct!(Colour::BOTH, 0..index.layers.len()).zip(values.chunks_exact_mut(rows * len));
            for ((mover, layer), planes) in
                parts.filter(|((mover, layer), _)| index.layers.states_in(*layer, *mover).0 == 0)
            {
                let range = |(number, planes)| RowRange {
                    placement: *placement,
                    mover,
                    layer,
                    first: number * ROWS_OF_A_TASK,
                    planes,
                };
                ranges.extend(planes.chunks_mut(ROWS_OF_A_TASK * len).enumerate().map(range));
            }
        }
        let tasks = ranges.chunks_mut(ROWS_OF_A_TASK.div_ceil(rows));
        let start = |_| Ok(Box::new(ExitFinder::new(self, successors)));
        let finders = self.job.fold_tasks(threads_for(self.job, tasks.len()), tasks, start, |finder, ranges| {
            finder.find(ranges)?;
            let rows_of =
                |range: &RowRange<'_, N>| range.planes.len() / len * index.layers.states[range.mover as usize];
            self.job.advance(ranges.iter().map(rows_of).sum::<usize>() as u64)
        });
        finders.map(drop)
    }

    fn run_passes(&self, shape: &SliceShape, placements: &mut [(usize, &mut [Bitboard<N>])]) -> Result<()> {
        let rows = 2 * self.index.layers.len() * self.index.rows_of_a_placement;
        let threads = threads_for(self.job, placements.len() * rows / ROWS_OF_A_TASK);
        let tasks = placements.chunks_mut(ROWS_OF_A_TASK.div_ceil(rows));
        let memories = self.job.fold_tasks(
            threads,
            tasks,
            |_| PassMemory::new(rows),
            |memory, placements| {
                let solve = |(number, values): &mut (usize, &mut [_])| {
                    self.solve_placement(&self.men(shape, *number), values, memory)
                };
                placements.iter_mut().try_for_each(solve)
            },
        );
        memories.map(drop)
    }
}
