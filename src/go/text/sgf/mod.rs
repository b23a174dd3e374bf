//! The Smart Game Format, as its specification FF\[4\] defines it for Go.
//!
//! A game's position is found by following its main line, which takes the first variation at each branch. Set-up
//! properties change points directly. A move is played "no matter what was there before", captures the enemy groups
//! that it leaves without a liberty, and then its own group if that has none.

mod syntax;
mod write;

pub(super) use syntax::has_mark;

use super::lines::{LONGEST_SIDE, lines, no_such_game, require_move};
use super::options::ReadOptions;
use super::plain::is_only_points;
use crate::error::{error, quoted};
use crate::go::{Board, Point};
use crate::{Coordinates, Result, Size};
use syntax::{Collection, Value};

/// The letters of the columns and of the rows, from the top left.
const COORDINATES: &[u8; LONGEST_SIDE] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DEFAULT_SIDE: usize = 19;
/// The most values that a main line may have in the properties that matter here. Each takes time up to the board's
/// area.
const MOST_VALUES: usize = 20_000;

/// The properties that decide the position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Property {
    GameType,
    Size,
    Move(Point),
    SetUp(Point),
    /// A property for points that SGF has no place for. It counts only in a file of our own.
    Own(Point),
}

const PROPERTIES: [(&str, Property); 9] = [
    ("GM", Property::GameType),
    ("SZ", Property::Size),
    ("B", Property::Move(Point::Black)),
    ("W", Property::Move(Point::White)),
    ("AB", Property::SetUp(Point::Black)),
    ("AW", Property::SetUp(Point::White)),
    ("AE", Property::SetUp(Point::Empty)),
    // Viewers dim the points of DD, and ignore the private property FREE.
    ("DD", Property::Own(Point::Off)),
    ("FREE", Property::Own(Point::Free)),
];

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Board> {
    let mut collection = Collection::new(bytes);
    if options.format.is_none() {
        refuse_rows_in(collection.text_before_next_game())?;
    }
    for found in 0..options.game.unwrap_or(1) - 1 {
        collection.next_game(|_| Ok(()))?.ok_or_else(|| no_such_game(found, "game"))?;
    }
    let (mut values, mut has_other_properties) = (Vec::new(), false);
    let nodes = collection.next_game(|value| {
        match PROPERTIES.iter().find(|(name, _)| value.has_name(name)) {
            Some(_) if values.len() == MOST_VALUES => {
                return Err(
                    value.locate(error!(InvalidArgument, "a game has at most {MOST_VALUES} moves and set-up points"))
                );
            }
            Some((_, property)) => values.push((*property, value)),
            None => has_other_properties |= !value.has_name("FF"),
        }
        Ok(())
    })?;
    let nodes = nodes.ok_or_else(|| no_such_game(options.game.unwrap_or(1) - 1, "game"))?;
    // Other programs use DD only to dim a part of the view, and name themselves or the game in further properties.
    let is_own_file = nodes == 1 && !has_other_properties;
    play_main_line(&values, is_own_file, options.move_number)
}

/// Mail headers and other prose may stand before a game, but a diagram there would be a second board.
fn refuse_rows_in(preamble: &[u8]) -> Result<()> {
    match lines(&String::from_utf8_lossy(preamble)).find(|line| is_only_points(*line)) {
        Some(line) => {
            Err(line.refusal("a row of points stands before an SGF game: set the option `format` to sgf or to plain"))
        }
        None => Ok(()),
    }
}

fn play_main_line(values: &[(Property, Value)], is_own_file: bool, move_number: Option<usize>) -> Result<Board> {
    let first = |wanted| values.iter().find(|(property, _)| *property == wanted).map(|(_, value)| value);
    if let Some(game_type) = first(Property::GameType).filter(|value| value.text() != b"1") {
        return Err(game_type.locate(error!(
            Unsupported,
            "{} is another game than Go, which is GM[1]",
            game_type.quoted()
        )));
    }
    let mut board = Board::new(first(Property::Size).map_or(Ok(Size::new(DEFAULT_SIDE, DEFAULT_SIDE)), read_size)?)?;
    board.points_mut().fill(Point::Empty);
    require_move(move_number, values.iter().filter(|(property, _)| matches!(property, Property::Move(_))).count())?;

    let mut moves = 0;
    for (property, value) in values {
        match *property {
            Property::GameType | Property::Size => {}
            Property::SetUp(point) => fill_rectangle(&mut board, value, |_| point)?,
            Property::Own(_) if !is_own_file => {}
            Property::Own(point) => fill_rectangle(&mut board, value, |old| if old.is_stone() { old } else { point })?,
            Property::Move(_) if move_number == Some(0) => break,
            Property::Move(colour) => {
                moves += 1;
                play_move(&mut board, value, colour)
                    .map_err(|error| value.locate(error.at(format_args!("move {moves}"))))?;
                if move_number == Some(moves) {
                    break;
                }
            }
        }
    }
    Ok(board)
}

/// Reads `SZ[19]` or `SZ[columns:rows]`.
fn read_size(value: &Value) -> Result<Size> {
    let side = |text: &[u8]| str::from_utf8(text).ok()?.parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    match value.halves().map(side) {
        [Some(width), Some(height)] => Ok(Size::new(width, height)),
        _ => Err(value.locate(error!(Parse, "{} is not a size with sides from 1 to {LONGEST_SIDE}", value.quoted()))),
    }
}

/// Reads a point such as `pd`.
fn read_point(board: &Board, text: &[u8]) -> Result<Coordinates> {
    let line = |letter: &u8| COORDINATES.iter().position(|known| known == letter);
    let place = if let [x, y] = text { line(x).zip(line(y)) } else { None };
    place.filter(|place| board.get(*place).is_some()).ok_or_else(|| {
        error!(Parse, "{} is not a point of the {} board", quoted(&String::from_utf8_lossy(text)), board.size())
    })
}

/// Applies `change` to one point, or to the rectangle between two corners such as `aa:cd`. An empty value names none.
fn fill_rectangle(board: &mut Board, value: &Value, change: impl Fn(Point) -> Point) -> Result<()> {
    if value.text().is_empty() {
        return Ok(());
    }
    let [first, second] = value.halves().map(|corner| read_point(board, corner).map_err(|error| value.locate(error)));
    let (((x1, y1), (x2, y2)), width) = ((first?, second?), board.size().width);
    for row in board.points_mut().chunks_mut(width).take(y1.max(y2) + 1).skip(y1.min(y2)) {
        row[x1.min(x2)..=x1.max(x2)].iter_mut().for_each(|point| *point = change(*point));
    }
    Ok(())
}

fn play_move(board: &mut Board, value: &Value, colour: Point) -> Result<()> {
    // Older versions of the format write a pass as the point tt, which a board of up to 19 lines does not have.
    let is_small = board.size().width.max(board.size().height) <= DEFAULT_SIDE;
    if value.text().is_empty() || value.text() == b"tt" && is_small {
        return Ok(());
    }
    let index = board.index(read_point(board, value.text())?)?;
    board.play(index, colour);
    board.remove_if_dead(index);
    Ok(())
}
