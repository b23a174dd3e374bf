//! Arithmetic on many residues at once, in SIMD lanes.

mod channel;
mod extension;
mod lanes;
mod rows;

pub use channel::Channel;
pub use extension::{BLOCK, Extension};
pub(super) use lanes::with_lanes;
pub use lanes::{ROW_WIDTHS, RowKernel, Vector, WIDEST_ROW, row_width, run_on_rows, transpose};
pub use rows::{LaneConstants, Rows, write};
