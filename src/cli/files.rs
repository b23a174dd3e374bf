//! The files that a command names. `-` is stdin or stdout.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use boardcount::{Bytes, Error, ErrorKind, Result};

use super::session::Session;

/// Several times the largest board that any command accepts.
const LARGEST_INPUT: Bytes = Bytes(64 << 20);

/// Reads a UTF-8 text. A file that cannot be read is bad input.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        if source.take(LARGEST_INPUT.0 + 1).read_to_end(&mut bytes)? as u64 > LARGEST_INPUT.0 {
            return Err(io::Error::other(format!("larger than the limit of {LARGEST_INPUT}")));
        }
        String::from_utf8(bytes).map_err(|error| {
            let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|byte| *byte == b'\n').count();
            io::Error::other(format!("line {line} is not UTF-8: save the file as plain text or CSV, in UTF-8"))
        })
    };
    read().map_err(|cause| Error::new(ErrorKind::InvalidArgument, cause.to_string()).at(path.display()))
}

/// Writes a picture if one was asked for, and tells whether it took the place of the result on stdout.
pub fn write_picture(path: Option<&Path>, session: &Session, draw: impl FnOnce() -> String) -> Result<bool> {
    match path {
        None => Ok(false),
        Some(path) if path == "-" => session.print(draw().trim_end()).map(|()| true),
        Some(path) => fs::write(path, draw()).map(|()| false).map_err(|cause| Error::io(path, cause)),
    }
}
