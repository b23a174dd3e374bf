//! Tests of what the three games share.

#[path = "../common/mod.rs"]
mod common;
mod docs;
mod header;
mod layers;
mod units;
