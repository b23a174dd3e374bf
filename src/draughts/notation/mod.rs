//! Variants, positions and moves as text. Writing follows PDN 3.0; reading also takes what other programs and people write.

mod fen;
mod game_type;
mod move_reader;
mod move_writer;
mod movetext;
mod refusal;
