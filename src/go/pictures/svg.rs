//! Writing SVG. Pictures hold only numbers and fixed words, so nothing needs escaping.

use std::fmt::{Arguments, Display, Write};

pub(super) const INK: &str = "#222";
pub(super) const PAPER: &str = "#fff";
pub(super) const WOOD: &str = "#dcb35c";
pub(super) const MARGIN: f64 = 16.0;
/// From the middle of a line of text down to its baseline.
pub(super) const BASELINE_DROP: f64 = 4.0;

/// A picture under construction.
pub(super) struct Picture(String);

impl Picture {
    pub fn new(width: f64, height: f64) -> Self {
        Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"{PAPER}\"/>\n"
        ))
    }

    /// Adds a line of markup.
    pub fn element(&mut self, markup: Arguments) {
        writeln!(self.0, "{markup}").expect("a string takes any text");
    }

    pub fn rectangle(&mut self, [x, y, width, height]: [f64; 4], fill: &str, tip: impl Display) {
        self.element(format_args!(
            "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"{fill}\">\
             <title>{tip}</title></rect>"
        ));
    }

    pub fn text(&mut self, [x, y]: [f64; 2], anchor: &str, fill: &str, text: impl Display) {
        self.element(format_args!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" fill=\"{fill}\">{text}</text>"
        ));
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
