//! The lock that makes the builds in one folder take turns.

use std::cell::Cell;
use std::path::Path;

use crate::Result;
use crate::error::bail;
use crate::runtime::Job;
use crate::runtime::storage::FolderLock;

thread_local! {
    /// Whether this thread holds a [`BuildLock`].
    static HOLDS_BUILD_LOCK: Cell<bool> = const { Cell::new(false) };
}

/// Keeps other builds out of a folder until it is dropped.
pub(super) struct BuildLock {
    _lock: FolderLock,
}

impl BuildLock {
    pub(super) fn wait(job: &Job<'_>, folder: &Path) -> Result<Self> {
        // Only a progress callback can start a second build on this thread, and it could wait for the first for ever.
        if HOLDS_BUILD_LOCK.get() {
            bail!(InvalidArgument, "{}: the callback of one build in a folder cannot start another", folder.display());
        }
        let _lock = FolderLock::wait(job, folder)?;
        HOLDS_BUILD_LOCK.set(true);
        Ok(Self { _lock })
    }
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        HOLDS_BUILD_LOCK.set(false);
    }
}
