//! Amounts of memory as people write them.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{bail, quoted};
use crate::{Error, Result};

/// Each unit is 1024 of the one before.
const UNITS: [&str; 7] = ["", "K", "M", "G", "T", "P", "E"];

/// An amount of memory, which reads and prints like `512M` or `8G`.
///
/// ```
/// use boardcount::Bytes;
/// assert_eq!("1.5G".parse(), Ok(Bytes(3 << 29)));
/// assert_eq!(Bytes(3 << 29).to_string(), "1.5G");
/// assert_eq!(Bytes(u64::MAX).to_string(), "over 16 EiB");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl Bytes {
    /// Whether this is the largest amount, which saturating arithmetic gives for any larger one.
    pub fn is_saturated(self) -> bool {
        self.0 == u64::MAX
    }
}

impl FromStr for Bytes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let upper = text.trim().to_ascii_uppercase();
        let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
        let prefix = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
        match (number.trim().parse::<f64>(), UNITS.iter().position(|known| *known == prefix)) {
            (Ok(number), Some(0)) if 0.0 < number && number < 1024.0 && unit.is_empty() => {
                bail!(Parse, "{} has no unit: write it like {number}M or {number}G", quoted(text))
            }
            (Ok(number @ 0.0..), Some(power)) => Ok(Self((number * 1024f64.powi(power as i32)) as u64)),
            _ => bail!(Parse, "{} is not an amount of memory: write it like 512M or 8G", quoted(text)),
        }
    }
}

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.max(1).ilog(1024) as usize;
        let number = self.0 as f64 / 1024f64.powi(power as i32);
        let unit = match UNITS[power] {
            "" => " bytes",
            // A bare E after a number looks like an exponent that was cut off.
            "E" => " EiB",
            unit => unit,
        };
        let over = if self.is_saturated() { "over " } else { "" };
        write!(f, "{over}{}{unit}", (number * 10.0).ceil() / 10.0)
    }
}
