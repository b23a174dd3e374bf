//! Tests of what the three games share.

#[path = "../common/mod.rs"]
mod common;
mod header;
mod units;
