//! Draughts in the C API.

// The header follows this order, which the blank lines keep from being sorted.
pub mod variant;

pub mod traits;

pub mod choices;

pub mod pieces;

pub mod board;

pub mod squares;

pub mod moves;

pub mod position;

pub mod movegen;

pub mod batch;

pub mod record;

pub mod record_parts;

pub mod reader;

pub mod perft;

pub mod verify;

pub mod search_result;

pub mod search;

pub mod tables;

pub mod table_kinds;

pub mod database;

pub mod annotation;

pub mod reports;

pub mod analysis;
