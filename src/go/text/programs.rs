//! The boards that Go programs print. Each row starts with its number, and the numbers count down to 1.
//!
//! ```text
//! GNU Go                                         Leela Zero     KataGo        sgfmill
//!    A B C                                          a b c          A B C      2  .  #  .
//!  2 . X + 2     WHITE (O) has captured 0 stones  2 .(X)+  2     2 . X2.      1  o  .  .
//!  1 O . . 1     BLACK (X) has captured 0 stones  1 O . .  1     1 O3. .         A  B  C
//! ```
//!
//! The forms are those of `simple_showboard` in GNU Go, `FastBoard::display_board` in Leela Zero, `Board::printBoard`
//! in KataGo and `ascii_boards.render_board` in sgfmill. The programs' other lines say nothing about the stones.

use std::iter::Peekable;

use super::lines::{Line, Rows, choose_diagram, lines, require_short_side};
use super::options::Format;
use super::plain::is_only_points;
use crate::Result;
use crate::go::{Board, Point};

/// The first words of the captions that GNU Go writes beside two of the rows.
const GNU_GO_CAPTIONS: [&str; 2] = ["WHITE", "BLACK"];
/// KataGo writes these after the points of the last three moves.
const KATAGO_MOVE_DIGITS: [char; 3] = ['1', '2', '3'];
/// Each program names the columns after this many in its own way.
const SINGLE_LETTER_COLUMNS: usize = 25;

#[derive(Clone, Copy)]
pub(super) enum Program {
    GnuGo,
    LeelaZero,
    KataGo,
    Sgfmill,
}

impl Program {
    fn point(self, symbol: char) -> Option<Point> {
        match (self, symbol) {
            // KataGo can mark one empty point with @. In its text mode, GNU Go shows dead stones in lower case.
            (_, '.') | (Self::GnuGo | Self::LeelaZero, '+') | (Self::KataGo, '@') => Some(Point::Empty),
            (Self::GnuGo | Self::LeelaZero | Self::KataGo, 'X' | 'x') | (Self::Sgfmill, '#') => Some(Point::Black),
            (_, 'O' | 'o') => Some(Point::White),
            _ => None,
        }
    }

    /// The symbols of the points in `rest`, which follows the `label` that numbers a row.
    fn symbols<'a>(self, label: &str, rest: &'a str) -> impl Iterator<Item = char> + 'a {
        let (points, move_marks): (_, &[char]) = match self {
            Self::GnuGo | Self::LeelaZero => {
                let caption = GNU_GO_CAPTIONS.iter().find_map(|caption| rest.find(caption));
                let row = rest[..caption.unwrap_or(rest.len())].trim_end();
                (row.strip_suffix(label).unwrap_or(row), &['(', ')'])
            }
            Self::KataGo => (rest, &KATAGO_MOVE_DIGITS),
            Self::Sgfmill => (rest, &[]),
        };
        // A digit on its own is no mark, and is refused as a point.
        let words = points.split_whitespace().flat_map(|word| word.char_indices());
        let is_mark =
            move |&(index, symbol): &(usize, char)| move_marks.contains(&symbol) && (index > 0 || symbol == '(');
        words.filter(move |symbol| !is_mark(symbol)).map(|(_, symbol)| symbol)
    }
}

/// The digits that number a row, and the rest of its line, if the line starts as a row does.
fn split_label(line: Line<'_>) -> Option<(&str, &str)> {
    let text = line.text.trim_start();
    let (label, rest) = text.split_at(text.find(|symbol: char| !symbol.is_ascii_digit())?);
    let mut symbols = rest.strip_prefix([' ', '\t', '\u{a0}', '('])?.trim_start().chars();
    let starts_with_point = ".+@#XOxo".contains(symbols.next()?) && !symbols.next().is_some_and(char::is_alphabetic);
    (!label.is_empty() && starts_with_point).then_some((label, rest))
}

/// The program that `line` shows to have printed it. A board that has none of these marks is a plain diagram.
pub(super) fn mark_in(line: Line) -> Option<Format> {
    let Some((_, row)) = split_label(line) else {
        return (line.text.contains("MoveNum: ") && line.text.contains(" HASH: ")).then_some(Format::KataGo);
    };
    let has_move_digit = || {
        let mut pairs = row.as_bytes().array_windows();
        pairs.any(|[point, digit]| b".XO".contains(point) && KATAGO_MOVE_DIGITS.contains(&char::from(*digit)))
    };
    if GNU_GO_CAPTIONS.iter().any(|caption| row.contains(caption)) && row.contains("captured") {
        Some(Format::GnuGo)
    } else if row.contains("(X)") || row.contains("(O)") {
        Some(Format::LeelaZero)
    } else {
        has_move_digit().then_some(Format::KataGo)
    }
}

pub(super) fn read(text: &str, program: Program, game: Option<usize>) -> Result<Board> {
    let mut lines = lines(text).filter(|line| !line.text.trim().is_empty()).peekable();
    let board_lines = choose_diagram(game, || next_board(&mut lines))?;
    let mut rows = Rows::default();
    for (line, (label, rest)) in board_lines.iter().filter_map(|line| Some((*line, split_label(*line)?))) {
        require_short_side(program.symbols(label, rest).count(), line)?;
        let refusal = |index, symbol| line.refusal(format!("point {index}: {symbol:?} is not a point in this format"));
        let symbols = (1..).zip(program.symbols(label, rest));
        rows.push(line, symbols.map(|(index, symbol)| program.point(symbol).ok_or_else(|| refusal(index, symbol))))?;
    }
    let board = rows.into_board()?;
    let width = board.size().width;
    for (line, letters) in board_lines.iter().filter_map(|line| Some((line, column_letters(*line)?))) {
        if letters != width && letters.min(width) < SINGLE_LETTER_COLUMNS - 1 {
            return Err(line.refusal(format!("there are {letters} column letters, but the rows have {width} points")));
        }
    }
    Ok(board)
}

/// The rows of the next board, with the column letters above and below them.
fn next_board<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Result<Vec<Line<'a>>> {
    let mut board = Vec::new();
    while let Some(line) = lines.next_if(|line| split_label(*line).is_none()) {
        if is_only_points(line) {
            return Err(line
                .refusal("this looks like a row, but has no number: number it, or set the option `format` to plain"));
        }
        board = Vec::from_iter(column_letters(line).map(|_| line));
    }
    let row_number = |line: Line| split_label(line).map(|(label, _)| label.parse().unwrap_or(usize::MAX));
    let Some(mut previous) = lines.next() else { return Ok(Vec::new()) };
    let height = row_number(previous).unwrap_or_default();
    require_short_side(height, previous)?;
    board.push(previous);
    if height == 0 {
        return Err(previous.refusal("the rows must be numbered down to 1"));
    }
    for expected in (1..height).rev() {
        previous = lines.next_if(|line| row_number(*line) == Some(expected)).ok_or_else(|| {
            let line = lines.peek().unwrap_or(&previous);
            line.refusal(format!("row {expected} is missing: the rows must be numbered down to 1"))
        })?;
        board.push(previous);
    }
    board.extend(lines.next_if(|line| column_letters(*line).is_some()));
    Ok(board)
}

/// The number of columns that `line` names, if it starts with A, B, C and so on.
fn column_letters(line: Line) -> Option<usize> {
    let letters = ('A'..='Z').filter(|letter| *letter != 'I');
    let is_letter = |(word, letter): &(&str, char)| word.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4]));
    Some(line.text.split_whitespace().zip(letters).take_while(is_letter).count()).filter(|columns| *columns > 1)
}
