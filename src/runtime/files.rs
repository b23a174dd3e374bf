//! Writing stored files so that a kill or a full disk never leaves half of one.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use crate::error::bail;
use crate::{Error, Result};

/// A folder for the checkpoint of one run.
pub(crate) struct CheckpointFolder {
    path: PathBuf,
    /// Keeps a second run out, where the system can lock a folder.
    _lock: Option<File>,
}

impl CheckpointFolder {
    /// Creates the folder if need be, and refuses one that another run is using.
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        fs::create_dir_all(path).map_err(|cause| Error::io(path, cause))?;
        let lock = File::open(path).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            bail!(Io, "{}: another count is using this checkpoint folder", path.display());
        }
        Ok(Self { path: path.into(), _lock: lock })
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

/// Creates or replaces `path` with what `write` produces: whole and durable, or not at all.
///
/// The data first goes to `path` with `.partial` appended. The name is fixed, so that a rerun reuses what a killed
/// run left behind.
pub(crate) fn write_atomically(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
    let mut partial = PathBuf::from(path);
    partial.as_mut_os_string().push(".partial");
    let attempt = || {
        let mut writer = BufWriter::new(File::create(&partial)?);
        write(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        fs::rename(&partial, path)?;
        sync_folder_of(path)
    };
    attempt().map_err(|cause| {
        // The cause matters more than a failure to tidy up.
        let _ = fs::remove_file(&partial);
        cause.downcast::<Error>().unwrap_or_else(|cause| Error::io(path, cause))
    })
}

/// A rename is durable only once its folder is. Windows cannot open a folder as a file, and needs no such step.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    match std::path::absolute(path)?.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}
