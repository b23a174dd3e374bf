//! Timings.

use crate::Bench;

pub fn run(_bench: &Bench) {}
