//! Draughts in the C API.

pub mod variant;

pub mod board;

pub mod moves;

pub mod search;

pub mod endgame;
