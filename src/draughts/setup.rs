//! Setting up a position piece by piece.

use super::bits::{Bitboard, WIDEST};
use super::board::Board;
use super::grid::Square;
use super::moves::Piece;
use super::position::Position;
use super::rules::Colour;
use crate::Result;
use crate::error::bail;

impl Board {
    /// Starts a new game from `pieces`. An impossible position is refused, and the board is then unchanged.
    pub fn set_position(&mut self, mover: Colour, pieces: impl IntoIterator<Item = (Square, Piece)>) -> Result<()> {
        let mut position = Position::empty(mover);
        for (square, piece) in pieces {
            self.place(&mut position, square, piece)?;
        }
        self.start_from(position);
        Ok(())
    }

    /// Puts `piece` on `square`, or empties it, and starts a new game from there.
    pub fn set_piece(&mut self, square: Square, piece: Option<Piece>) -> Result<()> {
        let cleared = Bitboard::single(self.game.bit(self.grid().check(square.into())?));
        let Position { own, opponent, kings, mover, .. } = self.state.position;
        let mut position =
            Position { own: own - cleared, opponent: opponent - cleared, kings: kings - cleared, streaks: 0, mover };
        if let Some(piece) = piece {
            self.place(&mut position, square, piece)?;
        }
        self.start_from(position);
        Ok(())
    }

    /// Gives the move to `mover`, and starts a new game from there.
    pub fn set_mover(&mut self, mover: Colour) {
        let position = Position { streaks: 0, ..self.state.position };
        self.start_from(if mover == position.mover { position } else { position.passed() });
    }

    pub(crate) fn place(&self, position: &mut Position<WIDEST>, square: Square, piece: Piece) -> Result<()> {
        let grid = self.grid();
        let bit = Bitboard::single(self.game.bit(grid.check(square.into())?));
        if ((position.own | position.opponent) & bit).any() {
            bail!(Illegal, "square {} holds two pieces", grid.name(square));
        }
        if !piece.is_king && grid.crowns(piece.colour, square) {
            bail!(
                Illegal,
                "a {} man cannot stand on square {}, where it would be a king",
                piece.colour,
                grid.name(square)
            );
        }
        *(if piece.colour == position.mover { &mut position.own } else { &mut position.opponent }) |= bit;
        if piece.is_king {
            position.kings |= bit;
        }
        Ok(())
    }
}
