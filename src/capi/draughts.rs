//! Draughts in the C API.
