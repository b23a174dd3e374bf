//! `boardcount go stones` and `occupancy`. Their tables can be large, so they are printed as streams.

use std::fmt::{self, Display};
use std::path::PathBuf;

use boardcount::go::{self, Board, Occupancy, Point, StoneCounts};
use boardcount::{Result, Size};

use crate::cli::files::write_picture;
use crate::cli::json::{Decimal, List, object};
use crate::cli::session::Session;

pub fn stones(board: &Board, svg: Option<PathBuf>, session: &Session) -> Result<()> {
    let table = go::count_by_stones(board, &session.control())?;
    if write_picture(svg.as_deref(), session, || table.picture())? {
        return Ok(());
    }
    let json = || object! { legal: Decimal(table.total()), by_stones: List(|| table.counts().iter().map(Decimal)) };
    session.report(json, || stones_text(&table))
}

fn stones_text(table: &StoneCounts) -> impl Display {
    fmt::from_fn(|f| {
        writeln!(f, "stones  share         legal")?;
        for (stones, (share, count)) in table.shares().zip(table.counts()).enumerate() {
            writeln!(f, "{stones:6}  {:12}  {count}", format!("{share:.4}"))?;
        }
        write!(f, "   all                {}", table.total())
    })
}

pub fn colours(board: &Board, session: &Session) -> Result<()> {
    let table = &go::count_by_colours(board, &session.control())?;
    let entries =
        || table.iter().map(|(black, white, count)| object! { black: black, white: white, legal: Decimal(count) });
    let text = fmt::from_fn(|f| {
        writeln!(f, "black  white  legal")?;
        table.iter().try_for_each(|(black, white, count)| writeln!(f, "{black:5}  {white:5}  {count}"))?;
        write!(f, "  all    all  {}", table.total())
    });
    session.report(|| object! { legal: Decimal(table.total()), by_colour: List(entries) }, || text)
}

pub fn occupancy(board: &Board, svg: Option<PathBuf>, session: &Session) -> Result<()> {
    let occupancy = &go::occupancy(board, &session.control())?;
    if write_picture(svg.as_deref(), session, || occupancy.picture())? {
        return Ok(());
    }
    let (Size { width, height }, list) = (board.size(), |colour| List(move || probabilities_of(occupancy, colour)));
    let json = || object! { width: width, height: height, empty: list(0), black: list(1), white: list(2) };
    session.report(json, || occupancy_text(occupancy))
}

/// Each point's probability of having one `colour`, row by row. A point off the board has none.
fn probabilities_of(occupancy: &Occupancy, colour: usize) -> impl Iterator<Item = Option<f64>> {
    let points = occupancy.probabilities().iter().zip(occupancy.board().points());
    points.map(move |(probabilities, point)| (*point != Point::Off).then_some(probabilities[colour]))
}

fn occupancy_text(occupancy: &Occupancy) -> impl Display {
    let width = occupancy.board().size().width;
    fmt::from_fn(move |f| {
        for (colour, heading) in ["empty (%)", "\n\nblack (%)", "\n\nwhite (%)"].into_iter().enumerate() {
            f.write_str(heading)?;
            for (index, probability) in probabilities_of(occupancy, colour).enumerate() {
                f.write_str(if index % width == 0 { "\n" } else { " " })?;
                match probability {
                    Some(probability) => write!(f, "{:7.3}", 100.0 * probability)?,
                    None => f.write_str("      #")?,
                }
            }
        }
        Ok(())
    })
}
