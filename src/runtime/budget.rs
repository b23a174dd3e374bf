//! The memory budget of a job. Whatever grows with the input is charged to it before it is allocated.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;

use super::{Bytes, Job, require_room};
use crate::error::error;
use crate::{Error, Result};

/// Working storage that a job cannot do without may overdraw the budget by this much in all. It belongs to the
/// constant by which the manual says that a job may exceed its budget.
const SCRATCH_ALLOWANCE: u64 = 8 << 20;

/// Part of a job's memory budget, which is given back on drop.
#[must_use]
pub(crate) struct Reservation<'a> {
    job: &'a Job<'a>,
    bytes: u64,
    /// How far this may overdraw the budget.
    allowance: u64,
}

impl Reservation<'_> {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Charges `bytes` more, or refuses with "`what` needs ...".
    pub(crate) fn grow(&mut self, bytes: u64, what: impl Display) -> Result<()> {
        // A small job stays within the allowance, and so never has to work out its budget.
        let fits = |sum: &u64| *sum <= self.allowance || *sum - self.allowance <= self.job.reservable();
        let add = |reserved: u64| reserved.checked_add(bytes).filter(fits);
        // What grows step by step may need far more than this step.
        let refusal = |_| self.job.refusal(bytes, &what, self.bytes > 0 || self.allowance > 0);
        self.job.reserved.fetch_update(Relaxed, Relaxed, add).map_err(refusal)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Gives `bytes` back early.
    pub(crate) fn shrink(&mut self, bytes: u64) {
        let bytes = bytes.min(self.bytes);
        self.job.reserved.fetch_sub(bytes, Relaxed);
        self.bytes -= bytes;
    }
}

impl Drop for Reservation<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.shrink(self.bytes);
        }
    }
}

impl Job<'_> {
    /// The part of the memory budget that is not reserved.
    pub(crate) fn memory_left(&self) -> u64 {
        self.reservable().saturating_sub(self.reserved.load(Relaxed))
    }

    /// A reservation of nothing, which can [`grow`](Reservation::grow).
    #[inline]
    pub(crate) fn empty_reservation(&self) -> Reservation<'_> {
        Reservation { job: self, bytes: 0, allowance: 0 }
    }

    /// An empty reservation for working storage, which can still grow a little when a table has taken the whole budget.
    #[inline]
    pub(crate) fn scratch_reservation(&self) -> Reservation<'_> {
        Reservation { job: self, bytes: 0, allowance: SCRATCH_ALLOWANCE }
    }

    /// How much more the [`scratch_reservation`](Self::scratch_reservation)s can take.
    pub(crate) fn scratch_left(&self) -> u64 {
        self.reservable().saturating_add(SCRATCH_ALLOWANCE).saturating_sub(self.reserved.load(Relaxed))
    }

    /// Charges `bytes` to the memory budget, or refuses with "`what` needs ...".
    pub(crate) fn reserve(&self, bytes: u64, what: impl Display) -> Result<Reservation<'_>> {
        let mut reservation = self.empty_reservation();
        reservation.grow(bytes, what).map(|()| reservation)
    }

    /// As [`reserve`](Self::reserve), for many small allocations. Those cannot fail without ending the process, so
    /// this also makes sure that the system has the memory.
    pub(crate) fn reserve_heap(&self, bytes: u64, what: impl Display) -> Result<Reservation<'_>> {
        let reservation = self.reserve(bytes, what)?;
        require_room(usize::try_from(bytes).unwrap_or(usize::MAX)).map(|()| reservation)
    }

    /// Refuses as [`reserve`](Self::reserve) does, but charges nothing.
    pub(crate) fn require_memory(&self, bytes: u64, what: impl Display) -> Result<()> {
        if bytes <= self.memory_left() {
            Ok(())
        } else {
            Err(self.refusal(bytes, &what, self.reserved.load(Relaxed) > 0))
        }
    }

    /// The budget, less what the threads' stacks take of it.
    fn reservable(&self) -> u64 {
        self.control().memory().0.saturating_sub(self.control().thread_memory())
    }

    #[cold]
    fn refusal(&self, bytes: u64, what: &dyn Display, may_need_more: bool) -> Error {
        let budget = self.control().memory();
        let needed = Bytes(bytes.saturating_add(self.reserved.load(Relaxed) + self.control().thread_memory()));
        let at_least = if may_need_more && !needed.is_saturated() { "at least " } else { "" };
        error!(OutOfMemory, "{what} needs {at_least}{needed} of memory, but the budget is {budget}")
    }
}
