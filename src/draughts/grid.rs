//! The played squares of a board: their numbers, names and places.

use super::rules::{Colour, Lines};
use super::variant::{Corner, Naming, Start, Variant};
use crate::error::{bail, quoted};
use crate::{Result, Size};

/// A played square's number, from 1, in the variant's own order.
pub type Square = u16;

/// A place on the board as White sees it: `(x, y)` from 0 at the top left.
pub type Cell = (usize, usize);

/// The played squares of a board.
#[derive(Clone, Debug)]
pub struct Grid {
    size: Size,
    naming: Naming,
    /// By square, less one.
    cells: Vec<Cell>,
    /// Row by row; 0 where the cell is not played.
    squares: Vec<Square>,
}

/// Counts `cell` from `corner` instead of from the top left. Doing it twice gives the cell back.
fn seen_from(corner: Corner, size: Size, (x, y): Cell) -> Cell {
    let from_right = matches!(corner, Corner::BottomRight | Corner::TopRight);
    let from_bottom = matches!(corner, Corner::BottomLeft | Corner::BottomRight);
    (if from_right { size.width - 1 - x } else { x }, if from_bottom { size.height - 1 - y } else { y })
}

impl Grid {
    /// The longest side of a board. Files are the letters a to z.
    pub const MAX_SIDE: usize = 26;
    /// The longest side of a board whose squares are all played.
    pub const MAX_ORTHOGONAL_SIDE: usize = 20;

    /// The board of `variant`, if its size is within the limits.
    pub fn new(variant: &Variant) -> Result<Self> {
        let Variant { size, naming, .. } = *variant;
        let all_played = variant.rules.lines == Lines::Orthogonal;
        let sides = 2..=if all_played { Self::MAX_ORTHOGONAL_SIDE } else { Self::MAX_SIDE };
        if !sides.contains(&size.width) || !sides.contains(&size.height) {
            bail!(InvalidArgument, "{} boards have sides from 2 to {}, not {size}", variant.name, sides.end());
        }
        let first = if let Naming::Numbers(corner) = naming { corner } else { Corner::TopLeft };
        let cells: Vec<_> = (0..size.area())
            .map(|index| seen_from(first, size, (index % size.width, index / size.width)))
            .filter(|(x, y)| all_played || (x + size.height - 1 - y).is_multiple_of(2) == variant.corner_is_played)
            .collect();
        let mut squares = vec![0; size.area()];
        for (square, (x, y)) in (1..).zip(&cells) {
            squares[y * size.width + x] = square;
        }
        Ok(Self { size, naming, cells, squares })
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every square, in order.
    pub fn squares(&self) -> std::ops::RangeInclusive<Square> {
        1..=self.cells.len() as Square
    }

    /// Where `square` is.
    ///
    /// # Panics
    /// If the board has no such square: see [`check`](Self::check).
    pub fn cell(&self, square: Square) -> Cell {
        self.cells[usize::from(square) - 1]
    }

    /// The square at `cell`, if that is on the board and played.
    pub fn square_at(&self, (x, y): Cell) -> Option<Square> {
        let is_inside = x < self.size.width && y < self.size.height;
        is_inside.then(|| self.squares[y * self.size.width + x]).filter(|square| *square != 0)
    }

    /// Refuses a number that is no square of this board.
    pub fn check(&self, number: u64) -> Result<Square> {
        if !(1..=self.cells.len() as u64).contains(&number) {
            bail!(Illegal, "there is no square {number}: this {} board has 1 to {}", self.size, self.cells.len());
        }
        Ok(number as Square)
    }

    /// The name of `square`, such as `32` or `c3`. Panics as [`cell`](Self::cell) does.
    pub fn name(&self, square: Square) -> impl std::fmt::Display + '_ {
        std::fmt::from_fn(move |f| match self.naming {
            Naming::Numbers(_) => write!(f, "{square}"),
            Naming::Letters(corner) => {
                let (file, rank) = seen_from(corner, self.size, self.cell(square));
                write!(f, "{}{}", char::from(b'a' + file as u8), rank + 1)
            }
        })
    }

    /// Reads a square's number, or its file and rank.
    pub fn parse(&self, name: &str) -> Result<Square> {
        let is_number = |text: &str| (1..10).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_number(name) {
            return self.check(name.parse().unwrap_or(0));
        }
        let Some(file) = name.bytes().next().filter(|file| file.is_ascii_alphabetic() && is_number(&name[1..])) else {
            bail!(Parse, "{} is not a square: write a number, or a file and a rank like c3", quoted(name));
        };
        let (file, rank) = (usize::from(file.to_ascii_lowercase() - b'a'), name[1..].parse().unwrap_or(0));
        if file >= self.size.width || !(1..=self.size.height).contains(&rank) {
            bail!(Illegal, "there is no square {name} on this {} board", self.size);
        }
        let corner = if let Naming::Letters(corner) = self.naming { corner } else { Corner::BottomLeft };
        match self.square_at(seen_from(corner, self.size, (file, rank - 1))) {
            Some(square) => Ok(square),
            None => bail!(Illegal, "square {name} is of the colour that is not played"),
        }
    }

    /// How many rows `square` lies in front of the back row of `side`.
    pub fn advance(&self, side: Colour, square: Square) -> usize {
        let (_, y) = self.cell(square);
        if side == Colour::White { self.size.height - 1 - y } else { y }
    }

    /// Whether the men of `side` are crowned on `square`.
    pub fn crowns(&self, side: Colour, square: Square) -> bool {
        self.advance(side.opponent(), square) == 0
    }

    pub(crate) fn starting_squares(&self, start: Start, side: Colour) -> impl Iterator<Item = Square> {
        let leaving = |gap: u8| self.size.height.saturating_sub(gap.into()) / 2;
        let rows = match start {
            Start::Leaving(gap) => 0..leaving(gap),
            Start::BeforeBackRow => 1..leaving(2),
            Start::BackRow => 0..1,
        };
        self.squares().filter(move |square| rows.contains(&self.advance(side, *square)))
    }

    /// The square `dx` columns and `dy` rows from `square`.
    pub(crate) fn neighbour(&self, square: Square, (dx, dy): (isize, isize)) -> Option<Square> {
        let (x, y) = self.cell(square);
        self.square_at((x.checked_add_signed(dx)?, y.checked_add_signed(dy)?))
    }
}
