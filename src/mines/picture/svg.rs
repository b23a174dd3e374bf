//! Draws a position, or a heat map of its odds, as an SVG document with axes.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::shade::{Shade, whole_percent};
use super::{Face, Legend, Outline, Subject};
use crate::Size;
use crate::mines::board::Cell;
use crate::mines::wording::counted;
use crate::svg::{Element, Svg};

/// The side of a cell. All lengths are in pixels.
const CELL: usize = 28;
const MARGIN: f64 = 10.0;
/// How far the baseline of a cell's text is below the cell's top.
const BASELINE: usize = CELL / 2 + 4;
/// The size of the axes' numbers, the width of one of their digits, and their distance from the board.
const AXIS_FONT: f64 = 11.0;
const AXIS_DIGIT: f64 = 7.0;
const AXIS_GAP: f64 = 5.0;
const AXIS_INK: &str = "#555";
const CHOSEN_INK: &str = "#006b2d";
const EVIDENCE_INK: &str = "#e07b00";
const RANK_FONT: f64 = 8.0;
/// A viewer shows a board with a longer side scaled down, so its axes are drawn larger to make up for that.
const LONGEST_UNSCALED_SIDE: f64 = 1900.0;
const LEGEND_WIDTH: usize = 400;
/// The space above the legend, and between its cells and its text.
const LEGEND_GAP: usize = 8;
const LEGEND_RISKS: [f64; 9] = [0.0, 0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 1.0];
const LEGEND_CERTAINTIES: [Face; 4] =
    [Face::Risk(0.0), Face::Risk(1.0), Face::IfWholeBoard { is_mine: false }, Face::IfWholeBoard { is_mine: true }];
/// On larger boards, the cells' labels would be unreadable and would make the file huge.
const MOST_LABELLED_CELLS: usize = 40_000;

/// Prints a colour as `#rrggbb`.
struct Hex([u8; 3]);

impl Display for Hex {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{:06x}", u32::from_be_bytes([0, red, green, blue]))
    }
}

pub(super) struct Picture<'a, S>(pub &'a S);

impl<S: Subject> Display for Picture<'_, S> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (size, legend) = (self.0.board().size(), self.0.legend());
        let zoom = ((size.width.max(size.height) * CELL) as f64 / LONGEST_UNSCALED_SIDE).max(1.0);
        let left = ((MARGIN + AXIS_DIGIT * digits(size.height) + AXIS_GAP) * zoom).round();
        let top = ((MARGIN + AXIS_FONT + AXIS_GAP) * zoom).round();
        let (legend_width, legend_height) =
            if legend == Legend::None { (0, 0) } else { (LEGEND_WIDTH, CELL + LEGEND_GAP) };
        let width = left + (size.width * CELL).max(legend_width) as f64 + MARGIN * zoom;
        let height = top + (size.height * CELL + legend_height) as f64 + MARGIN * zoom;
        Svg::document(f, [width, height], self.title(), |svg| {
            svg.element("defs").children(define_icons)?;
            let board = svg.element("g").set("transform", format_args!("translate({left} {top})"));
            board.set("text-anchor", "middle").children(|svg| {
                draw_axes(svg, size, zoom)?;
                self.draw_backgrounds(svg)?;
                if size.area() <= MOST_LABELLED_CELLS {
                    self.draw_lines_and_labels(svg)?;
                }
                for ((x, y), outline) in self.0.outlines() {
                    draw_outline(svg, [x * CELL, y * CELL], outline)?;
                }
                covered_labels(svg).children(|svg| draw_legend(svg, legend, size.height * CELL + LEGEND_GAP))
            })
        })
    }
}

impl<S: Subject> Picture<'_, S> {
    fn title(&self) -> String {
        let opening = match self.0.legend() {
            Legend::None => "A",
            Legend::Risks => "The chance of a mine on each cell of a",
            Legend::Certainties => "The certain cells of a",
            Legend::Proof => "A hint on a",
        };
        let board = self.0.board();
        let total = board.mines().map_or("no mine total".into(), |mines| counted(mines, "mine"));
        format!("{opening} {} board with {total}", board.size())
    }

    /// Draws the whole board as revealed, and on it one rectangle for each run of covered cells with the same colour.
    fn draw_backgrounds(&self, svg: &mut Svg<'_>) -> fmt::Result {
        let Size { width, height } = self.0.board().size();
        let revealed = Shade::of(Face::Number(0)).background;
        svg.rectangle([0, 0, width * CELL, height * CELL].map(|pixels| pixels as f64), Hex(revealed)).end()?;
        for y in 0..height {
            let (mut x, faces) = (0, (0..width).map(|x| self.0.face((x, y))).dedup_with_count());
            let runs = faces.map(|(len, face)| (len, Shade::of(face).background));
            for (len, colour) in runs.coalesce(|a, b| if a.1 == b.1 { Ok((a.0 + b.0, a.1)) } else { Err((a, b)) }) {
                if colour != revealed {
                    draw_background(svg, [x * CELL, y * CELL], len, colour)?;
                }
                x += len;
            }
        }
        Ok(())
    }

    fn draw_lines_and_labels(&self, svg: &mut Svg<'_>) -> fmt::Result {
        let board = self.0.board();
        let Size { width, height } = board.size();
        let lines = fmt::from_fn(|f| {
            (1..height).try_for_each(|y| write!(f, "M0 {}h{}", y * CELL, width * CELL))?;
            (1..width).try_for_each(|x| write!(f, "M{} 0v{}", x * CELL, height * CELL))
        });
        svg.element("path").set("d", lines).set("stroke", "#fff").end()?;
        // The labels of each group inherit their style from it, which keeps the file short.
        let numbers = svg.element("g").set("fill", Hex(Shade::ink_of(Face::Number(0)))).set("font-weight", "bold");
        let cells = || board.places().zip(board.cells()).map(|((x, y), &cell)| ((x, y), [x * CELL, y * CELL], cell));
        numbers.children(|svg| {
            cells().try_for_each(|(_, corner, cell)| match cell {
                Cell::Revealed(number) => draw_label(svg, corner, Face::Number(number)),
                _ => Ok(()),
            })
        })?;
        covered_labels(svg).children(|svg| {
            for (place, corner, cell) in cells().filter(|(.., cell)| !matches!(cell, Cell::Revealed(_))) {
                let face = self.0.covered_face(place);
                if cell == Cell::Flag {
                    icon(svg, "#flag", corner).set("fill", Hex(Shade::ink_of(face))).end()?;
                }
                draw_label(svg, corner, face)?;
            }
            Ok(())
        })
    }
}

/// Starts a group with the usual style of the labels of covered cells.
fn covered_labels<'a>(svg: &'a mut Svg<'_>) -> Element<'a> {
    svg.element("g").set("fill", Hex(Shade::ink_of(Face::Covered))).set("font-size", 11)
}

/// The digits of the last of `count` columns or rows.
fn digits(count: usize) -> f64 {
    f64::from((count - 1).max(1).ilog10() + 1)
}

/// Numbers the columns above the board and the rows to its left, skipping some if they would not fit.
fn draw_axes(svg: &mut Svg<'_>, size: Size, zoom: f64) -> fmt::Result {
    let labelled = |count: usize, label_size: f64| {
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|factor| factor * 10usize.pow(power)));
        (0..count).step_by(steps.find(|step| (step * CELL) as f64 >= (label_size + AXIS_GAP) * zoom).unwrap_or(1))
    };
    let middle = |line: usize| (line * CELL + CELL / 2) as f64;
    let axes = svg.element("g").set("id", "axes").set("font-size", (AXIS_FONT * zoom).round());
    axes.set("fill", AXIS_INK).children(|svg| {
        for x in labelled(size.width, AXIS_DIGIT * digits(size.width)) {
            svg.element("text").at([middle(x), -AXIS_GAP * zoom]).text(x)?;
        }
        for y in labelled(size.height, AXIS_FONT) {
            let baseline = middle(y) + (AXIS_FONT * zoom / 3.0).round();
            svg.element("text").at([-AXIS_GAP * zoom, baseline]).set("text-anchor", "end").text(y)?;
        }
        Ok(())
    })
}

fn define_icons(svg: &mut Svg<'_>) -> fmt::Result {
    const TICK: &str = "M8 15l4 4 8-10";
    const SPIKED_BALL: &str = "M14 7v14M7 14h14M9 9l10 10M19 9L9 19M11 14a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
    const CORNER_TRIANGLE: &str = "M1 1h8l-8 8z";
    let safe = svg.element("path").set("id", "safe").set("d", TICK).set("fill", "none").set("stroke", "#073763");
    safe.set("stroke-width", 2.5).set("stroke-linecap", "round").end()?;
    let mine = svg.element("path").set("id", "mine").set("d", SPIKED_BALL).set("fill", "#fff");
    mine.set("stroke", "#fff").set("stroke-width", 1.5).end()?;
    svg.element("path").set("id", "flag").set("d", CORNER_TRIANGLE).end()
}

/// Starts a copy of the icon `link` in the cell whose top left corner is given.
fn icon<'a>(svg: &'a mut Svg<'_>, link: &str, corner: [usize; 2]) -> Element<'a> {
    svg.element("use").set("href", link).at(corner.map(|pixels| pixels as f64))
}

fn draw_background(svg: &mut Svg<'_>, [x, y]: [usize; 2], cells: usize, colour: [u8; 3]) -> fmt::Result {
    svg.rectangle([x, y, cells * CELL, CELL].map(|pixels| pixels as f64), Hex(colour)).end()
}

fn draw_label(svg: &mut Svg<'_>, corner @ [x, y]: [usize; 2], face: Face) -> fmt::Result {
    let baseline = [x + CELL / 2, y + BASELINE].map(|pixels| pixels as f64);
    match face {
        Face::Number(0) | Face::Covered | Face::Flag => Ok(()),
        Face::Number(number) => svg.element("text").at(baseline).text(number),
        Face::IfWholeBoard { is_mine } => svg.element("text").at(baseline).text(if is_mine { "*?" } else { "ok?" }),
        Face::Risk(0.0) => icon(svg, "#safe", corner).end(),
        Face::Risk(1.0) => icon(svg, "#mine", corner).end(),
        Face::Risk(risk) => {
            let (text, ink) = (svg.element("text").at(baseline), Shade::ink_of(face));
            if ink == Shade::ink_of(Face::Covered) { text } else { text.set("fill", Hex(ink)) }
                .text(whole_percent(risk))
        }
    }
}

/// Frames a cell. A rank stands in its top right corner.
fn draw_outline(svg: &mut Svg<'_>, [x, y]: [usize; 2], outline: Outline) -> fmt::Result {
    let (class, colour, thickness) = match outline {
        Outline::Chosen | Outline::Safe => ("chosen", CHOSEN_INK, 3.0),
        Outline::Evidence => ("evidence", EVIDENCE_INK, 2.0),
        Outline::Rank(_) => ("candidate", CHOSEN_INK, 1.0),
    };
    let (left, top, side) = (x as f64 + thickness / 2.0, y as f64 + thickness / 2.0, CELL as f64 - thickness);
    let frame = svg.rectangle([left, top, side, side], "none").set("class", class);
    frame.set("stroke", colour).set("stroke-width", thickness).end()?;
    let Outline::Rank(rank) = outline else { return Ok(()) };
    svg.label([left + side - 1.0, top + RANK_FONT], "end", colour).set("font-size", RANK_FONT).text(rank)
}

fn draw_legend(svg: &mut Svg<'_>, legend: Legend, y: usize) -> fmt::Result {
    let (faces, caption): (&[Face], _) = match legend {
        Legend::None => return Ok(()),
        Legend::Risks => (&LEGEND_RISKS.map(Face::Risk), "chance of a mine, %"),
        Legend::Certainties => (&LEGEND_CERTAINTIES, "certain; with ?, only on a whole board"),
        Legend::Proof => (&LEGEND_CERTAINTIES[..2], "the proof is about the green frame, and uses the orange ones"),
    };
    for (index, &face) in faces.iter().enumerate() {
        draw_background(svg, [index * CELL, y], 1, Shade::of(face).background)?;
        draw_label(svg, [index * CELL, y], face)?;
    }
    svg.label([faces.len() * CELL + LEGEND_GAP, y + BASELINE].map(|pixels| pixels as f64), "start", "#333")
        .text(caption)
}
