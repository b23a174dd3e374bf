//! Hints and their proofs.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::board::{boardcount_mines_board, boardcount_mines_point, place, with_board};
use super::cells::boardcount_mines_cells;
use crate::capi::boundary::{self, c_string, give, guard, optional_text, required};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::error::{bail, error};
use crate::mines::{self, Difficulty, Hint, HintOptions, Proof};
use crate::{Coordinates, Result};

/// Difficulty: none, where there is no proof; or any, when asking for boards.
pub const BOARDCOUNT_MINES_DIFFICULTY_ANY: u32 = 0;
/// Difficulty: one number has all its mines, or needs all its cells.
pub const BOARDCOUNT_MINES_DIFFICULTY_SINGLE: u32 = 1;
/// Difficulty: two overlapping numbers decide the cells that they do not share.
pub const BOARDCOUNT_MINES_DIFFICULTY_PAIR: u32 = 2;
/// Difficulty: a supposed mine breaks a number after at most two rounds of single numbers.
pub const BOARDCOUNT_MINES_DIFFICULTY_CHAIN: u32 = 3;
/// Difficulty: any other reasoning from the numbers alone.
pub const BOARDCOUNT_MINES_DIFFICULTY_CASES: u32 = 4;
/// Difficulty: reasoning that needs the mine total.
pub const BOARDCOUNT_MINES_DIFFICULTY_TOTAL: u32 = 5;

/// Cell to prove: the easiest certain one that is not a flagged mine.
pub const BOARDCOUNT_MINES_PROVE_EASIEST: u32 = 0;
/// Cell to prove: the easiest safe one.
pub const BOARDCOUNT_MINES_PROVE_SAFE: u32 = 1;
/// Cell to prove: the one that is named.
pub const BOARDCOUNT_MINES_PROVE_CELL: u32 = 2;

pub(super) fn difficulty_code(difficulty: Difficulty) -> u32 {
    BOARDCOUNT_MINES_DIFFICULTY_SINGLE + difficulty as u32
}

pub(super) fn difficulty_of(code: u32) -> Result<Option<Difficulty>> {
    let difficulty = Difficulty::ALL.into_iter().find(|&difficulty| difficulty_code(difficulty) == code);
    if difficulty.is_none() && code != BOARDCOUNT_MINES_DIFFICULTY_ANY {
        bail!(InvalidArgument, "the difficulty is {code}, which is no BOARDCOUNT_MINES_DIFFICULTY value");
    }
    Ok(difficulty)
}

/// What a Minesweeper hint is to be about.
#[repr(C)]
pub struct boardcount_mines_hint_options {
    /// sizeof(boardcount_mines_hint_options).
    pub size: u32,
    /// A BOARDCOUNT_MINES_PROVE value.
    pub prove: u32,
    /// The covered cell, for BOARDCOUNT_MINES_PROVE_CELL.
    pub cell: boardcount_mines_point,
    /// As in boardcount_mines_deduce_options. With an open edge the mine total is not used.
    pub edges: *const c_char,
}

/// Why a Minesweeper cell is certain, or that it is not.
///
/// In a proof from constraints, the x of each point is the index of a cell or of a constraint, and y is 0.
pub struct boardcount_mines_proof {
    /// The cell, whether it is a mine, and the difficulty.
    conclusion: Option<(Coordinates, bool, Difficulty)>,
    numbers: boardcount_mines_cells,
    steps: Vec<CString>,
    wrong_flags: boardcount_mines_cells,
    /// What draws the picture, for a proof on a board.
    hint: Option<Hint>,
}

impl boardcount_mines_proof {
    pub(super) fn new<P: Copy>(proof: Option<&Proof<P>>, steps: &[String], point: fn(P) -> Coordinates) -> Self {
        Self {
            conclusion: proof.map(|proof| (point(proof.cell), proof.is_mine, proof.difficulty)),
            numbers: boardcount_mines_cells::plain(proof.iter().flat_map(|proof| &proof.numbers).copied().map(point)),
            steps: steps.iter().map(|step| c_string(step)).collect(),
            wrong_flags: boardcount_mines_cells::plain([]),
            hint: None,
        }
    }
}

/// Proves a cell from as few numbers as it can. If no cell is certain it still succeeds: see
/// boardcount_mines_proof_is_found. Fails with BOARDCOUNT_ILLEGAL if the position is impossible.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_mines_hint(
    board: *const boardcount_mines_board,
    options: *const boardcount_mines_hint_options,
    control: *const boardcount_control,
    proof: Option<&mut MaybeUninit<*mut boardcount_mines_proof>>,
) -> boardcount_status {
    guard(|| {
        let output = required(proof, "proof")?;
        // SAFETY: the header's rule for options; every field takes any bytes.
        let (given, control) = unsafe { (boundary::options(options, "options")?, read_control(control)?) };
        if given.prove > BOARDCOUNT_MINES_PROVE_CELL {
            let prove = given.prove;
            return Err(
                error!(InvalidArgument, "options->prove is {prove}, which is no BOARDCOUNT_MINES_PROVE value").into()
            );
        }
        let options = HintOptions {
            cell: (given.prove == BOARDCOUNT_MINES_PROVE_CELL).then(|| place(given.cell.x, given.cell.y)),
            safe_only: given.prove == BOARDCOUNT_MINES_PROVE_SAFE,
            // SAFETY: the header's rule for text.
            edges: unsafe { optional_text(given.edges, "options->edges") }?.map(str::parse).transpose()?,
        };
        // SAFETY: the header's rule for handles.
        let hint = unsafe { with_board(board, &control, |board| mines::hint(board, &options, &control)) }?;
        let proof = boardcount_mines_proof::new(hint.proof(), hint.steps(), |place| place);
        let wrong_flags = boardcount_mines_cells::plain(hint.wrong_flags().iter().copied());
        give(output, boardcount_mines_proof { wrong_flags, hint: Some(hint), ..proof });
        Ok(())
    })
}

/// Whether a cell was proved. If not, a hint on a board has one step, which says why.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_is_found(proof: Option<&boardcount_mines_proof>) -> bool {
    proof.is_some_and(|proof| proof.conclusion.is_some())
}

/// The cell that is proved.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_cell(proof: Option<&boardcount_mines_proof>) -> boardcount_mines_point {
    proof.and_then(|proof| proof.conclusion).map_or((0, 0), |(cell, ..)| cell).into()
}

/// Whether that cell is a mine, and not safe.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_is_mine(proof: Option<&boardcount_mines_proof>) -> bool {
    proof.and_then(|proof| proof.conclusion).is_some_and(|(_, is_mine, _)| is_mine)
}

/// The kind of the hardest step, as a BOARDCOUNT_MINES_DIFFICULTY value. Only _TOTAL uses the mine total.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_difficulty(proof: Option<&boardcount_mines_proof>) -> u32 {
    proof.and_then(|proof| proof.conclusion).map_or(0, |(.., difficulty)| difficulty_code(difficulty))
}

/// Lends the list of the numbers that the proof uses.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_numbers(
    proof: Option<&boardcount_mines_proof>,
) -> Option<&boardcount_mines_cells> {
    proof.map(|proof| &proof.numbers)
}

/// Lends the list of the position's flags that are on safe cells. For constraints it is empty.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_wrong_flags(
    proof: Option<&boardcount_mines_proof>,
) -> Option<&boardcount_mines_cells> {
    proof.map(|proof| &proof.wrong_flags)
}

/// A step of the proof in a sentence or two, counted from 0; NULL after the last.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_step(proof: Option<&boardcount_mines_proof>, index: usize) -> *const c_char {
    proof.and_then(|proof| proof.steps.get(index)).map_or(std::ptr::null(), |step| step.as_ptr())
}

/// Draws the position with the proof's cell and numbers as an SVG picture. Constraints have none.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_svg(
    proof: Option<&boardcount_mines_proof>,
    svg: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        let (output, proof) = (required(svg, "svg")?, required(proof, "proof")?);
        let hint = proof.hint.as_ref().ok_or_else(|| error!(Unsupported, "constraints have no board to draw"))?;
        give(output, hint.svg().into());
        Ok(())
    })
}

/// Frees a proof.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_mines_proof_free(proof: Option<Box<boardcount_mines_proof>>) {
    drop(proof);
}
