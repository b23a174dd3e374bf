//! `boardcount go count` for a range of sizes, and `go recurrence`. Their results can be large, so they are printed as
//! streams.

use std::fmt::{self, Display};

use boardcount::go::{self, Recurrence, RecurrenceOptions, Sizes, TableEntry};
use boardcount::{Error, ErrorKind, Result, Size};

use crate::cli::json::{Decimal, List, object};
use crate::cli::session::Session;

/// Which side of a board is the index of a sequence.
#[derive(Clone, Copy)]
pub enum Index {
    Width,
    Height,
}

impl Index {
    /// The side that varies among `sizes`, for a b-file.
    pub fn of(sizes: &Sizes) -> Result<Self> {
        match [&sizes.widths, &sizes.heights].map(|range| range.start() < range.end()) {
            [true, true] => Err(Error::new(
                ErrorKind::InvalidArgument,
                "a b-file holds one sequence: give a range for only one side, like 9x1..400",
            )),
            [true, false] => Ok(Self::Width),
            [false, _] => Ok(Self::Height),
        }
    }
}

/// Prints a table, or with an `index` a b-file.
pub fn report(table: &[TableEntry], index: Option<Index>, is_verified: bool, session: &Session) -> Result<()> {
    let Some(index) = index else {
        let counts = || {
            List(|| {
                table.iter().map(|TableEntry { size, legal, .. }| {
                    object! { width: size.width, height: size.height, legal: Decimal(legal) }
                })
            })
        };
        return match is_verified {
            true => session.report(
                || object! { counts: counts(), verified: true },
                || fmt::from_fn(|f| write!(f, "{}\nverified", table_text(table))),
            ),
            false => session.report(|| object! { counts: counts() }, || table_text(table)),
        };
    };
    session.print(lines(table, |f, TableEntry { size, legal, .. }| match index {
        Index::Width => write!(f, "{} {legal}", size.width),
        Index::Height => write!(f, "{} {legal}", size.height),
    }))
}

fn table_text(table: &[TableEntry]) -> impl Display {
    let rows = lines(table, |f, TableEntry { size: Size { width, height }, legal, .. }| {
        write!(f, "{width:5}  {height:6}  {legal}")
    });
    fmt::from_fn(move |f| write!(f, "width  height  legal\n{rows}"))
}

/// A line for each of `items`, with no line end after the last.
fn lines<T>(items: &[T], line: impl Fn(&mut fmt::Formatter, &T) -> fmt::Result) -> impl Display {
    fmt::from_fn(move |f| {
        items.iter().enumerate().try_for_each(|(index, item)| {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            line(f, item)
        })
    })
}

pub fn recurrence(width: usize, digits: usize, session: &Session) -> Result<()> {
    let mut options = RecurrenceOptions::default();
    options.digits = digits;
    let recurrence = &go::recurrence(width, &options, &session.control())?;
    let json = || {
        object! {
            width: width,
            order: recurrence.order(),
            coefficients: List(|| recurrence.coefficients.iter().map(ToString::to_string)),
            growth: &recurrence.growth,
            growth_per_point: &recurrence.growth_per_point,
        }
    };
    session.report(json, || recurrence_text(recurrence))
}

fn recurrence_text(recurrence: &Recurrence) -> impl Display {
    fmt::from_fn(|f| {
        writeln!(f, "order             {}", recurrence.order())?;
        writeln!(f, "growth            {}", recurrence.growth)?;
        writeln!(f, "growth per point  {}", recurrence.growth_per_point)?;
        f.write_str("L(n) is the sum of")?;
        (1..).zip(&recurrence.coefficients).try_for_each(|(back, factor)| write!(f, "\n  {factor:+} L(n-{back})"))
    })
}
