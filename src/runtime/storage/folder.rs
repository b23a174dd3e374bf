//! Folders, and the locks that keep two runs from writing to the same one.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{bail, error};
use crate::runtime::{Job, sleep};
use crate::{Error, Result};

/// Creates a folder and its parents, unless they exist.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| Error::io(path, cause))
}

/// The absolute path of a folder that can be read. It stays right if the process changes its working folder.
pub(crate) fn existing_folder(path: &Path) -> Result<PathBuf> {
    fs::read_dir(path).map_err(|cause| Error::io(path, cause)).and_then(|_| absolute_path(path))
}

/// The absolute form of `path`, which need not exist.
pub(crate) fn absolute_path(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|cause| Error::io(path, cause))
}

/// The paths of a folder's entries, in no particular order.
pub(crate) fn list_folder(path: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    entries.map_err(|cause| Error::io(path, cause))
}

/// The sole right to write to a folder, until this is dropped or the process ends.
pub(crate) struct FolderLock(File);

impl Drop for FolderLock {
    /// Closing the file is not enough: a process that the host forked meanwhile shares the lock until it closes its
    /// copy.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl FolderLock {
    /// `None` if another run holds the lock. A folder that cannot be locked at all is an error.
    fn try_acquire(folder: &Path) -> Result<Option<Self>> {
        let lock = |handle: std::io::Result<File>| {
            let handle = handle.map_err(TryLockError::Error)?;
            handle.try_lock().map(|()| Self(handle))
        };
        // Windows and some network file systems lock only files that are open for writing.
        let outcome = match lock(File::open(folder)) {
            Err(TryLockError::Error(_)) => lock(File::create(folder.join(".lock"))),
            outcome => outcome,
        };
        match outcome {
            Ok(lock) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => {
                let folder = folder.display();
                Err(error!(Io, "{folder}: cannot lock this folder against other runs: {cause}; choose another folder")
                    .with_source(cause))
            }
        }
    }

    /// Waits until no other run holds the lock.
    pub(crate) fn wait(job: &Job<'_>, folder: &Path) -> Result<Self> {
        const RETRY_INTERVAL: Duration = Duration::from_millis(20);
        loop {
            if let Some(lock) = Self::try_acquire(folder)? {
                return Ok(lock);
            }
            job.stage(format_args!("waiting for another run in {}", folder.display()), 0);
            job.check()?;
            sleep(RETRY_INTERVAL);
        }
    }
}

/// The locked folder that holds the checkpoint of one run.
pub(crate) struct CheckpointFolder {
    path: PathBuf,
    _lock: FolderLock,
}

impl CheckpointFolder {
    /// Creates the folder if need be, and refuses one that another run is using.
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        create_folder(path)?;
        let Some(lock) = FolderLock::try_acquire(path)? else {
            bail!(Io, "{}: another count is using this checkpoint folder", path.display());
        };
        Ok(Self { path: path.into(), _lock: lock })
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}
