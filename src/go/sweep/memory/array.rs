//! The values of all border states: one plane of residues for each channel.

use std::marker::PhantomData;

use parking_lot::Mutex;

use super::buffer::{Buffer, VALUES_PER_LINE};
use crate::Result;
use crate::go::sweep::arithmetic::{BLOCK, Extension};
use crate::go::workers::{for_each_task, threads_for};
use crate::runtime::{self, Job};

/// The values that one task extends.
const EXTENSION_TASK: usize = 1 << 16;

pub struct Array {
    values: Buffer,
    /// The distance between planes.
    stride: usize,
    /// The planes in use. The others cost nothing until the array grows into them.
    pub planes: usize,
}

impl Array {
    /// Zeroes, with `len` values in each plane and room for `capacity` planes.
    pub fn new(len: usize, planes: usize, capacity: usize) -> Result<Self> {
        let stride = len.max(1).next_multiple_of(BLOCK);
        Ok(Self { values: Buffer::zeroed(stride.saturating_mul(capacity))?, stride, planes })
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
        for_each_task(job, threads, tasks, |_, _| {
            let mut piece: Vec<_> = pieces.lock().iter_mut().filter_map(Iterator::next).collect();
            extension.apply(level, &mut piece);
            Ok(())
        })
    }

    pub fn share(&mut self) -> SharedArray<'_> {
        SharedArray { start: self.values.as_mut_ptr(), stride: self.stride, planes: self.planes, array: PhantomData }
    }
}

/// Asks for the start of `values` to be brought into the cache. The CPU follows a longer run by itself.
#[inline(always)]
pub fn prefetch(values: &[u32]) {
    const LINES: usize = 128;
    values.iter().step_by(VALUES_PER_LINE).take(LINES).for_each(runtime::prefetch);
}

/// An array whose tiles several threads work on at once.
#[derive(Clone, Copy)]
pub struct SharedArray<'a> {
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
