//! The C API for Go: boards, their counts, and what their legal positions look like.

pub mod board;

pub mod reading;

pub mod count;

pub mod tables;

pub mod statistics;
