//! Copying the spans of border patterns from an array into the SIMD lanes of a join.

use std::ops::Range;

use fearless_simd::{Level, Simd};

use crate::go::transfer::arithmetic::with_lanes;
use crate::go::transfer::memory::Residues;
use crate::runtime::dispatch_wide;

/// Border patterns of one tile that have the same active half. They become neighbouring lanes.
pub(super) struct TileRow {
    /// Where in a plane the first lane's span starts, and how far apart its values are. Lanes are adjacent.
    pub offset: usize,
    pub stride: usize,
    /// The same for a lower part that is the upper one rotated. There the lanes are a whole span apart.
    pub rotated_offset: usize,
    pub rotated_stride: usize,
    pub lanes: usize,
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
    plane: Residues<&[u16], &[u32]>,
    rows: &[TileRow],
    reversal: Option<&[u32]>,
    packs: &mut [u32],
    width: usize,
) {
    match plane {
        Residues::Short(plane) => gather_from(level, plane, rows, reversal, packs, width),
        Residues::Long(plane) => gather_from(level, plane, rows, reversal, packs, width),
    }
}

fn gather_from<R: Copy + Into<u32>>(
    level: Level,
    plane: &[R],
    rows: &[TileRow],
    reversal: Option<&[u32]>,
    packs: &mut [u32],
    width: usize,
) {
    dispatch_wide!(level, simd => simd.vectorize(#[inline(always)] || {
        let (span_len, mut first_lane) = (packs.len() / width, 0);
        for row in rows {
            let packs = &mut packs[first_lane..];
            with_lanes!(row.lanes, LANES => match reversal {
                None => row.copy::<R, LANES>(plane, span_len, packs, width),
                Some(reversal) => row.copy_rotated::<R, LANES>(plane, reversal, packs, width),
            });
            first_lane += row.lanes;
        }
    }));
}

impl TileRow {
    #[inline(always)]
    fn copy<R: Copy + Into<u32>, const LANES: usize>(
        &self,
        plane: &[R],
        span_len: usize,
        packs: &mut [u32],
        width: usize,
    ) {
        for partition in 0..span_len {
            let lanes = &plane[self.offset + partition * self.stride..][..LANES];
            let lanes = lanes.as_chunks::<LANES>().0[0];
            packs[partition * width..][..LANES].iter_mut().zip(lanes).for_each(|(lane, value)| *lane = value.into());
        }
    }

    #[inline(always)]
    fn copy_rotated<R: Copy + Into<u32>, const LANES: usize>(
        &self,
        plane: &[R],
        reversal: &[u32],
        packs: &mut [u32],
        width: usize,
    ) {
        let lane_stride = reversal.len() * self.rotated_stride;
        for (partition, reversed) in reversal.iter().enumerate() {
            let values = &plane[self.rotated_offset + *reversed as usize * self.rotated_stride..];
            for (lane, value) in packs[partition * width..][..LANES].iter_mut().enumerate() {
                *value = values[lane * lane_stride].into();
            }
        }
    }
}
