//! Retrograde analysis of one material, a whole bitboard of positions at a time.
//!
//! One piece is left *loose*. A *row* is a placement of all the others, and a set of squares for the loose piece
//! stands for that many positions of the row. A quiet move of another piece then takes a whole set to another row,
//! less the squares on its path, and a move of the loose piece is a shift within the row.
//!
//! Captures and promotions, the *exits*, lead to finished tables and are valued first, by the move generator. The
//! other values then spread backwards from them, one ply for each *level*. Time is proportional to the positions that
//! have an exit, plus the moves of each row for every distance that occurs in it.

mod destinations;
mod exits;
mod levels;
mod outlook;
mod rows;

use super::index::{Geometry, Index};
use super::prober::Prober;
use super::value::{Code, Coding, LAST_CODE};
use super::workers::{SharedCode, SharedSet};
use crate::draughts::Colour;
use crate::draughts::game::Game;
use crate::draughts::spec::Spec;
use crate::error::error;
use crate::runtime::{Job, Pages};
use crate::{Error, Result};
use rows::Rows;

/// The part of a cell that holds a code. Until the position is decided, that is the value of its best exit.
pub(super) const CODE_BITS: Code = 0x3FFF;
/// Marks a cell whose position has no moves but exits, so that its code is final.
const FORCED: Code = 0x8000;
/// Marks a cell whose position has one [`Strike`](outlook::Strike) and no other way to start a capture.
const SOLE_STRIKE: Code = 0x4000;
/// The cell of a position whose best promotion draws. It lies beyond every level, and so bars a loss for good.
const DRAWING_EXIT: Code = LAST_CODE + 1;

/// A cell for each side to move.
pub(super) const CELL_BYTES_OF_A_POSITION: usize = 2 * size_of::<SharedCode>();

const SIDES: [Colour; 2] = [Colour::White, Colour::Black];
/// The rows that a thread takes at a time.
const TASK: usize = 1024;

/// The positions with one side to move, by row. The sets lie apart, as a neighbouring row is asked for only one.
struct States<const N: usize> {
    /// Undecided, and with quiet moves that may decide them.
    open: Pages<SharedSet<N>>,
    /// The open ones, less those with a move to a position that the last level decided.
    unreached: Pages<SharedSet<N>>,
    /// Those whose cell holds an exit for a later level.
    waiting: Pages<SharedSet<N>>,
    /// The wins so far. In a one-sided table Black has its losses here instead.
    settled: Pages<SharedSet<N>>,
}

impl<const N: usize> States<N> {
    fn new(rows: usize) -> Result<Self> {
        let sets = || Pages::zeroed(rows);
        Ok(Self { open: sets()?, unreached: sets()?, waiting: sets()?, settled: sets()? })
    }
}

/// When the rows of one side next need a visit, as the code of that level or 0 for never.
struct Schedule {
    /// For any reason.
    visits: Pages<SharedCode>,
    /// For an exit.
    exits: Pages<SharedCode>,
}

struct Solver<'a, const N: usize> {
    job: &'a Job<'a>,
    spec: &'a Spec<N>,
    coding: Coding,
    index: Index,
    rows: Rows<'a, N>,
    /// By entry, for both sides to move. Positions that differ only in which piece is loose share a cell.
    cells: Pages<SharedCode>,
    /// By side to move.
    states: [States<N>; 2],
    /// By side to move, for its losses and for its wins.
    schedules: [[Schedule; 2]; 2],
}

/// The bytes that [`solve`] needs.
pub(super) fn memory<const N: usize>(spec: &Spec<N>, geometry: &Geometry, index: &Index) -> u64 {
    let bytes_of_a_row = 2 * 4 * (size_of::<SharedSet<N>>() + size_of::<SharedCode>());
    rows::count(geometry, index)
        .saturating_mul(bytes_of_a_row as u64)
        .saturating_add((index.side_len * CELL_BYTES_OF_A_POSITION) as u64)
        .saturating_add(Rows::memory(spec, geometry, index))
}

/// The units of progress that [`solve`] reports.
pub(super) fn work(geometry: &Geometry, index: &Index) -> u64 {
    2 * rows::count(geometry, index)
}

/// The cells of `index`, with the code of each position. The tables that it depends on must be finished.
pub(super) fn solve<const N: usize>(
    job: &Job<'_>,
    game: &Game,
    spec: &Spec<N>,
    prober: &Prober,
    index: Index,
) -> Result<Pages<SharedCode>> {
    let rows = Rows::new(game, spec, prober, &index)?;
    let len = rows.len;
    let schedule = || -> Result<_> { Ok(Schedule { visits: Pages::zeroed(len)?, exits: Pages::zeroed(len)? }) };
    let solver = Solver {
        job,
        spec,
        coding: prober.shelf.coding,
        index,
        rows,
        cells: Pages::zeroed(2 * index.side_len)?,
        states: [States::new(len)?, States::new(len)?],
        schedules: [[schedule()?, schedule()?], [schedule()?, schedule()?]],
    };
    for mover in SIDES {
        solver.value_exits(prober, mover)?;
    }
    solver.run_levels(&prober.places)?;
    Ok(solver.cells)
}

impl<const N: usize> Solver<'_, N> {
    fn cells_of(&self, mover: Colour) -> &[SharedCode] {
        &self.cells[mover as usize * self.index.side_len..][..self.index.side_len]
    }

    #[cold]
    fn too_long(&self) -> Error {
        error!(
            Unsupported,
            "{} has a win of over {} plies, more than a table holds",
            self.index.material,
            LAST_CODE - 1
        )
    }
}
