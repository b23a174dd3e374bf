//! What the readers of diagrams share: numbered lines, rows of equal length, and the choice among several diagrams.

use crate::error::{bail, error};
use crate::go::{Board, Point};
use crate::{Error, ErrorKind, Result, Size};

/// The longest side of a board in SGF, which also bounds the formats of other programs.
pub(super) const LONGEST_SIDE: usize = 52;

/// A line without its line end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// The error for this line.
    pub fn refusal(self, cause: impl Into<String>) -> Error {
        Error::new(ErrorKind::Parse, cause).at_line(self.number)
    }
}

/// The lines of `text`, whether they end in LF, CR LF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r'))).map(|(number, text)| Line { number, text })
}

/// The number of the line that holds the byte at `offset`.
pub(super) fn line_at(bytes: &[u8], offset: usize) -> usize {
    let ends_line =
        |index: &usize| bytes[*index] == b'\n' || bytes[*index] == b'\r' && bytes.get(index + 1) != Some(&b'\n');
    1 + (0..offset).filter(ends_line).count()
}

/// The rows of a diagram so far.
#[derive(Default)]
pub(super) struct Rows {
    points: Vec<Point>,
    /// The length of the first row, and the number of its line.
    first: Option<(usize, usize)>,
}

impl Rows {
    /// Appends the row of `line`, which must be as long as the first.
    pub fn push(&mut self, line: Line, row: impl IntoIterator<Item = Result<Point>>) -> Result<()> {
        let start = self.points.len();
        for point in row {
            if self.points.len() == Board::MAX_POINTS {
                return Err(
                    error!(InvalidArgument, "a Go board has 1 to {} points", Board::MAX_POINTS).at_line(line.number)
                );
            }
            self.points.push(point?);
        }
        let (length, number) = (self.points.len() - start, line.number);
        let (width, first_number) = *self.first.get_or_insert((length, number));
        if length != width {
            return Err(error!(Parse, "line {number} has {length} points, but line {first_number} has {width}")
                .with_line(number));
        }
        Ok(())
    }

    pub fn into_board(self) -> Result<Board> {
        let width = self.first.map_or(0, |(width, _)| width);
        let mut board = Board::new(Size::new(width, self.points.len().checked_div(width).unwrap_or(0)))?;
        board.points_mut().copy_from_slice(&self.points);
        Ok(board)
    }
}

/// Refuses a `side` of a board that `line` makes longer than [`LONGEST_SIDE`].
pub(super) fn require_short_side(side: usize, line: Line) -> Result<()> {
    if side > LONGEST_SIDE {
        return Err(error!(InvalidArgument, "a side of a board in this format has at most {LONGEST_SIDE} points")
            .at_line(line.number));
    }
    Ok(())
}

/// The lines of the diagram that `game` asks for, or of the only one. `next_diagram` gives those of each in turn, and
/// then none.
pub(super) fn choose_diagram<'a>(
    game: Option<usize>,
    mut next_diagram: impl FnMut() -> Result<Vec<Line<'a>>>,
) -> Result<Vec<Line<'a>>> {
    let mut chosen = Vec::new();
    for found in 0..game.unwrap_or(1) {
        chosen = next_diagram()?;
        if chosen.is_empty() {
            return Err(no_such_game(found, "diagram"));
        }
    }
    match if game.is_none() { next_diagram()?.first().copied() } else { None } {
        Some(second) => Err(second.refusal("a second diagram starts here: choose one with the option `game`")),
        None => Ok(chosen),
    }
}

/// The error for a text that has only `found` of `what`, which is fewer than were asked for.
pub(super) fn no_such_game(found: usize, what: &str) -> Error {
    match found {
        0 => error!(Parse, "no {what} of this format was found").with_line(1),
        _ => error!(InvalidArgument, "the game number is too large: the last {what} is number {found}"),
    }
}

/// Refuses a `move_number` that lies beyond the `last` move.
pub(super) fn require_move(move_number: Option<usize>, last: usize) -> Result<()> {
    match move_number {
        Some(wanted) if wanted > last && last == 0 => bail!(InvalidArgument, "move {wanted}: there are no moves"),
        Some(wanted) if wanted > last => bail!(InvalidArgument, "move {wanted}: the last move is number {last}"),
        _ => Ok(()),
    }
}
