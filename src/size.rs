//! Board sizes, and places on a board.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{bail, quoted};
use crate::{Error, Result};

/// A place on a board as `(x, y)`: its column and its row, each counted from 0 at the top left.
pub type Coordinates = (usize, usize);

/// The width and height of a board. Each game checks its own limits.
///
/// ```
/// use boardcount::Size;
/// assert_eq!("12x10".parse(), Ok(Size::new(12, 10)));
/// assert_eq!("9".parse(), Ok(Size::new(9, 9)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// What may stand between the width and the height in a text.
    pub(crate) const TIMES_SIGNS: [char; 4] = ['x', 'X', '×', '*'];

    /// A board of `width` columns and `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// The number of cells, saturating on a size that no game accepts.
    pub const fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(Self::TIMES_SIGNS).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Self { width, height }),
            _ => bail!(Parse, "{} is not a board size: write WxH with sides from 1, like 12x10", quoted(text)),
        }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
