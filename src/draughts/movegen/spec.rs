//! A variant compiled to shifts and masks of one width: all that the move generator reads.
//!
//! Directions come in opposite pairs, the axes: direction `2 * axis` shifts up and `2 * axis + 1` shifts down. Which
//! of them are forward depends on how the board is laid down, so that is told by masks, which are empty for a
//! direction that a piece may not take. The masks also stop shifts from wrapping round an edge, so that a layout needs
//! no ghost columns beyond those that make its shifts constant.

use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::geometry::{Grid, Layout, Square};
use crate::draughts::variant::{CaptureValues, Colour, Rules};

/// A direction's index, below 8.
pub(crate) type Direction = usize;

/// Quiet moves use the first two axes. Only Frisian captures have more.
pub(crate) const QUIET_AXES: usize = 2;
pub(crate) const MAX_AXES: usize = 4;

/// The direction along `axis`, towards lower bits if `down`.
#[inline(always)]
pub(crate) fn direction(axis: usize, down: bool) -> Direction {
    2 * axis + usize::from(down)
}

/// Where one kind of piece may go, by direction.
#[derive(Clone, Debug)]
pub(crate) struct MoveMasks<const N: usize> {
    /// The squares that a step can arrive on.
    pub steps: [Bitboard<N>; 2 * MAX_AXES],
    /// The squares that can be jumped: those with a neighbour on both sides.
    pub jumps: [Bitboard<N>; 2 * MAX_AXES],
}

/// The specification of one variant for the generator, in bitboards of `N` limbs.
#[derive(Clone, Debug)]
pub(crate) struct Spec<const N: usize> {
    pub rules: Rules,
    /// What each victim adds to the rank of a capture.
    pub values: CaptureValues,
    /// The played squares.
    pub squares: Bitboard<N>,
    /// The bits of one step along each axis, from 1 to 31.
    pub shifts: [u32; MAX_AXES],
    /// The number of axes along which pieces capture.
    pub(super) axes: usize,
    /// By colour.
    pub men: [MoveMasks<N>; 2],
    pub kings: MoveMasks<N>,
    /// By colour.
    pub crowning_rows: [Bitboard<N>; 2],
    /// The diagonal from corner to corner, if the board has exactly one.
    pub long_diagonal: Bitboard<N>,
    /// By axis: the most steps that fit on one line.
    pub longest_slides: [u32; MAX_AXES],
    /// By bit and direction: the squares from there to the edge, the square itself left out.
    pub rays: Vec<[Bitboard<N>; 2 * MAX_AXES]>,
    /// Which [constants](super::constants) may stand for this spec.
    pub most_played: Option<u8>,
}

/// For each axis: its two directions as steps in columns and rows, and its shift.
pub(super) fn axes(rules: &Rules, grid: &Grid, layout: &Layout<'_>) -> Vec<([(isize, isize); 2], u32)> {
    let axis = |&(dx, dy): &(isize, isize)| {
        let distance =
            |square| Some(layout.bit(grid.neighbour(square, (dx, dy))?) as isize - layout.bit(square) as isize);
        // A tiny board may have no such step. Its masks are then empty, and any shift will do.
        let distance = grid.squares().find_map(distance).unwrap_or(1);
        let sign = distance.signum();
        ([(dx * sign, dy * sign), (-dx * sign, -dy * sign)], distance.unsigned_abs() as u32)
    };
    rules.lines.capture_axes().iter().map(axis).collect()
}

impl<const N: usize> Spec<N> {
    pub(super) fn new(rules: Rules, grid: &Grid, layout: &Layout<'_>) -> Self {
        let bits: Vec<_> = grid.squares().map(|square| layout.bit(square) as Bit).collect();
        let bit = |square: Square| bits[square.index()];
        let set = |holds: &dyn Fn(Square) -> bool| grid.squares().filter(|square| holds(*square)).map(bit).collect();
        let axes = axes(&rules, grid, layout);
        let steps: Vec<_> = axes.iter().flat_map(|(steps, _)| *steps).collect();

        let mut kings = MoveMasks { steps: [Bitboard::EMPTY; _], jumps: [Bitboard::EMPTY; _] };
        let mut rays = vec![[Bitboard::EMPTY; _]; layout.bits()];
        let mut order: Vec<_> = grid.squares().collect();
        order.sort_by_key(|square| bit(*square));
        for (direction, &step) in steps.iter().enumerate() {
            kings.steps[direction] = set(&|square| grid.neighbour(square, steps[direction ^ 1]).is_some());
            // A ray extends that of the next square, which must be done first. Directions alternate between up and
            // down, so the order of the squares is reversed for each.
            order.reverse();
            for &square in &order {
                if let Some(next) = grid.neighbour(square, step).map(bit) {
                    rays[usize::from(bit(square))][direction] =
                        rays[usize::from(next)][direction] | Bitboard::single(next);
                }
            }
        }
        kings.jumps = std::array::from_fn(|direction| kings.steps[direction] & kings.steps[direction ^ 1]);

        let men = [-1, 1].map(|forward: isize| {
            let unless_backwards = |masks: &[Bitboard<N>; _], allowed: bool| {
                let is_backwards = |direction: usize| steps.get(direction).is_some_and(|(_, dy)| dy * forward < 0);
                std::array::from_fn(
                    |index| if allowed || !is_backwards(index) { masks[index] } else { Bitboard::EMPTY },
                )
            };
            MoveMasks {
                steps: unless_backwards(&kings.steps, false),
                jumps: unless_backwards(&kings.jumps, rules.men_capture_backwards),
            }
        });
        let longest_slides =
            std::array::from_fn(|axis| rays.iter().map(|rays| rays[2 * axis].count() as u32).max().unwrap_or(0));
        let size = grid.size();
        let on_a_diagonal = |(x, y)| x == y || x + y + 1 == size.width;
        let spec = Self {
            rules,
            values: rules.priority.values(),
            squares: set(&|_| true),
            shifts: std::array::from_fn(|axis| axes.get(axis).map_or(1, |(_, shift)| *shift)),
            axes: axes.len(),
            men,
            kings,
            crowning_rows: Colour::BOTH.map(|side| set(&|square| grid.crowns(side, square))),
            long_diagonal: set(&|square| {
                size.width == size.height && size.width.is_multiple_of(2) && on_a_diagonal(grid.coordinates(square))
            }),
            longest_slides,
            rays,
            most_played: None,
        };
        Self { most_played: spec.find_constant(), ..spec }
    }

    /// The axes along which pieces capture.
    #[inline(always)]
    pub(crate) fn capture_axes(&self) -> std::ops::Range<usize> {
        // With both bounds written as constants, the compiler unrolls the loops over this range.
        0..if self.axes == QUIET_AXES { QUIET_AXES } else { MAX_AXES }
    }
}
