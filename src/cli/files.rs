//! The files that a command names. `-` is stdin or stdout.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use boardcount::{Bytes, Error, ErrorKind, Result};

/// Several times the largest board that any command accepts.
const LARGEST_INPUT: Bytes = Bytes(64 << 20);

/// Reads a UTF-8 text. A file that cannot be read is bad input.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let text = io::read_to_string(source.take(LARGEST_INPUT.0 + 1))?;
        if text.len() as u64 > LARGEST_INPUT.0 {
            return Err(io::Error::other(format!("larger than the limit of {LARGEST_INPUT}")));
        }
        Ok(text)
    };
    read().map_err(|cause| Error::new(ErrorKind::InvalidArgument, cause.to_string()).at(path.display()))
}

/// Writes a text, such as a picture.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    let written = if path == "-" { io::stdout().write_all(text.as_bytes()) } else { fs::write(path, text) };
    match written {
        // A reader that has closed the pipe has all that it wants.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::io(path, cause)),
        _ => Ok(()),
    }
}
