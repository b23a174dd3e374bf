//! The current position, and the notation in which its moves are read and written.

use itertools::Itertools;

use super::syntax::Arguments;
use crate::draughts::{Board, Colour, Corner, Grid, Move, Naming, Piece, Square, SquareSet, Variant};
use crate::error::{bail, quoted};
use crate::protocol::diagram;
use crate::{Result, Size};

/// Hub defines only 10x10. On this board we follow pydraughts, its only client, which numbers squares in its own ways.
const EIGHT_BY_EIGHT: Size = Size::new(8, 8);
/// The letters for an empty square, a white man and a black man.
const LETTERS: [char; 3] = ['e', 'w', 'b'];

pub(super) struct HubPosition {
    pub board: Board,
    /// The squares as the Hub notation numbers them in moves. `None` after `fen=`, when moves are in PDN.
    numbering: Option<Grid>,
}

impl HubPosition {
    /// `board`, with the Hub notation. If it `has_one_numbering`, moves number the squares as positions do.
    pub(super) fn start(board: &Board, has_one_numbering: bool) -> Result<Self> {
        let variant = *board.variant();
        let counts_from_a1 = !has_one_numbering
            && variant.size == EIGHT_BY_EIGHT
            && ["russian", "brazilian", "turkish"].contains(&variant.name);
        let naming = if counts_from_a1 { Naming::Numbers(Corner::BottomLeft) } else { variant.naming };
        Ok(Self { board: board.clone(), numbering: Some(Grid::new(&Variant { naming, ..variant })?) })
    }

    /// The position that the arguments of `pos` give, in the variant whose start is `board`.
    pub(super) fn read(board: &Board, has_one_numbering: bool, arguments: Arguments<'_>) -> Result<Self> {
        let mut position = Self::start(board, has_one_numbering)?;
        match (arguments.get("pos"), arguments.get("fen")) {
            (Some(_), Some(_)) => bail!(Parse, "give the position as pos or as fen, not both"),
            (Some(text), None) => position.set_diagram(text)?,
            (None, Some(fen)) => {
                position.numbering = None;
                if fen != "start" {
                    position.board.set_fen(fen)?;
                }
            }
            (None, None) if arguments.flag("start")? => {}
            (None, None) => bail!(Parse, "the position is missing: give pos, fen or start"),
        }
        let moves = arguments.get("moves").unwrap_or_default();
        if position.numbering.is_none() {
            position.board.play_text(moves)?;
            return Ok(position);
        }
        for (ply, text) in (1..).zip(moves.split_whitespace()) {
            let played = position.read_move(text).map_err(|error| error.at(format_args!("ply {ply}")))?;
            position.board.play(&played)?;
        }
        Ok(position)
    }

    /// Turns a square and a colour of the board into those of `pos=`, and back.
    fn diagram_view(&self) -> (impl Fn(Square) -> Square + use<>, impl Fn(Colour) -> Colour + use<>) {
        let (variant, last) = (self.board.variant(), self.board.grid().squares().len() as u16);
        // pydraughts turns an English board round, so that the side that starts is White and at the bottom.
        let is_turned = variant.size == EIGHT_BY_EIGHT && variant.name == "english";
        let place = move |square: Square| if is_turned { Square::new(last + 1 - square.number()) } else { square };
        (place, move |colour: Colour| if is_turned { colour.opponent() } else { colour })
    }

    /// Sets up the position of `pos=`, which has a letter for each square.
    fn set_diagram(&mut self, text: &str) -> Result<()> {
        let (mover, pieces) = diagram::read(text, self.board.grid().squares().len(), LETTERS)?;
        let (place, side) = self.diagram_view();
        let turned = |(square, piece): (Square, Piece)| (place(square), Piece { colour: side(piece.colour), ..piece });
        self.board.set_pieces(side(mover), pieces.into_iter().map(turned))
    }

    /// The `pos` line that gives the game's first position and all its moves.
    pub(super) fn pos_line(&self) -> String {
        let (first, (place, side)) = (self.board.game.beginning(), self.diagram_view());
        let piece = |square| first.get(place(square)).map(|piece| Piece { colour: side(piece.colour), ..piece });
        let diagram = diagram::write(side(first.mover()), first.grid().squares().map(piece), LETTERS);
        let numbering = self.numbering.as_ref().unwrap_or(self.board.grid());
        match self.board.history().map(|played| self.hub_text(played, numbering)).join(" ") {
            moves if moves.is_empty() => format!("pos pos={diagram}"),
            moves => format!("pos pos={diagram} moves=\"{moves}\""),
        }
    }

    pub(super) fn read_move(&self, text: &str) -> Result<Move> {
        let numbers: Option<Vec<u64>> = text.split(['-', 'x']).map(|number| number.parse().ok()).collect();
        let (Some(numbering), Some(numbers @ [_, _, ..])) = (&self.numbering, numbers.as_deref()) else {
            return self.board.parse_move(text);
        };
        let square = |number: &u64| Ok(renumbered(numbering.check(*number)?, numbering, self.board.grid()));
        let squares = numbers.iter().map(square).collect::<Result<Vec<_>>>();
        let squares = squares.map_err(|error| error.at(format_args!("move {}", quoted(text))))?;
        // Hub lists the start, the end and the captured squares. That reading comes first, because the same numbers
        // might also be another move's path in PDN.
        let captured: SquareSet = squares[2..].iter().copied().collect();
        let is_named = |legal: &Move| (legal.from, legal.to, legal.captured) == (squares[0], squares[1], captured);
        if let Some(legal) = self.board.legal_moves()?.into_iter().filter(is_named).max_by_key(|legal| legal.crowns) {
            return Ok(legal);
        }
        let mark = if text.contains('x') { "x" } else { "-" };
        let renamed = squares.iter().map(|square| self.board.grid().name(*square)).join(mark);
        self.board.parse_move(&renamed).map_err(|error| if renamed == text { error } else { error.at(quoted(text)) })
    }

    /// The text of a legal move whose PDN text is `pdn`.
    pub(super) fn move_text(&self, legal: &Move, pdn: &str) -> String {
        self.numbering.as_ref().map_or_else(|| pdn.to_owned(), |numbering| self.hub_text(legal, numbering))
    }

    /// The texts of a sequence of moves from here.
    pub(super) fn line_texts(&self, line: &[Move]) -> Result<Vec<String>> {
        match &self.numbering {
            Some(numbering) => Ok(line.iter().map(|next| self.hub_text(next, numbering)).collect()),
            None => self.board.line_texts(line),
        }
    }

    /// The move's start, end and captured squares, as `numbering` numbers them.
    fn hub_text(&self, written: &Move, numbering: &Grid) -> String {
        let number = |square| renumbered(square, self.board.grid(), numbering);
        let mut numbers =
            [written.from, written.to].map(number).into_iter().chain(written.captured.iter().map(number).sorted());
        numbers.join(if written.is_capture() { "x" } else { "-" })
    }
}

/// The number that `square` of one grid has in another of the same board.
fn renumbered(square: Square, from: &Grid, to: &Grid) -> Square {
    to.square_at(from.coordinates(square)).expect("both grids have the same squares")
}
