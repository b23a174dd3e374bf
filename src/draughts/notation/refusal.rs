//! Saying why a move is not legal.

use itertools::Itertools;

use super::move_writer::named_moves;
use crate::draughts::game::Game;
use crate::draughts::geometry::Square;
use crate::draughts::movegen::with_spec;
use crate::draughts::variant::{Duplicates, Priority};
use crate::{Error, ErrorKind, Result};

/// The first few of `texts`, as alternatives.
pub(super) fn alternatives(mut texts: impl Iterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let shown = texts.by_ref().take(SHOWN).join(" or ");
    match texts.count() {
        0 => shown,
        more => format!("{shown} or {more} more"),
    }
}

/// The error for a move between two squares that is not legal.
#[cold]
pub(crate) fn refusal(game: &Game, from: Square, to: Square) -> Error {
    reason_against(game, from, to).map_or_else(|error| error, |reason| Error::new(ErrorKind::Illegal, reason))
}

fn reason_against(game: &Game, from: Square, to: Square) -> Result<String> {
    let grid = game.grid();
    let (start, end) = (grid.name(grid.check(from.number().into())?), grid.name(grid.check(to.number().into())?));
    let mover = game.mover();
    let legal = named_moves(game, Duplicates::Drop, game.budget())?;
    let Some((first, _)) = legal.first() else { return Ok(format!("the game is over: {mover} has no move")) };
    let piece = match game.get(from) {
        None => return Ok(format!("there is no piece on {start}")),
        Some(piece) if piece.colour != mover => {
            return Ok(format!("the piece on {start} is {}'s, and {mover} is to move", piece.colour));
        }
        Some(piece) => piece,
    };
    let bit = game.compiled.bit(from);
    let (can_capture, is_movable_king) = with_spec!(game.compiled, spec => {
        let position = game.bit_position(spec);
        (spec.capturers(&position).has(bit), spec.movable_kings(&position).has(bit))
    });
    let all = || alternatives(legal.iter().map(|(_, text)| text.clone()));
    let own = alternatives(legal.iter().filter(|(found, _)| found.from == from).map(|(_, text)| text.clone()));
    let kind = if piece.is_king { "king" } else { "man" };
    let (origin, target) = (grid.coordinates(from), grid.coordinates(to));
    let is_one_step = origin.0.abs_diff(target.0).max(origin.1.abs_diff(target.1)) == 1;
    Ok(match first.is_capture() {
        true if !can_capture || is_one_step => format!("a capture is compulsory: {}", all()),
        true if own.is_empty() => format!("{}: {}", priority_rule(game.variant().rules.priority), all()),
        true => format!("a capture is compulsory, must go on while it can, and here must be {}", all()),
        false if piece.is_king && !is_movable_king => {
            format!("the king on {start} has made three moves in a row, so another piece must move")
        }
        false => {
            let is_occupied = to != from && game.get(to).is_some();
            let obstacle = if is_occupied { format!("square {end} is occupied, and ") } else { String::new() };
            let moves = if own.is_empty() { "cannot move".into() } else { format!("can only play {own}") };
            format!("{obstacle}the {kind} on {start} {moves}")
        }
    })
}

fn priority_rule(priority: Priority) -> &'static str {
    match priority {
        Priority::Free => "a capture is compulsory",
        Priority::MostPieces => "the capture of the most pieces is compulsory",
        Priority::MostPiecesThenKings => "the capture of the most pieces, then of the most kings, is compulsory",
        Priority::Italian => {
            "the compulsory capture takes most pieces, then is by a king, then takes most and earliest kings"
        }
        Priority::Frisian => "the capture of the highest value is compulsory, by a king if the values are equal",
        Priority::KingFirst => "a king's capture goes before a man's",
    }
}
