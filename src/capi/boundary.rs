//! The crossing between C and Rust: the panic guard, and checked access to the caller's pointers.
//!
//! Exports take handles as `Option<&T>`, `Option<&mut T>` or `Option<Box<T>>`, and outputs as
//! `Option<&mut MaybeUninit<T>>`. These are plain nullable pointers to C and need no `unsafe`. Only text, arrays and
//! options structs come as raw pointers.

use std::any::Any;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::status::{
    BOARDCOUNT_BUFFER_TOO_SMALL, BOARDCOUNT_INTERNAL_ERROR, BOARDCOUNT_OK, LastError, boardcount_status,
    report_exhaustion, set_last_error, status_of,
};
use crate::error::{bail, error};
use crate::runtime::has_room_for_small_allocations;
use crate::{Error, Result};

/// Why an export fails: any library error, or the one failure that only C has.
pub(super) enum Failure {
    Library(Error),
    BufferTooSmall { needed: usize, capacity: usize },
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

/// As [`guard`], for an export that is called in tight loops and needs no memory of its own.
#[inline]
pub(super) fn guard_quick(body: impl FnOnce() -> Result<(), Failure>) -> boardcount_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => BOARDCOUNT_OK,
        Ok(Err(failure)) => report(failure),
        Err(panic) => report_panic(panic),
    }
}

#[cold]
#[inline(never)]
fn report_panic(panic: Box<dyn Any + Send>) -> boardcount_status {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    let message = c_string(&format!("internal error: {}", text.unwrap_or("no details")));
    set_last_error(LastError { message, ..LastError::default() });
    BOARDCOUNT_INTERNAL_ERROR
}

/// Runs the body of an export. No panic leaves it.
///
/// Rust ends the process when a small allocation fails. So the call starts only if the allocator has room for all that
/// the library takes without asking first.
#[inline]
pub(super) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> boardcount_status {
    if has_room_for_small_allocations() { guard_quick(body) } else { report_exhaustion() }
}

#[cold]
#[inline(never)]
fn report(failure: Failure) -> boardcount_status {
    let (status, error) = match failure {
        Failure::Library(error) => (status_of(error.kind()), error),
        Failure::BufferTooSmall { needed, capacity } => {
            let error = error!(InvalidArgument, "the buffer holds {capacity} items, but {needed} are needed");
            (BOARDCOUNT_BUFFER_TOO_SMALL, error)
        }
    };
    set_last_error(LastError { message: c_string(&error.to_string()), line: error.line(), offset: error.offset() });
    status
}

/// Refuses a NULL argument by its `name`. Take outputs first, so that no work is wasted.
#[inline]
pub(super) fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    // Formatting in place would have every call store the name in memory.
    #[cold]
    #[inline(never)]
    fn refusal(name: &str) -> Error {
        error!(InvalidArgument, "{name} is NULL")
    }
    argument.ok_or_else(move || refusal(name))
}

/// Refuses a NULL pointer by its `name`.
#[inline]
pub(super) fn refuse_null<T>(pointer: *const T, name: &str) -> Result<()> {
    required((!pointer.is_null()).then_some(()), name)
}

/// Refuses a value in the `reserved` field of the struct `name`, so that a later version can give it a meaning.
pub(super) fn refuse_reserved(reserved: u32, name: &str) -> Result<()> {
    if reserved != 0 {
        bail!(InvalidArgument, "{name}->reserved is not 0");
    }
    Ok(())
}

/// Hands `value` to C as a handle, which comes back as `Option<Box<T>>` to be freed.
pub(super) fn give<T>(output: &mut MaybeUninit<*mut T>, value: T) {
    output.write(Box::into_raw(Box::new(value)));
}

/// Writes to an output that the caller may leave out.
#[inline]
pub(super) fn write_optional<T>(output: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(output) = output {
        output.write(value);
    }
}

/// `text` for C, with any NUL made visible so that the string is not cut short.
pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Reads a string that may be NULL.
///
/// # Safety
/// `text` is NULL or NUL-terminated, and outlives `'a`.
pub(super) unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str()
        .map(Some)
        .map_err(|cause| error!(Parse, "{name} is not UTF-8 text: {cause}").with_offset(cause.valid_up_to()))
}

/// Reads a string.
///
/// # Safety
/// As for [`optional_text`].
pub(super) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: the caller's promise.
    required(unsafe { optional_text(text, name) }?, name)
}

/// Reads an array.
///
/// # Safety
/// `items` is NULL or points to `count` items that outlive `'a`.
pub(super) unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    refuse_null(items, name)?;
    // SAFETY: the caller's promise.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// Reports the `needed` length, and refuses a buffer that cannot take so many items.
#[inline]
pub(super) fn check_buffer<T>(
    buffer: *mut T,
    capacity: usize,
    needed: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Result<(), Failure> {
    required((capacity == 0 || !buffer.is_null()).then_some(()), "buffer")?;
    write_optional(length, needed);
    if needed > capacity { Err(Failure::BufferTooSmall { needed, capacity }) } else { Ok(()) }
}

/// Fills a caller's buffer, by the header's rule for buffers.
///
/// # Safety
/// `buffer` is NULL or has room for `capacity` items.
pub(super) unsafe fn write_array<T>(
    items: impl ExactSizeIterator<Item = T>,
    buffer: *mut T,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Result<(), Failure> {
    check_buffer(buffer, capacity, items.len(), length)?;
    for (index, item) in items.take(capacity).enumerate() {
        // SAFETY: `index` is below `capacity`.
        unsafe { buffer.add(index).write(item) };
    }
    Ok(())
}

/// Fills a caller's buffer with `text` and a NUL.
///
/// # Safety
/// As for [`write_array`].
pub(super) unsafe fn write_text(
    text: &str,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Result<(), Failure> {
    write_optional(length, text.len());
    let bytes = (0..text.len() + 1).map(|index| text.as_bytes().get(index).map_or(0, |byte| *byte as c_char));
    // SAFETY: the caller's promise.
    unsafe { write_array(bytes, buffer, capacity, None) }
}

/// Reads an options struct that may come from an older or a newer header. NULL gives all zeroes.
///
/// # Safety
/// `T` is `repr(C)`, starts with its `u32` size, and is valid for any bytes that C can put in its fields.
/// `options` is NULL or points to as many bytes as that size says.
pub(super) unsafe fn options<T>(options: *const T, name: &str) -> Result<T> {
    const LARGEST: usize = 4096;
    let mut copy = MaybeUninit::<T>::zeroed();
    if !options.is_null() {
        // SAFETY: the struct starts with its size.
        let size = unsafe { options.cast::<u32>().read() } as usize;
        if !(size_of::<u32>()..=LARGEST).contains(&size) || !size.is_multiple_of(align_of::<T>()) {
            bail!(InvalidArgument, "{name}->size is {size}: set it to the sizeof of the struct");
        }
        // SAFETY: the caller's struct has `size` bytes.
        let bytes = unsafe { std::slice::from_raw_parts(options.cast::<u8>(), size) };
        let (known, unknown) = bytes.split_at(size.min(size_of::<T>()));
        if unknown.iter().any(|byte| *byte != 0) {
            bail!(Unsupported, "{name} sets a field that version {} of the library does not have", crate::VERSION);
        }
        // SAFETY: `known` is no longer than a `T`.
        unsafe { copy.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(known.as_ptr(), known.len()) };
    }
    // SAFETY: zeroes and the caller's bytes are both valid for `T`.
    Ok(unsafe { copy.assume_init() })
}
