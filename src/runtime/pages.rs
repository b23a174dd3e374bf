//! Large zeroed arrays, straight from the operating system.

use std::marker::PhantomData;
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
    map: MmapRaw,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self> {
        const { assert!(align_of::<T>() <= 4096 && !std::mem::needs_drop::<T>()) };
        let bytes = len.saturating_mul(size_of::<T>());
        let map = MmapMut::map_anon(bytes.max(1))
            .map_err(|cause| error!(OutOfMemory, "the system refused {} of memory: {cause}", Bytes(bytes as u64)))?;
        // Only a hint: the array works the same on small pages.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map: map.into(), len, element: PhantomData })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the private mapping is aligned for `T` and holds `len` of them, which began as valid zeroes.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes the access exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}
