//! Sizes and amounts as people type them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::boundary::{guard, required, text};
use super::status::boardcount_status;
use crate::error::error;
use crate::{Bytes, Size};

/// Reads a board's size as the command line does: "19x10", width first, or "9" for 9x9.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_parse_size(
    size: *const c_char,
    width: Option<&mut MaybeUninit<u32>>,
    height: Option<&mut MaybeUninit<u32>>,
) -> boardcount_status {
    guard(|| {
        let (width, height) = (required(width, "width")?, required(height, "height")?);
        // SAFETY: the header's rule for text.
        let size: Size = unsafe { text(size, "size") }?.parse()?;
        let narrow = |side| u32::try_from(side).map_err(|_| error!(InvalidArgument, "the size {size} is too large"));
        let sides = (narrow(size.width)?, narrow(size.height)?);
        width.write(sides.0);
        height.write(sides.1);
        Ok(())
    })
}

/// Reads an amount of memory as the command line does, such as "512M" or "8G".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_parse_memory(
    amount: *const c_char,
    bytes: Option<&mut MaybeUninit<u64>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for text.
        required(bytes, "bytes")?.write(unsafe { text(amount, "amount") }?.parse::<Bytes>()?.0);
        Ok(())
    })
}
