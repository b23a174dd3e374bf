//! Draughts, for every variant on any board.
//!
//! Start from a [`Variant`] and a [`Board`], which is a game in progress. A [`Position`] and a [`Move`] are plain
//! values. A program with loops of its own takes a [`BitboardGenerator`] or a [`Batch`]. Collections of games are read
//! and written by [`pdn`].

// Each module uses only those of the groups above its own.
mod bits;
mod variant;

mod geometry;

mod position;

mod movegen;

mod bitboard_generator;
mod game;

mod notation;

mod perft;
mod verify;

mod board;

mod batch;
pub mod endgame;
pub mod pdn;
pub mod search;

pub use batch::{Batch, PlayOptions, Playouts, StepResult, playouts};
#[cfg(feature = "capi")]
pub(crate) use bitboard_generator::Listers;
pub use bitboard_generator::{BitboardGenerator, BitboardMoves};
pub use board::Board;
pub use game::{DrawReason, Outcome};
pub use geometry::{Grid, Layout, Orientation, Square, SquareSet};
pub(crate) use notation::read_alternatives;
pub use notation::{Picture, PictureOptions, ReadOptions};
pub use perft::{Branch, MAX_PERFT_DEPTH, PerftOptions};
pub use position::{BitboardMove, Bitboards, KingMoveCount, Move, Piece, Position};
pub use variant::{
    Colour, Colouring, Corner, Crowning, DrawRules, Duplicates, Endings, Goal, Kings, Lines, Naming, Priority, Removal,
    Rules, Start, Variant,
};
pub use verify::{Claim, Difference, Finding, MAX_VERIFY_DEPTH, RemoteGenerator, Verdict, VerifyOptions};
