//! SVG pictures of boards and results. They hold only numbers and fixed words, so nothing needs escaping.

use std::fmt::Display;

use super::{Board, Point};

const INK: &str = "#222";
const MARGIN: f64 = 16.0;

/// A picture under construction.
#[derive(Default)]
struct Picture(String);

impl Picture {
    fn rectangle(&mut self, [x, y, width, height]: [f64; 4], fill: &str, tip: impl Display) {
        self.0 += &format!(
            "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"{fill}\">\
             <title>{tip}</title></rect>\n"
        );
    }

    fn text(&mut self, [x, y]: [f64; 2], anchor: &str, fill: &str, text: impl Display) {
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" fill=\"{fill}\">{text}</text>\n");
    }

    fn finish(self, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            self.0
        )
    }
}

/// The smallest of 1, 2, 5, 10, ... (or their tenths) that cuts `range` into at most `ticks` parts.
fn tick_step(range: f64, ticks: f64) -> f64 {
    let power = 10f64.powf((range / ticks).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|step| step * ticks >= range).unwrap_or(10.0 * power)
}

/// The shares of 0, 1, 2, ... stones.
pub(super) fn bar_chart(shares: &[f64]) -> String {
    let ([left, top], [width, height]) = ([64.0, 40.0], [640.0, 300.0]);
    let mut picture = Picture::default();
    picture.text([left, 22.0], "start", INK, "Share of the legal positions, by number of stones");
    let highest = 100.0 * shares.iter().copied().fold(1e-6, f64::max);
    let step = tick_step(highest, 6.0);
    let ticks = (highest / step).ceil();
    for tick in 0..=ticks as usize {
        let (y, decimals) = (top + height * (1.0 - tick as f64 / ticks), (-step.log10()).ceil().max(0.0) as usize);
        let label = format!("{:.decimals$}%", tick as f64 * step);
        picture.rectangle([left, y, width, 0.6], "#ccc", &label);
        picture.text([left - 6.0, y + 4.0], "end", INK, label);
    }
    let (pitch, labelled) = (width / shares.len() as f64, tick_step(shares.len() as f64, 12.0).max(1.0) as usize);
    for (stones, share) in shares.iter().enumerate() {
        let (x, bar) = (left + stones as f64 * pitch, height * 100.0 * share / (ticks * step));
        let tip = format_args!("{stones} stones: {share:.3e}");
        picture.rectangle([x + 0.1 * pitch, top + height - bar, 0.8 * pitch, bar], "#2b6cb0", tip);
        if stones % labelled == 0 {
            picture.text([x + pitch / 2.0, top + height + 16.0], "middle", INK, stones);
        }
    }
    picture.text([left + width / 2.0, top + height + 36.0], "middle", INK, "stones");
    picture.finish(left + width + MARGIN, top + height + 36.0 + MARGIN)
}

const CELL: f64 = 36.0;
const HEADING: f64 = 26.0;
/// Room for a heading over a narrow board.
const NARROWEST_PANEL: f64 = 170.0;

/// One panel for each colour, shaded from its lowest to its highest probability at a free point.
pub(super) fn heat_maps(board: &Board, probabilities: &[[f64; 3]]) -> String {
    let size = board.size();
    let panel =
        [(size.width as f64 * CELL).max(NARROWEST_PANEL) + MARGIN, size.height as f64 * CELL + HEADING + MARGIN];
    let step = if size.width > size.height { [0.0, panel[1]] } else { [panel[0], 0.0] };
    let mut picture = Picture::default();
    for (colour, name) in ["Empty", "Black", "White"].into_iter().enumerate() {
        let [left, top] = step.map(|step| MARGIN + colour as f64 * step);
        let free = probabilities.iter().zip(board.points()).filter(|(_, point)| **point == Point::Free);
        let percents = free.map(|(probabilities, _)| 100.0 * probabilities[colour]);
        let (low, high) = (percents.clone().reduce(f64::min).unwrap_or(0.0), percents.fold(0.0, f64::max));
        picture.text([left, top + 14.0], "start", INK, format_args!("{name}: {low:.2}% to {high:.2}%"));
        for (index, point) in board.points().iter().enumerate().filter(|(_, point)| **point != Point::Off) {
            let ((x, y), percent) = (board.place(index), 100.0 * probabilities[index][colour]);
            let heat = (percent - low) / (high - low).max(1e-9);
            let (fill, ink, label) = match point {
                Point::Free => (shade(heat), if heat > 0.55 { "#fff" } else { INK }, format!("{percent:.1}")),
                Point::Black => (INK.into(), "#fff", point.symbol().into()),
                Point::White => ("#eee".into(), INK, point.symbol().into()),
                _ => (WOOD.into(), INK, point.symbol().into()),
            };
            let corner = [left + x as f64 * CELL, top + HEADING + y as f64 * CELL];
            let tip = format_args!("({x}, {y}): {percent:.6}%");
            picture.rectangle([corner[0], corner[1], CELL - 1.0, CELL - 1.0], &fill, tip);
            picture.text([corner[0] + CELL / 2.0, corner[1] + CELL / 2.0 + 4.0], "middle", ink, label);
        }
    }
    picture.finish(MARGIN + panel[0] + 2.0 * step[0], MARGIN + panel[1] + 2.0 * step[1])
}

const SPACING: f64 = 28.0;
const WOOD: &str = "#dcb35c";

impl Board {
    /// The board as an SVG picture. A free point is a bare crossing, and one that is fixed as empty has a small ring.
    pub fn svg(&self) -> String {
        let size = self.size();
        let is_on_board =
            |x: usize, y: usize| x < size.width && y < size.height && self.points()[y * size.width + x] != Point::Off;
        let (mut wood, mut lines, mut marks) = (String::new(), String::new(), String::new());
        for (index, point) in self.points().iter().enumerate().filter(|(_, point)| **point != Point::Off) {
            let (column, row) = self.place(index);
            let [x, y] = [column, row].map(|place| (place as f64 + 0.5) * SPACING);
            wood += &format!("M{} {}h{SPACING}v{SPACING}h-{SPACING}z", x - SPACING / 2.0, y - SPACING / 2.0);
            for (way, goes_on) in [('h', is_on_board(column + 1, row)), ('v', is_on_board(column, row + 1))] {
                if goes_on {
                    lines += &format!("M{x} {y}{way}{SPACING}");
                }
            }
            let (radius, fill) = match point {
                Point::Black => (13, INK),
                Point::White => (13, "#fff"),
                Point::Empty => (4, WOOD),
                Point::Free | Point::Off => continue,
            };
            marks += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{INK}\"/>\n");
        }
        let shapes = format!("<path d=\"{wood}\" fill=\"{WOOD}\"/>\n<path d=\"{lines}\" stroke=\"{INK}\"/>\n{marks}");
        Picture(shapes).finish(size.width as f64 * SPACING, size.height as f64 * SPACING)
    }
}

/// From pale blue at 0 to deep blue at 1.
fn shade(heat: f64) -> String {
    let [red, green, blue] =
        [(222.0, 8.0), (235.0, 69.0), (247.0, 148.0)].map(|(pale, deep)| (pale + (deep - pale) * heat) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
