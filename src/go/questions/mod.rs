//! The questions that can be asked about all legal positions of a board.
//!
//! For an exact answer the board is divided into components, each goes to the `method` that suits it, and their answers
//! are combined.

mod by_colours;
mod by_stones;
mod estimate;
mod forecast;
mod method;
mod occupancy;
mod ranks;
mod recurrence;
mod scientific;
mod sizes;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod total;

pub use by_colours::{ColourCounts, count_by_colours};
pub use by_stones::{StoneCounts, count_by_stones};
pub use estimate::{Estimate, estimate};
pub use forecast::Forecast;
pub use occupancy::{Occupancy, occupancy};
pub use recurrence::{Recurrence, RecurrenceOptions, recurrence};
pub use scientific::Scientific;
pub use sizes::Sizes;
pub use table::{TableEntry, count_table, dry_run_table};
pub use total::{Count, CountOptions, count, count_with, dry_run, forecast};
