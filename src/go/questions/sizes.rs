//! The sizes of a table of counts.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::iproduct;

use crate::error::{error, quoted};
use crate::{Error, Result, Size};

/// What may stand between the ends of a range. A mark comes before those that it starts with.
const RANGE_MARKS: [&str; 7] = ["..=", "...", "..", "…", "-", "–", ":"];

/// All boards that have one of some widths and one of some heights.
///
/// ```
/// use boardcount::go::Sizes;
/// assert_eq!("9x1..400".parse(), Ok(Sizes::new(9..=9, 1..=400)));
/// assert_eq!("1..3x2..5".parse::<Sizes>()?.iter().count(), 12);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sizes {
    /// The numbers of columns.
    pub widths: RangeInclusive<usize>,
    /// The numbers of rows.
    pub heights: RangeInclusive<usize>,
}

impl Sizes {
    /// The boards that have one of `widths` and one of `heights`.
    pub const fn new(widths: RangeInclusive<usize>, heights: RangeInclusive<usize>) -> Self {
        Self { widths, heights }
    }

    /// Whether `text` is meant as a range and not as one size, whether or not it is well written.
    pub fn is_range(text: &str) -> bool {
        // A mark that follows no number may be a minus sign, or part of a path.
        let follows_number = |(at, _): (usize, &str)| text[..at].trim_end().ends_with(|it: char| it.is_ascii_digit());
        let has_ellipsis = (text.contains("..") || text.contains('…')) && !text.contains(['/', '\\']);
        has_ellipsis || RANGE_MARKS.into_iter().any(|mark| text.match_indices(mark).any(follows_number))
    }

    /// Each size, by width and then by height.
    pub fn iter(&self) -> impl Iterator<Item = Size> + use<> {
        iproduct!(self.widths.clone(), self.heights.clone()).map(|(width, height)| Size::new(width, height))
    }

    /// The size that has the greatest width and the greatest height.
    pub fn largest(&self) -> Size {
        Size::new(*self.widths.end(), *self.heights.end())
    }
}

/// Reads a number, or the first and the last of a range.
fn parse_range(text: &str) -> Option<RangeInclusive<usize>> {
    let ends = RANGE_MARKS.into_iter().find_map(|mark| text.split_once(mark));
    let (first, last) = ends.unwrap_or((text, text));
    let range = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    (*range.start() > 0 && !range.is_empty()).then_some(range)
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let sides = text.split_once(Size::TIMES_SIGNS);
        sides.and_then(|(widths, heights)| Some(Self::new(parse_range(widths)?, parse_range(heights)?))).ok_or_else(
            || error!(Parse, "{} is not a range of sizes: write WxA..B with 1 <= A <= B, like 9x1..400", quoted(text)),
        )
    }
}

impl Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [widths, heights] = [&self.widths, &self.heights].map(|range| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        });
        write!(f, "{widths}x{heights}")
    }
}
