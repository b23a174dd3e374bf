//! The move generator for a program's own loops.

use std::mem::MaybeUninit;

use super::moves::read_duplicates;
use super::position::{boardcount_draughts_compact_move, boardcount_draughts_position};
use super::variant::{boardcount_draughts_variant, variant_or_default};
use crate::capi::boundary::{check_buffer, give, guard, guard_quick, required};
use crate::capi::status::{BOARDCOUNT_OK, boardcount_status};
use crate::draughts::BitboardGenerator;

/// The moves of one variant, for positions that are plain values. No call changes it, so threads may share one.
///
/// Counting and listing refuse an impossible position. No call allocates, unless a position has over 128 moves.
/// Draw rules are left to the caller.
pub struct boardcount_draughts_movegen(BitboardGenerator);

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
        give(output, boardcount_draughts_movegen(generator));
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
            None => generator.count_by_listing(&position.read()?)?,
        });
        Ok(())
    })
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
        let generator = &required(movegen, "movegen")?.0;
        let (mut length, mut written) = (length, 0);
        let prepare = |count| check_buffer(buffer, capacity, count, length.take());
        generator.visit_moves(&required(position, "position")?.read()?, prepare, move |legal| {
            assert!(written < capacity);
            // SAFETY: the header's rule for buffers.
            unsafe { buffer.add(written).write(legal.into()) };
            written += 1;
        })
    })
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
    // Nearly every call ends here, where nothing can panic and no register needs saving.
    // SAFETY: the pointer is NULL or valid, and the reference ends before the output is written.
    if let (Some(movegen), Some(given), Some(played)) = (movegen, unsafe { position.as_ref() }, played)
        && let Some(given) = given.read_without_counts()
        && !movegen.0.counts_king_moves(&given)
        && let Ok(moved) = movegen.0.move_pieces(&given, &played.into())
        && !next.is_null()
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
