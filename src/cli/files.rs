//! The files that a command names. `-` is stdin or stdout.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use boardcount::{Bytes, Error, ErrorKind, Result};

use super::session::Session;

/// Several times the largest board that any command accepts.
const LARGEST_INPUT: Bytes = Bytes(64 << 20);
/// So much input is read under any memory budget.
const UNCHARGED_INPUT: Bytes = Bytes(8 << 20);
/// The endings of the picture formats that people may expect `--svg` to convert to.
const OTHER_PICTURE_FORMATS: [&str; 13] =
    ["png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "tif", "tiff", "pdf", "eps", "ps", "svgz"];

impl Session {
    /// Opens a file to be read as a stream, within the time limit. One that cannot be opened is bad input.
    pub fn open(&self, path: &Path) -> Result<impl Read + use<>> {
        let open = || -> io::Result<Box<dyn Read>> {
            Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
        };
        self.watchdog().wait_on(open).map(|file| self.watchdog().watch(file)).map_err(|cause| unreadable(path, cause))
    }

    /// Reads a whole file. One that cannot be read is bad input.
    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let budget = self.control().memory();
        let largest = LARGEST_INPUT.min(Bytes(budget.0 / 2).max(UNCHARGED_INPUT));
        let mut bytes = Vec::new();
        let len =
            self.open(path)?.take(largest.0 + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, cause))?;
        if len as u64 <= largest.0 {
            return Ok(bytes);
        }
        let limit = match largest {
            LARGEST_INPUT => format!("the limit of {largest}"),
            _ => format!("the {largest} that a memory budget of {budget} allows"),
        };
        Err(Error::new(ErrorKind::InvalidArgument, format!("larger than {limit}")).at(path.display()))
    }

    /// Reads a whole file of UTF-8 text.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        into_text(self.read_bytes(path)?, path)
    }

    /// Creates or replaces a file with what `write` produces. If that fails, a file that was there stays as it was.
    ///
    /// An [`Error`] that `write` wraps in an I/O error comes back as itself.
    pub fn write_file(&self, path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if path == "-" {
            return self.write_stdout(write);
        }
        let write_to = |target: &Path| {
            let mut output = BufWriter::new(self.stoppable(self.watchdog().wait_on(|| File::create(target))?));
            write(&mut output).and_then(|()| output.flush())
        };
        let written = match fs::canonicalize(path).unwrap_or_else(|_| path.into()) {
            // A device or a pipe cannot be replaced.
            target if target.symlink_metadata().is_ok_and(|file| !file.is_file()) => write_to(&target),
            target => {
                // Ctrl-C must now stop the writing and not the process, so that the partial file is removed.
                self.catch_interrupt();
                let partial = target.with_added_extension(format!("{}.partial", std::process::id()));
                let replace = |()| {
                    if let Ok(old) = target.metadata() {
                        fs::set_permissions(&partial, old.permissions())?;
                    }
                    fs::rename(&partial, &target)
                };
                write_to(&partial).and_then(replace).inspect_err(|_| drop(fs::remove_file(&partial)))
            }
        };
        written.map_err(|cause| Error::io(path, cause))
    }
}

/// The `bytes` of the file at `path` as UTF-8 text.
pub fn into_text(bytes: Vec<u8>, path: &Path) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let offset = error.utf8_error().valid_up_to();
        let line = error.as_bytes()[..offset].split(|byte| *byte == b'\n').count();
        let message = format!("line {line} is not UTF-8: save the file as plain text or CSV, in UTF-8");
        Error::new(ErrorKind::InvalidArgument, message).with_line(line).with_offset(offset).at(path.display())
    })
}

fn unreadable(path: &Path, cause: io::Error) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause.to_string()).with_source(cause).at(path.display())
}

/// Reads the argument of `--svg`, and refuses a name that promises another format.
pub fn svg_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    match path.extension().filter(|ending| OTHER_PICTURE_FORMATS.iter().any(|other| ending.eq_ignore_ascii_case(other)))
    {
        Some(ending) => Err(format!(
            "the picture is SVG, not {}: name it {}",
            ending.to_ascii_uppercase().display(),
            path.with_extension("svg").display()
        )),
        None => Ok(path),
    }
}

/// Writes a picture if one was asked for, and tells whether it took the place of the result on stdout.
pub fn write_picture<P: Display>(path: Option<&Path>, session: &Session, draw: impl FnOnce() -> P) -> Result<bool> {
    let Some(path) = path else { return Ok(false) };
    session.write_file(path, |output| write!(output, "{}", draw())).map(|()| path == "-")
}
