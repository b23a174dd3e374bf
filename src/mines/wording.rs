//! Numbers and cells as they appear in sentences.

use std::fmt::{self, Display};

use crate::Coordinates;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// A percentage that is closer than this to 0 or 100 prints as a bound.
const FINEST_PERCENT: f64 = 1e-4;
/// A count with more digits than a column has is cut to its leading digits.
const COLUMN_DIGITS: usize = 15;
const LEADING_DIGITS: usize = 6;

/// Prints a probability as a percentage, with enough digits that no risk reads as 0% or 100%.
#[derive(Clone, Copy, Debug)]
pub(super) struct Percent(pub f64);

impl Percent {
    /// The share that `part` has of `whole`. It is 0 or 1 only if that is exact.
    pub(super) fn of(part: &BigUint, whole: &BigUint) -> Self {
        let dropped_bits = excess_bits(whole);
        let share = leading(part, dropped_bits) / leading(whole, dropped_bits);
        Self(if part.is_zero() || part == whole { share } else { share.clamp(f64::MIN_POSITIVE, 1f64.next_down()) })
    }
}

impl Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.0;
        let margin = percent.min(100.0 - percent);
        f.pad(&if self.0 == 0.0 || self.0 == 1.0 {
            format!("{percent}%")
        } else if margin >= FINEST_PERCENT {
            format!("{percent:.*}%", (-margin.log10()).ceil().max(1.0) as usize)
        } else if self.0 < 0.5 {
            format!("<{FINEST_PERCENT}%")
        } else {
            format!(">{}%", 100.0 - FINEST_PERCENT)
        })
    }
}

/// Prints cells like `(0,1) (2,3)`. A precision, as in `{:.20}`, is the most cells to show.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellList<'a>(pub &'a [Coordinates]);

impl CellList<'_> {
    /// Writes a line with `title` and the cells, unless there is none.
    pub fn write_line(self, f: &mut fmt::Formatter<'_>, title: &str) -> fmt::Result {
        if self.0.is_empty() { Ok(()) } else { writeln!(f, "{title}: {self}") }
    }
}

impl Display for CellList<'_> {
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

/// `items` as in a sentence: "a", "a and b", or "a, b and c".
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        few => few.concat(),
    }
}

/// A count in full if it fits a column, or else its leading digits.
pub(super) fn short(count: &BigUint) -> String {
    let (digits, exponent) = leading_digits_by_logarithm(count).unwrap_or_else(|| {
        let digits = count.to_string();
        let exponent = digits.len() - 1;
        (digits, exponent)
    });
    if exponent < COLUMN_DIGITS {
        digits
    } else {
        format!("{}.{}e{exponent}", &digits[..1], &digits[1..LEADING_DIGITS])
    }
}

/// The leading digits of a long `count` and the power of ten of the first, without the cost of writing out all digits.
/// `None` if rounding leaves them in doubt.
fn leading_digits_by_logarithm(count: &BigUint) -> Option<(String, usize)> {
    /// In units of the last digit. Even for a million digits, the logarithm's error is less than half of this.
    const DOUBT: f64 = 0.002;
    let dropped_bits = Some(excess_bits(count)).filter(|&bits| bits > 0)?;
    let log = leading(count, dropped_bits).log10() + dropped_bits as f64 * std::f64::consts::LOG10_2;
    let digits = 10f64.powf(log.fract() + (LEADING_DIGITS - 1) as f64);
    (DOUBT..1.0 - DOUBT).contains(&digits.fract()).then(|| (digits.trunc().to_string(), log as usize))
}

/// The low bits of `count` that a double can do without.
fn excess_bits(count: &BigUint) -> u64 {
    count.bits().saturating_sub(u64::BITS.into())
}

fn leading(count: &BigUint, dropped_bits: u64) -> f64 {
    (count >> dropped_bits).to_f64().unwrap_or(f64::INFINITY)
}

#[test]
fn no_risk_prints_as_a_certainty() {
    let printed = [0.0, 1e-9, 0.00004, 0.127, 0.99996].map(|probability| Percent(probability).to_string());
    assert_eq!(printed, ["0%", "<0.0001%", "0.004%", "12.7%", "99.996%"]);
}
