//! A position's value, its moves and its line of best play.

use std::cmp::Reverse;

use super::material::Material;
use super::prober::Prober;
use super::value::Value;
use crate::Result;
use crate::draughts::game::with_spec;
use crate::draughts::{Board, Move};
use crate::error::{bail, error};

/// All that the tables say about a position.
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
    pub(super) fn new(prober: &Prober, board: &Board) -> Result<Self> {
        let mut board = board.clone();
        let value = value_of(prober, &board)?;
        let moves = ranked_moves(prober, &mut board, value)?;
        let (mut line, mut best) = (Vec::new(), moves.first().filter(|_| value != Value::Draw).copied());
        while let Some((played, _)) = best {
            line.push(played);
            board.play(&played)?;
            let value = value_of(prober, &board)?;
            best = ranked_moves(prober, &mut board, value)?.first().copied();
        }
        Ok(Self { value, moves, line })
    }
}

/// The value of `board`, if that needs no table.
pub(super) fn evident_value(prober: &Prober, board: &Board) -> Option<Value> {
    with_spec!(board.game, spec => prober.value_without_table(spec, &board.position(spec)))
}

pub(super) fn stored_value(prober: &Prober, board: &Board) -> Result<Option<Value>> {
    let value = with_spec!(board.game, spec => prober.look_up(spec, &board.position(spec)))?;
    Ok(value.or_else(|| evident_value(prober, board)))
}

fn value_of(prober: &Prober, board: &Board) -> Result<Value> {
    stored_value(prober, board)?.ok_or_else(|| error!(Failed, "the table of {} is missing", board.fen()))
}

/// The moves of `board`, best first. The best must bear out `value`, so that every line ends.
fn ranked_moves(prober: &Prober, board: &mut Board, value: Value) -> Result<Vec<(Move, Value)>> {
    let mut moves = Vec::new();
    for legal in board.legal_moves()? {
        board.play(&legal)?;
        moves.push((legal, value_of(prober, board)?.before_move()));
        board.undo();
    }
    moves.sort_by_key(|(_, value)| Reverse(*value));
    if moves.first().map_or(value.plies() != Some(0), |(_, best)| *best != value) {
        let shelf = &prober.shelf;
        let name = shelf.identity.file_name(shelf.geometry.stored(Material::of(&board.state.position)));
        bail!(CorruptFile, "{name}: the table is damaged: no move of {} bears out its value", board.fen());
    }
    Ok(moves)
}
