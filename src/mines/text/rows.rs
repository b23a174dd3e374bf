//! Finds the header and the rows of a grid among the lines of a text, and refuses any line whose role is in doubt.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::line::{Header, Line, Lines, NAME_THE_BLANK};
use super::options::{Format, ReadOptions};
use crate::error::error;
use crate::mines::board::check_size;
use crate::{Error, Result, Size};

const SECOND_BOARD: &str = "a second board starts here: put each board in a file of its own";
const MAYBE_SECOND_BOARD: &str = "a second board may start here, after an empty line or a rule: put each board in a \
                                  file of its own, or set the option `format` to grid if all rows belong to one";

fn non_empty(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    lines.filter(|line| !line.is_empty())
}

/// The header, which only a title may come before, and the lines after it.
pub(super) fn find_header<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Result<Option<(Header<'a>, Lines<'a>)>> {
    let first = non_empty(lines.clone()).next().map_or(1, |line| line.number);
    let header = lines.find_map(|line| line.header().map(Some).or((!line.may_be_title()).then_some(None))).flatten();
    let header = match options.format {
        Some(Format::Minesweepr) => None,
        Some(Format::Mine) => {
            Some(header.ok_or_else(|| error!(Parse, ".mine text starts with a header like 9x9x10").at_line(first))?)
        }
        _ => header.filter(|&header| !is_a_row(header, lines.clone(), options)),
    };
    Ok(header.map(|header| (header, lines)))
}

/// Whether what looks like a header is a row with `x` for its covered cells, like `1x2x1`.
fn is_a_row(header: Header, after: Lines, options: &ReadOptions) -> bool {
    let (own_width, mut rows) = (header.line.characters().count(), non_empty(after));
    if rows.clone().next().is_some_and(|row| row.characters().count() != own_width) {
        return false;
    }
    let fits_the_rows = header.size == Size::new(own_width, rows.clone().count());
    let rows_have_x = rows.any(|row| row.text.contains(['x', 'X']) && row.width_as_row().is_some());
    let total_is_given = options.mines.is_some() || options.mines_left.is_some();
    if fits_the_rows { header.mines.is_none() && rows_have_x } else { total_is_given || rows_have_x }
}

/// The rows that `header` announces, and the lines after them. Remarks may stand before and after the rows, as Hill's
/// Java solver writes some.
pub(super) fn after_header<'a>(
    header: Header<'a>,
    after: Lines<'a>,
) -> Result<(impl Iterator<Item = Line<'a>> + Clone, impl Iterator<Item = Line<'a>>)> {
    let Header { line, size, .. } = header;
    check_size(size).map_err(|error| error.with_line(line.number))?;
    let rows = non_empty(after.clone()).skip_while(move |line| line.is_prose(size.width));
    let is_turned = |row: &Line| row.width_as_row() == Some(size.height);
    if size.width != size.height && rows.clone().take_while(is_turned).nth(size.width - 1).is_some() {
        let cause =
            format_args!("the header says {size}, but the rows are {} wide: the width comes first", size.height);
        return Err(line.error(cause));
    }
    let mut rest = rows.clone();
    let height = rest.by_ref().take(size.height).count();
    if height < size.height {
        let cause = format!("the header says {size}, but {height} rows follow");
        return Err(match after.clone().find(|line| line.is_empty() && line.has_delimiter()) {
            Some(empty) => line.error(format_args!("{cause}, and line {} is empty: {NAME_THE_BLANK}", empty.number)),
            None => line.error(cause),
        });
    }
    Ok((rows.take(size.height), rest))
}

/// Refuses the lines after the last row of a board of `size`, if they hold one more row or another board.
pub(super) fn check_remarks<'a>(remarks: impl Iterator<Item = Line<'a>>, size: Size) -> Result<()> {
    let mut previous: Option<(Line, usize)> = None;
    for line in remarks {
        let width = line.width_as_row();
        if line.header().is_some() {
            return Err(line.error(SECOND_BOARD));
        }
        if width == Some(size.width) {
            return Err(line.error(format_args!("one row too many, as the header says {size}: is it a second board?")));
        }
        if let Some((first, _)) = previous.filter(|&(_, previous_width)| Some(previous_width) == width) {
            return Err(first.error(SECOND_BOARD));
        }
        previous = width.map(|width| (line, width));
    }
    Ok(())
}

/// The size and the rows of a text without a header: all lines from the first to the last that is not prose.
pub(super) fn without_header<'a>(
    mut lines: Lines<'a>,
    options: &ReadOptions,
) -> Result<(Size, impl Iterator<Item = Line<'a>> + Clone + use<'a>)> {
    let (mut width, mut first, mut last) = find_grid(lines.clone())?;
    // minesweepr ends a row at any white space, so a whole board may stand on one line.
    let has_long_words = first.has_separators() && first.words().all(|word| word.len() > 1 && word.is_ascii());
    if first.number == last.number && first.text.contains('x') && has_long_words && first.width_as_row().is_none() {
        lines = Lines::words_of(first);
        (width, first, last) = find_grid(lines.clone())?;
    } else if options.format.is_none() {
        check_gaps(lines.clone(), first, last, width)?;
    }
    let span = first.number..=last.number;
    let rows = non_empty(lines.clone()).filter(move |line| span.contains(&line.number));
    let size = Size::new(width, rows.clone().count());

    if let Some(labels) =
        non_empty(lines).take_while(|line| line.number <= first.number).find(|line| line.labels_columns(width))
    {
        return Err(labels.error("row numbers would pass for cells: leave out the labels of columns and rows"));
    }
    let below = Size::new(width, size.height - 1);
    if first.characters().count() != width && first.mentions(below) {
        return Err(first.error(format_args!("write a header as width, height and mines, like {below}x10")));
    }
    if first.named.has_blank() {
        check_spaces_are_cells(rows.clone(), size)?;
    }
    for row in rows.clone().filter(|row| !row.is_plain()) {
        check_row(row, width)?;
    }
    check_size(size).map_err(|error| error.with_line(first.number))?;
    Ok((size, rows))
}

/// The usual width of the rows, and the first and the last line that is not prose.
fn find_grid(lines: Lines<'_>) -> Result<(usize, Line<'_>, Line<'_>)> {
    // The commonest width among the lines of known symbols is the board's, so that an odd row gets the blame.
    let mut widths = FxHashMap::default();
    for line in non_empty(lines.clone()) {
        let shape = line.width_as_row().map_or_else(|| (false, line.characters().count()), |width| (true, width));
        *widths.entry(shape).or_insert(0usize) += 1;
    }
    let commonest = widths.into_iter().max_by_key(|&((is_row, width), count)| (is_row, count, width));
    let width = commonest.map_or(0, |((_, width), _)| width);
    let mut rows = non_empty(lines).filter(|line| !line.is_prose(width));
    let no_grid = || {
        let remedy = "write a line like 9x9x10, then rows of 0 to 8, H (covered) and F (flag)";
        error!(Parse, "the text holds no grid: {remedy}, or name other symbols with the option `symbols`").with_line(1)
    };
    let first = rows.next().ok_or_else(no_grid)?;
    Ok((width, first, rows.last().unwrap_or(first)))
}

/// Refuses an empty row of a spreadsheet, a second frame, and an empty line or a frame's rule between rows unless
/// all of them are equally far apart.
fn check_gaps(lines: Lines, first: Line, last: Line, width: usize) -> Result<()> {
    let (mut first_gap, mut has_adjacent_rows, mut previous) = (None, false, first);
    // A gap is the number of empty lines above a row.
    let (mut gap, mut usual_gap) = (0, None);
    for line in lines.filter(|line| !line.is_table_rule()) {
        let is_rule = line.is_frame_rule();
        if line.is_empty()
            && !is_rule
            && line.has_delimiter()
            && (first.has_delimiter() || !line.text.trim().is_empty())
        {
            let remedy = "or pass over it with a header like 9x9x10 or the option `format` set to grid";
            return Err(line.error(format_args!("all cells of this row are empty: {NAME_THE_BLANK}, {remedy}")));
        }
        if (first.number + 1..=last.number).contains(&line.number) {
            if is_rule && previous.is_empty() {
                return Err(line.error(MAYBE_SECOND_BOARD));
            }
            if !line.is_empty() && previous.is_empty() {
                first_gap = first_gap.or(Some(line));
                if *usual_gap.get_or_insert(gap) != gap {
                    return Err(line.error(MAYBE_SECOND_BOARD));
                }
            }
            gap = if line.is_empty() { gap + 1 } else { 0 };
            has_adjacent_rows |= !line.is_empty() && !previous.is_empty();
            previous = line;
        }
    }
    match first_gap.filter(|_| has_adjacent_rows) {
        Some(line) if line.number == last.number && line.symbols().count() != width => Err(line.error(
            "this may be a remark or a damaged row: remove it, or start with a header like 9x9x10 if it is a remark",
        )),
        Some(line) => Err(line.error(MAYBE_SECOND_BOARD)),
        None => Ok(()),
    }
}

/// Refuses to take spaces for empty cells in a grid in which they may just separate the cells.
fn check_spaces_are_cells<'a>(mut rows: impl Iterator<Item = Line<'a>> + Clone, size: Size) -> Result<()> {
    let is_spaced =
        |row: Line| !row.has_delimiter() && row.symbols().tuple_windows().all(|(a, b)| a.is_empty() || b.is_empty());
    match rows.clone().next().filter(|_| size.width > 2 && rows.all(is_spaced)) {
        Some(row) => Err(row.error("a space may be an empty cell or a separator: separate the cells with commas")),
        None => Ok(()),
    }
}

/// Refuses a line within a grid that has no header, if it is no row or may have lost a cell at either end.
fn check_row(row: Line, width: usize) -> Result<(), Error> {
    if row.is_prose(width) {
        return Err(
            row.error("this text stands between rows: put each board in a file of its own, with remarks below it")
        );
    }
    if row.header().is_some() && row.width_as_row() != Some(width) {
        return Err(row.error(SECOND_BOARD));
    }
    if !row.named.has_blank() && row.has_empty_outer_cell() {
        let remedy = "or start with a header like 9x9x10 if the cell is off the board";
        let line = row.number;
        return Err(
            error!(Parse, "line {line} begins or ends with an empty cell: {NAME_THE_BLANK}, {remedy}").with_line(line)
        );
    }
    Ok(())
}
