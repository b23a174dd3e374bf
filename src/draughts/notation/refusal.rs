//! Saying why a move is not legal.

use itertools::Itertools;

use crate::draughts::game::with_spec;
use crate::draughts::{Board, Duplicates, Priority, Square};
use crate::{Error, ErrorKind, Result};

/// The first few of `texts`, as alternatives.
pub(super) fn listed(mut texts: impl Iterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let shown = texts.by_ref().take(SHOWN).join(" or ");
    match texts.count() {
        0 => shown,
        more => format!("{shown} or {more} more"),
    }
}

impl Board {
    /// The error for a move between two squares that is not legal.
    #[cold]
    pub(crate) fn refusal(&self, from: Square, to: Square) -> Error {
        self.reason_against(from, to).map_or_else(|error| error, |reason| Error::new(ErrorKind::Illegal, reason))
    }

    fn reason_against(&self, from: Square, to: Square) -> Result<String> {
        let grid = self.grid();
        let (start, end) = (grid.name(grid.check(from.into())?), grid.name(grid.check(to.into())?));
        let mover = self.mover();
        let legal = self.named_moves(Duplicates::Drop)?;
        let Some((first, _)) = legal.first() else { return Ok(format!("the game is over: {mover} has no move")) };
        let piece = match self.piece(from) {
            None => return Ok(format!("there is no piece on {start}")),
            Some(piece) if piece.colour != mover => {
                return Ok(format!("the piece on {start} is {}'s, and {mover} is to move", piece.colour));
            }
            Some(piece) => piece,
        };
        let bit = self.game.bit(from);
        let (can_capture, is_free_king) = with_spec!(self.game, spec => {
            let position = self.position(spec);
            (spec.capturers(&position).has(bit), spec.free_kings(&position).has(bit))
        });
        let all = || listed(legal.iter().map(|(_, text)| text.clone()));
        let own = listed(legal.iter().filter(|(found, _)| found.from == from).map(|(_, text)| text.clone()));
        let kind = if piece.is_king { "king" } else { "man" };
        let (cell, target) = (grid.cell(from), grid.cell(to));
        let is_one_step = cell.0.abs_diff(target.0).max(cell.1.abs_diff(target.1)) == 1;
        Ok(match first.is_capture() {
            true if !can_capture || is_one_step => format!("a capture is compulsory: {}", all()),
            true if own.is_empty() => format!("{}: {}", priority_rule(self.variant().rules.priority), all()),
            true => format!("a capture is compulsory, must go on while it can, and here must be {}", all()),
            false if piece.is_king && !is_free_king => {
                format!("the king on {start} has made three moves in a row, so another piece must move")
            }
            false if to != from && self.piece(to).is_some() => format!("square {end} is occupied"),
            false if own.is_empty() => format!("the {kind} on {start} cannot move"),
            false => format!("the {kind} on {start} can only play {own}"),
        })
    }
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
