//! A variant's rules as numbered traits, so that a new rule changes no struct.

use super::choices;
use super::pieces::{BOARDCOUNT_DRAUGHTS_BLACK, BOARDCOUNT_DRAUGHTS_WHITE};
use crate::draughts::{Colour, Variant};
use crate::error::{bail, error};
use crate::{Result, Size};

/// Trait: the board's width, 2 to 26 (to 20 on orthogonal lines).
pub const BOARDCOUNT_DRAUGHTS_TRAIT_WIDTH: u32 = 1;
/// Trait: the board's height, likewise.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_HEIGHT: u32 = 2;
/// Trait: 1 if White's bottom-left square is played, 0 for the other colouring.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_CORNER_IS_PLAYED: u32 = 3;
/// Trait: the side that starts, BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_FIRST_MOVER: u32 = 4;
/// Trait: where men start. A BOARDCOUNT_DRAUGHTS_START value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_START: u32 = 5;
/// Trait: how squares are written. A BOARDCOUNT_DRAUGHTS_NAMING value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_NAMING: u32 = 6;
/// Trait: the lines along which pieces go. A BOARDCOUNT_DRAUGHTS_LINES value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_LINES: u32 = 7;
/// Trait: 1 if men capture backwards too.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_MEN_CAPTURE_BACKWARDS: u32 = 8;
/// Trait: 1 if men may capture kings.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_MEN_CAPTURE_KINGS: u32 = 9;
/// Trait: how far kings go. A BOARDCOUNT_DRAUGHTS_KINGS value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_KINGS: u32 = 10;
/// Trait: which captures are legal. A BOARDCOUNT_DRAUGHTS_PRIORITY value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_PRIORITY: u32 = 11;
/// Trait: when captured pieces leave. A BOARDCOUNT_DRAUGHTS_REMOVAL value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_REMOVAL: u32 = 12;
/// Trait: what a man does on the far row in mid-capture. A BOARDCOUNT_DRAUGHTS_CROWNING value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_CROWNING: u32 = 13;
/// Trait: 1 if a side with a man may not make a fourth quiet move in a row with one king.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_KING_MOVE_LIMIT: u32 = 14;
/// Trait: who wins. A BOARDCOUNT_DRAUGHTS_GOAL value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_GOAL: u32 = 15;
/// Trait: the occurrence of a position that draws, to 255; 0 for no such rule.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_REPETITIONS: u32 = 16;
/// Trait: the plies without progress that draw, to 65535; 0 for no such rule.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_IDLE_PLIES: u32 = 17;
/// Trait: 1 if a man's move is progress, as a capture always is.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_MAN_MOVE_IS_PROGRESS: u32 = 18;
/// Trait: the move limits in small endings. A BOARDCOUNT_DRAUGHTS_ENDINGS value.
pub const BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_ENDINGS: u32 = 19;

/// Sets `field` to the choice numbered `new`, if given, and returns the number of the choice that it holds.
fn choice<T: Copy + PartialEq>(field: &mut T, choices: &[(u32, T)], new: Option<u32>) -> Result<u32> {
    if let Some(new) = new {
        let out_of_range = || error!(InvalidArgument, "this trait takes 0 to {}, not {new}", choices.len() - 1);
        *field = choices.iter().find(|(number, _)| *number == new).ok_or_else(out_of_range)?.1;
    }
    let held = choices.iter().find(|(_, choice)| choice == field);
    Ok(held.ok_or_else(|| error!(Unsupported, "this trait's value has no number"))?.0)
}

/// Sets `field` to `new`, if given, and returns its value.
fn number<T: Copy + TryFrom<u32> + TryInto<u32>>(field: &mut T, new: Option<u32>) -> Result<u32> {
    if let Some(new) = new {
        *field = new.try_into().map_err(|_| error!(InvalidArgument, "{new} is too large for this trait"))?;
    }
    Ok((*field).try_into().unwrap_or(u32::MAX))
}

/// Sets a trait to `new`, if given, and returns its value.
pub(super) fn access(variant: &mut Variant, which: u32, new: Option<u32>) -> Result<u32> {
    const FLAG: &[(u32, bool)] = &[(0, false), (1, true)];
    const SIDE: &[(u32, Colour)] =
        &[(BOARDCOUNT_DRAUGHTS_WHITE, Colour::White), (BOARDCOUNT_DRAUGHTS_BLACK, Colour::Black)];
    let Variant { rules, size: Size { width, height }, .. } = variant;
    match which {
        BOARDCOUNT_DRAUGHTS_TRAIT_WIDTH => number(width, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_HEIGHT => number(height, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_CORNER_IS_PLAYED => choice(&mut variant.corner_is_played, FLAG, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_FIRST_MOVER => choice(&mut variant.first_mover, SIDE, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_START => choice(&mut variant.start, choices::START, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_NAMING => choice(&mut variant.naming, choices::NAMING, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_LINES => choice(&mut rules.lines, choices::LINES, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_MEN_CAPTURE_BACKWARDS => choice(&mut rules.men_capture_backwards, FLAG, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_MEN_CAPTURE_KINGS => choice(&mut rules.men_capture_kings, FLAG, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_KINGS => choice(&mut rules.kings, choices::KINGS, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_PRIORITY => choice(&mut rules.priority, choices::PRIORITY, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_REMOVAL => choice(&mut rules.removal, choices::REMOVAL, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_CROWNING => choice(&mut rules.crowning, choices::CROWNING, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_KING_MOVE_LIMIT => choice(&mut rules.king_move_limit, FLAG, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_GOAL => choice(&mut rules.goal, choices::GOAL, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_REPETITIONS => number(&mut rules.draws.repetitions, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_IDLE_PLIES => number(&mut rules.draws.idle_plies, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_MAN_MOVE_IS_PROGRESS => choice(&mut rules.draws.man_move_is_progress, FLAG, new),
        BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_ENDINGS => choice(&mut rules.draws.endings, choices::ENDINGS, new),
        _ => bail!(InvalidArgument, "{which} is no BOARDCOUNT_DRAUGHTS_TRAIT value"),
    }
}
