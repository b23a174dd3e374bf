//! The border states of Tromp and Farnebäck, which record which stones still need a liberty.
//!
//! The exact counter has no use for them. They are what `--border-states` counts, and since every legal position has
//! one path through them, with no signs, they can also guide a random draw.

use super::Point;

/// The newest point of each column, one bit for each in every mask.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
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
pub(super) struct Site {
    pub column: usize,
    pub has_above: bool,
    pub has_before: bool,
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

    /// The state after `point` is put at `site`, or `None` if that leaves a group with no liberty for good.
    pub fn after(mut self, site: Site, point: Point) -> Option<Self> {
        let here = 1 << site.column;
        let before = if site.has_before { here >> 1 } else { 0 };
        let neighbours = before | if site.has_above { here } else { 0 };
        let friends = neighbours
            & match point {
                Point::Black => self.stones() & !self.white,
                Point::White => self.white,
                _ => 0,
            };
        let has_liberty = (neighbours & !self.stones()) | (friends & !self.needy) != 0;
        let (above, beside) = (self.group(here), self.group(before));
        if point == Point::Empty {
            self.set_free(above | beside);
        } else if above != 0 && friends & here == 0 {
            if above == here {
                return None;
            }
            self.set_needy(above & !here);
        }
        let [white, needy, left, right] = [self.white, self.needy, self.left, self.right].map(|mask| mask & !here);
        self = Self { white: white | if point == Point::White { here } else { 0 }, needy, left, right };
        if point.is_stone() {
            let group =
                here | if friends & here != 0 { above } else { 0 } | if friends & before != 0 { beside } else { 0 };
            if has_liberty { self.set_free(group) } else { self.set_needy(group) }
        }
        Some(self)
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
        chain(bit, self.right, left) | reversed(chain(reversed(bit), reversed(left), reversed(self.right)))
    }

    fn set_free(&mut self, group: u32) {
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
