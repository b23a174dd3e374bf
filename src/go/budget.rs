//! Memory for work that is built from many small allocations.

use std::fmt::Display;

use crate::Result;
use crate::runtime::{Job, Reservation, require_room};

/// Charges `bytes` to the budget, and makes sure that the system has them.
pub(super) fn claim<'a>(job: &'a Job, bytes: f64, what: impl Display) -> Result<Reservation<'a>> {
    let reservation = job.reserve(bytes as u64, what)?;
    require_room(bytes as usize)?;
    Ok(reservation)
}
