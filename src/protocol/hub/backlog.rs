//! A bound on the memory of the lines that have been read and wait their turn.

use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

const MOST_BYTES: usize = 32 << 20;
/// What keeping a line costs besides its text.
const BYTES_PER_LINE: usize = 256;

#[derive(Default)]
pub(super) struct Backlog {
    bytes: Mutex<usize>,
    has_shrunk: Condvar,
}

/// One line's part of the backlog, which is given back on drop.
pub(super) struct Charge {
    backlog: Arc<Backlog>,
    bytes: usize,
}

impl Backlog {
    pub(super) fn charge(self: &Arc<Self>, line: &str) -> Charge {
        let bytes = line.len() + BYTES_PER_LINE;
        *self.bytes.lock() += bytes;
        Charge { backlog: self.clone(), bytes }
    }

    pub(super) fn is_full(&self) -> bool {
        *self.bytes.lock() > MOST_BYTES
    }

    pub(super) fn wait_for_room(&self) {
        self.has_shrunk.wait_while(&mut self.bytes.lock(), |bytes| *bytes > MOST_BYTES);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        *self.backlog.bytes.lock() -= self.bytes;
        self.backlog.has_shrunk.notify_one();
    }
}
