//! Moving the tiles of a lane batch between an array and a thread's registers.
//!
//! A *lane batch* is passive patterns of one class, under one or more primes, that go through a pass together as the
//! lanes of packs. Loading copies a few lanes at a time. Storing transposes squares of lanes and packs in SIMD
//! registers, because the next pass needs the other half's patterns as lanes.

use fearless_simd::{Level, dispatch, prelude::*, u32x4, u32x8};

use super::binding::Binding;
use super::graph::ABSENT;
use super::program::{PatternRegisters, Program};
use crate::go::transfer::arithmetic::{Vector, transpose, with_lanes};
use crate::go::transfer::memory::{SharedTiles, prefetch};
use crate::go::transfer::states::HalfRow;

/// Tiles are prefetched this many active bundles ahead.
const PREFETCH_DISTANCE: usize = 2;

/// One plane of one passive bundle, as neighbouring lanes of a batch.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub bundle: usize,
    pub plane: usize,
    pub first_lane: usize,
    pub lanes: usize,
}

/// The array that a pass reads or writes, with the half row that its active side has there.
#[derive(Clone, Copy)]
pub(super) struct PassArray<'a> {
    pub tiles: SharedTiles<'a>,
    pub active_half: &'a HalfRow,
}

/// An active bundle in one polarity, with the registers of its patterns.
struct ActiveBundle<'a> {
    bundle: usize,
    polarity: usize,
    /// An index in the program's words.
    word: usize,
    registers: &'a [u32],
}

impl<'a> PassArray<'a> {
    /// The active bundles that have `registers`, which are those that can touch the passive half.
    fn active_bundles(self, registers: &'a PatternRegisters) -> impl Iterator<Item = ActiveBundle<'a>> {
        let half = self.active_half;
        (0..half.bundles.len() * half.polarities).filter_map(move |index| {
            let (bundle, polarity) = (index / half.polarities, index % half.polarities);
            let word = registers.words[half.bundles[bundle].class * half.polarities + polarity];
            let registers =
                &registers.registers[polarity * half.patterns.len()..][half.bundles[bundle].patterns.clone()];
            (word != ABSENT).then_some(ActiveBundle { bundle, polarity, word: word as usize, registers })
        })
    }
}

/// Strips that go through a pass together, in packs of `width` lanes.
pub(super) struct LaneBatch<'a> {
    strips: &'a [Strip],
    width: usize,
    program: &'a Program,
    binding: &'a Binding,
}

impl<'a> LaneBatch<'a> {
    /// # Safety
    /// While the batch lives, nothing else may use the tiles of its strips in the arrays that it is given.
    pub unsafe fn new(strips: &'a [Strip], width: usize, program: &'a Program, binding: &'a Binding) -> Self {
        Self { strips, width, program, binding }
    }

    /// Lends `work` the values of a tile. On a straight border they may take only the start of its room.
    #[inline(always)]
    fn with_tile(&self, array: PassArray, active: &ActiveBundle, strip: &Strip, work: impl FnOnce(&mut [u32])) {
        // SAFETY: the tile is one of this batch's, and the slice ends with this call.
        let tile = unsafe { array.tiles.tile(strip.plane, strip.bundle, active.bundle, active.polarity) };
        work(&mut tile[..active.registers.len() * self.binding.files[active.word].span_len * strip.lanes]);
    }

    #[inline(always)]
    fn prefetch(&self, array: PassArray, active: Option<ActiveBundle>) {
        if let Some(active) = active.filter(|_| array.tiles.is_worth_prefetching()) {
            self.strips.iter().for_each(|strip| self.with_tile(array, &active, strip, |tile| prefetch(tile)));
        }
    }

    /// Copies the batch's tiles from `source` to the program's input registers.
    pub fn load(&self, level: Level, source: PassArray, scratch: &mut [u32]) {
        dispatch!(level, _simd => {
            let mut ahead = source.active_bundles(&self.program.inputs).skip(PREFETCH_DISTANCE);
            for active in source.active_bundles(&self.program.inputs) {
                self.prefetch(source, ahead.next());
                for strip in self.strips {
                    self.with_tile(source, &active, strip, #[inline(always)] |tile| {
                        let lanes = &mut scratch[strip.first_lane..];
                        with_lanes!(strip.lanes, LANES => self.load_tile::<LANES>(&active, tile, lanes));
                    });
                }
            }
        });
    }

    #[inline(always)]
    fn load_tile<const LANES: usize>(&self, active: &ActiveBundle, tile: &[u32], scratch: &mut [u32]) {
        let file = self.binding.files[active.word];
        let mut rest = tile.as_chunks::<LANES>().0;
        for register in active.registers {
            let span = rest.split_off(..file.span_len).unwrap_or_default();
            let mut offset = file.first_pack_of(*register) * self.width;
            for lanes in span {
                scratch[offset..offset + LANES].copy_from_slice(lanes);
                offset += self.width;
            }
        }
    }

    /// Copies the program's output registers to the batch's tiles in `target`.
    /// The next pass reads the border from its other end, so each partition is stored at the index of its reversal.
    pub fn store(&self, level: Level, target: PassArray, reversals: &[Box<[u32]>], scratch: &[u32]) {
        let (mut starts, mut offsets) = (Vec::new(), Vec::new());
        dispatch!(level, simd => {
            let mut ahead = target.active_bundles(&self.program.outputs).skip(PREFETCH_DISTANCE);
            for active in target.active_bundles(&self.program.outputs) {
                self.prefetch(target, ahead.next());
                let file = self.binding.files[active.word];
                starts.clear();
                starts.extend(active.registers.iter().map(|register| file.first_pack_of(*register) * self.width));
                let partitions = &reversals[self.binding.reversals[active.word] as usize];
                offsets.resize(partitions.len() * starts.len(), 0);
                with_lanes!(starts.len(), PATTERNS => {
                    list_offsets::<PATTERNS>(&starts, partitions, self.width, &mut offsets)
                });
                for strip in self.strips {
                    self.with_tile(target, &active, strip, #[inline(always)] |tile| {
                        let lanes = &scratch[strip.first_lane..];
                        match strip.lanes.min(offsets.len()) {
                            8.. => store_in_squares::<_, u32x8<_>, 8>(simd, &offsets, lanes, tile),
                            4.. => store_in_squares::<_, u32x4<_>, 4>(simd, &offsets, lanes, tile),
                            _ => store_singly(&offsets, lanes, tile),
                        }
                    });
                }
            }
        });
    }
}

/// Sets `offsets` to those of the packs in scratch memory, in the order of a stored tile: for each of `partitions`,
/// its pack in each of the spans that begin at `starts`.
#[inline(always)]
fn list_offsets<const PATTERNS: usize>(starts: &[usize], partitions: &[u32], width: usize, offsets: &mut [usize]) {
    let starts = starts.as_chunks::<PATTERNS>().0[0];
    for (offsets, partition) in offsets.as_chunks_mut::<PATTERNS>().0.iter_mut().zip(partitions) {
        for (offset, start) in offsets.iter_mut().zip(starts) {
            *offset = start + *partition as usize * width;
        }
    }
}

/// Fills `tile` with the first lane of each of the packs at `offsets`, then with their second lanes, and so on.
#[inline(always)]
fn store_singly(offsets: &[usize], scratch: &[u32], tile: &mut [u32]) {
    for (lane, values) in tile.chunks_mut(offsets.len()).enumerate() {
        for (value, offset) in values.iter_mut().zip(offsets) {
            *value = scratch[offset + lane];
        }
    }
}

/// As [`store_singly`], but for `N` lanes of `N` packs at a time. The last square may overlap the one before it.
#[inline(always)]
fn store_in_squares<S: Simd, V: Vector<S>, const N: usize>(
    simd: S,
    offsets: &[usize],
    scratch: &[u32],
    tile: &mut [u32],
) {
    for (square_row, values) in tile.chunks_mut(N * offsets.len()).enumerate() {
        let first_lane = square_row * N;
        for first_pack in (0..offsets.len()).step_by(N) {
            let first_pack = first_pack.min(offsets.len() - N);
            let mut square = [V::splat(simd, 0); N];
            for (vector, offset) in square.iter_mut().zip(&offsets[first_pack..][..N]) {
                *vector = V::from_slice(simd, &scratch[offset + first_lane..offset + first_lane + N]);
            }
            for (lane, vector) in transpose(square).iter().enumerate() {
                let start = lane * offsets.len() + first_pack;
                vector.store_slice(&mut values[start..start + N]);
            }
        }
    }
}
