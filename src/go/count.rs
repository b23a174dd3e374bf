//! The number of legal positions.

use std::fmt::{self, Display};
use std::path::PathBuf;

use num_bigint::BigUint;

use super::scientific::Scientific;
use super::{Board, sweep};
use crate::runtime::Job;
use crate::{Bytes, Control, Result};

/// The exact numbers of legal and illegal positions of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The positions in which every group has a liberty.
    pub legal: BigUint,
    /// The other positions.
    pub illegal: BigUint,
}

impl Count {
    /// The share of the positions that are legal.
    pub fn fraction(&self) -> Scientific {
        Scientific::ratio(&self.legal, &(&self.legal + &self.illegal))
    }
}

/// What a large count may ask for besides its [`Control`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// A folder in which the count saves its state, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
    /// Whether to confirm the count by another sweep, modulo a further prime.
    pub verify: bool,
}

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

/// Counts the legal positions of `board` exactly.
///
/// A count that does not fit the memory budget in one sweep makes several. One that cannot fit is refused at once.
///
/// ```
/// use boardcount::{Control, Size, go};
/// let count = go::count(&go::Board::new(Size::new(5, 5))?, &Control::new())?;
/// assert_eq!(count.legal.to_string(), "414295148741");
/// assert_eq!(format!("{:.3}", count.fraction()), "4.890e-1");
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn count(board: &Board, control: &Control) -> Result<Count> {
    count_with(board, &CountOptions::default(), control)
}

/// [`count`], with checkpoints or a second check.
pub fn count_with(board: &Board, options: &CountOptions, control: &Control) -> Result<Count> {
    let legal = sweep::count(&Job::new(control), board, options)?;
    Ok(Count { illegal: BigUint::from(3u8).pow(board.free_points() as u32) - &legal, legal })
}

/// What [`count_with`] would take, or the error with which it would be refused.
pub fn forecast(board: &Board, options: &CountOptions, control: &Control) -> Result<Forecast> {
    sweep::forecast(&Job::new(control), board, options)
}
