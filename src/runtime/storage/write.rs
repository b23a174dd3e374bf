//! Writing stored files so that a kill or a full disk never leaves half of one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::runtime::Bytes;
use crate::runtime::platform::machine;
use crate::{Error, Result};

/// A new file that refuses to grow past `ulimit -f`, where the system would end the process with a signal.
pub(crate) struct LimitedFile {
    file: File,
    written: u64,
    limit: u64,
}

impl Write for LimitedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.limit - self.written {
            let message = format!("file too large: this process may write {} to a file (ulimit -f)", Bytes(self.limit));
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        self.file.write(bytes).inspect(|count| self.written += *count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Creates or replaces `path` with what `write` produces: whole and durable, or not at all.
///
/// The data first goes to `path` with `.partial` appended. The name is fixed, so that a rerun reuses what a killed
/// run left behind. An [`Error`] that `write` wraps in an I/O error comes back as itself.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<LimitedFile>) -> io::Result<()>,
) -> Result<()> {
    let mut partial = PathBuf::from(path);
    partial.as_mut_os_string().push(".partial");
    let attempt = || {
        let file = LimitedFile { file: File::create(&partial)?, written: 0, limit: machine::largest_file() };
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        sync(&writer.into_inner()?.file)
    };
    let written = attempt().map_err(|cause| Error::io(path, cause));
    // The cause of a failure matters more than a failure to tidy up.
    written.and_then(|()| rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// Replaces `to` with `from`, durably.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).and_then(|()| sync_folder_of(to)).map_err(|cause| Error::io(to, cause))
}

/// Deletes a file, if it is there.
pub(crate) fn remove_file(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::io(path, cause)),
        _ => Ok(()),
    }
}

/// A rename is durable only once its folder is. Windows cannot open a folder as a file, and needs no such step.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    match std::path::absolute(path)?.parent() {
        Some(folder) if cfg!(unix) => sync(&File::open(folder)?),
        _ => Ok(()),
    }
}

/// Waits until `file` is on the disk. A file system that cannot do so answers EINVAL or ENOTSUP, and has lost nothing.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(cause) if matches!(cause.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        outcome => outcome,
    }
}
