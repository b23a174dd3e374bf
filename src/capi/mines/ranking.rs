//! Advice with the moves that were compared with it.

use std::mem::MaybeUninit;

use super::board::{boardcount_mines_board, boardcount_mines_point, place, with_board};
use super::games::boardcount_mines_advice;
use crate::capi::boundary::{array, give, guard, required, write_array};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::mines::{self, Candidate, Ranking};

/// The best Minesweeper move, and how other moves compare with it.
pub struct boardcount_mines_ranking {
    ranking: Ranking,
    advice: boardcount_mines_advice,
}

/// A move in a ranking.
#[repr(C)]
pub struct boardcount_mines_candidate {
    /// The cell to open.
    pub cell: boardcount_mines_point,
    /// The chance that it is safe.
    pub safety: f64,
    /// The chance of winning after it with best play, or NaN unless a search of all layouts found that.
    pub win_chance: f64,
    /// Its chance of winning as a share of the best move's. It is an estimate where win_chance is NaN.
    pub worth: f64,
}

/// Finds the move of boardcount_mines_advise, and ranks it with the next best guesses and with `count` covered `cells`.
/// An empty array may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_rank(
    board: *const boardcount_mines_board,
    cells: *const boardcount_mines_point,
    count: usize,
    control: *const boardcount_control,
    ranking: Option<&mut MaybeUninit<*mut boardcount_mines_ranking>>,
) -> boardcount_status {
    guard(|| {
        let output = required(ranking, "ranking")?;
        // SAFETY: the array has `count` cells, and the header's rule for options holds.
        let (cells, control) = unsafe { (array(cells, count, "cells")?, read_control(control)?) };
        let cells: Vec<_> = cells.iter().map(|cell| place(cell.x, cell.y)).collect();
        // SAFETY: the header's rule for handles.
        let ranking = unsafe { with_board(board, &control, |board| mines::rank(board, &cells, &control)) }?;
        give(output, boardcount_mines_ranking { advice: ranking.advice.clone().into(), ranking });
        Ok(())
    })
}

/// Lends the advice.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_ranking_advice(
    ranking: Option<&boardcount_mines_ranking>,
) -> Option<&boardcount_mines_advice> {
    ranking.map(|ranking| &ranking.advice)
}

/// The advised cell, and then the others by falling worth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_ranking_candidates(
    ranking: Option<&boardcount_mines_ranking>,
    buffer: *mut boardcount_mines_candidate,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let candidate = |&Candidate { cell, safety, win_chance, worth }| boardcount_mines_candidate {
            cell: cell.into(),
            safety,
            win_chance: win_chance.unwrap_or(f64::NAN),
            worth,
        };
        let candidates = required(ranking, "ranking")?.ranking.candidates.iter().map(candidate);
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(candidates, buffer, capacity, length) }
    })
}

/// Draws the heat map with the candidates as an SVG picture.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_ranking_svg(
    ranking: Option<&boardcount_mines_ranking>,
    svg: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(svg, "svg")?, required(ranking, "ranking")?.ranking.svg().into());
        Ok(())
    })
}

/// Frees a ranking.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_ranking_free(ranking: Option<Box<boardcount_mines_ranking>>) {
    drop(ranking);
}
