//! Boards whose points are free or fixed.

mod groups;
mod moves;
mod names;

pub use groups::Group;

use crate::error::bail;
use crate::{Coordinates, Result, Size};

/// What a point of a [`Board`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Point {
    /// Any of empty, black and white: counts range over all three.
    #[default]
    Free,
    /// No stone.
    Empty,
    /// A black stone.
    Black,
    /// A white stone.
    White,
    /// Not part of the board: neither a liberty nor a stone.
    Off,
}

impl Point {
    /// What a free point can become. The counting methods call all three colours, and number them in this order.
    pub(super) const COLOURS: [Self; 3] = [Self::Empty, Self::Black, Self::White];

    /// Whether the point is fixed as black or white.
    pub fn is_stone(self) -> bool {
        matches!(self, Self::Black | Self::White)
    }
}

/// A set of Go positions: a grid whose points are free or fixed. With no free point it is one position.
///
/// A point is at `(x, y)`, from 0 at the top left. As text a board is a diagram: `?` free, `.` empty, `X` black,
/// `O` white and `#` off the board.
///
/// ```
/// use boardcount::go::{Board, Point};
/// let mut board: Board = "X O \n . ?".parse()?;
/// assert_eq!(board.get((1, 0)), Some(Point::White));
/// board.set((1, 1), Point::Black)?;
/// assert!(!board.is_legal());
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    points: Vec<Point>,
}

impl Board {
    /// The most points that a board can have.
    pub const MAX_POINTS: usize = 1_000_000;

    /// A board whose points are all free.
    pub fn new(size: Size) -> Result<Self> {
        if !(1..=Self::MAX_POINTS).contains(&size.area()) {
            bail!(InvalidArgument, "a Go board has 1 to {} points, which {size} does not", Self::MAX_POINTS);
        }
        Ok(Self { size, points: vec![Point::Free; size.area()] })
    }

    /// A board with these points, row by row.
    pub fn from_points(size: Size, points: Vec<Point>) -> Result<Self> {
        if points.len() != size.area() {
            bail!(InvalidArgument, "a {size} board has {} points, not {}", size.area(), points.len());
        }
        Ok(Self { points, ..Self::new(size)? })
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All points, row by row.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// All points, row by row, to be changed.
    pub fn points_mut(&mut self) -> &mut [Point] {
        &mut self.points
    }

    /// The point at `place`, or `None` outside the grid.
    pub fn get(&self, place: Coordinates) -> Option<Point> {
        self.index(place).ok().map(|index| self.points[index])
    }

    /// Changes the point at `place`.
    pub fn set(&mut self, place: Coordinates, point: Point) -> Result<()> {
        self.index(place).map(|index| self.points[index] = point)
    }

    /// The number of free points. The board stands for 3 to that power positions.
    pub fn free_points(&self) -> usize {
        self.points.iter().filter(|point| **point == Point::Free).count()
    }

    /// The index of `place` in [`points`](Self::points).
    pub(crate) fn index(&self, (x, y): Coordinates) -> Result<usize> {
        if x >= self.size.width || y >= self.size.height {
            bail!(InvalidArgument, "({x}, {y}) is outside the {} board", self.size);
        }
        Ok(y * self.size.width + x)
    }

    /// The inverse of [`index`](Self::index).
    pub(super) fn place(&self, index: usize) -> Coordinates {
        (index % self.size.width, index / self.size.width)
    }

    pub(super) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        neighbours(self.size, index)
    }
}

/// The indexes of the points next to `index`, in a grid of `size` that is numbered row by row.
pub(super) fn neighbours(Size { width, height }: Size, index: usize) -> impl Iterator<Item = usize> {
    let (x, y) = (index % width, index / width);
    let candidates = [
        (x > 0, index.wrapping_sub(1)),
        (x + 1 < width, index + 1),
        (y > 0, index.wrapping_sub(width)),
        (y + 1 < height, index + width),
    ];
    candidates.into_iter().filter_map(|(exists, neighbour)| exists.then_some(neighbour))
}
