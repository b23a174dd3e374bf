//! The vector that the transfer matrix acts on: the value of every border state, as one *plane* of residues for each
//! prime. A plane is a series of 32-bit words, each of which holds one residue of a long prime or two of a short one.

use std::marker::PhantomData;
use std::ops::Range;

use super::buffer::Buffer;
use super::layout::Layout;
use crate::Result;
use crate::go::modular::PrimeSize;
use crate::go::problem::threads_for;
use crate::go::transfer::arithmetic::{BaseExtension, VECTOR_LANES};
use crate::runtime::{self, Job};

/// The residues of each plane that one task extends to further primes.
const RESIDUES_PER_TASK: usize = 1 << 16;

pub struct StateArray {
    residues: Buffer,
    size: PrimeSize,
    /// In words.
    plane_len: usize,
    /// The number of planes in use. The others take no memory until the array grows into them.
    planes: usize,
}

impl StateArray {
    /// The words of a plane for `states`, which are a whole number of SIMD vectors.
    pub fn plane_len(states: usize, size: PrimeSize) -> usize {
        states.div_ceil(size.per_word()).max(1).next_multiple_of(VECTOR_LANES)
    }

    /// An array of zeroes that has `planes` planes of `plane_len` words, and can grow to `most_planes`.
    pub fn new(plane_len: usize, size: PrimeSize, planes: usize, most_planes: usize) -> Result<Self> {
        assert!(planes <= most_planes);
        Ok(Self { residues: Buffer::zeroed(plane_len.saturating_mul(most_planes))?, size, plane_len, planes })
    }

    /// The array with `planes` planes of any values, if they have `plane_len` words. That spares the system clearing
    /// new pages.
    pub fn recycled(self, plane_len: usize, planes: usize) -> Option<Self> {
        (plane_len == self.plane_len && planes * plane_len <= self.residues.len()).then_some(Self { planes, ..self })
    }

    /// Gives the first `states` the value 1.
    pub fn fill_with_ones(&mut self, states: usize) {
        let size = self.size;
        for plane in self.planes_mut() {
            match size {
                PrimeSize::Short => bytemuck::cast_slice_mut(plane)[..states].fill(1u16),
                PrimeSize::Long => plane[..states].fill(1),
            }
        }
    }

    /// The number of planes in use.
    pub fn planes(&self) -> usize {
        self.planes
    }

    /// The words of a plane.
    pub fn plane(&self, plane: usize) -> &[u32] {
        &self.residues[plane * self.plane_len..][..self.plane_len]
    }

    pub fn residues(&self, plane: usize) -> Residues<&[u16], &[u32]> {
        match self.size {
            PrimeSize::Short => Residues::Short(bytemuck::cast_slice(self.plane(plane))),
            PrimeSize::Long => Residues::Long(self.plane(plane)),
        }
    }

    /// Asks for the start of some `states` of each plane to be brought into the cache.
    #[inline(always)]
    pub fn prefetch(&self, states: Range<usize>) {
        let per_word = self.size.per_word();
        for plane in 0..self.planes {
            prefetch(self.plane(plane)[states.start / per_word..].as_ptr().cast(), states.len() * self.size.bytes());
        }
    }

    pub fn planes_mut(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.residues.chunks_mut(self.plane_len).take(self.planes)
    }

    /// Grows to `planes` planes on at most `threads` threads. `extension` derives the new ones from those in use.
    /// Each has `depth` primes.
    pub fn grow(
        &mut self,
        job: &Job,
        threads: usize,
        planes: usize,
        depth: usize,
        extension: &BaseExtension,
    ) -> Result<()> {
        assert!(self.size == PrimeSize::Long && planes * self.plane_len <= self.residues.len());
        let threads = threads.min(threads_for(job, (self.plane_len * planes) as u64));
        let (tasks, level) = (self.plane_len.div_ceil(RESIDUES_PER_TASK), job.control().simd().token());
        self.planes = planes;
        let mut chunks: Vec<_> = self.planes_mut().map(|plane| plane.chunks_mut(RESIDUES_PER_TASK)).collect();
        let tasks = (0..tasks).map(|_| chunks.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>());
        job.for_each_task(threads, tasks, |mut chunk_of_each_plane| {
            match depth {
                1 => extension.apply(level, &mut chunk_of_each_plane),
                _ => extension.apply_to_deep_planes(level, &mut chunk_of_each_plane, depth),
            }
            Ok(())
        })
    }

    /// Lends the array to several threads, divided into tiles by `layout`.
    pub fn share<'a>(&'a mut self, layout: &'a Layout) -> SharedTiles<'a> {
        let &mut Self { size, plane_len, planes, .. } = self;
        assert!(layout.len() <= plane_len * size.per_word() && planes * plane_len <= self.residues.len());
        SharedTiles { start: self.residues.as_mut_ptr(), size, plane_len, planes, layout, array: PhantomData }
    }
}

/// Part of a plane, by the size of its prime.
pub enum Residues<S, L> {
    Short(S),
    Long(L),
}

/// Asks for the first of some `bytes` to be brought into the cache. The CPU follows a longer run by itself.
#[inline(always)]
fn prefetch(start: *const u8, bytes: usize) {
    const LINE_BYTES: usize = VECTOR_LANES * size_of::<u32>();
    const MOST_LINES: usize = 128;
    for line in 0..bytes.div_ceil(LINE_BYTES).min(MOST_LINES) {
        // SAFETY: the bytes are part of an array, and a reference to no bytes cannot conflict with a write.
        runtime::prefetch(unsafe { &*start.add(line * LINE_BYTES).cast::<()>() });
    }
}

/// An array whose tiles several threads work on at once. No two tiles overlap.
#[derive(Clone, Copy)]
pub struct SharedTiles<'a> {
    start: *mut u32,
    size: PrimeSize,
    plane_len: usize,
    planes: usize,
    layout: &'a Layout,
    array: PhantomData<&'a mut StateArray>,
}

// SAFETY: all access goes through `tile`, whose callers keep to tiles that no other thread uses.
unsafe impl Sync for SharedTiles<'_> {}

impl<'a> SharedTiles<'a> {
    /// Whether the array is too large to stay in a core's own cache from one pass to the next.
    #[inline(always)]
    pub fn is_worth_prefetching(self) -> bool {
        const OWN_CACHE_BYTES: usize = 1 << 20;
        self.planes * self.plane_len > OWN_CACHE_BYTES / size_of::<u32>()
    }

    /// Asks for the start of a [tile](Self::tile) to be brought into the cache.
    #[inline(always)]
    pub fn prefetch(self, plane: usize, passive: usize, active: usize, polarity: usize) {
        let (start, len) = self.locate(plane, passive, active, polarity);
        prefetch(start, len * self.size.bytes());
    }

    /// One plane of the tile of a `passive` and an `active` bundle. With `polarity` 1, one of them is colour-swapped.
    ///
    /// # Safety
    /// Nothing else may use this plane of this tile while the slice lives.
    #[inline(always)]
    pub unsafe fn tile(
        self,
        plane: usize,
        passive: usize,
        active: usize,
        polarity: usize,
    ) -> Residues<&'a mut [u16], &'a mut [u32]> {
        let (start, len) = self.locate(plane, passive, active, polarity);
        // SAFETY: `Layout::new` asserts that its tiles are disjoint and within its length, and `share` asserts that
        // the planes are that long. The caller has the tile to itself.
        unsafe {
            match self.size {
                PrimeSize::Short => Residues::Short(std::slice::from_raw_parts_mut(start.cast(), len)),
                PrimeSize::Long => Residues::Long(std::slice::from_raw_parts_mut(start.cast(), len)),
            }
        }
    }

    /// The address of a tile, and its number of residues.
    #[inline(always)]
    fn locate(self, plane: usize, passive: usize, active: usize, polarity: usize) -> (*mut u8, usize) {
        assert!(plane < self.planes);
        let (tile, plane) =
            (self.layout.tile(passive, active, polarity), self.start.wrapping_add(plane * self.plane_len));
        (plane.cast::<u8>().wrapping_add(tile.start * self.size.bytes()), tile.len)
    }
}
