//! Each thread's working memory.

use parking_lot::{Mutex, MutexGuard};

use super::buffer::Buffer;
use crate::Result;
use crate::go::sweep::arithmetic::{WIDEST_ROW, row_width};

/// Wider rows spread the cost of an instruction over more lanes, until the rows outgrow this many bytes of cache.
pub const CACHE_SHARE: usize = 8 << 20;

/// The widest row that suits work on `rows` rows.
pub fn best_width(rows: usize) -> usize {
    let lanes_in_cache = CACHE_SHARE / size_of::<u32>() / rows.max(1);
    row_width(1 << lanes_in_cache.clamp(1, WIDEST_ROW).ilog2())
}

/// One buffer for each thread, kept from pass to pass.
pub struct Scratch(Vec<Mutex<Buffer>>);

impl Scratch {
    pub fn new(threads: usize, values: usize) -> Result<Self> {
        (0..threads).map(|_| Buffer::zeroed(values).map(Mutex::new)).collect::<Result<_>>().map(Self)
    }

    pub fn threads(&self) -> usize {
        self.0.len()
    }

    pub fn of(&self, thread: usize) -> MutexGuard<'_, Buffer> {
        self.0[thread].lock()
    }
}
