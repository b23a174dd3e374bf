//! Valuing the captures and promotions of every position, from the finished tables that they lead to.

use std::ops::Range;

use super::destinations::Destinations;
use super::outlook::{Outlook, Strike, disturbing};
use super::rows::Row;
use super::{DRAWING_EXIT, FORCED, SOLE_STRIKE, Solver, TASK};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::endgame::index::Locator;
use crate::draughts::endgame::material::{by_kind, kings_of, piece_of};
use crate::draughts::endgame::prober::Prober;
use crate::draughts::endgame::value::{Code, Coding, DRAW, GAME_OVER, LAST_CODE};
use crate::draughts::endgame::workers::{SharedCode, share_ranges};
use crate::draughts::movegen::{Generator, MoveList};
use crate::draughts::position::Position;

/// The cell of a position in which the opponent's only piece is taken.
const LAST_CAPTURE: Code = FORCED | (GAME_OVER + 1);

impl<const N: usize> Solver<'_, N> {
    /// Writes the best exit of each position to its cell, and leaves `waiting` all that may have one.
    /// White must come first.
    pub(super) fn value_exits(&self, prober: &Prober, mover: Colour) -> Result<()> {
        let destinations = &Destinations::new(prober, self.spec.rules.goal, self.index.material, mover)?;
        let is_mirror_image = mover as usize >= self.index.sides;
        share_ranges(self.job, self.rows.len, TASK, &|rows| {
            let mut valuer = Valuer {
                solver: self,
                mover,
                cells: self.cells_of(mover),
                destinations,
                images: is_mirror_image.then(|| self.index.locator(&prober.places, mover, true)),
                faces_one_piece: self.index.material.pieces_of(mover.opponent()) == 1,
                moves: MoveList::new(),
                merits: vec![0; self.spec.rays.len()],
            };
            valuer.value_rows(rows.clone())?;
            self.job.advance(rows.len() as u64)
        })
    }
}

/// One thread's work on the exits of one side.
struct Valuer<'a, const N: usize> {
    solver: &'a Solver<'a, N>,
    mover: Colour,
    cells: &'a [SharedCode],
    destinations: &'a Destinations<'a>,
    /// Finds the same positions with the colours exchanged, if those have been valued.
    images: Option<Locator<'a>>,
    faces_one_piece: bool,
    moves: MoveList<N>,
    /// By bit.
    merits: Vec<i32>,
}

impl<const N: usize> Valuer<'_, N> {
    fn value_rows(&mut self, numbers: Range<usize>) -> Result<()> {
        let (Solver { spec, rows, states, .. }, mut outlook) = (self.solver, Outlook::new(Vec::new()));
        for number in numbers {
            let row = &rows.row(number);
            let positions = rows.positions(row);
            if positions.any() {
                outlook.survey(spec, rows, &rows.position(row, self.mover, Bitboard::EMPTY));
                let waiting = outlook.with_exits(positions);
                let state = &states[self.mover as usize];
                state.open[number].set(positions);
                state.waiting[number].set(waiting);
                self.value_row(row, &outlook, waiting & rows.representatives(row))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn value_row(&mut self, row: &Row<N>, outlook: &Outlook<N>, mut positions: Bitboard<N>) -> Result<()> {
        let (solver, cells) = (self.solver, self.cells);
        let entry = solver.rows.entries(row);
        let fill = |squares: Bitboard<N>, cell| squares.bits().for_each(|square| cells[entry(square)].set(cell));
        if let Some(images) = &self.images {
            for square in positions.bits() {
                let position = solver.rows.position(row, self.mover, Bitboard::single(square));
                cells[entry(square)].set(solver.cells[images.entry(&by_kind(&position))].get());
            }
            return Ok(());
        }
        if self.faces_one_piece {
            fill(positions & outlook.striking, LAST_CAPTURE);
            positions = positions - outlook.striking;
        }
        for strike in &outlook.strikes {
            let sole = strike.positions & outlook.sole & positions;
            if !sole.any() {
                continue;
            }
            positions ^= sole;
            match strike.king {
                Some(king) => positions |= self.copy_strikes(row, king, strike, sole),
                None => fill(sole, self.best_exit(row, outlook, sole.first())?),
            }
        }
        if outlook.others_capture || outlook.others_promote {
            positions = positions - self.value_bystanders(row, outlook, positions - outlook.involved)?;
        }
        for square in positions.bits() {
            cells[entry(square)].set(self.best_exit(row, outlook, square)?);
        }
        Ok(())
    }

    /// Values `positions` from earlier rows in which `king` makes the same strike from elsewhere on its line.
    /// Returns those for which there is none yet.
    #[inline(always)]
    fn copy_strikes(&self, row: &Row<N>, king: Bit, strike: &Strike<N>, mut positions: Bitboard<N>) -> Bitboard<N> {
        let Solver { spec, rows, .. } = self.solver;
        let line = spec.slide(king, strike.heading, row.empty) | spec.slide(king, strike.heading ^ 1, row.empty);
        let (entry, moved) = (rows.entries(row), rows.moves_of(row, kings_of(self.mover), king));
        for (number, path) in (line & rows.before(king)).bits().map(moved) {
            let earlier_entry = rows.entries(&rows.row(number));
            for square in (positions - path).bits() {
                let cell = self.cells[earlier_entry(square)].get();
                // A cell of another kind is overwritten later, and without the mark nobody copies it meanwhile.
                self.cells[entry(square)].set(cell);
                positions ^= Bitboard::single(square).when(cell & SOLE_STRIKE != 0);
            }
            if !positions.any() {
                break;
            }
        }
        positions
    }

    /// Values those of `positions` whose exits are the same as without the loose piece, and returns them.
    #[inline(never)]
    fn value_bystanders(&mut self, row: &Row<N>, outlook: &Outlook<N>, positions: Bitboard<N>) -> Result<Bitboard<N>> {
        if positions == positions.lowest() {
            return Ok(Bitboard::EMPTY);
        }
        let Solver { spec, rows, .. } = self.solver;
        let others = &rows.position(row, self.mover, Bitboard::EMPTY);
        let is_forced = self.list_exits(others, outlook.others_capture)?;
        let bystanders = positions
            - match is_forced {
                true => disturbing(spec, others, &self.moves, piece_of(rows.loose).colour != self.mover),
                false => self.moves.iter().map(|promotion| promotion.to).collect(),
            };
        self.destinations.best_of_each(spec, (others, &self.moves), (rows.loose, bystanders), &mut self.merits);
        let entry = rows.entries(row);
        for square in bystanders.bits() {
            let cell = self.cell(self.merits[usize::from(square)], is_forced, outlook.sole.has(square))?;
            self.cells[entry(square)].set(cell);
        }
        Ok(bystanders)
    }

    /// The cell of the position with the loose piece on `square`.
    #[inline(never)]
    fn best_exit(&mut self, row: &Row<N>, outlook: &Outlook<N>, square: Bit) -> Result<Code> {
        let position = &self.solver.rows.position(row, self.mover, Bitboard::single(square));
        let is_forced = self.list_exits(position, outlook.capturing.has(square))?;
        if self.moves.is_empty() {
            return Ok(DRAW);
        }
        self.cell(self.destinations.best(position, &self.moves), is_forced, outlook.sole.has(square))
    }

    /// Lists the exits of `position` in `moves`, and tells whether they are captures.
    #[inline(always)]
    fn list_exits(&mut self, position: &Position<N>, may_capture: bool) -> Result<bool> {
        let (Solver { spec, job, .. }, moves) = (self.solver, &mut self.moves);
        moves.clear();
        if may_capture {
            Generator::new(spec, *job).generate(position, moves)?;
            if moves.first().is_some_and(|first| first.captured.any()) {
                return Ok(true);
            }
            moves.clear();
        }
        spec.for_each_quiet_move_of(position.own_men(), position, |quiet| {
            if quiet.crowns {
                moves.push(quiet);
            }
        });
        Ok(false)
    }

    /// The cell of a position whose best exit has `merit`.
    #[inline(always)]
    fn cell(&self, merit: i32, is_forced: bool, has_sole_strike: bool) -> Result<Code> {
        match Coding::code_of_best_move(merit) {
            code if code > LAST_CODE => Err(self.solver.too_long()),
            code if is_forced => Ok(FORCED | (SOLE_STRIKE * Code::from(has_sole_strike)) | code),
            DRAW => Ok(DRAWING_EXIT),
            code => Ok(code),
        }
    }
}
