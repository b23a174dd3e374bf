//! Minesweeper in the C API.
