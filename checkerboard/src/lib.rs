//! The engine as a library for the CheckerBoard GUI, in version 2 of its interface (`cb_api_reference.htm`).
//!
//! The interface has no handles, so the state is global. The GUI may send commands while its other thread searches.

mod board;
mod commands;
mod own_file;
mod search;
mod settings;

use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use boardcount::{Error, ErrorKind, Result};

use board::{CbMove, Cells};
use search::{Claim, Request};

/// The room for a status, and for most replies.
const TEXT_BYTES: usize = 1024;
/// Some callers of `enginecommand` have only this much room, though none of them asks for a move list.
const SHORT_REPLY_BYTES: usize = 256;

fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::new(ErrorKind::Failed, "internal error")))
}

/// The GUI's room for a text.
struct TextBuffer {
    start: *mut u8,
    bytes: usize,
}

// SAFETY: the GUI lends the room to the whole call, and only reads it.
unsafe impl Send for TextBuffer {}

impl TextBuffer {
    /// Writes as much of `text` as fits.
    fn write(&mut self, text: &str) {
        let length = text.floor_char_boundary(self.bytes - 1);
        // SAFETY: `length` is below the size of the room. The end comes first, as the GUI may read at any time.
        unsafe {
            self.start.add(length).write_volatile(0);
            self.start.copy_from_nonoverlapping(text.as_ptr(), length);
        }
    }
}

/// Obeys `command`, and returns 1 if the engine knows it.
///
/// # Safety
/// `command` is a C string. `reply` has room for 256 bytes, and for 1024 if the command asks for a list of moves.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn enginecommand(command: *const c_char, reply: *mut c_char) -> c_int {
    // SAFETY: the caller promises a C string.
    let command = unsafe { CStr::from_ptr(command) }.to_string_lossy();
    let answer = without_panic(|| commands::obey(&command)).unwrap_or_else(|error| Some(format!("error: {error}")));
    let is_list = answer.as_ref().is_some_and(|answer| answer.starts_with(commands::MOVE_LIST));
    let bytes = if is_list { TEXT_BYTES } else { SHORT_REPLY_BYTES };
    // Without the list, the GUI asks `islegal`.
    let answer = answer.filter(|answer| !is_list || answer.len() < bytes);
    // The GUI disables a setting for which it gets a question mark.
    TextBuffer { start: reply.cast(), bytes }.write(answer.as_deref().unwrap_or("?"));
    answer.is_some().into()
}

/// Plays the engine's move on `cells`. If there is none, they stay as they are and `status` says why.
///
/// # Safety
/// `status` has room for 1024 bytes, and the other pointers are valid. `played` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn getmove(
    cells: *mut Cells,
    colour: c_int,
    seconds: f64,
    status: *mut c_char,
    play_now: *mut c_int,
    info: c_int,
    more_info: c_int,
    played: *mut CbMove,
) -> c_int {
    // SAFETY: the caller promises valid pointers. Its other thread sets `play_now`, which is therefore read atomically.
    let (before, play_now) = unsafe { (cells.read(), AtomicI32::from_ptr(play_now)) };
    let mut status = TextBuffer { start: status.cast(), bytes: TEXT_BYTES };
    let request = Request { cells: before, colour, seconds, info, more_info };
    match without_panic(|| request.answer(&|| play_now.load(Relaxed) != 0, &mut |text| status.write(text))) {
        Ok(answer) => {
            // SAFETY: as above.
            unsafe {
                cells.write(answer.cells);
                played.as_mut().into_iter().for_each(|played| *played = answer.played);
            }
            answer.claim as c_int
        }
        Err(error) => {
            status.write(&format!("error: {error}"));
            Claim::Unknown as c_int
        }
    }
}

/// Returns 1, and fills in `found`, if `colour` has a move between the squares with the numbers `from` and `to`.
///
/// # Safety
/// Both pointers are valid.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn islegal(
    cells: *const Cells,
    colour: c_int,
    from: c_int,
    to: c_int,
    found: *mut CbMove,
) -> c_int {
    // SAFETY: the caller promises a valid pointer.
    let cells = unsafe { cells.read() };
    let Ok(Some(legal)) = without_panic(|| board::move_between(&board::from_cells(&cells, colour)?, from, to)) else {
        return 0;
    };
    // SAFETY: as above.
    unsafe { found.write(legal) };
    1
}
