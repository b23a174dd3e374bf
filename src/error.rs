//! The one error type.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// The result of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is out of its range or past a stated limit.
    InvalidArgument,
    /// A text is not in the expected form.
    Parse,
    /// A position is impossible, or a move is not legal.
    Illegal,
    /// The request makes sense, but cannot be served for these rules or on this machine.
    Unsupported,
    /// The job needs more memory than the budget or the system gives.
    OutOfMemory,
    /// The job ran past its time limit.
    OutOfTime,
    /// The caller stopped the job.
    Cancelled,
    /// Reading or writing failed.
    Io,
    /// A stored file is damaged, or belongs to another job.
    CorruptFile,
    /// The work ran, but did not reach its goal.
    Failed,
}

/// A failure, with a message that names its cause and place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

impl Error {
    /// An error of `kind`. The message starts in lower case and has no final full stop.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into().into() }
    }

    /// An I/O failure on the file or folder at `path`.
    pub fn io(path: &Path, cause: io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("{}: {cause}", path.display()))
    }

    /// The error of a job that its caller stopped.
    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled")
    }

    /// The system would not give the memory for `what`.
    pub(crate) fn no_memory(what: impl Display) -> Self {
        Self::new(ErrorKind::OutOfMemory, format!("the system refused the memory for {what}"))
    }

    /// The system would not start a thread.
    pub(crate) fn no_thread(cause: impl Display) -> Self {
        Self::new(ErrorKind::OutOfMemory, format!("cannot start a thread: {cause}"))
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the job ran out of memory or time, so that it may succeed with larger budgets.
    pub fn is_over_budget(&self) -> bool {
        matches!(self.kind, ErrorKind::OutOfMemory | ErrorKind::OutOfTime)
    }

    /// The same error, with the place where it arose in front of its message.
    pub fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`]: `error!(Parse, "line {line}: ...")`.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)+))
    };
}

/// Returns an [`Error`] from the enclosing function: `bail!(Parse, "line {line}: ...")`.
macro_rules! bail {
    ($($error:tt)+) => {
        return Err($crate::error::error!($($error)+))
    };
}

pub(crate) use {bail, error};

/// Quotes a user's text for a message: on one line, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
