//! The public face of a game in progress. Each method is a short call into the module that holds its logic.

use std::fmt::{self, Display};
use std::ops::ControlFlow;
use std::str::FromStr;

use num_bigint::BigUint;

use super::game::{Game, Outcome};
use super::geometry::{Grid, Square};
use super::notation::{self, Picture, PictureOptions, ReadOptions};
use super::perft::{self, Branch, PerftOptions};
use super::position::{Move, Piece, Position};
use super::variant::{Colour, Duplicates, Variant};
use super::verify::{self, Claim, Verdict, VerifyOptions};
use crate::{Control, Error, Result};

/// A game of any variant and size: a [`Position`], the moves that led to it, and the counts toward a draw.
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
#[repr(transparent)]
pub struct Board {
    pub(crate) game: Game,
}

/// Making a board, and setting it up. A call that fails leaves the board as it was.
impl Board {
    /// The start position of `variant`.
    pub fn new(variant: Variant) -> Result<Self> {
        Self::with_ghosts(variant, 0)
    }

    /// The start position, stored with at least `ghosts` ghost columns. That changes the speed, and no result.
    pub fn with_ghosts(variant: Variant, ghosts: usize) -> Result<Self> {
        Ok(Self { game: Game::new(variant, ghosts)? })
    }

    /// The position of `fen`, in `variant`.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self> {
        let mut board = Self::new(variant)?;
        board.set_fen(fen).map(|()| board)
    }

    /// The position of the FEN `text`, in the variant of `options`.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self> {
        Self::from_fen(options.variant.unwrap_or_default(), text)
    }

    /// `game` as a board, for a caller's callback.
    fn showing(game: &Game) -> &Self {
        // SAFETY: a board is a transparent wrapper of its game.
        unsafe { &*std::ptr::from_ref(game).cast() }
    }

    /// Sets the budgets, the cancel token and the progress callback for this board's move lists.
    pub fn set_control(&mut self, control: Control<'static>) {
        self.game.control = control;
    }

    /// Starts a new game from the variant's start position.
    pub fn reset(&mut self) {
        self.game.reset();
    }

    /// Starts a new game from `fen`, with its counters. An error has the offset of the part at fault.
    pub fn set_fen(&mut self, fen: &str) -> Result<()> {
        notation::set_fen(&mut self.game, fen)
    }

    /// Starts a new game from `position`. One that is impossible on this board is refused.
    pub fn set_position(&mut self, position: &Position) -> Result<()> {
        self.game.set_position(position)
    }

    /// Starts a new game from `pieces`. An impossible position is refused.
    pub fn set_pieces(&mut self, mover: Colour, pieces: impl IntoIterator<Item = (Square, Piece)>) -> Result<()> {
        self.game.set_pieces(mover, pieces)
    }

    /// Puts `piece` on `square`, or empties it, and starts a new game from there.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) -> Result<()> {
        self.game.set(square, piece)
    }

    /// Gives the move to `mover`, and starts a new game from there.
    pub fn set_mover(&mut self, mover: Colour) {
        self.game.set_mover(mover);
    }
}

/// Looking at the game.
impl Board {
    /// The board's variant.
    pub fn variant(&self) -> &Variant {
        self.game.variant()
    }

    /// The board's squares.
    pub fn grid(&self) -> &Grid {
        self.game.grid()
    }

    /// The number of bits in which the generator holds a set of squares.
    pub fn bits(&self) -> usize {
        self.game.compiled.bit_count()
    }

    /// The present position, as a value to keep, compare and hash.
    pub fn position(&self) -> Position {
        self.game.position()
    }

    /// The [key of the position](Position::key), in constant time.
    #[inline]
    pub fn key(&self) -> u64 {
        self.game.key()
    }

    /// The side to move.
    pub fn mover(&self) -> Colour {
        self.game.mover()
    }

    /// The piece on `square`, if the board has that square and it is not empty.
    #[inline]
    pub fn get(&self, square: Square) -> Option<Piece> {
        self.game.get(square)
    }

    /// Every piece with its square, in the order of the squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.game.pieces()
    }

    /// The moves played since the game started, oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = &Move> + DoubleEndedIterator {
        self.game.history()
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    /// The position with the counters that matter to its moves or to a draw. With none, it is standard PDN.
    pub fn fen(&self) -> String {
        notation::fen(&self.game)
    }

    /// The pieces and the side to move in standard PDN: no blanks, ranges, counters or final dot.
    pub fn plain_fen(&self) -> String {
        notation::plain_fen(&self.game)
    }

    /// The board as lines of text: `w` and `b` are men, `W` and `B` kings. `with_names` adds a map of the squares.
    pub fn diagram(&self, with_names: bool) -> String {
        notation::diagram(&self.game, with_names)
    }

    /// The board as an SVG picture, with the last move and the side to move. `with_names` adds each square's name.
    pub fn svg(&self, with_names: bool) -> String {
        Picture::plain(&self.game, with_names).to_string()
    }

    /// A picture that may be flipped or show a move's route, to be written as a stream. An illegal move is refused.
    pub fn picture(&self, options: &PictureOptions) -> Result<Picture<'_>> {
        Picture::new(&self.game, options)
    }
}

/// Listing and playing moves.
impl Board {
    /// The legal moves, without duplicates, in a fixed order.
    pub fn legal_moves(&self) -> Result<Vec<Move>> {
        self.game.legal_moves()
    }

    /// Lends the legal moves to `reader`. Only an unusually long list allocates.
    pub fn with_moves<T>(
        &self,
        duplicates: Duplicates,
        reader: impl FnOnce(&mut dyn ExactSizeIterator<Item = Move>) -> T,
    ) -> Result<T> {
        self.game.with_moves(duplicates, reader)
    }

    /// Each legal move with the squares on which its piece lands, in the order of [`with_moves`](Self::with_moves).
    pub fn routes(&self, duplicates: Duplicates) -> Result<Vec<(Move, Vec<Square>)>> {
        self.game.routes(duplicates, self.game.budget())
    }

    /// Plays a legal move. Any other is refused with the reason, and the board is then unchanged.
    ///
    /// A draw does not end play: see [`outcome`](Self::outcome).
    #[inline]
    pub fn play(&mut self, played: &Move) -> Result<()> {
        if self.game.try_play(played)? { Ok(()) } else { Err(notation::refusal(&self.game, played.from, played.to)) }
    }

    /// Takes back the last move and returns it, if there is one.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        self.game.undo()
    }
}

/// Moves as text.
impl Board {
    /// The legal move that `text` names: start and end (`28x19`, `a3b4`, `3228`, `cd4`), all or some landing squares
    /// (`4x27x38x15`, `4x31x15`), or start, end and captured squares as in the Hub protocol (`4x15x13x20x32`).
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        notation::parse_move(&self.game, text)
    }

    /// The legal moves that `text` names, with blanks or commas between them. It must name at least one.
    pub fn parse_alternatives(&self, text: &str) -> Result<Vec<Move>> {
        notation::read_alternatives(text, |word| self.parse_move(word))
    }

    /// Plays the moves of `text`, which may be the whole PDN of one game.
    ///
    /// Move numbers, marks, comments, variations and the result are skipped. A FEN tag or set-up replaces the position.
    /// On failure the board is unchanged, and the error has the offset of the part at fault.
    pub fn play_text(&mut self, text: &str) -> Result<()> {
        notation::play_text(&mut self.game, text)
    }

    /// The PDN text of a legal move. Any other is refused with the reason.
    pub fn move_text(&self, legal: &Move) -> Result<String> {
        notation::move_text(&self.game, legal)
    }

    /// The PDN text of each legal move, in the order of [`with_moves`](Self::with_moves).
    pub fn move_texts(&self, duplicates: Duplicates) -> Result<Vec<String>> {
        notation::move_texts(&self.game, duplicates)
    }

    /// Each legal move with its PDN text, in the order of [`with_moves`](Self::with_moves).
    pub fn named_moves(&self, duplicates: Duplicates) -> Result<Vec<(Move, String)>> {
        notation::named_moves(&self.game, duplicates, self.game.budget())
    }

    /// The PDN texts of `line`, a sequence of moves from this position.
    pub fn line_texts(&self, line: &[Move]) -> Result<Vec<String>> {
        notation::line_texts(&self.game, line)
    }

    /// The PDN texts of the moves played since the game started, oldest first.
    pub fn history_texts(&self) -> Result<Vec<String>> {
        notation::line_texts(&self.game.beginning(), self.history())
    }

    /// Only the start and end of a move between squares of this board, whether or not it is legal.
    #[cfg(feature = "capi")]
    pub(crate) fn short_move_text(&self, named: &Move) -> Result<String> {
        let check = |square: Square| self.grid().check(square.number().into());
        check(named.from).and(check(named.to)).map(|_| notation::path_text(&self.game, named, &[]))
    }
}

/// Counting, and testing another move generator.
impl Board {
    /// The number of sequences of exactly `depth` legal moves. Draw rules are ignored.
    ///
    /// The ranks of the control's cluster share the work.
    ///
    /// ```
    /// use boardcount::Control;
    /// use boardcount::draughts::{Board, PerftOptions, Variant};
    /// let board = Board::new(Variant::default())?;
    /// assert_eq!(board.perft(6, &PerftOptions::default(), &Control::new())?, 167_140u32.into());
    /// # Ok::<(), boardcount::Error>(())
    /// ```
    pub fn perft(&self, depth: u32, options: &PerftOptions, control: &Control<'_>) -> Result<BigUint> {
        perft::perft(&self.game, depth, options, control)
    }

    /// [`perft`](Self::perft), which shows `on_branch` the count of each legal move as soon as it is known.
    ///
    /// The moves come in the order of [`with_moves`](Self::with_moves), and at depth 0 there are none. `on_branch` can
    /// cancel the rest.
    pub fn divide(
        &self,
        depth: u32,
        options: &PerftOptions,
        control: &Control<'_>,
        mut on_branch: impl FnMut(&Branch) -> ControlFlow<()>,
    ) -> Result<BigUint> {
        perft::divide(&self.game, depth, options, control, &mut on_branch)
    }

    /// Shows `on_leaf` the board at the end of every sequence of `depth` legal moves, and returns their number.
    ///
    /// The sequence is the end of that board's [`history`](Self::history). `on_branch` sees each first move after its
    /// leaves. Either can cancel the rest. This runs on the calling thread, and is far slower than
    /// [`perft`](Self::perft), which never makes the last move.
    pub fn for_each_leaf(
        &self,
        depth: u32,
        duplicates: Duplicates,
        control: &Control<'_>,
        mut on_leaf: impl FnMut(&Board) -> ControlFlow<()>,
        mut on_branch: impl FnMut(&Branch) -> ControlFlow<()>,
    ) -> Result<BigUint> {
        let on_leaf = &mut |leaf: &Game| on_leaf(Self::showing(leaf));
        perft::for_each_leaf(&self.game, depth, duplicates, control, on_leaf, &mut on_branch)
    }

    /// Compares the moves that `generator` claims with the legal ones: below this position, then in generated ones.
    ///
    /// `generator` gets boards without history or counters, so that their FEN is standard PDN and says everything.
    ///
    /// ```
    /// use boardcount::Control;
    /// use boardcount::draughts::{Board, Claim, Variant, VerifyOptions};
    /// let never_crowns = |board: &Board| {
    ///     Ok(board.legal_moves()?.into_iter().filter(|legal| !legal.crowns).map(Claim::Move).collect())
    /// };
    /// let verdict = Board::new(Variant::default())?.verify(&VerifyOptions::default(), &Control::new(), never_crowns)?;
    /// assert!(!verdict.finding.unwrap().difference.missing.is_empty());
    /// # Ok::<(), boardcount::Error>(())
    /// ```
    pub fn verify(
        &self,
        options: &VerifyOptions,
        control: &Control<'_>,
        mut generator: impl FnMut(&Board) -> Result<Vec<Claim>>,
    ) -> Result<Verdict> {
        let generator = &mut |game: &Game| generator(Self::showing(game));
        verify::verify(&self.game, options, control, &mut verify::Tested::Function(generator))
    }

    /// As [`verify`](Self::verify), for a generator in another process.
    pub fn verify_remote(
        &self,
        options: &VerifyOptions,
        control: &Control<'_>,
        generator: &mut dyn verify::RemoteGenerator,
    ) -> Result<Verdict> {
        verify::verify(&self.game, options, control, &mut verify::Tested::Remote(generator))
    }
}

/// Boards are equal if they have the same variant and the same [`fen`](Board::fen), whatever their histories.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.variant() == other.variant() && self.key() == other.key() && self.fen() == other.fen()
    }
}

impl Eq for Board {}

/// Reads a FEN of international draughts.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &ReadOptions::default())
    }
}

/// Writes the [`fen`](Board::fen).
impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}
