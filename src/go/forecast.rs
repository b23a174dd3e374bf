//! What a count will take.

use std::fmt::{self, Display};

use crate::Bytes;

/// What a count will take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The most memory that it uses.
    pub memory: Bytes,
    /// Its time on a recent desktop CPU: a rough figure.
    pub seconds: f64,
    /// How many times it sweeps the board: more than once if memory is short, or to verify.
    pub sweeps: usize,
}

impl Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [("days", 86400.0), ("hours", 3600.0), ("minutes", 60.0), ("seconds", 1.0)];
        write!(f, "{} of memory and ", self.memory)?;
        match units.into_iter().find(|(_, seconds)| self.seconds >= 2.0 * seconds) {
            Some((unit, seconds)) => write!(f, "roughly {:.0} {unit}", self.seconds / seconds)?,
            None => write!(f, "a second or so")?,
        }
        if self.sweeps > 1 { write!(f, ", in {} sweeps", self.sweeps) } else { Ok(()) }
    }
}
