//! Minesweeper.

pub mod board;

pub mod solution;

pub mod cells;

pub mod games;
