//! Boards and moves in CheckerBoard's terms. Its square numbers are the library's own.

use std::ffi::c_int;

use boardcount::draughts::{Board, Colour, Duplicates, Move, Piece, Square};
use boardcount::{Error, ErrorKind, Result};
use itertools::Itertools;

use crate::own_file::VARIANT;

const WHITE: c_int = 1;
const BLACK: c_int = 2;
const MAN: c_int = 4;
const KING: c_int = 8;
/// The length of a move's arrays. The first entry of its path is not used, so they hold one capture fewer.
const PATH_LENGTH: usize = 12;

/// The board, by x and then y.
pub type Cells = [[c_int; 8]; 8];

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
struct Point {
    x: c_int,
    y: c_int,
}

/// CheckerBoard's `CBmove`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct CbMove {
    jumps: c_int,
    new_piece: c_int,
    old_piece: c_int,
    from: Point,
    to: Point,
    path: [Point; PATH_LENGTH],
    captured: [Point; PATH_LENGTH],
    captured_pieces: [c_int; PATH_LENGTH],
}

/// The cells whose x + y is even are the played ones in every game, so the usual board is mirrored.
fn point(board: &Board, square: Square) -> Point {
    let (column, row) = board.grid().coordinates(square);
    Point { x: if board.variant().corner_is_played { 7 - column } else { column } as c_int, y: row as c_int }
}

fn code(piece: Option<Piece>) -> c_int {
    piece.map_or(0, |piece| [WHITE, BLACK][piece.colour as usize] | if piece.is_king { KING } else { MAN })
}

pub fn from_cells(cells: &Cells, mover: c_int) -> Result<Board> {
    let colour = |code| if code & BLACK != 0 { Colour::Black } else { Colour::White };
    let mut board = Board::new(*VARIANT)?;
    let pieces = board.grid().squares().filter_map(|square| {
        let Point { x, y } = point(&board, square);
        let cell = cells[x as usize][y as usize];
        (cell != 0).then(|| (square, Piece { colour: colour(cell), is_king: cell & KING != 0 }))
    });
    board.set_pieces(colour(mover), pieces.collect_vec()).map(|()| board)
}

pub fn to_cells(board: &Board) -> Cells {
    let mut cells = Cells::default();
    for (square, piece) in board.pieces() {
        let Point { x, y } = point(board, square);
        cells[x as usize][y as usize] = code(Some(piece));
    }
    cells
}

/// A legal move, with all that CheckerBoard needs to show it.
pub struct RoutedMove<'a> {
    board: &'a Board,
    pub legal: Move,
    /// For each jump, the square on which the piece lands and the one that it jumps.
    jumps: Vec<[Square; 2]>,
}

pub fn routed_moves(board: &Board) -> Result<Vec<RoutedMove<'_>>> {
    let routed = |(legal, landings): (Move, Vec<Square>)| {
        if legal.captured.len() >= PATH_LENGTH {
            let message = format!("CheckerBoard cannot hold a move that captures {} pieces", legal.captured.len());
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let jump = |(start, end): (Square, Square)| {
            let (from, to) = (point(board, start), point(board, end));
            let (right, down) = ((to.x - from.x).signum(), (to.y - from.y).signum());
            let passed =
                (1..(to.x - from.x).abs()).map(|steps| Point { x: from.x + steps * right, y: from.y + steps * down });
            Some([end, legal.captured.iter().find(|square| passed.clone().contains(&point(board, *square)))?])
        };
        let jumps = [legal.from].into_iter().chain(landings).tuple_windows().filter_map(jump).collect();
        Ok(RoutedMove { board, legal, jumps })
    };
    board.routes(Duplicates::Drop)?.into_iter().map(routed).collect()
}

/// The first legal move between the squares with these numbers.
pub fn move_between(board: &Board, from: c_int, to: c_int) -> Result<Option<CbMove>> {
    let ends = |legal: Move| [legal.from, legal.to].map(|square| c_int::from(square.number()));
    Ok(routed_moves(board)?.iter().find(|routed| ends(routed.legal) == [from, to]).map(RoutedMove::to_struct))
}

impl RoutedMove<'_> {
    /// The codes of the piece before the move and after it.
    fn pieces(&self) -> [c_int; 2] {
        let before = self.board.get(self.legal.from);
        [before, before.map(|piece| Piece { is_king: piece.is_king || self.legal.crowns, ..piece })].map(code)
    }

    pub fn to_struct(&self) -> CbMove {
        let ([old_piece, new_piece], point) = (self.pieces(), |square| point(self.board, square));
        let (jumps, from, to) = (self.jumps.len() as c_int, point(self.legal.from), point(self.legal.to));
        let mut filled = CbMove { jumps, new_piece, old_piece, from, to, ..Default::default() };
        // A quiet move has a path too.
        filled.path[1] = to;
        for (index, &[landing, captured]) in self.jumps.iter().enumerate() {
            (filled.path[index + 1], filled.captured[index]) = (point(landing), point(captured));
            filled.captured_pieces[index] = code(self.board.get(captured));
        }
        filled
    }

    /// The move as the reply to `get movelist` has it.
    pub fn to_text(&self) -> String {
        let ([old_piece, new_piece], Move { from, to, .. }) = (self.pieces(), self.legal);
        let jumps = self.jumps.iter().format_with("", |[landing, captured], write| {
            write(&format_args!(",{landing},{captured},{}", code(self.board.get(*captured))))
        });
        format!("{},{old_piece},{new_piece},{from},{to}{jumps};", self.jumps.len())
    }
}
