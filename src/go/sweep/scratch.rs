//! Each thread's working memory.

use parking_lot::{Mutex, MutexGuard};

use super::lanes::{WIDEST_ROW, row_width};
use crate::Result;
use crate::runtime::Pages;

/// Wider rows spread the cost of an instruction over more lanes, until the rows outgrow this many bytes of cache.
pub(super) const CACHE_SHARE: usize = 8 << 20;

/// The widest row that suits work on `rows` rows.
pub(super) fn best_width(rows: usize) -> usize {
    row_width(1 << (CACHE_SHARE / size_of::<u32>() / rows.max(1)).clamp(1, WIDEST_ROW).ilog2())
}

/// One buffer for each thread, kept from pass to pass.
pub(super) struct Scratch(Vec<Mutex<Pages<u32>>>);

impl Scratch {
    pub fn new(threads: usize, values: usize) -> Result<Self> {
        (0..threads).map(|_| Pages::zeroed(values).map(Mutex::new)).collect::<Result<_>>().map(Self)
    }

    pub fn threads(&self) -> usize {
        self.0.len()
    }

    pub fn of(&self, thread: usize) -> MutexGuard<'_, Pages<u32>> {
        self.0[thread].lock()
    }
}
