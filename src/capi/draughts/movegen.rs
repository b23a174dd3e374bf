//! The move generator for a program's own loops.

use std::mem::MaybeUninit;

use super::moves::read_duplicates;
use super::position::{boardcount_draughts_compact_move, boardcount_draughts_position};
use super::variant::{boardcount_draughts_variant, variant_or_default};
use crate::Result;
use crate::capi::boundary::{Failure, check_buffer, give, guard, guard_quick, required, write_optional};
use crate::capi::status::{BOARDCOUNT_OK, boardcount_status};
use crate::draughts::{BitboardGenerator, BitboardMove, Bitboards, Colour, Listers};

/// The moves of one variant, for positions that are plain values. No call changes it, so threads may share one.
///
/// Counting and listing refuse an impossible position. No call allocates, unless a position has over 128 moves.
/// Draw rules are left to the caller.
pub struct boardcount_draughts_movegen(BitboardGenerator, Listers<boardcount_draughts_compact_move>);

/// Makes a move generator. variant may be NULL for international. Its board has at most 64 played squares.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_movegen_new(
    variant: Option<&boardcount_draughts_variant>,
    duplicates: u32,
    movegen: Option<&mut MaybeUninit<*mut boardcount_draughts_movegen>>,
) -> boardcount_status {
    guard(|| {
        let output = required(movegen, "movegen")?;
        let generator = BitboardGenerator::new(variant_or_default(variant), read_duplicates(duplicates)?)?;
        let listers = generator.listers();
        give(output, boardcount_draughts_movegen(generator, listers));
        Ok(())
    })
}

/// The position in which a game starts.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_movegen_start(
    movegen: Option<&boardcount_draughts_movegen>,
    position: Option<&mut MaybeUninit<boardcount_draughts_position>>,
) -> boardcount_status {
    guard_quick(|| {
        required(position, "position")?.write(required(movegen, "movegen")?.0.start().into());
        Ok(())
    })
}

/// Counts the legal moves, which is faster than listing them.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_movegen_count(
    movegen: Option<&boardcount_draughts_movegen>,
    position: Option<&boardcount_draughts_position>,
    count: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard_quick(|| {
        let (output, generator) = (required(count, "count")?, &required(movegen, "movegen")?.0);
        let position = required(position, "position")?;
        output.write(match position.read_without_counts().and_then(|position| generator.count_as_sets(&position)) {
            Some(count) => count,
            None => count_by_listing(generator, position)?,
        });
        Ok(())
    })
}

/// Apart from its caller, this costs the usual position no registers.
#[inline(never)]
fn count_by_listing(generator: &BitboardGenerator, position: &boardcount_draughts_position) -> Result<usize> {
    generator.count_by_listing(&position.read()?)
}

/// Lists the legal moves, in a fixed order. No capacity is enough for every position, though 256 serves real games.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_movegen_moves(
    movegen: Option<&boardcount_draughts_movegen>,
    position: Option<&boardcount_draughts_position>,
    buffer: *mut boardcount_draughts_compact_move,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard_quick(|| {
        let (boardcount_draughts_movegen(generator, listers), position) =
            (required(movegen, "movegen")?, required(position, "position")?);
        check_buffer(buffer, capacity, 0, None)?;
        let array = match capacity {
            0 => &mut [],
            // SAFETY: the header's rule for buffers. One with room is not NULL.
            _ => unsafe { std::slice::from_raw_parts_mut(buffer.cast(), capacity) },
        };
        let simple =
            position.read_without_counts().and_then(|position| generator.list_simple(listers, &position, array));
        match simple {
            Some(count) => write_optional(length, count),
            None => list_any(generator, position, array, length)?,
        }
        Ok(())
    })
}

#[inline(never)]
fn list_any(
    generator: &BitboardGenerator,
    position: &boardcount_draughts_position,
    array: &mut [MaybeUninit<boardcount_draughts_compact_move>],
    length: Option<&mut MaybeUninit<usize>>,
) -> Result<(), Failure> {
    let (buffer, capacity, mut slots) = (array.as_mut_ptr(), array.len(), array.iter_mut());
    generator.visit_moves(
        &position.read()?,
        |count| check_buffer(buffer, capacity, count, length),
        |legal| {
            slots.next().expect("the moves fit").write(legal.into());
        },
    )
}

/// Writes the position after one of its legal moves to next, which may be position itself.
///
/// A move that does not fit the pieces fails with BOARDCOUNT_ILLEGAL. Whether the rules allow it is not checked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_movegen_play(
    movegen: Option<&boardcount_draughts_movegen>,
    position: *const boardcount_draughts_position,
    played: Option<&boardcount_draughts_compact_move>,
    next: *mut boardcount_draughts_position,
) -> boardcount_status {
    // Nearly every call ends here, where nothing can panic. A branch on the mover spares many conditional moves.
    // SAFETY: the pointer is NULL or valid, and the reference ends before the output is written.
    if let Some(given) = unsafe { position.as_ref() }.and_then(boardcount_draughts_position::read_without_counts)
        && let Some(movegen) = movegen.filter(|movegen| !movegen.0.counts_king_moves(&given))
        && let Some(played) = played.filter(|_| !next.is_null()).map(BitboardMove::from)
        && let Ok(moved) = match given.mover {
            Colour::White => movegen.0.move_pieces(&Bitboards { mover: Colour::White, ..given }, &played),
            Colour::Black => movegen.0.move_pieces(&Bitboards { mover: Colour::Black, ..given }, &played),
        }
    {
        // SAFETY: the caller's output has room for one position.
        unsafe { next.write(moved.into()) };
        return BOARDCOUNT_OK;
    }
    // SAFETY: the same arguments.
    unsafe { play_or_refuse(movegen, position, played, next) }
}

/// # Safety
/// As for the export, whose calling convention lets that end in a jump.
#[inline(never)]
unsafe extern "C" fn play_or_refuse(
    movegen: Option<&boardcount_draughts_movegen>,
    position: *const boardcount_draughts_position,
    played: Option<&boardcount_draughts_compact_move>,
    next: *mut boardcount_draughts_position,
) -> boardcount_status {
    guard_quick(|| {
        let (output, generator) = (required(std::ptr::NonNull::new(next), "next")?, &required(movegen, "movegen")?.0);
        // SAFETY: the pointer is NULL or valid, and the reference ends before the output is written.
        let position = required(unsafe { position.as_ref() }, "position")?.read()?;
        let next = generator.play(&position, &required(played, "played")?.into())?;
        // SAFETY: the caller's output has room for one position.
        unsafe { output.write(next.into()) };
        Ok(())
    })
}

/// Whether the mover can capture, and so must.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_movegen_has_capture(
    movegen: Option<&boardcount_draughts_movegen>,
    position: Option<&boardcount_draughts_position>,
    has_capture: Option<&mut MaybeUninit<bool>>,
) -> boardcount_status {
    guard_quick(|| {
        let (output, generator) = (required(has_capture, "has_capture")?, &required(movegen, "movegen")?.0);
        output.write(generator.has_capture(&required(position, "position")?.read()?)?);
        Ok(())
    })
}

/// Frees a move generator.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_movegen_free(movegen: Option<Box<boardcount_draughts_movegen>>) {
    drop(movegen);
}
