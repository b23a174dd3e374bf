//! Draughts in the C API.

pub mod variant;

pub mod traits;

pub mod choices;

pub mod board;

pub mod moves;

pub mod perft;

pub mod verify;

pub mod search;

pub mod endgame;
