//! Variants and their rule traits.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::capi::boundary::{give, guard, required, text, write_array, write_optional, write_text};
use crate::capi::status::boardcount_status;
use crate::draughts::{Colour, Corner, Crowning, Endings, Goal, Grid, Kings, Layout, Lines, Naming, Orientation};
use crate::draughts::{Priority, Removal, Start, Variant};
use crate::error::{bail, error};
use crate::{Result, Size};

/// A kind of draughts: rules, a board and a notation. Boards copy it, so it may be freed or changed after use.
pub struct boardcount_draughts_variant(pub(super) Variant);

/// Trait: the board's width, 2 to 26 (to 20 on orthogonal lines).
pub const BOARDCOUNT_TRAIT_WIDTH: u32 = 1;
/// Trait: the board's height, likewise.
pub const BOARDCOUNT_TRAIT_HEIGHT: u32 = 2;
/// Trait: 1 if White's bottom-left square is played, 0 for the other colouring.
pub const BOARDCOUNT_TRAIT_CORNER_IS_PLAYED: u32 = 3;
/// Trait: the side that starts, BOARDCOUNT_WHITE or BOARDCOUNT_BLACK.
pub const BOARDCOUNT_TRAIT_FIRST_MOVER: u32 = 4;
/// Trait: where men start. 0 from the back row, leaving two rows in the middle; 1 leaving four; 2 from the second
/// row, leaving two; 3 on the back row alone.
pub const BOARDCOUNT_TRAIT_START: u32 = 5;
/// Trait: square names. 0 to 3 numbers, 4 to 7 letters; from White's bottom left, bottom right, top left, top right.
pub const BOARDCOUNT_TRAIT_NAMING: u32 = 6;
/// Trait: 0 diagonal lines; 1 Frisian, with captures along rows and columns too; 2 orthogonal, on every square.
pub const BOARDCOUNT_TRAIT_LINES: u32 = 7;
/// Trait: 1 if men capture backwards too.
pub const BOARDCOUNT_TRAIT_MEN_CAPTURE_BACKWARDS: u32 = 8;
/// Trait: 1 if men may capture kings.
pub const BOARDCOUNT_TRAIT_MEN_CAPTURE_KINGS: u32 = 9;
/// Trait: kings go 0 one step; 1 any distance; 2 so, but stop right behind a last victim that is a king; 3 so, but
/// stop right behind every victim.
pub const BOARDCOUNT_TRAIT_KINGS: u32 = 10;
/// Trait: the compulsory capture is 0 any; 1 of most pieces; 2 of most pieces, then most kings; 3 by the Italian
/// order; 4 of the highest Frisian value; 5 a king's before a man's.
pub const BOARDCOUNT_TRAIT_PRIORITY: u32 = 11;
/// Trait: captured pieces leave 0 after the move; 1 at once; 2 at once, and a king may turn straight back.
pub const BOARDCOUNT_TRAIT_REMOVAL: u32 = 12;
/// Trait: a man on the far row in mid-capture 0 goes on as a man; 1 goes on as a king; 2 is crowned and stops.
pub const BOARDCOUNT_TRAIT_CROWNING: u32 = 13;
/// Trait: 1 if a side with a man may not make a fourth quiet move in a row with one king.
pub const BOARDCOUNT_TRAIT_KING_MOVE_LIMIT: u32 = 14;
/// Trait: 0 the side without a move loses; 1 it wins; 2 the first king wins.
pub const BOARDCOUNT_TRAIT_GOAL: u32 = 15;
/// Trait: the occurrence of a position that draws, to 255; 0 for no such rule.
pub const BOARDCOUNT_TRAIT_DRAW_REPETITIONS: u32 = 16;
/// Trait: the plies without progress that draw, to 65535; 0 for no such rule.
pub const BOARDCOUNT_TRAIT_DRAW_IDLE_PLIES: u32 = 17;
/// Trait: 1 if a man's move is progress, as a capture always is.
pub const BOARDCOUNT_TRAIT_MAN_MOVE_IS_PROGRESS: u32 = 18;
/// Trait: move limits in small endings. 0 none; 1 international; 2 Russian; 3 Frisian; 4 Turkish.
pub const BOARDCOUNT_TRAIT_DRAW_ENDINGS: u32 = 19;

/// In place of a rotation: the one that needs the fewest bits.
pub const BOARDCOUNT_NARROWEST_ROTATION: i32 = -1;

/// Sets `field` to the `new` one of its `choices`, if given, and returns which of them it holds.
fn choice<T: Copy + PartialEq>(field: &mut T, choices: &[T], new: Option<u32>) -> Result<u32> {
    if let Some(new) = new {
        let out_of_range = || error!(InvalidArgument, "this trait takes 0 to {}, not {new}", choices.len() - 1);
        *field = *choices.get(new as usize).ok_or_else(out_of_range)?;
    }
    Ok(choices.iter().take_while(|choice| *choice != field).count() as u32)
}

/// Sets `field` to `new`, if given, and returns its value.
fn number<T: Copy + TryFrom<u32> + TryInto<u32>>(field: &mut T, new: Option<u32>) -> Result<u32> {
    if let Some(new) = new {
        *field = new.try_into().map_err(|_| error!(InvalidArgument, "{new} is too large for this trait"))?;
    }
    Ok((*field).try_into().unwrap_or(u32::MAX))
}

fn access(variant: &mut Variant, which: u32, new: Option<u32>) -> Result<u32> {
    const FLAG: &[bool] = &[false, true];
    let corners = [Corner::BottomLeft, Corner::BottomRight, Corner::TopLeft, Corner::TopRight];
    let Variant { rules, size: Size { width, height }, .. } = variant;
    match which {
        BOARDCOUNT_TRAIT_WIDTH => number(width, new),
        BOARDCOUNT_TRAIT_HEIGHT => number(height, new),
        BOARDCOUNT_TRAIT_CORNER_IS_PLAYED => choice(&mut variant.corner_is_played, FLAG, new),
        BOARDCOUNT_TRAIT_FIRST_MOVER => choice(&mut variant.first_mover, &[Colour::White, Colour::Black], new),
        BOARDCOUNT_TRAIT_START => choice(
            &mut variant.start,
            &[Start::Leaving(2), Start::Leaving(4), Start::BeforeBackRow, Start::BackRow],
            new,
        ),
        BOARDCOUNT_TRAIT_NAMING => choice(
            &mut variant.naming,
            [corners.map(Naming::Numbers), corners.map(Naming::Letters)].as_flattened(),
            new,
        ),
        BOARDCOUNT_TRAIT_LINES => choice(&mut rules.lines, &[Lines::Diagonal, Lines::Frisian, Lines::Orthogonal], new),
        BOARDCOUNT_TRAIT_MEN_CAPTURE_BACKWARDS => choice(&mut rules.men_capture_backwards, FLAG, new),
        BOARDCOUNT_TRAIT_MEN_CAPTURE_KINGS => choice(&mut rules.men_capture_kings, FLAG, new),
        BOARDCOUNT_TRAIT_KINGS => {
            choice(&mut rules.kings, &[Kings::Short, Kings::Flying, Kings::Killer, Kings::Halting], new)
        }
        BOARDCOUNT_TRAIT_PRIORITY => {
            use Priority::*;
            choice(&mut rules.priority, &[Free, MostPieces, MostPiecesThenKings, Italian, Frisian, KingFirst], new)
        }
        BOARDCOUNT_TRAIT_REMOVAL => {
            choice(&mut rules.removal, &[Removal::AfterMove, Removal::AtOnce, Removal::AtOnceWithReversal], new)
        }
        BOARDCOUNT_TRAIT_CROWNING => {
            choice(&mut rules.crowning, &[Crowning::AtEnd, Crowning::AtOnce, Crowning::EndsMove], new)
        }
        BOARDCOUNT_TRAIT_KING_MOVE_LIMIT => choice(&mut rules.king_move_limit, FLAG, new),
        BOARDCOUNT_TRAIT_GOAL => choice(&mut rules.goal, &[Goal::LastMove, Goal::NoMove, Goal::FirstKing], new),
        BOARDCOUNT_TRAIT_DRAW_REPETITIONS => number(&mut rules.draws.repetitions, new),
        BOARDCOUNT_TRAIT_DRAW_IDLE_PLIES => number(&mut rules.draws.idle_plies, new),
        BOARDCOUNT_TRAIT_MAN_MOVE_IS_PROGRESS => choice(&mut rules.draws.man_move_is_progress, FLAG, new),
        BOARDCOUNT_TRAIT_DRAW_ENDINGS => {
            let choices = [Endings::None, Endings::International, Endings::Russian, Endings::Frisian, Endings::Turkish];
            choice(&mut rules.draws.endings, &choices, new)
        }
        _ => bail!(InvalidArgument, "{which} is no BOARDCOUNT_TRAIT value"),
    }
}

/// The number of named variants.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_variant_count() -> usize {
    Variant::all().len()
}

/// The name of the variant at index, from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_variant_name(
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let variant =
            Variant::all().nth(index).ok_or_else(|| error!(InvalidArgument, "there is no variant {index}"))?;
        // SAFETY: the header's rule for buffers.
        unsafe { write_text(variant.name, buffer, capacity, length) }
    })
}

/// Makes a variant from a name such as "international" or "checkers", or a PDN GameType such as "21".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_variant_new(
    name: *const c_char,
    variant: Option<&mut MaybeUninit<*mut boardcount_draughts_variant>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for text.
        give(required(variant, "variant")?, boardcount_draughts_variant(unsafe { text(name, "name") }?.parse()?));
        Ok(())
    })
}

/// Changes one BOARDCOUNT_TRAIT. Every combination of rules is playable. The size is checked when it is used.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_variant_set(
    variant: Option<&mut boardcount_draughts_variant>,
    which: u32,
    value: u32,
) -> boardcount_status {
    guard(|| {
        access(&mut required(variant, "variant")?.0, which, Some(value))?;
        Ok(())
    })
}

/// Reads one BOARDCOUNT_TRAIT.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_variant_get(
    variant: Option<&boardcount_draughts_variant>,
    which: u32,
    value: Option<&mut MaybeUninit<u32>>,
) -> boardcount_status {
    guard(|| {
        required(value, "value")?.write(access(&mut { required(variant, "variant")?.0 }, which, None)?);
        Ok(())
    })
}

/// Numbers the squares as bits, for a bitboard of your own, so that each direction is one constant shift.
///
/// rotation is 0, 90, 180 or 270 degrees clockwise, or BOARDCOUNT_NARROWEST_ROTATION. The buffer receives the bit of
/// each square, square 1 first. used_rotation may be NULL. The layout needs as many bits as the highest, plus one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_variant_layout(
    variant: Option<&boardcount_draughts_variant>,
    ghost_columns: u32,
    rotation: i32,
    buffer: *mut u32,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    used_rotation: Option<&mut MaybeUninit<i32>>,
) -> boardcount_status {
    guard(|| {
        let grid = Grid::new(&required(variant, "variant")?.0)?;
        let layout = match rotation {
            BOARDCOUNT_NARROWEST_ROTATION => Layout::narrowest(&grid, ghost_columns as usize, false)?,
            degrees => Layout::new(&grid, ghost_columns as usize, Orientation::turned(degrees as u32)?)?,
        };
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(grid.squares().map(|square| layout.bit(square) as u32), buffer, capacity, length) }?;
        write_optional(used_rotation, layout.orientation().degrees() as i32);
        Ok(())
    })
}

/// Frees a variant.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_variant_free(variant: Option<Box<boardcount_draughts_variant>>) {
    drop(variant);
}
