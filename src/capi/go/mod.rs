//! Go.

pub mod board;

pub mod count;

pub mod statistics;
