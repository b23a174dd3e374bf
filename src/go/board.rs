//! Boards with some points fixed.

use crate::error::bail;
use crate::{Result, Size};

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
    pub(super) const COLOURS: [Self; 3] = [Self::Empty, Self::Black, Self::White];

    /// Whether the point is fixed as black or white.
    pub fn is_stone(self) -> bool {
        matches!(self, Self::Black | Self::White)
    }
}

/// A set of Go positions: a grid whose points are free or fixed. With no free point it is one position.
///
/// A point is `(x, y)`, from 0 at the top left. As text a board is a diagram: `?` free, `.` empty, `X` black,
/// `O` white and `#` off the board.
///
/// ```
/// use boardcount::go::{Board, Point};
/// let mut board: Board = "X O \n . ?".parse()?;
/// assert_eq!(board.get(1, 0)?, Point::White);
/// board.set(1, 1, Point::Black)?;
/// assert_eq!(board.dead_stone(), Some((1, 0)));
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

    /// The point at `(x, y)`.
    pub fn get(&self, x: usize, y: usize) -> Result<Point> {
        Ok(self.points[self.index(x, y)?])
    }

    /// Changes the point at `(x, y)`.
    pub fn set(&mut self, x: usize, y: usize, point: Point) -> Result<()> {
        let index = self.index(x, y)?;
        self.points[index] = point;
        Ok(())
    }

    /// The number of free points. The board stands for 3 to that power positions.
    pub fn free_points(&self) -> usize {
        self.points.iter().filter(|point| **point == Point::Free).count()
    }

    /// Whether every group touches an empty point. With free points: whether some position of the board is legal.
    pub fn is_legal(&self) -> bool {
        self.dead_stone().is_none()
    }

    /// The first stone whose group touches no empty or free point.
    pub fn dead_stone(&self) -> Option<(usize, usize)> {
        let mut is_alive: Vec<_> =
            self.points.iter().map(|point| matches!(point, Point::Empty | Point::Free)).collect();
        let mut pending: Vec<_> = (0..self.points.len()).filter(|index| is_alive[*index]).collect();
        while let Some(index) = pending.pop() {
            for neighbour in self.neighbours(index) {
                let (giver, taker) = (self.points[index], self.points[neighbour]);
                if taker.is_stone() && (giver == taker || !giver.is_stone()) && !is_alive[neighbour] {
                    is_alive[neighbour] = true;
                    pending.push(neighbour);
                }
            }
        }
        let dead = (0..self.points.len()).find(|index| self.points[*index].is_stone() && !is_alive[*index])?;
        Some(self.place(dead))
    }

    /// Refuses a board that has no legal position, for questions that then have no answer.
    pub(super) fn require_legal(&self) -> Result<()> {
        match self.dead_stone() {
            Some((x, y)) => bail!(Illegal, "no position is legal: the group at ({x}, {y}) can have no liberty"),
            None => Ok(()),
        }
    }

    pub(super) fn place(&self, index: usize) -> (usize, usize) {
        (index % self.size.width, index / self.size.width)
    }

    pub(super) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        neighbours(self.size, index)
    }

    fn index(&self, x: usize, y: usize) -> Result<usize> {
        if x >= self.size.width || y >= self.size.height {
            bail!(InvalidArgument, "({x}, {y}) is outside the {} board", self.size);
        }
        Ok(y * self.size.width + x)
    }
}

/// The points next to `index` in a grid of `size`, which is numbered row by row.
pub(super) fn neighbours(Size { width, height }: Size, index: usize) -> impl Iterator<Item = usize> {
    let (x, y) = (index % width, index / width);
    let steps = [
        (x > 0, index.wrapping_sub(1)),
        (x + 1 < width, index + 1),
        (y > 0, index.wrapping_sub(width)),
        (y + 1 < height, index + width),
    ];
    steps.into_iter().filter_map(|(exists, neighbour)| exists.then_some(neighbour))
}
