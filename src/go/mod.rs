//! Legal Go positions.
