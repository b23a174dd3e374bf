//! The numberings of positions. They are part of the file formats.
//!
//! `geometry` numbers the squares, and `ranks` the sets of them. Distance tables number single positions (`entries`).
//! The solver and the compressed tables number a bitboard of positions at a time (`rows`). Under the king move limit,
//! each position has several `layers`.

mod entries;
mod geometry;
mod layers;
mod ranks;
mod rows;

pub(super) use entries::{BLOCK_ENTRIES, EntryIndex};
pub(super) use geometry::{BitMap, Ordinals, TableGeometry};
pub(super) use layers::{KingCount, Layers};
pub(super) use ranks::{choose, rank};
pub(super) use rows::{RowIndex, SliceShape};
