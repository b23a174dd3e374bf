//! Copying the spans of border patterns from an array into the SIMD lanes of a join.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::go::transfer::arithmetic::with_lanes;

/// Border patterns of one tile that have the same active half. They become neighbouring lanes.
pub(super) struct TileRow {
    /// Where in a plane the first lane's span starts, and how far apart its values are. Lanes are adjacent.
    pub offset: usize,
    pub stride: usize,
    /// The same for a lower part that is the upper one rotated. There the lanes are a whole span apart.
    pub rotated_offset: usize,
    pub rotated_stride: usize,
    /// Indexes in the patterns of each half row.
    pub passive_patterns: Range<usize>,
    pub active_pattern: usize,
    /// 1 if the active pattern stands for its colour swap.
    pub polarity: usize,
    /// How many border patterns each of these stands for, by symmetry.
    pub multiplicity: u32,
}

/// Copies the spans of `rows` from `plane` to `packs` of `width` lanes.
///
/// A rotated part reads the border from its other end. It comes with the index of each partition's `reversal`.
pub(super) fn gather(
    level: Level,
    plane: &[u32],
    rows: &[TileRow],
    reversal: Option<&[u32]>,
    packs: &mut [u32],
    width: usize,
) {
    dispatch!(level, _simd => {
        let (span_len, mut first_lane) = (packs.len() / width, 0);
        for row in rows {
            let packs = &mut packs[first_lane..];
            with_lanes!(row.passive_patterns.len(), LANES => match reversal {
                None => row.copy::<LANES>(plane, span_len, packs, width),
                Some(reversal) => row.copy_rotated::<LANES>(plane, reversal, packs, width),
            });
            first_lane += row.passive_patterns.len();
        }
    });
}

impl TileRow {
    #[inline(always)]
    fn copy<const LANES: usize>(&self, plane: &[u32], span_len: usize, packs: &mut [u32], width: usize) {
        for partition in 0..span_len {
            let lanes = &plane[self.offset + partition * self.stride..][..LANES];
            packs[partition * width..][..LANES].copy_from_slice(lanes);
        }
    }

    #[inline(always)]
    fn copy_rotated<const LANES: usize>(&self, plane: &[u32], reversal: &[u32], packs: &mut [u32], width: usize) {
        let lane_stride = reversal.len() * self.rotated_stride;
        for (partition, reversed) in reversal.iter().enumerate() {
            let values = &plane[self.rotated_offset + *reversed as usize * self.rotated_stride..];
            for (lane, value) in packs[partition * width..][..LANES].iter_mut().enumerate() {
                *value = values[lane * lane_stride];
            }
        }
    }
}
