//! A stack in structure-of-arrays form, so that a vector of its records loads and stores at once.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use crate::draughts::bits::{Bitboard, Lanes, Vector};
use crate::draughts::variant::Colour;
use crate::runtime::{Job, Reservation};
use crate::{Error, Result};

/// The most lanes of any vector.
pub(super) const MAX_LANES: usize = 8;

/// A record as it is stored, or one in each lane: three sets of squares and one more word.
pub(super) struct Packed<const N: usize, L> {
    /// The first set says which pieces move, so a record in which it is empty leads to nothing.
    pub sets: [Bitboard<N, L>; 3],
    /// A node's counters and weight, or a route's label.
    pub extra: L,
}

/// What a [`Stack`] can hold.
pub(super) trait Record<const N: usize> {
    /// The record with lanes of type `L`.
    type In<L: Lanes>;

    fn pack<L: Lanes>(record: Self::In<L>) -> Packed<N, L>;
    fn unpack<L: Lanes>(packed: Packed<N, L>, mover: Colour) -> Self::In<L>;
}

/// Runs `$body` for each 64-bit `$word` of `$packed`, with the index of the word's plane.
macro_rules! for_each_word {
    ($packed:expr, $word:ident, $plane:ident => $body:expr) => {{
        for limb in 0..N {
            let ($word, $plane) = (&mut $packed.sets[0].0[limb], limb);
            $body;
            let ($word, $plane) = (&mut $packed.sets[1].0[limb], N + limb);
            $body;
            let ($word, $plane) = (&mut $packed.sets[2].0[limb], 2 * N + limb);
            $body;
        }
        let ($word, $plane) = (&mut $packed.extra, 3 * N);
        $body;
    }};
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u64; MAX_LANES]);

/// Records that all have the same side to move. A *plane* holds the same word of every record.
pub(super) struct Stack<'a, const N: usize, R> {
    /// Exactly `PLANES` planes of `stride` words, on which the unchecked loads and stores rely.
    lines: Vec<CacheLine>,
    stride: usize,
    len: usize,
    pub mover: Colour,
    reservation: Reservation<'a>,
    _records: PhantomData<R>,
}

impl<'a, const N: usize, R: Record<N>> Stack<'a, N, R> {
    const PLANES: usize = 3 * N + 1;
    pub(super) const BYTES_PER_RECORD: usize = Self::PLANES * size_of::<u64>();

    /// An empty stack, which charges its memory to `job`.
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let reservation = job.scratch_reservation();
        Self { lines: Vec::new(), stride: 0, len: 0, mover: Colour::White, reservation, _records: PhantomData }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Makes room for `extra` more records. Pushing past that is a fault, which panics.
    #[inline(always)]
    pub(super) fn reserve(&mut self, extra: usize) -> Result<()> {
        // A vector is stored whole even if only some of its lanes are kept.
        let needed = self.len + extra + MAX_LANES;
        if needed > self.stride { self.grow(needed) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<()> {
        // An odd number of lines in a plane spreads the planes over the cache's sets.
        let plane_lines = (needed + needed / 2).div_ceil(MAX_LANES) | 1;
        let (stride, old_bytes) = (plane_lines * MAX_LANES, self.reservation.bytes());
        self.reservation.grow(stride as u64 * Self::BYTES_PER_RECORD as u64, "the walk over the last plies")?;
        let mut lines = Vec::new();
        lines.try_reserve_exact(plane_lines * Self::PLANES).map_err(|_| Error::no_memory("a ply"))?;
        for plane in 0..Self::PLANES {
            lines.extend_from_slice(&self.lines[plane * self.stride / MAX_LANES..][..self.len.div_ceil(MAX_LANES)]);
            lines.resize((plane + 1) * plane_lines, CacheLine::zeroed());
        }
        assert_eq!(lines.len() * MAX_LANES, Self::PLANES * stride);
        (self.lines, self.stride) = (lines, stride);
        self.reservation.shrink(old_bytes);
        Ok(())
    }

    /// Moves the records of `other` here.
    pub(super) fn append(&mut self, other: &mut Self) -> Result<()> {
        if other.len > 0 {
            self.reserve(other.len)?;
            let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.lines);
            let planes = bytemuck::cast_slice::<_, u64>(&other.lines).chunks(other.stride);
            for (plane, source) in words.chunks_mut(self.stride).zip(planes) {
                plane[self.len..][..other.len].copy_from_slice(&source[..other.len]);
            }
            self.len += std::mem::take(&mut other.len);
        }
        Ok(())
    }

    /// Borrows the storage for a run of pushes, which can then keep the length in a register.
    #[inline(always)]
    pub(super) fn writer(&mut self) -> Writer<'_, N, R> {
        Writer {
            words: bytemuck::cast_slice_mut(&mut self.lines),
            stride: self.stride,
            len: self.len,
            stack_len: &mut self.len,
            _records: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> R::In<u64> {
        let words: &[u64] = bytemuck::cast_slice(&self.lines);
        let mut packed = Packed { sets: [Bitboard::EMPTY; 3], extra: 0 };
        assert!(index < self.stride);
        // SAFETY: as in `load`.
        for_each_word!(packed, word, plane => *word = unsafe { *words.get_unchecked(plane * self.stride + index) });
        R::unpack(packed, self.mover)
    }

    /// The [`extra`](Packed::extra) word of each record.
    pub(super) fn extras(&self) -> &[u64] {
        &bytemuck::cast_slice(&self.lines)[3 * N * self.stride..][..self.len]
    }

    /// The indices of the last `count` records or a few more, starting on a whole vector.
    ///
    /// The vector that holds the last record is filled up with records that have no piece to move.
    pub(super) fn top(&mut self, count: usize) -> Range<usize> {
        if self.len > 0 {
            let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.lines);
            for plane in 0..N {
                words[plane * self.stride + self.len..][..MAX_LANES].fill(0);
            }
        }
        self.len.saturating_sub(count) / MAX_LANES * MAX_LANES..self.len
    }

    /// The index of each vector of records, with the last one filled up as by [`top`](Self::top).
    #[inline(always)]
    pub(super) fn vectors<S: Simd>(&mut self) -> std::iter::StepBy<Range<usize>> {
        self.top(usize::MAX).step_by(Vector::<S>::LANES)
    }

    /// The vector of records that starts at `index`.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, index: usize) -> R::In<Vector<S>> {
        let lanes = Vector::<S>::LANES;
        let words: &[u64] = bytemuck::cast_slice(&self.lines);
        assert!(index < self.stride && lanes <= self.stride - index);
        let zero = Vector::new(simd, 0);
        let mut packed = Packed { sets: [Bitboard([zero; N]); 3], extra: zero };
        for_each_word!(packed, word, plane => {
            let start = plane * self.stride + index;
            // SAFETY: `grow` asserts that there are `PLANES` planes of `stride` words, and the vector lies within one.
            word.0 = S::u64s::from_slice(simd, unsafe { words.get_unchecked(start..start + lanes) });
        });
        R::unpack(packed, self.mover)
    }
}

/// Appends to a [`Stack`], which gets its new length when this is dropped.
pub(super) struct Writer<'a, const N: usize, R> {
    words: &'a mut [u64],
    stride: usize,
    len: usize,
    stack_len: &'a mut usize,
    _records: PhantomData<R>,
}

impl<const N: usize, R: Record<N>> Writer<'_, N, R> {
    #[inline(always)]
    pub(super) fn push(&mut self, record: R::In<u64>) {
        assert!(self.len < self.stride);
        let mut packed = R::pack(record);
        // SAFETY: as in `Stack::load`.
        for_each_word!(packed, word, plane => unsafe { *self.words.get_unchecked_mut(plane * self.stride + self.len) = *word });
        self.len += 1;
    }

    /// Appends the records in the lanes of `kept`.
    #[inline(always)]
    pub(super) fn push_lanes<S: Simd>(&mut self, records: R::In<Vector<S>>, kept: S::mask64s) {
        let lanes = Vector::<S>::LANES;
        assert!(self.len + lanes <= self.stride);
        let mut packed = R::pack::<Vector<S>>(records);
        // With no store between them, all words share one look-up of the permutation.
        for_each_word!(packed, word, _plane => word.0 = word.0.compress(kept));
        for_each_word!(packed, word, plane => {
            let start = plane * self.stride + self.len;
            // SAFETY: as in `Stack::load`.
            word.0.store_slice(unsafe { self.words.get_unchecked_mut(start..start + lanes) });
        });
        self.len += kept.to_bitmask().count_ones() as usize;
    }
}

impl<const N: usize, R> Drop for Writer<'_, N, R> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.stack_len = self.len;
    }
}
