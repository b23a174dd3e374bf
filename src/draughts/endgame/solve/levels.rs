//! Spreading values backwards through the quiet moves, one ply at a time.
//!
//! White's wins and Black's losses decide each other, and so do Black's wins and White's losses: two separate runs of
//! levels, or one where the second is its mirror image. A level changes the rows of one side, and only takes from the
//! `unreached` sets of the other.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};

use super::rows::{Row, Time};
use super::{CODE_BITS, FORCED, SIDES, Solver, TASK};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::index::Places;
use crate::draughts::endgame::material::{by_kind, piece_of};
use crate::draughts::endgame::value::{Code, DRAW, GAME_OVER, LAST_CODE};
use crate::draughts::endgame::workers::share_ranges;
use crate::runtime::prefetch;

/// A level has little to do in most rows.
const LEVEL_TASK: usize = 8 * TASK;
/// How many visits early the cells of a row are asked for.
const ROWS_AHEAD: usize = 3;

/// A level for a schedule, in which 0 means never.
#[inline(always)]
fn scheduled(level: Code) -> Code {
    if level > LAST_CODE { 0 } else { level }
}

impl<const N: usize> Solver<'_, N> {
    pub(super) fn run_levels(&self, places: &Places) -> Result<()> {
        let last_exit = AtomicU16::new(GAME_OVER);
        self.for_both_sides(&|mover, rows| {
            last_exit.fetch_max(rows.map(|number| self.schedule_exits(mover, number)).max().unwrap_or(0), Relaxed);
        })?;
        let last_exit = last_exit.into_inner();
        for &winner in &SIDES[..self.index.sides] {
            for level in GAME_OVER.. {
                let mover = if self.coding.is_win(level) { winner } else { winner.opponent() };
                let has_decided = self.run_level(mover, level)?;
                if has_decided && level > LAST_CODE {
                    return Err(self.too_long());
                }
                if !has_decided && level >= last_exit {
                    break;
                }
            }
        }
        // Only a promotion leaves a code in the cell of a position that may stay open.
        if SIDES.iter().any(|side| self.index.material.men(*side) > 0) {
            self.for_both_sides(&|mover, rows| rows.for_each(|number| self.clear_draws(mover, number)))?;
        }
        if self.index.sides == 1 {
            share_ranges(self.job, self.rows.len, TASK, &|rows| {
                rows.for_each(|number| self.mirror_losses(places, number));
                Ok(())
            })?;
        }
        Ok(())
    }

    fn for_both_sides(&self, work: &(dyn Fn(Colour, Range<usize>) + Sync)) -> Result<()> {
        share_ranges(self.job, self.rows.len, TASK, &|rows| {
            SIDES.into_iter().for_each(|mover| work(mover, rows.clone()));
            Ok(())
        })
    }

    /// Sorts a row's positions by their cells, finds those without a move, and returns the level of its last exit.
    fn schedule_exits(&self, mover: Colour, number: usize) -> Code {
        let state = &self.states[mover as usize];
        let (mut open, mut waiting) = (state.open[number].get(), Bitboard::EMPTY);
        if !open.any() {
            return 0;
        }
        let row = &self.rows.row(number);
        let (cells, entry) = (self.cells_of(mover), self.rows.entries(row));
        let (mut first_loss, mut first_win, mut last) = (Code::MAX, Code::MAX, 0);
        let mut note = |code: Code| {
            first_win = first_win.min(if self.coding.is_win(code) { code } else { Code::MAX });
            first_loss = first_loss.min(if self.coding.is_win(code) | (code == DRAW) { Code::MAX } else { code });
            last = last.max(scheduled(code));
        };
        for square in state.waiting[number].get().bits() {
            let cell = cells[entry(square)].get();
            open ^= Bitboard::single(square).when(cell & FORCED != 0);
            waiting |= Bitboard::single(square).when(cell & CODE_BITS != DRAW);
            note(cell & CODE_BITS);
        }
        // Nothing is won yet, so these have no moves at all.
        let blocked = self.without_escape(row, mover, open - waiting);
        for square in blocked.bits() {
            cells[entry(square)].set(FORCED | GAME_OVER);
            note(GAME_OVER);
        }
        state.open[number].set(open - blocked);
        state.unreached[number].set(open - blocked);
        state.waiting[number].set(waiting | blocked);
        for (schedule, first) in self.schedules[mover as usize].iter().zip([first_loss, first_win]) {
            schedule.visits[number].set(scheduled(first));
            schedule.exits[number].set(scheduled(first));
        }
        last
    }

    /// Decides the positions whose code is `level`, and tells whether there were any.
    fn run_level(&self, mover: Colour, level: Code) -> Result<bool> {
        let visits = &self.schedules[mover as usize][usize::from(self.coding.is_win(level))].visits;
        let has_decided = AtomicBool::new(false);
        share_ranges(self.job, self.rows.len, LEVEL_TASK, &|rows| {
            let (mut due, mut len, mut found) = ([0u16; LEVEL_TASK], 0, false);
            for (offset, visit) in (0..).zip(&visits[rows.clone()]) {
                due[len % LEVEL_TASK] = offset;
                len += usize::from(visit.get() == level);
            }
            let numbers = due[..len].iter().map(|offset| rows.start + usize::from(*offset));
            let mut ahead = numbers.clone().skip(ROWS_AHEAD);
            for number in numbers {
                ahead.next().inspect(|later| self.prefetch_cells(mover, *later));
                found |= self.visit(mover, level, number);
            }
            has_decided.fetch_or(found, Relaxed);
            Ok(())
        })?;
        Ok(has_decided.into_inner())
    }

    /// Where the loose piece has no like, the cells of a row lie together, and apart from those of other rows.
    #[inline(always)]
    fn prefetch_cells(&self, mover: Colour, number: usize) {
        const CELLS_OF_A_LINE: usize = 32;
        if self.index.material.0[self.rows.loose] == 1 {
            let len = self.index.radices[self.rows.loose];
            let cells = &self.cells_of(mover)[number * len..][..len];
            cells.iter().step_by(CELLS_OF_A_LINE).chain(cells.last()).for_each(prefetch);
        }
    }

    /// Decides the positions of one row whose code is `level`, and tells whether there were any.
    #[inline(never)]
    fn visit(&self, mover: Colour, level: Code, number: usize) -> bool {
        let is_win = self.coding.is_win(level);
        let (state, row) = (&self.states[mover as usize], &self.rows.row(number));
        let schedule = &self.schedules[mover as usize][usize::from(is_win)];
        let (cells, entry) = (self.cells_of(mover), self.rows.entries(row));
        let (open, waiting) = (state.open[number].get(), state.waiting[number].get());

        let mut due = Bitboard::EMPTY;
        if schedule.exits[number].get() == level {
            let mut next = Code::MAX;
            for square in waiting.bits() {
                let code = cells[entry(square)].get() & CODE_BITS;
                due |= Bitboard::single(square).when(code == level);
                next = next.min(if (code > level) & ((code ^ level) & 1 == 0) { code } else { Code::MAX });
            }
            schedule.exits[number].set(scheduled(next));
        }
        schedule.visits[number].set(schedule.exits[number].get());

        let mut found = (open - state.unreached[number].get()) | (open & due);
        if !is_win {
            found = self.without_escape(row, mover, found - (waiting - due));
        }
        state.unreached[number].set(open - found);
        state.open[number].set(open - found);
        state.waiting[number].set(waiting - (due | found));
        let decided = found | (due - open);
        if !decided.any() {
            return false;
        }
        for square in found.bits() {
            cells[entry(square)].set(level);
        }
        if is_win || self.index.sides == 1 {
            state.settled[number].set(state.settled[number].get() | if is_win { decided } else { found });
        }
        self.reach_predecessors(row, mover.opponent(), decided, level + 1);
        true
    }

    /// Those of `positions` in which every quiet move, promotions aside, leads to a win for the opponent.
    #[inline(always)]
    fn without_escape(&self, row: &Row<N>, mover: Colour, mut positions: Bitboard<N>) -> Bitboard<N> {
        let opponents_wins = &*self.states[mover.opponent() as usize].settled;
        if positions.any() && piece_of(self.rows.loose).colour == mover {
            positions = positions - self.rows.loose_origins(row, row.empty - opponents_wins[row.number].get());
        }
        if positions.any() {
            let _ = self.rows.visit_neighbours(row, mover, Time::Forwards, |number, path| {
                positions = positions & (opponents_wins[number].get() | path);
                if positions.any() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        positions
    }

    /// Marks, for a visit at `level`, the open positions from which `side` has a quiet move to one of `decided`.
    #[inline(always)]
    fn reach_predecessors(&self, row: &Row<N>, side: Colour, decided: Bitboard<N>, level: Code) {
        let unreached = &*self.states[side as usize].unreached;
        let visits = &*self.schedules[side as usize][usize::from(self.coding.is_win(level))].visits;
        let reach = |number: usize, positions: Bitboard<N>| {
            let new = positions & unreached[number].get();
            if new.any() {
                unreached[number].remove(new);
                visits[number].set(level);
            }
        };
        if piece_of(self.rows.loose).colour == side {
            reach(row.number, self.rows.loose_origins(row, decided));
        }
        let _ = self.rows.visit_neighbours(row, side, Time::Backwards, |number, path| {
            reach(number, decided - path);
            ControlFlow::Continue(())
        });
    }

    /// Removes the exits that the row's drawn positions did not take.
    fn clear_draws(&self, mover: Colour, number: usize) {
        let draws = self.states[mover as usize].open[number].get();
        if draws.any() && (mover as usize) < self.index.sides {
            let (cells, entry) = (self.cells_of(mover), self.rows.entries(&self.rows.row(number)));
            draws.bits().for_each(|square| cells[entry(square)].set(DRAW));
        }
    }

    /// Gives White the losses that the levels found for Black.
    fn mirror_losses(&self, places: &Places, number: usize) {
        let losses = self.states[Colour::Black as usize].settled[number].get();
        if losses.any() {
            let (row, images) = (&self.rows.row(number), self.index.locator(places, Colour::Black, true));
            let (cells, entry) = (self.cells_of(Colour::Black), self.rows.entries(row));
            for square in (losses & self.rows.representatives(row)).bits() {
                let position = self.rows.position(row, Colour::Black, Bitboard::single(square));
                self.cells[images.entry(&by_kind(&position))].set(cells[entry(square)].get());
            }
        }
    }
}
