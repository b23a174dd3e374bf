//! Minesweeper.

pub mod board;

pub mod text;

pub mod solution;

pub mod cells;

pub mod deduction;

pub mod games;

pub mod proof;

pub mod ranking;

pub mod field;

pub mod grade;

pub mod replay;

pub mod constraints;
