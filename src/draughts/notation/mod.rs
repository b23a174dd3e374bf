//! Variants, positions and moves as text and pictures.
//!
//! Writing follows PDN 3.0, the Portable Draughts Notation. Reading also takes what other programs and people write.

mod fen_reader;
mod fen_writer;
mod game_type;
mod given_moves;
mod move_reader;
mod move_writer;
mod movetext;
mod picture;
mod refusal;
mod tag;

use super::variant::Variant;
pub(crate) use fen_reader::set_fen;
pub(crate) use fen_writer::{fen, plain_fen};
pub use game_type::game_type;
pub(crate) use game_type::tagged_variant;
pub(crate) use given_moves::{line_texts, move_text};
pub(crate) use move_reader::{claimed_moves, parse_move, read_alternatives};
pub(crate) use move_writer::{move_texts, named_moves, needed_route, path_text};
pub(crate) use movetext::{
    GameText, Keep, MoveNumber, Replay, count_line_ends, first_move_number, is_line_end, next_tag_section, play_text,
};
pub use movetext::{Item, RecordedMove};
pub(crate) use picture::diagram;
pub use picture::{Picture, PictureOptions};
pub(crate) use refusal::refusal;
pub use tag::Tag;
pub(crate) use tag::known_tag;

/// How to read a position or a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// The variant. By default it is the one that a game's tags name, and else international.
    pub variant: Option<Variant>,
}

/// The number of bytes in `whole` before `part`, which is a slice of it.
fn offset_of(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
