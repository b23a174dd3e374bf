//! `boardcount go stones` and `occupancy`.

use std::path::PathBuf;

use boardcount::go::{self, Board, Point};
use boardcount::{Result, Size};
use itertools::Itertools;
use serde_json::json;

use crate::cli::files::write_picture;
use crate::cli::session::Session;

pub fn stones(board: &Board, svg: Option<PathBuf>, session: &Session) -> Result<()> {
    let table = go::count_by_stones(board, &session.control())?;
    if write_picture(svg.as_deref(), session, || table.svg())? {
        return Ok(());
    }
    let counts: Vec<_> = table.counts().iter().map(ToString::to_string).collect();
    let text = || {
        let rows = table.shares().zip(&counts).enumerate();
        let rows = rows.map(|(stones, (share, count))| format!("{stones:6}  {:12}  {count}", format!("{share:.4}")));
        format!("stones  share         legal\n{}\n   all                {}", rows.format("\n"), table.total())
    };
    session.report(|| json!({ "legal": table.total().to_string(), "by_stones": counts }), text)
}

pub fn occupancy(board: &Board, svg: Option<PathBuf>, session: &Session) -> Result<()> {
    let occupancy = go::occupancy(board, &session.control())?;
    if write_picture(svg.as_deref(), session, || occupancy.svg())? {
        return Ok(());
    }
    let layer = |colour: usize| {
        let points = occupancy.probabilities().iter().zip(board.points());
        points.map(move |(probabilities, point)| (*point != Point::Off).then_some(probabilities[colour]))
    };
    let Size { width, height } = board.size();
    let json = || {
        let [empty, black, white] = [0, 1, 2].map(|colour| layer(colour).collect_vec());
        json!({ "width": width, "height": height, "empty": empty, "black": black, "white": white })
    };
    let table = |(colour, name)| {
        let cell =
            |probability: Option<f64>| probability.map_or("      #".into(), |value| format!("{:7.3}", 100.0 * value));
        let cells = layer(colour).map(cell).collect_vec();
        format!("{name} (%)\n{}", cells.chunks(width).map(|row| row.join(" ")).format("\n"))
    };
    session.report(json, || ["empty", "black", "white"].into_iter().enumerate().map(table).join("\n\n"))
}
