//! The exact answers for a whole board: it is divided into regions, and each is given to the method that suits it.

mod by_stones;
mod method;
mod occupancy;
mod ranks;
mod shortcut;
#[cfg(test)]
mod tests;
mod total;

pub(super) use by_stones::count_by_empty_points;
pub(super) use occupancy::occupancy;
pub(super) use total::{count, forecast};
