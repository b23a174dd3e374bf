//! Legal positions by number of stones.

use num_bigint::BigUint;

use super::{Board, Scientific, answers, pictures};
use crate::runtime::Job;
use crate::{Control, Result};

/// The exact number of legal positions with each number of stones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoneCounts {
    counts: Vec<BigUint>,
    total: BigUint,
}

impl StoneCounts {
    /// The counts for 0, 1, 2, ... stones of either colour, fixed ones included, up to a stone on every free point.
    pub fn counts(&self) -> &[BigUint] {
        &self.counts
    }

    /// The sum of the counts.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// Each count's share of the total.
    pub fn shares(&self) -> impl Iterator<Item = Scientific> {
        self.counts.iter().map(|count| Scientific::ratio(count, &self.total))
    }

    /// A bar chart of the shares.
    pub fn svg(&self) -> String {
        pictures::bar_chart(&self.shares().map(Scientific::to_f64).collect::<Vec<_>>())
    }
}

/// Counts the legal positions of `board` by their number of stones.
///
/// It sweeps the board once for each free point, so it takes a few hundred times as long as [`count`](super::count()).
///
/// ```
/// use boardcount::{Control, Size, go};
/// let table = go::count_by_stones(&go::Board::new(Size::new(2, 2))?, &Control::new())?;
/// assert_eq!(table.counts(), [1u8, 8, 24, 24, 0].map(Into::into));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn count_by_stones(board: &Board, control: &Control) -> Result<StoneCounts> {
    let mut counts = answers::count_by_empty_points(&Job::new(control), board)?;
    counts.resize(counts.len() + board.points().iter().filter(|point| point.is_stone()).count(), BigUint::ZERO);
    counts.reverse();
    Ok(StoneCounts { total: counts.iter().sum(), counts })
}
