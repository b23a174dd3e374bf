//! Go boards.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::capi::boundary::{array, give, guard, guard_quick, required, write_array, write_text};
use crate::capi::results::boardcount_text;
use crate::capi::status::boardcount_status;
use crate::error::error;
use crate::go::{Board, Point};
use crate::{Result, Size};

/// Go point: any of empty, black and white. In a diagram: ?
pub const BOARDCOUNT_GO_FREE: u8 = 0;
/// Go point: no stone. In a diagram: .
pub const BOARDCOUNT_GO_EMPTY: u8 = 1;
/// Go point: a black stone. In a diagram: X
pub const BOARDCOUNT_GO_BLACK: u8 = 2;
/// Go point: a white stone. In a diagram: O
pub const BOARDCOUNT_GO_WHITE: u8 = 3;
/// Go point: not part of the board. In a diagram: #
pub const BOARDCOUNT_GO_OFF: u8 = 4;

/// A set of Go positions: a grid whose points are free or fixed. With no free point it is one position.
/// A point is (x, y), from 0 at the top left.
#[derive(Clone)]
pub struct boardcount_go_board(pub(super) Board);

fn code_of(point: Point) -> u8 {
    match point {
        Point::Free => BOARDCOUNT_GO_FREE,
        Point::Empty => BOARDCOUNT_GO_EMPTY,
        Point::Black => BOARDCOUNT_GO_BLACK,
        Point::White => BOARDCOUNT_GO_WHITE,
        Point::Off => BOARDCOUNT_GO_OFF,
    }
}

fn point_of(code: u8) -> Result<Point> {
    let known = [Point::Free, Point::Empty, Point::Black, Point::White, Point::Off];
    let found = known.into_iter().find(|known| code_of(*known) == code);
    found.ok_or_else(|| error!(InvalidArgument, "point is {code}, which is no BOARDCOUNT_GO value"))
}

/// Makes a board whose points are all free. It can have up to a million points.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_new(
    width: u32,
    height: u32,
    board: Option<&mut MaybeUninit<*mut boardcount_go_board>>,
) -> boardcount_status {
    guard(|| {
        give(required(board, "board")?, boardcount_go_board(Board::new(Size::new(width as usize, height as usize))?));
        Ok(())
    })
}

/// Copies a board.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_clone(
    board: Option<&boardcount_go_board>,
    copy: Option<&mut MaybeUninit<*mut boardcount_go_board>>,
) -> boardcount_status {
    guard(|| {
        give(required(copy, "copy")?, required(board, "board")?.clone());
        Ok(())
    })
}

/// Whether two boards have the same size and the same points.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_equals(
    board: Option<&boardcount_go_board>,
    other: Option<&boardcount_go_board>,
) -> bool {
    board.zip(other).is_some_and(|(board, other)| board.0 == other.0)
}

/// Frees a board.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_free(board: Option<Box<boardcount_go_board>>) {
    drop(board);
}

/// The number of columns.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_width(board: Option<&boardcount_go_board>) -> u32 {
    board.map_or(0, |board| board.0.size().width as u32)
}

/// The number of rows.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_height(board: Option<&boardcount_go_board>) -> u32 {
    board.map_or(0, |board| board.0.size().height as u32)
}

/// The point at (x, y), as a BOARDCOUNT_GO value.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_get(
    board: Option<&boardcount_go_board>,
    x: u32,
    y: u32,
    point: Option<&mut MaybeUninit<u8>>,
) -> boardcount_status {
    guard_quick(|| {
        let board = &required(board, "board")?.0;
        required(point, "point")?.write(code_of(board.points()[board.index((x as usize, y as usize))?]));
        Ok(())
    })
}

/// Sets the point at (x, y) to a BOARDCOUNT_GO value.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_set(
    board: Option<&mut boardcount_go_board>,
    x: u32,
    y: u32,
    point: u8,
) -> boardcount_status {
    guard_quick(|| Ok(required(board, "board")?.0.set((x as usize, y as usize), point_of(point)?)?))
}

/// Sets all points, row by row. count must be the width times the height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_board_set_points(
    board: Option<&mut boardcount_go_board>,
    points: *const u8,
    count: usize,
) -> boardcount_status {
    guard(|| {
        let board = &mut required(board, "board")?.0;
        // SAFETY: the caller's array has `count` points.
        let points = unsafe { array(points, count, "points") }?.iter().map(|&code| point_of(code));
        *board = Board::from_points(board.size(), points.collect::<Result<_>>()?)?;
        Ok(())
    })
}

/// All points, row by row, as BOARDCOUNT_GO values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_board_points(
    board: Option<&boardcount_go_board>,
    buffer: *mut u8,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let codes = required(board, "board")?.0.points().iter().map(|point| code_of(*point));
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(codes, buffer, capacity, length) }
    })
}

/// Whether every group touches an empty point. With free points: whether some position of the board is legal.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_is_legal(
    board: Option<&boardcount_go_board>,
    is_legal: Option<&mut MaybeUninit<bool>>,
) -> boardcount_status {
    guard(|| {
        required(is_legal, "is_legal")?.write(required(board, "board")?.0.is_legal());
        Ok(())
    })
}

/// For each point, row by row: 0, or if it is a stone whose group has no liberty, the number of that group.
/// The dead groups count from 1, in the order of their first stones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_board_dead_groups(
    board: Option<&boardcount_go_board>,
    buffer: *mut u32,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let board = &required(board, "board")?.0;
        let mut numbers = vec![0; board.points().len()];
        for (number, group) in (1..).zip(board.dead_groups()) {
            group.stones.into_iter().try_for_each(|stone| board.index(stone).map(|index| numbers[index] = number))?;
        }
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(numbers.into_iter(), buffer, capacity, length) }
    })
}

/// The Go coordinates of the point at (x, y), such as "Q16". A buffer of 16 bytes holds any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_board_point_name(
    board: Option<&boardcount_go_board>,
    x: u32,
    y: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let (board, place) = (&required(board, "board")?.0, (x as usize, y as usize));
        board.index(place)?;
        // SAFETY: the header's rule for buffers.
        unsafe { write_text(&board.point_name(place).unwrap_or_default(), buffer, capacity, length) }
    })
}

/// The board as a diagram, with no line end after the last row.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_diagram(
    board: Option<&boardcount_go_board>,
    diagram: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(diagram, "diagram")?, required(board, "board")?.0.to_string().into());
        Ok(())
    })
}

/// The board as an SGF game, which reads back as the same board. SGF allows sides up to 52.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_sgf(
    board: Option<&boardcount_go_board>,
    sgf: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(sgf, "sgf")?, required(board, "board")?.0.to_sgf()?.into());
        Ok(())
    })
}

/// Draws the board as SVG.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_board_svg(
    board: Option<&boardcount_go_board>,
    svg: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(svg, "svg")?, required(board, "board")?.0.svg().into());
        Ok(())
    })
}
