//! A classic border state, and the step that adds a point to it.
//!
//! A step is a few bit operations, and a scan along the groups of the point's two earlier neighbours.

use crate::go::Point;

/// The newest point of each column, one bit for each in every mask.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    white: u32,
    /// The stones whose group has no liberty yet.
    needy: u32,
    /// The needy stones whose group goes on to the left, and all other stones.
    left: u32,
    /// The needy stones whose group goes on to the right. Groups cannot cross, so these links nest like brackets.
    right: u32,
}

/// Where the next point goes, and which of its two earlier neighbours are on the board.
#[derive(Clone, Copy)]
pub struct Site {
    pub column: usize,
    pub has_above: bool,
    pub has_before: bool,
}

impl Site {
    /// The site in `column` of a board with no point missing.
    pub fn in_rectangle(column: usize, row: usize) -> Self {
        Self { column, has_above: row > 0, has_before: column > 0 }
    }
}

/// A site as one state sees it, in masks. The point above has the bit of the site itself.
#[derive(Clone, Copy)]
struct Surroundings {
    here: u32,
    /// The earlier neighbours that are on the board.
    neighbours: u32,
    /// The needy groups of those neighbours, or 0.
    group_above: u32,
    group_before: u32,
}

impl State {
    pub const WIDEST: usize = u32::BITS as usize;

    /// Whether the position is legal if the board ends here.
    pub fn is_legal(self) -> bool {
        self.needy == 0
    }

    /// The state or its colour swap, whichever has a black first stone.
    pub fn normalised(self) -> Self {
        let stones = self.stones();
        if self.white & lowest(stones) == 0 { self } else { Self { white: self.white ^ stones, ..self } }
    }

    /// The stones outside the mask `columns` and the white ones among them, the same for a state and its colour swap.
    /// No step within `columns` changes them.
    pub fn colours_outside(self, columns: u32) -> [u32; 2] {
        let outside = Self { white: self.white & !columns, left: self.stones() & !columns, ..Self::default() };
        [outside.stones(), outside.normalised().white]
    }

    /// The state after `point` is put at `site`, or `None` if that leaves a group with no liberty for good.
    pub fn after(self, site: Site, point: Point) -> Option<Self> {
        self.with_point(self.surroundings(site), point)
    }

    /// [`after`](Self::after) for each of [`Point::COLOURS`].
    #[inline]
    pub fn successors(self, site: Site) -> [Option<Self>; 3] {
        let around = self.surroundings(site);
        [
            self.with_point(around, Point::Empty),
            self.with_point(around, Point::Black),
            self.with_point(around, Point::White),
        ]
    }

    #[inline]
    fn surroundings(self, site: Site) -> Surroundings {
        let here = 1 << site.column;
        let before = if site.has_before { here >> 1 } else { 0 };
        let neighbours = if site.has_above { before | here } else { before };
        Surroundings { here, neighbours, group_above: self.group(here), group_before: self.group(before) }
    }

    #[inline(always)]
    fn with_point(mut self, around: Surroundings, point: Point) -> Option<Self> {
        let Surroundings { here, neighbours, group_above, group_before } = around;
        let friends = neighbours & self.stones_like(point);
        let (joins_above, joins_before) = (friends & here != 0, friends & !here != 0);
        let has_liberty = (neighbours & !self.stones()) | (friends & !self.needy) != 0;
        if point == Point::Empty {
            self.set_alive(group_above | group_before);
        } else if group_above != 0 && !joins_above {
            if group_above == here {
                return None;
            }
            self.set_needy(group_above & !here);
        }
        self.clear(here);
        if point.is_stone() {
            self.white |= if point == Point::White { here } else { 0 };
            let group = here | if joins_above { group_above } else { 0 } | if joins_before { group_before } else { 0 };
            if has_liberty { self.set_alive(group) } else { self.set_needy(group) }
        }
        Some(self)
    }

    fn stones_like(self, point: Point) -> u32 {
        match point {
            Point::Black => self.stones() & !self.white,
            Point::White => self.white,
            _ => 0,
        }
    }

    fn stones(self) -> u32 {
        self.needy | self.left
    }

    /// The needy group that has a stone at `bit`, or 0.
    fn group(self, bit: u32) -> u32 {
        if self.needy & bit == 0 {
            return 0;
        }
        let (left, reversed) = (self.left & self.needy, u32::reverse_bits);
        let to_the_right = chain(bit, self.right, left);
        if left & bit == 0 {
            return to_the_right;
        }
        to_the_right | reversed(chain(reversed(bit), reversed(left), reversed(self.right)))
    }

    fn clear(&mut self, bit: u32) {
        *self = Self {
            white: self.white & !bit,
            needy: self.needy & !bit,
            left: self.left & !bit,
            right: self.right & !bit,
        };
    }

    fn set_alive(&mut self, group: u32) {
        (self.needy, self.left, self.right) = (self.needy & !group, self.left | group, self.right & !group);
    }

    fn set_needy(&mut self, group: u32) {
        self.needy |= group;
        self.left = (self.left | group) & !lowest(group);
        self.right = (self.right | group) & !(1 << group.ilog2());
    }
}

fn lowest(mask: u32) -> u32 {
    mask & mask.wrapping_neg()
}

/// `start` and the higher bits that are linked to it.
fn chain(start: u32, opening: u32, closing: u32) -> u32 {
    let (mut chain, mut depth) = (start, u32::from(opening & start != 0));
    let mut rest = (opening | closing) & !(start | (start - 1));
    while depth > 0 {
        let bit = lowest(rest);
        depth -= u32::from(closing & bit != 0);
        chain |= if depth == 0 { bit } else { 0 };
        depth += u32::from(opening & bit != 0);
        rest ^= bit;
    }
    chain
}
