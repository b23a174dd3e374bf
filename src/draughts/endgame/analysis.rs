//! A position's value, the values of its moves, and its line of best play.

use std::cmp::Reverse;

use super::TableKind;
use super::material::Material;
use super::prober::Prober;
use super::value::Value;
use crate::Result;
use crate::draughts::movegen::with_spec;
use crate::draughts::{Board, Move};
use crate::error::{bail, error};
use crate::runtime::Job;

/// All that the distance tables say about a position. The draw rules are not applied.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The value for the side to move.
    pub value: Value,
    /// Every legal move with its value for that side, best first.
    pub moves: Vec<(Move, Value)>,
    /// Best play by both sides until the game ends. It is empty for a draw, which has no end.
    pub line: Vec<Move>,
}

impl Analysis {
    /// The moves that keep the value: the fastest wins, the draws, or the slowest losses.
    pub fn best_moves(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().take_while(|(_, value)| *value == self.value).map(|(best, _)| best)
    }

    /// Analyses `board`, all of whose tables must be there.
    pub(super) fn new(job: &Job<'_>, prober: &Prober, board: &Board) -> Result<Self> {
        let mut board = board.clone();
        let value = required_value(job, prober, &board)?;
        let moves = ranked_moves(job, prober, &mut board, value)?;
        let (mut line, mut best) = (Vec::new(), moves.first().filter(|_| value != Value::Draw).copied());
        while let Some((played, _)) = best {
            line.push(played);
            board.play(&played)?;
            let value = required_value(job, prober, &board)?;
            best = ranked_moves(job, prober, &mut board, value)?.first().copied();
        }
        Ok(Self { value, moves, line })
    }
}

/// The value of `board`, if that needs no table.
pub(super) fn value_without_table(board: &Board) -> Option<Value> {
    with_spec!(board.game.compiled, spec => super::prober::value_without_table(spec, &board.game.bit_position(spec)))
}

/// The value of `board`, unless that needs a table which is missing.
pub(super) fn known_value(job: &Job<'_>, prober: &Prober, board: &Board) -> Result<Option<Value>> {
    let value = with_spec!(board.game.compiled, spec => prober.value(job, spec, &board.game.bit_position(spec)))?;
    Ok(value.or_else(|| value_without_table(board)))
}

fn required_value(job: &Job<'_>, prober: &Prober, board: &Board) -> Result<Value> {
    known_value(job, prober, board)?.ok_or_else(|| error!(Failed, "the table of {} is missing", board.fen()))
}

/// The moves of `board`, best first. The best must have the position's `value`, or a line might never end.
fn ranked_moves(job: &Job<'_>, prober: &Prober, board: &mut Board, value: Value) -> Result<Vec<(Move, Value)>> {
    let mut moves = Vec::new();
    for legal in board.legal_moves()? {
        board.play(&legal)?;
        moves.push((legal, required_value(job, prober, board)?.before_move()));
        board.undo();
    }
    moves.sort_by_key(|(_, value)| Reverse(*value));
    if moves.first().map_or(value.plies() != Some(0), |(_, best)| *best != value) {
        let cache = prober.cache(TableKind::Distance);
        let name = cache.identity.file_name(cache.geometry.stored(Material::of(&board.game.state.position)));
        bail!(CorruptFile, "{name}: the table is damaged: no move of {} has the position's value", board.fen());
    }
    Ok(moves)
}
