//! Each point's probabilities, as a heat map for each colour.

use super::svg::{BASELINE_DROP, INK, MARGIN, PAPER, Picture, WOOD};
use crate::go::{Board, Point};

const CELL: f64 = 36.0;
const HEADING: f64 = 26.0;
const HEADING_BASELINE: f64 = 14.0;
/// Room for a heading over a narrow board.
const NARROWEST_PANEL: f64 = 170.0;
/// A smaller spread of percentages is only rounding.
const LEAST_SPREAD: f64 = 1e-9;
/// From this heat on, a cell is too dark for dark text.
const DARK: f64 = 0.55;

/// One panel for each colour: side by side, or one below the other for a wide board.
pub(in crate::go) fn heat_maps(board: &Board, probabilities: &[[f64; 3]]) -> String {
    let size = board.size();
    let width = (size.width as f64 * CELL).max(NARROWEST_PANEL) + MARGIN;
    let height = size.height as f64 * CELL + HEADING + MARGIN;
    let step = if size.width > size.height { [0.0, height] } else { [width, 0.0] };
    let mut picture = Picture::new(MARGIN + width + 2.0 * step[0], MARGIN + height + 2.0 * step[1]);
    for (colour, name) in ["Empty", "Black", "White"].into_iter().enumerate() {
        let percents: Vec<_> = probabilities.iter().map(|point| 100.0 * point[colour]).collect();
        draw_panel(&mut picture, step.map(|step| MARGIN + colour as f64 * step), name, board, &percents);
    }
    picture.finish()
}

/// Shades the free points from the lowest to the highest of their `percents`.
fn draw_panel(picture: &mut Picture, [left, top]: [f64; 2], name: &str, board: &Board, percents: &[f64]) {
    let free =
        percents.iter().zip(board.points()).filter(|(_, point)| **point == Point::Free).map(|(percent, _)| *percent);
    let (low, high) = (free.clone().reduce(f64::min).unwrap_or(0.0), free.fold(0.0, f64::max));
    picture.text([left, top + HEADING_BASELINE], "start", INK, format_args!("{name}: {low:.2}% to {high:.2}%"));
    for (index, (point, percent)) in board.points().iter().zip(percents).enumerate() {
        let heat = (percent - low) / (high - low).max(LEAST_SPREAD);
        let (fill, ink, label) = match point {
            Point::Free => (shade(heat), if heat > DARK { PAPER } else { INK }, format!("{percent:.1}")),
            Point::Black => (INK.into(), PAPER, point.symbol().into()),
            Point::White => ("#eee".into(), INK, point.symbol().into()),
            Point::Empty => (WOOD.into(), INK, point.symbol().into()),
            Point::Off => continue,
        };
        let (column, row) = board.place(index);
        let (x, y) = (left + column as f64 * CELL, top + HEADING + row as f64 * CELL);
        picture.rectangle([x, y, CELL - 1.0, CELL - 1.0], &fill, format_args!("({column}, {row}): {percent:.6}%"));
        picture.text([x + CELL / 2.0, y + CELL / 2.0 + BASELINE_DROP], "middle", ink, label);
    }
}

/// From pale blue at 0 to deep blue at 1.
fn shade(heat: f64) -> String {
    let [red, green, blue] =
        [(222.0, 8.0), (235.0, 69.0), (247.0, 148.0)].map(|(pale, deep)| (pale + (deep - pale) * heat) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
