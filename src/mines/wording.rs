//! Numbers and cells as they appear in sentences.

use std::fmt::{self, Display};

use num_bigint::BigUint;

use super::board::Point;

/// Prints a probability as a percentage, with enough digits that no risk reads as 0% or 100%.
///
/// ```
/// use boardcount::mines::Percent;
/// assert_eq!([0.0, 0.00004, 0.127, 0.99996].map(|p| Percent(p).to_string()), ["0%", "0.004%", "12.7%", "99.996%"]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Percent(pub f64);

impl Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.0;
        let margin = percent.min(100.0 - percent);
        f.pad(&if self.0 == 0.0 || self.0 == 1.0 {
            format!("{percent}%")
        } else if margin >= 1e-4 {
            format!("{percent:.*}%", (-margin.log10()).ceil().max(1.0) as usize)
        } else if self.0 < 0.5 {
            "<0.0001%".into()
        } else {
            ">99.9999%".into()
        })
    }
}

/// Prints cells like `(0,1) (2,3)`. A precision, as in `{:.20}`, is the most cells to show.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a>(pub &'a [Point]);

impl Display for Points<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = f.precision().unwrap_or(usize::MAX).min(self.0.len());
        for (index, (x, y)) in self.0[..shown].iter().enumerate() {
            write!(f, "{}({x},{y})", if index == 0 { "" } else { " " })?;
        }
        match self.0.len() - shown {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

/// `count` with its noun, which takes an s unless there is one.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A count in full if it fits a column, or else its leading digits.
pub(super) fn short(count: &BigUint) -> String {
    let digits = count.to_string();
    match digits.len() {
        ..=15 => digits,
        len => format!("{}.{}e{}", &digits[..1], &digits[1..6], len - 1),
    }
}
