//! Large zeroed arrays, straight from the operating system.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

use super::Bytes;
use crate::Result;
use crate::error::error;

/// A zeroed, page-aligned array whose allocation can fail without ending the process.
///
/// Its pages cost nothing until they are touched, and are large ones where the system has them.
/// Elements are never dropped. Charge the array to the budget with [`Job::reserve`](super::Job::reserve).
pub(crate) struct Pages<T> {
    /// An empty array needs no system call.
    _map: Option<MmapRaw>,
    start: *mut T,
    len: usize,
}

// SAFETY: the array owns its elements, as a `Vec` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self> {
        const { assert!(align_of::<T>() <= 4096 && !std::mem::needs_drop::<T>()) };
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes == 0 {
            return Ok(Self { _map: None, start: std::ptr::dangling_mut(), len });
        }
        let map = MmapMut::map_anon(bytes)
            .map_err(|cause| error!(OutOfMemory, "the system refused {} of memory: {cause}", Bytes(bytes as u64)))?;
        // Only a hint: the array works the same on small pages.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let map = MmapRaw::from(map);
        Ok(Self { start: map.as_mut_ptr().cast(), _map: Some(map), len })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the private mapping is aligned for `T` and holds `len` of them, which began as valid zeroes.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes the access exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }
}

/// Asks the system for `bytes` and gives them back, ahead of many small allocations that could not fail softly.
pub(crate) fn require_room(bytes: usize) -> Result<()> {
    /// Work on less is too brief to spend a system call on.
    const ASSUMED_AVAILABLE: usize = 1_000_000;
    if bytes > ASSUMED_AVAILABLE { Pages::<u8>::zeroed(bytes).map(drop) } else { Ok(()) }
}

/// Starts to bring `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, which changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    let _ = item;
}
