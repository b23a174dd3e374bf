//! Tests of what the three games share.

#[path = "../common/mod.rs"]
mod common;
mod docs;
mod header;
mod process;
mod units;
