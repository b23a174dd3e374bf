//! Sharing the work on one table among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;
use parking_lot::Mutex;

use crate::Result;
use crate::draughts::bits::Bitboard;
use crate::runtime::Job;

/// Gives each of `tasks` to `work`, on as many threads as are worth starting.
pub(super) fn share<T>(
    job: &Job<'_>,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: &(dyn Fn(T) -> Result<()> + Sync),
) -> Result<()> {
    const FEWEST_TASKS_OF_A_THREAD: usize = 4;
    let threads = job.control().threads().min(tasks.len() / FEWEST_TASKS_OF_A_THREAD);
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().next();
    job.parallel(threads, |_| std::iter::from_fn(next).try_for_each(|task| job.check().and_then(|()| work(task))))?;
    Ok(())
}

/// Gives `0..len` to `work`, in ranges of `step`.
pub(super) fn share_ranges(
    job: &Job<'_>,
    len: usize,
    step: usize,
    work: &(dyn Fn(Range<usize>) -> Result<()> + Sync),
) -> Result<()> {
    share(job, (0..len).step_by(step).map(|start| start..len.min(start + step)), work)
}

/// A number that threads share. The end of a pass orders its writes before the next pass.
#[derive(Zeroable)]
pub(super) struct SharedCode(AtomicU16);

impl SharedCode {
    #[inline(always)]
    pub(super) fn get(&self) -> u16 {
        self.0.load(Relaxed)
    }

    /// Reads without an atomic load, which the compiler would not vectorise.
    #[inline(always)]
    pub(super) fn get_exclusive(&mut self) -> u16 {
        *self.0.get_mut()
    }

    #[inline(always)]
    pub(super) fn set(&self, value: u16) {
        self.0.store(value, Relaxed);
    }
}

/// A set of squares that threads share, limb by limb.
#[derive(Zeroable)]
pub(super) struct SharedSet<const N: usize>([AtomicU64; N]);

impl<const N: usize> SharedSet<N> {
    #[inline(always)]
    pub(super) fn get(&self) -> Bitboard<N> {
        Bitboard(std::array::from_fn(|limb| self.0[limb].load(Relaxed)))
    }

    #[inline(always)]
    pub(super) fn set(&self, squares: Bitboard<N>) {
        for (limb, word) in self.0.iter().zip(squares.0) {
            limb.store(word, Relaxed);
        }
    }

    /// Removes `squares`, while other threads may remove theirs.
    #[inline(always)]
    pub(super) fn remove(&self, squares: Bitboard<N>) {
        for (limb, word) in self.0.iter().zip(squares.0) {
            if N == 1 || word != 0 {
                limb.fetch_and(!word, Relaxed);
            }
        }
    }
}
