//! The network: a small neural network that corrects the linear evaluation on the board that it was trained for.
//!
//! It is efficiently updatable (Nasu, "NNUE", 2018). Each side *views* the board from its own end, and has a *sum* for
//! each hidden unit: a bias, and a weight for each piece on its square. The sums are clipped to the range from 0 to 1
//! and squared. Output weights then combine the mover's view and the opponent's. Those weights, and the factor on the
//! linear score, depend on the *bucket*, which is a range of numbers of pieces.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd};

use super::accumulator::as_each_side_sees;
use super::piece_sets::PieceSets;
use crate::Size;
use crate::draughts::movegen::{BitPosition, CompiledVariant};
use crate::draughts::{Colour, Grid, Square};
use crate::runtime::dispatch_wide;

/// The hidden units that are worked on together, which fill half of AVX2's registers.
pub(super) const GROUP_UNITS: usize = 128;
pub(super) const MOST_GROUPS: usize = 4;
/// The played squares of 12x12.
pub(super) const MOST_SQUARES: usize = 72;
/// A piece is the viewer's man, the other side's man, the viewer's king or the other side's king.
pub(super) const KINDS: usize = 4;
pub(super) const BUCKETS: usize = 8;
/// The sum that stands for 1.
pub(super) const FULL_SUM: i16 = 255;
/// The greatest output weight. Its product with a clipped sum fits 16 bits.
pub(super) const MOST_OUTPUT_WEIGHT: i16 = 127;
/// The factor that leaves the linear score as it is.
pub(super) const UNIT_FACTOR: i16 = 1024;
/// The bits after the point in [`Bucket::output_scale`].
pub(super) const OUTPUT_SCALE_BITS: u32 = 28;

/// One number for each hidden unit of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Group(pub [i16; GROUP_UNITS]);

/// The board that a network is for, and its own size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Dimensions {
    pub width: i16,
    pub height: i16,
    pub squares: i16,
    /// The pieces at the start of a game.
    pub pieces: i16,
    pub groups: i16,
}

impl Dimensions {
    pub(super) fn are_valid(self) -> bool {
        (1..=MOST_SQUARES as i16).contains(&self.squares)
            && (1..=MOST_GROUPS as i16).contains(&self.groups)
            && self.pieces > 0
            && (self.width | self.height) % 2 == 0
    }

    /// The rows of hidden weights: one for each kind of piece on each square, and last the biases.
    pub(super) fn rows(self) -> usize {
        KINDS * self.squares as usize + 1
    }

    /// The row for a piece on the square that the viewer numbers `square`.
    #[inline(always)]
    pub(super) fn row(self, square: usize, is_others: bool, is_king: bool) -> usize {
        (usize::from(is_others) + 2 * usize::from(is_king)) * self.squares as usize + square
    }

    #[inline(always)]
    pub(super) fn bucket(self, pieces: u32) -> usize {
        ((pieces.saturating_sub(1) * BUCKETS as u32 / self.pieces as u32) as usize).min(BUCKETS - 1)
    }

    /// Whether `grid` has these squares, in either colouring.
    pub(super) fn fit(self, grid: &Grid) -> bool {
        grid.size() == Size::new(self.width as usize, self.height as usize)
            && grid.squares().len() == self.squares as usize
    }

    /// The number of `square` from 0, as White and as Black view it.
    pub(super) fn views(self, grid: &Grid, square: Square) -> [usize; 2] {
        let cells_of_a_square = grid.size().area() / self.squares as usize;
        as_each_side_sees(grid, square).map(|(x, y)| (y * self.width as usize + x) / cells_of_a_square)
    }
}

/// The numbers of one bucket, besides its output weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Bucket {
    pub linear_factor: i16,
    pub bias: i16,
    /// The score that one unit of the output's sum is worth.
    pub output_scale: i16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Network {
    pub dimensions: Dimensions,
    /// By row, and then by group.
    pub hidden: Vec<Group>,
    /// By bucket, then for the mover's view and the opponent's, and then by group.
    pub output: Vec<Group>,
    pub buckets: [Bucket; BUCKETS],
}

/// A piece that has come or gone.
#[derive(Clone, Copy, Default)]
struct Change {
    /// Where its row starts, for White's view and for Black's.
    rows: [u16; 2],
    /// 1 if it has come, and -1 if it has gone.
    sign: i16,
}

/// The sums of the position that one thread evaluated last.
pub(super) struct HiddenSums<const N: usize> {
    level: Level,
    pieces: PieceSets<N>,
    /// By the colour that views, and then by group.
    sums: [[Group; MOST_GROUPS]; 2],
    changes: [Change; 2 * MOST_SQUARES + 1],
}

/// For each bit of a layout, and then for each kind of piece as White views it: the rows of a [`Change`].
pub(super) type InputRows = Vec<[[u16; 2]; KINDS]>;

impl Network {
    pub(super) fn zeroed(dimensions: Dimensions) -> Self {
        let groups = |rows| vec![Group::zeroed(); rows * dimensions.groups as usize];
        Self { dimensions, hidden: groups(dimensions.rows()), output: groups(2 * BUCKETS), buckets: Zeroable::zeroed() }
    }

    pub(super) fn input_rows(&self, compiled: &CompiledVariant) -> InputRows {
        let (dimensions, mut all) = (self.dimensions, vec![[[0; 2]; KINDS]; compiled.bit_count()]);
        for square in compiled.grid.squares() {
            let views = dimensions.views(&compiled.grid, square);
            let start = |kind: usize, viewer: usize| {
                dimensions.row(views[viewer], kind % 2 != viewer, kind >= 2) as u16 * dimensions.groups as u16
            };
            all[usize::from(compiled.bit(square))] = std::array::from_fn(|kind| [start(kind, 0), start(kind, 1)]);
        }
        all
    }

    /// The score of `position`, which has so many `pieces` and the score `linear`, all for the side to move.
    #[inline(always)]
    pub(super) fn score<const N: usize>(
        &self,
        (rows, last): (&InputRows, &mut HiddenSums<N>),
        position: &BitPosition<N>,
        pieces: u32,
        linear: i32,
    ) -> i32 {
        let now = PieceSets::of(position);
        let (before, mut count) = (std::mem::replace(&mut last.pieces, now), 0);
        for bit in now.changed_squares(&before).bits() {
            for (PieceSets { white, black, kings }, sign) in [(&before, -1), (&now, 1)] {
                let kind = usize::from(black.has(bit)) + 2 * usize::from(kings.has(bit));
                // The change of an empty square is overwritten, which spares a branch.
                last.changes[count] = Change { rows: rows[usize::from(bit)][kind], sign };
                count += usize::from((*white | *black).has(bit));
            }
        }
        let bucket = self.dimensions.bucket(pieces);
        let output = self.output(last.level, (&mut last.sums, &last.changes[..count]), position.mover, bucket);
        let Bucket { linear_factor, bias, output_scale } = self.buckets[bucket];
        linear * i32::from(linear_factor) / i32::from(UNIT_FACTOR)
            + i32::from(bias)
            + ((output * i64::from(output_scale)) >> OUTPUT_SCALE_BITS) as i32
    }

    /// Applies `changes` to `sums`, and returns the output's sum.
    fn output(
        &self,
        level: Level,
        (sums, changes): (&mut [[Group; MOST_GROUPS]; 2], &[Change]),
        mover: Colour,
        bucket: usize,
    ) -> i64 {
        let groups = self.dimensions.groups as usize;
        dispatch_wide!(level, simd => simd.vectorize(#[inline(always)] || {
            let mut total = 0;
            for (viewer, sums) in sums.iter_mut().enumerate() {
                let weights = &self.output[(2 * bucket + (viewer ^ mover as usize)) * groups..][..groups];
                for (group, (sums, weights)) in sums.iter_mut().zip(weights).enumerate() {
                    let mut updated = sums.0;
                    for change in changes {
                        let row = &self.hidden[usize::from(change.rows[viewer]) + group].0;
                        for unit in 0..GROUP_UNITS {
                            updated[unit] = updated[unit].wrapping_add(row[unit].wrapping_mul(change.sign));
                        }
                    }
                    sums.0 = updated;
                    total += i64::from(weighted_squares(sums, weights));
                }
            }
            total
        }))
    }
}

#[inline(always)]
fn weighted_squares(sums: &Group, weights: &Group) -> i32 {
    let mut total = 0i32;
    for (sum, weight) in sums.0.iter().zip(&weights.0) {
        let clipped = (*sum).clamp(0, FULL_SUM);
        total = total.wrapping_add(i32::from(clipped.wrapping_mul(*weight)) * i32::from(clipped));
    }
    total
}

impl<const N: usize> HiddenSums<N> {
    /// The sums of the empty board.
    pub(super) fn new(network: Option<&Network>, level: Level) -> Self {
        let mut sums = [Group::zeroed(); MOST_GROUPS];
        if let Some(Network { hidden, dimensions, .. }) = network {
            let biases = &hidden[hidden.len() - dimensions.groups as usize..];
            sums[..biases.len()].copy_from_slice(biases);
        }
        Self { level, pieces: PieceSets::EMPTY, sums: [sums; 2], changes: [Change::default(); _] }
    }
}
