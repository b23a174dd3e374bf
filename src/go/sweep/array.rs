//! The values of all border states: one plane of residues for each channel.

use std::marker::PhantomData;

use parking_lot::Mutex;

use super::extension::{BLOCK, Extension};
use super::modular::Prime;
use super::workers::{share_out, threads_for};
use crate::Result;
use crate::runtime::{self, Job, Pages};

/// One of the independent sweeps that run side by side.
#[derive(Clone, Copy)]
pub(super) struct Channel {
    pub prime: Prime,
    /// The prime's inverse modulo 2^32.
    pub inverse: u32,
    /// The weight of an empty point, lifted.
    pub weight: u32,
}

impl Channel {
    pub fn new(prime: Prime, weight: u32) -> Self {
        Self { prime, inverse: prime.word_inverse(), weight: prime.lift(weight) }
    }
}

pub(super) struct Array {
    values: Pages<u32>,
    stride: usize,
    /// The planes in use. The others cost nothing until the array grows into them.
    pub planes: usize,
}

/// The values that one task extends.
const EXTENSION_TASK: usize = 1 << 16;

impl Array {
    /// Zeroes, with `len` values in each plane and room for `capacity` planes.
    pub fn new(len: usize, planes: usize, capacity: usize) -> Result<Self> {
        let stride = len.max(1).next_multiple_of(BLOCK);
        Ok(Self { values: Pages::zeroed(stride.saturating_mul(capacity))?, stride, planes })
    }

    pub fn plane(&self, plane: usize) -> &[u32] {
        &self.values[plane * self.stride..][..self.stride]
    }

    pub fn planes_mut(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.values.chunks_mut(self.stride).take(self.planes)
    }

    /// Grows to `planes` planes, by an extension from those in use to the others.
    pub fn grow(&mut self, job: &Job, planes: usize, extension: &Extension) -> Result<()> {
        let threads = threads_for(job, (self.stride * planes) as u64);
        let tasks = self.stride.div_ceil(EXTENSION_TASK);
        self.planes = planes;
        let pieces = Mutex::new(self.planes_mut().map(|plane| plane.chunks_mut(EXTENSION_TASK)).collect::<Vec<_>>());
        let level = job.control().simd().token();
        let extend = |(): &mut (), _| {
            let mut piece: Vec<_> = pieces.lock().iter_mut().filter_map(Iterator::next).collect();
            extension.apply(level, &mut piece);
            Ok(())
        };
        share_out(job, threads, tasks, |_| Ok(()), extend).map(drop)
    }

    pub fn share(&mut self) -> SharedArray<'_> {
        SharedArray { start: self.values.as_mut_ptr(), stride: self.stride, planes: self.planes, array: PhantomData }
    }
}

/// Asks for the start of `values` to be brought into the cache. The CPU follows a longer run by itself.
#[inline(always)]
pub(super) fn prefetch(values: &[u32]) {
    const VALUES_PER_LINE: usize = 16;
    const LINES: usize = 128;
    values.iter().step_by(VALUES_PER_LINE).take(LINES).for_each(runtime::prefetch);
}

/// An array whose tiles several threads work on at once.
#[derive(Clone, Copy)]
pub(super) struct SharedArray<'a> {
    start: *mut u32,
    stride: usize,
    planes: usize,
    array: PhantomData<&'a mut Array>,
}

// SAFETY: all access goes through `tile`, whose callers keep to tiles that no other thread uses.
unsafe impl Sync for SharedArray<'_> {}

impl<'a> SharedArray<'a> {
    /// # Safety
    /// Nothing else may use these values while the slice lives.
    #[inline(always)]
    pub unsafe fn tile(self, plane: usize, offset: usize, len: usize) -> &'a mut [u32] {
        assert!(plane < self.planes && offset + len <= self.stride);
        // SAFETY: the range lies within the borrowed array, and the caller has it to itself.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(plane * self.stride + offset), len) }
    }
}
