//! Reading the text of a game, from a bare list of moves to whole PDN.
//!
//! There are three steps, each in time proportional to the text: cutting it into tokens, finding the end of the game,
//! and replaying its moves.

mod game_text;
mod item;
mod replay;
mod tokens;

use super::game_type::tagged_variant;
use super::tag::{Tag, known_tag};
use crate::Result;
use crate::draughts::game::Game;
use crate::draughts::variant::Variant;
use crate::error::{bail, error, quoted};
pub(crate) use game_text::GameText;
pub(crate) use item::MoveNumber;
pub use item::{Item, RecordedMove};
pub(crate) use replay::{Keep, Replay, first_move_number};
pub(crate) use tokens::{count_line_ends, is_line_end, next_tag_section};

/// Plays the main line of `text`, which must hold no more than one game. On failure `game` is unchanged.
pub(crate) fn play_text(game: &mut Game, text: &str) -> Result<()> {
    let source = GameText::first_of(text.as_bytes());
    check_variant(game, &source.tags).map_err(|error| error.with_offset(source.range.start))?;
    let replay = Replay::run(text.as_bytes(), &source, game.without_history(), game.history.len(), Keep::History)?;
    if let Some(next) = tokens::next_token(text.as_bytes(), source.range.end) {
        let rest = quoted(&text[next.start..]);
        return Err(error!(Parse, "{rest} follows the end of the game: give one game only").with_offset(next.start));
    }
    if replay.starts_from_fen {
        *game = replay.game;
        return Ok(());
    }
    game.append(replay.game)
}

/// Refuses tags that name another variant or board than that of `game`.
fn check_variant(game: &Game, tags: &[Tag]) -> Result<()> {
    let (game_type, own) = (known_tag(tags, "GameType"), game.variant());
    let tagged = match game_type {
        Some(_) => tagged_variant(tags)?,
        // Programs also use the Variant tag for words like "Standard" and "From Position", which rule out no variant.
        None => tagged_variant(tags).ok().flatten().filter(|variant| variant.name != Variant::default().name),
    };
    let Some(tagged) = tagged else { return Ok(()) };
    if tagged.name != own.name {
        bail!(Illegal, "the game's tags say {}, but the board is {}", tagged.name, own.name);
    }
    // Only the full form of a GameType says anything about the board.
    if game_type.is_some_and(|tag| tag.value.contains(&b',')) && tagged.size != own.size {
        bail!(Illegal, "the GameType tag says {}, but the board is {}", tagged.size, own.size);
    }
    Ok(())
}
