//! The questions that exact counting answers.

/// What is to be found out about a region.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Total,
    /// The total, with a factor for each empty point.
    WeightedTotal,
    /// The totals by the colour of each point.
    Occupancy,
}
