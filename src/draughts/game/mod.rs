//! A game in progress: a position, the moves that led to it, and the rules by which it ends.

mod draw_clock;
mod outcome;
mod repetition;
mod setup;
mod small_endings;
mod state;

use std::sync::Arc;

use smallvec::SmallVec;

use super::bits::{Bitboard, WIDEST};
use super::geometry::{Grid, Square, SquareSet};
use super::movegen::{BitPosition, Budget, CompiledVariant, Generator, MoveList, Spec, with_spec};
use super::position::{Move, Piece, Position};
use super::variant::{Colour, Duplicates, Variant};
use crate::{Control, Error, Result};
pub use draw_clock::DrawReason;
pub(crate) use draw_clock::{DrawClock, FenCounters};
pub use outcome::Outcome;
pub(crate) use outcome::judge;
pub(crate) use repetition::{SHORTEST_CYCLE, is_among, positions_since_progress, positions_that_draw, repetition_key};
pub(crate) use setup::Setup;
pub(crate) use small_endings::EndingLimit;
pub(crate) use state::State;

/// The game behind a [`Board`](super::Board), which documents the methods that the two share.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub compiled: Arc<CompiledVariant>,
    pub state: State,
    /// Each earlier state with the move played in it, oldest first.
    pub history: Vec<(State, Move)>,
    /// The budgets for listing moves.
    pub control: Control<'static>,
}

impl Game {
    /// A game at the start of `variant`, stored with at least `ghosts` ghost columns.
    pub(crate) fn new(variant: Variant, ghosts: usize) -> Result<Self> {
        let compiled = Arc::new(CompiledVariant::new(variant, ghosts)?);
        let state = State::new(&compiled, compiled.start, FenCounters::default());
        Ok(Self { compiled, state, history: Vec::new(), control: Control::new() })
    }

    /// A copy whose move lists obey a job's `control`.
    pub(crate) fn under(&self, control: &Control<'_>) -> Self {
        Self { control: control.without_progress(), ..self.clone() }
    }

    /// A game that starts in `state`, under the same rules and budgets.
    pub(crate) fn starting_in(&self, state: State) -> Self {
        Self { compiled: self.compiled.clone(), state, history: Vec::new(), control: self.control.clone() }
    }

    /// A copy to try moves on, which costs the same however long the game is.
    pub(crate) fn without_history(&self) -> Self {
        self.starting_in(self.state)
    }

    /// The game as it stood before its first move.
    pub(crate) fn beginning(&self) -> Self {
        self.starting_in(self.history.first().map_or(self.state, |(state, _)| *state))
    }

    #[inline]
    pub(crate) fn variant(&self) -> &Variant {
        &self.compiled.variant
    }

    #[inline]
    pub(crate) fn grid(&self) -> &Grid {
        &self.compiled.grid
    }

    #[inline]
    pub(crate) fn mover(&self) -> Colour {
        self.state.position.mover
    }

    #[inline]
    pub(crate) fn key(&self) -> u64 {
        self.state.key(&self.compiled)
    }

    pub(crate) fn position(&self) -> Position {
        self.compiled.public_position(&self.state.position)
    }

    /// The position in the width of `spec`.
    #[inline]
    pub(crate) fn bit_position<const N: usize>(&self, _spec: &Spec<N>) -> BitPosition<N> {
        self.state.position.resized()
    }

    #[inline]
    pub(crate) fn get(&self, square: Square) -> Option<Piece> {
        self.state.position.piece(self.compiled.checked_bit(square)?)
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.grid().squares().filter_map(|square| Some((square, self.get(square)?)))
    }

    pub(crate) fn history(&self) -> impl ExactSizeIterator<Item = &Move> + DoubleEndedIterator {
        self.history.iter().map(|(_, played)| played)
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        outcome::of_game(&self.compiled, &self.state, &self.history)
    }

    /// Starts a new game in `state`.
    pub(crate) fn restart_in(&mut self, state: State) {
        self.state = state;
        self.history.clear();
    }

    /// Starts a new game from `position`, with no count toward a draw.
    pub(crate) fn start_from(&mut self, position: BitPosition<WIDEST>) {
        self.restart_in(State::new(&self.compiled, position, FenCounters::default()));
    }

    pub(crate) fn reset(&mut self) {
        self.start_from(self.compiled.start);
    }

    pub(crate) fn set_position(&mut self, position: &Position) -> Result<()> {
        let mut setup = Setup::empty(&self.compiled, position.mover());
        position.pieces().try_for_each(|(square, piece)| setup.place(square, piece))?;
        for side in Colour::BOTH {
            if let Some(count) = position.king_moves(side) {
                setup.count_king_moves(side, count.moves, Some(count.king))?;
            }
        }
        self.start_from(setup.position);
        Ok(())
    }

    pub(crate) fn set_pieces(
        &mut self,
        mover: Colour,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<()> {
        let mut setup = Setup::empty(&self.compiled, mover);
        pieces.into_iter().try_for_each(|(square, piece)| setup.place(square, piece))?;
        self.start_from(setup.position);
        Ok(())
    }

    pub(crate) fn set(&mut self, square: Square, piece: Option<Piece>) -> Result<()> {
        let mut setup = Setup::copy_of(&self.compiled, self.state.position);
        setup.clear(square)?;
        piece.map_or(Ok(()), |piece| setup.place(square, piece))?;
        self.start_from(setup.position);
        Ok(())
    }

    pub(crate) fn set_mover(&mut self, mover: Colour) {
        let position = BitPosition { king_moves: 0, ..self.state.position };
        self.start_from(if mover == position.mover { position } else { position.passed() });
    }

    /// The budget of a call that is no part of a job.
    #[inline]
    pub(crate) fn budget(&self) -> Budget<'_> {
        Budget::Call(&self.control)
    }

    pub(crate) fn legal_moves(&self) -> Result<Vec<Move>> {
        self.with_moves(Duplicates::Drop, |moves| moves.collect())
    }

    pub(crate) fn with_moves<T>(
        &self,
        duplicates: Duplicates,
        reader: impl FnOnce(&mut dyn ExactSizeIterator<Item = Move>) -> T,
    ) -> Result<T> {
        // Behind `dyn`, the generator is compiled once for all readers.
        let (mut reader, mut result) = (Some(reader), None);
        self.lend_moves(duplicates, &mut |moves| result = reader.take().map(|reader| reader(moves)))?;
        Ok(result.expect("the moves were lent"))
    }

    fn lend_moves(
        &self,
        duplicates: Duplicates,
        reader: &mut dyn FnMut(&mut dyn ExactSizeIterator<Item = Move>),
    ) -> Result<()> {
        with_spec!(self.compiled, spec => {
            let mut moves = MoveList::new();
            Generator { spec, duplicates, budget: self.budget() }.generate(&self.bit_position(spec), &mut moves)?;
            reader(&mut moves.iter().map(|found| self.compiled.public_move(found)));
        });
        Ok(())
    }

    /// The move from `from` to `to`, if it is legal and captures nothing. The board must have both squares.
    #[inline]
    pub(crate) fn quiet_move(&self, from: Square, to: Square) -> Option<Move> {
        let (start, end) = (self.compiled.bit(from), self.compiled.bit(to));
        let crowns = with_spec!(self.compiled, spec => spec.quiet_move(&self.bit_position(spec), start, end)?.crowns);
        Some(Move { from, to, captured: SquareSet::default(), crowns })
    }

    /// Whether the mover has a capture, which is then compulsory.
    pub(crate) fn must_capture(&self) -> bool {
        with_spec!(self.compiled, spec => spec.capturers(&self.bit_position(spec)).any())
    }

    /// The legal moves that start on `from` and end on `to`, both of which the board must have.
    pub(crate) fn moves_between(&self, from: Square, to: Square) -> Result<SmallVec<[Move; 1]>> {
        let (from, to) = (self.compiled.bit(from), self.compiled.bit(to));
        with_spec!(self.compiled, spec => {
            let (generator, mut moves) = (Generator::new(spec, self.budget()), MoveList::new());
            generator.generate_at_least(Bitboard::single(from), &self.bit_position(spec), &mut moves)?;
            let between = moves.iter().filter(|found| (found.from, found.to) == (from, to));
            Ok(between.map(|found| self.compiled.public_move(found)).collect())
        })
    }

    /// Each legal move with the squares on which its piece lands, in the order of [`with_moves`](Self::with_moves).
    pub(crate) fn routes(&self, duplicates: Duplicates, budget: Budget<'_>) -> Result<Vec<(Move, Vec<Square>)>> {
        let captures: Vec<_> = with_spec!(self.compiled, spec => {
            let routes = Generator { spec, duplicates, budget }.routes(&self.bit_position(spec))?;
            let squares = |route: Vec<_>| route.into_iter().map(|bit| self.compiled.square(bit)).collect();
            routes.into_iter().map(|(capture, route)| (self.compiled.public_move(&capture), squares(route))).collect()
        });
        if !captures.is_empty() {
            return Ok(captures);
        }
        self.with_moves(duplicates, |moves| moves.map(|quiet| (quiet, vec![quiet.to])).collect())
    }

    /// Plays a move if it is legal, and tells whether it was.
    pub(crate) fn try_play(&mut self, played: &Move) -> Result<bool> {
        self.advance(played, true)
    }

    /// Plays a move from this position's own list, without listing its captures again.
    pub(crate) fn play_listed(&mut self, legal: &Move) -> Result<()> {
        self.advance(legal, false).map(drop)
    }

    /// As [`play_listed`](Self::play_listed), but the history does not get the move.
    pub(crate) fn play_unrecorded(&mut self, legal: &Move) {
        with_spec!(self.compiled, spec => {
            let bit_move = self.compiled.bit_move(legal).expect("a legal move is on the board");
            self.state.play((&self.compiled, spec), legal, &bit_move);
        });
    }

    fn advance(&mut self, played: &Move, needs_check: bool) -> Result<bool> {
        self.make_room_for(1)?;
        with_spec!(self.compiled, spec => {
            let Some(bit_move) = self.compiled.bit_move(played) else { return Ok(false) };
            if needs_check && !Generator::new(spec, self.budget()).is_legal(&self.bit_position(spec), &bit_move)? {
                return Ok(false);
            }
            self.history.push((self.state, *played));
            self.state.play((&self.compiled, spec), played, &bit_move);
        });
        Ok(true)
    }

    pub(crate) fn undo(&mut self) -> Option<Move> {
        let (state, played) = self.history.pop()?;
        self.state = state;
        Some(played)
    }

    /// Goes on as `continuation` did, which started from this game's present state.
    pub(crate) fn append(&mut self, continuation: Self) -> Result<()> {
        self.make_room_for(continuation.history.len())?;
        self.history.extend(continuation.history);
        self.state = continuation.state;
        Ok(())
    }

    #[inline]
    fn make_room_for(&mut self, plies: usize) -> Result<()> {
        self.history.try_reserve(plies).map_err(|_| Error::no_memory("the game's history"))
    }
}
