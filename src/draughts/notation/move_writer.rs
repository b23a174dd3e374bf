//! Writing moves in PDN: `32-28`, `28x19`, and `4x27x38x15` when start and end do not tell captures apart.

use itertools::Itertools;

use crate::Result;
use crate::draughts::game::Game;
use crate::draughts::geometry::Square;
use crate::draughts::movegen::Budget;
use crate::draughts::position::Move;
use crate::draughts::variant::Duplicates;

/// Each legal move with its text, in the order of [`Game::with_moves`].
pub(crate) fn named_moves(game: &Game, duplicates: Duplicates, budget: Budget<'_>) -> Result<Vec<(Move, String)>> {
    let routes = game.routes(duplicates, budget)?;
    let captures = routes.iter().filter(|(legal, _)| legal.is_capture());
    let sharing_both_ends = captures.counts_by(|(legal, _)| (legal.from, legal.to));
    let name = |(legal, route): &(Move, Vec<Square>)| {
        let is_ambiguous = sharing_both_ends.get(&(legal.from, legal.to)).is_some_and(|count| *count > 1);
        let needs_route = is_ambiguous || looks_like_a_result(game, legal);
        (*legal, path_text(game, legal, if needs_route { route } else { &[] }))
    };
    Ok(routes.iter().map(name).collect())
}

/// The text of each legal move.
pub(crate) fn move_texts(game: &Game, duplicates: Duplicates) -> Result<Vec<String>> {
    Ok(named_moves(game, duplicates, game.budget())?.into_iter().map(|(_, text)| text).collect())
}

/// The landing squares of a legal move if its text needs them, and else none.
#[inline]
pub(crate) fn needed_route(game: &Game, legal: &Move) -> Result<Vec<Square>> {
    // The path of a single jump is its start and end.
    if !legal.is_capture()
        || legal.captured.len() == 1
        || (!looks_like_a_result(game, legal) && game.moves_between(legal.from, legal.to)?.len() == 1)
    {
        return Ok(Vec::new());
    }
    let routes = game.routes(Duplicates::Drop, game.budget())?;
    Ok(routes.into_iter().find(|(found, _)| found == legal).map(|(_, route)| route).unwrap_or_default())
}

/// The move's start and the squares of its `route`, or its end if that is empty. The move need not be legal.
pub(crate) fn path_text(game: &Game, written: &Move, route: &[Square]) -> String {
    let landings = if route.is_empty() { std::slice::from_ref(&written.to) } else { route };
    let mark = if written.is_capture() { game.variant().capture_mark } else { '-' };
    let mut names = std::iter::once(&written.from).chain(landings).map(|square| game.grid().name(*square));
    names.join(mark.encode_utf8(&mut [0; 4]))
}

/// Whether start and end alone would read as the result `1-1`, as a Thai capture from square 1 back to it does.
fn looks_like_a_result(game: &Game, legal: &Move) -> bool {
    [legal.from, legal.to] == [Square::new(1); 2] && game.variant().capture_mark == '-'
}
