//! Our own diagrams: a line for each row and a character for each point, typed or saved from a spreadsheet.
//!
//! Frames, coordinates, blank lines and captions above or below the board are passed over.

mod line;

pub(super) use line::{Commas, is_only_points};

use std::fmt::{self, Display, Write};

use itertools::Itertools;

use super::lines::{Line, Rows, lines, no_such_game};
use crate::error::{error, quoted};
use crate::go::{Board, Point};
use crate::{Error, Result};
use line::{PlainLine, point_of};

const LEGEND: &str = "write ? for free, . for empty, X for black, O for white and # for off the board";
const COMMA_OPTIONS: &str =
    "set the option `format` to plain if commas are star points, or to csv if they separate the points";

impl Point {
    /// The point's character in a diagram.
    pub fn symbol(self) -> char {
        match self {
            Self::Free => '?',
            Self::Empty => '.',
            Self::Black => 'X',
            Self::White => 'O',
            Self::Off => '#',
        }
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, point) in self.points().iter().enumerate() {
            if index > 0 {
                f.write_char(if index % self.size().width == 0 { '\n' } else { ' ' })?;
            }
            f.write_char(point.symbol())?;
        }
        Ok(())
    }
}

/// Reads the only diagram of `text`, or that with the number `game`.
/// If the caller has named the format, that tells what `commas` mean, and settles every other doubt too.
pub(super) fn read(text: &str, commas: Option<Commas>, game: Option<usize>) -> Result<Board> {
    let Some(game) = game else { return read_lines(lines(text), commas) };
    let [first, last] = find_paragraph(lines(text), game)?;
    read_lines(lines(text).skip(first - 1).take(last + 1 - first), commas)
}

/// The numbers of the first and the last line of the paragraph that holds diagram `game`. Blank lines end a paragraph.
fn find_paragraph<'a>(lines: impl Iterator<Item = Line<'a>>, game: usize) -> Result<[usize; 2]> {
    let mut found = 0;
    for (_, mut paragraph) in &lines.chunk_by(|line| line.text.trim().is_empty()) {
        let first = paragraph.next().expect("a chunk has a line");
        let is_row = |line| PlainLine::new(line, Commas::Separate).is_row();
        let (last, has_row) =
            paragraph.fold((first, is_row(first)), |(_, has_row), line| (line, has_row || is_row(line)));
        found += usize::from(has_row);
        if found == game {
            return Ok([first.number, last.number]);
        }
    }
    Err(no_such_game(found, "diagram"))
}

fn read_lines<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, named: Option<Commas>) -> Result<Board> {
    let commas = named.map_or_else(|| meaning_of_commas(lines.clone()), Ok)?;
    let lines = lines.map(move |line| PlainLine::new(line, commas));
    let mut rows = lines.clone().filter(|line| line.is_row());
    let Some(first) = rows.next() else { return Err(no_rows(lines)) };
    let last = rows.last().unwrap_or(first);
    if let Some((line, word)) = [first, last].iter().find_map(|row| Some((row.line, row.word_of_stones()?))) {
        return Err(
            line.refusal(format!("{} could be a caption or a row: leave it out, or write X and O", quoted(word)))
        );
    }

    let mut reader = RowReader::new(first, named.is_some());
    for line in lines {
        if (first.line.number..=last.line.number).contains(&line.line.number) {
            reader.read_inner_line(line)?;
        } else {
            reader.read_outer_line(line)?;
        }
    }
    reader.finish()
}

/// Commas are star points if each stands alone between spaces, unless they could as well separate all points.
fn meaning_of_commas<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Commas> {
    let as_cells = |line| PlainLine::new(line, Commas::Separate);
    let mut rows_with_commas =
        lines.clone().filter(|line| line.text.contains(',')).map(as_cells).filter(|line| line.is_row());
    let Some(first) = rows_with_commas.clone().next() else { return Ok(Commas::Separate) };
    if !rows_with_commas.all(PlainLine::has_only_lone_commas) {
        return Ok(Commas::Separate);
    }
    if lines.map(as_cells).filter(|line| line.is_row()).all(PlainLine::has_comma_between_all_points) {
        return Err(first.line.refusal(format!("the commas could be points or separators: {COMMA_OPTIONS}")));
    }
    Ok(Commas::AreStarPoints)
}

fn no_rows<'a>(mut lines: impl Iterator<Item = PlainLine<'a>>) -> Error {
    match lines.find(|line| !line.is_blank() && !line.is_frame_line()) {
        Some(PlainLine { line: Line { number, text }, .. }) => {
            error!(Parse, "no row of points found, as line {number} is {}: {LEGEND}", quoted(text)).with_line(number)
        }
        None => error!(Parse, "no row of points found: {LEGEND}").with_line(1),
    }
}

/// Reads the lines of a diagram, whose rows must all be like the first.
struct RowReader<'a> {
    first: PlainLine<'a>,
    width: usize,
    leading_blank_cells: usize,
    is_format_named: bool,
    rows: Rows,
    /// The labels of the latest row.
    labels: Option<[Option<usize>; 2]>,
    has_coordinates: bool,
    first_line_with_hash_sign: Option<Line<'a>>,
    /// Blank cells around the points are a spreadsheet's margin, unless they may be how it writes empty points.
    first_line_with_blank_margin: Option<Line<'a>>,
    blocks: Blocks<'a>,
}

impl<'a> RowReader<'a> {
    fn new(first: PlainLine<'a>, is_format_named: bool) -> Self {
        Self {
            first,
            width: first.symbols().count(),
            leading_blank_cells: first.leading_blank_cells(),
            is_format_named,
            rows: Rows::default(),
            labels: None,
            has_coordinates: first.labels != [None, None],
            first_line_with_hash_sign: None,
            first_line_with_blank_margin: None,
            blocks: Blocks::default(),
        }
    }

    /// Reads a line above the first row or below the last.
    fn read_outer_line(&mut self, line: PlainLine<'a>) -> Result<()> {
        if line.is_blank_row_like(self.first) {
            self.first_line_with_blank_margin.get_or_insert(line.line);
        }
        if line.is_blank() || line.is_frame_line() {
            return Ok(());
        }
        if line.is_coordinates(self.width) {
            self.has_coordinates = true;
            return Ok(());
        }
        self.refuse_remark(line)?;
        // Reading it as a row fails with a message that names its first fault.
        if line.could_be_row(self.width) { self.read_row(line) } else { Ok(()) }
    }

    /// Reads a line from the first row to the last.
    fn read_inner_line(&mut self, line: PlainLine<'a>) -> Result<()> {
        if line.is_blank() && line.is_blank_row_like(self.first) {
            return Err(line.line.refusal(format!("this row has only blank cells: delete it, or {LEGEND}")));
        }
        // A rule of as many dashes as a row has points could be a row of empty ones.
        if line.is_blank() || line.is_frame_line() && line.symbols().count() != self.width {
            self.blocks.end();
            return Ok(());
        }
        self.blocks.add_row(line.line);
        self.refuse_remark(line)?;
        self.read_row(line)
    }

    fn refuse_remark(&self, line: PlainLine) -> Result<()> {
        if line.has_remark_beside_row(self.width) {
            return Err(line.line.refusal("a remark stands beside the points: give it a line of its own"));
        }
        Ok(())
    }

    fn read_row(&mut self, row: PlainLine<'a>) -> Result<()> {
        let line @ Line { number, text } = row.line;
        if row.has_blank_cell(self.leading_blank_cells) {
            return Err(error!(Parse, "line {number} has a blank cell: {LEGEND}").with_line(number));
        }
        if row.has_any_blank_cell() {
            self.first_line_with_blank_margin.get_or_insert(line);
        }
        if !self.is_format_named && row.is_row() && row.has_comma_within_points() {
            return Err(line.refusal(format!("a comma stands within the points: {COMMA_OPTIONS}")));
        }
        let is_consecutive = |pair| match pair {
            (Some(before), Some(label)) => usize::abs_diff(before, label) == 1,
            (before, label) => before == label,
        };
        if self.labels.replace(row.labels).is_some_and(|before| !before.into_iter().zip(row.labels).all(is_consecutive))
        {
            let remedy =
                "choose one of several boards with the option `game`, or set `format` to sensei for numbered moves";
            return Err(line.refusal(format!("the numbers at the ends of the rows do not count them: {remedy}")));
        }
        self.first_line_with_hash_sign = self.first_line_with_hash_sign.or(text.contains('#').then_some(line));
        let points = (1..).zip(row.symbols()).map(|(index, symbol)| {
            let hint = if symbol.is_ascii_alphanumeric() {
                ", or set the option `format` to sensei for moves and marks"
            } else {
                ""
            };
            let refusal = || error!(Parse, "line {number}, point {index}: {symbol:?} is not a point: {LEGEND}{hint}");
            point_of(symbol).ok_or_else(|| refusal().with_line(number))
        });
        self.rows.push(line, points).map_err(|error| {
            let would_fit = row.symbols().count() + text.matches(',').count() == self.width;
            if would_fit && text.contains(',') {
                line.refusal(format!("a point is missing: {COMMA_OPTIONS}"))
            } else {
                error
            }
        })
    }

    fn finish(mut self) -> Result<Board> {
        self.blocks.end();
        if self.is_format_named {
            return self.rows.into_board();
        }
        if let Some(line) = self.first_line_with_hash_sign.filter(|_| self.has_coordinates) {
            let remedy =
                "set the option `format` to sgfmill for a black stone, or to plain or csv for a point off the board";
            return Err(line.refusal(format!("beside coordinates, # can mean two things: {remedy}")));
        }
        if let Some(line) = self.blocks.second_board(self.width) {
            let remedy =
                "choose one with the option `game`, or set `format` to plain or csv to read all rows as one board";
            return Err(line.refusal(format!("a second board seems to start here: {remedy}")));
        }
        let board = self.rows.into_board()?;
        let is_margin = self.has_coordinates || board.points().contains(&Point::Empty);
        if let Some(line) = self.first_line_with_blank_margin.filter(|_| !is_margin) {
            let remedy = "write . in them if so, or set the option `format` to csv to leave them out";
            return Err(line.refusal(format!("the blank cells at the edge could be empty points: {remedy}")));
        }
        Ok(board)
    }
}

/// The runs of rows between blank lines and lines of a frame.
#[derive(Default)]
struct Blocks<'a> {
    /// The number of rows of the first block, once it has ended.
    first_height: Option<usize>,
    /// The number of rows of the current block.
    height: usize,
    /// The number of rows of all blocks.
    rows: usize,
    /// The number of ended blocks that have more than one row.
    tall_blocks: usize,
    have_different_heights: bool,
    start_of_second: Option<Line<'a>>,
}

impl<'a> Blocks<'a> {
    fn add_row(&mut self, line: Line<'a>) {
        (self.height, self.rows) = (self.height + 1, self.rows + 1);
        self.start_of_second = self.start_of_second.or(self.first_height.map(|_| line));
    }

    fn end(&mut self) {
        let height = std::mem::take(&mut self.height);
        self.tall_blocks += usize::from(height > 1);
        self.have_different_heights |= height > 0 && *self.first_height.get_or_insert(height) != height;
    }

    /// Two blocks of several rows each look like two boards, unless unequal ones make a square of `width`.
    fn second_board(&self, width: usize) -> Option<Line<'a>> {
        let is_one_board = self.tall_blocks < 2 || self.have_different_heights && self.rows == width;
        self.start_of_second.filter(|_| !is_one_board)
    }
}
