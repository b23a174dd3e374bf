//! Minesweeper probabilities.
