//! The game IDs of Mines in Simon Tatham's Portable Puzzle Collection, like `9x9:4,4,m0f3...`.
//!
//! After the size come the first click and the layout in hexadecimal, a bit for each cell. With `m` before it, the
//! layout is *masked*: each half of its bytes is XORed with a SHA-1 key stream of the other half.

use itertools::Itertools;
use sha1::{Digest, Sha1};

use super::Replay;
use crate::error::{bail, error, quoted};
use crate::mines::board::{Board, Cell, check_size};
use crate::mines::game::layout;
use crate::{Coordinates, Result, Size};

/// A text with more other lines, such as a title and a remark, is a position that only mentions an ID.
const MOST_OTHER_LINES: usize = 2;

/// The size and the description of a word that starts like an ID or a random seed. It may be the end of a link.
fn split_id(word: &str) -> Option<(Size, String)> {
    let word = word.trim_matches(['\u{feff}', '"', '\'', '`']);
    let word = word.split_once(".html#").map_or(word, |(_, id)| id);
    let (parameters, description) = word.split_at(word.find([':', '#', '%'])?);
    let size = parameters.split(['n', 'a']).next().filter(|size| size.contains(['x', 'X']))?.parse().ok()?;
    let description = description.to_ascii_lowercase().replace("%3a", ":").replace("%2c", ",").replace("%23", "#");
    // A row of a grid may have an x and a # too, but a seed comes after the number of mines.
    (description.starts_with(':') || description.starts_with('#') && parameters.contains('n'))
        .then_some((size, description))
}

fn ids(text: &str) -> impl Iterator<Item = (Size, String)> {
    text.split_whitespace().filter_map(split_id)
}

pub(super) fn is_game_id(text: &str) -> bool {
    let mut other_lines = text.lines().filter(|line| !line.trim().is_empty() && ids(line).next().is_none());
    other_lines.nth(MOST_OTHER_LINES).is_none() && ids(text).next().is_some()
}

pub(super) fn read(text: &str) -> Result<Replay> {
    let several = |_| error!(Parse, "the text holds several game IDs: put each in a file of its own");
    let (size, description) = ids(text).exactly_one().map_err(several)?;
    check_size(size)?;
    let Some(description) = description.strip_prefix(':').filter(|description| !description.starts_with('r')) else {
        bail!(Parse, "this is a random seed, which holds no mines: make the first click, then copy the game ID");
    };
    let (click, digits) =
        description.rsplit_once(',').map_or((None, description), |(click, digits)| (Some(click), digits));
    let read_click = |click: &str| {
        let place = click.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
        place.ok_or_else(|| error!(Parse, "the game ID has {} where its first click, X,Y, should be", quoted(click)))
    };
    let first_click = click.map(read_click).transpose()?;
    let mut bitmap = read_hexadecimal(digits.strip_prefix(['m', 'u']).unwrap_or(digits), size)?;
    if digits.starts_with('m') {
        unmask(&mut bitmap, size.area());
    }
    let layout = layout::from_bitmap(size, &bitmap)?;
    if let Some(place @ (x, y)) = first_click
        && layout.cells()[layout.index(place)?] == Cell::Mine
    {
        bail!(Parse, "the game ID is damaged: its first click, ({x},{y}), is on a mine");
    }
    Ok(Replay::of_layout(layout, first_click))
}

fn read_hexadecimal(digits: &str, size: Size) -> Result<Vec<u8>> {
    let value =
        |digit: char| digit.to_digit(16).ok_or_else(|| error!(Parse, "the game ID has {digit:?} in its layout"));
    let values: Vec<u32> = digits.chars().map(value).try_collect()?;
    if values.len() != size.area().div_ceil(4) {
        bail!(Parse, "the game ID has {} digits of layout, but {size} needs {}", values.len(), size.area().div_ceil(4));
    }
    Ok(values.chunks(2).map(|pair| (pair[0] << 4 | pair.get(1).unwrap_or(&0)) as u8).collect())
}

fn unmask(bitmap: &mut [u8], bits: usize) {
    let (first, second) = bitmap.split_at_mut(bitmap.len() / 2);
    apply_key_stream(second, first);
    // The padding is zero whenever a half serves as a key.
    if let Some(last) = second.last_mut() {
        *last &= u8::MAX << (bits.next_multiple_of(8) - bits);
    }
    apply_key_stream(first, second);
}

fn apply_key_stream(target: &mut [u8], key: &[u8]) {
    let keyed = Sha1::new_with_prefix(key);
    let stream = (0u32..).flat_map(|block| keyed.clone().chain_update(block.to_string()).finalize());
    target.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
}

/// The ID of `layout`, which is not masked.
pub(super) fn write(layout: &Board, (x, y): Coordinates) -> String {
    let digit = |cells: &[Cell]| {
        cells.iter().zip([8, 4, 2, 1]).map(|(&cell, bit)| bit * u8::from(cell == Cell::Mine)).sum::<u8>()
    };
    let digits = layout.cells().chunks(4).map(digit).format("");
    // The game takes its counter of mines from the parameters.
    format!("{}n{}:{x},{y},u{digits:x}\n", layout.size(), layout::mines(layout).count())
}
