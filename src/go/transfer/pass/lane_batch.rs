//! Moving the tiles of a lane batch between an array and a thread's registers.
//!
//! A *lane batch* is passive patterns of one class, under one or more primes, that go through a pass together as the
//! lanes of packs. Loading copies a few lanes at a time. Storing transposes squares of lanes and packs in SIMD
//! registers, because the next pass needs the other half's patterns as lanes. A lane always has 32 bits, so a tile of
//! short residues goes through a widened copy.

use fearless_simd::{Level, dispatch, prelude::*, u32x4, u32x8};
use itertools::iproduct;

use super::binding::{Binding, RegisterFile};
use super::expressions::ABSENT;
use super::program::{PatternRegisters, Program};
use crate::go::transfer::arithmetic::{Vector, transpose, with_lanes};
use crate::go::transfer::memory::{Residues, SharedTiles};
use crate::go::transfer::states::{DEPTH, HalfRow};

/// Tiles are prefetched this many active bundles ahead.
const PREFETCH_DISTANCE: usize = 4;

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
    fn active_bundles(self, registers: &'a PatternRegisters) -> Vec<ActiveBundle<'a>> {
        let half = self.active_half;
        let active = iproduct!(0..half.bundles.len(), 0..half.polarities).filter_map(|(bundle, polarity)| {
            let word = registers.words[half.bundles[bundle].class * half.polarities + polarity];
            let registers =
                &registers.registers[polarity * half.patterns.len()..][half.bundles[bundle].patterns.clone()];
            (word != ABSENT).then_some(ActiveBundle { bundle, polarity, word: word as usize, registers })
        });
        active.collect()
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

    /// The values of a tile. On a straight border they may take only the start of its room.
    #[inline(always)]
    fn tile<'b>(
        &'b mut self,
        array: PassArray<'b>,
        active: &ActiveBundle,
        strip: &Strip,
    ) -> Residues<&'b mut [u16], &'b mut [u32]> {
        let len = active.registers.len() * self.binding.files[active.word].span_len * strip.lanes;
        // SAFETY: the tile is one of this batch's, and the batch lends one slice at a time.
        match unsafe { array.tiles.tile(strip.plane, strip.bundle, active.bundle, active.polarity) } {
            Residues::Short(tile) => Residues::Short(&mut tile[..len]),
            Residues::Long(tile) => Residues::Long(&mut tile[..len]),
        }
    }

    #[inline(always)]
    fn prefetch(&self, array: PassArray, active: Option<&ActiveBundle>) {
        if let Some(active) = active.filter(|_| array.tiles.is_worth_prefetching()) {
            for strip in self.strips {
                array.tiles.prefetch(strip.plane, strip.bundle, active.bundle, active.polarity);
            }
        }
    }

    /// Copies the batch's tiles from `source` to the program's input registers.
    pub fn load(&mut self, level: Level, source: PassArray, scratch: &mut [u32]) {
        let (bundles, width) = (source.active_bundles(&self.program.inputs), self.width);
        let (mut offsets, mut widened) = (Vec::new(), Vec::new());
        dispatch!(level, _simd => {
            for (index, active) in bundles.iter().enumerate() {
                self.prefetch(source, bundles.get(index + PREFETCH_DISTANCE));
                let file = self.binding.files[active.word];
                let offsets = at_least(&mut offsets, active.registers.len() * file.span_len);
                for (offsets, register) in offsets.chunks_mut(file.span_len).zip(active.registers) {
                    offsets.iter_mut().zip(file.first_pack_of(*register)..).for_each(|(offset, pack)| *offset = pack * width);
                }
                for strip in self.strips {
                    let tile = match self.tile(source, active, strip) {
                        Residues::Long(tile) => tile,
                        Residues::Short(tile) => {
                            let widened = at_least(&mut widened, tile.len());
                            widened.iter_mut().zip(tile).for_each(|(long, short)| *long = (*short).into());
                            widened
                        }
                    };
                    let lanes = &mut scratch[strip.first_lane..];
                    with_lanes!(strip.lanes, LANES => load_tile::<LANES>(tile, offsets, lanes));
                }
            }
        });
    }

    /// Copies the program's output registers to the batch's tiles in `target`.
    /// The next pass reads the border from its other end, so each partition is stored at the index of its reversal.
    pub fn store(&mut self, level: Level, target: PassArray, reversals: &[Box<[u32]>], scratch: &[u32]) {
        let (bundles, width) = (target.active_bundles(&self.program.outputs), self.width);
        let (mut offsets, mut widened) = (Vec::new(), Vec::new());
        dispatch!(level, simd => {
            for (index, active) in bundles.iter().enumerate() {
                self.prefetch(target, bundles.get(index + PREFETCH_DISTANCE));
                let (file, registers) = (self.binding.files[active.word], active.registers);
                let partitions = &reversals[self.binding.reversals[active.word] as usize];
                let offsets = at_least(&mut offsets, partitions.len() * registers.len());
                with_lanes!(registers.len(), PATTERNS => {
                    list_offsets::<PATTERNS>(file, registers, partitions, width, offsets)
                });
                for strip in self.strips {
                    let (tile, short_tile) = match self.tile(target, active, strip) {
                        Residues::Long(tile) => (tile, &mut [][..]),
                        Residues::Short(tile) => (at_least(&mut widened, tile.len()), tile),
                    };
                    let lanes = &scratch[strip.first_lane..];
                    match strip.lanes.min(offsets.len()) {
                        _ if target.active_half.depth > 1 => store_deep(offsets, lanes, tile),
                        8.. => store_in_squares::<_, u32x8<_>, 8>(simd, offsets, lanes, tile),
                        4.. => store_in_squares::<_, u32x4<_>, 4>(simd, offsets, lanes, tile),
                        _ => store_singly(offsets, lanes, tile),
                    }
                    short_tile.iter_mut().zip(tile).for_each(|(short, long)| *short = *long as u16);
                }
            }
        });
    }
}

/// The first `len` items of `buffer`, which grows if need be.
#[inline(always)]
fn at_least<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}

/// Copies `tile` to the first `LANES` of each of the packs at `offsets`.
#[inline(always)]
fn load_tile<const LANES: usize>(tile: &[u32], offsets: &[usize], scratch: &mut [u32]) {
    for (lanes, &offset) in tile.as_chunks::<LANES>().0.iter().zip(offsets) {
        scratch[offset..][..LANES].copy_from_slice(lanes);
    }
}

/// Sets `offsets` to those of the packs in scratch memory, in the order of a stored tile: for each of `partitions`,
/// its pack in each of `registers`.
#[inline(always)]
fn list_offsets<const PATTERNS: usize>(
    file: RegisterFile,
    registers: &[u32],
    partitions: &[u32],
    width: usize,
    offsets: &mut [usize],
) {
    let mut starts = [0; PATTERNS];
    starts.iter_mut().zip(registers).for_each(|(start, register)| *start = file.first_pack_of(*register) * width);
    for (offsets, partition) in offsets.as_chunks_mut::<PATTERNS>().0.iter_mut().zip(partitions) {
        for (offset, start) in offsets.iter_mut().zip(starts) {
            *offset = start + *partition as usize * width;
        }
    }
}

/// As [`store_singly`] for a deep plane, in which the lanes of one passive pattern stay together.
#[inline(always)]
fn store_deep(offsets: &[usize], scratch: &[u32], tile: &mut [u32]) {
    for (pattern, values) in tile.as_chunks_mut::<DEPTH>().0.chunks_mut(offsets.len()).enumerate() {
        for (lanes, offset) in values.iter_mut().zip(offsets) {
            lanes.copy_from_slice(&scratch[offset + pattern * DEPTH..][..DEPTH]);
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
