//! Writing stored files so that a kill or a full disk never leaves half of one.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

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
