//! Grading layouts, making them to order, and writing them for other programs.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::board::{boardcount_mines_board, boardcount_mines_point, place, with_board};
use super::games::game;
use super::proof::{difficulty_code, difficulty_of};
use crate::capi::boundary::{self, give, guard, refuse_null, required, write_array};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::status::boardcount_status;
use crate::mines::{self, GenerateOptions, LayoutFormat};

/// How a Minesweeper layout plays by logic.
pub struct boardcount_mines_grade {
    summary: boardcount_mines_grade_summary,
    position: Option<boardcount_mines_board>,
}

/// The figures of a grade.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boardcount_mines_grade_summary {
    /// Non-zero if logic alone does not clear the board.
    pub needs_guess: u32,
    /// The hardest reasoning that it needs before any guess, as a BOARDCOUNT_MINES_DIFFICULTY value.
    pub difficulty: u32,
    /// The 3BV: the fewest left clicks that clear the board.
    pub bbbv: u64,
    /// If it needs a guess, the safest cell where logic ends.
    pub guess: boardcount_mines_point,
    /// The chance that this cell is safe; else NaN.
    pub safety: f64,
}

/// Plays a layout by logic from the click `first`. Its mines are the cells that are BOARDCOUNT_MINES_MINE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_grade_new(
    layout: *const boardcount_mines_board,
    first: boardcount_mines_point,
    control: *const boardcount_control,
    grade: Option<&mut MaybeUninit<*mut boardcount_mines_grade>>,
) -> boardcount_status {
    guard(|| {
        let output = required(grade, "grade")?;
        refuse_null(layout, "layout")?;
        // SAFETY: the header's rule for options.
        let (control, first) = (unsafe { read_control(control) }?, place(first.x, first.y));
        // SAFETY: the header's rule for handles.
        let grade = unsafe { with_board(layout, &control, |layout| mines::grade(layout, first, &control)) }?;
        let (guess, safety) = grade.guess.as_ref().map_or(((0, 0), f64::NAN), |guess| (guess.cell, guess.safety));
        let summary = boardcount_mines_grade_summary {
            needs_guess: grade.needs_guess().into(),
            difficulty: difficulty_code(grade.difficulty),
            bbbv: grade.bbbv as u64,
            guess: guess.into(),
            safety,
        };
        let position = grade.guess.map(|guess| boardcount_mines_board(guess.position));
        give(output, boardcount_mines_grade { summary, position });
        Ok(())
    })
}

/// Lends the figures.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_grade_get(
    grade: Option<&boardcount_mines_grade>,
) -> Option<&boardcount_mines_grade_summary> {
    grade.map(|grade| &grade.summary)
}

/// Lends the position in which logic ends; NULL if no guess is needed.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_grade_position(
    grade: Option<&boardcount_mines_grade>,
) -> Option<&boardcount_mines_board> {
    grade.and_then(|grade| grade.position.as_ref())
}

/// Frees a grade.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_grade_free(grade: Option<Box<boardcount_mines_grade>>) {
    drop(grade);
}

/// Which Minesweeper boards to make.
#[repr(C)]
pub struct boardcount_mines_generate_options {
    /// sizeof(boardcount_mines_generate_options).
    pub size: u32,
    /// The hardest reasoning that each board must need, as a BOARDCOUNT_MINES_DIFFICULTY value.
    pub difficulty: u32,
    /// How many boards. Default: 1.
    pub boards: u32,
    /// Non-zero to start at `first`, and not in the middle.
    pub has_first: u32,
    /// See `has_first`.
    pub first: boardcount_mines_point,
    /// The seed of the first board, from which those of the others follow.
    pub seed: u64,
}

/// Minesweeper boards that need no guess.
pub struct boardcount_mines_puzzles(Vec<(boardcount_mines_puzzle, boardcount_mines_board)>);

/// The facts about one such board.
#[repr(C)]
pub struct boardcount_mines_puzzle {
    /// Where to click first.
    pub first: boardcount_mines_point,
    /// The seed with which it is the first board of a series.
    pub seed: u64,
    /// The hardest reasoning that it needs, as a BOARDCOUNT_MINES_DIFFICULTY value.
    pub difficulty: u32,
    /// Always 0.
    pub reserved: u32,
}

/// Makes boards that need no guess. `start` is a BOARDCOUNT_MINES_START value. Fails with BOARDCOUNT_FAILED if the
/// search finds no board of exactly the difficulty. The result does not depend on the number of threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_generate_series(
    width: u32,
    height: u32,
    mines: u32,
    start: u32,
    options: *const boardcount_mines_generate_options,
    control: *const boardcount_control,
    puzzles: Option<&mut MaybeUninit<*mut boardcount_mines_puzzles>>,
) -> boardcount_status {
    guard(|| {
        let output = required(puzzles, "puzzles")?;
        // SAFETY: the header's rule for options; every field takes any bytes.
        let (given, control) = unsafe { (boundary::options(options, "options")?, read_control(control)?) };
        let options = GenerateOptions {
            first_click: (given.has_first != 0).then(|| place(given.first.x, given.first.y)),
            difficulty: difficulty_of(given.difficulty)?,
            boards: given.boards.max(1) as usize,
            seed: given.seed,
        };
        let boards = mines::generate_series(&game(width, height, mines, start)?, &options, &control)?;
        let puzzles = boards.into_iter().map(|mines::GradedPuzzle { puzzle, difficulty, seed }| {
            let (first, difficulty) = (puzzle.first_click.into(), difficulty_code(difficulty));
            (boardcount_mines_puzzle { reserved: 0, first, seed, difficulty }, boardcount_mines_board(puzzle.layout))
        });
        give(output, boardcount_mines_puzzles(puzzles.collect()));
        Ok(())
    })
}

/// Lends the facts about a board, counted from 0; NULL after the last.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_puzzles_get(
    puzzles: Option<&boardcount_mines_puzzles>,
    index: usize,
) -> Option<&boardcount_mines_puzzle> {
    puzzles.and_then(|puzzles| puzzles.0.get(index)).map(|(puzzle, _)| puzzle)
}

/// Lends the layout of a board, in which each cell is BOARDCOUNT_MINES_MINE or its number; NULL after the last.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_puzzles_layout(
    puzzles: Option<&boardcount_mines_puzzles>,
    index: usize,
) -> Option<&boardcount_mines_board> {
    puzzles.and_then(|puzzles| puzzles.0.get(index)).map(|(_, layout)| layout)
}

/// Frees the boards.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_puzzles_free(puzzles: Option<Box<boardcount_mines_puzzles>>) {
    drop(puzzles);
}

/// The bytes of a file that holds a layout and the click `first`, in the `format` "hill", "jsminesweeper", "mbf" or
/// "tatham". JSMinesweeper loads the second and the third as a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_layout_write(
    layout: Option<&boardcount_mines_board>,
    first: boardcount_mines_point,
    format: *const c_char,
    buffer: *mut u8,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let layout = &required(layout, "layout")?.0;
        // SAFETY: the header's rule for text.
        let format: LayoutFormat = unsafe { boundary::text(format, "format") }?.parse()?;
        let bytes = format.write(layout, place(first.x, first.y))?;
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(bytes.into_iter(), buffer, capacity, length) }
    })
}
