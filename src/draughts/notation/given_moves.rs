//! Writing moves that a caller gives, and that may therefore be illegal.

use super::move_writer::{needed_route, path_text};
use super::refusal::refusal;
use crate::Result;
use crate::draughts::game::Game;
use crate::draughts::position::Move;

/// The text of a legal move. Any other is refused with the reason.
pub(crate) fn move_text(game: &Game, legal: &Move) -> Result<String> {
    let is_on_the_board = game.grid().contains(legal.from) && game.grid().contains(legal.to);
    if !is_on_the_board || !game.moves_between(legal.from, legal.to)?.contains(legal) {
        return Err(refusal(game, legal.from, legal.to));
    }
    Ok(path_text(game, legal, &needed_route(game, legal)?))
}

/// The texts of `line`, a sequence of moves from the game's position.
pub(crate) fn line_texts<'a>(game: &Game, line: impl IntoIterator<Item = &'a Move>) -> Result<Vec<String>> {
    let mut game = game.without_history();
    line.into_iter().map(|next| move_text(&game, next).and_then(|text| game.play_listed(next).map(|()| text))).collect()
}
