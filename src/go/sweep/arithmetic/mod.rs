//! Arithmetic on many residues at once, in SIMD lanes.

mod channel;
mod extension;
mod lanes;
mod rows;

pub(super) use channel::Channel;
pub(super) use extension::{BLOCK, Extension};
pub(super) use lanes::{ROW_WIDTHS, RowKernel, Vector, WIDEST_ROW, row_width, run_on_rows, transpose, with_lanes};
pub(super) use rows::{LaneConstants, Rows, write};
