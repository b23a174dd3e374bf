//! The number of legal positions.

use num_bigint::BigUint;

use super::{Board, CountOptions, Forecast, Scientific, answers};
use crate::runtime::Job;
use crate::{Control, Result};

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
    let legal = answers::count(&Job::new(control), board, options)?;
    Ok(Count { illegal: BigUint::from(3u8).pow(board.free_points() as u32) - &legal, legal })
}

/// What [`count_with`] would take, or the error with which it would be refused.
pub fn forecast(board: &Board, options: &CountOptions, control: &Control) -> Result<Forecast> {
    answers::forecast(&Job::new(control), board, options)
}
