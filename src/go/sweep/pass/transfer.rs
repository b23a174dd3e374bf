//! Moving a batch's tiles between the array and scratch memory.
//!
//! Loading copies a few lanes at a time. Storing transposes squares of lanes and rows, in registers.

use fearless_simd::{Level, dispatch, prelude::*, u32x4, u32x8};

use super::binding::Binding;
use super::graph::ABSENT;
use super::program::{Ports, Program};
use crate::go::sweep::arithmetic::{Vector, transpose, with_lanes};
use crate::go::sweep::memory::{Layout, SharedArray, prefetch};
use crate::go::sweep::states::{Half, Table};

/// How long before its turn a tile is asked for.
const VIEWS_AHEAD: usize = 2;

/// One plane of one passive bundle, as neighbouring lanes of a batch.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub bundle: usize,
    pub plane: usize,
    pub first_lane: usize,
    pub lanes: usize,
}

/// One end of a pass: the array, and the half that moves.
#[derive(Clone, Copy)]
pub(super) struct End<'a> {
    pub array: SharedArray<'a>,
    pub layout: &'a Layout,
    pub half: &'a Half,
}

/// The spans of one active bundle in one colouring.
struct View<'a> {
    bundle: usize,
    colouring: usize,
    word: usize,
    slots: &'a [u32],
}

impl<'a> End<'a> {
    fn views(self, ports: &'a Ports) -> impl Iterator<Item = View<'a>> {
        let half = self.half;
        (0..half.bundles.len() * half.colourings).filter_map(move |view| {
            let (bundle, colouring) = (view / half.colourings, view % half.colourings);
            let word = ports.words[half.bundles[bundle].class * half.colourings + colouring];
            let slots = &ports.slots[colouring * half.patterns.len()..][half.bundles[bundle].patterns.clone()];
            (word != ABSENT).then_some(View { bundle, colouring, word: word as usize, slots })
        })
    }
}

/// Strips that go through a pass together, as rows of `width` lanes.
pub(super) struct Batch<'a> {
    strips: &'a [Strip],
    width: usize,
    program: &'a Program,
    binding: &'a Binding,
}

impl<'a> Batch<'a> {
    /// # Safety
    /// While the batch lives, nothing else may use the tiles of its strips in the arrays that it is given.
    pub unsafe fn new(strips: &'a [Strip], width: usize, program: &'a Program, binding: &'a Binding) -> Self {
        Self { strips, width, program, binding }
    }

    #[inline(always)]
    fn with_tile(&self, end: End, view: &View, strip: &Strip, work: impl FnOnce(&mut [u32])) {
        let len = view.slots.len() * self.binding.spans[view.word].length * strip.lanes;
        // SAFETY: the tile is one of this batch's, and the slice ends with this call.
        work(unsafe { end.array.tile(strip.plane, end.layout.offset(strip.bundle, view.bundle, view.colouring), len) });
    }

    #[inline(always)]
    fn prefetch(&self, end: End, view: Option<View>) {
        if let Some(view) = view {
            self.strips.iter().for_each(|strip| self.with_tile(end, &view, strip, |tile| prefetch(tile)));
        }
    }

    pub fn load(&self, level: Level, source: End, scratch: &mut [u32]) {
        dispatch!(level, _simd => {
            let mut ahead = source.views(&self.program.inputs).skip(VIEWS_AHEAD);
            for view in source.views(&self.program.inputs) {
                self.prefetch(source, ahead.next());
                for strip in self.strips {
                    self.with_tile(source, &view, strip, #[inline(always)] |tile| {
                        let lanes = &mut scratch[strip.first_lane..];
                        with_lanes!(strip.lanes, LANES => self.load_tile::<LANES>(&view, tile, lanes));
                    });
                }
            }
        });
    }

    #[inline(always)]
    fn load_tile<const LANES: usize>(&self, view: &View, tile: &[u32], scratch: &mut [u32]) {
        let spans = self.binding.spans[view.word];
        let mut pieces = tile.as_chunks::<LANES>().0;
        for slot in view.slots {
            let (span, mut place) =
                (pieces.split_off(..spans.length).unwrap_or_default(), spans.row_of(*slot) * self.width);
            for piece in span {
                scratch[place..place + LANES].copy_from_slice(piece);
                place += self.width;
            }
        }
    }

    /// The other side reads the border from the other end, so partitions are stored reversed.
    pub fn store(&self, level: Level, target: End, tables: &[Table], scratch: &[u32]) {
        let (mut starts, mut rows) = (Vec::new(), Vec::new());
        dispatch!(level, simd => {
            let mut ahead = target.views(&self.program.outputs).skip(VIEWS_AHEAD);
            for view in target.views(&self.program.outputs) {
                self.prefetch(target, ahead.next());
                let spans = self.binding.spans[view.word];
                starts.clear();
                starts.extend(view.slots.iter().map(|slot| spans.row_of(*slot) * self.width));
                let ranks = &tables[self.binding.reversals[view.word] as usize].first;
                rows.resize(ranks.len() * starts.len(), 0);
                with_lanes!(starts.len(), PATTERNS => list_rows::<PATTERNS>(&starts, ranks, self.width, &mut rows));
                for strip in self.strips {
                    self.with_tile(target, &view, strip, #[inline(always)] |tile| {
                        let lanes = &scratch[strip.first_lane..];
                        match strip.lanes.min(rows.len()) {
                            8.. => store_transposed::<_, u32x8<_>, 8>(simd, &rows, lanes, tile),
                            4.. => store_transposed::<_, u32x4<_>, 4>(simd, &rows, lanes, tile),
                            _ => store_singly(&rows, lanes, tile),
                        }
                    });
                }
            }
        });
    }
}

/// Where each partition of each pattern is in scratch memory, in the order of a stored tile.
#[inline(always)]
fn list_rows<const PATTERNS: usize>(starts: &[usize], ranks: &[u32], width: usize, rows: &mut [usize]) {
    let starts = starts.as_chunks::<PATTERNS>().0[0];
    for (rows, rank) in rows.as_chunks_mut::<PATTERNS>().0.iter_mut().zip(ranks) {
        for (row, start) in rows.iter_mut().zip(starts) {
            *row = start + *rank as usize * width;
        }
    }
}

/// Writes each lane of the `rows` of `scratch` as one run of `tile`.
#[inline(always)]
fn store_singly(rows: &[usize], scratch: &[u32], tile: &mut [u32]) {
    for (lane, run) in tile.chunks_mut(rows.len()).enumerate() {
        for (value, row) in run.iter_mut().zip(rows) {
            *value = scratch[row + lane];
        }
    }
}

/// The same in squares of `N` rows and lanes. The last square overlaps the one before it.
#[inline(always)]
fn store_transposed<S: Simd, V: Vector<S>, const N: usize>(simd: S, rows: &[usize], scratch: &[u32], tile: &mut [u32]) {
    for (group, runs) in tile.chunks_mut(N * rows.len()).enumerate() {
        for start in (0..rows.len()).step_by(N) {
            let start = start.min(rows.len() - N);
            let mut square = [V::splat(simd, 0); N];
            for (vector, row) in square.iter_mut().zip(&rows[start..][..N]) {
                *vector = V::from_slice(simd, &scratch[row + group * N..row + group * N + N]);
            }
            for (lane, vector) in transpose(square).iter().enumerate() {
                let place = lane * rows.len() + start;
                vector.store_slice(&mut runs[place..place + N]);
            }
        }
    }
}
