//! Where the rectangles of the patterns lie, and which table of weights each one reads.
//!
//! They overlap and cover the far half of the board as one side sees it. The other side's cover the rest.

use super::weights::Patterns;
use crate::draughts::{Lines, Variant};
use crate::{Coordinates, Size};

const WIDTH: usize = 4;

/// Each of the first rectangles has a table of its own. The two in the middle of 12x12 come after them, and read these.
pub(super) const MIDDLE_TABLES: [usize; 2] = [1, 5];

/// The top left corner of each rectangle on a square board of `width`. There are none where they do not fit.
pub(super) fn corners(width: usize) -> &'static [Coordinates] {
    match width {
        8 => &[(0, 0), (2, 0), (4, 0), (0, 1), (2, 1), (4, 1), (0, 2), (2, 2)],
        10 => &[(0, 0), (2, 0), (4, 0), (6, 0), (0, 2), (2, 2), (4, 2), (6, 2)],
        // They keep their distances from the edges of 10x10, so that its weights are a good start for training.
        12 => &[(0, 0), (2, 0), (6, 0), (8, 0), (0, 2), (2, 2), (6, 2), (8, 2), (4, 0), (4, 2)],
        _ => &[],
    }
}

/// The number of rectangles that each side sees in `variant`.
pub(super) fn count(variant: &Variant) -> usize {
    let Size { width, height } = variant.size;
    if variant.rules.lines != Lines::Orthogonal && width == height { corners(width).len() } else { 0 }
}

/// The power of three that a square has in the index of a rectangle, or 0 if it lies outside.
pub(super) fn digit_weight(patterns: Patterns, (left, top): Coordinates, (x, y): Coordinates) -> u16 {
    let rows = if patterns == Patterns::TallRectangles { 5 } else { 4 };
    let is_inside = (left..left + WIDTH).contains(&x) && (top..top + rows).contains(&y);
    if is_inside { 3u16.pow((((y - top) * WIDTH + x - left) / 2) as u32) } else { 0 }
}
