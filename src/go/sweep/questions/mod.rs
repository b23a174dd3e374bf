//! The answers for a whole board, from the sweeps of its regions.

mod by_stones;
mod occupancy;
mod ranks;
mod total;

pub use by_stones::count_by_empty_points;
pub use occupancy::occupancy;
pub use total::{count, forecast};
