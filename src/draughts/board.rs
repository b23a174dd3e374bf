//! A game in progress: the public face of the generator, with the word width erased.

use std::sync::Arc;

use super::bits::WIDEST;
use super::draws::DrawClock;
use super::game::{Game, with_spec};
use super::grid::{Grid, Square};
use super::movegen::{Generator, LazyJob, MoveList};
use super::moves::{Move, Piece};
use super::position::Position;
use super::rules::{Colour, Duplicates};
use super::spec::Spec;
use super::variant::Variant;
use crate::{Control, Error, Result};

/// A position with what the draw rules know of its past.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub position: Position<WIDEST>,
    pub clock: DrawClock,
}

/// A position of any variant and size, with the moves that led to it.
///
/// Anything that lists moves returns a `Result`, because a position can be built to have more capture routes than
/// can be listed. Such a call gives up after ten seconds, or as [`set_control`](Self::set_control) says.
///
/// ```
/// use boardcount::draughts::{Board, Variant};
/// let mut board = Board::new(Variant::default())?;
/// board.play_text("32-28 19-23")?;
/// assert_eq!(board.move_texts(Default::default())?, ["28x19"]);
/// board.undo();
/// assert_eq!(board.legal_moves()?.len(), 9);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) game: Arc<Game>,
    pub(crate) state: State,
    /// Each earlier state with the move played in it, oldest first.
    pub(crate) history: Vec<(State, Move)>,
    pub(crate) control: Control<'static>,
}

impl Board {
    /// The start position of `variant`.
    pub fn new(variant: Variant) -> Result<Self> {
        Self::with_ghosts(variant, 0)
    }

    /// The start position, stored with at least `ghosts` ghost columns. That changes the speed, and no result.
    pub fn with_ghosts(variant: Variant, ghosts: usize) -> Result<Self> {
        let game = Arc::new(Game::new(variant, ghosts)?);
        let state = start_of_game(&game, Position::empty(variant.first_mover));
        let mut board = Self { game, state, history: Vec::new(), control: Control::new() };
        board.reset();
        Ok(board)
    }

    /// The position of `fen`, in `variant`.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self> {
        let mut board = Self::new(variant)?;
        board.set_fen(fen)?;
        Ok(board)
    }

    /// Sets the budgets, the cancel token and the progress callback for this board's move lists.
    pub fn set_control(&mut self, control: Control<'static>) {
        self.control = control;
    }

    /// A copy whose move lists obey a job's `control`.
    pub(crate) fn under(&self, control: &Control<'_>) -> Self {
        Self { control: control.without_progress(), ..self.clone() }
    }

    /// The board's variant.
    pub fn variant(&self) -> &Variant {
        &self.game.variant
    }

    /// The board's squares.
    pub fn grid(&self) -> &Grid {
        &self.game.grid
    }

    /// The number of bits in which the generator holds a set of squares.
    pub fn bits(&self) -> usize {
        self.game.width()
    }

    /// The side to move.
    pub fn mover(&self) -> Colour {
        self.state.position.mover
    }

    /// A hash of the position, the side to move and the king move counts. It depends on the variant and the board.
    pub fn key(&self) -> u64 {
        with_spec!(self.game, spec => self.position(spec).key())
    }

    /// The piece on `square`, if the board has that square and it is not empty.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        let bit = self.grid().squares().contains(&square).then(|| self.game.bit(square))?;
        let position = &self.state.position;
        let colour = [Colour::White, Colour::Black].into_iter().find(|side| position.pieces(*side).has(bit))?;
        Some(Piece { colour, is_king: position.kings.has(bit) })
    }

    /// Every piece with its square, in the order of the squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.grid().squares().filter_map(|square| Some((square, self.piece(square)?)))
    }

    /// Starts a new game from the variant's start position.
    pub fn reset(&mut self) {
        let Game { variant, grid, .. } = &*self.game;
        let men = |side| grid.starting_squares(variant.start, side).map(|square| self.game.bit(square)).collect();
        let mover = variant.first_mover;
        self.start_from(Position { own: men(mover), opponent: men(mover.opponent()), ..Position::empty(mover) });
    }

    pub(crate) fn start_from(&mut self, position: Position<WIDEST>) {
        self.state = start_of_game(&self.game, position);
        self.history.clear();
    }

    /// The position in the width of `spec`.
    #[inline]
    pub(crate) fn position<const N: usize>(&self, _spec: &Spec<N>) -> Position<N> {
        self.state.position.resized()
    }

    /// The legal moves, without duplicates, in a fixed order.
    pub fn legal_moves(&self) -> Result<Vec<Move>> {
        self.with_moves(Duplicates::Drop, |moves| moves.collect())
    }

    /// Lends the legal moves to `reader`. Only an unusually long list allocates.
    pub fn with_moves<T>(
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
        with_spec!(self.game, spec => {
            let mut moves = MoveList::new();
            let watch = &LazyJob::new(&self.control);
            Generator { spec, duplicates, watch }.generate(&self.position(spec), &mut moves)?;
            reader(&mut moves.iter().map(|found| self.game.public_move(found)));
        });
        Ok(())
    }

    /// Plays a legal move. Any other is refused with the reason, and the board is then unchanged.
    ///
    /// A draw does not end play: see [`outcome`](Self::outcome).
    pub fn play(&mut self, played: &Move) -> Result<()> {
        self.advance(played, true)
    }

    /// Plays a move from this position's own list, without listing its captures again.
    pub(crate) fn play_listed(&mut self, legal: &Move) -> Result<()> {
        self.advance(legal, false)
    }

    fn advance(&mut self, played: &Move, needs_check: bool) -> Result<()> {
        let Some(next) = with_spec!(self.game, spec => self.state_after(spec, played, needs_check))? else {
            return Err(self.refusal(played.from, played.to));
        };
        self.make_room_for(1)?;
        self.history.push((std::mem::replace(&mut self.state, next), *played));
        Ok(())
    }

    #[inline]
    pub(super) fn make_room_for(&mut self, plies: usize) -> Result<()> {
        self.history.try_reserve(plies).map_err(|_| Error::no_memory("the game's history"))
    }

    fn state_after<const N: usize>(&self, spec: &Spec<N>, played: &Move, needs_check: bool) -> Result<Option<State>> {
        let position = self.position(spec);
        let Some(played) = self.game.bit_move(played) else { return Ok(None) };
        if needs_check && !Generator::new(spec, &LazyJob::new(&self.control)).is_legal(&position, &played)? {
            return Ok(None);
        }
        let next = spec.play(&position, &played);
        Ok(Some(State { position: next.resized(), clock: self.state.clock.after(spec, &played, &next) }))
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let (state, played) = self.history.pop()?;
        self.state = state;
        Some(played)
    }

    /// The moves played since the game started, oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = &Move> + DoubleEndedIterator {
        self.history.iter().map(|(_, played)| played)
    }
}

fn start_of_game(game: &Game, position: Position<WIDEST>) -> State {
    State { position, clock: with_spec!(game, spec => DrawClock::new(spec, &position.resized())) }
}
