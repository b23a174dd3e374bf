//! Memory for work that is built from many small allocations.

use std::fmt::Display;

use crate::Result;
use crate::runtime::{Job, Pages, Reservation};

/// The bytes of work that is too brief to spend a system call on.
const ASSUMED_AVAILABLE: u64 = 1_000_000;

/// Charges `bytes` to the budget. Small allocations cannot fail softly, so it also asks the system for the whole.
pub(super) fn claim<'a>(job: &'a Job, bytes: f64, what: impl Display) -> Result<Reservation<'a>> {
    let reservation = job.reserve(bytes as u64, what)?;
    if bytes as u64 > ASSUMED_AVAILABLE {
        Pages::<u8>::zeroed(bytes as usize)?;
    }
    Ok(reservation)
}
