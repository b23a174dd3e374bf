//! Copying the spans of a border's patterns from an array into the lanes of a gluing.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::go::sweep::arithmetic::with_lanes;

/// Patterns of the border that share their active half, as neighbouring lanes.
pub(super) struct Piece {
    /// Where the first lane's span starts, and how far apart its values are. The next lane's follows at once.
    pub offset: usize,
    pub stride: usize,
    /// The same in a rotated partner, whose lanes are a whole span apart.
    pub rotated_offset: usize,
    pub rotated_stride: usize,
    pub passive_patterns: Range<usize>,
    pub active_pattern: usize,
    pub colouring: usize,
    pub weight: u32,
}

/// Copies the pieces' spans from `plane` to `rows` of `width` lanes. A rotated partner comes with its `ranks`.
pub(super) fn gather(
    level: Level,
    plane: &[u32],
    pieces: &[Piece],
    ranks: Option<&[u32]>,
    rows: &mut [u32],
    width: usize,
) {
    dispatch!(level, _simd => {
        let (partitions, mut first_lane) = (rows.len() >> width.ilog2(), 0);
        for piece in pieces {
            let rows = &mut rows[first_lane..];
            with_lanes!(piece.passive_patterns.len(), LANES => match ranks {
                None => piece.copy::<LANES>(plane, partitions, rows, width),
                Some(ranks) => piece.copy_rotated::<LANES>(plane, ranks, rows, width),
            });
            first_lane += piece.passive_patterns.len();
        }
    });
}

impl Piece {
    #[inline(always)]
    fn copy<const LANES: usize>(&self, plane: &[u32], partitions: usize, rows: &mut [u32], width: usize) {
        for rank in 0..partitions {
            rows[rank * width..][..LANES].copy_from_slice(&plane[self.offset + rank * self.stride..][..LANES]);
        }
    }

    #[inline(always)]
    fn copy_rotated<const LANES: usize>(&self, plane: &[u32], ranks: &[u32], rows: &mut [u32], width: usize) {
        let lane_stride = ranks.len() * self.rotated_stride;
        for (row, rank) in ranks.iter().enumerate() {
            let values = &plane[self.rotated_offset + *rank as usize * self.rotated_stride..];
            for (lane, value) in rows[row * width..][..LANES].iter_mut().enumerate() {
                *value = values[lane * lane_stride];
            }
        }
    }
}
